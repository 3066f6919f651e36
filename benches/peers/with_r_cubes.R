# Times the package magic on a cube of the odd order in the argument.
suppressMessages(library(magic))

n <- as.integer(commandArgs(trailingOnly = TRUE))
built <- system.time(cube <- magiccube.2np1((n - 1) / 2))[["elapsed"]]
checked <- system.time(stopifnot(is.magichypercube(cube)))[["elapsed"]]
cat(built, checked, "\n")
