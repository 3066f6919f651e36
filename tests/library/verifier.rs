//! The verifier, against a slow and obvious twin.

use std::collections::BTreeSet;

use crate::common::{grid, known, seeded};
use magic_square::*;
use proptest::prelude::*;

fn messages(report: &Report) -> Vec<String> {
    report.defects().iter().map(Defect::to_string).collect()
}

/// Holds every form of the verifier to the definition.
fn check<T: Value>(grid: &Grid<T>) {
    let n = grid.order();
    let at = |r, c| grid[(r, c)].to_i128().unwrap();
    let rows: Vec<i128> = (0..n).map(|r| (0..n).map(|c| at(r, c)).sum()).collect();
    let columns: Vec<i128> = (0..n).map(|c| (0..n).map(|r| at(r, c)).sum()).collect();
    let diagonals = [(0..n).map(|i| at(i, i)).sum(), (0..n).map(|i| at(i, n - 1 - i)).sum()];
    let magic = rows.iter().chain(&columns).chain(&diagonals).all(|&sum| sum == rows[0]);
    let set: BTreeSet<i128> = grid.as_slice().iter().map(|v| v.to_i128().unwrap()).collect();
    let (distinct, normal) = (set.len() == n * n, set.into_iter().eq(1..=(n * n) as i128));
    assert_eq!([grid.has(Property::Normal), grid.has(Property::Distinct)], [normal, distinct]);

    for (values, allowed) in
        [(Values::Normal, normal), (Values::Distinct, distinct), (Values::Any, true)]
    {
        let verifier = Verifier::new().values(values);
        let report = verifier.verify(grid);
        assert_eq!((report.row_sums(), report.column_sums()), (&rows[..], &columns[..]));
        assert_eq!((report.diagonal_sums(), report.order()), (diagonals, n));
        assert_eq!(report.passed(), magic && allowed);
        let only_sums = report.defects().iter().all(|d| matches!(d, Defect::WrongSum { .. }));
        assert_eq!(only_sums, allowed);

        let mut stream = verifier.stream(n).unwrap();
        grid.rows().for_each(|row| stream.push_row(row).unwrap());
        assert_eq!(stream.finish().unwrap(), report);
        #[cfg(feature = "rayon")]
        assert_eq!(verifier.par_verify(grid), report);
    }
}

fn check_extremes<T: Value>(n: usize, picks: &[u8]) {
    let (min, max, one) = (T::min_value(), T::max_value(), T::one());
    let choices = [min, max, min + one, max - one, T::zero(), one, max >> 1, max >> 3];
    let cell = |r, c| choices[usize::from(picks[(r * n + c) % picks.len()])];
    check(&Grid::from_fn(n, cell).unwrap());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn sums_are_exact_for_every_type(n in 1..70_usize, picks in prop::collection::vec(0..8_u8, 1..99)) {
        for_each_cell_type!(check_extremes(n, &picks));
        for_each_cell_type!(check_extremes(n, &picks[..1]));
    }

    #[test]
    fn one_wrong_cell_blames_its_own_lines(n in 4..60_usize, at: usize, change in 1..5000_i64, down: bool) {
        let mut grid = generate_as::<i64>(n).unwrap().into_grid();
        check(&grid);
        let (r, c) = (at / n % n, at % n);
        grid[(r, c)] += if down { -change } else { change };
        check(&grid);
        let mut lines = vec![Line::Row(r), Line::Column(c)];
        lines.extend((r == c).then_some(Line::MainDiagonal));
        lines.extend((r + c == n - 1).then_some(Line::AntiDiagonal));
        let report = Verifier::new().values(Values::Any).verify(&grid);
        let blamed = report.defects().iter().map(|defect| match defect {
            Defect::WrongSum { line, .. } => *line,
            other => panic!("{other}"),
        });
        prop_assert_eq!(blamed.collect::<Vec<_>>(), lines);
    }

    #[test]
    fn any_swap_is_caught(n in 3..60_usize, from: usize, distance: usize) {
        let mut grid = generate(n).unwrap().into_grid();
        let from = from % (n * n);
        grid.as_mut_slice().swap(from, (from + 1 + distance % (n * n - 1)) % (n * n));
        check(&grid);
        prop_assert!(!Verifier::new().verify(&grid).passed());
    }
}

