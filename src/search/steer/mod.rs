//! A local search that steers line sums to their targets.
//!
//! To *settle* a line is to give it its target sum. A *frozen* cell may no longer move, and all other
//! cells are *loose*. Clues are always frozen. A *trade* is a set of swaps that are made together.
//!
//! The search starts from a shuffle and has three phases. No phase undoes the work of an earlier one:
//!
//! 1. Each line that is nearly all clues, and then each diagonal, trades cells with the rest of the
//!    square. Its cells are then frozen, so its sum cannot change again.
//! 2. The rows trade loose cells with each other.
//! 3. Each column in turn trades loose cells with the columns that are not settled yet. Both cells of a
//!    swap are in the same row, so the row sums do not change.
//!
//! Choosing a trade is a subset-sum problem: which of the possible swaps together add exactly what the
//! line is missing? With k swaps there are 2ᵏ subsets, usually far more than there are possible totals,
//! so one trade usually corrects a line exactly. This moves the line's error to other lines, where
//! errors of opposite signs cancel.
//!
//! If a phase stops making progress, the attempt fails. The search can find a square, but it can never
//! prove that there is none.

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
    /// Makes one attempt from a new shuffle. Returns the cells if every line reached its target.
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
