//! `classify`.

use std::io::{self, Write};

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::{Grid, Property, Value};

use super::cube::AsCube;
use crate::args::Input;
use crate::io::input::with_grid;
use crate::io::json::{self, Class, Details, Number};
use crate::io::output::emit;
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
    let class = Class {
        order: grid.order(),
        dimension: None,
        properties: grid.properties().into_iter().map(Property::name).collect(),
        details: args.details.then(|| details(grid)),
    };
    if args.json { json::write_line(out, &class) } else { write_words(out, &class) }
}

fn details<T: Value>(grid: &Grid<T>) -> Details {
    let linear = grid.rank().and_then(|rank| Ok((rank, grid.determinant()?.to_string())));
    if let Err(error) = &linear {
        note(format_args!("note: the rank and the determinant are left out: {error}"));
    }
    let (rank, determinant) = linear.ok().unzip();
    Details {
        multimagic_degree: grid.multimagic_degree(),
        rank,
        determinant,
        water: Number(grid.water() as i128, Fraction::ONE),
        dudeney_group: grid.dudeney_group(),
        frenicle_index: grid.frenicle_index(),
    }
}

fn write_words(out: &mut dyn Write, class: &Class) -> io::Result<()> {
    write!(out, "order {}", class.order)?;
    if let Some(dimension) = class.dimension {
        write!(out, ", dimension {dimension}")?;
    }
    match &class.properties[..] {
        [] => writeln!(out, ": none")?,
        names => writeln!(out, ": {}", names.join(", "))?,
    }
    let Some(details) = &class.details else { return Ok(()) };
    match details.multimagic_degree {
        Some(degree) => writeln!(out, "  multimagic degree: {degree}")?,
        None => writeln!(out, "  multimagic degree: every degree")?,
    }
    if let (Some(rank), Some(determinant)) = (details.rank, &details.determinant) {
        writeln!(out, "  rank: {rank}\n  determinant: {determinant}")?;
    }
    let Number(water, unit) = details.water;
    writeln!(out, "  water retained: {}", unit.format_multiple(water))?;
    if let (Some(group), Some(index)) = (details.dudeney_group, details.frenicle_index) {
        writeln!(out, "  Dudeney group: {group}\n  Frénicle index: {index}")?;
    }
    Ok(())
}
