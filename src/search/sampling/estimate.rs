//! Estimating the number of squares.

use core::fmt::{self, Display, Formatter};

use super::run::{LARGEST_LISTED, MAX_ORDER, Runner, check_order};
use crate::error::Error;
use crate::search::Solver;
use crate::search::seed::seeded;
use crate::search::settings::{Settings, settings_methods};

/// With fewer runs than this, their variance is not a reliable measure of the error.
const MIN_RUNS: u64 = 8;

/// Estimates the number of normal squares of an order, up to rotation and reflection.
///
/// The estimate improves until the budget is spent or the search is cancelled. The error is inversely
/// proportional to the square root of the work. The same seed and the same budget in steps give the
/// same result, within one version of this crate.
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

/// An estimated number of squares, with its standard error. `Display` shows both: `3.790e34 ± 0.80%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// At least 1, and less than 10.
    mantissa: f64,
    exponent: i32,
    relative_error: f64,
    runs: u64,
}

impl Estimator {
    /// The largest supported order. The work grows with about the fifth power of the order.
    pub const MAX_ORDER: usize = MAX_ORDER;

    /// Creates an estimator with seed 0 and the default [`Budget`](crate::Budget). An estimate spends
    /// the whole budget.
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

    /// Estimates the number of squares of this order. Up to order 4 the result is the exact count, and
    /// its standard error is 0.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]) or 2 ([`Error::NoSuchSquare`]);
    /// - the order is above [`MAX_ORDER`](Self::MAX_ORDER) ([`Error::LimitExceeded`]);
    /// - the budget runs out before eight runs have finished, or before any run has found a square
    ///   ([`Error::GaveUp`]).
    pub fn estimate(&self, order: usize) -> Result<Estimate, Error> {
        check_order(order)?;
        let mut estimate = Estimate { mantissa: 1.0, exponent: 0, relative_error: 0.0, runs: 0 };
        if order <= LARGEST_LISTED {
            estimate.multiply(Solver::new().count_squares(order)? as f64);
            return Ok(estimate);
        }
        let mut rng = seeded(self.settings.seed);
        let mut runner = Runner::new(order);
        let mut meter = self.settings.meter();
        let mut total = 0.0;
        let mut sum_of_squares = 0.0;
        while let Ok(weight) = runner.run(&mut rng, &mut |steps| meter.spend(steps)) {
            total += weight;
            sum_of_squares += weight * weight;
            estimate.runs += 1;
        }
        if estimate.runs < MIN_RUNS || total == 0.0 {
            return Err(Error::GaveUp);
        }
        let runs = estimate.runs as f64;
        estimate.relative_error =
            ((runs * sum_of_squares / (total * total) - 1.0).max(0.0) / (runs - 1.0)).sqrt();
        // The mean weight is the probability that one of the (n²)! shuffles is magic. Dividing by 8
        // counts a square and its rotations and reflections as one.
        estimate.multiply(total / runs / 8.0);
        for factor in 1..=order * order {
            estimate.multiply(factor as f64);
        }
        // Undo the scaling of each line's weight.
        for _ in 0..2 * order + 2 {
            estimate.multiply(1.0 / runner.scale());
        }
        Ok(estimate)
    }
}

impl Estimate {
    /// Returns the base-10 logarithm of the number. At orders of 15 and above, the number itself is too
    /// large for an `f64`.
    pub fn log10(&self) -> f64 {
        f64::from(self.exponent) + self.mantissa.log10()
    }

    /// Returns the standard error divided by the number.
    pub fn relative_error(&self) -> f64 {
        self.relative_error
    }

    /// Returns the number of independent runs that the estimate is based on. It is 0 for an exact
    /// count.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    fn multiply(&mut self, factor: f64) {
        self.mantissa *= factor;
        while self.mantissa >= 10.0 {
            self.mantissa /= 10.0;
            self.exponent += 1;
        }
        while self.mantissa < 1.0 {
            self.mantissa *= 10.0;
            self.exponent -= 1;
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
