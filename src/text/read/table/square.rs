//! Joins rows into a square, and checks it against the sums that were stated.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::row::{NoteKind, Row, marks_of};
use crate::error::Error;
use crate::support::memory;
use crate::text::number::marks::Marks;
use crate::text::number::read::Written;
use crate::text::number::{Fraction, Notation};
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::parsed::{Parsed, Span};
use crate::text::read::titles::Band;

/// The options that the caller has set.
#[derive(Clone, Default)]
pub(in super::super) struct Settings {
    pub order: Option<usize>,
    /// The numbers that stand for a blank.
    pub blanks: Vec<Fraction>,
    pub sum: Option<Written>,
    pub by_rows: bool,
    pub has_algebra: bool,
    /// Whether a labelled list of numbers is a flattened square, and not the numbers to use.
    pub reads_lists: bool,
}

/// Cells that have the shape of a square. A bad cell does not change that shape, so its error is kept
/// in `fault`.
pub(super) struct Found {
    pub square: Parsed,
    pub fault: Option<Error>,
    pub band: Band,
    pub marks: Marks,
}

impl Settings {
    /// Builds a square from rows that hold its n² cells in reading order.
    pub(super) fn square(&self, order: usize, rows: &[Row]) -> Result<Found, Error> {
        self.join(order, rows, &marks_of(rows), Fraction::ONE)
    }

    /// Like [`square`](Self::square), but with the given decimal marks, and in a unit that is at least
    /// as fine as `unit`.
    pub(super) fn join(
        &self,
        order: usize,
        rows: &[Row],
        marks: &Marks,
        unit: Fraction,
    ) -> Result<Found, Error> {
        let len: usize = rows.iter().map(Row::len).sum();
        let mut cells = Cells::with_capacity(len + usize::from(self.sum.is_some()))?;
        cells.refine(unit)?;
        let mut expressions = Vec::new();
        for row in rows {
            for note in &row.notes {
                if let Some(text) = note.letters() {
                    memory::push(&mut expressions, (cells.len() + note.at, text.into()))?;
                }
            }
            self.append(row, marks, &mut cells).map_err(|error| row.placed(error))?;
        }
        let spans = rows.iter().map(|row| Span::new(row.line, row.skipped, row.len()));
        let mut square = Parsed::new(order, cells, spans, expressions)?;
        if self.has_algebra {
            square.extras_mut().is_algebra = true;
        }
        let fault = self.check(rows, marks, &mut square).err().map(|error| rows[0].placed(error));
        let band = Band { first: rows[0].place, last: rows[rows.len() - 1].place };
        Ok(Found { square, fault, band, marks: *marks })
    }

    /// Appends the cells of a row to `cells`. Letters, and the numbers that stand for a blank, become
    /// blanks.
    pub(super) fn append(&self, row: &Row, marks: &Marks, cells: &mut Cells) -> Result<(), Error> {
        if self.blanks.is_empty() && row.notes.is_empty() {
            return cells.append(&row.cells);
        }
        let mut notes = row.notes.iter().peekable();
        for at in 0..row.len() {
            let note = notes.next_if(|note| note.at == at);
            let Some(number) = row.number(at, marks) else {
                let has_letters = note.is_some_and(|note| note.letters().is_some());
                cells.push(if has_letters { Cell::Blank } else { row.get(at) })?;
                continue;
            };
            if self.blanks.contains(&number) {
                cells.push(Cell::Blank)?;
            } else {
                cells.push_number(number)?;
            }
        }
        Ok(())
    }

    /// Returns an error for a word, an ambiguous number or a wrong sum. Also stores the stated line sum
    /// or product in `square`.
    fn check(&self, rows: &[Row], marks: &Marks, square: &mut Parsed) -> Result<(), Error> {
        rows.iter().try_for_each(Row::check_cells)?;
        check_brackets(rows)?;
        if let Err(message) = marks.check() {
            let is_doubtful = |row: &&Row| row.all_marks().doubtful != [None; 2];
            return Err(rows.iter().find(is_doubtful).unwrap_or(&rows[0]).error(message));
        }
        let len = square.cells.len();
        if let Some(sum) = self.sum {
            let sum = marks.value_of(sum).map_err(Error::invalid)?;
            state_sum(&mut square.cells, len, sum, rows[0].line)?;
        }
        let mut start = 0;
        let mut has_one_product = true;
        for row in rows {
            if let Some(sum) = row.sum {
                let stated = marks.value_of(sum).map_err(|message| row.error(message))?;
                let counts = (start..start + row.len()).map(|at| square.cells.get(at).count());
                match counts.sum::<Option<i128>>().map(|count| square.cells.times(count)) {
                    Some(real) if real == stated => {}
                    Some(_) if product(square, start..start + row.len()) == Some(stated) => {
                        let statement = &mut square.extras_mut().statement;
                        // Rows with different products state no rule.
                        has_one_product &= statement.product.is_none_or(|other| other == stated);
                        statement.is_multiplicative = true;
                        statement.product = has_one_product.then_some(stated);
                    }
                    Some(real) => {
                        return Err(row.error(format!("this row sums to {real}, not {stated}")));
                    }
                    // The row has a blank, so its sum is the sum of every line of the puzzle.
                    None => state_sum(&mut square.cells, len, stated, row.line)?,
                }
            }
            start += row.len();
        }
        Ok(())
    }
}

/// Returns the product of the cells at `places`, if they are all numbers and it does not overflow.
fn product(square: &Parsed, mut places: Range<usize>) -> Option<Fraction> {
    places.try_fold(Fraction::ONE, |product, at| product.times(square.cells.number(at)?))
}

/// Returns an error for an unsigned number in brackets, such as `(7)`, among numbers without brackets.
fn check_brackets(rows: &[Row]) -> Result<(), Error> {
    let is_bracketed = |row: &Row, at| {
        let note = row.notes.binary_search_by_key(&at, |note| note.at);
        note.is_ok_and(|index| matches!(row.notes[index].kind, NoteKind::Bracketed))
    };
    let first = rows.iter().find_map(|row| {
        let note = row.notes.iter().find(|note| matches!(note.kind, NoteKind::Bracketed))?;
        Some((row, note.at, row.cells.number(note.at)?))
    });
    let Some((row, at, number)) = first else { return Ok(()) };
    // The brackets around a signed number have already been removed.
    let is_bare = |row: &Row, at| {
        row.get(at).count().is_some_and(|count| count >= 0) && !is_bracketed(row, at)
    };
    if rows.iter().any(|row| (0..row.len()).any(|at| is_bare(row, at))) {
        let message = format!(
            "'({number})' is ambiguous: it may be {number}, or an accountant's -{number}; write it without brackets"
        );
        return Err(Error::at_cell(row.line, row.skipped + at, message));
    }
    Ok(())
}

/// Stores the line sum of a puzzle as an extra cell after its `len` cells. Returns an error if a
/// different sum is already stored. `line` is the line of the input that states the sum.
pub(super) fn state_sum(
    cells: &mut Cells,
    len: usize,
    sum: Fraction,
    line: usize,
) -> Result<(), Error> {
    let stored = if cells.len() > len { cells.number(len) } else { None };
    match stored {
        Some(known) if known == sum => Ok(()),
        Some(known) => {
            Err(Error::at_line(line, format!("the sum is {sum} here, but {known} was stated")))
        }
        // The answer is in the notation of the clues, if they have one.
        None if cells.unit().notation == Notation::Whole => cells.push_number(sum),
        None => cells.push_number(Fraction { notation: Notation::Whole, ..sum }),
    }
}
