//! The serde form: a sequence of rows, which is checked on the way in.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::{Grid, Puzzle};
use crate::square::MagicSquare;
use crate::value::Value;
use crate::verify::{Defect, Report};

/// A sequence of rows, each a sequence of integers.
impl<T: Value + Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// Fails unless the rows form a square.
impl<'de, T: Value + Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::<Vec<T>>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// As a [`Grid`].
///
/// ```
/// use magic_square::{MagicSquare, generate};
///
/// let json = serde_json::to_string(&generate(3)?)?;
/// assert_eq!(json, "[[8,1,6],[3,5,7],[4,9,2]]");
/// assert!(serde_json::from_str::<MagicSquare>("[[1,2],[3,4]]").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<T: Value + Serialize> Serialize for MagicSquare<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().serialize(serializer)
    }
}

/// Fails unless the rows form a magic square.
impl<'de, T: Value + Deserialize<'de>> Deserialize<'de> for MagicSquare<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Grid::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

/// A sequence of rows, each a sequence of optional integers.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// Fails unless the rows form a square.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::<Vec<_>>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// What a [`Report`] gives, under the names of its methods.
#[derive(Serialize)]
#[serde(rename = "Report")]
struct ReportForm<'a> {
    order: usize,
    passed: bool,
    is_magic: bool,
    is_normal: Option<bool>,
    expected_sum: i128,
    row_sums: &'a [i128],
    column_sums: &'a [i128],
    diagonal_sums: [i128; 2],
    defects: &'a [Defect],
    is_truncated: bool,
}

/// A record with a field for each of its answers: `order`, `passed`, `is_magic`, `is_normal`,
/// `expected_sum`, `row_sums`, `column_sums`, `diagonal_sums`, `defects` and `is_truncated`.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = ReportForm {
            order: self.order(),
            passed: self.passed(),
            is_magic: self.is_magic(),
            is_normal: self.is_normal(),
            expected_sum: self.expected_sum(),
            row_sums: self.row_sums(),
            column_sums: self.column_sums(),
            diagonal_sums: self.diagonal_sums(),
            defects: self.defects(),
            is_truncated: self.is_truncated(),
        };
        form.serialize(serializer)
    }
}