#[test]
fn no_grid_of_noise_fools_it() {
    proptest!(seeded(100), |(n in 1..=12_usize, cells in proptest::collection::vec(any::<i8>(), 144))| {
        check(&Grid::from_vec(n, cells[..n * n].to_vec()).unwrap());
    });
}

#[test]
fn large_squares_take_the_bit_set() {
    let mut grid = generate_as::<i32>(1450).unwrap().into_grid();
    assert!(Verifier::new().verify(&grid).passed() && grid.has(Property::Normal));
    for (at, value) in [(0, -5), (777_777, 1), (1450 * 1450 - 1, i32::MAX)] {
        let right = std::mem::replace(&mut grid.as_mut_slice()[at], value);
        assert!(!grid.has(Property::Normal));
        grid.as_mut_slice()[at] = right;
    }
}

#[test]
fn near_misses_are_caught() {
    for fields in crate::common::table("squares.tsv") {
        match crate::common::try_grid::<i64>(&fields[2]) {
            Some(grid) => check(&grid),
            None => check(&crate::common::try_grid::<u64>(&fields[2]).unwrap()),
        }
    }
}

#[test]
fn defects_are_put_in_words() {
    let report = Verifier::new().verify(&grid("8 1 6; 3 5 7; 0 8 10"));
    let expected = [
        "row 3 sums to 18, expected 15",
        "column 1 sums to 11, expected 15",
        "column 2 sums to 14, expected 15",
        "column 3 sums to 23, expected 15",
        "the main diagonal sums to 23, expected 15",
        "the anti-diagonal sums to 11, expected 15",
        "0 is outside 1 to 9",
        "10 is outside 1 to 9",
        "8 appears more than once",
        "2 is missing",
        "4 is missing",
        "9 is missing",
    ];
    assert_eq!(messages(&report), expected);
    assert!(!report.is_truncated());
}

#[test]
fn the_expected_sum_is_given_or_constant_or_commonest() {
    let any = Verifier::new().values(Values::Any);
    let shifted = known("magic but not 1 to 9");
    assert_eq!(Verifier::new().verify(&shifted).expected_sum(), 15);
    assert_eq!(any.verify(&shifted).expected_sum(), 18);
    assert_eq!(
        any.clone().sum(19).verify(&shifted).to_string(),
        "every line sums to 18, expected 19"
    );
    assert_eq!(any.verify(&grid("9 1 6; 3 5 7; 4 9 2")).expected_sum(), 15);
    assert_eq!(any.verify(&known("Antimagic 4x4")).expected_sum(), 35, "a tie goes to row 1");
}

#[test]
fn values_have_names() {
    assert!(Values::ALL.iter().map(Values::to_string).eq(["normal", "distinct", "any"]));
}

#[test]
fn defect_lists_stay_short() {
    let grid = Grid::from_fn(300, |r, c| (r as i32 - 150) * 7 + c as i32).unwrap();
    check(&grid);
    let report = Verifier::new().verify(&grid);
    assert_eq!((report.defects().len(), report.is_truncated()), (5 * 32 + 2, true));
    assert!(report.to_string().ends_with("and more defects of the same kinds"));

    // Only the missing values are too many here.
    for (lost, truncated) in [(32, false), (33, true)] {
        let mut grid = generate(8).unwrap().into_grid();
        grid.as_mut_slice()[..lost].fill(0);
        assert_eq!(Verifier::new().verify(&grid).is_truncated(), truncated);
    }
}

