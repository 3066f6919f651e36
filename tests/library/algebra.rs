//! Letters in the cells.

use magic_square::classroom::{Answer, Defect, Expression, Fraction, Problem};
use magic_square::{Error, Format, Property, Reader, Values, Writer};
use proptest::prelude::*;

use crate::common::{seeded, text_formats};

fn algebra(text: &str) -> Result<Problem, Error> {
    Problem::try_from(&Reader::new().algebra().read(text)?[0])
}

fn solve(text: &str) -> Result<Answer, Error> {
    algebra(text)?.solve()
}

fn problem(text: &str) -> Problem {
    text.parse().unwrap()
}

fn plain(answer: &Answer) -> String {
    Writer::new(Format::Plain).render(answer).unwrap().trim_end().replace('\n', "; ")
}

fn values(answer: &Answer) -> Vec<String> {
    answer.letters().map(|(letter, value)| format!("{letter} = {value}")).collect()
}

/// The sum that the lines of an answer have for all values of its letters.
fn verified_sum(answer: &Answer) -> String {
    let report = algebra(&answer.to_string()).unwrap().verify().unwrap();
    assert!(report.passed(), "{report}");
    report.expected().unwrap().to_string()
}

#[test]
fn expressions_are_read_and_written_exactly() {
    for (text, written) in [
        ("3a+b-2", "3a+b-2"),
        ("2(x+1)", "2x+2"),
        ("(1 + x)*3/2", "3x/2+3/2"),
        ("1/2x", "x/2"),
        ("-(b-a)", "a-b"),
        ("B+b+a", "a+B+b"),
        ("0.5x+0.25", "0.5x+0.25"),
        ("0.5x/3", "x/6"),
        ("x/-2", ""),
        ("x/(-2)", "-x/2"),
        ("½x−x÷2", "0"),
        ("2×α", "2α"),
        ("(x-x)y", "0"),
        ("x_2+2x1-x₂", "2x1"),
    ] {
        assert_eq!(
            text.parse::<Expression>().map(|e| e.to_string()).unwrap_or_default(),
            written,
            "{text}"
        );
    }
    let expression: Expression = "3a/4-2".parse().unwrap();
    assert_eq!(
        [expression.coefficient('a'), expression.coefficient('b'), expression.constant()]
            .map(|f| f.to_string()),
        ["3/4", "0", "-2"]
    );
}

#[test]
fn a_bad_cell_is_named() {
    let (deep, large) =
        ("(".repeat(100) + "x" + &")".repeat(100), format!("{0}({0}({0}x))", i64::MAX));
    for (cell, cause) in [
        ("xy", "multiplies letters"),
        ("x*(x+1)", "multiplies letters"),
        ("x²", "a power"),
        ("x^2", "a power"),
        ("x**2", "a power"),
        ("1/x", "divides by a letter"),
        ("x/0", "divides by zero"),
        ("x+", "not an expression"),
        ("(x", "not an expression"),
        ("x)", "not an expression"),
        (&deep, "longer than"),
        (&large, "too large"),
    ] {
        let error = solve(&format!("1 2 3\n4 {cell} .\n. . .")).unwrap_err().to_string();
        assert!(error.starts_with("line 2, cell 2: ") && error.contains(cause), "{cell}: {error}");
    }
}

#[test]
fn late_letters_are_eliminated_and_early_ones_stay() {
    let solved = solve("x 19 96; 1 . .; . . .").unwrap();
    assert_eq!(
        (plain(&solved), values(&solved)),
        ("200 19 96; 1 105 209; 114 191 10".into(), vec!["x = 200".into()])
    );
    let solved = solve("z . .; . b .; . a m").unwrap();
    assert_eq!(values(&solved), ["z = 2b-m"]);
    assert!(plain(&solved).starts_with("2b-m -a+2b a-b+m; "), "{}", plain(&solved));
    assert_eq!(verified_sum(&solved), "3b");
    assert_eq!(values(&solve("2x 0.5 1; . 1.5 .; . . .").unwrap()), ["x = 1.5"]);
    assert_eq!(values(&solve("2x 1 1; . 1/2 .; . . .").unwrap()), ["x = -1/4"]);
}

#[test]
fn what_cannot_be_solved_says_why() {
    assert!(
        matches!(solve("a b .; . . .; . . ."), Err(Error::TooFewClues { free, .. }) if free.len() == 7)
    );
    let error = solve("x x+1 x; x x x; x x x").unwrap_err();
    assert!(
        matches!(&error, Error::NoSolution { reason: Some(reason), .. } if reason.starts_with("row 2"))
    );
    let square = algebra("a b c; . . .; . . .").unwrap();
    assert_eq!(
        values(&square.clone().require(Property::Pandiagonal).solve().unwrap()),
        ["b = a", "c = a"]
    );
    assert!(square.clone().require(Property::Bimagic).solve().is_err());
    assert_eq!(square.verify().unwrap().blanks().len(), 9);
    assert!(matches!(square.count(), Err(Error::TooFewClues { .. })));
    assert!(square.explain().unwrap_err().to_string().contains("letters stay free"));
}

