//! Verifying bands of rows on several threads.

use rayon::prelude::*;

use super::sums::Sums;
use super::values::Seen;
use super::{Report, Verifier};
use crate::grid::AsGrid;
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
    pub fn par_verify<T: Value>(&self, grid: &impl AsGrid<T>) -> Report {
        let grid = grid.as_grid();
        let (order, cells) = (grid.order(), grid.as_slice());
        let height = order.div_ceil(rayon::current_num_threads().min(MOST_BANDS));
        let bands = cells.par_chunks(height * order).enumerate().map(|(i, band)| {
            let mut seen =
                if self.checks_values() { Seen::new(cells.len() as u64).ok() } else { None };
            let sums = Sums::of_rows(order, i * height, band, &mut |rows| {
                if let Some(seen) = &mut seen {
                    seen.mark(rows);
                }
            });
            (sums, seen)
        });
        let (sums, seen) = bands
            .reduce_with(|a, b| (join(a.0, b.0), a.1.zip(b.1).map(|(a, b)| a.union(b))))
            .expect("a grid has a row");
        let is_normal = seen.is_some_and(|seen| seen.missing().next().is_none());
        self.report(sums, self.wrong_values(cells, is_normal))
    }
}

fn join(mut upper: Sums, lower: Sums) -> Sums {
    upper.rows.extend(lower.rows);
    let totals = upper.columns.iter_mut().chain(&mut upper.diagonals);
    for (sum, more) in totals.zip(lower.columns.iter().chain(&lower.diagonals)) {
        *sum += more;
    }
    upper
}
