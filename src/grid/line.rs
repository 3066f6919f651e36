//! The lines of a square: its rows, its columns and its two diagonals.

use core::fmt::{self, Display, Formatter};

/// A row, a column or one of the two diagonals.
///
/// Indices count from 0, but `Display` counts from 1.
///
/// ```
/// assert_eq!(magic_square::Line::Row(1).to_string(), "row 2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Line {
    /// A row, counted from the top.
    Row(usize),
    /// A column, counted from the left.
    Column(usize),
    /// The diagonal that starts at the top left.
    MainDiagonal,
    /// The diagonal that starts at the top right.
    AntiDiagonal,
}

impl Line {
    /// Returns the rows, then the columns, then the diagonals.
    pub(crate) fn all(order: usize) -> impl Iterator<Item = Self> + Clone {
        (0..2 * order + 2).map(move |index| Self::nth(order, index))
    }

    /// Returns the line at this index in [`all`](Self::all).
    pub(crate) fn nth(order: usize, index: usize) -> Self {
        match index.checked_sub(order) {
            None => Self::Row(index),
            Some(column) if column < order => Self::Column(column),
            Some(column) if column == order => Self::MainDiagonal,
            Some(_) => Self::AntiDiagonal,
        }
    }

    /// Returns the index of this line in [`all`](Self::all).
    pub(crate) fn index(self, order: usize) -> usize {
        match self {
            Self::Row(row) => row,
            Self::Column(column) => order + column,
            Self::MainDiagonal => 2 * order,
            Self::AntiDiagonal => 2 * order + 1,
        }
    }

    /// Returns the index of each cell of the line, in a grid that is stored row by row.
    pub(crate) fn offsets(self, order: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let (first, stride) = self.first_and_stride(order);
        (0..order).map(move |i| first + i * stride)
    }

    /// Returns the index of the first cell of the line, and the distance from each cell to the next.
    pub(super) fn first_and_stride(self, order: usize) -> (usize, usize) {
        match self {
            Self::Row(row) => (row * order, 1),
            Self::Column(column) => (column, order),
            Self::MainDiagonal => (0, order + 1),
            Self::AntiDiagonal => (order - 1, order - 1),
        }
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(row) => write!(f, "row {}", row as u128 + 1),
            Self::Column(column) => write!(f, "column {}", column as u128 + 1),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}
