//! Writing cubes.

#[cfg(feature = "std")]
use std::io;

#[cfg(feature = "std")]
use super::lazy::LazyCube;
use super::lazy::LazyLayer;
#[cfg(feature = "std")]
use crate::error::Error;
#[cfg(feature = "std")]
use crate::text::{Format, Writer};
use crate::text::{Sealed, Writable};

impl Writable for LazyLayer<'_> {}

impl Sealed for LazyLayer<'_> {
    fn side(this: &Self) -> usize {
        this.cube.order()
    }

    fn bounds(this: &Self) -> (i128, i128) {
        (1, this.cube.shape.cell_count().into())
    }

    fn cell(this: &Self, row: usize, column: usize) -> Option<i128> {
        this.get(row, column).map(i128::from)
    }
}

#[cfg(feature = "std")]
impl Writer {
    /// Writes a cube as its layers, with an empty line between them. In JSON, the arrays are nested as
    /// many levels deep as the cube has dimensions.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`write`](Self::write). It also returns an error of kind
    /// [`InvalidInput`](io::ErrorKind::InvalidInput) if the format is SVG and the cube has more than one
    /// layer.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Format, Writer, cubes::LazyCube};
    ///
    /// let mut json = Vec::new();
    /// Writer::new(Format::Json).write_cube(&LazyCube::new(1, 3)?, &mut json)?;
    /// assert_eq!(json, b"[[[1]]]\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_cube(&self, cube: &LazyCube, mut out: impl io::Write) -> io::Result<()> {
        let invalid = |error| io::Error::new(io::ErrorKind::InvalidInput, error);
        if self.format == Format::Svg && cube.order() > 1 {
            return Err(invalid(Error::invalid("an SVG holds one square: choose a text format")));
        }
        let out = &mut |piece: &str| out.write_all(piece.as_bytes());
        let levels = if self.format == Format::Json { cube.dimension() - 2 } else { 0 };
        // A list ends, and the next begins, at each level whose number of layers divides the index.
        let ending_at = |index: u64| {
            (1..=levels).filter(|&level| index.is_multiple_of(cube.shape.power(level))).count()
        };
        let mut index = 0;
        while let Some(layer) = cube.layer(index) {
            if index > 0 {
                out(if levels > 0 { "," } else { "\n" })?;
            }
            out(&"[".repeat(ending_at(index)))?;
            self.stream_inline(&layer, out, invalid)?;
            index += 1;
            out(&"]".repeat(ending_at(index)))?;
        }
        if levels > 0 { out("\n") } else { Ok(()) }
    }
}
