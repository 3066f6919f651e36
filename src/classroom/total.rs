//! The total of some cells, which is their sum or their product.

use alloc::boxed::Box;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::quantity::{Quantity, Rational};
use crate::text::Fraction;
use crate::verify::lines::Operation;

/// The sum or the product of some cells, which are counts of a unit. Taking cells out of a product may
/// leave a fraction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Total {
    Sum(i128),
    /// No factor is 0.
    Product(Box<Rational>),
}

impl Total {
    pub fn of(operation: Operation, counts: impl IntoIterator<Item = i64>) -> Self {
        let mut total = match operation {
            Operation::Sum => Self::Sum(0),
            Operation::Product => Self::Product(Box::new(Rational::one())),
        };
        for count in counts {
            total.put_in(count);
        }
        total
    }

    pub fn put_in(&mut self, count: i64) {
        match self {
            Self::Sum(sum) => *sum += i128::from(count),
            Self::Product(product) => **product *= BigInt::from(count),
        }
    }

    #[inline]
    pub fn take_out(&mut self, count: i64) {
        match self {
            Self::Sum(sum) => *sum -= i128::from(count),
            Self::Product(product) => **product /= BigInt::from(count),
        }
    }

    /// Whether it is the total of no cells: 0 for a sum, and 1 for a product.
    pub fn is_neutral(&self) -> bool {
        match self {
            Self::Sum(sum) => *sum == 0,
            Self::Product(product) => product.is_one(),
        }
    }

    /// Returns the total as the value of a single cell, or `None` if it is not an integer that fits
    /// `i64`.
    #[inline]
    pub fn as_cell(&self) -> Option<i64> {
        match self {
            Self::Sum(sum) => i64::try_from(*sum).ok(),
            Self::Product(product) if product.is_integer() => product.numer().to_i64(),
            Self::Product(_) => None,
        }
    }

    /// Converts the total from counts of `unit` to the number that the user sees. A product also depends
    /// on `cells`, the number of cells that were multiplied.
    pub fn quantity(&self, cells: usize, unit: Fraction) -> Quantity {
        match self {
            Self::Sum(sum) => Quantity::multiple(unit, *sum),
            Self::Product(product) => {
                let numerator = product.numer() * BigInt::from(unit.numerator).pow(cells as u32);
                let denominator =
                    product.denom() * BigInt::from(unit.denominator).pow(cells as u32);
                Quantity::new(Rational::new_raw(numerator, denominator), unit)
            }
        }
    }
}
