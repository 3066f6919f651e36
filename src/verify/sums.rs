//! Exact line sums, computed almost as fast as the cells can be read from memory.
//!
//! Adding cells as `i128` does not vectorise. Instead, each line keeps two totals in a 32-bit or 64-bit
//! lane: the wrapping sum of the cells, and the sum of their high halves. Subtracting the high halves
//! from the wrapping sum leaves the sum of the low halves. As long as neither sum of halves overflows,
//! the two together give the exact sum.

use alloc::vec;
use alloc::vec::Vec;

use multiversion::multiversion;
use num_traits::{WrappingAdd, WrappingSub};

use crate::error::Error;
use crate::grid::{Grid, Line};
use crate::support::memory;
use crate::value::Value;

/// The largest number of cells whose 16-bit halves can be added in a 32-bit lane without overflow.
const BLOCK: usize = 1 << 16;

/// The number of rows that are added in one pass. They share each load and store of the column totals.
const BAND: usize = 4;

/// The exact sums of all lines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sums {
    pub rows: Vec<i128>,
    pub columns: Vec<i128>,
    pub diagonals: [i128; 2],
}

impl Sums {
    pub fn of<T: Value>(grid: &Grid<T>) -> Self {
        Self::of_rows(grid.order(), 0, grid.as_slice(), &mut |_| {})
    }

    /// Returns what the rows in `cells` contribute to each line. `cells` holds whole rows, starting with
    /// row `first_row` of the square.
    ///
    /// Each group of rows is first passed to `look`, so that another check can use them while they are
    /// in the cache.
    pub(crate) fn of_rows<T: Value>(
        order: usize,
        first_row: usize,
        cells: &[T],
        look: &mut dyn FnMut(&[T]),
    ) -> Self {
        let rows = Vec::with_capacity(cells.len() / order);
        let columns = vec![0; order];
        let lanes = vec![Default::default(); 2 * order];
        let mut adder = Adder::<T>::with_buffers(first_row, rows, columns, lanes);
        let mut bands = cells.chunks_exact(BAND * order);
        for band in &mut bands {
            look(band);
            adder.add::<BAND>(core::array::from_fn(|i| &band[i * order..][..order]));
        }
        look(bands.remainder());
        for row in bands.remainder().chunks_exact(order) {
            adder.add([row]);
        }
        adder.finish()
    }

    /// Returns the sums of the rows, then of the columns, then of the diagonals.
    pub fn to_vec(&self) -> Vec<i128> {
        [&self.rows[..], &self.columns, &self.diagonals].concat()
    }

    pub fn get(&self, line: Line) -> i128 {
        match line {
            Line::Row(row) => self.rows[row],
            Line::Column(column) => self.columns[column],
            Line::MainDiagonal => self.diagonals[0],
            Line::AntiDiagonal => self.diagonals[1],
        }
    }

    pub fn is_semimagic(&self) -> bool {
        self.rows.iter().chain(&self.columns).all(|&sum| sum == self.rows[0])
    }

    /// Returns the common sum, if all lines have the same sum.
    pub fn common(&self) -> Option<i128> {
        let first = self.rows[0];
        (self.is_semimagic() && self.diagonals == [first; 2]).then_some(first)
    }
}

/// Accumulates line sums from rows that arrive one after another.
#[derive(Clone)]
pub(crate) struct Adder<T: Value> {
    sums: Sums,
    first_row: usize,
    /// The wrapping totals of the columns, then the totals of their high halves.
    lanes: Vec<T::SumLane>,
    /// How many rows are in `lanes` and not yet in `sums`.
    pending: usize,
}

impl<T: Value> Adder<T> {
    /// Creates an adder with fallible allocations. No square of this order has to be in memory, so even
    /// O(n) memory may be too much.
    pub fn new(order: usize) -> Result<Self, Error> {
        let n = order as u64;
        let rows = memory::with_capacity(n)?;
        let lanes = memory::zeroed(2 * n)?;
        let columns = bytemuck::try_zeroed_vec(order).map_err(|()| memory::refused::<i128>(n))?;
        Ok(Self::with_buffers(0, rows, columns, lanes))
    }

    fn with_buffers(
        first_row: usize,
        rows: Vec<i128>,
        columns: Vec<i128>,
        lanes: Vec<T::SumLane>,
    ) -> Self {
        Self { sums: Sums { rows, columns, diagonals: [0; 2] }, first_row, lanes, pending: 0 }
    }

    pub fn order(&self) -> usize {
        self.sums.columns.len()
    }

    pub fn rows_added(&self) -> usize {
        self.sums.rows.len()
    }

    pub fn add<const R: usize>(&mut self, rows: [&[T]; R]) {
        if self.pending + R > BLOCK {
            self.flush();
        }
        self.pending += R;
        let n = self.order();
        let (wrapped, high) = self.lanes.split_at_mut(n);
        let mut totals = [0; R];
        for start in (0..n).step_by(BLOCK) {
            let span = start..n.min(start.saturating_add(BLOCK));
            let parts = rows.map(|row| &row[span.clone()]);
            let (w, h) = add_block(parts, &mut wrapped[span.clone()], &mut high[span.clone()]);
            for i in 0..R {
                totals[i] += exact::<T>(w[i], h[i], span.len());
            }
        }
        for (row, total) in rows.into_iter().zip(totals) {
            let index = self.first_row + self.rows_added();
            self.sums.diagonals[0] += T::widen(row[index]);
            self.sums.diagonals[1] += T::widen(row[n - 1 - index]);
            self.sums.rows.push(total);
        }
    }

