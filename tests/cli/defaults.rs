//! Right answers with no flags.

use std::fs;

use proptest::prelude::*;

use crate::binary::{output, run, run_in};
use crate::common::{data, seeded};

#[test]
fn verify_takes_the_numbers_as_they_come() {
    let sagrada = "1 14 14 4; 11 7 6 9; 8 10 10 5; 13 2 3 15";
    let primes = "17 89 71; 113 59 5; 47 29 101";
    for (flags, input, status, ending) in [
        (
            "",
            "8 1 6; 3 5 7; 4 9 2",
            0,
            "magic: every line sums to 15; it is normal, with the numbers 1 to 9",
        ),
        ("", primes, 0, "magic: every line sums to 177; the numbers are not 1 to 9"),
        (
            "",
            "0.8 0.1 0.6; 0.3 0.5 0.7; 0.4 0.9 0.2",
            0,
            "magic: every line sums to 1.5; the numbers are not 1 to 9",
        ),
        (
            "",
            sagrada,
            1,
            "every line sums to 33, but numbers repeat\n10 appears more than once\n14 appears more than once",
        ),
        (
            "",
            "8 1 6; 3 5 9; 4 9 2",
            1,
            "expected 15\n9 appears more than once\n7 is missing\nchanging row 2, column 3 to 7 would fix it",
        ),
        (
            "",
            "18 11 16; 13 15 19; 14 19 12",
            1,
            "expected 45\n19 appears more than once\nchanging row 2, column 3 to 17 would fix it",
        ),
        (
            " --values normal",
            sagrada,
            1,
            "33\nevery line sums to 33, but the magic constant is 34\n10 appears more than once\n14 appears more than once\n12 is missing\n16 is missing",
        ),
    ] {
        let (found, out, errors) = run(&format!("verify{flags}"), input);
        assert!(found == status && errors.is_empty() && out.trim_end().ends_with(ending), "{out}");
        assert_eq!(out.contains('*'), out.contains("row 2 sums"), "{out}");
    }
}

#[test]
fn solve_takes_the_first_rule_that_holds() {
    for (input, status, square, says) in [
        (
            "8 1 .; . . .; . . .",
            0,
            "8,1,6\n3,5,7\n4,9,2\n",
            "solved with the numbers 1 to 9; every line sums to 15\n",
        ),
        ("9 . 7; . 6 .; . . .", 0, "9,2,7\n4,6,8\n5,10,3\n", "2 to 10; every line sums to 18\n"),
        (
            "6 0 .; . 5 .; . . .",
            0,
            "6,0,9\n8,5,2\n1,10,4\n",
            "8, 9 and 10; every line sums to 15\n",
        ),
        (
            "8 0 6; 0 5 0; 0 0 0",
            0,
            "8,1,6\n3,5,7\n4,9,2\n",
            "numbers 1 to 9; every line sums to 15\n",
        ),
        (
            "3 -4 1; -2 0 2; -1 4 -3",
            0,
            "3,-4,1\n-2,0,2\n-1,4,-3\n",
            "-4 to 4; every line sums to 0\n",
        ),
        ("3 0 1; 0 0 0; -1 4 0", 0, "3,-4,1\n-2,0,2\n-1,4,-3\n", "-4 to 4; every line sums to 0\n"),
        (
            ". 1 .; . . 4; . 8 .",
            0,
            "6,1,13/2\n5,9/2,4\n5/2,8,3\n",
            "27/2; some numbers are not whole\n",
        ),
        (
            "1.5,,2.5\n,3,\n,,",
            0,
            "1.5,5.0,2.5\n4.0,3.0,2.0\n3.5,1.0,4.5\n",
            "9.0; some numbers are not whole\n",
        ),
        (
            "8 1 6; 3 5 9; . . .",
            1,
            "",
            "any numbers: row 1 and row 2 contradict each other: they cannot have the same sum\n",
        ),
        ("8 . 6 = 18\n. 5 . = 18\n. . . = 18", 1, "", "cannot all sum to 18\n"),
    ] {
        let (found, out, errors) = run("solve --format csv", input);
        assert!(
            (found, &*out) == (status, square) && errors.ends_with(says),
            "{input}: {out}{errors}"
        );
    }
    let (status, out, errors) = run("solve", "5 . .; . 5 .; . . .");
    assert!(status == 3 && out.is_empty(), "{errors}");
    for says in [
        "1 to 9 does not fit: the clue 5 in row 2, column 2 repeats",
        "the sum is 15",
        "5 . .\n. 5 .\n. . 5",
    ] {
        assert!(errors.contains(says), "{errors}");
    }
    let (_, _, errors) = run("solve", "8 . .; . 5 .; . . 2");
    assert!(errors.contains("other solutions") && errors.contains("seed: "), "{errors}");
    assert_eq!(run("solve --count", "9 . 7; . 6 .; . . .").1, "1\n");
    assert!(output("solve --explain", "9 . 7; . 6 .; . . .").starts_with("# row"));
}

