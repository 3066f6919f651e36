//! Counting completions.

use alloc::boxed::Box;
use alloc::format;

use super::Solver;
use super::budget::Meter;
use super::census::{self, Census};
use super::completions::{Images, tree_for};
use super::model::Model;
use super::tree::{Search, Step};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::steer::Spend;

/// A count is refused if there are likely to be more than 2⁴⁸ solutions: years of search.
const MOST_SOLUTION_BITS: u32 = 48;

/// With required properties and no clues, it is refused if the free cells can be filled in more
/// than 2⁶⁴ ways. Pruning cuts that down a lot: order 5 has 2⁵⁸.
const MOST_FILLING_BITS: u32 = 64;

/// Steps for which a count that looks hopeless is tried all the same, as a contradiction among the
/// clues may end it at once.
const PROBE: u64 = 1 << 22;

/// Counts one of the independent parts of a search.
type Part<'a> = dyn Fn(usize, &mut Spend) -> Result<u64, Error> + Sync + 'a;

#[derive(Clone, Copy)]
enum Threads {
    One,
    #[cfg(feature = "rayon")]
    All,
}

impl Solver {
    /// Counts the completions of a puzzle. Rotations and reflections count as different.
    ///
    /// # Errors
    ///
    /// As for [`completions`](Self::completions), [`Error::GaveUp`] if the budget runs out, and
    /// [`Error::TooManySquares`] for a count that could never finish.
    ///
    /// ```
    /// let puzzle = "16 3 2 13\n. . . .\n. . . .\n. 15 14 .".parse()?;
    /// assert_eq!(magic_square::Solver::new().count(&puzzle)?, 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn count(&self, puzzle: &Puzzle) -> Result<u64, Error> {
        self.tally(puzzle, Images::All, Threads::One)
    }

    /// Counts all squares of an order up to rotation and reflection.
    ///
    /// All of order 5 takes seconds, by a method that does not build the squares.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), and the order is 0. All of order 6 is
    /// [too many](Error::TooManySquares).
    ///
    /// ```
    /// use magic_square::{Property, Solver};
    ///
    /// assert_eq!(Solver::new().count_squares(4)?, 880);
    /// assert_eq!(Solver::new().require(Property::Ultramagic).count_squares(5)?, 16);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn count_squares(&self, order: usize) -> Result<u64, Error> {
        self.tally(&self.blank(order)?, Images::FrenicleForm, Threads::One)
    }

    /// As [`count`](Self::count), on rayon's threads, which share the budget.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    #[cfg(feature = "rayon")]
    pub fn par_count(&self, puzzle: &Puzzle) -> Result<u64, Error> {
        self.tally(puzzle, Images::All, Threads::All)
    }

    /// As [`count_squares`](Self::count_squares), on rayon's threads, which share the budget.
    ///
    /// # Errors
    ///
    /// As for [`count_squares`](Self::count_squares).
    ///
    /// ```
    /// assert_eq!(magic_square::Solver::new().par_count_squares(4)?, 880);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn par_count_squares(&self, order: usize) -> Result<u64, Error> {
        self.tally(&self.blank(order)?, Images::FrenicleForm, Threads::All)
    }

    fn tally(&self, puzzle: &Puzzle, images: Images, threads: Threads) -> Result<u64, Error> {
        if self.rules.is_worksheet() {
            return Ok(self.forced(puzzle)?.is_some().into());
        }
        let Some(model) = Model::new(puzzle, &self.rules)? else { return Ok(0) };
        let meter = &mut self.meter();
        // Without clues or repeats, each solution of the tree stands for eight different squares.
        let eightfold = !model.has_clues() && model.is_distinct() && model.order > 1;
        let each = if eightfold && images == Images::All { 8 } else { 1 };

        if eightfold && model.is_normal && model.is_plain() && census::ORDERS.contains(&model.order)
        {
            let census = Census::new(model.order);
            let all =
                threads.sum(census.parts(), &|part, spend| census.count(part, spend), meter)?;
            return Ok(all / 8 * each);
        }
        let tree = finite_tree(&model, meter)?;
        let parts = threads.parts();
        let count_part = |_part: usize, spend: &mut Spend| {
            let (mut tree, mut steps, mut count) = (tree.duplicate(), u64::MAX, 0);
            #[cfg(feature = "rayon")]
            tree.keep_to(_part as u64, parts as u64);
            while let Step::Found = tree.advance(&mut steps, spend)? {
                let is_plain = eightfold || model.has_clues();
                count +=
                    if is_plain { each } else { images.of(&model, &tree.cells())?.len() as u64 };
            }
            Ok(count)
        };
        threads.sum(parts, &count_part, meter)
    }
}

