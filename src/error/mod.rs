//! The error type of this crate.

pub(crate) mod hint;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub use hint::Hint;

/// The error type of this crate.
///
/// Fields that hold a row or a column count from 0, like the rest of the API. Messages and positions in
/// a text count from 1. Messages may be reworded in any release, so match on the variant instead of the
/// message.
///
/// ```
/// use magic_square::{Construction, Error, Lux};
///
/// let error = Lux.build(8).unwrap_err();
/// assert!(matches!(error, Error::UnsupportedOrder { order: 8, .. }));
/// assert_eq!(
///     error.to_string(),
///     "the lux method needs an order of the form 4k + 2 (6, 10, 14, …), not 8; try 6 or 10",
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The order is 0.
    #[error("order 0 has no cells: a square needs an order of at least 1")]
    ZeroOrder,

    /// It is proved that no such square exists. For example, there is no normal magic square of order 2.
    #[error("no {} of order {order} exists{}", square_of_kind(kind), suggest(nearest))]
    #[non_exhaustive]
    NoSuchSquare {
        /// The kind of square, in words.
        kind: &'static str,
        /// The order that was asked for.
        order: usize,
        /// The closest orders that would work.
        nearest: Vec<usize>,
    },

    /// The method does not support this order, although another method might.
    #[error("the {method} method needs {needs}, not {order}{}", suggest(nearest))]
    #[non_exhaustive]
    UnsupportedOrder {
        /// The name of the method.
        method: String,
        /// The order that was asked for.
        order: usize,
        /// The orders that the method supports, in words.
        needs: String,
        /// The closest orders that would work, where they are known.
        nearest: Vec<usize>,
    },

    /// The method cannot create a [`LazySquare`](crate::LazySquare).
    #[error("the {method} method has no lazy form: build the whole square instead")]
    #[non_exhaustive]
    NoClosedForm {
        /// The name of the method.
        method: String,
    },

    /// The input exceeds one of the documented limits.
    #[error("{quantity} is {found}, but the limit is {limit}")]
    #[non_exhaustive]
    LimitExceeded {
        /// What is limited, in words.
        quantity: &'static str,
        /// The amount that was asked for.
        found: u128,
        /// The largest amount that is accepted.
        limit: u128,
    },

    /// A value does not fit in the cell type.
    #[error("the value {value} does not fit {cell_type}: {}", wider_type(*value))]
    #[non_exhaustive]
    CellOverflow {
        /// The value that does not fit.
        value: i128,
        /// The name of the cell type.
        cell_type: &'static str,
    },

    /// An allocation failed.
    #[error("the system refused to allocate {bytes} bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the allocation.
        bytes: u128,
    },

    /// A buffer or a list of cells has the wrong length.
    #[error("expected {}, found {found}", plural(*expected, "cell"))]
    #[non_exhaustive]
    WrongLength {
        /// The length that the order requires.
        expected: u64,
        /// The length that was given.
        found: usize,
    },

    /// The rows differ in length.
    #[error("row {} has {}, expected {expected}", row + 1, plural(*found as u64, "cell"))]
    #[non_exhaustive]
    RaggedRows {
        /// The first row that has a different length.
        row: usize,
        /// The length of the other rows.
        expected: usize,
        /// The length of this row.
        found: usize,
    },

    /// The numbers of rows and of columns differ.
    #[error("{} of {}: not square", plural(*rows as u64, "row"), plural(*columns as u64, "cell"))]
    #[non_exhaustive]
    NotSquare {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        columns: usize,
    },

    /// A row lies outside the square.
    #[error("there is no row {} in a square of order {order}", *row as u128 + 1)]
    #[non_exhaustive]
    RowOutOfRange {
        /// The row that was asked for.
        row: usize,
        /// The order of the square.
        order: usize,
    },

    /// The lines of a grid or a cube do not all have the same sum.
    #[error("the {shape} is not magic: {defect}")]
    #[non_exhaustive]
    NotMagic {
        /// The first wrong line, in words. A [`Verifier`](crate::Verifier) gives a fuller report.
        defect: String,
        /// What was checked, in words: a square or a cube.
        shape: &'static str,
    },

    /// An argument cannot be used, for the reason given.
    #[error("{message}")]
    #[non_exhaustive]
    InvalidArgument {
        /// What is wrong, and what would work.
        message: String,
    },

    /// A clue of a puzzle is not one of the allowed values, or is used too often.
    #[error("the clue {written} in row {}, column {} {reason}", row + 1, column + 1)]
    #[non_exhaustive]
    InvalidClue {
        /// The row of the clue.
        row: usize,
        /// The column of the clue.
        column: usize,
        /// The clue.
        value: i64,
        /// The clue as text. This differs from `value` if the cells are multiples of a unit, such as
        /// tenths.
        written: String,
        /// What is wrong with it.
        reason: String,
    },

    /// It is proved that the puzzle has no solution under the rules that were set.
    #[error("the puzzle has no solution with {values}{}", reason.as_ref().map_or(String::new(), |reason| format!(": {reason}")))]
    #[non_exhaustive]
    NoSolution {
        /// The numbers that were allowed, in words.
        values: String,
        /// The reason in words, if there is a short one.
        reason: Option<String>,
    },

    /// A search was cancelled, or ran out of budget, before it had the whole answer.
    #[error("the search gave up before it had an answer; a larger budget may find one")]
    GaveUp,

    /// Any numbers are allowed and the clues do not determine every cell, so there is no single answer.
    #[error(
        "too few clues: these cells are not determined: {}{}",
        name_cells(free),
        on_lines(notes)
    )]
    #[non_exhaustive]
    TooFewClues {
        /// The `(row, column)` of each free cell, in reading order.
        free: Vec<(usize, usize)>,
        /// What could still be determined, in words: the sum, or the cells that are forced.
        notes: Vec<String>,
    },

    /// A title may state a rule that could not be read, and the answer would depend on that rule.
    ///
    /// To go on, state the rule with the method `sum`, `product` or `numbers` of the
    /// [`Problem`](crate::classroom::Problem). If the title states no rule, call its method `values`.
    #[error("line {line}: the title \"{sentence}\" may state a rule, but it was not understood")]
    #[non_exhaustive]
    UnreadTitle {
        /// The line of the text, counted from 1.
        line: usize,
        /// The sentence, escaped and shortened to one line.
        sentence: String,
    },

    /// A count or a full listing could never finish.
    #[error("there are too many squares of order {order} to enumerate: {reason}")]
    #[non_exhaustive]
    TooManySquares {
        /// The order that was asked for.
        order: usize,
        /// How large the search would be.
        reason: String,
    },

    /// The text could not be parsed as what was asked for.
    #[error("{}{message}{}", place(*line, *cell), advise(hint))]
    #[non_exhaustive]
    Parse {
        /// The line of the text, counted from 1, or `None` if the error is not in one particular line.
        line: Option<usize>,
        /// The cell within that line's row, counted from 1, or `None` if the error is not in one
        /// particular cell.
        cell: Option<usize>,
        /// The cause.
        message: String,
        /// A setting of the reader that may make the text readable.
        hint: Option<Hint>,
    },

    /// A failure in another crate's [`Construction`](crate::Construction).
    #[error("{message}")]
    #[non_exhaustive]
    Custom {
        /// The cause.
        message: String,
    },

    /// It is proved that no such cube or hypercube exists.
    #[error(
        "no normal {kind} cube of order {order} and dimension {dimension} exists{}",
        suggest(nearest)
    )]
    #[non_exhaustive]
    NoSuchCube {
        /// The class of cube, in words.
        kind: &'static str,
        /// The order that was asked for.
        order: usize,
        /// The dimension that was asked for.
        dimension: usize,
        /// The closest orders that would work.
        nearest: Vec<usize>,
    },
}

