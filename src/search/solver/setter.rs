//! Creating puzzles that have exactly one solution.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use rand::RngExt;

use super::model::Model;
use super::pool::Runs;
use super::rules::Engine;
use super::settings::Solver;
use super::{portfolio, staircase};
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::budget::{Limited, Meter};
use crate::search::seed::{Rng, seeded};
use crate::square::MagicSquare;
use crate::support::memory;

/// With more blanks than this, the solver could not complete the puzzle in reasonable time.
const MAX_BLANKS: u64 = 1024;

/// The most steps for one proof of uniqueness in the first attempt. Later attempts allow more.
const STEPS_PER_PROOF: u64 = 1 << 22;

/// The cost of an attempt apart from its searches, which may take only a few steps.
const STEPS_PER_ATTEMPT: u64 = 1 << 12;

/// Up to this order, half of the cells are blank by default.
const MAX_HALF_BLANK_ORDER: usize = 6;

/// Up to this order, a third of the cells are blank by default. Above it, that many blanks in each line
/// would make the proofs too slow.
const MAX_THIRD_BLANK_ORDER: usize = 10;

/// How many staircases are tried in one square before proofs take over.
const STAIRCASES_PER_SQUARE: usize = 64;

/// The decision on a clue that has just been removed.
pub(crate) enum Removal {
    /// The clue is put back.
    Refused,
    Accepted,
    /// The removal is accepted, and no more clues are removed.
    Last,
}

/// Tries to remove each clue of a full puzzle once, in random order, and lets `judge` decide. Returns
/// whether it reached [`Removal::Last`].
///
/// Fewer clues only allow more solutions, so a clue that had to stay is not worth trying again.
pub(crate) fn remove_clues(
    puzzle: &mut Puzzle,
    rng: &mut Rng,
    judge: &mut dyn FnMut(&Puzzle) -> Result<Removal, Error>,
) -> Result<bool, Error> {
    let order = puzzle.order();
    let mut untried: Vec<u32> = memory::with_capacity((order * order) as u64)?;
    untried.extend(0..(order * order) as u32);
    while !untried.is_empty() {
        let at = untried.swap_remove(rng.random_range(0..untried.len())) as usize;
        let place = (at / order, at % order);
        let clue = puzzle[place].take();
        match judge(puzzle)? {
            Removal::Refused => puzzle[place] = clue,
            Removal::Accepted => {}
            Removal::Last => return Ok(true),
        }
    }
    Ok(false)
}

impl Solver {
    /// Creates a puzzle that has exactly one solution, and returns it together with that solution.
    ///
    /// The seed picks a square. A clue is then removed only if the solution is proved to stay unique
    /// under this solver's values and required properties. `clues` is the number that remain. With
    /// `None`, half of the cells are blank up to order 6, and a third up to order 10. Above that, 3n
    /// cells are blank, but never more than 1,024.
    ///
    /// With the default number of blanks, this takes only a little longer than
    /// [`random`](crate::random), unless a pool has more values than the square has cells. More blanks
    /// take much longer.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - there is no square with these rules ([`Error::NoSuchSquare`]);
    /// - the values are arbitrary integers, or `clues` is below 2 or above n²
    ///   ([`Error::InvalidArgument`]);
    /// - the puzzle exceeds a [limit](Self#limits) ([`Error::LimitExceeded`]);
    /// - no puzzle with so few clues is found within the budget ([`Error::GaveUp`]).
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
        let clues = clues.unwrap_or(cells - default_blanks(order));
        check_clue_count(order, clues)?;
        let blanks = cells - clues;
        check_limit("the number of blanks to set", blanks as u64, MAX_BLANKS)?;

        // Each proof needs the pool again, so its ranges are expanded only once, here.
        let mut rules = self.rules.clone();
        if rules.pool.is_some() {
            let listed = rules.numbers(order, meter)?;
            rules.pool = Some(Ok(Arc::new(Runs { listed, ranges: Vec::new() })));
        }
        let mut rng = seeded(self.settings.seed);
        let Some(model) = Model::new(&blank, &rules, meter)? else {
            return Err(self.no_square(order));
        };
        let suits_staircase = order > MAX_THIRD_BLANK_ORDER
            && blanks <= staircase::max_blanks(order)
            && model.uses_all_values();
        for attempt in 1.. {
            meter.spend(STEPS_PER_ATTEMPT)?;
            let seed = rng.random();
            let Some(solution) = portfolio::find(&model, None, seed, meter)? else {
                return Err(self.no_square(order));
            };
            meter.spend(2 * cells as u64)?;
            let mut puzzle = Puzzle::from_grid(&solution)?;
            if blanks == 0 {
                return Ok((puzzle, solution));
            }
            if suits_staircase && blank_staircase(&mut puzzle, &solution, blanks, &mut rng, meter)?
            {
                return Ok((puzzle, solution));
            }
            let mut removed = 0;
            let mut judge = |puzzle: &Puzzle| {
                let prove_unique = |meter: &mut Meter| match Model::new(puzzle, &rules, meter)? {
                    Some(model) => portfolio::is_only(&model, &solution, seed, meter),
                    None => Ok(false),
                };
                let proof = meter.at_most(attempt * STEPS_PER_PROOF, prove_unique)?;
                if !matches!(proof, Limited::Finished(true)) {
                    return Ok(Removal::Refused);
                }
                removed += 1;
                Ok(if removed == blanks { Removal::Last } else { Removal::Accepted })
            };
            if remove_clues(&mut puzzle, &mut rng, &mut judge)? {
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

/// Blanks `count` cells of a full puzzle without a search, and returns whether that worked.
fn blank_staircase(
    puzzle: &mut Puzzle,
    solution: &MagicSquare<i64>,
    count: usize,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<bool, Error> {
    for _ in 0..STAIRCASES_PER_SQUARE {
        if let Some(places) = staircase::blanks(solution, count, rng, meter)? {
            for place in places {
                puzzle[place] = None;
            }
            return Ok(true);
        }
    }
    Ok(false)
}

pub(crate) fn default_blanks(order: usize) -> usize {
    let cells = order * order;
    if order <= MAX_HALF_BLANK_ORDER {
        cells.div_ceil(2)
    } else if order <= MAX_THIRD_BLANK_ORDER {
        cells.div_ceil(3)
    } else {
        staircase::max_blanks(order).min(MAX_BLANKS as usize)
    }
}

/// Returns an error if no puzzle with exactly one solution can have this number of clues.
pub(crate) fn check_clue_count(order: usize, clues: usize) -> Result<(), Error> {
    let cells = order * order;
    let fewest = if order == 1 { 0 } else { 2 };
    if !(fewest..=cells).contains(&clues) {
        return Err(Error::invalid(format!(
            "a puzzle of order {order} with one solution has {fewest} to {cells} clues, not {clues}"
        )));
    }
    Ok(())
}
