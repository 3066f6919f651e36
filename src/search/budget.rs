//! How much work a search may do.

use alloc::sync::Arc;
use core::fmt::{self, Debug, Formatter};
use core::ops::ControlFlow;

use crate::error::Error;

/// How much work one call of a [`Solver`](crate::Solver) may do before it gives up.
///
/// The default is four billion steps, which take up to about a minute at any order. An iterator gets
/// the whole budget again for each item.
///
/// ```
/// use magic_square::{Budget, Outcome, Puzzle, Solver};
///
/// let solver = Solver::new().budget(Budget::Steps(100));
/// assert_eq!(solver.solve(&Puzzle::blank(50)?)?, Outcome::GaveUp);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Budget {
    /// A number of steps. One step is about the work of reading one cell. Results are the same on every
    /// platform, but the amount of work in a step may change between releases.
    Steps(u64),
    /// A time limit. The clock is read every few milliseconds. This needs a target with a working
    /// [`Instant`](std::time::Instant), so it cannot be used on `wasm32-unknown-unknown`.
    #[cfg(feature = "std")]
    Time(core::time::Duration),
    /// No limit. A search for something that does not exist may then never end.
    Unlimited,
}

impl Default for Budget {
    fn default() -> Self {
        Self::Steps(4_000_000_000)
    }
}

/// The number of steps between two checks of the clock and the progress callback.
pub(super) const STEPS_PER_CHECK: u64 = 1 << 18;

/// Setting up is never stopped during this many first steps. So a small puzzle is always checked for
/// bad clues and simple contradictions, however small the budget is.
const SET_UP_GRACE: u64 = 1 << 16;

/// A callback that receives the steps that were just spent. It returns an error to stop the search.
pub(crate) type Spend<'a> = dyn FnMut(u64) -> Result<(), Error> + 'a;

#[derive(Clone, Default)]
pub(crate) struct Progress(pub Option<Arc<dyn Fn(u64) -> ControlFlow<()> + Send + Sync>>);

impl Debug for Progress {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}

/// The result of a part of a search that had its own budget.
pub(crate) enum Limited<T> {
    Finished(T),
    /// Its own steps ran out, but the whole budget has not.
    OutOfSteps,
}

/// Counts the steps of one call against its budget.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    spent: u64,
    limit: u64,
    next_check: u64,
    progress: Progress,
    #[cfg(feature = "std")]
    deadline: Option<std::time::Instant>,
}

impl Meter {
    pub fn new(budget: Budget, progress: Progress) -> Self {
        Self {
            spent: 0,
            limit: if let Budget::Steps(steps) = budget { steps } else { u64::MAX },
            next_check: 0,
            progress,
            #[cfg(feature = "std")]
            deadline: match budget {
                Budget::Time(time) => std::time::Instant::now().checked_add(time),
                _ => None,
            },
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// Like `spend`, for the work before a search. See [`SET_UP_GRACE`].
    #[inline]
    pub fn set_up(&mut self, steps: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent < SET_UP_GRACE { Ok(()) } else { self.spend(0) }
    }

    /// Runs a part of the search for at most this many steps. They also count against the whole budget.
    pub fn at_most<T>(
        &mut self,
        steps: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Limited<T>, Error> {
        let whole = self.limit;
        let part = self.spent.saturating_add(steps);
        self.limit = whole.min(part);
        self.next_check = self.next_check.min(self.limit);
        let result = search(self);
        self.limit = whole;
        match result {
            Err(Error::GaveUp) if self.spent > part => {
                self.check()?;
                Ok(Limited::OutOfSteps)
            }
            result => result.map(Limited::Finished),
        }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Error> {
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|deadline| std::time::Instant::now() >= deadline) {
            return Err(Error::GaveUp);
        }
        if self.spent > self.limit {
            return Err(Error::GaveUp);
        }
        if self.progress.0.as_ref().is_some_and(|report| report(self.spent).is_break()) {
            // A cancelled search stays cancelled, even if the callback would later return `Continue`.
            self.progress = Progress(Some(Arc::new(|_| ControlFlow::Break(()))));
            return Err(Error::GaveUp);
        }
        self.next_check = self.spent.saturating_add(STEPS_PER_CHECK).min(self.limit);
        Ok(())
    }
}