impl Error {
    /// Creates an [`Error::UnsupportedOrder`], for use in your own
    /// [`Construction`](crate::Construction).
    ///
    /// ```
    /// let error = magic_square::Error::unsupported_order("knight", 4, "an odd order");
    /// assert_eq!(error.to_string(), "the knight method needs an odd order, not 4");
    /// ```
    pub fn unsupported_order(
        method: impl Into<String>,
        order: usize,
        needs: impl Into<String>,
    ) -> Self {
        Self::UnsupportedOrder {
            method: method.into(),
            order,
            needs: needs.into(),
            nearest: Vec::new(),
        }
    }

    /// Creates an [`Error::Custom`], for use in your own [`Construction`](crate::Construction).
    ///
    /// ```
    /// assert_eq!(magic_square::Error::custom("no seed square").to_string(), "no seed square");
    /// ```
    pub fn custom(message: impl Into<String>) -> Self {
        Self::Custom { message: message.into() }
    }

    /// Returns the [`Hint`] of an [`Error::Parse`], if it has one.
    pub fn hint(&self) -> Option<&Hint> {
        match self {
            Self::Parse { hint, .. } => hint.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::InvalidArgument { message: message.into() }
    }

    pub(crate) fn too_few_clues(free: Vec<(usize, usize)>) -> Self {
        Self::TooFewClues { free, notes: Vec::new() }
    }

    #[cold]
    pub(crate) fn overflow<T>(value: i128) -> Self {
        Self::CellOverflow { value, cell_type: core::any::type_name::<T>() }
    }
}

/// Returns [`Error::LimitExceeded`] if `found` is above `limit`.
#[inline]
pub(crate) fn check_limit(quantity: &'static str, found: u64, limit: u64) -> Result<(), Error> {
    if found > limit {
        return Err(Error::LimitExceeded { quantity, found: found.into(), limit: limit.into() });
    }
    Ok(())
}

/// Formats a count with its noun, such as `1 cell` or `2 cells`.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats a list of cells, such as `row 1, column 2; row 3, column 1`. A long list is truncated.
pub(crate) fn name_cells(cells: &[(usize, usize)]) -> String {
    const MOST_NAMED: usize = 32;

    let mut names = Vec::new();
    for (row, column) in cells.iter().take(MOST_NAMED) {
        names.push(format!("row {}, column {}", row + 1, column + 1));
    }
    if cells.len() > MOST_NAMED {
        names.push(format!("and {} more", cells.len() - MOST_NAMED));
    }
    names.join("; ")
}

/// Puts each note on a new line.
fn on_lines(notes: &[String]) -> String {
    notes.iter().flat_map(|note| ["\n", note]).collect()
}

fn square_of_kind(kind: &str) -> String {
    if kind.ends_with("square") { kind.into() } else { format!("{kind} square") }
}

fn suggest(nearest: &[usize]) -> String {
    match nearest {
        [] => String::new(),
        [only] => format!("; try {only}"),
        [below, above, ..] => format!("; try {below} or {above}"),
    }
}

fn advise(hint: &Option<Hint>) -> String {
    hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"))
}

/// Names the narrowest cell type that can hold `value`. It is unsigned unless the value is negative.
fn wider_type(value: i128) -> String {
    let holds = |bits: &u32| (-(1 << (bits - 1))..1 << bits).contains(&value);
    let sign = if value < 0 { 'i' } else { 'u' };
    match [8, 16, 32, 64].into_iter().find(holds) {
        Some(bits) => format!("{sign}{bits} would hold it"),
        None => "no cell type holds more than 64 bits".into(),
    }
}

fn place(line: Option<usize>, cell: Option<usize>) -> String {
    match (line, cell) {
        (Some(line), Some(cell)) => format!("line {line}, cell {cell}: "),
        (Some(line), None) => format!("line {line}: "),
        (None, _) => String::new(),
    }
}
