//! Grading, explaining and setting puzzles.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::answers::{Answers, Numbers};
use super::board::Board;
use super::deduction::Deduction;
use super::difficulty::Difficulty;
use super::exercise::{Exercise, MAX_ORDER, Part};
use super::setter::{Grades, Setter, WideList, is_proved_unique};
use super::working::Working;
use super::worksheet::Worksheet;
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::any_sum::with_sum_in_units;
use crate::search::solver::rules::Engine;
use crate::search::{Budget, Outcome, Solver};
use crate::square::MagicSquare;
use crate::support::order::{magic_constant, narrow};
use crate::text::Fraction;
use crate::verify::{Property, Values};
use crate::wording::Language;

const MAX_BLANKS_TO_EXPLAIN: u64 = 4096;
const MAX_PUZZLES: u64 = 1000;

/// Grades, explains and sets puzzles. It works with a [`Solver`], whose settings it passes on.
/// `Tutor::from` takes one that is set up already.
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
    solver: Solver,
    unit: Option<Fraction>,
    difficulty: Option<Difficulty>,
    clues: Option<usize>,
    sums: Option<RangeInclusive<i128>>,
    hidden: BTreeSet<Part>,
    language: Language,
}

impl Tutor {
    /// A tutor for the numbers 1..=n², with seed 0 and the default [`Budget`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets which numbers a square may hold, in place of any pool. See [`Solver::values`].
    pub fn values(self, values: Values) -> Self {
        Self { solver: self.solver.values(values), ..self }
    }

    /// Takes the cells from a list. See [`Solver::pool`].
    pub fn pool(self, values: impl IntoIterator<Item = i64>) -> Self {
        Self { solver: self.solver.pool(values), ..self }
    }

    /// Sets the sum of each line. With no pool and no other [`values`](Self::values), the numbers are
    /// then those of [`with_sum`](crate::with_sum).
    pub fn sum(self, sum: i128) -> Self {
        Self { solver: self.solver.sum(sum), sums: None, ..self }
    }

    /// Lets the sums on a [worksheet](Self::worksheet) vary within a range, in place of one sum.
    pub fn sums(mut self, sums: RangeInclusive<i128>) -> Self {
        self.solver.rules.sum = None;
        Self { sums: Some(sums), ..self }
    }

    /// Sets puzzles that can be solved without being told this part, and grades them so.
    pub fn hide(mut self, part: Part) -> Self {
        self.hidden.insert(part);
        self
    }

    /// Sets the language of worked solutions and worksheets.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Adds a property that the solution must have. See [`Solver::require`].
    pub fn require(self, property: Property) -> Self {
        Self { solver: self.solver.require(property), ..self }
    }

    /// Sets the seed, which picks the puzzles, and the solution to explain if there are several.
    pub fn seed(self, seed: u64) -> Self {
        Self { solver: self.solver.seed(seed), ..self }
    }

    /// Sets how much work each search may do. Every puzzle that is set has the whole budget.
    pub fn budget(self, budget: Budget) -> Self {
        Self { solver: self.solver.budget(budget), ..self }
    }

    /// Writes the numbers in a worked solution, and in advice on the sum, as multiples of a unit.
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

