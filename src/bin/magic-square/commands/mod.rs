//! The commands. Each has its own flags beside its code.

mod build;
mod classify;
mod classroom;
mod convert;
mod count;
mod cube;
mod explain;
mod methods;
mod puzzle;
mod solve;
mod verify;

use std::ffi::OsString;

use build::{Cell, Generate, Locate};
use clap::{Parser, Subcommand};
use classify::Classify;
use convert::Convert;
use count::{Count, List};
use explain::Explain;
use puzzle::{Random, SetPuzzle};
use solve::Solve;
use verify::Verify;

use crate::args::Output;
use crate::status::Ending;

/// Build, verify, classify and solve magic squares.
///
/// Rows and columns count from 1. Results go to standard output, and all other messages to standard
/// error.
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
    /// Build a square; `magic-square ORDER` is short for this
    #[command(
        after_help = "Examples:\n  magic-square generate 6 --method lux\n  magic-square generate 5 --sum 2025\n  magic-square generate 60000 --rows 1-10 --format plain"
    )]
    Generate(Generate),
    /// Show a method step by step
    #[command(
        after_help = "Examples:\n  magic-square explain 5\n  magic-square explain 6 --method lux --format svg -o lux.svg\n  magic-square explain 3 --method yang-hui --language zh -o steps.html"
    )]
    Explain(Explain),
    /// Show a square with its line sums, and list everything that is wrong
    #[command(
        after_help = "Examples:\n  magic-square 7 | magic-square verify\n  magic-square verify primes.csv --json\n  magic-square verify lucas.txt --algebra"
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
        after_help = "Examples:\n  magic-square solve puzzle.txt\n  magic-square solve worksheet.csv --sum 30 --explain\n  magic-square solve letters.txt --algebra\n  magic-square solve puzzle.txt --pool 5,17,29,47,59,71,89,101,113"
    )]
    Solve(Solve),
    /// Count the magic squares of the numbers 1 to n²; rotations and reflections count as the same
    /// square
    #[command(
        after_help = "Examples:\n  magic-square count 5 --require pandiagonal\n  magic-square count 7 --estimate"
    )]
    Count(Count),
    /// List the magic squares of the numbers 1 to n², leaving out rotations and reflections
    #[command(after_help = "Example:\n  magic-square list 4 --require associative --format json")]
    List(List),
    /// Make random magic squares of the numbers 1 to n²; for statistics, add --uniform
    #[command(
        after_help = "Examples:\n  magic-square random 10 --seed 1\n  magic-square random 6 --uniform --squares 100 --format json"
    )]
    Random(Random),
    /// Make a puzzle that has exactly one solution
    #[command(after_help = "Example:\n  magic-square puzzle 5 --clues 12 --solution")]
    Puzzle(SetPuzzle),
    /// Build a magic cube or hypercube, and print it layer by layer
    #[command(
        after_help = "Examples:\n  magic-square cube 8 --class nasik\n  magic-square cube 3 --dimension 4 --format json"
    )]
    Cube(cube::Build),
    #[command(flatten)]
    Classroom(classroom::Command),
}

impl Command {
    /// The output flags, if it prints squares.
    fn output(&self) -> Option<&Output> {
        match self {
            Self::Generate(args) => Some(&args.output),
            Self::Convert(args) => Some(&args.output),
            Self::Solve(args) => Some(&args.output),
            Self::List(args) => Some(&args.output),
            Self::Random(args) => Some(&args.output),
            Self::Puzzle(args) => Some(&args.output),
            Self::Cube(args) => Some(&args.output),
            Self::Classroom(classroom::Command::Birthday(args)) => Some(&args.output),
            Self::Explain(_)
            | Self::Verify(_)
            | Self::Classify(_)
            | Self::Cell(_)
            | Self::Locate(_)
            | Self::Count(_)
            | Self::Classroom(classroom::Command::Worksheet(_)) => None,
        }
    }
}

pub fn run(command: Command) -> Ending {
    // A bad file name is rejected before any work is done.
    if let Some(output) = command.output() {
        output.check()?;
    }
    match command {
        Command::Generate(args) => build::generate(&args),
        Command::Explain(args) => explain::explain(&args),
        Command::Cell(args) => build::cell(&args),
        Command::Locate(args) => build::locate(&args),
        Command::Verify(args) => verify::verify(&args),
        Command::Classify(args) => classify::classify(&args),
        Command::Convert(args) => convert::convert(&args),
        Command::Solve(args) => solve::solve(&args),
        Command::Count(args) => count::count(&args),
        Command::List(args) => count::list(&args),
        Command::Random(args) => puzzle::random(&args),
        Command::Puzzle(args) => puzzle::puzzle(&args),
        Command::Cube(args) => cube::build(&args),
        Command::Classroom(command) => classroom::run(&command),
    }
}
