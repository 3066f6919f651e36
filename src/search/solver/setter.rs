//! Setting puzzles that have exactly one solution.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use rand::RngExt;

use super::model::Model;
use super::pool::Runs;
use super::portfolio;
use super::rules::Engine;
use super::settings::Solver;
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::budget::Limited;
use crate::search::seed::seeded;
use crate::square::MagicSquare;
use crate::support::memory;

/// Beyond this, proving that a solution is the only one is out of reach.
const MAX_BLANKS: u64 = 1024;

/// Steps for one proof of uniqueness in the first attempt. Later attempts allow more.
const STEPS_PER_PROOF: u64 = 1 << 22;

/// What an attempt costs besides its searches, which may be over in a few steps.
const STEPS_PER_ATTEMPT: u64 = 1 << 12;

/// Up to this order, half of the cells are blank by default.
const MAX_HALF_BLANK_ORDER: usize = 6;

/// Up to this order, a third are. Above it, proofs with so many blanks to a line take too long.
const MAX_THIRD_BLANK_ORDER: usize = 10;

/// The blanks that a row then has by default, on average.
const BLANKS_PER_ROW: usize = 3;

impl Solver {
    /// Sets a puzzle that has exactly one solution, and gives that solution too.
    ///
    /// The seed picks a square. Clues are then taken out one by one, each only if the solution is
    /// proved to stay the only one under this solver's values and required properties. `clues` says
    /// how many stay. With `None`, half the cells are blank up to order 6, and a third up to
    /// order 10. Above that, 3n are blank, but never more than 1,024.
    ///
    /// The default takes well under a second up to order 30. Fewer clues take sharply longer.
    ///
    /// # Errors
    ///
    /// There is no such square, the values are arbitrary integers, `clues` is below 2 or above n²,
    /// a [limit](Self#limits) is passed, or no puzzle with so few clues is found within the budget
    /// ([`Error::GaveUp`]).
    ///
    /// # Examples
    ///
    /// ```
    /// let solver = magic_square::Solver::new().seed(7);
    /// let (puzzle, solution) = solver.puzzle(4, Some(6))?;
    /// assert_eq!(puzzle.clue_count(), 6);
    /// assert_eq!(solver.solve(&puzzle)?.into_square(), Some(solution));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn puzzle(
        &self,
        order: usize,
        clues: Option<usize>,
    ) -> Result<(Puzzle, MagicSquare<i64>), Error> {
        let meter = &mut self.meter();
        let blank = self.blank(order)?;
        if self.rules.engine() != Engine::Search {
            return Err(Error::invalid("setting a puzzle needs normal values or a pool"));
        }
        let cells = order * order;
        let clues = clues.unwrap_or(default_clues(order));
        let fewest = if order == 1 { 0 } else { 2 };
        if !(fewest..=cells).contains(&clues) {
            return Err(Error::invalid(format!(
                "a puzzle of order {order} with one solution has {fewest} to {cells} clues, not {clues}"
            )));
        }
        check_limit("the number of blanks to set", (cells - clues) as u64, MAX_BLANKS)?;

        // Each proof needs the pool again, so its ranges are written out once.
        let mut rules = self.rules.clone();
        if rules.pool.is_some() {
            let listed = rules.numbers(order, meter)?;
            rules.pool = Some(Ok(Arc::new(Runs { listed, ranges: Vec::new() })));
        }
        let mut rng = seeded(self.settings.seed);
        let Some(model) = Model::new(&blank, &rules, meter)? else {
            return Err(self.no_square(order));
        };
        for attempt in 1.. {
            meter.spend(STEPS_PER_ATTEMPT)?;
            let seed = rng.random();
            let Some(solution) = portfolio::find(&model, None, seed, meter)? else {
                return Err(self.no_square(order));
            };
            meter.spend(cells as u64)?;
            let mut puzzle = Puzzle::from_grid(&solution)?;
            meter.spend(cells as u64)?;
            let mut left = cells;
            let mut untried: Vec<u32> = memory::with_capacity(cells as u64)?;
            untried.extend(0..cells as u32);
            // Fewer clues only add solutions, so a clue that has to stay is not tried again.
            while left > clues && !untried.is_empty() {
                let at = untried.swap_remove(rng.random_range(0..untried.len())) as usize;
                let place = (at / order, at % order);
                let clue = puzzle[place].take();
                let is_unique =
                    meter.at_most(attempt * STEPS_PER_PROOF, |meter| {
                        match Model::new(&puzzle, &rules, meter)? {
                            Some(model) => portfolio::is_only(&model, &solution, seed, meter),
                            None => Ok(false),
                        }
                    })?;
                match is_unique {
                    Limited::Finished(true) => left -= 1,
                    Limited::Finished(false) | Limited::OutOfSteps => puzzle[place] = clue,
                }
            }
            if left == clues {
                return Ok((puzzle, solution));
            }
        }
        Err(Error::GaveUp)
    }

    /// The error for an order at which a search has shown that there is no square.
    pub(crate) fn no_square(&self, order: usize) -> Error {
        let kind = match self.rules.ruled_out(order) {
            Some(kind) if self.rules.pool.is_none() => kind,
            _ => "such",
        };
        Error::NoSuchSquare { kind, order, nearest: Vec::new() }
    }
}

fn default_clues(order: usize) -> usize {
    let cells = order * order;
    if order <= MAX_HALF_BLANK_ORDER {
        cells / 2
    } else if order <= MAX_THIRD_BLANK_ORDER {
        2 * cells / 3
    } else {
        cells - (BLANKS_PER_ROW * order).min(MAX_BLANKS as usize)
    }
}
