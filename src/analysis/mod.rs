//! Exact measures of a grid, beyond its properties.

mod dudeney;
mod linear;
mod water;

pub use linear::Determinant;
