//! A square that has been read, or one row of a large square, and its conversion to typed cells.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::cells::{Cell, Cells, field};
use super::statement::Statement;
use super::table::sums;
use crate::error::hint::Ambiguity;
use crate::error::{Error, Hint};
use crate::grid::{Grid, Puzzle};
use crate::support::memory;
use crate::support::order::{magic_constant, narrow};
use crate::text::number::read::Flaw;
use crate::text::number::{Fraction, TOO_FINE};
use crate::value::Value;

/// A square that a [`Reader`](crate::Reader) has read. Convert it with [`to_grid`](Self::to_grid) or
/// [`to_puzzle`](Self::to_puzzle).
///
/// ```
/// let squares = magic_square::Reader::new().read("8 1 6\n3 ? 7\n4 9 2")?;
/// assert_eq!(squares[0].to_puzzle()?.clue_count(), 8);
/// assert!(squares[0].to_grid::<u32>().is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parsed {
    // A file may contain millions of squares, so the fields are kept small.
    order: u16,
    /// If the empty cells around the square may be blanks, the order of the larger puzzle that they
    /// would make.
    larger: Option<u16>,
    /// The n² cells, and then the line sum if one is stated.
    pub(crate) cells: Cells,
    places: Places,
    extras: Option<Box<Extras>>,
}

/// The data that most squares do not have. It is boxed to keep [`Parsed`] small.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub expressions: Expressions,
    /// Whether the reader was told that letters are algebra.
    pub is_algebra: bool,
    pub statement: Statement,
}

/// The index and the text of each cell that has letters.
type Expressions = Vec<(usize, String)>;

/// One row of a square that is too large to keep in memory. A [`Stream`](crate::stream::Stream) returns
/// these.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) index: usize,
    /// The cells of the row, followed by the stated sum if there is one. Its order is that of the whole
    /// square.
    pub(crate) strip: Parsed,
}

/// Some cells that follow each other on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    line: u32,
    /// How many fields of the line come before them.
    skipped: u32,
    len: u32,
}

/// Where the cells are in the text, for error messages.
#[derive(Clone, Debug)]
enum Places {
    /// Equal spans on consecutive lines, or on one line.
    Even {
        first: Span,
        is_one_line: bool,
    },
    Listed(Vec<Span>),
}

impl Span {
    pub fn new(line: usize, skipped: usize, len: usize) -> Self {
        let [line, skipped, len] =
            [line, skipped, len].map(|n| u32::try_from(n).unwrap_or(u32::MAX));
        Self { line, skipped, len }
    }
}

impl Parsed {
    /// Creates a square. There must be at least one span.
    pub(super) fn new(
        order: usize,
        cells: Cells,
        spans: impl ExactSizeIterator<Item = Span> + Clone,
        expressions: Expressions,
    ) -> Result<Self, Error> {
        let first = spans.clone().next().unwrap_or(Span::new(0, 0, 1));
        let is_one_line = spans.clone().all(|span| span == first);
        let is_next =
            |(span, i): (Span, u32)| span == Span { line: first.line.saturating_add(i), ..first };
        let places = if is_one_line || spans.clone().zip(0..).all(is_next) {
            Places::Even { first, is_one_line }
        } else {
            let mut listed = memory::with_capacity(spans.len() as u64)?;
            listed.extend(spans);
            Places::Listed(listed)
        };
        let too_large = |_| Error::at_line(first.line as usize, "the largest order is 65535");
        let order = order.try_into().map_err(too_large)?;
        let mut square = Self { order, larger: None, cells, places, extras: None };
        if !expressions.is_empty() {
            square.extras_mut().expressions = expressions;
        }
        Ok(square)
    }

    pub(crate) fn extras(&self) -> Option<&Extras> {
        self.extras.as_deref()
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order.into()
    }

    /// Converts the square to a grid, in O(n²) time.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - a cell is blank, is not an integer or does not fit `T` ([`Error::Parse`], which gives the
    ///   position of the cell);
    /// - the stated sum is not an integer ([`Error::Parse`]);
    /// - an allocation fails ([`Error::OutOfMemory`]).
    pub fn to_grid<T: Value>(&self) -> Result<Grid<T>, Error> {
        self.grid_in(Fraction::ONE)
    }

