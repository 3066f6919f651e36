//! `classify`.

use clap::Args;
use magic_square::Property;
use serde_json::json;

use crate::args::Input;
use crate::input::with_grid;
use crate::output::emit;
use crate::status::{Ending, Status};

#[derive(Args)]
pub struct Classify {
    #[command(flatten)]
    pub input: Input,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

pub fn classify(args: &Classify) -> Ending {
    let squares = args.input.squares()?;
    let (mut status, mut may_hint) = (Status::Yes, true);
    emit(None, Status::Yes, |out| {
        for square in &squares {
            let properties = match args.input.grid(square) {
                Ok(any) => with_grid!(any, |grid| grid.properties()),
                Err(failure) => {
                    status = failure.report();
                    continue;
                }
            };
            may_hint = may_hint && !args.input.note_hint(square);
            let order = square.order();
            let names: Vec<_> = properties.into_iter().map(Property::name).collect();
            if args.json {
                writeln!(out, r#"{{"order":{order},"properties":{}}}"#, json!(names))?;
            } else if names.is_empty() {
                writeln!(out, "order {order}: none")?;
            } else {
                writeln!(out, "order {order}: {}", names.join(", "))?;
            }
        }
        Ok(())
    })?;
    Ok(status)
}
