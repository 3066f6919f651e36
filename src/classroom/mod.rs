//! Graded puzzles, worked solutions, worksheets, birthday squares, fractions, letters and products.
//!
#![doc = include_str!("../../docs/classroom.md")]

// Numbers that are not whole.
mod inference;
mod pool;
mod scaled;
mod spacing;
mod units;

// Letters and products.
mod algebra;
mod expression;
mod product;
mod verdict;

// How a pupil reasons.
mod board;
mod combination;
mod deduction;
mod difficulty;
mod trial;
mod working;

// What a teacher asks for.
mod answers;
mod birthday;
mod exercise;
mod handout;
mod page;
mod setter;
mod tutor;
mod worksheet;

pub use algebra::Algebra;
pub use birthday::{birthday, birthday_from};
pub use deduction::Deduction;
pub use difficulty::Difficulty;
pub use exercise::{Exercise, Part};
pub use expression::Expression;
pub use pool::Pool;
pub use scaled::Scaled;
pub use spacing::Spacing;
pub use tutor::Tutor;
pub use verdict::Verdict;
pub use worksheet::Worksheet;

pub use crate::text::Fraction;
pub use crate::wording::Language;
