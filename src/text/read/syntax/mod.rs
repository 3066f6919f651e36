//! Removing comments and markup from the lines, and turning what is left into [`Event`]s.
//!
//! Each syntax, such as LaTeX or an R call, has its own module. It knows nothing about the tables that
//! its rows will form.

mod code;
mod comments;
pub(super) mod event;
mod foreign;
mod latex;
mod literal;
mod octave;
mod plain;
mod r_call;
mod spelling;
mod vector;

use alloc::string::String;
use alloc::vec::Vec;

use super::cells::plain::{PlainLine, plain_line};
use super::cells::record::{group_size, with_spaced_thousands};
use crate::error::Error;
use comments::{Comments, Stripped};
use event::{Emit, Event, LOOK_AHEAD, Line, Setting, Side, near};
use latex::Latex;
use literal::Literal;
use octave::Variable;
use plain::Parts;
use r_call::RCall;
pub(super) use spelling::Spellings;

/// What to do with a line that has only a comment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Commented {
    Skip,
    Read,
}

/// The syntax that earlier lines have started but not finished. It reads the next line.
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

    /// Closes the syntax at the end of an Octave variable or of the whole text. Returns an error if it
    /// is unfinished.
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

/// Turns lines into events.
pub(super) struct Scanner {
    open: Open,
    comments: Comments,
    commented: Commented,
    spellings: Spellings,
    /// The number of the last line.
    line: usize,
    /// Whether only a part of that line has been read. This happens with JSON.
    is_within_line: bool,
    /// Code on the lines above that is not finished, as in `A = sort(`.
    lead: String,
    /// Whether the last line of text had a semicolon.
    after_semicolon: bool,
    /// A scratch buffer for the fast path.
    counts: Vec<i64>,
    /// The error for the first line that showed that the text is in an unsupported format.
    pub foreign: Option<Error>,
}

impl Scanner {
    pub fn new(commented: Commented, spellings: Spellings) -> Self {
        Self {
            open: Open::Nothing,
            comments: Comments::default(),
            commented,
            spellings,
            line: 0,
            is_within_line: false,
            lead: String::new(),
            after_semicolon: false,
            counts: Vec::new(),
            foreign: None,
        }
    }

