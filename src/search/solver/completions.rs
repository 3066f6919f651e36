//! Listing completions one at a time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::iter::FusedIterator;

use super::images::{Images, tree_for};
use super::model::{Model, metered_copy};
use super::portfolio;
use super::settings::{Prepared, Solver};
use super::size::finite_tree;
use super::tree::{Search, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::square::MagicSquare;

/// With no more blanks than this, no subtree is large enough to get lost in.
const MOST_UNGUIDED: usize = 16;

/// Squares that are found as they are asked for, from [`Solver::completions`] and
/// [`Solver::squares`].
///
/// Each item may use the solver's whole budget. If that runs out, the last item is
/// [`Error::GaveUp`], so a list is never cut short in silence. The order repeats within one version
/// of this crate.
///
/// ```
/// let puzzle = "8 . .\n. . .\n. . .".parse()?;
/// let squares = magic_square::Solver::new().completions(&puzzle)?;
/// assert_eq!(squares.collect::<Result<Vec<_>, _>>()?.len(), 2);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[must_use]
pub struct Completions {
    solver: Solver,
    search: Option<(Model, Box<dyn Search>)>,
    has_started: bool,
    images: Images,
    ready: Vec<MagicSquare<i64>>,
}

impl Solver {
    /// Lists every completion of a puzzle, lazily. See [`Completions`] for an example.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), [`Error::GaveUp`] if the budget runs out in setting up, and
    /// [`Error::TooFewClues`] if the values are arbitrary integers and cells are free.
    pub fn completions(&self, puzzle: &Puzzle) -> Result<Completions, Error> {
        self.list(puzzle, Images::All)
    }

    /// Lists all squares of an order up to rotation and reflection, each in its Frénicle form.
    ///
    /// # Errors
    ///
    /// As for [`count_squares`](Self::count_squares). To take a few of a kind that is too large to
    /// list, use [`completions`](Self::completions) on a blank puzzle.
    ///
    /// ```
    /// let squares = magic_square::Solver::new().squares(3)?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(squares.len(), 1);
    /// assert_eq!(squares[0].as_slice(), [2, 7, 6, 9, 5, 1, 4, 3, 8]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("list", "enumerate"))]
    pub fn squares(&self, order: usize) -> Result<Completions, Error> {
        self.list(&self.blank(order)?, Images::FrenicleForm)
    }

    fn list(&self, puzzle: &Puzzle, images: Images) -> Result<Completions, Error> {
        let mut list = Completions {
            solver: self.clone(),
            search: None,
            has_started: false,
            images,
            ready: Vec::new(),
        };
        let meter = &mut self.meter();
        match self.prepare(puzzle, meter)? {
            Prepared::Settled(outcome) => {
                if let Some(square) = outcome.into_finite()? {
                    list.ready.push(square);
                }
            }
            Prepared::Open(model) => {
                let tree = match images {
                    Images::All => tree_for(&model, meter)?,
                    Images::FrenicleForm => finite_tree(&model, meter)?,
                };
                list.search = Some((model, tree));
            }
        }
        Ok(list)
    }
}

impl Completions {
    /// Searches until some squares are ready, or there are no more.
    fn refill(&mut self) -> Result<(), Error> {
        let Some((model, tree)) = &mut self.search else { return Ok(()) };
        let mut meter = self.solver.meter();
        let is_first = !self.has_started;
        self.has_started = true;
        // A search that never restarts may lose itself in a vast subtree with no solution.
        if is_first && model.blank_count > MOST_UNGUIDED {
            let Some(first) = portfolio::find(model, None, self.solver.seed, &mut meter)? else {
                self.search = None;
                return Ok(());
            };
            tree.board_mut().follow(&model.reduce(&if model.has_clues() {
                first
            } else {
                first.frenicle()
            }));
        }
        let mut steps = u64::MAX;
        while self.ready.is_empty() {
            let Step::Found = tree.advance(&mut steps, &mut |steps| meter.spend(steps))? else {
                break;
            };
            let cells = tree.board().complete(metered_copy(&model.cells, &mut meter)?);
            self.ready = self.images.of(model, cells)?;
        }
        Ok(())
    }
}

impl Iterator for Completions {
    type Item = Result<MagicSquare<i64>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty()
            && let Err(error) = self.refill()
        {
            self.search = None;
            return Some(Err(error));
        }
        self.ready.pop().map(Ok)
    }
}

impl FusedIterator for Completions {}

impl Debug for Completions {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Completions").field("solver", &self.solver).finish_non_exhaustive()
    }
}
