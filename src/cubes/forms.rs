//! The closed forms of magic cubes in every dimension, following Trenkler's three cases.

use alloc::vec::Vec;

use multiversion::multiversion;

use super::digits::DigitForm;
use super::shape::{MAX_DIMENSION, Shape};
use crate::construction::paint::canvas::{Canvas, Run, Weave};
use crate::value::Value;

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// Each base-n digit is a signed sum of all coordinates, so it takes every value once along each
    /// axis.
    Odd,
    /// Count in reading order, and complement half of the cells of every line.
    DoublyEven,
    /// Mirror the odd cube of half the order into all 2ᵈ corners. Then add a different multiple of that
    /// cube's number of cells to each copy of a cell.
    SinglyEven,
    Digits(DigitForm),
}

impl Form {
    pub fn magic(order: usize) -> Self {
        match order % 4 {
            0 => Self::DoublyEven,
            2 => Self::SinglyEven,
            _ => Self::Odd,
        }
    }

    /// Returns the cell at the given coordinates.
    pub fn cell(&self, shape: Shape, place: &[usize]) -> u64 {
        let n = shape.order as u64;
        1 + match self {
            Self::Odd => odd_terms(n, place).iter().sum(),
            Self::DoublyEven => {
                let offset = place.iter().fold(0, |offset, &x| offset * n + x as u64);
                if is_complemented(place) { shape.cell_count() - 1 - offset } else { offset }
            }
            Self::SinglyEven => singly_even_terms(n, place).iter().sum(),
            Self::Digits(form) => form.value(n, place),
        }
    }

    /// Fills one layer, whose first cell is at `place`.
    pub fn fill_layer<T: Value>(&self, shape: Shape, place: &mut [usize], mut out: &mut [T]) {
        let n = shape.order;
        let d = shape.dimension;
        match self {
            Self::Odd => fill_block(n, n, place, out, &|place| odd_terms(n as u64, place)),
            Self::SinglyEven => {
                for (top, left) in [(0, 0), (0, n / 2), (n / 2, 0), (n / 2, n / 2)] {
                    place[d - 2..].copy_from_slice(&[top, left]);
                    let out = &mut out[top * n + left..];
                    fill_block(n, n / 2, place, out, &|place| singly_even_terms(n as u64, place));
                }
            }
            Self::DoublyEven => {
                let first = shape.offset(place).unwrap_or(0);
                for row in 0..n {
                    place[d - 2] = row;
                    let before = first + (row * n) as u64;
                    let rising = Run { first: before + 1, step: 1 };
                    let falling = Run { first: shape.cell_count() - before, step: u64::MAX };
                    let runs =
                        if is_complemented(place) { [falling, rising] } else { [rising, falling] };
                    out.runs(row * n, n, Weave::Pairs, runs);
                }
            }
            Self::Digits(_) => {
                for (at, slot) in out.iter_mut().enumerate() {
                    place[d - 2..].copy_from_slice(&[at / n, at % n]);
                    *slot = T::wrap(self.cell(shape, place));
                }
            }
        }
    }
}

fn is_complemented(place: &[usize]) -> bool {
    place.iter().map(|x| x.div_ceil(2)).sum::<usize>() % 2 == 1
}

/// Returns two terms whose sum is the cell minus 1. Within a layer, the first depends only on
/// row + column, and the second only on row − column, both modulo n.
///
/// Digit k, counting from the most significant, is (n − 1)/2, plus the offsets from the centre of the
/// first k + 1 coordinates, minus the offsets of the others, modulo n.
fn odd_terms(n: u64, place: &[usize]) -> [u64; 2] {
    let half = n / 2;
    let add = |a: u64, b: u64| if a + b >= n { a + b - n } else { a + b };
    let distance = |x: usize| add(x as u64, n - half);
    let mut digit = place.iter().fold(half, |digit, &x| add(digit, n - distance(x)));
    let mut terms = [0; 2];
    for (k, &x) in place.iter().enumerate() {
        digit = add(add(digit, distance(x)), distance(x));
        terms = terms.map(|term| term * n);
        terms[usize::from(k + 2 == place.len())] += digit;
    }
    terms
}

