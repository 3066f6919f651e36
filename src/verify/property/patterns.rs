//! The groups of cells, other than the lines, whose sums a property constrains.
//!
//! Each definition requires some groups of cells to have the same sum. The groups cover the square
//! evenly, so that sum is always their share of the line sum: k cells add up to k/n of it. The solver
//! takes its equations from the lists here, and the tests check the fast code in `balance` against them.

#[cfg(any(feature = "search", test))]
use alloc::vec::Vec;

/// A family of groups of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    BrokenDiagonals,
    /// Pairs opposite through the centre.
    Opposites,
    /// 2 × 2 blocks, wrapping around the edges.
    Blocks,
    /// Pairs n/2 apart on a diagonal.
    HalfwayPairs,
    /// Pairs that face each other across a border. Removing the borders one by one leaves magic squares
    /// if and only if all these pairs have the same sum.
    BorderPairs,
    HalfLines,
    BentDiagonals,
}

/// Returns the share of the line sum that `len` cells should have, or `None` if that is not an integer.
pub(crate) fn share(line_sum: i128, len: usize, order: usize) -> Option<i128> {
    // A line sum has at most 64 bits more than n, and n² fits in memory, so this cannot overflow.
    let whole = line_sum * len as i128;
    let n = order as i128;
    if whole % n == 0 { Some(whole / n) } else { None }
}

#[cfg(any(feature = "search", test))]
impl Pattern {
    /// Calls `take` with the cell indices of each group. Stops and returns `false` as soon as `take`
    /// returns `false`.
    pub fn all_groups(self, n: usize, take: &mut dyn FnMut(&[usize]) -> bool) -> bool {
        let last = n - 1;
        let half = n / 2;
        let mut places = Vec::new();
        let mut group = |len: usize, cell: &dyn Fn(usize) -> (usize, usize)| {
            places.clear();
            for i in 0..len {
                let (row, column) = cell(i);
                places.push(row % n * n + column % n);
            }
            take(&places)
        };
        match self {
            Self::BrokenDiagonals => {
                (1..n).all(|k| group(n, &|r| (r, k + r)) && group(n, &|r| (r, last - (k + r) % n)))
            }
            Self::Opposites => (0..(n * n).div_ceil(2)).all(|at| {
                let (r, c) = (at / n, at % n);
                let is_centre = 2 * at + 1 == n * n;
                group(if is_centre { 1 } else { 2 }, &|i| [(r, c), (last - r, last - c)][i])
            }),
            Self::Blocks => (0..n * n).all(|at| group(4, &|i| (at / n + i / 2, at % n + i % 2))),
            Self::HalfwayPairs => {
                (0..half * n).all(|at| group(2, &|i| (at / n + i * half, at % n + i * half)))
            }
            Self::BorderPairs => (0..(n - 3) / 2).all(|near| {
                let ends = [near, last - near];
                group(2, &|i| (ends[i], ends[i]))
                    && group(2, &|i| (ends[i], ends[1 - i]))
                    && (near + 1..last - near)
                        .all(|k| group(2, &|i| (ends[i], k)) && group(2, &|i| (k, ends[i])))
            }),
            Self::HalfLines => (0..2 * n).all(|at| {
                let (k, from) = (at / 2, at % 2 * half);
                group(half, &|i| (k, from + i)) && group(half, &|i| (from + i, k))
            }),
            Self::BentDiagonals => (0..n).all(|k| {
                let bend = |i: usize| (k + i.min(last - i)) % n;
                group(n, &|r| (r, bend(r)))
                    && group(n, &|r| (r, last - bend(r)))
                    && group(n, &|c| (bend(c), c))
                    && group(n, &|c| (last - bend(c), c))
            }),
        }
    }
}
