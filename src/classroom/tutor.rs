//! Grading, explaining and setting puzzles.

use alloc::vec::Vec;

use super::board::Board;
use super::deduction::Deduction;
use super::difficulty::Difficulty;
use super::fraction::Fraction;
use super::setter::{Exercise, Setter, is_proved_unique};
use super::working::Working;
use crate::any_sum::with_sum;
use crate::error::{Error, check_limit};
use crate::property::Property;
use crate::puzzle::Puzzle;
use crate::solve::budget::{Meter, Progress};
use crate::solve::{Budget, Outcome, Solver};
use crate::square::MagicSquare;
use crate::verify::Values;

const MAX_BLANKS_TO_EXPLAIN: u64 = 4096;
const MAX_ORDER_TO_SET: u64 = 20;
const MAX_PUZZLES: u64 = 1000;

/// Grades, explains and sets puzzles. Its settings are those of a [`Solver`], and a few more.
///
/// ```
/// use magic_square::classroom::{Difficulty, Tutor};
///
/// let tutor = Tutor::new().sum(47).difficulty(Difficulty::Medium).seed(1);
/// let exercise = tutor.exercises(4, 1)?.remove(0);
/// assert_eq!(exercise.solution().sum(), 47);
/// assert_eq!(tutor.grade(exercise.puzzle())?, Difficulty::Medium);
/// println!("hint: {}", tutor.explain(exercise.puzzle())?[0]);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tutor {
    values: Values,
    pool: Option<Vec<i64>>,
    sum: Option<i128>,
    required: Vec<Property>,
    seed: u64,
    budget: Budget,
    unit: Option<Fraction>,
    difficulty: Option<Difficulty>,
    clues: Option<usize>,
}

impl Tutor {
    /// A tutor for the numbers 1..=n², with seed 0 and the default [`Budget`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets which numbers a square may hold, in place of any pool. See [`Solver::values`].
    pub fn values(self, values: Values) -> Self {
        Self { values, pool: None, ..self }
    }

    /// Takes the cells from a list. See [`Solver::pool`].
    pub fn pool(self, values: impl IntoIterator<Item = i64>) -> Self {
        // One too many is enough for the solver to refuse.
        let most = Solver::MAX_ORDER * Solver::MAX_ORDER + 1;
        Self { pool: Some(values.into_iter().take(most).collect()), ..self }
    }

    /// Sets the sum of each line. With no pool and no other [`values`](Self::values), the numbers are
    /// then those of [`with_sum`].
    pub fn sum(self, sum: i128) -> Self {
        Self { sum: Some(sum), ..self }
    }

    /// Adds a property that the solution must have. See [`Solver::require`].
    pub fn require(mut self, property: Property) -> Self {
        self.required.push(property);
        self
    }

