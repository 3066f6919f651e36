//! The first stage: characters, numbers, and the fields of one record.

pub(super) mod decode;
pub(super) mod fields;
pub(super) mod number;
pub(super) mod words;

use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::bounds;
use crate::support::memory;
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Number(i128),
    /// A mark such as `.`, which is always a blank.
    Blank,
    /// Nothing between two separators: a blank, or padding.
    Empty,
    /// Anything else: a label, or a fault.
    Word,
}

/// A list of cells, in four bytes each while their values allow.
#[derive(Clone, Debug)]
pub(super) enum Cells {
    /// The three [`MARKS`] by their index, and numbers plus [`BIAS`].
    Small(Vec<u32>),
    Any(Vec<Cell>),
}

const MARKS: [Cell; 3] = [Cell::Blank, Cell::Empty, Cell::Word];

/// Leaves room for negative numbers below, and for 65,535² above.
const BIAS: u32 = 1 << 16;

impl Cell {
    pub fn number(self) -> Option<i128> {
        if let Self::Number(value) = self { Some(value) } else { None }
    }

    fn code(self) -> Option<u32> {
        match self {
            Self::Number(value) => u32::try_from(value + i128::from(BIAS))
                .ok()
                .filter(|&code| code as usize >= MARKS.len()),
            _ => MARKS.iter().position(|&mark| mark == self).map(|code| code as u32),
        }
    }
}

impl Cells {
    pub fn with_capacity(len: usize) -> Result<Self, Error> {
        memory::with_capacity(len as u64).map(Self::Small)
    }

    pub fn collect(cells: impl Iterator<Item = Cell>) -> Result<Self, Error> {
        let mut all = Self::with_capacity(cells.size_hint().0)?;
        for cell in cells {
            all.push(cell)?;
        }
        Ok(all)
    }

    pub fn push(&mut self, cell: Cell) -> Result<(), Error> {
        match (&mut *self, cell.code()) {
            (Self::Small(codes), Some(code)) => memory::push(codes, code),
            (Self::Any(cells), _) => memory::push(cells, cell),
            (Self::Small(codes), None) => {
                let mut cells = memory::with_capacity(codes.capacity() as u64)?;
                cells.extend(self.iter());
                *self = Self::Any(cells);
                self.push(cell)
            }
        }
    }

    pub fn append(&mut self, more: &Self) -> Result<(), Error> {
        if let (Self::Small(codes), Self::Small(more)) = (&mut *self, more) {
            memory::reserve(codes, more.len())?;
            codes.extend_from_slice(more);
            return Ok(());
        }
        more.iter().try_for_each(|cell| self.push(cell))
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Small(codes) => codes.len(),
            Self::Any(cells) => cells.len(),
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> Cell {
        match self {
            Self::Small(codes) => match MARKS.get(codes[at] as usize) {
                Some(&mark) => mark,
                None => Cell::Number(i128::from(codes[at]) - i128::from(BIAS)),
            },
            Self::Any(cells) => cells[at],
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// The fast path of a conversion: the values, if all cells are small numbers that fit `T`.
    pub fn small_numbers<T: Value>(&self) -> Result<Option<Vec<T>>, Error> {
        let Self::Small(codes) = self else { return Ok(None) };
        let (least, greatest) = bounds(codes);
        let fits = |code: i128| T::from(code - i128::from(BIAS)).is_some();
        if least < MARKS.len() as i128 || !fits(least) || !fits(greatest) {
            return Ok(None);
        }
        let mut values = memory::with_capacity(codes.len() as u64)?;
        values.extend(codes.iter().map(|&code| T::wrap(u64::from(code).wrapping_sub(BIAS.into()))));
        Ok(Some(values))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Small(codes) => cell.code().is_some_and(|code| codes.contains(&code)),
            Self::Any(cells) => cells.contains(&cell),
        }
    }
}
