//! Rotations, reflections and the canonical form under them.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use multiversion::multiversion;

use super::{AsGrid, Grid};
use crate::support::named::named_enum;
use crate::value::Value;

named_enum! {
    /// One of the eight rotations and reflections of a square.
    ///
    /// Each of them keeps a magic square magic, and preserves every [`Property`](crate::Property).
    /// `Display` and `FromStr` use the [`name`](Self::name).
    ///
    /// ```
    /// use magic_square::{Grid, Symmetry};
    ///
    /// let grid = Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(grid.transform(Symmetry::Rotate90).as_slice(), [3, 1, 4, 2]);
    /// assert_eq!("flip-left-right".parse(), Ok(Symmetry::FlipLeftRight));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Symmetry as "symmetry" {
        /// `identity`: no change.
        #[default]
        Identity = "identity",
        /// `rotate-90`: a quarter turn clockwise.
        Rotate90 = "rotate-90",
        /// `rotate-180`: a half turn.
        Rotate180 = "rotate-180",
        /// `rotate-270`: a quarter turn anticlockwise, like MATLAB's `rot90`.
        Rotate270 = "rotate-270",
        /// `flip-left-right`: reverses each row.
        #[doc(alias("fliplr", "mirror"))]
        FlipLeftRight = "flip-left-right",
        /// `flip-up-down`: reverses each column.
        #[doc(alias = "flipud")]
        FlipUpDown = "flip-up-down",
        /// `transpose`: reflects across the diagonal that starts at the top left.
        Transpose = "transpose",
        /// `anti-transpose`: reflects across the diagonal that starts at the top right.
        AntiTranspose = "anti-transpose",
    }
}

impl Symmetry {
    /// All eight symmetries, starting with the identity.
    pub const ALL: [Self; 8] = Self::VARIANTS;

    /// Returns the position in the original grid of the cell that moves to `(row, column)`.
    #[inline]
    pub(crate) fn source(self, order: usize, row: usize, column: usize) -> (usize, usize) {
        let (from_bottom, from_right) = (order - 1 - row, order - 1 - column);
        match self {
            Self::Identity => (row, column),
            Self::Rotate90 => (from_right, row),
            Self::Rotate180 => (from_bottom, from_right),
            Self::Rotate270 => (column, from_bottom),
            Self::FlipLeftRight => (row, from_right),
            Self::FlipUpDown => (from_bottom, column),
            Self::Transpose => (column, row),
            Self::AntiTranspose => (from_right, from_bottom),
        }
    }
}

impl<T: Value> Grid<T> {
    /// Returns a rotated or reflected copy, in O(n²) time. See [`Symmetry`] for an example.
    #[must_use]
    #[doc(alias("rotate", "rot90", "reflect", "flip", "mirror"))]
    pub fn transform(&self, symmetry: Symmetry) -> Self {
        let n = self.order;
        // The sources of the first two cells show in which directions the original is read.
        let (first_row, first_column) = symmetry.source(n, 0, 0);
        let (second_row, _) = symmetry.source(n, 0, 1.min(n - 1));
        let from_bottom = first_row > 0;
        let from_right = first_column > 0;
        let columns_become_rows = first_row != second_row;
        if columns_become_rows {
            return Self::from_parts(n, transposed(&self.cells, n, from_bottom, from_right));
        }
        let mut cells = Vec::with_capacity(self.cells.len());
        for row in 0..n {
            let source = &self[mirror(n, row, from_bottom)];
            if from_right {
                extend_reversed(&mut cells, source);
            } else {
                cells.extend_from_slice(source);
            }
        }
        Self::from_parts(n, cells)
    }

