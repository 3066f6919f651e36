//! The running sum of a line, or of another group of cells.

use alloc::vec::Vec;

/// Cells that have to add up to their share of the line sum.
#[derive(Clone)]
pub(super) struct Group {
    pub len: usize,
    pub blanks: Vec<usize>,
    /// How many of the blanks are unfilled.
    pub open: usize,
    /// The sum of the clues and the filled blanks.
    pub sum: i64,
    pub target: i64,
}

impl Group {
    /// What the unfilled blanks have to add up to.
    #[inline]
    pub fn shortfall(&self) -> i64 {
        self.target - self.sum
    }
}
