//! Finding and counting the solutions of a task, by the engine that its rules call for.
//!
//! Letters are dealt with first: [`Task::each_case`] gives their cells each possible value. What is
//! left is a puzzle of sums for the [`Solver`](crate::Solver), or a puzzle of products.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::task::{Solution, Task};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::Outcome;
use crate::search::budget::{Limited, Meter};
use crate::search::solver::count::Threads;
use crate::search::solver::lattice;
use crate::square::MagicSquare;
use crate::text::{Format, Fraction, Writer};
use crate::verify::lines::Operation;

/// The steps that may go into a short reason why there is no solution.
const STEPS_FOR_A_REASON: u64 = 1 << 26;

/// The result of one step of an enumeration, which says whether to go on.
pub(super) type Flow = Result<ControlFlow<()>, Error>;

impl Task<'_> {
    /// Finds a solution, or returns an [`Error::NoSolution`] that says why there is none.
    pub fn solve(&self, meter: &mut Meter) -> Result<Solution, Error> {
        match self.find(None, meter)? {
            Some(solution) => Ok(solution),
            None => {
                let reason = self.obstacle(meter);
                Err(self.no_solution(reason.unwrap_or("no square has these clues".into())))
            }
        }
    }

    /// Finds a solution that differs from `other_than`. If there is none, it returns either `None`,
    /// or an [`Error::NoSolution`] if the reason is already known.
    pub fn find(
        &self,
        other_than: Option<&Solution>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>, Error> {
        let mut found = None;
        let _ = self.each_case(meter, &mut |case, meter| {
            found = match case.operation {
                Operation::Sum => case.find_by_sums(other_than, meter)?,
                Operation::Product => case.find_by_products(other_than, meter)?,
            };
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }

    pub fn count(&self, threads: Threads, meter: &mut Meter) -> Result<u64, Error> {
        let mut count = 0;
        let result = self.each_case(meter, &mut |case, meter| {
            count += match case.operation {
                Operation::Product => case.count_by_products(threads, meter)?,
                Operation::Sum if case.numbers.is_list() => {
                    let counted = case.solver()?.count_within(&case.puzzle, threads, meter);
                    counted.map_err(|error| case.in_user_numbers(error))?
                }
                Operation::Sum => case.find_by_sums(None, meter)?.is_some().into(),
            };
            Ok(ControlFlow::Continue(()))
        });
        match result {
            Ok(_) | Err(Error::NoSolution { .. }) => Ok(count),
            Err(error) => Err(error),
        }
    }

    fn find_by_sums(
        &self,
        other_than: Option<&Solution>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>, Error> {
        if !self.numbers.is_list() {
            let only = self.solve_line_sums(meter)?;
            return Ok(only.filter(|only| !only.is_same_as(other_than)));
        }
        // A list fixes the unit, so the known solution is already in counts of the same unit.
        let known = other_than.map(|known| MagicSquare::from_magic(known.grid.clone()));
        let found = self.solver()?.find(&self.puzzle, known.as_ref(), meter);
        let found = found.map_err(|error| self.in_user_numbers(error))?;
        Ok(found.map(|square| Solution { grid: square.into_grid(), unit: self.unit }))
    }

    /// Solves the line equations, in a finer unit if they need one.
    fn solve_line_sums(&self, meter: &mut Meter) -> Result<Option<Solution>, Error> {
        let solver = self.solver()?;
        match solver
            .solve_within(&self.puzzle, meter)
            .map_err(|error| self.in_user_numbers(error))?
        {
            Outcome::Solved(square) => {
                return Ok(Some(Solution { grid: square.into_grid(), unit: self.unit }));
            }
            Outcome::TooFewClues { free, forced, sum } => {
                return Err(Error::TooFewClues { free, notes: self.what_is_forced(&forced, sum)? });
            }
            Outcome::GaveUp => return Err(Error::GaveUp),
            Outcome::Impossible => {}
        }
        match self.in_finer_unit(meter)? {
            Some(finer) => finer.solve_line_sums(meter),
            None => Ok(None),
        }
    }

    /// The same task in a finer unit, if the line equations have solutions only in such a unit.
    fn in_finer_unit(&self, meter: &mut Meter) -> Result<Option<Self>, Error> {
        let denominator = match lattice::forced(&self.puzzle, &self.solver()?.rules, meter)? {
            Some(forced) if !forced.is_whole() => forced.denominator * self.unit.denominator,
            _ => return Ok(None),
        };
        let Some(denominator) = denominator.to_i64() else {
            return Err(Error::invalid(format!(
                "the answer needs the denominator {denominator}, which does not fit 64 bits"
            )));
        };
        let mut finer = self.clone();
        finer.measure(Fraction { denominator, ..self.unit })?;
        Ok(Some(finer))
    }

    fn what_is_forced(&self, forced: &Puzzle, sum: Option<i128>) -> Result<Vec<String>, Error> {
        let mut notes = Vec::new();
        if let Some(sum) = sum {
            notes.push(format!("the sum is {}", self.unit.format_multiple(sum)));
        }
        if *forced != self.puzzle {
            let table = Writer::new(Format::Table).unit(self.unit).render(forced)?;
            notes.push(format!("the sums force these cells:\n{}", table.trim_end()));
        }
        Ok(notes)
    }

    /// A short reason why there is no solution, if one is quick to find.
    pub fn obstacle(&self, meter: &mut Meter) -> Option<String> {
        let search = |meter: &mut Meter| match self.operation {
            Operation::Sum => self.obstacle_to_sums(meter),
            Operation::Product => self.obstacle_to_products(meter),
        };
        match meter.at_most(STEPS_FOR_A_REASON, search) {
            Ok(Limited::Finished(reason)) => reason,
            _ => None,
        }
    }

    fn obstacle_to_sums(&self, meter: &mut Meter) -> Result<Option<String>, Error> {
        if !self.numbers.is_list()
            && let Some(finer) = self.in_finer_unit(meter)?
        {
            return finer.obstacle_to_sums(meter);
        }
        let obstacle = self.solver()?.obstacle_within(&self.puzzle, meter)?;
        Ok(obstacle.map(|obstacle| obstacle.describe(|count| self.unit.format_multiple(count))))
    }
}

impl Solution {
    pub fn is_same_as(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| self.numbers().eq(other.numbers()))
    }
}
