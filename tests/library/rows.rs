//! No row is skipped: every line with the shape of a row is read, or is reported.

use magic_square::stream::Piece;
use magic_square::{Error, Puzzle, Reader};
use proptest::prelude::*;

use crate::common::seeded;

fn puzzles(text: &str) -> Result<String, Error> {
    let mut found = Vec::new();
    for square in Reader::new().read(text)? {
        let rows: Vec<String> = square
            .to_puzzle()?
            .to_string()
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        found.push(rows.join("; "));
    }
    Ok(found.join(" | "))
}

#[test]
fn decoration_does_not_change_a_cell() {
    for cell in [
        "**@**",
        "*@*",
        "_@_",
        "__@__",
        "***@***",
        "`@`",
        "(@)",
        "(+@)",
        "\\textbf{@}",
        "$\\mathit{@}$",
        "{\\bf @}",
    ] {
        let rows = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
            .map(|row| row.map(|n| cell.replace('@', &n.to_string())));
        for separator in [" ", ", ", "\t", " | ", " & "] {
            let text = rows.clone().map(|row| row.join(separator)).join("\n");
            assert_eq!(puzzles(&text).as_deref(), Ok("8 1 6; 3 5 7; 4 9 2"), "{text}");
        }
    }
    assert_eq!(puzzles("(-7) 1 2\n3 (-4) 5\n6 7 (-8)").unwrap(), "-7 1 2; 3 -4 5; 6 7 -8");
    assert_eq!(puzzles("(8) ( ) ( )\n( ) (5) ( )\n(4) ( ) ( )").unwrap(), "8 . .; . 5 .; 4 . .");
    for text in ["8 (1) 6\n3 5 7\n4 9 2", "(8) 1 6\n3 5 7\n4 9 2"] {
        assert!(puzzles(text).unwrap_err().to_string().contains("is ambiguous"), "{text}");
    }
}

#[test]
fn a_cell_with_no_letter_or_digit_is_a_blank() {
    for mark in ["-", "*", "[]", "[ ]", "△", "......", "..", "—", "~", "??", "×"] {
        for (text, cells) in [
            ("19 @ 24\n@ 17 @\n10 @ @", "19 . 24; . 17 .; 10 . ."),
            ("19 @ 24\n@ 17 @\n@ @ @", "19 . 24; . 17 .; . . ."),
            ("@ @ @\n@ @ @\n10 @ 15", ". . .; . . .; 10 . 15"),
            ("5 @ 5\n@ @ @\n3 @ 3", "5 . 5; . . .; 3 . 3"),
            // A square that is complete has no use for more rows.
            ("@ @ @\n19 @ 24\n@ 17 @\n10 @ @\n@ @ @", "19 . 24; . 17 .; 10 . ."),
            (
                "8 1 6\n3 5 7\n4 9 2\n@ @ @\n8 1 6\n3 5 7\n4 9 2",
                "8 1 6; 3 5 7; 4 9 2 | 8 1 6; 3 5 7; 4 9 2",
            ),
        ] {
            for separator in [" ", ",", " | "] {
                let text = text.replace(' ', separator).replace('@', mark);
                assert_eq!(puzzles(&text).as_deref(), Ok(cells), "{text}");
            }
        }
    }
    let markdown = "| | | |\n|---|---|---|\n| 19 | - | 24 |\n| - | 17 | - |\n| - | - | - |";
    assert_eq!(puzzles(markdown).unwrap(), "19 . 24; . 17 .; . . .");
    for never in ["+", "=", "###", "...", "…"] {
        assert!(puzzles(&format!("8,1,6\n3,{never},7\n4,9,2")).is_err(), "{never}");
    }
    assert!(puzzles("8 1 6\n3 5 7\n- - -").unwrap_err().to_string().contains("2 rows of 3"));
    assert!(
        puzzles("19 - 24\n- - -\n- 17 -\n- - -").unwrap_err().to_string().contains("ambiguous")
    );
}

