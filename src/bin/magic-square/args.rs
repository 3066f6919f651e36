//! The commands and their flags.

use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use magic_square::{Error, Format, Property, Solver, Symmetry, Values, constructions};

use crate::methods::GRID_METHODS;

/// Build, verify, classify and solve magic squares.
///
/// Rows and columns count from 1. Results go to standard output, all else to standard error.
#[derive(Parser)]
#[command(
    name = "magic-square",
    version,
    after_help = "\
Examples:
  magic-square 5
  magic-square generate 8 --method bimagic --format latex
  magic-square verify square.csv
  magic-square solve puzzle.txt --require pandiagonal
  magic-square puzzle 4 --format svg -o worksheet.svg

Exit status:
  0  yes
  1  no: a failed verification or an impossible puzzle
  2  bad input or usage, or a failed read or write
  3  undecided: the search gave up, or there are too few clues"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Parses the arguments, with `generate` implied where there is no command.
    pub fn from_env() -> Result<Self, clap::Error> {
        let mut args: Vec<OsString> = std::env::args_os().collect();
        let first = args.get(1).map(|first| first.to_string_lossy()).unwrap_or_default();
        let is_own_flag = ["-h", "--help", "-V", "--version"].contains(&&*first);
        if first.starts_with(|c: char| c.is_ascii_digit() || c == '-') && !is_own_flag {
            args.insert(1, "generate".into());
        }
        Self::try_parse_from(args)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Build a square; a bare ORDER does the same
    #[command(
        after_help = "Examples:\n  magic-square generate 6 --method lux\n  magic-square generate 5 --sum 2025\n  magic-square generate 60000 --rows 1-10 --format plain"
    )]
    Generate(Generate),
    /// Show a square with its line sums, and name each defect
    #[command(
        after_help = "Examples:\n  magic-square 7 | magic-square verify\n  magic-square verify primes.csv --values distinct --json"
    )]
    Verify(Verify),
    /// List the properties of a square
    #[command(
        after_help = "Example:\n  magic-square generate 8 --method most-perfect | magic-square classify"
    )]
    Classify(Classify),
    /// Rewrite a square in another format or orientation
    #[command(
        after_help = "Example:\n  magic-square convert square.csv --transform rotate-90 --format markdown"
    )]
    Convert(Convert),
    /// Print one cell of a square of any order
    #[command(after_help = "Example:\n  magic-square cell 4000000001 1 2000000001")]
    Cell(Cell),
    /// Print the row and the column of a value in a square of any order
    #[command(after_help = "Example:\n  magic-square locate 4000000001 2025")]
    Locate(Locate),
    /// Complete a puzzle, whose blanks are '.', '_', '?' or empty cells
    #[command(
        after_help = "Examples:\n  magic-square solve puzzle.txt\n  magic-square solve worksheet.csv --values any --sum 30\n  magic-square solve puzzle.txt --pool 5,17,29,47,59,71,89,101,113"
    )]
    Solve(Solve),
    /// Count the normal squares of an order, up to rotation and reflection
    #[command(after_help = "Example:\n  magic-square count 5 --require pandiagonal")]
    Count(Kind),
    /// List the normal squares of an order, up to rotation and reflection
    #[command(after_help = "Example:\n  magic-square list 4 --require associative --format json")]
    List(List),
    /// Make a random normal square (the sampling is not uniform)
    #[command(after_help = "Example:\n  magic-square random 10 --seed 1")]
    Random(Random),
    /// Make a puzzle that has exactly one solution
    #[command(after_help = "Example:\n  magic-square puzzle 5 --clues 12 --solution")]
    Puzzle(SetPuzzle),
}

#[derive(Args)]
pub struct Input {
    /// The file to read [default: standard input]
    pub file: Option<PathBuf>,
    /// The order of the squares; needed for flat lists, and drops a margin of sums
    #[arg(long, value_name = "N")]
    pub order: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write to a file, which is replaced only if the run succeeds
    #[arg(short, long = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The form of the output
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Format>(Format::ALL, Format::name))]
    pub format: Format,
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

