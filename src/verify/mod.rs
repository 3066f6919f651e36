//! Checking the sums and the values of a grid.

mod band;
mod correction;
mod defect;
pub(crate) mod findings;
mod kind;
pub(crate) mod lines;
mod magic;
#[cfg(feature = "rayon")]
mod parallel;
pub(crate) mod partial;
pub(crate) mod property;
mod report;
mod stream;
pub(crate) mod sums;
pub(crate) mod values;

pub use defect::Defect;
pub use kind::Values;
pub use magic::{MagicInput, is_magic};
pub use property::Property;
pub use report::{LineSums, Report};
pub use stream::RowVerifier;

use crate::grid::{AsGrid, Grid, bounds};
use crate::support::order::normal_sum;
use crate::value::Value;
use lines::{Operation, Target, commonest};
use sums::Sums;
use values::{Marks, WrongValues};

/// Checks a grid exactly, and says what is wrong with it.
///
/// By default the cells must be exactly 1..=n², and every row, every column and both diagonals must add
/// up to the [magic constant](crate::magic_constant). To check only whether all lines have the same sum,
/// use [`is_magic`].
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Verifier {
    pub(crate) values: Values,
    pub(crate) sum: Option<i128>,
    /// Whether the report should also say if the values are 1..=n². They only have to be distinct.
    is_inferring: bool,
    /// Whether the cells are multiples of a unit other than 1, such as tenths. They are then never
    /// normal.
    pub(crate) is_fractional: bool,
}

impl Verifier {
    /// Creates a verifier for normal magic squares.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a verifier for a square whose numbers are not known in advance, such as one that a user
    /// entered.
    ///
    /// A square passes if all lines have the same sum and no number repeats. The report also says
    /// whether the numbers are 1..=n². If the sums differ and all cells are in that range, it also lists
    /// the numbers that are missing.
    ///
    /// ```
    /// use magic_square::{Grid, Verifier};
    ///
    /// let primes = Grid::from_rows([[17, 89, 71], [113, 59, 5], [47, 29, 101]])?;
    /// let report = Verifier::inferring().verify(&primes);
    /// assert_eq!(report.to_string(), "magic: every line sums to 177; the numbers are not 1 to 9");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn inferring() -> Self {
        Self { values: Values::Distinct, is_inferring: true, ..Self::default() }
    }

    /// Sets which numbers the square may hold. [`Values::Any`] checks the sums only.
    pub fn values(self, values: Values) -> Self {
        Self { values, is_inferring: false, ..self }
    }

    /// Sets the sum that every line must have.
    ///
    /// By default, this is the magic constant if the values must be [`Values::Normal`]. Otherwise it is
    /// the most common line sum, so that one wrong cell is reported in its own lines and not in all the
    /// others. On a tie the earliest line wins, in the order rows, columns, diagonals.
    pub fn sum(self, sum: i128) -> Self {
        Self { sum: Some(sum), ..self }
    }

    /// Checks a grid. This never returns an error: if the grid is wrong, the report lists its defects.
    ///
    /// Checking the sums takes O(n²) time and O(n) memory. Checking the values takes n² more bits, or n²
    /// bytes if that is at most about 2 MiB. If the values are checked and are not 1..=n², a copy of the
    /// cells is sorted to find the wrong ones. If memory is short, it is sorted in parts.
    #[doc(alias("check", "validate"))]
    pub fn verify<T: Value>(&self, grid: &impl AsGrid<T>) -> Report {
        self.verify_grid(grid.as_grid())
    }

    fn verify_grid<T: Value>(&self, grid: &Grid<T>) -> Report {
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

    /// Finds the wrong values. The slow search is skipped if the values are not checked, or if
    /// `is_normal` says that they are already known to be 1..=n².
    pub(crate) fn wrong_values<T: Value>(&self, cells: &[T], is_normal: bool) -> WrongValues {
        if is_normal || !self.checks_values() {
            let is_normal = self.checks_values().then_some(!self.is_fractional);
            return WrongValues { is_normal, ..WrongValues::default() };
        }
        let is_in_range = || {
            let (least, greatest) = bounds(cells);
            least >= 1 && greatest <= cells.len() as i128
        };
        let rule = if self.names_missing(is_in_range) { Values::Normal } else { Values::Distinct };
        WrongValues { is_normal: Some(false), ..WrongValues::by_sorting(cells, rule) }
    }

    /// Returns `true` if the values are checked against 1..=n².
    fn names_missing(&self, is_in_range: impl FnOnce() -> bool) -> bool {
        if self.is_fractional {
            return false;
        }
        self.values == Values::Normal || (self.is_inferring && is_in_range())
    }

    /// Returns `true` if the lines are checked against the magic constant.
    pub(crate) fn expects_constant(&self, wrong: &WrongValues) -> bool {
        if self.sum.is_some() || self.is_fractional {
            return false;
        }
        let was_found_normal = self.is_inferring && wrong.is_normal == Some(true);
        self.values == Values::Normal || was_found_normal
    }

    /// Returns the target for lines that should have this sum.
    pub(crate) fn target(&self, sum: i128) -> Target<i128> {
        Target { operation: Operation::Sum, total: sum, is_implied: self.sum.is_none() }
    }

    fn report(&self, sums: Sums, wrong: WrongValues) -> Report {
        let expected = match self.sum {
            Some(sum) => sum,
            None if self.expects_constant(&wrong) => normal_sum(sums.rows.len() as u64),
            None => sums.common().or_else(|| commonest(&sums.to_vec())).unwrap_or_default(),
        };
        Report::new(self, sums, expected, wrong)
    }
}
