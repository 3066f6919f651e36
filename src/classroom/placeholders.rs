//! Reading fractions with the reader of integers.
//!
//! Each fraction in the text gives way to a large integer that stands for it. So every layout that
//! holds integers holds fractions too, while labels and order lines, which are whole, stay as they are.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::fraction::{Flaw, Fraction, Notation, may_group_thousands, two_readings};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::support::memory;
use crate::text::Reader;

/// The first placeholder. Integers from here on get placeholders too, so that none is mistaken.
const FIRST: i64 = 9_173_205_080_756_887_729;

/// Placeholders lie so far apart that none looks like the sum of another and some small cells.
const STRIDE: i64 = 1_000_003;

/// The most row lengths that are tried in telling `2 ½` from the two cells 2 and ½.
const MOST_LENGTHS: usize = 32;

const PARTING: &str =
    "to keep a whole number and a fraction apart, put a comma or two spaces between all cells";

/// The cells of one square in reading order, with `None` for a blank.
pub(super) type Written = Vec<Option<Fraction>>;

pub(super) fn read(reader: &Reader, input: &[u8]) -> Result<Vec<Written>, Error> {
    let text = without_latex(&Reader::decode(input)?)?;
    let mut rows = Vec::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let has_decimal_commas = has_decimal_commas(line);
        for row in line.split_inclusive([';', '[', ']']) {
            memory::push(&mut rows, Row::new(row, has_decimal_commas)?)?;
        }
    }

    // Either every `2 ½` is one cell, or those are two that stand in rows of the right length.
    let mut reading = Substitution::new(&rows, None)?.read(reader);
    let lengths: BTreeSet<usize> = rows.iter().filter_map(Row::length_apart).collect();
    for &length in lengths.iter().take(MOST_LENGTHS) {
        match (&reading, Substitution::new(&rows, Some(length))?.read(reader)) {
            (Ok(first), Ok(second)) if *first != second => {
                return Err(Error::in_text(format!(
                    "the mixed numbers have two readings: {PARTING}"
                )));
            }
            (Err(_), Ok(squares)) => reading = Ok(squares),
            _ => {}
        }
    }
    if let Err(Error::Parse { message, cell: None, .. }) = &mut reading
        && !lengths.is_empty()
    {
        *message = format!("{message}; {PARTING}");
    }
    reading
}

/// Turns `\frac{3}{4}` into `3/4`.
fn without_latex(text: &str) -> Result<String, Error> {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("frac{") {
        let lead = ["\\", "\\t", "\\d"].iter().find_map(|start| before.strip_suffix(start));
        let arguments = after.split_at(after.find(['\\', '&', '\n']).unwrap_or(after.len())).0;
        let parts = arguments
            .split_once("}{")
            .and_then(|(above, more)| Some(format!("{above}/{}", more.split_once('}')?.0)));
        match (lead, parts.filter(|parts| Fraction::read(parts).is_ok())) {
            (Some(lead), Some(parts)) => {
                let is_mixed = lead.ends_with(|c: char| c.is_ascii_digit());
                let gap = if is_mixed { " " } else { "" };
                memory::push_str(&mut plain, &[lead, gap, &parts].concat())?;
                // Three braces stood where the slash does.
                rest = &after[parts.len() + 2..];
            }
            _ => {
                memory::push_str(&mut plain, &[before, "frac{"].concat())?;
                rest = after;
            }
        }
    }
    memory::push_str(&mut plain, rest)?;
    Ok(plain)
}

/// Whether something else parts the cells, and each comma stands within a number, as in `0,5;1,5`.
fn has_decimal_commas(line: &str) -> bool {
    let mut words = line.trim().split([' ', '\t', ';', '|', '&']);
    let is_decimal = |word| {
        Fraction::read(word).is_ok_and(|number| number.notation != Notation::Whole)
            && !word.starts_with(',')
    };
    words.clone().count() > 1 && words.all(|word| !word.contains(',') || is_decimal(word))
}

/// A word, and the one character that ends it, if any does.
struct Token<'a> {
    word: &'a str,
    end: &'a str,
}

/// The text between two marks that may end a row.
struct Row<'a> {
    tokens: Vec<Token<'a>>,
    has_separators: bool,
}

impl<'a> Row<'a> {
    fn new(text: &'a str, has_decimal_commas: bool) -> Result<Self, Error> {
        let is_separator = |c: char| "|&\t".contains(c) || (c == ',' && !has_decimal_commas);
        let ends_word =
            |c: char| is_separator(c) || c.is_whitespace() || ";[](){}\"'$*`=:\\".contains(c);
        let mut tokens = Vec::new();
        for part in text.split_inclusive(ends_word) {
            let word = part.strip_suffix(ends_word).unwrap_or(part);
            memory::push(&mut tokens, Token { word, end: &part[word.len()..] })?;
        }
        Ok(Self { tokens, has_separators: text.contains(is_separator) })
    }

