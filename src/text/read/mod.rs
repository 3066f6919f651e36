//! Reading squares as people save and paste them, in one pass:
//!
//! 1. `decode`: bytes become text.
//! 2. `syntax`: comments and markup come off the lines, which leaves records.
//! 3. `cells`: a record becomes numbers, blanks and words.
//! 4. `table`: records become rows and titles, and rows become squares, by their shape alone.
//! 5. `titles`: all other text gives the rules of a square, or is kept in case it states one.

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

/// An input is read in pieces of this many bytes, which stay in the cache.
const PIECE: usize = 1 << 16;

/// Reads the squares in a file, whatever its layout.
///
/// For a single square, [`str::parse`] gives a [`Grid`], a [`MagicSquare`] or a [`Puzzle`] by the
/// same rules.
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
/// It takes any common separator and line end, in UTF-8 or in UTF-16 with its mark; titles, comments, order lines,
/// header rows and index columns; Markdown, LaTeX, JSON, ruled tables and bracketed literals; and
/// what MATLAB, Octave, R, NumPy and pandas print or save. A blank is `.`, `_`, `?`, `null`, `NaN`
/// or an empty cell. `docs/formats.md` in the package has the rules.
///
/// Whole numbers, decimals and fractions are read exactly. The shape of the rows decides how they
/// are read, and never whether they are magic. A typo, a missing row or a file with two valid readings is an error
/// that names the line and the cause.
///
/// # Limits
///
/// The order is at most 65,535, a number has at most 128 characters, and brackets nest at most 16
/// deep. Time and memory are linear in the input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Reader {
    order: Option<usize>,
    blanks: Vec<String>,
    sum: Option<String>,
    pub(crate) has_algebra: bool,
}

impl Reader {
    /// A reader that works out the order of each square.
    pub fn new() -> Self {
        Self::default()
    }

    /// States the order of every square.
    ///
    /// A flat list of n² cells is then a whole square, however it is wrapped. Without the order,
    /// that is so only for a lone line whose cells mostly lie in 1..=n². The order also settles the other
    /// cases that a [`Hint`](crate::Hint) names, such as a header of 1, 2, 3, … or a margin of sums.
    ///
    /// ```
    /// let squares = magic_square::Reader::new().order(2).read("5 6 7 8\n8 7 6 5")?;
    /// assert_eq!(squares.len(), 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn order(self, order: usize) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Adds a spelling of a blank, such as `0`, `-1` or `x`. A number counts in any notation.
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

    /// States the line sum of every square, which [`Parsed::sum`] then gives.
    ///
    /// It is text, so that `1,500` means here what it would mean in a cell of that square.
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
    /// It is all or nothing: one bad table fails the whole call. To keep the good squares of such a
    /// file, use [`stream`](Self::stream).
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the input has no square, or something in it is wrong, ambiguous or past a [limit](Self#limits)
    ///   ([`Error::Parse`]);
    /// - the stated order or sum cannot be used;
    /// - an allocation fails ([`Error::OutOfMemory`]).
    #[doc(alias("parse", "from_csv", "from_json", "load"))]
    pub fn read(&self, input: impl AsRef<[u8]>) -> Result<Vec<Parsed>, Error> {
        self.read_bytes(input.as_ref())
    }

    fn read_bytes(&self, bytes: &[u8]) -> Result<Vec<Parsed>, Error> {
        let (mut stream, mut squares) = (self.stream()?, Vec::new());
        for bytes in bytes.chunks(PIECE).map(Some).chain([None]) {
            let result = match bytes {
                Some(bytes) => stream.push(bytes),
                None => stream.finish(),
            };
            // The first fault in the text counts, so the pieces come before the result.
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
    /// Use it for an input that is too large to hold, or to go on after a table that has a typo.
    ///
    /// # Errors
    ///
    /// Returns an error if the stated order is out of range, or if the stated sum is not a number.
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

/// Reads exactly one puzzle, by the rules of a [`Reader`]. A sum after its rows has to be the magic
/// constant, as any other would be lost.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let square = Reader::new().only_square(text)?;
        let puzzle = square.to_puzzle()?;
        match square.sum().filter(|&sum| Some(sum) != magic_constant(puzzle.order())) {
            Some(sum) => Err(Error::at_line(
                square.line(),
                format!("a Puzzle cannot hold the stated sum, {sum}: use a Reader and Parsed::sum"),
            )),
            None => Ok(puzzle),
        }
    }
}
