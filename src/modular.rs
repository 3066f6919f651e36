//! Arithmetic modulo a prime.

/// a · b mod p.
#[inline]
pub(crate) fn multiply(a: u64, b: u64, p: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(p)) as u64
}

/// 1/a mod p, as aᵖ⁻² by Fermat's little theorem.
pub(crate) fn inverse(a: u64, p: u64) -> u64 {
    (0..u64::BITS).rev().fold(1, |power, bit| {
        let squared = multiply(power, power, p);
        if (p - 2) >> bit & 1 == 1 { multiply(squared, a, p) } else { squared }
    })
}
