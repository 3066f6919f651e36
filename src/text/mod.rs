//! Squares as text, in and out.

mod read;
mod write;

pub use read::{Parsed, Reader};
pub use write::{Format, Writable, Writer};
