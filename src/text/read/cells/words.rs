//! Classifying the words on a line.

use crate::text::read::decode::UNKNOWN;

/// Whether a word belongs to a sentence, and is neither a typo for a number nor a name like `Var1`.
pub(in super::super) fn is_prose(word: &str) -> bool {
    if is_unknown(word) || (is_expression(word) && word.contains(['+', '-'])) {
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

/// Splits a name such as `x`, `x1`, `x_1` or `x₁` off the start of a text. Returns its letter, its
/// subscript and the rest of the text.
pub(crate) fn split_name(text: &str) -> Option<(char, Option<u16>, &str)> {
    let letter = text.chars().next().filter(|&c| is_letter(c))?;
    let after_letter = &text[letter.len_utf8()..];
    let mut rest = after_letter.strip_prefix('_').unwrap_or(after_letter);
    let mut subscript = None;
    for c in rest.chars().take(4) {
        let digit = match c {
            '0'..='9' => c as u32 - '0' as u32,
            '₀'..='₉' => c as u32 - '₀' as u32,
            _ => break,
        };
        subscript = Some(10 * subscript.unwrap_or(0) + digit as u16);
        rest = &rest[c.len_utf8()..];
    }
    Some((letter, subscript, if subscript.is_some() { rest } else { after_letter }))
}

/// Whether a word looks like arithmetic on letters, with at most `max_in_a_row` letters side by side. A
/// letter before a digit, as in `V1`, is a name and does not count.
pub(in super::super) fn has_letters(word: &str, max_in_a_row: usize) -> bool {
    let is_part = |c: char| is_letter(c) || c.is_numeric() || "+-*/×÷^(). ".contains(c);
    let mut pairs = word.chars().zip(word.chars().skip(1));
    word.contains(is_letter)
        && word.chars().all(is_part)
        && word.split(|c| !is_letter(c)).all(|run| run.chars().count() <= max_in_a_row)
        && !pairs.any(|(c, next)| is_letter(c) && (next.is_ascii_digit() || next == '.'))
}

/// Whether a word is likely to be an algebraic expression, even if the reader was not told to expect
/// those. A word such as `5O` is a typo instead.
pub(in super::super) fn is_expression(word: &str) -> bool {
    has_letters(word, 1) && !is_numeric(word) && !word.eq_ignore_ascii_case("n/a")
}

/// Whether a word is a cell with letters, such as `A`, `x1` or `2a+1`. A digit next to a letter that looks
/// like a digit, as in `1O`, is a typo instead.
pub(in super::super) fn is_unknown(word: &str) -> bool {
    let looks_like_digit = |c| matches!(c, 'O' | 'o' | 'l' | 'I');
    let mut pairs = word.chars().zip(word.chars().skip(1));
    let has_typo = pairs.any(|(a, b)| {
        (a.is_ascii_digit() && looks_like_digit(b)) || (looks_like_digit(a) && b.is_ascii_digit())
    });
    if has_typo {
        return false;
    }
    let is_name = split_name(word).is_some_and(|(.., rest)| rest.is_empty());
    // Two things side by side, as in `a 3`, are not one expression. Nor is a label such as `a)`.
    let is_one_piece = !word.contains(' ') || word.contains(['+', '-', '*', '/']);
    let is_balanced = word.matches('(').count() == word.matches(')').count();
    is_name || (is_expression(word) && is_one_piece && is_balanced)
}

/// Whether a word is a mark for a blank. A mark has no letter or digit, like `-`, `[]` and `△`.
///
/// Signs of arithmetic, a spreadsheet's `###`, an ellipsis and leftover markup are not marks.
pub(in super::super) fn is_mark(word: &str) -> bool {
    let is_excluded = |c: char| {
        c.is_alphanumeric()
            || c.is_control()
            || c.is_whitespace()
            || "+=#…⋯⋮⋱,;:|&\\\"'\u{fffd}".contains(c)
    };
    let is_balanced =
        word.matches(['(', '[', '{', '<']).count() == word.matches([')', ']', '}', '>']).count();
    !word.is_empty() && word != "..." && is_balanced && !word.contains(is_excluded)
}

/// Whether a word stands for a cell that has no number: a mark, or letters.
pub(in super::super) fn is_placeholder(word: &str) -> bool {
    is_mark(word) || is_unknown(word)
}

/// The value of a Chinese digit, or of a sign for ten, a hundred or a thousand.
pub(in super::super) fn chinese_digit(c: char) -> Option<usize> {
    match c {
        '〇' => Some(0),
        '两' => Some(2),
        '百' => Some(100),
        '千' => Some(1000),
        _ => "零一二三四五六七八九十".chars().position(|digit| digit == c),
    }
}

/// Whether a word is a number in an unsupported form, such as `二`, `②`, `<7>` or `12kg`.
pub(in super::super) fn is_foreign_numeral(word: &str) -> bool {
    let is_digit = |c: char| c.is_numeric() || chinese_digit(c).is_some();
    // The name of a LaTeX command is not a part of the word.
    let word = word
        .strip_prefix('\\')
        .map_or(word, |command| command.trim_start_matches(|c: char| c.is_ascii_alphabetic()));
    let letters = word.chars().filter(|&c| c.is_alphabetic() && !is_digit(c)).count();
    word.contains(is_digit)
        && (letters == 0 || (letters <= 3 && word.starts_with(char::is_numeric)))
}

/// Whether a word looks numeric, like a fraction or a date. It must have a digit, no round brackets, and
/// no letters except `e`, `E` and those that look like digits.
pub(in super::super) fn is_numeric(word: &str) -> bool {
    let is_foreign = |c: char| "()".contains(c) || (c.is_alphabetic() && !"eEOolI".contains(c));
    word.contains(char::is_numeric) && !word.contains(is_foreign)
}

/// Whether a text has a word for a sum, such as "total".
pub(in super::super) fn names_sums(text: &str) -> bool {
    const NAMES: [&str; 4] = ["sum", "sums", "total", "totals"];
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.ends_with('和') || NAMES.iter().any(|name| word.eq_ignore_ascii_case(name))
    })
}
