//! Files as they are found in the wild, through the real binary.

use crate::binary::{run, run_in};
use crate::common::{data, table};
use magic_square::{Format, Writer, generate};

#[test]
fn every_field_sample() {
    let samples = ["field", "harder", "textbook"].map(|folder| {
        table(&format!("{folder}/expected.tsv")).into_iter().map(move |fields| (folder, fields))
    });
    let mut faults = String::new();
    for (folder, fields) in samples.into_iter().flatten() {
        let [file, command, statuses, cells, says, _] = &fields[..] else { panic!("{fields:?}") };
        let (status, out, errors) = run_in(&data(folder), &format!("{command} {file}"), "");
        let context = format!("{command} {file}: {status}\n{out}{errors}");
        let mut is_right = statuses.split(',').any(|allowed| allowed == status.to_string());
        is_right &= says == "-" || out.contains(says) || errors.contains(says);
        if status == 0 && cells != "-" {
            let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
            let found = words(&out.trim().replace("\n\n", " | ").replace('\n', " ; "));
            let wanted = words(&cells.replace('|', " | ").replace(';', " ; "));
            let value = |text: &str| text.replace(',', ".").parse::<f64>().ok();
            let is_kept = |(a, b): (&String, &String)| {
                a == b || b == "." || (value(a).is_some() && value(a) == value(b))
            };
            is_right &= found.len() == wanted.len() && found.iter().zip(&wanted).all(is_kept);
        }
        if !is_right {
            faults += &context;
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn numbers_that_cannot_be_values_are_blanks() {
    for (flags, mark) in
        [("", "0"), ("", "-1"), (" --pool 1..12", "0"), (" --values distinct", "0")]
    {
        let puzzle = "8 1 6\n3 ? ?\n4 9 2".replace('?', mark);
        let (status, out, errors) = run(&format!("solve{flags}"), &puzzle);
        assert_eq!((status, &*out), (0, "8 1 6\n3 5 7\n4 9 2\n"));
        assert!(
            errors.starts_with(&format!("note: {mark} ")) && errors.contains("taken as a blank"),
            "{errors}"
        );
    }
}

#[test]
fn a_long_input_is_streamed_to_the_same_reports() {
    let square = generate(1030).unwrap();
    for format in [Format::Plain, Format::Csv, Format::Tsv] {
        let rows = Writer::new(format).render(&square).unwrap();
        let text = format!("Title\n{rows}\n{}", rows.replacen("\n1", "\n2", 1));
        let whole = run("verify --json", &text);
        // Rows under numbered columns are held, and give the same reports.
        let held = format!("{}\n", Vec::from_iter((1..=1030).map(|i| i.to_string())).join(" "));
        let first = run("verify --json", &(held + &rows.replace([',', '\t'], " "))).1;
        assert!(whole.1.starts_with(&first));
        assert_eq!((whole.0, whole.1.lines().count()), (1, 2));
        assert_eq!(run("verify --json --order 1030", &text), whole);
    }
    let small = "8 1 6\n3 5 7\n4 9 2\n\n".repeat(23_000);
    let (status, out, _) = run("verify --json --order 3", &format!("{small}[8 1 6; 3 5 7; 4 9 2]"));
    assert_eq!((status, out.lines().count()), (0, 23_001));
    let summed = "8 1 6\n3 5 7\n4 9 2\n15 15 15\n".repeat(150_000);
    let (status, out, _) = run("verify --json --order 3", &summed);
    assert_eq!((status, out.lines().count()), (0, 150_000));
    let (status, _, errors) =
        run("verify --json --order 3", &format!("{small}8 1 6\n3 S 7\n4 9 2"));
    assert!(status == 2 && errors.contains("line 92002, cell 2"), "{errors}");
}

#[test]
fn a_short_input_keeps_its_fractions_when_it_could_be_streamed() {
    assert_eq!(run("verify --json --order 2 --values any", "0.5 0.5\n0.5 0.5").0, 0);
}

#[test]
fn a_streamed_square_may_turn_to_decimals_or_long_numbers() {
    let rows = Writer::new(Format::Plain).render(&generate(1025).unwrap()).unwrap();
    let (start, last) = rows.trim_end().rsplit_once(' ').unwrap();
    let labels = Vec::from_iter((1..=1025).map(|i| i.to_string())).join(" ");
    for cell in [format!("{last}.0"), "1.5".into(), "7".into(), "9223372036854775999".into()] {
        let streamed = run("verify --json", &format!("{start} {cell}"));
        assert_eq!(streamed.0, i32::from(!cell.ends_with(".0")));
        // Only a square that is held whole gets a correction.
        let (status, held, errors) = run("verify --json", &format!("{labels}\n{start} {cell}"));
        let correction = format!(",\"correction\":{{\"row\":1025,\"column\":1025,\"value\":{last}");
        assert_eq!(held.contains(&correction), status == 1, "{cell}");
        let held = held
            .split_once(&correction)
            .map_or(held.clone(), |(before, _)| format!("{before}}}\n"));
        assert!(streamed == (status, held, errors), "{cell}");
    }
}