#[test]
fn a_bad_puzzle_does_not_stop_a_batch() {
    let batch = [
        "8 1 6\n3 5O 7\n4 9 2",
        "8 1 .\n. . .\n. . .",
        "8 1\n3 5 7\n4 9 2",
        "0.8 . 0.6\n. 0.5 .\n. . .",
    ];
    let (status, out, errors) = run("solve --format json", &batch.join("\n\n"));
    assert_eq!((status, out.lines().count()), (2, 2), "{errors}");
    assert!(errors.contains("puzzle 1: ") && errors.contains("puzzle 3: "), "{errors}");
}

#[test]
fn every_command_that_reads_takes_decimals() {
    let tenths = "0.8 0.1 0.6\n0.3 0.5 0.7\n0.4 0.9 0.2\n";
    assert_eq!(output("convert", tenths), tenths);
    let class = output("classify --details", tenths);
    assert!(
        class.starts_with("order 3: distinct, semimagic") && class.contains("determinant: -9/25"),
        "{class}"
    );
    assert!(output("convert --format svg --line-sums", tenths).contains(">1.5</text>"));
}

#[test]
fn a_margin_of_sums_gets_no_verdict_without_the_order() {
    let text = "8 1 6 15\n3 5 7 15\n4 9 2 15\n15 15 15 15\n";
    for command in ["verify", "classify", "solve"] {
        let (status, out, errors) = run(command, text);
        assert!(
            status == 2
                && out.is_empty()
                && errors.contains("--order 3")
                && errors.contains("--order 4")
        );
        assert_eq!(run(&format!("{command} --order 3"), text).0, 0);
    }
    assert_eq!(run("convert --format plain", text).1, text);
}

#[test]
fn the_name_of_a_file_picks_its_format() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, start) in [
        ("3", "a.csv", "8,1,6"),
        ("3 --format table", "a.csv", "8 1 6"),
        ("3", "a.txt", "8 1 6"),
        ("random 3 --seed 1", "a.md", "|   |"),
        ("birthday 1887-12-22", "a.tex", "\\begin"),
        ("puzzle 3 --seed 1", "a.SVG", "<svg"),
        ("cube 3", "a.json", "[[["),
        ("explain 3", "a.md", "**Step 1.**"),
        ("explain 3", "a.json", "{\"caption"),
        ("worksheet 3 --seed 1", "a.json", "{\"puzzle"),
    ] {
        assert_eq!(
            run_in(folder.path(), &format!("{arguments} -o {name}"), "").0,
            0,
            "{arguments}"
        );
        assert!(
            fs::read_to_string(folder.path().join(name)).unwrap().starts_with(start),
            "{arguments}"
        );
    }
    assert_eq!(run_in(folder.path(), "worksheet 3 -o b.csv", "").0, 2);
}

