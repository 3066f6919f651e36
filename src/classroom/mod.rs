//! Graded puzzles, worked solutions, worksheets, birthday squares and fractions.
//!
#![doc = include_str!("../../docs/classroom.md")]

// Numbers that are not whole.
mod inference;
mod pool;
mod scaled;
mod spacing;
mod units;

// How a pupil reasons.
mod board;
mod combination;
mod deduction;
mod difficulty;
mod working;

// What a teacher asks for.
mod birthday;
mod setter;
mod tutor;
mod worksheet;

pub use birthday::{birthday, birthday_from};
pub use deduction::Deduction;
pub use difficulty::Difficulty;
pub use pool::Pool;
pub use scaled::Scaled;
pub use setter::Exercise;
pub use spacing::Spacing;
pub use tutor::Tutor;
pub use worksheet::Worksheet;

pub use crate::text::Fraction;
