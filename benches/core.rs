//! Filling, building, verifying and classifying, against the simplest loops over the same memory.
//!
//! `cargo bench -p benches --bench core -- fill/u32` runs a part. With `--features rayon` it also times the
//! parallel forms.

mod support;
#[path = "../tests/library/textbook.rs"]
mod textbook;

use std::any::type_name;
use std::cell::RefCell;
use std::hint::black_box;
use std::time::Duration;

use magic_square::classroom::{Problem, Tutor};
use magic_square::cubes::LazyCube;
use magic_square::{
    Construction, LazySquare, Multimagic, Property, Puzzle, Solver, Symmetry, Value, Values,
    Verifier, cell, construction, generate, multiplicative, random,
};
use num_traits::WrappingAdd;
use support::{Bench, part_of_random};

/// The six basic methods at this order, with their names.
fn squares(order: usize) -> impl Iterator<Item = (&'static str, LazySquare)> {
    let lazy = move |name| Some((name, construction(name).ok()?.lazy(order).ok()?));
    textbook::NAMES.into_iter().filter_map(lazy)
}

fn at_order<T: Value + WrappingAdd>(bench: &mut Bench, n: usize) {
    let seven = T::from(7).unwrap();
    let buffer = RefCell::new(vec![seven; n * n]);
    for (method, lazy) in squares(n) {
        let name = |work: &str| format!("{work}/{}/{n}/{method}", type_name::<T>());
        let most = if n > 2000 {
            1.15
        } else if n % 4 == 2 && method == "strachey" && size_of::<T>() == 4 {
            2.0
        } else if n % 4 == 2 {
            2.5
        } else {
            1.5
        };
        let base = || black_box(buffer.borrow_mut()).fill(black_box(seven));
        bench.compare(&name("fill"), Some(most), base, || lazy.fill(&mut buffer.borrow_mut()));
        bench.compare(&name("columns"), Some(most), base, || {
            lazy.fill_column_major(&mut buffer.borrow_mut())
        });

        if n > 2000 {
            let base = || vec![black_box(seven); n * n];
            bench.compare(&name("build"), Some(1.1), base, || lazy.to_square::<T>());
        }

        let square = lazy.to_square::<T>().unwrap();
        if n < 2000 && size_of::<T>() == 4 {
            let base = || Verifier::new().verify(&square);
            bench.compare(&name("properties"), Some(5.0), base, || square.properties());
        }
        let base = || black_box(square.as_slice()).iter().fold(T::zero(), |a, b| a.wrapping_add(b));
        for (work, values, most) in [("sums", Values::Any, 2.0), ("verify", Values::Normal, 9.0)] {
            let verifier = Verifier::new().values(values);
            bench.compare(&name(work), Some(most), base, || verifier.verify(&square));
        }
    }
}

/// Checking the values too, against a read and a plain loop that sets a byte for each value.
fn values(bench: &mut Bench) {
    let square = generate(4000).unwrap();
    let base = || {
        let cells = black_box(square.as_slice());
        let mut seen = vec![0_u8; cells.len() + 1];
        cells.iter().for_each(|&cell| seen[cell as usize] = 1);
        (cells.iter().fold(0_u32, |a, &b| a.wrapping_add(b)), seen)
    };
    bench.compare("values/4000", Some(1.3), base, || Verifier::new().verify(&square));

    let (square, verifier) = (generate(1000).unwrap(), Verifier::new());
    let mut spoilt = square.clone().into_grid();
    spoilt[(500, 7)] += 1;
    bench.compare(
        "correction/1000",
        Some(2.0),
        || verifier.verify(&square),
        || verifier.correction(&spoilt).unwrap(),
    );
}

/// Random squares against order 10, and listing against counting the same squares.
fn searches(bench: &mut Bench) {
    let draw = |n| (0..64).fold(0, |all, seed| all ^ random(n, seed).unwrap()[(0, 0)]);
    for n in 4..=6 {
        bench.compare(&format!("random/{n}"), Some(15.0), || draw(10), || draw(n));
    }
    let solver = Solver::new().require(Property::MostPerfect);
    let list = || assert_eq!(solver.squares(8).unwrap().count(), 368_640);
    bench.compare_few("list/8/most-perfect", 30.0, || drop(solver.count_squares(8)), list);
    let list = || assert_eq!(Solver::new().squares(5).unwrap().take(100_000).count(), 100_000);
    let by_tree = || {
        let squares = Solver::new().completions(&Puzzle::blank(5).unwrap()).unwrap();
        // The tree returns each square in all eight orientations, so this is a hundredth as many.
        assert_eq!(squares.take(8000).count(), 8000);
    };
    bench.compare_few("list/5", 100.0 / 30.0, by_tree, list);
    let products = multiplicative(1000).unwrap();
    let check = || assert!(products.has(Property::Multiplicative));
    bench.compare_few("multiplicative/check/1000", 100.0, || drop(multiplicative(1000)), check);
}

