//! Recognising and building the special kinds of square.

use crate::common::{known, seeded, table, try_grid};
use magic_square::*;
use proptest::prelude::*;

fn names<T: Value>(grid: &Grid<T>) -> String {
    let properties = grid.properties();
    for &property in Property::ALL {
        assert_eq!(grid.has(property), properties.contains(&property));
        assert_eq!(property.to_string().parse(), Ok(property));
    }
    // The table lists the properties up to this one. The later ones follow their definitions below.
    let listed = properties.into_iter().filter(|&property| property <= Property::Antimagic);
    let mut names: Vec<_> = listed.map(Property::name).collect();
    names.sort_unstable();
    if names.is_empty() { "-".into() } else { names.join(",") }
}

#[test]
fn known_squares_have_their_properties_in_every_orientation() {
    for (fields, symmetry) in
        table("squares.tsv").iter().flat_map(|f| Symmetry::ALL.map(|s| (f, s)))
    {
        let found = match try_grid::<i64>(&fields[2]) {
            Some(grid) => names(&grid.transform(symmetry)),
            None => names(&try_grid::<u64>(&fields[2]).unwrap().transform(symmetry)),
        };
        assert_eq!(found, fields[1], "{}", fields[0]);
    }
}

#[test]
fn every_line_counts() {
    // A swap within a row spoils two columns, and no row.
    for left in 0..6 {
        let mut grid = generate(7).unwrap().into_grid();
        grid.as_mut_slice().swap(left, left + 1);
        assert!(!grid.has(Property::Semimagic));
        assert!(!grid.transform(Symmetry::Transpose).has(Property::Semimagic));
    }
}

