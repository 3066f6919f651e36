//! Writing and reading plain text, against the loops that one would write by hand.

mod support;

use std::fmt::Write;
use std::hint::black_box;

use magic_square::{Format, Grid, Writer, generate};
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
    bench.finish();
}
