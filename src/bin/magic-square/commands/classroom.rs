//! `worksheet` and `birthday`, and the flags that describe a puzzle to create.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use magic_square::classroom::{self, Difficulty, Exercise, Fraction, Part, Pool, Tutor, Worksheet};
use magic_square::{AsGrid, Budget, Error, Format, MagicSquare};
use serde::Serialize;

use crate::args::{Number, Output, Required, Seed, Wording, check_commas, named, seconds};
use crate::io::json;
use crate::io::output::{emit, extension, refuse_foreign_extension};
use crate::status::{Ending, Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a printable page of puzzles, with an answer key
    #[command(
        after_help = "Examples:\n  magic-square worksheet 4 --difficulty medium --sum 47 -o sheet.html\n  magic-square worksheet 3 --unit 1/4 --title Quarters -o sheet.html\n  magic-square worksheet 3 --product -o sheet.html\n  magic-square worksheet 3 --sum 15..60 --hide numbers --language zh -o sheet.html"
    )]
    Worksheet(Box<Sheet>),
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
    /// The number of clues [default: half of the cells up to order 6, two thirds up to order 10, and all
    /// but 3 × ORDER above that; the difficulty may change this]
    #[arg(long, value_name = "K")]
    pub clues: Option<usize>,
    /// easy: only lines with one blank are needed; medium: lines with two blanks are needed too; hard: a
    /// number has to be tried
    #[arg(long, ignore_case = true, value_parser = named::<Difficulty>(Difficulty::ALL, Difficulty::name))]
    pub difficulty: Option<Difficulty>,
    /// The values to choose from, as in 2,3,5,10..20 or 0.1..0.9
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub pool: Option<Pool>,
    #[command(flatten)]
    pub required: Required,
    /// Give up on a puzzle after this long [default: after at most about a minute's work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

#[derive(Args)]
pub struct Sheet {
    #[command(flatten)]
    pub shape: Shape,
    /// The sum of each line as it is printed, or a range A..B of sums; without a pool, suitable numbers
    /// are chosen automatically
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = sums)]
    pub sum: Option<[Number; 2]>,
    /// Make multiplication squares, of order 3 or 4; --sum then gives the product
    #[arg(long)]
    pub product: bool,
    /// What to leave out of each puzzle's heading; the puzzles can be solved without it
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = named::<Part>(Part::ALL, Part::name))]
    pub hide: Vec<Part>,
    #[command(flatten)]
    pub wording: Wording,
    /// The number of puzzles
    #[arg(long, value_name = "K", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub puzzles: u16,
    /// The heading of the page [default: Magic squares]
    #[arg(long, value_name = "T")]
    pub title: Option<String>,
    /// Write each number as a multiple of this, such as 0.1 or 1/4 [default: taken from how the pool and
    /// the sum are written]
    #[arg(long, value_name = "U", value_parser = unit)]
    pub unit: Option<Number>,
    /// Print one JSON object per line, with the numbers as multiples of the unit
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
    pub fn tutor(&self) -> Tutor {
        let budget = self.time_limit.map(Budget::Time).unwrap_or_default();
        let mut tutor = Tutor::from(self.required.solver()).seed(self.seed.value()).budget(budget);
        if let Some(pool) = &self.pool {
            tutor = tutor.numbers(pool);
        }
        if let Some(difficulty) = self.difficulty {
            tutor = tutor.difficulty(difficulty);
        }
        if let Some(clues) = self.clues {
            tutor = tutor.clues(clues);
        }
        tutor
    }

    /// Reports the seed, and says what to change if the search for `count` puzzles gave up.
    pub fn reported<T>(&self, count: usize, result: Result<T, Error>) -> Result<T, Failure> {
        self.seed.reported(self.order, result).map_err(|error| match error {
            Error::GaveUp => {
                let found = if count > 1 { "too few such puzzles" } else { "no such puzzle" };
                let fewer = if count > 1 { "fewer --puzzles, " } else { "" };
                let message = format!(
                    "found {found}, and there may be no more: try {fewer}other --clues, another --difficulty or a longer --time-limit"
                );
                Failure { status: Status::Undecided, message }
            }
            _ => error.into(),
        })
    }
}

/// Reads `S` or `A..B` as the smallest and the largest sum.
fn sums(text: &str) -> Result<[Number; 2], Error> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Ok([first.parse()?, last.parse()?])
}

