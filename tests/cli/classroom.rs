//! The classroom commands, through the real binary.

use crate::binary::{output, run};
use magic_square::Solver;

#[test]
fn messages_lead_somewhere() {
    let six = ". . . . . .\n".repeat(6);
    let tenths = "0.8 0.1 0.6\n0.3 0.5 0.7\n0.4 0.9 0.2";
    for (command, input, status, says) in [
        ("solve --values any", ". 1 .; . . 4; . 8 .", 0, "some numbers are not whole"),
        ("solve --values any --sum 10", ". . .; . . .; . . .", 0, "10/3"),
        ("solve --values any", "1 2 3; 4 5 6; . . .", 1, "contradict"),
        ("solve --values any", "1 . .; . . .; . . .", 3, "--pool"),
        ("solve --values any --count", "1 . .; . . .; . . .", 3, "birthday"),
        (
            "solve --values normal --require pandiagonal",
            &six,
            1,
            "no normal pandiagonal square of order 6",
        ),
        ("solve --values normal", "1 . .; . . .; . . .", 1, "1 to 9: no square has these clues"),
        (
            "solve --values normal",
            "0.8 . 0.6\n. 0.5 .\n. . .",
            2,
            "0.8 in row 1, column 1 is not a whole number",
        ),
        ("solve --values normal --sum 1.5", "8 . .; . . .; . . .", 1, "cannot give that sum"),
        ("solve --values distinct", "0.5 0.5 .; . . .; . . .", 2, "the clue 0.5 in row 1"),
        ("verify --values normal", tenths, 1, "not all whole"),
        ("verify --values any", tenths, 0, "every line sums to 1.5"),
        ("verify --values any --sum 8/5", tenths, 1, "every line sums to 1.5, expected 1.6"),
        ("verify --values distinct", "½ ½\n½ ½", 1, "½ appears more than once"),
        ("verify --values any --json", "1/3 1/3\n1/3 1/3", 0, r#""row_sums":["2/3","2/3"]"#),
        ("birthday 1887-12-22 --format csv", "", 0, "22,12,18,87\n"),
        ("birthday 3 5 20 1 --format csv", "", 0, "3,5,20,1\n"),
        ("birthday 03/04/2012", "", 2, "2012-04-03 or 2012-03-04"),
        ("birthday 12-11-10", "", 2, "YYYY-MM-DD"),
        ("birthday 2023-02-29", "", 2, "28 days"),
        ("worksheet 3 --unit 0", "", 2, "greater than 0"),
        ("worksheet 3 --unit 0.1 --sum 0.25", "", 2, "not a multiple"),
        ("worksheet 3 --unit 0.1 --sum 1.8", "", 0, "Use 0.2 to 1.0 in steps of 0.1"),
        ("puzzle 4 --sum 47", "", 0, "Sum 47. Use 4 to 15 and 17 to 20.\n"),
    ] {
        let (found, out, errors) = run(command, input);
        assert!(
            found == status && (out.contains(says) || errors.contains(says)),
            "{command}: {found}\n{out}{errors}"
        );
    }
}

#[test]
fn a_worked_solution_comes_before_its_square_and_reads_back() {
    let text = output("solve --explain --values any", "0.8 0.1 0.6; 0.3 . .; . . .");
    assert!(text.starts_with("# row 3, column 1 is 0.4 (row 1 is full, so the sum is"), "{text}");
    assert!(output("verify --values any", &text).ends_with("sums to 1.5\n"));

    // With many solutions, the working has to lead to the one that is printed.
    let text = output("solve --explain --seed 5 --format plain", &". . . .\n".repeat(4));
    let square: magic_square::MagicSquare = text.parse().unwrap();
    for (at, cell) in square.iter().enumerate() {
        assert!(text.contains(&format!("# row {}, column {} is {cell} (", at / 4 + 1, at % 4 + 1)));
    }
}

#[test]
fn puzzles_take_their_shape_from_the_flags() {
    let released = Solver::new().seed(7).puzzle(4, None).unwrap().0;
    assert_eq!(output("puzzle 4 --seed 7", ""), format!("{released}\n"));

    let puzzle = output("puzzle 4 --seed 1 --pool 11..26 --difficulty hard", "");
    assert!(
        output("solve --explain --seed 0 --pool 11..26", &puzzle)
            .contains("cannot be deduced directly")
    );

    let full =
        output("worksheet 3 --seed 1 --puzzles 1 --clues 9 --pool 2,2,2,2,2,2,2,2,2 --json", "");
    let rows = "[[2,2,2],[2,2,2],[2,2,2]]";
    assert_eq!(
        full,
        format!(
            "{{\"puzzle\":{rows},\"solution\":{rows},\"sum\":6,\"difficulty\":\"easy\",\"hidden\":[],\"unit\":\"1\",\"numbers\":[2,2,2,2,2,2,2,2,2]}}\n"
        )
    );
}

#[test]
fn advice_and_reasons_hold_under_their_flags() {
    use crate::binary::run;

    assert!(run("worksheet 3 --unit 1/4 --sum 4 --seed 1", "").2.contains("try 15/4 or 9/2"));
    let puzzle = "7 12 . .\n2 . . .\n16 . . .\n9 . . .";
    let (_, working, _) = run("solve --explain --require pandiagonal", puzzle);
    assert!(working.contains("leads to a square with the required properties"), "{working}");
}

#[test]
fn a_saved_puzzle_keeps_its_rules() {
    for flags in [
        "3",
        "3 --sum 30",
        "3 --sum 0",
        "3 --sum 4.5",
        "3 --sum 1,5",
        "4 --sum 47",
        "4 --sum -47",
        "4 --sum 35/4",
        "4 --sum 8¾",
        "4 --sum 3,75",
        "4 --sum 4001",
        "3 --pool 1,3,5,7,9,11,13,15,17",
        "3 --pool primes:1..120",
        "4 --pool 1..30 --difficulty hard",
        "4 --pool 1..8,1..8",
        "4 --require pandiagonal",
        "4 --require complete,compact",
        "5 --require associative --sum 100",
        "12 --sum 1000",
    ] {
        for (seed, format) in [(1, "table"), (2, "markdown"), (3, "table")] {
            let command = format!("puzzle {flags} --seed {seed} --format {format}");
            let puzzle = output(&command, "");
            let with_solution = output(&format!("{command} --solution"), "");
            let (_, solved, notes) = run(&format!("solve --format {format}"), &puzzle);
            assert_eq!(format!("{puzzle}\n{solved}"), with_solution, "{command}: {notes}");
            assert!(!notes.contains("other solutions"), "{command}");
            assert_eq!(puzzle.starts_with("Sum"), flags != "3");
        }
    }
}

#[test]
fn pages_name_their_method_and_their_operation() {
    assert!(
        output("explain 6 --method lux --format html", "")
            .contains("<h1>A magic square of order 6 by the LUX method</h1>")
    );
    assert!(
        output("explain 5 --format html --language zh", "")
            .contains("<h1>用罗伯法填 5 阶幻方</h1>")
    );
    let page = output("worksheet 3 --product --sum 216 --seed 1", "");
    assert_eq!(page.matches("Product <b>216</b>").count(), 24);
    assert!(page.contains("Use 1, 2, 3, 4, 6, 9, 12, 18 and 36<"));
    assert!(output("worksheet 4 --product --seed 1 --json", "").contains("\"product\":"));
}

#[test]
fn letters_get_mixed_numbers_if_the_clues_have_them() {
    let (_, square, notes) = run("solve", "2 1/2  .  .\n.  3  .\n.  1 1/2  x");
    assert!(square.ends_with("3 1/2\n") && notes.contains("x = 3 1/2"), "{square}{notes}");
    let (_, _, notes) = run("solve --algebra", "2½ . .\n. 3 .\n. 1½ 2x");
    assert!(notes.contains("x = 1¾"), "{notes}");
}
