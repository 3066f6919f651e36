//! The choice of a language.

use alloc::string::String;

use super::{Caption, chinese, english};
use crate::support::named::named_enum;

named_enum! {
    /// The language of worksheets, worked solutions and step captions. Errors are in English.
    ///
    /// `Display` and `FromStr` use the [`name`](Self::name).
    ///
    /// ```
    /// use magic_square::classroom::Language;
    ///
    /// let first = magic_square::explain(3)?.language(Language::Chinese).next().unwrap();
    /// assert!(first.caption().starts_with("罗伯法"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Language as "language" {
        /// `en`: English.
        #[default]
        English = "en",
        /// `zh`: Simplified Chinese. A language model wrote the text, and no native speaker has checked
        /// it.
        Chinese = "zh",
    }
}

impl Language {
    /// Every language. Later releases may add more.
    pub const ALL: &'static [Self] = &Self::VARIANTS;

    pub(crate) fn caption(self, caption: &Caption) -> String {
        match self {
            Self::English => english::caption(caption),
            Self::Chinese => chinese::caption(caption),
        }
    }
}
