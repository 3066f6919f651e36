//! Products in place of sums.

use magic_square::classroom::{Defect, Problem};
use magic_square::{Error, Format, Property, Puzzle, Reader, Values, Writer, multiplicative};
use proptest::prelude::*;

use crate::common::seeded;

fn products(text: &str) -> Problem {
    text.parse::<Problem>().unwrap().multiplicative()
}

fn solve(reader: Reader, text: &str) -> Result<String, Error> {
    let answer = Problem::try_from(&reader.read(text)?[0])?.multiplicative().solve()?;
    Ok(Writer::new(Format::Plain).render(&answer)?.trim_end().replace('\n', "; "))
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
        ("-1 1 1; 1 1 1; . . .", "the same sign"),
        ("2 . .; . . .; . . .", "not determined: row 1, column 2;"),
        ("1 1 1; . 0 .; . . .", "0 in row 2, column 2 is zero"),
        ("1 1000000000001 1; . . .; . . .", "row 1, column 2 is above 10¹²"),
    ] {
        let error = solve(Reader::new(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    for (product, cause) in
        [("0", "the product is zero"), ("1000000000039", "above the limit of 10¹²")]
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
    let report = |problem: Problem| problem.verify().unwrap().to_string();
    let good = "2 9 12; 36 6 1; 3 4 18";
    assert_eq!(
        report(products("0.2 0.9 1.2; 3.6 0.6 0.1; 0.3 0.4 1.8")),
        "magic: every line multiplies to 0.216"
    );
    assert_eq!(
        report(products("4/3 6 8; 24 4 2/3; 2 8/3 12")),
        "magic: every line multiplies to 64"
    );
    assert_eq!(
        report(products("1 9/2 6; 18 3 1/2; 3/2 2 9").product(27)),
        "magic: every line multiplies to 27"
    );
    assert_eq!(report(products(good).product(5)), "every line multiplies to 216, expected 5");
    assert!(
        report(products("-2 9 12; 36 6 1; 3 4 18"))
            .starts_with("row 1 multiplies to -216, expected 216\n")
    );
    assert_eq!(report(products("1 1; 1 1")), "1 appears more than once");
    assert!(report(products("1 1; 1 1").values(Values::Any)).starts_with("magic"));
    assert!(
        products("1 0; 1 1")
            .verify()
            .unwrap_err()
            .to_string()
            .starts_with("row 1, column 2 is zero")
    );

    let as_sums = good.parse::<Problem>().unwrap().verify().unwrap();
    assert!(!as_sums.passed() && as_sums.common_product().unwrap().to_string() == "216");
}

#[test]
fn multiplicative_squares_reach_every_order() {
    for n in (27..=72).chain([96, 100, 102]) {
        let grid = multiplicative(n).unwrap();
        assert!(grid.has(Property::Multiplicative) && grid.has(Property::Distinct), "order {n}");
    }
    let grid = multiplicative(100).unwrap();
    assert_eq!(grid.iter().max(), Some(&68_300));
    let report = products(&grid.to_string()).verify().unwrap();
    assert!(report.passed() && report.expected().unwrap().to_fraction().is_none());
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
        let problem = Problem::from(Puzzle::from_vec(3, clues.collect()).unwrap());
        let answer = problem.multiplicative().solve().unwrap();
        prop_assert!((0..9).all(|at| answer.get(at / 3, at % 3) == Some(cells[at].into())));
    }
}

#[test]
fn free_cells_are_named_and_limits_are_inclusive() {
    let Err(Error::TooFewClues { free, .. }) = solve(Reader::new(), "2 . .; . 6 .; . . .") else {
        panic!()
    };
    assert_eq!(free, [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]);
    let solved = products("1000000000000 .; . .").solve().unwrap();
    assert_eq!(solved.to_string(), ["1000000000000 1000000000000"; 2].join("\n"));
}

#[test]
fn missing_numbers_are_named_only_if_they_have_to_be_normal() {
    let grid = products("1 2; 2 4");
    assert!(!grid.verify().unwrap().to_string().contains("3 is missing"));
    assert!(grid.values(Values::Normal).verify().unwrap().to_string().contains("3 is missing"));
}

#[test]
fn lists_have_their_published_counts() {
    let blank = |order| Problem::from(Puzzle::blank(order).unwrap()).multiplicative();
    let smallest = blank(3).numbers([1, 2, 3, 4, 6, 9, 12, 18, 36]);
    assert_eq!((smallest.count(), smallest.solve().unwrap().constant()), (Ok(8), Some(216.into())));
    let four = blank(4).numbers((1..=7).chain([10, 12, 14, 15, 18, 20, 21, 24, 28]));
    assert_eq!((four.count(), four.solve().unwrap().constant()), (Ok(1152), Some(5040.into())));

    // A wide list loses the numbers whose primes the lines cannot share.
    assert_eq!(blank(3).numbers(1..=36).count(), Ok(16));
    assert_eq!(blank(3).numbers(1..=35).count(), Ok(0));
    assert_eq!(blank(3).numbers(1..=5000).product(216).count(), Ok(8));
    let error = blank(3).numbers(1..=5000).solve().unwrap_err();
    assert!(error.to_string().contains("too many prime factors"), "{error}");
}

#[test]
fn an_attempt_is_checked_against_the_product_of_the_list() {
    let problem = products("2 9 .; . . .; . . .").numbers([1, 2, 3, 4, 6, 9, 12, 18, 36]);
    let report = problem.with_cell(0, 2, 18).unwrap().verify().unwrap();
    assert!(matches!(report.defects(), [Defect::WrongProduct { .. }]));
    assert_eq!(report.defects()[0].to_string(), "row 1 multiplies to 324, expected 216");
}

#[test]
fn a_worked_solution_divides() {
    let steps = products(". 1 75; . 15 .; 3 . .").explain().unwrap();
    assert!(
        steps[0].reason().ends_with("75 × 15 × 3 = 3375; row 1: 3375 ÷ 1 ÷ 75 = 45"),
        "{}",
        steps[0]
    );
    let steps = products("2 . .; . . .; . 4 18").explain().unwrap();
    assert_eq!(
        steps[0].reason(),
        "opposite cells multiply to the square of the centre: √(2 × 18) = 6"
    );
    let steps =
        products("2 9 .; . . .; . . .").numbers([1, 2, 3, 4, 6, 9, 12, 18, 36]).explain().unwrap();
    assert!(steps[0].reason().contains("so the product is ∛10077696 = 216"), "{}", steps[0]);
}
