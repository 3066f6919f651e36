//! Prints and verifies the square of each order given: `cargo run --example generate -- 5 6`.
//!
//! With no arguments, it asks for orders until 0 or the end of the input.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use magic_square::{Verifier, generate};

fn show(order: &str) -> Result<(), Box<dyn Error>> {
    let order = order.parse().map_err(|_| format!("'{order}' is not an order: try 3, 4, 5, …"))?;
    let square = generate(order)?;
    let report = Verifier::new().verify(&square);
    writeln!(io::stdout(), "{square}\n{report}\n")?;
    Ok(())
}

fn prompt() -> Option<String> {
    eprint!("order (0 to stop): ");
    let line = io::stdin().lines().next()?.ok()?;
    Some(line.trim().to_owned()).filter(|order| order != "0")
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let works = |order: &str| show(order).inspect_err(|error| eprintln!("error: {error}")).is_ok();
    if arguments.is_empty() {
        for order in std::iter::from_fn(prompt).filter(|order| !order.is_empty()) {
            works(&order);
        }
    }
    let failures = arguments.iter().filter(|order| !works(order)).count();
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
