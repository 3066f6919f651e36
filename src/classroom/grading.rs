//! Grading a puzzle by the information that the pupil is given.

use super::board::Board;
use super::difficulty::Difficulty;
use super::exercise::Part;
use super::total::Total;
use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::search::budget::Meter;
use crate::search::solver::lattice;
use crate::verify::lines::Operation;

/// The answer to a puzzle, and the parts that the pupil is not told.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub solution: &'a Grid<i64>,
    pub operation: Operation,
    pub hidden: &'a [Part],
}

impl Key<'_> {
    pub fn shows(self, part: Part) -> bool {
        !self.hidden.contains(&part)
    }

    /// The sum or the product of each line.
    pub fn total(self) -> Total {
        Total::of(self.operation, self.solution[0].iter().copied())
    }

    /// Returns the grade of a puzzle, with the numbers of the solution as the list.
    pub fn grade(self, puzzle: &Puzzle) -> Difficulty {
        let cells = self.solution.as_slice();
        let board = Board::new(puzzle, cells, self.total());
        if self.shows(Part::Numbers) {
            board.grade()
        } else {
            board.grade_without_list(cells, self.shows(Part::Sum))
        }
    }

    /// Returns whether the line sums determine the parts that are hidden from the pupil. They must
    /// determine the sum, and also every cell if the list of numbers is hidden. `grade` is the grade of
    /// the puzzle.
    pub fn forces_hidden(
        self,
        puzzle: &Puzzle,
        grade: Difficulty,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let has_list = self.shows(Part::Numbers);
        if has_list && self.shows(Part::Sum) {
            return Ok(true);
        }
        if grade < Difficulty::Hard {
            // With a list and no sum, an easy or medium puzzle needs a full line that shows the sum.
            return Ok(!has_list || Board::new(puzzle, &[], self.total()).full_line().is_some());
        }
        let Some(forced) = lattice::forced_by_shape(puzzle, self.shows(Part::Sum), meter)? else {
            return Ok(false);
        };
        let forces_cells = forced.blanks.iter().all(|(_, value)| value.is_some());
        Ok(forced.line_sum.is_some() && (has_list || forces_cells))
    }
}
