//! Taking comments and markup off each line, to leave plain records.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::fields::plain_line;
use super::latex::Latex;
use super::line_error;
use super::literal::{LineBreaks, Literal};
use super::octave::Octave;
use super::r_call::RCall;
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

/// What R and Python show while a command is unfinished.
const CONTINUATION_PROMPTS: [&str; 2] = ["+ ", "... "];

/// They start as a comment does in MATLAB.
const R_OPERATORS: [&str; 2] = [" %*%", " %>%"];

const BLOCK_COMMENTS: [(&str, &str); 3] = [("/*", "*/"), ("%{", "%}"), ("<!--", "-->")];

struct Lines {
    sheet: Sheet,
    literal: Literal,
    latex: Latex,
    octave: Octave,
    r_call: RCall,
    comments: Comments,
    /// Whether the last line was typed at a prompt, so that the next may go on with it.
    after_prompt: bool,
    /// What ends the block comment that the last line left open.
    block_end: Option<&'static str>,
}

pub(super) fn runs(
    text: &str,
    comments: Comments,
    breaks: LineBreaks,
    order: Option<usize>,
) -> Result<Vec<Run>, Error> {
    let mut lines = Lines {
        sheet: Sheet::new(order),
        literal: Literal::new(breaks),
        latex: Latex::default(),
        octave: Octave::new(text),
        r_call: RCall::default(),
        comments,
        after_prompt: false,
        block_end: None,
    };
    // A DOS file may end in Ctrl-Z, and a damaged one in zeros.
    let (mut rest, mut line, mut width) = (text.trim_end_matches(['\x1a', '\0']), 0, 0);
    while !rest.is_empty() {
        line += 1;
        let len = match (!lines.is_open()).then(|| plain_line(rest.as_bytes(), width)).flatten() {
            Some((cells, len)) => {
                (width, lines.after_prompt) = (cells.len(), false);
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
    lines.r_call.finish()?;
    lines.octave.finish(&mut lines.sheet)?;
    lines.sheet.finish()
}

impl Lines {
    /// Whether earlier lines have a say in what the next one means.
    fn is_open(&self) -> bool {
        self.block_end.is_some()
            || self.literal.is_open()
            || self.latex.is_open()
            || self.octave.is_open()
            || self.r_call.is_open()
            || self.sheet.awaits_header()
    }

    fn take(&mut self, line: usize, text: &str, ahead: &str) -> Result<(), Error> {
        if self.octave.take(line, text, &mut self.sheet)? {
            return Ok(());
        }
        let Some(text) = self.uncomment(text) else { return Ok(()) };
        let text = &*without_numpy_types(text);
        let trimmed = text.trim();
        if self.literal.is_open() {
            return self.literal.take(line, text, ahead, &mut self.sheet).map(drop);
        }
        if !self.latex.is_open() && self.r_call.take(line, text, ahead, &mut self.sheet)? {
            return Ok(());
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
        // pandas ends a header with a backslash if more columns follow below.
        let continued = trimmed.strip_suffix("  \\").filter(|_| text.starts_with(' '));
        if continued.is_some() || self.sheet.awaits_header() {
            return self.sheet.header(line, continued.unwrap_or(trimmed), continued.is_some());
        }
        if is_r_item(trimmed, ahead) {
            return Ok(());
        }
        if trimmed.starts_with("<table") {
            return Err(line_error(line, "HTML is not read: copy the table from a browser"));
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
        let goes_on = CONTINUATION_PROMPTS.iter().find_map(|mark| text.strip_prefix(mark));
        let goes_on = goes_on.filter(|_| self.after_prompt);
        self.after_prompt = goes_on.is_some() || text.starts_with('>');
        text = goes_on.unwrap_or(text);

        let mut is_comment = self.block_end.is_some() || goes_on.is_some();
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
            .filter(|&at| !R_OPERATORS.iter().any(|operator| text[at..].starts_with(operator)))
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
        || (text.starts_with("[ ") && text.ends_with(" ]") && is_made_of("[ ]"))
}

/// Whether a line numbers the matrix below it, as R does in a list, `[[2]]`, or an array, `, , 2`.
fn is_r_item(text: &str, ahead: &str) -> bool {
    ((text.starts_with("[[") && !text.contains([' ', ','])) || text.starts_with(", , "))
        && near(ahead).contains("[,1]")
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
