//! Writing results.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anstream::AutoStream;
use magic_square::classroom::Fraction;
use magic_square::{Format, Writable, Writer};

use crate::args::Output;
use crate::io::progress;
use crate::io::replace::replace;
use crate::status::{Ending, Failure, Status, shown};

/// Why writing stopped.
pub enum Stop {
    Io(io::Error),
    Failed(Failure),
    /// The error has already been reported, and the output file must not be replaced.
    Withheld(Status),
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

/// Writes to a file or to standard output, and returns `status` if that works.
///
/// It is not an error if the program that reads the output stops early, as `head` does.
pub fn emit(
    file: Option<&Path>,
    status: Status,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Stop>,
) -> Ending {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 15, out);
        let result = write(&mut out);
        if result.is_err() {
            // Output that is still in the buffer is dropped, so that a short run that fails prints
            // nothing.
            let _ = out.into_parts();
            return result;
        }
        Ok(out.flush()?)
    };
    let result = match file {
        Some(path) if path.as_os_str() != "-" => replace(path, buffered),
        _ => buffered(&mut io::stdout().lock()),
    };
    match result {
        Err(Stop::Failed(failure)) => Err(failure),
        Err(Stop::Withheld(status)) => Ok(status),
        Err(Stop::Io(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
            let name = file.map_or("standard output".into(), shown);
            Err(Failure::bad(format!("cannot write {name}: {error}")))
        }
        _ => Ok(status),
    }
}

/// Writes to standard output. Colours are removed if it does not support them, or if the user has turned
/// them off.
pub fn emit_in_colour(write: impl FnOnce(&mut dyn Write) -> Result<(), Stop>) -> Ending {
    emit(None, Status::Yes, |_| {
        // Stripping the colours cuts the text into small pieces, so the buffer comes after that.
        let buffered: Box<dyn Write> = Box::new(BufWriter::with_capacity(1 << 15, io::stdout()));
        let stream = AutoStream::new(buffered, AutoStream::choice(&io::stdout()));
        let mut out = BufWriter::new(stream);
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
    pub out: &'a mut dyn Write,
    format: Format,
    pub writer: Writer,
    written: u64,
    shows_progress: bool,
}

impl Squares<'_> {
    /// Starts a new square by separating it from the previous one. Returns the output, so that the
    /// caller can write a title above the square.
    pub fn begin(&mut self) -> Result<&mut dyn Write, Stop> {
        match self.format {
            _ if self.written == 0 => {}
            Format::Svg => return Err(several_in_svg().into()),
            Format::Json => {}
            _ => self.out.write_all(b"\n")?,
        }
        self.written += 1;
        Ok(self.out)
    }

    /// Writes a square whose cells are counts of `unit`. `rows` is the number of rows that will be
    /// written, for the progress bar.
    pub fn write(
        &mut self,
        square: &impl Writable,
        rows: usize,
        unit: Fraction,
    ) -> Result<(), Stop> {
        self.begin()?;
        self.write_begun(square, rows, unit)
    }

    /// Like [`write`](Self::write), for a caller that has already called [`begin`](Self::begin).
    pub fn write_begun(
        &mut self,
        square: &impl Writable,
        rows: usize,
        unit: Fraction,
    ) -> Result<(), Stop> {
        let writer = self.writer.clone().unit(unit);
        if self.shows_progress && rows >= 1000 && self.format != Format::Svg {
            let row_end = if self.format == Format::Json { b']' } else { b'\n' };
            return Ok(writer.write(square, progress::Rows::new(&mut *self.out, rows, row_end))?);
        }
        Ok(writer.write(square, &mut *self.out)?)
    }
}

fn several_in_svg() -> Failure {
    Failure::bad("an SVG holds one square, but there are several: choose a text format")
}

/// The extension of a file's name, in lower case.
pub fn extension(file: Option<&Path>) -> Option<String> {
    Some(file?.extension()?.to_str()?.to_ascii_lowercase())
}

/// Fails if the file's extension belongs to a well-known format that this command cannot write, because
/// other programs would fail to open that file. `choices` says what can be written instead.
pub fn refuse_foreign_extension(file: Option<&Path>, choices: &str) -> Result<(), Failure> {
    const FOREIGN: &str = "html htm xhtml xml pdf ps eps png jpg jpeg gif bmp tif tiff webp doc docx odt rtf \
        xls xlsx ods ppt pptx odp mat npy npz rds parquet yaml yml toml zip gz";
    match extension(file) {
        Some(name) if FOREIGN.split(' ').any(|foreign| foreign == name) => Err(Failure::bad(
            format!("this command cannot write a .{name} file; it writes {choices}"),
        )),
        _ => Ok(()),
    }
}

impl Output {
    /// Returns the format from `--format`, or else the one that the file's extension implies.
    pub fn format(&self) -> Format {
        if let Some(format) = self.format {
            return format;
        }
        let extension = extension(self.output.as_deref());
        extension.and_then(|name| Format::from_extension(&name)).unwrap_or_default()
    }

    /// Whether a progress bar would get in the way of the output.
    pub fn is_on_screen(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    /// Fails if the flags or the name of the file do not suit the format.
    pub fn check(&self) -> Result<(), Failure> {
        if self.format() != Format::Svg && (self.shading || self.path || self.line_sums) {
            return Err(Failure::bad("--shading, --path and --line-sums need --format svg"));
        }
        if self.format.is_some() {
            return Ok(());
        }
        let formats: Vec<&str> = Format::ALL.iter().map(|format| format.name()).collect();
        let choices = format!("{}: use another extension, or give --format", formats.join(", "));
        refuse_foreign_extension(self.output.as_deref(), &choices)
    }

    pub fn writer(&self) -> Writer {
        Writer::new(self.format()).shading(self.shading).path(self.path).sums(self.line_sums)
    }

    /// Writes squares one after another.
    pub fn squares(&self, write: impl FnOnce(&mut Squares) -> Result<(), Stop>) -> Ending {
        let format = self.format();
        let writer = self.writer();
        let shows_progress = !self.is_on_screen() && io::stderr().is_terminal();
        emit(self.output.as_deref(), Status::Yes, |out| {
            write(&mut Squares { out, format, writer, written: 0, shows_progress })
        })
    }
}
