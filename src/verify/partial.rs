//! Checking a board that is still being filled in.

use alloc::vec::Vec;

use super::sums::commonest;
use super::{Defect, Values, Verifier};
use crate::grid::{Line, Puzzle};
use crate::support::order::normal_sum;

impl Verifier {
    /// What is wrong with a board so far: each full line with a wrong sum, then each number that is
    /// out of range, then each that repeats.
    ///
    /// A blank is no defect, so an empty list does not promise that the board can be finished: a
    /// `Solver` decides that. Where no sum is stated or implied, it is the commonest among the full
    /// lines.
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
        let mut defects = self.wrong_full_lines(puzzle);
        if !self.checks_values() {
            return defects;
        }
        let greatest = puzzle.as_slice().len() as i128;
        let mut clues: Vec<i64> = puzzle.as_slice().iter().flatten().copied().collect();
        clues.sort_unstable();
        let mut repeats = Vec::new();
        for run in clues.chunk_by(|a, b| a == b) {
            let value = run[0].into();
            if self.values == Values::Normal && !(1..=greatest).contains(&value) {
                defects.push(Defect::OutOfRange { value, greatest });
            } else if run.len() > 1 {
                repeats.push(Defect::Repeated { value });
            }
        }
        defects.append(&mut repeats);
        defects
    }

    fn wrong_full_lines(&self, puzzle: &Puzzle) -> Vec<Defect> {
        let order = puzzle.order();
        let (mut lines, mut sums) = (Vec::new(), Vec::new());
        for line in Line::all(order) {
            let cells = line.offsets(order).map(|at| puzzle.as_slice()[at].map(i128::from));
            if let Some(sum) = cells.sum::<Option<i128>>() {
                lines.push(line);
                sums.push(sum);
            }
        }
        let constant = (self.values == Values::Normal).then(|| normal_sum(order as u64));
        let Some(expected) = self.sum.or(constant).or_else(|| commonest(&sums)) else {
            return Vec::new();
        };
        let all_agree = sums.len() == 2 * order + 2 && sums.iter().all(|&sum| sum == sums[0]);
        if all_agree && sums[0] != expected {
            let is_constant = self.sum.is_none();
            return [Defect::WrongCommonSum { sum: sums[0], expected, is_constant }].into();
        }
        let wrong = lines.into_iter().zip(sums).filter(|&(_, sum)| sum != expected);
        wrong.map(|(line, sum)| Defect::WrongSum { line, sum, expected }).collect()
    }
}
