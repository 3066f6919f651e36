//! Arithmetic modulo the order, without division where the operands allow.

/// x mod n, for x < 2n.
#[inline]
pub(crate) const fn reduce(x: u64, n: u64) -> u64 {
    if x >= n { x - n } else { x }
}

/// (x − y) mod n, for x, y < n.
#[inline]
pub(crate) const fn subtract(x: u64, y: u64, n: u64) -> u64 {
    reduce(x + n - y, n)
}

/// x/2 modulo an odd n. The result is below n if x is.
#[inline]
pub(crate) const fn halve(x: u64, n: u64) -> u64 {
    (x + (x & 1) * n) / 2
}

/// The two base-n digits of value − 1, the high one first.
#[inline]
pub(crate) const fn digits(n: u64, value: u64) -> (u64, u64) {
    ((value - 1) / n, (value - 1) % n)
}
