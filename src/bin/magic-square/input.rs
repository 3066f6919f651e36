//! Reading the squares of a file or of standard input.

use std::io::{self, IsTerminal, Read};

use magic_square::{Error, Grid, Parsed, Puzzle, Reader};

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
    pub fn grids(&self) -> Result<Vec<AnyGrid>, Failure> {
        self.read(|parsed| {
            parsed.to_grid().map(AnyGrid::Signed).or_else(|signed| {
                // The reading that got further names the real fault.
                let place = |error: &Error| {
                    if let Error::Parse { line, cell, .. } = *error {
                        (line, cell)
                    } else {
                        (None, None)
                    }
                };
                parsed
                    .to_grid()
                    .map(AnyGrid::Unsigned)
                    .map_err(|unsigned| std::cmp::max_by_key(unsigned, signed, place))
            })
        })
    }

    pub fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        self.read(Parsed::to_puzzle)
    }

    fn read<T>(&self, convert: impl Fn(&Parsed) -> Result<T, Error>) -> Result<Vec<T>, Failure> {
        let file = self.file.as_deref().filter(|&path| path.as_os_str() != "-");
        let name = file.map_or("standard input".into(), |path| path.to_string_lossy());
        let bytes = file.map_or_else(standard_input, std::fs::read);
        let bytes = bytes.map_err(|error| Failure::bad(format!("cannot read {name}: {error}")))?;
        let reader = self.order.into_iter().fold(Reader::new(), Reader::order);
        let squares = reader
            .read(bytes)
            .and_then(|squares| squares.into_iter().map(|square| convert(&square)).collect());
        squares.map_err(|error| Failure::bad(format!("{name}: {error}")))
    }
}

fn standard_input() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        note("Type or paste a square, then end the input (Ctrl-D, or Ctrl-Z on Windows).");
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}
