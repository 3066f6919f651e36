//! Squares in which the digits of a cell are an affine function of the digits of its row and its
//! column.

use alloc::vec;
use alloc::vec::Vec;
use core::array;
use core::ops::Range;

use crate::construction::paint::canvas::{CHUNK, Canvas};
use crate::construction::paint::form::{ClosedForm, Strip};
use crate::support::memory;
use crate::support::modular::{Pivot, inverse};

/// The largest number of digits in a cell: 24 bits at order 4,096.
const MAX_DIGITS: usize = 24;

/// For each output digit, a coefficient for each input digit and then an offset. The lowest digit comes
/// first. The input is the row's digits followed by the column's.
pub(crate) type Matrix = Vec<Vec<u64>>;

/// An invertible affine map on numbers with an even number of digits in a prime base q.
#[derive(Clone, Debug)]
pub(crate) struct DigitMap {
    q: u64,
    forward: Matrix,
    backward: Matrix,
    shortcut: Shortcut,
}

/// Precomputed data that makes a single line fast to paint.
#[derive(Clone, Debug)]
enum Shortcut {
    /// In base 2: the output bits that each input bit flips, followed by the first cell minus 1.
    Flips(Vec<u64>),
    /// In an odd base: the digits of the first cells of a column and of a row, without the offsets.
    Tables([Vec<[u16; CHUNK]>; 2]),
    /// The order is too large for 16-bit tables.
    None,
}

impl DigitMap {
    /// Inverts the map by Gauss–Jordan elimination modulo q.
    pub fn new(q: u64, forward: Matrix) -> Self {
        let len = forward.len();
        // Row i is an equation: its first `len` entries · input = its other entries · (output, 1).
        let mut rows = vec![vec![0; 2 * len + 1]; len];
        for (i, row) in rows.iter_mut().enumerate() {
            row[..len].copy_from_slice(&forward[i][..len]);
            row[len + i] = 1;
            row[2 * len] = (q - forward[i][len]) % q;
        }
        for i in 0..len {
            let found = (i..len).find(|&row| rows[row][i] != 0).expect("the map is invertible");
            let mut unit = rows.remove(found);
            let scale = inverse(unit[i], q);
            for x in &mut unit {
                *x = *x * scale % q;
            }
            let pivot = Pivot::new(&unit, i, q);
            for row in &mut rows {
                pivot.clear(row);
            }
            rows.insert(i, unit);
        }
        for row in &mut rows {
            row.drain(..len);
        }
        let mut map = Self { q, forward, backward: rows, shortcut: Shortcut::None };
        let n = q.pow(len as u32 / 2);
        if q == 2 {
            let flips =
                |input: usize| map.forward.iter().rev().fold(0, |bits, row| 2 * bits + row[input]);
            map.shortcut = Shortcut::Flips((0..=len).map(flips).collect());
        } else if n < 1 << 15 {
            map.shortcut = Shortcut::Tables([false, true].map(|is_row| map.tables(n, is_row)));
        }
        map
    }

    fn tables(&self, n: u64, is_row: bool) -> Vec<[u16; CHUNK]> {
        let mut tables = vec![[0; CHUNK]; self.forward.len()];
        let digits = &mut [0; MAX_DIGITS][..tables.len()];
        for i in 0..n.min(CHUNK as u64) {
            for (table, &digit) in tables.iter_mut().zip(&*digits) {
                table[i as usize] = digit as u16;
            }
            self.advance(digits, !is_row, i);
        }
        tables
    }

    /// Applies a matrix to a number, and returns the digits of the result.
    fn image(&self, matrix: &Matrix, mut number: u64) -> [u32; MAX_DIGITS] {
        let q = self.q;
        let len = matrix.len();
        let mut digits = [1; MAX_DIGITS + 1];
        for digit in &mut digits[..len] {
            *digit = number % q;
            number /= q;
        }
        let mut image = [0; MAX_DIGITS];
        for (digit, row) in image.iter_mut().zip(matrix) {
            // This cannot overflow. q < 2¹⁶, except at degree 1, where the entries of a row add up to
            // at most q + 1 ≤ 2³².
            let sum: u64 = row.iter().zip(digits).map(|(a, x)| a * x).sum();
            *digit = (sum % q) as u32;
        }
        image
    }

