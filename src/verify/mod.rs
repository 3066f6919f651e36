//! Checking the sums and the values of a grid.

#[cfg(feature = "rayon")]
mod parallel;
mod report;
mod stream;
pub(crate) mod sums;
pub(crate) mod values;

pub use report::{Defect, Report};
pub use stream::RowVerifier;

use crate::error::Error;
use crate::grid::Grid;
use crate::named::named_enum;
use crate::order::normal_sum;
use crate::value::Value;
use sums::LineSums;
use values::{Marks, WrongValues};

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
        /// `distinct`: any integers, none of them twice.
        Distinct = "distinct",
        /// `any`: any integers.
        Any = "any",
    }
}

impl Values {
    /// Every choice.
    pub const ALL: &'static [Self] = &Self::VARIANTS;
}

/// Checks a grid exactly, and says what is wrong with it.
///
/// By default the cells must be exactly 1..=n², and every row, every column and both diagonals
/// must add up to the [magic constant](crate::magic_constant).
///
/// ```
/// use magic_square::{Grid, Verifier};
///
/// let grid = Grid::from_rows([[8, 1, 6], [3, 5, 7], [4, 7, 2]])?;
/// let report = Verifier::new().verify(&grid);
/// assert_eq!(
///     report.to_string(),
///     "row 3 sums to 13, expected 15\n\
///      column 2 sums to 13, expected 15\n\
///      7 appears more than once\n\
///      9 is missing",
/// );
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("is_magic", "is.magic", "check", "validate"))]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Verifier {
    values: Values,
    sum: Option<i128>,
}

impl Verifier {
    /// A verifier for normal magic squares.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets which numbers the square may hold. [`Values::Any`] checks the sums only.
    pub fn values(self, values: Values) -> Self {
        Self { values, ..self }
    }

    /// Sets the sum that every line must have.
    ///
    /// Without it, that is the magic constant under [`Values::Normal`]. Otherwise it is the
    /// commonest line sum (the earliest on a tie: rows, then columns, then diagonals), so that
    /// one wrong cell blames its own lines and not all the others.
    pub fn sum(self, sum: i128) -> Self {
        Self { sum: Some(sum), ..self }
    }

    /// Checks a grid. A bad square gives a report that did not pass, not an error.
    ///
    /// The sums take O(n²) time and O(n) memory, and [`Values::Normal`] adds n² bits (bytes, up
    /// to 2 MiB). Naming wrong values, and [`Values::Distinct`] on a square that is not normal,
    /// sort a copy of the cells, in parts if memory is short.
    pub fn verify<T: Value>(&self, grid: &Grid<T>) -> Report {
        let cells = grid.as_slice();
        let mut marks = self.checks_values().then(|| Marks::new(cells.len())).flatten();
        let mark = |rows: &[T]| marks.iter_mut().for_each(|marks| marks.mark(rows));
        let sums = LineSums::of_rows(grid.order(), 0, cells, mark);
        let is_normal = marks.is_some_and(|marks| marks.are_complete());
        self.report(sums, self.wrong_values(cells, is_normal))
    }

    /// Starts a check that takes one row at a time. See [`RowVerifier`] for an example.
    ///
    /// # Errors
    ///
    /// The order is 0 or too large, or memory is refused.
    pub fn stream<T: Value>(&self, order: usize) -> Result<RowVerifier<T>, Error> {
        RowVerifier::new(self.clone(), order)
    }

    fn checks_values(&self) -> bool {
        self.values != Values::Any
    }

    /// Takes the slow path that names values only if the marks have not shown them to be normal.
    fn wrong_values<T: Value>(&self, cells: &[T], is_normal: bool) -> WrongValues {
        if is_normal || !self.checks_values() {
            return WrongValues::default();
        }
        WrongValues::by_sorting(cells, self.values)
    }

    fn report(&self, sums: LineSums, wrong: WrongValues) -> Report {
        let expected = self.sum.unwrap_or_else(|| match self.values {
            Values::Normal => normal_sum(sums.rows.len() as u64),
            _ => sums.common().or_else(|| sums::commonest(sums.iter())).unwrap_or_default(),
        });
        Report::new(sums, expected, wrong)
    }
}
