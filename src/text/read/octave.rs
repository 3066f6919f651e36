//! The variables in a file that Octave has saved, where their headers change what the lines mean.

use alloc::format;
use alloc::vec::Vec;

use super::line_error;
use super::sheet::Sheet;
use super::vector::{Major, Vector};
use crate::error::Error;

/// The most dimensions that an array may have.
const MAX_AXES: usize = 16;

#[derive(Default)]
enum Variable {
    /// Ordinary rows, or no variable at all.
    #[default]
    Rows,
    /// Something that is no matrix, such as the order or a string.
    Other,
    /// An array of integers or of more dimensions: a line of sizes, then the cells by columns.
    Array { size: Vec<usize>, line: usize, cells: Vector },
}

pub(super) struct Octave {
    /// In a file without a matrix, a scalar is the square of order 1.
    has_matrix: bool,
    variable: Variable,
}

impl Octave {
    pub fn new(text: &str) -> Self {
        let has_matrix = text.starts_with("# Created by Octave") && text.contains(" matrix");
        Self { has_matrix, variable: Variable::Rows }
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.variable, Variable::Rows)
    }

    /// Reads a line, and says whether it was part of a variable that is not plain rows.
    pub fn take(&mut self, line: usize, text: &str, sheet: &mut Sheet) -> Result<bool, Error> {
        if text.starts_with("# name: ") {
            self.finish(sheet)?;
        } else if let Some(kind) = text.strip_prefix("# type: ").filter(|_| self.has_matrix) {
            self.finish(sheet)?;
            if !kind.contains("matrix") {
                self.variable = Variable::Other;
            }
        } else if text.starts_with("# ndims: ") && matches!(self.variable, Variable::Rows) {
            self.variable = Variable::Array { size: Vec::new(), line, cells: Vector::default() };
        } else if let Variable::Array { size, line: size_line, cells } = &mut self.variable {
            let mut words = text.split_whitespace();
            if size.is_empty() {
                let not_size = |_| line_error(line, "expected the size of the array");
                *size_line = line;
                *size = (words.by_ref().take(MAX_AXES).map(str::parse).collect::<Result<_, _>>())
                    .map_err(not_size)?;
                if words.next().is_some() {
                    let message = format!("the array has more than {MAX_AXES} dimensions");
                    return Err(line_error(line, message));
                }
            }
            words.try_for_each(|word| cells.push(line, word))?;
        }
        Ok(self.is_open())
    }

    pub fn finish(&mut self, sheet: &mut Sheet) -> Result<(), Error> {
        match core::mem::take(&mut self.variable) {
            Variable::Array { size, line, cells } => {
                cells.lay_out(line, &size, Major::Columns, sheet)
            }
            _ => sheet.end_run(),
        }
    }
}
