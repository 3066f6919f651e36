//! Makes plain `cargo bench` run the benchmarks, which are in the package `benches`.
//!
//! That package cannot be a default member of the workspace, because plain `cargo publish` refuses a
//! default member that is not published.

use std::path::Path;
use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let (flags, arguments): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--bench");
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/Cargo.toml");
    if flags.is_empty() {
        // `cargo test --benches` only checks that this builds.
        return Ok(ExitCode::SUCCESS);
    }
    if !manifest.exists() {
        println!("The benchmarks are in the source repository, and not in the published crate.");
        return Ok(ExitCode::SUCCESS);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["bench", "--manifest-path"]).arg(manifest).arg("--").args(arguments);
    Ok(if cargo.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
