//! Finds the cheapest way to turn a 3 × 3 grid into a magic square of the numbers 1 to 9, if changing a
//! cell from a to b costs |a − b|.
//!
//! `cargo run --example cheapest`

use magic_square::{Error, Grid, Symmetry, generate};

fn main() -> Result<(), Error> {
    let grid = Grid::from_rows([[5_u32, 3, 4], [1, 5, 8], [6, 4, 2]])?;
    let cost =
        |square: &Grid| -> u32 { grid.iter().zip(square).map(|(a, b)| a.abs_diff(*b)).sum() };

    // Every such square is a rotation or a reflection of this one, so there are only eight to try.
    let lo_shu = generate(3)?;
    let mut best = lo_shu.clone();
    for symmetry in Symmetry::ALL {
        let square = lo_shu.transform(symmetry);
        if cost(&square) < cost(&best) {
            best = square;
        }
    }
    println!("{grid}\n\nbecomes\n\n{best}\n\nat a cost of {}.", cost(&best));
    Ok(())
}
