//! Decides whether a line is a row or a title, and removes a row's label and sum.

use alloc::string::String;
use alloc::vec::Vec;

use super::labels::Header;
use super::row::{Cutting, Row};
use crate::error::Error;
use crate::support::memory;
use crate::text::number::read::Written;
use crate::text::read::cells::field::{Field, bare};
use crate::text::read::cells::record::{
    self, Fields, Label, cell_count, is_shaped_like_row, looks_like_cell,
};
use crate::text::read::cells::words::{
    is_mark, is_numeric, is_placeholder, is_prose, is_unknown, names_sums,
};
use crate::text::read::syntax::event::Setting;
use crate::text::read::titles;

/// What a line is, judging only by its own shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A row, which may have a fault.
    Row,
    Title,
    /// Letters or unsupported numerals, such as `A B C`. It is a header unless a square needs it as a
    /// row.
    HeaderOrRow,
    /// Only marks, such as `- - -`. It is a ruled line unless a square needs it as a row.
    RuleOrRow,
    /// A size such as `3 * 3`, or a number between ornaments such as `** 1 **`. It is a title unless a
    /// square needs it as a row.
    TitleOrRow,
}

/// A line that has been split into cells.
pub(super) struct Record {
    pub kind: Kind,
    /// The cells that it has if it is a row.
    pub row: Row,
    /// The line itself. If the line is certainly a row, this is only the label that was removed from
    /// it.
    pub text: String,
    /// What it says about the columns if it is their header.
    pub header: Option<Header>,
    /// The first few different marks and letters that it has in place of numbers.
    pub marks: Vec<String>,
    /// Whether it consists of long runs of underscores, which MATLAB prints under a header.
    pub is_underline: bool,
}

/// How a record is read.
#[derive(Clone, Copy)]
pub(super) struct Options {
    pub has_algebra: bool,
    /// Whether a line such as `Numbers: 1, 2, 3, …` is a flattened square. This is set when the text
    /// has no other square.
    pub reads_lists: bool,
}

/// The largest number of different marks that a record remembers.
const MAX_MARKS: usize = 16;

impl Record {
    pub fn of_row(row: Row) -> Self {
        Self {
            kind: Kind::Row,
            row,
            text: String::new(),
            header: None,
            marks: Vec::new(),
            is_underline: false,
        }
    }

    /// Splits a line into its label, its cells and its sum, and decides what kind of line it is.
    pub fn new(
        line: usize,
        text: &str,
        mut setting: Setting,
        options: Options,
    ) -> Result<Self, Error> {
        let mut cells = text;
        let mut sum = None;
        let mut label = "";
        let mut uncut = None;
        if setting == Setting::Bare {
            if let Some((before, stated)) = split_sum(text)? {
                cells = before;
                sum = Some(stated);
                // In `8 1 6 (15)`, the last number may also be a cell in brackets.
                let is_in_brackets = text[before.len()..].trim_start().starts_with('(');
                if is_in_brackets && !text.contains(char::is_alphabetic) {
                    uncut = Some(text);
                }
            }
            if let Some((before, rest)) = after_label(cells)? {
                label = before;
                cells = rest;
            } else if let Some((rest, kind)) = record::after_exercise_label(cells)
                && is_shaped_like_row(&record::split(rest)?)
            {
                if uncut.is_none() && kind == Label::OrCell {
                    uncut = Some(cells);
                }
                cells = rest;
            }
            if text.contains('|') {
                setting = Setting::Marked;
            }
        }
        let mut fields = record::split(cells)?;
        // A letter on a line of its own is a title.
        if options.has_algebra && fields.len() > 1 {
            for (field, text) in &mut fields {
                *field = field.among_letters(text);
            }
        }
        let kind = if !matches!(setting, Setting::Bare | Setting::Marked) {
            Kind::Row
        } else if !options.reads_lists && lists_numbers(text, &fields) {
            Kind::Title
        } else if !label.is_empty() || sum.is_some() {
            Kind::Row
        } else {
            kind_of(cells, &fields)
        };

        let mut marks: Vec<String> = Vec::new();
        for word in words(&fields).filter(|word| is_placeholder(word)) {
            if marks.len() < MAX_MARKS && !marks.iter().any(|mark| mark == word) {
                marks.push(word.into());
            }
        }
        let has_number = fields.iter().any(|(field, _)| matches!(field, Field::Number(_)));
        let header = if kind == Kind::Row || has_number { None } else { Header::of(text, &fields) };
        let mut row = if kind == Kind::Title {
            Row::from_fields(line, &fields, false, setting)?
        } else {
            cut(line, cells, uncut, fields, setting)?
        };
        row.sum = sum;
        let mut kept = String::new();
        memory::push_str(&mut kept, if kind == Kind::Row { label } else { text })?;
        let is_underline = text.contains("____") && text.chars().all(|c| c == '_' || c == ' ');
        Ok(Self { kind, row, text: kept, header, marks, is_underline })
    }
}

