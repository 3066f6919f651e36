//! Checking whether the cells are exactly 1..=n², and if not, finding the values that are wrong.

use alloc::vec::Vec;

use multiversion::multiversion;

use super::kind::Values;
use crate::error::Error;
use crate::support::memory;
use crate::value::Value;

/// The largest number of defects of one kind that a report lists.
pub(crate) const LISTED: usize = 32;

/// Up to this many values, one byte for each fits in the cache, and storing a byte is faster than
/// setting a bit.
const MOST_BYTES: u64 = 1 << 21;

/// One bit for each of 0..=n².
#[derive(Clone)]
pub(super) struct Seen {
    words: Vec<u32>,
    greatest: u64,
}

impl Seen {
    pub fn new(greatest: u64) -> Result<Self, Error> {
        Ok(Self { words: memory::zeroed(greatest / 32 + 1)?, greatest })
    }

    /// Sets the bit of each cell without testing it first. A repeated or out-of-range value is detected
    /// later, because one of the n² bits then stays unset.
    pub fn mark<T: Value>(&mut self, cells: &[T]) {
        visit(cells, self.greatest, &mut self.words, |words, value| {
            if let Some(word) = slot(words, value >> 5) {
                *word |= 1 << (value & 31);
            }
        });
    }

    /// Sets the bit of each cell, and records the cells that are repeated or out of range.
    pub fn mark_naming<T: Value>(&mut self, cells: &[T], wrong: &mut WrongValues) {
        let words = &mut self.words[..];
        let greatest = self.greatest;
        for &cell in cells {
            // A negative cell becomes too large for any bit set that fits in memory.
            let value = T::widen(cell) as u64;
            let bit = 1 << (value & 31);
            let is_in_range = value.wrapping_sub(1) < greatest;
            let word = if is_in_range { slot(words, value >> 5) } else { None };
            match word {
                Some(word) if *word & bit == 0 => *word |= bit,
                Some(_) => wrong.repeated.insert(T::widen(cell)),
                None => wrong.out_of_range.insert(T::widen(cell)),
            }
        }
    }

    /// Loads the bits of some cells into the cache. The loop is so short that the processor can wait for
    /// several cache misses at once.
    pub fn fetch<T: Value>(&self, cells: &[T]) {
        let mut all = 0;
        for &cell in cells {
            all |= self.words.get((T::widen(cell) >> 5) as usize).unwrap_or(&0);
        }
        core::hint::black_box(all);
    }

    /// Sets the bits of the 32 values that start at `least`, if all of them are in range and none is set
    /// yet. Returns `true` if it set them.
    #[inline]
    pub fn mark_32_new(&mut self, least: i128) -> bool {
        if least < 1 || least + 31 > i128::from(self.greatest) {
            return false;
        }
        let at = (least >> 5) as usize;
        let Some([low, high]) = self.words.get_mut(at..at + 2) else {
            return false;
        };
        let bits = u64::from(u32::MAX) << (least & 31);
        let are_new = (*low & bits as u32) | (*high & (bits >> 32) as u32) == 0;
        if are_new {
            *low |= bits as u32;
            *high |= (bits >> 32) as u32;
        }
        are_new
    }

    #[cfg(feature = "rayon")]
    pub fn union(mut self, other: Self) -> Self {
        for (word, more) in self.words.iter_mut().zip(other.words) {
            *word |= more;
        }
        self
    }

    /// Returns the values that were marked, in ascending order.
    pub fn marked(&self) -> impl Iterator<Item = u64> {
        (1..=self.greatest)
            .filter(|value| self.words[(value >> 5) as usize] >> (value & 31) & 1 == 1)
    }

    /// Returns the values in 1..=n² that were not marked, in ascending order.
    pub fn missing(&self) -> impl Iterator<Item = u64> {
        let gaps = self.words.iter().enumerate().filter(|&(_, &word)| word != u32::MAX);
        gaps.flat_map(|(at, &word)| {
            (0..32).filter(move |bit| word >> bit & 1 == 0).map(move |bit| 32 * at as u64 + bit)
        })
        .filter(|value| (1..=self.greatest).contains(value))
    }
}

