//! Seeded mixtures of all layouts, with decimals, sparse rows and wrong cells, cut into any pieces.

use magic_square::classroom::{Fraction, Problem};
use magic_square::stream::Piece;
use magic_square::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::seeded;

/// How one file is written: indices into the tables of `written`.
type Style = (usize, usize, usize, usize, usize, usize);

fn written(
    squares: &[Puzzle],
    unit: Fraction,
    (layout, separator, blank, title, comment, end): Style,
) -> String {
    let separator = [" ", "   ", ",", ", ", ";", "\t", " | ", " & "][separator];
    let blank = match [".", "_", "?", "NaN", "None", ""][blank] {
        "" if separator.trim_matches(' ').is_empty() || layout > 4 => ".",
        blank => blank,
    };
    let mut text = String::new();
    for (square, number) in squares.iter().zip(1..) {
        let n = square.order();
        text +=
            &["", "Square #\n", "n = @\n\n", "@\n", "% puzzle #\n", "Answer # of 3, order @:\n"]
                [title]
                .replace('#', &number.to_string())
                .replace('@', &n.to_string());
        let rows = |separator: &str, (start, end): (&str, &str)| -> Vec<String> {
            let spell = |cell: &Option<i64>| {
                cell.map_or(blank.into(), |value| unit.format_multiple(value.into()))
            };
            let row =
                |cells: &[Option<i64>]| cells.iter().map(spell).collect::<Vec<_>>().join(separator);
            let rows = square.as_slice().chunks(n).zip(1..);
            rows.map(|(cells, i)| start.replace('#', &i.to_string()) + &row(cells) + end).collect()
        };
        let comment = ["", "", " # note", "  // note"][comment];
        text += &match layout {
            0 | 1 => rows(separator, ("", comment)).join("\n"),
            2 => rows(separator, ("Row #: ", comment)).join("\n"),
            3 => format!(
                "{}|\n{}|\n{}",
                "| ".repeat(n),
                "|---".repeat(n),
                rows(" | ", ("| ", " |")).join("\n")
            ),
            4 => format!(
                "\\begin{{pmatrix}}\n{}\n\\end{{pmatrix}}",
                rows(" & ", ("", " \\\\")).join("\n")
            ),
            5 => format!("total = [{}];", rows(" ", ("", "")).join("; ")),
            6 => format!(
                "np.array([\n{}\n])",
                rows(", ", ("  [", &format!("],{comment}"))).join("\n")
            ),
            _ => rows(" ", ("[#,] ", "")).join("\n"),
        };
        text += "\n\n";
    }
    text.replace('\n', ["\n", "\r\n", "\r"][end])
}

/// A magic square on some scale, with some blanks, and perhaps one wrong cell.
fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let blanks = prop::sample::select(&[0, 0, 30, 60, 90][..]);
    (3..7_usize, 0..4_usize, blanks, 0..72_usize).prop_flat_map(|(n, scale, blank, wrong)| {
        prop::collection::vec(0..100, n * n).prop_map(move |draws| {
            let mut square = generate_as::<i64>(n).unwrap().into_vec();
            if let Some(cell) = square.get_mut(wrong) {
                *cell = i64::from(draws[0]) % 20;
            }
            let cell = |(value, draw): (i64, i32)| {
                (draw >= blank).then_some([value, value - 9, value + 100, value * 37][scale])
            };
            Puzzle::from_vec(n, square.into_iter().zip(draws).map(cell).collect()).unwrap()
        })
    })
}

/// The clues of each square in a unit, from a text that comes in pieces of some size.
fn read(text: &str, size: usize, unit: Fraction) -> Result<Vec<Puzzle>, Error> {
    let mut stream = Reader::new().stream()?;
    text.as_bytes().chunks(size).try_for_each(|bytes| stream.push(bytes))?;
    stream.finish()?;
    let puzzle = |piece| match piece {
        Piece::Square(square) => {
            let (problem, n) = (Problem::try_from(&square)?, square.order());
            let count = |at| Some(problem.get(at / n, at % n)?.in_units(unit)? as i64);
            Puzzle::from_vec(n, (0..n * n).map(count).collect())
        }
        Piece::Fault(error) => Err(error),
        other => panic!("{other:?}"),
    };
    std::iter::from_fn(|| stream.next_piece()).map(puzzle).collect()
}

#[test]
fn mixed_layouts_read_back_equal_unless_they_have_two_readings() {
    let style = (0..8_usize, 0..8_usize, 0..6_usize, 0..6_usize, 0..4_usize, 0..3_usize);
    let units = prop::sample::select(&["1", "1", "0.1", "0.25", "1/6"][..]);
    let sizes = prop_oneof![1..8_usize, 8..400_usize];
    let cases = (prop::collection::vec(any_puzzle(), 1..=3), style, units, sizes);
    let mut runner = TestRunner::new(seeded(1));
    let mut faults = Vec::new();
    for _ in 0..6000 {
        let (squares, style, unit, size) = cases.new_tree(&mut runner).unwrap().current();
        let unit = unit.parse().unwrap();
        let text = written(&squares, unit, style);
        let found = read(&text, usize::MAX, unit);
        assert_eq!(read(&text, size, unit), found, "{text:?} in pieces of {size}");
        match found {
            Ok(found) if found == squares => {}
            Err(error) if error.to_string().contains("ambiguous") => {}
            found => faults.push((text, found.err())),
        }
    }
    faults.sort_by_key(|(text, _)| text.len());
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(8)]);
}
