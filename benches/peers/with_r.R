# Times the package magic at the orders in the arguments.
suppressMessages(library(magic))

# A call that takes seconds is timed once.
seconds <- function(work) {
  times <- c()
  while (sum(times) < 1 || (length(times) < 3 && sum(times) < 2)) {
    start <- Sys.time()
    work()
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  min(times)
}

for (n in as.integer(commandArgs(trailingOnly = TRUE))) {
  square <- NULL
  built <- seconds(function() square <<- magic(n))
  sums <- seconds(function() stopifnot(is.magic(square)))
  checked <- seconds(function() stopifnot(is.magic(square), is.normal(square)))
  bits <- if (is.integer(square)) 32 else 64
  cat(sprintf("generate\tR magic\t%d\t%d\t%.9f\n", bits, n, built))
  cat(sprintf("verify\tR is.magic (sums only)\t%d\t%d\t%.9f\n", bits, n, sums))
  cat(sprintf("verify\tR is.magic and is.normal\t%d\t%d\t%.9f\n", bits, n, checked))
}
