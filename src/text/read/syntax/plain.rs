//! Lines that can be read on their own: rows, ruled lines, and the headings that programs print above
//! wide matrices.

use super::event::{Emit, Event, Line, Setting, Side, near};
use crate::error::Error;
use crate::text::read::cells::field::Field;
use crate::text::read::cells::record::{self, Label};
use crate::text::read::cells::words::is_prose;
use crate::text::read::titles;

/// Returns the event for a line that can be recognised by its shape alone, even if it has brackets. No
/// line has two of these shapes, so the order of the tests does not matter.
pub(super) fn event(line: Line<'_>) -> Result<Option<Event<'_>>, Error> {
    let text = line.text.trim();
    let is_factor = text.ends_with('*') && (text.starts_with("1.0e") || text.starts_with("1e"));
    if is_factor || text.contains("scale factor") {
        let message = "the cells are scaled and rounded: print them in full";
        return Err(Error::at_line(line.number, message));
    }
    // A CSV writer writes a row of one empty field as `""`, to avoid an empty line.
    Ok(if matches!(text, "" | "\"\"") && !line.text.contains('\t') {
        Some(Event::Gap)
    } else if is_rule(text) {
        Some(Event::Rule { line: line.number, text })
    } else if let Some(first) = first_column(text) {
        Some(Event::Columns { are_first: first <= 1 })
    } else if is_r_heading(text, line.ahead) || is_item_number(text, line.ahead) {
        Some(Event::End)
    } else {
        let record = |(text, setting)| Event::Record { line: line.number, text, setting };
        after_row_number(text).map(record)
    })
}

/// Emits a line without markup as a record, or as several if semicolons end its rows.
///
/// `is_alone` says that the lines next to it have no semicolons.
pub(super) fn records(line: Line, is_alone: bool, emit: &mut Emit) -> Result<(), Error> {
    let labelled = line.text.rsplit([':', '=']).next().unwrap_or("");
    let cells = match record::after_exercise_label(labelled) {
        Some((rest, Label::Sure)) => rest,
        Some((rest, Label::OrCell))
            if is_square_on_one_line(rest, ";")? || is_square_on_one_line(rest, " / ")? =>
        {
            rest
        }
        _ => labelled,
    };
    let separator = if cells.contains(" / ") && is_square_on_one_line(cells, " / ")? {
        " / "
    } else if has_several_rows(cells, is_alone)?
        && !(line.text.contains(char::is_alphabetic) && titles::states_rule(line.text))
    {
        ";"
    } else {
        return emit(Event::Record { line: line.number, text: line.text, setting: Setting::Bare });
    };
    if cells.len() < line.text.len() {
        emit(Event::End)?;
        emit(Event::Aside {
            line: line.number,
            text: &line.text[..line.text.len() - cells.len()],
            side: Side::Below,
        })?;
    }
    for text in cells.split(separator).filter(|row| !row.trim().is_empty()) {
        emit(Event::Record { line: line.number, text, setting: Setting::Listed })?;
    }
    Ok(())
}

/// Whether a separator splits a line into as many rows as each of them has cells.
fn is_square_on_one_line(text: &str, separator: &str) -> Result<bool, Error> {
    let order = text.split(separator).count();
    for row in text.split(separator) {
        let fields = record::split(row)?;
        let has_prose = || fields.iter().any(|(field, word)| field.is_text() && is_prose(word));
        if order < 3 || fields.len() != order || has_prose() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether semicolons end rows here, as in `8 1 6; 3 5 7; 4 9 2`, and do not separate cells.
fn has_several_rows(text: &str, is_alone: bool) -> Result<bool, Error> {
    let Some((first, rest)) = text.split_once(';') else { return Ok(false) };
    if rest.trim().is_empty() {
        return Ok(false);
    }
    let cells = record::split(first)?;
    let is_square = text.split(';').filter(|row| !row.trim().is_empty()).count() == cells.len();
    if cells.iter().any(|(field, _)| field.is_text()) {
        // A row with a typo or a letter is still a row.
        return Ok(is_square && cells.len() > 2 && !cells.iter().any(|(_, word)| is_prose(word)));
    }
    if cells.len() < 2 {
        return Ok(false);
    }
    let may_be_one_number = Field::of(first).is_cell();
    // `108 101 106` may be one number with thousands separators, and `8,5` one with a decimal comma. But
    // a single row cannot be a square, and no spreadsheet puts a space after its semicolons.
    let is_typed = cells.len() > 2 && is_square && rest.starts_with(' ');
    Ok(!may_be_one_number || is_typed || (is_alone && (is_square || cells.len() > 2)))
}

/// Whether a line is a ruled line of a table, such as `+---+---+`.
fn is_rule(text: &str) -> bool {
    let is_made_of = |marks: &str| text.chars().all(|c| marks.contains(c));
    (text.contains(['-', '=']) && is_made_of("-=+|:. ") && !text.contains(" ."))
        || (text.len() >= 3 && is_made_of("_*~"))
        || (text.contains("___") && is_made_of("_|"))
        || (text.starts_with("[ ") && text.ends_with(" ]") && is_made_of("[ ]"))
}

/// Whether this is a line that R prints between matrices. That can be the index of the next matrix in a
/// list (`[[2]]`) or in an array (`, , 2`), or a single number such as a sum (`[1] 15`).
fn is_r_heading(text: &str, ahead: &str) -> bool {
    let is_item =
        (text.starts_with("[[") && !text.contains([' ', ','])) || text.starts_with(", , ");
    (is_item && near(ahead).contains("[,1]"))
        || text.strip_prefix("[1] ").is_some_and(|value| !value.trim().contains(' '))
}

/// Whether a line only numbers the square below it, as `2.` does.
fn is_item_number(text: &str, ahead: &str) -> bool {
    let below = || near(ahead).trim_start().lines().next().unwrap_or("");
    text.strip_suffix('.').is_some_and(|number| number.parse::<u16>().is_ok())
        && below().trim().contains([' ', '\t', ',', ';'])
}

/// The number in MATLAB's `Columns 9 through 16` or R's `[,9] [,10]`, above a part of a wide matrix.
fn first_column(text: &str) -> Option<usize> {
    let rest = ["Columns ", "Column ", "[,"].iter().find_map(|start| text.strip_prefix(start))?;
    let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    let follows = [" through ", " and ", " to ", "]", ":"];
    let is_heading =
        rest.len() == digits || follows.iter().any(|word| rest[digits..].starts_with(word));
    if is_heading { rest[..digits].parse().ok() } else { None }
}

/// What follows a row's number, as in R's `[2,]` or a list's `2)`.
fn after_row_number(text: &str) -> Option<(&str, Setting)> {
    let number = text.strip_prefix('[').unwrap_or(text).trim_start();
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == number.len() {
        return None;
    }
    if let Some(cells) = rest.strip_prefix(",] ") {
        return Some((cells, Setting::Nested));
    }
    let cells = rest.strip_prefix("] ").or_else(|| rest.strip_prefix(") "))?;
    if cells.contains("; ") || cells.contains(" / ") {
        return None;
    }
    let first = cells.split_whitespace().next()?;
    let is_text = first.starts_with(|c: char| c.is_alphabetic() || "[(\"".contains(c));
    (!is_text || Field::of(first).is_cell()).then_some((cells, Setting::Marked))
}

/// A table that pandas prints in parts. Each header but the last ends in a backslash.
pub(super) struct Parts {
    /// The line number of the last header, if that header says that more columns follow.
    header: Option<usize>,
    stage: Stage,
}

enum Stage {
    AfterHeader,
    InRows,
    AwaitingHeader,
}

impl Parts {
    pub fn new() -> Self {
        Self { header: None, stage: Stage::AwaitingHeader }
    }

    /// If this line is a header that says that more columns follow, returns its labels.
    pub fn continued(text: &str) -> Option<&str> {
        if !text.starts_with(' ') {
            return None;
        }
        text.trim().strip_suffix("  \\")
    }

    pub fn is_open(&self) -> bool {
        self.header.is_some()
    }

    pub fn read(&mut self, line: Line, emit: &mut Emit) -> Result<(), Error> {
        let continued = Self::continued(line.text);
        match self.stage {
            Stage::InRows if line.text.trim().is_empty() => self.stage = Stage::AwaitingHeader,
            _ if line.text.trim().is_empty() => {}
            Stage::AwaitingHeader => {
                self.header = continued.map(|_| line.number);
                self.stage = Stage::AfterHeader;
                emit(Event::Header(continued.unwrap_or(line.text).split_whitespace().count()))?;
            }
            _ if continued.is_some() => return Err(self.unclosed()),
            _ => {
                self.stage = Stage::InRows;
                emit(Event::Record { line: line.number, text: line.text, setting: Setting::Bare })?;
            }
        }
        Ok(())
    }

    pub fn unclosed(&self) -> Error {
        let message = "this line ends in '\\', but no more columns follow";
        Error::at_line(self.header.unwrap_or(0), message)
    }
}
