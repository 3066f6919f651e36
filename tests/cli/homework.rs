//! Letters, products, and the flags of worksheets and steps.

use crate::binary::{output, run};
use crate::common::{has_answer, table};

#[test]
fn every_homework_question_is_answered() {
    for fields in table("homework.tsv") {
        let [input, command, statuses, answer, says] = &fields[..] else { panic!("{fields:?}") };
        let (status, out, notes) = run(command, &input.replace("\\n", "\n"));
        let context = format!("{command} {input}: {status}\n{out}{notes}");
        assert!(statuses.split(',').any(|allowed| allowed == status.to_string()), "{context}");
        assert!(says == "-" || out.contains(says) || notes.contains(says), "{context}");
        assert!(status != 0 || has_answer(&out, answer), "{context}");
    }
}

#[test]
fn a_title_that_is_not_understood_stops_until_a_flag_is_given() {
    let text = "La somme \u{9b}vaut\u{2066} 30.\n4 . .\n. . .\n8 . .";
    let (status, out, error) = run("solve", text);
    assert!(status == 2 && out.is_empty() && error.lines().count() == 1, "{error}");
    for part in ["La somme \\u{9b}vaut\\u{2066} 30.", "--sum", "--pool", "--product", "--values"] {
        assert!(error.contains(part), "{error}");
    }
    for flags in ["--count", "--explain"] {
        assert_eq!(run(&format!("solve {flags}"), text).0, 2);
    }
    for flags in ["--sum 30", "--pool 1..9", "--values normal"] {
        assert_eq!(run(&format!("solve {flags}"), text).0, 0, "{flags}");
    }
}

#[test]
fn messages_are_escaped_and_come_once() {
    for arguments in ["solve --values a\u{9b}\u{202e}", "verify a\u{9b}\u{202e}", "a\u{9b}\u{202e}"]
    {
        let error = run(arguments, "").2;
        assert!(error.contains("\\u{202e}") && !error.contains(['\u{9b}', '\u{202e}']), "{error}");
    }
    let wiki = "{| \n| 1 || 2 || 3\n|-\n| 1 || 2 || 3\n\nT\n| 1 || 2 || 3\n";
    assert_eq!(run("verify", wiki).2.lines().count(), 1);
    assert_eq!(
        run("verify --sum 1.500", "8 1 6   2 7 6\n3 5 7   9 5 1\n4 9 2   4 3 8").2.lines().count(),
        1
    );
}

#[test]
fn letters_are_solved_verified_or_refused_with_advice() {
    let puzzle = "x 19 96; 1 . .; . . .";
    let (status, out, notes) = run("solve --algebra --format plain", puzzle);
    assert_eq!((status, out.as_str()), (0, "200 19 96\n1 105 209\n114 191 10\n"));
    assert!(notes.ends_with("every line sums to 315\nx = 200\n"), "{notes}");
    let lucas = "c-b c+a+b c-a\nc-a+b c c+a-b\nc+a c-a-b c+b";
    assert_eq!(
        output("verify --algebra --json", lucas),
        "{\"order\":3,\"passed\":true,\"sum\":\"3c\",\"defects\":[]}\n"
    );
    for (arguments, text, status, words) in [
        ("solve", puzzle, 0, "x = 200"),
        ("verify", lucas, 0, ""),
        ("convert", lucas, 2, "use solve"),
        ("verify --pool 1..9", "8 1 7; A 5 B; C D E", 2, "so far, row 1 sums to 16, expected 15"),
        ("solve", "a b c\nd e f\ng h i", 0, "other solutions"),
        ("verify --algebra", "a b a; b a b; a b a", 1, ""),
        ("solve --algebra", "a . .; . . .; . . .", 3, "too few clues"),
        ("solve --algebra", "x x+1 x; x x x; x x x", 1, "impossible with any numbers"),
        ("solve --algebra --count", puzzle, 0, ""),
        ("solve --product", "2 1 1; . . .; . . .", 1, "root of 2"),
        ("solve --product", ". 1 75; . 15 .; 3 . .", 0, "multiplies to 3375"),
        ("solve --product", "0 1 75; . 15 .; 3 . .", 2, "row 1, column 1"),
        ("verify --product --sum 216", "2 9 12; 36 6 1; 3 4 18", 0, ""),
        ("verify --product --sum 215", "2 9 12; 36 6 1; 3 4 18", 1, ""),
    ] {
        let (found, _, errors) = run(arguments, text);
        assert!(found == status && errors.contains(words), "{arguments}: {found} {errors}");
    }
}

#[test]
fn pools_and_sums_may_be_decimals() {
    let puzzle = output("puzzle 3 --pool 0.1..0.9 --seed 1", "");
    assert!(output("solve --pool 0.1..0.9", &puzzle).contains("0.5"));
    let puzzle = output("puzzle 4 --sum 35/4 --seed 1", "");
    assert!(output("verify", &output("solve", &puzzle)).contains("sums to 35/4"));
    for flags in [
        "--sum 1.5",
        "--pool 0.1..0.9",
        "--pool 1..9 --unit 0.1",
        "--pool 0.1..0.9 --unit 0.05",
        "--sum 1.4..1.6",
    ] {
        let page = output(&format!("worksheet 3 --seed 1 --puzzles 1 {flags}"), "");
        assert!(page.contains("Sum <b>1.5"), "{flags}");
    }
}

#[test]
fn pages_take_their_language_and_say_what_a_pupil_needs() {
    assert!(output("worksheet 3 --seed 1 --hide sum,numbers --language zh", "").contains("都相等"));
    assert!(output("explain 3 --language zh", "").starts_with("第 1 步 罗伯法"));
    assert!(
        output("solve --explain --language zh", "8 1 .; . 5 .; . . .")
            .starts_with("# 第 1 行第 3 列填 6")
    );
    let page = output("explain 6 --format html", "");
    assert!(page.matches("<figure>").count() == 8 && page.contains("add up to 111"));
    let picture = run("puzzle 4 --sum 47 --seed 1 --format svg", "").1;
    assert!(picture.contains("Sum 47. Use 4 to 15"));
}
