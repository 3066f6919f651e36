//! No rule is lost: a title is either followed, or stops the solver.

use magic_square::classroom::{Answer, Fraction, Pool, Problem};
use magic_square::{Error, Property, Reader, Values};
use proptest::prelude::*;

use crate::common::{seeded, table};

/// 1 to 9 fits these clues, so a lost rule gives a wrong answer.
const OPEN: &str = ". . .\n. . .\n. . .";
const PRODUCTS: &str = "2 9 .\n. . .\n. . .";

fn solve(text: &str) -> Result<Answer, Error> {
    text.parse::<Problem>()?.solve()
}

/// Whether an answer keeps a rule such as `sum 30`, `product 216` or `numbers 3..11`.
fn keeps(answer: &Answer, rule: &str) -> bool {
    let square: Problem = answer.to_string().parse().unwrap();
    let checked = match rule.split_once(' ') {
        Some(("sum", sum)) => square.sum(sum.parse::<Fraction>().unwrap()),
        Some(("product", product)) => square.product(product.parse::<Fraction>().unwrap()),
        Some(("numbers", list)) => square.pool(&list.parse::<Pool>().unwrap()),
        _ => square.values(Values::Normal),
    };
    checked.verify().unwrap().passed()
}

#[track_caller]
fn check(verdict: &str, rule: &str, title: &str) {
    let grid = if rule.starts_with("product") { PRODUCTS } else { OPEN };
    for text in
        [format!("{title}\n{grid}"), format!("# {title}\n\n{grid}"), format!("{grid}\n{title}")]
    {
        let is_right = match solve(&text) {
            Ok(answer) => verdict != "stop" && keeps(&answer, rule),
            Err(Error::UnreadTitle { .. }) => matches!(verdict, "safe" | "stop" | "unrelated"),
            Err(_) => false,
        };
        assert!(
            is_right,
            "{verdict} {rule}: {text}\n{:?}",
            solve(&text).map(|answer| answer.summary())
        );
    }
}

#[test]
fn every_sample_title_has_its_verdict() {
    for fields in table("titles.tsv") {
        check(&fields[0], &fields[1], &fields[2]);
    }
}

#[test]
fn ordinary_variations_are_understood() {
    for title in [
        "SUM=30",
        "__Magic total__: `30`",
        "Line sum 30",
        "Target sum: 30",
        "Target number = 30",
        "(b) Sum: 30",
        "Q3. The magic sum is 30!",
        "The magic constant of this square is 30.",
        "Each row, each column and each diagonal must add up to 30.",
        "Every row, column, and diagonal should have a sum of 30",
        "The three numbers in each row, column and diagonal add up to 30.",
        "Make every line add up to 30",
        "Make each row, column and diagonal equal 30.",
        "Complete the 3 × 3 grid so that all rows, all columns and both diagonals total 30.",
        "The numbers must add up to 30 in every direction.",
        "Fill in the blanks (sum 30)",
        "Each line has the same sum, 30.",
        "Rows, columns and diagonals all sum to thirty",
        "Fill in the grid so that every row, column and\ndiagonal adds up to 30.",
        "幻和是30",
        "幻和：三十",
        "请完成下面的三阶幻方，使每行、每列及两条对角线上的数字之和均为30。",
        "每一横行、每一竖行和每一斜行的三个数相加都等于30",
    ] {
        if title.contains('\n') {
            assert!(keeps(&solve(&format!("{title}\n{OPEN}")).unwrap(), "sum 30"));
        } else {
            check("understood", "sum 30", title);
        }
    }
    for (list, title) in [
        ("3..11", "Use 3-11"),
        ("3..11", "Use the digits 3 – 11 once each."),
        (
            "3..11",
            "Place the integers 3 through 11 in the grid so that every line has the same sum.",
        ),
        ("3..11", "Complete the square using the nine numbers 3, 4, 5, ..., 11."),
        ("3..11", "Fill the square with 3 to 11."),
        ("3..11", "Copy and complete the 3 × 3 magic square using 3, 4, 5, 6, 7, 8, 9, 10, 11."),
        ("3..11", "Use 3 to 6 and 7 to 11. Sum = 21."),
        ("-4..4", "Use the numbers -4 to 4"),
        ("-4..4", "Numbers: -4 -3 -2 -1 0 1 2 3 4"),
        ("2,4,6,8,10,12,14,16,18", "Use 2,4,6,8,10,12,14,16,18"),
        ("2,4,6,8,10,12,14,16,18", "Use the even numbers from 2 to 18."),
        ("1,3,5,7,9,11,13,15,17", "Use the odd numbers from 1 to 17"),
        ("5,10,15,20,25,30,35,40,45", "Use 5 to 45 in steps of 5"),
        ("0.1..0.9", "Use 0.1 to 0.9"),
        ("primes:2..120", "Use the primes from 2 to 120"),
        ("3..11", "将3至11这9个连续自然数分别填入九宫格中"),
        ("2,4,6,8,10,12,14,16,18", "把2、4、6、8、10、12、14、16、18填入方格里"),
    ] {
        check("understood", &format!("numbers {list}"), title);
    }
    for title in [
        "Magic product: 216",
        "Each line multiplies to 216",
        "Multiplication square, target 216",
        "每行、每列的积都是216",
    ] {
        check("understood", "product 216", title);
    }
}

