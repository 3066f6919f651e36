//! Filling, building, verifying and classifying, against the simplest loops over the same memory.
//!
//! `cargo bench --bench core -- fill/u32` runs a part. With `--features rayon` it also times the
//! parallel forms.

mod support;
#[path = "../tests/common/textbook.rs"]
mod textbook;

use std::any::type_name;
use std::hint::black_box;

use magic_square::{LazySquare, Value, Values, Verifier, constructions, generate};
use num_traits::WrappingAdd;
use support::Bench;

/// The six basic methods at this order, with their names.
fn squares(order: usize) -> impl Iterator<Item = (&'static str, LazySquare)> {
    constructions()[..6].iter().filter_map(move |m| Some((m.name(), m.lazy(order).ok()?)))
}

fn at_order<T: Value + WrappingAdd>(bench: &mut Bench, n: usize) {
    let name = |work: &str, method: &str| format!("{work}/{}/{n}/{method}", type_name::<T>());
    let seven = T::from(7).unwrap();
    let mut buffer = vec![seven; n * n];
    for (method, lazy) in squares(n) {
        let base = bench.time(&name("fill", &format!("base-{method}")), || {
            black_box(&mut buffer).fill(black_box(seven));
        });
        let most = if n > 2000 {
            1.15
        } else if n % 4 == 2 {
            2.5
        } else {
            1.5
        };
        bench.compare(&name("fill", method), base, most, || lazy.fill(black_box(&mut buffer)));

        if n > 2000 {
            let base = bench
                .time(&name("build", &format!("base-{method}")), || vec![black_box(seven); n * n]);
            bench.compare(&name("build", method), base, 1.1, || lazy.to_square::<T>());
        }

        let square = lazy.to_square::<T>().unwrap();
        let base = bench.time(&name("verify", &format!("base-{method}")), || {
            black_box(square.as_slice()).iter().fold(T::zero(), |sum, cell| sum.wrapping_add(cell))
        });
        for (what, values, most) in [("sums", Values::Any, 2.0), ("all", Values::Normal, 9.0)] {
            let (verifier, name) = (Verifier::new().values(values), name("verify", method));
            bench.compare(&format!("{name}/{what}"), base, most, || verifier.verify(&square));
        }
    }
}

fn look_ups(bench: &mut Bench) {
    let n = black_box(4_000_000_001_u64);
    let scatter = |i: u64| (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) % n) as usize;
    let places: Vec<_> = (0..1000).map(|i| (scatter(2 * i), scatter(2 * i + 1))).collect();
    let base = bench.time("get/base", || {
        black_box(&places).iter().fold(0, |all, &(r, c)| {
            let (r, c) = (r as u64, c as u64);
            all ^ (n * ((r + c + n.div_ceil(2)) % n) + (r + 2 * c + 1) % n + 1)
        })
    });
    for (method, lazy) in squares(n as usize) {
        bench.compare(&format!("get/{method}"), base, 0.6, || {
            black_box(&places).iter().fold(0, |all, &(r, c)| all ^ lazy.get(r, c).unwrap())
        });
    }
}

fn small_orders(bench: &mut Bench) {
    for n in 3..=16 {
        let procedure = textbook::by_name(["doubly-even", "siamese", "strachey", "siamese"][n % 4]);
        let base = bench.time(&format!("small/{n}/base"), || procedure(black_box(n)));
        bench.compare(&format!("small/{n}/generate"), base, 1.0, || generate(black_box(n)));
    }
}

fn properties(bench: &mut Bench) {
    for n in [999, 1000, 1002] {
        let square = generate(n).unwrap();
        let base = bench.time(&format!("properties/{n}/base"), || Verifier::new().verify(&square));
        bench.compare(&format!("properties/{n}/all"), base, 5.0, || square.properties());
    }
}

#[cfg(feature = "rayon")]
fn parallel(bench: &mut Bench) {
    for n in [999, 3999] {
        let (lazy, verifier) = (LazySquare::new(n).unwrap(), Verifier::new());
        let (square, mut buffer) = (generate(n).unwrap(), vec![7_u32; n * n]);
        let mut pair = |what: &str, work: &mut dyn FnMut(bool) -> bool| {
            let name = format!("parallel/{n}/{what}");
            let one = bench.time(&format!("{name}/base"), || work(false));
            let many = bench.time(&name, || work(true));
            bench.ratio(&name, many, one, None);
        };
        pair("fill", &mut |par| {
            if par { lazy.par_fill(&mut buffer) } else { lazy.fill(&mut buffer) }.is_ok()
        });
        pair("build", &mut |par| {
            black_box(if par { lazy.par_to_square::<u32>() } else { lazy.to_square() }).is_ok()
        });
        pair("verify", &mut |par| {
            if par { verifier.par_verify(&square) } else { verifier.verify(&square) }.passed()
        });
    }
}

fn main() {
    let mut bench = Bench::new();
    for n in [999, 1000, 1002, 3999, 4000, 4002] {
        at_order::<u32>(&mut bench, n);
        at_order::<u64>(&mut bench, n);
    }
    look_ups(&mut bench);
    small_orders(&mut bench);
    properties(&mut bench);
    #[cfg(feature = "rayon")]
    parallel(&mut bench);
    bench.finish();
}
