//! Reading the squares of a file or of standard input, as they arrive.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use magic_square::classroom::Fraction;
use magic_square::stream::{Piece, Stream};
use magic_square::{Error, Grid, Hint, Parsed, Reader};

use crate::args::Input;
use crate::status::{Failure, note, shown};

/// The number of bytes to read at a time. A shorter input is read in one go, so an error in the input as
/// a whole is reported before any square is output.
const CHUNK: u64 = 1 << 16;

/// A grid of `i64`, or of `u64` if its cells do not fit `i64`.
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

/// The pieces of an input. After an error there are no more.
pub struct Pieces<'a> {
    input: &'a Input,
    source: Option<Box<dyn Read>>,
    stream: Option<Stream>,
    /// The most recent error. If the same error affects several tables in a row, it is reported only
    /// once.
    last_fault: Option<Error>,
}

impl Iterator for Pieces<'_> {
    type Item = Result<Piece, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let stream = self.stream.as_mut()?;
            match stream.next_piece() {
                Some(Piece::Fault(error)) if self.last_fault.as_ref() == Some(&error) => continue,
                Some(Piece::Fault(error)) => {
                    self.last_fault = Some(error.clone());
                    return Some(Ok(Piece::Fault(error)));
                }
                Some(piece) => return Some(Ok(piece)),
                None => {}
            }
            let mut bytes = Vec::with_capacity(CHUNK as usize);
            let read = self.source.as_mut()?.take(CHUNK).read_to_end(&mut bytes);
            let mut result = stream.push(&bytes);
            if (bytes.len() as u64) < CHUNK {
                self.source = None;
                result = result.and_then(|()| stream.finish());
            }
            let failure = match (read, result) {
                (Err(error), _) => Some(self.input.unreadable(&error)),
                (_, Err(error)) => {
                    // An earlier fault may be the cause of this one.
                    let error = first_fault(stream).unwrap_or(error);
                    (self.last_fault.as_ref() != Some(&error)).then(|| self.input.refusal(&error))
                }
                _ => continue,
            };
            self.stream = None;
            return failure.map(Err);
        }
    }
}

fn first_fault(stream: &mut Stream) -> Option<Error> {
    std::iter::from_fn(|| stream.next_piece()).find_map(|piece| match piece {
        Piece::Fault(error) => Some(error),
        _ => None,
    })
}

impl Input {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path.as_os_str() != "-")
    }

    fn name(&self) -> String {
        self.path().map_or("standard input".into(), shown)
    }

    /// Returns a reader that is set up with `--order` and with the text of `--sum`.
    pub fn reader(&self, sum: Option<&str>) -> Reader {
        let mut reader = Reader::new();
        if let Some(order) = self.order {
            reader = reader.order(order);
        }
        if let Some(sum) = sum {
            reader = reader.sum(sum);
        }
        reader
    }

    pub fn pieces(&self, stream: Stream) -> Result<Pieces<'_>, Failure> {
        let source: Box<dyn Read> = match self.path() {
            Some(path) => Box::new(File::open(path).map_err(|error| self.unreadable(&error))?),
            None => {
                if io::stdin().is_terminal() {
                    note(
                        "Type or paste a square, then end the input (Ctrl-D, or Ctrl-Z on Windows).",
                    );
                }
                Box::new(io::stdin())
            }
        };
        Ok(Pieces { input: self, source: Some(source), stream: Some(stream), last_fault: None })
    }

    /// Returns each square of the input, or the reason why it could not be read.
    pub fn squares(
        &self,
        reader: &Reader,
    ) -> Result<impl Iterator<Item = Result<Parsed, Failure>> + use<'_>, Failure> {
        Ok(self.pieces(reader.stream()?)?.filter_map(|piece| match piece {
            Ok(Piece::Square(square)) => Some(Ok(square)),
            Ok(Piece::Fault(error)) => Some(Err(self.refusal(&error))),
            Ok(_) => None,
            Err(failure) => Some(Err(failure)),
        }))
    }

    /// The cells as counts of a unit.
    pub fn grid(&self, square: &Parsed, unit: Fraction) -> Result<AnyGrid, Failure> {
        let signed = match square.to_counts(unit) {
            Ok(grid) => return Ok(AnyGrid::Signed(grid)),
            Err(error) => error,
        };
        // Both cell types may fail. The error that comes later in the input is then the real problem.
        let place = |error: &Error| match *error {
            Error::Parse { line, cell, .. } => (line, cell),
            _ => (None, None),
        };
        match square.to_counts(unit) {
            Ok(grid) => Ok(AnyGrid::Unsigned(grid)),
            Err(unsigned) => Err(self.refusal(&std::cmp::max_by_key(unsigned, signed, place))),
        }
    }

    /// Returns another way to read an ambiguous square, unless `--order` has already decided how to read
    /// it.
    pub fn hint(&self, square: &Parsed) -> Option<Hint> {
        if self.order.is_some() { None } else { square.hint() }
    }

    /// Fails if the last row and column may be the sums of the others, because any result for such a
    /// square would be a guess.
    pub fn check_margin(&self, square: &Parsed) -> Result<(), Failure> {
        let order = square.order();
        let line = square.line();
        match self.hint(square).filter(Hint::is_margin) {
            Some(hint) => Err(self.fault(format_args!(
                "line {line}: the input is ambiguous: {hint}{}; if they are cells, give it as {order} (--order {order})",
                flag(&hint),
            ))),
            None => Ok(()),
        }
    }

    /// Turns a library error into a failure that names the input, and any flag that would help.
    pub fn refusal(&self, error: &Error) -> Failure {
        self.fault(format_args!("{error}{}", error.hint().map(flag).unwrap_or_default()))
    }

    /// Returns a failure whose message starts with the name of the input.
    pub fn fault(&self, message: impl std::fmt::Display) -> Failure {
        Failure::bad(format!("{}: {message}", self.name()))
    }

    fn unreadable(&self, error: &io::Error) -> Failure {
        Failure::bad(format!("cannot read {}: {error}", self.name()))
    }
}

/// Returns the text to print after a hint, which names the flag to use.
pub fn flag(hint: &Hint) -> String {
    match (hint.order(), hint.other_order(), hint.blank()) {
        _ if hint.is_algebra() => " (use solve; add --algebra if a cell has spaces in it)".into(),
        (Some(order), Some(other), _) => format!(" (--order {other} or --order {order})"),
        (Some(order), ..) => format!(" (--order {order})"),
        (.., Some(word)) => format!(" (solve --blank {word})"),
        _ => String::new(),
    }
}
