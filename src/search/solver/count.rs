//! Counting completions.

use super::census::Census;
use super::images::Images;
use super::settings::{Prepared, Solver};
use super::size::feasible_tree;
use super::tree::{Orbits, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::search::budget::Spend;

/// The cost, in steps for each cell, of building the images of a square and comparing them.
const STEPS_PER_IMAGE_CELL: u64 = 8;

/// A function that counts the solutions in one of the independent parts of a search, given its index.
type Part<'a> = dyn Fn(usize, &mut Spend) -> Result<u64, Error> + Sync + 'a;

/// The threads that a count runs on.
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
    /// Returns an error if:
    ///
    /// - the puzzle or the settings are not accepted, for the same reasons as in
    ///   [`completions`](Self::completions);
    /// - the budget runs out ([`Error::GaveUp`]);
    /// - there are so many completions that the count could never finish ([`Error::TooManySquares`]).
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
    /// Counting all squares of order 5 takes seconds, because the method does not build the squares. If
    /// properties are required, the search uses the extra symmetries of their sums. This makes it
    /// possible to count the most-perfect squares of order 8, for example.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`count`](Self::count), and [`Error::ZeroOrder`] if the order is 0.
    /// For example, counting all squares of order 6 returns [`Error::TooManySquares`].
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
        let blank = self.blank(order)?;
        self.count_images(&blank, Images::FrenicleForm, Threads::One, &mut self.meter())
    }

    /// Like [`count`](Self::count), but runs on rayon's threads, which share the budget.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`count`](Self::count).
    #[cfg(feature = "rayon")]
    pub fn par_count(&self, puzzle: &Puzzle) -> Result<u64, Error> {
        self.count_within(puzzle, Threads::All, &mut self.meter())
    }

    /// Like [`count_squares`](Self::count_squares), but runs on rayon's threads, which share the
    /// budget.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`count_squares`](Self::count_squares).
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(magic_square::Solver::new().par_count_squares(4)?, 880);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn par_count_squares(&self, order: usize) -> Result<u64, Error> {
        let blank = self.blank(order)?;
        self.count_images(&blank, Images::FrenicleForm, Threads::All, &mut self.meter())
    }

    /// Like `count`, but uses the meter of a longer task.
    pub(crate) fn count_within(
        &self,
        puzzle: &Puzzle,
        threads: Threads,
        meter: &mut Meter,
    ) -> Result<u64, Error> {
        self.count_images(puzzle, Images::All, threads, meter)
    }

    fn count_images(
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
        // Without clues or repeated values, the engines count each set of eight images once. `per_form`
        // is the number of squares that such a set adds to the result.
        let per_form = if eightfold && images == Images::All { 8 } else { 1 };

        if Census::covers(&model) {
            let census = Census::new(model.order);
            let all =
                threads.sum(census.parts(), &|part, spend| census.count(part, spend), meter)?;
            return Ok(all / 8 * per_form);
        }
        let mut tree = feasible_tree(&model, meter)?;
        // If the sums have more than the usual eight symmetries, each solution of the tree represents
        // `orbits.weight` squares.
        let mut orbits = None;
        if eightfold {
            orbits = tree.board_mut().use_more_symmetries(&model, meter)?;
        }
        let parts = threads.parts();
        // With repeated values, a solution may not be a Frénicle form, and some of its images may be
        // equal. The images of each solution then have to be built in order to count them.
        let may_tie = !eightfold && !model.has_clues();
        let count_part = |part: usize, spend: &mut Spend| {
            let mut tree = tree.duplicate();
            tree.board_mut().restrict_to_part(part as u64, parts as u64);
            let mut steps = u64::MAX;
            let mut count = 0;
            while let Step::Found = tree.advance(&mut steps, spend)? {
                if may_tie {
                    spend(STEPS_PER_IMAGE_CELL * model.cells.len() as u64)?;
                    let cells = tree.board().complete(model.cells.clone());
                    count += images.of(&model, cells)?.len() as u64;
                } else {
                    count += 1;
                }
            }
            Ok(count)
        };
        let found = threads.sum(parts, &count_part, meter)?;
        let Some(Orbits { weight, .. }) = orbits else { return Ok(found * per_form) };
        let count = u128::from(found) * u128::from(weight) / 8 * u128::from(per_form);
        u64::try_from(count).map_err(|_| Error::TooManySquares {
            order: model.order,
            reason: "their number does not fit 64 bits".into(),
        })
    }
}

impl Threads {
    /// The number of parts to divide a search into. The parts differ in size, so there are several for
    /// each thread, to spread the work evenly.
    fn parts(self) -> usize {
        match self {
            Self::One => 1,
            #[cfg(feature = "rayon")]
            Self::All => 4 * rayon::current_num_threads() + 1,
        }
    }

    /// Counts each of the parts, and returns the total.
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

                // Each thread reports its steps in batches, so that it rarely needs the lock.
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
