//! What the rest of the solver asks of a tree search.

use alloc::boxed::Box;

use super::board::Board;
use crate::error::Error;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

/// Why a search has stopped.
pub(in crate::search::solver) enum Step {
    /// The board holds a solution.
    Found,
    /// There are no more solutions.
    Exhausted,
    /// The steps ran out. The search can go on from here.
    Paused,
}

/// A tree search, whatever the width of its bit sets.
pub(in crate::search::solver) trait Search: Send + Sync {
    /// Goes on to the next solution, unless `steps` run out first.
    fn advance(&mut self, steps: &mut u64, spend: &mut Spend) -> Result<Step, Error>;

    /// Starts again, trying the values in a new random order.
    fn restart(&mut self, rng: &mut Rng);

    fn board(&self) -> &Board;

    fn board_mut(&mut self) -> &mut Board;

    fn duplicate(&self) -> Box<dyn Search>;
}