/// The commands that a user waits for.
fn waits(bench: &mut Bench) {
    let sheet = |order| drop(Tutor::new().worksheet(order, 12).unwrap());
    for order in 11..=20 {
        bench.compare_few(&format!("wait/worksheet/{order}"), 10.0, || sheet(10), || sheet(order));
    }
    for order in [11, 30, 100, 160, 341, 1000, 2000] {
        // Ten times this baseline is ten times `random`, and 0.1 s more.
        let base = || {
            random(order, 1).unwrap();
            std::thread::sleep(Duration::from_millis(10));
        };
        let set = || drop(Solver::new().seed(1).puzzle(order, None).unwrap());
        bench.compare_few(&format!("wait/puzzle/{order}"), 10.0, base, set);
    }
    for order in 7..=12 {
        let puzzles: Vec<_> =
            (0..8).map(|seed| part_of_random(order, order * order / 2, seed)).collect();
        let problems: Vec<_> = puzzles.iter().cloned().map(Problem::from).collect();
        let base = || puzzles.iter().for_each(|puzzle| drop(Solver::new().solve(puzzle).unwrap()));
        let solve = || problems.iter().for_each(|problem| drop(problem.solve().unwrap()));
        bench.compare_few(&format!("wait/solve/{order}"), 1.5, base, solve);
    }
    // Version 0.2.0 took 26 times as long as this count, which uses the general search.
    let base = || drop(Solver::new().require(Property::MostPerfect).count_squares(8));
    let count = || assert_eq!(Solver::new().count_squares(5), Ok(275_305_224));
    bench.compare_few("wait/count/5", 13.0, base, count);
}

fn look_ups(bench: &mut Bench) {
    let n = black_box(4_000_000_001_u64);
    let scatter = |i: u64| (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) % n) as usize;
    let places: Vec<_> = (0..1000).map(|i| (scatter(2 * i), scatter(2 * i + 1))).collect();
    let formula = |r: u64, c: u64| n * ((r + c + n.div_ceil(2)) % n) + (r + 2 * c + 1) % n + 1;
    let base =
        || black_box(&places).iter().fold(0, |all, &(r, c)| all ^ formula(r as u64, c as u64));
    for (method, lazy) in squares(n as usize) {
        bench.compare(&format!("get/{method}"), Some(0.6), base, || {
            black_box(&places).iter().fold(0, |all, &(r, c)| all ^ lazy.get(r, c).unwrap())
        });
    }
    let lazy = LazySquare::new(n as usize).unwrap();
    let base = || black_box(&places).iter().fold(0, |all, &(r, c)| all ^ lazy.get(r, c).unwrap());
    bench.compare("get/cell", Some(1.0), base, || {
        black_box(&places).iter().fold(0, |all, &(r, c)| all ^ cell(n as usize, r, c).unwrap())
    });
}

fn small_orders(bench: &mut Bench) {
    for n in 3..=16 {
        let procedure = textbook::by_name(["doubly-even", "siamese", "strachey", "siamese"][n % 4]);
        let base = || procedure(black_box(n));
        bench.compare(&format!("small/{n}"), Some(1.0), base, || generate(black_box(n)));
    }
}

fn special_methods(bench: &mut Bench) {
    let named = [
        ("lozenge", &[999][..], 1.5),
        ("pandiagonal", &[999, 1000, 1001], 3.0),
        ("ultramagic", &[1000, 1004], 3.0),
        ("most-perfect", &[1000], 3.0),
        ("franklin", &[1000], 3.0),
        ("product", &[999, 1000, 1001, 1002], 3.0),
        ("concentric", &[999, 1000, 1002], 3.0),
        ("bimagic", &[961], 5.0),
        ("trimagic", &[1331], 5.0),
    ];
    for (method, orders, most) in named {
        for &n in orders {
            special(bench, construction(method).unwrap(), n, most);
        }
    }
    for n in [729, 1024] {
        special(bench, &Multimagic::new(5).unwrap(), n, 5.0);
    }
}

