//! What can be wrong with a square or a cube.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::Property;
use crate::grid::Line;

/// One thing that is wrong with a square. `Display` describes it in words, counting rows and columns
/// from 1.
///
/// Cubes use this type with a different line type `L`, and a classroom `Problem` uses it with a
/// different number type `N`. `WrongProduct` and the variants after it occur only for a `Problem`.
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
pub enum Defect<L = Line, N = i128> {
    /// A line has the wrong sum.
    #[non_exhaustive]
    WrongSum {
        /// The line.
        line: L,
        /// The sum that it has.
        sum: N,
        /// The sum that it should have.
        expected: N,
    },
    /// All the lines have the same sum, but it is the wrong one. No individual line is reported in this
    /// case.
    #[non_exhaustive]
    WrongCommonSum {
        /// The sum that they have.
        sum: N,
        /// The sum that they should have.
        expected: N,
        /// Whether `expected` is the magic constant, rather than a sum that was stated.
        is_constant: bool,
    },
    /// The values have to be 1..=n², but some of them are not whole numbers.
    NotWhole,
    /// A value lies outside 1..=n².
    #[non_exhaustive]
    OutOfRange {
        /// The value.
        value: N,
        /// The largest value allowed, which is the number of cells.
        greatest: i128,
    },
    /// A value appears more than once.
    #[non_exhaustive]
    Repeated {
        /// The value.
        value: N,
    },
    /// One of 1..=n², or a number from the list, does not appear.
    #[non_exhaustive]
    Missing {
        /// The value.
        value: N,
    },
    /// A line has the wrong product.
    #[non_exhaustive]
    WrongProduct {
        /// The line.
        line: L,
        /// The product that it has.
        product: N,
        /// The product that it should have.
        expected: N,
    },
    /// All the lines have the same product, but it is the wrong one.
    #[non_exhaustive]
    WrongCommonProduct {
        /// The product that they have.
        product: N,
        /// The product that they should have.
        expected: N,
    },
    /// A value is not in the list of numbers.
    #[non_exhaustive]
    NotListed {
        /// The value.
        value: N,
    },
    /// A value that is listed several times appears more often than it is listed.
    #[non_exhaustive]
    Overused {
        /// The value.
        value: N,
        /// How many times it is listed.
        listed: usize,
    },
    /// The lines have the same total, but the square does not have a required property.
    #[non_exhaustive]
    LacksProperty {
        /// The property.
        property: Property,
    },
    /// A cell that contains letters was filled in with a value that contradicts earlier cells with
    /// letters.
    #[non_exhaustive]
    WrongLetter {
        /// The row of the cell.
        row: usize,
        /// The column of the cell.
        column: usize,
        /// The value that was filled in.
        value: N,
        /// The value that its letters give it.
        expected: N,
    },
}

impl<L, N> Defect<L, N> {
    /// Returns the same defect with another type of number.
    pub(crate) fn map<M>(self, number: &dyn Fn(N) -> M) -> Defect<L, M> {
        use Defect::*;

        match self {
            WrongSum { line, sum, expected } => {
                WrongSum { line, sum: number(sum), expected: number(expected) }
            }
            WrongCommonSum { sum, expected, is_constant } => {
                WrongCommonSum { sum: number(sum), expected: number(expected), is_constant }
            }
            NotWhole => NotWhole,
            OutOfRange { value, greatest } => OutOfRange { value: number(value), greatest },
            Repeated { value } => Repeated { value: number(value) },
            Missing { value } => Missing { value: number(value) },
            WrongProduct { line, product, expected } => {
                WrongProduct { line, product: number(product), expected: number(expected) }
            }
            WrongCommonProduct { product, expected } => {
                WrongCommonProduct { product: number(product), expected: number(expected) }
            }
            NotListed { value } => NotListed { value: number(value) },
            Overused { value, listed } => Overused { value: number(value), listed },
            LacksProperty { property } => LacksProperty { property },
            WrongLetter { row, column, value, expected } => {
                WrongLetter { row, column, value: number(value), expected: number(expected) }
            }
        }
    }
}

impl<L: Display> Defect<L> {
    /// Returns the same text as `Display`, but formats each cell and sum with the function `number`,
    /// such as `Fraction::format_multiple`.
    pub fn describe(&self, number: impl Fn(i128) -> String) -> String {
        self.words(&|&value| number(value))
    }
}

impl<L: Display, N> Defect<L, N> {
    pub(crate) fn words(&self, number: &dyn Fn(&N) -> String) -> String {
        match self {
            Self::WrongSum { line, sum, expected } => {
                format!("{line} sums to {}, expected {}", number(sum), number(expected))
            }
            Self::WrongCommonSum { sum, expected, is_constant } => format!(
                "every line sums to {}, {} {}",
                number(sum),
                if *is_constant { "but the magic constant is" } else { "expected" },
                number(expected),
            ),
            Self::NotWhole => "the numbers are not all whole".into(),
            Self::OutOfRange { value, greatest } => {
                format!("{} is outside 1 to {greatest}", number(value))
            }
            Self::Repeated { value } => format!("{} appears more than once", number(value)),
            Self::Missing { value } => format!("{} is missing", number(value)),
            Self::WrongProduct { line, product, expected } => {
                format!("{line} multiplies to {}, expected {}", number(product), number(expected))
            }
            Self::WrongCommonProduct { product, expected } => {
                format!(
                    "every line multiplies to {}, expected {}",
                    number(product),
                    number(expected)
                )
            }
            Self::NotListed { value } => {
                format!("{} is not among the listed numbers", number(value))
            }
            Self::Overused { value, listed } => {
                format!("{} appears more than the {listed} times that it is listed", number(value))
            }
            Self::LacksProperty { property } => format!("the square is not {property}"),
            Self::WrongLetter { row, column, value, expected } => format!(
                "row {}, column {} is {}, but its letters make it {}",
                row + 1,
                column + 1,
                number(value),
                number(expected),
            ),
        }
    }
}

impl<L: Display, N: Display> Display for Defect<L, N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(&N::to_string))
    }
}