impl Threads {
    /// Enough parts to even out their sizes.
    fn parts(self) -> usize {
        match self {
            Self::One => 1,
            #[cfg(feature = "rayon")]
            Self::All => 4 * rayon::current_num_threads() + 1,
        }
    }

    fn sum(self, parts: usize, count: &Part, meter: &mut Meter) -> Result<u64, Error> {
        match self {
            Self::One => (0..parts).map(|part| count(part, &mut |steps| meter.spend(steps))).sum(),
            #[cfg(feature = "rayon")]
            Self::All => {
                use rayon::prelude::*;

                let meter = std::sync::Mutex::new(meter);
                let pay = |steps| meter.lock().map_err(|_| Error::GaveUp)?.spend(steps);
                let count_part = |part| {
                    let mut owed = 0;
                    let found = count(part, &mut |steps| {
                        owed += steps;
                        if owed < super::budget::STEPS_PER_CHECK {
                            Ok(())
                        } else {
                            pay(core::mem::take(&mut owed))
                        }
                    });
                    pay(owed).and(found)
                };
                (0..parts).into_par_iter().with_max_len(1).map(count_part).sum()
            }
        }
    }
}

/// The tree of a puzzle, unless going through all of it is hopeless.
pub(super) fn finite_tree(model: &Model, meter: &mut Meter) -> Result<Box<dyn Search>, Error> {
    let refuse = |reason| Error::TooManySquares { order: model.order, reason };
    let solutions = solution_bits(model);
    let too_many =
        || refuse(format!("there are likely to be more than 10^{} of them", solutions * 3 / 10));
    let is_vast = model.is_plain() && solutions > MOST_SOLUTION_BITS;
    let tree = match tree_for(model, meter) {
        Err(Error::LimitExceeded { .. }) if is_vast => return Err(too_many()),
        Err(Error::LimitExceeded { .. }) if !model.has_clues() && model.is_normal => {
            return Err(refuse(format!("all {} cells are open", model.blank_count)));
        }
        tree => tree?,
    };
    let free = tree.freedom().unwrap_or(model.blank_count.saturating_sub(2 * model.order));
    let fillings = arrangement_bits(model.values.len(), free);
    let refusal = if is_vast {
        too_many()
    } else if !model.is_plain() && !model.has_clues() && fillings > MOST_FILLING_BITS {
        refuse(format!(
            "{free} cells are free, and can be filled in more than 10^{} ways",
            fillings * 3 / 10
        ))
    } else {
        return Ok(tree);
    };
    let (mut probe, mut steps) = (tree.duplicate(), PROBE);
    loop {
        match probe.advance(&mut steps, &mut |steps| meter.spend(steps))? {
            Step::Found => {}
            Step::Exhausted => return Ok(tree),
            Step::Paused => return Err(refusal),
        }
    }
}

/// A low estimate of log₂ of the number of solutions: of all arrangements, each line is taken to
/// let through one in span · √n.
fn solution_bits(model: &Model) -> u32 {
    let span = model.values.last().map_or(0, |last| last - model.values[0]) as u64 + 1;
    let lines = (2 * model.order as u64 + 1).min(model.blank_count as u64);
    let filtered = lines * (2 * sixteenths(span) + sixteenths(model.order as u64)) / 32;
    // Copies of one value do not tell arrangements apart.
    let runs = model.values.chunk_by(|a, b| a == b);
    let repeats: u32 = runs.map(|run| arrangement_bits(run.len(), run.len())).sum();
    arrangement_bits(model.values.len(), model.blank_count)
        .saturating_sub(filtered as u32 + repeats)
}

/// log₂ of the number of ways to put `values` different values in `cells` cells, rounded down.
fn arrangement_bits(values: usize, cells: usize) -> u32 {
    ((values - cells + 1..=values).map(|choices| sixteenths(choices as u64)).sum::<u64>() / 16)
        as u32
}

/// 16 · log₂ x, near enough, by a straight line between powers of 2.
fn sixteenths(x: u64) -> u64 {
    let whole = x.ilog2();
    16 * u64::from(whole) + ((x << 4) >> whole) - 16
}