fn unit(text: &str) -> Result<Number, String> {
    let unit = text.parse::<Number>().map_err(|error| error.to_string())?;
    if unit.value.numerator() <= 0 {
        return Err("a unit must be greater than 0".into());
    }
    Ok(unit)
}

fn worksheet(args: &Sheet) -> Ending {
    let is_json = args.is_json()?;
    let shape = &args.shape;
    let count = usize::from(args.puzzles);
    check_commas(args.sum.into_iter().flatten().chain(args.unit))?;
    let mut tutor = shape.tutor().language(args.wording.language);
    if let Some(unit) = args.unit {
        tutor = tutor.unit(unit.value);
    }
    for &part in &args.hide {
        tutor = tutor.hide(part);
    }
    if let Some([first, last]) = args.sum {
        tutor = tutor.printed_sums(first.value..=last.value);
    }
    if args.product {
        args.write(shape.reported(count, tutor.product_worksheet(shape.order, count))?, is_json)
    } else {
        args.write(shape.reported(count, tutor.worksheet(shape.order, count))?, is_json)
    }
}

impl Sheet {
    /// Whether to write JSON instead of HTML. Fails if the name of the file asks for any other format.
    fn is_json(&self) -> Result<bool, Failure> {
        const CHOICES: &str =
            "HTML or JSON: name the file .html or .json, and print the page from a browser";
        let name = extension(self.output.as_deref()).unwrap_or_default();
        match Format::from_extension(&name) {
            _ if self.json => Ok(true),
            Some(Format::Json) => Ok(true),
            Some(format) => Err(Failure::bad(format!(
                "this command cannot write {format}; it writes {CHOICES}"
            ))),
            None if name == "html" || name == "htm" => Ok(false),
            None => refuse_foreign_extension(self.output.as_deref(), CHOICES).map(|()| false),
        }
    }

    fn write<S: AsGrid<i64>>(&self, mut worksheet: Worksheet<S>, is_json: bool) -> Ending
    where
        Exercise<S>: Serialize,
    {
        if let Some(title) = &self.title {
            worksheet = worksheet.title(title);
        }
        emit(self.output.as_deref(), Status::Yes, |out| {
            if !is_json {
                return Ok(out.write_all(worksheet.to_html()?.as_bytes())?);
            }
            for exercise in worksheet.exercises() {
                json::write_line(out, exercise)?;
            }
            Ok(())
        })
    }
}

fn birthday(args: &Birthday) -> Ending {
    let number = |text: &String| {
        text.parse()
            .map_err(|_| Failure::bad(format!("{text:?} is not a whole number from 0 to 9999")))
    };
    let square = match &args.top_row[..] {
        [date] => from_date(date)?,
        [a, b, c, d] => classroom::birthday_from([number(a)?, number(b)?, number(c)?, number(d)?])?,
        _ => return Err(Failure::bad("give one date as YYYY-MM-DD, or four numbers")),
    };
    args.output.squares(|squares| squares.write(&square, square.order(), Fraction::ONE))
}

/// Builds the square for a date in the form YYYY-MM-DD. For a date in another form, the error suggests
/// the valid dates that it could mean.
fn from_date(text: &str) -> Result<MagicSquare<i64>, Failure> {
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
    let mut candidates = Vec::new();
    if parts.len() == 3
        && let [first, second, third] = numbers[..]
    {
        if parts[0].len() >= 4 && !text.contains(['/', '.']) {
            return classroom::birthday(first, second, third)
                .map_err(|error| Failure::bad(format!("{error}; the form is YYYY-MM-DD")));
        }
        if parts[0].len() == 4 {
            candidates = vec![[first, second, third]];
        } else if parts[2].len() == 4 {
            candidates = vec![[third, second, first], [third, first, second]];
        }
    }
    candidates.dedup();
    candidates.retain(|&[year, month, day]| classroom::birthday(year, month, day).is_ok());
    let dates: Vec<_> = candidates
        .iter()
        .map(|[year, month, day]| format!("{year:04}-{month:02}-{day:02}"))
        .collect();
    let example = if dates.is_empty() { "1887-12-22".into() } else { dates.join(" or ") };
    Err(Failure::bad(format!(
        "{text:?} is not in the form YYYY-MM-DD: give the year, then the month, then the day, as in {example}"
    )))
}
