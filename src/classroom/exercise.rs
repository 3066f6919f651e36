//! A puzzle with its answer and its grade.

use alloc::format;
use alloc::vec::Vec;

use super::difficulty::Difficulty;
use super::grading::Key;
use super::problem::Problem;
use crate::error::Error;
use crate::grid::{AsGrid, Grid, Puzzle};
use crate::square::MagicSquare;
use crate::support::named::named_enum;
use crate::text::Fraction;
use crate::verify::Values;
use crate::verify::lines::Operation;

pub(super) const MAX_ORDER: u64 = 20;

named_enum! {
    /// A piece of information that a worksheet prints with each puzzle, unless it is
    /// [hidden](super::Tutor::hide).
    ///
    /// `Display` and `FromStr` use the [`name`](Self::name).
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Part as "part" {
        /// `sum`: the sum of each line, or its product.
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

/// A puzzle with its only solution and its grade, from [`Tutor::exercises`](super::Tutor::exercises).
///
/// The cells of the puzzle and the solution are integers, and each stands for that multiple of the
/// exercise's [`unit`](Self::unit). To check an attempt or to give a hint, use its
/// [`problem`](Self::problem), which works with the numbers as they are printed.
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
/// The fields are `puzzle`, `solution`, `sum`, `difficulty`, `hidden`, `unit`, and `numbers` unless
/// those are hidden. The unit is a string, and the other numbers are counts of it. Deserialising checks
/// the fields against each other, and makes a short search for a second solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exercise<S = MagicSquare<i64>> {
    pub(super) puzzle: Puzzle,
    pub(super) solution: S,
    pub(super) operation: Operation,
    pub(super) difficulty: Difficulty,
    pub(super) hidden: Vec<Part>,
    /// It is positive, and each cell times its numerator fits `i64`.
    pub(super) unit: Fraction,
}

/// An [`Exercise`] whose lines all have the same product, from
/// [`Tutor::product_worksheet`](super::Tutor::product_worksheet).
///
/// Its solution is a [`Grid`] of positive whole numbers, and not a [`MagicSquare`], because its line
/// sums differ. Its serde form has the fields `puzzle`, `solution`, `product`, `difficulty` and
/// `hidden`.
pub type ProductExercise = Exercise<Grid<i64>>;

impl<S: AsGrid<i64>> Exercise<S> {
    /// Returns the clues and the blanks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Returns the solution. Its cells are also the list of numbers to use.
    pub fn solution(&self) -> &S {
        &self.solution
    }

    /// Returns the [unit](super#units), of which the cells are counts. It is 1 unless the
    /// [`Tutor`](super::Tutor::unit) had another unit.
    pub fn unit(&self) -> Fraction {
        self.unit
    }

    /// Returns the sum or the product of each line, as it is printed.
    pub fn constant(&self) -> Fraction {
        self.number(self.total_count())
    }

    /// The sum or the product of each line, as a count of the unit. A product has the unit 1.
    pub(super) fn total_count(&self) -> i128 {
        let row = self.solution.as_grid()[0].iter().map(|&count| i128::from(count));
        match self.operation {
            Operation::Sum => row.sum(),
            Operation::Product => row.product(),
        }
    }

    /// Returns the problem that a worksheet prints for this exercise: the clues, and the sum and the
    /// list of numbers unless they are hidden. Its only solution is the answer key.
    pub fn problem(&self) -> Problem {
        let problem = Problem::in_units(&self.puzzle, self.unit);
        let problem = match (self.operation, self.shows(Part::Sum)) {
            (Operation::Sum, true) => problem.sum(self.constant()),
            (Operation::Sum, false) => problem,
            (Operation::Product, true) => problem.product(self.constant()),
            (Operation::Product, false) => problem.multiplicative(),
        };
        if self.shows(Part::Numbers) {
            problem.numbers(self.solution.as_grid().iter().map(|&count| self.number(count.into())))
        } else if self.operation == Operation::Sum {
            problem.values(Values::Any)
        } else {
            // A problem of products assumes positive numbers.
            problem
        }
    }

    /// A multiple of the unit, as it is printed.
    fn number(&self, count: i128) -> Fraction {
        Fraction::new(count * self.unit.numerator, self.unit.denominator, self.unit.notation)
    }

    /// Returns the grade.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Returns whether the pupil is told this part. The solution is unique even without the hidden
    /// parts.
    pub fn shows(&self, part: Part) -> bool {
        self.key().shows(part)
    }

    pub(super) fn key(&self) -> Key<'_> {
        Key { solution: self.solution.as_grid(), operation: self.operation, hidden: &self.hidden }
    }
}

impl Exercise<Grid<i64>> {
    /// The same exercise, for a solution that is known to be magic by sums.
    pub(super) fn into_magic(self) -> Exercise {
        let Self { puzzle, solution, operation, difficulty, hidden, unit } = self;
        Exercise {
            puzzle,
            solution: MagicSquare::from_magic(solution),
            operation,
            difficulty,
            hidden,
            unit,
        }
    }
}

/// Fails if the unit is not positive, or if a cell times its numerator does not fit `i64`.
pub(super) fn check_unit(unit: Fraction, solution: &Grid<i64>) -> Result<(), Error> {
    unit.check_unit()?;
    for &count in solution.iter() {
        let scaled = unit.numerator.checked_mul(count.into());
        let fits = scaled.is_some_and(|scaled| i64::try_from(scaled).is_ok());
        if !fits {
            return Err(Error::invalid(format!(
                "{count} times the unit {unit} does not fit 64 bits"
            )));
        }
    }
    Ok(())
}
