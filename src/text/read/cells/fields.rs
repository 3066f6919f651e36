//! Cutting a record into fields.

use alloc::vec::Vec;

use super::number::{Field, Flaw, field};
use super::{BIAS, Cells};
use crate::error::Error;
use crate::support::memory;

/// The fields of a record, each with its text.
pub(in super::super) type Fields<'a> = Vec<(Field, &'a str)>;

/// The separator of a record, or `None` for runs of spaces.
pub(in super::super) fn separator(record: &str) -> Option<char> {
    let inner = record.trim();
    let others = inner.strip_suffix(';').filter(|rest| rest.contains([',', ' ', '\t']));
    if let Some(mark) =
        ['&', '|', ';'].into_iter().find(|&mark| others.unwrap_or(inner).contains(mark))
    {
        return Some(mark);
    }
    // In a record with spaces, commas may belong to the numbers, as in `1,500 2,5`.
    let is_number = |word: &str| {
        let is_fraction = word
            .split_once(',')
            .is_some_and(|(a, b)| a.parse::<i64>().is_ok() && b.parse::<u64>().is_ok());
        is_fraction || (!word.ends_with(',') && matches!(field(word, false), Field::Number(..)))
    };
    let mut with_commas = inner.split_whitespace().filter(|word| word.contains(','));
    if inner.contains(',') && !(inner.contains([' ', '\t']) && with_commas.all(is_number)) {
        return Some(',');
    }
    record.contains('\t').then_some('\t')
}

pub(in super::super) fn split(record: &str) -> Result<Fields<'_>, Error> {
    // A spreadsheet that did not see the separators saves each record as one quoted field.
    let quoted = record.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let whole = quoted.filter(|inner| !inner.contains('"') && field(inner, false).is_word());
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
    let mut push = |text| memory::push(&mut fields, (field(text, separator == Some(';')), text));
    let Some(separator) = separator else {
        outside_quotes(record, ' ').filter(|text| !text.is_empty()).try_for_each(&mut push)?;
        return Ok(fields);
    };
    let is_alone = !record.contains(separator);
    for text in outside_quotes(record, separator) {
        // Spaces within a field part its cells, unless they group thousands or it is text.
        let is_cell = |text| {
            let field = field(text, false);
            !field.is_word() || field == Field::Word(Flaw::Fraction)
        };
        let is_several = text.trim().contains(' ')
            && (is_alone || !is_cell(text))
            && !text.contains('"')
            && text.split_whitespace().next().is_some_and(is_cell);
        if is_several { text.split_whitespace().try_for_each(&mut push)? } else { push(text)? }
    }
    Ok(fields)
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

/// The size of the equal groups into which a bar, a tab or wide spaces part a record, if they do.
pub(in super::super) fn group_size(record: &str, cells: usize) -> Option<usize> {
    let record = record.trim();
    if cells < 4 || !(record.contains("  ") || record.contains(['|', '\t'])) {
        return None;
    }
    // The pitches are the distances between the starts of two words, and between their ends.
    let (mut gaps, mut is_aligned, mut pitches) = (Vec::new(), [true; 2], None);
    let (mut gap, mut last_len) = (0, None);
    for part in record.split_inclusive([' ', ',', '\t', '|']) {
        let len = part.trim_end_matches([' ', ',', '\t', '|']).len();
        if len > 0 {
            if let Some(before) = last_len.replace(len) {
                memory::push(&mut gaps, gap).ok()?;
                let here = [gap + before, gap + len];
                let first = *pitches.get_or_insert(here);
                is_aligned = [0, 1].map(|side| is_aligned[side] && here[side] == first[side]);
            }
            gap = 0;
        }
        gap += if part.ends_with([' ', ',']) { 1 } else { 8 };
    }
    // In columns of one width, left or right aligned, short numbers leave gaps that mean nothing.
    if is_aligned.contains(&true) || gaps.len() + 1 != cells {
        return None;
    }
    (2..=cells / 2).rev().filter(|&size| cells.is_multiple_of(size)).find(|&size| {
        let widths = |seams: bool| {
            let chosen = gaps.iter().zip(1..).filter(move |(_, at)| (at % size == 0) == seams);
            chosen.map(|(&gap, _)| gap)
        };
        let seam = widths(true).min();
        seam > widths(false).min() && seam >= widths(false).max()
    })
}

pub(in super::super) struct PlainLine {
    pub cells: Cells,
    /// Its length in bytes.
    pub len: usize,
    /// Whether the numbers are one byte apart or aligned on the right, so that no gap stands out.
    pub is_even: bool,
}

/// Reads a line of plain numbers from the start of `text`.
///
/// This is the fast path. It gives `None` for anything that [`split`] might read differently.
pub(in super::super) fn plain_line(text: &[u8], expected: usize) -> Option<PlainLine> {
    let mut at = text.iter().position(|&byte| byte != b' ')?;
    if !text[at].is_ascii_digit() {
        return None;
    }
    let (mut cells, mut separator) = (Vec::new(), None);
    cells.try_reserve_exact(expected).ok()?;
    let (mut is_tight, mut is_aligned, mut last_end, mut pitch) = (true, true, 0, 0);
    loop {
        let (start, mut value) = (at, 0_u64);
        while let Some(digit @ b'0'..=b'9') = text.get(at) {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        if !(1..=10).contains(&(at - start)) {
            return None;
        }
        cells.try_reserve(1).ok()?;
        cells.push((value + u64::from(BIAS)).try_into().ok()?);

        if cells.len() > 1 {
            is_tight &= start == last_end + 1;
            is_aligned &= cells.len() == 2 || at - last_end == pitch;
            pitch = at - last_end;
        }
        last_end = at;

        let mark = text.get(at).copied().unwrap_or(b'\n');
        while text.get(at) == Some(&b' ') {
            at += 1;
        }
        if let None | Some(b'\n' | b'\r') = text.get(at) {
            cells.shrink_to_fit();
            return Some(PlainLine {
                cells: Cells::Small(cells),
                len: at,
                is_even: is_tight || is_aligned,
            });
        }
        if !matches!(mark, b' ' | b',' | b'\t') || *separator.get_or_insert(mark) != mark {
            return None;
        }
        at += usize::from(mark != b' ');
    }
}
