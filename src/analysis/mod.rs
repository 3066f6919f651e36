//! Exact measures of a grid, beyond its properties.

mod dudeney;
#[cfg(feature = "search")]
mod frenicle;
mod linear;
mod water;

pub use linear::Determinant;
