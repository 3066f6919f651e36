//! Which numbers a square may hold.

use crate::support::named::named_enum;

named_enum! {
    /// Which numbers a square may hold.
    ///
    /// `Display` and `FromStr` use the [`name`](Self::name).
    ///
    /// ```
    /// use magic_square::{Grid, Values, Verifier};
    ///
    /// let primes = Grid::from_rows([[17, 89, 71], [113, 59, 5], [47, 29, 101]])?;
    /// assert!(!Verifier::new().verify(&primes).passed());
    /// assert!(Verifier::new().values(Values::Distinct).verify(&primes).passed());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Values as "kind of values" {
        /// `normal`: exactly 1..=n².
        #[default]
        Normal = "normal",
        /// `distinct`: any integers, with no repeats.
        Distinct = "distinct",
        /// `any`: any integers.
        Any = "any",
    }
}

impl Values {
    /// Every choice.
    pub const ALL: &'static [Self] = &Self::VARIANTS;
}
