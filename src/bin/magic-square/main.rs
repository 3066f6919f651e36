//! The command line. It parses arguments and calls the library; it holds no mathematics.

mod args;
mod build;
mod classify;
mod classroom;
mod commands;
mod convert;
mod count;
mod cube;
mod explain;
mod input;
mod methods;
mod output;
mod pool;
mod progress;
mod puzzle;
mod replace;
#[cfg(unix)]
mod signals;
mod solve;
mod status;
mod stream;
mod verify;

use std::process::ExitCode;

use commands::{Cli, run};
use status::{Failure, Status};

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
