//! Splitting a record into fields.

use alloc::vec::Vec;

use super::field::{Field, bare};
use super::words::{is_foreign_numeral, is_placeholder};
use crate::error::Error;
use crate::support::memory;

/// The fields of a record, each with its text.
pub(in super::super) type Fields<'a> = Vec<(Field, &'a str)>;

/// The separator of a record, or `None` for runs of spaces.
pub(in super::super) fn separator(record: &str) -> Option<char> {
    let inner = record.trim();
    // A final semicolon, as in `8 1 6;`, only ends the row.
    let without_end = inner.strip_suffix(';').filter(|rest| rest.contains([',', ' ', '\t']));
    if let Some(mark) =
        ['&', '|', ';'].into_iter().find(|&mark| without_end.unwrap_or(inner).contains(mark))
    {
        return Some(mark);
    }
    // Between spaces or tabs, commas may belong to the numbers, as in `1,500 2,5`.
    let is_one_number = |word: &str| {
        matches!(Field::of(word), Field::Number(_))
            && !(inner.contains('/') && word.matches(',').count() > 1)
    };
    let mut with_commas = inner.split_whitespace().filter(|word| word.contains(','));
    let has_spaces = inner.contains(' ') || record.contains('\t');
    if inner.contains(',') && !(has_spaces && with_commas.all(is_one_number)) {
        return Some(',');
    }
    record.contains('\t').then_some('\t')
}

/// Splits a record into fields. If spaces are the separator, `2 1/2` gives two fields. See
/// [`with_mixed_numbers`] for the alternative.
pub(in super::super) fn split(record: &str) -> Result<Fields<'_>, Error> {
    // A spreadsheet that did not see the separators saves each record as one quoted field.
    let quoted = record.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let whole = quoted.filter(|inner| !inner.contains('"') && Field::of(inner).is_text());
    let mut record = whole.unwrap_or(record);
    let separator = separator(record);
    if separator == Some('|') {
        record = record.trim();
        record = record.strip_prefix('|').unwrap_or(record);
        record = record.strip_suffix('|').unwrap_or(record);
    } else if separator != Some(';') {
        record = record.trim_end().strip_suffix(';').unwrap_or(record);
    }

    let mut fields = Vec::new();
    let mut push = |text| memory::push(&mut fields, (Field::of(text), text));
    let Some(separator) = separator else {
        outside_quotes(record, ' ').filter(|text| !text.is_empty()).try_for_each(&mut push)?;
        return Ok(fields);
    };
    let is_alone = !record.contains(separator);
    for text in outside_quotes(record, separator) {
        // Spaces within a field separate several cells, unless they are thousands separators or the
        // field is text.
        let is_cell = |text| Field::of(text).is_cell();
        let is_several = text.trim().contains(' ')
            && (is_alone || !is_cell(text))
            && !text.contains('"')
            && text.split_whitespace().next().is_some_and(is_cell);
        if is_several { text.split_whitespace().try_for_each(&mut push)? } else { push(text)? }
    }
    Ok(fields)
}

/// Returns the fields of a record with each pair such as `2 ½` joined into one cell, or `None` if it has
/// no such pair.
pub(in super::super) fn with_mixed_numbers<'a>(
    record: &'a str,
    fields: &Fields<'a>,
) -> Result<Option<Fields<'a>>, Error> {
    if record.is_ascii() && !record.contains('/') {
        return Ok(None);
    }
    let start_of = |text: &str| text.as_ptr().addr() - record.as_ptr().addr();
    let mut joined: Fields = Vec::new();
    for &(field, text) in fields {
        if let Some(before) = joined.last_mut()
            && before.0.whole().is_some_and(|whole| whole != 0)
            && matches!(field, Field::Number(part) if part.value.whole().is_none())
        {
            let both = &record[start_of(before.1)..start_of(text) + text.len()];
            if let mixed @ Field::Number(_) = Field::of(both)
                && !both.contains(['.', ',', '\t'])
                && !both.contains("  ")
            {
                *before = (mixed, both);
                continue;
            }
        }
        memory::push(&mut joined, (field, text))?;
    }
    Ok((joined.len() < fields.len()).then_some(joined))
}

/// The numbers of a record without the hyphens between them, if it is like `8 - 1 - 6`.
pub(in super::super) fn without_hyphens<'a>(fields: &Fields<'a>) -> Option<Fields<'a>> {
    let alternate =
        fields.iter().enumerate().all(|(at, (_, text))| (*text == "-") == (at % 2 == 1));
    (alternate && fields.len() >= 5 && fields.len() % 2 == 1)
        .then(|| fields.iter().copied().step_by(2).collect())
}

/// Splits a record only at gaps of two or more spaces, if its single spaces may be thousands separators,
/// as in `1 016  1 003  1 002`.
pub(in super::super) fn with_spaced_thousands(record: &str) -> Option<Fields<'_>> {
    let parts = || record.split("  ").map(str::trim).filter(|text| !text.is_empty());
    if !parts().any(|text| text.contains(' ')) {
        return None;
    }
    let mut fields = Vec::new();
    for text in parts() {
        let field = Field::of(text);
        if !field.is_cell() {
            return None;
        }
        fields.push((field, text));
    }
    let is_grouped = |(field, text): &(Field, &str)| field.whole().is_some() && text.contains(' ');
    (fields.len() >= 3 && fields.iter().any(is_grouped)).then_some(fields)
}

