//! Everything that needs a search, because there is no formula for it.

// What all searches share.
pub(crate) mod budget;
pub(crate) mod seed;
pub(crate) mod settings;

// The engines.
#[cfg(feature = "multimagic-search")]
mod multimagic;
#[cfg(feature = "sampling")]
pub mod sampling;
mod small;
pub(crate) mod solver;
mod steer;

// The functions that use the engines.
pub(crate) mod any_sum;
mod frenicle;
mod heterosquare;
mod random;

pub use any_sum::with_sum;
pub use budget::Budget;
pub use heterosquare::{antimagic, heterosquare};
#[cfg(feature = "multimagic-search")]
pub use multimagic::{MultimagicSearch, multimagic};
pub use random::random;
pub use solver::{Completions, Obstacle, Outcome, Solver};
