//! Grading, explaining and creating puzzles.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::answers::{Answers, Numbers};
use super::board::Board;
use super::difficulty::Difficulty;
use super::exercise::{Exercise, MAX_ORDER, Part, check_unit};
use super::multiplication::MultiplicationSquares;
use super::pool::Pool;
use super::problem::{Answer, Problem, not_for_products};
use super::setter::{Grades, Setter, WideList, is_proved_unique};
use super::total::Total;
use super::working::{self, Deduction, Setup, SumSource};
use super::worksheet::Worksheet;
use crate::error::{Error, check_limit};
use crate::grid::{Grid, Puzzle};
use crate::search::any_sum::{not_a_multiple_of_three, with_sum};
use crate::search::settings::settings_methods;
use crate::search::solver::rules::Engine;
use crate::search::{Outcome, Solver};
use crate::square::MagicSquare;
use crate::support::order::{magic_constant, narrow, normal_sum};
use crate::text::Fraction;
use crate::verify::lines::Operation;
use crate::verify::{Property, Values};
use crate::wording::Language;

const MAX_PUZZLES: u64 = 1000;

/// Creates puzzles, rates their difficulty and explains them.
///
/// A tutor uses a [`Solver`], and passes its settings on to it. To start from a solver that is already
/// set up, use `Tutor::from`.
///
/// Its puzzles and sums are integers, and each stands for that multiple of its [`unit`](Self::unit). To
/// explain a question as it is printed, or one of the tutor's own [exercises](Exercise::problem), use a
/// [`Problem`].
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
    /// A list and sums as they are written, which become counts once the unit is known.
    written_pool: Option<Pool>,
    written_sums: Option<RangeInclusive<Fraction>>,
    hidden: BTreeSet<Part>,
    language: Language,
}

impl Tutor {
    /// Creates a tutor for the numbers 1..=n², with seed 0 and the default [`Budget`](crate::Budget).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets which numbers a square may hold, in place of any pool. See [`Solver::values`].
    pub fn values(self, values: Values) -> Self {
        Self { solver: self.solver.values(values), written_pool: None, ..self }
    }

    /// Takes the cells from a list. See [`Solver::pool`].
    pub fn pool(self, values: impl IntoIterator<Item = i64>) -> Self {
        Self { solver: self.solver.pool(values), written_pool: None, ..self }
    }

    /// Takes the cells from a written list, such as `0.1..0.9`.
    ///
    /// The list also sets the unit, unless the tutor has a [`unit`](Self::unit). In that case a list of
    /// whole numbers is read as counts of that unit, and any other list is taken as it is written.
    pub fn numbers(self, pool: &Pool) -> Self {
        Self { written_pool: Some(pool.clone()), ..self }
    }

    /// Sets the sum of each line. With no pool and no other [`values`](Self::values), the numbers are
    /// then those of [`with_sum`](crate::with_sum).
    pub fn sum(self, sum: i128) -> Self {
        Self { solver: self.solver.sum(sum), sums: None, written_sums: None, ..self }
    }

    /// Lets the sums on a [worksheet](Self::worksheet) vary within a range, in place of one sum.
    pub fn sums(mut self, sums: RangeInclusive<i128>) -> Self {
        self.solver.rules.sum = None;
        Self { sums: Some(sums), written_sums: None, ..self }
    }

