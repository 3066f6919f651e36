//! A square that has been read, and its way to a type.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::cells::{Cell, Cells};
use super::margins;
use crate::error::Error;
use crate::error::hint::{Ambiguity, Hint};
use crate::grid::Grid;
use crate::grid::Puzzle;
use crate::support::memory;
use crate::support::order::narrow;
use crate::value::Value;
use crate::verify::Property;

/// One square from a [`Reader`](crate::Reader), before it is given a type.
///
/// ```
/// let squares = magic_square::Reader::new().read("8 1 6\n3 ? 7\n4 9 2")?;
/// assert_eq!(squares[0].to_puzzle()?.clue_count(), 8);
/// assert!(squares[0].to_grid::<u32>().is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parsed {
    // A file may hold millions of these, so the fields are narrow.
    order: u16,
    /// The order of the puzzle that it is part of, if the empty cells round it are blanks.
    larger: Option<u16>,
    pub(super) cells: Cells,
    places: Places,
}

/// Some cells that follow each other on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    line: u32,
    /// How many fields of the line come before them.
    skipped: u32,
    len: u32,
}

/// Where the cells were written.
#[derive(Clone, Debug)]
enum Places {
    /// Equal spans on consecutive lines, or on one line.
    Even { first: Span, is_one_line: bool },
    #[allow(clippy::box_collection, reason = "a thin pointer keeps the common case small")]
    Listed(Box<Vec<Span>>),
}

impl Span {
    pub fn new(line: usize, skipped: usize, len: usize) -> Self {
        let [line, skipped, len] =
            [line, skipped, len].map(|n| u32::try_from(n).unwrap_or(u32::MAX));
        Self { line, skipped, len }
    }
}

impl Parsed {
    /// Takes n² cells, for an order within the reader's limit, and at least one span.
    pub(super) fn new(
        order: usize,
        cells: Cells,
        spans: impl ExactSizeIterator<Item = Span> + Clone,
    ) -> Result<Self, Error> {
        debug_assert_eq!(cells.len(), order * order);
        let first = spans.clone().next().unwrap_or(Span::new(0, 0, 1));
        let is_one_line = spans.clone().all(|span| span == first);
        let is_next =
            |(span, i): (Span, u32)| span == Span { line: first.line.saturating_add(i), ..first };
        let places = if is_one_line || spans.clone().zip(0..).all(is_next) {
            Places::Even { first, is_one_line }
        } else {
            let mut listed = memory::with_capacity(spans.len() as u64)?;
            listed.extend(spans);
            Places::Listed(listed.into())
        };
        let too_large = |_| Error::at_line(first.line as usize, "the largest order is 65535");
        Ok(Self { order: order.try_into().map_err(too_large)?, larger: None, cells, places })
    }

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order.into()
    }

    /// The square as a grid, in O(n²) time.
    ///
    /// # Errors
    ///
    /// A cell is blank or does not fit `T` ([`Error::Parse`], with its place), or memory is refused.
    pub fn to_grid<T: Value>(&self) -> Result<Grid<T>, Error> {
        if let Some(cells) = self.cells.small_numbers()? {
            return Grid::from_vec(self.order(), cells);
        }
        let cells = self.convert(|cell| match cell {
            Cell::Number(value) => narrow(value).map_err(|error| error.to_string()),
            _ => Err("the cell is empty or blank, which only a puzzle may be".into()),
        })?;
        Grid::from_vec(self.order(), cells)
    }

    /// The square as a puzzle, in O(n²) time.
    ///
    /// # Errors
    ///
    /// A clue does not fit `i64`, or the square has empty rows and columns round it that could be
    /// padding or blanks ([`Error::Parse`]). Or memory is refused.
    pub fn to_puzzle(&self) -> Result<Puzzle, Error> {
        self.check_not_padded()?;
        let cells = self.convert(|cell| match cell {
            Cell::Number(value) => narrow(value).map(Some).map_err(|error| error.to_string()),
            _ => Ok(None),
        })?;
        Puzzle::from_vec(self.order(), cells)
    }

    /// Another reading of these cells, in O(n²) time: the last row and column may be sums, or each
    /// row a flattened magic square. They were read as they stand, as a saved grid may look so.
    ///
    /// ```
    /// let text = "8 1 6 15\n3 5 7 15\n4 9 2 15\n15 15 15 15";
    /// let hint = magic_square::Reader::new().read(text)?[0].hint().unwrap();
    /// assert_eq!(hint.to_string(), "if the last row and column are sums, give the order as 3");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn hint(&self) -> Option<Hint> {
        let n = self.order();
        let cell = |row, column| self.cells.get(row * n + column);
        if n > 3 && margins::are_sums(n - 1, [true; 2], true, &cell) {
            return Some(Hint(Ambiguity::Sums(n - 1)));
        }
        let root = n.isqrt();
        let is_square = |row| {
            let grid = to_grid(root, (0..n).map(|column| cell(row, column)));
            grid.is_some_and(|grid| grid.has(Property::Magic) && grid.has(Property::Distinct))
        };
        (root > 2 && (0..n).all(is_square)).then_some(Hint(Ambiguity::Flattened(root)))
    }

    pub(super) fn may_be_part_of(&mut self, larger: usize) {
        self.larger = larger.try_into().ok();
    }

    fn check_not_padded(&self) -> Result<(), Error> {
        let Some(larger) = self.larger else { return Ok(()) };
        let message = format!(
            "two readings: a square of order {} with empty cells round it, or a larger puzzle",
            self.order,
        );
        Err(Error::at_line(self.line(), message).with_hint(Ambiguity::Padding(larger.into())))
    }

    /// The line of its first cell.
    pub(super) fn line(&self) -> usize {
        self.place(0).0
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

    /// The error for a cell, by its place in reading order.
    pub(crate) fn fault(&self, at: usize, cause: String) -> Error {
        let (line, index) = self.place(at);
        Error::at_cell(line, index, cause)
    }

    #[inline]
    fn convert<C>(&self, convert: impl Fn(Cell) -> Result<C, String>) -> Result<Vec<C>, Error> {
        let mut cells = memory::with_capacity(self.cells.len() as u64)?;
        for at in 0..self.cells.len() {
            match convert(self.cells.get(at)) {
                Ok(cell) => cells.push(cell),
                Err(cause) => return Err(self.fault(at, cause)),
            }
        }
        Ok(cells)
    }
}

/// The grid of some cells, if there are n² of them and all are numbers.
pub(super) fn to_grid(order: usize, cells: impl Iterator<Item = Cell>) -> Option<Grid<i64>> {
    let mut values = memory::with_capacity(cells.size_hint().0 as u64).ok()?;
    for cell in cells {
        memory::push(&mut values, i64::try_from(cell.number()?).ok()?).ok()?;
    }
    Grid::from_vec(order, values).ok()
}
