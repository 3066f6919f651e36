//! A matrix that comes as one long vector and a size, as R and Octave save it.

use alloc::format;
use alloc::vec::Vec;

use super::event::{Emit, Event, Setting};
use crate::error::Error;
use crate::support::memory;
use crate::text::number::marks::Marks;
use crate::text::read::cells::field::{Field, fault};
use crate::text::read::cells::{Cell, Cells};

/// Whether the vector lists the cells row by row or column by column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Major {
    Rows,
    Columns,
}

#[derive(Default)]
pub(super) struct Vector {
    /// Each cell, and the line that it is on.
    cells: Vec<(Field, usize)>,
    /// How many of the cells are on the same line as the last one.
    on_line: usize,
}

impl Vector {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn push(&mut self, line: usize, text: &str) -> Result<(), Error> {
        let is_same_line = self.cells.last().is_some_and(|last| last.1 == line);
        self.on_line = if is_same_line { self.on_line + 1 } else { 1 };
        match Field::of(text) {
            Field::Word(flaw) => Err(fault(flaw, line, self.on_line - 1, text)),
            field => memory::push(&mut self.cells, (field, line)),
        }
    }

    /// Emits the rows of a matrix, or of several matrices if `size` has more than two dimensions. `line`
    /// is where the size is stated.
    pub fn lay_out(
        &self,
        line: usize,
        size: &[usize],
        major: Major,
        emit: &mut Emit,
    ) -> Result<(), Error> {
        let [rows, columns] = [0, 1].map(|axis| size.get(axis).copied().unwrap_or(1));
        let count = self.len();
        let order = rows;
        if rows != columns || order == 0 {
            return Err(Error::at_line(
                line,
                format!("the matrix is {rows} by {columns}: not square"),
            ));
        }
        if size.iter().try_fold(1, |all: usize, &len| all.checked_mul(len)) != Some(count) {
            let message = format!("{count} cells do not fit the stated size, {size:?}");
            return Err(Error::at_line(line, message));
        }
        let (down, across) = if major == Major::Rows { (order, 1) } else { (1, order) };
        for square in self.cells.chunks(order.saturating_mul(order)) {
            emit(Event::End)?;
            for start in (0..order).map(|row| row * down) {
                let mut cells = Cells::with_capacity(order)?;
                for column in 0..order {
                    match square[start + column * across].0 {
                        Field::Number(written) => cells.push_number(written.value)?,
                        _ => cells.push(Cell::Blank)?,
                    }
                }
                // R and Octave never group thousands.
                let marks = Marks::default();
                let line = square[start].1;
                emit(Event::Row { line, cells, marks, setting: Setting::Nested, group: None })?;
            }
        }
        emit(Event::End)
    }
}
