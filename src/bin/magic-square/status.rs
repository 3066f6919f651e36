//! How a run ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use magic_square::Error;

/// The exit status. For several squares, the greatest counts.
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

    /// Prints the message, and gives the status.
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

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A file's name for a message, with its control characters escaped.
pub fn shown(path: &Path) -> String {
    let mut name = String::new();
    for c in path.to_string_lossy().chars() {
        if c.is_control() { name.extend(c.escape_debug()) } else { name.push(c) }
    }
    name
}
