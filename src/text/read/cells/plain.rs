//! The fast path, for a line that has only whole numbers and decimals, with one kind of separator.

use alloc::vec::Vec;

use super::Cells;
use crate::support::memory;
use crate::text::number::marks::Marks;
use crate::text::number::{Mark, Notation};

/// A number with this many digits always fits `i64`.
const MAX_DIGITS: usize = 18;

pub(in super::super) struct PlainLine {
    pub cells: Cells,
    pub marks: Marks,
    /// Its length in bytes.
    pub len: usize,
    /// Whether the numbers are one byte apart or aligned on the right, so that no gap stands out.
    pub is_even: bool,
}

/// Reads a line from the start of `text`. `counts` is a scratch buffer.
///
/// Returns `None` for anything that the general path might read differently.
pub(in super::super) fn plain_line(text: &[u8], counts: &mut Vec<i64>) -> Option<PlainLine> {
    with_mark::<NO_MARK>(text, counts)
        .or_else(|| with_mark::<b'.'>(text, counts))
        .or_else(|| with_mark::<b','>(text, counts))
}

/// The `MARK` for whole numbers. Their loop is then compiled without the code for decimals.
const NO_MARK: u8 = 0;

/// Reads a line whose decimal separator is `MARK`.
fn with_mark<const MARK: u8>(text: &[u8], counts: &mut Vec<i64>) -> Option<PlainLine> {
    let mut at = text.iter().position(|&byte| byte != b' ')?;
    let mut decimals = Decimals::default();
    // Whether the numbers are all one byte apart.
    let mut is_tight = true;
    // Whether the ends of the numbers are all the same distance apart. That distance is `pitch`.
    let mut is_aligned = true;
    let mut pitch = 0;
    let mut last_end = 0;
    let mut separator = None;
    counts.clear();
    loop {
        let start = at;
        let is_negative = text.get(at) == Some(&b'-');
        at += usize::from(is_negative);
        let mut count = 0;
        let len = digits(text, &mut at, &mut count);
        if !(1..=MAX_DIGITS).contains(&len) {
            return None;
        }
        if MARK != NO_MARK && text.get(at) == Some(&MARK) {
            let starts_with_zero = text[at - len] == b'0';
            at += 1;
            let places = digits(text, &mut at, &mut count);
            if places == 0 || len + places > MAX_DIGITS {
                return None;
            }
            decimals.note(count, places == 3 && len <= 3 && !starts_with_zero);
            count = decimals.align(count, places, counts)?;
        } else if decimals.places > 0 {
            count = decimals.align(count, 0, counts)?;
        }
        memory::push(counts, if is_negative { -count } else { count }).ok()?;

        if counts.len() > 1 {
            is_tight &= start == last_end + 1;
            is_aligned &= counts.len() == 2 || at - last_end == pitch;
            pitch = at - last_end;
        }
        last_end = at;

        let next = text.get(at).copied().unwrap_or(b'\n');
        if Some(next) == separator && text.get(at + 1).is_some_and(u8::is_ascii_digit) {
            at += 1;
            continue;
        }
        while text.get(at) == Some(&b' ') {
            at += 1;
        }
        if let None | Some(b'\n' | b'\r') = text.get(at) {
            break;
        }
        if !matches!(next, b' ' | b',' | b';' | b'\t') || *separator.get_or_insert(next) != next {
            return None;
        }
        at += usize::from(next != b' ');
    }

    let mark = if MARK == b',' { Mark::Comma } else { Mark::Point };
    let mut marks = Marks { is_lacking: [true; 2], ..Marks::default() };
    marks.has_semicolons = separator == Some(b';');
    marks.is_decimal[mark as usize] = decimals.are_sure;
    marks.is_lacking[mark as usize] = decimals.count < counts.len();
    marks.doubtful[mark as usize] = decimals.doubtful;
    // Leave a line with a doubtful number, such as `1,500`, to the general path. It tracks which cells
    // may still change their value, and which may be a row index.
    let may_be_thousands = mark == Mark::Comma || marks.is_lacking[mark as usize];
    if decimals.doubtful.is_some() && !decimals.are_sure && may_be_thousands {
        return None;
    }
    let notation = match decimals.places as u8 {
        0 => Notation::Whole,
        places => Notation::Decimal { places, mark },
    };
    let cells = Cells::from_counts(counts, 10_i64.pow(decimals.places as u32), notation).ok()?;
    Some(PlainLine { cells, marks, len: at, is_even: is_tight || is_aligned })
}

/// Reads the digits that start at `at`, and appends them to `count`. Returns how many there were.
#[inline(always)]
fn digits(text: &[u8], at: &mut usize, count: &mut i64) -> usize {
    let start = *at;
    while let Some(digit @ b'0'..=b'9') = text.get(*at) {
        *count = count.wrapping_mul(10).wrapping_add((digit - b'0').into());
        *at += 1;
    }
    *at - start
}

/// What the numbers with a decimal mark have shown so far.
#[derive(Default)]
struct Decimals {
    count: usize,
    /// The largest number of decimal places.
    places: usize,
    /// Whether some number shows that the mark is a decimal separator.
    are_sure: bool,
    /// The digits of the first number whose mark may be a thousands separator.
    doubtful: Option<u32>,
}

impl Decimals {
    #[inline]
    fn note(&mut self, digits: i64, is_doubtful: bool) {
        self.count += 1;
        self.are_sure |= !is_doubtful;
        if is_doubtful {
            self.doubtful.get_or_insert(digits as u32);
        }
    }

    /// Scales `count` and the numbers before it to the same number of decimal places. Returns the scaled
    /// `count`, or `None` on overflow.
    #[inline]
    fn align(&mut self, count: i64, places: usize, before: &mut [i64]) -> Option<i64> {
        if places > self.places {
            let factor = 10_i64.pow((places - self.places) as u32);
            for earlier in before {
                *earlier = earlier.checked_mul(factor)?;
            }
            self.places = places;
        }
        count.checked_mul(10_i64.pow((self.places - places) as u32))
    }
}
