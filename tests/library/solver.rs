//! Completing, counting and setting puzzles.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use crate::common::{known, seeded};
use magic_square::Property::{
    Antimagic, Associative, Bimagic, Compact, Complete, Concentric, Distinct, Franklin,
    Heterosquare, Magic, MostPerfect, Multiplicative, Normal, Pandiagonal, Semimagic, Trimagic,
    Ultramagic,
};
use magic_square::{
    Budget, Completions, Error, Grid, MagicSquare, Outcome, Puzzle, Solver, Value, Values,
    Verifier, generate, random,
};
use proptest::prelude::*;

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn blank(order: usize) -> Puzzle {
    Puzzle::blank(order).unwrap()
}

/// Keeps about `percent` of the cells, scattered.
fn thinned<T: Value>(grid: &Grid<T>, percent: u64, seed: u64) -> Puzzle {
    let mut puzzle = Puzzle::from_grid(grid).unwrap();
    let mut state = seed;
    for place in grid.path() {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        puzzle[place].take_if(|_| (state >> 33) % 100 >= percent);
    }
    puzzle
}

fn keeps(puzzle: &Puzzle, square: &Grid<i64>) -> bool {
    puzzle
        .as_slice()
        .iter()
        .zip(square.as_slice())
        .all(|(clue, cell)| clue.is_none_or(|v| v == *cell))
}

fn solved(solver: &Solver, puzzle: &Puzzle) -> MagicSquare<i64> {
    let outcome = solver.solve(puzzle).unwrap();
    let Outcome::Solved(square) = outcome else { panic!("{outcome:?} for\n{puzzle}") };
    assert!(keeps(puzzle, &square));
    square
}

fn all(list: Result<Completions, Error>) -> Vec<MagicSquare<i64>> {
    list.unwrap().map(Result::unwrap).collect()
}

static ORDER_4: LazyLock<Vec<MagicSquare<i64>>> =
    LazyLock::new(|| all(Solver::new().completions(&blank(4))));

#[test]
fn search_reproduces_the_published_counts() {
    let counts = [
        (1, Magic, 1),
        (2, Magic, 0),
        (3, Magic, 1),
        (4, Magic, 880),
        (4, Pandiagonal, 48),
        (4, Associative, 48),
        (4, MostPerfect, 48),
        (5, Ultramagic, 16),
        (6, Pandiagonal, 0),
        (6, Associative, 0),
    ];
    for (order, property, count) in counts {
        let solver = Solver::new().require(property);
        assert_eq!(solver.count_squares(order), Ok(count), "{property} {order}");
        let squares = all(solver.squares(order));
        assert!(squares.iter().all(|s| s.has(property) && s.has(Normal) && *s == s.frenicle()));
        assert_eq!(BTreeSet::from_iter(squares).len() as u64, count);
        let images = if order == 1 { 1 } else { 8 };
        assert_eq!(solver.count(&blank(order)), Ok(images * count));
        #[cfg(feature = "rayon")]
        assert_eq!(solver.par_count_squares(order), Ok(count));
    }
    assert_eq!(BTreeSet::from_iter(&*ORDER_4).len(), 7040);
}

#[test]
fn order_5_has_3600_pandiagonal_squares() {
    assert_eq!(Solver::new().require(Pandiagonal).count_squares(5), Ok(3600));
}

#[test]
fn order_5_has_48544_associative_squares() {
    assert_eq!(Solver::new().require(Associative).count_squares(5), Ok(48_544));
}

