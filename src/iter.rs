//! The iterators that grids, lazy squares and reports give. You seldom need to name them.

pub use crate::construction::{LazyRow, LazyRows};
pub use crate::grid::{Cells, Column, Columns, LineCells, Rows};
pub use crate::verify::LineSums;
