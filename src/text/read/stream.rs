//! Reading an input piece by piece.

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

/// An item that a [`Stream`] has read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Piece {
    /// A whole square.
    Square(Parsed),
    /// The next row of a large square. This occurs only after a call to [`Stream::by_rows`].
    Row(Row),
    /// A table that is not a square, or that has a bad cell. Reading continues after it.
    Fault(Error),
}

/// Reads an input piece by piece. Create one with [`Reader::stream`].
///
/// You [`push`](Self::push) bytes into it, and each square is available from
/// [`next_piece`](Self::next_piece) soon after its end. The result does not depend on how you split the
/// input.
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
    /// The text that has been decoded, but not yet scanned.
    text: String,
    /// The length that `text` must reach before an unfinished line is scanned again. It doubles each
    /// time, so that a very long line takes linear time.
    wanted: usize,
    /// All the text so far, which is kept until the first row is found. If there is no row, this text is
    /// read a second time, including its comments.
    passed: Option<String>,
    /// The error to return for any further input, once the stream has ended or failed.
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
        // A number that stands for a blank is replaced only in the last stage, because it may also be a
        // label, an order line or the 0 that ends a file.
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

    /// Makes the stream return large squares one row at a time, as [`Piece::Row`], so that they are
    /// never kept in memory.
    ///
    /// This applies to squares above order 1,024 that are written as plain rows. Such a square cannot
    /// have blanks.
    pub fn by_rows(mut self) -> Self {
        self.tables.settings().by_rows = true;
        self
    }

    /// Reads the next bytes of the input.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`Reader::read`], but only those after which the rest of the input
    /// cannot be read reliably. The stream then accepts no more input. An error that affects only one
    /// table becomes a [`Piece::Fault`] instead.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut pieces = bytes.chunks(PIECE);
        self.take(pieces.next().unwrap_or_default(), false)?;
        pieces.try_for_each(|piece| self.take(piece, false))
    }

    /// Marks the end of the input, which makes the last pieces available.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`push`](Self::push), and [`Error::Parse`] if the input had no square.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.take(&[], true)?;
        self.end = Some(Error::invalid("the input has ended"));
        Ok(())
    }

    /// Returns the next piece, or `None` if no piece is ready.
    pub fn next_piece(&mut self) -> Option<Piece> {
        match self.tables.next_piece()? {
            Piece::Fault(error) => Some(Piece::Fault(self.name_unsupported_format(error))),
            piece => Some(piece),
        }
    }

    fn take(&mut self, bytes: &[u8], is_last: bool) -> Result<(), Error> {
        if self.end.is_none() {
            self.end =
                self.read(bytes, is_last).err().map(|error| self.name_unsupported_format(error));
        }
        self.end.clone().map_or(Ok(()), Err)
    }

    /// If the text is in an unsupported format, such as HTML, replaces a parse error with one that names
    /// that format.
    fn name_unsupported_format(&self, error: Error) -> Error {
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
        if tables.has_rows() {
            self.passed = None;
        }
        if let Some(passed) = &mut self.passed {
            memory::push_str(passed, &self.text[..len])?;
        }
        self.text.drain(..len);
        self.wanted = 2 * self.text.len();
        if !is_last {
            return Ok(());
        }

        // A square inside comments is read only if there is no other square.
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
