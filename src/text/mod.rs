//! Squares as text, in and out.

pub(crate) mod escape;
mod read;
mod write;

pub use read::{Parsed, Reader};
#[cfg(feature = "cubes")]
pub(crate) use write::source::Sealed;
pub use write::{Format, Writable, Writer};
