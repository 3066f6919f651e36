//! Writing cells that are multiples of a unit, as decimals or fractions.

use alloc::format;
use alloc::string::{String, ToString};

use super::Writer;
use super::format::Format;
use super::layout::MAX_MEASURED;
use crate::text::number::write::Tail;
use crate::text::number::{Fraction, Notation};

impl Writer {
    /// Multiplies each cell by a unit, and writes it in the notation of that unit. A problem or an
    /// answer has its own unit, and ignores this one.
    ///
    /// If a cell contains a space, two spaces separate the cells. CSV, JSON and LaTeX use a decimal
    /// point, and in JSON a fraction is a string. If every decimal comma could be mistaken for a
    /// thousands separator, as in `1,125`, the decimals get one more place.
    ///
    /// ```
    /// use magic_square::{Format, Writer, generate};
    ///
    /// let quarters = Writer::new(Format::Csv).unit("1/4".parse()?).render(&generate(3)?)?;
    /// assert!(quarters.starts_with("2,1/4,3/2\n"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn unit(self, unit: Fraction) -> Self {
        Self { unit: Some(unit), ..self }
    }
}

/// How the cells of one square are written in one format.
pub(super) struct Spelling {
    unit: Fraction,
    format: Format,
    adds_zero: bool,
}

impl Spelling {
    pub fn new(mut unit: Fraction, format: Format, counts: impl Iterator<Item = i128>) -> Self {
        if matches!(format, Format::Csv | Format::Json | Format::Latex) {
            unit = unit.with_decimal_point();
        }
        if format == Format::Latex && matches!(unit.notation, Notation::Glyph { .. }) {
            unit.notation = Notation::Mixed;
        }
        // The reader would take a comma for a thousands separator, unless some cell shows that it is a
        // decimal separator. If none does, a trailing zero makes it clear: `1,1250`.
        let shows_comma = |count| unit.spell_multiple(count).has_clear_decimal_comma();
        let adds_zero = unit.has_decimal_comma()
            && format != Format::Svg
            && !counts.take(MAX_MEASURED).any(shows_comma);
        Self { unit, format, adds_zero }
    }

    pub fn of(&self, count: i128) -> String {
        let number = self.unit.spell_multiple(count);
        match (self.format, &number.tail) {
            (Format::Json, _) if !number.is_decimal() => format!("\"{number}\""),
            (Format::Latex, Tail::Fraction { numerator, denominator }) => {
                let sign = if number.is_negative { "-" } else { "" };
                format!("{sign}{}\\frac{{{numerator}}}{{{denominator}}}", number.whole)
            }
            (_, Tail::Decimals { .. }) if self.adds_zero => format!("{number}0"),
            _ => number.to_string(),
        }
    }
}
