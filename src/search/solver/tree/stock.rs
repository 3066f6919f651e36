//! The values that are still to be placed.

use alloc::vec::Vec;

use super::bits::Bits;
use crate::search::solver::model::count_below;

/// If all values are below this, they are looked up in a table. Otherwise they are found by binary
/// search.
const TABLE_SPAN: i64 = 1 << 14;

/// A table of the *rank* of each number, which is how many values are below it. It covers the numbers
/// from 0 to the largest value plus 1. It is empty if the values are too large for a table.
#[derive(Clone)]
struct Ranks(Vec<u16>);

impl Ranks {
    fn new(values: &[i64]) -> Self {
        let mut table = Vec::new();
        if let Some(&last) = values.last()
            && last < TABLE_SPAN
        {
            for number in 0..last + 2 {
                table.push(count_below(values, number) as u16);
            }
        }
        Self(table)
    }

    #[inline]
    fn of(&self, number: i64, values: &[i64]) -> usize {
        match self.0.len() {
            0 => count_below(values, number),
            len => self.0[number.clamp(0, len as i64 - 1) as usize].into(),
        }
    }
}

/// A sorted list of values, and which of them are unused.
///
/// A value that is listed several times is identified by the index of its first copy. The copies are
/// used from last to first, so the first copy is unused as long as any copy is.
#[derive(Clone)]
pub(super) struct Stock<const W: usize> {
    pub values: Vec<i64>,
    pub unused: Bits<W>,
    first_copies: Bits<W>,
    ranks: Ranks,
    /// Entry k holds the sum of the k smallest unused values and the sum of the k largest, as computed
    /// by the last call to `update_extremes`.
    extremes: Vec<(i64, i64)>,
}

impl<const W: usize> Stock<W> {
    pub fn new(values: &[i64], order: usize) -> Self {
        let mut first_copies = Bits::EMPTY;
        for index in 0..values.len() {
            first_copies =
                first_copies.with(index, index == 0 || values[index - 1] < values[index]);
        }
        Self {
            values: values.to_vec(),
            unused: Bits::below(values.len()),
            first_copies,
            ranks: Ranks::new(values),
            extremes: alloc::vec![(0, 0); order + 1],
        }
    }

    /// Returns whether values are found by binary search, which is slower than the table.
    pub fn is_bisected(&self) -> bool {
        self.ranks.0.is_empty()
    }

    /// Returns the largest unused value, or 0 if there is none.
    #[inline]
    pub fn largest(&self) -> i64 {
        match self.unused.iter().next_back() {
            Some(last) => self.values[last],
            None => 0,
        }
    }

    /// Returns the unused values, with only one copy of each.
    #[inline]
    pub fn choices(&self) -> Bits<W> {
        self.unused & self.first_copies
    }

    /// Marks one copy of a value as used, and returns the index of that copy.
    #[inline]
    pub fn take(&mut self, mut index: usize) -> usize {
        while self.has_second_copy(index) {
            index += 1;
        }
        self.unused.toggle(index);
        index
    }

    /// Returns whether the next index holds an unused copy of the same value.
    #[inline]
    fn has_second_copy(&self, index: usize) -> bool {
        (self.unused & !self.first_copies).contains(index + 1)
    }

    #[inline]
    fn rank(&self, number: i64) -> usize {
        self.ranks.of(number, &self.values)
    }

    /// Returns the unused values in `smallest..=largest`.
    #[inline]
    pub fn between(&self, smallest: i64, largest: i64) -> Bits<W> {
        self.choices() & Bits::below(self.rank(largest + 1)) & !Bits::below(self.rank(smallest))
    }

    /// Recomputes `extremes` for sums of up to `count` values.
    #[inline]
    pub fn update_extremes(&mut self, count: usize) {
        let mut ascending = self.unused.iter();
        let mut descending = self.unused.iter();
        let mut smallest = 0;
        let mut largest = 0;
        for slot in &mut self.extremes[1..count + 1] {
            let (Some(low), Some(high)) = (ascending.next(), descending.next_back()) else { break };
            smallest += self.values[low];
            largest += self.values[high];
            *slot = (smallest, largest);
        }
    }

    /// Returns the values that can be one of `count` unused values that add up to `sum`.
    ///
    /// The other `count - 1` values must make up the rest of the sum. So a value can fit only if that
    /// rest lies between their smallest and their largest possible sum. For one value, this test is
    /// exact. For two, each pair is checked, which is also exact, and the number of pairs is added to
    /// `tried`. For more, the result may include values that do not fit, but it never misses one that
    /// does.
    #[inline]
    pub fn fitting(&self, count: usize, sum: i64, tried: &mut usize) -> Bits<W> {
        let (smallest, largest) = self.extremes[count];
        if sum < smallest || sum > largest {
            return Bits::EMPTY;
        }
        let (smallest, largest) = self.extremes[count - 1];
        if count != 2 {
            return self.between(sum - largest, sum - smallest);
        }
        let mut pairs = Bits::EMPTY;
        for low in self.between(sum - largest, sum / 2).iter() {
            *tried += 1;
            let partner = sum - self.values[low];
            let high = self.rank(partner);
            let is_unused =
                if high == low { self.has_second_copy(low) } else { self.unused.contains(high) };
            let fits = is_unused & (self.values[high] == partner);
            pairs = pairs.with(low, fits).with(high, fits);
        }
        pairs
    }
}
