//! Strategies for `proptest`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use proptest::arbitrary::Arbitrary;
use proptest::collection::SizeRange;
use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::arbitrary::{Draw, USUAL_ORDER};
use crate::grid::Grid;
use crate::square::MagicSquare;
use crate::value::Value;

/// Shrinks to the first of the candidates that still fails.
struct Shrinking<D> {
    failing: D,
    /// The candidate that is being tried.
    trial: Option<D>,
    untried: Box<dyn Iterator<Item = D>>,
}

impl<D: Draw> ValueTree for Shrinking<D> {
    type Value = D;

    fn current(&self) -> D {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        // All the smaller candidates came before one that fails.
        if let Some(failing) = self.trial.take() {
            self.failing = failing;
            self.untried = Box::new(core::iter::empty());
        }
        self.trial = self.untried.next();
        self.trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        let was_trying = self.trial.is_some();
        if was_trying {
            self.trial = self.untried.next();
        }
        was_trying
    }
}

#[derive(Debug)]
struct Squares<D> {
    /// In rising order.
    orders: Vec<usize>,
    kind: PhantomData<D>,
}

fn strategy<D: Draw>(chosen: &SizeRange) -> BoxedStrategy<D> {
    let (least, most) =
        if *chosen == SizeRange::default() { (1, USUAL_ORDER) } else { chosen.start_end_incl() };
    let orders = (least..=most.min(u16::MAX.into())).filter(|&order| D::has_order(order));
    Strategy::boxed(Squares { orders: orders.collect(), kind: PhantomData })
}

impl<D: Draw> Strategy for Squares<D> {
    type Tree = Shrinking<D>;
    type Value = D;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let Some(&least) = self.orders.first() else {
            return Err("none of the chosen orders has a square in this cell type".into());
        };
        let (at, variety) =
            (0..self.orders.len(), proptest::num::u64::ANY).new_tree(runner)?.current();
        let order = self.orders[at];
        let untried = Box::new(D::candidates(least..order + 1));
        Ok(Shrinking { failing: D::draw(order, variety), trial: None, untried })
    }
}

/// Normal squares, random ones and those of the methods. They shrink towards smaller orders.
///
/// The orders go up to 32 or what `T` holds, unless you choose them with `any_with`.
///
/// ```
/// use magic_square::MagicSquare;
/// use proptest::prelude::*;
///
/// proptest!(|(square in any_with::<MagicSquare>((4..=6).into()))| {
///     prop_assert_eq!(square.complement().sum(), square.sum());
/// });
/// ```
impl<T: Value> Arbitrary for MagicSquare<T> {
    type Parameters = SizeRange;
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with(orders: SizeRange) -> Self::Strategy {
        strategy(&orders)
    }
}

/// Grids for testing a checker: magic squares, near misses such as one wrong cell or two rows
/// exchanged, and noise. The orders are chosen as for a [`MagicSquare`], and include 2.
impl<T: Value> Arbitrary for Grid<T> {
    type Parameters = SizeRange;
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with(orders: SizeRange) -> Self::Strategy {
        strategy(&orders)
    }
}
