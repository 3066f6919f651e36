//! `random` and `puzzle`.

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::{Format, MagicSquare, Puzzle, magic_constant, with_sum};

use super::classroom::Shape;
use crate::args::{Output, Seed};
use crate::io::progress::watched;
use crate::status::{Ending, Failure, note};

#[derive(Args)]
pub struct Random {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct SetPuzzle {
    #[command(flatten)]
    pub shape: Shape,
    /// The sum of each line; without a pool, the numbers are those of `generate --sum`
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<i128>,
    /// Print the solution after the puzzle
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub output: Output,
}

pub fn random(args: &Random) -> Ending {
    let square =
        args.seed.reported(args.order, magic_square::random(args.order, args.seed.value()))?;
    args.output.squares(|squares| squares.write(&square, args.order, Fraction::ONE))
}

pub fn puzzle(args: &SetPuzzle) -> Ending {
    if args.solution && args.output.format() == Format::Svg {
        return Err(Failure::bad(
            "an SVG holds one square: for the solution, pipe the same puzzle into `magic-square solve --format svg`",
        ));
    }
    let order = args.shape.order;
    let (puzzle, solution) = match args.shape.difficulty {
        Some(_) => {
            let exercise = args.shape.exercises(args.sum, Fraction::ONE, 1)?.swap_remove(0);
            (exercise.puzzle().clone(), exercise.solution().clone())
        }
        None => ungraded(&args.shape, args.sum)?,
    };
    if args.shape.pool.is_none() && args.sum.is_some_and(|sum| Some(sum) != magic_constant(order)) {
        note(format_args!("note: to solve it, use --pool={}", as_pool(&solution)));
    } else if args.shape.pool.is_some() && args.sum.is_some() {
        note("note: to solve it, give the same --pool and --sum");
    }
    args.output.squares(|squares| {
        squares.write(&puzzle, order, Fraction::ONE)?;
        if args.solution { squares.write(&solution, order, Fraction::ONE) } else { Ok(()) }
    })
}

fn ungraded(shape: &Shape, sum: Option<i128>) -> Result<(Puzzle, MagicSquare<i64>), Failure> {
    let mut solver = shape.solver(sum);
    if let Some(sum) = sum.filter(|&sum| Some(sum) != magic_constant(shape.order))
        && shape.pool.is_none()
    {
        solver = solver.pool(with_sum(shape.order, sum)?.into_vec());
    }
    let found = watched(&solver, "searching", |solver| solver.puzzle(shape.order, shape.clues));
    Ok(shape.seed.reported(shape.order, found)?)
}

/// The cells as ranges, as in `4..15,17..20`.
fn as_pool(square: &MagicSquare<i64>) -> String {
    let mut cells = square.as_slice().to_vec();
    cells.sort_unstable();
    let runs = cells.chunk_by(|&a, &b| a.checked_add(1) == Some(b));
    runs.map(|run| format!("{}..{}", run[0], run[run.len() - 1])).collect::<Vec<_>>().join(",")
}
