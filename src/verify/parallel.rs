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
    /// Like [`verify`](Self::verify), but uses up to eight of rayon's threads. Checking the values takes
    /// n² bits for each thread.
    ///
    /// ```
    /// let square = magic_square::generate(500)?;
    /// assert!(magic_square::Verifier::new().par_verify(&square).passed());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn par_verify<T: Value>(&self, grid: &impl AsGrid<T>) -> Report {
        let grid = grid.as_grid();
        let order = grid.order();
        let cells = grid.as_slice();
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
        let joined = bands.reduce_with(|(upper_sums, upper_seen), (lower_sums, lower_seen)| {
            let sums = join(upper_sums, lower_sums);
            let seen = match (upper_seen, lower_seen) {
                (Some(upper), Some(lower)) => Some(upper.union(lower)),
                _ => None,
            };
            (sums, seen)
        });
        let (sums, seen) = joined.expect("a grid has a row");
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
