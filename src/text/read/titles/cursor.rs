//! Reads words and numbers from the front of a sentence.
//!
//! To *take* something is to move the cursor past it, if the sentence continues with it.

use alloc::string::String;

use crate::text::number::Fraction;
use crate::text::number::marks::Marks;
use crate::text::number::read::{MAX_LENGTH, number};
use crate::text::read::cells::words::chinese_digit;

/// No real sentence has more filler words in a row than this.
const MAX_SKIPPED: usize = 16;

/// What is known about the square that a title belongs to.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Context {
    /// `None` while the square has not been read yet.
    pub order: Option<usize>,
    /// The marks in its cells, which show what `1,500` means.
    pub marks: Marks,
}

const SMALL_NUMBERS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// Returns the text in lower case, without the markup of Markdown, LaTeX, CSV and JSON.
pub(super) fn without_markup(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let is_within_number = plain.ends_with(|c: char| c.is_ascii_digit())
            && chars.peek().is_some_and(char::is_ascii_digit);
        match c {
            '\\' => {
                let mut command = String::new();
                while let Some(letter) = chars.next_if(char::is_ascii_alphabetic) {
                    command.push(letter);
                }
                plain += match command.as_str() {
                    "times" => "×",
                    "ldots" | "dots" | "cdots" => "…",
                    "" | "section" | "subsection" | "paragraph" | "caption" | "title" | "item"
                    | "noindent" | "par" | "centering" | "left" | "right" | "quad" | "qquad"
                    | "newline" => " ",
                    // Any other command may change the meaning, so it stays as an unknown word.
                    _ => " \\ ",
                };
            }
            '_' | '*' | '\'' if is_within_number => plain.push(c),
            '_' | '*' | '\'' | '"' | '`' | '$' | '#' | '{' | '}' | '[' | ']' | '|' | '\t'
            | '\n' => plain.push(' '),
            _ => plain.extend(c.to_lowercase()),
        }
    }
    plain
}

/// The part of a sentence that has not been read yet. Copy it to look ahead without moving it.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub context: &'a Context,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, context: &'a Context) -> Self {
        Self { rest: text.trim(), context }
    }

    pub fn advance(&mut self, len: usize) {
        self.rest = self.rest[len..].trim_start();
    }

    /// Calls `read`, and moves the cursor back to where it was if that returns `None`.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = *self;
        let result = read(self);
        if result.is_none() {
            *self = start;
        }
        result
    }

    /// Takes the longest matching phrase from a list separated by `|`, and returns it.
    pub fn take_one(&mut self, phrases: &'static str) -> Option<&'static str> {
        let first = *self.rest.as_bytes().first()?;
        let mut longest: Option<(&str, &str)> = None;
        for phrase in starting_with(first, phrases, b'|') {
            if let Some(rest) = after_phrase(self.rest, phrase)
                && longest.is_none_or(|(_, other)| rest.len() < other.len())
            {
                longest = Some((phrase, rest));
            }
        }
        let (phrase, rest) = longest?;
        self.rest = rest;
        Some(phrase)
    }

    /// Like [`take_one`](Self::take_one), but returns only whether a phrase matched.
    pub fn take(&mut self, phrases: &'static str) -> bool {
        self.take_one(phrases).is_some()
    }

    /// Whether one of the phrases comes next. The cursor does not move.
    pub fn is_before(&self, phrases: &'static str) -> bool {
        let mut ahead = *self;
        ahead.take(phrases)
    }

    /// Takes these phrases repeatedly, up to [`MAX_SKIPPED`] times.
    pub fn skip(&mut self, phrases: &'static str) {
        // The limit keeps the time linear in a sentence that repeats one word.
        for _ in 0..MAX_SKIPPED {
            if !self.take(phrases) {
                break;
            }
        }
    }

    /// Takes a run of ASCII digits.
    pub fn digits(&mut self) -> Option<&'a str> {
        let len = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if len == 0 {
            return None;
        }
        let digits = &self.rest[..len];
        self.advance(len);
        Some(digits)
    }

    /// Takes a whole number of things, in digits or in words.
    pub fn count(&mut self) -> Option<usize> {
        self.attempt(|cursor| cursor.digits()?.parse().ok()).or_else(|| self.number_in_words())
    }

    /// Takes a count if it equals `expected(order)`. If the order is not known yet, takes any count.
    pub fn count_of(&mut self, expected: impl Fn(usize) -> usize) -> bool {
        let order = self.context.order;
        let is_right = |count| order.is_none_or(|order| expected(order) == count);
        self.attempt(|cursor| is_right(cursor.count()?).then_some(())).is_some()
    }

    /// Takes a number in words, or in digits as they would be read in a cell.
    pub fn number(&mut self) -> Option<Fraction> {
        self.number_in_digits(true).or_else(|| self.number_in_words().map(Fraction::from))
    }

    /// Takes a number in digits. If `may_have_commas` is false, a comma ends the number.
    pub fn number_in_digits(&mut self, may_have_commas: bool) -> Option<Fraction> {
        let first = numeral_len(self.rest, may_have_commas);
        if first == 0 {
            return None;
        }
        // The number continues after a space if it is a mixed number such as `2 1/2`.
        let second =
            self.rest[first..].strip_prefix(' ').map_or(0, |rest| numeral_len(rest, false));
        let both = &self.rest[..first + usize::from(second > 0) + second];
        let is_mixed =
            second > 0 && number(both).is_ok_and(|written| written.value.whole().is_none());
        self.take_numeral(if is_mixed { both.len() } else { first })
    }

    /// Takes a number whose thousands are separated by spaces, as in `1 500`.
    pub fn number_with_spaces(&mut self) -> Option<Fraction> {
        let mut len = numeral_len(self.rest, false);
        let first = len;
        while len > 0
            && self.rest[len..].strip_prefix(' ').is_some_and(|rest| numeral_len(rest, false) == 3)
        {
            len += 4;
        }
        if len > first { self.take_numeral(len) } else { None }
    }

    /// Takes the next `len` bytes as a number, unless a letter follows directly, as in `3rd`.
    fn take_numeral(&mut self, len: usize) -> Option<Fraction> {
        if self.rest[len..].starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let value = self.context.marks.value_of(number(&self.rest[..len]).ok()?).ok()?;
        self.advance(len);
        Some(value)
    }

    /// Takes an English number below 100, or a Chinese one below 10,000.
    pub fn number_in_words(&mut self) -> Option<usize> {
        if let Some(tens) = self.word_among(&TENS) {
            let units = self.attempt(|cursor| {
                cursor.take("-");
                cursor.word_among(&SMALL_NUMBERS[1..10])
            });
            return Some(10 * (tens + 2) + units.map_or(0, |index| index + 1));
        }
        self.word_among(&SMALL_NUMBERS).or_else(|| self.chinese_number())
    }

    /// Takes the next word if it is in `words`, and returns its index there.
    fn word_among(&mut self, words: &[&'static str]) -> Option<usize> {
        let len = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let index = words.iter().position(|&word| word == &self.rest[..len])?;
        self.advance(len);
        Some(index)
    }

    /// Takes a Chinese number. Each digit is multiplied by the sign for 10, 100 or 1,000 that follows
    /// it.
    fn chinese_number(&mut self) -> Option<usize> {
        let mut total = 0;
        let mut digit = None;
        let mut last_place = 10_000;
        let mut len = 0;
        for c in self.rest.chars() {
            match chinese_digit(c) {
                Some(place @ 10..) if place < last_place => {
                    total += digit.take().unwrap_or(1) * place;
                    last_place = place;
                }
                // A zero shows that the next digit is in a lower place, as in 一百零五.
                Some(0) if len > 0 && digit.is_none() => last_place = 10,
                Some(value @ ..10) if digit.is_none() => digit = Some(value),
                _ => break,
            }
            len += c.len_utf8();
        }
        if len == 0 {
            return None;
        }
        self.advance(len);
        // A last digit is in the next lower place: 三百五 is 350.
        let place = if last_place == 10_000 { 1 } else { last_place / 10 };
        Some(total + digit.unwrap_or(0) * place)
    }
}

