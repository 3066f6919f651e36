//! The methods that the library has as plain functions.

use magic_square::{Error, Grid, antimagic, heterosquare, multiplicative};

type GridMethod = fn(usize) -> Result<Grid<u64>, Error>;

/// The methods whose results are not magic by addition, and so are stored.
pub const GRID_METHODS: [(&str, GridMethod); 3] = [
    ("multiplicative", multiplicative),
    ("heterosquare", |order| heterosquare(order)?.cast()),
    ("antimagic", |order| antimagic(order)?.cast()),
];
