//! Checking a board that is still being filled in.

use alloc::vec::Vec;

use super::lines::commonest;
use super::{Defect, Values, Verifier};
use crate::grid::{Line, Puzzle};
use crate::support::order::normal_sum;

impl Verifier {
    /// Checks a partly filled board, and returns what is wrong with it so far.
    ///
    /// The list has each complete line with a wrong sum, then each number that is out of range, then
    /// each number that repeats.
    ///
    /// A blank is not a defect, so an empty list does not mean that the board can be completed. Use a
    /// `Solver` to find that out. If no sum is stated or implied by the values, the expected sum is the
    /// most common one among the complete lines.
    ///
    /// ```
    /// use magic_square::{Puzzle, Verifier};
    ///
    /// let mut board = Puzzle::blank(3)?;
    /// board[0].copy_from_slice(&[Some(8), Some(1), Some(1)]);
    /// let defects = Verifier::new().verify_partial(&board);
    /// assert_eq!(defects[0].to_string(), "row 1 sums to 10, expected 15");
    /// assert_eq!(defects[1].to_string(), "1 appears more than once");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[must_use]
    pub fn verify_partial(&self, puzzle: &Puzzle) -> Vec<Defect> {
        let order = puzzle.order();
        let cells = puzzle.as_slice();
        let sum_of = |line: Line| -> Option<i128> {
            line.offsets(order).map(|at| cells[at].map(i128::from)).sum()
        };
        let expected = match self.sum {
            None if self.values == Values::Normal => Some(normal_sum(order as u64)),
            None => commonest(&Line::all(order).filter_map(sum_of).collect::<Vec<_>>()),
            stated => stated,
        };
        let mut defects = match expected {
            Some(sum) => self.target(sum).judge(order, sum_of).defects.concat(),
            None => Vec::new(),
        };
        let clues = cells.iter().flatten().map(|&clue| clue.into()).collect();
        defects.extend(wrong_clues(clues, self.values, cells.len()).concat());
        defects
    }
}

/// Returns the clues that are out of range, and those that repeat.
pub(crate) fn wrong_clues(
    mut clues: Vec<i128>,
    values: Values,
    cell_count: usize,
) -> [Vec<Defect>; 2] {
    let greatest = cell_count as i128;
    let mut out_of_range = Vec::new();
    let mut repeated = Vec::new();
    if values != Values::Any {
        clues.sort_unstable();
        for copies in clues.chunk_by(|a, b| a == b) {
            let value = copies[0];
            if values == Values::Normal && !(1..=greatest).contains(&value) {
                out_of_range.push(Defect::OutOfRange { value, greatest });
            } else if copies.len() > 1 {
                repeated.push(Defect::Repeated { value });
            }
        }
    }
    [out_of_range, repeated]
}