#[test]
fn hyphens_between_cells_are_neither_blanks_nor_signs() {
    let square = "8 - 1 - 6\n3 - 5 - 7\n4 - 9 - 2\n";
    assert_eq!(puzzles(square).unwrap(), "8 1 6; 3 5 7; 4 9 2");
    assert_eq!(
        puzzles(&format!("{square}\n{square}")).unwrap(),
        "8 1 6; 3 5 7; 4 9 2 | 8 1 6; 3 5 7; 4 9 2"
    );
    assert_eq!(puzzles("8 - 6\n3 - 7\n4 - 2").unwrap(), "8 . 6; 3 . 7; 4 . 2");
    let error = puzzles(&square.repeat(5)).unwrap_err().to_string();
    assert!(error.contains("separate the cells") && error.contains("blanks"), "{error}");
}

#[test]
fn spaces_may_group_thousands() {
    let text = "1 016  1 003  1 002  1 013\n1 005  1 010  1 011  1 008\n1 009  1 006  1 007  1 012\n1 004  1 015  1 014  1 001";
    assert!(puzzles(text).unwrap().starts_with("1016 1003 1002 1013; 1005 "));
    assert!(puzzles(&text.replace(" 0", " 5")).unwrap().starts_with("1516 1503 1502 1513; 1505 "));
    assert_eq!(
        puzzles("  800  1 100  1 600\n1 300    500    700\n  400    900    200").unwrap(),
        "800 1100 1600; 1300 500 700; 400 900 200"
    );

    let band = "108 101 106   102 107 106   104 109 102\n".repeat(3);
    assert_eq!(puzzles(&band).unwrap().matches('|').count(), 2);
    assert!(
        puzzles(&"1 234 567  2 345 678  3 456 789\n".repeat(3))
            .unwrap_err()
            .to_string()
            .contains("ambiguous")
    );
}

#[test]
fn labels_slashes_and_products_are_read() {
    for label in ["a)", "(b)", "c.", "1.", "(1)", "2)", "Q3."] {
        for text in [
            "@ 39 ? 48\n   ? 35 ?\n   22 ? ?",
            "@ 39 ? 48; ? 35 ?; 22 ? ?",
            "@ 39 ? 48 / ? 35 ? / 22 ? ?",
        ] {
            let text = text.replace('@', label);
            assert_eq!(puzzles(&text).as_deref(), Ok("39 . 48; . 35 .; 22 . ."), "{text}");
        }
    }
    assert_eq!(puzzles("(1) 8 1 6\n(2) 3 5 7\n(3) 4 9 2").unwrap(), "8 1 6; 3 5 7; 4 9 2");
    assert_eq!(puzzles("8. 1. 6.\n3. 5. 7.\n4. 9. 2.").unwrap(), "8 1 6; 3 5 7; 4 9 2");
    assert_eq!(
        puzzles("2 9 12 = 216\n36 6 1 = 216\n3 4 18 = 216").unwrap(),
        "2 9 12; 36 6 1; 3 4 18"
    );
    let bordered = Reader::new().read("2 2 2 2\n2 0 0 2\n2 0 0 2\n2 2 2 2").unwrap();
    assert_eq!(bordered[0].hint(), None);
}

#[test]
fn a_line_of_letters_is_a_header_a_row_or_an_error() {
    let count = |text: &str| Reader::new().read(text).map(|squares| squares.len());
    assert_eq!(
        puzzles("A B C\n8 1 6\n3 5 7\n4 9 2\nA B C\n8 1 6\n3 5 7\n4 9 2")
            .unwrap()
            .matches('|')
            .count(),
        1
    );
    assert_eq!(
        puzzles("i a b c\n0 8 1 6\n1 3 5 7\n2 4 9 2\ni a b c\n0 8 1 6\n1 3 5 7\n2 4 9 2")
            .unwrap()
            .matches('|')
            .count(),
        1
    );
    assert_eq!(count("A B C\n3 5 7\n4 9 2\n\n8 1 6\nD E F\nG H I"), Ok(2));
    assert_eq!(count("A B C\n\n3 5 7\n\nD E F"), Ok(1));
    assert!(
        count("8 1 6\n3 5 7\n4 9 2\n\nA B C")
            .unwrap_err()
            .to_string()
            .starts_with("line 5: this line looks like a row")
    );
}