/// Like [`odd_terms`], for a singly even order. The two terms have the same structure within each
/// quadrant of a layer, modulo n/2.
fn singly_even_terms(n: u64, place: &[usize]) -> [u64; 2] {
    let half = n as usize / 2;
    let d = place.len();
    // The coordinates of the cell in the odd cube that is mirrored.
    let mut folded = [0; MAX_DIMENSION];
    // One bit for each axis, which is set if the cell is in the far half.
    let mut corner = 0;
    // The row of the table in `lift`.
    let mut row = 0;
    for (axis, &x) in place.iter().enumerate() {
        folded[axis] = x.min(2 * half - 1 - x);
        corner |= u64::from(x >= half) << axis;
        row += if axis % 2 == 0 { folded[axis] } else { half - folded[axis] };
        row -= if row >= half { half } else { 0 };
    }
    let mut terms = odd_terms(half as u64, &folded[..d]);
    terms[1] += lift(half, d, row, corner) * (half as u64).pow(d as u32);
    // A mirror in one of the two axes exchanges the sum and the difference.
    if (place[d - 2] >= half) != (place[d - 1] >= half) {
        terms.reverse();
    }
    terms
}

/// Returns the multiple to add to one copy of a cell.
///
/// It is an entry of a table with `half` rows, each of which is a permutation of the 2ᵈ corners. A line
/// along an axis meets every row of the table at the same two neighbouring corners. The columns of any
/// two such corners have the same combined total, so every line gains the same amount.
fn lift(half: usize, dimension: usize, row: usize, corner: u64) -> u64 {
    let count = 1 << dimension;
    let parity = u64::from(corner.count_ones() % 2);
    let middle = count / 2;
    let low = corner % middle;
    // In this case the diagonals stay in row 0, so that row must give complementary entries to opposite
    // corners.
    if half == 3 && dimension.is_multiple_of(2) {
        return [corner, corner ^ middle, count - 2 - 2 * low + parity][row];
    }
    let sorted = low + middle * parity;
    match (row + 3).checked_sub(half) {
        Some(last) => [sorted, sorted ^ middle, count - 1 - 2 * low - parity][last],
        None if row.is_multiple_of(2) => corner,
        None => count - 1 - corner,
    }
}

/// Fills a block of m × m cells whose rows are n cells apart. The two terms are computed for the first
/// row only. Each later row has the same terms, with one shifted to the left and the other to the right.
fn fill_block<T: Value>(
    n: usize,
    m: usize,
    place: &mut [usize],
    out: &mut [T],
    terms: &dyn Fn(&[usize]) -> [u64; 2],
) {
    let mut by_sum = Vec::with_capacity(2 * m);
    let mut by_difference = Vec::with_capacity(2 * m);
    for _ in 0..m {
        let [first, second] = terms(place);
        by_sum.push(T::wrap(first + 1));
        by_difference.push(T::wrap(second));
        place[place.len() - 1] += 1;
    }
    by_sum.extend_from_within(..);
    by_difference.extend_from_within(..);
    add_shifted(n, out, &by_sum, &by_difference);
}

#[multiversion(targets("x86_64+avx2"))]
fn add_shifted<T: Value>(n: usize, out: &mut [T], by_sum: &[T], by_difference: &[T]) {
    const LANES: usize = 8;

    let m = by_sum.len() / 2;
    for row in 0..m {
        let out = &mut out[row * n..][..m];
        let a = &by_sum[row..][..m];
        let b = &by_difference[m - row..][..m];
        if m < LANES {
            for i in 0..m {
                out[i] = T::advance(a[i], b[i]);
            }
            continue;
        }
        // Rows are short, so a scalar loop for the last cells would be costly. Instead, the last group
        // overlaps the one before it.
        let mut add = |at: usize| {
            let (a, b) = (&a[at..][..LANES], &b[at..][..LANES]);
            let sums: [T; LANES] = core::array::from_fn(|i| T::advance(a[i], b[i]));
            out[at..][..LANES].copy_from_slice(&sums);
        };
        for group in 0..m / LANES {
            add(group * LANES);
        }
        add(m - LANES);
    }
}
