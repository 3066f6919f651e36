//! Cells that count a unit, as decimals or fractions.

use alloc::format;
use alloc::string::String;

use super::format::Format;
use super::layout::MOST_MEASURED;
use crate::text::number::read::number;
use crate::text::number::{Fraction, Mark, Notation};

/// How the counts of one square are spelled in one format.
pub(super) struct Spelling {
    unit: Fraction,
    format: Format,
    adds_zero: bool,
}

impl Spelling {
    pub fn new(mut unit: Fraction, format: Format, counts: impl Iterator<Item = i128>) -> Self {
        let needs_point = matches!(format, Format::Csv | Format::Json | Format::Latex);
        unit.notation = match unit.notation {
            Notation::Glyph { .. } if format == Format::Latex => Notation::Mixed,
            Notation::Decimal { places, .. } if needs_point => {
                Notation::Decimal { places, mark: Mark::Point }
            }
            notation => notation,
        };
        // A comma would read back as thousands, unless one cell shows that it is a decimal mark.
        let shows_comma = |count| {
            let text = unit.format_multiple(count);
            text.contains(',') && !number(&text).is_ok_and(|written| written.is_doubtful)
        };
        let adds_zero = matches!(unit.notation, Notation::Decimal { mark: Mark::Comma, .. })
            && format != Format::Svg
            && !counts.take(MOST_MEASURED).any(shows_comma);
        Self { unit, format, adds_zero }
    }

    pub fn of(&self, count: i128) -> String {
        let text = self.unit.format_multiple(count);
        let is_number = text.chars().all(|c| c.is_ascii_digit() || "-.".contains(c));
        match (self.format, text.split_once('/')) {
            (Format::Json, _) if !is_number => format!("\"{text}\""),
            (Format::Latex, Some((before, below))) => {
                let (whole, above) =
                    before.split_at(before.rfind([' ', '-']).map_or(0, |at| at + 1));
                format!("{}\\frac{{{above}}}{{{below}}}", whole.trim_end())
            }
            _ if self.adds_zero && text.contains(',') => text + "0",
            _ => text,
        }
    }
}
