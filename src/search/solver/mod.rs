//! Solving puzzles, counting their solutions, and creating new puzzles.
//!
//! These words have a fixed meaning in all of the solver's modules:
//!
//! - A *clue* is a cell whose value is given, and a *blank* is a cell whose value is not.
//! - A *completion*, or solution, is a magic square that contains all the clues.
//! - A *line* is a row, a column or one of the two main diagonals.
//! - A *group* is a set of cells that must have a certain sum: a line, or a set that a required
//!   property adds, such as a broken diagonal. A group of k cells must add up to k/n of the line sum,
//!   which is called its *share*.
//! - The *images* of a square are its eight rotations and reflections, including the square itself.
//! - A *step* is the unit of work that a [`Budget`](crate::Budget) counts.
//!
//! The modules below are listed in layers. Each layer uses only itself and the layers above it.

// The description of a puzzle and of its answer.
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

// Code that is shared by counting and listing.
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