    /// Returns a copy whose rows are this grid's columns, in O(n²) time.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(3)?.transpose().row(0), Some(&[8, 3, 4][..]));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.transform(Symmetry::Transpose)
    }

    /// Returns the Frénicle standard form, in O(n²) time.
    ///
    /// This is the smallest of the eight rotations and reflections, when their cells are compared in
    /// reading order.
    ///
    /// Two grids have the same form if and only if they are [equivalent](Self::is_equivalent).
    ///
    /// ```
    /// let form = magic_square::generate(3)?.into_grid().frenicle();
    /// assert_eq!(form.as_slice(), [2, 7, 6, 9, 5, 1, 4, 3, 8]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("canonical", "standard form"))]
    #[must_use]
    pub fn frenicle(&self) -> Self {
        let mut least = Symmetry::Identity;
        for &symmetry in &Symmetry::ALL[1..] {
            if self.compare(symmetry, self, least).is_lt() {
                least = symmetry;
            }
        }
        self.transform(least)
    }

    /// Returns `true` if a rotation or reflection turns this grid into `other`. It takes O(n²) time.
    ///
    /// ```
    /// use magic_square::{Construction, Siamese, YangHui};
    ///
    /// assert!(Siamese.build(3)?.is_equivalent(&YangHui.build(3)?));
    /// assert!(!Siamese.build(5)?.is_equivalent(&YangHui.build(5)?));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn is_equivalent(&self, other: &impl AsGrid<T>) -> bool {
        let other = other.as_grid();
        let fits = |&symmetry: &Symmetry| self.compare(symmetry, other, Symmetry::Identity).is_eq();
        self.order == other.order && Symmetry::ALL.iter().any(fits)
    }

    /// Compares `self.transform(ours)` with `other.transform(theirs)` in reading order, without building
    /// them. The grids must have the same order.
    fn compare(&self, ours: Symmetry, other: &Self, theirs: Symmetry) -> Ordering {
        let n = self.order;
        for row in 0..n {
            for column in 0..n {
                let a = self[ours.source(n, row, column)];
                let b = other[theirs.source(n, row, column)];
                if a != b {
                    return a.cmp(&b);
                }
            }
        }
        Ordering::Equal
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn extend_reversed<T: Value>(cells: &mut Vec<T>, source: &[T]) {
    cells.extend(source.iter().rev());
}

fn mirror(n: usize, index: usize, is_mirrored: bool) -> usize {
    if is_mirrored { n - 1 - index } else { index }
}

/// The number of rows that are interleaved. Compilers turn an interleave of four into vector shuffles.
const BAND: usize = 4;

/// A tile has `BANDS` bands and `WIDTH` columns. If the width were a power of two, the bands would
/// compete for the same cache sets.
const BANDS: usize = 8;
const WIDTH: usize = 136;

/// Turns the columns into rows. `from_bottom` reads the original rows in reverse order, and `from_right`
/// reads the original columns in reverse order.
///
/// Each tile is first interleaved into a small buffer, so that the new rows can be written in whole
/// cache lines.
fn transposed<T: Value>(cells: &[T], n: usize, from_bottom: bool, from_right: bool) -> Vec<T> {
    const HEIGHT: usize = BAND * BANDS;

    let row = |index: usize| &cells[mirror(n, index, from_bottom) * n..][..n];
    if n < HEIGHT {
        let mut out = Vec::with_capacity(n * n);
        for column in 0..n {
            out.extend((0..n).map(|index| row(index)[mirror(n, column, from_right)]));
        }
        return out;
    }
    let mut out = vec![T::zero(); n * n];
    let mut tile = [[[T::zero(); BAND]; WIDTH]; BANDS];
    for top in (0..n).step_by(HEIGHT) {
        // The last tiles overlap those above them.
        let top = top.min(n - HEIGHT);
        for left in (0..n).step_by(WIDTH) {
            let width = WIDTH.min(n - left);
            for (index, band) in tile.iter_mut().enumerate() {
                let part = |i: usize| &row(top + BAND * index + i)[left..];
                interleave(&mut band[..width], part(0), part(1), part(2), part(3));
            }
            for column in 0..width {
                let new_row = &mut out[mirror(n, left + column, from_right) * n + top..][..HEIGHT];
                for (slot, band) in new_row.as_chunks_mut::<BAND>().0.iter_mut().zip(&tile) {
                    *slot = band[column];
                }
            }
        }
    }
    out
}

#[multiversion(targets("x86_64+avx2"))]
fn interleave<T: Value>(band: &mut [[T; BAND]], a: &[T], b: &[T], c: &[T], d: &[T]) {
    let len = band.len();
    let (a, b, c, d) = (&a[..len], &b[..len], &c[..len], &d[..len]);
    for column in 0..len {
        band[column] = [a[column], b[column], c[column], d[column]];
    }
}
