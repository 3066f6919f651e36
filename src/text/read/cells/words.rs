//! What the words on a line show.

use crate::text::read::decode::UNKNOWN;

/// Whether a word belongs to a sentence, and is neither a typo for a number nor a name like `Var1`.
pub(in super::super) fn is_prose(word: &str) -> bool {
    if is_expression(word) && word.contains(['+', '-']) {
        return false;
    }
    let letters = word.chars().filter(char::is_ascii_alphabetic).count();
    (letters > 2 && !word.ends_with(|c: char| c.is_ascii_digit()))
        || ["of", "by", "to", "in", "is", "or"].contains(&word)
        || word.contains(|c: char| c == UNKNOWN || (c.is_alphabetic() && !c.is_ascii()))
        || ["--", "==", "**", "("].iter().any(|ornament| word.starts_with(ornament))
}

/// Whether a character may stand for a number in algebra.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || ('α'..='ω').contains(&c)
}

/// Whether a word looks like arithmetic on letters, with at most so many of them side by side. A
/// letter before a digit is a name, such as `V1`.
pub(in super::super) fn has_letters(word: &str, most_in_a_row: usize) -> bool {
    let is_part = |c: char| is_letter(c) || c.is_numeric() || "+-*/×÷^(). ".contains(c);
    let mut pairs = word.chars().zip(word.chars().skip(1));
    word.contains(is_letter)
        && word.chars().all(is_part)
        && word.split(|c| !is_letter(c)).all(|run| run.chars().count() <= most_in_a_row)
        && !pairs.any(|(c, next)| is_letter(c) && (next.is_ascii_digit() || next == '.'))
}

/// Whether a word is likely to be a cell of algebra, although none was announced. `5O` is a typo.
pub(in super::super) fn is_expression(word: &str) -> bool {
    has_letters(word, 1) && !is_numeric(word) && !word.eq_ignore_ascii_case("n/a")
}

/// Fractions, dates and the like have digits, and no letters but those that look like digits.
pub(in super::super) fn is_numeric(word: &str) -> bool {
    let is_foreign = |c: char| "()".contains(c) || (c.is_alphabetic() && !"eEOolI".contains(c));
    word.contains(char::is_numeric) && !word.contains(is_foreign)
}

pub(in super::super) fn names_sums(text: &str) -> bool {
    const NAMES: [&str; 4] = ["sum", "sums", "total", "totals"];
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.ends_with('和') || NAMES.iter().any(|name| word.eq_ignore_ascii_case(name))
    })
}
