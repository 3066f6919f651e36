//! A puzzle with its answer, and its grade by what its page prints.

use alloc::format;
use alloc::vec::Vec;

use super::board::Board;
use super::difficulty::Difficulty;
use super::problem::Problem;
use super::total::Total;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::search::solver::lattice;
use crate::search::solver::rules::Rules;
use crate::square::MagicSquare;
use crate::support::named::named_enum;
use crate::text::Fraction;
use crate::verify::Values;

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
/// The cells of the puzzle and the solution are integers that count the exercise's
/// [`unit`](Self::unit). Its [`problem`](Self::problem) works in the printed numbers, and is what an app
/// needs to check an attempt or to give a hint.
///
/// ```
/// use magic_square::classroom::Tutor;
///
/// let exercise = Tutor::new().unit("0.1".parse()?).exercises(3, 1)?.remove(0);
/// let problem = exercise.problem();
/// let hint = problem.explain()?.remove(0);
/// let (row, column) = hint.position();
/// let attempt = problem.with_cell(row, column, hint.value())?;
/// assert!(attempt.verify()?.defects().is_empty());
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// # Serde
///
/// The fields are `puzzle`, `solution`, `sum`, `difficulty`, `unit`, and where they apply `hidden` and
/// `numbers`. The unit is a string, and the other numbers count it. Deserialising checks the fields
/// against each other, and makes a short search for a second solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exercise {
    pub(super) puzzle: Puzzle,
    pub(super) solution: MagicSquare<i64>,
    pub(super) difficulty: Difficulty,
    pub(super) hidden: Vec<Part>,
    /// It is positive, and each cell times its numerator fits `i64`.
    pub(super) unit: Fraction,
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

    /// What the cells count. It is 1 unless the [`Tutor`](super::Tutor::unit) had another unit.
    pub fn unit(&self) -> Fraction {
        self.unit
    }

    /// The problem that a worksheet prints for this exercise: the clues, and the sum and the list of
    /// numbers unless they are hidden. Its only solution is the answer key.
    pub fn problem(&self) -> Problem {
        let mut problem = Problem::in_units(&self.puzzle, self.unit);
        if self.shows(Part::Sum) {
            problem = problem.sum(self.number(self.solution.sum()));
        }
        if self.shows(Part::Numbers) {
            problem.numbers(self.solution.iter().map(|&count| self.number(count.into())))
        } else {
            problem.values(Values::Any)
        }
    }

    /// A cell or a line sum as it is printed.
    fn number(&self, count: i128) -> Fraction {
        Fraction::new(count * self.unit.numerator, self.unit.denominator, self.unit.notation)
    }

    /// The grade.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Whether the pupil is told this part. The puzzle has one solution without the others.
    pub fn shows(&self, part: Part) -> bool {
        !self.hidden.contains(&part)
    }

    pub(super) fn board(&self, numbers: &[i64]) -> Board {
        Board::new(&self.puzzle, numbers, Total::Sum(self.solution.sum()))
    }

    /// The grade by what is shown, with the numbers of the solution as the list.
    pub(super) fn grade(&self) -> Difficulty {
        let board = self.board(self.solution.as_slice());
        if self.shows(Part::Numbers) {
            board.grade()
        } else {
            board.grade_without_list(self.solution.as_slice(), self.shows(Part::Sum))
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
            return Ok(!has_list || self.board(&[]).full_line().is_some());
        }
        let sum = self.shows(Part::Sum).then(|| self.solution.sum());
        let forced = lattice::forced(&self.puzzle, &Rules { sum, ..Rules::default() }, meter)?;
        Ok(forced.is_some_and(|forced| {
            forced.line_sum.is_some()
                && (has_list || forced.blanks.iter().all(|(_, value)| value.is_some()))
        }))
    }
}

/// Refuses a unit that is not positive, or in which the cells would not fit 64 bits.
pub(super) fn check_unit(unit: Fraction, solution: &MagicSquare<i64>) -> Result<(), Error> {
    unit.check_unit()?;
    for &count in solution.iter() {
        if unit
            .numerator
            .checked_mul(count.into())
            .is_none_or(|parts| i64::try_from(parts).is_err())
        {
            return Err(Error::invalid(format!(
                "{count} times the unit {unit} does not fit 64 bits"
            )));
        }
    }
    Ok(())
}