#[test]
#[ignore = "takes up to a minute with --release"]
fn order_5_has_275305224_squares() {
    assert_eq!(Solver::new().count_squares(5), Ok(275_305_224));
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The list of all squares of order 4 is an oracle for any puzzle of that order.
    #[test]
    fn every_entry_point_agrees_with_the_full_list(
        pick in 0..7040_usize,
        percent in 5..50_u64,
        seed: u64,
        swapped: bool,
        property in prop::sample::select(vec![Magic, Magic, Pandiagonal, Associative]),
    ) {
        let mut source = ORDER_4[pick].clone().into_grid();
        source.as_mut_slice().swap(0, if swapped { pick % 16 } else { 0 });
        let puzzle = thinned(&source, percent, seed);
        let fitting = ORDER_4.iter().filter(|square| keeps(&puzzle, square) && square.has(property));
        let expected: BTreeSet<_> = fitting.cloned().collect();

        let solver = Solver::new().seed(seed).require(property);
        prop_assert_eq!(solver.count(&puzzle), Ok(expected.len() as u64));
        #[cfg(feature = "rayon")]
        prop_assert_eq!(solver.par_count(&puzzle), Ok(expected.len() as u64));
        prop_assert_eq!(solver.is_unique(&puzzle), Ok(expected.len() == 1));
        match solver.solve(&puzzle).unwrap() {
            Outcome::Solved(square) => prop_assert!(expected.contains(&square)),
            outcome => prop_assert!(outcome == Outcome::Impossible && expected.is_empty()),
        }
        prop_assert_eq!(BTreeSet::from_iter(all(solver.completions(&puzzle))), expected);
    }

    /// A magic square of order 3 is fixed by its centre and two steps.
    #[test]
    fn pools_with_repeats_and_spares_match_a_direct_search(
        pool in prop::collection::vec(-4..7_i64, 9..24),
        scale in prop::sample::select(vec![1, 7, 1 << 50]),
        sum in prop::option::of(-3..9_i64),
        corner: bool,
    ) {
        let mut expected = BTreeSet::new();
        let steps = || -10..=10;
        for (m, (a, b)) in steps().flat_map(|m| steps().flat_map(move |a| steps().map(move |b| (m, (a, b))))) {
            let cells = [m + a, m - a - b, m + b, m - a + b, m, m + a - b, m - b, m + a + b, m - a];
            let copies = |list: &[i64], value| list.iter().filter(|&&v| v == value).count();
            if cells.iter().all(|&v| copies(&cells, v) <= copies(&pool, v))
                && sum.is_none_or(|sum| sum == 3 * m)
                && (!corner || cells[0] == pool[0])
            {
                expected.insert(cells.map(|v| v * scale).to_vec());
            }
        }
        let mut puzzle = blank(3);
        puzzle[(0, 0)] = corner.then_some(pool[0] * scale);
        let solver = Solver::new().pool(pool.iter().map(|v| v * scale));
        let solver = sum.into_iter().fold(solver, |solver, sum| solver.sum((sum * scale).into()));
        let mut found: Vec<_> = all(solver.completions(&puzzle)).into_iter().map(MagicSquare::into_vec).collect();
        found.sort();
        prop_assert_eq!(solver.count(&puzzle), Ok(expected.len() as u64));
        prop_assert_eq!(solver.solve(&puzzle).unwrap() == Outcome::Impossible, expected.is_empty());
        prop_assert_eq!(found, Vec::from_iter(expected));
    }
}

#[test]
fn parts_of_random_squares_are_completed() {
    for (n, percent) in (3..=11)
        .flat_map(|n| [(n, 10), (n, 25), (n, 50), (n, 80), (n, 100)])
        .chain([(30, 25), (100, 1)])
    {
        let puzzle = thinned(&random(n, percent).unwrap(), percent, n as u64);
        assert!(solved(&Solver::new(), &puzzle).has(Normal));
    }
    let mut large = Puzzle::from_grid(&generate(200).unwrap()).unwrap();
    (0..300).for_each(|i| large[(i * 7 % 200, i * i % 199)] = None);
    assert!(solved(&Solver::new(), &large).has(Normal));
}

