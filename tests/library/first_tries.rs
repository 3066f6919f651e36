//! What a Rust programmer writes before reading the docs.

use std::sync::Arc;

use magic_square::{
    Construction, Error, Grid, LazySquare, Lux, MAX_ORDER, MagicSquare, Puzzle, Step, Steps,
    Values, Verifier, cell, construction, generate, generate_array, is_magic,
};

#[test]
fn a_square_goes_wherever_a_grid_does() -> Result<(), Error> {
    assert!(Verifier::new().verify(&generate(3)?).passed());
    assert!(Verifier::new().verify(&Arc::new(generate(3)?)).passed());
    assert!(generate(3)?.is_equivalent(&generate(3)?.transpose()));
    assert_eq!(Puzzle::from_grid(&generate(3)?)?[2], [Some(4), Some(9), Some(2)]);
    Ok(())
}

#[test]
fn is_magic_asks_only_whether_the_lines_agree() {
    let rows = vec![vec![17, 89, 71], vec![113, 59, 5], vec![47, 29, 101]];
    assert!(is_magic(&rows) && is_magic([[7]]) && is_magic([[u64::MAX; 2]; 2]));
    assert!(!is_magic(&rows[..2]) && !is_magic([vec![1, 1], vec![2]]) && !is_magic([[0_u8; 0]; 0]));
    assert!(!is_magic(std::iter::repeat([1, 1])) && !is_magic([[1, 2], [2, 1]]));
    let mut grid = Grid::try_from(rows).unwrap();
    let report = Verifier::new().verify(&grid);
    assert!(grid.is_magic() && report.is_magic() && !report.passed());
    grid[1][2] += 1;
    assert!(!grid.is_magic());
}

#[test]
fn constants_have_the_cells_of_generate() {
    const SIX: [[u32; 6]; 6] = generate_array();
    assert_eq!(generate(6).unwrap().to_array(), Ok(SIX));
    assert_eq!(generate(20).unwrap().to_array(), Ok(generate_array::<20>()));
    assert_eq!(generate_array(), [[1]]);
    for n in [1, 3, 4, 10, 17, MAX_ORDER - 1, MAX_ORDER] {
        let lazy = LazySquare::new(n).unwrap();
        for (row, column) in [(0, 0), (n / 2, n / 3), (n - 1, n - 1), (n, 0), (0, n)] {
            assert_eq!(cell(n, row, column), lazy.get(row, column));
        }
    }
    assert_eq!([0, 2].map(|n| cell(n, 0, 0)), [None; 2]);
}

#[test]
fn squares_are_collections() {
    let square = generate(3).unwrap();
    assert_eq!((square[1][2], square.column(2).unwrap().sum::<u32>()), (7, 15));
    assert!(square.column(3).is_none() && square.to_array::<4>().is_err());
    let rows: Vec<Vec<u32>> = square.clone().into();
    assert_eq!(MagicSquare::try_from(rows).as_ref(), Ok(&square));
    assert!(MagicSquare::try_from(vec![vec![1, 2], vec![3, 4]]).is_err());
    assert_eq!(square.determinant().unwrap().to_f64(), -360.0);
    assert_eq!(square.into_iter().sum::<u32>(), 45);
    assert_eq!(Lux.build_as::<u8>(6), construction("lux").unwrap().build(6).unwrap().cast());
    assert!(construction("lux").unwrap().build_as::<u8>(18).is_err());
}

#[test]
fn a_partial_board_has_only_the_defects_so_far() {
    let defects = |verifier: Verifier, text: &str| -> Vec<String> {
        verifier.verify_partial(&text.parse().unwrap()).iter().map(ToString::to_string).collect()
    };
    assert!(defects(Verifier::new(), "8 1 6; . . .; . 9 .").is_empty());
    assert_eq!(
        defects(Verifier::new(), "8 1 10; . 1 .; . . ."),
        ["row 1 sums to 19, expected 15", "10 is outside 1 to 9", "1 appears more than once"],
    );
    let any = || Verifier::new().values(Values::Any);
    assert_eq!(
        defects(any(), "1 1 1; 1 1 1; 2 . ."),
        ["column 1 sums to 4, expected 3", "the anti-diagonal sums to 4, expected 3"]
    );
    assert_eq!(defects(any().sum(4), "1 1 1; 1 1 1; 1 1 1"), ["every line sums to 3, expected 4"]);
}

struct Sevens;

impl Construction for Sevens {
    fn name(&self) -> &str {
        "sevens"
    }

    fn supports(&self, order: usize) -> bool {
        order > 0
    }

    fn build(&self, order: usize) -> Result<MagicSquare, Error> {
        Grid::from_fn(order, |_, _| 7)?.try_into()
    }

    fn explain(&self, order: usize) -> Result<Steps, Error> {
        let (blank, full) = (Puzzle::blank(order)?, Puzzle::from_grid(&self.build(order)?)?);
        [Step::new("Start <here>.", &blank, [(0, 0)]), Step::new("Fill.", &full, [])]
            .into_iter()
            .collect()
    }
}

