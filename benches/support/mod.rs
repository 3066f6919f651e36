//! Runs criterion, and prints each result as a ratio to a baseline from the same run.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;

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
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(300))
            .configure_from_args();
        Self { criterion, ratios: Vec::new() }
    }

    /// The median seconds of one call, unless the command line filters this name out.
    pub fn time<R>(&mut self, name: &str, mut work: impl FnMut() -> R) -> Option<f64> {
        let mut samples = Vec::new();
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let start = Instant::now();
                (0..calls).for_each(|_| drop(black_box(work())));
                let elapsed = start.elapsed();
                samples.push(elapsed.as_secs_f64() / calls as f64);
                elapsed
            });
        });
        // The samples before the last few were the warm-up.
        let mut samples = samples.split_off(samples.len().saturating_sub(SAMPLES));
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }

    /// Notes a ratio of times, and the most that it should be.
    pub fn ratio(&mut self, name: &str, ours: Option<f64>, base: Option<f64>, most: Option<f64>) {
        let (Some(ours), Some(base)) = (ours, base) else { return };
        let verdict = most.map_or(String::new(), |most| {
            format!("target {most:.2} {}", if ours / base <= most { "met" } else { "MISSED" })
        });
        let time = Duration::from_secs_f64(ours);
        self.ratios.push(format!("{name:44} {time:>10.2?} {:7.2}x  {verdict}", ours / base));
    }

    /// Times some work and notes its ratio to a baseline.
    pub fn compare<R>(
        &mut self,
        name: &str,
        base: Option<f64>,
        most: f64,
        work: impl FnMut() -> R,
    ) {
        let ours = self.time(name, work);
        self.ratio(name, ours, base, Some(most));
    }

    pub fn finish(self) {
        self.criterion.final_summary();
        println!("\nTime, and its ratio to the baseline:\n{}", self.ratios.join("\n"));
    }
}
