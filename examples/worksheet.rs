//! Prints a worksheet as HTML, with four puzzles of each grade. A hint for each puzzle goes to standard
//! error.
//!
//! `cargo run --features classroom --example worksheet -- 4 > sheet.html`

use magic_square::classroom::Tutor;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let order = std::env::args().nth(1).map_or(Ok(4), |text| text.parse())?;

    let sheet = Tutor::new().worksheet(order, 12)?.title("From easy to hard");
    for (exercise, number) in sheet.exercises().iter().zip(1..) {
        // A puzzle on a sheet may have its own numbers.
        let tutor = Tutor::new().pool(exercise.solution().iter().copied());
        eprintln!("hint {number}: {}", tutor.explain(exercise.puzzle())?[0]);
    }
    print!("{}", sheet.to_html()?);
    Ok(())
}
