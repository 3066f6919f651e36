//! Line sums that titles state, as in `Magic sum: 30` or `Puzzle 1 (sum 30)`.
//!
//! A title belongs to the puzzle below it, unless it touches one above that has no title of its own,
//! or none follows. A full square shows its sum, so titles say nothing of it.

use alloc::format;
use alloc::vec::Vec;

use super::square::state_sum;
use crate::error::Error;
use crate::support::memory;
use crate::support::order::magic_constant;
use crate::text::number::Fraction;
use crate::text::number::read::Written;
use crate::text::read::cells::Cell;
use crate::text::read::cells::field::Field;
use crate::text::read::parsed::Parsed;

/// The names of a line sum, and whether they surely mean that where no line is named. A total may be
/// of all cells.
const NAMES: [(&str, bool); 10] = [
    ("sum", true),
    ("constant", true),
    ("magic number", true),
    ("magic total", true),
    ("add up", true),
    ("adds up", true),
    ("幻和", true),
    ("和都", false),
    ("之和", false),
    ("total", false),
];

/// The words for a line.
const LINES: [&str; 9] =
    ["line", "row", "column", "diagonal", "direction", "way", "行", "列", "线"];

/// The words that may come before a name, and leave its meaning alone.
const LEADERS: [&str; 7] = ["the", "magic", "square", "puzzle", "with", "target", "common"];

/// What may stand between a name and its number. Longer ones come before their beginnings.
const LINKS: [&str; 14] = [
    "s to",
    "s:",
    "of each line",
    "of each row",
    "of",
    "is",
    "to",
    "为",
    "是",
    "等于",
    "=",
    ":",
    ",",
    ";",
];

/// The words that may follow a sum. After any other, the number counts something: `sum of 3 cells`.
const FOLLOWERS: [&str; 7] = ["and", "in", "for", "each", "per", "with", "using"];

#[derive(Clone, Copy)]
struct Title {
    line: usize,
    sum: Fraction,
    is_sure: bool,
    /// Whether no empty line parts it from the rows above.
    touches_above: bool,
}

#[derive(Default)]
pub(super) struct Titles {
    /// Those that have found no square yet, from the top.
    waiting: Vec<Title>,
    /// The last that stood above a square, as it may be meant for the later ones too.
    heading: Option<Title>,
}

impl Titles {
    pub fn note(&mut self, line: usize, text: &str, touches_above: bool) -> Result<(), Error> {
        let Some((sum, is_sure)) = stated_sum(&text.to_ascii_lowercase()) else { return Ok(()) };
        let is_sure = is_sure && !sum.is_doubtful;
        memory::push(&mut self.waiting, Title { line, sum: sum.value, is_sure, touches_above })
    }

    /// Drops the titles above a table that gives no puzzle.
    pub fn pass(&mut self, line: usize) {
        self.waiting.retain(|title| title.line > line);
    }

    /// Gives a puzzle the sum of its titles. `next` is the line of the next table, if there is one.
    pub fn apply(&mut self, square: &mut Parsed, next: Option<usize>) -> Result<(), Error> {
        let above = self.waiting.partition_point(|title| title.line < square.line());
        let is_own = |title: &&Title| {
            next.is_none_or(|next| above == 0 && title.touches_above && title.line < next)
        };
        let below = self.waiting[above..].iter().take_while(is_own).count();
        let own: Vec<Title> = self.waiting.drain(..above + below).collect();
        self.heading = own[..above].last().copied().or(self.heading);
        if (own.is_empty() && self.waiting.is_empty() && self.heading.is_none())
            || !is_puzzle(square)
        {
            return Ok(());
        }

        let len = square.order().pow(2);
        for title in own.iter().filter(|title| title.is_sure) {
            state_sum(&mut square.cells, len, title.sum, title.line)?;
        }
        // A title with an empty line on both sides may be meant for either neighbour.
        let between = self.waiting.first().filter(|title| next > Some(title.line + 1));
        let doubtful = own.first().or(between).or(self.heading.as_ref());
        match doubtful.filter(|_| square.sum().is_none()) {
            Some(title) if title.sum.whole() != magic_constant(square.order()) => {
                let message = format!(
                    "two readings: the number on line {} may be this puzzle's line sum; give the sum, or write it just above the puzzle, as in 'sum 30'",
                    title.line,
                );
                Err(Error::at_line(square.line(), message))
            }
            _ => Ok(()),
        }
    }
}

