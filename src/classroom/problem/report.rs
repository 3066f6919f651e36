//! What checking a problem found.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use crate::classroom::quantity::Quantity;
use crate::error::name_cells;
use crate::grid::Line;
use crate::text::Fraction;
use crate::verify::findings::Findings;
use crate::verify::lines::Operation;

/// One thing that is wrong with a [`Problem`](super::Problem): a [`Defect`](crate::Defect) in the
/// user's own numbers.
pub type Defect = crate::verify::Defect<Line, Quantity>;

#[cfg(feature = "serde")]
impl serde::Serialize for Defect {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(serializer, |number| number)
    }
}

/// What [`Problem::verify`](super::Problem::verify) found, for sums, products and letters alike.
///
/// `Display` writes one defect on each line, or says that the square is magic.
///
/// ```
/// use magic_square::Line;
/// use magic_square::classroom::{Defect, Problem};
///
/// let problem: Problem = "0.8 0.1 0.6; 0.3 0.5 0.9; . . .".parse()?;
/// let report = problem.verify()?;
/// assert!(!report.passed());
/// assert!(matches!(report.defects(), [Defect::WrongSum { line: Line::Row(1), .. }]));
/// assert_eq!(report.defects()[0].to_string(), "row 2 sums to 1.7, expected 1.5");
/// assert_eq!(report.blanks().len(), 3);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Report {
    pub(super) operation: Operation,
    /// The total of each line: the rows, then the columns, then the diagonals.
    pub(super) totals: Vec<Option<Quantity>>,
    pub(super) expected: Option<Quantity>,
    pub(super) findings: Findings<Line, Quantity>,
    pub(super) blanks: Vec<(usize, usize)>,
    pub(super) common_product: Option<Quantity>,
    pub(super) correction: Option<(usize, usize, Fraction)>,
}

impl Report {
    /// Converts the report of a [`Verifier`](crate::Verifier) on cells that are counts of a unit, such
    /// as the rows that [`Row::push_to`](crate::stream::Row::push_to) has passed on.
    pub fn from_counts(report: &crate::Report, unit: Fraction) -> Self {
        let number = |count| Quantity::multiple(unit, count);
        Self {
            operation: Operation::Sum,
            totals: report.line_sums().map(|(_, sum)| Some(number(sum))).collect(),
            expected: Some(number(report.expected_sum())),
            findings: report.findings.clone().map(&number),
            blanks: Vec::new(),
            common_product: None,
            correction: None,
        }
    }

    /// Whether every cell is filled and there is no defect.
    pub fn passed(&self) -> bool {
        self.defects().is_empty() && self.blanks.is_empty()
    }

    /// What is wrong so far: first the lines, then the numbers. A blank is not a defect.
    ///
    /// Each kind of defect is cut off after its first 32. An empty list does not promise that the
    /// blanks can still be filled; [`Problem::solve`](super::Problem::solve) decides that.
    pub fn defects(&self) -> &[Defect] {
        &self.findings.defects
    }

    /// Whether there are more defects than [`defects`](Self::defects) lists.
    pub fn is_truncated(&self) -> bool {
        self.findings.is_truncated
    }

    /// The `(row, column)` of each cell that has no number yet, in reading order.
    pub fn blanks(&self) -> &[(usize, usize)] {
        &self.blanks
    }

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.totals.len() / 2 - 1
    }

    /// Whether the lines were multiplied, and not added.
    pub fn is_multiplicative(&self) -> bool {
        self.operation == Operation::Product
    }

    /// The sum or the product that each line was checked against.
    ///
    /// If the rules neither state nor imply one, it is the one that most full lines have. It is `None`
    /// only if no line is full either.
    pub fn expected(&self) -> Option<&Quantity> {
        self.expected.as_ref()
    }

    /// The sum or the product of each line, or `None` if the line has a blank. The rows come first,
    /// then the columns, the main diagonal and the anti-diagonal.
    pub fn totals(&self) -> &[Option<Quantity>] {
        &self.totals
    }

    /// Whether all the lines are full and have the same sum or product, regardless of the other rules.
    pub fn is_magic(&self) -> bool {
        self.findings.lines_agree
    }

    /// Whether the cells are exactly 1 to n². It is `None` if that was not checked, as with any
    /// values, a list, products, letters or blanks.
    pub fn is_normal(&self) -> Option<bool> {
        self.findings.is_normal
    }

    /// The product of each line, if the sums differ but the products agree.
    pub fn common_product(&self) -> Option<&Quantity> {
        self.common_product.as_ref()
    }

    /// The row, the column and the right value of the one wrong cell, if changing only that cell would make
    /// a full grid of numbers pass. See [`Verifier::correction`](crate::Verifier::correction).
    pub fn correction(&self) -> Option<(usize, usize, Fraction)> {
        self.correction
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> = Vec::new();
        if self.passed() || !self.defects().is_empty() {
            let expected = self.expected.as_ref().map(Quantity::to_string).unwrap_or_default();
            let claim = format!("every line {} {expected}", self.operation.verb());
            lines.push(self.findings.describe(&claim, &Quantity::to_string));
        }
        if let Some(product) = &self.common_product {
            lines.push(format!("but every line has the product {product}"));
        }
        if let Some((row, column, value)) = self.correction {
            lines.push(format!(
                "changing row {}, column {} to {value} would fix it",
                row + 1,
                column + 1
            ));
        }
        if !self.blanks.is_empty() {
            lines.push(format!("these cells are still blank: {}", name_cells(&self.blanks)));
        }
        f.write_str(&lines.join("\n"))
    }
}
