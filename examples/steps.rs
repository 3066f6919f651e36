//! Shows the steps of each classical method that can build a given order.
//!
//! `cargo run --example steps -- 6`

use std::error::Error;

use magic_square::constructions;

fn main() -> Result<(), Box<dyn Error>> {
    let order = std::env::args().nth(1).map_or(Ok(3), |order| order.parse())?;
    for method in constructions().iter().filter(|method| method.supports(order)) {
        let steps = method.explain(order).map_err(|error| error.to_string())?;
        // The other methods have just one step, the finished square.
        if steps.len() > 1 {
            println!("== {} ==\n", method.name());
            for step in steps {
                println!("{step}\n");
            }
        }
    }
    Ok(())
}
