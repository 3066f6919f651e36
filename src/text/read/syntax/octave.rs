//! The variables in a file that Octave has saved, where their headers change what the lines mean.

use alloc::format;
use alloc::vec::Vec;

use super::code::MAX_DEPTH;
use super::event::{Emit, Event};
use super::vector::{Major, Vector};
use crate::error::Error;

/// A variable that is not written as plain rows.
pub(super) enum Variable {
    /// Something that is not a matrix, such as the order or a string.
    Other,
    /// An array of integers, or one with more than two dimensions. It is saved as a line of sizes, and
    /// then the cells column by column.
    Array { size: Vec<usize>, line: usize, cells: Vector },
}

pub(super) fn starts_variable(text: &str) -> bool {
    text.starts_with("# name: ")
}

/// Whether a comment is one that Octave writes when it saves a variable.
pub(super) fn is_header(text: &str) -> bool {
    let keys = [
        "Created by Octave",
        "name: ",
        "type: ",
        "rows: ",
        "columns: ",
        "ndims: ",
        "elements: ",
        "length: ",
    ];
    text.strip_prefix("# ").is_some_and(|rest| keys.iter().any(|key| rest.starts_with(key)))
}

impl Variable {
    /// Returns the variable that this header line introduces, if it needs special handling. A scalar is
    /// skipped, unless the text has turned out to contain no other square.
    pub fn open(line: usize, text: &str, skips_scalars: bool) -> Result<Option<Self>, Error> {
        if text.starts_with("# ndims: ") {
            return Ok(Some(Self::Array { size: Vec::new(), line, cells: Vector::default() }));
        }
        let Some(kind) = text.strip_prefix("# type: ") else { return Ok(None) };
        if ["sparse", "diagonal", "permutation"].iter().any(|packed| kind.contains(packed)) {
            return Err(Error::at_line(
                line,
                "only some cells of this matrix are saved: save full(A)",
            ));
        }
        Ok((skips_scalars && !kind.contains("matrix")).then_some(Self::Other))
    }

    pub fn read(&mut self, line: usize, text: &str) -> Result<(), Error> {
        let Self::Array { size, line: size_line, cells } = self else { return Ok(()) };
        if !size.is_empty() {
            return text.split_whitespace().try_for_each(|word| cells.push(line, word));
        }
        *size_line = line;
        for word in text.split_whitespace() {
            if size.len() == MAX_DEPTH {
                let message = format!("the array has more than {MAX_DEPTH} dimensions");
                return Err(Error::at_line(line, message));
            }
            let not_size = |_| Error::at_line(line, "expected the size of the array");
            size.push(word.parse().map_err(not_size)?);
        }
        Ok(())
    }

    pub fn close(self, emit: &mut Emit) -> Result<(), Error> {
        match self {
            Self::Array { size, line, cells } => cells.lay_out(line, &size, Major::Columns, emit),
            Self::Other => emit(Event::End),
        }
    }
}
