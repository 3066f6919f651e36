//! Helpers for searching a sorted list of values, and for removing values from it.

use alloc::vec::Vec;
use core::ops::Range;

/// Returns the sum of the `count` smallest values and the sum of the `count` largest.
pub(super) fn extreme_sums(values: &[i64], count: usize) -> (i64, i64) {
    (values[..count].iter().sum(), values[values.len() - count..].iter().sum())
}

/// Returns how many values are below `number`.
#[inline]
pub(crate) fn count_below(values: &[i64], number: i64) -> usize {
    values.partition_point(|&value| value < number)
}

/// Returns the range of indices that hold `value`. It is empty if the value is not in the list.
pub(super) fn copies_of(values: &[i64], value: i64) -> Range<usize> {
    count_below(values, value)..values.partition_point(|&other| other <= value)
}

/// Marks the first unused copy of a value as taken. Returns `false` if all copies are already taken.
pub(super) fn take_one(copies: &mut [bool]) -> bool {
    let used = copies.partition_point(|&is_taken| is_taken);
    let Some(copy) = copies.get_mut(used) else { return false };
    *copy = true;
    true
}

pub(super) fn remove_taken(values: &mut Vec<i64>, taken: &[bool]) {
    let mut kept = 0;
    for (index, &is_taken) in taken.iter().enumerate() {
        if !is_taken {
            values[kept] = values[index];
            kept += 1;
        }
    }
    values.truncate(kept);
}
