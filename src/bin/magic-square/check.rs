//! `verify`, `classify` and `convert`.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use magic_square::{Grid, Property, Report, Value, Values, Verifier};
use serde_json::json;

use crate::args::{Classify, Convert, Verify};
use crate::input::{AnyGrid, with_grid};
use crate::output::emit;
use crate::status::{Ending, Status, note};

pub fn verify(args: &Verify) -> Ending {
    let grids = args.input.grids()?;
    let verifier = args.sum.into_iter().fold(Verifier::new().values(args.values), Verifier::sum);
    let reports: Vec<_> =
        grids.iter().map(|any| with_grid!(any, |grid| verifier.verify(grid))).collect();
    let status = if reports.iter().all(Report::passed) { Status::Yes } else { Status::No };
    let has_one_sum = |any: &AnyGrid| with_grid!(any, |grid| grid.has(Property::Magic));
    let mut failed = grids.iter().zip(&reports).filter(|(_, report)| !report.passed());
    if !args.json
        && args.values == Values::Normal
        && args.sum.is_none()
        && failed.any(|(any, _)| has_one_sum(any))
    {
        note("note: the lines have one sum; to allow numbers other than 1 to n², use --values any");
    }
    emit(None, status, |out| {
        for (index, (any, report)) in grids.iter().zip(&reports).enumerate() {
            if args.json {
                write_json(out, report)?;
            } else {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                with_grid!(any, |grid| write_with_margins(out, grid, report))?;
            }
        }
        Ok(())
    })
}

/// The sums are written directly, as a JSON library's numbers stop at 64 bits.
fn write_json(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let list = |sums: &[i128]| sums.iter().map(i128::to_string).collect::<Vec<_>>().join(",");
    writeln!(
        out,
        r#"{{"order":{},"passed":{},"row_sums":[{}],"column_sums":[{}],"diagonal_sums":[{}],"defects":{}}}"#,
        report.order(),
        report.passed(),
        list(report.row_sums()),
        list(report.column_sums()),
        list(&report.diagonal_sums()),
        json!(report.defects().iter().map(ToString::to_string).collect::<Vec<_>>()),
    )
}

/// Each sum stands where its line would go on, and a wrong one has a `*`.
fn write_with_margins<T: Value>(
    out: &mut dyn Write,
    grid: &Grid<T>,
    report: &Report,
) -> io::Result<()> {
    let [main, anti] = report.diagonal_sums();
    let sums = report.row_sums().iter().chain(report.column_sums()).chain([&main, &anti]);
    let extremes = [grid.as_slice().iter().min(), grid.as_slice().iter().max()];
    let texts = sums.map(i128::to_string).chain(extremes.into_iter().flatten().map(T::to_string));
    let width = texts.map(|text| text.len()).max().unwrap_or(0);

    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let style = |is_right| match (has_colour, is_right) {
        (false, _) => Style::new(),
        (true, true) => AnsiColor::Green.on_default(),
        (true, false) => AnsiColor::Red.on_default().bold(),
    };
    let marked = |sum: i128| {
        let is_right = sum == report.expected_sum();
        format!("{0}{sum:width$}{1}{0:#}", style(is_right), if is_right { ' ' } else { '*' })
    };
    for (row, &sum) in grid.rows().zip(report.row_sums()) {
        write!(out, "{:width$} |", "")?;
        row.iter().try_for_each(|cell| write!(out, " {cell:width$} "))?;
        writeln!(out, "| {}", marked(sum).trim_end())?;
    }
    let (margin, rule) = ("-".repeat(width + 1), "-".repeat(grid.order() * (width + 2)));
    writeln!(out, "{margin}+{rule}+{margin}")?;
    write!(out, "{}|", marked(anti))?;
    report.column_sums().iter().try_for_each(|&sum| write!(out, " {}", marked(sum)))?;
    writeln!(out, "| {}", marked(main).trim_end())?;
    writeln!(out, "{0}{report}{0:#}", style(report.passed()))
}

pub fn classify(args: &Classify) -> Ending {
    let grids = args.input.grids()?;
    emit(None, Status::Yes, |out| {
        for any in &grids {
            let (order, properties) = with_grid!(any, |grid| (grid.order(), grid.properties()));
            let names: Vec<_> = properties.into_iter().map(Property::name).collect();
            match &names[..] {
                _ if args.json => {
                    writeln!(out, r#"{{"order":{order},"properties":{}}}"#, json!(names))?
                }
                [] => writeln!(out, "order {order}: none")?,
                _ => writeln!(out, "order {order}: {}", names.join(", "))?,
            }
        }
        Ok(())
    })
}

pub fn convert(args: &Convert) -> Ending {
    let grids = args.input.grids()?;
    args.output.squares(grids.len(), Status::Yes, |squares| {
        grids.into_iter().try_for_each(|any| {
            with_grid!(any, |grid| {
                let grid = if args.frenicle { grid.frenicle() } else { grid };
                squares.write(&grid.transform(args.transform), grid.order())
            })
        })
    })
}
