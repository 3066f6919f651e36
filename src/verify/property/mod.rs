//! The kinds of square, and exact tests for them.

mod balance;
mod facts;
mod kind;
pub(crate) mod patterns;
pub(crate) mod powers;

pub use kind::Property;
