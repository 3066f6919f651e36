//! Arbitrary normal magic squares, for `proptest` and `quickcheck`.

use alloc::vec::Vec;

use crate::construction::constructions;
use crate::grid::{Grid, Symmetry};
use crate::square::MagicSquare;
use crate::value::Value;

const LARGEST: usize = 32;

/// The largest order to make in this cell type.
fn largest<T: Value>() -> usize {
    T::widen(T::max_value()).isqrt().min(LARGEST as i128) as usize
}

/// A built-in method's square, with its rows and columns shuffled in a way that keeps it magic.
///
/// Order 2 gives order 1. Variety 0 is the plainest square, so shrinking leads there.
fn square<T: Value>(order: usize, mut variety: u64) -> MagicSquare<T> {
    let n = if order == 2 { 1 } else { order };
    let mut pick = |choices: usize| {
        let choice = variety % choices as u64;
        variety /= choices as u64;
        choice as usize
    };
    let methods: Vec<_> = constructions().iter().flat_map(|method| method.lazy(n)).collect();
    let (lazy, symmetry) = (&methods[pick(methods.len())], Symmetry::ALL[pick(8)]);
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

/// Normal squares of many methods and orientations, up to order 32 or what `T` holds. They shrink
/// towards smaller orders.
///
/// ```
/// use magic_square::MagicSquare;
/// use proptest::prelude::*;
///
/// proptest!(|(square: MagicSquare)| {
///     prop_assert_eq!(square.complement().sum(), square.sum());
/// });
/// ```
#[cfg(feature = "proptest")]
impl<T: Value> proptest::arbitrary::Arbitrary for MagicSquare<T> {
    type Parameters = ();
    type Strategy = proptest::strategy::BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        use proptest::prelude::{Strategy, any};

        (1..=largest::<T>(), any::<u64>())
            .prop_map(|(order, variety)| square(order, variety))
            .boxed()
    }
}

/// Normal squares of many methods and orientations, up to order 32, the generator's size or what
/// `T` holds. They shrink to smaller orders.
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
#[cfg(feature = "quickcheck")]
impl<T: Value> quickcheck::Arbitrary for MagicSquare<T> {
    fn arbitrary(source: &mut quickcheck::Gen) -> Self {
        let orders = source.size().clamp(1, largest::<T>());
        square(1 + usize::arbitrary(source) % orders, u64::arbitrary(source))
    }

    fn shrink(&self) -> alloc::boxed::Box<dyn Iterator<Item = Self>> {
        let orders = (1..self.order().min(largest::<T>() + 1)).filter(|&order| order != 2);
        alloc::boxed::Box::new(orders.map(|order| square(order, 0)))
    }
}
