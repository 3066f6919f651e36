//! This crate beside its peers: `cargo bench -p benches --bench peers`.
//!
//! Each peer times itself inside its own process, and checks its own result. One that is not
//! installed is named and skipped. `PYTHON=path` names a Python that has NumPy and Matplotlib.
//!
//! An argument runs another part instead: `cubes`, `scale`, `cold` or `plot`.

#[path = "../support/mod.rs"]
mod support;

use std::any::type_name;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use magic_square::{Grid, LazySquare, Value, Verifier, generate, generate_as};
use support::median;

const ORDERS: [usize; 6] = [999, 1000, 1002, 3999, 4000, 4002];

/// One measurement.
struct Timing {
    work: String,
    who: String,
    bits: usize,
    order: usize,
    seconds: f64,
}

/// The best of the calls made in a second, and of at least three, as in the peers' scripts. Load on
/// the machine only ever adds time.
fn time<R>(mut work: impl FnMut() -> R) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || start.elapsed() < Duration::from_secs(1) {
        let call = Instant::now();
        drop(black_box(work()));
        times.push(call.elapsed().as_secs_f64());
    }
    times.into_iter().fold(f64::INFINITY, f64::min)
}

fn ours<T: Value>(order: usize) -> [Timing; 2] {
    let (who, bits) = ("magic-square", 8 * size_of::<T>());
    let timing =
        |work: &str, seconds| Timing { work: work.into(), who: who.into(), bits, order, seconds };
    let built = timing("generate", time(|| generate_as::<T>(order).unwrap()));
    let square = generate_as::<T>(order).unwrap();
    [built, timing("verify", time(|| assert!(Verifier::new().verify(&square).passed())))]
}

fn other_crate(order: usize) -> Timing {
    let build = || magicsquare::MagicSquare::new(order).get_array().unwrap();
    let grid = Grid::from_vec(order, build().into_raw_vec()).unwrap();
    let is_right = Verifier::new().verify(&grid).passed();
    let who = if is_right { "magicsquare 0.2" } else { "magicsquare 0.2 (WRONG RESULT)" };
    Timing { work: "generate".into(), who: who.into(), bits: 64, order, seconds: time(build) }
}

fn script(program: &str, flags: &[&str], file: &str) -> Command {
    let mut command = match std::env::var("PYTHON") {
        Ok(python) if program == "python3" => Command::new(python),
        _ => Command::new(program),
    };
    command.args(flags).arg(format!("{}/peers/{file}", env!("CARGO_MANIFEST_DIR")));
    command
}

fn measure(orders: &[usize]) -> Vec<Timing> {
    let mut timings = Vec::new();
    for &order in orders {
        timings.extend(ours::<u32>(order).into_iter().chain(ours::<u64>(order)));
        timings.push(other_crate(order));
    }
    for (name, mut command) in [
        ("NumPy", script("python3", &[], "with_numpy.py")),
        ("Octave", script("octave-cli", &["--quiet", "--no-history"], "with_octave.m")),
        ("R with the package magic", script("Rscript", &[], "with_r.R")),
    ] {
        match command.args(orders.iter().map(usize::to_string)).output() {
            Ok(output) if output.status.success() => {
                timings.extend(String::from_utf8_lossy(&output.stdout).lines().map(|line| {
                    let [work, who, bits, order, seconds] =
                        line.split('\t').collect::<Vec<_>>()[..]
                    else {
                        panic!("{line}")
                    };
                    let (bits, order, seconds) =
                        (bits.parse().unwrap(), order.parse().unwrap(), seconds.parse().unwrap());
                    Timing { work: work.into(), who: who.into(), bits, order, seconds }
                }));
            }
            Ok(output) => {
                println!("skipped {name}: {}", String::from_utf8_lossy(&output.stderr).trim())
            }
            Err(error) => println!("skipped {name}, which is not installed: {error}"),
        }
    }
    timings
}

fn compare() {
    let timings = measure(&ORDERS);
    for work in ["generate", "verify"] {
        println!("\n| {work}, ms | bits | {} |", ORDERS.map(|n| n.to_string()).join(" | "));
        println!("|---|--:|{}", "--:|".repeat(ORDERS.len()));
        let find = |who: &str, bits, order| {
            timings
                .iter()
                .find(|t| (&*t.work, &*t.who, t.bits, t.order) == (work, who, bits, order))
        };
        let mut rows = Vec::new();
        for timing in timings.iter().filter(|t| t.work == work) {
            rows.extend(Some((&timing.who, timing.bits)).filter(|row| !rows.contains(row)));
        }
        for (who, bits) in rows {
            let cells = ORDERS.map(|order| {
                match find(who, bits, order).zip(find("magic-square", bits, order)) {
                    Some((theirs, _)) if who == "magic-square" => {
                        format!("{:.3}", theirs.seconds * 1e3)
                    }
                    Some((theirs, ours)) => format!(
                        "{:.2} ({:.1}×)",
                        theirs.seconds * 1e3,
                        theirs.seconds / ours.seconds
                    ),
                    None => String::new(),
                }
            });
            println!("| {who} | {bits} | {} |", cells.join(" | "));
        }
    }
}