/// How certain it is that a word is the label of an exercise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Label {
    Sure,
    /// `1.` and `(1)` may also be cells.
    OrCell,
}

/// What follows the label of an exercise, such as `a)`, `(b)` or `1.`, at the start of a record.
pub(in super::super) fn after_exercise_label(record: &str) -> Option<(&str, Label)> {
    let (word, rest) = record.trim_start().split_once([' ', '\t'])?;
    let name = match word.strip_prefix('(') {
        Some(inside) => inside.strip_suffix(')')?,
        None => word.strip_suffix([')', '.'])?,
    };
    let digits = name.trim_start_matches(['Q', 'q']);
    let is_number =
        (1..=3).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter = name.len() == 1 && name.starts_with(char::is_alphabetic);
    // NumPy prints whole floats as `8. 1. 6.`
    let is_float = word.ends_with('.')
        && rest.split_whitespace().any(|other| other.len() > 1 && other.ends_with('.'));
    let is_label = is_number || is_letter || ["ii", "iii", "iv"].contains(&name);
    // A word before a separator, as in `1. | 2 | 3`, is a field of the row.
    let is_field = rest.trim_start().starts_with(['&', '|', ',', ';']);
    if !is_label || is_float || is_field {
        return None;
    }
    let may_be_cell = Field::of(word).in_row(word).is_cell();
    Some((rest, if may_be_cell { Label::OrCell } else { Label::Sure }))
}

/// Whether a field could be a cell, even if it is not one that can be read.
pub(in super::super) fn looks_like_cell(&(field, text): &(Field, &str)) -> bool {
    !field.is_text() || is_placeholder(bare(text)) || is_foreign_numeral(bare(text))
}

/// Whether a line has the shape of a row: several short fields, most of them numerals, blanks or letters.
pub(in super::super) fn is_shaped_like_row(fields: &Fields) -> bool {
    const LONGEST_WORD: usize = 12;

    let filled = || fields.iter().filter(|(field, _)| *field != Field::Empty);
    let is_short = |(field, text): &(Field, &str)| {
        !field.is_text() || bare(text).chars().count() <= LONGEST_WORD
    };
    filled().count() >= 3
        && filled().all(is_short)
        && 3 * filled().filter(|field| looks_like_cell(field)).count() > 2 * filled().count()
}

fn outside_quotes(record: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    record.split(move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    })
}

/// How many of the fields are numbers or marks for a blank.
pub(in super::super) fn cell_count(fields: &Fields) -> usize {
    fields.iter().filter(|(field, _)| field.is_cell()).count()
}

/// If bars, tabs or wide gaps split a record into groups of equal size, returns that size. For example,
/// `8 1 6   2 7 6` has groups of 3.
///
/// A size is accepted if every distance between two groups is larger than every distance within a group.
/// Columns may be aligned on the right, on the left or not at all, so the distance between two cells is
/// measured in three ways.
pub(in super::super) fn group_size(record: &str, cells: usize) -> Option<usize> {
    // The three measures: from end to end, from start to start, and the gap between the cells.
    const ENDS: usize = 0;
    const STARTS: usize = 1;
    const GAP: usize = 2;

    let record = record.trim();
    if cells < 4 || !(record.contains("  ") || record.contains(['|', '\t'])) {
        return None;
    }
    let has_commas = separator(record).is_some_and(|mark| mark != '\t');
    let ends_cell = |c| matches!(c, ' ' | '\t' | '|') || (c == ',' && has_commas);
    // The three distances from each cell to the next.
    let mut distances: Vec<[usize; 3]> = Vec::new();
    let mut gap = 0;
    let mut last_len = None;
    for part in record.split_inclusive(ends_cell) {
        let len = part.trim_end_matches(ends_cell).chars().count();
        if len > 0 {
            if let Some(before) = last_len.replace(len) {
                memory::push(&mut distances, [gap + len, gap + before, gap]).ok()?;
            }
            gap = 0;
        }
        // A tab or a bar counts as a wide gap.
        gap += if part.ends_with([' ', ',']) { 1 } else { 8 };
    }
    // If all columns have the same width, a wide gap only means that a number is short.
    let is_even = |measure: usize| distances.iter().all(|d| d[measure] == distances[0][measure]);
    if distances.len() + 1 != cells || is_even(ENDS) || is_even(STARTS) {
        return None;
    }
    // The smallest and the largest distance, either between the groups or within them.
    let range = |size: usize, measure: usize, between_groups: bool| {
        let (mut smallest, mut largest) = (usize::MAX, 0);
        for (distance, at) in distances.iter().zip(1_usize..) {
            if at.is_multiple_of(size) == between_groups {
                smallest = smallest.min(distance[measure]);
                largest = largest.max(distance[measure]);
            }
        }
        (smallest, largest)
    };
    let sizes = || (2..=cells / 2).filter(|&size| cells.is_multiple_of(size));
    let stands_out = |size, measure| {
        let (min_within, max_within) = range(size, measure, false);
        let (min_between, _) = range(size, measure, true);
        let is_wide = range(size, GAP, true).0 > range(size, GAP, false).0;
        is_wide && min_between > max_within && (measure == GAP || min_within == max_within)
    };
    [ENDS, STARTS, GAP]
        .into_iter()
        .find_map(|measure| sizes().find(|&size| stands_out(size, measure)))
}
