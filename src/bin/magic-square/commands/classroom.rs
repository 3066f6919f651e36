//! `worksheet` and `birthday`, and the flags that shape a puzzle.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use magic_square::classroom::{self, Difficulty, Exercise, Fraction, Pool, Tutor, Worksheet};
use magic_square::{Budget, Error, Format, MagicSquare, Solver};

use crate::args::{Output, Required, Seed, named, seconds};
use crate::io::json;
use crate::io::output::{emit, extension};
use crate::status::{Ending, Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a printable page of puzzles, with an answer key
    #[command(
        after_help = "Examples:\n  magic-square worksheet 4 --difficulty medium --sum 47 -o sheet.html\n  magic-square worksheet 3 --unit 1/4 --title Quarters -o sheet.html"
    )]
    Worksheet(Sheet),
    /// Make a square of order 4 with a date, or any four numbers, as its top row
    #[command(
        override_usage = "magic-square birthday [OPTIONS] <YYYY-MM-DD>\n       magic-square birthday [OPTIONS] <A> <B> <C> <D>",
        after_help = "Examples:\n  magic-square birthday 1887-12-22\n  magic-square birthday 3 5 20 1 --format svg -o card.svg"
    )]
    Birthday(Birthday),
}

#[derive(Args)]
pub struct Shape {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub seed: Seed,
    /// How many clues stay [default: half of the cells up to order 6, two thirds up to order 10, then all but 3 × ORDER, or as the
    /// difficulty needs]
    #[arg(long, value_name = "K")]
    pub clues: Option<usize>,
    /// easy: lines with one blank are enough; medium: lines with two as well; hard: a number has to
    /// be tried
    #[arg(long, ignore_case = true, value_parser = named::<Difficulty>(Difficulty::ALL, Difficulty::name))]
    pub difficulty: Option<Difficulty>,
    /// The values to choose from, as in 2,3,5,10..20
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub pool: Option<Pool>,
    #[command(flatten)]
    pub required: Required,
    /// Give up on a puzzle after this long [default: after up to about a minute's work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

#[derive(Args)]
pub struct Sheet {
    #[command(flatten)]
    pub shape: Shape,
    /// The sum of each line, as it is printed; without a pool, the numbers are chosen to suit
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<Fraction>,
    /// How many puzzles there are
    #[arg(long, value_name = "K", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..))]
    pub puzzles: u16,
    /// The heading of the page [default: Magic squares]
    #[arg(long, value_name = "T")]
    pub title: Option<String>,
    /// Write each number as a multiple of this, such as 0.1 or 1/4
    #[arg(long, value_name = "U", default_value_t = Fraction::ONE, value_parser = unit)]
    pub unit: Fraction,
    /// Print one JSON object a line, in whole units
    #[arg(long)]
    pub json: bool,
    /// Write to a file, which is replaced only if the run succeeds
    #[arg(short, long = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Birthday {
    /// A date as YYYY-MM-DD, or four numbers from 0 to 9999
    #[arg(required = true, value_name = "TOP_ROW")]
    pub top_row: Vec<String>,
    #[command(flatten)]
    pub output: Output,
}

pub fn run(command: &Command) -> Ending {
    match command {
        Command::Worksheet(args) => worksheet(args),
        Command::Birthday(args) => birthday(args),
    }
}

impl Shape {
    pub fn solver(&self, sum: Option<i128>) -> Solver {
        let budget = self.time_limit.map(Budget::Time).unwrap_or_default();
        let mut solver = self.required.solver().seed(self.seed.value()).budget(budget);
        if let Some(pool) = &self.pool {
            solver = solver.numbers(pool);
        }
        if let Some(sum) = sum {
            solver = solver.sum(sum);
        }
        solver
    }

