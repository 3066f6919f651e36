//! Files as they are found in the wild, through the real binary.

use crate::binary::{run, run_in};
use crate::common::{data, table};
use magic_square::{Format, Writer, generate};

#[test]
fn every_field_sample() {
    for fields in table("field/expected.tsv") {
        let [file, command, statuses, cells, says, _] = &fields[..] else { panic!("{fields:?}") };
        let (status, out, errors) = run_in(&data("field"), &format!("{command} {file}"), "");
        let context = format!("{command} {file}: {status}\n{out}{errors}");
        assert!(statuses.split(',').any(|allowed| allowed == status.to_string()), "{context}");
        assert!(says == "-" || out.contains(says) || errors.contains(says), "{context}");
        if status == 0 && cells != "-" {
            let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
            let found = words(&out.trim().replace("\n\n", " | ").replace('\n', " ; "));
            let wanted = words(&cells.replace('|', " | ").replace(';', " ; "));
            assert_eq!(found.len(), wanted.len(), "{context}");
            assert!(found.iter().zip(&wanted).all(|(a, b)| a == b || b == "."), "{context}");
        }
    }
}

#[test]
fn numbers_that_cannot_be_values_are_blanks() {
    for (flags, mark) in
        [("", "0"), ("", "-1"), (" --pool 1..12", "0"), (" --values distinct", "0")]
    {
        let puzzle = "8 1 6\n3 ? ?\n4 9 2".replace('?', mark);
        let (status, out, errors) = run(&format!("solve{flags}"), &puzzle);
        assert_eq!((status, &*out), (0, "8 1 6\n3 5 7\n4 9 2\n"));
        assert!(errors.contains(&format!("{mark} cannot be a value here")), "{errors}");
    }
}

#[test]
fn a_long_input_is_streamed_to_the_same_reports() {
    let square = generate(900).unwrap();
    for format in [Format::Plain, Format::Csv, Format::Tsv] {
        let rows = Writer::new(format).render(&square).unwrap();
        let text = format!("Title\n{rows}\n{}", rows.replacen("\n1", "\n2", 1));
        let whole = run("verify --json", &text);
        assert_eq!((whole.0, whole.1.lines().count()), (1, 2));
        assert_eq!(run("verify --json --order 900", &text), whole);
    }
    let small = "8 1 6\n3 5 7\n4 9 2\n\n".repeat(230_000);
    let (status, out, _) = run("verify --json --order 3", &format!("{small}[8 1 6; 3 5 7; 4 9 2]"));
    assert_eq!((status, out.lines().count()), (0, 230_001));
    let (status, _, errors) =
        run("verify --json --order 3", &format!("{small}8 1 6\n3 S 7\n4 9 2"));
    assert!(status == 2 && errors.contains("line 920002, cell 2"), "{errors}");
}

#[test]
fn a_short_input_keeps_its_fractions_when_it_could_be_streamed() {
    assert_eq!(run("verify --json --order 2 --values any", "0.5 0.5\n0.5 0.5").0, 0);
}
