//! A square that is handed on row by row, as it is too large to hold.

use alloc::format;

use super::row::Row;
use super::shape::Shaper;
use super::square::{Found, Settings};
use super::sums::{MOST_WRONG, Totals};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::text::number::Fraction;
use crate::text::number::marks::Marks;
use crate::text::read::cells::Cell;
use crate::text::read::parsed;
use crate::text::read::stream::Piece;

/// Squares up to this order are always held.
const MOST_HELD: usize = 1024;

pub(super) struct Large {
    order: usize,
    line: usize,
    rows: usize,
    unit: Fraction,
    marks: Marks,
    totals: Totals,
}

impl Large {
    /// Starts a square if its first rows leave it no other reading: they hold only numbers, and neither
    /// labels nor sums nor gaps.
    pub fn start(shaper: &Shaper, rows: &[Row]) -> Result<Option<Self>, Error> {
        let n = length(&rows[0]);
        let Some(first) =
            rows.get(..=MOST_WRONG).filter(|_| shaper.settings.by_rows && n > MOST_HELD)
        else {
            return Ok(None);
        };
        let is_plain = |row: &Row| {
            let numbers = || row.cells.iter().take(n).map(Cell::count);
            length(row) == n
                && numbers().all(|number| number.is_some())
                && numbers().take(n - 1).sum::<Option<i128>>() != row.get(n - 1).count()
                && row.group.is_none()
                && row.others.is_empty()
                && !row.counts_up(0..n)
                && !row.counts_up(1..n)
                && row.all_marks().doubtful[0].is_none()
        };
        let has_index =
            first[0].whole(0).is_some_and(|i| first[1].whole(0) == Some(i + 1) && i <= 1);
        let has_sums = first[0].cells.number(n - 1) == first[1].cells.number(n - 1);
        let is_sure = match shaper.order {
            Some(order) => order == n,
            None => shaper.run.stack.rows == 0 || n.isqrt().pow(2) != n,
        };
        if !is_sure || has_index || has_sums || !first.iter().all(is_plain) {
            return Ok(None);
        }
        let (line, totals) = (rows[0].line, Totals::new(n)?);
        Ok(Some(Self {
            order: n,
            line,
            rows: 0,
            unit: Fraction::ONE,
            marks: Marks::default(),
            totals,
        }))
    }

    pub fn order(&self) -> usize {
        self.order
    }

    pub fn is_whole(&self) -> bool {
        self.rows == self.order
    }

    pub fn into_totals(self) -> Totals {
        self.totals
    }

    /// Takes the next row, which may be only separators.
    pub fn take(&mut self, row: &Row, settings: &Settings) -> Result<Option<Piece>, Error> {
        let n = self.order;
        if row.is_void() {
            return Ok(None);
        }
        if row.len() != n && length(row) != n {
            row.check_words()?;
            return Err(row.error(format!("expected {n} cells in this row, found {}", row.len())));
        }
        self.marks.add(&row.all_marks());
        // A later row may yet show what a point means.
        let mut marks = self.marks;
        if self.rows + 1 < n {
            marks.doubtful = [None; 2];
        }
        let trimmed = (row.len() > n).then(|| row.part(0..n)).transpose()?;
        let row = core::slice::from_ref(trimmed.as_ref().unwrap_or(row));
        let Found { square: strip, fault } = settings.join(n, row, &marks, self.unit)?;
        fault.map_or(Ok(()), Err)?;
        if strip.cells.has(Cell::Blank) || strip.cells.has(Cell::Empty) {
            let at = strip.cells.iter().position(|cell| cell.count().is_none());
            return Err(strip.blank_fault(at.unwrap_or(0)));
        }
        self.unit = strip.cells.unit();
        self.totals.add(&strip.cells, 0);
        self.rows += 1;
        Ok(Some(Piece::Row(parsed::Row { index: self.rows - 1, strip })))
    }

    /// The error if the rows end here.
    pub fn unfinished(&self) -> Error {
        let (n, root) = (self.order, self.order.isqrt());
        let error =
            Error::at_line(self.line, format!("{} rows of {n} cells: not square", self.rows));
        if root * root == n { error.with_hint(Ambiguity::Flattened(root)) } else { error }
    }
}

/// The length of a row without a separator at its end.
fn length(row: &Row) -> usize {
    row.len() - usize::from(row.cells.iter().next_back() == Some(Cell::Empty))
}
