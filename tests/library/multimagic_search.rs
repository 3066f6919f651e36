//! Multimagic squares by closed form, product and search.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use magic_square::{
    Budget, Construction, Error, MagicSquare, Multimagic, MultimagicSearch, multimagic,
};

/// Checks the definition without the library's help.
fn check(square: &MagicSquare, order: usize, degree: u32) {
    let (n, cells) = (order, square.as_slice());
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(1..=(n * n) as u32), "order {n} is not normal");
    let mut lines = vec![(0, n + 1), (n - 1, n - 1)];
    for i in 0..n {
        lines.extend([(i * n, 1), (i, n)]);
    }
    for power in 1..=degree {
        let total: u128 = cells.iter().map(|&cell| u128::from(cell).pow(power)).sum();
        for &(start, step) in &lines {
            let sum: u128 = (0..n).map(|i| u128::from(cells[start + i * step]).pow(power)).sum();
            assert_eq!(sum * n as u128, total, "order {n}, power {power}, from cell {start}");
        }
    }
}

fn find_and_check(order: usize, degree: u32, seed: u64) {
    match multimagic(order, degree, seed) {
        Ok(square) => check(&square, order, degree),
        Err(error) => panic!("order {order}, degree {degree}, seed {seed}: {error}"),
    }
}

fn without_search(degree: u32) -> MultimagicSearch {
    MultimagicSearch::new(degree).budget(Budget::Steps(0))
}

#[test]
fn bimagic_by_search() {
    for order in [11, 14, 15, 17, 18, 19, 20, 21, 22, 23, 24, 30, 47, 50] {
        find_and_check(order, 2, 0);
    }
}

#[test]
fn bimagic_order_10() {
    find_and_check(10, 2, 0);
}

#[test]
fn trimagic_by_search() {
    for order in (24..=60).step_by(4) {
        find_and_check(order, 3, 0);
    }
}

#[test]
fn closed_forms_come_first() {
    for (order, degree) in [(8, 2), (9, 2), (25, 2), (32, 3), (125, 3), (256, 4)] {
        let expected = Multimagic::new(degree).unwrap().build(order);
        assert_eq!(without_search(degree).seed(5).find(order), expected);
        check(&without_search(2).find(order).unwrap(), order, 2);
    }
}

#[test]
fn no_closed_form_is_overlooked() {
    for degree in 2..=3 {
        let method = Multimagic::new(degree).unwrap();
        for order in (1..=170).filter(|&order| method.supports(order)) {
            assert_eq!(without_search(degree).find(order), method.build(order));
        }
    }
}

#[test]
fn products_take_the_cheapest_factors() {
    // 144 is also 12 × 12, and 200 is also 10 × 20.
    for order in [72, 144, 200] {
        check(&without_search(2).find(order).unwrap(), order, 2);
    }
    // Past the searches, with a searched factor.
    find_and_check(9 * 31, 2, 0);
}

#[test]
fn degree_1_is_any_magic_square_and_order_1_has_every_degree() {
    for order in [1, 3, 4, 5, 6, 9, 12, 30] {
        assert_eq!(multimagic(order, 1, 0), magic_square::generate(order));
    }
    for degree in [1, 2, 3, 7, 8, u32::MAX] {
        assert_eq!(multimagic(1, degree, 0).unwrap().as_slice(), [1]);
    }
}

#[test]
fn a_seed_repeats_and_seeds_differ() {
    for (order, degree) in [(23, 2), (40, 3)] {
        let square = multimagic(order, degree, 1).unwrap();
        let search = MultimagicSearch::new(degree).seed(1).budget(Budget::Unlimited);
        assert_eq!(search.find(order).unwrap(), square);
        assert_ne!(multimagic(order, degree, 2).unwrap(), square);
    }
}

#[test]
fn zero_is_refused() {
    assert_eq!(multimagic(0, 2, 0), Err(Error::ZeroOrder));
    assert!(matches!(multimagic(8, 0, 0), Err(Error::InvalidArgument { .. })));
}

#[test]
fn proved_refusals_name_the_nearest_orders() {
    for (order, degree, expected) in
        [(2, 1, &[3][..]), (7, 2, &[8]), (11, 3, &[24]), (30, 3, &[28, 32]), (258, 4, &[256, 729])]
    {
        match multimagic(order, degree, 0) {
            Err(Error::NoSuchSquare { nearest, .. }) => assert_eq!(nearest, expected),
            other => panic!("order {order}, degree {degree}: {other:?}"),
        }
    }
    assert!(multimagic(2, 1, 0).unwrap_err().to_string().starts_with("no normal magic square"));
}

#[test]
fn other_refusals_claim_no_proof() {
    let cases: [(usize, u32, &[usize], &str); 8] = [
        (257, 2, &[256, 260], "this crate can build"),
        // Parity rules out a trimagic square of this order, but not a bimagic one.
        (262, 2, &[261, 264], "the bimagic method"),
        (12, 3, &[24], "12 and 16 are known"),
        (33, 3, &[32, 36], "this crate can build"),
        (65_535, 6, &[4096], "this crate can build"),
        (100, u32::MAX, &[], "this crate can build"),
        (65_536, 1, &[65_535], "65,535"),
        (usize::MAX, 7, &[], "65,535"),
    ];
    for (order, degree, expected, words) in cases {
        let error = multimagic(order, degree, 0).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        match error {
            Error::UnsupportedOrder { nearest, .. } => assert_eq!(nearest, expected),
            other => panic!("order {order}, degree {degree}: {other:?}"),
        }
    }
}

#[test]
fn every_search_keeps_to_its_budget_and_can_be_cancelled() {
    const STEPS: u64 = 300_000;

    for (order, degree) in [(10, 2), (11, 2), (12, 2), (251, 2), (28, 3), (252, 3)] {
        let search = MultimagicSearch::new(degree);
        assert_eq!(search.clone().budget(Budget::Steps(STEPS)).find(order), Err(Error::GaveUp));

        let reports = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&reports);
        let search = search.on_progress(move |_| match counter.fetch_add(1, Ordering::Relaxed) {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        assert_eq!(search.find(order), Err(Error::GaveUp));
        assert_eq!(reports.load(Ordering::Relaxed), 2);
    }
}

#[test]
#[ignore = "takes a minute or two in a release build"]
fn every_stated_order() {
    for order in 8..=256 {
        find_and_check(order, 2, 0);
    }
    for order in (24..=256).step_by(4) {
        find_and_check(order, 3, 0);
    }
    find_and_check(24 * 32, 3, 0);
}
