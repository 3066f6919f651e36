//! Letters in the cells.

use magic_square::classroom::{Algebra, Expression, Fraction};
use magic_square::{Error, Format, Property, Reader, Solver, Writer};
use proptest::prelude::*;

use crate::common::{seeded, text_formats};

fn solve(text: &str) -> Result<Algebra, Error> {
    text.parse::<Algebra>()?.solve(&Solver::new())
}

fn plain(square: &Algebra) -> String {
    Writer::new(Format::Plain).render(square).unwrap().trim_end().replace('\n', "; ")
}

fn values(square: &Algebra) -> Vec<String> {
    square.values().iter().map(|(letter, value)| format!("{letter} = {value}")).collect()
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
        ("x+", "no expression"),
        ("(x", "no expression"),
        ("x)", "no expression"),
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
    assert!(solved.verify().unwrap().passed());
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
    let square: Algebra = "a b c; . . .; . . .".parse().unwrap();
    assert_eq!(
        values(&square.solve(&Solver::new().require(Property::Pandiagonal)).unwrap()),
        ["b = a", "c = a"]
    );
    assert!(square.solve(&Solver::new().require(Property::Bimagic)).is_err());
    assert!(square.verify().unwrap_err().to_string().starts_with("row 2, column 1 is empty"));
}

#[test]
fn a_stated_sum_counts() {
    let read = |sum: &str, text: &str| {
        Algebra::try_from(&Reader::new().algebra().sum(sum).read(text).unwrap()[0]).unwrap()
    };
    assert_eq!(
        values(&read("4.5", "x 1 2; . . .; . . .").solve(&Solver::new()).unwrap()),
        ["x = 1.5"]
    );
    assert_eq!(
        read("3", "x x x; x x x; x x x").verify().unwrap().to_string(),
        "every line sums to 3x, expected 3"
    );
}

#[test]
fn lucas_square_verifies_in_every_layout() {
    let lucas: Algebra = "c-b c+(a+b) c-a\nc-(a-b) c c+(a-b)\nc+a c-(a+b) c+b".parse().unwrap();
    assert_eq!(lucas.verify().unwrap().expected(), "3c");
    let mut texts: Vec<String> =
        text_formats().map(|format| Writer::new(format).render(&lucas).unwrap()).collect();
    texts.push(
        "Lucas\nc - b, c + a + b, c - a\nc - a + b, c, c + a - b\nc + a, c - a - b, c + b".into(),
    );
    texts.push("A = [c-b c+(a+b) c-a; c-(a-b) c c+(a-b); c+a c-(a+b) c+b];".into());
    for text in texts {
        assert_eq!(text.parse::<Algebra>().as_ref(), Ok(&lucas), "{text}");
        let refusal = Reader::new().read(&text).unwrap_err();
        assert!(refusal.hint().is_some_and(|hint| hint.is_algebra()), "{text}: {refusal}");
    }
    let wrong: Algebra = "c-b c+a+b c-a; c-a+b c c+a-b; c+a c-a-b c+a".parse().unwrap();
    assert_eq!(wrong.verify().unwrap().defects()[0], "row 3 sums to a-b+3c, expected 3c");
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
        assert_eq!(solved.verify().unwrap().expected(), sum);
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
    let square: Algebra = "a -0.5 .; x/3 12 -b; . . 2-c".parse().unwrap();
    assert_eq!(square.to_string(), "   a -0.5    .\n x/3   12   -b\n   .    . -c+2");
    let json = Writer::new(Format::Json).render(&square).unwrap();
    assert_eq!(json, "[[\"a\",-0.5,null],[\"x/3\",12,\"-b\"],[null,null,\"-c+2\"]]\n");
}

#[test]
fn free_blanks_are_named() {
    let Err(Error::TooFewClues { free, .. }) = solve("a . .; . b .; . . .") else { panic!() };
    assert_eq!(free, [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]);
}
