//! `explain`.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::builder::styling::AnsiColor;
use clap::{Args, ValueEnum};
use magic_square::classroom::Language;
use magic_square::{Format, Step, Steps, construction, constructions};

use crate::args::Wording;
use crate::io::json;
use crate::io::output::{Stop, emit, emit_in_colour, extension, refuse_foreign_extension};
use crate::status::{Ending, Failure, Status};

const CHOICES: &str =
    "table, markdown, svg, html or json: use another extension, or give --format or --json";

#[derive(Args)]
pub struct Explain {
    /// The number of rows, at most 100
    pub order: usize,
    /// The method to show [default: the same as Octave's magic(n)]
    #[arg(long, value_name = "M", ignore_case = true, value_parser = PossibleValuesParser::new(constructions().iter().map(|&method| method.name())))]
    pub method: Option<String>,
    /// The output format [default: from the extension of FILE, or else table]
    #[arg(long, ignore_case = true, value_enum)]
    pub format: Option<Form>,
    #[command(flatten)]
    pub wording: Wording,
    /// Print one JSON object per step
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write to a file, which is replaced only if the run succeeds
    #[arg(short, long = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    Table,
    Markdown,
    Svg,
    Html,
    #[value(skip)]
    Json,
}

impl Explain {
    /// Returns the form that the flags ask for, or else the one that the file's extension implies.
    fn form(&self) -> Result<Form, Failure> {
        let name = extension(self.output.as_deref()).unwrap_or_default();
        Ok(match (self.format, Format::from_extension(&name)) {
            _ if self.json => Form::Json,
            (Some(form), _) => form,
            _ if name == "html" || name == "htm" => Form::Html,
            (_, None | Some(Format::Table)) => {
                refuse_foreign_extension(self.output.as_deref(), CHOICES)?;
                Form::Table
            }
            (_, Some(Format::Markdown)) => Form::Markdown,
            (_, Some(Format::Svg)) => Form::Svg,
            (_, Some(Format::Json)) => Form::Json,
            (_, Some(other)) => {
                return Err(Failure::bad(format!(
                    "this command cannot write {other}; it writes {CHOICES}"
                )));
            }
        })
    }
}

pub fn explain(args: &Explain) -> Ending {
    let form = args.form()?;
    let order = args.order;
    let steps = match &args.method {
        Some(name) => construction(name)?.explain(order)?,
        None => magic_square::explain(order)?,
    };
    let file = args.output.as_deref();
    let language = args.wording.language;
    let steps = steps.language(language);
    let emit_text =
        |text: String| emit(file, Status::Yes, |out| Ok(out.write_all(text.as_bytes())?));
    match form {
        Form::Json => emit(file, Status::Yes, |out| write_json(steps, out)),
        Form::Table if file.is_none() => {
            emit_in_colour(|out| write_steps(steps, language, out, coloured))
        }
        Form::Table => emit(file, Status::Yes, |out| write_steps(steps, language, out, plain)),
        Form::Markdown => {
            emit(file, Status::Yes, |out| write_steps(steps, language, out, markdown))
        }
        Form::Svg => emit_text(steps.into_svg()),
        Form::Html => emit_text(steps.into_html()?),
    }
}

fn write_steps(
    steps: Steps,
    language: Language,
    out: &mut dyn Write,
    show: fn(&Step, &str) -> String,
) -> Result<(), Stop> {
    for (step, number) in steps.zip(1..) {
        let gap = if number == 1 { "" } else { "\n" };
        write!(out, "{gap}{}", show(&step, &language.step_label(number)))?;
    }
    Ok(())
}

fn plain(step: &Step, label: &str) -> String {
    format!("{label} {step}\n")
}

/// Colours the marked cells. The brackets around them stay, for terminals without colour.
fn coloured(step: &Step, label: &str) -> String {
    let style = AnsiColor::Magenta.on_default().bold();
    plain(step, label).replace('[', &format!("{style}[")).replace(']', &format!("]{style:#}"))
}

fn markdown(step: &Step, label: &str) -> String {
    format!("**{label}** {}", step.to_markdown())
}

fn write_json(steps: Steps, out: &mut dyn Write) -> Result<(), Stop> {
    for step in steps {
        let marked = step.marked().iter().map(|(row, column)| [row + 1, column + 1]).collect();
        let (caption, cells) = (step.caption(), step.board());
        json::write_line(out, &json::Step { caption, cells, marked })?;
    }
    Ok(())
}
