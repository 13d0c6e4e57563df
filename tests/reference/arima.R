# Writes arima.json from R's built-in data sets and data/fancy.dat, with forecast 8.20.
# Run from the project's folder: Rscript tests/reference/arima.R
suppressMessages(library(forecast))
fancy <- ts(scan("data/fancy.dat", quiet = TRUE), frequency = 12)
series <- list(
  fancy = fancy, log_fancy = log(fancy), AirPassengers = AirPassengers, USAccDeaths = USAccDeaths,
  ldeaths = ldeaths, co2 = co2, UKgas = UKgas, JohnsonJohnson = JohnsonJohnson, austres = austres,
  Nile = Nile, lynx = lynx, lh = lh, WWWusage = WWWusage, LakeHuron = LakeHuron, uspop = ts(c(uspop)),
  airmiles = airmiles, short = ts(head(lh, 9))
)

numbers <- function(x) paste0("[", paste(sub("Inf", "Infinity", signif(x, 10)), collapse = ", "), "]")
words <- function(x) paste0("[", paste(sprintf('"%s"', x), collapse = ", "), "]")

entries <- sapply(names(series), function(name) {
  y <- series[[name]]
  trace <- capture.output(fit <- auto.arima(y, trace = TRUE))
  trace <- grep(" : ", gsub(" +", " ", trace), value = TRUE)
  ahead <- forecast(fit, h = 14)
  fields <- c(
    y = numbers(y), period = frequency(y),
    name = sprintf('"%s"', trimws(as.character(fit))),
    tried = words(trimws(sub(" : .*", "", trace))),
    tried_aicc = numbers(as.numeric(sub(".* : ", "", trace))),
    names = words(names(coef(fit))), params = numbers(coef(fit)),
    standard_errors = numbers(sqrt(diag(as.matrix(fit$var.coef)))),
    sigma2 = fit$sigma2, criteria = numbers(c(fit$loglik, fit$aic, fit$aicc, fit$bic)),
    residuals = numbers(head(residuals(fit), 16)), accuracy = numbers(accuracy(fit)),
    mean = numbers(ahead$mean), lower_80 = numbers(ahead$lower[, 1]),
    upper_95 = numbers(ahead$upper[, 2])
  )
  sprintf(' "%s": {\n%s\n }', name, paste0('  "', names(fields), '": ', fields, collapse = ",\n"))
})
writeLines(c("{", paste(entries, collapse = ",\n"), "}"), "tests/reference/arima.json")
