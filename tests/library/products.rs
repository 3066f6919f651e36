//! Products in place of sums.

use magic_square::classroom::{Fraction, Scaled};
use magic_square::{
    Error, Format, Grid, Property, Puzzle, Reader, Solver, Values, Verifier, multiplicative,
};
use proptest::prelude::*;

use crate::common::seeded;

fn solve(reader: Reader, text: &str) -> Result<String, Error> {
    let solved = Scaled::read(&reader, text)?[0].solve_product(&Solver::new())?;
    Ok(solved.unit().render(&solved.to_grid()?, Format::Plain)?.trim_end().replace('\n', "; "))
}

#[test]
fn puzzles_of_products_are_completed() {
    for (text, product, answer) in [
        (". 1 75; . 15 .; 3 . .", None, "45 1 75; 25 15 9; 3 225 5"),
        (". -1 75; . 15 .; 3 . .", None, "-45 -1 75; -25 15 -9; 3 -225 -5"),
        (". -1 .; -9 6 -4; . -36 .", None, "12 -1 -18; -9 6 -4; -2 -36 3"),
        ("2 . .; . . .; . 1 18", None, "2 36 3; 9 6 4; 12 1 18"),
        ("1/2 1 .; . . .; . . .", Some("8"), "1/2 1 16; 64 2 1/16; 1/4 4 8"),
        ("1 1 .; . . .; . . .", Some("-1"), "1 1 -1; 1 -1 1; -1 1 1"),
        ("1 1 1; . . .; . . .", None, "1 1 1; 1 1 1; 1 1 1"),
        ("0.2 0.9 1.2; . . .; . . .", None, "0.2 0.9 1.2; 3.6 0.6 0.1; 0.3 0.4 1.8"),
        (
            "1000003 1000003 .; . . .; . . .",
            Some("1000009000027000027"),
            "1000003 1000003 1000003; 1000003 1000003 1000003; 1000003 1000003 1000003",
        ),
    ] {
        assert_eq!(
            solve(product.into_iter().fold(Reader::new(), Reader::sum), text).as_deref(),
            Ok(answer),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_completed_says_why() {
    for (text, cause) in [
        ("2 1 1; . . .; . . .", "a root of 2"),
        ("3 1 1; 1 1 1; . . .", "the same power of 3"),
        ("-1 1 1; 1 1 1; . . .", "the sign of row 2"),
        ("2 . .; . . .; . . .", "8 cells free"),
        ("1 1 1; . 0 .; . . .", "0 in row 2, column 2 is zero"),
        ("1 1000000000001 1; . . .; . . .", "row 1, column 2 is past 10¹²"),
    ] {
        let error = solve(Reader::new(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    for (product, cause) in [("0", "the product is zero"), ("1000000000039", "a factor past 10¹²")]
    {
        assert!(
            solve(Reader::new().sum(product), "1 1 .; . . .; . . .")
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn products_are_verified_exactly() {
    let verdict = |verifier: Verifier, text: &str, unit: &str| {
        let grid: Grid<i64> = text.parse().unwrap();
        verifier.verify_product(&grid, unit.parse().unwrap()).map(|verdict| verdict.to_string())
    };
    let (good, open) = ("2 9 12; 36 6 1; 3 4 18", Verifier::inferring);
    assert_eq!(verdict(open(), good, "0.1").unwrap(), "magic: every line multiplies to 0.216");
    assert_eq!(verdict(open(), good, "2/3").unwrap(), "magic: every line multiplies to 64");
    assert_eq!(verdict(open().sum(54), good, "1/2").unwrap(), "magic: every line multiplies to 27");
    assert_eq!(
        verdict(open().sum(5), good, "1").unwrap(),
        "every line multiplies to 216, expected 5"
    );
    assert!(
        verdict(open(), "-2 9 12; 36 6 1; 3 4 18", "1")
            .unwrap()
            .starts_with("row 1 multiplies to -216, expected 216\n")
    );
    assert_eq!(verdict(open(), "1 1; 1 1", "1").unwrap(), "1 appears more than once");
    assert!(verdict(open().values(Values::Any), "1 1; 1 1", "1").unwrap().starts_with("magic"));
    assert!(
        verdict(open(), "1 0; 1 1", "1")
            .unwrap_err()
            .to_string()
            .starts_with("row 1, column 2 is zero")
    );
}

#[test]
fn multiplicative_squares_reach_every_order() {
    for n in (27..=72).chain([96, 100, 102]) {
        let grid = multiplicative(n).unwrap();
        assert!(grid.has(Property::Multiplicative) && grid.has(Property::Distinct), "order {n}");
    }
    let grid = multiplicative(100).unwrap();
    assert_eq!(grid.iter().max(), Some(&68_300));
    assert!(Verifier::inferring().verify_product(&grid, Fraction::ONE).unwrap().passed());
    let digest = |n| {
        multiplicative(n)
            .unwrap()
            .iter()
            .fold(0_u64, |digest, &cell| digest.wrapping_mul(1_000_003) ^ cell)
    };
    assert_eq!(
        [27, 28, 30, 32, 34].map(digest),
        [
            16315159237413363957,
            5128744196684554088,
            15546477778621045061,
            4551903638287663968,
            5005000738939239727
        ]
    );
    assert!(matches!(multiplicative(magic_square::MAX_ORDER), Err(Error::OutOfMemory { .. })));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_top_row_gives_its_square_back(a in -9..9_i64, b in -9..9_i64, k in -4..4_i64) {
        prop_assume!(a * b * k != 0);
        let cells = [a, b * b, a * a * b, a * a * b * b, a * b, 1, b, a * a, a * b * b].map(|cell| k * cell);
        let clues = cells.iter().enumerate().map(|(at, &cell)| (at < 3).then_some(cell));
        let puzzle = Scaled::from(Puzzle::from_vec(3, clues.collect()).unwrap());
        prop_assert_eq!(puzzle.solve_product(&Solver::new()).unwrap().to_grid().unwrap().into_vec(), cells);
    }
}

#[test]
fn free_cells_are_named_and_limits_are_inclusive() {
    let Err(Error::TooFewClues { free, .. }) = solve(Reader::new(), "2 . .; . 6 .; . . .") else {
        panic!()
    };
    assert_eq!(free, [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]);
    let puzzle: Scaled = "1000000000000 .; . .".parse().unwrap();
    let solved = puzzle.solve_product(&Solver::new()).unwrap();
    assert_eq!(solved.to_string(), ["1000000000000 1000000000000"; 2].join("\n"));
}

#[test]
fn missing_numbers_are_named_only_if_they_have_to_be_normal() {
    let grid = Grid::from_rows([[1, 2], [2, 4]]).unwrap();
    for (verifier, is_named) in [(Verifier::new(), true), (Verifier::inferring(), false)] {
        let verdict = verifier.verify_product(&grid, Fraction::ONE).unwrap();
        assert_eq!(verdict.to_string().contains("3 is missing"), is_named);
    }
}
