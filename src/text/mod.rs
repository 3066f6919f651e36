//! Squares as text, in and out.

pub(crate) mod escape;
mod read;
mod write;

pub use read::{Parsed, Reader};
pub use write::{Format, Writable, Writer};