#[test]
fn claims_keep_to_their_theorems() {
    let franklin = fs::read_to_string(data("franklin-20.txt")).unwrap();
    assert!(output("classify", &franklin).contains("franklin"));
    for (arguments, says) in [
        ("20 --method franklin", "the franklin method needs a multiple of 8"),
        ("12 --method franklin", "no normal Franklin square of order 12 exists"),
        ("2 --method heterosquare", "no normal heterosquare of order 2 exists"),
        ("3 --seed 1", "`magic-square random` gives other squares"),
        ("8 --method bimagic --seed 1", "--seed has no effect\n"),
        (
            "12 --method trimagic",
            "orders 12 and 16 are known, but it cannot build them yet), not 12; try 24",
        ),
        ("verify a\x1b[1mb", "a\\u{1b}[1mb"),
    ] {
        assert!(run(arguments, "").2.contains(says), "{arguments}");
    }
    for arguments in
        ["count 6 --require complete", "count 6 --require compact", "count 7 --require compact"]
    {
        assert_eq!(output(arguments, ""), "0\n");
    }
    for method in ["multiplicative", "antimagic"] {
        assert!(
            !output(&format!("4 --method {method} --format svg --line-sums"), "").contains("wrong")
        );
    }
    assert_eq!(run("random 1", "").2, "");
    assert!(
        output("explain 99", "").len() < 8 << 20
            && output("explain 99 --format svg", "").len() < 8 << 20
    );
}

