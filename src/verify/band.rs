//! Marking the values of a band of streamed rows, and recording the wrong ones.
//!
//! The bit set of a large square is far larger than the cache, so the cost depends on the order of
//! marking. In most squares, neighbouring rows hold neighbouring values. Going down a few columns at a
//! time then finds the bits in the cache.
//!
//! In the methods for odd orders, the values count up or down by 1 along a slanted line. We call such a
//! run of cells a *chain*. A whole chain is checked with vector operations and marked at once.

use multiversion::multiversion;

use super::values::{Seen, WrongValues};
use crate::value::Value;

/// The number of rows in a full band. It is also the length of a chain and the number of bits in a word.
pub(super) const HEIGHT: usize = 32;

const TILE_WIDTH: usize = 256;

/// How a chain continues in the next row: it moves `right` columns to the right, and its value grows by
/// `gain`.
#[derive(Clone, Copy)]
struct Slant {
    right: isize,
    gain: i64,
}

/// Marks up to [`HEIGHT`] whole rows.
pub(super) fn mark<T: Value>(cells: &[T], order: usize, seen: &mut Seen, wrong: &mut WrongValues) {
    let Some(slant) = slant(cells, order) else {
        for left in (0..order).step_by(TILE_WIDTH) {
            for row in cells.chunks_exact(order) {
                seen.mark_naming(&row[left..order.min(left + TILE_WIDTH)], wrong);
            }
        }
        return;
    };
    // Chains that start in columns `first..end` of the top row stay within the band. The cells to the
    // left and right of those chains are marked one by one.
    let first = HEIGHT;
    let end = order - HEIGHT;
    let stride = order.wrapping_add_signed(slant.right);
    for (down, row) in cells.chunks_exact(order).enumerate() {
        let shifted = |column: usize| column.wrapping_add_signed(slant.right * down as isize);
        seen.mark_naming(&row[..shifted(first)], wrong);
        seen.mark_naming(&row[shifted(end)..], wrong);
    }
    for left in (first..end).step_by(TILE_WIDTH) {
        let breaks = &mut [T::zero(); TILE_WIDTH][..TILE_WIDTH.min(end - left)];
        find_breaks(&cells[left..], stride, slant.gain, breaks);
        seen.fetch(&cells[left + HEIGHT / 2 * stride..][..breaks.len()]);
        for (top, is_broken) in (left..).zip(breaks.iter().map(|bits| !bits.is_zero())) {
            let [a, b] = [top, top + (HEIGHT - 1) * stride].map(|at| T::widen(cells[at]));
            // `find_breaks` uses wrapping arithmetic, so also check that the chain does not wrap around.
            let is_chain = !is_broken && a.abs_diff(b) == HEIGHT as u128 - 1;
            if !(is_chain && seen.mark_32_new(a.min(b))) {
                let chain: [T; HEIGHT] = core::array::from_fn(|down| cells[top + down * stride]);
                seen.mark_naming(&chain, wrong);
            }
        }
    }
}

/// Guesses the slant of the chains from one sample. Returns `None` if the band is not full, is too
/// narrow, or has no chain at that place.
fn slant<T: Value>(cells: &[T], order: usize) -> Option<Slant> {
    if cells.len() / order < HEIGHT || order <= 2 * HEIGHT {
        return None;
    }
    let top = order / 3;
    (-1..=1).find_map(|right| {
        let gain = T::widen(cells[(top + order).wrapping_add_signed(right)]) - T::widen(cells[top]);
        (gain.abs() == 1).then_some(Slant { right, gain: gain as i64 })
    })
}

/// Makes the entry of `breaks` non-zero for each chain that has a cell other than the expected one.
#[multiversion(targets("x86_64+avx2"))]
fn find_breaks<T: Value>(cells: &[T], stride: usize, gain: i64, breaks: &mut [T]) {
    for down in 1..HEIGHT {
        let rise = T::wrap((gain * down as i64) as u64);
        for ((bits, &top), &cell) in breaks.iter_mut().zip(cells).zip(&cells[down * stride..]) {
            *bits = *bits | (cell ^ T::advance(top, rise));
        }
    }
}
