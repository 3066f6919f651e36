//! Generates and verifies a square that would not fit in memory, one row at a time.
//!
//! `cargo run --release --example stream -- 100001` checks 10¹⁰ cells, values included. Storing them
//! would take 80 GB. The bit set that checks that each value appears once takes 1.25 GB.

use std::error::Error;
use std::time::Instant;

use magic_square::{LazySquare, Verifier};

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).map_or(Ok(100_001), |order| order.parse())?;
    let start = Instant::now();
    let square = LazySquare::new(n)?;
    let mut verifier = Verifier::new().stream::<u64>(n)?;
    let mut cells = vec![0; n];
    for row in 0..n {
        square.fill_row(row, &mut cells)?;
        verifier.push_row(&cells)?;
    }
    println!("order {n} is {}, checked in {:.1?}", verifier.finish()?, start.elapsed());
    Ok(())
}
