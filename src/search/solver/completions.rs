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
use super::size::feasible_tree;
use super::tree::{Orbits, Search, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::square::MagicSquare;

/// Up to this many blanks, the tree is small enough to search without a known solution as a guide.
const MAX_UNGUIDED_BLANKS: usize = 16;

/// An iterator that searches for each square when it is asked for it. It is returned by
/// [`Solver::completions`] and [`Solver::squares`].
///
/// The search for each item may use the solver's whole budget. If the budget runs out, the last item is
/// [`Error::GaveUp`], so you can always tell whether the list is complete. Within one version of this
/// crate, the squares always come in the same order.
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

/// The state of a tree search that lists its solutions.
struct Walk {
    model: Model,
    tree: Box<dyn Search>,
    images: Images,
    has_started: bool,
    /// The symmetries that turn a solution into the other squares that it represents. This is `None`
    /// unless there are more of them than the usual eight.
    orbits: Option<Orbits>,
    /// The cells of the most recent solution. This is used only with `orbits`.
    last_solution: Vec<i64>,
    /// The indices of the symmetries that have not been applied to `last_solution` yet.
    pending: Range<u64>,
}

impl Solver {
    /// Lists every completion of a puzzle, lazily. See [`Completions`] for an example.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the puzzle or the settings are not accepted, for the same reasons as in
    ///   [`solve`](Self::solve);
    /// - the budget runs out while the search is being set up ([`Error::GaveUp`]);
    /// - the values are arbitrary integers and some cells are free ([`Error::TooFewClues`]).
    pub fn completions(&self, puzzle: &Puzzle) -> Result<Completions, Error> {
        self.completions_within(puzzle, &mut self.meter())
    }

    /// Lists all squares of an order up to rotation and reflection, each in its Frénicle form.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`count_squares`](Self::count_squares). If there are too many squares
    /// to list but you need only a few, call [`completions`](Self::completions) on a blank puzzle.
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

    /// Like `completions`, but uses the meter of a longer task.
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
                    Images::FrenicleForm => feasible_tree(&model, meter)?,
                };
                let mut orbits = None;
                if images == Images::FrenicleForm && model.is_eightfold() {
                    orbits = tree.board_mut().use_more_symmetries(&model, meter)?;
                }
                Source::Tree(Box::new(Walk {
                    model,
                    tree,
                    images,
                    has_started: false,
                    orbits,
                    last_solution: Vec::new(),
                    pending: 0..0,
                }))
            }
        };
        Ok(Completions { solver: self.clone(), source, ready })
    }
}

impl Walk {
    /// Searches until it has some squares to return. An empty list means that there are no more.
    fn more(&mut self, seed: u64, meter: &mut Meter) -> Result<Vec<MagicSquare<i64>>, Error> {
        let Self { model, tree, orbits, last_solution, pending, .. } = self;
        let is_first = !self.has_started;
        self.has_started = true;
        // This search never restarts, so it could spend a very long time in a subtree that has no
        // solution. To avoid that, find one solution with the portfolio and start the search there.
        if is_first && orbits.is_none() && model.blank_count > MAX_UNGUIDED_BLANKS {
            let Some(first) = portfolio::find(model, None, seed, meter)? else {
                return Ok(Vec::new());
            };
            let first = if model.has_clues() { first } else { first.frenicle() };
            tree.board_mut().follow(&model.reduce(&first));
        }
        loop {
            if let Some(orbits) = orbits {
                // Of the squares that the last solution represents, return those in Frénicle form.
                let n = model.order;
                for symmetry in &mut *pending {
                    meter.spend(n as u64)?;
                    let cell = |at| last_solution[orbits.source(symmetry, at)];
                    let starts_with_smallest_corner =
                        [n - 1, n * n - n, n * n - 1].into_iter().all(|at| cell(0) < cell(at));
                    if starts_with_smallest_corner && cell(1) < cell(n) {
                        return Ok(vec![model.square((0..n * n).map(cell).collect())?]);
                    }
                }
            }
            let mut steps = u64::MAX;
            let Step::Found = tree.advance(&mut steps, &mut |steps| meter.spend(steps))? else {
                return Ok(Vec::new());
            };
            let cells = tree.board().complete(metered_copy(&model.cells, meter)?);
            if let Some(orbits) = orbits {
                *last_solution = cells;
                *pending = 0..orbits.weight;
            } else {
                let squares = self.images.of(model, cells)?;
                if !squares.is_empty() {
                    return Ok(squares);
                }
            }
        }
    }
}

impl Completions {
    /// Finds the next square, using the meter of a longer task.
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
        // Check this before creating a meter, because that may read the clock.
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
