//! Small sets of indices.
//!
//! Most loops run over `0..W`, which the compiler unrolls. They avoid iterator adaptors, which would be
//! compiled again for each width. New sets are built with `from_fn`, which keeps them in registers.

#![allow(clippy::needless_range_loop)]

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Not};

/// A set of indices below 64 · `W`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search::solver) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// Returns the set of all indices below `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self(from_fn(|i| !u64::MAX.unbounded_shl(end.saturating_sub(64 * i) as u32)))
    }

    #[inline]
    pub fn only(index: usize) -> Self {
        Self::EMPTY.with(index, true)
    }

    /// Adds an index if `wanted`, without a branch.
    #[inline]
    pub fn with(mut self, index: usize, wanted: bool) -> Self {
        self.0[index / 64 % W] |= u64::from(wanted) << (index % 64);
        self
    }

    #[inline]
    pub fn toggle(&mut self, index: usize) {
        self.0[index / 64 % W] ^= 1 << (index % 64);
    }

    /// Returns whether the set contains an index. An index that is too large wraps around, modulo
    /// 64 · `W`.
    #[inline]
    pub fn contains(self, index: usize) -> bool {
        self.0[index / 64 % W] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        let mut all = 0;
        for i in 0..W {
            all |= self.0[i];
        }
        all == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        let mut len = 0;
        for i in 0..W {
            len += self.0[i].count_ones() as usize;
        }
        len
    }

    /// Returns the member that has exactly `skipped` smaller members.
    #[inline]
    pub fn nth(self, mut skipped: usize) -> Option<usize> {
        for i in 0..W {
            let mut word = self.0[i];
            let len = word.count_ones() as usize;
            if skipped < len {
                for _ in 0..skipped {
                    word &= word - 1;
                }
                return Some(64 * i + word.trailing_zeros() as usize);
            }
            skipped -= len;
        }
        None
    }

    #[inline]
    pub fn iter(self) -> Indices<W> {
        Indices(self.0)
    }
}

/// An iterator over the members of a set, in ascending order.
pub(in crate::search::solver) struct Indices<const W: usize>([u64; W]);

impl<const W: usize> Iterator for Indices<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        for i in 0..W {
            let word = self.0[i];
            if word != 0 {
                self.0[i] = word & (word - 1);
                return Some(64 * i + word.trailing_zeros() as usize);
            }
        }
        None
    }
}

impl<const W: usize> DoubleEndedIterator for Indices<W> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        for i in (0..W).rev() {
            if let Some(bit) = self.0[i].checked_ilog2() {
                self.0[i] ^= 1 << bit;
                return Some(64 * i + bit as usize);
            }
        }
        None
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline]
    fn not(mut self) -> Self {
        for i in 0..W {
            self.0[i] = !self.0[i];
        }
        self
    }
}
