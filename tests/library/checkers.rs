//! Arbitrary grids catch a checker that forgets any one rule.

use std::cell::Cell;

use magic_square::{Grid, MagicSquare, magic_constant};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// Whether the rows, the columns, each diagonal, distinctness and the range are right.
fn rules(grid: &Grid) -> [bool; 6] {
    let n = grid.order();
    let is_right = |cells: &mut dyn Iterator<Item = u32>| {
        Some(cells.map(i128::from).sum()) == magic_constant(n)
    };
    let mut sorted = grid.as_slice().to_vec();
    sorted.sort_unstable();
    [
        grid.rows().all(|row| is_right(&mut row.iter().copied())),
        grid.columns().all(|mut column| is_right(&mut column)),
        is_right(&mut grid.diagonal()),
        is_right(&mut grid.anti_diagonal()),
        sorted.is_sorted_by(|a, b| a < b),
        sorted.iter().all(|&cell| (1..=n * n).contains(&(cell as usize))),
    ]
}

/// Whether a checker that forgets this rule passes a grid that it should fail.
fn fools(grid: &Grid, forgotten: usize) -> bool {
    rules(grid).into_iter().enumerate().all(|(rule, holds)| holds != (rule == forgotten))
}

fn runner(seed: u64) -> TestRunner {
    TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn proptest_catches_each_faulty_checker_at_a_small_order() {
    for (forgotten, seed) in (0..6).flat_map(|rule| (0..10).map(move |seed| (rule, seed))) {
        let result = runner(seed).run(&any::<Grid>(), |grid| {
            prop_assert!(!fools(&grid, forgotten));
            Ok(())
        });
        assert!(
            matches!(&result, Err(TestError::Fail(_, grid)) if grid.order() == 3),
            "{forgotten}: {result:?}"
        );
    }
}

#[test]
fn quickcheck_catches_each_faulty_checker_at_a_small_order() {
    use quickcheck::{Arbitrary, Gen};

    for (forgotten, seed) in (0..6).flat_map(|rule| (0..10).map(move |seed| (rule, seed))) {
        let mut source = Gen::from_size_and_seed(100, seed);
        let mut grids = (0..100).map(|_| <Grid as Arbitrary>::arbitrary(&mut source));
        let caught = grids.find(|grid| fools(grid, forgotten)).unwrap();
        let smallest = caught.shrink().find(|grid| fools(grid, forgotten)).unwrap_or(caught);
        assert_eq!(smallest.order(), 3);
    }
}

#[test]
fn every_order_has_a_grid_for_each_rule() {
    for order in 3..=12 {
        let (strategy, runner) = (any_with::<Grid>(order.into()), &mut runner(0));
        let grids: Vec<Grid> =
            (0..128).map(|_| strategy.new_tree(runner).unwrap().current()).collect();
        for forgotten in 0..6 {
            assert!(
                grids.iter().filter(|grid| fools(grid, forgotten)).count() >= 5,
                "order {order}, rule {forgotten}"
            );
        }
    }
}

#[test]
fn chosen_orders_are_used_and_shrinking_reaches_a_large_bound() {
    let largest = Cell::new(0);
    let result = runner(1).run(&any_with::<MagicSquare>((0..100).into()), |square| {
        largest.set(largest.get().max(square.order()));
        prop_assert!(square.order() < 40);
        Ok(())
    });
    assert!(
        largest.get() > 32
            && matches!(result, Err(TestError::Fail(_, square)) if square.order() == 40)
    );
}
