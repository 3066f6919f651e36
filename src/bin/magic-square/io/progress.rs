//! Progress bars, and the note that warns of a long count. A bar appears only on a terminal, and only if
//! the work takes a while. The note is printed even without a terminal.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::status::note;

/// A progress bar appears only after this long.
const DELAY: Duration = Duration::from_millis(500);

/// The warning is printed after this long. Most counts take only a moment, and the rest take from many
/// seconds to years.
const LONG: Duration = Duration::from_secs(2);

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

    /// For work that ends at a known amount.
    pub fn bounded(doing: &str, end: u64) -> Self {
        Self::new(ProgressBar::new(end), &format!("{doing} {{wide_bar}} {{percent}}%"))
    }

    pub fn set(&self, done: u64) {
        if self.0.elapsed() >= DELAY {
            self.0.set_position(done);
        }
    }

    /// Prints a warning if the work has already run for a long time. `once` ensures that it is printed
    /// only once.
    pub fn note_if_long(&self, work: &str, once: &Once) {
        if self.0.elapsed() >= LONG {
            once.call_once(|| {
                self.0.suspend(|| {
                    note(format_args!(
                        "note: this {work} may take minutes or much longer; use --time-limit to give up sooner"
                    ));
                });
            });
        }
    }

    /// A callback for `on_progress` that shows the steps. If `work` names the task, the callback also
    /// prints the warning of [`note_if_long`](Self::note_if_long).
    pub fn watcher(
        &self,
        work: Option<&'static str>,
    ) -> impl Fn(u64) -> ControlFlow<()> + Send + Sync + use<> {
        let progress = self.clone();
        let once = Once::new();
        move |steps| {
            progress.set(steps);
            if let Some(work) = work {
                progress.note_if_long(work, &once);
            }
            ControlFlow::Continue(())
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
