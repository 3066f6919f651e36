//! What can be wrong with a square or a cube.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::values::{LISTED, WrongValues};
use super::{Values, Verifier};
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
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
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
    /// All the lines have one sum, but not the one that they should have. No line is blamed then.
    #[non_exhaustive]
    WrongCommonSum {
        /// The sum that they have.
        sum: i128,
        /// The sum that they should have.
        expected: i128,
        /// Whether that is the magic constant, and no stated sum.
        is_constant: bool,
    },
    /// The values have to be 1..=n², but they count a unit that is not 1.
    NotWhole,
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

impl<L: Display> Defect<L> {
    /// The words of `Display`, with each cell and sum written by a function, as for a unit.
    pub fn describe(&self, number: impl Fn(i128) -> String) -> String {
        match *self {
            Self::WrongSum { ref line, sum, expected } => {
                format!("{line} sums to {}, expected {}", number(sum), number(expected))
            }
            Self::WrongCommonSum { sum, expected, is_constant } => format!(
                "every line sums to {}, {} {}",
                number(sum),
                if is_constant { "but the magic constant is" } else { "expected" },
                number(expected),
            ),
            Self::NotWhole => "the numbers are not all whole".into(),
            Self::OutOfRange { value, greatest } => {
                format!("{} is outside 1 to {greatest}", number(value))
            }
            Self::Repeated { value } => format!("{} appears more than once", number(value)),
            Self::Missing { value } => format!("{} is missing", number(value)),
        }
    }
}

impl<L: Display> Display for Defect<L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|number| number.to_string()))
    }
}

/// How the sums of the lines came out.
pub(crate) enum Lines<L> {
    /// They all have this sum.
    Agree(i128),
    /// The wrong ones, in a list for each direction. An entry past [`LISTED`] shows a cut.
    Differ(Vec<Vec<Defect<L>>>),
}

/// The part of a report that does not depend on the shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Findings<L> {
    /// The sum that each line was held to.
    pub expected: i128,
    pub defects: Vec<Defect<L>>,
    pub is_truncated: bool,
    pub lines_agree: bool,
    pub is_normal: Option<bool>,
    /// The number of cells, if the words are to say what the numbers are.
    inferred_from: Option<i128>,
}

impl<L> Findings<L> {
    pub fn new(
        verifier: &Verifier,
        expected: i128,
        lines: Lines<L>,
        wrong: &WrongValues,
        cell_count: i128,
    ) -> Self {
        let lines_agree = matches!(lines, Lines::Agree(_));
        let mut lists = match lines {
            Lines::Differ(lists) => lists,
            Lines::Agree(sum) if sum == expected => Vec::new(),
            Lines::Agree(sum) => {
                let is_constant = verifier.sum.is_none();
                [[Defect::WrongCommonSum { sum, expected, is_constant }].into()].into()
            }
        };
        if verifier.is_fractional && verifier.values == Values::Normal {
            lists.push([Defect::NotWhole].into());
        }
        let out_of_range = |value| Defect::OutOfRange { value, greatest: cell_count };
        lists.push(wrong.out_of_range.iter().map(out_of_range).collect());
        lists.push(wrong.repeated.iter().map(|value| Defect::Repeated { value }).collect());
        // Lines that agree give no reason to think that 1..=n² was meant.
        if !(verifier.is_inferring && lines_agree) {
            lists.push(wrong.missing.iter().map(|value| Defect::Missing { value }).collect());
        }

        let (mut defects, mut is_truncated) = (Vec::new(), false);
        for list in lists {
            is_truncated |= list.len() > LISTED;
            defects.extend(list.into_iter().take(LISTED));
        }
        let inferred_from = verifier.is_inferring.then_some(cell_count);
        Self {
            expected,
            defects,
            is_truncated,
            lines_agree,
            is_normal: wrong.is_normal,
            inferred_from,
        }
    }
}

impl<L: Display> Findings<L> {
    pub fn describe(&self, number: &dyn Fn(i128) -> String) -> String {
        let sum = format!("every line sums to {}", number(self.expected));
        if self.defects.is_empty() {
            return match (self.inferred_from, self.is_normal) {
                (None, _) => format!("magic: {sum}"),
                (Some(n), Some(true)) => {
                    format!("magic: {sum}; it is normal, with the numbers 1 to {n}")
                }
                (Some(n), _) => format!("magic: {sum}; the numbers are not 1 to {n}"),
            };
        }
        let mut lines = Vec::new();
        let has_only_repeats = matches!(self.defects[0], Defect::Repeated { .. });
        if self.inferred_from.is_some() && has_only_repeats {
            lines.push(format!("{sum}, but numbers repeat"));
        }
        lines.extend(self.defects.iter().map(|defect| defect.describe(number)));
        if self.is_truncated {
            lines.push("and more defects of the same kinds".into());
        }
        lines.join("\n")
    }
}
