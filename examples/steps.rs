//! The Siamese walk number by number, then Yang Hui's diamond and its fold.
//!
//! Takes an odd order: `cargo run --example steps -- 5`.

use std::error::Error;

use magic_square::{Construction, Puzzle, Siamese, YangHui};

fn walk(n: usize) -> Result<(), Box<dyn Error>> {
    let path = Siamese.build(n)?.path();
    let mut board = Puzzle::blank(n)?;
    for (step, &place) in path.iter().enumerate() {
        let how = match step {
            0 => "starts in the middle of the top row",
            _ if place.1 == path[step - 1].1 => "drops one row, as the cell up and right is taken",
            _ => "goes up and right, wrapping round the edges",
        };
        board[place] = Some(step as i64 + 1);
        println!("{} {how}\n{board:3}\n", step + 1);
    }
    Ok(())
}

fn diamond(n: usize) -> Result<(), Box<dyn Error>> {
    let mut diamond = Puzzle::blank(2 * n - 1)?;
    for (slant, along) in (0..n).flat_map(|slant| (0..n).map(move |along| (slant, along))) {
        diamond[(slant + along, n - 1 - slant + along)] = Some((slant * n + along + 1) as i64);
    }
    println!("Yang Hui writes the numbers on the slant\n{diamond:3}\n");
    println!("and folds each tip over to the opposite side\n{:3}", YangHui.build(n)?);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).map_or(Ok(3), |order| order.parse())?;
    walk(n).and_then(|()| diamond(n)).map_err(|error| error.to_string().into())
}
