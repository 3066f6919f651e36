//! Building squares from formulas.
//!
//! Each group of modules below uses only itself and the groups above it.

// Filling memory from a formula, and showing a method step by step as a textbook does.
pub(crate) mod paint;
pub(crate) mod steps;

// One file for each method.
pub(crate) mod methods;

// What users call.
mod generate;
mod interface;
mod lazy;
pub(crate) mod list;

pub use generate::{cell, explain, generate, generate_array, generate_as};
pub use interface::Construction;
pub use lazy::{LazyRow, LazyRows, LazySquare};
#[cfg(feature = "search")]
pub(crate) use list::constructions;
pub use methods::multiplicative::multiplicative;
pub use steps::{Step, Steps};
