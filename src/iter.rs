//! The iterator types of grids, lazy squares and reports. You rarely need to name them.

pub use crate::construction::{LazyRow, LazyRows};
pub use crate::grid::{Cells, Column, Columns, LineCells, Rows};
pub use crate::verify::LineSums;
