# Store the results of cluster::diana for seeded random points, so that the tests need no R.
#   Rscript tests/reference/make_diana.R > tests/reference/diana.json
set.seed(1)
list_of <- function(values) paste0("[", paste(values, collapse = ","), "]")
cases <- sapply(1:25, function(case) {
  points <- matrix(round(rnorm(2 * (case + 3)), 5), ncol = 2)
  distances <- cophenetic(as.hclust(cluster::diana(points)))
  sprintf('{"points":%s,"cophenetic":%s}', list_of(apply(points, 1, list_of)), list_of(round(distances, 6)))
})
cat("[\n", paste(cases, collapse = ",\n"), "\n]\n", sep = "")
