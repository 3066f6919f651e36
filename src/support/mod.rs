//! Tools that know nothing of magic squares, and the limits that follow from an order.

pub(crate) mod memory;
pub(crate) mod modular;
pub(crate) mod named;
pub(crate) mod natural;
pub(crate) mod order;
#[cfg(feature = "serde")]
pub(crate) mod wide;
