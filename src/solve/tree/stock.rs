//! The values that are still to be placed.

use alloc::vec::Vec;

use super::bits::Bits;

/// Values up to this are looked up in a table, and others by bisection.
const TABLE_SPAN: i64 = 1 << 14;

/// A sorted list of values, and which of them are unused.
///
/// A value that is listed several times is known by the index of its first copy, which is the last
/// to be used.
#[derive(Clone)]
pub(super) struct Stock<const W: usize> {
    pub values: Vec<i64>,
    pub unused: Bits<W>,
    first_copies: Bits<W>,
    /// For each number up to the greatest value and one more, how many values are below it.
    ranks: Vec<u16>,
    /// The sums of the k least and of the k greatest unused values, as of the last `tally`.
    pub extremes: Vec<(i64, i64)>,
}

impl<const W: usize> Stock<W> {
    pub fn new(values: &[i64], order: usize) -> Self {
        let is_first = |i: usize| i == 0 || values[i - 1] < values[i];
        let first_copies = (0..values.len()).fold(Bits::EMPTY, |set, i| set.with(i, is_first(i)));
        let end = values.last().filter(|&&last| last < TABLE_SPAN).map_or(0, |last| last + 2);
        let ranks = (0..end).map(|x| values.partition_point(|&v| v < x) as u16).collect();
        let (unused, extremes) = (Bits::below(values.len()), alloc::vec![(0, 0); order + 1]);
        Self { values: values.into(), unused, first_copies, ranks, extremes }
    }

    /// The different unused values.
    #[inline]
    pub fn choices(&self) -> Bits<W> {
        self.unused & self.first_copies
    }

    /// Uses one copy of a value, and gives the index of that copy.
    #[inline]
    pub fn take(&mut self, mut index: usize) -> usize {
        while self.has_second_copy(index) {
            index += 1;
        }
        self.unused.toggle(index);
        index
    }

    #[inline]
    fn has_second_copy(&self, index: usize) -> bool {
        (self.unused & !self.first_copies).contains(index + 1)
    }

    #[inline]
    fn rank(&self, number: i64) -> usize {
        match self.ranks.len() {
            0 => self.values.partition_point(|&value| value < number),
            len => self.ranks[number.clamp(0, len as i64 - 1) as usize].into(),
        }
    }

    /// The unused values from `least` to `greatest`.
    #[inline]
    pub fn between(&self, least: i64, greatest: i64) -> Bits<W> {
        self.choices() & Bits::below(self.rank(greatest + 1)) & !Bits::below(self.rank(least))
    }

    /// Brings `extremes` up to date for up to `count` values.
    #[inline]
    pub fn tally(&mut self, count: usize) {
        let ends = self.unused.iter().zip(self.unused.iter().rev());
        let mut sums = (0, 0);
        for (slot, (low, high)) in self.extremes[1..=count].iter_mut().zip(ends) {
            sums = (sums.0 + self.values[low], sums.1 + self.values[high]);
            *slot = sums;
        }
    }

    /// The values that can be among `count` unused ones that add up to `sum`.
    ///
    /// This is exact for one value and for two, and by bounds for more.
    #[inline]
    pub fn fitting(&self, count: usize, sum: i64) -> Bits<W> {
        let (least, greatest) = self.extremes[count];
        if sum < least || sum > greatest {
            return Bits::EMPTY;
        }
        let (least, greatest) = self.extremes[count - 1];
        if count != 2 {
            return self.between(sum - greatest, sum - least);
        }
        self.between(sum - greatest, sum / 2).iter().fold(Bits::EMPTY, |pairs, low| {
            let partner = sum - self.values[low];
            let high = self.rank(partner);
            let is_unused =
                if high == low { self.has_second_copy(low) } else { self.unused.contains(high) };
            let fits = is_unused & (self.values[high] == partner);
            pairs.with(low, fits).with(high, fits)
        })
    }
}
