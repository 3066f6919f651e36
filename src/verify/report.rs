//! What a verification found.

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
/// `Display` gives one defect on each line, or says that the square is magic.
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

    /// Whether the grid has no defect.
    #[doc(alias("is_ok", "is_valid", "ok"))]
    pub fn passed(&self) -> bool {
        self.findings.defects.is_empty()
    }

    /// The order of the grid.
    pub fn order(&self) -> usize {
        self.sums.rows.len()
    }

    /// The sum that each line was held to; see [`Verifier::sum`](crate::Verifier::sum).
    pub fn expected_sum(&self) -> i128 {
        self.expected
    }

    /// The sum of each row, from the top.
    pub fn row_sums(&self) -> &[i128] {
        &self.sums.rows
    }

    /// The sum of each column, from the left.
    #[doc(alias("col_sums"))]
    pub fn column_sums(&self) -> &[i128] {
        &self.sums.columns
    }

    /// The sums of the diagonal from the top left and of the one from the top right.
    pub fn diagonal_sums(&self) -> [i128; 2] {
        self.sums.diagonals
    }

    /// Every line with its sum: the rows, then the columns, then the diagonals.
    pub fn line_sums(&self) -> LineSums<'_> {
        LineSums { sums: &self.sums, inner: 0..2 * self.order() + 2 }
    }

    /// The defects: rows, columns, diagonals, then values out of range, repeated and missing.
    ///
    /// Each of these six kinds is cut off after its first 32, so the list stays short however
    /// large the grid is.
    #[doc(alias("errors", "violations", "problems"))]
    pub fn defects(&self) -> &[Defect] {
        &self.findings.defects
    }

    /// Whether there are more defects than [`defects`](Self::defects) lists.
    pub fn is_truncated(&self) -> bool {
        self.findings.is_truncated
    }

    /// Whether all the lines have one sum, whatever else was asked.
    pub fn is_magic(&self) -> bool {
        self.findings.lines_agree
    }

    /// Whether the cells are exactly 1 to their number, or `None` if any values were allowed.
    pub fn is_normal(&self) -> Option<bool> {
        self.findings.is_normal
    }

    /// The words of `Display`, with each cell and sum written by a function, as for a unit.
    pub fn describe(&self, number: impl Fn(i128) -> String) -> String {
        self.findings.describe_sums(self.expected, &number)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|number| number.to_string()))
    }
}

/// The lines of a grid with their sums, from [`Report::line_sums`].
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
