//! Prints a worksheet as HTML, with four puzzles of each grade, and their hints to standard error.
//!
//! `cargo run --features classroom --example worksheet -- 4 > sheet.html`

use magic_square::classroom::{Difficulty, Tutor, Worksheet};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let order = std::env::args().nth(1).map_or(Ok(4), |text| text.parse())?;

    let mut exercises = Vec::new();
    for (&difficulty, seed) in Difficulty::ALL.iter().zip(0..) {
        exercises.extend(Tutor::new().difficulty(difficulty).seed(seed).exercises(order, 4)?);
    }
    for (exercise, number) in exercises.iter().zip(1..) {
        eprintln!("hint {number}: {}", Tutor::new().explain(exercise.puzzle())?[0]);
    }
    print!("{}", Worksheet::new(exercises).title("From easy to hard").to_html()?);
    Ok(())
}
