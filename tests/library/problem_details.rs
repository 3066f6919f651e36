//! `Problem` in its less common cases: the places that messages name, overridden titles, and attempts.

use magic_square::classroom::{Fraction, Problem, Tutor};
use magic_square::{Error, Grid, Property, Puzzle, Values};

const LUCAS: &str = "c-b c+a+b c-a; c-a+b c c+a-b; c+a c-a-b c+b";

fn problem(text: &str) -> Problem {
    text.parse().unwrap()
}

fn products(text: &str) -> Problem {
    problem(text).multiplicative()
}

fn filled(mut problem: Problem, cells: &[(usize, usize, i64)]) -> Problem {
    for &(row, column, number) in cells {
        problem = problem.with_cell(row, column, number).unwrap();
    }
    problem
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

fn defects(problem: Problem) -> Vec<String> {
    problem.verify().unwrap().defects().iter().map(ToString::to_string).collect()
}

/// The cells are off the diagonal, so that a swapped row and column would show.
#[test]
fn errors_name_the_right_cell() {
    let clue = problem("8 . .; . . 7; . . .").with_cell(1, 2, 3);
    assert_says(clue, "row 2, column 3 holds the clue 7");

    let attempt =
        filled(problem("a . .; . . a; b . b").values(Values::Any), &[(0, 0, 1), (1, 2, 2)]);
    assert_says(attempt.solve(), "row 2, column 3 contradicts the other cells");

    let no_seven = problem("8 1 6; . 5 a+3; . a+5 b").numbers([1, 2, 3, 4, 5, 6, 8, 9, 10]);
    assert_says(no_seven.solve(), "the letters force 7 in row 2, column 3");

    let no_one = products("2 9 12; 36 6 .; . . .").numbers([-2, 2, 3, 4, 6, 9, 12, 18, 24, 36]);
    assert_says(no_one.solve(), "the products force 1 in row 2, column 3");

    let huge = products("1 1/1000000000000 .; . 1000000 .; . . .").values(Values::Any);
    assert_says(huge.solve(), "in row 1, column 3, which does not fit");

    assert_says(products("2 9 12; 36 6 1; 3 0 .").verify(), "row 3, column 2 is zero");

    let Err(Error::TooFewClues { free, .. }) = problem(LUCAS).count() else { panic!() };
    assert_eq!(free, [0, 1, 2].map(|row| [0, 1, 2].map(|column| (row, column))).concat());

    let report = problem("8 1 .; 3 5 7; . 9 2").verify().unwrap();
    assert_eq!(report.blanks(), [(0, 2), (2, 0)]);

    let attempt = filled(problem("a . .; . . .; . 2a b"), &[(0, 0, 1), (2, 1, 3)]);
    assert!(defects(attempt)[0].starts_with("row 3, column 2 "));
}

#[test]
fn errors_name_the_right_cause() {
    assert_says(products("2 9 .; . 0 .; . . .").solve(), "is zero");
    let unlisted = products("2 7 .; . . .; . . .").numbers([1, 2, 3, 4, 6, 9, 12, 18, 36]);
    assert_says(unlisted.solve(), "is not among the listed numbers");
    let zero = problem("0 a .; . 2a .; . . .").numbers(1..=9);
    assert_says(zero.solve(), "is not among the numbers 1 to 9");

    assert_says(products("a 2a .; . . .; . . .").solve(), "too few clues");
    assert_says(products("a a+1 .; . . .; . . .").solve(), "a+1 in it is not linear");
    assert_says(products("-1 1 1; 1 . .; 1 1 1").solve(), "cannot all have the same sign");

    // The centre is 7/3, so the reason can only be found in thirds.
    let repeat = problem("1 . 3; . . .; . . .").sum(7).values(Values::Distinct);
    assert_says(repeat.solve(), "the sums force 3 in row 1, column 2");
    let repeat = problem("7 2 6; . . .; . . .").values(Values::Distinct);
    assert_says(repeat.solve(), "already used");

    // Three such coefficients would overflow the sum of a line.
    let large = "4611686018427387904a";
    let overflow = problem(&format!("{large} {large} {large}; . b .; . . ."));
    assert_says(overflow.solve(), "4611686018427387904 and the other numbers do not fit");
}

#[test]
fn a_method_overrides_only_the_rule_that_it_sets() {
    let two_products = problem("Product = 216\nProduct = 1000\n2 9 .\n. . .\n. . .");
    assert_says(two_products.solve(), "the product is 1000 here, but 216 was stated");
    assert_eq!(two_products.product(216).solve().unwrap().get(0, 2), Some(12.into()));

    let stated = products("Product = 216\n2 9 .\n. . .\n. . .");
    assert_eq!(stated.solve().unwrap().get(0, 2), Some(12.into()));

    // Every square is magic, so this asks nothing more of a square of products.
    assert!(products("2 9 12; . . .; . . .").require(Property::Magic).solve().is_ok());

    let unread = problem("Only odd ones today\n8 1 .\n. . .\n. . .");
    assert!(matches!(unread.solve(), Err(Error::UnreadTitle { .. })));
    assert!(unread.clone().sum(15).solve().is_ok());
    assert!(unread.values(Values::Normal).solve().is_ok());
}

#[test]
fn an_unread_title_needs_both_ends_of_the_normal_range() {
    let solve = |title: &str| problem(&format!("{title}\n8 . .\n. . .\n. . .")).solve();
    assert!(solve("Zahlen von 1 bis 9").is_ok());
    assert!(matches!(solve("Zahlen ab 9"), Err(Error::UnreadTitle { .. })));
}

#[test]
fn zero_and_minus_one_are_blanks_only_where_they_cannot_be_numbers() {
    assert_eq!(products("2 9 12; 36 6 1; 3 4 0").blank_marks(), [0.into()]);
    assert_eq!(products("-1 -1 1; 1 1 1; -1 -1 1").blank_marks(), []);

    let magic = problem("7 0 5; 2 4 6; 3 8 1");
    assert_eq!(magic.clone().sum(12).blank_marks(), []);
    assert_eq!(magic.sum(15).blank_marks(), [0.into()]);

    let centred = problem("a+3 a-4 a+1; a-2 a a+2; a-1 a+4 a-3").sum(0);
    assert_eq!(centred.solve().unwrap().get(1, 1), Some(0.into()));
}

#[test]
fn empty_cells_around_a_square_are_padding_only_if_it_is_full() {
    let padded =
        |centre| format!(",,,,\n,8,1,6,\n,3,{centre},7,\n,4,9,2,\n,,,,").parse::<Problem>();
    assert!(padded("5").unwrap().verify().unwrap().passed());
    assert_says(padded("5").unwrap().solve(), "ambiguous");
    assert_says(padded(""), "ambiguous");
}

#[test]
fn an_answer_is_unique_only_if_the_count_is_one() {
    let powers = "1/16,1/8,1/4,1/2,1,2,4,8,16";
    let cases = [
        (problem("8a a 6a; . . .; . . .").numbers(1..=9), 1),
        (problem("1 . 2; . . .; . . .").sum(10), 1),
        (Problem::from(Puzzle::blank(1).unwrap()), 1),
        // With positive clues and no list, the answer is positive.
        (products("2 9 12; . . .; . . ."), 1),
        (products("2 . 12; . 6 .; . . .").values(Values::Any), 1),
        (products(". . .; . . .; . . .").product(1).pool(&powers.parse().unwrap()), 8),
        // The four corners can all change sign.
        (products(". 1 .; 1 1 1; . 1 .").values(Values::Any), 2),
        (products(". 1 .; 1 1 1; . 1 ."), 1),
    ];
    for (index, (problem, count)) in cases.into_iter().enumerate() {
        assert_eq!(problem.count(), Ok(count), "case {index}");
        let answer = problem.solve().unwrap();
        assert_eq!(
            (answer.is_unique(), answer.has_others()),
            (count == 1, count > 1),
            "case {index}"
        );
    }
}

#[test]
fn a_negative_clue_in_the_last_row_keeps_its_sign() {
    let answer = products(". . .; . . .; -3 4 18").solve().unwrap();
    assert_eq!(answer.get(2, 0), Some((-3).into()));
    assert_eq!(answer.constant(), Some((-216).into()));
}

#[test]
fn a_worked_solution_claims_only_what_is_true() {
    let working = |problem: Problem| {
        let deductions = problem.explain().unwrap();
        deductions.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    // A longer list says nothing about the sum.
    assert!(working(problem("8 1 6; . . .; . . .").numbers(1..=12)).contains("row 1 is full"));

    assert!(working(problem(". . .; . . .; . . .")).contains("others may too"));
    let mut trials = 0;
    for exercise in Tutor::new().difficulty("hard".parse().unwrap()).exercises(5, 6).unwrap() {
        let text = working(exercise.problem());
        assert!(!text.contains("others may too"), "{text}");
        trials += text.matches("cannot be deduced directly").count();
    }
    assert!(trials >= 6);
}

#[test]
fn an_attempt_is_judged_by_the_original_clues() {
    // The clues force distinct numbers, so a repeat is a mistake.
    let attempt = filled(problem("13 6 11; . . .; . . ."), &[(1, 0, 6)]);
    assert_eq!(defects(attempt), ["6 appears more than once"]);
    // These force repeats, so a repeat is not.
    let attempt = filled(problem("70 20 60; . . .; . . ."), &[(1, 2, 60)]);
    assert_eq!(defects(attempt), [""; 0]);

    // Two wrong rows that agree do not outvote the one that was given.
    let ones = [4, 5, 6, 7, 8, 9, 10, 11].map(|at| (at / 4, at % 4, 1));
    let attempt =
        filled(problem("20 30 40 50; . . . .; . . . .; . . . .").values(Values::Any), &ones);
    assert_eq!(defects(attempt)[0], "row 2 sums to 4, expected 140");

    // No line of the clues is full, but they force the sum or the product.
    let attempt = filled(problem("13 . 11; . 10 .; . . ."), &[(0, 1, 5)]);
    assert_eq!(defects(attempt), ["row 1 sums to 29, expected 30"]);
    let attempt = filled(products("2 . 12; . 6 .; . . ."), &[(0, 1, 5)]);
    assert!(defects(attempt)[0].ends_with("120, expected 216"));

    // These clues allow both 6 and −6 in the centre.
    let attempt = filled(products("2 . 12; . . .; 3 . 18").values(Values::Any), &[(1, 1, -6)]);
    assert_eq!(defects(attempt), [""; 0]);
}

#[test]
fn a_list_of_exactly_the_right_length_gives_the_sum() {
    let wrong_row = problem("8 1 7; . . .; . . .");
    assert_eq!(
        defects(wrong_row.clone().values(Values::Normal)),
        ["row 1 sums to 16, expected 15"]
    );
    assert_eq!(defects(wrong_row.numbers(1..=12)), [""; 0]);
}

#[test]
fn fractions_are_compared_with_the_normal_numbers_by_value() {
    let mixed = problem("0.5 2 2; 10 . .; . . .")
        .values(Values::Normal)
        .sum("4.5".parse::<Fraction>().unwrap());
    let found = defects(mixed);
    assert_eq!(found.len(), 3, "{found:?}");
    assert_eq!(found[0], "the numbers are not all whole");
    assert!(found[1].starts_with("10") && found[2].starts_with('2'), "{found:?}");

    // The lines are not compared with 15 tenths.
    let tenths = problem("0.9 0.2 0.7; 0.4 0.6 0.8; 0.5 1.0 0.3").values(Values::Normal);
    assert_eq!(defects(tenths), ["the numbers are not all whole"]);

    // A sum that is not a multiple of the unit takes the general path.
    let half = "15.5".parse::<Fraction>().unwrap();
    let found = defects(problem("8 1 6; 3 5 7; 4 10 2").values(Values::Normal).sum(half));
    assert_eq!(found.last().unwrap(), "9 is missing");
}

#[test]
fn a_report_says_whether_it_is_normal_and_whether_it_is_complete() {
    let normal = problem("8 1 6; 3 5 7; 4 9 2").verify().unwrap();
    assert_eq!((normal.is_normal(), normal.is_truncated()), (Some(true), false));
    assert_eq!(problem("9 2 7; 4 6 8; 5 10 3").verify().unwrap().is_normal(), Some(false));

    let latin = Grid::from_fn(35, |row, column| 1 + (2 * row + column) % 35).unwrap();
    assert!(problem(&latin.to_string()).verify().unwrap().is_truncated());
}

#[test]
fn letters_are_verified_for_all_values_only_without_a_list() {
    assert!(problem(LUCAS).verify().unwrap().passed());
    assert_eq!(problem(LUCAS).numbers(1..=9).verify().unwrap().blanks().len(), 9);
    assert_eq!(products(LUCAS).verify().unwrap().blanks().len(), 9);

    // A property is reported as lacking only if the lines agree.
    let wrong = problem("a b 2b; b a b; b b a").require(Property::Associative);
    assert!(defects(wrong).iter().all(|defect| defect.contains("sums to")));
}

#[test]
fn a_board_is_printed_in_the_notation_of_its_clues() {
    let printed = |text: &str, number: &str| {
        let number: Fraction = number.parse().unwrap();
        problem(text).with_cell(0, 1, number).unwrap().to_string()
    };
    assert_eq!(printed("1 .; . .", "0.5"), "1.0 0.5\n  .   .");
    assert_eq!(printed("1 .; . .", "2.0"), "1 2\n. .");
    assert_eq!(printed("1/4 .; . .", "0.5"), "1/4 1/2\n  .   .");
    assert_eq!(printed("-100 .; . 5", "7"), "-100    7\n   .    5");
}

#[test]
fn the_largest_cells_can_be_verified_beside_a_zero() {
    let wide = problem(&format!("0 {0}; {0} 0", u64::MAX)).values(Values::Any);
    assert_eq!(
        wide.verify().unwrap().totals()[0].as_ref().unwrap().to_string(),
        u64::MAX.to_string()
    );
}

#[test]
fn a_puzzle_in_a_large_unit_has_the_right_sum() {
    let (problem, answer) = Tutor::new().unit(5.into()).sum(15).puzzle(3).unwrap();
    assert_eq!(answer.constant(), Some(75.into()));
    assert_eq!(problem.solve().unwrap().to_string(), answer.to_string());
}

#[test]
fn a_blank_is_not_a_wrong_cell() {
    assert_eq!(problem("8 1 6; 3 5 .; 4 9 2").verify().unwrap().correction(), None);
}

#[test]
fn only_algebra_is_limited_to_order_100() {
    let rest = ". ".repeat(99) + &format!("\n{}", "1 ".repeat(101)).repeat(100);
    assert!(format!("A B {rest}").parse::<Problem>().unwrap().has_letters());
    assert!(matches!(format!("a 2a {rest}").parse::<Problem>(), Err(Error::LimitExceeded { .. })));
}