#[test]
fn a_stated_sum_counts() {
    let read = |sum: &str, text: &str| {
        Problem::try_from(&Reader::new().algebra().sum(sum).read(text).unwrap()[0]).unwrap()
    };
    assert_eq!(values(&read("4.5", "x 1 2; . . .; . . .").solve().unwrap()), ["x = 1.5"]);
    assert_eq!(
        read("3", "x x x; x x x; x x x").verify().unwrap().to_string(),
        "every line sums to 3x, expected 3"
    );
}

#[test]
fn lucas_square_verifies_in_every_layout() {
    let lucas: Problem = "c-b c+(a+b) c-a\nc-(a-b) c c+(a-b)\nc+a c-(a+b) c+b".parse().unwrap();
    assert_eq!(lucas.verify().unwrap().expected().unwrap().to_string(), "3c");
    let mut texts: Vec<String> =
        text_formats().map(|format| Writer::new(format).render(&lucas).unwrap()).collect();
    texts.push(
        "Lucas\nc - b, c + a + b, c - a\nc - a + b, c, c + a - b\nc + a, c - a - b, c + b".into(),
    );
    texts.push("A = [c-b c+a+b c-a; c-a+b c c+a-b; c+a c-a-b c+b];".into());
    let bracketed = "A = [c-b c+(a+b) c-a; c-(a-b) c c+(a-b); c+a c-(a+b) c+b];";
    assert_eq!(algebra(bracketed).unwrap().to_string(), lucas.to_string());
    for text in texts {
        for read in [algebra(&text), text.parse()] {
            assert_eq!(read.map(|read| read.to_string()), Ok(lucas.to_string()), "{text}");
        }
        let refusal = text.parse::<magic_square::Grid>().unwrap_err();
        assert!(refusal.hint().is_some_and(|hint| hint.is_algebra()), "{text}: {refusal}");
    }
    let wrong: Problem = "c-b c+a+b c-a; c-a+b c c+a-b; c+a c-a-b c+a".parse().unwrap();
    assert_eq!(
        wrong.verify().unwrap().defects()[0].to_string(),
        "row 3 sums to a-b+3c, expected 3c"
    );
    assert!(Writer::new(Format::Svg).render(&lucas).unwrap().contains(">a+b+c<"));
    assert!(Writer::new(Format::Svg).path(true).render(&lucas).is_err());
    assert!(Reader::new().algebra().read("x 1 2; . . .; . . .").unwrap()[0].to_puzzle().is_err());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn letters_put_in_for_cells_get_their_values_back(seed: u64, factor in 1..9_u32, at in 0..12_usize) {
        let square = magic_square::random(4, seed).unwrap();
        let mut cells: Vec<String> = square.iter().map(ToString::to_string).collect();
        let value = square.as_slice()[at];
        (cells[at], cells[15]) = (format!("{factor}(y-1)/{factor}"), ".".into());
        let text: Vec<String> = cells.chunks(4).map(|row| row.join(" ")).collect();
        let solved = solve(&text.join("\n")).unwrap();
        prop_assert_eq!(values(&solved), [format!("y = {}", value + 1)]);
        prop_assert_eq!(plain(&solved).parse(), Ok(square));
    }
}

#[test]
fn answers_keep_the_notation_and_exact_coefficients() {
    for (text, cells, sum) in [
        ("x 0.5 .; . 1.5 .; . . .", "x 0.5 -x+4; -2x+5.5 1.5 2x-2.5; x-1 2.5 -x+3", "4.5"),
        ("x+0.5 1 .; . 2 .; . . .", "x+0.5 1 -x+4.5; -2x+6 2 2x-2; x-0.5 3 -x+3.5", "6"),
        (
            ". . .; . 1/5 x/3; . 1/2 .",
            "x/6+1/4 -1/10 -x/6+9/20; -x/3+2/5 1/5 x/3; x/6-1/20 1/2 -x/6+3/20",
            "3/5",
        ),
    ] {
        let solved = solve(text).unwrap();
        assert_eq!((solved.order(), plain(&solved).as_str()), (3, cells));
        assert_eq!(verified_sum(&solved), sum);
    }
    for (text, written) in [("x*0.5", "0.5x"), ("x/(2/3)", "3x/2"), ("x/(-2/3)", "-3x/2")] {
        assert_eq!(text.parse::<Expression>().unwrap().to_string(), written);
    }
    assert_eq!("2/4+1/2".parse::<Expression>(), "1".parse());
    assert_eq!(Ok(Expression::from("2/2".parse::<Fraction>().unwrap())), "1".parse());
    let longest = "1+".repeat(63) + "10";
    assert!(
        longest.parse::<Expression>().is_ok() && (longest + "0").parse::<Expression>().is_err()
    );
}

#[test]
fn a_square_of_letters_is_written_as_text_and_json() {
    let square: Problem = "a -0.5 .; x/3 12 -b; . . 2-c".parse().unwrap();
    assert_eq!(square.to_string(), "   a -0.5    .\n x/3   12   -b\n   .    . -c+2");
    let json = Writer::new(Format::Json).render(&square).unwrap();
    assert_eq!(json, "[[\"a\",-0.5,null],[\"x/3\",12,\"-b\"],[null,null,\"-c+2\"]]\n");
}

