//! The grades of a puzzle.

use crate::support::named::named_enum;

named_enum! {
    /// How much reasoning a puzzle needs, by the [two rules](crate::manual::classroom#grades).
    ///
    /// `Display` and `FromStr` use the [`name`](Self::name).
    ///
    /// ```
    /// use magic_square::classroom::Difficulty;
    ///
    /// assert_eq!("medium".parse::<Difficulty>()?, Difficulty::Medium);
    /// assert!(Difficulty::Easy < Difficulty::Hard);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Difficulty as "difficulty" {
        /// `easy`: filling lines that have one blank finishes it.
        Easy = "easy",
        /// `medium`: it also needs lines with two blanks, and the list of numbers.
        Medium = "medium",
        /// `hard`: both rules stall, so that a number has to be tried.
        Hard = "hard",
    }
}

impl Difficulty {
    /// Every difficulty, from the easiest. Later releases may add more.
    pub const ALL: &'static [Self] = &Self::VARIANTS;
}
