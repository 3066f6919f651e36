//! The classes of cube, and exact tests for them.

use alloc::vec::Vec;

use super::cube::Cube;
use super::line::Agonals;
use crate::support::named::named_enum;
use crate::value::Value;
use crate::verify::values::is_normal;
use crate::verify::{Values, Verifier};

named_enum! {
    /// A property that a cube can have. [`Cube::has`] tests for it exactly.
    ///
    /// An *r-agonal* is a line of n cells along which r coordinates change by ±1 at each step. It may
    /// wrap around the edges, and it is *unbroken* if it does not. So the 1-agonals run along the axes,
    /// and the unbroken d-agonals join opposite corners. `Display` and `FromStr` use the
    /// [`name`](Self::name).
    #[doc(alias = "class")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Property as "class of cube" {
        /// `normal`: the cells are exactly 1..=nᵈ.
        Normal = "normal",
        /// `magic`: all 1-agonals and the unbroken d-agonals have the same sum.
        Magic = "magic",
        /// `diagonal`: magic, and the unbroken 2-agonals have that sum too. The R language's `magic`
        /// package calls this perfect.
        Diagonal = "diagonal",
        /// `pantriagonal`: magic, and all 3-agonals have that sum too.
        Pantriagonal = "pantriagonal",
        /// `pandiagonal`: magic, and all 2-agonals have that sum too.
        Pandiagonal = "pandiagonal",
        /// `nasik`: all r-agonals have the same sum, for every r. Hendricks called it perfect.
        Nasik = "nasik",
    }
}

impl Property {
    /// Every property. Later releases may add more.
    pub const ALL: &'static [Self] = &Self::VARIANTS;
}

impl<T: Value> Cube<T> {
    /// Returns `true` if the cube has a property. Each direction takes O(d · nᵈ) time, and the test
    /// stops at the first wrong line.
    pub fn has(&self, property: Property) -> bool {
        self.decide(property, self.magic_sum())
    }

    /// Returns all the properties that the cube has, in the order of [`Property::ALL`].
    ///
    /// ```
    /// use magic_square::cubes::{self, Property};
    ///
    /// assert_eq!(cubes::generate(3, 4)?.properties(), [Property::Normal, Property::Magic]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias = "classify")]
    pub fn properties(&self) -> Vec<Property> {
        let sum = self.magic_sum();
        Property::ALL.iter().copied().filter(|&property| self.decide(property, sum)).collect()
    }

    fn magic_sum(&self) -> Option<i128> {
        let report = Verifier::new().values(Values::Any).verify_cube(self);
        report.passed().then_some(report.expected_sum())
    }

    fn decide(&self, property: Property, magic_sum: Option<i128>) -> bool {
        let holds = |agonals: Agonals| agonals.all(self, &mut |_, sum| Some(sum) == magic_sum);
        match property {
            Property::Normal => is_normal(&self.cells),
            _ if magic_sum.is_none() => false,
            Property::Magic => true,
            // A cube whose cells are all equal passes every test. This avoids checking up to 3ᵈ/2
            // directions.
            _ if self.iter().all(|&cell| cell == self.cells[0]) => true,
            Property::Diagonal => holds(Agonals::Unbroken(2)),
            Property::Pantriagonal => holds(Agonals::All(3)),
            Property::Pandiagonal => holds(Agonals::All(2)),
            Property::Nasik => (2..=self.dimension()).all(|changing| holds(Agonals::All(changing))),
        }
    }
}