#[test]
fn free_blanks_are_named() {
    let Err(Error::TooFewClues { free, .. }) = solve("a . .; . b .; . . .") else { panic!() };
    assert_eq!(free, [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]);
}

#[test]
fn the_use_of_letters_decides_what_they_mean() {
    // Each appears once: they name the blanks, and the usual numbers are tried first.
    let named = problem("A 1 B; C 5 7; D E F").solve().unwrap();
    assert_eq!(
        (named.letter("A"), named.letter("F"), named.letter("a")),
        (Some(8.into()), Some(2.into()), None)
    );
    let indexed = problem("19 x1 11; x_2 13 x3; 15 x4 x5").solve().unwrap();
    assert_eq!((indexed.letter("x_1"), indexed.letter("x2")), (Some(9.into()), Some(5.into())));
    assert!(matches!(problem("A B C; D 50 E; F G H").solve(), Err(Error::TooFewClues { .. })));

    // One letter in several cells only marks blanks, unless algebra is asked for.
    let text = "8 x x; x 5 x; x 9 x";
    let marked = problem(text).solve().unwrap();
    assert_eq!((plain(&marked).as_str(), marked.letters().count()), ("8 1 6; 3 5 7; 4 9 2", 0));
    assert!(matches!(solve(text), Err(Error::NoSolution { .. })));

    // Anything else is algebra.
    assert_eq!(plain(&problem("a a b; . 5 .; . . 5").solve().unwrap()), "5 5 5; 5 5 5; 5 5 5");
    let free = problem("c+a . c+b; . c .; . . .").solve().unwrap();
    assert_eq!((free.get(0, 1), free.constant(), free.letter("a")), (None, None, None));
    assert!(free.has_free_letters() && !free.is_unique());

    for typo in ["1O", "l2", "3I", "o5"] {
        let error = format!("{typo} 3 .; . 7 .; . . .").parse::<Problem>().unwrap_err();
        assert!(error.to_string().contains(&format!("'{typo}'")), "{error}");
    }
}

#[test]
fn letters_combine_with_lists_and_products() {
    let lucas = problem("c+a c-a-b c+b; c-a+b c c+a-b; c-b c+a+b c-a").values(Values::Normal);
    assert_eq!(lucas.count(), Ok(8));
    let answer = lucas.solve().unwrap();
    assert!(answer.has_others() && answer.letter("c") == Some(5.into()));

    let doubles = problem("2x . .; . . .; x . .").numbers(1..=9);
    assert_eq!(doubles.count(), Ok(2));

    let multiples = problem("x 9 6x; . 3x .; . . .").multiplicative().solve().unwrap();
    assert_eq!(values(&multiples), ["x = 2"]);
    assert_eq!(multiples.constant(), Some(216.into()));
    let sums = problem("x 9 12; . 6 .; x+1 . 18").multiplicative().solve().unwrap();
    assert_eq!(plain(&sums), "2 9 12; 36 6 1; 3 4 18");
    let error = problem("x x+1 .; . . .; . . .").multiplicative().solve().unwrap_err();
    assert!(error.to_string().contains("not linear"), "{error}");
}

#[test]
fn a_worked_solution_finds_the_letters() {
    let reasons = |text| -> Vec<String> {
        problem(text).explain().unwrap().iter().map(|step| step.reason().into()).collect()
    };
    let steps = reasons("2x 3 10; . 7 .; 4 11 x+2");
    assert!(steps[0].ends_with("row 1: 21 − 3 − 10 = 8; 2x = 8, so x = 4"), "{steps:?}");
    let steps = reasons("2x 3 10; . . .; 4 11 x+2");
    assert!(steps.iter().any(|step| step.contains("so x = 4")), "{steps:?}");
}

#[test]
fn a_filled_cell_has_to_agree_with_its_letters() {
    let start = problem("2x 3 10; . 7 .; 4 11 x+2").with_cell(0, 0, 8).unwrap();
    assert!(start.clone().with_cell(2, 2, 6).unwrap().verify().unwrap().defects().is_empty());
    let report = start.with_cell(2, 2, 5).unwrap().verify().unwrap();
    let wrong = report.defects().iter().find(|defect| matches!(defect, Defect::WrongLetter { .. }));
    assert_eq!(wrong.unwrap().to_string(), "row 3, column 3 is 5, but its letters make it 6");
}

#[test]
fn properties_and_repeats_are_checked_for_all_values() {
    let lucas = problem("c+a c-a-b c+b; c-a+b c c+a-b; c-b c+a+b c-a");
    assert!(
        lucas
            .clone()
            .require(Property::Associative)
            .values(Values::Distinct)
            .verify()
            .unwrap()
            .passed()
    );
    let report = lucas.require(Property::Pandiagonal).verify().unwrap();
    assert_eq!(report.to_string(), "the square is not pandiagonal");
    let report = problem("2a 2a 2a; 2a 2a 2a; 2a 2a 2a").values(Values::Distinct).verify().unwrap();
    assert_eq!(report.to_string(), "2a appears more than once");
}
