//! Verifying bands of rows on several threads.

use rayon::prelude::*;

use super::sums::LineSums;
use super::values::Seen;
use super::{Report, Verifier};
use crate::grid::Grid;
use crate::value::Value;

/// Each band has a bit set of its own, so more bands would cost more memory than they save time.
const MOST_BANDS: usize = 8;

impl Verifier {
    /// As [`verify`](Self::verify), on up to eight of rayon's threads with n² bits for each.
    ///
    /// ```
    /// let square = magic_square::generate(500)?;
    /// assert!(magic_square::Verifier::new().par_verify(&square).passed());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn par_verify<T: Value>(&self, grid: &Grid<T>) -> Report {
        let (order, cells) = (grid.order(), grid.as_slice());
        let height = order.div_ceil(rayon::current_num_threads().min(MOST_BANDS));
        let bands = || cells.par_chunks(height * order);
        let wrong = self.wrong_values(grid, || {
            let marked = bands().map(|band| {
                let mut seen = Seen::new(cells.len() as u64).ok()?;
                seen.mark(band);
                Some(seen)
            });
            let seen = marked.try_reduce_with(|a, b| Some(a.union(b)))??;
            Some(seen.missing().next().is_none())
        });
        let sums = bands().enumerate().map(|(i, band)| LineSums::of_rows(order, i * height, band));
        self.report(sums.reduce_with(join).expect("a grid has a row"), wrong)
    }
}

fn join(mut upper: LineSums, lower: LineSums) -> LineSums {
    upper.rows.extend(lower.rows);
    let totals = upper.columns.iter_mut().chain(&mut upper.diagonals);
    totals.zip(lower.columns.iter().chain(&lower.diagonals)).for_each(|(sum, more)| *sum += more);
    upper
}