#[derive(Args)]
pub struct Square {
    /// The number of rows
    pub order: usize,
    /// How to build it [default: as Octave's magic(n)]
    #[arg(long, value_name = "M", ignore_case = true, value_parser = methods())]
    pub method: Option<String>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Generate {
    #[command(flatten)]
    pub square: Square,
    /// Print only rows A to B, inclusive
    #[arg(long, value_name = "A-B", value_parser = rows)]
    pub rows: Option<Range<usize>>,
    /// The value to use in place of 1
    #[arg(long, value_name = "S", conflicts_with = "sum")]
    pub start: Option<i128>,
    /// The difference between one value and the next
    #[arg(long, value_name = "D")]
    pub step: Option<i128>,
    /// The sum that each line should have
    #[arg(long, value_name = "S")]
    pub sum: Option<i128>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Verify {
    #[command(flatten)]
    pub input: Input,
    /// Which numbers the square may hold
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Values,
    /// The sum that each line must have
    #[arg(long, value_name = "S")]
    pub sum: Option<i128>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Classify {
    #[command(flatten)]
    pub input: Input,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub input: Input,
    /// Rotate (clockwise) or reflect it
    #[arg(long, value_name = "T", default_value_t, ignore_case = true, value_parser = named::<Symmetry>(&Symmetry::ALL, Symmetry::name))]
    pub transform: Symmetry,
    /// Give the least of its eight images, before any --transform
    #[arg(long)]
    pub frenicle: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Cell {
    #[command(flatten)]
    pub square: Square,
    /// The row, from 1
    pub row: usize,
    /// The column, from 1
    pub column: usize,
}

#[derive(Args)]
pub struct Locate {
    #[command(flatten)]
    pub square: Square,
    /// A value from 1 to the square of the order
    pub value: u64,
}

#[derive(Args)]
pub struct Required {
    /// A property that the square must have: pandiagonal, associative, ultramagic, most-perfect,
    /// concentric, bimagic or trimagic; may be repeated
    #[arg(long = "require", value_name = "P", value_delimiter = ',', value_parser = Property::from_str)]
    pub properties: Vec<Property>,
}

#[derive(Args)]
pub struct Seed {
    /// Makes the result repeatable [default: picked, and reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    #[command(flatten)]
    pub input: Input,
    /// Further spellings of a blank, as in 0, -1 or p,q,r
    #[arg(long = "blank", value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    pub blanks: Vec<String>,
    /// Which numbers the square may hold; 'any' suits worksheets
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Values,
    /// The values to choose from, as in 2,3,5,10..20
    #[arg(long, value_name = "LIST", conflicts_with = "values", allow_hyphen_values = true, value_parser = pool)]
    pub pool: Option<Pool>,
    /// The sum that each line must have
    #[arg(long, value_name = "S")]
    pub sum: Option<i128>,
    #[command(flatten)]
    pub required: Required,
    #[command(flatten)]
    pub seed: Seed,
    /// Give up on a puzzle after this long [default: after some tens of seconds' work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Count the completions instead
    #[arg(long)]
    pub count: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Kind {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub required: Required,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pub kind: Kind,
    #[command(flatten)]
    pub output: Output,
}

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
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub seed: Seed,
    /// How many clues stay [default: half of the cells up to order 6, then two thirds]
    #[arg(long, value_name = "K")]
    pub clues: Option<usize>,
    /// Give up after this long [default: after some tens of seconds' work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Print the solution after the puzzle
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone)]
pub struct Pool(pub Vec<i64>);

fn named<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err = Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

fn methods() -> impl TypedValueParser<Value = String> {
    let names = constructions().iter().map(|&method| method.name());
    PossibleValuesParser::new(names.chain(GRID_METHODS.map(|(name, _)| name)))
        .map(|name| name.to_lowercase())
}

fn rows(text: &str) -> Result<Range<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<usize>(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first - 1..last),
        _ => Err("expected rows such as 3-7, counted from 1, with the first not after the last"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn pool(text: &str) -> Result<Pool, String> {
    let most = Solver::MAX_ORDER * Solver::MAX_ORDER;
    let mut values = Vec::new();
    for item in text.split([',', ' ', '\t', '\n', '\r']).filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let (Ok(first), Ok(last)) = (first.parse::<i64>(), last.parse::<i64>()) else {
            return Err(format!("'{item}' is neither an integer nor a range such as 10..20"));
        };
        if last < first {
            return Err(format!("the range '{item}' runs backwards"));
        }
        if last.abs_diff(first) >= (most - values.len()) as u64 {
            return Err(format!("a pool has at most {most} values"));
        }
        values.extend(first..=last);
    }
    Ok(Pool(values))
}