#[cfg(target_os = "linux")]
#[test]
fn an_access_list_is_kept() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    // Version 2, then the owner, user 1234, the group, the mask and the others.
    let entries = [
        (1_u16, 6_u16, u32::MAX),
        (2, 6, 1234),
        (4, 0, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let mut list = 2_u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let folder = tempfile::tempdir().unwrap();
    let (listed, plain) = (folder.path().join("listed"), folder.path().join("plain"));
    for file in [&listed, &plain] {
        fs::write(file, "old").unwrap();
    }
    match setxattr(&listed, "system.posix_acl_access", &list, XattrFlags::empty()) {
        // This file system has no access lists to lose.
        Err(rustix::io::Errno::NOTSUP) => return,
        result => result.unwrap(),
    }
    setxattr(folder.path(), "system.posix_acl_default", &list, XattrFlags::empty()).unwrap();
    for (file, expected) in [("listed", Some(list)), ("plain", None)] {
        assert_eq!(run_in(folder.path(), &format!("3 -o {file}"), "").0, 0);
        let mut found = [0; 256];
        let len = getxattr(folder.path().join(file), "system.posix_acl_access", &mut found[..]);
        assert_eq!(len.ok().map(|len| found[..len].to_vec()), expected);
    }
}

/// Lucas's form of a square of order 3: the factors of its centre and of two differences.
const LUCAS: [[i64; 3]; 9] = [
    [1, 1, 0],
    [1, -1, -1],
    [1, 0, 1],
    [1, -1, 1],
    [1, 0, 0],
    [1, 1, -1],
    [1, 0, -1],
    [1, 1, 1],
    [1, -1, 0],
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn clues_that_force_a_square_give_it_back(
        parts in [-4..9_i64, -5..6_i64, -5..6_i64],
        clues in prop::sample::subsequence(Vec::from_iter(0..9_usize), 3..=6).prop_shuffle(),
    ) {
        let [a, b, c] = [0, 1, 2].map(|at| LUCAS[clues[at]]);
        let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
        prop_assume!(a[0] * minor(1, 2) - a[1] * minor(0, 2) + a[2] * minor(0, 1) != 0);
        let cells = LUCAS.map(|factors| (0..3).map(|i| factors[i] * parts[i]).sum::<i64>());
        let text = |is_shown: &dyn Fn(usize) -> bool| -> String {
            let cell = |at: usize| if is_shown(at) { cells[at].to_string() } else { ".".into() };
            (0..9).map(|at| cell(at) + if at % 3 == 2 { "\n" } else { " " }).collect()
        };
        let square = output("solve --format plain", &text(&|at| clues.contains(&at)));
        prop_assert_eq!(&square, &text(&|_| true));
        let (status, out, _) = run("verify", &square);
        let has_repeats = (1..9).any(|at| cells[..at].contains(&cells[at]));
        prop_assert_eq!(status, i32::from(has_repeats));
        let says = format!("every line sums to {}", 3 * parts[0]);
        prop_assert!(out.contains(&says) && !out.contains("row"));
    }
}

#[test]
fn solve_takes_the_sum_in_a_title_and_owns_up_to_repeats() {
    let (status, out, notes) = run("solve --format plain", "Sum = 30\n8 . .\n. . .\n. 9 .");
    assert_eq!((status, out.as_str()), (0, "8 11 11\n13 10 7\n9 9 12\n"));
    assert!(notes.ends_with("every line sums to 30; some numbers repeat\n"), "{notes}");
}

#[test]
fn flags_never_mix_the_two_meanings_of_a_comma() {
    for arguments in [
        "generate 3 --sum 1,125 --step 0,25",
        "generate 3 --start 1,125 --step 0,25",
        "worksheet 3 --sum 1,125 --unit 0,125",
    ] {
        let (status, _, errors) = run(arguments, "");
        assert!(status == 2 && errors.contains("ambiguous"), "{arguments}: {errors}");
    }
    assert!(
        output("generate 3 --start 1,1250 --step 0,25 --format csv", "")
            .starts_with("2.8750,1.1250,")
    );
    assert!(output("generate 3 --start 1,125 --step 2 --format csv", "").starts_with("1139,1125,"));
}

#[test]
fn notes_name_what_the_next_step_needs() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, words) in [
        ("3 -o a.png", 2, "cannot write a .png file; it writes table, plain, csv"),
        ("list 5 -o a.HTML", 2, "cannot write a .html file"),
        ("solve missing.txt -o a.xlsx", 2, "cannot write a .xlsx file"),
        ("explain 5 -o a.docx", 2, "it writes table, markdown, svg, html or json"),
        ("worksheet 3 -o a.pdf", 2, "it writes HTML or JSON"),
        ("3 -o b.pdf --format csv", 0, ""),
        ("3 -o b.dat", 0, ""),
        ("puzzle 4 --require pandiagonal --seed 2 --format csv", 0, "Required: pandiagonal."),
        ("count 7 --estimate --steps 9", 3, "try more --steps"),
        ("count 5 --time-limit 0", 3, "try a longer --time-limit"),
    ] {
        let found = run_in(folder.path(), arguments, "");
        assert!(found.0 == status && found.2.contains(words), "{arguments}: {found:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn each_outcome_has_its_words_and_status() {
    for (arguments, input, status, words) in [
        ("solve --count", "9 . 7; . 6 .; . . .", 0, "solved by the line sums"),
        (
            "solve --count --values normal",
            "1 . .; . . .; . . .",
            1,
            "impossible with the numbers 1 to 9",
        ),
        ("solve --values any", "1 . 4; . . .; . . 2", 0, "some numbers are not whole"),
        ("solve --values any", "0.5 -1 2; 1 1 1; . . .", 1, "any numbers"),
        ("solve --values any", "0.5 -1 2; 1 1 1; . . .", 1, "use --blank -1"),
        (
            "solve --algebra",
            "a . .; . b .; . . .",
            3,
            "not determined: row 1, column 2; row 1, column 3;",
        ),
        ("verify --cube --product", "1", 2, "for squares, not for --cube"),
    ] {
        let found = run(arguments, input);
        assert!(found.0 == status && found.2.contains(words), "{arguments}: {found:?}");
    }
    let (_, repeats, _) = run("verify --values distinct", "5 5 5; 5 5 5; 5 5 5");
    assert!(repeats.ends_with("| 15\n5 appears more than once\n"), "{repeats}");

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "solve -o a.csv", "8 1 .; . . .; . . .").0, 0);
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "8,1,6\n3,5,7\n4,9,2\n");
}

#[test]
fn only_the_first_free_cells_are_named() {
    let puzzle = format!("{}90 90 . . . .", ". . . . . .\n".repeat(5));
    let (status, _, errors) = run("solve", &puzzle);
    assert!(status == 3 && errors.contains("row 6, column 4; and 2 more\n"), "{errors}");
}

#[test]
fn a_large_square_of_products_is_not_checked_by_its_sums() {
    let ones = format!("{}\n", "1 ".repeat(1025)).repeat(1025);
    let verdict = output("verify --product --values any --json", &ones);
    assert!(verdict.contains(r#""product":"1""#), "{verdict:.200}");
}