    /// Adds a row whose cells may not fit the cell type.
    pub fn add_wide(&mut self, row: &[i128]) {
        let index = self.first_row + self.rows_added();
        for (sum, cell) in self.sums.columns.iter_mut().zip(row) {
            *sum += cell;
        }
        self.sums.diagonals[0] += row[index];
        self.sums.diagonals[1] += row[row.len() - 1 - index];
        self.sums.rows.push(row.iter().sum());
    }

    /// Returns mutable references to all the sums so far.
    pub fn sums_mut(&mut self) -> impl Iterator<Item = &mut i128> {
        self.flush();
        let Sums { rows, columns, diagonals } = &mut self.sums;
        rows.iter_mut().chain(columns).chain(diagonals)
    }

    /// Moves the column totals from `lanes` into `sums`.
    fn flush(&mut self) {
        let (wrapped, high) = self.lanes.split_at(self.order());
        for ((sum, &wrapped), &high) in self.sums.columns.iter_mut().zip(wrapped).zip(high) {
            *sum += exact::<T>(wrapped, high, self.pending);
        }
        self.lanes.fill(Default::default());
        self.pending = 0;
    }

    pub fn finish(mut self) -> Sums {
        self.flush();
        self.sums
    }
}

/// Returns the column sums of some rows of equal length.
#[cfg(feature = "cubes")]
pub(crate) fn sum_columns<T: Value>(rows: &[&[T]]) -> Vec<i128> {
    let len = rows[0].len();
    let mut sums = vec![0; len];
    for rows in rows.chunks(BLOCK) {
        let mut wrapped = vec![Default::default(); len];
        let mut high = vec![Default::default(); len];
        let (bands, rest) = rows.as_chunks::<BAND>();
        for &band in bands {
            add_block(band, &mut wrapped, &mut high);
        }
        for &row in rest {
            add_block([row], &mut wrapped, &mut high);
        }
        for ((sum, wrapped), high) in sums.iter_mut().zip(wrapped).zip(high) {
            *sum += exact::<T>(wrapped, high, rows.len());
        }
    }
    sums
}

const fn half_bits<T: Value>() -> usize {
    4 * size_of::<T::SumLane>()
}

/// Returns the exact sum of `count` cells from their two totals. The totals count each cell from the
/// minimum of its type.
fn exact<T: Value>(wrapped: T::SumLane, high: T::SumLane, count: usize) -> i128 {
    use crate::value::Sealed;
    let low = wrapped.wrapping_sub(&(high << half_bits::<T>()));
    let above_min = (Sealed::widen(high) << half_bits::<T>()) + Sealed::widen(low);
    above_min + count as i128 * T::widen(T::min_value())
}

/// Adds `R` rows to the column totals, and returns the rows' own totals.
#[multiversion(targets("x86_64+avx2"))]
fn add_block<T: Value, const R: usize>(
    rows: [&[T]; R],
    column_wrapped: &mut [T::SumLane],
    column_high: &mut [T::SumLane],
) -> ([T::SumLane; R], [T::SumLane; R]) {
    let len = column_wrapped.len();
    let column_high = &mut column_high[..len];
    assert!(rows.iter().all(|row| row.len() == len));
    let mut row_wrapped = [T::SumLane::default(); R];
    let mut row_high = row_wrapped;
    for column in 0..len {
        let (mut wrapped, mut high) = (column_wrapped[column], column_high[column]);
        for i in 0..R {
            let cell = T::above_min(rows[i][column]);
            let top = cell >> half_bits::<T>();
            wrapped = wrapped.wrapping_add(&cell);
            high = high + top;
            row_wrapped[i] = row_wrapped[i].wrapping_add(&cell);
            row_high[i] = row_high[i] + top;
        }
        column_wrapped[column] = wrapped;
        column_high[column] = high;
    }
    (row_wrapped, row_high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_longer_than_a_block_do_not_overflow_their_lanes() {
        let order = BLOCK + 3;
        let row = vec![u32::MAX; order];
        let mut adder = Adder::new(order).unwrap();
        adder.add([&row[..]]);
        assert_eq!(adder.sums.rows, [order as i128 * i128::from(u32::MAX)]);

        // Stand in for a block of such rows, then add two more.
        adder.pending = BLOCK;
        adder.lanes[..order].fill(u32::MAX.wrapping_mul(BLOCK as u32));
        adder.lanes[order..].fill(0xffff * BLOCK as u32);
        adder.add([&row[..]; 2]);
        let expected = (BLOCK as i128 + 2) * i128::from(u32::MAX);
        assert!(adder.finish().columns.iter().all(|&sum| sum == expected));
    }
}
