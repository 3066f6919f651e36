//! Fixtures and helpers that the two test programs share.

#![allow(dead_code, reason = "each program uses a part")]

use std::path::PathBuf;

use magic_square::{Format, Grid, Value, Verifier};
use proptest::test_runner::{Config, RngSeed};

pub fn data(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "data", name].iter().collect()
}

/// The fields of each line of a table, without its header.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Reads cells with `;` between rows, without the reader under test. `None` if they do not fit.
pub fn try_grid<T: Value>(cells: &str) -> Option<Grid<T>> {
    let row = |row: &str| row.split_whitespace().map(|v| T::from_str_radix(v, 10).ok()).collect();
    let rows: Option<Vec<Vec<T>>> = cells.split(';').map(row).collect();
    Some(Grid::from_rows(rows?).unwrap())
}

pub fn grid(cells: &str) -> Grid<i64> {
    try_grid(cells).unwrap()
}

/// The square of `squares.tsv` whose name starts so.
pub fn known(name: &str) -> Grid<i64> {
    grid(&table("squares.tsv").iter().find(|fields| fields[0].starts_with(name)).unwrap()[2])
}

pub fn text_formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|&format| format != Format::Svg)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1514), failure_persistence: None, ..Config::default() }
}

/// Whether a printed table is the answer in `homework.tsv`: its cells, `-` for anything, or `sum S` for
/// any square of distinct numbers with that sum.
pub fn has_answer(table: &str, answer: &str) -> bool {
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    let cells = rows
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(";");
    match answer.strip_prefix("sum ") {
        Some(sum) => Verifier::inferring().sum(sum.parse().unwrap()).verify(&grid(&cells)).passed(),
        None => answer == "-" || cells == answer,
    }
}