#[test]
fn known_words_in_another_order_are_not_understood() {
    for title in [
        "Total 30",
        "The sum of the numbers is 90",
        "The sum of the square is 90",
        "The sum of all rows is 90",
        "The sum of the two diagonals is 60",
        "The missing numbers in each row add up to 12",
        "The missing numbers sum to 33",
        "Blanks: sum = 33",
        "Fill in the missing numbers with a sum of 33",
        "Use the numbers 1 to 9 with a sum of 46",
        "No row adds up to 30",
        "Each row adds up to 30 or less",
        "Sum = 3x",
        "Sum - 30",
        "Sum 30%",
        "Do not use the numbers 3 to 11",
        "The missing numbers are not 3 to 11",
        "Put 5 in the centre",
        "Use 0.5 to 4.5",
        "Use the eight numbers 3 to 11",
        "Use negative numbers",
        "A 4x4 magic square",
        "It must not be pandiagonal",
        "两个角上的数的和为30",
        "九个数之和是90",
    ] {
        check("stop", "-", title);
    }
}

#[test]
fn labels_sizes_and_dates_are_set_aside() {
    for title in [
        "Puzzle No. 7 of 12",
        "Question 4b",
        "3) Magic square of order 3",
        "Worksheet 2.1, page 14, Grade 5",
        "14 March 2026",
        "Due 14/03/2026",
        "2026年3月14日 五年级",
        "A magic square of odd order",
        "Fill in the 3-by-3 square.",
        "Name: ________",
        "V1 V2 V3",
    ] {
        assert!(keeps(&solve(&format!("{title}\n{OPEN}")).unwrap(), "-"), "{title}");
    }
}

#[test]
fn the_safety_net_lets_a_forced_or_an_explained_answer_through() {
    let forced = "9 . 7\n. 6 .\n. 10 .";
    assert!(solve(&format!("Il reste 20 minutes\n{forced}")).is_ok());
    assert!(solve("Il reste 20 minutes\n8 1 6\n. 5 .\n. . .").is_ok());
    assert!(matches!(
        solve(&format!("Only even numbers, please\n{forced}")),
        Err(Error::UnreadTitle { line: 1, .. })
    ));
    assert!(solve("0 marque une case vide\n8 0 0\n0 0 0\n0 9 0").is_ok());
    assert!(matches!(solve(&format!("De 1 à 10\n{OPEN}")), Err(Error::UnreadTitle { .. })));

    // With a list, only a unique answer is forced.
    let listed = "Use 3 to 11.\nThe corners differ by 2.";
    assert!(solve(&format!("{listed}\n10 3 .\n. . .\n. . .")).is_ok());
    assert!(matches!(solve(&format!("{listed}\n{OPEN}")), Err(Error::UnreadTitle { line: 2, .. })));

    for grid in ["1 2 3\n4 5 6\n. . .", "40 . .\n. . .\n. . ."] {
        let error = solve(&format!("La somme vaut 30\n{grid}")).unwrap_err();
        assert!(
            !matches!(error, Error::UnreadTitle { .. })
                && error.to_string().contains("La somme vaut 30"),
            "{error}"
        );
    }
    // A title in an encoding that is not known still shows its number.
    let gbk = [b"\xba\xcd\xce\xaa30\n", OPEN.as_bytes()].concat();
    let problem = Problem::try_from(&Reader::new().read(gbk).unwrap()[0]).unwrap();
    assert!(matches!(problem.solve(), Err(Error::UnreadTitle { .. })));
}

