//! Solves homework with letters, fractions and products.
//!
//! `cargo run --features classroom --example letters`

use magic_square::classroom::{Algebra, Scaled};
use magic_square::{Error, Solver};

fn main() -> Result<(), Error> {
    let solver = Solver::new();

    let general = "a . b; . c .; . . .".parse::<Algebra>()?.solve(&solver)?;
    println!("Every square of order 3:\n{general}\n{}\n", general.verify()?);

    let mut fractions: Scaled = "2/3 1/12 1/2; . 5/12 .; . . .".parse()?;
    if let Some(square) = fractions.solve_inferring(&solver)?.1.into_square() {
        let table = fractions.unit().render(&square, magic_square::Format::Table)?;
        println!("With fractions:\n{table}");
    }

    let products = ". 1 75; . 15 .; 3 . .".parse::<Scaled>()?.solve_product(&solver)?;
    println!("With one product:\n{products}");
    Ok(())
}
