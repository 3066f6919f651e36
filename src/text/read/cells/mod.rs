//! The cells of one line: how they are recognised, and how they are stored.

pub(super) mod field;
pub(super) mod plain;
pub(super) mod record;
pub(crate) mod words;

use alloc::vec::Vec;
use core::ops::Range;

use num_integer::Integer;

use crate::error::Error;
use crate::support::memory;
use crate::text::number::{Fraction, Notation};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    /// A number, as a multiple of the unit of the [`Cells`] that hold it. This multiple is called its
    /// count.
    Number(i128),
    /// A mark such as `.`, which is always a blank.
    Blank,
    /// Nothing between two separators: a blank, or padding.
    Empty,
    /// Anything else, which is either a label or an error.
    Word,
}

/// The cells that are not numbers. Each is stored as the minimum of the integer type plus its index in
/// this array.
const MARKS: [Cell; 3] = [Cell::Blank, Cell::Empty, Cell::Word];
const MIN_NARROW: i32 = i32::MIN + MARKS.len() as i32;

/// Counts stay below this, so that no sum of a line overflows.
const MAX_COUNT: u128 = 1 << 104;

/// A list of cells whose numbers are all stored as multiples of one unit, `1 / denominator`. The unit is
/// made smaller when a new number needs that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    store: Store,
    denominator: i64,
    notation: Notation,
}

/// The encoded cells. Each takes four bytes, as long as all values are small enough.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Store {
    Narrow(Vec<i32>),
    Wide(Vec<i128>),
}

impl Cell {
    pub fn count(self) -> Option<i128> {
        if let Self::Number(count) = self { Some(count) } else { None }
    }

    #[inline]
    fn decode(code: i128, type_min: i128) -> Self {
        match code.wrapping_sub(type_min) {
            index @ 0..3 => MARKS[index as usize],
            _ => Self::Number(code),
        }
    }

    fn encode(self, type_min: i128) -> i128 {
        let index = || MARKS.iter().position(|&mark| mark == self).unwrap_or(0);
        self.count().unwrap_or_else(|| type_min + index() as i128)
    }
}

impl Cells {
    pub fn with_capacity(len: usize) -> Result<Self, Error> {
        let store = Store::Narrow(memory::with_capacity(len as u64)?);
        Ok(Self { store, denominator: 1, notation: Notation::Whole })
    }

    /// Creates the numbers `count / denominator`. The denominator is reduced as far as the counts allow.
    pub fn from_counts(
        counts: &mut [i64],
        mut denominator: i64,
        notation: Notation,
    ) -> Result<Self, Error> {
        let mut common = denominator;
        for &count in counts.iter() {
            if common == 1 {
                break;
            } else if count % common != 0 {
                common = common.gcd(&count);
            }
        }
        if common > 1 {
            counts.iter_mut().for_each(|count| *count /= common);
            denominator /= common;
        }
        let len = counts.len() as u64;
        let store = if counts.iter().fold(0, |bits, count| bits | count.unsigned_abs()) < 1 << 30 {
            let mut codes = memory::with_capacity(len)?;
            codes.extend(counts.iter().map(|&count| count as i32));
            Store::Narrow(codes)
        } else {
            let mut codes = memory::with_capacity(len)?;
            codes.extend(counts.iter().map(|&count| i128::from(count)));
            Store::Wide(codes)
        };
        Ok(Self { store, denominator, notation })
    }

    /// Creates the cells of a puzzle whose clues are multiples of `unit`. Each clue times the numerator
    /// of the unit must fit `i64`.
    pub fn from_clues(clues: &[Option<i64>], unit: Fraction) -> Self {
        let code = |clue: &Option<i64>| match *clue {
            Some(count) => i128::from(count) * unit.numerator,
            None => Cell::Blank.encode(i128::MIN),
        };
        let store = Store::Wide(clues.iter().map(code).collect());
        Self { store, denominator: unit.denominator, notation: unit.notation }
    }

    /// Marks the numbers as whole if they all are, even if they were written as `8.0`.
    pub fn drop_unused_decimals(&mut self) {
        if self.denominator == 1 && matches!(self.notation, Notation::Decimal { .. }) {
            self.notation = Notation::Whole;
        }
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        let store = match &self.store {
            Store::Narrow(codes) => Store::Narrow(memory::copied(codes)?),
            Store::Wide(codes) => Store::Wide(memory::copied(codes)?),
        };
        Ok(Self { store, ..*self })
    }

