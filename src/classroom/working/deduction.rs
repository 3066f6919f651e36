//! One step of a worked solution.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use crate::classroom::wording::Phrase;
use crate::text::Fraction;
use crate::wording::Language;

/// One cell of a worked solution, from [`Problem::explain`](crate::classroom::Problem::explain) or
/// [`Tutor::explain`](crate::classroom::Tutor::explain).
///
/// `Display` writes the cell, its value and the reason, and counts rows and columns from 1. Its serde
/// form has the fields `position`, `value` and `reason`. A whole value is serialised as a number, and
/// any other value as a string.
///
/// ```
/// let steps = magic_square::classroom::Tutor::new().explain(&"8 1 6\n3 5 .\n4 9 2".parse()?)?;
/// assert_eq!((steps[0].position(), steps[0].value()), ((1, 2), 7.into()));
/// assert_eq!(steps[0].to_string(), "row 2, column 3 is 7 (row 2: 15 − 3 − 5 = 7)");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Deduction {
    pub(super) position: (usize, usize),
    pub(super) value: Fraction,
    pub(super) reason: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) language: Language,
}

impl Deduction {
    /// Returns the `(row, column)` of the cell that is filled, counted from 0.
    pub fn position(&self) -> (usize, usize) {
        self.position
    }

    /// Returns the number that goes in the cell.
    pub fn value(&self) -> Fraction {
        self.value
    }

    /// Returns the reason as text, in which rows and columns count from 1. The wording may change
    /// between releases.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl Display for Deduction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = &self.language.say(Phrase::Cell(self.position.0, self.position.1));
        let value = &format!("{:#}", self.value.spelled());
        f.write_str(&self.language.say(Phrase::Deduction { cell, value, reason: &self.reason }))
    }
}