    /// Converts the square to a puzzle, in O(n²) time.
    ///
    /// A [`Puzzle`] holds only the cells, so also check whether the text states a [`sum`](Self::sum).
    ///
    /// # Errors
    ///
    /// Returns an [`Error::Parse`] if:
    ///
    /// - a clue or the stated sum is not an integer, or a clue does not fit `i64`;
    /// - a cell has letters;
    /// - the empty rows and columns around the square could be either padding or blanks;
    /// - a title has a total that may or may not be the line sum, as in `Total 30`.
    ///
    /// Returns [`Error::OutOfMemory`] if the allocation fails.
    pub fn to_puzzle(&self) -> Result<Puzzle, Error> {
        self.check_extent()?;
        self.check_numbers()?;
        let mut cells = memory::with_capacity(self.order().pow(2) as u64)?;
        for at in 0..self.order().pow(2) {
            cells.push(self.count(at, Fraction::ONE)?);
        }
        self.check_sum(cells.len(), Fraction::ONE)?;
        if self.sum().is_none() && cells.contains(&None) {
            self.check_unread_totals()?;
        }
        Puzzle::from_vec(self.order(), cells)
    }

    /// Returns an error if a title that was not understood may give a line sum other than the magic
    /// constant.
    fn check_unread_totals(&self) -> Result<(), Error> {
        for unread in self.extras().iter().flat_map(|extras| &extras.statement.unread) {
            if unread.total.is_some_and(|total| total.whole() != magic_constant(self.order())) {
                return Err(unread.may_be_sum(self.line()));
            }
        }
        Ok(())
    }