/// Ways to write a number. The first few are read, and the rest are not.
const STYLES: [&str; 14] = [
    "@",
    "**@**",
    "(@)",
    "\\textbf{@}",
    "_@_",
    "<@>",
    "[@]",
    "{@}",
    "@°",
    "#@",
    "@kg",
    "\\circled{@}",
    "chinese",
    "circled",
];
const READ_STYLES: usize = 5;

fn spell(number: u32, style: &str) -> String {
    match style {
        "chinese" => "一二三四五六七八九".chars().nth(number as usize - 1).unwrap().into(),
        "circled" => char::from_u32('①' as u32 + number - 1).unwrap().into(),
        _ => style.replace('@', &number.to_string()),
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_row_is_skipped(
        squares in prop::collection::vec((3..6_usize, 0..STYLES.len(), prop::collection::vec(0..12_u32, 25)), 1..4),
        separator in prop::sample::select(&[" ", "   ", ",", "\t", " | ", " & "][..]),
        blank in prop::sample::select(&[".", "?", "-", "*", "△", "x"][..]),
        between in prop::sample::select(&["\n", "\nNext one\n", "Puzzle 7\n"][..]),
    ) {
        let mut text = String::from("8 1 6\n3 5 7\n4 9 2\n");
        let mut expected = Vec::new();
        for (order, style, draws) in &squares {
            // A line that starts with `#` is a comment, and the first cell shows which mark is the blank.
            let style = STYLES[*style];
            let cell = |at: usize| match (at, draws[at]) {
                (0, _) => None,
                (1, _) => Some(1),
                (_, draw) => Some(draw).filter(|draw| (1..=9).contains(draw) && !(style == "#@" && at.is_multiple_of(*order))),
            };
            text += between;
            for row in 0..*order {
                let cells = (0..*order).map(|column| cell(row * order + column).map_or(blank.into(), |n| spell(n, style)));
                text += &(cells.collect::<Vec<_>>().join(separator) + "\n");
            }
            expected.push(Puzzle::from_vec(*order, (0..order * order).map(|at| cell(at).map(i64::from)).collect()).unwrap());
        }

        let mut stream = Reader::new().blank("x").stream().unwrap();
        let ending = stream.push(text.as_bytes()).and_then(|()| stream.finish());
        let mut pieces: Vec<_> = std::iter::from_fn(|| stream.next_piece())
            .map(|piece| match piece {
                Piece::Square(square) => square.to_puzzle(),
                Piece::Fault(error) => Err(error),
                other => panic!("{other:?}"),
            })
            .collect();
        pieces.extend(ending.err().map(Err));
        match pieces.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(found) => prop_assert_eq!(&found[1..], expected, "{}", text),
            Err(error) => prop_assert!(squares.iter().any(|square| square.1 >= READ_STYLES), "{text}{error}"),
        }
    }
}

#[test]
fn a_header_of_letters_may_follow_a_spreadsheets_empty_rows() {
    let clues = "8,1,\n,5,\n,,2";
    let expected: magic_square::Puzzle = clues.parse().unwrap();
    for above in ["Report,,\n,,\na,b,c\n", ",,\n,,\na,b,c\n"] {
        assert_eq!(format!("{above}{clues}").parse(), Ok(expected.clone()));
    }
    let error = "a,b,c\ninf,1,\n,5,\n,,2".parse::<magic_square::Puzzle>().unwrap_err();
    assert!(error.to_string().starts_with("line 2, cell 1: 'inf'"), "{error}");
}
