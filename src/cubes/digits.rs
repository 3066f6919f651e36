//! Cubes with stronger properties than magic. Each base-n digit of a cell is a linear function of its
//! coordinates.
//!
//! Along a line, such a digit changes by a fixed step. If the step has no common factor with n, the
//! digit takes each value once. Otherwise it stays in one residue class modulo that factor, so the
//! digits are relabelled to give all such classes the same total.

/// Labels for the case in which the modulus equals the order. They form a magic rectangle: all residue
/// classes modulo the smallest prime factor p have the same total, and so do all classes modulo n/p.
/// They were found by shuffling within columns that already had equal totals.
const RECTANGLES: [&[u8]; 4] = [
    &[14, 1, 9, 3, 11, 7, 12, 10, 5, 4, 0, 8, 2, 13, 6],
    &[10, 18, 12, 13, 4, 8, 6, 0, 11, 16, 14, 7, 5, 15, 20, 1, 2, 3, 19, 17, 9],
    &[
        34, 11, 23, 31, 19, 8, 27, 20, 33, 32, 13, 30, 29, 6, 21, 22, 12, 14, 7, 17, 15, 10, 1, 16,
        3, 25, 5, 28, 0, 18, 2, 24, 4, 26, 9,
    ],
    &[
        52, 53, 100, 3, 56, 57, 6, 7, 8, 61, 62, 11, 80, 65, 66, 74, 68, 70, 103, 101, 20, 38, 95,
        23, 41, 42, 87, 27, 28, 81, 30, 48, 49, 73, 51, 104, 102, 2, 98, 4, 94, 92, 59, 60, 9, 84,
        63, 12, 13, 14, 15, 72, 17, 18, 36, 99, 21, 22, 40, 91, 25, 26, 44, 45, 29, 79, 31, 32, 33,
        71, 0, 1, 54, 55, 96, 5, 58, 90, 88, 86, 10, 82, 64, 78, 76, 67, 16, 69, 35, 19, 37, 97,
        39, 93, 24, 89, 43, 85, 83, 46, 47, 77, 75, 50, 34,
    ],
];

#[derive(Clone, Copy, Debug)]
pub(super) struct DigitForm {
    /// A row of coefficients for each digit of a cube's cell, most significant first.
    pub matrix: [[i64; 3]; 3],
    /// A divisor of the order. The greatest common divisor of the order and any step divides it.
    pub modulus: u64,
}

impl DigitForm {
    /// Returns the cell minus 1.
    pub fn value(&self, n: u64, place: &[usize]) -> u64 {
        let half = n as i64 / 2;
        let mut value = 0;
        for row in self.matrix {
            let sum: i64 =
                row.iter().zip(place).map(|(factor, &x)| factor * (x as i64 - half)).sum();
            value = value * n + relabel(n, self.modulus, (half + sum).rem_euclid(n as i64) as u64);
        }
        value
    }
}

/// Reorders the digits within each run of `modulus` digits, so that all residue classes have equal
/// totals. Runs balance each other in pairs, one ascending and one descending. If the number of runs is
/// odd, the first three balance each other instead.
fn relabel(n: u64, modulus: u64, digit: u64) -> u64 {
    if modulus == n
        && let Some(labels) = RECTANGLES.iter().find(|labels| labels.len() as u64 == n)
    {
        return labels[digit as usize].into();
    }
    let run = digit / modulus;
    let within = digit % modulus;
    let half = modulus / 2;
    let start = if (n / modulus) % 2 == 1 { 3 } else { 0 };
    let turned = (within + half) % modulus;
    let label = match run.checked_sub(start) {
        Some(later) if later % 2 == 0 => within,
        Some(_) => modulus - 1 - within,
        None if run == 0 => within,
        None if run == 1 => turned,
        None => 3 * half - within - turned,
    };
    run * modulus + label
}