    /// Returns the line sum, if one was set with [`Reader::sum`](crate::Reader::sum) or is stated in the
    /// margin or the title of a puzzle.
    ///
    /// If the cells or the sum are not whole numbers, the result is the sum divided by the square's
    /// `unit`. Such a square cannot be converted with [`to_grid`](Self::to_grid) or
    /// [`to_puzzle`](Self::to_puzzle), and you need the feature `classroom` to use it.
    ///
    /// ```
    /// let squares = magic_square::Reader::new().read("9 . 7 = 18\n. 6 . = 18\n. . . = 18")?;
    /// assert_eq!(squares[0].sum(), Some(18));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn sum(&self) -> Option<i128> {
        self.stated_after(self.order().pow(2))
    }

    /// Returns a hint if these cells may have been meant in another way. This takes O(n²) time.
    ///
    /// There are two such cases: the last row and column may be sums, or each row may be a flattened
    /// square of the numbers 1, 2, 3, …. In both cases the reader keeps the cells as they are, because a
    /// saved grid can look like that too.
    ///
    /// ```
    /// let text = "8 1 6 15\n3 5 7 15\n4 9 2 15\n15 15 15 15";
    /// let hint = magic_square::Reader::new().read(text)?[0].hint().unwrap();
    /// assert_eq!(hint.to_string(), "if the last row and column are sums, give the order as 3");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn hint(&self) -> Option<Hint> {
        let n = self.order();
        let root = n.isqrt();
        let cell = |row: usize, column: usize| self.cells.get(row * n + column);
        if n > 3
            && sums::are_sums(n - 1, &cell)
            && sums::are_sums(n - 1, &|column, row| cell(row, column))
        {
            return Some(Hint(Ambiguity::Sums(n - 1)));
        }
        let is_flattened = |row| {
            let mut counts: Vec<_> = (0..n).map(|column| cell(row, column).count()).collect();
            counts.sort_unstable();
            counts.into_iter().eq((1..=n as i128).map(Some))
        };
        let are_lists = root > 2 && root * root == n && (0..n).all(is_flattened);
        are_lists.then_some(Hint(Ambiguity::Flattened(root)))
    }

    /// The number of the line on which the square starts, counted from 1.
    pub fn line(&self) -> usize {
        self.place(0).0
    }

    pub(crate) fn grid_in<T: Value>(&self, unit: Fraction) -> Result<Grid<T>, Error> {
        self.check_numbers()?;
        Grid::from_vec(self.order(), self.counts(self.order().pow(2), unit)?)
    }

    pub(crate) fn expressions(&self) -> &[(usize, String)] {
        self.extras().map_or(&[], |extras| &extras.expressions)
    }

    /// Returns the number in the cell with this index, counted row by row. The index after the last cell
    /// is that of the stated sum.
    pub(crate) fn number(&self, at: usize) -> Option<Fraction> {
        if at < self.cells.len() { self.cells.number(at) } else { None }
    }

    /// Returns an error if a cell has letters.
    fn check_numbers(&self) -> Result<(), Error> {
        match self.expressions().first() {
            Some((at, text)) => {
                let (line, index) = self.place(*at);
                Err(field::fault(Flaw::NoNumber, line, index, text))
            }
            None => Ok(()),
        }
    }

    /// Returns an error if the empty cells around the square may be the blanks of a larger puzzle.
    pub(crate) fn check_extent(&self) -> Result<(), Error> {
        if let Some(larger) = self.larger {
            let message = format!(
                "the input is ambiguous: it may be a square of order {} with empty cells around it, or a puzzle in which those are blanks",
                self.order,
            );
            let hint = Ambiguity::Padding(larger.into());
            return Err(Error::at_line(self.line(), message).with_hint(hint));
        }
        Ok(())
    }

    /// Returns the first `len` cells, each divided by `unit`. A blank among them is an error.
    fn counts<T: Value>(&self, len: usize, unit: Fraction) -> Result<Vec<T>, Error> {
        if unit == self.cells.unit()
            && let Some(counts) = self.cells.small_counts(0..len)?
        {
            return Ok(counts);
        }
        let mut counts = memory::with_capacity(len as u64)?;
        for at in 0..len {
            counts.push(self.count(at, unit)?.ok_or_else(|| self.blank_fault(at))?);
        }
        self.check_sum(len, unit)?;
        Ok(counts)
    }

    /// Returns one cell divided by `unit`, or `None` if it is not a number.
    #[inline]
    fn count<T: Value>(&self, at: usize, unit: Fraction) -> Result<Option<T>, Error> {
        let Cell::Number(own) = self.cells.get(at) else { return Ok(None) };
        let is_same_unit = unit == self.cells.unit();
        let count = if is_same_unit { Some(own) } else { self.cells.times(own).in_units(unit) };
        let cause = match count {
            Some(count) => match narrow(count) {
                Ok(count) => return Ok(Some(count)),
                Err(error) if unit == Fraction::ONE => error.to_string(),
                Err(_) => format!("{} {TOO_FINE}", self.cells.times(own)),
            },
            None if unit == Fraction::ONE => {
                format!("'{}' is not an integer", self.cells.times(own))
            }
            None => format!("'{}' is not a multiple of {unit}", self.cells.times(own)),
        };
        Err(self.fault(at, cause))
    }

    /// Returns an error if the stated sum, which is stored after the `len` cells, is not a multiple of
    /// `unit`. The sum and the cells would then be in different units.
    fn check_sum(&self, len: usize, unit: Fraction) -> Result<(), Error> {
        let Some(sum) = self.stated_after(len).map(|count| self.cells.times(count)) else {
            return Ok(());
        };
        let cause = match sum.in_units(unit) {
            Some(_) => return Ok(()),
            None if unit == Fraction::ONE => format!("the stated sum, {sum}, is not an integer"),
            None => format!("the stated sum, {sum}, is not a multiple of {unit}"),
        };
        Err(Error::at_line(self.line(), cause))
    }

    /// Returns the stated sum, which is stored after the `len` cells.
    fn stated_after(&self, len: usize) -> Option<i128> {
        if self.cells.len() > len { self.cells.get(len).count() } else { None }
    }

    pub(super) fn may_be_part_of(&mut self, larger: usize) {
        self.larger = larger.try_into().ok();
    }

    /// The line of a cell, and its index among the fields there.
    fn place(&self, mut at: usize) -> (usize, usize) {
        let spans = match &self.places {
            Places::Listed(spans) => spans,
            Places::Even { first, is_one_line } => {
                let len = first.len as usize;
                let down = if *is_one_line { 0 } else { at / len };
                return (first.line as usize + down, first.skipped as usize + at % len);
            }
        };
        for span in spans.iter() {
            if at < span.len as usize {
                return (span.line as usize, span.skipped as usize + at);
            }
            at -= span.len as usize;
        }
        (0, at)
    }

    /// Creates an error for the cell with this index, counted row by row.
    pub(crate) fn fault(&self, at: usize, cause: String) -> Error {
        let (line, index) = self.place(at);
        Error::at_cell(line, index, cause)
    }

    pub(super) fn blank_fault(&self, at: usize) -> Error {
        self.fault(at, "the cell is empty or blank, but only a puzzle can have blanks".into())
    }
}

impl Row {
    /// The order of the square, which is also the length of the row.
    pub fn order(&self) -> usize {
        self.strip.order()
    }

    /// The index of the row in the square, counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Returns the stated line sum, such as one that was set with [`Reader::sum`](crate::Reader::sum).
    /// See [`Parsed::sum`] for its unit.
    pub fn sum(&self) -> Option<i128> {
        self.strip.stated_after(self.order())
    }

    /// Returns the cells of the row.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`Parsed::to_grid`].
    pub fn to_vec<T: Value>(&self) -> Result<Vec<T>, Error> {
        self.strip.counts(self.order(), Fraction::ONE)
    }
}
