//! Small sets of indices.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Not};

/// A set of indices below 64 · `W`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solve) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The indices below `end`.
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

    /// An index past the end counts as some index within.
    #[inline]
    pub fn contains(self, index: usize) -> bool {
        self.0[index / 64 % W] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn iter(self) -> Indices<W> {
        Indices(self.0)
    }
}

/// The members of a set, rising.
pub(in crate::solve) struct Indices<const W: usize>([u64; W]);

impl<const W: usize> Iterator for Indices<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (i, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * i + bit)
    }
}

impl<const W: usize> DoubleEndedIterator for Indices<W> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let (i, word) = self.0.iter_mut().enumerate().rfind(|(_, word)| **word != 0)?;
        let bit = word.ilog2() as usize;
        *word ^= 1 << bit;
        Some(64 * i + bit)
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
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