/// Builds the row for these fields, together with the other ways to split its line into cells.
///
/// `uncut` is the line including a label or a sum that may be a cell instead.
fn cut(
    line: usize,
    cells: &str,
    uncut: Option<&str>,
    fields: Fields,
    setting: Setting,
) -> Result<Row, Error> {
    let separator = record::separator(cells);
    let row_of = |mut fields: Fields, cutting| {
        for (field, text) in &mut fields {
            *field = field.in_row(text);
        }
        Ok::<_, Error>(Row {
            cutting,
            ..Row::from_fields(line, &fields, separator == Some(';'), setting)?
        })
    };
    let mut others = Vec::new();
    let mixed = record::with_mixed_numbers(cells, &fields)?;
    let group = if mixed.is_none() { record::group_size(cells, fields.len()) } else { None };
    if let Some(joined) = mixed {
        others.push(row_of(joined, Cutting::MixedNumbers)?);
    }
    if separator.is_none() {
        if let Some(numbers) = record::without_hyphens(&fields) {
            others.push(row_of(numbers, Cutting::Hyphens)?);
        }
        others.extend(with_spaced_thousands(line, cells, setting)?);
    }
    if let Some(whole) = uncut {
        others.push(row_of(record::split(whole)?, Cutting::Uncut)?);
    }
    // The outer bars of `  | 1 |  ` may be a frame, or may have blanks outside them. A line of a framed
    // table starts with its bar, and has a space after it.
    let left = cells.trim().starts_with('|');
    let right = cells.trim().len() > 1 && cells.trim().ends_with('|');
    let is_framed = right && cells.starts_with("| ");
    if separator == Some('|') && (left || right) && !is_framed {
        let edge = |has_bar: bool| has_bar.then_some((Field::Empty, ""));
        let wider = edge(left).into_iter().chain(fields.iter().copied()).chain(edge(right));
        others.push(row_of(wider.collect(), Cutting::Plain)?);
    }
    let row = row_of(fields, Cutting::Plain)?;
    if setting == Setting::Indent {
        // The last tab may only separate the cells from the comment.
        others.push(row.part(0..row.len() - 1)?);
    }
    Ok(Row { group, others, ..row })
}

/// Returns the row that a line gives if its single spaces group thousands, as in `1 016  1 003  1 002`.
fn with_spaced_thousands(line: usize, text: &str, setting: Setting) -> Result<Option<Row>, Error> {
    let Some(fields) = record::with_spaced_thousands(text) else { return Ok(None) };
    let groups = || text.split_whitespace();
    let is_sure = groups().any(|group| group.len() == 3 && group.starts_with('0'));
    // Squares of three-digit numbers that are side by side look like `108 101 106  102 107 106  …`.
    let looks_like_squares =
        groups().all(|group| group.len() == 3) && groups().count() >= 3 * fields.len();
    if !is_sure && looks_like_squares {
        return Ok(None);
    }
    Ok(Some(Row {
        cutting: Cutting::Thousands { is_sure },
        ..Row::from_fields(line, &fields, false, setting)?
    }))
}

/// Returns the fields that are text, without their decoration.
fn words<'a>(fields: &Fields<'a>) -> impl Iterator<Item = &'a str> + Clone {
    fields.iter().filter(|(field, _)| field.is_text()).map(|(_, word)| bare(word))
}

/// Whether a line is a sentence even though it has many numbers. It is one if it states a rule, or if
/// it has words and then lists numbers in ascending order.
fn lists_numbers(text: &str, fields: &Fields) -> bool {
    let is_prose_word = |word: &str| is_prose(word) && !Field::of(word).is_cell();
    if cell_count(fields) < 3 || !text.split([' ', ',', ':']).any(is_prose_word) {
        return false;
    }
    let numbers = fields.iter().filter_map(|(field, _)| match field {
        Field::Number(written) => Some(written.value),
        _ => None,
    });
    let starts_with_word =
        text.trim_start().starts_with(char::is_alphabetic) && !text.trim_start().starts_with("Row");
    let is_list = starts_with_word
        && numbers.clone().count() >= 6
        && numbers.is_sorted_by(|a, b| a < b)
        && !fields.iter().any(|(field, _)| *field == Field::Blank);
    (is_list && text.split_whitespace().filter(|word| is_prose(word)).count() > 1)
        || titles::states_rule(text)
}

