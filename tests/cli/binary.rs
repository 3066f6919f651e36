//! Running the real binary.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_magic-square"));
    command.args(arguments.split(' ')).current_dir(folder).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, the standard output and the standard error.
pub fn run_in(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = start(folder, arguments);
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that fails early never reads its input.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn run(arguments: &str, input: &str) -> (i32, String, String) {
    run_in(Path::new("."), arguments, input)
}

pub fn output(arguments: &str, input: &str) -> String {
    let (status, out, errors) = run(arguments, input);
    // `solve` says which numbers it took, and whether there are other solutions.
    let is_expected =
        |line: &str| line.starts_with("solved ") || line.starts_with("there are other");
    assert!(status == 0 && errors.lines().all(is_expected), "{arguments}: {status} {errors}");
    out
}
