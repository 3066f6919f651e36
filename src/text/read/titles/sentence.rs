//! Reads a sentence, which is understood either as a whole or not at all.
//!
//! A sentence is understood if it consists only of clauses that state rules, asides (labels, sizes and
//! dates), and the plain words that are listed in this file. Any other word could change what a number
//! refers to, as "corners" does in "the corners add up to 40". The order of the words matters too. A
//! rule is accepted only where a new clause can start, so "the missing numbers in each row add up to
//! 12" is not understood.

use alloc::vec::Vec;

use super::cursor::{Context, Cursor, without_markup};
use super::net;
use crate::text::number::Fraction;
use crate::text::read::statement::{Interval, Unread};
use crate::verify::Property;

/// Marks and words after which a new clause can start.
const PUNCTUATION: &str = ",|;|:|(|)|-|--|>|•";
const CONNECTIVES: &str = "so|so that|such that|that|where|in which|if|given that|and|to|make|making|has|having|\
    make sure|ensure|remember|note|hint|rule|rules|title|name|caption|instructions|please|can you|you must|you may|you can|must|only|\
    使|使得|让|要求|已知|且|并且|其中|请|要使";

const INSTRUCTIONS: &str = "complete|completing|fill|fill in|fill out|finish|solve|find|work out|create|construct|build|form|\
    copy|check|verify|填|填入|填上|填写|填出|填数|填一填|填在|填到|填进|完成|补全|补充完整|组成|构成|成为|编制|制作";

/// Words for the whole square.
const WHOLES: &str = "square|squares|grid|puzzle|puzzles|table|matrix|board|homework|worksheet|exercise|problem|question|\
    easy|medium|hard|幻方";

/// Words for some of the cells or numbers.
const PARTS: &str = "number|numbers|values|digits|integers|entries|cell|cells|box|boxes|gaps|blanks|spaces|letters|\
    数|数字|空格|方格|格子|空";

const OTHER_WORDS: &str = "the|this|these|a|an|it|here|is|be|of|in|into|each|all|following|below|above|magic|addition|\
    missing|empty|blank|remaining|\
    在|中|里|内|的|这|这个|一个|下面|下图|下列|图|分别|适当|合适|之|它";

/// Phrases that say that each number is used once, which a list of numbers already implies.
const ONCE: &str = "once|once each|each once|once only|only once|exactly once|just once|each used once|\
    each used exactly once|each exactly once|use each number once|use each number only once|use each number exactly once|\
    using each number once|using each number only once|using each number exactly once|\
    without repeating|without repetition|without repeats|no repeats|各一次|各用一次|不重复|不能重复|每个数只能用一次";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in super::super) enum Rule {
    Sum(Fraction),
    Product(Fraction),
    /// A total that may be a sum or a product.
    Constant(Fraction),
    Multiplicative,
    Numbers(Vec<Interval>),
    Property(Property),
}

/// A sentence that states a rule, or may state one.
#[derive(Clone)]
pub(in super::super) struct Sentence {
    /// The rules that it states. This is empty if the sentence was not understood.
    pub rules: Vec<Rule>,
    /// What the safety net recorded about the sentence.
    pub unread: Unread,
}

/// Returns the sentences in a text that state a rule, or may state one.
pub(super) fn read(line: usize, text: &str, context: &Context) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for (index, written) in split(text).enumerate() {
        let plain = without_markup(written);
        let mut cursor = Cursor::new(&plain, context);
        if index == 0 {
            cursor.item_number();
        }
        cursor.rest = cursor.rest.trim_end_matches(['.', '!', '?', ' ']);
        let Some(unread) = net::catch(line, written, cursor) else { continue };
        match understand(cursor) {
            // The sentence is understood, and states no rule.
            Some(rules) if rules.is_empty() => {}
            Some(rules) => sentences.push(Sentence { rules, unread }),
            None => sentences.push(Sentence { rules: Vec::new(), unread }),
        }
    }
    sentences
}

/// Splits a text after each full stop, question mark and exclamation mark.
fn split(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = text
            .match_indices(['.', '!', '?'])
            .find(|&(at, _)| ends_sentence(&text[..at], &text[at + 1..]));
        let (sentence, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at + 1));
        text = rest;
        Some(sentence)
    })
}

/// Whether the mark between `before` and `after` ends a sentence. It does not in `2.5`, `No. 3` or
/// `1...9`.
fn ends_sentence(before: &str, after: &str) -> bool {
    let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    let is_abbreviation =
        ["no", "nr", "ex", "q", "p", "fig"].iter().any(|short| word.eq_ignore_ascii_case(short));
    let goes_on = after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.');
    !(goes_on || is_abbreviation || before.ends_with('.'))
}

