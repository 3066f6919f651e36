//! The text formats, which differ only in the text around the cells.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Out;
use super::format::Format;
use crate::grid::display::{cell_width, width_of};

/// Output is passed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// The width of the columns is measured on at most this many cells, so that the output of a lazy square
/// starts immediately.
pub(super) const MAX_MEASURED: usize = 1 << 20;

/// Text above the rows, in three parts: the start, a part that is repeated for each column, and the end.
type Heading = [&'static str; 3];

pub(super) struct Layout {
    headings: &'static [Heading],
    row_start: &'static str,
    between_cells: &'static str,
    row_end: &'static str,
    between_rows: &'static str,
    end: &'static str,
    blank: &'static str,
    is_aligned: bool,
}

impl Layout {
    /// Returns `None` for SVG, which is not a text format.
    pub fn of(format: Format) -> Option<Self> {
        let plain = Self {
            headings: &[],
            row_start: "",
            between_cells: " ",
            row_end: "\n",
            between_rows: "",
            end: "",
            blank: ".",
            is_aligned: false,
        };
        let aligned = Self { is_aligned: true, ..plain };
        Some(match format {
            Format::Table => aligned,
            Format::Plain => plain,
            Format::Csv => Self { between_cells: ",", ..plain },
            Format::Tsv => Self { between_cells: "\t", ..plain },
            Format::Json => Self {
                headings: &[["[", "", ""]],
                row_start: "[",
                between_cells: ",",
                row_end: "]",
                between_rows: ",",
                end: "]",
                blank: "null",
                is_aligned: false,
            },
            Format::Markdown => Self {
                headings: &[["|", "   |", "\n"], ["|", "--:|", "\n"]],
                row_start: "| ",
                between_cells: " | ",
                row_end: " |\n",
                ..aligned
            },
            Format::Latex => Self {
                headings: &[["\\begin{array}{|", "c|", "}\n\\hline\n"]],
                between_cells: " & ",
                row_end: " \\\\ \\hline\n",
                end: "\\end{array}\n",
                ..aligned
            },
            Format::Svg => return None,
        })
    }

    /// Writes integers that lie within `bounds`.
    pub fn write_integers<E>(
        &self,
        (order, rows): (usize, Range<usize>),
        bounds: (i128, i128),
        cell: impl Fn(usize, usize) -> Option<i128>,
        out: &mut Out<E>,
    ) -> Result<(), E> {
        let width = if self.is_aligned { cell_width(bounds) } else { 0 };
        let push = |text: &mut _, row, column| self.push_integer(text, cell(row, column), width);
        self.write(order, rows, push, out)
    }

    /// Writes cells that are already text. If a cell contains a space, two spaces separate the cells
    /// instead of one.
    pub fn write_words<E>(
        mut self,
        (order, rows): (usize, Range<usize>),
        cell: &dyn Fn(usize, usize) -> Option<String>,
        out: &mut Out<E>,
    ) -> Result<(), E> {
        let places = rows.clone().flat_map(|row| (0..order).map(move |column| (row, column)));
        let mut width = 0;
        for word in places.take(MAX_MEASURED).filter_map(|(row, column)| cell(row, column)) {
            if self.is_aligned {
                width = width.max(word.chars().count());
            }
            if self.between_cells == " " && word.contains(' ') {
                self.between_cells = "  ";
            }
        }
        let push = |text: &mut Vec<u8>, row, column| {
            let word = cell(row, column).unwrap_or(self.blank.into());
            text.extend(format!("{word:>width$}").as_bytes());
        };
        self.write(order, rows, push, out)
    }

    /// Turns off the padding that aligns the columns.
    pub fn unaligned(self) -> Self {
        Self { is_aligned: false, ..self }
    }

    fn write<E>(
        &self,
        order: usize,
        rows: Range<usize>,
        push_cell: impl Fn(&mut Vec<u8>, usize, usize),
        out: &mut Out<E>,
    ) -> Result<(), E> {
        let mut text = Vec::new();
        let mut pass_on = |text: &mut Vec<u8>| {
            out(str::from_utf8(text).expect("whole cells are UTF-8")).map(|()| text.clear())
        };
        for [start, each, end] in self.headings {
            text.extend(start.as_bytes());
            let repeats = if each.is_empty() { 0 } else { order };
            for _ in 0..repeats {
                text.extend(each.as_bytes());
                if text.len() >= PIECE {
                    pass_on(&mut text)?;
                }
            }
            text.extend(end.as_bytes());
        }
        for row in rows.clone() {
            text.extend(self.row_start.as_bytes());
            for column in 0..order {
                // A single byte is far cheaper to push than a slice of unknown length.
                match self.between_cells.as_bytes() {
                    _ if column == 0 => {}
                    &[mark] => text.push(mark),
                    marks => text.extend(marks),
                }
                push_cell(&mut text, row, column);
                if text.len() >= PIECE {
                    pass_on(&mut text)?;
                }
            }
            text.extend(self.row_end.as_bytes());
            text.extend(if row + 1 < rows.end { self.between_rows } else { self.end }.as_bytes());
        }
        pass_on(&mut text)
    }

    #[inline(always)]
    fn push_integer(&self, text: &mut Vec<u8>, cell: Option<i128>, width: usize) {
        if width > 0 {
            let len = cell.map_or(self.blank.len(), width_of);
            text.resize(text.len() + width.saturating_sub(len), b' ');
        }
        let Some(value) = cell else { return text.extend(self.blank.as_bytes()) };
        if value < 0 {
            text.push(b'-');
        }
        push_decimal(text, value.unsigned_abs() as u64);
    }
}

/// Appends the decimal digits of `value`, eight at a time, so that each copy has a fixed size. It is
/// slower to format into a separate buffer, as `itoa` does, and then copy that.
#[inline(always)]
fn push_decimal(text: &mut Vec<u8>, value: u64) {
    const EIGHT: u64 = 100_000_000;

    let mut push = |digits: u64, zeros: u32| {
        text.extend_from_slice(
            &((digits >> (8 * zeros)) + u64::from_le_bytes([b'0'; 8])).to_le_bytes(),
        );
        text.truncate(text.len() - zeros as usize);
    };
    let mut push_first = |part: u64| {
        let digits = spread(part);
        push(digits, (digits.trailing_zeros() / 8).min(7));
    };
    if value < EIGHT {
        return push_first(value);
    }
    let (high, middle) = (value / (EIGHT * EIGHT), value / EIGHT % EIGHT);
    if high == 0 {
        push_first(middle);
    } else {
        push_first(high);
        push(spread(middle), 0);
    }
    push(spread(value % EIGHT), 0);
}

/// Splits a value below 10⁸ into eight decimal digits, one in each byte, with the first digit in the
/// lowest byte.
///
/// The value is split into two groups of four digits, then four groups of two, then single digits. Each
/// step divides all groups at once, with a multiplication and a shift: `x * 5243 >> 19` is `x / 100` for
/// x below 10,000, and `x * 103 >> 10` is `x / 10` for x below 100.
#[inline]
fn spread(value: u64) -> u64 {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let upper = ((fours * 5243) >> 19) & 0x7f_0000_007f;
    let twos = upper | ((fours - 100 * upper) << 16);
    let upper = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    upper | ((twos - 10 * upper) << 8)
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn digits_equal_those_of_the_standard_library() {
        let powers = (0..20).flat_map(|power| [0, 1].map(|less| 10_u64.pow(power) - less));
        let halves = (0..10_000).flat_map(|part| [part, part * 10_001, part * 10_000 + 9999]);
        for value in powers.chain(halves).chain([u64::MAX]) {
            let mut text = Vec::new();
            push_decimal(&mut text, value);
            assert_eq!(text, value.to_string().as_bytes());
        }
    }
}
