//! Rank and determinant, by elimination modulo several primes.
//!
//! Hadamard's inequality bounds each minor by the product of the lengths of its rows. We use enough
//! primes that their product exceeds this bound. A minor that is 0 modulo all of them is then exactly 0,
//! and the Chinese remainder theorem recovers any other value.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::support::modular::{Pivot, inverse, is_prime, multiply};
use crate::value::Value;

/// Each prime is just below 2⁶², so it adds more than this many bits to the product.
const PRIME_BITS: u32 = 61;

/// An exact determinant, returned by [`Grid::determinant`].
///
/// It may have thousands of digits, and `Display` writes all of them.
///
/// ```
/// let determinant = magic_square::generate(9)?.determinant()?;
/// assert_eq!(determinant.to_string(), "75035738059027200");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Determinant(pub(crate) BigInt);

impl Determinant {
    /// The largest order that [`Grid::rank`] and [`Grid::determinant`] accept. At this order they take
    /// seconds.
    pub const MAX_ORDER: usize = 300;

    /// Returns the value, or `None` if it does not fit in an `i128`.
    pub fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// Returns the nearest float, which is infinite if the magnitude is above about 1.8 × 10³⁰⁸.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }
}

impl Display for Determinant {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Value> Grid<T> {
    /// Returns the exact rank of the grid as a matrix, in at most about O(n⁴) time.
    ///
    /// # Errors
    ///
    /// Returns [`Error::LimitExceeded`] if the order is above [`Determinant::MAX_ORDER`].
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(magic_square::generate(8)?.rank()?, 3);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn rank(&self) -> Result<usize, Error> {
        let row_bits = self.row_bits()?;
        let mut rank = 0;
        let mut bits = 0;
        for p in primes() {
            // The rank modulo a prime can be too low, but never too high. It is certain once the primes
            // exceed the bound on the minors of the next size.
            rank = rank.max(self.eliminate(p).0);
            bits += PRIME_BITS;
            if rank == self.order() || bits >= (rank as u32 + 1) * row_bits {
                break;
            }
        }
        Ok(rank)
    }

    /// Returns the exact determinant, in about O(n⁴) time. See [`Determinant`] for an example.
    ///
    /// # Errors
    ///
    /// Returns [`Error::LimitExceeded`] if the order is above [`Determinant::MAX_ORDER`].
    #[doc(alias = "det")]
    pub fn determinant(&self) -> Result<Determinant, Error> {
        let count = (self.order() as u32 * self.row_bits()?) / PRIME_BITS + 1;
        let mut value = BigInt::ZERO;
        let mut modulus = BigInt::from(1);
        for p in primes().take(count as usize) {
            // Chinese remainder theorem: add the multiple of `modulus` that makes `value` right modulo p
            // too.
            let so_far = (&value % p).to_u64().unwrap_or(0);
            let step = (&modulus % p).to_u64().unwrap_or(0);
            let (_, wanted) = self.eliminate(p);
            value += &modulus * multiply(wanted + p - so_far, inverse(step, p), p);
            modulus *= p;
        }
        Ok(Determinant(if &value * 2 > modulus { value - modulus } else { value }))
    }

    /// Returns an upper bound on the number of bits in the Euclidean length of any row.
    fn row_bits(&self) -> Result<u32, Error> {
        let n = self.order() as u64;
        check_limit("the order for a rank or a determinant", n, Determinant::MAX_ORDER as u64)?;
        let (least, greatest) = self.bounds();
        let length = least.abs().max(greatest).max(1) * i128::from(n.isqrt() + 1);
        Ok(length.ilog2() + 1)
    }

    /// Returns the rank and the determinant modulo a prime.
    fn eliminate(&self, p: u64) -> (usize, u64) {
        let reduce = |&cell: &T| T::widen(cell).rem_euclid(p.into()) as u64;
        let mut rows: Vec<Vec<u64>> =
            self.rows().map(|row| row.iter().map(reduce).collect()).collect();
        let mut determinant = 1;
        for column in 0..self.order() {
            let Some(found) = rows.iter().position(|row| row[column] != 0) else {
                determinant = 0;
                continue;
            };
            // Moving the row to the top takes `found` swaps, and each swap changes the sign.
            let row = rows.remove(found);
            let factor = if found % 2 == 0 { row[column] } else { p - row[column] };
            determinant = multiply(determinant, factor, p);
            let pivot = Pivot::new(&row[column..], 0, p);
            for other in &mut rows {
                pivot.clear(&mut other[column..]);
            }
        }
        (self.order() - rows.len(), determinant)
    }
}

fn primes() -> impl Iterator<Item = u64> {
    (0..1 << (PRIME_BITS + 1)).rev().filter(|&candidate| is_prime(candidate))
}
