//! A square with its sums in the margins, for the terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use magic_square::classroom::Fraction;
use magic_square::{Grid, Report, Value};

pub fn style(is_right: bool) -> Style {
    if is_right { AnsiColor::Green.on_default() } else { AnsiColor::Red.on_default().bold() }
}

/// Each sum stands where its line would go on, and a wrong one has a `*`.
pub fn write_with_margins<T: Value>(
    out: &mut dyn Write,
    grid: &Grid<T>,
    report: &Report,
    unit: Fraction,
) -> io::Result<()> {
    let [main, anti] = report.diagonal_sums();
    let sums = report.row_sums().iter().chain(report.column_sums()).chain([&main, &anti]);
    let cell_text = |cell: &T| unit.format_multiple(cell.to_i128().unwrap_or_default());
    // The longest integer is at one end of the range, but the longest fraction may be anywhere.
    let widest: Vec<&T> = if unit == Fraction::ONE {
        grid.iter().min().into_iter().chain(grid.iter().max()).collect()
    } else {
        grid.iter().collect()
    };
    let texts = sums.map(|&sum| unit.format_multiple(sum)).chain(widest.into_iter().map(cell_text));
    let width = texts.map(|text| text.chars().count()).max().unwrap_or(0);

    let marked = |sum: i128| {
        let is_right = report.is_magic() || sum == report.expected_sum();
        let sum = unit.format_multiple(sum);
        format!("{0}{sum:>width$}{0:#}{1}", style(is_right), if is_right { ' ' } else { '*' })
    };
    for (row, &sum) in grid.rows().zip(report.row_sums()) {
        write!(out, "{:width$} |", "")?;
        for cell in row {
            write!(out, " {:>width$} ", cell_text(cell))?;
        }
        writeln!(out, "| {}", marked(sum).trim_end())?;
    }
    let (margin, rule) = ("-".repeat(width + 1), "-".repeat(grid.order() * (width + 2)));
    writeln!(out, "{margin}+{rule}+{margin}")?;
    write!(out, "{}|", marked(anti))?;
    report.column_sums().iter().try_for_each(|&sum| write!(out, " {}", marked(sum)))?;
    writeln!(out, "| {}", marked(main).trim_end())
}
