//! Constructors for errors that give a position in a text.

use alloc::string::String;

use crate::error::hint::Ambiguity;
use crate::error::{Error, Hint};

impl Error {
    /// An error about the text as a whole.
    pub(crate) fn in_text(message: impl Into<String>) -> Self {
        Self::Parse { line: None, cell: None, message: message.into(), hint: None }
    }

    pub(crate) fn at_line(line: usize, message: impl Into<String>) -> Self {
        Self::Parse { line: Some(line), cell: None, message: message.into(), hint: None }
    }

    /// An error in one cell of a line. `index` counts from 0.
    pub(crate) fn at_cell(line: usize, index: usize, message: String) -> Self {
        Self::Parse { line: Some(line), cell: Some(index + 1), message, hint: None }
    }

    pub(crate) fn with_hint(mut self, ambiguity: Ambiguity) -> Self {
        if let Self::Parse { hint, .. } = &mut self {
            *hint = Some(Hint(ambiguity));
        }
        self
    }
}
