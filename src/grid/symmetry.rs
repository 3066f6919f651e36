//! Rotations, reflections and the canonical form under them.

use super::Grid;
use crate::named::named_enum;
use crate::value::Value;

named_enum! {
    /// One of the eight rotations and reflections of a square.
    ///
    /// Each keeps a square magic, and keeps every [`Property`](crate::Property). `Display` and
    /// `FromStr` use the [`name`](Self::name).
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
        /// `rotate-270`: a quarter turn anticlockwise, as MATLAB's `rot90`.
        Rotate270 = "rotate-270",
        /// `flip-left-right`: reverses each row.
        #[doc(alias("fliplr", "mirror"))]
        FlipLeftRight = "flip-left-right",
        /// `flip-up-down`: reverses each column.
        #[doc(alias = "flipud")]
        FlipUpDown = "flip-up-down",
        /// `transpose`: reflects in the diagonal from the top left.
        Transpose = "transpose",
        /// `anti-transpose`: reflects in the diagonal from the top right.
        AntiTranspose = "anti-transpose",
    }
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = Self::VARIANTS;

    /// The cell of the original that lands on `(row, column)`.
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
    /// A rotated or reflected copy, in O(n²) time. See [`Symmetry`] for an example.
    #[must_use]
    pub fn transform(&self, symmetry: Symmetry) -> Self {
        let mut cells = alloc::vec::Vec::with_capacity(self.cells.len());
        self.image(symmetry).for_each(|cell| cells.push(cell));
        Self::from_parts(self.order, cells)
    }

    /// The Frénicle form: the least of the eight images in reading order, in O(n²) time.
    ///
    /// Two grids have the same form exactly when they are [equivalent](Self::is_equivalent).
    ///
    /// ```
    /// let form = magic_square::generate(3)?.into_grid().frenicle();
    /// assert_eq!(form.as_slice(), [2, 7, 6, 9, 5, 1, 4, 3, 8]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("canonical", "standard form"))]
    #[must_use]
    pub fn frenicle(&self) -> Self {
        let least = Symmetry::ALL.into_iter().min_by(|&a, &b| self.image(a).cmp(self.image(b)));
        self.transform(least.unwrap_or_default())
    }

    /// Whether a rotation or reflection turns this grid into the other, in O(n²) time.
    ///
    /// ```
    /// use magic_square::{Construction, Siamese, YangHui};
    ///
    /// assert!(Siamese.build(3)?.is_equivalent(&*YangHui.build(3)?));
    /// assert!(!Siamese.build(5)?.is_equivalent(&*YangHui.build(5)?));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn is_equivalent(&self, other: &Self) -> bool {
        Symmetry::ALL.iter().any(|&symmetry| self.image(symmetry).eq(other.cells.iter().copied()))
    }

    fn image(&self, symmetry: Symmetry) -> impl Iterator<Item = T> {
        let n = self.order;
        (0..n).flat_map(move |r| (0..n).map(move |c| self[symmetry.source(n, r, c)]))
    }
}
