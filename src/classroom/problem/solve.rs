//! Solving, counting and explaining a problem.
//!
//! This file holds the policy: which numbers to assume when the rules name none, and when a title
//! that was not understood makes an answer unsafe.

use alloc::format;
use alloc::vec::Vec;

use super::answer::{Answer, Cells, Uniqueness};
use super::letters::{General, LetterValues};
use super::task::{Solution, Task};
use super::{LetterRole, Numbers, Problem};
use crate::classroom::pool::Pool;
use crate::classroom::setter::STEPS_PER_PROOF;
use crate::classroom::working::{self, Deduction, Setup, SumSource};
use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::search::any_sum::{numbers_with_sum, with_sum};
use crate::search::budget::{Limited, Meter};
use crate::search::solver::count::Threads;
use crate::support::order::normal_sum;
use crate::text::Fraction;
use crate::text::number::Notation;
use crate::text::read::statement::Unread;
use crate::verify::lines::Operation;

/// Up to this order, the search for a second solution gets [`STEPS_FOR_A_SECOND`].
const MAX_SMALL_ORDER: usize = 6;
const STEPS_FOR_A_SECOND: u64 = 1 << 26;

/// At larger orders it gets a quarter of the steps that the first solution took, and this many more.
const MIN_STEPS_FOR_A_SECOND: u64 = 1 << 15;

/// A task whose numbers have been chosen.
pub(super) struct Settled<'a> {
    pub task: Task<'a>,
    /// Whether the numbers are our choice, and not one of the rules.
    pub is_assumed: bool,
    /// A solution of the task, if choosing the numbers has already found one.
    pub solution: Option<Solution>,
}

