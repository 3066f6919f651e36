//! Reading the squares of a file or of standard input, as they come.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use magic_square::classroom::Fraction;
use magic_square::stream::{Piece, Stream};
use magic_square::{Error, Grid, Hint, Parsed, Reader};

use crate::args::Input;
use crate::status::{Failure, note, shown};

/// So many bytes are read at a time. In a shorter input, no square comes before a fault of the whole.
const CHUNK: u64 = 1 << 16;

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

/// The pieces of an input. After an error there are no more.
pub struct Pieces<'a> {
    input: &'a Input,
    source: Option<Box<dyn Read>>,
    stream: Option<Stream>,
    /// One cause may spoil several tables in a row, and is then reported only once.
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

    /// A reader with the order, and with the text of `--sum`.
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

    /// Each square, or why it is none.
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
        // The reading that got further names the real fault.
        let place = |error: &Error| match *error {
            Error::Parse { line, cell, .. } => (line, cell),
            _ => (None, None),
        };
        match square.to_counts(unit) {
            Ok(grid) => Ok(AnyGrid::Unsigned(grid)),
            Err(unsigned) => Err(self.refusal(&std::cmp::max_by_key(unsigned, signed, place))),
        }
    }

    /// Another reading of a square, unless the order has settled that.
    pub fn hint(&self, square: &Parsed) -> Option<Hint> {
        self.order.is_none().then(|| square.hint())?
    }

    /// Refuses a square whose margin may be sums, as any verdict on it would be a guess.
    pub fn check_margin(&self, square: &Parsed) -> Result<(), Failure> {
        let (order, line) = (square.order(), square.line());
        match self.hint(square).filter(Hint::is_margin) {
            Some(hint) => Err(self.fault(format_args!(
                "line {line}: the input is ambiguous: {hint}{}; if they are cells, give it as {order} (--order {order})",
                flag(&hint),
            ))),
            None => Ok(()),
        }
    }

    pub fn refusal(&self, error: &Error) -> Failure {
        self.fault(format_args!("{error}{}", error.hint().map(flag).unwrap_or_default()))
    }

    pub fn fault(&self, message: impl std::fmt::Display) -> Failure {
        Failure::bad(format!("{}: {message}", self.name()))
    }

    fn unreadable(&self, error: &io::Error) -> Failure {
        Failure::bad(format!("cannot read {}: {error}", self.name()))
    }
}

/// The flag that follows a hint.
pub fn flag(hint: &Hint) -> String {
    match (hint.order(), hint.other_order(), hint.blank()) {
        _ if hint.is_algebra() => " (use solve; add --algebra if a cell has spaces in it)".into(),
        (Some(order), Some(other), _) => format!(" (--order {other} or --order {order})"),
        (Some(order), ..) => format!(" (--order {order})"),
        (.., Some(word)) => format!(" (solve --blank {word})"),
        _ => String::new(),
    }
}
