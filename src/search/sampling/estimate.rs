//! Estimating the number of squares.

use core::fmt::{self, Display, Formatter};

use super::run::{LARGEST_LISTED, MAX_ORDER, Runner, check_order};
use crate::error::Error;
use crate::search::Solver;
use crate::search::seed::seeded;
use crate::search::settings::{Settings, settings_methods};

/// With fewer runs, their spread says too little about the error.
const LEAST_RUNS: u64 = 8;

/// Estimates the number of normal squares of an order, up to rotation and reflection.
///
/// It improves until its budget is spent or it is cancelled. The error falls with the square root of
/// the work. A seed and a budget in steps repeat a result, within one version of this crate.
///
/// ```
/// use magic_square::{Budget, sampling::Estimator};
///
/// let estimate = Estimator::new().budget(Budget::Steps(50_000_000)).estimate(7)?;
/// assert!((estimate.log10() - 34.58).abs() < 0.3);
/// println!("{estimate}");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Estimator {
    settings: Settings,
}

/// A number of squares with its standard error. `Display` gives both: `3.790e34 ± 0.80%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// From 1 to below 10.
    mantissa: f64,
    exponent: i32,
    relative_error: f64,
    runs: u64,
}

impl Estimator {
    /// The largest order. The work grows with about its fifth power.
    pub const MAX_ORDER: usize = MAX_ORDER;

    /// An estimator with seed 0 and the default [`Budget`](crate::Budget), all of which an estimate spends.
    pub fn new() -> Self {
        Self::default()
    }

    settings_methods! {
        settings;
        /// Sets the seed.
        seed;
        /// Sets how much work an estimate takes.
        budget;
        /// The estimate is then based on the runs so far.
        on_progress;
    }

    /// The estimate. Up to order 4 it is the exact count, with no error.
    ///
    /// # Errors
    ///
    /// The order is 0 or 2, or past [`MAX_ORDER`](Self::MAX_ORDER). [`Error::GaveUp`] if the budget
    /// ends before eight runs, or before any has found a square.
    pub fn estimate(&self, order: usize) -> Result<Estimate, Error> {
        check_order(order)?;
        let mut estimate = Estimate { mantissa: 1.0, exponent: 0, relative_error: 0.0, runs: 0 };
        if order <= LARGEST_LISTED {
            estimate.multiply(Solver::new().count_squares(order)? as f64);
            return Ok(estimate);
        }
        let (mut rng, mut runner) = (seeded(self.settings.seed), Runner::new(order));
        let mut meter = self.settings.meter();
        let (mut total, mut squares) = (0.0, 0.0);
        while let Ok(weight) = runner.run(&mut rng, &mut |steps| meter.spend(steps)) {
            total += weight;
            squares += weight * weight;
            estimate.runs += 1;
        }
        if estimate.runs < LEAST_RUNS || total == 0.0 {
            return Err(Error::GaveUp);
        }
        let runs = estimate.runs as f64;
        estimate.relative_error =
            ((runs * squares / (total * total) - 1.0).max(0.0) / (runs - 1.0)).sqrt();
        // The mean weight is the chance that one of the (n²)! shuffles is magic, and each class has 8.
        estimate.multiply(total / runs / 8.0);
        (1..=order * order).for_each(|factor| estimate.multiply(factor as f64));
        (0..2 * order + 2).for_each(|_| estimate.multiply(1.0 / runner.scale()));
        Ok(estimate)
    }
}

impl Estimate {
    /// The logarithm of the number, which itself passes the range of a float from order 15.
    pub fn log10(&self) -> f64 {
        f64::from(self.exponent) + self.mantissa.log10()
    }

    /// One standard error, as a share of the number.
    pub fn relative_error(&self) -> f64 {
        self.relative_error
    }

    /// How many independent runs it rests on. An exact count needs none.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    fn multiply(&mut self, factor: f64) {
        self.mantissa *= factor;
        while self.mantissa >= 10.0 {
            (self.mantissa, self.exponent) = (self.mantissa / 10.0, self.exponent + 1);
        }
        while self.mantissa < 1.0 {
            (self.mantissa, self.exponent) = (self.mantissa * 10.0, self.exponent - 1);
        }
    }
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { mantissa, exponent, relative_error, runs } = *self;
        if runs == 0 {
            return write!(f, "{:.0}", mantissa * 10_f64.powi(exponent));
        }
        write!(f, "{mantissa:.3}e{exponent} ± {:.2}%", 100.0 * relative_error)
    }
}