#[test]
fn nearly_full_lines_are_easy_in_a_large_square() {
    let (source, solver) = (random(60, 1).unwrap(), Solver::new().budget(Budget::Steps(1 << 24)));
    let mut puzzle = blank(60);
    for i in 1..60 {
        puzzle[(0, i)] = Some(source[(0, i)].into());
        puzzle[(i, 7)] = (i > 3).then_some(source[(i, 7)].into());
    }
    assert!(solved(&solver, &puzzle).has(Normal));
    puzzle[(30, 31)] = Some(source[(0, 0)].into());
    assert_eq!(solver.solve(&puzzle), Ok(Outcome::Impossible), "the corner's value is taken");
}

#[test]
fn large_squares_with_a_third_blank_or_less_are_completed() {
    let solver = Solver::new().budget(Budget::Steps(100_000_000));
    for (order, percent) in [(30, 66), (50, 75), (100, 80)] {
        solved(&solver, &thinned(&random(order, 1).unwrap(), percent, 1));
    }
    // Too many blanks for the tree and too few to steer, but a construction fits.
    solved(&solver, &thinned(&generate(151).unwrap(), 94, 1));
}

#[test]
fn bands_of_blank_rows_or_columns_are_completed() {
    let solver = Solver::new().budget(Budget::Steps(100_000_000));
    let full = Puzzle::from_grid(&random(200, 1).unwrap()).unwrap();
    let (mut rows, mut columns) = (full.clone(), full);
    for (line, at) in (0..12).flat_map(|line| (0..200).map(move |at| (line, at))) {
        (rows[(line, at)], columns[(at, line)]) = (None, None);
    }
    solved(&solver, &rows);
    solved(&solver, &columns);
}

#[test]
fn forced_cells_do_not_count_against_the_exhaustive_search() {
    let square = generate(521).unwrap();
    let mut puzzle = Puzzle::from_grid(&square).unwrap();
    // A staircase, in which each blank forces the next.
    for at in 0..520 {
        (puzzle[(at, at)], puzzle[(at, at + 1)]) = (None, None);
    }
    assert_eq!(Solver::new().count(&puzzle), Ok(1));
    let (a, b) = (puzzle[(100, 7)], puzzle[(400, 9)]);
    (puzzle[(100, 7)], puzzle[(400, 9)]) = (b, a);
    assert_eq!(Solver::new().solve(&puzzle), Ok(Outcome::Impossible));
}

#[test]
fn trying_the_constructions_is_paid_from_the_budget() {
    let solver = Solver::new().require(Pandiagonal);
    assert!(solved(&solver, &blank(101)).has(Pandiagonal));
    assert_eq!(solver.budget(Budget::Steps(10_000)).solve(&blank(101)), Ok(Outcome::GaveUp));
}

#[test]
fn spare_values_do_not_get_in_the_way() {
    assert_eq!(Solver::new().pool(1..=5000).sum(34).count(&blank(4)), Ok(7040));
    assert!(
        Solver::new()
            .pool(0..i64::MAX)
            .solve(&blank(3))
            .unwrap_err()
            .to_string()
            .contains("at most")
    );
    for (order, property) in [(1, Concentric), (2, Concentric), (3, MostPerfect)] {
        let solver = Solver::new().pool([1; 10]).require(property);
        assert_eq!(solver.solve(&blank(order)), Ok(Outcome::Impossible));
    }
    assert_eq!(
        Solver::new().pool([1, 2]).budget(Budget::Steps(1 << 24)).puzzle(1, None),
        Err(Error::GaveUp)
    );
}