    /// Reads the part of `text` whose meaning cannot be changed by later input, and returns its length.
    /// `is_all` means that no more input follows.
    pub fn scan(&mut self, text: &str, is_all: bool, emit: &mut Emit) -> Result<usize, Error> {
        // A final `\r` may be the first half of `\r\n`.
        let settled = text.strip_suffix('\r').unwrap_or(text);
        let last_end = settled.rfind('\n').or_else(|| settled.rfind('\r'));
        let whole_lines = if is_all { text.len() } else { last_end.map_or(0, |at| at + 1) };
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            let number = self.line + usize::from(!self.is_within_line);
            let part = self.json_row(rest);
            if part.is_none() && at >= whole_lines {
                break;
            }
            let len = match self.read_plain(number, rest, emit)? {
                Some(len) => len,
                None => {
                    let len = part.or_else(|| rest.find(['\n', '\r'])).unwrap_or(rest.len());
                    if !is_all && rest.len() <= len + LOOK_AHEAD {
                        break;
                    }
                    self.read(
                        Line { number, text: &rest[..len], ahead: near(&rest[len..]) },
                        emit,
                    )?;
                    len
                }
            };
            let ending = ["\r\n", "\n", "\r"].into_iter().find(|end| rest[len..].starts_with(end));
            at += len + ending.map_or(0, str::len);
            self.line = number;
            self.is_within_line = ending.is_none();
        }
        if is_all {
            core::mem::take(&mut self.open).close(self.line, emit)?;
        }
        Ok(at)
    }

    /// Whether no syntax and no block comment is open.
    fn is_free(&self) -> bool {
        matches!(self.open, Open::Nothing) && self.comments.block_end.is_none()
    }

    /// Returns the length of the next row of compact JSON. Such JSON is read row by row, because its
    /// single line may be too long to keep in memory.
    fn json_row(&self, text: &str) -> Option<usize> {
        if !(self.is_within_line || (self.is_free() && text.starts_with("[["))) {
            return None;
        }
        let end = text.find(|c| !matches!(c, '0'..='9' | ',' | ' ' | '-' | '.' | '['))?;
        let after = text[end..].trim_start_matches(']');
        (text[end..].starts_with(']') && after.starts_with(','))
            .then(|| text.len() - after.len() + 1)
    }

    /// If the next line is empty or has only plain numbers, reads it and returns its length.
    fn read_plain(
        &mut self,
        line: usize,
        text: &str,
        emit: &mut Emit,
    ) -> Result<Option<usize>, Error> {
        if !self.is_free() || self.is_within_line {
            return Ok(None);
        }
        if text.starts_with(['\n', '\r']) {
            self.comments.after_prompt = false;
            self.lead.clear();
            return emit(Event::Gap).map(|()| Some(0));
        }
        let Some(plain) = plain_line(text.as_bytes(), &mut self.counts) else { return Ok(None) };
        let PlainLine { cells, marks, len, is_even } = plain;
        if !is_even && with_spaced_thousands(&text[..len]).is_some() {
            return Ok(None);
        }
        self.comments.after_prompt = false;
        self.after_semicolon = marks.has_semicolons;
        self.lead.clear();
        let group = if is_even { None } else { group_size(&text[..len], cells.len()) };
        emit(Event::Row { line, cells, marks, setting: Setting::Bare, group })?;
        Ok(Some(len))
    }

    fn read(&mut self, raw: Line, emit: &mut Emit) -> Result<(), Error> {
        if self.foreign.is_none() {
            self.foreign = foreign::refusal(raw.number, raw.text);
        }
        if self.commented == Commented::Read && foreign::is_oeis(raw.text) {
            let message = "an OEIS record is not supported: copy its terms, and give the order";
            return Err(Error::at_line(raw.number, message));
        }
        // Octave's headers are comments, so they are looked at first.
        if let Open::Nothing | Open::Octave(_) = self.open
            && octave::starts_variable(raw.text)
        {
            core::mem::take(&mut self.open).close(raw.number, emit)?;
        } else if let Open::Nothing = self.open
            && let Some(variable) =
                Variable::open(raw.number, raw.text, self.commented == Commented::Skip)?
        {
            self.open = Open::Octave(variable);
            return Ok(());
        }

        let Stripped { text, is_comment, beside } = self.comments.strip(raw.text);
        let line = Line { text: &self.spellings.plain(text)?, ..raw };
        let is_skipped = is_comment && self.commented == Commented::Skip;
        if is_skipped && !octave::is_header(raw.text) {
            emit(Event::Aside { line: raw.number, text: line.text, side: Side::Either })?;
        }
        for text in beside.into_iter().filter(|text| !text.is_empty()) {
            emit(Event::Aside {
                line: raw.number,
                text,
                side: if is_comment { Side::Either } else { Side::Code },
            })?;
        }
        match &mut self.open {
            Open::Octave(variable) => variable.read(raw.number, raw.text)?,
            Open::Nothing if is_skipped => {
                // Tabs before a comment may be a row of empty cells.
                let text = &raw.text[..raw.text.len() - raw.text.trim_start().len()];
                if text.contains('\t') {
                    let setting = if text.ends_with(' ') { Setting::Bare } else { Setting::Indent };
                    emit(Event::Record { line: raw.number, text, setting })?;
                }
            }
            _ if is_skipped => {}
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

    /// Reads a line when no syntax is open, and returns the syntax that the line starts.
    ///
    /// Literals are tried after the other syntaxes, because those use brackets too.
    fn start(&mut self, line: Line, emit: &mut Emit) -> Result<Open, Error> {
        let lead = core::mem::take(&mut self.lead);
        let has_algebra = self.spellings.has_algebra;
        if let Some(start) = r_call::opening(line.text, line.ahead) {
            return RCall::open(line, start, &lead, emit).map(Open::RCall);
        }
        if Latex::is_latex(line.text.trim()) {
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
        if let Some(start) = literal::opening(line.text, line.ahead, has_algebra) {
            return Literal::open(line, start, &lead, has_algebra, emit).map(Open::Literal);
        }
        if line.text.trim_start().starts_with("<table") {
            return Err(Error::at_line(line.number, "HTML is not supported"));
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
