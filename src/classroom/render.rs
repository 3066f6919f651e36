//! Writing a square of decimals or fractions.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fraction::{Fraction, Notation, may_group_thousands};
use crate::error::Error;
use crate::grid::Grid;
use crate::text::Format;

impl Fraction {
    /// Writes a grid whose cells count this unit, in its notation. See [`Scaled`](super::Scaled) for
    /// an example.
    ///
    /// The layouts are those of a [`Writer`](crate::Writer). Two spaces part the cells where one
    /// stands within a cell. CSV, JSON and LaTeX have a decimal point, and in JSON a fraction is a
    /// string. Where every decimal comma would pass for one that groups thousands, as in `1,125`,
    /// the decimals get one more place.
    ///
    /// # Errors
    ///
    /// The format is SVG.
    pub fn render(self, grid: &Grid<i64>, format: Format) -> Result<String, Error> {
        let order = grid.order();
        let mut cells: Vec<String> = grid.iter().map(|&cell| self.cell(cell, format)).collect();
        settle_commas(&mut cells);
        let is_aligned = matches!(format, Format::Table | Format::Markdown | Format::Latex);
        let longest = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let width = if is_aligned { longest } else { 0 };
        let padded: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        let rows = |start: &str, between: &str, end: &str| -> String {
            padded.chunks(order).map(|row| [start, &row.join(between), end].concat()).collect()
        };
        let gap = if cells.iter().any(|cell| cell.contains(' ')) { "  " } else { " " };
        Ok(match format {
            Format::Table | Format::Plain => rows("", gap, "\n"),
            Format::Csv => rows("", ",", "\n"),
            Format::Tsv => rows("", "\t", "\n"),
            Format::Json => format!("[{}]\n", rows("[", ",", "],").trim_end_matches(',')),
            Format::Markdown => format!(
                "|{}\n|{}\n{}",
                "   |".repeat(order),
                "--:|".repeat(order),
                rows("| ", " | ", " |\n"),
            ),
            Format::Latex => format!(
                "\\begin{{array}}{{|{}}}\n\\hline\n{}\\end{{array}}\n",
                "c|".repeat(order),
                rows("", " & ", " \\\\ \\hline\n"),
            ),
            Format::Svg => {
                return Err(Error::invalid("an SVG shows integers only: choose a text format"));
            }
        })
    }

    fn cell(mut self, count: i64, format: Format) -> String {
        if format == Format::Latex && matches!(self.notation, Notation::Glyph { .. }) {
            self.notation = Notation::Mixed;
        }
        let mut text = self.format_multiple(count.into());
        if matches!(format, Format::Csv | Format::Json | Format::Latex) {
            text = text.replace(',', ".");
        }
        let is_number = text.chars().all(|c| c.is_ascii_digit() || "-.".contains(c));
        match (format, text.split_once('/')) {
            (Format::Json, _) if !is_number => format!("\"{text}\""),
            (Format::Latex, Some((before, below))) => {
                let (whole, above) =
                    before.split_at(before.rfind([' ', '-']).map_or(0, |at| at + 1));
                format!("{}\\frac{{{above}}}{{{below}}}", whole.trim_end())
            }
            _ => text,
        }
    }
}

/// Adds a zero to each cell with a decimal comma, unless one of them shows what the comma means.
fn settle_commas(cells: &mut [String]) {
    if cells.iter().any(|cell| cell.contains(',') && !may_group_thousands(cell)) {
        return;
    }
    for cell in cells.iter_mut().filter(|cell| cell.contains(',')) {
        cell.push('0');
    }
}
