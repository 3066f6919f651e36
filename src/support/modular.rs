//! Arithmetic and elimination modulo a prime below 2⁶³.

/// a · b mod p.
#[inline]
pub(crate) fn multiply(a: u64, b: u64, p: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(p)) as u64
}

/// baseᵉ mod p, by repeated squaring.
pub(crate) fn power(mut base: u64, mut exponent: u64, p: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base, p);
        }
        base = multiply(base, base, p);
        exponent /= 2;
    }
    result
}

/// 1/a mod p, as aᵖ⁻² by Fermat's little theorem.
pub(crate) fn inverse(a: u64, p: u64) -> u64 {
    power(a, p - 2, p)
}

/// The Miller–Rabin primality test, with bases that are known to be sufficient for every 64-bit number.
///
/// Write n − 1 as an odd number d times a power of two. If n is prime, then squaring aᵈ repeatedly
/// reaches aⁿ⁻¹ = 1. Modulo a prime, the only square roots of 1 are ±1, so the first 1 in that sequence
/// is either at the start or directly after a −1.
pub(crate) fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let twos = (n - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let mut x = power(base, (n - 1) >> twos, n);
        let mut passes = x == 1;
        for _ in 0..twos {
            passes |= x == n - 1;
            x = multiply(x, x, n);
        }
        passes
    })
}

/// Adds `factor` times one row to another.
///
/// Shoup's method avoids a division for each entry: with f′ = ⌊f · 2⁶⁴ / p⌋, the high half of f′ · y is
/// the quotient of f · y by p, or one less.
pub(crate) fn add_multiple(row: &mut [u64], other: &[u64], factor: u64, p: u64) {
    let factor = factor % p;
    let scaled = (u128::from(factor) << 64) / u128::from(p);
    let reduce = |x: u64| x.min(x.wrapping_sub(p));
    for (x, &y) in row.iter_mut().zip(other) {
        let quotient = ((u128::from(scaled as u64) * u128::from(y)) >> 64) as u64;
        let product = factor.wrapping_mul(y).wrapping_sub(quotient.wrapping_mul(p));
        *x = reduce(*x + reduce(product));
    }
}

/// A pivot row of Gaussian elimination, which is used to make one column of other rows 0.
pub(crate) struct Pivot<'a> {
    row: &'a [u64],
    column: usize,
    /// The inverse of its entry in that column.
    scale: u64,
    p: u64,
}

impl<'a> Pivot<'a> {
    /// Creates a pivot from a row whose entry in `column` is not 0.
    pub fn new(row: &'a [u64], column: usize, p: u64) -> Self {
        Self { row, column, scale: inverse(row[column], p), p }
    }

    /// Subtracts the multiple of the pivot row that makes the column 0, and returns that multiple.
    pub fn clear(&self, other: &mut [u64]) -> u64 {
        let factor = multiply(other[self.column], self.scale, self.p);
        if factor != 0 {
            add_multiple(other, self.row, self.p - factor, self.p);
        }
        factor
    }
}
