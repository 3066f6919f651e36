//! Reading squares in the forms that people save and paste. The input goes through these stages in one
//! pass:
//!
//! 1. `decode` turns bytes into text.
//! 2. `syntax` removes comments and markup from the lines. What is left of a line is called a record.
//! 3. `cells` splits a record into numbers, blanks and words.
//! 4. `table` turns records into rows and titles, and rows into squares. It looks only at their shape.
//! 5. `titles` reads the rules of a square from all other text. Text that it does not understand is
//!    kept, in case it states a rule.

pub(crate) mod cells;
mod decode;
mod fault;
pub(crate) mod parsed;
pub(crate) mod statement;
pub(crate) mod stream;
mod syntax;
mod table;
mod titles;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

pub use parsed::Parsed;
use stream::{Piece, Stream};

use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::square::MagicSquare;
use crate::support::memory;
use crate::support::order::magic_constant;
use crate::value::Value;

const MAX_ORDER: usize = 65_535;

/// An input is read in pieces of this many bytes, which are small enough to stay in the CPU cache.
const PIECE: usize = 1 << 16;

/// Reads the squares in a file, whatever its layout.
///
/// To read a single square, you can also use [`str::parse`]. It follows the same rules, and returns a
/// [`Grid`], a [`MagicSquare`] or a [`Puzzle`].
///
/// ```
/// use magic_square::{Grid, Reader};
///
/// let file = b"Lo Shu\r\n4,9,2\r\n3,5,7\r\n8,1,6\r\n\r\nA = [1 2; 3 4];\r\n";
/// let squares = Reader::new().read(file)?;
/// assert_eq!(squares[0].to_grid::<u8>()?[(0, 1)], 9);
/// assert_eq!(squares[1].order(), 2);
///
/// let error = "8 1 6\n3 5O 7\n4 9 2".parse::<Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, cell 2: '5O' is not a number");
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// # What it reads
///
/// You do not have to name the format. The [manual](crate::manual::formats) has the full rules. In
/// short, the reader accepts:
///
/// - UTF-8, and UTF-16 with a byte-order mark;
/// - all common separators and line ends;
/// - titles, comments, header rows, index columns, and a line that gives the order above a square;
/// - Markdown, LaTeX, JSON, ruled tables and array literals in brackets;
/// - what MATLAB, Octave, R, NumPy and pandas print or save.
///
/// Whole numbers, decimals and fractions are read exactly.
///
/// In a puzzle, a blank can be an empty cell, `null`, `None`, `NaN`, `NA`, or a cell with no letter or
/// digit, such as `.`, `?`, `-` or `□`. However, `+`, `=`, a spreadsheet's `###` and an ellipsis are
/// never blanks. Use [`blank`](Self::blank) to add other spellings.
///
/// A [title](crate::manual::formats#titles) is any text around a square, such as a heading, a comment or
/// a JSON key. It can state the sum (`Sum = 30`), the product, the numbers to use or a property, in
/// English or Chinese.
///
/// # Guarantees
///
/// The shape of a text decides how it is read. Its size never does, and neither does whether its squares
/// are magic. A typo, a missing row or an [ambiguous input](crate::manual::formats#ambiguous-input) is
/// an error that names the line and the cause. The reader also makes two promises:
///
/// 1. **No row is skipped.** A line that has the shape of a row is read as a row or a header, or is
///    reported as an error, unless it is a title that the reader understands.
/// 2. **No rule is lost.** A title that may state a rule is either understood, or stops the solver if
///    the answer could depend on it. This applies when you solve the square as a `classroom::Problem`,
///    which keeps the rules. A [`Grid`] or a [`Puzzle`] holds only the cells.
///
/// # Limits
///
/// The order is at most 65,535, a number has at most 128 characters, and brackets can be nested at most
/// 16 deep. The clue triples in one file can stand for at most 1,048,576 cells. Time and memory are
/// linear in the size of the input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Reader {
    order: Option<usize>,
    blanks: Vec<String>,
    sum: Option<String>,
    pub(crate) has_algebra: bool,
}