/// Whether it has a blank, or two cells that may stand for blanks.
fn is_puzzle(square: &Parsed) -> bool {
    let cells = || square.cells.iter().take(square.order().pow(2));
    let minus_one = Cell::Number(-i128::from(square.cells.unit().denominator));
    cells().any(|cell| cell.count().is_none())
        || cells().filter(|&cell| cell == Cell::Number(0) || cell == minus_one).count() > 1
}

/// The number after a name or a leading `=`, in a title in lower case, and whether it surely is a
/// line sum. Of several, it is the first that is sure.
fn stated_sum(title: &str) -> Option<(Written, bool)> {
    if title.trim_start().starts_with('=') {
        return Some((number_after(title)?, true));
    }
    let first_line = LINES.iter().filter_map(|line| places(title, line).next()).min();
    let mut best: Option<(usize, Written, bool)> = None;
    for (name, is_sure_alone) in NAMES {
        for at in places(title, name) {
            let (before, after) = (&title[..at], &title[at + name.len()..]);
            let Some(sum) = number_after(after) else { continue };
            let is_of_line = first_line.is_some_and(|line| line < at);
            let is_sure = is_of_line || (is_sure_alone && stands_alone(before, after));
            if best.is_none_or(|(place, _, was_sure)| (!is_sure, at) < (!was_sure, place)) {
                best = Some((at, sum, is_sure));
            }
        }
    }
    best.map(|(_, sum, is_sure)| (sum, is_sure))
}

/// Where a name starts a word. Chinese has no spaces, so there it may start anywhere.
fn places(title: &str, name: &str) -> impl Iterator<Item = usize> {
    let follows_letter = |at: usize| title[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    let all = title.match_indices(name).map(|(at, _)| at);
    all.filter(move |&at| !(name.is_ascii() && follows_letter(at)))
}

/// Whether nothing says what the sum is of, as `corner sum 20` and `1 to 9 sum to 45` do.
fn stands_alone(before: &str, after: &str) -> bool {
    let before = before.trim_end();
    let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    let is_verb = after.trim_start_matches(['s', ' ']).starts_with("to");
    let has_subject = is_verb && before.ends_with(char::is_alphanumeric);
    !has_subject && (word.len() <= 1 || LEADERS.contains(&word))
}

/// The number at the start of a text, after any links. It may come several times, as in `30 30 30`.
fn number_after(text: &str) -> Option<Written> {
    const GAPS: [char; 3] = [' ', '\t', ','];
    let mut text = text.trim_start();
    while let Some(rest) = LINKS.iter().find_map(|link| text.strip_prefix(link)) {
        text = rest.trim_start();
    }
    let rest = text.trim_start_matches(|c: char| c.is_numeric() || " \t.,/-".contains(c));
    let written = text[..text.len() - rest.len()].trim_end();
    let word = rest.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let has_ended = written.ends_with(['.', ',']) || word.is_empty() || FOLLOWERS.contains(&word);
    if !has_ended || rest.starts_with(['+', '*', '×', '^', '=', '个']) {
        return None;
    }
    let numbers = written.trim_end_matches([' ', '\t', '.', ',']);
    let first = numbers.split(GAPS).next()?;
    let mut items = numbers.split(GAPS).filter(|item| !item.is_empty());
    let is_repeated = items.clone().count() > 2 && items.all(|item| item == first);
    match Field::of(if is_repeated { first } else { numbers }) {
        Field::Number(sum) => Some(sum),
        _ => None,
    }
}