/// Returns the items of a list that start with the byte `first`. Most words match no item, so this
/// avoids splitting the list.
pub(super) fn starting_with(first: u8, list: &str, separator: u8) -> impl Iterator<Item = &str> {
    let bytes = list.as_bytes();
    let pairs = || bytes.iter().zip(&bytes[1..]);
    // With no early exit, this vectorises.
    let has_later = pairs().fold(false, |any, (&a, &b)| any | ((a == separator) & (b == first)));
    let searched = if has_later { bytes.len() } else { 1 };
    let starts = (0..searched)
        .filter(move |&at| bytes[at] == first && (at == 0 || bytes[at - 1] == separator));
    starts.map(move |at| {
        &list[at..at + bytes[at..].iter().take_while(|&&byte| byte != separator).count()]
    })
}

/// Returns the text after `phrase`, if the text starts with it. An English word must match as a whole
/// word.
fn after_phrase<'a>(mut text: &'a str, phrase: &str) -> Option<&'a str> {
    let mut words = phrase;
    while !words.is_empty() {
        let len = words.bytes().take_while(|&byte| byte != b' ').count();
        let word = &words[..len];
        words = words[len..].trim_ascii_start();
        let rest = text.strip_prefix(word)?;
        let is_letter = |c: char| c.is_ascii_alphabetic();
        if word.ends_with(is_letter) && rest.starts_with(is_letter) {
            return None;
        }
        text = rest.trim_start();
    }
    Some(text)
}

/// Returns the length in bytes of the numeral at the start of a text. A numeral consists of an optional
/// sign, digits, and single marks between digits.
pub(super) fn numeral_len(text: &str, may_have_commas: bool) -> usize {
    let is_digit = |c: char| c.is_numeric() && chinese_digit(c).is_none();
    let mut len = 0;
    let mut chars = text.char_indices().take(MAX_LENGTH + 1).peekable();
    while let Some((at, c)) = chars.next() {
        let is_mark = match c {
            '-' | '+' => at == 0,
            '.' => true,
            ',' => may_have_commas && len > 0,
            '/' | '⁄' | '_' | '\'' | '^' => len > 0,
            _ => false,
        };
        if is_digit(c) {
            len = at + c.len_utf8();
        } else if !is_mark || !chars.peek().is_some_and(|&(_, next)| is_digit(next)) {
            break;
        }
    }
    len
}
