//! Writing squares as text and as pictures.

mod draw;
mod format;
mod layout;
mod margins;
pub(crate) mod source;
mod steps;
mod svg;
#[cfg(feature = "classroom")]
mod unit;

use alloc::format;
use alloc::string::String;
use core::ops::Range;

pub use self::format::Format;
pub use source::Writable;

use super::Fraction;
use crate::error::Error;
use crate::square::Progression;
use crate::support::memory;
use crate::support::order::narrow;

/// A function that receives the output piece by piece.
pub(crate) type Out<'a, E> = dyn FnMut(&str) -> Result<(), E> + 'a;

/// Writes a grid, a square, a lazy square or a puzzle in some [`Format`].
///
/// The text formats are written through one small buffer, so the output of a
/// [`LazySquare`](crate::LazySquare) starts immediately, whatever its order.
///
/// ```
/// use magic_square::{Format, LazySquare, Writer, generate};
///
/// let json = Writer::new(Format::Json).render(&LazySquare::new(3)?)?;
/// assert_eq!(json, "[[8,1,6],[3,5,7],[4,9,2]]\n");
///
/// let picture = Writer::new(Format::Svg).shading(true).sums(true).render(&generate(5)?)?;
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Writer {
    pub(crate) format: Format,
    rows: Option<Range<usize>>,
    progression: Progression,
    extras: svg::Extras,
    unit: Option<Fraction>,
}

impl Writer {
    /// Creates a writer for the given format. By default it writes all rows, with no caption, shading,
    /// path or sums.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Writes only these rows, counted from 0. This is not supported for SVG.
    ///
    /// ```
    /// use magic_square::{Format, Writer, generate};
    ///
    /// assert_eq!(Writer::new(Format::Plain).rows(1..3).render(&generate(3)?)?, "3 5 7\n4 9 2\n");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn rows(self, rows: Range<usize>) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// Writes the terms of a progression in place of 1, 2, 3, …, as
    /// [`MagicSquare::renumber`](crate::MagicSquare::renumber) would store them.
    pub fn renumber(self, progression: Progression) -> Self {
        Self { progression, ..self }
    }

    /// In SVG, puts a line of text under the square. The text is escaped, so it cannot contain markup.
    pub fn caption(mut self, caption: &str) -> Self {
        self.extras.caption = caption.into();
        self
    }

    /// In SVG, shades each cell by its value.
    pub fn shading(mut self, shading: bool) -> Self {
        self.extras.shading = shading;
        self
    }

    /// In SVG, draws arrows through the cells in ascending order of value. An arrow is dashed where the
    /// path wraps around an edge of the square.
    pub fn path(mut self, path: bool) -> Self {
        self.extras.path = path;
        self
    }

    /// In SVG, writes the sum of each line that has no blank in the margin, and marks the sums that
    /// differ from the most common one.
    ///
    /// A multiplicative square shows its products instead. In a heterosquare, no sum is marked.
    pub fn sums(mut self, sums: bool) -> Self {
        self.extras.sums = sums;
        self
    }

    /// Returns the output as a string. Time and memory are proportional to its length.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the range of [rows](Self::rows) goes beyond the last row ([`Error::RowOutOfRange`]);
    /// - that range is empty, or the format is SVG and the range leaves out some rows
    ///   ([`Error::InvalidArgument`]);
    /// - the format is SVG and the order is above 1,000 ([`Error::LimitExceeded`]);
    /// - the [renumbered](Self::renumber) cells fit neither `i64` nor `u64` ([`Error::CellOverflow`], or
    ///   [`Error::InvalidArgument`] if they do not even fit `i128`);
    /// - the cells have letters, and you ask for shading, a path, sums or renumbering
    ///   ([`Error::InvalidArgument`]);
    /// - an allocation fails ([`Error::OutOfMemory`]).
    #[doc(alias("to_csv", "to_json", "to_latex", "to_markdown", "to_svg"))]
    pub fn render(&self, square: &impl Writable) -> Result<String, Error> {
        let mut text = String::new();
        self.stream(square, &mut |piece| memory::push_str(&mut text, piece), |error| error)?;
        Ok(text)
    }

