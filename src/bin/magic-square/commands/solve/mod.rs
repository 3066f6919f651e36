//! `solve`.

mod task;

use std::time::Duration;

use clap::Args;
use magic_square::classroom::{Algebra, Deduction, Fraction, Pool, Scaled};
use magic_square::{Budget, Error, Format, MagicSquare, Parsed, Solver, Values, Verifier};

use self::task::Task;
use crate::args::{Arithmetic, Input, Output, Required, Seed, Wording, named, seconds};
use crate::io::output::{Squares, Stop};
use crate::status::{Ending, Failure, Status, note};

/// The most free cells that are named.
const NAMED: usize = 32;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    #[command(flatten)]
    pub input: Input,
    /// Further spellings of a blank, as in 0, -1 or p,q,r
    #[arg(long = "blank", value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    pub blanks: Vec<String>,
    /// Which numbers the square may hold [default: 1 to n² if they fit, and otherwise whatever the
    /// line sums force]
    #[arg(long, ignore_case = true, conflicts_with = "product", value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Option<Values>,
    /// The values to choose from, as in 2,3,5,10..20 or 0.1..0.9
    #[arg(long, value_name = "LIST", conflicts_with_all = ["values", "algebra", "product"], allow_hyphen_values = true)]
    pub pool: Option<Pool>,
    /// The sum that each line must have
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<String>,
    #[command(flatten)]
    pub arithmetic: Arithmetic,
    #[command(flatten)]
    pub required: Required,
    #[command(flatten)]
    pub seed: Seed,
    /// Give up on a puzzle after this long [default: after up to about a minute's work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Count the completions instead
    #[arg(long, conflicts_with_all = ["algebra", "product"])]
    pub count: bool,
    /// Print a worked solution before the square; its first line is a hint
    #[arg(long, conflicts_with_all = ["count", "algebra", "product"])]
    pub explain: bool,
    #[command(flatten)]
    pub wording: Wording,
    #[command(flatten)]
    pub output: Output,
}

/// What came of one puzzle.
enum Answer {
    Square {
        square: MagicSquare<i64>,
        unit: Fraction,
        working: Vec<Deduction>,
    },
    Letters(Algebra),
    Product(Scaled),
    Count(u64),
    /// The reason has been told.
    None(Status),
}

pub fn solve(args: &Solve) -> Ending {
    if args.arithmetic.product && !args.required.properties.is_empty() {
        return Err(Failure::bad(
            "--require names properties of sums, so it does not go with --product",
        ));
    }
    let reader = args.arithmetic.reader(args.input.reader(args.sum.as_deref()));
    let reader = args.blanks.iter().fold(reader, |reader, spelling| reader.blank(spelling));
    let mut found = args.input.squares(&reader)?.zip(1..).peekable();
    let (mut status, mut used_seed) = (Status::Yes, false);
    let ending = args.output.squares(|squares| {
        while let Some((square, number)) = found.next() {
            let is_alone = number == 1 && found.peek().is_none();
            let which = if is_alone { String::new() } else { format!("puzzle {number}: ") };
            let answer = square.and_then(|square| {
                args.input.check_margin(&square)?;
                if args.arithmetic.algebra || args.arithmetic.product {
                    return by_equations(args, &square, &which);
                }
                Task::new(args, &square, &which)?.answer(&mut used_seed)
            });
            status = status.max(match answer {
                Ok(answer) => write(squares, args.output.format(), answer)?,
                Err(failure) => Failure { message: which + &failure.message, ..failure }.report(),
            });
        }
        match args.output.output {
            Some(_) if status != Status::Yes => Err(Stop::Withheld(status)),
            _ => Ok(()),
        }
    });
    if used_seed {
        args.seed.report();
    }
    ending.map(|_| status)
}

fn write(squares: &mut Squares, format: Format, answer: Answer) -> Result<Status, Stop> {
    match answer {
        Answer::Square { square, unit, working } => {
            let out = squares.begin()?;
            for deduction in working {
                // In any other format, comments would spoil the file.
                match format {
                    Format::Table | Format::Plain => writeln!(out, "# {deduction}")?,
                    _ => note(deduction),
                }
            }
            squares.write_begun(&square, square.order(), unit)?;
            Ok(Status::Yes)
        }
        Answer::Letters(square) => squares.write(&square, 0, Fraction::ONE).map(|()| Status::Yes),
        Answer::Product(square) => {
            squares.write(square.puzzle(), 0, square.unit()).map(|()| Status::Yes)
        }
        Answer::Count(count) => {
            writeln!(squares.out, "{count}")?;
            Ok(Status::of(count > 0))
        }
        Answer::None(status) => Ok(status),
    }
}

impl Solve {
    fn solver(&self) -> Solver {
        let budget = self.time_limit.map(Budget::Time).unwrap_or_default();
        self.required.solver().budget(budget).seed(self.seed.value())
    }
}

/// Solves a puzzle of letters or of products, neither of which needs a search.
fn by_equations(args: &Solve, square: &Parsed, which: &str) -> Result<Answer, Failure> {
    let refusal = |error| args.input.refusal(&error);
    let answer = if args.arithmetic.algebra {
        Algebra::try_from(square).map_err(refusal)?.solve(&args.solver()).map(Answer::Letters)
    } else {
        Scaled::try_from(square)
            .map_err(refusal)?
            .solve_product(&args.solver())
            .map(Answer::Product)
    };
    match &answer {
        Ok(Answer::Letters(solved)) => {
            for (letter, value) in solved.values() {
                note(format_args!("{which}{letter} = {value}"));
            }
        }
        Ok(Answer::Product(solved)) => {
            let verdict = Verifier::new()
                .values(Values::Any)
                .verify_product(&solved.to_grid()?, solved.unit())?;
            note(format_args!("{which}the product is {}", verdict.expected()));
        }
        Err(Error::TooFewClues { free, .. }) => {
            note(format_args!("{which}{}", too_few_clues(free)));
            return Ok(Answer::None(Status::Undecided));
        }
        Err(Error::NoSolution { values, reason: Some(reason), .. }) => {
            note(format_args!("{which}impossible with {values}: {reason}"));
            return Ok(Answer::None(Status::No));
        }
        _ => {}
    }
    Ok(answer?)
}

fn too_few_clues(free: &[(usize, usize)]) -> String {
    let named = free
        .iter()
        .take(NAMED)
        .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
    let more = (free.len() > NAMED).then(|| format!("and {} more", free.len() - NAMED));
    let cells: Vec<_> = named.chain(more).collect();
    format!("too few clues: these cells are still free: {}", cells.join("; "))
}