impl Reader {
    /// Creates a reader that works out the order of each square from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the order of every square in the input.
    ///
    /// A flat list of n² cells is then read as one square, wherever its lines are broken. Without the
    /// order, such a list must be on a single line. That line must either follow a line that gives the
    /// order, or be the only row, with more than two thirds of its cells blank or in 1..=n².
    ///
    /// The order also decides the other ambiguous cases that a [`Hint`](crate::Hint) describes, such as
    /// a header of 1, 2, 3, …, or a last row and column that hold sums.
    ///
    /// ```
    /// let squares = magic_square::Reader::new().order(2).read("5 6 7 8\n8 7 6 5")?;
    /// assert_eq!(squares.len(), 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn order(self, order: usize) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Adds a way to write a blank, such as `0`, `-1` or `x`. A number matches by value, so `0` also
    /// matches `0.0`.
    ///
    /// ```
    /// let squares = magic_square::Reader::new().blank("0").blank("x").read("8 0 6\n3 x 7\n4 9 2")?;
    /// assert_eq!(squares[0].to_puzzle()?.clue_count(), 7);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn blank(mut self, spelling: &str) -> Self {
        self.blanks.push(spelling.into());
        self
    }

    /// Sets the line sum of every square in the input. [`Parsed::sum`] then returns it.
    ///
    /// The sum is passed as text, so that a number such as `1,500` means the same as it would in a cell
    /// of that square.
    ///
    /// ```
    /// let squares = magic_square::Reader::new().sum("1,500").read("800 . .\n. . .\n. . .")?;
    /// assert_eq!(squares[0].sum(), Some(1500));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn sum(self, sum: &str) -> Self {
        Self { sum: Some(sum.into()), ..self }
    }

    /// Reads one or more squares from bytes or text.
    ///
    /// One bad table makes the whole call fail. To keep the good squares of such a file, use
    /// [`stream`](Self::stream).
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the input has no square, or something in it is wrong, is ambiguous or exceeds a
    ///   [limit](Self#limits) ([`Error::Parse`]);
    /// - the order or the sum that was set is not valid, as described for [`stream`](Self::stream);
    /// - an allocation fails ([`Error::OutOfMemory`]).
    #[doc(alias("parse", "from_csv", "from_json", "load"))]
    pub fn read(&self, input: impl AsRef<[u8]>) -> Result<Vec<Parsed>, Error> {
        self.read_bytes(input.as_ref())
    }

    fn read_bytes(&self, bytes: &[u8]) -> Result<Vec<Parsed>, Error> {
        let mut stream = self.stream()?;
        let mut squares = Vec::new();
        // `None` marks the end of the input.
        for bytes in bytes.chunks(PIECE).map(Some).chain([None]) {
            let result = match bytes {
                Some(bytes) => stream.push(bytes),
                None => stream.finish(),
            };
            // The first error in the text is the one to report, so check the pieces before `result`.
            while let Some(piece) = stream.next_piece() {
                match piece {
                    Piece::Square(square) => memory::push(&mut squares, square)?,
                    Piece::Fault(error) => return Err(error),
                    Piece::Row(_) => {}
                }
            }
            result?;
        }
        Ok(squares)
    }

    /// Starts to read an input piece by piece.
    ///
    /// Use this for an input that is too large to keep in memory, or to continue after a table that has
    /// a typo.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the [order](Self::order) is 0 ([`Error::ZeroOrder`]);
    /// - the order is above 65,535 ([`Error::LimitExceeded`]);
    /// - the [sum](Self::sum) is not a number ([`Error::InvalidArgument`]).
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Reader, stream::Piece};
    ///
    /// let file = "8 1 6\n3 5 7\n4 9 2\n\n2 7 6\n9 5O 1\n4 3 8\n\n4 9 2\n3 5 7\n8 1 6\n";
    /// assert!(Reader::new().read(file).is_err());
    ///
    /// let mut stream = Reader::new().stream()?;
    /// stream.push(file.as_bytes())?;
    /// stream.finish()?;
    /// let (mut squares, mut faults) = (Vec::new(), Vec::new());
    /// while let Some(piece) = stream.next_piece() {
    ///     match piece {
    ///         Piece::Square(square) => squares.push(square),
    ///         Piece::Fault(error) => faults.push(error),
    ///         _ => {}
    ///     }
    /// }
    /// assert_eq!((squares.len(), faults.len()), (2, 1));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn stream(&self) -> Result<Stream, Error> {
        Stream::new(self)
    }

    /// Reads a text that must contain exactly one square.
    pub(crate) fn only_square(&self, text: &str) -> Result<Parsed, Error> {
        let mut squares = self.read(text)?;
        if let Some(second) = squares.get(1) {
            return Err(Error::at_line(
                second.line(),
                "a second square starts here, but only one was expected",
            ));
        }
        Ok(squares.swap_remove(0))
    }
}

/// Reads exactly one square, by the rules of a [`Reader`].
impl<T: Value> FromStr for Grid<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().only_square(text)?.to_grid()
    }
}

/// Reads exactly one square, by the rules of a [`Reader`], and checks that it is magic.
impl<T: Value> FromStr for MagicSquare<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<Grid<T>>()?.try_into()
    }
}

/// Reads exactly one puzzle, by the rules of a [`Reader`].
///
/// If the text states a line sum, it must be the magic constant. A `Puzzle` does not store a sum, so any
/// other sum would be lost.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let square = Reader::new().only_square(text)?;
        let puzzle = square.to_puzzle()?;
        if let Some(sum) = square.sum()
            && Some(sum) != magic_constant(puzzle.order())
        {
            return Err(Error::at_line(
                square.line(),
                format!("a Puzzle cannot hold the stated sum, {sum}: use a Reader and Parsed::sum"),
            ));
        }
        Ok(puzzle)
    }
}
