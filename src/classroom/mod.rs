//! Graded puzzles, worked solutions, worksheets, birthday squares, fractions, letters and products.
//!
//! | to | use |
//! |---|---|
//! | grade, explain or set puzzles | [`Tutor`] |
//! | print puzzles with an answer key | [`Tutor::worksheet`], [`Worksheet`] |
//! | put a date in the top row | [`birthday`] |
//! | solve with decimals, fractions or unstated numbers | [`Scaled`] |
//! | solve or check letters | [`Algebra`] |
//! | solve or check products | [`Scaled::solve_product`], [`Verifier::verify_product`](crate::Verifier::verify_product) |
//!
//! The [manual](crate::manual::classroom) defines the grades, and has the rules of each.
//!
//! ```
//! use magic_square::classroom::{Difficulty, Tutor};
//!
//! let tutor = Tutor::new().difficulty(Difficulty::Medium).seed(7);
//! let exercise = tutor.exercises(4, 1)?.remove(0);
//! println!("hint: {}", tutor.explain(exercise.puzzle())?[0]);
//! let page = tutor.worksheet(4, 12)?.title("Class 5").to_html()?;
//! assert!(page.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Units
//!
//! Cells are always integers. For decimals and fractions they *count a unit*, which is a
//! [`Fraction`]: with the unit 1/4, the cell 6 stands for 3/2. So do sums, pools and answers.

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
