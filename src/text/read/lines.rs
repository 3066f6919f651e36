//! Taking comments and markup off each line, to leave plain records.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::fields::plain_line;
use super::latex::Latex;
use super::line_error;
use super::literal::Literal;
use super::row::Row;
use super::sheet::{Run, Setting, Sheet};
use crate::error::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comments {
    Skip,
    Read,
}

/// What starts a comment, a quotation or a prompt. Longer marks come before their beginnings.
const COMMENT_MARKS: [&str; 8] = ["#'", "#", "%", "//!", "///", "//", ">", "-- "];

const BLOCK_COMMENTS: [(&str, &str); 3] = [("/*", "*/"), ("%{", "%}"), ("<!--", "-->")];

struct Lines {
    sheet: Sheet,
    literal: Literal,
    latex: Latex,
    comments: Comments,
    /// What ends the block comment that the last line left open.
    block_end: Option<&'static str>,
}

pub(super) fn runs(
    text: &str,
    comments: Comments,
    order: Option<usize>,
) -> Result<Vec<Run>, Error> {
    let (literal, latex) = Default::default();
    let mut lines = Lines { sheet: Sheet::new(order), literal, latex, comments, block_end: None };
    // A DOS file may end in Ctrl-Z, and a damaged one in zeros.
    let (mut rest, mut line, mut width) = (text.trim_end_matches(['\x1a', '\0']), 0, 0);
    while !rest.is_empty() {
        line += 1;
        let is_plain =
            lines.block_end.is_none() && !lines.literal.is_open() && !lines.latex.is_open();
        let len = match is_plain.then(|| plain_line(rest.as_bytes(), width)).flatten() {
            Some((cells, len)) => {
                width = cells.len();
                lines.sheet.push_row(Row::small(line, cells))?;
                len
            }
            None => {
                let len = rest.find(['\n', '\r']).unwrap_or(rest.len());
                width = 0;
                lines.take(line, &rest[..len], &rest[len..])?;
                len
            }
        };
        rest = &rest[len..];
        rest = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
    }
    lines.literal.finish()?;
    lines.latex.finish(line)?;
    lines.sheet.finish()
}

impl Lines {
    fn take(&mut self, line: usize, text: &str, ahead: &str) -> Result<(), Error> {
        let Some(text) = self.uncomment(text) else { return Ok(()) };
        let text = &*without_numpy_types(text);
        let trimmed = text.trim();
        if self.literal.is_open() {
            return self.literal.take(line, text, ahead, &mut self.sheet).map(drop);
        }
        if self.latex.is_open() || Latex::marks(trimmed) {
            return self.latex.take(line, trimmed, &mut self.sheet);
        }
        if is_rule(trimmed) || (trimmed.is_empty() && !text.contains('\t')) {
            self.sheet.gap(is_markdown_rule(trimmed));
            return Ok(());
        }
        if trimmed.contains("scale factor")
            || (trimmed.ends_with('*')
                && (trimmed.starts_with("1.0e") || trimmed.starts_with("1e")))
        {
            return Err(line_error(
                line,
                "the cells are scaled and rounded: print them as integers",
            ));
        }
        if let Some(first) = first_column(trimmed) {
            return self.sheet.start_columns(first > 1);
        }
        // R numbers the items of a list as `[[1]]`, above the header of each matrix.
        if trimmed.starts_with("[[")
            && near(ahead).contains("[,1]")
            && !trimmed.contains([' ', ','])
        {
            return Ok(());
        }
        if let Some(cells) = after_row_number(trimmed) {
            // R prints a single number, such as a sum, as `[1] 15`.
            if trimmed.starts_with("[1] ") && !cells.trim().contains(' ') {
                return self.sheet.end_run();
            }
            return self.sheet.record(line, cells, Setting::Marked);
        }
        if !self.literal.take(line, text, ahead, &mut self.sheet)? {
            self.sheet.record(line, text, Setting::Bare)?;
        }
        Ok(())
    }