    /// Sets the seed, which picks the puzzles, and the solution to explain if there are several.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how much work each search may do. Every puzzle that is set has the whole budget.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Writes the numbers in a worked solution as multiples of a unit.
    pub fn unit(self, unit: Fraction) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Sets puzzles of this grade only.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Sets puzzles with exactly this many clues. Otherwise a quarter of the cells or more are blank.
    pub fn clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// The [grade](super#grades) of a puzzle that has one solution.
    ///
    /// With arbitrary integers, the list that the pupil knows is that of the solution.
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or as for [`Solver::is_unique`].
    ///
    /// ```
    /// use magic_square::classroom::{Difficulty, Tutor};
    ///
    /// assert_eq!(Tutor::new().grade(&"8 1 .; . 5 .; . . .".parse()?)?, Difficulty::Easy);
    /// assert_eq!(Tutor::new().grade(&". 1 .; 3 . .; . . .".parse()?)?, Difficulty::Hard);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn grade(&self, puzzle: &Puzzle) -> Result<Difficulty, Error> {
        let pool = self.numbers(puzzle.order())?;
        let solver = self.solver(pool.as_deref(), &self.required);
        let solution = solution(&solver, puzzle)?;
        if !solver.is_unique(puzzle)? {
            return Err(Error::invalid("the puzzle has several solutions, so it has no grade"));
        }
        let numbers = pool.as_deref().unwrap_or(solution.as_slice());
        Ok(Board::new(puzzle, numbers).grade(solution.sum()))
    }

    /// A [worked solution](super#worked-solutions): one deduction for each blank. The first is the
    /// hint.
    ///
    /// It leads to the square that a [`Solver`] with the same settings finds.
    ///
    /// # Errors
    ///
    /// The puzzle has no solution, too few clues ([`Error::TooFewClues`]) or more than 4,096 blanks,
    /// the unit is not positive, the budget runs out, or as for [`Solver::solve`].
    ///
    /// ```
    /// use magic_square::{Values, classroom::Tutor};
    ///
    /// let steps = Tutor::new().values(Values::Any).explain(&"9 2 7; . 6 .; . . .".parse()?)?;
    /// assert!(steps[0].reason().starts_with("row 1 is full, so the sum is 9 + 2 + 7 = 18"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("hint", "steps"))]
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Vec<Deduction>, Error> {
        let cells = puzzle.as_slice().len();
        let blanks = (cells - puzzle.clue_count()) as u64;
        check_limit("the number of blanks to explain", blanks, MAX_BLANKS_TO_EXPLAIN)?;
        let unit = self.unit.unwrap_or(Fraction::ONE);
        unit.check_unit()?;
        let pool = self.numbers(puzzle.order())?;
        let solver = self.solver(pool.as_deref(), &self.required);
        let working = Working {
            solution: &solution(&solver, puzzle)?,
            board: Board::new(puzzle, pool.as_deref().unwrap_or_default()),
            has_list: pool.is_some(),
            has_requirements: !self.required.is_empty(),
            knows_sum: self.sum.is_some() || pool.is_some_and(|pool| pool.len() == cells),
            unit,
        };
        // A trial comes only once the sum is known.
        let solver = solver.sum(working.solution.sum());
        let meter = &mut Meter::new(self.budget, Progress::default());
        working.finish(&mut |puzzle, meter| is_proved_unique(&solver, puzzle, meter), meter)
    }

    /// Sets `count` different puzzles of one order, each with exactly one solution.
    ///
    /// The solutions have any required properties, but the puzzles can be solved without knowing
    /// that. The solutions differ too, as far as other squares are readily found.
    ///
    /// # Errors
    ///
    /// There is no such square, the values are arbitrary integers, the order is above 20, `count` is
    /// above 1,000, or no such puzzle can have that many clues. [`Error::GaveUp`] if too few are found
    /// within the budget, as happens when there are no more.
    pub fn exercises(&self, order: usize, count: usize) -> Result<Vec<Exercise>, Error> {
        check_limit("the order of a graded puzzle", order as u64, MAX_ORDER_TO_SET)?;
        check_limit("the number of puzzles", count as u64, MAX_PUZZLES)?;
        let Some(pool) = self.numbers(order)? else {
            return Err(Error::invalid("setting a puzzle needs normal values or a pool"));
        };
        let setter = Setter {
            order,
            builder: self.solver(Some(&pool), &self.required),
            prover: self.solver(Some(&pool), &[]),
            knows_sum: self.sum.is_some() || pool.len() == order * order,
            pool,
            difficulty: self.difficulty,
            clues: self.clues,
        };
        setter.exercises(count, self.seed, self.budget)
    }

    /// The list that the cells come from, unless they are arbitrary integers.
    fn numbers(&self, order: usize) -> Result<Option<Vec<i64>>, Error> {
        check_limit("the order to solve", order as u64, Solver::MAX_ORDER as u64)?;
        Ok(match (&self.pool, self.values, self.sum) {
            (Some(pool), ..) => Some(pool.clone()),
            (None, Values::Normal, Some(sum)) => Some(with_sum(order, sum)?.as_slice().to_vec()),
            (None, Values::Normal, None) => Some((1..=(order * order) as i64).collect()),
            _ => None,
        })
    }

    fn solver(&self, numbers: Option<&[i64]>, required: &[Property]) -> Solver {
        let mut solver = Solver::new().values(self.values).seed(self.seed).budget(self.budget);
        if let Some(numbers) = numbers {
            // The solver knows more about normal squares than about a pool of the same numbers.
            let is_normal = |number: &i64| (1..=numbers.len() as i64).contains(number);
            if self.pool.is_some() || !numbers.iter().all(is_normal) {
                solver = solver.pool(numbers.iter().copied());
            }
        }
        if let Some(sum) = self.sum {
            solver = solver.sum(sum);
        }
        required.iter().copied().fold(solver, Solver::require)
    }
}

fn solution(solver: &Solver, puzzle: &Puzzle) -> Result<MagicSquare<i64>, Error> {
    match solver.solve(puzzle)? {
        Outcome::Solved(square) => Ok(square),
        Outcome::TooFewClues { free } => Err(Error::TooFewClues { free }),
        Outcome::GaveUp => Err(Error::GaveUp),
        Outcome::Impossible => Err(Error::invalid("the puzzle has no solution")),
    }
}
