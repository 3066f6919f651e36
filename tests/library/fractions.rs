//! Decimals and fractions, in and out.

use std::fs;

use crate::common::{data, text_formats};
use magic_square::classroom::{Fraction, Problem};
use magic_square::{Error, Format, Grid, Reader, Values, Writer, generate_as, random};

fn read(text: &str) -> Result<Problem, Error> {
    Problem::try_from(&Reader::new().read(text)?[0])
}

fn solved(text: &str) -> String {
    let answer = read(text).unwrap().values(Values::Any).solve().unwrap();
    Writer::new(Format::Csv).render(&answer).unwrap().trim_end().replace('\n', "; ")
}

fn number(text: &str) -> Fraction {
    text.parse().unwrap()
}

#[test]
fn answers_keep_the_notation() {
    let tenths = "0.8,0.1,0.6; 0.3,0.5,0.7; 0.4,0.9,0.2";
    for (puzzle, answer) in [
        ("0.8 . 0.6\n. 0.5 .\n. . .", tenths),
        ("3\n0,8;;0,6\n;0,5;\n;;", tenths),
        ("Sheet 1/2\n[[8e-1, null, 0.6], [null, 0.5, null], [null, null, null]]", tenths),
        ("2 1/4 3/2; . 5/4 .; . . .", "2,1/4,3/2; 3/4,5/4,7/4; 1,9/4,1/2"),
        ("4 ½ 3\n. 2 ½ .\n. . .", "4,½,3; 1 ½,2 ½,3 ½; 2,4 ½,1"),
        ("4 1/2 3\n1 1/2 2 1/2 .\n. . .", "4,1/2,3; 1 1/2,2 1/2,3 1/2; 2,4 1/2,1"),
        ("-4,-½,-3\n,-2½,\n,,", "-4,-½,-3; -1½,-2½,-3½; -2,-4½,-1"),
        (". 0.1 .; . . 0.4; . 0.8 .", "0.60,0.10,0.65; 0.50,0.45,0.40; 0.25,0.80,0.30"),
        (". 1 .; . . 4; . 8/1 .", "6,1,13/2; 5,9/2,4; 5/2,8,3"),
    ] {
        assert_eq!(solved(puzzle), answer, "{puzzle}");
    }
}

/// Checks that a text holds the cells of a grid, as multiples of a unit.
fn check_reading(text: &str, grid: &Grid<i64>, unit: Fraction) {
    let problem = read(text).unwrap_or_else(|error| panic!("{text}{error}"));
    let n = grid.order();
    assert_eq!(problem.order(), n, "{text}");
    for (at, &count) in grid.iter().enumerate() {
        assert_eq!(problem.get(at / n, at % n), unit.multiple(count.into()).ok(), "{text}");
    }
}

#[test]
fn what_is_written_reads_back() {
    let units = ["0.125", "0,125", "0,5", "1/6", "1 1/4", "¼", "1 ½", "1.001"];
    for (unit, seed) in units.into_iter().zip(0..) {
        let unit: Fraction = unit.parse().unwrap();
        // Far from 0, no cell starts with a zero that shows its mark to be a decimal one.
        for (order, shift) in [(3, -4), (4, -4), (5, -4), (3, 8), (4, -99), (3, 7995)] {
            let grid = random(order, seed).unwrap().map(|cell| i64::from(cell) + shift);
            for format in text_formats() {
                check_reading(&unit.render(&grid, format).unwrap(), &grid, unit);
            }
        }
    }
}

#[test]
fn saved_files_still_open() {
    let grid = generate_as::<i64>(3).unwrap().map(|cell| cell - 4);
    for (name, unit) in [("decimals", "0,25"), ("fractions", "1 1/4")] {
        let unit: Fraction = unit.parse().unwrap();
        for format in text_formats() {
            let text = fs::read_to_string(data(&format!("saved/v2/{name}.{format}"))).unwrap();
            check_reading(&text, &grid, unit);
            assert_eq!(unit.render(&grid, format).unwrap(), text);
        }
    }
}

