//! The command line. It parses arguments and calls the library; it holds no mathematics.

mod args;
mod build;
mod check;
mod input;
mod output;
mod progress;
mod replace;
mod search;
mod status;

use std::process::ExitCode;

use args::{Cli, Command};
use status::{Failure, Status, note};

fn main() -> ExitCode {
    let result = match Cli::from_env().command {
        Command::Generate(args) => build::generate(&args),
        Command::Cell(args) => build::cell(&args),
        Command::Locate(args) => build::locate(&args),
        Command::Verify(args) => check::verify(&args),
        Command::Classify(args) => check::classify(&args),
        Command::Convert(args) => check::convert(&args),
        Command::Solve(args) => search::solve(&args),
        Command::Count(args) => search::count(&args),
        Command::List(args) => search::list(&args),
        Command::Random(args) => search::random(&args),
        Command::Puzzle(args) => search::puzzle(&args),
    };
    let status: Status = result.unwrap_or_else(|Failure { status, message }| {
        note(format_args!("error: {message}"));
        status
    });
    ExitCode::from(status as u8)
}