/// Decides what kind of line has these fields.
fn kind_of(text: &str, fields: &Fields) -> Kind {
    if words(fields).next().is_none() {
        return Kind::Row;
    }
    // A size, such as `3 x 3`.
    if let [(rows, _), (_, "x" | "X" | "×" | "*"), (columns, _)] = fields[..]
        && rows == columns
        && rows.whole().is_some()
    {
        return Kind::TitleOrRow;
    }
    let may_be_cell = |word: &str| is_placeholder(word) || Field::of(word).in_row(word).is_cell();
    if fields.len() >= 3 && words(fields).all(may_be_cell) {
        return kind_with_placeholders(fields);
    }
    if is_row(text, fields) {
        Kind::Row
    } else if is_shaped_like_row(fields) && !text.contains([':', '=']) && !names_sums(text) {
        // A header has no blanks.
        let has_blank = fields.iter().any(|&(field, word)| field.in_row(word) == Field::Blank);
        if has_blank { Kind::Row } else { Kind::HeaderOrRow }
    } else {
        Kind::Title
    }
}

/// Decides what kind of line has these fields, if each of them could be a cell: a number, a mark or
/// letters.
fn kind_with_placeholders(fields: &Fields) -> Kind {
    let cells = cell_count(fields);
    let is_ornament = |(field, word): &(Field, &str)| {
        field.is_text() && word.len() > 1 && word.chars().all(|c| "-*~".contains(c))
    };
    if cells == 1 && fields.len() == 3 && is_ornament(&fields[0]) && is_ornament(&fields[2]) {
        // `** 1 **`
        Kind::TitleOrRow
    } else if cells > 0 || words(fields).any(|word| !is_placeholder(word)) {
        // `8 A 6`
        Kind::Row
    } else if words(fields).all(is_mark) {
        // `- - -` may be a ruled line, but a mark among empty cells, as in `,-,`, is not one.
        if words(fields).count() == fields.len() { Kind::RuleOrRow } else { Kind::Row }
    } else if words(fields).all(is_unknown) {
        // `A B C`
        Kind::HeaderOrRow
    } else {
        // `A - C`
        Kind::Row
    }
}

/// Splits a line such as `8 1 6 = 15` or `8 1 6 (sum 15)` into its cells and its sum.
fn split_sum(text: &str) -> Result<Option<(&str, Written)>, Error> {
    const SIGNS: [&str; 6] = ["=>", "->", "→", "=", "(", " :"];

    let rest = text.trim_end().trim_end_matches(')');
    let start = rest.trim_end_matches(|c: char| c.is_numeric() || " .,/-".contains(c));
    let Field::Number(sum) = Field::of(&rest[start.len()..]) else { return Ok(None) };
    // Remove the signs and words that introduce the sum, from right to left.
    let mut cells = start;
    let mut is_sum = false;
    loop {
        let before_word = cells.trim_end_matches(':').trim_end_matches(char::is_alphabetic);
        let named = Some(before_word).filter(|before| names_sums(&cells[before.len()..]));
        let Some(before) = SIGNS.iter().find_map(|sign| cells.strip_suffix(sign)).or(named) else {
            break;
        };
        cells = before.trim_end_matches(' ');
        if named.is_some() {
            // In `8 1 6 | sum 15`, the bar separates the word from the cells.
            cells = cells.strip_suffix('|').unwrap_or(cells);
        }
        is_sum = true;
    }
    // A number in brackets is a cell if other cells have them too, or if it has a field of its own.
    let is_cell = start.ends_with('(')
        && (cells.contains('(') || cells.ends_with([',', ';', '&', '|', '\t']));
    if !is_sum || is_cell {
        return Ok(None);
    }
    let last_part = cells.rsplit([':', '=']).next().unwrap_or("");
    let fields = record::split(last_part)?;
    // A typo in the row must not turn it into a title, but `3 x 3 = 9` is a title.
    let is_row = fields.len() >= 3
        && matches!(kind_of(last_part, &fields), Kind::Row | Kind::RuleOrRow | Kind::HeaderOrRow);
    Ok(is_row.then_some((cells, sum)))
}

