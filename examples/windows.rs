//! Counts the 3 × 3 windows of a larger grid that are magic squares of the numbers 1 to 9.
//!
//! `cargo run --example windows`

use magic_square::{Error, Grid, Verifier};

const NUMBERS: [[u8; 7]; 4] =
    [[4, 3, 8, 4, 2, 7, 6], [9, 5, 1, 9, 9, 5, 1], [2, 7, 6, 2, 4, 3, 8], [5, 5, 5, 1, 8, 1, 6]];

fn main() -> Result<(), Error> {
    let mut count = 0;
    for top in 0..NUMBERS.len() - 2 {
        for left in 0..NUMBERS[0].len() - 2 {
            let window = Grid::from_fn(3, |row, column| NUMBERS[top + row][left + column])?;
            // To allow any numbers, call `window.is_magic()` instead.
            if Verifier::new().verify(&window).passed() {
                println!("row {}, column {}:\n{window}\n", top + 1, left + 1);
                count += 1;
            }
        }
    }
    println!("{count} windows are magic.");
    Ok(())
}
