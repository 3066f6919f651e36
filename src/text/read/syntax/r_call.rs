//! A matrix as a call in R: `matrix(c(…), 3)`, `rbind(c(…), …)`, and what `dput` and `dump` write.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::code::{self, MAX_DEPTH, changed_by_code, too_deep};
use super::event::{Emit, Event, Line, Side, near};
use super::vector::{Major, Vector};
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::field::Field;

const FUNCTIONS: [&str; 6] = ["matrix(", "array(", "structure(", "rbind(", "cbind(", "data.frame("];

/// The call that is being gathered, which may span many lines.
pub(super) struct RCall {
    code: String,
    /// The last line that was gathered.
    line: usize,
    depth: usize,
    /// How many harmless calls, such as `print(`, enclose it.
    wrappers: usize,
}

impl RCall {
    /// Reads the line on which a call starts at `start`, after the code in `lead`.
    pub fn open(line: Line, start: usize, lead: &str, emit: &mut Emit) -> Result<Self, Error> {
        let wrappers = code::check_before(line.number, &[lead, &line.text[..start]].concat(), '(')?;
        emit(Event::Aside { line: line.number, text: &line.text[..start], side: Side::Code })?;
        let mut call = Self { code: String::new(), line: line.number, depth: 0, wrappers };
        call.read(Line { text: &line.text[start..], ..line }, emit)?;
        Ok(call)
    }

    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    pub fn read(&mut self, line: Line, emit: &mut Emit) -> Result<(), Error> {
        let Line { number: line, text, ahead } = line;
        let mut end = text.len();
        for (at, bracket) in text.match_indices(['(', ')']) {
            self.depth = if bracket == "(" { self.depth + 1 } else { self.depth - 1 };
            if self.depth > MAX_DEPTH {
                return Err(too_deep(line));
            } else if self.depth == 0 {
                end = at + 1;
                break;
            }
        }
        // Comment lines never reach this function. Add their line breaks, so that line numbers stay
        // right.
        let breaks = line - core::mem::replace(&mut self.line, line);
        memory::push_str(&mut self.code, &"\n".repeat(breaks))?;
        memory::push_str(&mut self.code, &text[..end])?;
        if self.is_open() {
            return Ok(());
        }
        // Only one call is read on a line, so a second must not be skipped silently.
        if opening(&text[end..], "").is_some() {
            return Err(Error::at_line(line, "put each call on a line of its own"));
        }
        code::check_after(line, &text[end..], ahead, self.wrappers)?;
        read(Code { text: &self.code, line: self.first_line() }, emit)?;
        emit(Event::Aside { line, text: &text[end..], side: Side::Above })
    }

    pub fn unclosed(&self) -> Error {
        Error::at_line(self.first_line(), "a call opens here, but its ')' is missing")
    }

    fn first_line(&self) -> usize {
        self.line - self.code.matches('\n').count()
    }
}

/// Returns the start of a call whose first argument is a vector or a list of vectors.
pub(super) fn opening(text: &str, ahead: &str) -> Option<usize> {
    if !text.contains('(') {
        return None;
    }
    let (start, name) = FUNCTIONS.iter().filter_map(|name| Some((text.find(name)?, name))).min()?;
    // The name may be the end of another, as in `as.matrix`.
    if text[..start].ends_with(|c: char| c.is_alphanumeric() || "._".contains(c)) {
        let end = start + name.len();
        let call = FUNCTIONS.iter().find(|name| text[end..].starts_with(*name));
        return call.map(|_| end);
    }
    let inside = [near(&text[start + name.len()..]), near(ahead)].concat();
    let callee = inside.split_once('(')?.0.rsplit(['=', ',']).next()?;
    matches!(callee.trim(), "c" | "list").then_some(start)
}

/// A piece of code, and the line that it starts on.
#[derive(Clone, Copy)]
struct Code<'a> {
    text: &'a str,
    line: usize,
}

impl<'a> Code<'a> {
    /// Returns the code without its first `len` bytes, and without spaces at either end.
    fn after(self, len: usize) -> Self {
        let rest = self.text[len..].trim_start();
        let passed = &self.text[..self.text.len() - rest.len()];
        Self { text: rest.trim_end(), line: self.line + passed.matches('\n').count() }
    }

