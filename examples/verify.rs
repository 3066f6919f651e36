//! Verifies the squares in a file. With no argument, it verifies a square that has one mistake.

use std::error::Error;

use magic_square::{Reader, Verifier};

fn main() -> Result<(), Box<dyn Error>> {
    let text = match std::env::args_os().nth(1) {
        Some(path) => std::fs::read(path)?,
        None => "8 1 6\n3 5 7\n4 7 2".into(),
    };
    for square in Reader::new().read(text)? {
        let grid = square.to_grid::<i64>()?;
        let report = Verifier::new().verify(&grid);
        println!("{grid}");
        println!("rows {:?}, columns {:?}", report.row_sums(), report.column_sums());
        println!("diagonals {:?}\n{report}\n", report.diagonal_sums());
    }
    Ok(())
}
