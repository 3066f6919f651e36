//! Counting completions.

use super::census::Census;
use super::images::Images;
use super::settings::{Prepared, Solver};
use super::size::finite_tree;
use super::tree::{Orbits, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::search::budget::Spend;

/// The steps for each cell that it costs to lay out the images of a square and compare them.
const STEPS_PER_IMAGE_CELL: u64 = 8;

/// Counts one of the independent parts of a search.
type Part<'a> = dyn Fn(usize, &mut Spend) -> Result<u64, Error> + Sync + 'a;

#[derive(Clone, Copy)]
pub(crate) enum Threads {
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
    /// # Examples
    ///
    /// ```
    /// let puzzle = "16 3 2 13\n. . . .\n. . . .\n. 15 14 .".parse()?;
    /// assert_eq!(magic_square::Solver::new().count(&puzzle)?, 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn count(&self, puzzle: &Puzzle) -> Result<u64, Error> {
        self.count_within(puzzle, Threads::One, &mut self.meter())
    }

    /// Counts all squares of an order up to rotation and reflection.
    ///
    /// All of order 5 takes seconds, by a method that does not build the squares. With required
    /// properties, the search uses the further symmetries of their sums, so the most-perfect squares
    /// of order 8 are within reach too.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), and the order is 0. All of order 6 is
    /// [too many](Error::TooManySquares).
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Property, Solver};
    ///
    /// assert_eq!(Solver::new().count_squares(4)?, 880);
    /// assert_eq!(Solver::new().require(Property::Ultramagic).count_squares(5)?, 16);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn count_squares(&self, order: usize) -> Result<u64, Error> {
        self.tally(&self.blank(order)?, Images::FrenicleForm, Threads::One, &mut self.meter())
    }

    /// As [`count`](Self::count), on rayon's threads, which share the budget.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    #[cfg(feature = "rayon")]
    pub fn par_count(&self, puzzle: &Puzzle) -> Result<u64, Error> {
        self.count_within(puzzle, Threads::All, &mut self.meter())
    }

    /// As [`count_squares`](Self::count_squares), on rayon's threads, which share the budget.
    ///
    /// # Errors
    ///
    /// As for [`count_squares`](Self::count_squares).
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(magic_square::Solver::new().par_count_squares(4)?, 880);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn par_count_squares(&self, order: usize) -> Result<u64, Error> {
        self.tally(&self.blank(order)?, Images::FrenicleForm, Threads::All, &mut self.meter())
    }

    /// Like `count`, as one part of a longer task.
    pub(crate) fn count_within(
        &self,
        puzzle: &Puzzle,
        threads: Threads,
        meter: &mut Meter,
    ) -> Result<u64, Error> {
        self.tally(puzzle, Images::All, threads, meter)
    }

    fn tally(
        &self,
        puzzle: &Puzzle,
        images: Images,
        threads: Threads,
        meter: &mut Meter,
    ) -> Result<u64, Error> {
        let model = match self.prepare(puzzle, meter)? {
            Prepared::Settled(outcome) => return Ok(outcome.into_finite()?.is_some().into()),
            Prepared::Open(model) => model,
        };
        let eightfold = model.is_eightfold();
        let each = if eightfold && images == Images::All { 8 } else { 1 };

        if Census::covers(&model) {
            let census = Census::new(model.order);
            let all =
                threads.sum(census.parts(), &|part, spend| census.count(part, spend), meter)?;
            return Ok(all / 8 * each);
        }
        let mut tree = finite_tree(&model, meter)?;
        // How many squares each solution of the tree stands for, if it is not the usual eight.
        let mut wider = None;
        if eightfold {
            wider = tree.board_mut().use_more_symmetries(&model, meter)?;
        }
        let parts = threads.parts();
        let may_tie = !eightfold && !model.has_clues();
        let count_part = |part: usize, spend: &mut Spend| {
            let mut tree = tree.duplicate();
            tree.board_mut().keep_to(part as u64, parts as u64);
            let mut steps = u64::MAX;
            let mut count = 0;
            while let Step::Found = tree.advance(&mut steps, spend)? {
                if may_tie {
                    spend(STEPS_PER_IMAGE_CELL * model.cells.len() as u64)?;
                    count +=
                        images.of(&model, tree.board().complete(model.cells.clone()))?.len() as u64;
                } else {
                    count += 1;
                }
            }
            Ok(count)
        };
        let found = threads.sum(parts, &count_part, meter)?;
        let Some(Orbits { weight, .. }) = wider else { return Ok(found * each) };
        let count = u128::from(found) * u128::from(weight) / 8 * u128::from(each);
        u64::try_from(count).map_err(|_| Error::TooManySquares {
            order: model.order,
            reason: "their number does not fit 64 bits".into(),
        })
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
            Self::One => {
                let mut total = 0;
                for part in 0..parts {
                    total += count(part, &mut |steps| meter.spend(steps))?;
                }
                Ok(total)
            }
            #[cfg(feature = "rayon")]
            Self::All => {
                use rayon::prelude::*;

                // Each thread pays in batches, so the lock is seldom taken.
                let meter = std::sync::Mutex::new(meter);
                let pay = |steps| meter.lock().map_err(|_| Error::GaveUp)?.spend(steps);
                let count_part = |part| {
                    let mut owed = 0;
                    let found = count(part, &mut |steps| {
                        owed += steps;
                        if owed < crate::search::budget::STEPS_PER_CHECK {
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
