//! The result of a verification.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use super::Verifier;
use super::defect::Defect;
use super::findings::Findings;
use super::sums::Sums;
use super::values::WrongValues;
use crate::grid::{Line, impl_iterator};

/// The exact sum of every line of a grid, and its defects.
///
/// `Display` writes one defect per line, or says that the square is magic. To find the one cell that is
/// wrong, use [`Verifier::correction`](super::Verifier::correction).
///
/// ```
/// let report = magic_square::Verifier::new().verify(&magic_square::generate(4)?);
/// assert!(report.passed());
/// assert_eq!(report.row_sums(), [34; 4]);
/// assert_eq!(report.to_string(), "magic: every line sums to 34");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Report {
    sums: Sums,
    expected: i128,
    pub(crate) findings: Findings<Line>,
}

impl Report {
    pub(super) fn new(verifier: &Verifier, sums: Sums, expected: i128, wrong: WrongValues) -> Self {
        let n = sums.rows.len();
        let lines = verifier.target(expected).judge(n, |line| Some(sums.get(line)));
        let findings = Findings::new(verifier, lines, &wrong, n as i128 * n as i128);
        Self { sums, expected, findings }
    }

    /// Returns `true` if the grid has no defects.
    #[doc(alias("is_ok", "is_valid", "ok"))]
    pub fn passed(&self) -> bool {
        self.findings.defects.is_empty()
    }

    /// Returns the order of the grid.
    pub fn order(&self) -> usize {
        self.sums.rows.len()
    }

    /// Returns the sum that each line was checked against; see [`Verifier::sum`](crate::Verifier::sum).
    pub fn expected_sum(&self) -> i128 {
        self.expected
    }

    /// Returns the sum of each row, from top to bottom.
    pub fn row_sums(&self) -> &[i128] {
        &self.sums.rows
    }

    /// Returns the sum of each column, from left to right.
    #[doc(alias("col_sums"))]
    pub fn column_sums(&self) -> &[i128] {
        &self.sums.columns
    }

    /// Returns the sums of the main diagonal (from the top left) and of the anti-diagonal (from the top
    /// right).
    pub fn diagonal_sums(&self) -> [i128; 2] {
        self.sums.diagonals
    }

    /// Returns an iterator over every line and its sum: the rows, then the columns, then the diagonals.
    pub fn line_sums(&self) -> LineSums<'_> {
        LineSums { sums: &self.sums, inner: 0..2 * self.order() + 2 }
    }

    /// Returns the defects.
    ///
    /// Wrong rows come first, then wrong columns and diagonals, and then values that are out of range,
    /// repeated or missing.
    ///
    /// At most 32 defects of each of these six kinds are listed, so the list stays short however large
    /// the grid is.
    #[doc(alias("errors", "violations", "problems"))]
    pub fn defects(&self) -> &[Defect] {
        &self.findings.defects
    }

    /// Returns `true` if there are more defects than [`defects`](Self::defects) lists.
    pub fn is_truncated(&self) -> bool {
        self.findings.is_truncated
    }

    /// Returns `true` if all lines have the same sum, even if another check failed.
    pub fn is_magic(&self) -> bool {
        self.findings.lines_agree
    }

    /// Returns whether the cells are exactly the numbers from 1 to the number of cells, or `None` if the
    /// verifier allowed any values.
    pub fn is_normal(&self) -> Option<bool> {
        self.findings.is_normal
    }

    /// Returns the same text as `Display`, but formats each cell and sum with the function `number`.
    /// This is useful if the cells are multiples of a unit, such as tenths.
    pub fn describe(&self, number: impl Fn(i128) -> String) -> String {
        self.findings.describe_sums(self.expected, &number)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|number| number.to_string()))
    }
}

/// An iterator over the lines of a grid and their sums, created by [`Report::line_sums`].
///
/// ```
/// use magic_square::{Grid, Line, Verifier};
///
/// let report = Verifier::new().verify(&Grid::try_from([[1, 2], [3, 5]])?);
/// assert_eq!(report.line_sums().last(), Some((Line::AntiDiagonal, 5)));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LineSums<'a> {
    sums: &'a Sums,
    inner: Range<usize>,
}

impl_iterator!([] LineSums<'_> => (Line, i128), |this, index| {
    let line = Line::nth(this.sums.rows.len(), index);
    (line, this.sums.get(line))
});
