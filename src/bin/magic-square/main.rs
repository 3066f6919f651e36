//! The command line. It parses arguments and calls the library; it holds no mathematics.

mod args;
mod build;
mod check;
mod input;
mod methods;
mod output;
mod progress;
mod replace;
mod search;
#[cfg(unix)]
mod signals;
mod status;
mod stream;

use std::process::ExitCode;

use args::{Cli, Command};
use status::{Ending, Failure, Status};

fn main() -> ExitCode {
    let ending = match Cli::from_env() {
        Ok(cli) => run(cli.command),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            Ok(Status::Bad)
        }
        Err(help) => output::emit(None, Status::Yes, |_| Ok(help.print()?)),
    };
    ExitCode::from(ending.unwrap_or_else(Failure::report) as u8)
}

fn run(command: Command) -> Ending {
    match command {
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
    }
}
