//! The captions of a method's steps. A caption is data here, and each language has one file that
//! puts it into words.

mod caption;
mod chinese;
pub(crate) mod english;
mod language;

pub(crate) use caption::{Caption, Corner, Rule, Side};
pub use language::Language;
