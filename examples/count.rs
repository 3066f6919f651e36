//! Counts the normal squares of an order. Rotations and reflections count as the same square.
//!
//! `cargo run --release --example count -- 5` takes some seconds. The default is order 4.

use std::error::Error;

use magic_square::{Property, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let order = std::env::args().nth(1).map_or(Ok(4), |order| order.parse())?;
    for kind in
        [Property::Ultramagic, Property::Pandiagonal, Property::Associative, Property::Magic]
    {
        match Solver::new().require(kind).count_squares(order) {
            Ok(count) => println!("{kind:12} {count}"),
            Err(error) => println!("{kind:12} {error}"),
        }
    }
    Ok(())
}
