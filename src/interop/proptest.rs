//! A strategy for `proptest`.

use alloc::boxed::Box;
use core::marker::PhantomData;

use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::arbitrary::{largest, smaller, square};
use crate::square::MagicSquare;
use crate::value::Value;

/// Shrinks to the first of the [`smaller`] squares that still fails.
struct Shrinking<T> {
    failing: MagicSquare<T>,
    /// The candidate that is being tried.
    trial: Option<MagicSquare<T>>,
    untried: Box<dyn Iterator<Item = MagicSquare<T>>>,
}

impl<T: Value> ValueTree for Shrinking<T> {
    type Value = MagicSquare<T>;

    fn current(&self) -> MagicSquare<T> {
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
struct Squares<T>(PhantomData<T>);

impl<T: Value> Strategy for Squares<T> {
    type Tree = Shrinking<T>;
    type Value = MagicSquare<T>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let (order, variety) =
            (1..=largest::<T>(), proptest::num::u64::ANY).new_tree(runner)?.current();
        let failing = square(order, variety);
        let untried = Box::new(smaller(failing.order() + 1));
        Ok(Shrinking { failing, trial: None, untried })
    }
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
impl<T: Value> proptest::arbitrary::Arbitrary for MagicSquare<T> {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        Strategy::boxed(Squares(PhantomData))
    }
}
