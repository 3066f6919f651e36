//! Progress bars, which show only on a terminal and only for work that takes a while.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use magic_square::Solver;

const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    fn new(bar: ProgressBar, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        Self(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    /// For work of unknown length, such as `searching` in `steps`.
    pub fn open_ended(doing: &str, units: &str) -> Self {
        Self::new(
            ProgressBar::no_length(),
            &format!("{{spinner}} {doing}: {{human_pos}} {units} in {{elapsed}}"),
        )
    }

    pub fn set(&self, done: u64) {
        if self.0.elapsed() >= PATIENCE {
            self.0.set_position(done);
        }
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

/// Passes output on, and counts the rows in it.
pub struct Rows<W> {
    out: W,
    progress: Progress,
    row_end: u8,
    done: u64,
}

impl<W> Rows<W> {
    pub fn new(out: W, rows: usize, row_end: u8) -> Self {
        let template = "{wide_bar} {human_pos} of {human_len} rows, {eta} left";
        Self {
            out,
            progress: Progress::new(ProgressBar::new(rows as u64), template),
            row_end,
            done: 0,
        }
    }
}

impl<W: Write> Write for Rows<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.out.write(bytes)?;
        self.done += bytes[..len].iter().filter(|&&byte| byte == self.row_end).count() as u64;
        self.progress.set(self.done);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Runs a search with a progress display.
pub fn watched<T>(solver: &Solver, doing: &str, search: impl FnOnce(&Solver) -> T) -> T {
    let progress = Progress::open_ended(doing, "steps");
    let shown = progress.clone();
    let result = search(&solver.clone().on_progress(move |steps| {
        shown.set(steps);
        ControlFlow::Continue(())
    }));
    progress.clear();
    result
}
