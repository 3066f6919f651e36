//! Writing and reading plain text, against the loops that one would write by hand.

mod support;

use std::fmt::Write;
use std::hint::black_box;

use magic_square::{Format, Grid, Reader, Writer, generate};
use support::Bench;

fn main() {
    let mut bench = Bench::new();
    let (square, writer) = (generate(999).unwrap(), Writer::new(Format::Plain));
    let base = || {
        let mut text = String::new();
        for row in black_box(&square).rows() {
            row.iter().for_each(|cell| write!(text, "{cell} ").unwrap());
            text.push('\n');
        }
        text
    };
    bench.compare("write/plain", Some(0.5), base, || writer.render(&square).unwrap());

    let text = writer.render(&square).unwrap();
    let base =
        || black_box(&text).split_whitespace().map(str::parse).collect::<Result<Vec<u32>, _>>();
    bench.compare("read/plain", Some(1.0), base, || text.parse::<Grid>().unwrap());
    for (name, unit) in [("decimals", "0.25"), ("decimal commas", "0,1")] {
        let decimals = writer.clone().unit(unit.parse().unwrap()).render(&square).unwrap();
        let read = |text: &str| {
            let square = Reader::new().read(black_box(text)).unwrap().remove(0);
            square.to_counts::<u32>(square.unit()).unwrap()
        };
        bench.compare(&format!("read/{name}"), Some(4.0), || read(&text), || read(&decimals));
    }

    // Ten times the input should take ten times as long, whatever it holds.
    for (name, part) in [
        ("frac", "\\frac{"),
        ("squares", "8 1 6\n3 5 7\n4 9 2\n"),
        ("json", "[[1,2],[3,4]],"),
        ("titles", "Each row adds up to 30, says page 4.\n"),
        ("titled", "Puzzle 7: sum 30\n. . 8\n. . .\n. . .\n\n"),
        ("one title", "the "),
    ] {
        let [short, long] = [50_000, 500_000].map(|bytes| part.repeat(bytes / part.len()));
        let read = |text: &str| Reader::new().read(black_box(text)).is_ok();
        bench.compare(&format!("read/linear/{name}"), Some(15.0), || read(&short), || read(&long));
    }

    // Small pushes cost the same after one push of a very long line.
    let [mut fresh, mut used] = [0, 1 << 24].map(|spaces| {
        let mut stream = Reader::new().stream().unwrap();
        stream.push(format!("8 1 6\n3 5 7\n4 9 2\n{}\n", " ".repeat(spaces)).as_bytes()).unwrap();
        move || {
            for _ in 0..100 {
                stream.push(b"8 1 6\n3 5 7\n4 9 2\n\n").unwrap();
                while stream.next_piece().is_some() {}
            }
        }
    });
    bench.compare("read/push after a large one", Some(1.5), &mut fresh, &mut used);
    bench.finish();
}