#[test]
fn a_sum_may_need_a_finer_unit() {
    let answer = read("1 2 .; . . .; . . .").unwrap().sum(number("2.5")).solve().unwrap();
    assert_eq!(
        [(0, 2), (1, 1)].map(|(r, c)| answer.get(r, c).unwrap().to_string()),
        ["-0.5", "5/6"]
    );
    assert!(matches!(read("0.1 0.2; . .").unwrap().solve(), Err(Error::NoSolution { .. })));
}

#[test]
fn faults_are_named() {
    for (text, says) in [
        ("1 2 3\n4 1/0 6\n7 8 9", "line 2, cell 2: '1/0' divides by zero"),
        ("1 2 3\n4 0.5 xy\n7 8 9", "line 2, cell 3: 'xy' is not a number"),
        ("1 2\n3 0.33333333333333333333333", "too many digits"),
        ("9223372036854775807 -1\n0.5 1", "9223372036854775807.0 and the other numbers do not fit"),
        ("1/4294967291 1/4294967279\n1 1", "no common denominator that fits"),
        ("1.500 200\n300 400", "ambiguous"),
        ("2 1/2 1 1/2\n1 5 3\n4 5 6", "two spaces"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(says), "{text}: {error}");
    }
    for text in ["", "-", "1/", "1 3/2", "1.2.3", "--1", "1,50,0", "1e999"] {
        assert!(text.parse::<Fraction>().is_err(), "{text}");
    }
    let large = 9_173_205_080_756_887_729_i64;
    assert_eq!(read(&format!("{large} 1\n2 3")).unwrap().get(0, 0), Some(large.into()));
}

#[test]
fn a_mark_before_three_digits_has_one_rule() {
    let first = |text: &str, sum: &str| {
        let square =
            Reader::new().sum(sum).read(text).map_err(|error| error.to_string())?.remove(0);
        let unit = square.unit();
        let [cell, sum] =
            [square.to_counts::<i64>(unit).unwrap()[(0, 0)].into(), square.sum().unwrap()];
        assert_eq!(cell, sum, "{text}");
        Ok::<_, String>((cell * 1000 / i128::from(unit.denominator())) as f64 / 1000.0)
    };
    for (number, others, value) in [
        ("1,500", " 2\n3 4", 1500.0),
        ("1,500", " 2\n3 0,25", 1.5),
        ("1,500", ";2,000\n3,000;4,000", 1.5),
        ("1.500", " 2\n3 0.25", 1.5),
        ("1.500", " 2.000\n3.000 4.000", 1.5),
        ("1.108,5", ";2\n3;4", 1108.5),
        ("1,108.5", "\t2\n3\t4", 1108.5),
        ("2 1/2", ";2\n3;4", 2.5),
    ] {
        assert_eq!(first(&format!("{number}{others}"), number), Ok(value));
    }
    for (text, sum) in [
        ("1.500 2\n3 4", "1"),
        ("1 2\n3 4", "1.500"),
        ("1;2\n3;4", "1,500"),
        ("2 1.500\n3 1.000", "1"),
    ] {
        assert!(first(text, sum).unwrap_err().contains("ambiguous"), "{text}");
    }
    assert_eq!("1,500".parse(), Ok(Fraction::from(1500)));
    assert_eq!(first("\"1,108.5\",2\n3,4", "1108.5"), Ok(1108.5));
}

#[test]
fn blanks_of_ones_own_work_among_decimals() {
    let reader = Reader::new().blank("0").blank("x");
    let square = reader.read("0.8 0.0 0.6\nx 0.5 0\n0 0 0").unwrap().remove(0);
    assert_eq!(
        Problem::try_from(&square).unwrap().to_string(),
        "0.8   . 0.6\n  . 0.5   .\n  .   .   ."
    );
}

