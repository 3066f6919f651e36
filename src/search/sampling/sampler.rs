//! Drawing squares with almost equal chances.

use core::fmt::{self, Debug, Formatter};
use core::iter::FusedIterator;

use rand::RngExt;

use super::run::{LARGEST_LISTED, MAX_ORDER, Runner, check_order};
use crate::error::Error;
use crate::search::random;
use crate::search::seed::{Rng, seeded};
use crate::square::MagicSquare;

const PILOT_RUNS: u32 = 40;

/// An endless stream of normal squares, in which every square has almost the same chance.
///
/// Up to order 4 the chances are exactly equal. From order 5, a pilot of 40 runs sets a ceiling C at
/// 4 times their mean weight (6 times past order 10). A run of weight W is then kept with the chance
/// W / C. The only bias comes from runs above the ceiling: in total variation, it is at most
/// E\[max(W − C, 0)\] / E\[W\], which [`bias`](Self::bias) measures.
///
/// ```
/// use magic_square::sampling::Sampler;
///
/// for square in Sampler::new(5, 42)?.take(3) {
///     assert_eq!(square.sum(), 65);
/// }
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sampler {
    order: usize,
    rng: Rng,
    runner: Runner,
    ceiling: f64,
    /// The total weight of the runs since the pilot, and the part of it above the ceiling.
    total: f64,
    excess: f64,
}

impl Sampler {
    /// The largest order. The work grows with about its fifth power.
    pub const MAX_ORDER: usize = MAX_ORDER;

    /// Runs the pilot, which costs as much as about ten squares.
    ///
    /// # Errors
    ///
    /// The order is 0 or 2, or past [`MAX_ORDER`](Self::MAX_ORDER).
    pub fn new(order: usize, seed: u64) -> Result<Self, Error> {
        check_order(order)?;
        let (mut rng, mut runner) = (seeded(seed), Runner::new(order));
        let (mut total, mut runs) = (0.0, 0);
        while order > LARGEST_LISTED && (runs < PILOT_RUNS || total == 0.0) {
            total += runner.run(&mut rng, &mut |_| Ok(()))?;
            runs += 1;
        }
        let ceiling = total / f64::from(runs.max(1)) * if order <= 10 { 4.0 } else { 6.0 };
        Ok(Self { order, rng, runner, ceiling, total: 0.0, excess: 0.0 })
    }

    /// The bound on the bias, as the runs so far estimate it. It is 0 if none passed the ceiling.
    pub fn bias(&self) -> f64 {
        if self.excess == 0.0 { 0.0 } else { self.excess / self.total }
    }
}

impl Iterator for Sampler {
    type Item = MagicSquare;

    fn next(&mut self) -> Option<MagicSquare> {
        if self.order <= LARGEST_LISTED {
            return random(self.order, self.rng.random()).ok();
        }
        loop {
            let weight = self.runner.run(&mut self.rng, &mut |_| Ok(())).ok()?;
            self.total += weight;
            self.excess += (weight - self.ceiling).max(0.0);
            if self.rng.random::<f64>() * self.ceiling < weight {
                let cells = self.runner.square(&mut self.rng).iter().map(|&cell| cell.into());
                return Some(MagicSquare::from_normal(self.order, cells.collect()));
            }
        }
    }
}

impl FusedIterator for Sampler {}

impl Debug for Sampler {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").field("order", &self.order).finish_non_exhaustive()
    }
}
