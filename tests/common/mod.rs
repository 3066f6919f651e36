//! Fixtures and helpers that the test files share.

#![allow(dead_code, reason = "each test file uses a part")]

#[cfg(feature = "cli")]
pub mod binary;
pub mod textbook;

use std::path::PathBuf;

use magic_square::{Format, Grid, Value};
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

/// Calls a generic function once for each cell type.
#[macro_export]
macro_rules! for_each_cell_type {
    ($function:ident $arguments:tt) => {
        $function::<u8> $arguments;
        $function::<u16> $arguments;
        $function::<u32> $arguments;
        $function::<u64> $arguments;
        $function::<usize> $arguments;
        $function::<i8> $arguments;
        $function::<i16> $arguments;
        $function::<i32> $arguments;
        $function::<i64> $arguments;
        $function::<isize> $arguments;
    };
}