    /// The mixed number that starts at a token, if one space joins it to a fraction.
    fn mixed(&self, at: usize) -> Option<String> {
        let (whole, part) = (&self.tokens[at], self.tokens.get(at + 1)?);
        if whole.end != " " || part.word.is_empty() || whole.word.parse::<i64>().ok()? == 0 {
            return None;
        }
        let text = [whole.word, " ", part.word].concat();
        Fraction::read(&text).is_ok().then_some(text)
    }

    /// Its number of words, if only the length can tell whether it has mixed numbers.
    fn length_apart(&self) -> Option<usize> {
        let is_open =
            !self.has_separators && (0..self.tokens.len()).any(|at| self.mixed(at).is_some());
        is_open.then(|| self.tokens.iter().filter(|token| !token.word.is_empty()).count())
    }
}

/// A text of integers, and what its placeholders stand for.
#[derive(Default)]
struct Substitution {
    text: String,
    originals: Vec<String>,
    /// How whole numbers such as `2.0` were written.
    notation: Option<Notation>,
}

impl Substitution {
    /// Joins the mixed numbers, except in rows that have `length` words.
    fn new(rows: &[Row], length: Option<usize>) -> Result<Self, Error> {
        let mut this = Self::default();
        for row in rows {
            let joins = length.is_none() || row.length_apart() != length;
            let mut at = 0;
            while at < row.tokens.len() {
                match row.mixed(at).filter(|_| joins) {
                    Some(mixed) => {
                        this.push(&mixed)?;
                        at += 1;
                    }
                    None => this.push(row.tokens[at].word)?,
                }
                memory::push_str(&mut this.text, row.tokens[at].end)?;
                at += 1;
            }
        }
        Ok(this)
    }

    fn push(&mut self, word: &str) -> Result<(), Error> {
        let is_small =
            |number: &Fraction| number.denominator == 1 && number.numerator < FIRST.into();
        match Fraction::read(word) {
            Err(Flaw::NoNumber) => memory::push_str(&mut self.text, word),
            // The reader knows which of these may have been rounded.
            Ok(number) if number.denominator == 1 && word.contains(['e', 'E']) => {
                memory::push_str(&mut self.text, word)
            }
            Ok(number) if is_small(&number) && !may_group_thousands(word) => {
                if number.notation == Notation::Whole {
                    return memory::push_str(&mut self.text, word);
                }
                self.notation = self.notation.max(Some(number.notation));
                memory::push_str(&mut self.text, &number.numerator.to_string())
            }
            _ => {
                let placeholder = FIRST + STRIDE * self.originals.len() as i64;
                memory::push(&mut self.originals, word.into())?;
                memory::push_str(&mut self.text, &placeholder.to_string())
            }
        }
    }

    fn original(&self, value: i64) -> Option<&str> {
        let offset = value.checked_sub(FIRST).filter(|offset| offset % STRIDE == 0)?;
        Some(self.originals.get(usize::try_from(offset / STRIDE).ok()?)?)
    }

    fn read(&self, reader: &Reader) -> Result<Vec<Written>, Error> {
        let mut squares = Vec::new();
        for parsed in reader.read(&self.text).map_err(|error| self.restore(error))? {
            let puzzle = parsed.to_puzzle()?;
            self.check_marks(&puzzle)?;
            let mut cells = memory::with_capacity(puzzle.as_slice().len() as u64)?;
            for (at, &clue) in puzzle.as_slice().iter().enumerate() {
                let cell = clue.map(|value| self.number(value)).transpose();
                cells.push(cell.map_err(|cause| parsed.fault(at, cause))?);
            }
            memory::push(&mut squares, cells)?;
        }
        Ok(squares)
    }

    fn number(&self, value: i64) -> Result<Fraction, String> {
        let Some(text) = self.original(value) else {
            let notation = self.notation.unwrap_or(Notation::Whole);
            return Ok(Fraction { notation, ..i128::from(value).into() });
        };
        Fraction::read(text).map_err(|flaw| flaw.message(text))
    }

    /// Refuses `1.500` among whole numbers, and `1,500` anywhere, unless another cell shows that the
    /// mark is a decimal one.
    fn check_marks(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let texts = || puzzle.as_slice().iter().flatten().map(|&value| self.original(value));
        let has_bare = self.notation.is_none() && texts().any(|text| text.is_none());
        for mark in [',', '.'] {
            let mut marked = texts().flatten().filter(|text| text.contains(mark));
            if let Some(first) = marked.clone().next()
                && (has_bare || mark == ',')
                && marked.all(may_group_thousands)
            {
                return Err(Error::in_text(two_readings(first)));
            }
        }
        Ok(())
    }

    /// Puts back what a message of the reader quotes.
    fn restore(&self, mut error: Error) -> Error {
        if let Error::Parse { message, .. } = &mut error {
            for run in message.clone().split(|c: char| !c.is_ascii_digit()) {
                if let Some(text) = run.parse().ok().and_then(|value| self.original(value)) {
                    *message = message.replace(run, text);
                }
            }
            *message = message.replace("is no integer", "is no number");
        }
        error
    }
}
