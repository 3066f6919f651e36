//! Fair random squares, and estimates of how many squares there are.
//!
//! ```
//! use magic_square::Budget;
//! use magic_square::sampling::{Estimator, Sampler};
//!
//! for square in Sampler::new(5, 42)?.take(3) {
//!     println!("{square}\n");
//! }
//! let estimate = Estimator::new().budget(Budget::Steps(50_000_000)).estimate(6)?;
//! assert_eq!(estimate.log10() as u32, 19);
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Method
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