impl Problem {
    /// Solves the problem.
    ///
    /// If the rules do not say which numbers to use, they are 1 to n² where the clues allow that.
    /// Otherwise the answer is whatever the lines force, in fractions if need be. A grid with a sum
    /// and no clues gets the square of [`with_sum`](crate::with_sum).
    ///
    /// If there are several solutions, the [seed](Self::seed) picks one. A short search for a second
    /// one decides [`Answer::is_unique`].
    ///
    /// # Errors
    ///
    /// Returns:
    ///
    /// - [`Error::NoSolution`] if it is proved that there is none. After a cell has been
    ///   [filled in](Self::with_cell), this means that the attempt has a mistake.
    /// - [`Error::TooFewClues`] if any numbers are allowed and the clues do not determine some cells.
    /// - [`Error::GaveUp`] if the budget runs out.
    /// - [`Error::UnreadTitle`] if the title may state a rule that could not be read. State the rule
    ///   with [`sum`](Self::sum), [`product`](Self::product) or [`numbers`](Self::numbers).
    /// - [`Error::InvalidClue`] if a clue is not among the stated numbers, or is used too often.
    /// - [`Error::InvalidArgument`] if the rules contradict each other or a number is too large.
    /// - [`Error::LimitExceeded`] if one of the [limits](crate::manual::classroom#limits) is exceeded.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Error, classroom::Problem};
    ///
    /// let problem: Problem = "1 . 2; . . .; . . .".parse()?;
    /// assert!(matches!(problem.solve(), Err(Error::TooFewClues { .. })));
    /// assert_eq!(problem.sum(10).solve()?.get(1, 1), Some("10/3".parse()?));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn solve(&self) -> Result<Answer, Error> {
        Ok(self.solve_within(&mut self.settings.meter())?.1)
    }

    /// Counts the solutions. Rotations and reflections count as different.
    ///
    /// The numbers are chosen as for [`solve`](Self::solve).
    ///
    /// # Errors
    ///
    /// The same as for [`solve`](Self::solve), except that a problem with no solution has the count
    /// 0. [`Error::TooFewClues`] also covers letters that stay free, and [`Error::TooManySquares`] is
    /// a count that could never finish.
    ///
    /// # Examples
    ///
    /// ```
    /// let problem: magic_square::classroom::Problem = "A 3 B; C 7 D; E F G".parse()?;
    /// assert_eq!(problem.numbers(3..=11).count()?, 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn count(&self) -> Result<u64, Error> {
        self.count_on(Threads::One)
    }

    /// Like [`count`](Self::count), on rayon's threads, which share the budget.
    ///
    /// # Errors
    ///
    /// The same as for [`count`](Self::count).
    #[cfg(feature = "rayon")]
    pub fn par_count(&self) -> Result<u64, Error> {
        self.count_on(Threads::All)
    }

    /// Returns a [worked solution](crate::manual::classroom#worked-solutions), with one deduction for
    /// each open cell. The first one is the hint.
    ///
    /// It leads to the square that [`solve`](Self::solve) returns.
    ///
    /// # Errors
    ///
    /// The same as for [`solve`](Self::solve). It also fails if there are more than 4,096 open cells,
    /// or if letters stay free, because each deduction gives a number.
    ///
    /// # Examples
    ///
    /// ```
    /// let problem: magic_square::classroom::Problem = "0.8 0.1 .; . 0.5 .; . . .".parse()?;
    /// let hint = &problem.explain()?[0];
    /// assert_eq!((hint.position(), hint.value()), ((0, 2), "0.6".parse()?));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("hint", "steps"))]
    pub fn explain(&self) -> Result<Vec<Deduction>, Error> {
        let blanks = self.clue_counts(&self.blank_marks()).filter(Option::is_none).count();
        working::check_blanks(blanks.saturating_sub(self.filled.len()))?;
        let meter = &mut self.settings.meter();
        let (mut task, answer) = self.solve_within(meter)?;
        let Cells::Numbers(solution) = &answer.cells else {
            return Err(Error::invalid(
                "a worked solution gives each cell a number, but some letters stay free: give more clues, or a list of the numbers",
            ));
        };
        task.measure(solution.unit)?;
        let mut list = task.list()?.map(|pool| pool.sorted_counts(meter)).transpose()?;
        if let (Some(list), Operation::Product) = (&mut list, task.operation) {
            list.retain(|&count| count != 0);
        }
        let sum_source = match &list {
            _ if task.target.is_some() => SumSource::Stated,
            Some(list) if list.len() == task.cell_count() => SumSource::List,
            _ => SumSource::Lines,
        };
        let setup = Setup {
            puzzle: &task.puzzle,
            solution: solution.grid.as_slice(),
            unit: solution.unit,
            operation: task.operation,
            list: list.as_deref(),
            sum_source,
            letters: &self.letters,
            has_requirements: !task.required.is_empty(),
            language: self.language,
        };
        // A trial comes only after the working has found the sum or the product.
        let mut is_unique = |puzzle: &Puzzle, meter: &mut Meter| {
            let so_far = Task { puzzle: puzzle.clone(), target: answer.constant(), ..task.clone() };
            Ok(so_far.uniqueness(solution, STEPS_PER_PROOF, meter) == Uniqueness::Unique)
        };
        setup.explain(&mut is_unique, meter)
    }

    /// Returns the task with the filled cells in it, and its answer.
    fn solve_within(&self, meter: &mut Meter) -> Result<(Task<'_>, Answer), Error> {
        self.check_restrictions()?;
        let Settled { mut task, mut is_assumed, mut solution } = self.settle(meter)?;
        if !self.filled.is_empty() {
            task.fill(self.filled_cells())?;
            solution = None;
        }
        if self.takes_any_square(&task)
            && let Some((with_list, found)) = any_square(&task, meter)?
        {
            task = with_list;
            solution = Some(found);
            is_assumed = true;
        }
        let answer = self.answer(&task, solution, meter);
        let answer = answer.map_err(|error| self.with_context(error, &task, meter))?;
        self.check_numbers_in_title(&task, is_assumed, &answer, meter)?;
        Ok((task, answer))
    }

    fn count_on(&self, threads: Threads) -> Result<u64, Error> {
        self.check_restrictions()?;
        let meter = &mut self.settings.meter();
        let mut task = self.settle(meter)?.task;
        task.fill(self.filled_cells())?;
        // With free letters, only the general solution may show that there is none.
        let counted = task.general_solution(meter).and_then(|_| task.count(threads, meter));
        match counted.map_err(|error| self.with_context(error, &task, meter)) {
            Ok(0) | Err(Error::NoSolution { .. }) => Ok(0),
            // The title has to be checked against an answer.
            Ok(count) if !self.unread().is_empty() => self.solve_within(meter).map(|_| count),
            result => result,
        }
    }

    /// Finds a solution other than a known one, for a problem with a list of whole numbers.
    pub(in crate::classroom) fn find_whole(
        &self,
        other_than: Option<&Grid<i64>>,
        meter: &mut Meter,
    ) -> Result<Option<Grid<i64>>, Error> {
        let known = other_than.map(|grid| Solution { grid: grid.clone(), unit: Fraction::ONE });
        match self.task(&self.rules()?)?.find(known.as_ref(), meter) {
            Err(Error::NoSolution { .. }) => Ok(None),
            found => Ok(found?.map(|solution| solution.grid)),
        }
    }

    pub(super) fn filled_cells(&self) -> impl Iterator<Item = (usize, Fraction)> {
        self.filled.iter().map(|(&at, &number)| (at, number))
    }

    /// Whether 1 to n² is tried first.
    fn prefers_normal(&self, task: &Task) -> bool {
        let names_numbers = self.numbers.is_some() || !self.title.numbers.is_empty();
        !names_numbers && task.operation == Operation::Sum && task.ties.is_empty()
    }

    /// The task for the original clues, with 1 to n² as its numbers if the rules name none and those fit.
    pub(super) fn settle(&self, meter: &mut Meter) -> Result<Settled<'_>, Error> {
        let mut task = self.task(&self.rules()?)?;
        let is_whole = |number: Fraction| number.denominator == 1;
        let may_be_normal = self.prefers_normal(&task)
            && (0..task.cell_count())
                .filter_map(|at| task.number(at))
                .chain(task.target)
                .all(is_whole);
        if may_be_normal {
            task.numbers = Numbers::Normal;
            match task.find(None, meter) {
                Ok(None) | Err(Error::InvalidClue { .. }) => task.numbers = Numbers::Any,
                found => return Ok(Settled { task, is_assumed: true, solution: found? }),
            }
        }
        Ok(Settled { task, is_assumed: false, solution: None })
    }

    /// Whether the problem has a sum but no clues and no list, so that any square with that sum will do.
    fn takes_any_square(&self, task: &Task) -> bool {
        task.operation == Operation::Sum
            && task.target.is_some()
            && self.order >= 3
            && !task.numbers.is_list()
            && task.ties.is_empty()
            && task.puzzle.clue_count() == self.filled.len()
    }

    fn answer(
        &self,
        task: &Task,
        found: Option<Solution>,
        meter: &mut Meter,
    ) -> Result<Answer, Error> {
        if let Some(General { cells, letters }) = task.general_solution(meter)? {
            return Answer::new(task, Cells::Expressions(cells), letters, Uniqueness::Several);
        }
        let solution = match found {
            Some(solution) => solution,
            None => task.solve(meter)?,
        };
        let steps = if self.order <= MAX_SMALL_ORDER {
            STEPS_FOR_A_SECOND
        } else {
            meter.spent() / 4 + MIN_STEPS_FOR_A_SECOND
        };
        let letters = self.letter_values(task, &solution, meter)?;
        let uniqueness = task.uniqueness(&solution, steps, meter);
        Answer::new(task, Cells::Numbers(solution), letters, uniqueness)
    }

    fn letter_values(
        &self,
        task: &Task,
        solution: &Solution,
        meter: &mut Meter,
    ) -> Result<LetterValues, Error> {
        if self.letter_role == LetterRole::Algebra {
            let mut full = task.clone();
            full.fill(solution.numbers().enumerate())?;
            return full.letter_values(meter);
        }
        let mut values = LetterValues::new();
        for (at, cell) in &self.letters {
            values.extend(cell.as_name().map(|name| (name, solution.number(*at).into())));
        }
        Ok(values)
    }

    /// Adds what the user needs to know to the error of a task that has no answer.
    fn with_context(&self, mut error: Error, task: &Task, meter: &mut Meter) -> Error {
        // A wrong number that a player has filled in is a failed attempt, and not bad input.
        if let Error::InvalidClue { row, column, written, reason, .. } = &error
            && !self.filled.is_empty()
        {
            error = task.no_solution(format!(
                "{written} in row {}, column {} {reason}",
                row + 1,
                column + 1
            ));
        }
        let unread = self.unread().first().map(|unread| {
            format!("the title \"{}\" on line {} was not understood", unread.quote, unread.line)
        });
        match &mut error {
            Error::TooFewClues { notes, .. } => {
                if self.prefers_normal(task) {
                    let normal = Task { numbers: Numbers::Normal, ..task.clone() };
                    let mut note = format!("1 to {} does not fit", task.cell_count());
                    if let Some(reason) = normal.obstacle(meter) {
                        note += &format!(": {reason}");
                    }
                    notes.insert(0, note);
                }
                // The title is the likeliest cause, so it comes first.
                notes.splice(..0, unread);
            }
            Error::NoSolution { reason: Some(reason), .. } => {
                reason.extend(unread.map(|unread| format!("; {unread}")));
            }
            _ => {}
        }
        error
    }

    /// Stops at a sentence that was not understood and has a word such as "odd" or "prime".
    fn check_restrictions(&self) -> Result<(), Error> {
        self.unread().iter().find(|unread| unread.is_restricting).map_or(Ok(()), stop_at)
    }

    /// Stops at a sentence that was not understood if it has a number that the answer does not explain,
    /// unless no other answer is possible.
    fn check_numbers_in_title(
        &self,
        task: &Task,
        is_assumed: bool,
        answer: &Answer,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if self.unread().is_empty() {
            return Ok(());
        }
        let is_forced = if is_assumed {
            let by_line_sums = Task { numbers: Numbers::Any, ..task.clone() };
            matches!(by_line_sums.find(None, meter), Ok(Some(_)))
        } else {
            !task.numbers.is_list() || answer.is_unique()
        };
        if is_forced {
            return Ok(());
        }
        let marks = self.blank_marks();
        let ends = [Fraction::ONE, task.cell_count().into()].map(Some);
        for unread in self.unread() {
            let names_range = task.numbers == Numbers::Normal
                && ends.iter().all(|end| unread.numbers.contains(end));
            let is_explained = |number: &Option<Fraction>| match number {
                Some(value) => {
                    *number == answer.constant()
                        || marks.contains(value)
                        || (names_range && ends.contains(number))
                }
                None => false,
            };
            if !unread.numbers.iter().all(is_explained) {
                return stop_at(unread);
            }
        }
        Ok(())
    }
}

