//! The classical methods, carried out by hand as a textbook does, one step at a time.
//!
//! Nothing here uses the closed forms. The tests check that both give the same squares.

pub(crate) mod doubly_even;
pub(crate) mod lux;
mod sequence;
pub(crate) mod siamese;
pub(crate) mod step;
pub(crate) mod strachey;
mod walk;
pub(crate) mod yang_hui;

pub use sequence::Steps;
pub use step::Step;
