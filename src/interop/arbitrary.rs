//! Arbitrary squares and grids, for `proptest` and `quickcheck`.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Range;

use super::flaw::Flaw;
use crate::construction::constructions;
use crate::grid::{Grid, Symmetry};
use crate::search::random;
use crate::square::MagicSquare;
use crate::value::Value;

/// The largest order, unless the user chooses the orders.
pub(super) const USUAL_ORDER: usize = 32;

/// Varieties below this number are unshuffled squares from the built-in methods, in each orientation.
/// For grids, they cover every kind of flaw.
const PLAIN: u64 = 24;

/// Shrinking also tries this many other varieties of each order.
const OTHERS: u64 = 24;

/// A type whose values are identified by an order and a number, the *variety*.
pub(super) trait Draw: Clone + Debug + 'static {
    fn has_order(order: usize) -> bool;

    fn side(&self) -> usize;

    fn draw(order: usize, variety: u64) -> Self;

    /// The values that shrinking tries, from the smallest order up.
    ///
    /// A failure often depends on the orientation, the method or the flaw, so there are many candidates
    /// of each order.
    fn candidates(orders: Range<usize>) -> impl Iterator<Item = Self> {
        orders.filter(|&order| Self::has_order(order)).flat_map(|order| {
            let variety =
                |i: u64| if i < PLAIN { i } else { i.wrapping_mul(0x9e37_79b9_7f4a_7c15) };
            (0..PLAIN + OTHERS).map(move |i| Self::draw(order, variety(i)))
        })
    }
}

/// Returns `true` if the order is supported and the values 1..=n² fit in `T`.
fn holds<T: Value>(order: usize) -> bool {
    (1..=u16::MAX.into()).contains(&order) && (order as i128).pow(2) <= T::widen(T::max_value())
}

impl<T: Value> Draw for MagicSquare<T> {
    fn has_order(order: usize) -> bool {
        order != 2 && holds::<T>(order)
    }

    fn side(&self) -> usize {
        self.order()
    }

    /// Random squares are far more varied, but only the built-in methods produce the rare properties.
    fn draw(order: usize, variety: u64) -> Self {
        // The quarter of all varieties whose top two bits are 0 use a method. That includes the plain ones.
        if variety < PLAIN || variety >> 62 == 0 {
            return by_method(order, variety);
        }
        let found = random(order, variety).and_then(|square| square.cast());
        found.unwrap_or_else(|_| by_method(order, variety))
    }
}

impl<T: Value> Draw for Grid<T> {
    fn has_order(order: usize) -> bool {
        holds::<T>(order)
    }

    fn side(&self) -> usize {
        self.order()
    }

    fn draw(order: usize, variety: u64) -> Self {
        let mut grid = match order {
            2 => Self::from_parts(2, (1..=4).map(T::wrap).collect()),
            _ => MagicSquare::draw(order, variety).into_grid(),
        };
        Flaw::of(variety).apply(&mut grid, variety);
        grid
    }
}

/// Returns a square from a built-in method, with its rows and columns shuffled in a way that keeps it
/// magic.
///
/// The first varieties are not shuffled. They are the methods' squares in each orientation.
fn by_method<T: Value>(n: usize, mut variety: u64) -> MagicSquare<T> {
    let mut pick = |choices: usize| {
        let choice = variety % choices as u64;
        variety /= choices as u64;
        choice as usize
    };
    let methods: Vec<_> = constructions().iter().flat_map(|method| method.lazy(n)).collect();
    let symmetry = Symmetry::ALL[pick(8)];
    let lazy = &methods[pick(methods.len())];
    // Opposite lines stay opposite, so both diagonals keep their cells.
    let mut lines: Vec<usize> = (0..n).collect();
    for near in 0..n / 2 {
        let other = near + pick(n / 2 - near);
        lines.swap(near, other);
        lines.swap(n - 1 - near, n - 1 - other);
        if pick(2) == 1 {
            lines.swap(near, n - 1 - near);
        }
    }
    let cells = (0..n * n).flat_map(|at| {
        let (row, column) = symmetry.source(n, lines[at / n], lines[at % n]);
        lazy.get(row, column).map(T::wrap)
    });
    MagicSquare::from_magic(Grid::from_parts(n, cells.collect()))
}