#[test]
fn required_properties_are_met() {
    for (name, property, percent) in [
        ("Ultramagic", Ultramagic, 15),
        ("Most-perfect", MostPerfect, 10),
        ("Most-perfect", Pandiagonal, 55),
        ("Stifel", Concentric, 15),
        ("Pfeffermann", Bimagic, 50),
        ("Trump", Trimagic, 65),
    ] {
        let puzzle = thinned(&known(name), percent, 3);
        assert!(solved(&Solver::new().require(property), &puzzle).has(property), "{name}");
    }
    for (order, property) in [(7, Associative), (8, Bimagic), (100, Pandiagonal)] {
        assert!(solved(&Solver::new().require(property), &blank(order)).has(property));
    }
    let full = Puzzle::from_grid(&generate(9).unwrap()).unwrap();
    for property in [Pandiagonal, Bimagic, Concentric, MostPerfect] {
        assert_eq!(Solver::new().require(property).solve(&full), Ok(Outcome::Impossible));
    }
    for property in [Normal, Distinct, Semimagic, Franklin, Multiplicative, Heterosquare, Antimagic]
    {
        let error = Solver::new().require(property).solve(&blank(8)).unwrap_err();
        assert!(error.to_string().contains("does not imply magic"));
    }
}

#[test]
fn theorems_on_normal_squares_are_not_assumed_for_other_values() {
    assert_eq!(Solver::new().solve(&blank(2)), Ok(Outcome::Impossible));
    assert_eq!(solved(&Solver::new().pool([5; 4]), &blank(2)).sum(), 10);
    assert_eq!(Solver::new().require(Pandiagonal).solve(&blank(6)), Ok(Outcome::Impossible));
    // Planck's values: 1 to 49 without the middle row and column of a 7 × 7 block.
    let planck = (1..=49).filter(|v| v % 7 != 4 && !(22..=28).contains(v));
    let clues = puzzle(
        "6 33 36 48 19 8; 29 41 5 15 13 47; . . . . . .; . . . . . .; . . . . . .; . . . . . .",
    );
    assert!(solved(&Solver::new().pool(planck).require(Pandiagonal), &clues).has(Pandiagonal));
    assert!(solved(&Solver::new().pool([3; 25]).require(Trimagic), &blank(5)).has(Trimagic));
}

#[test]
fn pools_may_be_sparse_or_extreme() {
    let primes = (3..400).filter(|p| (2..*p).all(|factor| p % factor != 0));
    let square = solved(&Solver::new().pool(primes.clone()).require(Pandiagonal), &blank(4));
    assert!(
        square.has(Distinct) && square.as_slice().iter().all(|v| primes.clone().any(|p| p == *v))
    );
    let sagrada = known("Sagrada");
    assert_eq!(
        solved(&Solver::new().pool(sagrada.clone().into_vec()), &thinned(&sagrada, 30, 1)).sum(),
        33
    );

    let ends = (0..9).map(|i| i64::MIN.wrapping_add_unsigned(i * (u64::MAX / 8)));
    assert_eq!(Solver::new().pool(ends).count(&blank(3)), Ok(8));
    let wide = Solver::new().pool((1..9).chain([i64::MAX]));
    assert!(matches!(wide.solve(&blank(3)), Err(Error::LimitExceeded { .. })));
    let far = known("Ramanujan")
        .into_vec()
        .into_iter()
        .enumerate()
        .map(|(at, v)| v + i64::from([0, 6, 11, 13].contains(&at)) * 1_000_000);
    assert_eq!(solved(&Solver::new().pool(far), &blank(4)).sum(), 1_000_139);
    for sum in [i128::MIN, 16, i128::MAX] {
        assert_eq!(Solver::new().sum(sum).solve(&blank(3)), Ok(Outcome::Impossible));
    }
}

