//! The ways in which a text can be ambiguous, and the setting that resolves each of them.

use alloc::boxed::Box;
use core::fmt::{self, Display, Formatter};

/// Another way to read an ambiguous text, and the [`Reader`](crate::Reader) setting that selects it.
///
/// [`Error::hint`](crate::Error::hint) returns the hint for a text that was rejected, and
/// [`Parsed::hint`](crate::Parsed::hint) returns the hint for a square that was read as it was written.
/// `Display` describes the hint in words.
///
/// ```
/// # #[cfg(feature = "text")] {
/// use magic_square::Reader;
///
/// let text = "25 39 29 35 31 27 33 23 37";
/// let error = Reader::new().read(text).unwrap_err();
/// let order = error.hint().and_then(|hint| hint.order()).unwrap();
/// assert_eq!(Reader::new().order(order).read(text)?[0].order(), 3);
/// # }
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint(pub(crate) Ambiguity);

/// Every case that the reader cannot decide by itself. Each number is the order that resolves the case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ambiguity {
    /// A line of n² cells may be a whole square.
    Flattened(usize),
    /// Like `Flattened`, but each group of n² such lines may also be one larger square.
    FlattenedOrStacked(usize),
    /// Rows under a header may be squares, one after another.
    Stacked(usize),
    /// Empty rows and columns around a full square may be the blanks of a larger puzzle.
    Padding(usize),
    /// Long rows may hold several squares.
    SideBySide(usize),
    /// Like `SideBySide`, but the rows may also be a single square, whose order is the second number.
    SideBySideOrWhole(usize, usize),
    /// The last row and column may be the sums of the others.
    Sums(usize),
    /// A short word may be a blank, or a typo.
    Blank(Box<str>),
    /// A cell may be algebra. If it is short, it may also be a way to write a blank, and its text is
    /// kept.
    Letters(Option<Box<str>>),
}

impl Hint {
    /// Returns the order to pass to [`Reader::order`](crate::Reader::order), if the hint suggests one.
    pub fn order(&self) -> Option<usize> {
        match self.0 {
            Ambiguity::Flattened(order)
            | Ambiguity::FlattenedOrStacked(order)
            | Ambiguity::Stacked(order)
            | Ambiguity::Padding(order)
            | Ambiguity::SideBySide(order)
            | Ambiguity::SideBySideOrWhole(order, _)
            | Ambiguity::Sums(order) => Some(order),
            Ambiguity::Blank(_) | Ambiguity::Letters(_) => None,
        }
    }

    /// Returns a second order, if the text can be read in two ways that each need an order.
    pub fn other_order(&self) -> Option<usize> {
        match self.0 {
            Ambiguity::FlattenedOrStacked(order) => Some(order * order),
            Ambiguity::SideBySideOrWhole(_, order) => Some(order),
            _ => None,
        }
    }

    /// Returns `true` if the last row and column may be the sums of the others.
    ///
    /// Until the order is given, any verdict on such a square would be a guess.
    pub fn is_margin(&self) -> bool {
        matches!(self.0, Ambiguity::Sums(_))
    }

    /// Returns `true` if the cells may be letters or algebra, which a `classroom::Problem` accepts.
    pub fn is_algebra(&self) -> bool {
        matches!(self.0, Ambiguity::Letters(_))
    }

    /// Returns the text to pass to [`Reader::blank`](crate::Reader::blank), if the hint suggests one.
    pub fn blank(&self) -> Option<&str> {
        match &self.0 {
            Ambiguity::Blank(spelling) | Ambiguity::Letters(Some(spelling)) => Some(spelling),
            _ => None,
        }
    }
}

impl Display for Hint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let reading = match self.0 {
            Ambiguity::Flattened(_) | Ambiguity::FlattenedOrStacked(_) => {
                "each line is a flattened square"
            }
            Ambiguity::Stacked(_) => "they are squares, one after another",
            Ambiguity::Padding(_) => "the empty cells are blanks",
            Ambiguity::SideBySide(_) | Ambiguity::SideBySideOrWhole(..) => {
                "these are squares side by side"
            }
            Ambiguity::Sums(_) => "the last row and column are sums",
            Ambiguity::Blank(_) => {
                return f.write_str("write a blank as '.', or say how blanks are written");
            }
            Ambiguity::Letters(_) => {
                return f.write_str("letters can stand for unknown cells only in a problem");
            }
        };
        if let Some(other) = self.other_order() {
            write!(f, "if each line is one row of a square, give the order as {other}; ")?;
        }
        write!(f, "if {reading}, give the order as {}", self.order().unwrap_or_default())
    }
}
