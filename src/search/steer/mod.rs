//! A local search that steers line sums to their targets.
//!
//! It starts from a shuffle and works in three phases, none of which undoes the one before:
//!
//! 1. Each line that is nearly all clues, and then each diagonal, trades cells with the rest of the
//!    square and is frozen.
//! 2. Rows trade cells with each other.
//! 3. Each of the `columns` in turn trades cells, within rows, with those that are still to come.
//!
//! A trade is a subset-sum problem over the possible swaps, so one step usually corrects a line
//! exactly and hands its error on to others, where errors cancel. A phase that stalls ends the
//! attempt. The search can find a square, but never prove that there is none.

mod columns;
mod lines;
mod rows;
mod square;
mod subset;

pub(crate) use square::Steering;

use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

impl Steering {
    /// Starts afresh, and gives the cells if every line reached its target.
    pub fn attempt(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<Option<&[u32]>, Error> {
        self.shuffle(rng, spend)?;
        let done = self.settle_tight_lines(rng, spend)?
            && self.settle_alone(Line::MainDiagonal, rng, spend)?
            && self.settle_alone(Line::AntiDiagonal, rng, spend)?
            && self.settle_rows(rng, spend)?
            && self.settle_columns(rng, spend)?;
        Ok(done.then_some(&self.cells))
    }
}
