//! Writing results.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use magic_square::{Format, Writable, Writer};

use crate::args::Output;
use crate::io::progress;
use crate::io::replace::replace;
use crate::status::{Ending, Failure, Status, note};

/// Why writing stopped.
pub enum Stop {
    Io(io::Error),
    Failed(Failure),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.downcast::<magic_square::Error>() {
            Ok(error) => error.into(),
            Err(error) => Self::Io(error),
        }
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<magic_square::Error> for Stop {
    fn from(error: magic_square::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// Writes to a file or to standard output, and ends with `status` if that works.
///
/// A reader that stops early, as `head` does, is no failure.
pub fn emit(
    file: Option<&Path>,
    status: Status,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Stop>,
) -> Ending {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 15, out);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let result = match file {
        Some(path) if path.as_os_str() != "-" => replace(path, buffered),
        _ => buffered(&mut io::stdout().lock()),
    };
    match result {
        Err(Stop::Failed(failure)) => Err(failure),
        Err(Stop::Io(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
            let name = file.map_or("standard output".into(), Path::to_string_lossy);
            Err(Failure::bad(format!("cannot write {name}: {error}")))
        }
        _ => Ok(status),
    }
}

/// Writes to standard output, which keeps colours only where they are wanted.
pub fn emit_in_colour(write: impl FnOnce(&mut dyn Write) -> Result<(), Stop>) -> Ending {
    emit(None, Status::Yes, |_| {
        let mut out = BufWriter::with_capacity(1 << 15, anstream::stdout());
        write(&mut out)?;
        Ok(out.flush()?)
    })
}

/// Prints one line.
pub fn print(line: impl std::fmt::Display) -> Ending {
    emit(None, Status::Yes, |out| Ok(writeln!(out, "{line}")?))
}

/// Writes squares one after another.
pub struct Squares<'a> {
    out: &'a mut dyn Write,
    format: Format,
    pub writer: Writer,
    written: u64,
    shows_progress: bool,
}

impl Squares<'_> {
    /// Writes a square, of which `rows` will be shown.
    pub fn write(&mut self, square: &impl Writable, rows: usize) -> Result<(), Stop> {
        match self.format {
            _ if self.written == 0 => {}
            Format::Json => {}
            _ => self.out.write_all(b"\n")?,
        }
        self.written += 1;
        if self.shows_progress && rows >= 1000 && self.format != Format::Svg {
            let row_end = if self.format == Format::Json { b']' } else { b'\n' };
            return Ok(self
                .writer
                .write(square, progress::Rows::new(&mut *self.out, rows, row_end))?);
        }
        Ok(self.writer.write(square, &mut *self.out)?)
    }
}

impl Output {
    /// Whether a progress bar would get in the way of the output.
    pub fn is_on_screen(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    /// Refuses flags that do not suit the format, or so many squares.
    pub fn check(&self, count: usize) -> Result<(), Failure> {
        let format = self.format;
        if format != Format::Svg && (self.shading || self.path || self.line_sums) {
            return Err(Failure::bad("--shading, --path and --line-sums need --format svg"));
        }
        if format == Format::Svg && count > 1 {
            return Err(Failure::bad(
                "an SVG holds one square, but there are several: choose a text format",
            ));
        }
        Ok(())
    }

    pub fn writer(&self) -> Writer {
        Writer::new(self.format).shading(self.shading).path(self.path).sums(self.line_sums)
    }

    /// Writes `count` squares. Any count above 1 will do for several.
    pub fn squares(
        &self,
        count: usize,
        status: Status,
        write: impl FnOnce(&mut Squares) -> Result<(), Stop>,
    ) -> Ending {
        self.check(count)?;
        let format = self.format;
        let extension = self.output.as_deref().and_then(|path| path.extension()?.to_str());
        if let Some(name @ ("csv" | "tsv" | "json" | "svg")) =
            extension.filter(|_| format == Format::Table)
        {
            note(format_args!("note: writing a table; for {name}, add --format {name}"));
        }
        let writer = self.writer();
        let shows_progress = !self.is_on_screen() && io::stderr().is_terminal();
        emit(self.output.as_deref(), status, |out| {
            write(&mut Squares { out, format, writer, written: 0, shows_progress })
        })
    }
}
