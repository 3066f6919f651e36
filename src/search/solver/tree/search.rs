//! The interface between a tree search and the rest of the solver.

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
    /// The steps ran out. The search can be continued.
    Paused,
}

/// A tree search. This trait hides the width of its bit sets.
pub(in crate::search::solver) trait Search: Send + Sync {
    /// Continues until the next solution, or until `steps` runs out. The steps that it uses are
    /// subtracted from `steps` and reported to `spend`.
    fn advance(&mut self, steps: &mut u64, spend: &mut Spend) -> Result<Step, Error>;

    /// Starts again, trying the values in a new random order.
    fn restart(&mut self, rng: &mut Rng);

    fn board(&self) -> &Board;

    fn board_mut(&mut self) -> &mut Board;

    fn duplicate(&self) -> Box<dyn Search>;
}
