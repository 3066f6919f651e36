//! Building squares from formulas.
//!
//! Each group of modules below uses only itself and the groups above it.

// How a formula fills memory, and how a textbook carries out a method by hand.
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