#[test]
fn a_property_in_a_title_is_required() {
    let answer = solve(&format!("A pandiagonal magic square\n{}", ". . . .\n".repeat(4))).unwrap();
    assert!(answer.to_string().parse::<magic_square::Grid>().unwrap().has(Property::Pandiagonal));
    let report = "Pandiagonal\n8 1 6\n3 5 7\n4 9 2".parse::<Problem>().unwrap().verify().unwrap();
    assert_eq!(report.to_string(), "the square is not pandiagonal");
    assert!(
        "A complete magic square\n8 1 6\n3 5 7\n4 9 2"
            .parse::<Problem>()
            .unwrap()
            .verify()
            .unwrap()
            .passed()
    );
}

#[test]
fn a_number_in_a_title_is_read_like_the_cells() {
    let answer = solve("Sum 2,625\n0,25 . .\n. . .\n1,5 . .").unwrap();
    assert_eq!(answer.constant(), "21/8".parse().ok());
    assert_eq!(solve("Sum 1,500\n800 . .\n. . .\n600 . .").unwrap().constant(), Some(1500.into()));
    assert_eq!(solve("Sum 1 500\n800 . .\n. . .\n600 . .").unwrap().constant(), Some(1500.into()));
}

/// The ways to put a title and a puzzle in a file. `@` is the title.
const LAYOUTS: [&str; 16] = [
    "@\n4 . .\n. . .\n8 . .",
    "4 . .\n. . .\n8 . .\n@",
    "## @\n\n| | | |\n|-|-|-|\n| 4 | | |\n| | | |\n| 8 | | |",
    "% @\nA = [4 NaN NaN; NaN NaN NaN; 8 NaN NaN];",
    "/* @ */\n4 . .\n. . .\n8 . .",
    "<!-- @ -->\n4 . .\n. . .\n8 . .",
    "4 . . # @\n. . .\n8 . .",
    "4 . .\n. . .\n8 . . // @",
    "\"@\",,\n4,,\n,,\n8,,",
    "{\"title\": \"@\", \"grid\": [[4,null,null],[null,null,null],[8,null,null]]}",
    "{\"grid\": [[4,null,null],[null,null,null],[8,null,null]], \"note\": \"@\"}",
    "{\n \"grid\": [\n  [4,null,null],\n  [null,null,null],\n  [8,null,null]\n ],\n \"note\": \"@\"\n}",
    "@: 4 . .; . . .; 8 . .",
    "\\textbf{@}\n\\begin{tabular}{ccc}\n4 & & \\\\\n & & \\\\\n8 & & \\\\\n\\end{tabular}",
    "\\begin{tabular}{ccc}\n4 & & \\\\\n & & \\\\\n8 & & \\\\\n\\end{tabular}\n\\caption{@}",
    "# @\nm <- matrix(c(4,NA,8,NA,NA,NA,NA,NA,NA), 3)",
];

/// `#` is the sum.
const PHRASES: [&str; 9] = [
    "Sum #",
    "sum = #",
    "Each line adds up to #",
    "Target #",
    "幻和为#",
    "Summe #",
    "Każda linia daje #",
    "Try to reach # every time",
    "합은 #",
];

/// The sum of the answer to each puzzle of a file, or `None` where the reader or the solver refuses.
fn sums_of_answers(text: &str) -> Vec<Option<Fraction>> {
    let mut stream = Reader::new().stream().unwrap();
    let ending = stream.push(text.as_bytes()).and_then(|()| stream.finish());
    let sum = |piece| match piece {
        magic_square::stream::Piece::Square(square) => {
            Problem::try_from(&square).ok()?.solve().ok()?.constant()
        }
        _ => None,
    };
    let mut sums: Vec<_> = std::iter::from_fn(|| stream.next_piece()).map(sum).collect();
    sums.extend(ending.is_err().then_some(None));
    sums
}

