//! The rows of a bracketed literal: JSON, MATLAB, Python, C, Rust and what NumPy prints.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::code::{self, MAX_DEPTH};
use super::event::{Emit, Event, Line, Setting, Side, near};
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::field::{Field, unwrap};
use crate::text::read::cells::words::{is_placeholder, is_prose, names_sums};
use crate::text::read::decode::UNKNOWN;

/// A line that is shorter than this is not taken to have been wrapped by a program.
const MIN_WRAPPED: usize = 40;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];

/// A bracket that has been opened but not yet closed.
struct List {
    closing: char,
    line: usize,
    /// How many rows and inner lists it has contained so far.
    rows: usize,
    lists: usize,
}

/// Some cells on one line, up to a semicolon or the line's end.
struct Piece {
    line: usize,
    /// Where it ends in the gathered text.
    end: usize,
    join: Join,
}

/// Whether the next piece belongs to the same row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Join {
    No,
    /// A line break ends a row in MATLAB, but NumPy and JSON printers wrap long ones.
    Perhaps,
    Yes,
}

#[derive(Default)]
pub(super) struct Literal {
    open: Vec<List>,
    /// The cells since the last bracket.
    text: String,
    pieces: Vec<Piece>,
    is_keyed: bool,
    /// How many harmless calls, such as `np.array(`, enclose it.
    wrappers: usize,
    /// Whether cells may have letters. Round brackets then belong to the cells.
    has_algebra: bool,
}

