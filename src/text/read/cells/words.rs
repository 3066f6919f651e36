//! What the words on a line show.

use crate::text::read::decode::UNKNOWN;

/// Whether a word belongs to a sentence, and is neither a typo for a number nor a name like `Var1`.
pub(in super::super) fn is_prose(word: &str) -> bool {
    let letters = word.chars().filter(char::is_ascii_alphabetic).count();
    (letters > 2 && !word.ends_with(|c: char| c.is_ascii_digit()))
        || ["of", "by", "to", "in", "is", "or"].contains(&word)
        || word.contains(|c: char| c == UNKNOWN || (c.is_alphabetic() && !c.is_ascii()))
        || ["--", "==", "**", "("].iter().any(|ornament| word.starts_with(ornament))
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
