//! Looks up cells and positions in a square of 16 billion billion cells, without storing any of them.

use magic_square::{Error, LazySquare};

fn main() -> Result<(), Error> {
    let n = 4_000_000_001;
    let square = LazySquare::new(n)?;
    println!("order {n}: every line sums to {}", square.sum());
    for (row, column) in [(0, 0), (n / 2, n / 2), (123_456_789, 987_654_321), (n - 1, n - 1)] {
        let value = square.get(row, column).expect("the cell is inside");
        println!("row {}, column {} holds {value}", row + 1, column + 1);
    }
    for value in [1, 2, 1_000_000_007, n as u64 * n as u64] {
        let (row, column) = square.position(value).expect("the value is at most n²");
        println!("{value} is in row {}, column {}", row + 1, column + 1);
    }
    Ok(())
}
