//! A square that is passed on row by row, because it is too large to keep in memory.

use alloc::format;
use alloc::vec::Vec;

use super::row::Row;
use super::shape::Shaper;
use super::square::{Found, Settings};
use super::sums::{MAX_WRONG_SUMS, Totals};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::text::number::Fraction;
use crate::text::number::marks::Marks;
use crate::text::number::read::Written;
use crate::text::read::cells::Cell;
use crate::text::read::parsed;
use crate::text::read::stream::Piece;
use crate::text::read::titles::{Band, Context, Rule, Titles};

/// Squares up to this order are always kept in memory whole.
const MAX_HELD_ORDER: usize = 1024;

pub(super) struct Large {
    order: usize,
    line: usize,
    /// The number of rows read so far.
    rows: usize,
    unit: Fraction,
    marks: Marks,
    totals: Totals,
    /// The caller's settings. If they have no sum, the one from a title above the square is added.
    settings: Settings,
    pub band: Band,
    /// The rules that are being checked.
    pub rules: Vec<Rule>,
}

impl Large {
    /// Whether the first rows can only be the start of a large square. They must hold only numbers,
    /// with no labels, sums or wide gaps.
    pub fn may_start(shaper: &Shaper, rows: &[Row]) -> bool {
        let n = length(&rows[0]);
        if !shaper.settings.by_rows || n <= MAX_HELD_ORDER || rows.len() <= MAX_WRONG_SUMS {
            return false;
        }
        let first = &rows[..=MAX_WRONG_SUMS];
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
            // In a stack, each row may be a flattened square if n is a square number.
            None => shaper.run.stack.rows == 0 || n.isqrt().pow(2) != n,
        };
        is_sure && !has_index && !has_sums && first.iter().all(is_plain)
    }

    /// Starts a square at its first row. Returns `None` if its title states a rule that can only be
    /// checked on the whole square.
    pub fn start(settings: &Settings, first: &Row, titles: &Titles) -> Result<Option<Self>, Error> {
        let n = length(first);
        let mut settings = settings.clone();
        let rules =
            titles.rules_above(first.place, &Context { order: Some(n), marks: first.all_marks() });
        match rules[..] {
            [] => {}
            [Rule::Sum(value) | Rule::Constant(value)] => {
                settings.sum = settings.sum.or(Some(Written { value, is_doubtful: false }))
            }
            _ => return Ok(None),
        }
        let band = Band { first: first.place, last: first.place };
        let line = first.line;
        let totals = Totals::new(n)?;
        Ok(Some(Self {
            order: n,
            line,
            rows: 0,
            unit: Fraction::ONE,
            marks: Marks::default(),
            totals,
            settings,
            band,
            rules,
        }))
    }

    pub fn order(&self) -> usize {
        self.order
    }

    pub fn is_whole(&self) -> bool {
        self.rows == self.order
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    pub fn context(&self) -> Context {
        Context { order: Some(self.order), marks: self.marks }
    }

    /// Reads the next row. Returns `None` if it has only separators.
    pub fn take(&mut self, row: &Row) -> Result<Option<Piece>, Error> {
        let n = self.order;
        if row.is_void() {
            return Ok(None);
        }
        row.check_words()?;
        self.band.last = row.place;
        if row.len() != n && length(row) != n {
            return Err(row.error(format!("expected {n} cells in this row, found {}", row.len())));
        }
        self.marks.add(&row.all_marks());
        // A later row may still show what the mark in `1.500` means, so only the last row reports it.
        let mut marks = self.marks;
        if self.rows + 1 < n {
            marks.doubtful = [None; 2];
        }
        let trimmed = if row.len() > n { Some(row.part(0..n)?) } else { None };
        let row = core::slice::from_ref(trimmed.as_ref().unwrap_or(row));
        let Found { square: strip, fault, .. } = self.settings.join(n, row, &marks, self.unit)?;
        if let Some(error) = fault {
            return Err(error);
        }
        if strip.cells.has(Cell::Blank) || strip.cells.has(Cell::Empty) {
            let at = strip.cells.iter().position(|cell| cell.count().is_none());
            return Err(strip.blank_fault(at.unwrap_or(0)));
        }
        self.unit = strip.cells.unit();
        self.totals.add(&strip.cells, 0);
        self.rows += 1;
        Ok(Some(Piece::Row(parsed::Row { index: self.rows - 1, strip })))
    }

    /// Returns the error for a square that ends before all its rows have been read.
    pub fn unfinished(&self) -> Error {
        let n = self.order;
        let root = n.isqrt();
        let error =
            Error::at_line(self.line, format!("{} rows of {n} cells: not square", self.rows));
        if root * root == n { error.with_hint(Ambiguity::Flattened(root)) } else { error }
    }
}

/// Returns the length of a row, not counting an empty cell after a final separator.
fn length(row: &Row) -> usize {
    row.len() - usize::from(row.cells.iter().next_back() == Some(Cell::Empty))
}
