//! A puzzle with its answer, and its grade by what its page prints.

use alloc::vec::Vec;

use super::board::Board;
use super::difficulty::Difficulty;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::search::solver::lattice;
use crate::search::solver::rules::Rules;
use crate::square::MagicSquare;
use crate::support::named::named_enum;

pub(super) const MAX_ORDER: u64 = 20;

named_enum! {
    /// What a worksheet prints with each puzzle, unless it is [hidden](super::Tutor::hide).
    ///
    /// `Display` and `FromStr` use the [`name`](Self::name).
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Part as "part" {
        /// `sum`: the sum of each line.
        Sum = "sum",
        /// `numbers`: the list of numbers to use.
        Numbers = "numbers",
        /// `grade`: the difficulty.
        Grade = "grade",
    }
}

impl Part {
    /// Every part. Later releases may add more.
    pub const ALL: &'static [Self] = &Self::VARIANTS;
}

/// A puzzle with its one solution and its grade, from [`Tutor::exercises`](super::Tutor::exercises).
///
/// Its serde form has the fields `puzzle`, `solution`, `sum`, `difficulty` and, if any part is, `hidden`. On the way
/// in, they are checked against each other, and a short search looks for a second solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "stored::Exercise"))]
pub struct Exercise {
    pub(super) puzzle: Puzzle,
    pub(super) solution: MagicSquare<i64>,
    pub(super) difficulty: Difficulty,
    pub(super) hidden: Vec<Part>,
}

impl Exercise {
    /// The clues and the blanks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The answer, which also gives the sum and the list of numbers.
    pub fn solution(&self) -> &MagicSquare<i64> {
        &self.solution
    }

    /// The grade.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Whether the pupil is told this part. The puzzle has one solution without the others.
    pub fn shows(&self, part: Part) -> bool {
        !self.hidden.contains(&part)
    }

    /// The grade by what is shown, with the numbers of the solution as the list.
    pub(super) fn grade(&self) -> Difficulty {
        let board = Board::new(&self.puzzle, self.solution.as_slice());
        if self.shows(Part::Numbers) {
            board.grade(self.solution.sum())
        } else {
            board.grade_without_list(&self.solution, self.shows(Part::Sum))
        }
    }

    /// Whether the line sums force what is hidden: the sum, and without a list every cell.
    ///
    /// With a list and no sum, the rules of the first two grades start from a full line.
    pub(super) fn forces_hidden(&self, meter: &mut Meter) -> Result<bool, Error> {
        let has_list = self.shows(Part::Numbers);
        if has_list && self.shows(Part::Sum) {
            return Ok(true);
        }
        if self.difficulty < Difficulty::Hard {
            return Ok(!has_list || Board::new(&self.puzzle, &[]).full_line().is_some());
        }
        let sum = self.shows(Part::Sum).then(|| self.solution.sum());
        let forced = lattice::forced(&self.puzzle, &Rules { sum, ..Rules::default() }, meter)?;
        Ok(forced.is_some_and(|forced| {
            forced.line_sum.is_some()
                && (has_list || forced.blanks.iter().all(|(_, value)| value.is_some()))
        }))
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::format;
    use alloc::vec::Vec;

    use serde::ser::{Serialize, SerializeStruct, Serializer};

    use super::{Difficulty, Error, MAX_ORDER, MagicSquare, Part, Puzzle};
    use crate::error::check_limit;
    use crate::search::{Budget, Solver};

    const SHORT_SEARCH: Budget = Budget::Steps(1 << 24);

    #[derive(serde::Deserialize)]
    pub(super) struct Exercise {
        puzzle: Puzzle,
        solution: MagicSquare<i64>,
        sum: i128,
        difficulty: Difficulty,
        #[serde(default)]
        hidden: Vec<Part>,
    }

    impl Serialize for super::Exercise {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            // A binary format may know its fields only by their places.
            let has_hidden = !self.hidden.is_empty() || !serializer.is_human_readable();
            let mut form = serializer.serialize_struct("Exercise", 4 + usize::from(has_hidden))?;
            form.serialize_field("puzzle", &self.puzzle)?;
            form.serialize_field("solution", &self.solution)?;
            form.serialize_field("sum", &self.solution.sum())?;
            form.serialize_field("difficulty", &self.difficulty)?;
            if has_hidden {
                form.serialize_field("hidden", &self.hidden)?;
            }
            form.end()
        }
    }

    impl TryFrom<Exercise> for super::Exercise {
        type Error = Error;

        fn try_from(stored: Exercise) -> Result<Self, Error> {
            let Exercise { puzzle, solution, sum, difficulty, hidden } = stored;
            check_limit("the order of a graded puzzle", solution.order() as u64, MAX_ORDER)?;
            let mut cells = puzzle.as_slice().iter().zip(&solution);
            let keeps_clues = cells.all(|(clue, &cell)| clue.is_none_or(|clue| clue == cell));
            if puzzle.order() != solution.order() || !keeps_clues {
                return Err(Error::invalid("the solution does not complete the puzzle"));
            }
            if sum != solution.sum() {
                return Err(Error::invalid(format!("the sum is {}, not {sum}", solution.sum())));
            }
            let exercise = Self { puzzle, solution, difficulty, hidden };
            let grade = exercise.grade();
            if grade != difficulty {
                return Err(Error::invalid(format!("the puzzle is {grade}, not {difficulty}")));
            }
            let Self { puzzle, solution, .. } = &exercise;
            let solver = Solver::new().pool(solution.iter().copied()).budget(SHORT_SEARCH);
            if !exercise.forces_hidden(&mut solver.meter())?
                || (grade == Difficulty::Hard
                    && matches!(solver.another(puzzle, solution), Ok(Some(_))))
            {
                return Err(Error::invalid("the clues do not settle the solution"));
            }
            Ok(exercise)
        }
    }
}
