//! Sums that a text states in words.

use magic_square::*;

const PUZZLE: &str = "8 . .\n. . .\n. 9 .";

/// The sum of each square, where `@` stands for a puzzle.
fn sums(text: &str) -> Result<Vec<Option<i128>>, Error> {
    let squares = Reader::new().read(text.replace('@', PUZZLE))?;
    squares.iter().map(|square| square.to_puzzle().map(|_| square.sum())).collect()
}

#[test]
fn a_title_gives_a_puzzle_its_sum() {
    for title in [
        "Sum = 30",
        "Magic sum: 30",
        "magic constant 30",
        "The magic total is 30.",
        "Puzzle 1 (sum 30)",
        "Sum 30. Use 6 to 14.",
        "Each line adds up to 30",
        "Every row sums to 30, and so does every column",
        "Sum of each line: 30",
        "Sum: 30 30 30",
        "Sum,30,30,30",
        "= 30",
        "(sum 30)",
        "幻和为30",
        "每行的和都等于30",
        "With a sum of 30 in each line",
        "Puzzle 1 sum 30",
        "Magic square sum 30",
        "Row total 30",
    ] {
        for layout in ["#\n@", "#\n\n@", "Class 5\n#\nName:\n@", "@\n#", "@\n\n#\n"] {
            let text = layout.replace('#', title);
            assert_eq!(sums(&text), Ok(vec![Some(30)]), "{text}");
        }
    }
    assert_eq!(sums("Sum = -6\n@"), Ok(vec![Some(-6)]));
    assert_eq!(sums("Sum 30\n8 0 0\n0 0 0\n0 9 0"), Ok(vec![Some(30)]));
    assert_eq!(sums("Sum 30\n8 -1 -1\n13 10 7\n9 9 12"), Ok(vec![Some(30)]));
    assert_eq!(sums("Sum 30\n8 . 11\n13 10 7\n9 9 12"), Ok(vec![Some(30)]));
}

#[test]
fn other_titles_and_full_squares_have_no_sum() {
    for title in [
        "Sum of all cells: 90",
        "Checksum 7",
        "The sum of 3 numbers in a line is the same",
        "Sum = 3x",
        "Sum = 10 + 5",
        "Sums 2",
        "用1和9",
        "Magic numbers 1 to 9",
        "Total: 3 puzzles",
        "Sums: 12 15 18",
        "Sums",
        "Sums: 30 30",
    ] {
        assert_eq!(sums(&format!("{title}\n@")), Ok(vec![None]), "{title}");
    }
    assert_eq!(sums("Sum = 45\n7 0 5\n2 4 6\n3 8 1\nTotal: 1"), Ok(vec![None]));
    let given = Reader::new().sum("33").read(format!("Sum 30\n{PUZZLE}")).unwrap();
    assert_eq!(given[0].sum(), Some(33));
}

#[test]
fn each_of_several_puzzles_keeps_its_own() {
    for text in [
        "Sum 30\n@\nSum 33\n@",
        "Sum 30\n@\n\nSum 33\n@",
        "Sum 30\n\n@\n\nSum 33\n\n@",
        "@\nSum 30\n@\nSum 33",
        "@\nSum 30\n\n@\nSum 33",
    ] {
        assert_eq!(sums(text), Ok(vec![Some(30), Some(33)]), "{text}");
    }
    assert_eq!(sums("@\n\nSum 33\n@"), Ok(vec![None, Some(33)]));
    assert_eq!(sums("@\nSum 33\n\n@"), Ok(vec![Some(33), None]));
    assert_eq!(sums("Sum 15\n@\n\n@"), Ok(vec![Some(15), None]));

    // The title of a faulty table is not taken for the next one's, and the next title is kept.
    for (first, title, sum) in [("Sum 15", "Next", None), ("Sum 30", "Sum 33", Some(33))] {
        let mut stream = Reader::new().stream().unwrap();
        let text = format!("{first}\n1 2 3\n4 5 6 7\n8 9 1\n\n{title}\n{PUZZLE}");
        stream.push(text.as_bytes()).unwrap();
        stream.finish().unwrap();
        assert!(matches!(stream.next_piece(), Some(stream::Piece::Fault(_))));
        assert!(
            matches!(stream.next_piece(), Some(stream::Piece::Square(one)) if one.sum() == sum)
        );
    }
}

#[test]
fn a_sum_in_doubt_is_refused() {
    for text in ["Total 30\n@", "Sum 30\n@\n\n@", "@\n\nSum 30\n\n@"] {
        assert!(sums(text).unwrap_err().to_string().contains("ambiguous"), "{text}");
    }
    for title in [
        "Total sum: 90",
        "Magic constant 30 (the numbers sum to 90)",
        "The numbers sum to 90, so each row sums to 30",
        "Each row adds up to 30, and all cells sum to 90",
        "Corner sum 40",
        "The numbers add up to 90",
        "6 to 14 sum to 90, so find each row",
        "Online total 90",
        "九个数之和是90",
    ] {
        let error = sums(&format!("{title}\n@")).unwrap_err();
        assert!(error.to_string().contains("ambiguous"), "{title}");
    }
    let error = sums("Sum 30\n@\nSum 33").unwrap_err();
    assert_eq!(error.to_string(), "line 5: the sum is 33 here, but 30 was stated");
}

#[test]
fn whole_cells_never_come_with_a_sum_in_another_unit() {
    let read = |cells: &str| Reader::new().sum("7.5").read(cells).unwrap().remove(0);
    let cause = "line 1: the stated sum, 7.5, is not an integer";
    assert_eq!(read(PUZZLE).to_puzzle().unwrap_err().to_string(), cause);
    assert_eq!(read("8 1 6; 3 5 7; 4 9 2").to_grid::<u8>().unwrap_err().to_string(), cause);
}
