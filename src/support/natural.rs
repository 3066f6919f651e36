//! Non-negative integers of any size, with only the two operations that are needed to compare lines.
//!
//! A full big-integer crate would take most of the build time of a program that only generates squares.

use alloc::vec::Vec;

/// Digits in base 2⁶⁴, least significant first. There are no leading zeros, so equal numbers have equal
/// digits.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Natural(Vec<u64>);

impl Natural {
    /// Sets the number to the product of the factors, reusing its allocation.
    pub fn set_to_product(&mut self, factors: impl Iterator<Item = u64>) {
        self.0.clear();
        self.0.push(1);
        // Small factors are first multiplied into one digit, which saves passes over the long number.
        let mut gathered = 1_u64;
        for factor in factors {
            if let Some(product) = gathered.checked_mul(factor) {
                gathered = product;
            } else {
                self.multiply(gathered);
                gathered = factor;
            }
        }
        self.multiply(gathered);
    }

    fn multiply(&mut self, factor: u64) {
        if factor == 0 {
            self.0.clear();
            return;
        }
        let mut carry = 0;
        for digit in &mut self.0 {
            let wide = u128::from(*digit) * u128::from(factor) + u128::from(carry);
            *digit = wide as u64;
            carry = (wide >> 64) as u64;
        }
        if carry > 0 {
            self.0.push(carry);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut carry = 0;
        for (at, digit) in self.0.iter_mut().enumerate() {
            let wide = u128::from(*digit) + u128::from(*other.0.get(at).unwrap_or(&0)) + carry;
            *digit = wide as u64;
            carry = wide >> 64;
        }
        if carry > 0 {
            self.0.push(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    #[test]
    fn sums_of_products_equal_those_of_big_integers() {
        let factors = [u64::MAX, 3, 1 << 32, u64::MAX, 1, 1 << 63, 12_345_678_901, 0, 7];
        let (mut total, mut product) = (Natural::default(), Natural::default());
        let mut expected = BigUint::ZERO;
        for len in (0..=factors.len()).chain([1, 1, 4, 4]) {
            product.set_to_product(factors[..len].iter().copied());
            total.add(&product);
            expected += factors[..len].iter().copied().map(BigUint::from).product::<BigUint>();
            assert_eq!(total.0, expected.to_u64_digits());
        }
    }
}