#[test]
fn a_stream_takes_exactly_n_rows_of_n() {
    let mut stream = Verifier::new().stream::<u8>(2).unwrap();
    assert!(matches!(stream.push_row(&[1]), Err(Error::RaggedRows { row: 0, found: 1, .. })));
    stream.push_row(&[1, 2]).unwrap();
    assert!(format!("{stream:?}").contains("rows: 1"));
    assert!(matches!(stream.clone().finish(), Err(Error::NotSquare { rows: 1, .. })));
    stream.push_row(&[3, 4]).unwrap();
    assert!(matches!(stream.push_row(&[5, 6]), Err(Error::RowOutOfRange { .. })));
    assert!(matches!(Verifier::new().stream::<u8>(0), Err(Error::ZeroOrder)));
    assert!(matches!(Verifier::new().stream::<u64>(MAX_ORDER), Err(Error::OutOfMemory { .. })));
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Streamed rows are marked in bands, and in chains where values count up along a slant.
    #[test]
    fn a_large_streamed_square_gets_the_same_report(
        n in 65..110_usize,
        symmetry in prop::sample::select(Symmetry::ALL.to_vec()),
        shift in prop::sample::select(vec![0, 0, 0, -40, 40, 27_000]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), -2..12_000_i16), 0..4),
        copies_a_band: bool,
    ) {
        let mut grid = generate_as::<i16>(n).unwrap().transform(symmetry).map(|cell| cell.wrapping_add(shift));
        if copies_a_band {
            grid.as_mut_slice().copy_within(..32 * n, 32 * n);
        }
        for (at, value) in damage {
            *at.get_mut(grid.as_mut_slice()) = value;
        }
        let mut streamed = Verifier::new().stream(n).unwrap();
        for row in grid.rows() {
            streamed.push_row(row).unwrap();
        }
        prop_assert_eq!(streamed.finish().unwrap(), Verifier::new().verify(&grid));
    }
}

#[test]
fn setting_the_values_ends_the_inference() {
    let repeat = Grid::from_rows([[8, 1, 6], [3, 5, 7], [4, 9, 9]]).unwrap();
    let names_missing =
        |verifier: Verifier| verifier.verify(&repeat).to_string().contains("2 is missing");
    assert!(names_missing(Verifier::inferring()));
    assert!(!names_missing(Verifier::inferring().values(Values::Distinct)));
}

#[test]
fn a_defect_is_described_in_other_numbers() {
    let report =
        Verifier::new().verify(&Grid::from_rows([[8, 1, 6], [3, 5, 9], [4, 9, 2]]).unwrap());
    let text = report.defects()[0].describe(|count| format!("{count}/4"));
    assert_eq!(text, "row 2 sums to 17/4, expected 15/4");
}

#[test]
fn a_report_with_too_many_repeats_says_that_it_is_truncated() {
    let latin = Grid::from_fn(35, |row, column| (2 * row + column) % 35).unwrap();
    let report = Verifier::new().values(Values::Distinct).verify(&latin);
    assert_eq!((report.defects().len(), report.is_truncated()), (32, true));
}

/// The stream marks a slanting run of 32 consecutive values at once. These grids almost have such runs.
#[test]
fn streamed_runs_of_consecutive_values_hide_no_defect() {
    fn check<T: Value>(grid: &Grid<T>) {
        let mut stream = Verifier::new().stream(grid.order()).unwrap();
        for row in grid.rows() {
            stream.push_row(row).unwrap();
        }
        assert_eq!(messages(&stream.finish().unwrap()), messages(&Verifier::new().verify(grid)));
    }
    // Two cells of one run are wrong in the same bit.
    let mut twice = Grid::from_fn(96, |row, column| (96 * column + row + 1) as u32).unwrap();
    twice[(5, 50)] ^= 1 << 20;
    twice[(6, 50)] ^= 1 << 20;
    check(&twice);
    // Column 23 shows that runs go straight down, and the run in column 35 wraps around from 255 to 0.
    let cell = |row: usize, column: usize| match column {
        23 => (100 + row % 32) as u8,
        35 => (240 + row % 32) as u8,
        _ => 200,
    };
    check(&Grid::from_fn(70, cell).unwrap());
}
