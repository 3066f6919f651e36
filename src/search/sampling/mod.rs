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
//! Both use *weighted runs*. A run starts from a shuffled square, and gives its lines the magic sum one
//! at a time. For each line it computes the probability that a random choice of values would have had
//! that sum. The product of these probabilities is the run's *weight*.
//!
//! The weight is an unbiased estimate of the probability that a random shuffle is magic. There are
//! (n²)! shuffles, so the mean weight gives the number of squares. Keeping each run with a probability
//! in proportion to its weight gives fair samples.
//!
//! Weights are floats, but they are computed with `+ − × ÷` only, so a seed gives the same result on
//! every platform. The squares themselves are exact.

mod estimate;
mod pick;
mod run;
mod sampler;

pub use estimate::{Estimate, Estimator};
pub use sampler::Sampler;
