//! The settings that every search has: a seed, a budget and a progress callback.

use super::budget::{Budget, Meter, Progress};

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub seed: u64,
    pub budget: Budget,
    pub progress: Progress,
}

impl Settings {
    /// Returns a new meter, which counts the steps of one call.
    pub fn meter(&self) -> Meter {
        Meter::new(self.budget, self.progress.clone())
    }
}

/// Defines the methods `seed`, `budget` and `on_progress` for a type that has [`Settings`] in the
/// given field. Each type documents them in its own terms.
macro_rules! settings_methods {
    (
        $($field:ident).+;
        $(#[$seed:meta])* seed;
        $(#[$budget:meta])* budget;
        $(#[$on_progress:meta])* on_progress;
    ) => {
        $(#[$seed])*
        pub fn seed(mut self, seed: u64) -> Self {
            self.$($field).+.seed = seed;
            self
        }

        $(#[$budget])*
        pub fn budget(mut self, budget: $crate::Budget) -> Self {
            self.$($field).+.budget = budget;
            self
        }

        /// Calls a function every few milliseconds of a search, with the steps spent so far.
        /// Returning `Break` ends the search as if its budget had run out.
        ///
        $(#[$on_progress])*
        pub fn on_progress(
            mut self,
            report: impl Fn(u64) -> core::ops::ControlFlow<()> + Send + Sync + 'static,
        ) -> Self {
            self.$($field).+.progress =
                $crate::search::budget::Progress(Some(alloc::sync::Arc::new(report)));
            self
        }
    };
}
pub(crate) use settings_methods;
