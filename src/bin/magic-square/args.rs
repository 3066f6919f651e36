//! The flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use magic_square::classroom::{Fraction, Language, Pool, Problem};
use magic_square::{Error, Format, Parsed, Property, Reader, Solver, Values};

use crate::status::{Failure, note};

#[derive(Args)]
pub struct Input {
    /// The file to read [default: standard input]
    pub file: Option<PathBuf>,
    /// The number of rows in each square; needed only if the input is ambiguous
    #[arg(long, value_name = "N")]
    pub order: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write to a file, which is replaced only if the run succeeds
    #[arg(short, long = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The output format [default: from the extension of FILE, or else table]
    #[arg(long, ignore_case = true, value_parser = named::<Format>(Format::ALL, Format::name))]
    pub format: Option<Format>,
    /// In SVG, shade each cell by its value
    #[arg(long)]
    pub shading: bool,
    /// In SVG, draw the path through 1, 2, 3, …
    #[arg(long)]
    pub path: bool,
    /// In SVG, show the line sums and mark the wrong ones
    #[arg(long)]
    pub line_sums: bool,
}

/// The rules of a problem. Each overrides what a title in the input states.
#[derive(Args)]
pub struct Rules {
    /// The sum that each line must have (with --product, the product of each line)
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// Require the same product in every line, instead of the same sum (give its value with --sum)
    #[arg(long)]
    pub product: bool,
    /// The numbers to use, as in 2,3,5,10..20 or 0.1..0.9: either for all the cells, or one for each blank
    #[arg(long, value_name = "LIST", conflicts_with = "values", allow_hyphen_values = true)]
    pub pool: Option<Pool>,
    /// Which numbers the square may hold [default for solve: 1 to n² if they fit, and otherwise whatever the
    /// lines force; for verify: any that are distinct]
    #[arg(long, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Option<Values>,
    /// Read every letter as algebra, so that it has one value even where it could be a header or a
    /// mark for blanks
    #[arg(long)]
    pub algebra: bool,
    #[command(flatten)]
    pub required: Required,
}

impl Rules {
    /// Returns the reader for the input. The reader also parses `--sum`, because only the cells of a
    /// square show whether `1,500` means 1500 or 1.5.
    pub fn reader(&self, input: &Input) -> Reader {
        let reader = input.reader(self.sum.as_deref());
        if self.algebra { reader.algebra() } else { reader }
    }

    /// Whether there is any rule besides the sum and the kind of values.
    pub fn need_whole_square(&self) -> bool {
        self.product || self.algebra || self.pool.is_some() || !self.required.properties.is_empty()
    }

    pub fn problem(&self, input: &Input, square: &Parsed) -> Result<Problem, Failure> {
        input.check_margin(square)?;
        let mut problem = Problem::try_from(square).map_err(|error| input.refusal(&error))?;
        if self.product {
            problem = problem.multiplicative();
        }
        if let Some(pool) = &self.pool {
            problem = problem.pool(pool);
        }
        if let Some(values) = self.values {
            problem = problem.values(values);
        }
        Ok(self.required.properties.iter().copied().fold(problem, Problem::require))
    }
}

#[derive(Args)]
pub struct Wording {
    /// The language of the sentences: English, or simplified Chinese
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Language>(Language::ALL, Language::name))]
    pub language: Language,
}

#[derive(Args)]
pub struct Required {
    /// A property that the square must have: pandiagonal, associative, ultramagic, most-perfect,
    /// concentric, compact, complete, bimagic or trimagic; may be repeated
    #[arg(long = "require", value_name = "P", value_delimiter = ',', value_parser = Property::from_str)]
    pub properties: Vec<Property>,
}

#[derive(Args)]
pub struct Seed {
    /// The seed for random choices; the same seed repeats the result [default: a random seed, which is
    /// printed if it affected the result]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(skip = RandomState::new().hash_one(()) >> 32)]
    picked: u64,
}

impl Seed {
    pub fn value(&self) -> u64 {
        self.seed.unwrap_or(self.picked)
    }

    /// Prints the seed, unless the user gave it. Call this when another seed might have changed the
    /// result.
    pub fn report(&self) {
        if self.seed.is_none() {
            note(format_args!("seed: {}", self.picked));
        }
    }

    /// Passes on the result of a search, and prints the seed if the search succeeded or gave up. At
    /// order 1 the seed makes no difference.
    pub fn reported<T>(&self, order: usize, result: Result<T, Error>) -> Result<T, Error> {
        if order > 1 && matches!(result, Ok(_) | Err(Error::GaveUp)) {
            self.report();
        }
        result
    }
}

/// A number from a flag. It records whether its text had a comma, either as a decimal separator or as a
/// thousands separator.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: Fraction,
    has_comma: bool,
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self { value: text.parse()?, has_comma: text.contains(',') })
    }
}

/// Fails if one number uses a comma as a thousands separator and another uses it as a decimal separator.
pub fn check_commas(numbers: impl IntoIterator<Item = Number>) -> Result<(), Failure> {
    let mut grouped = None;
    let mut decimal = None;
    for Number { value, .. } in numbers.into_iter().filter(|number| number.has_comma) {
        if value.has_decimal_comma() { decimal = Some(value) } else { grouped = Some(value) }
    }
    match grouped.zip(decimal) {
        Some((grouped, decimal)) => Err(Failure::bad(format!(
            "the comma in the other number is ambiguous beside {decimal}: if it separates thousands, write {grouped}, and otherwise add a 0 to its decimals"
        ))),
        None => Ok(()),
    }
}

impl Required {
    pub fn solver(&self) -> Solver {
        self.properties.iter().copied().fold(Solver::new(), Solver::require)
    }
}

/// Returns a parser that accepts the name of any value in `all`, and lists those names in the help.
pub fn named<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err = Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 10 or 0.5")
}