#[test]
fn zero_and_minus_one_are_blanks_only_where_they_cannot_be_clues() {
    for (text, values, marks) in [
        ("8 0 6; 0 5 0; 0 0 0", None, &[0][..]),
        ("8 0 6; . 5 0; 0 0 0", None, &[]),
        ("6 0 9; 8 5 2; 1 10 4", None, &[]),
        ("6 0 -1; -1 5 -1; -1 -1 -1", None, &[-1]),
        ("6 -1 0; 0 5 0; 0 0 0", None, &[0]),
        ("8 0 6; 0 5 -1; -1 9 2", None, &[0, -1]),
        ("8 0 6; 3 5 -1; 4 9 2", None, &[0, -1]),
        ("0.5 -1 -1; -1 2.5 -1; -1 -1 4", None, &[-1]),
        ("0 -1 -1; 3 5 7; 4 9 2", None, &[-1]),
        // Among other negative numbers, −1 and a single 0 are numbers.
        ("3 -2 -1; -4 0 4; 1 2 -4", None, &[]),
        ("-2 -1 -1; -1 1 -1; 2 -1 4", None, &[]),
        ("-2 0 0; 0 -1 0; 2 0 4", None, &[0]),
        ("8 0 6; 3 5 7; 4 9 2", Some(Values::Normal), &[0]),
        ("8 0 6; 3 5 7; 4 9 2", Some(Values::Distinct), &[]),
        ("8 0 6; 3 5 0; 4 9 2", Some(Values::Distinct), &[0]),
        ("8 0 6; 3 5 0; 4 9 2", Some(Values::Any), &[]),
    ] {
        let problem = values.into_iter().fold(read(text).unwrap(), Problem::values);
        assert_eq!(
            problem.blank_marks(),
            Vec::from_iter(marks.iter().map(|&mark| Fraction::from(mark))),
            "{text}"
        );
    }
    let listed = read("8 0 6; 3 5 -1; 4 9 2").unwrap().numbers(0..=9);
    assert_eq!(listed.blank_marks(), [Fraction::from(-1)]);
    // A puzzle has blanks of its own, so its zeros are always numbers.
    let puzzle: magic_square::Puzzle = "8 0 6; 0 5 0; 0 0 0".parse().unwrap();
    assert_eq!(Problem::from(puzzle).blank_marks(), []);
}

#[test]
fn notation_affects_only_the_printing() {
    let answers = ["1 . 2", "1/1 . 2", "1.0 . 2.0"].map(|row| {
        read(&format!("{row}; . . .; . . .")).unwrap().sum(10).values(Values::Any).solve().unwrap()
    });
    assert!(answers.iter().all(|answer| answer.numbers() == answers[0].numbers()));
    assert!(answers[0].summary().ends_with("some numbers are not whole"));

    let equal = ["0.5", "0,50", "1/2", "½", "2/4"].map(number);
    assert_eq!(std::collections::HashSet::from(equal).len(), 1);
    let ascending = ["-7/2", "-3", "-1/3", "0", "1/3", "0.34", "2 1/2"].map(number);
    assert!(ascending.is_sorted_by(|a, b| a < b));
    assert!(
        Fraction::from(i128::MAX) > number("1/3") && Fraction::from(i128::MIN) < number("-1/3")
    );
}

#[test]
fn a_later_decimal_comma_changes_only_the_cells_that_have_one() {
    assert_eq!(read("1,500\t2\n0,5\t3").unwrap().to_string(), "1,500 2,000\n0,500 3,000");
}

#[test]
fn sums_beside_a_square_have_its_decimal_commas() {
    let rows = ["4,5 -1,875 6", "4,375 . 1,375", ". . ."];
    for text in [
        rows.join("\n") + "\n8,625 8,625 8,625",
        rows.map(|row| format!("{row} 8,625")).join("\n"),
        rows.map(|row| format!("{row} = 8,625")).join("\n"),
        "3 3\n1 1 4,5\n1 3 6\n2 2 2,875".into(),
    ] {
        assert_eq!(
            read(&text).unwrap().solve().unwrap().constant(),
            Some(number("69/8")),
            "{text}"
        );
    }
    // Here only the sum shows that the commas may be decimal ones.
    let doubtful = "2,625 . 1,125\n. . .\n. . .";
    for result in [
        Reader::new().sum("7,5").read(doubtful),
        Reader::new().read(format!("{doubtful}\n7,5 7,5 7,5")),
    ] {
        assert!(result.unwrap_err().to_string().contains("'2,625'"));
    }
}
