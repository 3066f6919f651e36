//! `worksheet` and `birthday`.

use crate::status::Ending;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: &Command) -> Ending {
    match *command {}
}
