//! Strategies for `proptest`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::RangeInclusive;

use proptest::arbitrary::Arbitrary;
use proptest::collection::SizeRange;
use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::arbitrary::{Draw, USUAL_ORDER};
use crate::grid::Grid;
use crate::square::MagicSquare;
use crate::value::Value;

/// The orders of arbitrary squares and grids in `proptest`. Convert a range or a single order with `into`.
///
/// The default is 1 to 32. An order is skipped if no such square exists, or if its values do not fit in
/// the cell type.
///
/// # Testing a checker
///
/// Most arbitrary [`Grid`]s break exactly one rule, so this test fails if your checker forgets any rule.
/// To choose the orders, write `grid in any_with::<Grid>((3..=8).into())`.
///
/// ```
/// use magic_square::{Grid, Verifier};
/// use proptest::prelude::*;
///
/// fn my_checker(rows: &[Vec<u32>]) -> bool {
///     // Your code goes here.
/// #   Verifier::new().verify(&Grid::from_rows(rows).unwrap()).passed()
/// }
///
/// proptest!(|(grid: Grid)| {
///     prop_assert_eq!(my_checker(&grid.to_rows()), Verifier::new().verify(&grid).passed());
/// });
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias("proptest", "strategy"))]
pub struct Orders(RangeInclusive<usize>);

impl Default for Orders {
    fn default() -> Self {
        Self(1..=USUAL_ORDER)
    }
}

/// Accepts anything that converts to a [`SizeRange`], such as `5`, `4..7` or `..=10`.
impl<R: Into<SizeRange>> From<R> for Orders {
    fn from(orders: R) -> Self {
        let orders: SizeRange = orders.into();
        Self(orders.start()..=orders.end_excl().saturating_sub(1))
    }
}

/// Shrinks in two rounds. Each round stops at the first candidate that still fails the test.
///
/// The first round keeps the variety and tries each smaller order, which takes few of the steps that
/// proptest allows. The second tries many varieties, up to the order that the first one reached.
struct Shrinking<D> {
    failing: D,
    /// The candidate that is being tried.
    trial: Option<D>,
    untried: Box<dyn Iterator<Item = D>>,
    /// The smallest order for the second round, or `None` once that round has begun.
    second_round: Option<usize>,
}

impl<D: Draw> Shrinking<D> {
    fn next_trial(&mut self) {
        self.trial = self.untried.next();
        if self.trial.is_none()
            && let Some(smallest) = self.second_round.take()
        {
            self.untried = Box::new(D::candidates(smallest..self.failing.side() + 1));
            self.trial = self.untried.next();
        }
    }
}

impl<D: Draw> ValueTree for Shrinking<D> {
    type Value = D;

    fn current(&self) -> D {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        // Candidates are tried from the smallest up, so the first one that fails ends the round.
        if let Some(failing) = self.trial.take() {
            self.failing = failing;
            self.untried = Box::new(core::iter::empty());
        }
        self.next_trial();
        self.trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        let was_trying = self.trial.is_some();
        if was_trying {
            self.next_trial();
        }
        was_trying
    }
}

#[derive(Debug)]
struct Squares<D> {
    /// In ascending order.
    orders: Vec<usize>,
    kind: PhantomData<D>,
}

fn strategy<D: Draw>(Orders(chosen): Orders) -> BoxedStrategy<D> {
    let orders =
        chosen.take_while(|&order| order <= u16::MAX.into()).filter(|&order| D::has_order(order));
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
        let smaller = (least..order).filter(|&order| D::has_order(order));
        let untried = Box::new(smaller.map(move |order| D::draw(order, variety)));
        Ok(Shrinking {
            failing: D::draw(order, variety),
            trial: None,
            untried,
            second_round: Some(least),
        })
    }
}

/// Generates normal magic squares, some random and some from the built-in methods. They shrink towards
/// smaller orders.
///
/// By default the order is at most 32, and small enough for the values to fit in `T`. Use `any_with` to
/// choose the orders.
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
    type Parameters = Orders;
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with(orders: Orders) -> Self::Strategy {
        strategy(orders)
    }
}

/// Generates grids for testing a checker. The orders are chosen as for a [`MagicSquare`], and include 2.
///
/// About one grid in eight is a normal magic square, and another one in eight has a typo or is random
/// noise. The rest break exactly one rule: the row sums, the column sums, the main diagonal, the
/// anti-diagonal, distinct values, or the range 1..=n². So a checker that forgets any one of those rules
/// is caught. See [an example](Orders#testing-a-checker).
impl<T: Value> Arbitrary for Grid<T> {
    type Parameters = Orders;
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with(orders: Orders) -> Self::Strategy {
        strategy(orders)
    }
}