#[inline(always)]
fn slot<M>(marks: &mut [M], at: u64) -> Option<&mut M> {
    marks.get_mut(usize::try_from(at).ok()?)
}

/// Marks some cells of a square that has `count` cells. It takes a few cells from each of several rows
/// in turn.
///
/// In most squares, neighbouring rows hold neighbouring values, so their marks are already in the cache.
/// Each row lags a little behind the one above it, so that it does not have to wait for a store to the
/// same mark.
#[multiversion(targets("x86_64+avx2+bmi2"))]
fn visit<T: Value, M>(cells: &[T], count: u64, marks: &mut [M], mark: impl Fn(&mut [M], u64)) {
    const ROWS: usize = 4;
    const FEW: usize = 16;

    // A negative cell becomes a huge index, which is ignored like any other value that is out of range.
    let mut set = |cell: T| mark(marks, T::widen(cell) as u64);
    let len = ((count.isqrt() as usize / FEW).max(2) - 1) * FEW;
    let mut bands = cells.chunks_exact(ROWS * len);
    for band in &mut bands {
        for start in (0..len).step_by(FEW) {
            for row in 0..ROWS {
                for &cell in &band[row * len + start..][..FEW] {
                    set(cell);
                }
            }
        }
    }
    for &cell in bands.remainder() {
        set(cell);
    }
}

/// A mark for each of 0..=n², in the fastest form for its size.
pub(super) enum Marks {
    Bytes(Vec<u8>),
    Bits(Seen),
}

impl Marks {
    /// Returns `None` if the allocation fails.
    pub fn new(count: usize) -> Option<Self> {
        match count as u64 {
            count @ ..=MOST_BYTES => memory::zeroed(count + 1).map(Self::Bytes).ok(),
            count => Seen::new(count).map(Self::Bits).ok(),
        }
    }

    pub fn mark<T: Value>(&mut self, cells: &[T]) {
        match self {
            Self::Bytes(seen) => visit(cells, seen.len() as u64, seen, |seen, value| {
                if let Some(byte) = slot(seen, value) {
                    *byte = 1;
                }
            }),
            Self::Bits(seen) => seen.mark(cells),
        }
    }

    /// Returns `true` if all of 1..=n² are marked.
    pub fn are_complete(&self) -> bool {
        match self {
            Self::Bytes(seen) => seen[1..].iter().fold(1, |all, byte| all & byte) == 1,
            Self::Bits(seen) => seen.missing().next().is_none(),
        }
    }
}

/// Returns `true` if the cells are exactly 1..=n².
pub(crate) fn is_normal<T: Value>(cells: &[T]) -> bool {
    let Some(mut marks) = Marks::new(cells.len()) else {
        return WrongValues::by_sorting(cells, Values::Normal).missing.0.is_empty();
    };
    marks.mark(cells);
    marks.are_complete()
}

/// Returns `true` if no value repeats.
pub(crate) fn is_distinct<T: Value>(cells: &[T]) -> bool {
    WrongValues::by_sorting(cells, Values::Distinct).repeated.0.is_empty()
}

/// The smallest values that were inserted: as many as a report lists, plus one to show that the list is
/// incomplete.
#[derive(Clone, Default)]
pub(crate) struct Least(Vec<i128>);

impl Least {
    #[cold]
    pub fn insert(&mut self, value: i128) {
        if let Err(at @ 0..=LISTED) = self.0.binary_search(&value) {
            self.0.insert(at, value);
            self.0.truncate(LISTED + 1);
        }
    }

    /// Appends values, which must be in ascending order, until the list is full.
    pub fn extend(&mut self, values: impl Iterator<Item = i128>) {
        self.0.extend(values.take(LISTED + 1 - self.0.len()));
    }

    pub fn iter(&self) -> impl Iterator<Item = i128> {
        self.0.iter().copied()
    }
}

#[derive(Clone, Default)]
pub(crate) struct WrongValues {
    /// Whether the values are exactly 1..=n², or `None` if they were not checked.
    pub is_normal: Option<bool>,
    pub out_of_range: Least,
    pub repeated: Least,
    pub missing: Least,
}

