//! A square with its sums in the margins, for the terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use magic_square::classroom::{Problem, Report};

pub fn style(is_right: bool) -> Style {
    if is_right { AnsiColor::Green.on_default() } else { AnsiColor::Red.on_default().bold() }
}

/// Writes the square with each sum at the end of its line. A wrong sum is marked with `*`.
pub fn write_with_margins(
    out: &mut dyn Write,
    problem: &Problem,
    report: &Report,
) -> io::Result<()> {
    let n = problem.order();
    let cell =
        |row, column| problem.get(row, column).map_or(".".into(), |number| number.to_string());
    let mut sums = Vec::new();
    for total in report.totals() {
        sums.push(total.as_ref().map(ToString::to_string).unwrap_or_default());
    }
    let mut width = sums.iter().map(|sum| sum.chars().count()).max().unwrap_or(0);
    for at in 0..n * n {
        width = width.max(cell(at / n, at % n).chars().count());
    }

    let marked = |line: usize| {
        let sum = report.totals()[line].as_ref();
        let is_right = report.is_magic() || sum.is_none() || sum == report.expected();
        format!(
            "{0}{1:>width$}{0:#}{2}",
            style(is_right),
            sums[line],
            if is_right { ' ' } else { '*' }
        )
    };
    for row in 0..n {
        write!(out, "{:width$} |", "")?;
        for column in 0..n {
            write!(out, " {:>width$} ", cell(row, column))?;
        }
        writeln!(out, "| {}", marked(row).trim_end())?;
    }
    let margin = "-".repeat(width + 1);
    writeln!(out, "{margin}+{}+{margin}", "-".repeat(n * (width + 2)))?;
    write!(out, "{}|", marked(2 * n + 1))?;
    for column in 0..n {
        write!(out, " {}", marked(n + column))?;
    }
    writeln!(out, "| {}", marked(2 * n).trim_end())
}
