//! Reading the squares of a file or of standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use magic_square::classroom::{Fraction, Scaled};
use magic_square::{Error, Grid, Hint, Parsed, Reader};

use crate::args::Input;
use crate::status::{Failure, note};

/// A longer input is not read again just to give advice.
const LONGEST_ADVISED: usize = 1 << 20;

/// The squares of an input.
pub enum Contents {
    Integers(Vec<Parsed>),
    Fractions(Vec<Scaled>),
}

/// A grid in whichever of the two widest cell types holds it.
pub enum AnyGrid {
    Signed(Grid<i64>),
    Unsigned(Grid<u64>),
}

/// Evaluates the same expression for either cell type.
macro_rules! with_grid {
    ($any:expr, |$grid:ident| $body:expr) => {
        match $any {
            $crate::io::input::AnyGrid::Signed($grid) => $body,
            $crate::io::input::AnyGrid::Unsigned($grid) => $body,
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
        self.integers(&self.reader(), &self.bytes()?)
    }

    pub fn integers(&self, reader: &Reader, bytes: &[u8]) -> Result<Vec<Parsed>, Failure> {
        reader.read(bytes).map_err(|error| {
            if bytes.len() <= LONGEST_ADVISED && Scaled::read(reader, bytes).is_ok() {
                return self.fault(format_args!("{error}; {FRACTION_ADVICE}"));
            }
            self.refusal(&error)
        })
    }

    /// Reads integers if the cells and the sum all are, and otherwise fractions.
    pub fn numbers(
        &self,
        reader: &Reader,
        bytes: &[u8],
        sum: Option<Fraction>,
    ) -> Result<Contents, Failure> {
        let refusal = match reader.read(bytes) {
            Ok(squares) if whole(sum).is_ok() => return Ok(Contents::Integers(squares)),
            result => result.err(),
        };
        // Integers may be wider than fractions, so in a text of integers their fault counts.
        let is_fractional = |&byte: &u8| b"./,\\".contains(&byte) || !byte.is_ascii();
        if let Some(error) = refusal.filter(|_| !bytes.iter().any(is_fractional)) {
            return Err(self.refusal(&error));
        }
        let mut squares = Scaled::read(reader, bytes).map_err(|error| self.refusal(&error))?;
        if let Some(sum) = sum {
            squares =
                squares.into_iter().map(|square| square.with_sum(sum)).collect::<Result<_, _>>()?;
        }
        Ok(Contents::Fractions(squares))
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

const FRACTION_ADVICE: &str =
    "solve and verify take decimals and fractions with --values any or --values distinct";

/// The sum, where it has to be an integer.
pub fn whole(sum: Option<Fraction>) -> Result<Option<i128>, Failure> {
    let Some(sum) = sum else { return Ok(None) };
    match sum.in_units(Fraction::ONE) {
        Some(whole) => Ok(Some(whole)),
        None => Err(Failure::bad(format!("the sum {sum} is no integer; {FRACTION_ADVICE}"))),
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
