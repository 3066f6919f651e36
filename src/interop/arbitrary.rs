//! Arbitrary normal magic squares, for `proptest` and `quickcheck`.

use alloc::vec::Vec;

use crate::construction::constructions;
use crate::grid::{Grid, Symmetry};
use crate::square::MagicSquare;
use crate::value::Value;

const LARGEST: usize = 32;

/// The largest order to make in this cell type.
pub(super) fn largest<T: Value>() -> usize {
    T::widen(T::max_value()).isqrt().min(LARGEST as i128) as usize
}

/// A built-in method's square, with its rows and columns shuffled in a way that keeps it magic.
///
/// Order 2 gives order 1. The first varieties are the methods' own squares, in each orientation.
pub(super) fn square<T: Value>(order: usize, mut variety: u64) -> MagicSquare<T> {
    let n = if order == 2 { 1 } else { order };
    let mut pick = |choices: usize| {
        let choice = variety % choices as u64;
        variety /= choices as u64;
        choice as usize
    };
    let methods: Vec<_> = constructions().iter().flat_map(|method| method.lazy(n)).collect();
    let symmetry = Symmetry::ALL[pick(8)];
    let lazy = &methods[pick(methods.len())];
    // Lines that are opposite each other stay so, which keeps the cells of both diagonals.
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

/// The squares that shrinking tries below an order, the smallest first.
///
/// A failure often depends on the orientation or the method, so each order has many candidates.
pub(super) fn smaller<T: Value>(order: usize) -> impl Iterator<Item = MagicSquare<T>> {
    const PLAIN: u64 = 24;
    const SHUFFLED: u64 = 8;

    let orders = (1..order.min(largest::<T>() + 1)).filter(|&order| order != 2);
    orders.flat_map(|order| {
        // Orders 1 and 3 have no more squares than these.
        let count = match order {
            1 => 1,
            3 => 8,
            _ => PLAIN + SHUFFLED,
        };
        let variety = |i: u64| if i < PLAIN { i } else { i.wrapping_mul(0x9e37_79b9_7f4a_7c15) };
        (0..count).map(move |i| square(order, variety(i)))
    })
}
