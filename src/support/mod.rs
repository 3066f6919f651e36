//! General-purpose helpers, and the limits that depend on the order of a square.

pub(crate) mod memory;
pub(crate) mod modular;
pub(crate) mod named;
pub(crate) mod natural;
pub(crate) mod order;
#[cfg(feature = "serde")]
pub(crate) mod wide;
