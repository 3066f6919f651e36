//! A square that is handed on row by row, as it is too large to hold.

use alloc::format;
use alloc::vec::Vec;

use super::row::Row;
use super::shape::Shaper;
use super::square::{Found, Settings};
use super::sums::{MOST_WRONG, Totals};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::text::number::Fraction;
use crate::text::number::marks::Marks;
use crate::text::number::read::Written;
use crate::text::read::cells::Cell;
use crate::text::read::parsed;
use crate::text::read::stream::Piece;
use crate::text::read::titles::{Band, Context, Rule, Titles};

/// Squares up to this order are always held.
const MOST_HELD: usize = 1024;

pub(super) struct Large {
    order: usize,
    line: usize,
    rows: usize,
    unit: Fraction,
    marks: Marks,
    totals: Totals,
    /// They have the sum that a title above the square states.
    settings: Settings,
    pub band: Band,
    /// The rules that are being checked.
    pub rules: Vec<Rule>,
}

impl Large {
    /// Whether the first rows of a square leave it no other reading: they hold only numbers, and neither
    /// labels nor sums nor gaps.
    pub fn may_start(shaper: &Shaper, rows: &[Row]) -> bool {
        let n = length(&rows[0]);
        if !shaper.settings.by_rows || n <= MOST_HELD || rows.len() <= MOST_WRONG {
            return false;
        }
        let first = &rows[..=MOST_WRONG];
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
        is_sure && !has_index && !has_sums && first.iter().all(is_plain)
    }

    /// Starts a square at its first row, unless its title states a rule that needs the whole square.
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
        let (line, totals) = (first.line, Totals::new(n)?);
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

    /// Takes the next row, which may be only separators.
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
        // A later row may yet show what a point means.
        let mut marks = self.marks;
        if self.rows + 1 < n {
            marks.doubtful = [None; 2];
        }
        let trimmed = (row.len() > n).then(|| row.part(0..n)).transpose()?;
        let row = core::slice::from_ref(trimmed.as_ref().unwrap_or(row));
        let Found { square: strip, fault, .. } = self.settings.join(n, row, &marks, self.unit)?;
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