#[test]
fn another_crates_method_has_its_own_steps() {
    assert!(Sevens.explain(3).unwrap().into_svg().contains("Start &lt;here&gt;."));
    assert_eq!(Sevens.explain(3).unwrap().len(), 2);
    assert!(Step::new("Outside.", &Puzzle::blank(3).unwrap(), [(0, 3)]).is_err());
    assert!(Steps::from_iter([]).into_svg().ends_with("</svg>\n"));
    assert!(Sevens.lazy(3).unwrap_err().to_string().contains("no lazy form"));
    assert_eq!(Sevens.build_as::<i8>(3).unwrap().sum(), 21);
}

#[cfg(all(feature = "serde", feature = "classroom"))]
#[test]
fn a_games_types_have_a_serde_form() {
    use magic_square::classroom::{Exercise, Part, Tutor};
    use serde_json::{from_str, to_string};

    let puzzle: Puzzle = "8 1 .; . 5 .; . . .".parse().unwrap();
    let grid: Grid = "8 1 6; 3 5 7; 4 9 9".parse().unwrap();
    let solver = magic_square::Solver::new();
    let forms = [
        to_string(&Verifier::new().verify(&grid)),
        to_string(&solver.solve(&puzzle).unwrap()),
        to_string(&solver.values(Values::Any).solve(&"1 .; . .".parse().unwrap()).unwrap()),
        to_string(&magic_square::explain(3).unwrap().next()),
        to_string(&Tutor::new().explain(&puzzle).unwrap()[0]),
    ];
    assert!(
        forms.map(Result::unwrap).iter().eq(include_str!("../data/saved/v3/written.jsonl").lines())
    );

    let saved: Vec<_> = include_str!("../data/saved/v3/exercises.jsonl").lines().collect();
    for line in &saved {
        // The old keys keep their places and their values.
        let exercise: Exercise = from_str(line).unwrap();
        assert!(to_string(&exercise).unwrap().starts_with(line.trim_end_matches('}')));
        assert_eq!(exercise.unit(), 1.into());
    }
    assert!(!from_str::<Exercise>(saved[1]).unwrap().shows(Part::Numbers));
    for (from, to, cause) in [
        ("[[8,1,null]", "[[8,2,null]", "does not complete"),
        ("\"sum\":15", "\"sum\":16", "the sum is 15"),
        ("easy", "hard", "is easy"),
        ("\"easy\"", "\"easy\",\"hidden\":[\"sum\"]", "do not determine"),
    ] {
        let error = from_str::<Exercise>(&saved[0].replacen(from, to, 1)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let loose = saved[0].replacen("[[8,1,", "[[8,null,", 1).replace("easy", "hard");
    assert!(from_str::<Exercise>(&loose).unwrap_err().to_string().contains("do not determine"));
    let none = Tutor::new().explain(&"1 . .; . . .; . . .".parse().unwrap());
    assert!(matches!(none, Err(Error::NoSolution { .. })));
}

#[cfg(all(feature = "serde", feature = "classroom"))]
#[test]
fn saved_exercises_keep_their_units_and_numbers() {
    use magic_square::classroom::Exercise;

    let saved = include_str!("../data/saved/v4/exercises.jsonl");
    let mut sums = Vec::new();
    for line in saved.lines() {
        let exercise: Exercise = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&exercise).unwrap(), line);
        sums.push(exercise.problem().solve().unwrap().constant().unwrap().to_string());
    }
    for line in include_str!("../data/saved/v4/products.jsonl").lines() {
        let exercise: magic_square::classroom::ProductExercise =
            serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&exercise).unwrap(), line);
        let wrong = line.replace("\"product\":", "\"product\":1");
        assert!(serde_json::from_str::<magic_square::classroom::ProductExercise>(&wrong).is_err());
    }
    assert_eq!(sums, ["9/2", "3.4", "9,0", "18"]);
    let other_list = saved.lines().next().unwrap().replace("[1,3,4,", "[2,3,4,");
    let error = serde_json::from_str::<Exercise>(&other_list).unwrap_err();
    assert!(error.to_string().contains("not those of the solution"), "{error}");
}

#[cfg(feature = "proptest")]
#[test]
fn arbitrary_values_are_varied() {
    use std::collections::HashSet;

    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    fn draws<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
        let mut runner = TestRunner::deterministic();
        (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
    }
    let fours = draws(any_with::<MagicSquare>(4.into()), 3000);
    assert!(fours.iter().map(MagicSquare::frenicle).collect::<HashSet<_>>().len() > 700);
    let fives = draws(any_with::<MagicSquare>(5.into()), 200);
    assert!(fives.iter().map(|square| square[2][2]).collect::<HashSet<_>>().len() > 20);
    let orders = draws(any_with::<MagicSquare<u8>>((14..=40).into()), 30);
    assert_eq!(orders.iter().map(|square| square.order()).collect::<HashSet<_>>(), [14, 15].into());
    assert!(any_with::<MagicSquare>(2.into()).new_tree(&mut TestRunner::deterministic()).is_err());

    let kind = |grid: &Grid<i8>| {
        let report = Verifier::new().verify(grid);
        (
            report.is_magic(),
            report.is_normal(),
            report.row_sums().iter().all(|&sum| sum == report.expected_sum()),
        )
    };
    assert!(draws(any::<Grid<i8>>(), 300).iter().map(kind).collect::<HashSet<_>>().len() >= 5);
}
