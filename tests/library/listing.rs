//! Listings that lay out what a count finds, and fair draws from them.

use std::collections::{HashMap, HashSet};

use magic_square::{MagicSquare, Property, Puzzle, Solver, Verifier, random};

fn classes(
    squares: impl Iterator<Item = MagicSquare<i64>>,
    property: Property,
) -> HashSet<MagicSquare<i64>> {
    let mut all = HashSet::new();
    for square in squares {
        assert!(Verifier::new().verify(&square).passed() && square.has(property), "{square}");
        assert_eq!(square.frenicle(), square);
        assert!(all.insert(square));
    }
    all
}

#[test]
fn a_listing_has_the_classes_that_a_plain_search_finds() {
    use Property::*;

    for (order, property) in [
        (3, Magic),
        (4, Magic),
        (4, Pandiagonal),
        (4, Associative),
        (4, Complete),
        (5, Ultramagic),
        (5, Pandiagonal),
    ] {
        let solver =
            if property == Magic { Solver::new() } else { Solver::new().require(property) };
        let found = solver.completions(&Puzzle::blank(order).unwrap()).unwrap();
        let found: HashSet<_> = found.map(|square| square.unwrap().frenicle()).collect();
        assert_eq!(classes(solver.squares(order).unwrap().map(Result::unwrap), property), found);
    }
    for (order, solver, property) in
        [(5, Solver::new(), Magic), (8, Solver::new().require(MostPerfect), MostPerfect)]
    {
        assert_eq!(
            classes(solver.squares(order).unwrap().map(Result::unwrap).take(20_000), property)
                .len(),
            20_000
        );
    }
}

#[test]
#[ignore = "it lists 275 million squares"]
fn the_long_listings_are_whole() {
    assert_eq!(Solver::new().squares(5).unwrap().count(), 275_305_224);
    let squares = Solver::new().require(Property::MostPerfect).squares(8).unwrap();
    assert_eq!(classes(squares.map(Result::unwrap), Property::MostPerfect).len(), 368_640);
}

#[test]
fn orders_three_and_four_are_drawn_uniformly() {
    for (order, squares, each) in [(3, 8, 500), (4, 7040, 20)] {
        let mut tally = HashMap::new();
        for seed in 0..squares * each {
            *tally.entry(random(order, seed).unwrap()).or_insert(0.0) += 1.0;
        }
        assert_eq!(tally.len() as u64, squares);
        let (each, freedom) = (each as f64, squares as f64 - 1.0);
        let chi_square: f64 = tally.values().map(|seen: &f64| (seen - each).powi(2) / each).sum();
        assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square}");
    }
}

#[test]
fn small_random_squares_are_magic_and_varied() {
    for order in [5, 6] {
        let squares =
            (0..500).map(|seed| random(order, seed).unwrap().cast::<i64>().unwrap().frenicle());
        assert_eq!(classes(squares, Property::Magic).len(), 500);
    }
}
