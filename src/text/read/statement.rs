//! The rules that the text around a square states.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Error;
use crate::text::number::Fraction;
use crate::verify::Property;

/// What the titles and comments of one square say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    pub sum: Option<Fraction>,
    pub product: Option<Fraction>,
    /// A line total that may be a sum or a product, as in `Target: 30`.
    pub constant: Option<Fraction>,
    /// Whether all lines have the same product, even if its value is not given.
    pub is_multiplicative: bool,
    /// The numbers to use. It is empty if the text does not list them.
    pub numbers: Vec<Interval>,
    pub properties: Vec<Property>,
    pub unread: Vec<Unread>,
    /// The error to report if the text states two different totals of the same kind. It is reported only
    /// if the rule is used, so a caller can still override the rule.
    pub totals_conflict: Option<Error>,
    /// The same for two different lists of numbers.
    pub lists_conflict: Option<Error>,
}

/// The numbers from `first` to `last`, in steps of `step`, which is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub first: Fraction,
    pub last: Fraction,
    pub step: Fraction,
    pub has_only_primes: bool,
}

/// A sentence that was not understood, but that may state a rule.
#[derive(Clone, Debug)]
pub(crate) struct Unread {
    pub line: usize,
    /// The sentence, ready to be quoted in a message.
    pub quote: String,
    /// Whether it has a word such as "odd" or "prime", which restricts the numbers.
    pub is_restricting: bool,
    /// The numbers in it. `None` stands for one whose value is not known.
    pub numbers: Vec<Option<Fraction>>,
    /// The first number that follows a word such as "total", and so may be the line sum.
    pub total: Option<Fraction>,
}

impl Unread {
    /// The error for a puzzle that starts on `line`, if this sentence may or may not give its sum.
    pub fn may_be_sum(&self, line: usize) -> Error {
        let message = format!(
            "the input is ambiguous: the number on line {} may be this puzzle's line sum; give the sum, or write it just above the puzzle, as in 'sum 30'",
            self.line,
        );
        Error::at_line(line, message)
    }
}