/// The definitions of the sum-based properties, word for word.
fn by_definition(grid: &Grid<i64>, property: Property) -> bool {
    let n = grid.order() as i64;
    let at = |r: i64, c: i64| grid[(r.rem_euclid(n) as usize, c.rem_euclid(n) as usize)];
    let sum = |len, cell: &dyn Fn(i64) -> i64| (0..len).map(cell).sum::<i64>();
    let one_sum = |f: &dyn Fn(i64, i64) -> i64| (0..n * n).all(|i| f(i / n, i % n) == f(0, 0));
    let magic_within = |d: i64| {
        let (m, at) = (n - 2 * d, |r, c| at(r + d, c + d));
        let s = sum(m, &|i| at(i, i));
        s == sum(m, &|i| at(i, m - 1 - i))
            && (0..m).all(|k| sum(m, &|i| at(k, i)) == s && sum(m, &|i| at(i, k)) == s)
    };
    let blocks = one_sum(&|r, c| at(r, c) + at(r + 1, c) + at(r, c + 1) + at(r + 1, c + 1));
    let (magic, row, h) = (magic_within(0), sum(n, &|i| at(0, i)), n / 2);
    let lines = |f: &dyn Fn(i64, i64) -> i64| (0..n).all(|k| sum(n, &|i| f(k, i)) == row);
    match property {
        Property::Pandiagonal => {
            magic && lines(&|k, i| at(i, k + i)) && lines(&|k, i| at(i, k - i))
        }
        Property::Associative => magic && one_sum(&|r, c| at(r, c) + at(-1 - r, -1 - c)),
        Property::MostPerfect => {
            magic && n % 4 == 0 && blocks && one_sum(&|r, c| at(r, c) + at(r + h, c + h))
        }
        Property::Compact => magic && n >= 4 && blocks,
        Property::Complete => magic && n % 2 == 0 && one_sum(&|r, c| at(r, c) + at(r + h, c + h)),
        Property::SelfComplementary => MagicSquare::try_from(grid.clone())
            .is_ok_and(|square| square.complement().is_equivalent(grid)),
        Property::Concentric => n >= 5 && (0..=(n - 3) / 2).all(magic_within),
        Property::Franklin => {
            let half = |k, from| [sum(h, &|i| at(k, from + i)), sum(h, &|i| at(from + i, k))];
            let bent = |sign: i64| {
                lines(&|k, i| at(i, k + sign * i.min(n - 1 - i)))
                    && lines(&|k, i| at(k + sign * i.min(n - 1 - i), i))
            };
            n % 4 == 0
                && (0..2 * n).all(|k| half(k / 2, k % 2 * h) == [half(0, 0)[0]; 2])
                && blocks
                && bent(1)
                && bent(-1)
        }
        _ => unreachable!(),
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    /// Adding a rectangle of +1, −1, −1, +1 keeps the rows and columns, so it makes near misses.
    #[test]
    fn sum_based_properties_follow_their_definitions(
        n in prop_oneof![1..=12_usize, Just(8), Just(16)],
        corners in any::<[usize; 4]>(),
        mirrors in prop::sample::subsequence(Symmetry::ALL.to_vec(), 0..=8),
        tile in prop::sample::select(vec![1, 2, 4]),
        turn in 0..8_usize,
    ) {
        let tile = if n % tile == 0 { n / tile } else { n };
        let [a, b, c, d] = corners.map(|corner| corner % tile);
        let side = |i: usize, plus, minus| i64::from(i % tile == plus) - i64::from(i % tile == minus);
        // Alternating signs down the columns balance every 2 × 2 block as well.
        let down = |r: usize| if turn == 0 { 1 - 2 * (r as i64 % 2) } else { side(r, a, b) };
        let bump = Grid::from_fn(n, |r, column| down(r) * side(column, c, d)).unwrap();
        let images: Vec<_> = mirrors.iter().map(|&symmetry| bump.transform(symmetry)).collect();
        let cell = |r, c| 7 + images.iter().map(|image| image[(r, c)]).sum::<i64>();
        let grid = Grid::from_fn(n, cell).unwrap();
        use Property::*;
        for property in [Pandiagonal, Associative, MostPerfect, Concentric, Franklin, Compact, Complete, SelfComplementary] {
            prop_assert_eq!(grid.has(property), by_definition(&grid, property), "{}\n{}", property, grid);
        }
    }
}

#[test]
fn powers_and_products_are_exact_past_128_bits() {
    let trump = MagicSquare::try_from(known("Trump")).unwrap();
    let huge = trump.renumber::<i64>(Progression::new(i64::MIN.into(), 1 << 56).unwrap()).unwrap();
    assert!(huge.has(Property::Trimagic) && huge.is_multimagic(3) && !huge.is_multimagic(4));
    let sevens = known("one value repeated");
    assert!(sevens.is_multimagic(u32::MAX) && known("ring shifted").is_multimagic(0));

    let scaled = |by: u64| multiplicative(9).unwrap().into_vec().into_iter().map(move |v| v * by);
    let mut grid = Grid::from_vec(9, scaled(1_000_003).collect()).unwrap();
    assert!(grid.has(Property::Multiplicative));
    grid[(8, 1)] *= 2;
    assert!(!grid.has(Property::Multiplicative), "the odd parts still agree");
    assert!(!crate::common::grid("0 0; 0 0").has(Property::Multiplicative));
    assert!(!crate::common::grid("-2 9 12; 36 6 1; 3 4 18").has(Property::Multiplicative));
}

#[test]
fn each_method_builds_its_kind_at_its_orders() {
    type Reach = fn(usize) -> bool;
    let kinds: [(&dyn Construction, Property, Reach); 11] = [
        (&Siamese, Property::Associative, |n| n % 2 == 1),
        (&YangHui, Property::Associative, |n| n % 2 == 1),
        (&DoublyEven, Property::Associative, |n| n % 4 == 0),
        (&Lozenge, Property::Associative, |n| n % 2 == 1),
        (&Pandiagonal, Property::Pandiagonal, |n| n >= 4 && n % 4 != 2),
        (&Ultramagic, Property::Ultramagic, |n| n >= 5 && n % 4 != 2),
        (&Franklin, Property::Franklin, |n| n % 8 == 0),
        (&Franklin, Property::Pandiagonal, |n| n % 8 == 0),
        (&MostPerfect, Property::MostPerfect, |n| n % 4 == 0),
        (&Concentric, Property::Concentric, |n| n >= 5),
        (&Product, Property::Magic, |n| (3..n).any(|a| n % a == 0 && n / a >= 3)),
    ];
    for (method, property, reach) in kinds {
        for n in 1..=110 {
            let built = method.build(n).map(|s| s.has(property) && s.has(Property::Normal));
            assert_eq!(built.ok(), reach(n).then_some(true), "{} {n}", method.name());
        }
    }
    assert_eq!(*Concentric.build(9).unwrap().cast().unwrap(), known("Stifel"));
}

#[test]
fn a_lozenge_has_its_odd_numbers_in_the_diamond() {
    for n in (1..60_usize).step_by(2) {
        let square = Lozenge.build(n).unwrap();
        for (r, c) in square.path() {
            assert_eq!(square[(r, c)] % 2 == 1, r.abs_diff(n / 2) + c.abs_diff(n / 2) <= n / 2);
        }
    }
}

#[test]
fn multimagic_squares_have_their_degree() {
    let orders: [&[usize]; 4] = [
        &[5, 7, 11],
        &[8, 9, 16, 25, 27, 32, 49, 64, 81, 121, 125, 128, 169, 256, 289],
        &[32, 64, 81, 125, 128, 256, 343],
        &[256, 729, 1024],
    ];
    for (degree, orders) in (1..).zip(orders) {
        let method = Multimagic::new(degree).unwrap();
        let reach = (0..=orders[orders.len() - 1]).filter(|&n| method.supports(n));
        assert_eq!((method.degree(), &reach.collect::<Vec<_>>()[..]), (degree, orders));
        for square in orders.iter().map(|&n| method.build(n).unwrap()) {
            assert!(square.is_multimagic(degree) && square.has(Property::Normal));
        }
    }
    assert!(Multimagic::new(0).is_err() && Multimagic::new(8).is_err());
}

#[test]
#[ignore = "takes about a minute"]
fn the_highest_stored_degrees_hold_exactly() {
    for (degree, n) in [(5, 729), (5, 1024), (6, 4096)] {
        let square = Multimagic::new(degree).unwrap().build(n).unwrap();
        assert!(square.is_multimagic(degree) && square.has(Property::Normal));
    }
}

#[test]
fn higher_degrees_hold_on_sample_lines() {
    for (degree, n) in [(4, 2401), (5, 161_051)] {
        let lazy = Multimagic::new(degree).unwrap().lazy(n).unwrap();
        let power_sum = |place: &dyn Fn(usize) -> (usize, usize)| {
            let cells = (0..n).map(place).map(|(r, c)| u128::from(lazy.get(r, c).unwrap()));
            cells.fold(0_u128, |sum, cell| sum.wrapping_add(cell.wrapping_pow(degree)))
        };
        let first = power_sum(&|i| (0, i));
        assert_eq!([power_sum(&|i| (77, i)), power_sum(&|i| (i, 1234))], [first; 2]);
        assert_eq!([power_sum(&|i| (i, i)), power_sum(&|i| (i, n - 1 - i))], [first; 2]);
    }
    for (degree, n) in [(6, 11_usize.pow(6)), (7, 23_usize.pow(7))] {
        let lazy = Multimagic::new(degree).unwrap().lazy(n).unwrap();
        assert_eq!(lazy.position(lazy.get(n - 5, 12_345).unwrap()), Some((n - 5, 12_345)));
    }
    // The largest base, where the products of digits are closest to 2⁶⁴.
    let n = 4_294_967_291;
    let lazy = Multimagic::new(1).unwrap().lazy(n).unwrap();
    for place in [(0, 1), (n - 1, n - 1), (n - 2, n - 1), (n - 1, 1), (n / 2, n - 3)] {
        assert_eq!(lazy.position(lazy.get(place.0, place.1).unwrap()), Some(place));
    }
    assert!(!Multimagic::new(5).unwrap().supports(7_usize.pow(5)), "7 is below 2t − 1");
}

#[test]
fn any_two_normal_squares_have_a_product() {
    let [durer, primes] =
        ["Durer", "Ondrejka"].map(|name| MagicSquare::try_from(known(name)).unwrap());
    let product = durer.product(&generate_as(5).unwrap()).unwrap();
    assert!(product.order() == 20 && Verifier::new().verify(&product).passed());
    assert!(durer.product(&primes).unwrap_err().to_string().contains("the second"));
    let small = durer.cast::<u8>().unwrap();
    assert!(matches!(small.product(&small), Err(Error::CellOverflow { value: 256, .. })));
}

#[test]
fn multiplicative_squares_are_distinct() {
    for grid in (1..=26).filter(|&n| n != 2).map(|n| multiplicative(n).unwrap()) {
        assert!(grid.has(Property::Multiplicative) && grid.has(Property::Distinct));
    }
}

#[test]
fn searched_kinds_have_their_property() {
    for n in (3..=40).chain([100]) {
        let grid = heterosquare(n).unwrap();
        assert!(grid.has(Property::Heterosquare) && grid.has(Property::Normal), "order {n}");
        assert_eq!(heterosquare(n), Ok(grid));
        assert!(n == 3 || antimagic(n).unwrap().has(Property::Antimagic), "order {n}");
    }
    assert!(matches!(heterosquare(2), Err(Error::NoSuchSquare { .. })));
    assert!(matches!(antimagic(3), Err(Error::NoSuchSquare { .. })));
    assert!(matches!(antimagic(MAX_ORDER), Err(Error::CellOverflow { .. })));
}

#[test]
fn a_refusal_says_whether_such_a_square_exists() {
    let refusal = |error| match error {
        Error::NoSuchSquare { nearest, .. } => ("none", nearest),
        Error::UnsupportedOrder { nearest, .. } => ("beyond", nearest),
        other => panic!("{other}"),
    };
    let cases: [(&str, usize, &str, &[usize]); 19] = [
        ("pandiagonal", 1, "beyond", &[4]),
        ("pandiagonal", 3, "none", &[4]),
        ("pandiagonal", 6, "none", &[5, 7]),
        ("ultramagic", 3, "none", &[5]),
        ("ultramagic", 4, "none", &[5]),
        ("franklin", 12, "none", &[8, 16]),
        ("ultramagic", 10, "none", &[9, 11]),
        ("most-perfect", 5, "none", &[4, 8]),
        ("concentric", 4, "none", &[5]),
        ("product", 10, "beyond", &[9, 12]),
        ("bimagic", 5, "none", &[8]),
        ("bimagic", 7, "none", &[8]),
        ("bimagic", 10, "beyond", &[9, 16]),
        ("bimagic", 36, "beyond", &[32, 49]),
        ("trimagic", 11, "none", &[32]),
        ("trimagic", 12, "beyond", &[32]),
        ("trimagic", 126, "none", &[125, 128]),
        ("siamese", 4, "beyond", &[3, 5]),
        ("doubly-even", MAX_ORDER, "beyond", &[MAX_ORDER - 3]),
    ];
    for (name, order, why, nearest) in cases {
        let error = construction(name).unwrap().build(order).unwrap_err();
        assert_eq!(refusal(error), (why, nearest.to_vec()), "{name} {order}");
    }
    for (result, needs) in [
        (Siamese.build(4).map(drop), "the siamese method needs an odd order"),
        (
            Multimagic::BIMAGIC.build(10).map(drop),
            "the bimagic method needs a prime power such as 8,",
        ),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(needs));
    }
    assert_eq!(refusal(Multimagic::new(1).unwrap().build(4).unwrap_err()), ("beyond", vec![5]));
    assert_eq!(refusal(multiplicative(2).unwrap_err()), ("none", vec![3]));
}