    /// Writes to a file or a stream. The output is written in large pieces, so `out` does not need a
    /// buffer.
    ///
    /// # Errors
    ///
    /// Returns the I/O error if writing fails.
    ///
    /// The errors of [`render`](Self::render) are detected before anything is written. They are returned
    /// with the kind [`InvalidInput`](std::io::ErrorKind::InvalidInput), and with the [`Error`] inside.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Format, LazySquare, Writer};
    ///
    /// Writer::new(Format::Csv).write(&LazySquare::new(5)?, std::io::stdout())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "std")]
    pub fn write(
        &self,
        square: &impl Writable,
        mut out: impl std::io::Write,
    ) -> std::io::Result<()> {
        let invalid = |error| std::io::Error::new(std::io::ErrorKind::InvalidInput, error);
        self.stream(square, &mut |piece| out.write_all(piece.as_bytes()), invalid)
    }

    fn stream<S: Writable, E>(
        &self,
        square: &S,
        out: &mut Out<E>,
        invalid: fn(Error) -> E,
    ) -> Result<(), E> {
        self.stream_inline(square, out, invalid)?;
        if self.format == Format::Json { out("\n") } else { Ok(()) }
    }

    /// Like `stream`, but writes no line end after JSON, so that the square can be an item of a list.
    pub(crate) fn stream_inline<S: Writable, E>(
        &self,
        square: &S,
        out: &mut Out<E>,
        invalid: fn(Error) -> E,
    ) -> Result<(), E> {
        let (rows, bounds) = self.extent(square).map_err(invalid)?;
        let order = S::side(square);
        let is_renumbered = self.progression != Progression::default();
        let cell = |row, column| {
            let value = S::cell(square, row, column)?;
            Some(if is_renumbered { self.progression.term(value) } else { value })
        };
        let has_unit = S::unit(square).or(self.unit).is_some_and(|unit| unit != Fraction::ONE);
        let picture = |number: &dyn Fn(i128) -> String, out: &mut Out<E>| {
            svg::Picture::new(&self.extras, order, bounds, &cell, number, has_unit)
                .map_err(invalid)?
                .write(out)
        };
        let has_words = S::has_words(square);
        let layout = layout::Layout::of(self.format);
        let words =
            |layout: Option<layout::Layout>, number: &dyn Fn(i128) -> String, out: &mut Out<E>| {
                let word = |row, column| cell(row, column).map(number);
                match layout {
                    Some(layout) => layout.write_words((order, rows.clone()), &word, out),
                    None => picture(number, out),
                }
            };
        #[cfg(feature = "classroom")]
        if let Some(unit) = S::unit(square).or(self.unit)
            && !unit.is_plain_one()
            && !has_words
        {
            let places = rows.clone().flat_map(|row| (0..order).map(move |column| (row, column)));
            let counts = places.filter_map(|(row, column)| cell(row, column));
            let spelling = unit::Spelling::new(unit, self.format, counts);
            return words(layout, &|count| spelling.of(count), out);
        }
        match layout {
            Some(layout) if !has_words => layout.write_integers((order, rows), bounds, cell, out),
            layout => words(layout, &|cell| S::word(square, cell, self.format), out),
        }
    }

    /// Checks the settings against the square. Returns the rows to write, and the smallest and largest
    /// value after renumbering.
    fn extent<S: Writable>(&self, square: &S) -> Result<(Range<usize>, (i128, i128)), Error> {
        let order = S::side(square);
        let rows = self.rows.clone().unwrap_or(0..order);
        if rows.end > order {
            return Err(Error::RowOutOfRange { row: rows.end - 1, order });
        }
        if rows.is_empty() {
            return Err(Error::invalid("the range of rows is empty"));
        }
        if self.format == Format::Svg && rows.len() < order {
            return Err(Error::invalid(format!(
                "an SVG shows all {order} rows, not a range of them"
            )));
        }
        let svg::Extras { shading, path, sums, .. } = self.extras;
        if S::has_words(square)
            && (shading || path || sums || self.progression != Progression::default())
        {
            return Err(Error::invalid(
                "shading, a path, line sums and renumbering need cells without letters",
            ));
        }
        let (smallest, largest) = self.progression.bounds(S::bounds(square))?;
        if smallest < 0 {
            narrow::<i64>(smallest).and(narrow::<i64>(largest))?;
        } else {
            narrow::<u64>(largest)?;
        }
        Ok((rows, (smallest, largest)))
    }
}