impl Literal {
    /// Reads the line on which a literal starts at `start`, after the code in `lead`.
    pub fn open(
        line: Line,
        start: usize,
        lead: &str,
        has_algebra: bool,
        emit: &mut Emit,
    ) -> Result<Self, Error> {
        let mut literal = Self { has_algebra, ..Self::default() };
        emit(Event::Aside {
            line: line.number,
            text: &code::without_sizes(&line.text[..start]),
            side: Side::Code,
        })?;
        literal.begin(
            line.number,
            &[lead, &line.text[..start]].concat(),
            &line.text[start..],
            emit,
        )?;
        literal.read(Line { text: &line.text[start..], ..line }, emit)?;
        Ok(literal)
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn unclosed(&self) -> Error {
        let (line, closing) = self.open.last().map_or((0, ']'), |list| (list.line, list.closing));
        Error::at_line(line, format!("a bracket opens here, but its '{closing}' is missing"))
    }

    /// Reads the rest of the open literal, and any others on its last line.
    pub fn read(&mut self, line: Line, emit: &mut Emit) -> Result<(), Error> {
        let Line { number, mut text, ahead } = line;
        let has_algebra = self.has_algebra;
        while let Some(end) = text.find(|c| c == ';' || is_bracket(c, has_algebra)) {
            let mark = char::from(text.as_bytes()[end]);
            self.gather(number, text[..end].trim(), Join::No)?;
            text = &text[end + 1..];
            if mark == ';' {
                continue;
            }
            self.emit_rows(emit)?;
            self.bracket(number, mark, emit)?;
            if self.is_open() {
                continue;
            }
            let next = opening(text, ahead, has_algebra);
            let (outside, rest) = text.split_at(next.unwrap_or(text.len()));
            code::check_after(
                number,
                outside,
                if next.is_none() { ahead } else { "" },
                self.wrappers,
            )?;
            if next.is_none() {
                return match outside.trim().strip_prefix("= ") {
                    Some(text) if Field::of(text).is_cell() => {
                        emit(Event::Sum { line: number, text })
                    }
                    _ => {
                        emit(Event::Aside { line: number, text: outside, side: Side::Above })?;
                        check_no_number(number, outside)
                    }
                };
            }
            // Between two JSON objects, each key is about the square in its own object.
            let (after, before) = outside.split_at(outside.rfind('}').map_or(0, |at| at + 1));
            emit(Event::Aside { line: number, text: after, side: Side::Above })?;
            emit(Event::Aside { line: number, text: before, side: Side::Code })?;
            self.begin(number, outside, rest, emit)?;
            text = rest;
        }
        let cells = text.trim();
        let is_single_item = cells.strip_suffix(',').is_some_and(|item| !item.contains([',', ' ']));
        match cells.strip_suffix("...") {
            _ if self.open.len() > 1 => self.gather(number, cells, Join::Yes),
            Some(continued) => self.gather(number, continued, Join::Yes),
            None if cells.len() >= MIN_WRAPPED || is_single_item => {
                self.gather(number, cells, Join::Perhaps)
            }
            None => self.gather(number, cells, Join::No),
        }
    }

    /// Checks the text before a literal, and separates the literal from the rows above.
    fn begin(
        &mut self,
        line: usize,
        before: &str,
        rest: &str,
        emit: &mut Emit,
    ) -> Result<(), Error> {
        self.wrappers = code::check_before(line, before, rest.chars().next().unwrap_or('['))?;
        check_no_number(line, before)?;
        self.is_keyed = ["\":", "':"].iter().any(|end| before.trim_end().ends_with(end));
        // Lists under keys may be rows or columns, so they are not joined.
        emit(if self.is_keyed { Event::End } else { Event::Break })
    }

    /// Stores some cells until the next bracket.
    fn gather(&mut self, line: usize, cells: &str, join: Join) -> Result<(), Error> {
        if cells.is_empty() {
            if join == Join::No
                && let Some(last) = self.pieces.last_mut()
            {
                last.join = Join::No;
            }
            return Ok(());
        }
        for part in cells.split('\t') {
            memory::push_str(&mut self.text, part)?;
            memory::push_str(&mut self.text, " ")?;
        }
        memory::push(&mut self.pieces, Piece { line, end: self.text.len(), join })
    }

    /// Whether the line breaks end rows. They do if that gives one square, or several squares above each
    /// other.
    fn breaks_end_rows(&self) -> bool {
        let mut ends = self.pieces.iter().filter(|piece| piece.join != Join::Yes);
        let width = ends.next().map_or(0, |first| items(&self.text[..first.end]).count());
        let height = ends.count() + 1;
        let could_be_flat = (width * height).isqrt().pow(2) == width * height;
        width > 1 && (height == width || (height.is_multiple_of(width) && !could_be_flat))
    }

    /// Emits the cells that were gathered since the last bracket, with one record for each row.
    fn emit_rows(&mut self, emit: &mut Emit) -> Result<(), Error> {
        let wraps = self.pieces.len() > 1 && !self.breaks_end_rows();
        let setting = match self.open.len() {
            1 if self.is_keyed => Setting::Keyed,
            1 => Setting::Listed,
            _ => Setting::Nested,
        };
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        let is_joined = |piece: &Piece, _: &Piece| {
            piece.join == Join::Yes || (piece.join == Join::Perhaps && wraps)
        };
        let mut start = 0;
        for pieces in self.pieces.chunk_by(is_joined) {
            let line = pieces[0].line;
            let end = pieces[pieces.len() - 1].end;
            let mut text = self.text[start..end].trim();
            start = end;
            text = text.strip_suffix(',').unwrap_or(text);
            if list.lists > 0 {
                text = text.trim_start_matches([',', ' ']);
                if text.starts_with('\'') {
                    return Err(code::changed_by_code(line));
                }
            }
            let is_name = text.starts_with(char::is_alphabetic) && !text.contains([' ', ',']);
            // An example is the `vec!` in `vec![vec![8, 1, 6], …]`.
            let is_wrapper = is_name && code::is_wrapper(text);
            if !text.is_empty() && !is_wrapper {
                list.rows += 1;
                emit(Event::Record { line, text, setting })?;
            }
        }
        self.text.clear();
        self.pieces.clear();
        Ok(())
    }

    fn bracket(&mut self, line: usize, mark: char, emit: &mut Emit) -> Result<(), Error> {
        if let Some(kind) = OPENING.iter().position(|&opening| opening == mark) {
            if self.open.len() == MAX_DEPTH {
                return Err(code::too_deep(line));
            }
            if let Some(parent) = self.open.last_mut() {
                parent.lists += 1;
            }
            self.open.push(List { closing: CLOSING[kind], line, rows: 0, lists: 0 });
        } else if let Some(list) = self.open.pop() {
            if list.closing != mark {
                let message = format!("expected '{}', found '{mark}'", list.closing);
                return Err(Error::at_line(line, message));
            }
            // A list of one row may have the square's other rows on the lines below.
            if list.lists > 0 || list.rows > 1 {
                emit(Event::End)?;
            }
        }
        Ok(())
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|item| !item.is_empty())
}

/// Returns where a literal starts. That is the first opening bracket that is followed by cells, and that
/// does not belong to an index, a call or a remark.
pub(super) fn opening(text: &str, ahead: &str, has_algebra: bool) -> Option<usize> {
    let brackets = text.match_indices(|c| OPENING.contains(&c) && is_bracket(c, has_algebra));
    brackets.map(|(at, _)| at).find(|&at| opens_literal(text, at, ahead, has_algebra))
}

fn is_bracket(c: char, has_algebra: bool) -> bool {
    BRACKETS.contains(&c) && !(has_algebra && "()".contains(c))
}

/// Whether the bracket at `at` starts a literal.
fn opens_literal(text: &str, at: usize, ahead: &str, has_algebra: bool) -> bool {
    let before = text[..at].trim_end();
    let from = near(&text[at..]);
    let (mut depth, mut inner) = skip_openings(from);
    // If the line ends after its brackets, look at the next line. But in an unknown encoding, a bracket
    // may be the second byte of a character.
    if inner.is_empty() && from.len() == text.len() - at && !before.ends_with(UNKNOWN) {
        let (more, below) = skip_openings(near(ahead));
        depth += more;
        inner = below;
    }
    if depth > MAX_DEPTH {
        return true;
    }
    let end = inner.find(|c| is_bracket(c, has_algebra));
    let mut cells = items(&inner[..end.unwrap_or(inner.len())]);
    let is_cell = |text: &str| {
        let field = Field::of(text.trim_matches('"'));
        if has_algebra { field.among_letters(text).is_cell() } else { field.is_cell() }
    };
    let has_rows = inner[..end.unwrap_or(inner.len())].contains(';');
    let is_matrix = (has_rows || depth > 1) && cells.clone().count() > 2;
    // `(7)` is a cell in brackets.
    let is_one_cell =
        depth == 1 && from.starts_with('(') && end.is_some() && cells.clone().count() == 1;
    // The first cell may be a typo.
    let has_cells = cells.clone().next().is_some_and(is_cell)
        || (is_matrix && cells.clone().all(|cell| is_cell(cell) || is_placeholder(unwrap(cell))))
        || cells.clone().skip(1).take(2).filter(|cell| is_cell(cell)).count() == 2;
    let is_call = from.starts_with('(') && text[..at].ends_with(char::is_alphanumeric);
    if !has_cells || is_call || is_one_cell {
        return false;
    }

    // Asides such as `see [1]`, `Lo Shu (3 by 3)` and `(1514, after Dürer)` are not matrices.
    let is_in_sentence =
        !before.is_empty() || end.is_some_and(|end| inner[end + 1..].contains(char::is_alphabetic));
    let is_remark = (end.is_some() && cells.clone().count() < 3)
        || (from.starts_with('(') && !before.is_empty() && !before.ends_with('=') && !has_rows);
    let has_prose =
        end.is_some() && !has_rows && cells.any(|word| is_prose(word) && !is_cell(word));
    let is_aside =
        has_prose || (is_in_sentence && is_remark) || is_other_data(before, &text[at + 1..]);
    depth > 1 || !is_aside
}

/// Whether the name before a list says that it holds sums, labels or the numbers to use, and the list
/// could not be a square itself.
fn is_other_data(before: &str, inside: &str) -> bool {
    let name = before.char_indices().nth_back(24).map_or(before, |(start, _)| &before[start..]);
    if ["\"columns\":", "\"index\":"].iter().any(|key| name.ends_with(key)) {
        return true;
    }
    let Some((list, _)) = inside.split_once(BRACKETS) else { return false };
    // A list in ascending order gives the numbers to use.
    if name.ends_with("\"numbers\":") {
        return items(list)
            .map(|item| item.parse::<i64>().ok())
            .is_sorted_by(|a, b| a.is_some() && a <= b);
    }
    if !names_sums(name) {
        return false;
    }
    let count = items(list).count();
    let may_be_flattened = count >= 9
        && count.isqrt().pow(2) == count
        && items(list).any(|item| Some(item) != items(list).next())
        && !["row", "col"].iter().any(|line| name.to_ascii_lowercase().contains(line));
    let has_rows = list.contains(';') && items(list.split(';').next().unwrap_or("")).count() > 1;
    !has_rows && !may_be_flattened
}

/// Returns the number of opening brackets at the start of a text, and the text after them. Comment marks
/// are skipped too, because the first cell may be on the next line of a comment.
fn skip_openings(text: &str) -> (usize, &str) {
    let is_filler = |c: char| c.is_whitespace() || OPENING.contains(&c) || "#%/>".contains(c);
    let mut rest = text.trim_start_matches(is_filler);
    while let Some(after) = rest.strip_prefix("vec!") {
        rest = after.trim_start_matches(is_filler);
    }
    (text[..text.len() - rest.len()].matches(OPENING).count(), rest)
}

/// Returns an error if the text outside the brackets has a number that is not part of a label.
fn check_no_number(line: usize, outside: &str) -> Result<(), Error> {
    let is_label = outside.contains(|c: char| c.is_alphabetic() || c == ':');
    if outside.contains(|c: char| c.is_ascii_digit()) && !is_label {
        return Err(Error::at_line(line, "there is a number outside the brackets"));
    }
    Ok(())
}
