//! Reading the squares of a file or of standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use magic_square::{Error, Grid, Hint, Parsed, Reader};

use crate::args::Input;
use crate::status::{Failure, note};

/// A grid in whichever of the two widest cell types holds it.
pub enum AnyGrid {
    Signed(Grid<i64>),
    Unsigned(Grid<u64>),
}

/// Evaluates the same expression for either cell type.
macro_rules! with_grid {
    ($any:expr, |$grid:ident| $body:expr) => {
        match $any {
            $crate::input::AnyGrid::Signed($grid) => $body,
            $crate::input::AnyGrid::Unsigned($grid) => $body,
        }
    };
}
pub(crate) use with_grid;

impl Input {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path.as_os_str() != "-")
    }

    fn name(&self) -> String {
        self.path().map_or("standard input".into(), |path| path.display().to_string())
    }

    pub fn open(&self) -> Result<Box<dyn Read>, Failure> {
        let Some(path) = self.path() else {
            if io::stdin().is_terminal() {
                note("Type or paste a square, then end the input (Ctrl-D, or Ctrl-Z on Windows).");
            }
            return Ok(Box::new(io::stdin()));
        };
        Ok(Box::new(File::open(path).map_err(|error| self.unreadable(&error))?))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes).map_err(|error| self.unreadable(&error))?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    pub fn reader(&self) -> Reader {
        match self.order {
            Some(order) => Reader::new().order(order),
            None => Reader::new(),
        }
    }

    pub fn squares(&self) -> Result<Vec<Parsed>, Failure> {
        self.reader().read(self.bytes()?).map_err(|error| self.refusal(&error))
    }

    /// Fails unless all the squares are grids, so that no output comes before an error. The grids
    /// are not kept, as a million small ones would take several times the memory.
    pub fn check_grids(&self, squares: &[Parsed]) -> Result<(), Failure> {
        squares.iter().skip(1).try_for_each(|square| self.grid(square).map(drop)).or_else(|later| {
            self.grid(&squares[0])?;
            Err(later)
        })
    }

    pub fn grid(&self, square: &Parsed) -> Result<AnyGrid, Failure> {
        let signed = match square.to_grid() {
            Ok(grid) => return Ok(AnyGrid::Signed(grid)),
            Err(error) => error,
        };
        // The reading that got further names the real fault.
        let place = |error: &Error| match *error {
            Error::Parse { line, cell, .. } => (line, cell),
            _ => (None, None),
        };
        match square.to_grid() {
            Ok(grid) => Ok(AnyGrid::Unsigned(grid)),
            Err(unsigned) => Err(self.refusal(&std::cmp::max_by_key(unsigned, signed, place))),
        }
    }

    /// Says so if a square could also have been read in another way.
    pub fn note_hint(&self, square: &Parsed) -> bool {
        let hint = square.hint().filter(|_| self.order.is_none());
        if let Some(hint) = &hint {
            note(format_args!("note: read as order {}; {hint}{}", square.order(), flag(hint)));
        }
        hint.is_some()
    }

    pub fn refusal(&self, error: &Error) -> Failure {
        self.fault(format_args!("{error}{}", error.hint().map(flag).unwrap_or_default()))
    }

    pub fn fault(&self, message: impl std::fmt::Display) -> Failure {
        Failure::bad(format!("{}: {message}", self.name()))
    }

    pub fn unreadable(&self, error: &io::Error) -> Failure {
        Failure::bad(format!("cannot read {}: {error}", self.name()))
    }
}

/// The flag that follows a hint.
fn flag(hint: &Hint) -> String {
    match (hint.order(), hint.blank()) {
        (Some(order), _) => format!(" (--order {order})"),
        (_, Some(word)) if word.chars().all(char::is_alphabetic) => {
            format!(" (solve --blank {word})")
        }
        (_, Some(sign)) => format!(" (solve --blank '{sign}')"),
        _ => String::new(),
    }
}
