//! Files, pipes and the terminal.

pub mod input;
pub mod json;
pub mod output;
pub mod progress;
mod replace;
#[cfg(unix)]
mod signals;
pub mod table;
