//! The safety net, which records what may matter in a sentence that was not understood.
//!
//! In any language, a rule nearly always contains a number. The few rules without a number contain a
//! word such as "odd". The code that solves the puzzle later decides whether the sentence could change
//! the answer.

use alloc::vec::Vec;

use super::cursor::{Cursor, numeral_len, starting_with};
use crate::text::escape;
use crate::text::number::Fraction;
use crate::text::read::statement::Unread;

/// Words that restrict the numbers. An entry that ends in `-` matches any word that starts with it.
/// Chinese entries end in `-` too, because Chinese has no spaces between words.
const RESTRICTING: &str = "odd odds even evens prime primes consecutive- multipl- produ- \
    奇- 偶- 积- 積- 乘- 倍- 质数- 素数- 连续-";

/// Words that may stand for a number or for a rule. Each counts as a number that has no known value.
const SUSPECT: &str = "hundred- thousand- million- dozen- half halves third thirds quarter- tenth- twice double- triple- \
    negative- minus fraction- decimal- largest smallest greatest biggest highest lowest larger smaller greater \
    divisib- divisor- factor factors power powers squared cubes fibonacci times \
    pandiagonal panmagic pan associative ultramagic perfect concentric compact bimagic trimagic normal \
    impair- impar impares pares ungerade- gerade geraden premiers primos primzahl- prodotto произведени- нечет- нечёт- чётн- четн- \
    万- 亿- 半- 负- 分数- 小数- 最大- 最小- 平方- 泛对角线-";

/// The words for ten and above in some other widely used languages: German, Dutch, French, Spanish,
/// Portuguese, Italian and Russian. Most of them match an entry here or in [`FOREIGN_ENDINGS`].
const FOREIGN_NUMBERS: &str = "zwölf twaalf hundert- honderd- tausend- duizend- \
    dix onze douze treize quatorze quinze seize vingt- trent- quarant- cinquant- soixante cent cents cento- mille \
    diez doce trece catorce quince dieci- veint- treinta cuarenta cincuenta sesenta setenta ochenta noventa cien ciento \
    doze treze catorze dezes- dezas- dezoito dezen- dezan- vinte trinta quarenta cinquenta sessenta oitenta cem \
    dici- venti- ventu- ventot- sessant- settant- ottant- novant- сорок- девяност- сто двест- тысяч-";
const FOREIGN_ENDINGS: [&str; 17] = [
    "zehn",
    "zig",
    "ßig",
    "ssig",
    "hundert",
    "tien",
    "ntig",
    "rtig",
    "ftig",
    "stig",
    "achtig",
    "dici",
    "cientos",
    "дцать",
    "дцати",
    "десят",
    "десяти",
];

/// Chinese phrases in which 一 is not a number.
const IDIOMS: &str = "每一|一样|一下|一次|一个|同一|一填|一试|一想|一算|一做|一练|一些";

/// At most this many different numbers are kept from a sentence. Any others count as one number of
/// unknown value.
const MAX_NUMBERS: usize = 8;

/// An error message quotes at most this many characters of a sentence.
const MAX_QUOTED: usize = 100;

/// Collects the numbers in a sentence, and the words that may state a rule. Returns `None` if it has
/// neither.
///
/// `written` is the sentence as it appears in the input, and `cursor` holds it without markup.
pub(super) fn catch(line: usize, written: &str, mut cursor: Cursor) -> Option<Unread> {
    let mut is_restricting = false;
    let mut numbers: Vec<Option<Fraction>> = Vec::new();
    let mut keep = |number| {
        if !numbers.contains(&number) && numbers.len() <= MAX_NUMBERS {
            numbers.push(if numbers.len() < MAX_NUMBERS { number } else { None });
        }
    };
    let mut total = None;
    let mut is_after_digit = false;
    while let Some(c) = cursor.rest.chars().next() {
        // In `1-9` the hyphen is not a sign.
        let is_range_hyphen = is_after_digit && c == '-';
        is_after_digit = false;
        let numeral = if is_range_hyphen { 0 } else { numeral_len(cursor.rest, true) };
        total = total.or_else(|| named_total(cursor));
        if cursor.aside() || cursor.take(IDIOMS) || cursor.attempt(line_label).is_some() {
            continue;
        }
        if numeral > 0 {
            let before = cursor.rest;
            let number = cursor.number_in_digits(true);
            if number.is_none() {
                cursor.advance(numeral);
            }
            is_after_digit = !before[..before.len() - cursor.rest.len()].ends_with(' ');
            keep(number);
        } else if let Some(number) = cursor.number_in_words() {
            keep(Some(number.into()));
        } else {
            let len = word_len(cursor.rest);
            is_restricting |= starts_with_one_of(cursor.rest, len, RESTRICTING);
            if starts_with_one_of(cursor.rest, len, SUSPECT) || is_foreign_number(cursor.rest, len)
            {
                keep(None);
            }
            cursor.advance(len + name_suffix_len(cursor.rest, len));
        }
    }
    if !is_restricting && numbers.is_empty() {
        return None;
    }
    let quote = escape::quoted(written, MAX_QUOTED);
    Some(Unread { line, quote, is_restricting, numbers, total })
}

/// Returns the number in a phrase such as `total 30` or `add up to 30`.
fn named_total(mut cursor: Cursor) -> Option<Fraction> {
    cursor.take_one("sum|sums to|sum to|total|totals|constant|add up|adds up|和")?;
    cursor.skip("to|of|is|=|:|都|为|是|等于");
    let number = cursor.number_in_digits(true);
    // In `the sum of 3 numbers`, the number counts something.
    let has_ended = cursor.rest.is_empty() || cursor.take(",|;|(|)|and|in|for|each|per|with");
    if has_ended { number } else { None }
}

/// Takes `row 2`, or the number of a prompt such as `In [3]`.
fn line_label(cursor: &mut Cursor) -> Option<()> {
    let order = cursor.context.order;
    if cursor.take("in|out|octave :") {
        cursor.digits()?;
        return cursor.take(":|>").then_some(());
    }
    cursor.take_one("row|column|col|line|r")?;
    let index: usize = cursor.digits()?.parse().ok()?;
    order.is_none_or(|order| index <= order).then_some(())
}

/// Returns the length of the first word in bytes. Chinese has no spaces, so each of its characters
/// counts as a word.
fn word_len(text: &str) -> usize {
    let is_letter = |c: char| c.is_alphabetic() && c < '\u{2e80}';
    match text.len() - text.trim_start_matches(is_letter).len() {
        0 => text.chars().next().map_or(0, char::len_utf8),
        len => len,
    }
}

/// Returns how many digits after the first word are part of a name, as in `V1` or `int32`.
fn name_suffix_len(text: &str, word_len: usize) -> usize {
    let (word, rest) = text.split_at(word_len);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let is_type = ["i", "u", "f", "int", "uint", "float", "utf"].contains(&word);
    let is_short =
        word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && digits == 1;
    if is_type || is_short { digits } else { 0 }
}

/// Whether the first word of `text` matches an entry of a list such as [`RESTRICTING`].
fn starts_with_one_of(text: &str, word_len: usize, words: &str) -> bool {
    let first = text.as_bytes()[0];
    starting_with(first, words, b' ').any(|word| match word.strip_suffix('-') {
        Some(stem) => text.starts_with(stem),
        None => word == &text[..word_len],
    })
}

fn is_foreign_number(text: &str, word_len: usize) -> bool {
    word_len >= 3
        && (starts_with_one_of(text, word_len, FOREIGN_NUMBERS)
            || FOREIGN_ENDINGS.iter().any(|ending| text[..word_len].ends_with(ending)))
}
