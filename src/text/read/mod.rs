//! Reading squares as people save and paste them, in three stages:
//!
//! 1. `cells`: bytes become text, and a record becomes numbers, blanks and words.
//! 2. `syntax`: comments and markup come off the lines, which leaves events.
//! 3. `table`: events become rows and titles, and rows become squares.

mod cells;
mod fault;
mod margins;
mod parsed;
mod syntax;
mod table;

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

pub use parsed::Parsed;

use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::grid::Puzzle;
use crate::square::MagicSquare;
use crate::support::order::cell_count;
use crate::value::Value;
use cells::number::{Field, field};
use cells::{Cell, Cells, decode};
use syntax::{Commented, foreign};
use table::Tables;

const MAX_ORDER: usize = 65_535;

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
/// assert_eq!(error.to_string(), "line 2, cell 2: '5O' is no integer");
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// It takes any common separator, line end and Unicode encoding; titles, comments, order lines,
/// header rows and index columns; Markdown, LaTeX, JSON, ruled tables and bracketed literals; and
/// what MATLAB, Octave, R, NumPy and pandas print or save. A blank is `.`, `_`, `?`, `null`, `NaN`
/// or an empty cell. `docs/formats.md` in the package has the rules.
///
/// Numbers are read exactly. A typo, a missing row or a file with two valid readings is an error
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
}

impl Reader {
    /// A reader that works out the order of each square.
    pub fn new() -> Self {
        Self::default()
    }

    /// States the order of every square.
    ///
    /// A flat list of n² cells is then a whole square, however it is wrapped. Without the order,
    /// that is so only for a lone line that holds exactly 1..=n². The order also settles the other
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

    /// Reads one or more squares from bytes or text.
    ///
    /// # Errors
    ///
    /// There is no square, something in the input is wrong, ambiguous or past a
    /// [limit](Self#limits) ([`Error::Parse`]), the stated order is out of range, or memory is
    /// refused.
    pub fn read(&self, input: impl AsRef<[u8]>) -> Result<Vec<Parsed>, Error> {
        self.read_bytes(input.as_ref())
    }

    /// The input as text, with one spelling for each digit, sign and space.
    #[cfg(feature = "classroom")]
    pub(crate) fn decode(bytes: &[u8]) -> Result<alloc::borrow::Cow<'_, str>, Error> {
        decode::decode(bytes)
    }

    fn read_bytes(&self, bytes: &[u8]) -> Result<Vec<Parsed>, Error> {
        if let Some(order) = self.order {
            cell_count(order)?;
            check_limit("the order to read", order as u64, MAX_ORDER as u64)?;
        }
        // Numbers become blanks last, as they may also be labels, order lines or a closing 0.
        let (mut words, mut numbers) = (Vec::new(), Vec::new());
        for spelling in &self.blanks {
            let spelling = decode::decode(spelling.trim().as_bytes())?;
            match field(&spelling, false) {
                Field::Number(value, _) => numbers.push(Cell::Number(value)),
                Field::Empty => {}
                _ => words.push(spelling.into_owned()),
            }
        }
        let text = decode::with_blanks(decode::decode(bytes)?, &words)?;
        let mut squares = self.read_text(&text).map_err(|error| match error {
            Error::Parse { .. } => foreign::refusal(&text).unwrap_or(error),
            _ => error,
        })?;
        for square in squares.iter_mut().filter(|_| !numbers.is_empty()) {
            let blanked = |cell| if numbers.contains(&cell) { Cell::Blank } else { cell };
            square.cells = Cells::collect(square.cells.iter().map(blanked))?;
        }
        Ok(squares)
    }

    fn read_text(&self, text: &str) -> Result<Vec<Parsed>, Error> {
        // A square behind comment marks counts only if there is no other.
        for commented in [Commented::Skip, Commented::Read] {
            let mut tables = Tables::new(self.order);
            syntax::scan(text, commented, &mut |event| tables.take(event))?;
            let squares = tables.finish()?;
            if !squares.is_empty() {
                return Ok(squares);
            }
            if text.lines().any(foreign::is_oeis) {
                break;
            }
        }
        Err(Error::in_text(if text.contains("{\"") {
            "no square found: in JSON, a square is a list of rows, and not cells under keys"
        } else {
            "no square found"
        }))
    }
}

fn only_square(text: &str) -> Result<Parsed, Error> {
    let mut squares = Reader::new().read(text)?;
    if let Some(second) = squares.get(1) {
        return Err(Error::at_line(
            second.line(),
            "a second square starts here, but one was expected",
        ));
    }
    Ok(squares.swap_remove(0))
}

/// Reads exactly one square, by the rules of a [`Reader`].
impl<T: Value> FromStr for Grid<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        only_square(text)?.to_grid()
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
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        only_square(text)?.to_puzzle()
    }
}
