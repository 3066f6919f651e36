//! Solves homework with letters, fractions and products.
//!
//! `cargo run --features classroom --example letters`

use magic_square::Error;
use magic_square::classroom::Problem;

fn main() -> Result<(), Error> {
    let questions = [
        "25 A 30; B C D; E 21 F",
        "c+a . c+b; . c .; . . .",
        "2/3 1/12 1/2; . 5/12 .; . . .",
        "Each line has the same product. Use 1, 2, 3, 4, 6, 9, 12, 18 and 36.\n2 9 .; . . .; . . .",
    ];
    for question in questions {
        let answer = question.parse::<Problem>()?.solve()?;
        println!("{question}\n\n{answer}\n{}", answer.summary());
        for (letter, value) in answer.letters() {
            println!("{letter} = {value}");
        }
        println!();
    }
    Ok(())
}