    /// Whether every count is known to fit `i32`.
    pub fn is_narrow(&self) -> bool {
        matches!(self.store, Store::Narrow(_))
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Narrow(codes) => codes.len(),
            Store::Wide(codes) => codes.len(),
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> Cell {
        match &self.store {
            Store::Narrow(codes) => Cell::decode(codes[at].into(), i32::MIN.into()),
            Store::Wide(codes) => Cell::decode(codes[at], i128::MIN),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// Whether any cell equals `mark`, which must not be a number.
    pub fn has(&self, mark: Cell) -> bool {
        match &self.store {
            Store::Narrow(codes) => {
                // With no early exit, this vectorises.
                let wanted = mark.encode(i32::MIN.into()) as i32;
                codes.iter().fold(false, |any, &code| any | (code == wanted))
            }
            Store::Wide(codes) => codes.contains(&mark.encode(i128::MIN)),
        }
    }

    pub fn unit(&self) -> Fraction {
        Fraction { numerator: 1, denominator: self.denominator, notation: self.notation }
    }

    /// Returns `count` times the unit.
    pub fn times(&self, count: i128) -> Fraction {
        Fraction::new(count, self.denominator, self.notation)
    }

    pub fn number(&self, at: usize) -> Option<Fraction> {
        self.get(at).count().map(|count| self.times(count))
    }

    /// Adds a cell. A number must already be expressed in the current unit.
    pub fn push(&mut self, cell: Cell) -> Result<(), Error> {
        let fits = |count| (MIN_NARROW.into()..=i32::MAX.into()).contains(&count);
        match &mut self.store {
            Store::Narrow(codes) if cell.count().is_none_or(fits) => {
                memory::push(codes, cell.encode(i32::MIN.into()) as i32)
            }
            Store::Narrow(codes) => {
                let mut wide = memory::with_capacity(codes.capacity() as u64)?;
                wide.extend(self.iter().map(|cell| cell.encode(i128::MIN)));
                self.store = Store::Wide(wide);
                self.push(cell)
            }
            Store::Wide(codes) => memory::push(codes, cell.encode(i128::MIN)),
        }
    }

    pub fn push_number(&mut self, number: Fraction) -> Result<(), Error> {
        self.refine(number)?;
        let count = scaled(Cell::Number(number.numerator), self.denominator / number.denominator);
        self.push(count.ok_or_else(|| number.too_large())?)
    }

    /// Makes the unit small enough that `number` is a multiple of it. Each change at least halves the
    /// unit, so the cells are rescaled only a few times.
    pub fn refine(&mut self, number: Fraction) -> Result<(), Error> {
        self.notation = self.notation.max(number.notation);
        if number.denominator == 1 || self.denominator % number.denominator == 0 {
            return Ok(());
        }
        let denominator = self.unit().common_unit(number)?.denominator;
        let capacity = if let Store::Narrow(codes) = &self.store { codes.capacity() } else { 0 };
        let mut finer = Self::with_capacity(capacity.max(self.len()))?;
        for cell in self.iter() {
            finer.push(self.scaled(cell, denominator / self.denominator)?)?;
        }
        self.store = finer.store;
        self.denominator = denominator;
        Ok(())
    }

    pub fn append(&mut self, more: &Self) -> Result<(), Error> {
        self.refine(more.unit())?;
        let factor = self.denominator / more.denominator;
        if factor == 1
            && let Store::Narrow(codes) = &mut self.store
            && let Store::Narrow(more) = &more.store
        {
            memory::reserve(codes, more.len())?;
            codes.extend_from_slice(more);
            return Ok(());
        }
        more.iter().try_for_each(|cell| self.push(more.scaled(cell, factor)?))
    }

    /// Converts one of these cells to a unit that is `factor` times smaller.
    fn scaled(&self, cell: Cell, factor: i64) -> Result<Cell, Error> {
        scaled(cell, factor).ok_or_else(|| self.times(cell.count().unwrap_or(0)).too_large())
    }

    /// Copies the cells with these indices, in the largest unit that they are all multiples of.
    pub fn select(&self, places: impl Iterator<Item = usize>) -> Result<Self, Error> {
        let mut cells = Self::with_capacity(places.size_hint().0)?;
        for at in places {
            match self.number(at) {
                Some(number) => cells.push_number(number)?,
                None => cells.push(self.get(at))?,
            }
        }
        Ok(cells)
    }

    /// Returns the counts in a range, if they are stored as `i32` and all those cells are numbers.
    pub fn narrow_counts(&self, places: Range<usize>) -> Option<&[i32]> {
        let Store::Narrow(codes) = &self.store else { return None };
        let codes = &codes[places];
        codes.iter().fold(true, |all, &code| all & (code >= MIN_NARROW)).then_some(codes)
    }

    /// The fast path of a conversion. Returns the counts, if they are all small numbers that fit `T`.
    pub fn small_counts<T: Value>(&self, places: Range<usize>) -> Result<Option<Vec<T>>, Error> {
        let Some(codes) = self.narrow_counts(places) else { return Ok(None) };
        let is_wide_enough = T::from(i32::MIN).is_some();
        let fit =
            |(smallest, largest)| T::from::<i128>(smallest).and(T::from::<i128>(largest)).is_some();
        if !is_wide_enough && !fit(crate::grid::bounds(codes)) {
            return Ok(None);
        }
        let mut values = memory::with_capacity(codes.len() as u64)?;
        values.extend(codes.iter().map(|&code| T::wrap(i64::from(code) as u64)));
        Ok(Some(values))
    }
}

#[inline]
fn scaled(cell: Cell, factor: i64) -> Option<Cell> {
    let Cell::Number(count) = cell else { return Some(cell) };
    let product = count.checked_mul(factor.into())?;
    (product.unsigned_abs() < MAX_COUNT).then_some(Cell::Number(product))
}
