//! `classify`.

use std::io::{self, Write};

use clap::Args;
use magic_square::{Grid, Property, Value};
use serde_json::json;

use crate::args::Input;
use crate::cube::AsCube;
use crate::input::with_grid;
use crate::output::emit;
use crate::status::{Ending, Status, note};

#[derive(Args)]
pub struct Classify {
    #[command(flatten)]
    pub input: Input,
    /// Also give the multimagic degree, the rank, the determinant, the water retained, and at order
    /// 4 the Dudeney group and the Frénicle index
    #[arg(long, conflicts_with = "cube")]
    pub details: bool,
    #[command(flatten)]
    pub as_cube: AsCube,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// A measure: its key, its name in words, and its value in JSON.
type Detail = (&'static str, &'static str, String);

pub fn classify(args: &Classify) -> Ending {
    if args.as_cube.cube {
        return args.as_cube.classify(&args.input, args.json);
    }
    let squares = args.input.squares()?;
    let (mut status, mut may_hint) = (Status::Yes, true);
    emit(None, Status::Yes, |out| {
        for square in &squares {
            match args.input.grid(square) {
                Ok(any) => {
                    may_hint = may_hint && !args.input.note_hint(square);
                    with_grid!(any, |grid| write(out, args, &grid))?;
                }
                Err(failure) => status = failure.report(),
            }
        }
        Ok(())
    })?;
    Ok(status)
}

fn write<T: Value>(out: &mut dyn Write, args: &Classify, grid: &Grid<T>) -> io::Result<()> {
    let order = grid.order();
    let names: Vec<_> = grid.properties().into_iter().map(Property::name).collect();
    let details = if args.details { details(grid) } else { Vec::new() };
    if args.json {
        write!(out, r#"{{"order":{order},"properties":{}"#, json!(names))?;
        for (key, _, value) in details {
            write!(out, r#","{key}":{value}"#)?;
        }
        return writeln!(out, "}}");
    }
    writeln!(
        out,
        "order {order}: {}",
        if names.is_empty() { "none".into() } else { names.join(", ") }
    )?;
    for (_, name, value) in details {
        writeln!(out, "  {name}: {}", value.trim_matches('"').replace("null", "every degree"))?;
    }
    Ok(())
}

fn details<T: Value>(grid: &Grid<T>) -> Vec<Detail> {
    let degree = json!(grid.multimagic_degree()).to_string();
    let mut details = vec![("multimagic_degree", "multimagic degree", degree)];
    match grid.rank().and_then(|rank| Ok((rank, grid.determinant()?))) {
        Ok((rank, determinant)) => {
            details.push(("rank", "rank", rank.to_string()));
            details.push(("determinant", "determinant", format!("\"{determinant}\"")));
        }
        Err(error) => {
            note(format_args!("note: the rank and the determinant are left out: {error}"))
        }
    }
    details.push(("water", "water retained", grid.water().to_string()));
    if let Some((group, index)) = grid.dudeney_group().zip(grid.frenicle_index()) {
        details.push(("dudeney_group", "Dudeney group", group.to_string()));
        details.push(("frenicle_index", "Frénicle index", index.to_string()));
    }
    details
}
