//! The rows of a LaTeX matrix, array or table.

use alloc::string::String;

use super::literal::{acts_on_what_follows, changed_by_code};
use super::sheet::{Setting, Sheet};
use crate::error::Error;

/// Commands that change only the look of a cell, and those that also have an argument to drop.
const DECORATION: [&str; 12] = [
    "hline",
    "toprule",
    "midrule",
    "bottomrule",
    "textbf",
    "mathbf",
    "bf",
    "text",
    "mathrm",
    "emph",
    "boxed",
    "quad",
];
const WITH_ARGUMENT: [&str; 5] = ["cline", "phantom", "color", "textcolor", "cellcolor"];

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

    /// Whether a line is LaTeX: rows may be pasted without their environment.
    pub fn marks(text: &str) -> bool {
        text.contains("\\begin{")
            || text.starts_with('\\')
            || (text.contains('&') && text.contains('\\'))
    }

    pub fn take(&mut self, line: usize, text: &str, sheet: &mut Sheet) -> Result<(), Error> {
        let (mut rest, has_cells) = (text, text.contains('&'));
        while !rest.is_empty() {
            if self.row.trim_start().is_empty() {
                (self.line, self.row) = (line, String::new());
            }
            let (plain, command) = rest.split_once('\\').unwrap_or((rest, ""));
            self.row.extend(plain.chars().filter(|c| !"{}$".contains(*c)));
            let len = match command.find(|c: char| !c.is_ascii_alphabetic()) {
                Some(0) => command.chars().next().map_or(0, char::len_utf8),
                len => len.unwrap_or(command.len()),
            };
            let name;
            (name, rest) = command.split_at(len);
            match name {
                "\\" | "cr" => {
                    rest = argument(rest, '[', ']').1;
                    self.end_row(has_cells, sheet)?;
                }
                "begin" | "end" => {
                    let environment;
                    (environment, rest) = argument(rest, '{', '}');
                    let has_columns =
                        environment.contains("array") || environment.contains("tabular");
                    if has_columns || environment.contains("matrix") {
                        if name == "begin" {
                            rest = argument(rest, '[', ']').1;
                            rest = if has_columns { argument(rest, '{', '}').1 } else { rest };
                            let factor = self.row.rsplit('=').next().unwrap_or("").trim();
                            if factor.parse::<i64>().is_ok() || acts_on_what_follows(factor) {
                                return Err(changed_by_code(line));
                            }
                            self.row.clear();
                        }
                        self.end_row(has_cells, sheet)?;
                        self.is_open = name == "begin";
                        sheet.end_run()?;
                        if rest.starts_with('^') {
                            return Err(changed_by_code(line));
                        }
                        // What follows the matrix on its line is no row.
                        if !self.is_open && !rest.contains("\\begin") {
                            return Ok(());
                        }
                    }
                }
                "_" => self.row.push('_'),
                "cdot" => self.row.push('.'),
                "" | "," | ";" | "!" | " " | "[" | "]" => {}
                _ if DECORATION.contains(&name) => {}
                _ if WITH_ARGUMENT.contains(&name) => rest = argument(rest, '{', '}').1,
                _ => self.row.extend(["\\", name, " "]),
            }
        }
        self.row.push(' ');
        if self.is_open { Ok(()) } else { self.end_row(has_cells, sheet) }
    }

    pub fn finish(&self, line: usize) -> Result<(), Error> {
        if self.is_open {
            return Err(super::line_error(line, "the text ends before the LaTeX matrix does"));
        }
        Ok(())
    }

    fn end_row(&mut self, has_cells: bool, sheet: &mut Sheet) -> Result<(), Error> {
        let row = core::mem::take(&mut self.row);
        if row.trim().is_empty() || !(self.is_open || has_cells) {
            return Ok(());
        }
        sheet.record(self.line, &row, Setting::Marked)
    }
}

/// Splits off an argument in brackets, if the text starts with one.
fn argument(text: &str, open: char, close: char) -> (&str, &str) {
    let Some(inside) = text.strip_prefix(open) else { return ("", text) };
    let mut depth = 1_usize;
    let is_end = |c| {
        depth = depth + usize::from(c == open) - usize::from(c == close);
        depth == 0
    };
    inside.split_once(is_end).unwrap_or((inside, ""))
}
