//! Decimals and fractions, in and out.

use std::fs;

use crate::common::{data, text_formats};
use magic_square::classroom::{Fraction, Scaled};
use magic_square::{Error, Format, Grid, Outcome, Reader, Solver, Values, generate_as, random};

fn read(text: &str) -> Result<Scaled, Error> {
    Ok(Scaled::read(&Reader::new(), text)?.remove(0))
}

fn solved(text: &str) -> String {
    let mut scaled = read(text).unwrap();
    let square = scaled.solve(&Solver::new().values(Values::Any)).unwrap().into_square().unwrap();
    scaled.unit().render(&square, Format::Csv).unwrap().trim_end().replace('\n', "; ")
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
    let scaled = read(text).unwrap_or_else(|error| panic!("{text}{error}"));
    let values = |grid: &Grid<i64>, unit: Fraction, other: Fraction| -> Vec<i128> {
        let factor = unit.numerator() * i128::from(other.denominator());
        grid.iter().map(|&cell| i128::from(cell) * factor).collect()
    };
    let found = values(&scaled.to_grid().unwrap(), scaled.unit(), unit);
    assert_eq!(found, values(grid, unit, scaled.unit()), "{text}");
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
    let solver = Solver::new().values(Values::Any);
    let mut scaled = read("1 2 .; . . .; . . .").unwrap().with_sum("2.5".parse().unwrap()).unwrap();
    let square = scaled.solve(&solver).unwrap().into_square().unwrap();
    assert_eq!(
        [(0, 2), (1, 1)].map(|at| scaled.unit().format_multiple(square[at].into())),
        ["-0.5", "5/6"]
    );
    assert_eq!(read("0.1 0.2; . .").unwrap().solve(&solver).unwrap(), Outcome::Impossible);
}

#[test]
fn faults_are_named() {
    for (text, says) in [
        ("1 2 3\n4 1/0 6\n7 8 9", "line 2, cell 2: '1/0' divides by zero"),
        ("1 2 3\n4 0.5 x\n7 8 9", "line 2, cell 3: 'x' is no number"),
        ("1 2\n3 0.33333333333333333333333", "too many digits"),
        ("9223372036854775807 1\n0.5 1", "do not fit"),
        ("1/4294967291 1/4294967279\n1 1", "do not fit"),
        ("1.500 200\n300 400", "two readings"),
        ("2 1/2 1 1/2\n1 5 3\n4 5 6", "two spaces"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(says), "{text}: {error}");
    }
    for text in ["", "-", "1/", "1 3/2", "1.2.3", "--1", "1,50,0", "1e999"] {
        assert!(text.parse::<Fraction>().is_err(), "{text}");
    }
    let large = 9_173_205_080_756_887_729;
    assert_eq!(read(&format!("{large} 1\n2 3")).unwrap().puzzle().get(0, 0), Some(large));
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
        assert!(first(text, sum).unwrap_err().contains("two readings"), "{text}");
    }
    assert_eq!("1,500".parse(), Ok(Fraction::from(1500)));
    assert_eq!(first("\"1,108.5\",2\n3,4", "1108.5"), Ok(1108.5));
}

#[test]
fn blanks_of_ones_own_work_among_decimals() {
    let reader = Reader::new().blank("0").blank("x");
    let scaled = Scaled::read(&reader, "0.8 0.0 0.6\nx 0.5 0\n0 0 0").unwrap().remove(0);
    assert_eq!(scaled.puzzle(), &"8 . 6; . 5 .; . . .".parse().unwrap());
}

#[test]
fn zero_and_minus_one_are_blanks_only_where_they_cannot_be_clues() {
    let under = |values| Some(Solver::new().values(values));
    for (text, solver, marks) in [
        ("8 0 6; 0 5 0; 0 0 0", None, &[0][..]),
        ("8 0 6; . 5 0; 0 0 0", None, &[]),
        ("6 0 9; 8 5 2; 1 10 4", None, &[]),
        ("6 0 -1; -1 5 -1; -1 -1 -1", None, &[-1]),
        ("6 -1 0; 0 5 0; 0 0 0", None, &[0]),
        ("8 0 6; 0 5 -1; -1 9 2", None, &[0, -1]),
        ("8 0 6; 3 5 -1; 4 9 2", None, &[0, -1]),
        ("8 0 6; 3 5 7; 4 9 2", under(Values::Normal), &[0]),
        ("8 0 6; 3 5 7; 4 9 2", under(Values::Distinct), &[]),
        ("8 0 6; 3 5 0; 4 9 2", under(Values::Distinct), &[0]),
        ("8 0 6; 3 5 0; 4 9 2", under(Values::Any), &[]),
        ("8 0 6; 3 5 -1; 4 9 2", Some(Solver::new().pool(0..=9)), &[-1]),
    ] {
        assert_eq!(read(text).unwrap().infer_blanks(solver.as_ref()).unwrap(), marks, "{text}");
    }
}

#[test]
fn marks_for_blanks_count_the_unit_too() {
    for (text, marks, clues) in [
        ("0.5 -1 -1; -1 2.5 -1; -1 -1 4", &[-1][..], 3),
        ("0 0 -1; -1 5 7; 4 9 2", &[0, -1], 5),
        ("0 -1 -1; 3 5 7; 4 9 2", &[-1], 7),
    ] {
        let mut scaled: Scaled = text.parse().unwrap();
        assert_eq!(
            (&scaled.infer_blanks(None).unwrap()[..], scaled.puzzle().clue_count()),
            (marks, clues)
        );
    }
}

#[test]
fn the_unit_is_refined_only_where_the_numbers_are_open() {
    let mut scaled: Scaled = "1 . 4; . . .; . . 2".parse().unwrap();
    assert_eq!(scaled.solve(&Solver::new()), Ok(magic_square::Outcome::Impossible));
    assert_eq!(scaled.unit(), Fraction::ONE);
    let with_sum = "0.5 .; . .".parse::<Scaled>().unwrap().with_sum("5/4".parse().unwrap());
    assert_eq!(with_sum.unwrap().to_string(), "0.50    .\n   .    .");
}

#[test]
fn a_later_decimal_comma_changes_only_the_cells_that_have_one() {
    let scaled: Scaled = "1,500\t2\n0,5\t3".parse().unwrap();
    assert_eq!(
        (scaled.unit().denominator(), scaled.to_grid().unwrap().as_slice()),
        (2, &[3, 4, 1, 6][..])
    );
}
