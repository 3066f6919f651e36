//! The groups of cells, beyond the lines, that a property balances.
//!
//! Each definition asks that some groups have one sum. As the groups cover the square evenly, that
//! sum is always their share of the line sum: k cells add up to k/n of it. So one test serves them
//! all, and the solver takes its equations from the same list.

use super::Property;
use crate::grid::Grid;
use crate::value::Value;

/// A family of groups of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    BrokenDiagonals,
    /// Pairs opposite through the centre.
    Opposites,
    /// 2 × 2 blocks, wrapping.
    Blocks,
    /// Pairs n/2 apart on a diagonal.
    HalfwayPairs,
    /// Pairs that face each other across a border. Peeling leaves a magic square just when all of
    /// them have one sum.
    BorderPairs,
    HalfLines,
    BentDiagonals,
}

/// Takes the groups of a pattern, one by one.
pub(crate) trait Visitor {
    /// Takes `len` cells as `(row, column)`, and says whether to go on.
    fn group(&mut self, len: usize, cell: impl Fn(usize) -> (usize, usize)) -> bool;

    #[inline(always)]
    fn cells<const K: usize>(&mut self, cells: [(usize, usize); K]) -> bool {
        self.group(K, |i| cells[i])
    }
}

impl Pattern {
    pub fn of(property: Property) -> &'static [Self] {
        match property {
            Property::Pandiagonal => &[Self::BrokenDiagonals],
            Property::Associative => &[Self::Opposites],
            Property::Ultramagic => &[Self::BrokenDiagonals, Self::Opposites],
            Property::MostPerfect => &[Self::Blocks, Self::HalfwayPairs],
            Property::Concentric => &[Self::BorderPairs],
            // Blocks first, as the standard squares get their half lines right.
            Property::Franklin => &[Self::Blocks, Self::HalfLines, Self::BentDiagonals],
            _ => &[],
        }
    }

    /// Whether every group has its share of the line sum.
    pub fn holds<T: Value>(self, grid: &Grid<T>, line_sum: i128) -> bool {
        if self == Self::Opposites {
            // The standard squares pass this test, so it runs to the end, and pays to be direct.
            let cells = grid.as_slice();
            let mut pairs = cells.iter().zip(cells.iter().rev()).take(cells.len().div_ceil(2));
            let holds = |sum| pairs.all(|(&a, &b)| T::widen(a) + T::widen(b) == sum);
            return share(line_sum, 2, grid.order()).is_some_and(holds);
        }
        self.visit(grid.order(), &mut Balanced { grid, line_sum, share: (0, Some(0)) })
    }

    /// Passes each group to the visitor, and gives false if that stopped early.
    pub fn visit(self, n: usize, to: &mut impl Visitor) -> bool {
        let (last, half) = (n - 1, n / 2);
        let wrap = |index: usize| if index >= n { index - n } else { index };
        match self {
            // Both directions in turn, as many squares get one of them right.
            Self::BrokenDiagonals => (1..n).all(|k| {
                to.group(n, |r| (r, wrap(k + r))) && to.group(n, |r| (r, last - wrap(k + r)))
            }),
            Self::Opposites => {
                (0..half).all(|r| (0..n).all(|c| to.cells([(r, c), (last - r, last - c)])))
                    && (n.is_multiple_of(2)
                        || (0..half).all(|c| to.cells([(half, c), (half, last - c)]))
                            && to.cells([(half, half)]))
            }
            Self::Blocks => (0..n).all(|r| {
                (0..n).all(|c| {
                    let (below, right) = (wrap(r + 1), wrap(c + 1));
                    to.cells([(r, c), (r, right), (below, c), (below, right)])
                })
            }),
            Self::HalfwayPairs => {
                (0..half).all(|r| (0..n).all(|c| to.cells([(r, c), (r + half, wrap(c + half))])))
            }
            Self::BorderPairs => (0..(n - 3) / 2).all(|near| {
                let far = last - near;
                to.cells([(near, near), (far, far)])
                    && to.cells([(near, far), (far, near)])
                    && (near + 1..far)
                        .all(|i| to.cells([(near, i), (far, i)]) && to.cells([(i, near), (i, far)]))
            }),
            Self::HalfLines => (0..n).all(|k| {
                [0, half].into_iter().all(|from| {
                    to.group(half, |i| (k, from + i)) && to.group(half, |i| (from + i, k))
                })
            }),
            Self::BentDiagonals => (0..n).all(|k| {
                let bend = |i: usize| wrap(k + i.min(last - i));
                to.group(n, |r| (r, bend(r)))
                    && to.group(n, |r| (r, last - bend(r)))
                    && to.group(n, |c| (bend(c), c))
                    && to.group(n, |c| (last - bend(c), c))
            }),
        }
    }
}

/// The sum of `len` cells in a square with this line sum, if that is an integer.
pub(crate) fn share(line_sum: i128, len: usize, order: usize) -> Option<i128> {
    // A line sum has at most 64 bits more than n, and n² fits in memory, so this cannot overflow.
    let (whole, n) = (line_sum * len as i128, order as i128);
    (whole % n == 0).then_some(whole / n)
}

struct Balanced<'a, T> {
    grid: &'a Grid<T>,
    line_sum: i128,
    /// The length and the share of the last group, to divide only when the length changes.
    share: (usize, Option<i128>),
}

impl<T: Value> Visitor for Balanced<'_, T> {
    #[inline(always)]
    fn group(&mut self, len: usize, cell: impl Fn(usize) -> (usize, usize)) -> bool {
        let (n, cells) = (self.grid.order(), self.grid.as_slice());
        if self.share.0 != len {
            self.share = (len, share(self.line_sum, len, n));
        }
        Some((0..len).map(cell).map(|(r, c)| T::widen(cells[r * n + c])).sum()) == self.share.1
    }
}
