//! `random` and `puzzle`.

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::sampling::Sampler;
use magic_square::{Error, Format, MagicSquare, Values};

use super::classroom::Shape;
use crate::args::{Output, Seed};
use crate::io::progress::Progress;
use crate::status::{Ending, Failure, note};

#[derive(Args)]
pub struct Random {
    /// The number of rows
    pub order: usize,
    /// Give every square almost the same chance, for orders up to 40; at orders 3 and 4 the chances are
    /// always equal
    #[arg(long)]
    pub uniform: bool,
    /// The number of squares to make
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub squares: u64,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct SetPuzzle {
    #[command(flatten)]
    pub shape: Shape,
    /// The sum of each line; without a pool, suitable numbers are chosen automatically
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<Fraction>,
    /// Print the solution after the puzzle
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub output: Output,
}

pub fn random(args: &Random) -> Ending {
    let order = args.order;
    let seed = args.seed.value();
    let mut draws: Box<dyn Iterator<Item = Result<MagicSquare, Error>>> = if args.uniform {
        Box::new(Sampler::new(order, seed)?.map(Ok))
    } else {
        // The seeds are far apart, so that two runs with small seeds share no square.
        let nth = move |index: u64| seed.wrapping_add(index.wrapping_mul(0xd1b5_4a32_d192_ed03));
        Box::new((0..).map(move |index| magic_square::random(order, nth(index))))
    };
    let progress =
        (!args.output.is_on_screen()).then(|| Progress::open_ended("drawing", "squares"));
    let ending = args.output.squares(|squares| {
        for (count, square) in (1..=args.squares).zip(&mut draws) {
            squares.write(&square?, order, Fraction::ONE)?;
            if let Some(progress) = &progress {
                progress.set(count);
            }
        }
        Ok(())
    });
    drop(progress);
    if order > 1 && ending.is_ok() {
        args.seed.report();
    }
    ending
}

pub fn puzzle(args: &SetPuzzle) -> Ending {
    if args.solution && args.output.format() == Format::Svg {
        return Err(Failure::bad(
            "an SVG holds one square: for the solution, pipe the same puzzle into `magic-square solve --format svg`",
        ));
    }
    let shape = &args.shape;
    let order = shape.order;
    let progress = Progress::open_ended("searching", "steps");
    let mut tutor = shape.tutor().on_progress(progress.watcher(None));
    if let Some(sum) = args.sum {
        tutor = tutor.printed_sums(sum..=sum);
    }
    let found = tutor.puzzle(order);
    progress.clear();
    let (problem, answer) = match shape.difficulty {
        Some(_) => shape.reported(1, found)?,
        None => shape.seed.reported(order, found)?,
    };
    let has_requirements = shape.difficulty.is_none() && !shape.required.properties.is_empty();
    let has_rules = has_requirements || answer.values() != Some(Values::Normal);
    let instructions = answer.instructions();
    let title = match args.output.format() {
        _ if !has_rules => String::new(),
        Format::Table => format!("{instructions}\n"),
        Format::Markdown => format!("{instructions}\n\n"),
        // An SVG shows the instructions as its caption.
        Format::Svg => String::new(),
        format => {
            note(format_args!(
                "note: the {format} format has no title, so keep these rules with the puzzle: {instructions}"
            ));
            String::new()
        }
    };
    args.output.squares(|squares| {
        squares.writer = squares.writer.clone().caption(&instructions);
        squares.begin()?.write_all(title.as_bytes())?;
        squares.write_begun(&problem, order, Fraction::ONE)?;
        if args.solution { squares.write(&answer, order, Fraction::ONE) } else { Ok(()) }
    })
}
