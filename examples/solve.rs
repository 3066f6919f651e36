//! Completes a puzzle, a worksheet and a square of primes, and sets a new puzzle.

use magic_square::{Error, Outcome, Solver, Values};

fn attempt(title: &str, solver: &Solver, puzzle: &str) -> Result<(), Error> {
    let puzzle = puzzle.parse()?;
    println!("{title}\n{puzzle}\n");
    match solver.solve(&puzzle)? {
        Outcome::Solved(square) => println!("{square}\n"),
        Outcome::Impossible => println!("There is no solution.\n"),
        Outcome::TooFewClues { free, .. } => println!("{} cells are still free.\n", free.len()),
        _ => println!("The search gave up.\n"),
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let (normal, any) = (Solver::new(), Solver::new().values(Values::Any));
    attempt("With 1 to 16:", &normal, "16 . . 13; . 10 . .; . . . .; . 15 14 .")?;
    attempt("With 1 in a corner:", &normal, "1 . .; . . .; . . .")?;
    attempt("A worksheet:", &any, "12 . .; . 15 .; 16 . .")?;
    attempt("A worksheet that says too little:", &any, "12 . .; . 15 .; . . .")?;
    let primes = Solver::new().pool([5, 17, 29, 47, 59, 71, 89, 101, 113]);
    attempt("With nine primes:", &primes, "17 . .; . . .; . . .")?;

    let (puzzle, solution) = Solver::new().seed(1514).puzzle(5, None)?;
    println!("A new puzzle, and its only solution:\n{puzzle}\n\n{solution}");
    Ok(())
}