    fn apply(&self, matrix: &Matrix, number: u64) -> u64 {
        self.number(&self.image(matrix, number)[..matrix.len()])
    }

    fn number(&self, digits: &[u32]) -> u64 {
        digits.iter().rev().fold(0, |number, &digit| number * self.q + u64::from(digit))
    }

    /// The index of the input digit that is the lowest of a row's or a column's number.
    fn lowest_digit(&self, of_row: bool) -> usize {
        if of_row { 0 } else { self.forward.len() / 2 }
    }

    /// Updates the digits of a cell when its row or column number goes from `index` to `index + 1`.
    ///
    /// Every input digit that changes gains 1 modulo q, even if it wraps around to 0. So the update
    /// adds one column of the matrix for each such digit.
    fn advance(&self, digits: &mut [u32], of_row: bool, mut index: u64) {
        for input in self.lowest_digit(of_row)..self.lowest_digit(of_row) + digits.len() / 2 {
            for (digit, row) in digits.iter_mut().zip(&self.forward) {
                let sum = u64::from(*digit) + row[input];
                *digit = (if sum >= self.q { sum - self.q } else { sum }) as u32;
            }
            if index % self.q != self.q - 1 {
                break;
            }
            index /= self.q;
        }
    }

    /// In base 2, adding digits is an exclusive or. So the painted part of the first line doubles with
    /// each input bit, by copying it with some bits flipped. Each later line is the previous line with
    /// some bits flipped.
    fn paint_binary(&self, flips: &[u64], first: Strip, count: u64, canvas: &mut dyn Canvas) {
        let n = first.n as usize;
        let bits = self.forward.len() / 2;
        let along = &flips[self.lowest_digit(!first.is_row)..][..bits];
        let across = &flips[self.lowest_digit(first.is_row)..][..bits];
        let mut first_cell = flips[2 * bits];
        for (bit, flip) in across.iter().enumerate() {
            first_cell ^= (first.index >> bit & 1) * flip;
        }
        canvas.set(first.at, first_cell + 1);
        for (bit, &flip) in along.iter().enumerate() {
            canvas.copy_flipping(first.at + (1 << bit), 1 << bit, first.at, flip);
        }
        for line in (1..count).map(|later| first.later(later)) {
            let changed = &across[..=line.index.trailing_zeros() as usize];
            let flip = changed.iter().fold(0, |all, flip| all ^ flip);
            canvas.copy_flipping(line.at, n, line.at - n, flip);
        }
    }

    /// Paints lines in chunks. The chunks are chosen so that adding a position within a chunk to the
    /// chunk's start causes no carry, and the map is then linear in that position. So one table for
    /// each digit works for every chunk of every line, with the digits of the chunk's first cell as
    /// offsets.
    fn paint_odd(
        &self,
        tables: &[[u16; CHUNK]],
        first: Strip,
        count: u64,
        canvas: &mut dyn Canvas,
    ) {
        let n = first.n;
        let q = self.q;
        let len = self.forward.len();
        // The largest power of q that fits in a chunk and in a line.
        let mut unit = 1;
        while unit * q <= n.min(CHUNK as u64) {
            unit *= q;
        }
        let chunk = CHUNK as u64 / unit * unit;
        let block = n.min(unit * q);
        let mut start = 0;
        while start < n {
            let end = (start + chunk).min((start / block + 1) * block);
            let (r, c) = first.place(start);
            let mut offsets = self.image(&self.forward, r + n * c);
            for line in (0..count).map(|later| first.later(later)) {
                let at = line.at + start as usize;
                canvas.digits(at, (end - start) as usize, q as u16, tables, &offsets);
                self.advance(&mut offsets[..len], first.is_row, line.index);
            }
            start = end;
        }
    }

    /// Updates the digits from each cell to the next, for orders that are too large for the tables.
    fn paint_large(&self, line: Strip, canvas: &mut dyn Canvas) {
        let (r, c) = line.place(0);
        let digits = &mut self.image(&self.forward, r + line.n * c)[..self.forward.len()];
        for i in 0..line.n {
            canvas.set(line.at + i as usize, self.number(digits) + 1);
            self.advance(digits, !line.is_row, i);
        }
    }
}

