//! Reading and writing numbers and squares as text.

pub(crate) mod escape;
pub(crate) mod number;
pub(crate) mod read;
pub(crate) mod write;

pub use number::Fraction;
pub use read::{Parsed, Reader};
#[cfg(feature = "cubes")]
pub(crate) use write::source::Sealed;
pub use write::{Format, Writable, Writer};
