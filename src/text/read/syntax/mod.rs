//! The second stage: comments and markup come off the lines, which leaves [`Event`]s.
//!
//! A syntax knows nothing of the tables that its rows will form.

mod code;
mod comments;
pub(super) mod event;
pub(super) mod foreign;
mod latex;
mod literal;
mod octave;
mod plain;
mod r_call;
mod vector;

use alloc::borrow::Cow;
use alloc::string::String;

use super::cells::fields::{PlainLine, group_size, plain_line};
use crate::error::Error;
use comments::Comments;
use event::{Emit, Event, Line, Setting, near};
use latex::Latex;
use literal::Literal;
use octave::Variable;
use plain::Parts;
use r_call::RCall;

/// What becomes of a line that is all comment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Commented {
    Skip,
    Read,
}

/// The syntax that earlier lines have left open, and that takes the next one.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Literal(Literal),
    Latex(Latex),
    RCall(RCall),
    Octave(Variable),
    Pandas(Parts),
}

impl Open {
    fn has_ended(&self) -> bool {
        match self {
            Self::Nothing => true,
            Self::Literal(literal) => !literal.is_open(),
            Self::Latex(latex) => !latex.is_open(),
            Self::RCall(call) => !call.is_open(),
            Self::Octave(_) => false,
            Self::Pandas(parts) => !parts.is_open(),
        }
    }

    /// Ends a variable, or the whole text at this line.
    fn close(self, line: usize, emit: &mut Emit) -> Result<(), Error> {
        match self {
            Self::Nothing => emit(Event::End),
            Self::Literal(literal) => Err(literal.unclosed()),
            Self::Latex(_) => {
                Err(Error::at_line(line, "the text ends before the LaTeX matrix does"))
            }
            Self::RCall(call) => Err(call.unclosed()),
            Self::Octave(variable) => variable.close(emit),
            Self::Pandas(parts) => Err(parts.unclosed()),
        }
    }
}

struct Scanner {
    open: Open,
    comments: Comments,
    commented: Commented,
    is_from_octave: bool,
    /// Code on the lines above that is not finished, as in `A = sort(`.
    lead: String,
    /// Whether the last line of text had a semicolon.
    after_semicolon: bool,
}

pub(super) fn scan(text: &str, commented: Commented, emit: &mut Emit) -> Result<(), Error> {
    let mut scanner = Scanner {
        open: Open::Nothing,
        comments: Comments::default(),
        commented,
        is_from_octave: octave::has_matrix(text),
        lead: String::new(),
        after_semicolon: false,
    };
    // A DOS file may end in Ctrl-Z, and a damaged one in zeros.
    let mut rest = text.trim_end_matches(['\x1a', '\0']);
    let mut number = 0;
    let mut width = 0;
    while !rest.is_empty() {
        number += 1;
        let is_free = matches!(scanner.open, Open::Nothing) && scanner.comments.block_end.is_none();
        let len = if is_free
            && let Some(PlainLine { cells, len, is_even }) = plain_line(rest.as_bytes(), width)
        {
            width = cells.len();
            scanner.comments.after_prompt = false;
            scanner.lead.clear();
            let group = if is_even { None } else { group_size(&rest[..len], width) };
            emit(Event::Row { line: number, cells, setting: Setting::Bare, group })?;
            len
        } else {
            width = 0;
            let (text, ahead) = rest.split_at(rest.find(['\n', '\r']).unwrap_or(rest.len()));
            scanner.read(Line { number, text, ahead }, emit)?;
            text.len()
        };
        rest = &rest[len..];
        rest = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
    }
    scanner.open.close(number, emit)
}

impl Scanner {
    fn read(&mut self, raw: Line, emit: &mut Emit) -> Result<(), Error> {
        // Octave's headers are comments, so they are looked at first.
        if let Open::Nothing | Open::Octave(_) = self.open
            && octave::starts_variable(raw.text)
        {
            core::mem::take(&mut self.open).close(raw.number, emit)?;
        } else if let Open::Nothing = self.open
            && let Some(variable) = Variable::open(raw.number, raw.text, self.is_from_octave)
        {
            self.open = Open::Octave(variable);
            return Ok(());
        }

        let (text, is_comment) = self.comments.strip(raw.text);
        let line = Line { text: &without_numpy_types(text)?, ..raw };
        match &mut self.open {
            Open::Octave(variable) => variable.read(raw.number, raw.text)?,
            Open::Nothing if is_comment && self.commented == Commented::Skip => {
                let text = &raw.text[..raw.text.len() - raw.text.trim_start().len()];
                if text.contains('\t') {
                    emit(Event::Record { line: raw.number, text, setting: Setting::Indent })?;
                }
            }
            _ if is_comment && self.commented == Commented::Skip => {}
            Open::Nothing => self.open = self.start(line, emit)?,
            Open::Literal(literal) => literal.read(line, emit)?,
            Open::Latex(latex) => latex.read(line, emit)?,
            Open::RCall(call) => call.read(line, emit)?,
            Open::Pandas(parts) => parts.read(line, emit)?,
        }
        if self.open.has_ended() {
            self.open = Open::Nothing;
        }
        Ok(())
    }

    /// Reads a line with nothing open, and gives the syntax that it starts. The syntaxes with
    /// marks of their own come before the literal, as they use brackets too.
    fn start(&mut self, line: Line, emit: &mut Emit) -> Result<Open, Error> {
        let lead = core::mem::take(&mut self.lead);
        if let Some(start) = r_call::opening(line.text, line.ahead) {
            return RCall::open(line, start, &lead, emit).map(Open::RCall);
        }
        if Latex::marks(line.text.trim()) {
            let mut latex = Latex::default();
            latex.read(line, emit)?;
            return Ok(Open::Latex(latex));
        }
        if Parts::continued(line.text).is_some() {
            let mut parts = Parts::new();
            parts.read(line, emit)?;
            return Ok(Open::Pandas(parts));
        }
        if let Some(event) = plain::event(line)? {
            emit(event)?;
            return Ok(Open::Nothing);
        }
        if let Some(start) = literal::opening(line.text, line.ahead) {
            return Literal::open(line, start, &lead, emit).map(Open::Literal);
        }
        if line.text.trim_start().starts_with("<table") {
            return Err(Error::at_line(line.number, "HTML is not read"));
        }
        if code::is_unfinished(line.text) {
            self.lead =
                [near(&lead), near(line.text).trim_end_matches(['.', '\\', ' ']), " "].concat();
        }
        let below = near(line.ahead).trim_start().split(['\n', '\r']).next().unwrap_or("");
        let is_alone = !self.after_semicolon && !below.contains(';');
        self.after_semicolon = line.text.contains(';');
        plain::records(line, is_alone, emit)?;
        Ok(Open::Nothing)
    }
}

/// NumPy prints the items of a list as `np.int64(8)`.
fn without_numpy_types(text: &str) -> Result<Cow<'_, str>, Error> {
    fn bare(part: &str) -> Option<[&str; 2]> {
        let (name, rest) = part.split_once('(')?;
        let (number, rest) = rest.split_once(')')?;
        let is_type = matches!(name.trim_end_matches(char::is_numeric), "int" | "uint" | "float");
        is_type.then_some([number, rest])
    }
    let Some((start, rest)) = text.split_once("np.") else { return Ok(text.into()) };
    let mut plain = String::new();
    let parts = rest.split("np.").flat_map(|part| bare(part).unwrap_or(["np.", part]));
    for part in [start].into_iter().chain(parts) {
        crate::support::memory::push_str(&mut plain, part)?;
    }
    Ok(plain.into())
}