/// Building a cube and checking its sums, beside R.
fn cubes() {
    const ORDER: usize = 201;

    let build = || magic_square::cubes::generate(ORDER, 3).unwrap();
    let (cube, verifier) = (build(), Verifier::new().values(magic_square::Values::Any));
    let ours = [time(build), time(|| assert!(verifier.verify_cube(&cube).passed()))];
    let output = script("Rscript", &[], "with_r_cubes.R").arg(ORDER.to_string()).output();
    let text = output
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
        .unwrap_or_default();
    let mut theirs = text.split_whitespace().map(|seconds| seconds.parse::<f64>().unwrap());
    for (ours, peer) in ours.into_iter().zip(["magiccube.2np1", "is.magichypercube"]) {
        print!("cube of order {ORDER}: {:.2} ms; R's {peer}: ", ours * 1e3);
        match theirs.next() {
            Some(theirs) => println!("{:.0} ms ({:.0}×)", theirs * 1e3, theirs / ours),
            None => println!("skipped, as R with the package magic did not run"),
        }
    }
}

/// Nanoseconds per cell for each piece of work and its baseline, as the order grows tenfold.
fn scale() {
    let costs = [2001, 20_001].map(|n| {
        let (lazy, mut cells) = (LazySquare::new(n).unwrap(), vec![7_u32; n * n]);
        let fill =
            [time(|| lazy.fill(&mut cells)), time(|| black_box(&mut cells).fill(black_box(7)))];
        drop(cells);
        let build = [time(|| generate(n)), time(|| vec![black_box(7_u32); n * n])];
        let square = generate(n).unwrap();
        let sum = || black_box(square.as_slice()).iter().fold(0_u32, |a, &b| a.wrapping_add(b));
        let verify = [time(|| Verifier::new().verify(&square)), time(sum)];
        [fill, build, verify].map(|pair| pair.map(|seconds| seconds * 1e9 / (n * n) as f64))
    });
    println!(
        "| ns per cell | 2,001 | 20,001 | growth | baseline's growth |\n|---|--:|--:|--:|--:|"
    );
    for (i, work) in ["fill", "generate", "verify"].into_iter().enumerate() {
        let ([small, small_base], [large, large_base]) = (costs[0][i], costs[1][i]);
        println!(
            "| {work} | {small:.3} | {large:.3} | {:.2}× | {:.2}× |",
            large / small,
            large_base / small_base
        );
    }
}

/// The first call in a new process, after a pause, and the calls after it.
fn cold<T: Value>() {
    let first_call = |_| {
        std::thread::sleep(Duration::from_secs(3));
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--bench", type_name::<T>()]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().unwrap()
    };
    let (first, steady) = (median((0..5).map(first_call)), time(|| generate_as::<T>(3999)));
    let (cell, feature) = (type_name::<T>(), cfg!(feature = "huge-pages"));
    println!(
        "order 3999, {cell}, huge-pages {feature}: first {:.1} ms, then {:.1} ms",
        first * 1e3,
        steady * 1e3
    );
}

fn first_call<T: Value>() {
    let start = Instant::now();
    drop(black_box(generate_as::<T>(3999)));
    println!("{}", start.elapsed().as_secs_f64());
}

fn plot() {
    let orders = [31, 101, 315, 999, 2001, 3999];
    let mut timings = measure(&orders);
    for order in [8001, 20_001] {
        timings.extend(ours::<u64>(order));
    }
    for order in orders.into_iter().chain([8001, 20_001]) {
        let mut cells = vec![7_u64; order * order];
        let seconds = time(|| black_box(&mut cells).fill(black_box(7)));
        timings.push(Timing {
            work: "generate".into(),
            who: "slice::fill, warm buffer".into(),
            bits: 64,
            order,
            seconds,
        });
    }
    let mut child = script("python3", &[], "plot.py").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    for t in
        timings.iter().filter(|t| t.work == "generate" && (t.bits == 64 || t.who.starts_with("R ")))
    {
        writeln!(input, "{}\t{}\t{}", t.who, t.order, t.seconds).unwrap();
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).find(|argument| !argument.starts_with('-')) {
        // `cargo test --benches` only checks that this builds.
        _ if !arguments.contains(&"--bench".into()) => {}
        Some("cubes") => cubes(),
        Some("scale") => scale(),
        Some("cold") => {
            cold::<u32>();
            cold::<u64>();
        }
        Some("u32") => first_call::<u32>(),
        Some("u64") => first_call::<u64>(),
        Some("plot") => plot(),
        Some(_) => {}
        None => {
            compare();
            cubes();
        }
    }
}
