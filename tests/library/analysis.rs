//! Rank, determinant, water, and the classes of order 4.

use crate::common::{grid, known, seeded};
use magic_square::*;
use num_bigint::BigInt;
use proptest::prelude::*;

#[test]
fn the_standard_squares() {
    for n in 3..=50 {
        let rank = [3, n, n / 2 + 2, n][n % 4];
        let square = generate(n).unwrap();
        assert_eq!(square.rank(), Ok(rank), "order {n}");
        assert_eq!(square.determinant().unwrap().to_i128() == Some(0), rank < n);
    }
    let determinants = [3, 5, 7].map(|n| generate(n).unwrap().determinant().unwrap().to_string());
    assert_eq!(determinants, ["-360", "5070000", "-348052801600"]);
    assert!((3..=10).map(|n| generate(n).unwrap().water()).eq([0, 5, 1, 33, 14, 267, 36, 107]));
    let past = generate(Determinant::MAX_ORDER + 1).unwrap();
    assert!(past.rank().is_err() && past.determinant().is_err());
}

#[test]
fn extremes_are_exact() {
    let max = u64::MAX;
    let scaled = Grid::from_fn(3, |row, column| if row == column { max } else { 0 }).unwrap();
    let cube = "6277101735386680762814942322444851025767571854389858533375";
    assert_eq!(scaled.determinant().unwrap().to_string(), cube);
    // Each of the first primes that are tried divides the determinant.
    let primes = [57, 87, 117, 143, 153].map(|below| (1_u64 << 62) - below);
    for n in 1..=primes.len() {
        let grid = Grid::from_fn(n, |row, column| if row == column { primes[row] } else { 0 });
        assert_eq!(grid.unwrap().rank(), Ok(n));
    }
    assert_eq!(grid("0 0; 0 0").rank(), Ok(0));
    let well = Grid::from_fn(4, |r, c| if r % 3 > 0 && c % 3 > 0 { i64::MIN } else { i64::MAX });
    assert_eq!(well.unwrap().water(), 4 * u128::from(max));
}

/// Hadamard's matrices meet his bound, so they need every prime that it calls for.
#[test]
fn the_largest_determinants_are_exact() {
    for n in [4_usize, 8, 16] {
        for scale in (1..=63).map(|bits| i64::MAX >> (63 - bits)) {
            let sign =
                |row: usize, column: usize| [1, -1][(row & column).count_ones() as usize % 2];
            let grid = Grid::from_fn(n, |row, column| scale * sign(row, column)).unwrap();
            let bound = BigInt::from(n).pow(n as u32 / 2) * BigInt::from(scale).pow(n as u32);
            assert_eq!(grid.determinant().unwrap().to_string(), bound.to_string(), "{n} {scale}");
        }
    }
}

/// Laplace's expansion along the first row.
fn by_cofactors(rows: &[Vec<i64>]) -> i128 {
    let Some((first, rest)) = rows.split_first() else { return 1 };
    let term = |column: usize| {
        let minor: Vec<_> =
            rest.iter().map(|row| [&row[..column], &row[column + 1..]].concat()).collect();
        i128::from(first[column]) * by_cofactors(&minor) * [1, -1][column % 2]
    };
    (0..first.len()).map(term).sum()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn determinant_and_water_follow_their_definitions(
        n in 1..=6_usize,
        cells in prop::collection::vec(-2..3_i64, 36),
        scale in prop::sample::select(vec![1, 100_003]),
    ) {
        let grid = Grid::from_fn(n, |r, c| cells[6 * r + c] * scale).unwrap();
        let determinant = by_cofactors(&grid.to_rows());
        prop_assert_eq!(grid.determinant().unwrap().to_i128(), Some(determinant));
        prop_assert_eq!(grid.rank().unwrap() == n, determinant != 0);
        prop_assert_eq!(grid.rank(), grid.transpose().rank());

        // Flood all within the border, and let the water run off until it is still.
        let is_inside = |i: usize| (1..n - 1).contains(&i);
        let mut level = Grid::from_fn(n, |r, c| if is_inside(r) && is_inside(c) { i64::MAX } else { grid[(r, c)] }).unwrap();
        for (r, c) in (0..n.pow(4)).map(|at| (at / n % n, at % n)).filter(|&(r, c)| is_inside(r) && is_inside(c)) {
            let around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)].map(|place| level[place]);
            level[(r, c)] = grid[(r, c)].max(around.into_iter().min().unwrap());
        }
        prop_assert_eq!(grid.water() as i64, level.iter().sum::<i64>() - grid.iter().sum::<i64>());
    }
}

#[test]
fn degrees_and_primes() {
    let degrees = [grid("1 2; 3 4"), known("Durer"), known("Trump"), known("one value repeated")];
    assert_eq!(degrees.map(|grid| grid.multimagic_degree()), [Some(0), Some(1), Some(3), None]);
    let latin = Grid::from_fn(35, |row, column| (row + 2 * column) % 35).unwrap();
    assert_eq!(latin.multimagic_degree(), None);

    let is_prime = |value: i128| match u64::try_from(value) {
        Ok(value) => Grid::try_from([[value]]).unwrap().has(Property::Prime),
        Err(_) => Grid::try_from([[value as i64]]).unwrap().has(Property::Prime),
    };
    for value in -10..3000 {
        assert_eq!(is_prime(value), value > 1 && (2..value).all(|factor| value % factor != 0));
    }
    // The greatest 64-bit prime, and numbers that pass Miller and Rabin's test for many bases.
    assert!(is_prime(i128::from(u64::MAX) - 58));
    assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
}

#[test]
fn the_880_squares_of_order_4() {
    let mut squares: Vec<_> = Solver::new().squares(4).unwrap().map(Result::unwrap).collect();
    squares.sort();
    let mut groups = [(0, 0); 12];
    for (square, index) in squares.iter().zip(1..) {
        let turned = square.transform(Symmetry::ALL[index % 8]);
        assert_eq!(turned.frenicle_index(), Some(index));
        let group = usize::from(turned.dudeney_group().unwrap());
        assert_eq!(square.rank(), Ok(if group <= 6 { 3 } else { 4 }));
        let (count, first) = groups[group - 1];
        groups[group - 1] = (count + 1, if count == 0 { index } else { first });
    }
    assert_eq!(groups.map(|group| group.0), [48, 48, 48, 96, 96, 304, 56, 56, 56, 56, 8, 8]);
    assert_eq!(groups.map(|group| group.1), [102, 21, 112, 24, 32, 1, 268, 8, 23, 238, 181, 3]);
    let count = |property| squares.iter().filter(|square| square.has(property)).count();
    assert_eq!(
        [Property::Compact, Property::Complete, Property::SelfComplementary].map(count),
        [48, 48, 352]
    );
    assert_eq!(Solver::new().require(Property::Compact).count_squares(4), Ok(48));
    assert_eq!(squares.iter().map(|square| square.water()).sum::<u128>(), 4342);
    for other in [generate_as(5).unwrap().into_grid(), squares[0].map(|cell| cell + 1)] {
        assert_eq!((other.dudeney_group(), other.frenicle_index()), (None, None));
    }
}
