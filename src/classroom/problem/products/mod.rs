//! Puzzles whose lines all have the same product.
//!
//! Multiplying numbers adds the exponents of their primes, so the absolute values form a puzzle of
//! sums. `sizes` solves it for each prime when the numbers are arbitrary, and `codes` solves it for
//! all the primes at once when they come from a list. `signs` then finds the signs.

mod codes;
mod factors;
mod signs;
mod sizes;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::search::Flow;
use super::task::{Solution, Task};
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::solver::count::Threads;
use crate::text::Fraction;
use codes::Codes;

/// A callback that receives the cells of each solution, and returns whether to continue.
type Visit<'a> = dyn FnMut(&[Fraction], &mut Meter) -> Flow + 'a;

impl Task<'_> {
    pub fn find_by_products(
        &self,
        other_than: Option<&Solution>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>, Error> {
        let codes = self.codes(meter)?;
        if let Some(codes) = &codes
            && codes.are_all_positive
        {
            let known = other_than.map(|known| codes.encode(known)).transpose()?;
            let found = codes.solver.find(&codes.puzzle, known.as_ref(), meter)?;
            return found.map(|square| self.solution(&codes.decode(&square))).transpose();
        }
        let mut found = None;
        let _ = self.each_solution(codes.as_ref(), meter, &mut |cells, _| {
            if other_than.is_some_and(|known| known.numbers().eq(cells.iter().copied())) {
                return Ok(ControlFlow::Continue(()));
            }
            found = Some(self.solution(cells)?);
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    pub fn count_by_products(&self, threads: Threads, meter: &mut Meter) -> Result<u64, Error> {
        let codes = self.codes(meter)?;
        if let Some(codes) = &codes
            && codes.are_all_positive
        {
            return codes.solver.count_within(&codes.puzzle, threads, meter);
        }
        let mut count = 0;
        let _ = self.each_solution(codes.as_ref(), meter, &mut |_, _| {
            count += 1;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(count)
    }

    /// Checks the clues, and encodes the list if there is one.
    fn codes(&self, meter: &mut Meter) -> Result<Option<Codes>, Error> {
        self.check_clues()?;
        self.list()?.map(|pool| Codes::new(self, &pool, meter)).transpose()
    }

    /// Goes through the solutions for the absolute values, and through the signs for each of them.
    fn each_solution(&self, codes: Option<&Codes>, meter: &mut Meter, visit: &mut Visit) -> Flow {
        let Some(codes) = codes else {
            let sizes = sizes::forced(self, meter)?;
            let Some(sizes) = sizes.iter().copied().collect::<Option<Vec<_>>>() else {
                signs::check(self, meter)?;
                return Err(self.free_cells(&sizes));
            };
            return signs::each_choice(self, &sizes, meter, visit);
        };
        let mut completions = codes.solver.completions_within(&codes.puzzle, meter)?;
        while let Some(square) = completions.next_within(meter)? {
            if signs::each_choice(self, &codes.decode(&square), meter, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn free_cells(&self, sizes: &[Option<Fraction>]) -> Error {
        let n = self.order();
        let free = (0..n * n).filter(|&at| sizes[at].is_none());
        Error::too_few_clues(free.map(|at| (at / n, at % n)).collect())
    }

    /// Picks one of the `open` cells with letters whose absolute value the products force, and
    /// returns its two possible values.
    pub fn candidates_by_products(
        &self,
        open: &[usize],
        meter: &mut Meter,
    ) -> Result<(usize, Vec<Fraction>), Error> {
        let sizes = sizes::forced(self, meter)?;
        for &at in open {
            if let Some(size) = sizes[at] {
                return Ok((at, [size, size.negated()].into()));
            }
        }
        for (at, cell) in self.ties {
            if open.contains(at) && cell.terms.len() > 1 {
                return Err(Error::invalid(format!(
                    "a product with {cell} in it is not linear, and the other cells do not give its value: give more clues, or a list of the numbers"
                )));
            }
        }
        Err(self.free_cells(&sizes))
    }

    /// A short reason why a task of products has no solution.
    pub fn obstacle_to_products(&self, meter: &mut Meter) -> Result<Option<String>, Error> {
        let sizes = match signs::check(self, meter).and_then(|()| sizes::forced(self, meter)) {
            Err(Error::NoSolution { reason, .. }) => return Ok(reason),
            result => result?,
        };
        for (at, size) in sizes.into_iter().enumerate() {
            if let Some(size) = size
                && self.supply(size) + self.supply(size.negated()) == 0
            {
                let (row, column) = (at / self.order() + 1, at % self.order() + 1);
                return Ok(Some(format!(
                    "the products force {size} in row {row}, column {column}, which is not among the numbers"
                )));
            }
        }
        Ok(None)
    }
}
