//! Listing completions one at a time.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::iter::FusedIterator;
use core::ops::Range;

use super::census::Census;
use super::images::{Images, tree_for};
use super::listing::Listing;
use super::model::{Model, metered_copy};
use super::portfolio;
use super::settings::{Prepared, Solver};
use super::size::finite_tree;
use super::tree::{Orbits, Search, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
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
    source: Source,
    ready: Vec<MagicSquare<i64>>,
}

/// Where more squares come from.
enum Source {
    Nothing,
    Census(Listing),
    Tree(Box<Walk>),
}

struct Walk {
    model: Model,
    tree: Box<dyn Search>,
    images: Images,
    has_started: bool,
    /// Where a solution stands for more than its eight images.
    orbits: Option<Orbits>,
    /// The last solution, and which of those it stands for are still to come.
    last: (Vec<i64>, Range<u64>),
}

impl Solver {
    /// Lists every completion of a puzzle, lazily. See [`Completions`] for an example.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), [`Error::GaveUp`] if the budget runs out in setting up, and
    /// [`Error::TooFewClues`] if the values are arbitrary integers and cells are free.
    pub fn completions(&self, puzzle: &Puzzle) -> Result<Completions, Error> {
        self.completions_within(puzzle, &mut self.meter())
    }

    /// Lists all squares of an order up to rotation and reflection, each in its Frénicle form.
    ///
    /// # Errors
    ///
    /// As for [`count_squares`](Self::count_squares). To take a few of a kind that is too large to
    /// list, use [`completions`](Self::completions) on a blank puzzle.
    ///
    /// # Examples
    ///
    /// ```
    /// let squares = magic_square::Solver::new().squares(3)?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(squares.len(), 1);
    /// assert_eq!(squares[0].as_slice(), [2, 7, 6, 9, 5, 1, 4, 3, 8]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("list", "enumerate"))]
    pub fn squares(&self, order: usize) -> Result<Completions, Error> {
        self.list(&self.blank(order)?, Images::FrenicleForm, &mut self.meter())
    }

    /// Like `completions`, as one part of a longer task.
    pub(crate) fn completions_within(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<Completions, Error> {
        self.list(puzzle, Images::All, meter)
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        images: Images,
        meter: &mut Meter,
    ) -> Result<Completions, Error> {
        let mut ready = Vec::new();
        let source = match self.prepare(puzzle, meter)? {
            Prepared::Settled(outcome) => {
                ready.extend(outcome.into_finite()?);
                Source::Nothing
            }
            Prepared::Open(model) if images == Images::FrenicleForm && Census::covers(&model) => {
                Source::Census(Listing::new(model.order))
            }
            Prepared::Open(model) => {
                let mut tree = match images {
                    Images::All => tree_for(&model, meter)?,
                    Images::FrenicleForm => finite_tree(&model, meter)?,
                };
                let mut orbits = None;
                if images == Images::FrenicleForm && model.is_eightfold() {
                    orbits = tree.board_mut().use_more_symmetries(&model, meter)?;
                }
                let last = (Vec::new(), 0..0);
                Source::Tree(Box::new(Walk {
                    model,
                    tree,
                    images,
                    has_started: false,
                    orbits,
                    last,
                }))
            }
        };
        Ok(Completions { solver: self.clone(), source, ready })
    }
}

impl Walk {
    /// Searches until some squares are ready, or there are no more.
    fn more(&mut self, seed: u64, meter: &mut Meter) -> Result<Vec<MagicSquare<i64>>, Error> {
        let Self { model, tree, orbits, last, .. } = self;
        let is_first = !core::mem::replace(&mut self.has_started, true);
        // A search that never restarts may lose itself in a vast subtree with no solution.
        if is_first && orbits.is_none() && model.blank_count > MOST_UNGUIDED {
            let Some(first) = portfolio::find(model, None, seed, meter)? else {
                return Ok(Vec::new());
            };
            let first = if model.has_clues() { first } else { first.frenicle() };
            tree.board_mut().follow(&model.reduce(&first));
        }
        loop {
            if let Some(orbits) = orbits {
                let (n, (cells, images)) = (model.order, &mut *last);
                for image in images {
                    meter.spend(n as u64)?;
                    let cell = |at| cells[orbits.source(image, at)];
                    let least_corner =
                        [n - 1, n * n - n, n * n - 1].into_iter().all(|at| cell(0) < cell(at));
                    if least_corner && cell(1) < cell(n) {
                        return Ok(vec![model.square((0..n * n).map(cell).collect())?]);
                    }
                }
            }
            let mut steps = u64::MAX;
            let Step::Found = tree.advance(&mut steps, &mut |steps| meter.spend(steps))? else {
                return Ok(Vec::new());
            };
            let cells = tree.board().complete(metered_copy(&model.cells, meter)?);
            match orbits {
                Some(orbits) => *last = (cells, 0..orbits.weight),
                None => match self.images.of(model, cells)? {
                    squares if squares.is_empty() => {}
                    squares => return Ok(squares),
                },
            }
        }
    }
}

impl Completions {
    /// Finds the next square, as one part of a longer task.
    pub(crate) fn next_within(
        &mut self,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        if let Some(square) = self.ready.pop() {
            return Ok(Some(square));
        }
        let next = match &mut self.source {
            Source::Nothing => Ok(None),
            Source::Census(listing) => listing.next_within(&mut |steps| meter.spend(steps)),
            Source::Tree(walk) => walk.more(self.solver.settings.seed, meter).map(|squares| {
                self.ready = squares;
                self.ready.pop()
            }),
        };
        if !matches!(next, Ok(Some(_))) {
            self.source = Source::Nothing;
        }
        next
    }
}

impl Iterator for Completions {
    type Item = Result<MagicSquare<i64>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // Starting a meter may read the clock, which a square that is ready does not need.
        if let Some(square) = self.ready.pop() {
            return Some(Ok(square));
        }
        self.next_within(&mut self.solver.meter()).transpose()
    }
}

impl FusedIterator for Completions {}

impl Debug for Completions {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Completions").field("solver", &self.solver).finish_non_exhaustive()
    }
}
