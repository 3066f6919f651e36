//! The two sums that must be right in each line, and their distribution under a random choice.

use core::f64::consts::PI;
use core::ops::{Add, AddAssign, Sub};

/// What some cells add to the two sums of a line. If a search has only one sum, the second is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub first: i64,
    pub second: i64,
}

impl Sums {
    /// A value and its square.
    pub fn powers(value: i64) -> Self {
        Self { first: value, second: value * value }
    }

    /// Divides both sums into this many equal parts.
    pub fn share(self, parts: usize) -> Self {
        Self { first: self.first / parts as i64, second: self.second / parts as i64 }
    }

    /// Packs both sums into one hash key, whose top bits are well mixed. The key of a total is the
    /// wrapping sum of the keys of its parts.
    ///
    /// Multiplying by an odd number is invertible modulo 2⁶⁴. So two different `Sums` have different
    /// keys if they differ only in the first sum, or by less than 2²⁴ in the first and 2³⁹ in the
    /// second. Bimagic lines are within those limits.
    pub fn key(self) -> u64 {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        ((self.second << 24).wrapping_add(self.first) as u64).wrapping_mul(MIXER)
    }
}

impl Add for Sums {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, second: self.second + other.second }
    }
}

impl AddAssign for Sums {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Sums {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { first: self.first - other.first, second: self.second - other.second }
    }
}

/// Running totals over some equally likely options.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    count: f64,
    totals: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Moments {
    #[inline]
    pub fn include(&mut self, option: Sums) {
        let (x, y) = (option.first as f64, option.second as f64);
        self.count += 1.0;
        self.totals = [self.totals[0] + x, self.totals[1] + y];
        self.squares = [self.squares[0] + x * x, self.squares[1] + y * y];
        self.products += x * y;
    }

    pub fn spread(&self) -> Spread {
        let share = 1.0 / self.count;
        let (x, y) = (self.totals[0] * share, self.totals[1] * share);
        Spread {
            mean: [x, y],
            variance: [self.squares[0] * share - x * x, self.squares[1] * share - y * y],
            covariance: self.products * share - x * y,
        }
    }
}

/// The distribution of a total of independent choices, approximated by a normal distribution.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    mean: [f64; 2],
    variance: [f64; 2],
    covariance: f64,
}

impl Spread {
    /// The distribution before any choice. Its small variance represents the distance between
    /// neighbouring integers, and lets the same formulas work when the second sum is always 0.
    pub const POINT: Self = Self { mean: [0.0; 2], variance: [0.5; 2], covariance: 0.0 };

    /// Adds `times` independent choices with the given distribution, or removes them if `times` is
    /// negative.
    pub fn add(&mut self, choice: Self, times: f64) {
        for i in 0..2 {
            self.mean[i] += times * choice.mean[i];
            self.variance[i] += times * choice.variance[i];
        }
        self.covariance += times * choice.covariance;
    }

    /// Returns the square of the odds: the expected number of random totals until one equals the mean.
    ///
    /// The density at the mean is 1/(2π√determinant). A value and its square have the same parity, so
    /// only half of all points can occur, which doubles the probability of each.
    pub fn odds_squared(&self) -> f64 {
        PI * PI * self.determinant()
    }

    /// The squared distance of a target from the mean, in standard deviations.
    pub fn remoteness(&self, target: Sums) -> f64 {
        let (x, y) = (target.first as f64 - self.mean[0], target.second as f64 - self.mean[1]);
        let form = x * x * self.variance[1] + y * y * self.variance[0];
        (form - 2.0 * x * y * self.covariance) / self.determinant()
    }

    fn determinant(&self) -> f64 {
        self.variance[0] * self.variance[1] - self.covariance * self.covariance
    }
}