fn stop_at(unread: &Unread) -> Result<(), Error> {
    Err(Error::UnreadTitle { line: unread.line, sentence: unread.quote.clone() })
}

/// Chooses a list of numbers that has the task's sum, and solves the task with it.
fn any_square<'a>(
    task: &Task<'a>,
    meter: &mut Meter,
) -> Result<Option<(Task<'a>, Solution)>, Error> {
    let n = task.order();
    let Some(sum) = task.target else { return Ok(None) };
    let mut task = task.clone();
    match sum.whole() {
        Some(sum) if task.required.is_empty() && (n > 3 || sum % 3 == 0) => {
            task.use_list(Pool::from_numbers(&mut numbers_with_sum(n, sum)?.map(Fraction::from))?)?;
            if task.puzzle.clue_count() == 0 {
                let solution =
                    Solution { grid: with_sum(n, sum)?.into_grid(), unit: Fraction::ONE };
                return Ok(Some((task, solution)));
            }
        }
        // Adding one amount to every cell of a normal square keeps all of its properties.
        _ => {
            let excess = sum.plus((-normal_sum(n as u64)).into());
            let shift =
                excess.and_then(|excess| excess.times(Fraction::new(1, n as i64, Notation::Whole)));
            let shifted = |number: usize| {
                shift.and_then(|shift| shift.plus(number.into())).ok_or_else(|| sum.too_large())
            };
            task.use_list(Pool::consecutive(shifted(1)?, shifted(n * n)?)?)?;
        }
    }
    match task.find(None, meter) {
        Ok(found) => Ok(found.map(|solution| (task, solution))),
        Err(Error::InvalidClue { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

impl Task<'_> {
    /// What a search of at most this many steps shows about other solutions.
    fn uniqueness(&self, solution: &Solution, steps: u64, meter: &mut Meter) -> Uniqueness {
        if self.operation == Operation::Sum && !self.numbers.is_list() {
            return Uniqueness::Unique;
        }
        let has_clues = self.puzzle.clue_count() > 0 || !self.ties.is_empty();
        if !has_clues && solution.grid.transpose() != solution.grid {
            return Uniqueness::Several;
        }
        match meter.at_most(steps, |meter| self.find(Some(solution), meter)) {
            Ok(Limited::Finished(Some(_))) => Uniqueness::Several,
            Ok(Limited::Finished(None)) => Uniqueness::Unique,
            Ok(Limited::OutOfSteps) | Err(_) => Uniqueness::Unknown,
        }
    }
}
