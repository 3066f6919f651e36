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

/// Normal squares, random ones and those of the methods, up to order 32, the generator's size or
/// what `T` holds. They shrink to smaller orders.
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

/// Grids for testing a checker. The orders are those of a [`MagicSquare`], and 2.
///
/// About one grid in eight is a normal magic square, and as many have a typo or are noise. The rest break
/// exactly one rule: the rows, the columns, the main diagonal, the anti-diagonal, distinctness or the range
/// 1..=n². So a checker that forgets any one of those is caught.
impl<T: Value> Arbitrary for Grid<T> {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(Self::candidates(1..self.side()))
    }
}
