//! Joining rows into a square, and checking what was said of it.

use alloc::format;
use alloc::vec::Vec;

use super::row::{NoteKind, Row};
use crate::error::Error;
use crate::support::memory;
use crate::text::number::marks::{Marks, as_decimal};
use crate::text::number::read::Written;
use crate::text::number::{Fraction, Notation};
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::parsed::{Parsed, Span};

/// What the caller has said.
#[derive(Clone, Default)]
pub(in super::super) struct Settings {
    pub order: Option<usize>,
    /// The numbers that stand for a blank.
    pub blanks: Vec<Fraction>,
    pub sum: Option<Written>,
    pub by_rows: bool,
    pub has_algebra: bool,
}

/// Cells that have the shape of a square. A fault in one of them does not change that shape.
pub(super) struct Found {
    pub square: Parsed,
    pub fault: Option<Error>,
}

impl Settings {
    /// The square whose n² cells these rows hold, in reading order.
    pub(super) fn square(&self, order: usize, rows: &[Row]) -> Result<Found, Error> {
        let mut marks = Marks::default();
        for row in rows {
            marks.add(&row.all_marks());
        }
        self.join(order, rows, &marks, Fraction::ONE)
    }

    /// Joins rows whose marks are known, in a unit that is at least as fine as the given one.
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
                if let NoteKind::Expression(text) = &note.kind {
                    memory::push(&mut expressions, (cells.len() + note.at, text.clone()))?;
                }
            }
            self.append(row, marks, &mut cells).map_err(|error| row.placed(error))?;
        }
        let spans = rows.iter().map(|row| Span::new(row.line, row.skipped, row.len()));
        let mut square = Parsed::new(order, cells, spans, expressions)?;
        let fault = self.check(rows, marks, &mut square).err().map(|error| rows[0].placed(error));
        Ok(Found { square, fault })
    }

    fn append(&self, row: &Row, marks: &Marks, cells: &mut Cells) -> Result<(), Error> {
        let has_decimals = !marks.comma_groups_thousands() && !row.notes.is_empty();
        if self.blanks.is_empty() && !has_decimals {
            return cells.append(&row.cells);
        }
        let mut notes = row.notes.iter().peekable();
        for at in 0..row.len() {
            let note = notes.next_if(|note| note.at == at);
            let Some(mut number) = row.cells.number(at) else {
                cells.push(row.get(at))?;
                continue;
            };
            if has_decimals && note.is_some_and(|note| matches!(note.kind, NoteKind::Thousands)) {
                number = as_decimal(number.numerator);
            }
            if self.blanks.iter().any(|blank| blank.equals(number)) {
                cells.push(Cell::Blank)?;
            } else {
                cells.push_number(number)?;
            }
        }
        Ok(())
    }

    /// Fails on a word, a number with two readings or a sum that is wrong. Notes the line sum.
    fn check(&self, rows: &[Row], marks: &Marks, square: &mut Parsed) -> Result<(), Error> {
        rows.iter().try_for_each(Row::check_words)?;
        if let Err(message) = marks.check() {
            let is_doubtful = |row: &&Row| row.all_marks().doubtful != [None; 2];
            return Err(rows.iter().find(is_doubtful).unwrap_or(&rows[0]).error(message));
        }
        let len = square.cells.len();
        if let Some(sum) = self.sum {
            state_sum(
                &mut square.cells,
                len,
                marks.value_of(sum).map_err(Error::invalid)?,
                rows[0].line,
            )?;
        }
        let mut start = 0;
        for row in rows {
            if let Some(sum) = row.sum {
                let stated = marks.value_of(sum).map_err(|message| row.error(message))?;
                let counts = (start..start + row.len()).map(|at| square.cells.get(at).count());
                match counts.sum::<Option<i128>>().map(|count| square.cells.times(count)) {
                    Some(real) if real.equals(stated) => {}
                    Some(real) => {
                        return Err(row.error(format!("this row sums to {real}, not {stated}")));
                    }
                    None => state_sum(&mut square.cells, len, stated, row.line)?,
                }
            }
            start += row.len();
        }
        Ok(())
    }
}

/// Puts the line sum that a line states after the `len` cells of a puzzle, unless it is there.
pub(super) fn state_sum(
    cells: &mut Cells,
    len: usize,
    sum: Fraction,
    line: usize,
) -> Result<(), Error> {
    match (cells.len() > len).then(|| cells.number(len)).flatten() {
        Some(known) if known.equals(sum) => Ok(()),
        Some(known) => {
            Err(Error::at_line(line, format!("the sum is {sum} here, but {known} was stated")))
        }
        // The answer is in the notation of the clues, if they have one.
        None if cells.unit().notation == Notation::Whole => cells.push_number(sum),
        None => cells.push_number(Fraction { notation: Notation::Whole, ..sum }),
    }
}
