//! Checking the sums and the values of a grid.

mod band;
mod defect;
mod kind;
#[cfg(feature = "rayon")]
mod parallel;
pub(crate) mod property;
mod report;
mod stream;
pub(crate) mod sums;
pub(crate) mod values;

pub use defect::Defect;
#[cfg(feature = "cubes")]
pub(crate) use defect::Findings;
pub use kind::Values;
pub use property::Property;
pub use report::{LineSums, Report};
pub use stream::RowVerifier;

use crate::grid::Grid;
use crate::support::order::normal_sum;
use crate::value::Value;
use sums::Sums;
use values::{Marks, WrongValues};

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
    pub(crate) values: Values,
    pub(crate) sum: Option<i128>,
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
        let mut marks = if self.checks_values() { Marks::new(cells.len()) } else { None };
        let sums = Sums::of_rows(grid.order(), 0, cells, &mut |rows| {
            if let Some(marks) = &mut marks {
                marks.mark(rows);
            }
        });
        let is_normal = marks.is_some_and(|marks| marks.are_complete());
        self.report(sums, self.wrong_values(cells, is_normal))
    }

    fn checks_values(&self) -> bool {
        self.values != Values::Any
    }

    /// Takes the slow path that names values only if the marks have not shown them to be normal.
    pub(crate) fn wrong_values<T: Value>(&self, cells: &[T], is_normal: bool) -> WrongValues {
        if is_normal || !self.checks_values() {
            return WrongValues::default();
        }
        WrongValues::by_sorting(cells, self.values)
    }

    fn report(&self, sums: Sums, wrong: WrongValues) -> Report {
        let expected = self.sum.unwrap_or_else(|| match self.values {
            Values::Normal => normal_sum(sums.rows.len() as u64),
            _ => sums.common().or_else(|| sums::commonest(&sums.to_vec())).unwrap_or_default(),
        });
        Report::new(sums, expected, wrong)
    }
}
