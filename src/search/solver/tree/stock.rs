//! The values that are still to be placed.

use alloc::vec::Vec;

use super::bits::Bits;
use crate::search::solver::model::count_below;

/// Values up to this are looked up in a table, and others by bisection.
const TABLE_SPAN: i64 = 1 << 14;

/// For each number up to the greatest value and one more, how many values are below it. It is
/// empty if the values span too much.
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
/// A value that is listed several times is known by the index of its first copy, which is the last
/// to be used.
#[derive(Clone)]
pub(super) struct Stock<const W: usize> {
    pub values: Vec<i64>,
    pub unused: Bits<W>,
    first_copies: Bits<W>,
    ranks: Ranks,
    /// The sums of the k least and of the k greatest unused values, as of the last `tally`.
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

    /// Whether values are found by bisection, which is slower than by the table.
    pub fn is_bisected(&self) -> bool {
        self.ranks.0.is_empty()
    }

    /// The greatest unused value, or 0 if there is none.
    #[inline]
    pub fn greatest(&self) -> i64 {
        match self.unused.iter().next_back() {
            Some(last) => self.values[last],
            None => 0,
        }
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
        self.ranks.of(number, &self.values)
    }

    /// The unused values from `least` to `greatest`.
    #[inline]
    pub fn between(&self, least: i64, greatest: i64) -> Bits<W> {
        self.choices() & Bits::below(self.rank(greatest + 1)) & !Bits::below(self.rank(least))
    }

    /// Brings `extremes` up to date for up to `count` values.
    #[inline]
    pub fn tally(&mut self, count: usize) {
        let mut rising = self.unused.iter();
        let mut falling = self.unused.iter();
        let mut least = 0;
        let mut greatest = 0;
        for slot in &mut self.extremes[1..count + 1] {
            let (Some(low), Some(high)) = (rising.next(), falling.next_back()) else { break };
            least += self.values[low];
            greatest += self.values[high];
            *slot = (least, greatest);
        }
    }

    /// The values that can be among `count` unused ones that add up to `sum`.
    ///
    /// This is exact for one value and for two, and by bounds for more. Each pair that is tried
    /// is added to `tried`.
    #[inline]
    pub fn fitting(&self, count: usize, sum: i64, tried: &mut usize) -> Bits<W> {
        let (least, greatest) = self.extremes[count];
        if sum < least || sum > greatest {
            return Bits::EMPTY;
        }
        let (least, greatest) = self.extremes[count - 1];
        if count != 2 {
            return self.between(sum - greatest, sum - least);
        }
        let mut pairs = Bits::EMPTY;
        for low in self.between(sum - greatest, sum / 2).iter() {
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
