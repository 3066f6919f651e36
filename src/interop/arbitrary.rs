//! Arbitrary squares and grids, for `proptest` and `quickcheck`.

use alloc::vec::Vec;
use core::fmt::Debug;

use rand::RngExt;

use crate::construction::constructions;
use crate::grid::{Grid, Symmetry};
use crate::search::random;
use crate::search::seed::seeded;
use crate::square::MagicSquare;
use crate::value::Value;

/// The largest order, unless the user chooses the orders.
pub(super) const USUAL_ORDER: usize = 32;

/// The varieties below this are the methods' own squares, in each orientation.
const PLAIN: u64 = 24;

/// Shrinking also tries so many other varieties of each order.
const OTHERS: u64 = 24;

/// A type whose values are named by an order and a number, the *variety*.
pub(super) trait Draw: Clone + Debug + 'static {
    fn has_order(order: usize) -> bool;

    fn draw(order: usize, variety: u64) -> Self;

    /// The values that shrinking tries at some rising orders.
    ///
    /// A failure often depends on the orientation or the method, so each order has many.
    fn candidates(orders: core::ops::Range<usize>) -> impl Iterator<Item = Self> {
        orders.filter(|&order| Self::has_order(order)).flat_map(|order| {
            let variety =
                |i: u64| if i < PLAIN { i } else { i.wrapping_mul(0x9e37_79b9_7f4a_7c15) };
            (0..PLAIN + OTHERS).map(move |i| Self::draw(order, variety(i)))
        })
    }
}

fn holds<T: Value>(order: usize) -> bool {
    (1..=u16::MAX.into()).contains(&order) && (order as i128).pow(2) <= T::widen(T::max_value())
}

impl<T: Value> Draw for MagicSquare<T> {
    fn has_order(order: usize) -> bool {
        order != 2 && holds::<T>(order)
    }

    /// Random squares reach far more classes, but only the methods give the rare properties.
    fn draw(order: usize, variety: u64) -> Self {
        if variety < PLAIN || variety >> 62 == 0 {
            return shuffled(order, variety);
        }
        let found = random(order, variety).and_then(|square| square.cast());
        found.unwrap_or_else(|_| shuffled(order, variety))
    }
}

impl<T: Value> Draw for Grid<T> {
    fn has_order(order: usize) -> bool {
        holds::<T>(order)
    }

    fn draw(n: usize, variety: u64) -> Self {
        let mut grid = match n {
            2 => Self::from_parts(2, (1..=4).map(T::wrap).collect()),
            _ => MagicSquare::draw(n, variety).into_grid(),
        };
        let mut rng = seeded(variety);
        let [row, other_row, column, other_column] =
            [(); 4].map(|()| rng.random_range(0..n as u32) as usize);
        let (here, there) = (row * n + column, other_row * n + other_column);
        let cells = grid.as_mut_slice();
        match rng.random_range(0..12_u32) {
            0 => cells[here] = T::advance(cells[here], T::one()),
            1 => cells[here] = cells[there],
            2 => cells[here] = if rng.random() { T::max_value() } else { T::min_value() },
            3 => cells.swap(here, there),
            // The rows keep their sums.
            4 => cells.swap(here, row * n + other_column),
            // Only the diagonals can go wrong.
            5 => (0..n).for_each(|i| cells.swap(row * n + i, other_row * n + i)),
            // The lines still agree, but the numbers are not 1..=n².
            6 => cells.iter_mut().for_each(|cell| *cell = *cell - T::one()),
            7 => cells.fill(cells[here]),
            8 => cells.fill_with(|| T::wrap(rng.random())),
            _ => {}
        }
        grid
    }
}

/// A built-in method's square, with its rows and columns shuffled in a way that keeps it magic.
///
/// The first varieties are the methods' own squares, in each orientation.
fn shuffled<T: Value>(n: usize, mut variety: u64) -> MagicSquare<T> {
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