#[test]
fn a_constant_grid_has_only_the_properties_that_its_order_allows() {
    let has = |order, property| Grid::from_fn(order, |_, _| 7).unwrap().has(property);
    assert!(has(4, Property::Compact) && !has(3, Property::Compact));
    assert!(has(6, Property::Complete) && !has(5, Property::Complete));
    assert!(has(8, Property::MostPerfect) && !has(6, Property::MostPerfect));
}

#[test]
fn a_zero_in_every_line_is_not_a_common_product() {
    let zeros = Grid::from_rows([[1, 0, 0], [0, 0, 0], [0, 0, 0]]).unwrap();
    assert!(!zeros.has(Property::Multiplicative));
}

#[test]
fn sums_of_powers_are_exact_for_large_and_negative_cells() {
    // The square of each cell is 0 modulo 2⁶⁴.
    let lo_shu = generate(3).unwrap().map(|cell| i64::from(cell) << 33);
    assert!(!lo_shu.has(Property::Bimagic));

    let bimagic = Multimagic::BIMAGIC.build(8).unwrap();
    assert!(bimagic.map(|cell| (i64::from(cell) - 30) << 40).has(Property::Bimagic));
}

#[test]
fn a_high_multimagic_degree_is_exact() {
    // These two sets have the same sums of powers up to the seventh.
    let sets = [[0, 4, 9, 23, 27, 41, 46, 50], [1, 2, 11, 20, 30, 39, 48, 49]];
    // Doubling in the field of 8 elements gives a Latin square whose diagonals are Latin too.
    let doubled = [0, 2, 4, 6, 3, 1, 7, 5];
    let cell =
        |row: usize, column: usize| sets[(row ^ column) / 8][(row % 8) ^ doubled[column % 8]];
    assert_eq!(Grid::from_fn(16, cell).unwrap().multimagic_degree(), Some(7));
}

#[test]
fn a_theorem_names_the_kind_of_square_that_it_rules_out() {
    for (property, order) in [
        (Property::Associative, 6),
        (Property::Ultramagic, 4),
        (Property::Compact, 5),
        (Property::Complete, 6),
        (Property::Bimagic, 7),
        (Property::Trimagic, 7),
    ] {
        let obstacle = Solver::new().require(property).obstacle(&Puzzle::blank(order).unwrap());
        let message = obstacle.unwrap().unwrap().to_string();
        assert!(message.contains(&format!("normal {property} square")), "{message}");
    }
    for (error, kind) in [
        (heterosquare(2).unwrap_err(), "normal heterosquare"),
        (antimagic(3).unwrap_err(), "antimagic"),
        (Franklin.build(12).unwrap_err(), "normal Franklin"),
        (multiplicative(2).unwrap_err(), "distinct-celled multiplicative"),
    ] {
        assert!(error.to_string().starts_with(&format!("no {kind} ")), "{error}");
    }
    // Franklin squares of order 20 exist, although this method does not build them.
    assert!(!Franklin.build(20).unwrap_err().to_string().contains("exists"));
}
