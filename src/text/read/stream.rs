//! Reading an input as it comes.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use encoding_rs::Decoder;

use super::cells::field::Field;
use super::parsed::{Parsed, Row};
use super::syntax::{Commented, Scanner, Spellings};
use super::table::{Settings, Tables};
use super::{MAX_ORDER, PIECE, Reader, decode};
use crate::error::{Error, check_limit};
use crate::support::memory;
use crate::support::order::cell_count;
use crate::text::number::read::argument;

/// What a [`Stream`] has read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Piece {
    /// A whole square.
    Square(Parsed),
    /// The next row of a large square, if [`Stream::by_rows`] asked for those.
    Row(Row),
    /// A table that is no square, or that has a bad cell. The reading goes on after it.
    Fault(Error),
}

/// A [`Reader`] at work, from [`Reader::stream`]: it takes bytes, and gives squares soon after they
/// end. How the input is cut up never changes what is read.
///
/// ```
/// use magic_square::{Reader, stream::Piece};
///
/// let mut stream = Reader::new().stream()?;
/// stream.push(b"8 1 6\n3 5")?;
/// stream.push(b" 7\n4 9 2\n")?;
/// stream.finish()?;
/// assert!(matches!(stream.next_piece(), Some(Piece::Square(square)) if square.order() == 3));
/// assert!(stream.next_piece().is_none());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[must_use]
pub struct Stream {
    decoder: Decoder,
    scanner: Scanner,
    tables: Tables,
    spellings: Spellings,
    /// The text that is not read yet.
    text: String,
    /// How long that has to be before an unfinished line is looked at again.
    wanted: usize,
    /// All that was read, while it has had no row. It is then read again with its comments.
    passed: Option<String>,
    /// Why no more input is taken.
    end: Option<Error>,
}

impl Stream {
    pub(super) fn new(reader: &Reader) -> Result<Self, Error> {
        let mut settings = Settings {
            order: reader.order,
            has_algebra: reader.has_algebra,
            ..Settings::default()
        };
        if let Some(order) = reader.order {
            cell_count(order)?;
            check_limit("the order to read", order as u64, MAX_ORDER as u64)?;
        }
        settings.sum = reader.sum.as_deref().map(argument).transpose()?;
        // Numbers become blanks last, as they may also be labels, order lines or a closing 0.
        let mut blanks = Vec::new();
        for spelling in reader.blanks.iter().map(|spelling| decode::respelled(spelling.trim())) {
            match Field::of(&spelling) {
                Field::Number(written) => settings.blanks.push(written.value),
                Field::Empty => {}
                _ => blanks.push(spelling),
            }
        }
        let spellings = Spellings { blanks, has_algebra: reader.has_algebra };
        Ok(Self {
            decoder: decode::decoder(),
            scanner: Scanner::new(Commented::Skip, spellings.clone()),
            tables: Tables::new(settings),
            spellings,
            text: String::new(),
            wanted: 0,
            passed: Some(String::new()),
            end: None,
        })
    }

    /// Gives a square of plain rows that is larger than order 1,024 row by row, so that it is never
    /// held. Such a square cannot have blanks.
    pub fn by_rows(mut self) -> Self {
        self.tables.settings().by_rows = true;
        self
    }

    /// Takes the next bytes.
    ///
    /// # Errors
    ///
    /// As for [`Reader::read`], where the fault leaves the rest of the input without a sure
    /// reading. The stream then takes no more.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut pieces = bytes.chunks(PIECE);
        self.take(pieces.next().unwrap_or_default(), false)?;
        pieces.try_for_each(|piece| self.take(piece, false))
    }

    /// Ends the input, so that the last pieces are ready.
    ///
    /// # Errors
    ///
    /// As for [`push`](Self::push), or the input had no square.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.take(&[], true)?;
        self.end = Some(Error::invalid("the input has ended"));
        Ok(())
    }

    /// The next piece that is ready.
    pub fn next_piece(&mut self) -> Option<Piece> {
        match self.tables.next_piece()? {
            Piece::Fault(error) => Some(Piece::Fault(self.blame(error))),
            piece => Some(piece),
        }
    }

    fn take(&mut self, bytes: &[u8], is_last: bool) -> Result<(), Error> {
        if self.end.is_none() {
            self.end = self.read(bytes, is_last).err().map(|error| self.blame(error));
        }
        self.end.clone().map_or(Ok(()), Err)
    }

    /// A fault in a form that is not read is best named by that form.
    fn blame(&self, error: Error) -> Error {
        match (&error, &self.scanner.foreign) {
            (Error::Parse { .. }, Some(foreign)) => foreign.clone(),
            _ => error,
        }
    }

    fn read(&mut self, bytes: &[u8], is_last: bool) -> Result<(), Error> {
        let before = self.text.len();
        decode::append(&mut self.decoder, bytes, is_last, &mut self.text)?;
        let new = &self.text[before..];
        if !is_last && self.text.len() < self.wanted && !new.contains('\n') {
            return Ok(());
        }
        let tables = &mut self.tables;
        let len = self.scanner.scan(&self.text, is_last, &mut |event| tables.take(event))?;
        self.passed.take_if(|_| tables.has_rows());
        if let Some(passed) = &mut self.passed {
            memory::push_str(passed, &self.text[..len])?;
        }
        self.text.drain(..len);
        self.wanted = 2 * self.text.len();
        if !is_last {
            return Ok(());
        }

        // A square behind comment marks counts only if there is no other.
        let passed = self.passed.take().unwrap_or_default();
        if !passed.is_empty() {
            *tables = Tables::new(Settings { reads_lists: true, ..tables.settings().clone() });
            let mut scanner = Scanner::new(Commented::Read, self.spellings.clone());
            scanner.scan(&passed, true, &mut |event| tables.take(event))?;
        }
        if tables.finish()? {
            Ok(())
        } else if passed.contains("{\"") {
            Err(Error::in_text(
                "no square found: in JSON, a square is a list of rows, not cells under keys",
            ))
        } else {
            Err(Error::in_text("no square found"))
        }
    }
}

impl Debug for Stream {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("end", &self.end).finish_non_exhaustive()
    }
}