    /// If this is a call of `function`, returns its arguments with their names. An unnamed argument has
    /// an empty name.
    fn call(self, function: &str) -> Option<impl Iterator<Item = (&'a str, Self)> + use<'a>> {
        let inside = self.text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
        let mut depth = 0_isize;
        let mut line = self.line;
        let ends_argument = move |c| {
            depth += isize::from(c == '(') - isize::from(c == ')');
            c == ',' && depth == 0
        };
        Some(inside.split(ends_argument).map(move |text| {
            let argument = Self { text, line };
            line += text.matches('\n').count();
            match text.split_once('=').filter(|(name, _)| !name.contains('(')) {
                Some((name, _)) => (name.trim(), argument.after(name.len() + 1)),
                None => ("", argument.after(0)),
            }
        }))
    }

    fn push_to(self, vector: &mut Vector) -> Result<(), Error> {
        let mut items = self.call("c").ok_or_else(|| changed_by_code(self.line))?;
        items.try_for_each(|(_, item)| vector.push(item.line, item.text))
    }

    fn length(self) -> Result<usize, Error> {
        Field::of(self.text).whole().and_then(|len| usize::try_from(len).ok()).ok_or_else(|| {
            Error::at_line(self.line, "the size of the matrix has to be a plain number")
        })
    }
}

fn read(code: Code, emit: &mut Emit) -> Result<(), Error> {
    let function = code.text.split('(').next().unwrap_or("");
    let arguments = || code.call(function).into_iter().flatten();
    let parameters: &[&str] = match function {
        "rbind" => return bind(code.line, arguments(), Major::Rows, emit),
        "cbind" | "data.frame" => return bind(code.line, arguments(), Major::Columns, emit),
        "matrix" => &["data", "nrow", "ncol", "byrow", "dimnames"],
        _ => &["data", "dim", "dimnames"],
    };
    // As in R, the unnamed arguments go to the parameters that no name has taken.
    let mut values = [None; 5];
    for (name, value) in arguments().filter(|(name, _)| !name.is_empty()) {
        let name = name.trim_start_matches('.').to_ascii_lowercase();
        match parameters.iter().position(|parameter| parameter.starts_with(&name)) {
            Some(at) => values[at] = Some(value),
            None if function == "structure" => {}
            None => {
                return Err(Error::at_line(value.line, format!("{function} has no such argument")));
            }
        }
    }
    let unnamed = arguments().filter(|(name, _)| name.is_empty());
    for (slot, (_, value)) in values.iter_mut().filter(|slot| slot.is_none()).zip(unnamed) {
        *slot = Some(value);
    }

    let data = values[0].ok_or_else(|| changed_by_code(code.line))?;
    if let Some(columns) = data.call("list") {
        return bind(code.line, columns, Major::Columns, emit);
    }
    let mut cells = Vector::default();
    data.push_to(&mut cells)?;
    let no_size = || Error::at_line(code.line, "the call does not give the size of the matrix");
    if function != "matrix" {
        let axes = values[1].and_then(|dim| dim.call("c")).ok_or_else(no_size)?;
        let size: Result<Vec<_>, _> = axes.take(MAX_DEPTH).map(|(_, len)| len.length()).collect();
        return cells.lay_out(code.line, &size?, Major::Columns, emit);
    }
    let [rows, columns] = [values[1], values[2]].map(|len| len.map(Code::length).transpose());
    let other = |len: usize| cells.len().div_ceil(len.max(1));
    let size = match (rows?, columns?) {
        (Some(rows), Some(columns)) => [rows, columns],
        (Some(rows), None) => [rows, other(rows)],
        (None, Some(columns)) => [other(columns), columns],
        (None, None) => return Err(no_size()),
    };
    let major = match values[3].map_or("FALSE", |byrow| byrow.text) {
        "TRUE" | "T" => Major::Rows,
        "FALSE" | "F" => Major::Columns,
        _ => return Err(Error::at_line(code.line, "byrow has to be TRUE or FALSE")),
    };
    cells.lay_out(code.line, &size, major, emit)
}

/// Joins vectors as the rows, or as the columns.
fn bind<'a>(
    line: usize,
    vectors: impl Iterator<Item = (&'a str, Code<'a>)>,
    major: Major,
    emit: &mut Emit,
) -> Result<(), Error> {
    let mut cells = Vector::default();
    let mut count = 0;
    let mut len = None;
    for (_, vector) in vectors {
        let before = cells.len();
        vector.push_to(&mut cells)?;
        let here = cells.len() - before;
        let first = *len.get_or_insert(cells.len());
        if here != first {
            let message = format!("this vector has {here} cells, but the first has {first}");
            return Err(Error::at_line(vector.line, message));
        }
        count += 1;
    }
    let len = len.unwrap_or(0);
    let size = if major == Major::Rows { [count, len] } else { [len, count] };
    cells.lay_out(line, &size, major, emit)
}
