//! Looking into, and taking from, a sorted list of values.

use alloc::vec::Vec;
use core::ops::Range;

/// The sums of the `count` least and of the `count` greatest of some sorted values.
pub(super) fn extreme_sums(values: &[i64], count: usize) -> (i64, i64) {
    (values[..count].iter().sum(), values[values.len() - count..].iter().sum())
}

/// How many of some sorted values are below a number.
#[inline]
pub(crate) fn count_below(values: &[i64], number: i64) -> usize {
    values.partition_point(|&value| value < number)
}

/// Where a value stands among sorted ones.
pub(super) fn copies_of(values: &[i64], value: i64) -> Range<usize> {
    count_below(values, value)..values.partition_point(|&other| other <= value)
}

/// Marks the next of the copies of a value, which go from the front. Gives false if none is left.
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
