//! A problem whose rules are settled, scaled to integers.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::rules::{Rules, ZERO};
use super::{LetterRole, Numbers, Problem};
use crate::classroom::expression::Expression;
use crate::classroom::pool::{Pool, count_of};
use crate::classroom::quantity::Quantity;
use crate::classroom::total::Total;
use crate::error::{Error, check_limit};
use crate::grid::{Grid, Puzzle};
use crate::search::Solver;
use crate::search::solver::rules::invalid_clue;
use crate::support::memory;
use crate::text::Fraction;
use crate::text::number::Notation;
use crate::verify::lines::Operation;
use crate::verify::{Property, Values};

const MAX_ORDER_OF_PRODUCTS: u64 = 30;

#[derive(Clone)]
pub(super) struct Task<'a> {
    /// The cells that are known, as counts of the unit.
    pub puzzle: Puzzle,
    /// 1 over a denominator. A stated sum and the numbers of a list are also multiples of it.
    pub unit: Fraction,
    pub operation: Operation,
    pub target: Option<Fraction>,
    /// A list includes the clues.
    pub numbers: Numbers,
    pub required: Vec<Property>,
    /// The cells that algebra ties together. If one is known, that is an equation for its letters.
    pub ties: &'a [(usize, Expression)],
    pub seed: u64,
}

/// A full square whose cells are counts of a unit.
#[derive(Clone, Debug)]
pub(super) struct Solution {
    pub grid: Grid<i64>,
    pub unit: Fraction,
}

impl Problem {
    /// The task for the original clues. If the rules do not say which numbers to use, it allows any.
    pub(super) fn task(&self, rules: &Rules) -> Result<Task<'_>, Error> {
        if let Some(error) = &self.unclear_extent {
            return Err(error.clone());
        }
        check_limit("the order to solve", self.order as u64, Solver::MAX_ORDER as u64)?;
        let marks = self.blank_marks();
        let mut cells = memory::with_capacity(self.clues.len() as u64)?;
        for (at, count) in self.clue_counts(&marks).enumerate() {
            let Some(count) = count else {
                cells.push(None);
                continue;
            };
            if self.filled.contains_key(&at) {
                return Err(self.changed_clue(at, self.clues.times(count)));
            }
            cells
                .push(Some(i64::try_from(count).map_err(|_| self.clues.times(count).too_large())?));
        }
        let mut task = Task {
            puzzle: Puzzle::from_vec(self.order, cells)?,
            unit: self.unit(),
            operation: rules.operation,
            target: rules.target,
            numbers: Numbers::Any,
            required: rules.required.clone(),
            ties: if self.letter_role == LetterRole::Algebra { &self.letters } else { &[] },
            seed: self.settings.seed,
        };
        match (rules.operation, rules.target) {
            (Operation::Sum, Some(sum)) => task.measure(sum)?,
            (Operation::Sum, None) => {}
            (Operation::Product, _) => {
                check_limit(
                    "the order of a puzzle of products",
                    self.order as u64,
                    MAX_ORDER_OF_PRODUCTS,
                )?;
            }
        }
        match &rules.numbers {
            Some(Numbers::List(pool)) => task.use_list(self.whole_list(pool, &marks)?)?,
            Some(numbers) => task.numbers = numbers.clone(),
            None if task.operation == Operation::Product && task.is_positive() => {
                task.numbers = Numbers::Positive;
            }
            None => {}
        }
        Ok(task)
    }
}