#[test]
fn puzzles_side_by_side_each_keep_their_own_title() {
    let rows = "4 . .     4 . .\n. . .     . . .\n8 . .     8 . .";
    assert_eq!(
        sums_of_answers(&format!("Sum 30    Sum 33\n{rows}")),
        [Some(30.into()), Some(33.into())]
    );
    assert_eq!(
        sums_of_answers(&format!("{rows}\nSum 30    Sum 33")),
        [Some(30.into()), Some(33.into())]
    );
    assert_eq!(sums_of_answers(&format!("          Sum 33\n{rows}")), [None, None]);
    let csv = "Sum 30,,,,Sum 33,,\n4,.,.,,4,.,.\n.,.,.,,.,.,.\n8,.,.,,8,.,.";
    assert_eq!(sums_of_answers(csv), [Some(30.into()), Some(33.into())]);
}

#[test]
fn a_heading_over_several_puzzles_is_not_forgotten() {
    let puzzle = "4 . .\n. . .\n8 . .";
    let text = format!(
        "Use odd numbers only\n\nPuzzle 1 (sum 27)\n{puzzle}\n\nPuzzle 2 (sum 33)\n{puzzle}"
    );
    assert_eq!(sums_of_answers(&text), [None, None]);
    assert_eq!(sums_of_answers(&format!("Use 2 to 10\n{OPEN}\n\n{OPEN}")), [Some(18.into()), None]);
    let text = format!("Puzzle 1\n{puzzle}\nPuzzle 2 (sum 33)\n{puzzle}");
    assert_eq!(sums_of_answers(&text), [Some(15.into()), Some(33.into())]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_rule_is_lost(
        layout in prop::sample::select(&LAYOUTS[..]),
        titles in prop::collection::vec((0..PHRASES.len(), 6..40_i32), 1..4),
        gap in prop::sample::select(&["\n\n", "\n\n\n", "\r\n\r\n"][..]),
    ) {
        let puzzles: Vec<String> = titles
            .iter()
            .map(|&(phrase, third)| layout.replace('@', &PHRASES[phrase].replace('#', &(3 * third).to_string())))
            .collect();
        let text = puzzles.join(gap);
        let sums = sums_of_answers(&text);
        prop_assert_eq!(sums.len(), titles.len(), "{}", text);
        for (sum, &(phrase, third)) in sums.into_iter().zip(&titles) {
            // The first five phrases are understood. The others may stop the solver.
            let is_right = sum.map_or(phrase >= 5, |sum| sum == Fraction::from(3 * third));
            prop_assert!(is_right, "{sum:?} from\n{text}");
        }
    }
}

#[test]
fn the_last_keys_of_a_json_object_are_about_all_its_grids() {
    let open = "[[null,null,8],[null,null,null],[null,null,null]]";
    let full = "[[10,3,8],[5,7,9],[6,11,4]]";
    let object = format!(
        "{{\"puzzle\":{open},\"solution\":{full},\"sum\":21,\"numbers\":[3,4,5,6,7,8,9,10,11]}}"
    );
    let pretty = object.replace(",\"", ",\n  \"").replace('{', "{\n  ").replace('}', "\n}");
    let sums = |sums: &[i32]| sums.iter().map(|&sum| Some(sum.into())).collect::<Vec<_>>();
    assert_eq!(sums_of_answers(&object), sums(&[21, 21]));
    assert_eq!(sums_of_answers(&pretty), sums(&[21, 21]));
    // Another object keeps its own rules.
    let two = format!("{{\"puzzle\":{open}}}\n{object}");
    assert_eq!(sums_of_answers(&two), sums(&[15, 21, 21]));
}

#[test]
fn a_number_word_in_another_language_stops_the_solver() {
    for title in [
        "Die Summe ist dreißig",
        "La suma es veinticuatro",
        "De som is achttien",
        "Сумма равна тридцати",
    ] {
        check("stop", "-", title);
    }
}
