//! The rows of a LaTeX matrix, array or table.

use alloc::string::String;

use super::code::{acts_on_what_follows, changed_by_code};
use super::event::{Emit, Event, Line, Setting, Side, near};
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::field::Field;
use crate::text::read::cells::record::{self, is_shaped_like_row};

/// Commands that only draw lines or add space.
const SPACING: [&str; 5] = ["hline", "toprule", "midrule", "bottomrule", "quad"];

/// Commands that draw lines, add space or set a colour, and that have one argument to drop.
const WITH_ARGUMENT: [&str; 5] = ["cline", "phantom", "color", "textcolor", "cellcolor"];

/// Commands that set up the page. All their arguments are dropped.
const LAYOUT: [&str; 9] = [
    "documentclass",
    "usepackage",
    "renewcommand",
    "newcommand",
    "setlength",
    "vspace",
    "hspace",
    "label",
    "geometry",
];

/// Commands that do arithmetic with a matrix beside them.
const OPERATORS: [&str; 7] =
    ["\\frac", "\\tfrac", "\\dfrac", "\\cdot", "\\otimes", "\\pmod", "\\bmod"];

#[derive(Default)]
pub(super) struct Latex {
    is_open: bool,
    /// The row so far, and the line that it started on.
    row: String,
    line: usize,
}

impl Latex {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether a line is LaTeX. Rows may be pasted without their environment, so `\begin` is not
    /// required.
    pub fn is_latex(text: &str) -> bool {
        text.contains("\\begin")
            || text.starts_with('\\')
            || (text.contains('&') && text.contains('\\'))
    }

    pub fn read(&mut self, line: Line, emit: &mut Emit) -> Result<(), Error> {
        let mut rest = line.text.trim();
        let has_cells = rest.contains('&');
        while !rest.is_empty() {
            if self.row.trim_start().is_empty() {
                self.line = line.number;
                self.row.clear();
            }
            let (plain, command) = rest.split_once('\\').unwrap_or((rest, ""));
            for part in plain.split(['{', '}', '$']) {
                memory::push_str(&mut self.row, part)?;
            }
            let len = match command.find(|c: char| !c.is_ascii_alphabetic()) {
                Some(0) => command.chars().next().map_or(0, char::len_utf8),
                len => len.unwrap_or(command.len()),
            };
            let name = &command[..len];
            rest = &command[len..];
            match name {
                "\\" | "cr" => {
                    rest = argument(rest, '[', ']').1;
                    self.end_row(has_cells, emit)?;
                }
                "begin" => rest = self.begin(line.number, rest, emit)?,
                "end" => rest = self.end(line.number, rest, emit)?,
                "_" => self.row.push('_'),
                "cdot" if self.is_open || !near(rest).contains("\\begin") => self.row.push('.'),
                "" | "," | ";" | "!" | " " | "[" | "]" => {}
                _ if SPACING.contains(&name) => {}
                _ if LAYOUT.contains(&name) => rest = after_arguments(rest),
                _ if WITH_ARGUMENT.contains(&name) => rest = argument(rest, '{', '}').1,
                _ => self.row.extend(["\\", name, " "]),
            }
        }
        self.row.push(' ');
        if self.is_open { Ok(()) } else { self.end_row(has_cells, emit) }
    }

    /// Reads what follows `\begin`, and returns the rest of the line.
    fn begin<'a>(&mut self, line: usize, text: &'a str, emit: &mut Emit) -> Result<&'a str, Error> {
        let (environment, mut rest) = argument(text, '{', '}');
        if !holds_rows(environment) {
            return Ok(rest);
        }
        rest = argument(rest, '[', ']').1;
        if !environment.contains("matrix") {
            rest = argument(rest, '{', '}').1;
        }
        let factor = self.row.rsplit(['=', ':']).next().unwrap_or("");
        let factor = factor.split("\\left").next().unwrap_or("").trim();
        // An example is the factor in `2 \begin{pmatrix}`.
        let changes_matrix = matches!(Field::of(factor), Field::Number(_))
            || factor == "-"
            || factor.ends_with("\\times")
            || acts_on_what_follows(factor)
            || OPERATORS.iter().any(|operator| factor.contains(operator));
        if changes_matrix {
            return Err(changed_by_code(line));
        }
        emit(Event::Aside { line, text: &self.row, side: Side::Code })?;
        self.row.clear();
        self.is_open = true;
        emit(Event::Break)?;
        Ok(rest)
    }

    /// Reads what follows `\end`, and returns the rest of the line if that has another matrix.
    fn end<'a>(&mut self, line: usize, text: &'a str, emit: &mut Emit) -> Result<&'a str, Error> {
        let (environment, rest) = argument(text, '{', '}');
        if !holds_rows(environment) {
            return Ok(rest);
        }
        self.end_row(true, emit)?;
        self.is_open = false;
        emit(Event::End)?;
        let after = rest.trim_start();
        let after = after.strip_prefix("\\right").unwrap_or(after);
        let after = after.trim_start_matches([')', ']', '}', ' ']);
        // An example is the transpose in `\end{pmatrix}^T`.
        let changes_matrix = after.starts_with(['^', '+', '-', '*', '/', '\''])
            || after.starts_with("\\times")
            || OPERATORS.iter().any(|operator| after.starts_with(operator));
        if changes_matrix {
            return Err(changed_by_code(line));
        }
        if rest.contains("\\begin") {
            return Ok(rest);
        }
        emit(Event::Aside { line, text: rest, side: Side::Above })?;
        Ok("")
    }

    fn end_row(&mut self, has_cells: bool, emit: &mut Emit) -> Result<(), Error> {
        let row = core::mem::take(&mut self.row);
        if row.trim().is_empty() {
            return Ok(());
        }
        let line = self.line;
        emit(if self.is_open || has_cells {
            Event::Record { line, text: &row, setting: Setting::Marked }
        } else if is_shaped_like_row(&record::split(&without_commands(&row))?) {
            Event::Record { line, text: &row, setting: Setting::Listed }
        } else {
            Event::Aside { line, text: &row, side: Side::Either }
        })
    }
}

fn without_commands(text: &str) -> String {
    text.split(' ').filter(|word| !word.starts_with('\\')).flat_map(|word| [word, " "]).collect()
}

fn after_arguments(mut text: &str) -> &str {
    text = text.strip_prefix('*').unwrap_or(text);
    while text.starts_with(['[', '{']) {
        text = argument(argument(text, '[', ']').1, '{', '}').1;
    }
    text
}

fn holds_rows(environment: &str) -> bool {
    ["array", "tabular", "matrix"].iter().any(|kind| environment.contains(kind))
}

/// Splits off an argument in brackets, if the text starts with one.
fn argument(text: &str, open: char, close: char) -> (&str, &str) {
    let Some(inside) = text.trim_start().strip_prefix(open) else { return ("", text) };
    let mut depth = 1_usize;
    let is_end = |c| {
        depth = depth + usize::from(c == open) - usize::from(c == close);
        depth == 0
    };
    inside.split_once(is_end).unwrap_or((inside, ""))
}
