//! Completing, counting and setting puzzles.
//!
//! Each group of modules below uses only itself and the groups above it.

// What is asked, and what is answered.
mod bounds;
pub(crate) mod lattice;
mod model;
mod outcome;
pub(crate) mod pool;
pub(crate) mod rules;

// The engines.
mod census;
mod integers;
pub(crate) mod listing;
mod portfolio;
mod tree;

// What counting and listing share.
mod images;
mod size;

// The solver.
mod settings;

// Its other entry points.
mod completions;
pub(crate) mod count;
mod obstacle;
pub(crate) mod setter;
mod staircase;

pub use completions::Completions;
pub use obstacle::Obstacle;
pub use outcome::Outcome;
pub use settings::Solver;
