//! The tables for meeting in the middle.
//!
//! To find one option from each group with a given total, the groups are split in two. All totals of
//! the first part go into a hash table. Each total of the second part then looks up the amount that it
//! is missing. With a totals in one part and b in the other, this tests a · b combinations in about
//! a + b steps.

use alloc::vec::Vec;

use crate::error::Error;
use crate::search::budget::Meter;
use crate::support::memory;

/// The number of keys that are indexed between two reports to the meter.
const BATCH: usize = 1 << 14;

/// Each hash chain has a filter of 2⁵ bits, in which each of its keys sets one bit. Most lookups of a
/// missing key stop at the filter, and never read the chain.
const FILTER_BITS: u32 = 5;

/// The keys of all ways to take one option from each of some groups.
///
/// An index in the list, read as a mixed-radix number, says which options were taken. The first group
/// is the lowest digit.
#[derive(Default)]
pub(super) struct Totals {
    pub keys: Vec<u64>,
}

impl Totals {
    /// Removes all groups. That leaves one total, which is 0.
    pub fn reset(&mut self) {
        self.keys.clear();
        self.keys.push(0);
    }

    /// Adds a group, which must have at least one option.
    pub fn extend(&mut self, options: &[u64]) -> Result<(), Error> {
        let len = self.keys.len();
        memory::reserve(&mut self.keys, len * (options.len() - 1))?;
        self.keys.resize(len * options.len(), 0);
        let (old, new) = self.keys.split_at_mut(len);
        for (block, option) in new.chunks_exact_mut(len).zip(&options[1..]) {
            for (total, key) in block.iter_mut().zip(&*old) {
                *total = key.wrapping_add(*option);
            }
        }
        for key in old {
            *key = key.wrapping_add(options[0]);
        }
        Ok(())
    }
}

/// A hash index of a list of keys. Links count from 1, so that 0 ends a chain.
#[derive(Default)]
pub(super) struct Index {
    shift: u32,
    filter: Vec<u32>,
    heads: Vec<u32>,
    links: Vec<u32>,
}

impl Index {
    pub fn rebuild(&mut self, keys: &[u64], meter: &mut Meter) -> Result<(), Error> {
        let chains = keys.len().next_power_of_two().max(2);
        self.shift = u64::BITS - chains.ilog2();
        for buffer in [&mut self.filter, &mut self.heads, &mut self.links] {
            buffer.clear();
            memory::reserve(buffer, chains)?;
            buffer.resize(chains, 0);
        }
        for start in (0..keys.len()).step_by(BATCH) {
            let end = keys.len().min(start + BATCH);
            meter.spend(2 * (end - start) as u64)?;
            for (place, &key) in (start..end).zip(&keys[start..end]) {
                let (chain, bit) = self.locate(key);
                self.filter[chain] |= bit;
                self.links[place] = self.heads[chain];
                self.heads[chain] = place as u32 + 1;
            }
        }
        Ok(())
    }

    /// Returns the hash chain of a key, and the key's bit in the filter of that chain.
    #[inline]
    fn locate(&self, key: u64) -> (usize, u32) {
        let bit = (key >> (self.shift - FILTER_BITS)) % (1 << FILTER_BITS);
        ((key >> self.shift) as usize, 1 << bit)
    }

    /// Returns a position of the key in the indexed list, if it occurs there.
    #[inline]
    pub fn find(&self, keys: &[u64], key: u64) -> Option<usize> {
        let (chain, bit) = self.locate(key);
        if self.filter[chain] & bit == 0 {
            return None;
        }
        self.follow(keys, key, self.heads[chain])
    }

    /// Returns the next position of the key that was found at `place`, or `None` if there are no more.
    pub fn find_again(&self, keys: &[u64], place: usize) -> Option<usize> {
        self.follow(keys, keys[place], self.links[place])
    }

    #[inline]
    fn follow(&self, keys: &[u64], key: u64, mut link: u32) -> Option<usize> {
        loop {
            let place = (link as usize).checked_sub(1)?;
            if keys[place] == key {
                return Some(place);
            }
            link = self.links[place];
        }
    }
}
