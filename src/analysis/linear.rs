//! Rank and determinant, by elimination modulo several primes.
//!
//! Hadamard's inequality bounds each minor by the product of its rows' lengths. A minor that is 0
//! modulo primes whose product passes that bound is 0, and any other follows from its remainders.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::support::modular::{Pivot, inverse, is_prime, multiply};
use crate::value::Value;

/// Each prime is just below 2⁶², so it is worth more than this many bits.
const PRIME_BITS: u32 = 61;

/// An exact determinant, from [`Grid::determinant`]. It may have thousands of digits, which
/// `Display` gives.
///
/// ```
/// let determinant = magic_square::generate(9)?.determinant()?;
/// assert_eq!(determinant.to_string(), "75035738059027200");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Determinant(pub(crate) BigInt);

impl Determinant {
    /// The largest order for [`Grid::rank`] and [`Grid::determinant`], which take seconds there.
    pub const MAX_ORDER: usize = 300;

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// The nearest float, which is infinite past about 1.8 × 10³⁰⁸.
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
    /// The exact rank as a matrix, in at most about O(n⁴) time.
    ///
    /// # Errors
    ///
    /// The order is past [`Determinant::MAX_ORDER`].
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(magic_square::generate(8)?.rank()?, 3);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn rank(&self) -> Result<usize, Error> {
        let row_bits = self.row_bits()?;
        let (mut rank, mut bits) = (0, 0);
        for p in primes() {
            // A rank modulo a prime is never too high.
            rank = rank.max(self.eliminate(p).0);
            bits += PRIME_BITS;
            if rank == self.order() || bits >= (rank as u32 + 1) * row_bits {
                break;
            }
        }
        Ok(rank)
    }

    /// The exact determinant, in about O(n⁴) time. See [`Determinant`] for an example.
    ///
    /// # Errors
    ///
    /// The order is past [`Determinant::MAX_ORDER`].
    #[doc(alias = "det")]
    pub fn determinant(&self) -> Result<Determinant, Error> {
        let count = (self.order() as u32 * self.row_bits()?) / PRIME_BITS + 1;
        let (mut value, mut modulus) = (BigInt::ZERO, BigInt::from(1));
        for p in primes().take(count as usize) {
            // Chinese remainders: add the multiple of the old modulus that makes it right for p too.
            let [so_far, step] = [&value, &modulus].map(|big| (big % p).to_u64().unwrap_or(0));
            value += &modulus * multiply(self.eliminate(p).1 + p - so_far, inverse(step, p), p);
            modulus *= p;
        }
        Ok(Determinant(if &value * 2 > modulus { value - modulus } else { value }))
    }

    /// A number of bits that holds the length of any row as a vector.
    fn row_bits(&self) -> Result<u32, Error> {
        let n = self.order() as u64;
        check_limit("the order for a rank or a determinant", n, Determinant::MAX_ORDER as u64)?;
        let (least, greatest) = self.bounds();
        let length = least.abs().max(greatest).max(1) * i128::from(n.isqrt() + 1);
        Ok(length.ilog2() + 1)
    }

    /// The rank and the determinant modulo a prime.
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
            // Bringing the row to the top passes `found` others, and each changes the sign.
            let row = rows.remove(found);
            determinant = multiply(
                determinant,
                if found % 2 == 0 { row[column] } else { p - row[column] },
                p,
            );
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
