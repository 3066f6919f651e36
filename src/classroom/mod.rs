//! Graded puzzles, worked solutions, worksheets, birthday squares and fractions.
//!
#![doc = include_str!("../../docs/classroom.md")]

// Numbers that are not whole.
mod fraction;
mod placeholders;
mod pool;
mod render;
mod scaled;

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
pub use fraction::Fraction;
pub use pool::Pool;
pub use scaled::Scaled;
pub use setter::Exercise;
pub use tutor::Tutor;
pub use worksheet::Worksheet;
