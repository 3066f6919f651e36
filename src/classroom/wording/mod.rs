//! What worked solutions and printed pages say. A sentence is data here, and each language has one
//! file that puts it into words.

mod chinese;
mod english;
mod phrase;

use alloc::string::String;

pub(super) use phrase::Phrase;

use crate::wording::Language;

impl Language {
    /// The label before the caption of a step, such as `Step 3.`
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
