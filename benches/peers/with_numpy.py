"""Times two NumPy versions of magic(n), and a verifier, at the orders in the arguments."""

import sys
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def usual(n, dtype):
    """The whole-array formulas, as ports of MATLAB's magic have them."""
    index = np.arange(n, dtype=dtype)
    r, c = index[:, None], index[None, :]
    if n % 2 == 1:
        return n * ((r + c + (n + 1) // 2) % n) + (r + 2 * c + 1) % n + 1
    if n % 4 == 0:
        counted = n * r + c + 1
        return np.where((r + 1) % 4 // 2 == (c + 1) % 4 // 2, n * n + 1 - counted, counted)
    p, k = n // 2, n // 4
    small = usual(p, dtype)
    square = np.block([[small, small + 2 * p * p], [small + 3 * p * p, small + p * p]])
    for rows, columns in [(np.arange(p), np.r_[0:k, n - k + 1 : n]), (np.array([k]), [0, k])]:
        upper, lower = np.ix_(rows, columns), np.ix_(rows + p, columns)
        square[upper], square[lower] = square[lower], square[upper]
    return square


def digit_views(n, dtype, lift=0):
    """Two n x n views of O(n) memory whose sum is the Siamese square, both with contiguous rows."""
    index = np.arange(3 * n, dtype=dtype)
    high = n * ((index + (n + 1) // 2) % n) + (1 + lift)
    low = (2 * index + 1) % n
    # Row r of the low digits starts r/2 along, modulo n, so even and odd rows are two views.
    lows = sliding_window_view(low, n)
    return sliding_window_view(high, n)[:n], (lows[: (n + 1) // 2], lows[(n + 1) // 2 : n])


def add_views(views, out, columns=slice(None)):
    high, lows = views
    for parity, low in enumerate(lows):
        np.add(high[parity::2, columns], low[:, columns], out=out[parity::2, columns])


def fastest(n, dtype):
    """Writes each cell once, with no temporary of n x n."""
    square = np.empty((n, n), dtype)
    if n % 2 == 1:
        add_views(digit_views(n, dtype), square)
    elif n % 4 == 0:
        # Each band of rows is the first band plus a fixed difference, and the first stays cached.
        r, c = np.ogrid[:4, :n]
        falls = (r + 1) % 4 // 2 == (c + 1) % 4 // 2
        fours = square.reshape(n // 4, 4 * n)
        fours[0] = np.where(falls, n * n - n * r - c, n * r + c + 1).ravel()
        step, done = np.where(falls, -4 * n, 4 * n).astype(dtype).ravel(), 1
        while done < len(fours):
            count = min(done, 8, len(fours) - done)
            np.add(fours[:count], step * done, out=fours[done : done + count])
            done += count
    else:
        p, k = n // 2, n // 4
        views = [digit_views(p, dtype, lift * p * p) for lift in range(4)]
        for left, cut, first, second in [(0, k, 3, 0), (p, k + 2, 2, 1)]:
            for top, lifts in [(0, (first, second)), (p, (second, first))]:
                quadrant = square[top : top + p, left : left + p]
                add_views(views[lifts[0]], quadrant, slice(0, cut))
                add_views(views[lifts[1]], quadrant, slice(cut, p))
        square[[k, k, k + p, k + p], [0, k, 0, k]] = square[[k + p, k + p, k, k], [0, k, 0, k]]
    return square


def verify(square):
    n = len(square)
    sums = [square.sum(axis, dtype=np.uint64) for axis in (0, 1)]
    sums += [square.trace(dtype=np.uint64), square[::-1].trace(dtype=np.uint64)]
    seen = np.zeros(n * n + 1, bool)
    cells = square.ravel()
    seen[cells.view(np.int64) if cells.itemsize == 8 else cells] = True
    return all((line == n * (n * n + 1) // 2).all() for line in sums) and seen[1:].all()


def seconds(work):
    start, times = time.perf_counter(), []
    while len(times) < 3 or time.perf_counter() - start < 1:
        call = time.perf_counter()
        work()
        times.append(time.perf_counter() - call)
    return min(times)


for bits, dtype in [(32, np.uint32), (64, np.uint64)]:
    for n in map(int, sys.argv[1:]):
        for name, build in [("NumPy, usual port", usual), ("NumPy, fastest", fastest)]:
            square = build(n, dtype)
            assert square.dtype == dtype and verify(square), f"{name} is wrong at order {n}"
            print("generate", name, bits, n, seconds(lambda: build(n, dtype)), sep="\t")
        print("verify", "NumPy", bits, n, seconds(lambda: verify(square)), sep="\t")
