//! Deciding the properties of a grid.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::kind::Property;
use super::{balance, patterns, powers};
use crate::grid::{Grid, Symmetry};
use crate::support::modular::is_prime;
use crate::value::Value;
use crate::verify::sums::Sums;
use crate::verify::values::{is_distinct, is_normal};

impl<T: Value> Grid<T> {
    /// Returns `true` if the grid has a property. See [`Property`] for an example.
    ///
    /// Tests on sums take O(n²) time. Powers and products use big integers where they need them,
    /// and [`Property::Distinct`] sorts a copy of a grid that is not normal.
    #[doc(alias(
        "is_normal",
        "is_pandiagonal",
        "is_associative",
        "is_semimagic",
        "is_most_perfect"
    ))]
    pub fn has(&self, property: Property) -> bool {
        Facts::new(self).has(property)
    }

    /// Returns all the properties that the grid has, in the order of [`Property::ALL`].
    ///
    /// This is faster than calling [`has`](Self::has) for each property, because the tests share work.
    /// Later releases may add entries to the result.
    ///
    /// ```
    /// use magic_square::Property::*;
    ///
    /// let properties = magic_square::generate(3)?.properties();
    /// assert_eq!(properties, [Normal, Distinct, Semimagic, Magic, Associative, SelfComplementary]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias = "classify")]
    pub fn properties(&self) -> Vec<Property> {
        let facts = Facts::new(self);
        Property::ALL.iter().copied().filter(|&property| facts.has(property)).collect()
    }

    /// Returns the sums of the broken diagonals, which wrap around the edges.
    ///
    /// The first list has the n diagonals that run down to the right, and the second has the n that run
    /// down to the left. Each list is indexed by the column in which the diagonal crosses the top row.
    ///
    /// ```
    /// let [right, left] = magic_square::generate(3)?.broken_diagonal_sums();
    /// assert_eq!((right, left), (vec![15, 12, 18], vec![24, 6, 15]));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn broken_diagonal_sums(&self) -> [Vec<i128>; 2] {
        balance::broken_diagonals(self).map(|sums| sums.into_iter().map(Into::into).collect())
    }

    /// Returns `true` if the grid is magic with its cells raised to each power in `1..=degree`.
    ///
    /// Degree 2 is bimagic and degree 3 is trimagic. Degree 0 is true for every grid. The test is exact.
    /// It makes one pass for each power, and stops at the first power that fails.
    ///
    /// ```
    /// let square = magic_square::generate(5)?;
    /// assert!(square.is_multimagic(1) && !square.is_multimagic(2));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias = "高次幻方")]
    pub fn is_multimagic(&self, degree: u32) -> bool {
        powers::first_failing_power(self, degree).is_none()
    }

    /// Returns the highest degree to which the grid is [multimagic](Self::is_multimagic).
    ///
    /// This is 0 if the grid is not magic. It is `None` if all lines hold the same values, because the
    /// grid is then multimagic to every degree.
    ///
    /// ```
    /// use magic_square::{Construction, Multimagic};
    ///
    /// assert_eq!(Multimagic::TRIMAGIC.build(32)?.multimagic_degree(), Some(3));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn multimagic_degree(&self) -> Option<u32> {
        powers::first_failing_power(self, u32::MAX).map(|power| power - 1)
    }

    /// Returns a copy if this is a normal magic square of order 4. Those squares have been listed and
    /// classified.
    #[cfg(any(feature = "analysis", feature = "search"))]
    pub(crate) fn as_normal_four(&self) -> Option<Grid<i64>> {
        if self.order() != 4 || !self.has(Property::Magic) || !self.has(Property::Normal) {
            return None;
        }
        Some(self.map(|cell| T::widen(cell) as i64))
    }
}

/// The properties of one grid. Each is computed at most once.
struct Facts<'a, T> {
    grid: &'a Grid<T>,
    sums: OnceCell<Sums>,
    known: [OnceCell<bool>; Property::ALL.len()],
}

impl<'a, T: Value> Facts<'a, T> {
    fn new(grid: &'a Grid<T>) -> Self {
        Self { grid, sums: OnceCell::new(), known: Default::default() }
    }

    fn sums(&self) -> &Sums {
        self.sums.get_or_init(|| Sums::of(self.grid))
    }

    fn has(&self, property: Property) -> bool {
        let decide = || property.admits(self.grid.order()) && self.decide(property);
        *self.known[property as usize].get_or_init(decide)
    }

    fn decide(&self, property: Property) -> bool {
        use Property::*;

        let grid = self.grid;
        let balanced = || {
            property
                .patterns()
                .iter()
                .all(|&pattern| balance::holds(pattern, grid, self.sums().rows[0]))
        };
        match property {
            Normal => is_normal(grid.as_slice()),
            Distinct => self.has(Normal) || is_distinct(grid.as_slice()),
            Semimagic => self.sums().is_semimagic(),
            Magic => self.sums().common().is_some(),
            Ultramagic => self.has(Pandiagonal) && self.has(Associative),
            MostPerfect => self.has(Compact) && self.has(Complete),
            Pandiagonal | Associative | Concentric | Compact | Complete => {
                self.has(Magic) && balanced()
            }
            SelfComplementary => {
                self.has(Associative) || (self.has(Magic) && self.mirrors_its_complement())
            }
            Prime => grid.iter().all(|cell| cell.to_u64().is_some_and(is_prime)),
            Franklin => balanced(),
            Bimagic => self.has(Magic) && powers::one_power_sum(grid, 2),
            Trimagic => self.has(Bimagic) && powers::one_power_sum(grid, 3),
            Multiplicative => powers::one_product(grid.order(), |at| T::widen(grid.as_slice()[at])),
            Heterosquare => self.sorted_sums().is_sorted_by(|a, b| a < b),
            Antimagic => self.sorted_sums().is_sorted_by(|a, b| a + 1 == *b) && self.has(Normal),
        }
    }

    /// Returns `true` if some rotation or reflection pairs up all cells so that each pair sums to twice
    /// the mean.
    fn mirrors_its_complement(&self) -> bool {
        let grid = self.grid;
        let n = grid.order();
        let pair_sum = patterns::share(self.sums().rows[0], 2, n);
        Symmetry::ALL.into_iter().any(|symmetry| {
            let is_paired =
                |r, c| Some(grid.wide(r, c) + T::widen(grid[symmetry.source(n, r, c)])) == pair_sum;
            (0..n).all(|row| (0..n).all(|column| is_paired(row, column)))
        })
    }

    fn sorted_sums(&self) -> Vec<i128> {
        let mut sums = self.sums().to_vec();
        sums.sort_unstable();
        sums
    }
}