/// Splits a line into a label such as `Row 2:` or `A =`, and the cells after it.
///
/// Returns `None` for other labels. A line such as `Date: 1 5` is a title.
fn after_label(text: &str) -> Result<Option<(&str, &str)>, Error> {
    let Some((label, rest)) = text.rsplit_once([':', '=']) else { return Ok(None) };
    let label = label.trim();
    // The label may have a field of its own.
    let cells = rest.strip_prefix(['\t', ',', ';']).unwrap_or(rest);
    let fields = record::split(cells)?;
    // `2: 3 5 7`
    let is_number =
        label.bytes().all(|byte| byte.is_ascii_digit()) && rest.starts_with([' ', '\t']);
    // `Row 2: 3 5 7` or `A = 3 5 7`
    let is_name = label.starts_with(char::is_alphabetic)
        && (label.ends_with(|c: char| c.is_ascii_digit()) || label.len() == 1);
    // `Cells: 8 1 6 3 5 7 4 9 2`
    let names_flat_list = fields.len() >= 9 && label.starts_with(char::is_alphabetic);
    let is_label = is_number || is_name || names_flat_list;
    // After the word "row", a typo must not turn the line into a title.
    let names_row = label.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let has_cells = cell_count(&fields) > 0
        || names_row
        || (is_shaped_like_row(&fields) && !words(&fields).any(is_unknown));
    // `n = 3 x 3` and `Puzzle 1: 3 - 11` are titles.
    let is_formula =
        !names_row && !is_number && matches!(fields[..], [_, (_, "x" | "×" | "*" | "/" | "-"), _]);
    // The `5O` in `Row 2: 3 5O 7`.
    let is_typo = |word: &str| {
        names_row && cell_count(&fields) > 0 && !is_prose(word) && word.trim().len() < 3
    };
    let may_be_cell = |&(field, word): &(Field, &str)| {
        !field.is_text()
            || (has_cells && !is_formula && looks_like_cell(&(field, word)))
            || is_typo(word)
    };
    // In `Row 2: | 5 |`, there may be blanks outside the bars, so fewer than three fields are enough.
    let is_long = fields.len() >= 3 || (names_row && cells.contains('|'));
    let is_row = is_long && fields.iter().all(may_be_cell) && !names_sums(label);
    Ok((is_label && is_row).then_some((label, cells)))
}

/// Whether a record is a row, which may have a fault.
///
/// In case of doubt it is a title. That is safe: if a row is mistaken for a title, its square lacks a
/// row, which is reported as an error too.
fn is_row(text: &str, fields: &Fields) -> bool {
    let words = fields.iter().filter(|(field, _)| field.is_text()).map(|(_, word)| word.trim());
    let starts_as_row =
        fields.len() > 3 && fields[..3].iter().all(|(field, _)| matches!(field, Field::Number(_)));
    if words.clone().next().is_none() || starts_as_row {
        return true;
    }
    let cells = cell_count(fields);
    let numeric = words.clone().filter(|word| is_numeric(word)).count();
    let numbers = cells + numeric;
    let others = words.clone().count() - numeric;
    let is_size =
        matches!(fields[..], [(a, _), (_, "x" | "X" | "×" | "*" | "by"), (b, _)] if a == b);
    if names_sums(text) || is_size {
        // `Sums 15 15 15`, `3 x 3`
        false
    } else if numbers >= 6 && numbers > others {
        // A line with this many numbers is a row, whatever else it holds.
        true
    } else if text.contains([':', '=']) {
        // `n = 3`, `Date: 1 5`
        false
    } else if words.clone().any(is_prose) {
        // `Square 1 of 2` is a title, and `16 three 2 13` a row.
        numbers >= 3 && numbers > others
    } else {
        // `3 5O 7`, `x 19 96`
        numeric >= 3 || (cells >= 1 && fields.len() >= 3)
    }
}

/// Consecutive titles that each contain the same number of numbers.
///
/// If there are about as many of these titles as each has numbers, they are a square in an unknown
/// form, such as `2-7-6`, `9-5-1` and `4-3-8`. That must be reported, and not skipped.
#[derive(Default)]
pub(super) struct Streak {
    numbers: usize,
    titles: usize,
    /// The error that explains why the first of the titles is not a row.
    fault: Option<Error>,
}

impl Streak {
    /// Adds a title. Returns an error if the titles so far look like a square.
    pub fn extend(&mut self, text: &str, title: &Row) -> Result<(), Error> {
        // In a line such as `8.6`, each character may be a cell.
        let is_compact = text.trim().chars().all(|c| c.is_ascii_digit() || "._?".contains(c));
        let numbers = if is_compact {
            text.trim().len()
        } else {
            let numerals = text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty());
            let blanks = text.split([' ', ',', '\t']).filter(|word| [".", "_", "?"].contains(word));
            numerals.count() + blanks.count()
        };
        if numbers != self.numbers {
            let fault = if numbers >= 3 { title.check_words().err() } else { None };
            *self = Self { numbers, titles: 0, fault };
        }
        self.titles += 1;
        // A row may have two extra numbers: its index before the cells, and its sum after them.
        let is_square = self.titles >= 3 && self.titles + 2 >= numbers;
        if is_square && let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        Ok(())
    }
}
