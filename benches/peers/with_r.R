# Times the package magic at the orders in the arguments.
suppressMessages(library(magic))

# A call that takes seconds is timed once.
seconds <- function(work) {
  times <- c()
  while (sum(times) < 0.5 || (length(times) < 3 && sum(times) < 2)) {
    start <- Sys.time()
    work()
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  median(times)
}

for (n in as.integer(commandArgs(trailingOnly = TRUE))) {
  square <- NULL
  built <- seconds(function() square <<- magic(n))
  checked <- seconds(function() stopifnot(is.magic(square), is.normal(square)))
  bits <- if (is.integer(square)) 32 else 64
  cat(sprintf("generate\tR magic\t%d\t%d\t%.9f\n", bits, n, built))
  cat(sprintf("verify\tR is.magic, is.normal\t%d\t%d\t%.9f\n", bits, n, checked))
}
