//! `solve`.

use std::time::Duration;

use clap::Args;
use magic_square::classroom::{Answer, Deduction, Fraction, Problem};
use magic_square::{Budget, Error, Format, Values};

use crate::args::{Input, Output, Rules, Seed, Wording, seconds};
use crate::io::output::{Squares, Stop};
use crate::io::progress::Progress;
use crate::status::{Ending, Failure, Status, note};

const ADVICE_ON_FREE_CELLS: &str = "note: to fill them from a list of numbers, use --pool; \
    for a square from its top row, use `magic-square birthday`";

const ADVICE_ON_TITLES: &str = "give its rule with --sum S, --pool LIST or --product --sum P; \
    if it states no rule, choose the numbers with --values, as in --values normal";

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    #[command(flatten)]
    pub input: Input,
    /// Other ways in which a blank is written, as in 0, -1 or p,q,r
    #[arg(long = "blank", value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    pub blanks: Vec<String>,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub seed: Seed,
    /// Give up on a puzzle after this long [default: after at most about a minute's work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Count the solutions instead of printing one
    #[arg(long)]
    pub count: bool,
    /// Print a worked solution before the square; its first line is a hint
    #[arg(long, conflicts_with = "count")]
    pub explain: bool,
    #[command(flatten)]
    pub wording: Wording,
    #[command(flatten)]
    pub output: Output,
}

pub fn solve(args: &Solve) -> Ending {
    let mut reader = args.rules.reader(&args.input);
    for spelling in &args.blanks {
        reader = reader.blank(spelling);
    }
    let mut found = args.input.squares(&reader)?.zip(1..).peekable();
    let budget = args.time_limit.map(Budget::Time).unwrap_or_default();
    let mut run = Run { args, prefix: String::new(), used_seed: false };
    let mut status = Status::Yes;
    let ending = args.output.squares(|squares| {
        while let Some((square, number)) = found.next() {
            if number > 1 || found.peek().is_some() {
                run.prefix = format!("puzzle {number}: ");
            }
            let problem = square.and_then(|square| args.rules.problem(&args.input, &square));
            let outcome = match problem {
                Ok(problem) => {
                    let problem = problem
                        .seed(args.seed.value())
                        .budget(budget)
                        .language(args.wording.language);
                    run.solve(problem, squares)?
                }
                Err(failure) => run.report(failure),
            };
            status = status.max(outcome);
        }
        match args.output.output {
            Some(_) if status != Status::Yes => Err(Stop::Withheld(status)),
            _ => Ok(()),
        }
    });
    if run.used_seed {
        args.seed.report();
    }
    ending.map(|_| status)
}

/// Works through the problems of one input.
struct Run<'a> {
    args: &'a Solve,
    /// What the messages about the current problem start with.
    prefix: String,
    /// Whether another seed might have given another result.
    used_seed: bool,
}

impl Run<'_> {
    /// Solves or counts one problem, and writes the result.
    fn solve(&mut self, problem: Problem, squares: &mut Squares) -> Result<Status, Stop> {
        for mark in problem.blank_marks() {
            note(format_args!(
                "note: {}{mark} does not fit as a number here, so it is taken as a blank",
                self.prefix
            ));
        }
        if self.args.count {
            return self.count(problem, squares);
        }
        let progress = Progress::open_ended("searching", "steps");
        let problem = problem.on_progress(progress.watcher(None));
        let result = problem.solve().and_then(|answer| {
            let working = if self.args.explain { problem.explain()? } else { Vec::new() };
            Ok((answer, working))
        });
        progress.clear();
        match result {
            Ok((answer, working)) => self.write(&answer, &working, squares),
            Err(error) => Ok(self.report_no_answer(&problem, error)),
        }
    }

    fn write(
        &mut self,
        answer: &Answer,
        working: &[Deduction],
        squares: &mut Squares,
    ) -> Result<Status, Stop> {
        self.tell(answer.summary());
        for (letter, value) in answer.letters() {
            self.tell(format_args!("{letter} = {value}"));
        }
        // Free letters stand for all their values at once, so no seed has picked among them.
        if !answer.has_free_letters() {
            self.used_seed |= !answer.is_unique();
            if answer.has_others() {
                self.tell("there are other solutions; --count says how many");
            }
        }
        let out = squares.begin()?;
        for deduction in working {
            // In any other format, comments would make the file invalid.
            match self.args.output.format() {
                Format::Table | Format::Plain => writeln!(out, "# {deduction}")?,
                _ => note(deduction),
            }
        }
        squares.write_begun(answer, answer.order(), Fraction::ONE)?;
        Ok(Status::Yes)
    }

    fn count(&mut self, problem: Problem, squares: &mut Squares) -> Result<Status, Stop> {
        let progress = Progress::open_ended("counting", "steps");
        let problem = problem.on_progress(progress.watcher(Some("count")));
        #[cfg(feature = "rayon")]
        let counted = problem.par_count();
        #[cfg(not(feature = "rayon"))]
        let counted = problem.count();
        // Solving gives the reason for a count of 0, and the numbers behind a count of 1.
        let solved = matches!(counted, Ok(0 | 1)).then(|| problem.solve());
        progress.clear();
        let count = match counted {
            Ok(count) => count,
            Err(error) => return Ok(self.report_no_answer(&problem, error)),
        };
        match solved {
            Some(Ok(answer)) if answer.values() == Some(Values::Any) => self.tell(answer.summary()),
            Some(Err(error @ Error::NoSolution { .. })) => {
                self.report_no_answer(&problem, error);
            }
            _ => {}
        }
        writeln!(squares.out, "{count}")?;
        Ok(Status::of(count > 0))
    }

    /// Says why a problem has no answer.
    fn report_no_answer(&mut self, problem: &Problem, error: Error) -> Status {
        match &error {
            Error::NoSolution { values, reason: Some(reason), .. } => {
                self.tell(format_args!(
                    "impossible with {values}: {reason}{}",
                    advice_on_blanks(problem)
                ));
                Status::No
            }
            Error::TooFewClues { .. } => {
                self.tell(error);
                note(ADVICE_ON_FREE_CELLS);
                Status::Undecided
            }
            Error::GaveUp => {
                self.used_seed |= !self.args.count;
                self.tell("gave up without an answer; try a longer --time-limit");
                Status::Undecided
            }
            Error::UnreadTitle { .. } => {
                self.report(self.args.input.fault(format_args!("{error}; {ADVICE_ON_TITLES}")))
            }
            Error::Parse { .. } => self.report(self.args.input.refusal(&error)),
            _ => self.report(error.into()),
        }
    }

    fn tell(&self, message: impl std::fmt::Display) {
        note(format_args!("{}{message}", self.prefix));
    }

    fn report(&self, failure: Failure) -> Status {
        Failure { message: format!("{}{}", self.prefix, failure.message), ..failure }.report()
    }
}

/// Suggests `--blank` if a 0 or a −1 was taken as a clue.
fn advice_on_blanks(problem: &Problem) -> String {
    let n = problem.order();
    let marks = problem.blank_marks();
    for mark in [0, -1].map(Fraction::from) {
        let is_clue = !marks.contains(&mark)
            && (0..n * n).any(|at| problem.get(at / n, at % n) == Some(mark));
        if is_clue {
            return format!("; if {mark} stands for a blank, use --blank {mark}");
        }
    }
    String::new()
}
