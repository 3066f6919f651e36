//! Arbitrary squares and grids for `quickcheck`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use quickcheck::{Arbitrary, Gen};

use super::arbitrary::{Draw, USUAL_ORDER};
use crate::grid::Grid;
use crate::square::MagicSquare;
use crate::value::Value;

fn draw<D: Draw>(source: &mut Gen) -> D {
    let orders = 1..=source.size().clamp(1, USUAL_ORDER);
    let orders: Vec<usize> = orders.filter(|&order| D::has_order(order)).collect();
    D::draw(*source.choose(&orders).unwrap_or(&1), u64::arbitrary(source))
}

/// Generates normal magic squares, some random and some from the built-in methods. They shrink to
/// smaller orders.
///
/// The order is at most 32 and at most the generator's size, and it is small enough for the values to
/// fit in `T`.
///
/// ```
/// use magic_square::MagicSquare;
///
/// fn keeps_its_sum(square: MagicSquare) -> bool {
///     square.complement().sum() == square.sum()
/// }
///
/// quickcheck::quickcheck(keeps_its_sum as fn(_) -> _);
/// ```
impl<T: Value> Arbitrary for MagicSquare<T> {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(Self::candidates(1..self.side()))
    }
}

/// Generates grids for testing a checker. The orders are the same as for a [`MagicSquare`], plus order
/// 2.
///
/// About one grid in eight is a normal magic square, and another one in eight has a typo or is random
/// noise. The rest break exactly one rule: the row sums, the column sums, the main diagonal, the
/// anti-diagonal, distinct values, or the range 1..=n². So a checker that forgets any one of those rules
/// is caught.
impl<T: Value> Arbitrary for Grid<T> {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(Self::candidates(1..self.side()))
    }
}
