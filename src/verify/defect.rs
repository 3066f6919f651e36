//! What can be wrong with a square or a cube.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::values::{LISTED, WrongValues};
use crate::grid::Line;

/// One thing that is wrong with a square. `Display` puts it in words, counting from 1.
///
/// A cube has the same defects, with another type of line.
///
/// ```
/// use magic_square::{Defect, Grid, Line, Values, Verifier};
///
/// let grid = Grid::from_rows([[8, 1, 6], [3, 5, 9], [4, 9, 2]])?;
/// let report = Verifier::new().values(Values::Any).verify(&grid);
/// assert!(matches!(report.defects()[0], Defect::WrongSum { line: Line::Row(1), .. }));
/// assert_eq!(report.defects()[0].to_string(), "row 2 sums to 17, expected 15");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Defect<L = Line> {
    /// A line has the wrong sum.
    #[non_exhaustive]
    WrongSum {
        /// The line.
        line: L,
        /// The sum that it has.
        sum: i128,
        /// The sum that it should have.
        expected: i128,
    },
    /// A value lies outside 1..=n².
    #[non_exhaustive]
    OutOfRange {
        /// The value.
        value: i128,
        /// The greatest value allowed, which is the number of cells.
        greatest: i128,
    },
    /// A value appears more than once.
    #[non_exhaustive]
    Repeated {
        /// The value.
        value: i128,
    },
    /// One of 1..=n² does not appear.
    #[non_exhaustive]
    Missing {
        /// The value.
        value: i128,
    },
}

impl<L: Display> Display for Defect<L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSum { line, sum, expected } => {
                write!(f, "{line} sums to {sum}, expected {expected}")
            }
            Self::OutOfRange { value, greatest } => write!(f, "{value} is outside 1 to {greatest}"),
            Self::Repeated { value } => write!(f, "{value} appears more than once"),
            Self::Missing { value } => write!(f, "{value} is missing"),
        }
    }
}

/// The part of a report that does not depend on the shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Findings<L> {
    /// The sum that each line was held to.
    pub expected: i128,
    pub defects: Vec<Defect<L>>,
    pub is_truncated: bool,
}

impl<L> Findings<L> {
    /// Takes a list of wrong lines for each direction. An entry past [`LISTED`] shows that a list
    /// is cut off.
    pub fn new(
        expected: i128,
        mut lists: Vec<Vec<Defect<L>>>,
        wrong: &WrongValues,
        cell_count: i128,
    ) -> Self {
        let out_of_range = |value| Defect::OutOfRange { value, greatest: cell_count };
        lists.push(wrong.out_of_range.iter().map(out_of_range).collect());
        lists.push(wrong.repeated.iter().map(|value| Defect::Repeated { value }).collect());
        lists.push(wrong.missing.iter().map(|value| Defect::Missing { value }).collect());

        let mut findings = Self { expected, defects: Vec::new(), is_truncated: false };
        for list in lists {
            findings.is_truncated |= list.len() > LISTED;
            findings.defects.extend(list.into_iter().take(LISTED));
        }
        findings
    }
}

impl<L: Display> Display for Findings<L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.defects.split_first() else {
            return write!(f, "magic: every line sums to {}", self.expected);
        };
        write!(f, "{first}")?;
        for defect in rest {
            write!(f, "\n{defect}")?;
        }
        if self.is_truncated {
            f.write_str("\nand more defects of the same kinds")?;
        }
        Ok(())
    }
}
