//! The text of worked solutions and printed pages. Each sentence is a [`Phrase`], and each language has
//! one file that turns phrases into words.

mod chinese;
mod english;
mod phrase;

use alloc::string::String;

pub(super) use phrase::Phrase;

use crate::wording::Language;

impl Language {
    /// Returns the label that comes before the caption of a step, such as `Step 3.`
    pub fn step_label(self, number: usize) -> String {
        self.say(Phrase::Step { number })
    }

    pub(super) fn say(self, phrase: Phrase) -> String {
        match self {
            Self::English => english::phrase(phrase),
            Self::Chinese => chinese::phrase(phrase),
        }
    }
}
