//! Finding the one wrong cell, and other first guesses at the API.

use magic_square::{Grid, Symmetry, Values, Verifier, generate, generate_as, is_magic, random};
use proptest::prelude::*;

use crate::common::seeded;

/// Tries every small value in every cell.
fn by_trial(verifier: &Verifier, grid: &Grid<i64>) -> Option<(usize, usize, i128)> {
    if verifier.verify(grid).passed() {
        return None;
    }
    let mut found = Vec::new();
    for place in grid.path() {
        for value in -45..=70 {
            let mut changed = grid.clone();
            changed[place] = value;
            if verifier.verify(&changed).passed() {
                found.push((place.0, place.1, value.into()));
            }
        }
    }
    (found.len() == 1).then(|| found[0])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_correction_is_the_one_that_trials_find(
        order in 1..=4_usize,
        seed: u64,
        (shift, step) in (0..2_i64, 0..3_i64),
        typos in prop::collection::vec((any::<prop::sample::Index>(), -2..18_i64), 0..3),
    ) {
        let square = random(order, seed).map_or(Grid::from_fn(2, |_, _| 1).unwrap(), |square| square.into_grid());
        let mut grid = square.map(|cell| i64::from(cell) * step + shift);
        let sum: i64 = grid[0].iter().sum();
        for (at, value) in typos {
            grid.as_mut_slice()[at.index(order * order)] = value;
        }
        for &values in Values::ALL {
            for verifier in [Verifier::new().values(values), Verifier::new().values(values).sum(sum.into()), Verifier::inferring()] {
                prop_assert_eq!(verifier.correction(&grid), by_trial(&verifier, &grid), "{:?}\n{}", verifier, grid);
            }
        }
    }
}

#[test]
fn a_correction_need_not_fit_the_cell_type() {
    let square = generate(16).unwrap();
    let (row, column) = square.position(256).unwrap();
    let bytes = square.map(|cell| cell as u8);
    assert_eq!(Verifier::new().correction(&bytes), Some((row, column, 256)));
    let one = Grid::from_rows([[u64::MAX]]).unwrap();
    assert_eq!(Verifier::new().values(Values::Any).sum(i128::MIN).correction(&one), None);
}

#[cfg(feature = "classroom")]
#[test]
fn a_problem_names_its_wrong_cell_under_all_its_rules() {
    use magic_square::classroom::Problem;

    for (text, expected) in [
        ("8 1 6; 3 5 9; 4 9 2", Some((1, 2, "7"))),
        ("0.8 0.1 0.6; 0.3 0.55 0.7; 0.4 0.9 0.2", Some((1, 1, "0.50"))),
        ("Product = 216\n2 9 12; 36 6 1; 3 5 18", Some((2, 1, "4"))),
        ("Use 3 to 11\n10 3 8; 5 7 9; 6 11 40", Some((2, 2, "4"))),
        ("Use 1 to 12\n18 11 16; 13 15 17; 14 19 2", None),
        ("Sum = 30\n8 1 6; 3 5 9; 4 9 2", None),
        ("Required: pandiagonal\n16 2 3 13; 5 11 10 8; 9 7 6 12; 4 14 15 2", None),
        ("5 5 5; 5 5 5; 5 5 6", None),
        ("8 1 6; 3 5 7; 4 9 2", None),
    ] {
        let found = text.parse::<Problem>().unwrap().verify().unwrap().correction();
        let found = found.map(|(row, column, value)| (row, column, value.to_string()));
        assert_eq!(
            found,
            expected.map(|(row, column, value)| (row, column, value.to_string())),
            "{text}"
        );
    }
}

#[test]
fn is_magic_takes_grids_and_rows_alike() {
    let square = generate_as::<i16>(4).unwrap();
    let grid = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    assert!(is_magic(&square) && is_magic(square.rows()) && is_magic(square.to_rows()));
    assert!(is_magic(std::sync::Arc::new(square)) && !is_magic(&grid) && !is_magic(grid));
    assert!(!is_magic::<u8, Vec<u8>>(Vec::new()));
}

#[test]
fn whole_numbers_that_numpy_saved_as_floats_are_integers() {
    let square = generate(12).unwrap();
    let line = |row: &[u32]| {
        let cells: Vec<_> = row
            .iter()
            .map(|&cell| format!("{:.18e}", f64::from(cell)).replace('e', "e+0"))
            .collect();
        cells.join(" ") + "\n"
    };
    let text: String = square.rows().map(line).collect();
    assert!(text.starts_with("1.440000000000000000e+02 2.000000000000000000e+00"));
    assert_eq!(text.parse(), Ok(square));
}

#[cfg(all(feature = "nalgebra035", feature = "ndarray017"))]
#[test]
fn only_exact_integers_convert_from_floats() {
    for value in
        [0.5, f64::NAN, f64::INFINITY, -f64::INFINITY, 1e300, 2_f64.powi(127), 2_f64.powi(63)]
    {
        assert!(
            Grid::<i64>::try_from(nalgebra::DMatrix::from_element(2, 2, value)).is_err(),
            "{value}"
        );
    }
    let square = generate(4).unwrap();
    assert_eq!(Grid::try_from(square.to_dmatrix::<f64>()).as_ref(), Ok(&*square));
    assert_eq!(Grid::try_from(square.to_array2::<f64>()).as_ref(), Ok(&*square));
    assert!(Grid::<u8>::try_from(ndarray::Array2::<f64>::zeros((2, 3))).is_err());
}

#[test]
fn a_correction_is_named_only_if_it_leaves_no_defect() {
    let any = Verifier::new().values(Values::Any);
    let distinct = Verifier::new().values(Values::Distinct);
    // Changing 9 to 2 makes every line but one diagonal sum to 6.
    let semimagic = Grid::from_rows([[1, 9, 3], [2, 3, 1], [3, 1, 2]]).unwrap();
    assert_eq!(any.correction(&semimagic), None);
    assert_eq!(any.correction(&semimagic.transform(Symmetry::FlipLeftRight)), None);

    // This square is magic, but it has repeats, which no single change removes.
    let square = [[1, 12, 7, 14], [8, 13, 2, 11], [10, 3, 16, 5], [15, 6, 9, 4]];
    let mut square = Grid::from_rows(square).unwrap();
    for (row, column) in [(0, 0), (1, 2), (2, 3), (3, 1)] {
        square[(row, column)] += 1;
    }
    for (place, value) in square.clone().iter().enumerate() {
        let (row, column) = (place / 4, place % 4);
        let mut wrong = square.clone();
        wrong[(row, column)] = 100;
        assert_eq!(any.correction(&wrong), Some((row, column, i128::from(*value))));
        assert_eq!(distinct.correction(&wrong), None);
    }
}