#[test]
fn bad_clues_are_named() {
    let message = |solver: Solver, text| solver.solve(&puzzle(text)).unwrap_err().to_string();
    let repeated = "the clue 8 in row 3, column 2 repeats the one in row 1, column 1";
    assert_eq!(message(Solver::new(), "8 . .; . . .; . 8 ."), repeated);
    assert_eq!(message(Solver::new().values(Values::Distinct), "8 . .; . . .; . 8 ."), repeated);
    assert_eq!(
        message(Solver::new(), ". . .; . . 10; . . ."),
        "the clue 10 in row 2, column 3 is outside 1 to 9"
    );
    assert!(message(Solver::new().pool([1, 1, 2, 4]), "3 .\n. .").ends_with("is not in the pool"));
    assert!(
        message(Solver::new().pool([1, 1, 2, 4]), "1 1\n1 .").contains("more than the 2 times")
    );
    assert!(message(Solver::new().pool([1, 2]), ". .\n. .").contains("needs 4"));
    assert!(matches!(
        Solver::new().count_squares(Solver::MAX_ORDER + 1),
        Err(Error::LimitExceeded { .. })
    ));
}

#[test]
fn worksheets_are_solved_exactly() {
    let any = Solver::new().values(Values::Any);
    let outcome = |solver: &Solver, text| solver.solve(&puzzle(text)).unwrap();
    // No line is full, so only the equations together force it.
    assert_eq!(*solved(&any, &puzzle(". 89 .; 113 . 5; . . .")), known("Ondrejka"));
    assert_eq!(outcome(&any, "1 2 3; 4 5 6; . . ."), Outcome::Impossible);
    assert_eq!(outcome(&any.clone().sum(10), ". . .; . . .; . . ."), Outcome::Impossible);
    assert_eq!(outcome(&any, ". 1 .; 2 . .; . . ."), Outcome::Impossible, "a corner would be 3/2");

    let Outcome::TooFewClues { free, .. } = outcome(&any, "12 . .; . 15 .; . . .") else {
        panic!()
    };
    assert_eq!(free, [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]);
    assert!(
        matches!(any.count(&blank(3)), Err(Error::TooFewClues { free, .. }) if free.len() == 9)
    );
    assert_eq!(any.is_unique(&blank(3)), Ok(false));

    let level = puzzle("7 7 7; . . .; . . .");
    assert_eq!((any.count(&level), any.is_unique(&level)), (Ok(1), Ok(true)));
    assert_eq!(
        Solver::new().values(Values::Distinct).solve(&puzzle("7 . .; . 7 .; . . .")).ok(),
        None
    );
    assert_eq!(
        outcome(&Solver::new().values(Values::Distinct), "1 3 2; . . .; . . ."),
        Outcome::Impossible
    );
    assert_eq!(outcome(&any.clone().require(Bimagic), "8 1 6; . . .; . . ."), Outcome::Impossible);

    let khajuraho = puzzle("7 12 1 14; 2 . . .; . . . .; . . . .");
    assert!(matches!(any.solve(&khajuraho), Ok(Outcome::TooFewClues { .. })));
    assert_eq!(*solved(&any.clone().require(Pandiagonal), &khajuraho), known("Khajuraho"));

    let huge = Puzzle::from_rows([[Some(i64::MAX), Some(i64::MAX), Some(1)], [None; 3], [None; 3]]);
    assert!(matches!(any.solve(&huge.unwrap()), Err(Error::CellOverflow { .. })));
}