    /// Like [`sums`](Self::sums), but takes the sums as they are printed, and not as counts of the unit.
    /// For a single sum, use `sum..=sum`.
    ///
    /// They also set the unit, unless the tutor has a [`unit`](Self::unit): `1.50` makes it 0.01.
    ///
    /// ```
    /// use magic_square::classroom::Tutor;
    ///
    /// let sum = "4.5".parse()?;
    /// let exercise = Tutor::new().printed_sums(sum..=sum).exercises(3, 1)?.remove(0);
    /// assert_eq!(exercise.problem().solve()?.constant(), Some(sum));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn printed_sums(self, sums: RangeInclusive<Fraction>) -> Self {
        Self { written_sums: Some(sums), ..self }
    }

    /// Hides a part from the pupil. The puzzles can be solved without it, and their grades take that
    /// into account.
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

    settings_methods! {
        solver.settings;
        /// Sets the seed, which picks the puzzles, and the solution to explain if there are several.
        seed;
        /// Sets how much work each search may do. Each puzzle that is created gets the whole budget.
        budget;
        /// The count of steps starts again for each puzzle that is created.
        on_progress;
    }

    /// Sets the [unit](super#units), such as `0.1` or `1/4`. Each cell then stands for that multiple of
    /// the unit, and exercises, worksheets and worked solutions show those multiples.
    pub fn unit(self, unit: Fraction) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Sets the grade that every new puzzle must have.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Sets the exact number of clues in every new puzzle. By default, the number of blanks [depends on
    /// the order and the grade](crate::manual::classroom#grades).
    pub fn clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Returns the [grade](crate::manual::classroom#grades) of a puzzle that has exactly one solution.
    ///
    /// If the cells may be arbitrary integers, the grade assumes that the pupil knows which numbers the
    /// solution uses.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the puzzle has no solution ([`Error::NoSolution`]);
    /// - it has several solutions ([`Error::InvalidArgument`]);
    /// - [`Solver::is_unique`] fails.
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
        let (solver, pool) = self.in_counts()?.solver_and_list(puzzle.order())?;
        let solution = solution(&solver, puzzle)?;
        if !solver.is_unique(puzzle)? {
            return Err(Error::invalid("the puzzle has several solutions, so it has no grade"));
        }
        let numbers = pool.as_deref().unwrap_or(solution.as_slice());
        Ok(Board::new(puzzle, numbers, Total::Sum(solution.sum())).grade())
    }

    /// Returns a [worked solution](crate::manual::classroom#worked-solutions), with one deduction for
    /// each blank. Use the first one as a hint.
    ///
    /// It leads to the square that a [`Solver`] with the same settings finds.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the puzzle has no solution ([`Error::NoSolution`]);
    /// - it has too few clues ([`Error::TooFewClues`]);
    /// - it has more than 4,096 blanks ([`Error::LimitExceeded`]);
    /// - the unit is not positive ([`Error::InvalidArgument`]);
    /// - the budget runs out ([`Error::GaveUp`]);
    /// - [`Solver::solve`] fails.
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
        working::check_blanks(cells - puzzle.clue_count())?;
        let tutor = self.in_counts()?;
        let (solver, list) = tutor.solver_and_list(puzzle.order())?;
        let solution = solution(&solver, puzzle)?;
        let sum_source = match &list {
            _ if solver.rules.sum.is_some() => SumSource::Stated,
            // A pupil is assumed to know the magic constant of 1 to n².
            Some(_) if solver.rules.pool.is_none() => SumSource::Stated,
            Some(list) if list.len() == cells => SumSource::List,
            _ => SumSource::Lines,
        };
        let setup = Setup {
            puzzle,
            solution: solution.as_slice(),
            unit: tutor.unit_or_one(),
            operation: Operation::Sum,
            list: list.as_deref(),
            sum_source,
            letters: &[],
            has_requirements: !solver.rules.required.is_empty(),
            language: self.language,
        };
        // A trial comes only once the sum is known.
        let solver = solver.sum(solution.sum());
        setup.explain(
            &mut |puzzle, meter| is_proved_unique(&solver, puzzle, meter),
            &mut solver.meter(),
        )
    }

    /// Creates one puzzle that has exactly one solution, and returns it with its answer.
    ///
    /// With a [`difficulty`](Self::difficulty), it is one of the [`exercises`](Self::exercises). Without
    /// one it is not graded, so it can be as large as [`Solver::puzzle`] allows, and any required
    /// properties are among its rules. For a puzzle that you can store with serde, use `exercises`.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`exercises`](Self::exercises) or [`Solver::puzzle`].
    ///
    /// # Examples
    ///
    /// ```
    /// let (problem, answer) = magic_square::classroom::Tutor::new().sum(47).puzzle(4)?;
    /// assert_eq!(problem.solve()?.to_string(), answer.to_string());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn puzzle(&self, order: usize) -> Result<(Problem, Answer), Error> {
        let tutor = self.in_counts()?;
        let unit = tutor.unit_or_one();
        if self.difficulty.is_some() {
            let exercise = self.exercises(order, 1)?.swap_remove(0);
            return Ok((exercise.problem(), Answer::of_set_puzzle(&exercise.solution, unit, &[])?));
        }
        let solver = match tutor.solver.rules.pool {
            Some(_) => tutor.solver,
            None => tutor.solver_and_list(order)?.0,
        };
        let (puzzle, solution) = solver.puzzle(order, self.clues)?;
        check_unit(unit, &solution)?;
        let answer = Answer::of_set_puzzle(&solution, unit, &solver.rules.required)?;
        let mut problem = Problem::in_units(&puzzle, unit).sum(unit.multiple(solution.sum())?);
        problem = match answer.values() {
            Some(values) => problem.values(values),
            None => problem.numbers(answer.numbers()),
        };
        for &property in &solver.rules.required {
            problem = problem.require(property);
        }
        Ok((problem, answer))
    }

    /// Creates `count` different puzzles of the same order, each with exactly one solution.
    ///
    /// They use the tutor's numbers, so the same tutor can grade and explain them. The solutions have
    /// any required properties, but the puzzles can be solved without knowing that. The solutions differ
    /// too, as long as new squares are easy to find.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - no square has this order, these numbers and the required properties;
    /// - the tutor was made from a solver that allows any integers, and not 1 to n² or a pool
    ///   ([`Error::InvalidArgument`]);
    /// - the order is above 20, or `count` is above 1,000 ([`Error::LimitExceeded`]);
    /// - no puzzle with these settings can have the chosen number of clues or the chosen grade;
    /// - too few puzzles are found within the budget ([`Error::GaveUp`]), which also happens when no
    ///   more exist.
    pub fn exercises(&self, order: usize, count: usize) -> Result<Vec<Exercise>, Error> {
        let tutor = self.in_counts()?;
        let mut setter = tutor.setter(order, count, Grades::Any)?;
        let (solver, list) = tutor.solver_and_finite_list(order)?;
        let shows_sum_and_numbers = self.hidden.iter().all(|&part| part == Part::Grade);
        if list.len() > order * order && shows_sum_and_numbers {
            let mut prover = solver.clone();
            prover.rules.required.clear();
            setter.wide_list = Some(WideList { numbers: list.clone(), prover });
        }
        let answers = Answers::new(order, solver, Numbers::Listed(list, None), count);
        let exercises = setter.exercises(answers, count, &self.solver)?;
        Ok(exercises.into_iter().map(Exercise::into_magic).collect())
    }

    /// Creates a [worksheet](crate::manual::classroom#worksheets) of `count` puzzles. The information on
    /// the page gives each puzzle exactly one solution.
    ///
    /// Without a pool, the numbers are positive unless the sum is too small for that, and each puzzle has
    /// its own small numbers if 1..=n² gives too few squares. If the different squares still run out, they
    /// are reused in other orientations and with other clues. Without a difficulty, the puzzles run from
    /// easy to hard.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`exercises`](Self::exercises). It also fails if no sum in the range
    /// of sums is possible.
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
        let tutor = self.in_counts()?;
        let setter = tutor.setter(order, count, Grades::Rising)?;
        let rules = &tutor.solver.rules;
        let sums = tutor.sum_range().map(|sums| tutor.possible_sums(order, sums)).transpose()?;
        let numbers = if rules.pool.is_some() || rules.engine() == Engine::Algebra {
            Numbers::Listed(tutor.solver_and_finite_list(order)?.1, sums)
        } else if rules.undefined(order).or(rules.ruled_out(order)).is_some() {
            return Err(tutor.solver.no_square(order));
        } else {
            let sums = sums.map(|sums| with_positive_numbers(order, sums));
            Numbers::Own { sums, is_secret: self.hidden.contains(&Part::Numbers) }
        };
        let answers = Answers::new(order, tutor.solver.clone(), numbers, count);
        let exercises = setter.exercises(answers, count, &tutor.solver)?;
        Ok(Worksheet::new(exercises.into_iter().map(Exercise::into_magic)).language(self.language))
    }

    /// Creates a [worksheet](crate::manual::classroom#worksheets) of multiplication squares, in which
    /// all the lines have the same product. The cells are positive whole numbers.
    ///
    /// The tutor's [`sum`](Self::sum) or [`sums`](Self::sums) give the product. Without those and without
    /// a pool, it is at most 10,000 at order 3 and at most 100,000 at order 4. Grades and hidden parts work
    /// as in [`worksheet`](Self::worksheet).
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`worksheet`](Self::worksheet). It also fails if:
    ///
    /// - the order is not 3 or 4;
    /// - the numbers are not positive and whole;
    /// - the product is above 10¹²;
    /// - a property is required.
    ///
    /// # Examples
    ///
    /// ```
    /// let sheet = magic_square::classroom::Tutor::new().sum(216).product_worksheet(3, 6)?;
    /// let first = &sheet.exercises()[0];
    /// assert_eq!(first.solution()[(1, 1)], 6);
    /// println!("hint: {}", first.problem().explain()?[0]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("multiplicative", "multiplication"))]
    pub fn product_worksheet(
        &self,
        order: usize,
        count: usize,
    ) -> Result<Worksheet<Grid<i64>>, Error> {
        let tutor = self.in_counts()?;
        let setter =
            Setter { operation: Operation::Product, ..tutor.setter(order, count, Grades::Rising)? };
        let rules = &tutor.solver.rules;
        if setter.unit != Fraction::ONE {
            return Err(Error::invalid(format!(
                "a worksheet of products has whole numbers, not multiples of {}",
                setter.unit
            )));
        }
        if let Some(property) = rules.required.iter().find(|&&property| property != Property::Magic)
        {
            return Err(not_for_products(*property));
        }
        let pool = match rules.pool {
            Some(_) => Some(rules.numbers(order, &mut tutor.solver.meter())?),
            None => None,
        };
        let squares = MultiplicationSquares::new(order, pool, tutor.sum_range())?;
        let answers = Answers::new(order, tutor.solver.clone(), Numbers::Products(squares), count);
        let exercises = setter.exercises(answers, count, &tutor.solver)?;
        Ok(Worksheet::of_products(exercises).language(self.language))
    }

    fn sum_range(&self) -> Option<RangeInclusive<i128>> {
        self.sums.clone().or(self.solver.rules.sum.map(|sum| sum..=sum))
    }

    /// Returns a copy of the tutor whose unit is decided, and whose written list and sums are converted
    /// to counts of that unit.
    fn in_counts(&self) -> Result<Self, Error> {
        let mut unit = self.written_pool.as_ref().map_or(Fraction::ONE, Pool::unit);
        for sum in self.written_sums.iter().flat_map(|sums| [sums.start(), sums.end()]) {
            if self.unit.is_none() && sum.denominator > 1 {
                unit = unit.common_unit(sum.last_place()?)?;
            }
        }
        let unit = self.unit.unwrap_or(unit);
        unit.check_unit()?;

        let mut tutor = self.clone().unit(unit);
        if let Some(pool) = tutor.written_pool.take() {
            let is_already_counts = self.unit.is_some() && pool.unit() == Fraction::ONE;
            tutor.solver =
                tutor.solver.numbers(&if is_already_counts { pool } else { pool.in_units(unit)? });
        }
        if let Some(sums) = tutor.written_sums.take() {
            let count = |sum: Fraction| {
                sum.in_units(unit).ok_or_else(|| {
                    Error::invalid(format!("the sum {sum} is not a multiple of the unit, {unit}"))
                })
            };
            let (first, last) = (count(*sums.start())?, count(*sums.end())?);
            tutor = if first == last { tutor.sum(first) } else { tutor.sums(first..=last) };
        }
        Ok(tutor)
    }

    /// Makes the checks that need no search, and returns the setter. `default_grades` applies if the
    /// tutor has no difficulty.
    fn setter(&self, order: usize, count: usize, default_grades: Grades) -> Result<Setter, Error> {
        check_limit("the order of a graded puzzle", order as u64, MAX_ORDER)?;
        check_limit("the number of puzzles", count as u64, MAX_PUZZLES)?;
        self.solver.rules.check(order)?;
        let grades = self.difficulty.map_or(default_grades, Grades::Only);
        let hidden = self.hidden.iter().copied().collect();
        Ok(Setter {
            order,
            operation: Operation::Sum,
            wide_list: None,
            hidden,
            grades,
            clues: self.clues,
            unit: self.unit_or_one(),
        })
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
        // The average cell has to fit `i64`.
        narrow::<i64>(first / order as i128)?;
        narrow::<i64>(last / order as i128)?;
        let has_multiple_of_three = last - last.rem_euclid(3) >= first;
        if order == 3 && !has_multiple_of_three {
            return Err(self.not_three_times_a_cell(first));
        }
        Ok(first..=last)
    }

    fn not_three_times_a_cell(&self, sum: i128) -> Error {
        let unit = self.unit_or_one();
        let cells = if unit == Fraction::ONE {
            "whole numbers".into()
        } else {
            format!("multiples of {unit}")
        };
        not_a_multiple_of_three(sum, &cells, &|count| unit.format_multiple(count))
    }

    fn unit_or_one(&self) -> Fraction {
        self.unit.unwrap_or(Fraction::ONE)
    }

    fn solver_and_finite_list(&self, order: usize) -> Result<(Solver, Vec<i64>), Error> {
        let (solver, list) = self.solver_and_list(order)?;
        let list =
            list.ok_or_else(|| Error::invalid("setting a puzzle needs normal values or a pool"))?;
        Ok((solver, list))
    }

    /// Returns the solver for an order, and the list that the cells come from. There is no list if the
    /// cells are arbitrary integers.
    fn solver_and_list(&self, order: usize) -> Result<(Solver, Option<Vec<i64>>), Error> {
        let Solver { rules, .. } = &self.solver;
        rules.check(order)?;
        if rules.engine() == Engine::Algebra {
            return Ok((self.solver.clone(), None));
        }
        let list = match (&rules.pool, rules.sum) {
            (None, Some(sum)) if Some(sum) != magic_constant(order) => {
                if order == 3 && sum % 3 != 0 {
                    return Err(self.not_three_times_a_cell(sum));
                }
                with_sum(order, sum)?.into_vec()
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

/// Drops the sums of a positive range that are too small for distinct positive numbers, unless all are.
fn with_positive_numbers(order: usize, sums: RangeInclusive<i128>) -> RangeInclusive<i128> {
    let smallest = normal_sum(order as u64);
    if *sums.start() > 0 && sums.contains(&smallest) { smallest..=*sums.end() } else { sums }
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
        Outcome::TooFewClues { free, .. } => Err(Error::too_few_clues(free)),
        Outcome::GaveUp => Err(Error::GaveUp),
        Outcome::Impossible => Err(Error::NoSolution { values, reason: None }),
    }
}
