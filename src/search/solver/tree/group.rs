//! The running sum of a line, or of another group of cells.

use alloc::vec::Vec;

/// Cells that have to add up to their share of the line sum.
#[derive(Clone)]
pub(super) struct Group {
    /// The number of cells, including the clues.
    pub len: usize,
    pub blanks: Vec<usize>,
    /// How many of the blanks are unfilled.
    pub open: usize,
    /// The sum of the clues and the filled blanks.
    pub sum: i64,
    /// The sum that the group must have. It is 0 until the line sum is known.
    pub target: i64,
}

impl Group {
    /// Returns the sum that the unfilled blanks must have.
    #[inline]
    pub fn shortfall(&self) -> i64 {
        self.target - self.sum
    }
}