    pub fn exercises(
        &self,
        sum: Option<i128>,
        unit: Fraction,
        count: usize,
    ) -> Result<Vec<Exercise>, Failure> {
        let mut tutor = Tutor::from(self.solver(sum)).unit(unit);
        if let Some(difficulty) = self.difficulty {
            tutor = tutor.difficulty(difficulty);
        }
        if let Some(clues) = self.clues {
            tutor = tutor.clues(clues);
        }
        self.seed.reported(self.order, tutor.exercises(self.order, count)).map_err(|error| match error {
            Error::GaveUp => {
                let (found, fewer) = if count > 1 { ("too few such puzzles", "fewer --puzzles, ") } else { ("no such puzzle", "") };
                let message = format!(
                    "found {found}, and there may be no more: try {fewer}other --clues, another --difficulty or a longer --time-limit"
                );
                Failure { status: Status::Undecided, message }
            }
            _ => error.into(),
        })
    }
}

fn unit(text: &str) -> Result<Fraction, String> {
    let unit = text.parse::<Fraction>().map_err(|error| error.to_string())?;
    if unit.numerator() <= 0 {
        return Err("a unit is greater than 0".into());
    }
    Ok(unit)
}

fn worksheet(args: &Sheet) -> Ending {
    let asked = extension(args.output.as_deref()).and_then(|name| Format::from_extension(&name));
    let is_json = args.json || asked == Some(Format::Json);
    if let Some(format) = asked.filter(|_| !is_json) {
        return Err(Failure::bad(format!(
            "a worksheet is HTML or JSON, not {format}: name the file .html"
        )));
    }
    let unit = args.unit;
    let in_units = |sum: Fraction| {
        sum.in_units(unit).ok_or_else(|| {
            Failure::bad(format!("the sum {sum} is no multiple of the --unit, {unit}"))
        })
    };
    let sum = args.sum.map(in_units).transpose()?;
    let exercises = args.shape.exercises(sum, unit, args.puzzles.into())?;
    emit(args.output.as_deref(), Status::Yes, |out| {
        if is_json {
            for exercise in &exercises {
                let (puzzle, solution) = (exercise.puzzle(), exercise.solution());
                let (sum, difficulty) = (solution.sum(), exercise.difficulty());
                json::write_line(out, &json::Exercise { puzzle, solution, sum, difficulty })?;
            }
            return Ok(());
        }
        let mut worksheet = Worksheet::new(exercises).unit(unit);
        if let Some(title) = &args.title {
            worksheet = worksheet.title(title);
        }
        Ok(out.write_all(worksheet.to_html()?.as_bytes())?)
    })
}

fn birthday(args: &Birthday) -> Ending {
    let number = |text: &String| {
        text.parse()
            .map_err(|_| Failure::bad(format!("{text:?} is no whole number from 0 to 9999")))
    };
    let square = match &args.top_row[..] {
        [date] => from_date(date)?,
        [a, b, c, d] => classroom::birthday_from([number(a)?, number(b)?, number(c)?, number(d)?])?,
        _ => return Err(Failure::bad("give one date as YYYY-MM-DD, or four numbers")),
    };
    args.output.squares(|squares| squares.write(&square, square.order(), Fraction::ONE))
}

fn from_date(text: &str) -> Result<MagicSquare<i64>, Failure> {
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
    let mut readings = Vec::new();
    if let (&[first, second, third], 3) = (&numbers[..], parts.len()) {
        if parts[0].len() >= 4 && !text.contains(['/', '.']) {
            return classroom::birthday(first, second, third)
                .map_err(|error| Failure::bad(format!("{error}; the form is YYYY-MM-DD")));
        }
        if parts[0].len() == 4 {
            readings = vec![[first, second, third]];
        } else if parts[2].len() == 4 {
            readings = vec![[third, second, first], [third, first, second]];
        }
    }
    readings.dedup();
    readings.retain(|&[year, month, day]| classroom::birthday(year, month, day).is_ok());
    let dates: Vec<_> = readings
        .iter()
        .map(|[year, month, day]| format!("{year:04}-{month:02}-{day:02}"))
        .collect();
    let example = if dates.is_empty() { "1887-12-22".into() } else { dates.join(" or ") };
    Err(Failure::bad(format!(
        "{text:?} is not in the form YYYY-MM-DD: give the year, then the month, then the day, as in {example}"
    )))
}
