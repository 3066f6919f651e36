//! What the crate says to pupils. A sentence is data here, and each language has one file of words.

mod caption;
#[cfg(feature = "classroom")]
mod chinese;
pub(crate) mod english;
#[cfg(feature = "classroom")]
mod language;
#[cfg(feature = "classroom")]
mod phrase;

pub(crate) use caption::{Caption, Corner, Rule, Side};
#[cfg(feature = "classroom")]
pub use language::Language;
#[cfg(feature = "classroom")]
pub(crate) use phrase::Phrase;
