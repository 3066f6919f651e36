//! Squares as Rust collections.

use std::rc::Rc;
use std::sync::Arc;

use magic_square::*;

#[test]
fn lines_and_cells() {
    let square = generate(3).unwrap();
    assert!((&square).into_iter().eq(square.as_slice()));
    assert_eq!((square.row(2), square.row(3)), (Some(&[4, 9, 2][..]), None));
    let line = |line| square.line(line).map(Vec::from_iter);
    assert_eq!(line(Line::Row(1)), Some(vec![3, 5, 7]));
    assert_eq!(line(Line::Column(2)), Some(vec![6, 7, 2]));
    assert_eq!(line(Line::MainDiagonal), Some(vec![8, 5, 2]));
    assert_eq!([line(Line::Row(3)), line(Line::Column(usize::MAX))], [None, None]);
    assert!(generate(1).unwrap().line(Line::AntiDiagonal).unwrap().eq([1]));

    let mut grid = square.into_grid();
    *grid.get_mut(0, 2).unwrap() = 60;
    assert!(grid.get_mut(0, 3).is_none() && grid.swap_rows(0, 3).is_err());
    assert!(grid.swap_columns(usize::MAX, 0).is_err());
    let report = Verifier::new().verify(&grid);
    assert_eq!(report.line_sums().len(), 8);
    for (line, sum) in report.line_sums() {
        assert_eq!(grid.line(line).unwrap().sum::<u32>(), sum as u32);
    }
    assert_eq!(Grid::<u8>::try_from([[0; 0]; 0]), Err(Error::ZeroOrder));
}

#[test]
fn each_symmetry_moves_each_cell() {
    for n in [1, 2, 15, 16, 17, 35] {
        let grid = Grid::from_fn(n, |row, column| row * n + column).unwrap();
        let last = n - 1;
        for (symmetry, moved) in Symmetry::ALL.into_iter().zip(0..) {
            let expected = Grid::from_fn(n, |r, c| {
                let (up, left) = (last - r, last - c);
                grid[[
                    (r, c),
                    (left, r),
                    (up, left),
                    (c, up),
                    (r, left),
                    (up, c),
                    (c, r),
                    (left, up),
                ][moved]]
            });
            assert_eq!(Ok(grid.transform(symmetry)), expected, "{symmetry} {n}");
        }
    }
}

/// Walking through the cells would take minutes.
#[test]
fn iterators_skip_from_both_ends() {
    let n = 4_000_000_001;
    let square = LazySquare::new(n).unwrap();
    let row = square.rows().last().unwrap();
    assert_eq!((square.rows().count(), row.clone().count()), (n, n));
    assert_eq!(row.clone().last(), square.get(n - 1, n - 1));
    assert_eq!(row.clone().nth_back(n - 2), square.get(n - 1, 1));
}

#[test]
fn display_takes_the_flags_of_integers() {
    let puzzle: Puzzle = "1 .\n-20 3".parse().unwrap();
    assert_eq!(format!("{puzzle:04}"), "0001    .\n-020 0003");
    assert_eq!(format!("{puzzle:*^+5}"), "*+1** **.**\n*-20* *+3**");
    assert_eq!(format!("{:+}", LazySquare::new(4).unwrap()), format!("{:+}", generate(4).unwrap()));
    assert!(puzzle.rows().eq([[Some(1), None], [Some(-20), Some(3)]]));
}

#[test]
fn methods_work_behind_shared_pointers() {
    fn built(method: impl Construction) -> MagicSquare {
        method.build(6).unwrap()
    }
    let shared: Arc<dyn Construction + Send + Sync> = Arc::new(Lux);
    assert_eq!(format!("{shared:?}"), "Construction(\"lux\")");
    assert_eq!(built(shared), built(Rc::new(Lux)));
    assert!(construction("x").unwrap_err().to_string().starts_with("unknown method"));
}

#[cfg(feature = "serde")]
#[test]
fn enums_are_stored_by_name() {
    let all = (Property::MostPerfect, Symmetry::Rotate90, Format::Csv, Values::Any);
    let saved = include_str!("../data/saved/v2/enums.json").trim_end();
    assert_eq!(serde_json::to_string(&all).unwrap(), saved);
    assert_eq!(serde_json::from_str::<(Property, Symmetry, Format, Values)>(saved).unwrap(), all);
    assert!(serde_json::from_str::<Property>("\"perfect\"").is_err());
}