impl Task<'_> {
    pub fn order(&self) -> usize {
        self.puzzle.order()
    }

    pub fn cell_count(&self) -> usize {
        self.puzzle.as_slice().len()
    }

    /// The number in a cell, by its place in reading order.
    pub fn number(&self, at: usize) -> Option<Fraction> {
        let count = self.puzzle.as_slice()[at]?;
        Some(Fraction::new(count.into(), self.unit.denominator, self.unit.notation))
    }

    /// Whether nothing in the problem has a minus sign.
    fn is_positive(&self) -> bool {
        let in_ties = self.ties.iter().flat_map(|(_, cell)| cell.terms.values());
        self.puzzle.as_slice().iter().flatten().all(|&clue| clue >= 0)
            && in_ties.chain(&self.target).all(|number| number.numerator > 0)
    }

    /// Makes the unit small enough that `number` is a multiple of it. The notation stays, if the clues
    /// have one.
    pub fn measure(&mut self, number: Fraction) -> Result<(), Error> {
        let mut unit = self.unit.common_unit(number)?;
        if self.unit.notation != Notation::Whole {
            unit.notation = self.unit.notation;
        } else if unit.denominator == 1 {
            unit.notation = Notation::Whole;
        }
        if unit != self.unit {
            let n = self.order();
            for at in 0..n * n {
                if let Some(clue) = self.number(at) {
                    self.puzzle[(at / n, at % n)] = Some(count_of(clue, unit)?);
                }
            }
        }
        self.unit = unit;
        Ok(())
    }

    pub fn use_list(&mut self, pool: Pool) -> Result<(), Error> {
        self.measure(pool.unit())?;
        // The solver knows more about normal squares than about a list of the same numbers.
        self.numbers =
            if pool.is_normal(self.cell_count()) { Numbers::Normal } else { Numbers::List(pool) };
        Ok(())
    }

    /// Fills in cells, by their places in reading order.
    pub fn fill(
        &mut self,
        cells: impl IntoIterator<Item = (usize, Fraction)>,
    ) -> Result<(), Error> {
        let n = self.order();
        for (at, number) in cells {
            self.measure(number)?;
            self.puzzle[(at / n, at % n)] = Some(count_of(number, self.unit)?);
        }
        Ok(())
    }

    /// The list that the cells come from, in the unit of the task, unless the numbers are arbitrary.
    pub fn list(&self) -> Result<Option<Pool>, Error> {
        self.numbers.list(self.cell_count())?.map(|pool| pool.in_units(self.unit)).transpose()
    }

    /// The integer-level solver for a task of sums.
    pub fn solver(&self) -> Result<Solver, Error> {
        let mut solver = Solver::new().seed(self.seed);
        solver.rules.required.clone_from(&self.required);
        if let Some(sum) = self.target {
            solver = solver.sum(sum.in_units(self.unit).ok_or_else(|| sum.too_large())?);
        }
        if self.numbers == Numbers::Normal && self.unit == Fraction::ONE {
            return Ok(solver);
        }
        Ok(match self.list()? {
            Some(pool) => solver.numbers(&pool),
            None if self.numbers == Numbers::Distinct => solver.values(Values::Distinct),
            None => solver.values(Values::Any),
        })
    }

    /// Rewrites the counts in an error from the solver as the user's numbers.
    pub fn in_user_numbers(&self, mut error: Error) -> Error {
        match &mut error {
            Error::InvalidClue { value, written, reason, .. } => {
                *written = self.unit.format_multiple((*value).into());
                let is_whole = *value % self.unit.denominator == 0;
                if self.numbers == Numbers::Normal && !is_whole {
                    *reason = "is not a whole number".into();
                }
            }
            Error::CellOverflow { value, .. } if self.unit != Fraction::ONE => {
                return Fraction::new(*value, self.unit.denominator, self.unit.notation)
                    .too_large();
            }
            _ => {}
        }
        error
    }

    /// How many cells may hold a number.
    pub fn supply(&self, number: Fraction) -> usize {
        if self.operation == Operation::Product && number.numerator == 0 {
            return 0;
        }
        self.numbers.copies(number, self.cell_count())
    }

    /// Fails on the first known cell whose number is not allowed, or is used too often.
    pub fn check_clues(&self) -> Result<(), Error> {
        let mut used = BTreeMap::new();
        for at in 0..self.cell_count() {
            let Some(number) = self.number(at) else { continue };
            let uses = used.entry(number).or_insert(0);
            *uses += 1;
            let reason = match self.supply(number) {
                supply if *uses <= supply => continue,
                0 if self.operation == Operation::Product && number.numerator == 0 => ZERO.into(),
                0 => format!("is not among {}", self.numbers.describe(self.cell_count())),
                _ => "repeats an earlier one".into(),
            };
            return Err(self.bad_clue(at, &reason));
        }
        Ok(())
    }

    pub fn bad_clue(&self, at: usize, reason: &str) -> Error {
        let count = self.puzzle.as_slice()[at].unwrap_or(0);
        self.in_user_numbers(invalid_clue(self.order(), at, count, reason))
    }

    /// The error for a task that is proved to have no solution.
    pub fn no_solution(&self, reason: impl Into<String>) -> Error {
        let mut values = self.numbers.describe(self.cell_count());
        for property in &self.required {
            values += &format!(", if it is {property}");
        }
        Error::NoSolution { values, reason: Some(reason.into()) }
    }

    /// The solution that has these cells.
    pub fn solution(&self, cells: &[Fraction]) -> Result<Solution, Error> {
        let mut full = self.clone();
        full.fill(cells.iter().copied().enumerate())?;
        let counts = full.puzzle.as_slice().iter().flatten().copied().collect();
        Ok(Solution { grid: Grid::from_vec(self.order(), counts)?, unit: full.unit })
    }
}

impl Numbers {
    /// The list that the cells come from, unless the numbers are arbitrary.
    pub fn list(&self, cell_count: usize) -> Result<Option<Pool>, Error> {
        match self {
            Self::Normal => Pool::consecutive(Fraction::ONE, cell_count.into()).map(Some),
            Self::List(pool) => Ok(Some(pool.clone())),
            Self::Distinct | Self::Any | Self::Positive => Ok(None),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Normal | Self::List(_))
    }

    /// How many cells may hold a number.
    pub fn copies(&self, number: Fraction, cell_count: usize) -> usize {
        match self {
            Self::Normal => {
                number.whole().is_some_and(|whole| (1..=cell_count as i128).contains(&whole)).into()
            }
            Self::List(pool) => pool.copies(number),
            Self::Distinct => 1,
            Self::Positive if number.numerator <= 0 => 0,
            Self::Any | Self::Positive => cell_count,
        }
    }

    pub fn describe(&self, cell_count: usize) -> String {
        match self {
            Self::Normal => format!("the numbers 1 to {cell_count}"),
            Self::List(_) => "the listed numbers".to_string(),
            Self::Distinct => "distinct numbers".to_string(),
            Self::Any => "any numbers".to_string(),
            Self::Positive => "positive numbers".to_string(),
        }
    }
}

impl Solution {
    pub fn number(&self, at: usize) -> Fraction {
        let count = self.grid.as_slice()[at];
        Fraction::new(count.into(), self.unit.denominator, self.unit.notation_of_multiples())
    }

    pub fn numbers(&self) -> impl Iterator<Item = Fraction> {
        (0..self.grid.as_slice().len()).map(|at| self.number(at))
    }

    /// The sum or the product of each line.
    pub fn constant(&self, operation: Operation) -> Quantity {
        let n = self.grid.order();
        Total::of(operation, self.grid[0].iter().copied()).quantity(n, self.unit)
    }
}
