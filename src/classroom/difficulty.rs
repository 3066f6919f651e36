//! The grades of a puzzle.

use crate::support::named::named_enum;

named_enum! {
    /// How much reasoning a puzzle needs, judged by the [two rules](crate::manual::classroom#grades).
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
        /// `easy`: it can be solved by filling in lines that have only one blank.
        Easy = "easy",
        /// `medium`: the pupil also has to look at lines with two blanks, and at the list of numbers.
        Medium = "medium",
        /// `hard`: at some point neither rule helps, so the pupil has to try a number.
        Hard = "hard",
    }
}

impl Difficulty {
    /// Every difficulty, from easiest to hardest. Later releases may add more.
    pub const ALL: &'static [Self] = &Self::VARIANTS;
}
