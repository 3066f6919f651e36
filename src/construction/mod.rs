//! The methods that build squares, one to a file, and the machinery that they share.

// Shared machinery.
pub(crate) mod canvas;
mod digits;
mod form;
mod reach;
mod walk;

// Methods for the three families of orders, and the choice among them.
mod doubly_even;
mod lux;
mod siamese;
mod standard;
mod strachey;
mod yang_hui;

// Methods for special kinds of square.
mod checkerboard;
mod concentric;
mod digit_map;
mod franklin;
#[cfg(feature = "search")]
mod heterosquare;
mod lozenge;
mod most_perfect;
mod multimagic;
mod multiplicative;
mod pandiagonal;
mod product;
#[cfg(feature = "search")]
mod random;
mod stored_maps;

// What users call.
mod generate;
mod interface;
mod lazy;
mod methods;

pub use generate::{explain, generate, generate_as};
#[cfg(feature = "search")]
pub use heterosquare::{antimagic, heterosquare};
pub use interface::Construction;
pub use lazy::{LazyRow, LazyRows, LazySquare};
pub use methods::*;
pub use multiplicative::multiplicative;
#[cfg(feature = "search")]
pub use random::random;
