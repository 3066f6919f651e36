//! Reading squares as people save and paste them, in five stages:
//!
//! 1. `decode`: bytes become text, with one spelling for each digit, sign and space.
//! 2. `lines`: comments and markup (`latex`, `literal`) come off, which leaves plain records.
//!    A matrix saved as a `vector` (`octave`, `r_call`) is laid out in rows here.
//! 3. `fields` and `number`: a record becomes cells.
//! 4. `titles` and `sheet`: a record is a row or a title, and rows gather into runs.
//! 5. `padding`, `shape` and `labels`: a run loses what is not data, and is cut into squares.

mod decode;
mod fields;
mod labels;
mod latex;
mod lines;
mod literal;
mod number;
mod octave;
mod padding;
mod r_call;
mod row;
mod shape;
mod sheet;
mod titles;
mod vector;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::memory;
use crate::order::{cell_count, narrow};
use crate::puzzle::Puzzle;
use crate::square::MagicSquare;
use crate::value::Value;
use lines::Comments;
use literal::LineBreaks;
use row::{Cell, Row};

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
/// let error = "8 1 6\n3 S 7\n4 9 2".parse::<Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, cell 2: 'S' is no integer");
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// It takes any common separator, line end and Unicode encoding; titles, comments, order lines,
/// header rows and index columns; Markdown, LaTeX, JSON, ruled tables and bracketed literals; and
/// what MATLAB, Octave, R, NumPy and pandas print or save. A blank is `.`, `_`, `?`, `null` or an
/// empty cell. `docs/formats.md` in the package has the rules.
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
}

impl Reader {
    /// A reader that works out the order of each square.
    pub fn new() -> Self {
        Self::default()
    }

    /// States the order of every square.
    ///
    /// A line of n² cells is then a whole square. Without the order, that is so only for a lone
    /// line that holds exactly 1..=n². It also settles whether a row of 1, 2, 3, … is a header.
    ///
    /// ```
    /// let squares = magic_square::Reader::new().order(2).read("5 6 7 8\n8 7 6 5")?;
    /// assert_eq!(squares.len(), 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn order(self, order: usize) -> Self {
        Self { order: Some(order) }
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

    fn read_bytes(&self, bytes: &[u8]) -> Result<Vec<Parsed>, Error> {
        if let Some(order) = self.order {
            cell_count(order)?;
            check_limit("the order to read", order as u64, MAX_ORDER as u64)?;
        }
        let text = decode::decode(bytes)?;
        match self.read_text(&text, LineBreaks::EndRows) {
            // If both ways fail, the one that got further has the fault that the user made.
            Err(first @ Error::Parse { .. }) if text.contains(['[', '{']) => {
                let line = |error: &Error| match error {
                    Error::Parse { line, .. } => *line,
                    _ => None,
                };
                let further = |second| if line(&second) > line(&first) { second } else { first };
                self.read_text(&text, LineBreaks::Wrap).map_err(further)
            }
            result => result,
        }
    }

    fn read_text(&self, text: &str, breaks: LineBreaks) -> Result<Vec<Parsed>, Error> {
        // A square behind comment marks counts only if there is no other.
        for comments in [Comments::Skip, Comments::Read] {
            let runs = lines::runs(text, comments, breaks, self.order)?;
            let is_lone =
                matches!(&runs[..], [run] if run.rows.iter().filter(|r| !r.is_void()).count() == 1);
            let mut squares = Vec::new();
            for run in runs {
                squares.append(&mut padding::squares(run, self.order, is_lone)?);
            }
            if !squares.is_empty() {
                return Ok(squares);
            }
        }
        let message = match text.contains("{\"") {
            true => "no square found: in JSON, a square is a list of rows",
            false => "no square found",
        };
        Err(Error::Parse { line: None, cell: None, message: message.into() })
    }
}

/// One square from a [`Reader`], before it is given a type.
///
/// ```
/// let squares = magic_square::Reader::new().read("8 1 6\n3 ? 7\n4 9 2")?;
/// assert_eq!(squares[0].to_puzzle()?.clue_count(), 8);
/// assert!(squares[0].to_grid::<u32>().is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parsed {
    order: usize,
    /// The n rows, or one line of n² cells.
    rows: Vec<Row>,
    /// Whether the empty cells round it could also be the blanks of a larger puzzle.
    may_be_larger: bool,
}

impl Parsed {
    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The square as a grid, in O(n²) time.
    ///
    /// # Errors
    ///
    /// A cell is blank or does not fit `T` ([`Error::Parse`], with its place), or memory is refused.
    pub fn to_grid<T: Value>(&self) -> Result<Grid<T>, Error> {
        let cells = self.convert(|cell| match cell {
            Cell::Number(value) => narrow(value).map_err(|error| error.to_string()),
            _ => Err("the cell is empty or blank, which only a puzzle may be".into()),
        })?;
        Grid::from_vec(self.order, cells)
    }

    /// The square as a puzzle, in O(n²) time.
    ///
    /// # Errors
    ///
    /// A clue does not fit `i64`, or the square has empty rows and columns round it that could be
    /// padding or blanks ([`Error::Parse`]). Or memory is refused.
    pub fn to_puzzle(&self) -> Result<Puzzle, Error> {
        if self.may_be_larger {
            return Err(self.rows[0].error(format!(
                "two readings: a square of order {} with empty cells round it, or a larger \
                 puzzle; write blanks as '.', or give the order (--order N)",
                self.order,
            )));
        }
        let cells = self.convert(|cell| match cell {
            Cell::Number(value) => narrow(value).map(Some).map_err(|error| error.to_string()),
            _ => Ok(None),
        })?;
        Puzzle::from_vec(self.order, cells)
    }

    #[inline]
    fn convert<C>(&self, convert: impl Fn(Cell) -> Result<C, String>) -> Result<Vec<C>, Error> {
        let mut cells = memory::with_capacity(cell_count(self.order)?)?;
        for row in &self.rows {
            for at in 0..row.len() {
                cells.push(convert(row.get(at)).map_err(|cause| row.cell_error(at, cause))?);
            }
        }
        Ok(cells)
    }

    fn only(text: &str) -> Result<Self, Error> {
        let mut squares = Reader::new().read(text)?;
        match squares.get(1) {
            Some(second) => {
                Err(second.rows[0].error("a second square starts here, but one was expected"))
            }
            None => Ok(squares.swap_remove(0)),
        }
    }
}

/// Reads exactly one square, by the rules of a [`Reader`].
impl<T: Value> FromStr for Grid<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Parsed::only(text)?.to_grid()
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
        Parsed::only(text)?.to_puzzle()
    }
}

fn line_error(line: usize, message: impl Into<String>) -> Error {
    Error::Parse { line: Some(line), cell: None, message: message.into() }
}
