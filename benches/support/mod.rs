//! Runs criterion, and prints each result as a ratio to a baseline from the same run.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use magic_square::{Puzzle, random};

const SAMPLES: usize = 15;

pub struct Bench {
    criterion: Criterion,
    ratios: Vec<String>,
}

impl Bench {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(300))
            .without_plots()
            .configure_from_args();
        Self { criterion, ratios: Vec::new() }
    }

    /// Times some work, and notes its ratio to a baseline and the most that this should be.
    ///
    /// Each of criterion's samples is paired with one of the baseline, so that a machine whose speed
    /// drifts slows both alike. The ratio is the median over the pairs.
    pub fn compare<A, B>(
        &mut self,
        name: &str,
        most: Option<f64>,
        mut baseline: impl FnMut() -> A,
        mut work: impl FnMut() -> B,
    ) {
        let mut pairs = Vec::new();
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let (base, ours) = (time(calls, &mut baseline), time(calls, &mut work));
                pairs.push((ours.as_secs_f64() / calls as f64, ours.div_duration_f64(base)));
                ours
            });
        });
        // The samples before the last few were the warm-up. There are none if it was filtered out.
        self.note(name, most, &pairs[pairs.len().saturating_sub(SAMPLES)..]);
    }

    /// Like `compare`, but from three pairs of single calls.
    pub fn compare_few(
        &mut self,
        name: &str,
        most: f64,
        mut baseline: impl FnMut(),
        mut work: impl FnMut(),
    ) {
        let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
        if filter.is_none_or(|filter| filter.split('|').any(|part| name.contains(part))) {
            let pairs = [(); 3].map(|()| {
                let (base, ours) = (time(1, &mut baseline), time(1, &mut work));
                (ours.as_secs_f64(), ours.div_duration_f64(base))
            });
            self.note(name, Some(most), &pairs);
        }
    }

    /// Takes pairs of a time and its ratio.
    fn note(&mut self, name: &str, most: Option<f64>, pairs: &[(f64, f64)]) {
        if !pairs.is_empty() {
            let time = Duration::from_secs_f64(median(pairs.iter().map(|pair| pair.0)));
            let ratio = median(pairs.iter().map(|pair| pair.1));
            let verdict = most.map_or(String::new(), |most| {
                format!("target {most:.2} {}", if ratio <= most { "met" } else { "MISSED" })
            });
            self.ratios.push(format!("{name:40} {time:>10.2?} {ratio:6.2}x  {verdict}"));
        }
    }

    pub fn finish(self) {
        self.criterion.final_summary();
        println!("\nTime, and its ratio to the baseline:\n{}", self.ratios.join("\n"));
    }
}

/// One call goes first untimed, to bring its own data back into the cache.
fn time<R>(calls: u64, work: &mut impl FnMut() -> R) -> Duration {
    black_box(work());
    let start = Instant::now();
    for _ in 0..calls {
        black_box(work());
    }
    start.elapsed()
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A random square with this many scattered clues left.
pub fn part_of_random(order: usize, clues: usize, seed: u64) -> Puzzle {
    let mut puzzle = Puzzle::from_grid(&random(order, seed).unwrap()).unwrap();
    let scattered = random(order, !seed).unwrap().path();
    let mut places: Vec<_> = scattered.into_iter().zip(1_u64..).collect();
    places.sort_by_key(|(_, rank)| rank.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    places[clues..].iter().for_each(|&(place, _)| puzzle[place] = None);
    puzzle
}
