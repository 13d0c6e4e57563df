# R's side of arima.py. Usage: Rscript arima.R SERIES ANSWERS
# SERIES has a line per series: name, period, horizon and values, separated by tabs.
suppressMessages(library(forecast))
files <- commandArgs(trailingOnly = TRUE)
answers <- sapply(strsplit(readLines(files[1]), "\t"), function(fields) {
  y <- ts(scan(text = fields[4], quiet = TRUE), frequency = as.integer(fields[2]))
  seconds <- system.time(gcFirst = FALSE, {
    trace <- capture.output(fit <- suppressWarnings(auto.arima(y, trace = TRUE)))
    ahead <- forecast(fit, h = as.integer(fields[3]))$mean
  })
  constant <- any(c("intercept", "drift") %in% names(coef(fit)))
  model <- c(fit$arma[c(1, 6, 2, 3, 7, 4)], constant)
  paste(fields[1], paste(model, collapse = " "), sum(seconds[1:2]), paste(ahead, collapse = " "),
        paste(gsub(" +", " ", trace), collapse = "|"), sep = "\t")
})
writeLines(answers, files[2])
