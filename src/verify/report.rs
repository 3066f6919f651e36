//! What a verification found.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use super::sums::Sums;
use super::values::{LISTED, WrongValues};
use crate::grid::{Line, impl_iterator};

/// One thing that is wrong with a square. `Display` puts it in words, counting from 1.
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
pub enum Defect {
    /// A line has the wrong sum.
    #[non_exhaustive]
    WrongSum {
        /// The line.
        line: Line,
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
        /// The greatest value allowed, n².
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

impl Display for Defect {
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

/// The exact sum of every line of a grid, and its defects.
///
/// `Display` gives one defect on each line, or says that the square is magic.
///
/// ```
/// let report = magic_square::Verifier::new().verify(&*magic_square::generate(4)?);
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
    defects: Vec<Defect>,
    truncated: bool,
}

impl Report {
    pub(super) fn new(sums: Sums, expected: i128, wrong: WrongValues) -> Self {
        let n = sums.rows.len();
        let mut lists = Vec::new();
        for lines in [0..n, n..2 * n, 2 * n..2 * n + 2] {
            let mut list = Vec::new();
            for (line, sum) in (LineSums { sums: &sums, inner: lines }) {
                if sum != expected && list.len() <= LISTED {
                    list.push(Defect::WrongSum { line, sum, expected });
                }
            }
            lists.push(list);
        }
        lists.extend(value_defects(&wrong, n as i128 * n as i128));
        let (defects, truncated) = join_lists(lists);
        Self { sums, expected, defects, truncated }
    }

    /// Whether the grid has no defect.
    pub fn passed(&self) -> bool {
        self.defects.is_empty()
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
    pub fn defects(&self) -> &[Defect] {
        &self.defects
    }

    /// Whether there are more defects than [`defects`](Self::defects) lists.
    pub fn is_truncated(&self) -> bool {
        self.truncated
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_defects(f, &self.defects, self.expected, self.truncated)
    }
}

/// The values that are out of range, those that are repeated, and those that are missing.
fn value_defects(wrong: &WrongValues, greatest: i128) -> [Vec<Defect>; 3] {
    [
        wrong.out_of_range.iter().map(|value| Defect::OutOfRange { value, greatest }).collect(),
        wrong.repeated.iter().map(|value| Defect::Repeated { value }).collect(),
        wrong.missing.iter().map(|value| Defect::Missing { value }).collect(),
    ]
}

/// The first few defects of each kind, and whether any list had an entry past that limit.
pub(crate) fn join_lists<D>(lists: Vec<Vec<D>>) -> (Vec<D>, bool) {
    let (mut defects, mut truncated) = (Vec::new(), false);
    for list in lists {
        truncated |= list.len() > LISTED;
        defects.extend(list.into_iter().take(LISTED));
    }
    (defects, truncated)
}

pub(crate) fn write_defects(
    f: &mut Formatter<'_>,
    defects: &[impl Display],
    expected: i128,
    truncated: bool,
) -> fmt::Result {
    let Some((first, rest)) = defects.split_first() else {
        return write!(f, "magic: every line sums to {expected}");
    };
    write!(f, "{first}")?;
    for defect in rest {
        write!(f, "\n{defect}")?;
    }
    if truncated {
        f.write_str("\nand more defects of the same kinds")?;
    }
    Ok(())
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