impl WrongValues {
    /// Finds the wrong values by sorting a copy of the cells.
    pub fn by_sorting<T: Value>(cells: &[T], values: Values) -> Self {
        // If an allocation fails, use a smaller buffer and more passes.
        let mut size = cells.len() as u64 + 1;
        while size >= 64 {
            if let Ok(buffer) = memory::with_capacity(size) {
                return Self::in_passes(cells, values, buffer);
            }
            size /= 2;
        }
        Self::in_passes(cells, values, Vec::with_capacity(64))
    }

    /// Visits the values in ascending order. Each pass sorts as many of the remaining ones as fit in
    /// `buffer`.
    fn in_passes<T: Value>(cells: &[T], values: Values, mut buffer: Vec<T>) -> Self {
        let mut wrong = Self::default();
        let greatest = cells.len() as i128;
        // The largest value that earlier passes have covered.
        let mut done = None;
        // The next value of 1..=n² that should appear.
        let mut next = 1;
        loop {
            let ceiling = least_above(cells, done, &mut buffer);
            for run in buffer.chunk_by(|a, b| a == b) {
                let value = T::widen(run[0]);
                if values == Values::Normal {
                    if !(1..=greatest).contains(&value) {
                        wrong.out_of_range.insert(value);
                        continue;
                    }
                    wrong.missing.extend(next..value);
                    next = value + 1;
                }
                if run.len() > 1 {
                    wrong.repeated.insert(value);
                }
            }
            done = ceiling;
            if done.is_none() {
                break;
            }
        }
        if values == Values::Normal {
            wrong.missing.extend(next..=greatest);
        }
        wrong
    }
}

/// Fills `buffer` with the smallest cells above `floor`, in ascending order. It keeps at least two
/// copies of any value that repeats. If not all of the cells fit, returns the largest value that did.
fn least_above<T: Value>(cells: &[T], floor: Option<T>, buffer: &mut Vec<T>) -> Option<T> {
    buffer.clear();
    let mut ceiling = None;
    for &cell in cells.iter().filter(|&&cell| Some(cell) > floor) {
        if ceiling.is_none_or(|ceiling| cell <= ceiling) {
            buffer.push(cell);
        }
        if buffer.len() == buffer.capacity() {
            buffer.sort_unstable();
            let middle = buffer.len() / 2;
            ceiling = Some(buffer[middle]);
            buffer.truncate(middle + 1 + usize::from(buffer[middle + 1] == buffer[middle]));
        }
    }
    buffer.sort_unstable();
    ceiling
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slow path would hide a fault here from the public tests.
    #[cfg(feature = "rayon")]
    #[test]
    fn bit_sets_of_parts_add_up() {
        let marked = |cells: core::ops::Range<u8>| {
            let mut seen = Seen::new(100).unwrap();
            seen.mark(&Vec::from_iter(cells));
            seen
        };
        assert!(marked(1..60).union(marked(40..99)).missing().eq([99, 100]));
    }

    #[test]
    fn a_run_is_marked_only_if_all_its_values_are_new() {
        let mut seen = Seen::new(200).unwrap();
        assert!(seen.mark_32_new(40));
        for overlapping in [9, 40, 71] {
            assert!(!seen.mark_32_new(overlapping));
        }
        assert!(seen.marked().eq(40..72));
        assert!(seen.mark_32_new(8) && seen.mark_32_new(72));
    }

    #[test]
    fn a_small_buffer_names_the_same_values() {
        for modulus in [1, 7, 50, 83, 97, 101, 103, 1009] {
            let cells: Vec<i32> = (0..100).map(|i| (i * 37 + i / 90) % modulus - 2).collect();
            for values in [Values::Normal, Values::Distinct] {
                let named = |capacity| {
                    let wrong =
                        WrongValues::in_passes(&cells, values, Vec::with_capacity(capacity));
                    [wrong.out_of_range.0, wrong.repeated.0, wrong.missing.0]
                };
                assert!((8..40).all(|capacity| named(capacity) == named(101)), "modulus {modulus}");
            }
        }
    }
}