/// Returns the rules that a sentence states, or `None` if any part of it is not understood.
fn understand(mut cursor: Cursor) -> Option<Vec<Rule>> {
    let mut rules = Vec::new();
    // Whether only asides and punctuation other than a comma have been read so far.
    let mut is_opening = true;
    let mut may_start_clause = true;
    let mut is_after_with = false;
    // Whether the sentence has had a verb such as "fill in", or a list of numbers.
    let mut is_instruction = false;
    // Whether the last thing named was some cells or numbers, and not the whole square.
    let mut is_after_cells = false;
    while !cursor.rest.is_empty() {
        if may_start_clause && let Some(rule) = cursor.total_clause(is_after_cells) {
            rules.extend(rule);
            may_start_clause = false;
        } else if is_opening && let Some(rule) = cursor.opening_total() {
            rules.push(rule);
        } else if let Some(list) = cursor.attempt(|cursor| cursor.list_clause(is_after_with)) {
            if !may_start_clause && !is_instruction {
                return None;
            }
            rules.push(Rule::Numbers(list));
            is_instruction = true;
            is_after_cells = true;
            may_start_clause = false;
        } else if let Some(kinds) = cursor.attempt(kind_of_square) {
            rules.extend(kinds);
        } else if cursor.aside() {
            may_start_clause |= is_opening || !is_after_cells;
            is_after_with = false;
            continue;
        } else if let Some(mark) = cursor.take_one(PUNCTUATION) {
            may_start_clause = true;
            // "Fill in the blanks (sum 30)" is about the lines, but "Blanks: sum 30" may not be.
            is_after_cells &= !is_instruction;
            is_opening &= mark != ",";
            continue;
        } else if cursor.take("with") {
            may_start_clause = true;
            is_after_with = true;
            is_opening = false;
            continue;
        } else if cursor.take(ONCE) {
            may_start_clause = false;
        } else if cursor.take(INSTRUCTIONS) {
            is_instruction = true;
            may_start_clause = false;
        } else if cursor.take(CONNECTIVES) {
            may_start_clause = true;
        } else if cursor.take(WHOLES) {
            may_start_clause = true;
            is_after_cells = false;
        } else if cursor.take(PARTS) {
            may_start_clause = false;
            is_after_cells = true;
        } else if cursor.take(OTHER_WORDS) {
            may_start_clause = false;
        } else {
            return None;
        }
        is_opening = false;
        is_after_with = false;
    }
    Some(rules)
}

/// Takes a kind of square, such as "pandiagonal" or "multiplication square".
fn kind_of_square(cursor: &mut Cursor) -> Option<Vec<Rule>> {
    // "Complete" and "compact" are also everyday words, so they are properties only in a clear context.
    if cursor.take("required :|require :|property :|properties :") {
        let mut rules = Vec::new();
        while let Some(property) =
            property(cursor).or_else(|| cursor.take_one("complete|compact")?.parse().ok())
        {
            rules.push(Rule::Property(property));
            cursor.take(",|and");
        }
        return (!rules.is_empty()).then_some(rules);
    }
    if let Some(property) = property(cursor) {
        return Some([Rule::Property(property)].into());
    }
    if cursor.take("multiplicative|乘法幻方|积幻方|等积幻方") {
        return Some([Rule::Multiplicative].into());
    }
    let rule = match cursor.take_one("compact|multiplication|product|normal")? {
        "compact" => Rule::Property(Property::Compact),
        "normal" => {
            let last = cursor.context.order.map_or(1, |order| order * order).into();
            let interval = Interval {
                first: Fraction::ONE,
                last,
                step: Fraction::ONE,
                has_only_primes: false,
            };
            Rule::Numbers([interval].into())
        }
        _ => Rule::Multiplicative,
    };
    // These words name a kind of square only if "square" follows.
    cursor.is_before("magic square|magic squares|square|squares").then(|| [rule].into())
}

/// Takes the name of a property, if it cannot be an everyday word.
fn property(cursor: &mut Cursor) -> Option<Property> {
    if cursor.take("panmagic|pan - diagonal|泛对角线") {
        return Some(Property::Pandiagonal);
    }
    if cursor.take("most perfect") {
        return Some(Property::MostPerfect);
    }
    cursor
        .take_one("pandiagonal|associative|ultramagic|most-perfect|concentric|bimagic|trimagic")?
        .parse()
        .ok()
}
