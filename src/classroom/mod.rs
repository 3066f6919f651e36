//! Textbook problems, worked solutions, graded puzzles, worksheets and birthday squares.
//!
//! | to | use |
//! |---|---|
//! | solve, count, explain or check a question, with any mix of fractions, lists, letters and products | [`Problem`] |
//! | check a player's attempt, or give a hint | [`Problem::with_cell`], then [`Problem::verify`] or [`Problem::explain`]; see [a puzzle app](#a-puzzle-app) |
//! | create and grade puzzles | [`Tutor`], [`Exercise`] |
//! | print puzzles with an answer key | [`Tutor::worksheet`], [`Tutor::product_worksheet`], [`Worksheet`] |
//! | put a date in the top row | [`birthday`] |
//!
//! The [manual](crate::manual::classroom) describes the rules of a problem, and defines the grades.
//!
//! ```
//! use magic_square::classroom::{Difficulty, Problem, Tutor};
//!
//! let problem: Problem = "Sum = 30\n4 . .\n. . .\n8 . .".parse()?;
//! assert_eq!(problem.solve()?.get(1, 1), Some(10.into()));
//! println!("hint: {}", problem.explain()?[0]);
//!
//! let tutor = Tutor::new().difficulty(Difficulty::Medium).seed(7);
//! let page = tutor.worksheet(4, 12)?.title("Class 5").to_html()?;
//! assert!(page.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # A puzzle app
//!
//! The state of a game is an [`Exercise`] and the player's moves. With the feature `serde`, you can store
//! both. To see the board, apply the moves to the exercise's problem.
//!
//! ```
//! use magic_square::Error;
//! use magic_square::classroom::{Exercise, Problem, Tutor};
//!
//! /// A row, a column and a number.
//! type Move = (usize, usize, i64);
//!
//! fn board(exercise: &Exercise, moves: &[Move]) -> Result<Problem, Error> {
//!     let mut board = exercise.problem();
//!     for &(row, column, number) in moves {
//!         board = board.with_cell(row, column, number)?;
//!     }
//!     Ok(board)
//! }
//!
//! let exercise = Tutor::new().seed(1).exercises(4, 1)?.remove(0);
//!
//! // The player puts 99 in the first blank. Every cell that is not a blank is a clue.
//! let (row, column) = exercise.problem().verify()?.blanks()[0];
//! let mut moves = vec![(row, column, 99)];
//!
//! # #[cfg(feature = "serde")]
//! # let (exercise, mut moves) = {
//! let saved = serde_json::to_string(&(exercise, moves))?;
//! let (exercise, mut moves): (Exercise, Vec<Move>) = serde_json::from_str(&saved)?;
//! # (exercise, moves) };
//!
//! for defect in board(&exercise, &moves)?.verify()?.defects() {
//!     println!("{defect}");
//! }
//!
//! // A wrong number may break no rule yet, and then there is no hint. The answer shows which it is.
//! let answer = exercise.problem().solve()?;
//! moves.retain(|&(row, column, number)| answer.get(row, column) == Some(number.into()));
//! assert!(moves.is_empty());
//!
//! println!("hint: {}", board(&exercise, &moves)?.explain()?[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Units
//!
//! A [`Problem`] takes and returns numbers as you write them. The rest of the crate works on integers.
//! To represent fractions, it treats each integer as a *count* of a *unit*: with the unit 1/4, the count
//! 6 stands for 6/4 = 3/2. The puzzles of a [`Tutor`] hold such counts, and a
//! [`Writer`](crate::Writer::unit) can print the numbers that they stand for.

// Numbers and letters.
mod expression;
mod listing;
mod pool;
mod quantity;
mod spacing;
mod total;
mod units;
mod wording;

// How a pupil reasons.
mod board;
mod difficulty;
mod working;

// A grid with its rules.
mod problem;

// What a teacher asks for.
mod answers;
mod birthday;
mod exercise;
mod grading;
mod handout;
mod multiplication;
mod page;
mod setter;
#[cfg(feature = "serde")]
mod stored;
mod tutor;
mod worksheet;

pub use birthday::{birthday, birthday_from};
pub use difficulty::Difficulty;
pub use exercise::{Exercise, Part, ProductExercise};
pub use expression::Expression;
pub use pool::Pool;
pub use problem::{Answer, Defect, Problem, Report};
pub use quantity::Quantity;
pub use spacing::Spacing;
pub use tutor::Tutor;
pub use working::Deduction;
pub use worksheet::Worksheet;

pub use crate::text::Fraction;
pub use crate::wording::Language;
