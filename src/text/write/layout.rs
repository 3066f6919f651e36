//! The text formats, which differ only in what stands round the cells.

use alloc::string::String;
use core::ops::Range;

use super::Format;
use crate::grid::display::cell_width;

/// Output is passed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// Text that is given as a start, a part for each column, and an end.
type Heading = [&'static str; 3];

pub(super) struct Layout {
    headings: &'static [Heading],
    row_start: &'static str,
    between_cells: &'static str,
    row_end: &'static str,
    between_rows: &'static str,
    end: &'static str,
    blank: &'static str,
    /// The least width of a cell.
    width: usize,
}

impl Layout {
    /// `None` for a picture.
    pub fn of(format: Format, bounds: (i128, i128)) -> Option<Self> {
        let plain = Self {
            headings: &[],
            row_start: "",
            between_cells: " ",
            row_end: "\n",
            between_rows: "",
            end: "",
            blank: ".",
            width: 0,
        };
        let aligned = Self { width: cell_width(bounds), ..plain };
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
                end: "]\n",
                blank: "null",
                width: 0,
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

    pub fn write<E>(
        &self,
        order: usize,
        rows: Range<usize>,
        cell: impl Fn(usize, usize) -> Option<i128>,
        out: &mut dyn FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut text = String::new();
        let mut pass_on = |text: &mut String| out(text).map(|()| text.clear());
        for [start, each, end] in self.headings {
            text.push_str(start);
            for _ in (0..order).take_while(|_| !each.is_empty()) {
                text.push_str(each);
                if text.len() >= PIECE {
                    pass_on(&mut text)?;
                }
            }
            text.push_str(end);
        }
        let mut digits = itoa::Buffer::new();
        for row in rows.clone() {
            text.push_str(self.row_start);
            for column in 0..order {
                let shown = match cell(row, column) {
                    Some(value @ 0..) => digits.format(value as u64),
                    Some(value) => digits.format(value as i64),
                    None => self.blank,
                };
                // Single bytes are far cheaper to push than strings of unknown length.
                match *self.between_cells.as_bytes() {
                    _ if column == 0 => {}
                    [mark @ ..128] => text.push(mark.into()),
                    _ => text.push_str(self.between_cells),
                }
                (shown.len()..self.width).for_each(|_| text.push(' '));
                text.push_str(shown);
                if text.len() >= PIECE {
                    pass_on(&mut text)?;
                }
            }
            text.push_str(self.row_end);
            text.push_str(if row + 1 < rows.end { self.between_rows } else { self.end });
        }
        pass_on(&mut text)
    }
}
