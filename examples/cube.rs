//! Builds a magic cube, lists its classes, and shows what the verifier reports after the cube is
//! damaged.
//!
//! `cargo run --example cube --features cubes -- 4`

use std::error::Error;

use magic_square::Verifier;
use magic_square::cubes::{self, LazyCube, Property};

fn main() -> Result<(), Box<dyn Error>> {
    let order = std::env::args().nth(1).map_or(Ok(3), |order| order.parse())?;
    let cube = cubes::generate(order, 3).map_err(|error| error.to_string())?;
    println!("{cube}\n\nEach line sums to {}.", cube.sum());

    let mut damaged = cube.into_cube();
    damaged[[0, 0, 0]] += 1;
    println!("\nWith 1 added to a corner:\n{}\n", Verifier::new().verify_cube(&damaged));

    for property in [Property::Pantriagonal, Property::Nasik] {
        match LazyCube::with_property(order, 3, property) {
            Ok(lazy) => println!("a {property} cube is {:?}", lazy.to_cube::<u32>()?.properties()),
            Err(refusal) => println!("{refusal}"),
        }
    }
    Ok(())
}
