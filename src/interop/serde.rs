//! Support for serde. A square is stored as a sequence of rows, and is validated when it is
//! deserialised.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::SerializeStructVariant;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::{Grid, Puzzle};
use crate::square::MagicSquare;
use crate::support::wide::Wide;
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

/// Serialises in the same form as a [`Grid`].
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
///
/// TOML has no null, so it cannot store the blanks in this form. In TOML, store the puzzle as text
/// instead:
///
/// ```
/// # #[cfg(feature = "text")] {
/// use magic_square::Puzzle;
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Level {
///     puzzle: String,
/// }
///
/// let puzzle: Puzzle = "8 1 .; . 5 .; . . .".parse()?;
/// let file = toml::to_string(&Level { puzzle: puzzle.to_string() })?;
/// let level: Level = toml::from_str(&file)?;
/// assert_eq!(level.puzzle.parse::<Puzzle>()?, puzzle);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

/// The serialised form of a [`Report`]. Each field is named after the method that returns it.
#[derive(Serialize)]
#[serde(rename = "Report")]
struct ReportForm<'a> {
    order: usize,
    passed: bool,
    is_magic: bool,
    is_normal: Option<bool>,
    expected_sum: Wide,
    row_sums: Vec<Wide>,
    column_sums: Vec<Wide>,
    diagonal_sums: [Wide; 2],
    defects: &'a [Defect],
    is_truncated: bool,
}

/// A struct whose fields are named after the report's methods: `order`, `passed`, `is_magic`,
/// `is_normal`, `expected_sum`, `row_sums`, `column_sums`, `diagonal_sums`, `defects` and
/// `is_truncated`.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = ReportForm {
            order: self.order(),
            passed: self.passed(),
            is_magic: self.is_magic(),
            is_normal: self.is_normal(),
            expected_sum: Wide(self.expected_sum()),
            row_sums: self.row_sums().iter().copied().map(Wide).collect(),
            column_sums: self.column_sums().iter().copied().map(Wide).collect(),
            diagonal_sums: self.diagonal_sums().map(Wide),
            defects: self.defects(),
            is_truncated: self.is_truncated(),
        };
        form.serialize(serializer)
    }
}

/// An enum variant with its fields. The name of the variant is in kebab case.
impl<L: Serialize> Serialize for Defect<L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(serializer, |&number| Wide(number))
    }
}

impl<L: Serialize, N> Defect<L, N> {
    /// Serialises as a derived impl would, but with each number replaced by `form(number)`.
    pub(crate) fn serialize_with<'a, S: Serializer, F: Serialize>(
        &'a self,
        serializer: S,
        form: impl Fn(&'a N) -> F,
    ) -> Result<S::Ok, S::Error> {
        macro_rules! variant {
            ($index:literal, $name:literal, $($field:ident: $value:expr),*) => {{
                let len = [$(stringify!($field)),*].len();
                let mut fields = serializer.serialize_struct_variant("Defect", $index, $name, len)?;
                $(fields.serialize_field(stringify!($field), &$value)?;)*
                fields.end()
            }};
        }
        match self {
            Self::WrongSum { line, sum, expected } => {
                variant!(0, "wrong-sum", line: line, sum: form(sum), expected: form(expected))
            }
            Self::WrongCommonSum { sum, expected, is_constant } => {
                variant!(1, "wrong-common-sum", sum: form(sum), expected: form(expected), is_constant: is_constant)
            }
            Self::NotWhole => serializer.serialize_unit_variant("Defect", 2, "not-whole"),
            Self::OutOfRange { value, greatest } => {
                variant!(3, "out-of-range", value: form(value), greatest: Wide(*greatest))
            }
            Self::Repeated { value } => variant!(4, "repeated", value: form(value)),
            Self::Missing { value } => variant!(5, "missing", value: form(value)),
            Self::WrongProduct { line, product, expected } => {
                variant!(6, "wrong-product", line: line, product: form(product), expected: form(expected))
            }
            Self::WrongCommonProduct { product, expected } => {
                variant!(7, "wrong-common-product", product: form(product), expected: form(expected))
            }
            Self::NotListed { value } => variant!(8, "not-listed", value: form(value)),
            Self::Overused { value, listed } => {
                variant!(9, "overused", value: form(value), listed: listed)
            }
            Self::LacksProperty { property } => variant!(10, "lacks-property", property: property),
            Self::WrongLetter { row, column, value, expected } => {
                variant!(11, "wrong-letter", row: row, column: column, value: form(value), expected: form(expected))
            }
        }
    }
}