fn special(bench: &mut Bench, method: &dyn Construction, n: usize, most: f64) {
    let name = |work: &str| format!("special/{work}/{n}/{}", method.name());
    let (lazy, buffer) = (method.lazy(n).unwrap(), RefCell::new(vec![7_u32; n * n]));
    let base = || black_box(buffer.borrow_mut()).fill(black_box(7));
    bench.compare(&name("fill"), Some(most), base, || lazy.fill(&mut buffer.borrow_mut()));
    bench.compare(&name("columns"), Some(most), base, || {
        lazy.fill_column_major(&mut buffer.borrow_mut())
    });
    let by_rows = || {
        for (row, cells) in buffer.borrow_mut().chunks_exact_mut(n).enumerate() {
            lazy.fill_row(row, cells).unwrap();
        }
    };
    // A whole multimagic square shares tables between its rows, which a single row cannot do.
    let most_by_rows = if method.name().ends_with("multimagic") { 7.0 } else { 4.0 };
    bench.compare(
        &name("rows"),
        Some(most_by_rows),
        || lazy.fill(&mut buffer.borrow_mut()),
        by_rows,
    );
    let square = method.build(n).unwrap();
    bench.compare(
        &name("properties"),
        Some(6.0),
        || Verifier::new().verify(&square),
        || square.properties(),
    );
}

fn symmetries(bench: &mut Bench) {
    use Symmetry::*;

    let square = generate(1001).unwrap();
    for symmetry in Symmetry::ALL {
        let most = if matches!(symmetry, Identity | FlipUpDown | FlipLeftRight | Rotate180) {
            2.0
        } else {
            3.0
        };
        bench.compare(
            &format!("transform/{symmetry}"),
            Some(most),
            || square.clone(),
            || square.transform(symmetry),
        );
    }
    bench.compare("transform/frenicle", Some(3.0), || square.clone(), || square.frenicle());
}

/// One run takes too long for criterion's sampling.
fn streaming(bench: &mut Bench) {
    let n = 20_001;
    let stream = |values| {
        let (lazy, mut cells) = (LazySquare::new(n).unwrap(), vec![0_u32; n]);
        let mut verifier = Verifier::new().values(values).stream(n).unwrap();
        for row in 0..n {
            lazy.fill_row(row, &mut cells).unwrap();
            verifier.push_row(&cells).unwrap();
        }
        assert!(verifier.finish().unwrap().passed());
    };
    bench.compare_few("stream/20001", 4.5, || stream(Values::Any), || stream(Values::Normal));
}

fn cubes(bench: &mut Bench) {
    for n in [200, 201, 202] {
        let (lazy, buffer) = (LazyCube::new(n, 3).unwrap(), RefCell::new(vec![7_u32; n * n * n]));
        let base = || black_box(buffer.borrow_mut()).fill(black_box(7));
        bench.compare(&format!("cube/fill/{n}"), Some(3.0), base, || {
            lazy.fill(&mut buffer.borrow_mut())
        });
        let (cube, verifier) =
            (lazy.to_cube::<u32>().unwrap(), Verifier::new().values(Values::Any));
        let base = || black_box(cube.as_slice()).iter().fold(0_u32, |a, &b| a.wrapping_add(b));
        bench.compare(&format!("cube/sums/{n}"), Some(4.0), base, || verifier.verify_cube(&cube));
    }
}

#[cfg(feature = "rayon")]
fn parallel(bench: &mut Bench) {
    for n in [999, 3999] {
        let name = |work: &str| format!("parallel/{work}/{n}");
        let (lazy, verifier) = (LazySquare::new(n).unwrap(), Verifier::new());
        let (square, buffer) = (generate(n).unwrap(), RefCell::new(vec![7_u32; n * n]));
        let base = || lazy.fill(&mut buffer.borrow_mut());
        bench.compare(&name("fill"), None, base, || lazy.par_fill(&mut buffer.borrow_mut()));
        bench.compare(&name("build"), None, || generate(n), || lazy.par_to_square::<u32>());
        let base = || verifier.verify(&square);
        bench.compare(&name("verify"), None, base, || verifier.par_verify(&square));
    }
}

fn main() {
    let mut bench = Bench::new();
    for n in [999, 1000, 1002, 3999, 4000, 4002] {
        at_order::<u32>(&mut bench, n);
        at_order::<u64>(&mut bench, n);
    }
    values(&mut bench);
    searches(&mut bench);
    waits(&mut bench);
    look_ups(&mut bench);
    small_orders(&mut bench);
    special_methods(&mut bench);
    symmetries(&mut bench);
    streaming(&mut bench);
    cubes(&mut bench);
    #[cfg(feature = "rayon")]
    parallel(&mut bench);
    bench.finish();
}
