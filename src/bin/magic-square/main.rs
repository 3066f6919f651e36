//! The command line. It parses arguments and calls the library; it holds no mathematics.

mod args;
mod commands;
mod io;
mod status;

use std::process::ExitCode;

use commands::{Cli, run};
use status::{Failure, Status, note};

fn main() -> ExitCode {
    let ending = match Cli::from_env() {
        Ok(cli) => run(cli.command),
        Err(usage) if usage.use_stderr() => {
            // The message may quote an argument, so it goes through the same escaping as all others.
            note(usage.render().to_string().trim_end());
            Ok(Status::Bad)
        }
        Err(help) => io::output::emit(None, Status::Yes, |_| Ok(help.print()?)),
    };
    ExitCode::from(ending.unwrap_or_else(Failure::report) as u8)
}