/// Tables from which many lines in an odd base are quick to paint.
///
/// Along any line, each digit is that of line 0 plus an offset, modulo q. Each half of the digits is split
/// into three parts, and a part has few possible offsets. So what each part adds to the cells of a line is
/// worked out once for each of its offsets, and a line is the sum of six tables.
struct Parts {
    /// The digits in each part, the low half first. A part may be empty.
    digits: [Range<usize>; 6],
    /// For each part, a table of n cells for each of its offsets.
    tables: [Vec<u16>; 6],
}

impl Parts {
    /// Returns `None` if the tables would not pay off for `count` lines, or if there is no memory for them.
    fn new(map: &DigitMap, first: Strip, count: u64) -> Option<Self> {
        let n = first.n as usize;
        let q = map.q as u16;
        let half = map.forward.len() / 2;
        let part_len = half.div_ceil(3);
        if half < 3 || count < 8 * map.q.pow(part_len as u32) {
            return None;
        }
        let mut along: Vec<u16> = memory::zeroed((2 * half * n) as u64).ok()?;
        let digits = &mut [0; MAX_DIGITS][..2 * half];
        for i in 0..n {
            for (at, &digit) in digits.iter().enumerate() {
                along[at * n + i] = digit as u16;
            }
            map.advance(digits, !first.is_row, i as u64);
        }

        let digits = array::from_fn(|part| {
            let start = |index: usize| part / 3 * half + (index * part_len).min(half);
            start(part % 3)..start(part % 3 + 1)
        });
        let mut parts = Self { digits, tables: Default::default() };
        for (digits, tables) in parts.digits.iter().zip(&mut parts.tables) {
            *tables = memory::zeroed(map.q.pow(digits.len() as u32) * n as u64).ok()?;
            for (table, mut offsets) in tables.chunks_exact_mut(n).zip(0_u16..) {
                for at in digits.clone() {
                    let offset = offsets % q;
                    offsets /= q;
                    let place_value = q.pow((at % half) as u32);
                    for (cell, &digit) in table.iter_mut().zip(&along[at * n..]) {
                        let sum = digit + offset;
                        *cell += sum.min(sum.wrapping_sub(q)) * place_value;
                    }
                }
            }
        }
        Some(parts)
    }

    fn paint(&self, map: &DigitMap, first: Strip, count: u64, canvas: &mut dyn Canvas) {
        let n = first.n as usize;
        let (r, c) = first.place(0);
        let offsets = &mut map.image(&map.forward, r + first.n * c)[..map.forward.len()];
        for line in (0..count).map(|later| first.later(later)) {
            let table = |part: usize| {
                let index = map.number(&offsets[self.digits[part].clone()]) as usize;
                &self.tables[part][index * n..][..n]
            };
            canvas.table_sums(line.at, [0, 1, 2].map(table), [3, 4, 5].map(table));
            map.advance(offsets, first.is_row, line.index);
        }
    }
}

impl ClosedForm for DigitMap {
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        self.apply(&self.forward, r + n * c) + 1
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let place = self.apply(&self.backward, value - 1);
        (place % n, place / n)
    }

    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        self.paint(line, 1, canvas);
    }

    fn paint(&self, first: Strip, count: u64, canvas: &mut dyn Canvas) {
        match &self.shortcut {
            Shortcut::Flips(flips) => self.paint_binary(flips, first, count, canvas),
            Shortcut::Tables(tables) => match Parts::new(self, first, count) {
                Some(parts) => parts.paint(self, first, count, canvas),
                None => self.paint_odd(&tables[usize::from(first.is_row)], first, count, canvas),
            },
            Shortcut::None => {
                for later in 0..count {
                    self.paint_large(first.later(later), canvas);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Through the API, only a square of more than 2³⁰ cells has its columns painted this way.
    #[test]
    fn stepping_the_digits_gives_the_cells() {
        let rows = [[1, 0, 2, 0, 3], [1, 1, 2, 2, 0], [1, 2, 3, 1, 4], [0, 1, 0, 3, 1]];
        let (map, n) = (DigitMap::new(5, rows.map(Vec::from).into()), 25);
        for is_row in [true, false] {
            for line in (0..n).map(|index| Strip { n, is_row, index, at: 0 }) {
                let mut cells = [0_u64; 25];
                map.paint_large(line, &mut cells.as_mut_slice());
                let expected = (0..n).map(|i| line.place(i)).map(|(r, c)| map.cell(n, r, c));
                assert!(expected.eq(cells));
            }
        }
    }
}
