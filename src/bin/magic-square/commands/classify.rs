//! `classify`.

use std::io::{self, Write};

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::{Error, Grid, Parsed, Property, Value};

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
    /// Also print the multimagic degree, the rank, the determinant, the water retention, and at order
    /// 4 the Dudeney group and the Frénicle index
    #[arg(long, conflicts_with = "cube")]
    pub details: bool,
    #[command(flatten)]
    pub as_cube: AsCube,
    /// Print one JSON object per line
    #[arg(long)]
    pub json: bool,
}

pub fn classify(args: &Classify) -> Ending {
    if args.as_cube.cube {
        return super::cube::classify(args);
    }
    let input = &args.input;
    let mut status = Status::Yes;
    let class_of = |square: Parsed| {
        input.check_margin(&square)?;
        let unit = square.unit();
        Ok(with_grid!(input.grid(&square, unit)?, |grid| Class {
            order: grid.order(),
            dimension: None,
            properties: unit.properties(&grid).into_iter().map(Property::name).collect(),
            details: args.details.then(|| details(&grid, unit)).transpose()?,
        }))
    };
    emit(None, Status::Yes, |out| {
        for square in input.squares(&input.reader(None))? {
            match square.and_then(class_of) {
                Ok(class) => write_class(out, &class, args.json)?,
                Err(failure) => status = failure.report(),
            }
        }
        Ok(())
    })?;
    Ok(status)
}

fn details<T: Value>(grid: &Grid<T>, unit: Fraction) -> Result<Details, Error> {
    let linear = grid.rank().and_then(|rank| Ok((rank, unit.determinant(grid)?)));
    if let Err(error) = &linear {
        note(format_args!("note: the rank and the determinant are left out: {error}"));
    }
    let (rank, determinant) = linear.ok().unzip();
    let is_whole = unit.denominator() == 1;
    Ok(Details {
        multimagic_degree: grid.multimagic_degree(),
        rank,
        determinant,
        water: Number(unit.multiple(grid.water() as i128)?),
        dudeney_group: if is_whole { grid.dudeney_group() } else { None },
        frenicle_index: if is_whole { grid.frenicle_index() } else { None },
    })
}

pub fn write_class(out: &mut dyn Write, class: &Class, is_json: bool) -> io::Result<()> {
    if is_json {
        return json::write_line(out, class);
    }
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
    writeln!(out, "  water retained: {}", details.water.0)?;
    if let (Some(group), Some(index)) = (details.dudeney_group, details.frenicle_index) {
        writeln!(out, "  Dudeney group: {group}\n  Frénicle index: {index}")?;
    }
    Ok(())
}
