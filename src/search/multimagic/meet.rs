//! Meeting in the middle: every total of some groups in a table, to be probed with the others'.

use alloc::vec::Vec;

use crate::error::Error;
use crate::search::budget::Meter;
use crate::support::memory;

/// Keys that are indexed between two reports to the meter.
const BATCH: usize = 1 << 14;

/// The filter has 2⁵ bits for each chain, so few probes that miss get past it.
const FILTER_BITS: u32 = 5;

/// The keys of all ways to take one option from each of some groups.
///
/// A place in the list, read in mixed radix with the first group lowest, names the options.
#[derive(Default)]
pub(super) struct Totals {
    pub keys: Vec<u64>,
}

impl Totals {
    /// Starts again with no groups, which have one total.
    pub fn reset(&mut self) {
        self.keys.clear();
        self.keys.push(0);
    }

    /// Takes in a group with at least one option.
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

    #[inline]
    fn locate(&self, key: u64) -> (usize, u32) {
        let bit = (key >> (self.shift - FILTER_BITS)) % (1 << FILTER_BITS);
        ((key >> self.shift) as usize, 1 << bit)
    }

    /// A place of a key in the indexed list.
    #[inline]
    pub fn find(&self, keys: &[u64], key: u64) -> Option<usize> {
        let (chain, bit) = self.locate(key);
        if self.filter[chain] & bit == 0 {
            return None;
        }
        self.follow(keys, key, self.heads[chain])
    }

    /// Another place of the key that was found at `place`, until there are no more.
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
