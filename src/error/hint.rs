//! Where a text has two readings, and what would settle each.

use alloc::boxed::Box;
use core::fmt::{self, Display, Formatter};

/// Another way to read a text, and the setting of a [`Reader`](crate::Reader) that chooses it.
///
/// It comes with a refusal, from [`Error::hint`](crate::Error::hint), or with a square that was
/// read as it stands, from [`Parsed::hint`](crate::Parsed::hint). `Display` puts it in words.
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

/// Every case in which the reader has to be told. Each number is the order that settles it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ambiguity {
    /// A line of n² cells may be a whole square.
    Flattened(usize),
    /// The same, or else each n² of those lines are one square.
    FlattenedOrStacked(usize),
    /// Rows under a header may be squares, one after another.
    Stacked(usize),
    /// Empty rows and columns round a full square may be the blanks of a larger puzzle.
    Padding(usize),
    /// Long rows may hold several squares.
    SideBySide(usize),
    /// The same, or else they are one square of the second order.
    SideBySideOrWhole(usize, usize),
    /// The last row and column may be the sums of the others.
    Sums(usize),
    /// A short word may be a blank, or a typo.
    Blank(Box<str>),
    /// A cell may be algebra, or if it is short a blank that is spelled so.
    Letters(Option<Box<str>>),
}

impl Hint {
    /// The order to give to [`Reader::order`](crate::Reader::order), if that is the setting.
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

    /// The order that picks the other reading, where each of two needs its order.
    pub fn other_order(&self) -> Option<usize> {
        match self.0 {
            Ambiguity::FlattenedOrStacked(order) => Some(order * order),
            Ambiguity::SideBySideOrWhole(_, order) => Some(order),
            _ => None,
        }
    }

    /// Whether the last row and column may be the sums of the others. A verdict on such a square
    /// would be a guess, until the order is given.
    pub fn is_margin(&self) -> bool {
        matches!(self.0, Ambiguity::Sums(_))
    }

    /// Whether the cells may be letters or algebra, which a `classroom::Problem` takes.
    pub fn is_algebra(&self) -> bool {
        matches!(self.0, Ambiguity::Letters(_))
    }

    /// The spelling to give to [`Reader::blank`](crate::Reader::blank), if that is the setting.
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
