//! A matrix that comes as one long vector and a size, as R and Octave save it.

use alloc::format;
use alloc::vec::Vec;

use super::line_error;
use super::number::{Field, field};
use super::row::{Cell, Notes, Row};
use super::sheet::Sheet;
use crate::error::Error;
use crate::memory;

/// Which lines of the matrix lie unbroken in the vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Major {
    Rows,
    Columns,
}

#[derive(Default)]
pub(super) struct Vector {
    /// Each cell, and the line that it stands on.
    cells: Vec<(Cell, usize)>,
    /// How many of the cells are on the last one's line.
    on_line: usize,
}

impl Vector {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn push(&mut self, line: usize, text: &str) -> Result<(), Error> {
        let is_same_line = self.cells.last().is_some_and(|last| last.1 == line);
        self.on_line = if is_same_line { self.on_line + 1 } else { 1 };
        let cell = match field(text, false) {
            Field::Number(value, _) => Cell::Number(value),
            Field::Blank => Cell::Blank,
            Field::Empty => Cell::Empty,
            Field::Word(_) if text.trim() == "NA" => Cell::Blank,
            Field::Word(flaw) => {
                let (line, cell) = (Some(line), Some(self.on_line));
                return Err(Error::Parse { line, cell, message: flaw.describe(text) });
            }
        };
        memory::reserve(&mut self.cells, 1)?;
        self.cells.push((cell, line));
        Ok(())
    }

    /// Adds the squares of a matrix, or of a stack of them, whose size is stated on `line`.
    pub fn lay_out(
        &self,
        line: usize,
        size: &[usize],
        major: Major,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        let [rows, columns] = [0, 1].map(|axis| size.get(axis).copied().unwrap_or(1));
        let (count, order) = (self.len(), rows);
        if rows != columns || order == 0 {
            return Err(line_error(line, format!("the matrix is {rows} by {columns}: not square")));
        }
        if size.iter().try_fold(1, |all: usize, &len| all.checked_mul(len)) != Some(count) {
            let message = format!("{count} cells do not fit the stated size, {size:?}");
            return Err(line_error(line, message));
        }
        let (down, across) = if major == Major::Rows { (order, 1) } else { (1, order) };
        for square in self.cells.chunks(order.saturating_mul(order)) {
            sheet.end_run()?;
            for start in (0..order).map(|row| row * down) {
                let mut cells = memory::with_capacity(order as u64)?;
                cells.extend((0..order).map(|column| square[start + column * across].0));
                let mut row = Row::new(square[start].1, cells, Notes::default());
                row.is_marked = true;
                sheet.push_row(row)?;
            }
        }
        sheet.end_run()
    }
}
