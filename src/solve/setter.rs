//! Setting puzzles that have exactly one solution.

use alloc::format;
use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Solver;
use crate::error::{Error, check_limit};
use crate::property::Property;
use crate::puzzle::Puzzle;
use crate::square::MagicSquare;
use crate::steer::seeded;

/// Beyond this, proving that a solution is the only one is out of reach.
const MAX_BLANKS: u64 = 1024;

/// Steps for one proof of uniqueness in the first attempt. Later attempts allow more.
const STEPS_PER_PROOF: u64 = 1 << 22;

/// What an attempt costs besides its searches, which may be over in a few steps.
const STEPS_PER_ATTEMPT: u64 = 1 << 12;

impl Solver {
    /// Sets a puzzle that has exactly one solution, and gives that solution too.
    ///
    /// The seed picks a square. Clues are then taken out one by one, each only if the solution is
    /// proved to stay the only one under this solver's values and required properties. `clues` says
    /// how many stay. With `None`, half the cells are blank up to order 6, and a third above that.
    ///
    /// The default takes well under a second up to order 10. Fewer clues take sharply longer.
    ///
    /// # Errors
    ///
    /// There is no such square, the values are arbitrary integers, `clues` is below 2 or above n²,
    /// a [limit](Self#limits) is passed, or no puzzle with so few clues is found within the budget
    /// ([`Error::GaveUp`]).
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
        let blank = self.blank(order)?;
        if self.rules.is_worksheet() {
            return Err(Error::invalid("setting a puzzle needs normal values or a pool"));
        }
        let cells = order * order;
        let clues = clues.unwrap_or(if order <= 6 { cells / 2 } else { 2 * cells / 3 });
        let fewest = if order == 1 { 0 } else { 2 };
        if !(fewest..=cells).contains(&clues) {
            return Err(Error::invalid(format!(
                "a puzzle of order {order} with one solution has {fewest} to {cells} clues, not {clues}"
            )));
        }
        check_limit("the number of blanks to set", (cells - clues) as u64, MAX_BLANKS)?;

        let (mut rng, meter) = (seeded(self.seed), &mut self.meter());
        for attempt in 1.. {
            meter.spend(STEPS_PER_ATTEMPT)?;
            let solver = self.clone().seed(rng.random());
            let Some(solution) = solver.find(&blank, None, meter)? else {
                return Err(self.no_square(order));
            };
            let (mut puzzle, mut left) = (Puzzle::from_grid(&solution)?, cells);
            let mut places: Vec<_> = solution.path();
            places.shuffle(&mut rng);
            for place in places {
                if left == clues {
                    break;
                }
                let clue = puzzle[place].take();
                let other = meter.at_most(attempt * STEPS_PER_PROOF, |meter| {
                    solver.find(&puzzle, Some(&solution), meter)
                })?;
                match other {
                    Some(None) => left -= 1,
                    _ => puzzle[place] = clue,
                }
            }
            if left == clues {
                return Ok((puzzle, solution));
            }
        }
        Err(Error::GaveUp)
    }

    fn no_square(&self, order: usize) -> Error {
        let mut required = self.rules.required.iter().chain([&Property::Magic]);
        let kind = required.find_map(|property| property.ruled_out(order));
        let kind = kind.filter(|_| self.rules.pool.is_none()).unwrap_or("such");
        Error::NoSuchSquare { kind, order, nearest: Vec::new() }
    }
}
