//! The total of some cells, which is their sum or their product.

use alloc::boxed::Box;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::quantity::{Quantity, Rational};
use crate::text::Fraction;
use crate::verify::lines::Operation;

/// A total of counts. Taking counts out of a product may leave a fraction.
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

    /// Whether it is the total of no cells at all.
    pub fn is_neutral(&self) -> bool {
        match self {
            Self::Sum(sum) => *sum == 0,
            Self::Product(product) => product.is_one(),
        }
    }

    /// The count of a single cell that has this total, if there can be one.
    #[inline]
    pub fn as_cell(&self) -> Option<i64> {
        match self {
            Self::Sum(sum) => i64::try_from(*sum).ok(),
            Self::Product(product) if product.is_integer() => product.numer().to_i64(),
            Self::Product(_) => None,
        }
    }

    /// The total in the user's numbers, if it is that of so many cells that count a unit.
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
