//! How a run ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use magic_square::Error;

/// The exit status. With several squares, the largest status is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    No = 1,
    Bad = 2,
    Undecided = 3,
}

impl Status {
    pub fn of(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

pub type Ending = Result<Status, Failure>;

impl Failure {
    pub fn bad(message: impl Display) -> Self {
        Self { status: Status::Bad, message: message.to_string() }
    }

    /// Prints the message, and returns the status.
    pub fn report(self) -> Status {
        note(format_args!("error: {}", self.message));
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::GaveUp | Error::TooFewClues { .. } => {
                Self { status: Status::Undecided, ..Self::bad(error) }
            }
            Error::NoSolution { .. } => Self { status: Status::No, ..Self::bad(error) },
            _ => Self::bad(error),
        }
    }
}

/// Writes a line to standard error. A failed write is ignored, because there is nowhere to report it.
pub fn note(message: impl Display) {
    for line in message.to_string().split('\n') {
        let _ = writeln!(io::stderr(), "{}", escaped(line));
    }
}

/// The name of a file for a message, on one line.
pub fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// Escapes the characters that a terminal would act on: control characters, and the marks that reorder
/// text.
fn escaped(text: &str) -> String {
    const REORDERING: &str = "\u{61c}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2066}\u{2067}\u{2068}\u{2069}";
    let is_unsafe = |c: char| c.is_control() || REORDERING.contains(c);
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_debug().to_string() } else { c.to_string() })
        .collect()
}