    /// The part of a line that counts, or `None` if it is all comment.
    fn uncomment<'a>(&mut self, mut text: &'a str) -> Option<&'a str> {
        let mut is_comment = self.block_end.is_some();
        if !is_comment
            && let Some((rest, end)) = BLOCK_COMMENTS
                .iter()
                .find_map(|&(start, end)| Some((text.trim_start().strip_prefix(start)?, end)))
        {
            (text, self.block_end, is_comment) = (rest, Some(end), true);
        }
        if let Some(end) = self.block_end {
            if let Some((inside, after)) = text.split_once(end) {
                self.block_end = None;
                is_comment = after.trim().is_empty();
                text = if is_comment { inside } else { after };
            }
            text = text.trim_start().trim_start_matches('*');
        }
        while let Some(rest) =
            COMMENT_MARKS.iter().find_map(|mark| text.trim_start().strip_prefix(mark))
        {
            // A spreadsheet's #N/A in the first cell is a fault, not a comment.
            if ["N/A", "REF!", "DIV/", "VALUE!", "NAME?", "NUM!"]
                .iter()
                .any(|name| rest.starts_with(name))
            {
                break;
            }
            (text, is_comment) = (rest, true);
        }
        let end = [" # ", "\t# ", " %", ";%", " //", "\t//", " /*"]
            .iter()
            .filter_map(|mark| text.find(mark))
            .min();
        (!is_comment || self.comments == Comments::Read).then(|| &text[..end.unwrap_or(text.len())])
    }
}

/// The start of some text: as far as any look-ahead goes, which keeps reading linear.
pub(super) fn near(text: &str) -> &str {
    let end = (0..=text.len().min(200)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// NumPy prints the items of a list as `np.int64(8)`.
fn without_numpy_types(text: &str) -> Cow<'_, str> {
    fn bare(part: &str) -> Option<[&str; 2]> {
        let (name, rest) = part.split_once('(')?;
        let (number, rest) = rest.split_once(')')?;
        let is_type = matches!(name.trim_end_matches(char::is_numeric), "int" | "uint" | "float");
        is_type.then_some([number, rest])
    }
    let Some((start, rest)) = text.split_once("np.") else { return text.into() };
    let parts = rest.split("np.").flat_map(|part| bare(part).unwrap_or(["np.", part]));
    [start].into_iter().chain(parts).collect()
}

fn is_rule(text: &str) -> bool {
    let is_made_of = |marks: &str| text.chars().all(|c| marks.contains(c));
    (text.contains(['-', '=']) && is_made_of("-=+|:. ") && !text.contains(" ."))
        || (text.len() >= 3 && is_made_of("_*~"))
}

fn is_markdown_rule(text: &str) -> bool {
    text.contains('|') && !text.contains('+')
}

/// The number in MATLAB's `Columns 9 through 16` or R's `[,9] [,10]`, above a part of a wide matrix.
fn first_column(text: &str) -> Option<usize> {
    let rest = ["Columns ", "Column ", "[,"].iter().find_map(|start| text.strip_prefix(start))?;
    let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    let follows = [" through ", " and ", " to ", "]", ":"];
    let is_heading =
        rest.len() == digits || follows.iter().any(|word| rest[digits..].starts_with(word));
    rest[..digits].parse().ok().filter(|_| is_heading)
}

/// What follows a row's number, as in R's `[2,]` or a list's `2)` or `(2)`.
fn after_row_number(text: &str) -> Option<&str> {
    let number = text.strip_prefix(['[', '(']).unwrap_or(text).trim_start();
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let cells = [",] ", "] ", ") "].iter().find_map(|end| rest.strip_prefix(end))?;
    let starts_with_cell =
        !cells.trim_start().starts_with(|c: char| c.is_alphabetic() || "[(\"".contains(c));
    (rest.len() < number.len() && (starts_with_cell || rest.starts_with(','))).then_some(cells)
}
