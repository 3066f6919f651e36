//! `explain`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use clap::builder::styling::AnsiColor;
use magic_square::{Format, Step, Steps, construction, constructions};

use crate::args::named;
use crate::io::json;
use crate::io::output::{Stop, emit, emit_in_colour, extension};
use crate::status::{Ending, Failure, Status};

#[derive(Args)]
pub struct Explain {
    /// The number of rows, at most 100
    pub order: usize,
    /// The method to show [default: as Octave's magic(n)]
    #[arg(long, value_name = "M", ignore_case = true, value_parser = PossibleValuesParser::new(constructions().iter().map(|&method| method.name())))]
    pub method: Option<String>,
    /// The form of the output [default: by the extension of FILE, or table]
    #[arg(long, ignore_case = true, value_parser = named::<Format>(&[Format::Table, Format::Markdown, Format::Svg], Format::name))]
    pub format: Option<Format>,
    /// Print one JSON object a step
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write to a file, which is replaced only if the run succeeds
    #[arg(short, long = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,
}

pub fn explain(args: &Explain) -> Ending {
    let order = args.order;
    let steps = match &args.method {
        Some(name) => construction(name)?.explain(order)?,
        None => magic_square::explain(order)?,
    };
    let file = args.output.as_deref();
    let asked = || Format::from_extension(&extension(file)?);
    let named = if args.json { Some(Format::Json) } else { args.format };
    match named.or_else(asked).unwrap_or_default() {
        Format::Json => emit(file, Status::Yes, |out| write_json(steps, out)),
        Format::Table if file.is_none() => emit_in_colour(|out| each(steps, out, coloured)),
        Format::Table => emit(file, Status::Yes, |out| each(steps, out, plain)),
        Format::Markdown => emit(file, Status::Yes, |out| each(steps, out, markdown)),
        Format::Svg => {
            emit(file, Status::Yes, |out| Ok(out.write_all(steps.into_svg().as_bytes())?))
        }
        other => Err(Failure::bad(format!("steps cannot be written as {other}"))),
    }
}

fn each(steps: Steps, out: &mut dyn Write, show: fn(&Step, usize) -> String) -> Result<(), Stop> {
    for (step, number) in steps.zip(1..) {
        out.write_all(show(&step, number).as_bytes())?;
    }
    Ok(())
}

fn gap_before(number: usize) -> &'static str {
    if number == 1 { "" } else { "\n" }
}

fn plain(step: &Step, number: usize) -> String {
    format!("{}Step {number}. {step}\n", gap_before(number))
}

/// The brackets round the marked cells stay, for terminals without colour.
fn coloured(step: &Step, number: usize) -> String {
    let style = AnsiColor::Magenta.on_default().bold();
    plain(step, number).replace('[', &format!("{style}[")).replace(']', &format!("]{style:#}"))
}

fn markdown(step: &Step, number: usize) -> String {
    format!("{}**Step {number}.** {}", gap_before(number), step.to_markdown())
}

fn write_json(steps: Steps, out: &mut dyn Write) -> Result<(), Stop> {
    for step in steps {
        let marked = step.marked().iter().map(|(row, column)| [row + 1, column + 1]).collect();
        let (caption, cells) = (step.caption(), step.board());
        json::write_line(out, &json::Step { caption, cells, marked })?;
    }
    Ok(())
}
