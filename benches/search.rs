//! The solver against OR-Tools CP-SAT, on the same puzzles in the same run.
//!
//! - `CSPLIB=folder` adds the puzzles in that folder, as CSPLib publishes them or as grids.
//! - `PYTHON=path` names a Python that has `ortools`. Without it, only this crate is timed.
//! - An argument runs only the parts whose name contains it.
//!
//! A search is too long and too uneven for criterion's sampling, so each puzzle is timed once.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use magic_square::{
    Budget, Format, Outcome, Property, Puzzle, Solver, Writer, antimagic, multimagic, random,
};
use support::{median, part_of_random};

struct CpSat(Child);

impl CpSat {
    fn start() -> Option<Self> {
        let python = std::env::var_os("PYTHON").unwrap_or("python3".into());
        let mut command = Command::new(python);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/cp_sat.py"));
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut solver = Self(child.ok()?);
        solver.run("solve", &Puzzle::blank(3).unwrap()).map(|_| solver)
    }

    /// Returns the time in seconds, and the number of squares that were found.
    fn run(&mut self, job: &str, puzzle: &Puzzle) -> Option<(f64, usize)> {
        let cells = Writer::new(Format::Plain).render(puzzle).unwrap().replace('\n', " ");
        writeln!(self.0.stdin.as_mut()?, "{job} {cells}").ok()?;
        let answer = BufReader::new(self.0.stdout.as_mut()?).lines().next()?.ok()?;
        let (seconds, found) = answer.split_once(' ')?;
        Some((seconds.parse().ok()?, found.parse().ok()?))
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn solve(puzzle: &Puzzle) -> f64 {
    seconds(|| assert!(Solver::new().solve(puzzle).unwrap().into_square().is_some(), "{puzzle}"))
}

fn race(name: &str, puzzles: &[Puzzle], cp_sat: &mut Option<CpSat>) {
    let summary = |who: &str, times: &[f64]| {
        let (total, worst) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
        let median = median(times.iter().copied());
        println!(
            "{name}, {} puzzles, {who}: {total:.3} s, median {median:.4} s, worst {worst:.3} s",
            times.len()
        );
        total
    };
    let ours = summary("this crate", &puzzles.iter().map(solve).collect::<Vec<_>>());
    if let Some(cp_sat) = cp_sat {
        let (times, found): (Vec<_>, Vec<_>) =
            puzzles.iter().map(|p| cp_sat.run("solve", p).unwrap()).unzip();
        let (theirs, failed) =
            (summary("CP-SAT", &times), found.iter().filter(|&&found| found == 0).count());
        println!("{name}: {:.0}x faster (target 10x); CP-SAT timed out on {failed}", theirs / ours);
    }
}

fn answers_within_reach() {
    let solver = Solver::new().require(Property::MostPerfect);
    let count = seconds(|| assert_eq!(solver.count_squares(8), Ok(368_640)));
    println!("count most-perfect order 8: {count:.2} s (target 60 s)");

    let mut framed = Puzzle::blank(7).unwrap();
    for (at, value) in [4, 9, 2, 3, 5, 7, 8, 1, 6].into_iter().enumerate() {
        framed[(2 + at / 3, 2 + at % 3)] = Some(value);
    }
    let proof = seconds(|| assert_eq!(Solver::new().solve(&framed), Ok(Outcome::Impossible)));
    println!("the Lo Shu in a blank 7 × 7: {proof:.6} s");

    let solver = Solver::new().pool(1..=5000);
    let puzzle = "8 1 .; . 5 .; . . .".parse().unwrap();
    let pool = seconds(|| assert!(solver.solve(&puzzle).unwrap().into_square().is_some()));
    println!("three clues and a pool of 5,000: {pool:.6} s");
}

fn budgets() {
    let mut nearly_full = Puzzle::from_grid(&random(4096, 1).unwrap()).unwrap();
    nearly_full[(7, 7)] = None;
    let solver = Solver::new().budget(Budget::Time(Duration::from_millis(100)));
    let limited = seconds(|| assert!(solver.solve(&nearly_full).is_ok()));
    let whole = solve(&nearly_full);
    println!(
        "order 4096, one blank: {whole:.2} s; with a limit of 0.1 s, {limited:.2} s (target 0.3 s)"
    );

    for n in [30, 200] {
        let mut puzzle = Puzzle::from_grid(&random(n, 1).unwrap()).unwrap();
        for i in 0..n {
            for place in [(0, i), (i, 0), (n - 1, i), (i, n - 1)] {
                puzzle[place] = None;
            }
        }
        let default = seconds(|| assert!(Solver::new().solve(&puzzle).is_ok()));
        println!("order {n}, blank border, default budget: {default:.0} s (target 60 s)");
    }
}

fn large_squares() {
    for n in [100, 1000] {
        let free = median((0..5).map(|seed| seconds(|| assert!(random(n, seed).is_ok()))));
        let clued = median((0..5).map(|seed| solve(&part_of_random(n, 40, seed))));
        let anti = seconds(|| assert!(antimagic(n).is_ok()));
        println!(
            "order {n}: random {free:.4} s; 40 clues {clued:.4} s, {:.2}x (target 2x); antimagic {anti:.4} s",
            clued / free
        );
    }
}

fn multimagic_searches() {
    for (degree, n) in [(2, 10), (2, 12), (2, 13), (2, 149), (2, 251), (3, 24), (3, 200), (3, 252)]
    {
        let time = |seed| seconds(|| assert!(multimagic(n, degree, seed).is_ok()));
        let times: Vec<f64> = (0..10).map(time).collect();
        let worst = times.iter().copied().fold(0.0, f64::max);
        println!(
            "degree {degree}, order {n}: median {:.2} s, worst {worst:.2} s",
            median(times.into_iter())
        );
    }
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_bench = std::env::args().any(|argument| argument == "--bench");
    let wanted =
        |name: &str| is_bench && filter.as_ref().is_none_or(|filter| name.contains(filter));
    let mut cp_sat = CpSat::start();
    if cp_sat.is_none() {
        println!("skipped CP-SAT: no Python with ortools");
    }

    if wanted("csplib")
        && let Some(folder) = std::env::var_os("CSPLIB")
    {
        let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let puzzles: Vec<_> =
            files.map(|path| std::fs::read_to_string(path).unwrap().parse().unwrap()).collect();
        race("csplib", &puzzles, &mut cp_sat);
    }
    if wanted("generated") {
        let puzzles = (5..=12)
            .flat_map(|n| [4, 2].map(|share| part_of_random(n, n * n / share, 100 + share as u64)));
        race("generated", &puzzles.collect::<Vec<_>>(), &mut cp_sat);
    }
    if wanted("list") {
        let blank = Puzzle::blank(4).unwrap();
        let list =
            || assert_eq!(Solver::new().completions(&blank).unwrap().flatten().count(), 7040);
        let ours = median((0..9).map(|_| seconds(list)));
        println!("list order 4: {ours:.4} s");
        if let Some((theirs, found)) = cp_sat.as_mut().and_then(|cp_sat| cp_sat.run("list", &blank))
        {
            println!(
                "list order 4: CP-SAT {found} in {theirs:.1} s; {:.0}x faster (target 1000x)",
                theirs / ours
            );
        }
    }
    if wanted("count") {
        let one = seconds(|| assert_eq!(Solver::new().count_squares(5), Ok(275_305_224)));
        println!("count order 5, one thread: {one:.1} s");
        #[cfg(feature = "rayon")]
        {
            let all = seconds(|| assert_eq!(Solver::new().par_count_squares(5), Ok(275_305_224)));
            println!("count order 5, all threads: {all:.1} s (target 60 s)");
        }
    }
    if wanted("large") {
        large_squares();
    }
    if wanted("puzzle") {
        for n in [4, 7, 10, 12, 14, 20, 30] {
            let set =
                median((0..5).map(|seed| {
                    seconds(|| assert!(Solver::new().seed(seed).puzzle(n, None).is_ok()))
                }));
            println!("set a puzzle of order {n}: {set:.4} s (target 5 s)");
        }
    }
    if wanted("multimagic") {
        multimagic_searches();
    }
    if wanted("reach") {
        answers_within_reach();
    }
    if wanted("budget") {
        budgets();
    }
}
