//! Fair random squares, and estimates of how many squares there are.
//!
//! Both come from *weighted runs*. A run settles the lines of a shuffled square one by one, and its
//! weight is an unbiased estimate of the chance that a shuffle is magic. So the mean weight gives the
//! number of squares, and keeping runs in proportion to their weight gives fair samples.
//!
//! Weights are floats, but only `+ − × ÷` touch them, so a seed gives the same result on every
//! platform. The squares themselves are exact.

mod estimate;
mod pick;
mod run;
mod sampler;

pub use estimate::{Estimate, Estimator};
pub use sampler::Sampler;

/// The largest order. A run takes about O(n⁵) time, which is a fifth of a second there.
pub const MAX_ORDER: usize = 40;
