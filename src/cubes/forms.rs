//! The closed forms of magic cubes in every dimension, after Trenkler's three cases.

use alloc::vec::Vec;

use multiversion::multiversion;

use super::digits::DigitForm;
use super::shape::{MAX_DIMENSION, Shape};
use crate::construction::paint::canvas::{Canvas, Run, Weave};
use crate::value::Value;

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// Each base-n digit is a sum of all coordinates with signs, so every line runs through it.
    Odd,
    /// Count in reading order, and complement half of the cells of every line.
    DoublyEven,
    /// Mirror the odd cube of half the order into all 2ᵈ corners, and lift each copy of a cell by
    /// another multiple of its size.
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

    /// The cell at d coordinates.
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
        let (n, d) = (shape.order, shape.dimension);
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

/// The cell less one, as two terms. Within a layer, the first depends only on row + column, and the
/// second only on row − column, both modulo n.
///
/// Digit k, the highest first, is the middle digit plus the distances from the centre of the first
/// k + 1 coordinates, less those of the others.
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

/// As [`odd_terms`], within each quadrant of a layer and modulo n/2.
fn singly_even_terms(n: u64, place: &[usize]) -> [u64; 2] {
    let (half, d) = (n as usize / 2, place.len());
    let (mut folded, mut corner, mut row) = ([0; MAX_DIMENSION], 0, 0);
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

/// An entry of a table whose `half` rows are permutations of the corners. A line meets every row at
/// two neighbouring corners, and the totals of such corners cancel.
fn lift(half: usize, dimension: usize, row: usize, corner: u64) -> u64 {
    let (count, parity) = (1 << dimension, u64::from(corner.count_ones() % 2));
    let (middle, low) = (count / 2, corner % (count / 2));
    // The diagonals then keep to row 0, which has to give opposite corners opposite entries.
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

/// Fills m rows of m cells that lie n apart, from the two terms of the first row alone: each later
/// row has them shifted, one to the left and one to the right.
fn fill_block<T: Value>(
    n: usize,
    m: usize,
    place: &mut [usize],
    out: &mut [T],
    terms: &dyn Fn(&[usize]) -> [u64; 2],
) {
    let (mut by_sum, mut by_difference) = (Vec::with_capacity(2 * m), Vec::with_capacity(2 * m));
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
        let (out, a, b) =
            (&mut out[row * n..][..m], &by_sum[row..][..m], &by_difference[m - row..][..m]);
        if m < LANES {
            for i in 0..m {
                out[i] = T::advance(a[i], b[i]);
            }
            continue;
        }
        // Rows are short, so the last group overlaps the one before, which saves a scalar tail.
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