#[test]
fn giving_up_is_never_called_impossible() {
    let hard = thinned(&random(8, 5).unwrap(), 45, 5);
    for steps in [0, 1, 100, 1000] {
        let solver = Solver::new().budget(Budget::Steps(steps));
        assert_eq!(solver.solve(&hard), Ok(Outcome::GaveUp));
        assert_eq!(solver.count(&hard), Err(Error::GaveUp));
        assert_eq!(solver.is_unique(&hard), Err(Error::GaveUp));
        assert_eq!(solver.completions(&hard).unwrap().collect::<Vec<_>>(), [Err(Error::GaveUp)]);
        assert_eq!(solver.count_squares(5), Err(Error::GaveUp));
        #[cfg(feature = "rayon")]
        assert_eq!(solver.par_count_squares(5), Err(Error::GaveUp));
    }
    assert_eq!(
        Solver::new().budget(Budget::Time(Default::default())).solve(&hard),
        Ok(Outcome::GaveUp)
    );

    let calls = Arc::new(AtomicU64::new(0));
    let seen = calls.clone();
    let third_cancels =
        Solver::new().on_progress(move |_| match seen.fetch_add(1, Ordering::Relaxed) {
            2 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
    assert_eq!(third_cancels.count_squares(5), Err(Error::GaveUp));
    assert_eq!(calls.load(Ordering::Relaxed), 3);
}

#[test]
fn hopeless_counts_are_refused() {
    for (order, property) in [
        (6, Magic),
        (100, Magic),
        (7, Associative),
        (7, Pandiagonal),
        (8, Bimagic),
        (100, Pandiagonal),
    ] {
        let solver = Solver::new().require(property);
        assert!(
            matches!(solver.count_squares(order), Err(Error::TooManySquares { .. })),
            "{property} {order}"
        );
        assert!(matches!(solver.squares(order), Err(Error::TooManySquares { .. })));
    }
    for order in [6, 9] {
        let some = Solver::new().completions(&blank(order)).unwrap().take(24).map(Result::unwrap);
        assert_eq!(some.filter(|square| square.has(Normal)).collect::<BTreeSet<_>>().len(), 24);
    }
}

#[test]
fn random_squares_follow_their_seed() {
    for n in (3..=24).chain([101]) {
        let squares: BTreeSet<_> = (0..6).map(|seed| random(n, seed).unwrap()).collect();
        assert!(squares.iter().all(|square| Verifier::new().verify(square).passed()));
        assert!(squares.contains(&random(n, 3).unwrap()) && (n == 3 || squares.len() == 6));
    }
    let forms: BTreeSet<_> = (0..400).map(|seed| random(4, seed).unwrap().frenicle()).collect();
    assert!(forms.len() > 250, "a disguised textbook square would reach far fewer");
    assert_eq!(random(1, 0), generate(1));
    assert!(matches!(random(2, 0), Err(Error::NoSuchSquare { .. })));

    let by_seed = |seed| solved(&Solver::new().seed(seed), &blank(7));
    assert!(by_seed(1) == by_seed(1) && by_seed(1) != by_seed(2));
}

#[test]
fn set_puzzles_have_one_solution() {
    let defaults = (1..=9).filter(|&n| n != 2).map(|n| (n, None));
    for (n, clues) in
        defaults.chain([(3, Some(2)), (4, Some(4)), (5, Some(9)), (7, Some(26)), (4, Some(16))])
    {
        let solver = Solver::new().seed(n as u64);
        let (puzzle, solution) = solver.puzzle(n, clues).unwrap();
        assert!(
            clues
                .map_or(3 * puzzle.clue_count() <= 2 * n * n, |clues| puzzle.clue_count() == clues)
        );
        assert_eq!(solver.puzzle(n, clues).unwrap().0, puzzle);
        assert_eq!(all(Solver::new().completions(&puzzle)), [solution]);
    }
    assert!(matches!(Solver::new().puzzle(2, None), Err(Error::NoSuchSquare { .. })));
    for clues in [1, 10] {
        assert!(matches!(Solver::new().puzzle(3, Some(clues)), Err(Error::InvalidArgument { .. })));
    }
    assert_eq!(Solver::new().budget(Budget::Steps(1 << 20)).puzzle(6, Some(3)), Err(Error::GaveUp));
}

#[test]
fn default_puzzles_suit_their_order() {
    for n in 7..=30 {
        let solver = Solver::new().seed(n as u64).budget(Budget::Steps(200_000_000));
        let (puzzle, solution) = solver.puzzle(n, None).unwrap();
        let clues = if n <= 10 { 2 * n * n / 3 } else { n * n - 3 * n };
        assert_eq!(puzzle.clue_count(), clues);
        assert!(keeps(&puzzle, &solution));
        assert_eq!(solver.count(&puzzle), Ok(1));
    }
}

#[test]
fn order_8_has_368640_most_perfect_squares() {
    assert_eq!(Solver::new().require(MostPerfect).count_squares(8), Ok(368_640));
}

/// A list uses only the usual eight symmetries, so it is an oracle for a count that uses more.
#[test]
fn counts_by_symmetry_agree_with_lists() {
    let pools = [
        Vec::from_iter(1..=16),
        Vec::from_iter(1..=18),
        Vec::from_iter((0..20).filter(|v| v % 5 != 2)),
    ];
    for pool in pools {
        for property in [Magic, Pandiagonal, Associative, Compact, Complete, MostPerfect] {
            let solver = Solver::new().pool(pool.clone()).require(property);
            let listed = all(solver.squares(4)).len() as u64;
            assert!(listed > 0);
            assert_eq!(solver.count_squares(4), Ok(listed), "{property} of {pool:?}");
            assert_eq!(solver.count(&blank(4)), Ok(8 * listed));
            #[cfg(feature = "rayon")]
            assert_eq!(solver.par_count_squares(4), Ok(listed));
        }
    }
    assert_eq!(Solver::new().require(Concentric).count_squares(5), Ok(174_240));
}

#[test]
fn lines_that_need_too_much_together_are_impossible_at_once() {
    let lo_shu = generate(3).unwrap();
    let solver = Solver::new().budget(Budget::Steps(0));
    for is_complement in [false, true] {
        let mut puzzle = blank(7);
        for (row, column) in lo_shu.path() {
            let value = i64::from(lo_shu[(row, column)]);
            puzzle[(row + 2, column + 2)] = Some(if is_complement { 50 - value } else { value });
        }
        assert_eq!(solver.solve(&puzzle), Ok(Outcome::Impossible));
        assert_eq!(solver.count(&puzzle), Ok(0));
    }

    // Too large for an exhaustive search: the least values fill half of the top 50 rows.
    let mut puzzle = blank(60);
    for at in 0..50 * 32 {
        puzzle[(at % 50, (at % 50 * 7 + at / 50) % 60)] = Some(at as i64 + 1);
    }
    let solver = Solver::new().budget(Budget::Steps(1 << 20));
    assert_eq!(solver.solve(&puzzle), Ok(Outcome::Impossible));
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Without steps, only a bound can say "impossible". Extreme clues bring the bounds closest.
    #[test]
    fn bounds_rule_out_no_puzzle_in_the_full_list(
        pick in 0..7040_usize,
        low in 0..6_i64,
        high in 0..4_i64,
        swap in (0..16_usize, 0..16_usize),
    ) {
        let mut cells = ORDER_4[pick].clone().into_vec();
        cells.swap(swap.0, swap.1);
        let clues = cells.iter().map(|&v| (v <= low || v > 16 - high).then_some(v));
        let puzzle = Puzzle::from_vec(4, clues.collect()).unwrap();
        if Solver::new().budget(Budget::Steps(0)).solve(&puzzle) == Ok(Outcome::Impossible) {
            prop_assert!(!ORDER_4.iter().any(|square| keeps(&puzzle, square)), "{}", puzzle);
        }
    }

    #[test]
    fn bounds_rule_out_no_part_of_a_square(
        order in 3..10_usize,
        seed: u64,
        percent in 0..100_usize,
        spares in 0..3_i64,
        keeps_least: bool,
    ) {
        let square = random(order, seed).unwrap();
        let mut puzzle = Puzzle::from_grid(&square).unwrap();
        let mut path = square.path();
        if keeps_least {
            path.reverse();
        }
        for &place in &path[..=order * order * percent / 100] {
            puzzle[place] = None;
        }
        let solver = Solver::new().pool(1..=(order * order) as i64 + spares).sum(square.sum());
        prop_assert_eq!(solver.budget(Budget::Steps(0)).solve(&puzzle), Ok(Outcome::GaveUp));
    }
}

#[test]
fn large_pools_are_cut_down_by_what_the_sums_force() {
    let solver = Solver::new().pool(1..=5000);
    let forced = puzzle("8 1 .; . 5 .; . . .");
    assert_eq!(solved(&solver, &forced).as_slice(), [8, 1, 6, 3, 5, 7, 4, 9, 2]);
    assert_eq!(solver.count(&forced), Ok(1));
    assert_eq!(solved(&solver, &puzzle("4000 10 .; . 2500 .; . . .")).sum(), 7500);
    // The centre alone fixes the sum, which leaves few values.
    let centre = puzzle(". . .; . 6 .; . . .");
    assert_eq!(solver.count(&centre), Solver::new().pool(1..=11).count(&centre));
    // A forced cell is a repeat, outside the pool, no integer, or between two of its values.
    for text in ["8 2 .; . 5 .; . . .", "4000 10 .; . 2600 .; . . .", ". 1 .; 2 . .; . . ."] {
        assert_eq!(solver.solve(&puzzle(text)), Ok(Outcome::Impossible), "{text}");
    }
    let odd = Solver::new().pool((-5000..5000).map(|v| 2 * v + 1));
    assert_eq!(odd.solve(&puzzle(". 1 .; 3 . .; . . .")), Ok(Outcome::Impossible));
    assert_eq!(solved(&odd, &puzzle("5 -9 .; . -1 .; . . .")).sum(), -3);
}

#[test]
fn a_part_of_a_large_pool_may_solve_but_proves_nothing() {
    let solver = Solver::new().pool(1..=5000);
    for puzzle in [blank(3), blank(5), puzzle("3000 . . .; . . . .; . . 3010 .; . . . .")] {
        assert!(solved(&solver, &puzzle).has(Distinct));
    }
    assert!(matches!(solver.count(&blank(3)), Err(Error::LimitExceeded { .. })));
    // This has completions, but none among the values near the mean.
    let wide = puzzle("4000 . .; . 2500 .; . . .");
    assert!(matches!(solver.solve(&wide), Err(Error::LimitExceeded { .. })));
}

#[test]
fn setting_up_is_paid_from_the_budget_and_is_linear() {
    let n = 400;
    let mut puzzle = Puzzle::from_grid(&random(n, 1).unwrap()).unwrap();
    puzzle[(399, 7)] = None;
    let cells = (n * n) as u64;
    let spaced = (1..=cells as i64).chain([1 << 30]);
    for solver in [
        Solver::new(),
        Solver::new().pool(spaced),
        Solver::new().values(Values::Any),
        Solver::new().values(Values::Distinct),
    ] {
        let short = solver.clone().budget(Budget::Steps(cells));
        assert_eq!(short.solve(&puzzle), Ok(Outcome::GaveUp));
        solved(&solver.budget(Budget::Steps(64 * cells)), &puzzle);
    }
}

#[test]
fn large_puzzles_are_unique_without_a_search() {
    for (order, seed) in
        (11..=24).flat_map(|order| (0..4).map(move |seed| (order, seed))).chain([(200, 0)])
    {
        // Repeated numbers give the deductions more chances to go wrong.
        let twice = (1..=(order * order) as i64 / 2).flat_map(|value| [value; 2]);
        let solver =
            if order % 4 == 0 && seed == 1 { Solver::new().pool(twice) } else { Solver::new() }
                .seed(seed);
        let (puzzle, solution) = solver.puzzle(order, None).unwrap();
        assert_eq!(puzzle.clue_count(), order * order - 3 * order);
        assert_eq!(solver.another(&puzzle, &solution), Ok(None), "order {order}, seed {seed}");
    }
    let (puzzle, _) = Solver::new().puzzle(400, None).unwrap();
    assert_eq!(puzzle.clue_count(), 400 * 400 - 1024);
}
