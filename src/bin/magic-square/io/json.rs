//! What `--json` prints. Scripts rely on these keys, so they must not change. Rows and columns count
//! from 1.

use std::io::{self, Write};

use magic_square::Puzzle;
use magic_square::classroom::Fraction;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Serialize)]
pub struct Verdict {
    pub order: usize,
    pub passed: bool,
    pub row_sums: Vec<Option<Number>>,
    pub column_sums: Vec<Option<Number>>,
    pub diagonal_sums: Vec<Option<Number>>,
    pub defects: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal: Option<bool>,
    /// The product of each line, if the sums differ but the products agree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<Correction>,
}

/// The one wrong cell, counted from 1, and its right value.
#[derive(Serialize)]
pub struct Correction {
    pub row: usize,
    pub column: usize,
    pub value: Number,
}

#[derive(Serialize)]
pub struct CubeVerdict {
    pub order: usize,
    pub dimension: usize,
    pub passed: bool,
    pub defects: Vec<String>,
}

#[derive(Serialize)]
pub struct Class {
    pub order: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dimension: Option<usize>,
    pub properties: Vec<&'static str>,
    #[serde(flatten)]
    pub details: Option<Details>,
}

#[derive(Serialize)]
pub struct Details {
    /// `None` if the square is multimagic for every degree.
    pub multimagic_degree: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub determinant: Option<String>,
    pub water: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dudeney_group: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frenicle_index: Option<usize>,
}

/// The result for a square with letters or products, whose totals are written as strings. It has the key
/// `sum` for letters, and the key `product` for products.
#[derive(Serialize)]
pub struct WordedVerdict {
    pub order: usize,
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<String>,
    pub defects: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<Correction>,
}

#[derive(Serialize)]
pub struct Estimate {
    pub order: usize,
    pub log10: f64,
    pub relative_error: f64,
    pub runs: u64,
}

#[derive(Serialize)]
pub struct Step<'a> {
    pub caption: &'a str,
    pub cells: &'a Puzzle,
    pub marked: Vec<[usize; 2]>,
}

/// A decimal is a JSON number with all its digits, and a fraction is a string.
#[derive(Clone, Copy)]
pub struct Number(pub Fraction);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_decimal() {
            Some(digits) => {
                RawValue::from_string(digits).map_err(S::Error::custom)?.serialize(serializer)
            }
            None => serializer.collect_str(&self.0),
        }
    }
}
