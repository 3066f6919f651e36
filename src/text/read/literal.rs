//! The rows of a bracketed literal: JSON, MATLAB, Python, C, Rust and what NumPy prints.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::decode::UNKNOWN;
use super::line_error;
use super::lines::near;
use super::number::{Field, field};
use super::sheet::{Setting, Sheet};
use super::titles::names_sums;
use crate::error::Error;

pub(super) const MAX_DEPTH: usize = 16;

/// No program wraps a line that is shorter.
const LEAST_WRAPPED: usize = 40;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];

/// What a line break does within one pair of brackets. In nested lists it always wraps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineBreaks {
    /// As in MATLAB.
    EndRows,
    /// As when NumPy prints a long row, or JSON has a line for each item.
    Wrap,
}

struct List {
    closing: char,
    line: usize,
    /// How many rows and lists it has had.
    rows: usize,
    lists: usize,
}

pub(super) struct Literal {
    breaks: LineBreaks,
    open: Vec<List>,
    /// The row so far, and the line that it started on.
    row: String,
    line: usize,
}

impl Literal {
    pub fn new(breaks: LineBreaks) -> Self {
        Self { breaks, open: Vec::new(), row: String::new(), line: 0 }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Reads the literals on a line, and says whether there was any.
    pub fn take(
        &mut self,
        line: usize,
        mut text: &str,
        ahead: &str,
        sheet: &mut Sheet,
    ) -> Result<bool, Error> {
        let mut found = false;
        loop {
            if !self.is_open() {
                let start = opening(text, ahead);
                if !found && start.is_none() {
                    return Ok(false);
                }
                let (outside, rest) = text.split_at(start.unwrap_or(text.len()));
                check_outside(line, outside, found, start.is_some())?;
                // Lists under keys may be rows or columns, so they are not joined.
                if is_key(outside.trim_end()) {
                    sheet.end_run()?;
                }
                if start.is_none() {
                    return Ok(true);
                }
                text = rest;
            }
            found = true;
            let end = text.find(|c| c == ';' || BRACKETS.contains(&c));
            let cells = text[..end.unwrap_or(text.len())].trim();
            let continued =
                cells.strip_suffix("...").filter(|_| end.is_none() && self.open.len() == 1);
            if !cells.is_empty() {
                self.line = if self.row.is_empty() { line } else { self.line };
                self.row.extend([continued.unwrap_or(cells), " "]);
            }
            let Some(end) = end else {
                let may_wrap = cells.len() >= LEAST_WRAPPED
                    || cells.strip_suffix(',').is_some_and(|item| !item.contains([',', ' ']));
                let wraps = continued.is_some() || (may_wrap && self.breaks == LineBreaks::Wrap);
                if self.open.len() == 1 && !wraps {
                    self.end_row(sheet)?;
                }
                return Ok(true);
            };
            self.end_row(sheet)?;
            self.bracket(line, char::from(text.as_bytes()[end]), sheet)?;
            text = &text[end + 1..];
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        let unclosed = |list: &List| {
            line_error(
                list.line,
                format!("a bracket opens here, but its '{}' is missing", list.closing),
            )
        };
        self.open.last().map_or(Ok(()), |list| Err(unclosed(list)))
    }

    fn bracket(&mut self, line: usize, mark: char, sheet: &mut Sheet) -> Result<(), Error> {
        if let Some(kind) = OPENING.iter().position(|&opening| opening == mark) {
            if self.open.len() == MAX_DEPTH {
                return Err(too_deep(line));
            }
            match self.open.last_mut() {
                Some(parent) => parent.lists += 1,
                None => sheet.gap(false),
            }
            self.open.push(List { closing: CLOSING[kind], line, rows: 0, lists: 0 });
        } else if let Some(list) = self.open.pop_if(|_| mark != ';') {
            if list.closing != mark {
                return Err(line_error(
                    line,
                    format!("expected '{}', found '{mark}'", list.closing),
                ));
            }
            // A list of one row may have the square's other rows on the lines below.
            if list.lists > 0 || list.rows > 1 {
                sheet.end_run()?;
            }
        }
        Ok(())
    }

    fn end_row(&mut self, sheet: &mut Sheet) -> Result<(), Error> {
        let row = core::mem::take(&mut self.row);
        let cells = row.trim();
        let cells = cells.strip_suffix(',').unwrap_or(cells);
        let depth = self.open.len();
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        let cells = if list.lists > 0 { cells.trim_start_matches([',', ' ']) } else { cells };
        if cells.is_empty() || ["vec!", "array", "np.array"].contains(&cells) {
            return Ok(());
        }
        list.rows += 1;
        let setting = if depth > 1 { Setting::Nested } else { Setting::Listed };
        sheet.record(self.line, &cells.replace('\t', " "), setting)
    }
}

/// Where a literal starts: at a bracket that leads to a cell, and is no index, call or aside.
fn opening(text: &str, ahead: &str) -> Option<usize> {
    text.match_indices(OPENING).map(|(at, _)| at).find(|&at| {
        let (before, from) = (text[..at].trim_end(), near(&text[at..]));
        let is_call = from.starts_with('(') && text[..at].ends_with(char::is_alphanumeric);
        let mut inner = skip_openings(from);
        let mut depth = from[..from.len() - inner.len()].matches(OPENING).count();
        // In a legacy encoding, a bracket may be the second half of a letter.
        if inner.is_empty() && from.len() == text.len() - at && !before.ends_with(UNKNOWN) {
            inner = skip_openings(near(ahead));
            depth += near(ahead)[..near(ahead).len() - inner.len()].matches(OPENING).count();
        }
        let end = inner.find(BRACKETS);
        let cells = inner[..end.unwrap_or(inner.len())]
            .split(|c: char| c.is_whitespace() || ",;".contains(c))
            .filter(|cell| !cell.is_empty());
        let is_cell = |text: &str| matches!(field(text, false), Field::Number(..) | Field::Blank);
        // The first cell may be a typo.
        let has_cells = cells.clone().next().is_some_and(is_cell)
            || cells.clone().skip(1).take(2).filter(|cell| is_cell(cell)).count() == 2;

        let group = end.map(|_| cells);
        let is_short = group.clone().is_some_and(|cells| cells.count() < 3);
        let is_word = |cell: &str| {
            cell.len() > 1
                && cell.chars().all(char::is_alphabetic)
                && field(cell, false) != Field::Blank
        };
        let is_prose = group.is_some_and(|mut cells| cells.any(is_word));
        let label =
            before.char_indices().nth_back(24).map_or(before, |(start, _)| &before[start..]);
        let is_other_data = names_sums(label)
            || ["\"columns\":", "\"index\":"].iter().any(|key| label.ends_with(key));
        let is_in_sentence = !before.is_empty()
            || end.is_some_and(|end| inner[end + 1..].contains(char::is_alphabetic));
        let is_remark =
            is_short || (from.starts_with('(') && !before.is_empty() && !before.ends_with('='));
        let is_aside = depth == 1 && (is_prose || is_other_data || (is_in_sentence && is_remark));
        depth > MAX_DEPTH || (has_cells && !is_call && !is_aside)
    })
}

/// Comment marks are skipped too, as the first cell may be on the next line of a comment.
fn skip_openings(text: &str) -> &str {
    let is_filler = |c: char| c.is_whitespace() || OPENING.contains(&c) || "#%/>".contains(c);
    let mut rest = text.trim_start_matches(is_filler);
    while let Some(after) = rest.strip_prefix("vec!") {
        rest = after.trim_start_matches(is_filler);
    }
    rest
}

fn is_key(text: &str) -> bool {
    text.ends_with("\":") || text.ends_with("':")
}

/// Whether the code before a matrix multiplies, negates or rearranges it.
pub(super) fn acts_on_what_follows(code: &str) -> bool {
    let expression = code.rsplit(['=', ':']).next().unwrap_or("").trim_start().to_ascii_lowercase();
    let calls = ["rot90", "flip", "transpose", "reshape", "roll(", "shift", "permute", "reverse"];
    expression.contains(['*', '+'])
        || (expression.starts_with('-') && !expression.starts_with("- "))
        || calls.iter().any(|call| expression.contains(call))
}

pub(super) fn too_deep(line: usize) -> Error {
    line_error(line, format!("brackets nest more than {MAX_DEPTH} deep"))
}

pub(super) fn changed_by_code(line: usize) -> Error {
    line_error(line, "the code changes or rearranges its cells: paste the square that it prints")
}

/// Code round a literal is passed over, unless it holds cells or changes them.
fn check_outside(line: usize, text: &str, follows: bool, precedes: bool) -> Result<(), Error> {
    let after = text.trim_start_matches([')', ' ']);
    let operators =
        ["'", ".'", ".T", ".transpose", ".*", "./", ".^", "*", "/", "+", "-", "^", "[:"];
    if (follows && operators.iter().any(|mark| after.starts_with(mark)))
        || (precedes && acts_on_what_follows(text))
    {
        return Err(changed_by_code(line));
    }
    if text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(|c: char| c.is_alphabetic() || c == ':')
    {
        return Err(line_error(line, "a number stands outside the brackets"));
    }
    Ok(())
}
