//! Completing, counting and setting puzzles.
//!
//! Each group of modules below uses only itself and the groups above it.

// What is asked, and what is answered.
mod bounds;
pub(crate) mod budget;
mod lattice;
mod model;
mod outcome;
mod rules;

// The engines.
mod census;
mod portfolio;
mod tree;
mod worksheet;

// What counting and listing share.
mod estimate;
mod images;

// The solver.
mod solver;

// Its other entry points.
mod completions;
mod count;
mod setter;

pub use budget::Budget;
pub use completions::Completions;
pub use outcome::Outcome;
pub use solver::Solver;