    /// The [grade](crate::manual::classroom#grades) of a puzzle that has one solution.
    ///
    /// With arbitrary integers, the list that the pupil knows is that of the solution.
    ///
    /// # Errors
    ///
    /// The puzzle has no solution ([`Error::NoSolution`]) or several, or as for [`Solver::is_unique`].
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::classroom::{Difficulty, Tutor};
    ///
    /// assert_eq!(Tutor::new().grade(&"8 1 .; . 5 .; . . .".parse()?)?, Difficulty::Easy);
    /// assert_eq!(Tutor::new().grade(&". 1 .; 3 . .; . . .".parse()?)?, Difficulty::Hard);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn grade(&self, puzzle: &Puzzle) -> Result<Difficulty, Error> {
        let (solver, pool) = self.solver_and_list(puzzle.order())?;
        let solution = solution(&solver, puzzle)?;
        if !solver.is_unique(puzzle)? {
            return Err(Error::invalid("the puzzle has several solutions, so it has no grade"));
        }
        let numbers = pool.as_deref().unwrap_or(solution.as_slice());
        Ok(Board::new(puzzle, numbers).grade(solution.sum()))
    }

    /// A [worked solution](crate::manual::classroom#worked-solutions): one deduction for each blank. The first is the
    /// hint.
    ///
    /// It leads to the square that a [`Solver`] with the same settings finds.
    ///
    /// # Errors
    ///
    /// The puzzle has no solution ([`Error::NoSolution`]), too few clues ([`Error::TooFewClues`]) or more than 4,096 blanks,
    /// the unit is not positive, the budget runs out, or as for [`Solver::solve`].
    ///
    /// # Examples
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
        let unit = self.unit_or_one();
        unit.check_unit()?;
        let (solver, pool) = self.solver_and_list(puzzle.order())?;
        let working = Working {
            solution: &solution(&solver, puzzle)?,
            board: Board::new(puzzle, pool.as_deref().unwrap_or_default()),
            has_list: pool.is_some(),
            has_requirements: !solver.rules.required.is_empty(),
            knows_sum: solver.rules.sum.is_some() || pool.is_some_and(|pool| pool.len() == cells),
            unit,
            language: self.language,
        };
        // A trial comes only once the sum is known.
        let solver = solver.sum(working.solution.sum());
        let meter = &mut solver.meter();
        working.finish(&mut |puzzle, meter| is_proved_unique(&solver, puzzle, meter), meter)
    }

    /// Sets `count` different puzzles of one order, each with exactly one solution.
    ///
    /// They have the tutor's numbers, so it can grade and explain them. The solutions have any
    /// required properties, but the puzzles can be solved without knowing that. The solutions differ
    /// too, as far as other squares are readily found.
    ///
    /// # Errors
    ///
    /// There is no such square, the values are arbitrary integers, the order is above 20, `count` is
    /// above 1,000, or no such puzzle can have that many clues or that grade. [`Error::GaveUp`] if too
    /// few are found within the budget, as happens when there are no more.
    pub fn exercises(&self, order: usize, count: usize) -> Result<Vec<Exercise>, Error> {
        let mut setter = self.setter(order, count, Grades::Any)?;
        let (solver, list) = self.solver_and_finite_list(order)?;
        if list.len() > order * order && self.hidden.iter().all(|&part| part == Part::Grade) {
            let mut prover = solver.clone();
            prover.rules.required.clear();
            setter.wide_list = Some(WideList { numbers: list.clone(), prover });
        }
        let answers = Answers::new(order, solver, Numbers::Listed(list, None), count);
        setter.exercises(answers, count, &self.solver)
    }

    /// Sets a [worksheet](crate::manual::classroom#worksheets) of `count` puzzles. Each has one solution, given what
    /// the page prints.
    ///
    /// Without a pool, no two are one square turned or mirrored: where 1..=n² has too few squares,
    /// each takes its own small numbers. Without a difficulty, they run from easy to hard.
    ///
    /// # Errors
    ///
    /// As for [`exercises`](Self::exercises), or the range of sums has none that is possible.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::classroom::{Part, Tutor};
    ///
    /// let sheet = Tutor::new().sums(30..=60).hide(Part::Numbers).worksheet(3, 12)?;
    /// assert!(sheet.exercises().iter().all(|one| (30..=60).contains(&one.solution().sum())));
    /// assert!(sheet.to_html()?.starts_with("<!DOCTYPE html>"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn worksheet(&self, order: usize, count: usize) -> Result<Worksheet, Error> {
        let setter = self.setter(order, count, Grades::Rising)?;
        let rules = &self.solver.rules;
        let sums = self.sums.clone().or(rules.sum.map(|sum| sum..=sum));
        let sums = sums.map(|sums| self.possible_sums(order, sums)).transpose()?;
        let numbers = if rules.pool.is_some() || rules.engine() == Engine::Algebra {
            Numbers::Listed(self.solver_and_finite_list(order)?.1, sums)
        } else if rules.undefined(order).or(rules.ruled_out(order)).is_some() {
            return Err(self.solver.no_square(order));
        } else {
            Numbers::Own { sums, is_secret: self.hidden.contains(&Part::Numbers) }
        };
        let answers = Answers::new(order, self.solver.clone(), numbers, count);
        let exercises = setter.exercises(answers, count, &self.solver)?;
        Ok(Worksheet::new(exercises).unit(self.unit_or_one()).language(self.language))
    }

    /// For the binary: the solver for an order. With a sum and no pool, it has the numbers of `with_sum`.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn solver(&self, order: usize) -> Result<Solver, Error> {
        match self.solver.rules.pool {
            Some(_) => Ok(self.solver.clone()),
            None => Ok(self.solver_and_list(order)?.0),
        }
    }

    /// Makes the cheap checks.
    fn setter(&self, order: usize, count: usize, otherwise: Grades) -> Result<Setter, Error> {
        check_limit("the order of a graded puzzle", order as u64, MAX_ORDER)?;
        check_limit("the number of puzzles", count as u64, MAX_PUZZLES)?;
        self.solver.rules.check(order)?;
        let grades = self.difficulty.map_or(otherwise, Grades::Only);
        let hidden = self.hidden.iter().copied().collect();
        Ok(Setter { order, wide_list: None, hidden, grades, clues: self.clues })
    }

    fn possible_sums(
        &self,
        order: usize,
        sums: RangeInclusive<i128>,
    ) -> Result<RangeInclusive<i128>, Error> {
        let (first, last) = sums.into_inner();
        if first > last {
            return Err(Error::invalid("the range of sums runs backwards"));
        }
        narrow::<i64>(first / order as i128).and(narrow::<i64>(last / order as i128))?;
        if order == 3 && last - last.rem_euclid(3) < first {
            with_sum_in_units(order, first, &|count| self.unit_or_one().format_multiple(count))?;
        }
        Ok(first..=last)
    }

    fn unit_or_one(&self) -> Fraction {
        self.unit.unwrap_or(Fraction::ONE)
    }

    fn solver_and_finite_list(&self, order: usize) -> Result<(Solver, Vec<i64>), Error> {
        let (solver, list) = self.solver_and_list(order)?;
        Ok((
            solver,
            list.ok_or_else(|| Error::invalid("setting a puzzle needs normal values or a pool"))?,
        ))
    }

    /// The solver for an order, and the list that the cells come from, unless they are arbitrary.
    fn solver_and_list(&self, order: usize) -> Result<(Solver, Option<Vec<i64>>), Error> {
        let Solver { rules, .. } = &self.solver;
        rules.check(order)?;
        if rules.engine() == Engine::Algebra {
            return Ok((self.solver.clone(), None));
        }
        let list = match (&rules.pool, rules.sum) {
            (None, Some(sum)) if Some(sum) != magic_constant(order) => {
                let unit = self.unit_or_one();
                with_sum_in_units(order, sum, &|count| unit.format_multiple(count))?.into_vec()
            }
            _ => rules.numbers(order, &mut self.solver.meter())?,
        };
        // The solver knows more about normal squares than about a pool of the same numbers.
        let is_normal =
            rules.pool.is_none() && rules.sum.is_none_or(|sum| Some(sum) == magic_constant(order));
        let solver = self.solver.clone();
        Ok((if is_normal { solver } else { solver.pool(list.iter().copied()) }, Some(list)))
    }
}

impl From<Solver> for Tutor {
    fn from(solver: Solver) -> Self {
        Self { solver, ..Self::default() }
    }
}

fn solution(solver: &Solver, puzzle: &Puzzle) -> Result<MagicSquare<i64>, Error> {
    let values = match solver.rules.values {
        _ if solver.rules.pool.is_some() => "the listed numbers".into(),
        Values::Normal => format!("the numbers 1 to {}", puzzle.as_slice().len()),
        Values::Distinct => "distinct whole numbers".into(),
        Values::Any => "any whole numbers".into(),
    };
    match solver.solve(puzzle)? {
        Outcome::Solved(square) => Ok(square),
        Outcome::TooFewClues { free, .. } => Err(Error::TooFewClues { free }),
        Outcome::GaveUp => Err(Error::GaveUp),
        Outcome::Impossible => Err(Error::NoSolution { values, reason: None }),
    }
}
