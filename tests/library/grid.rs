//! Grids, squares and what can be done to them.

use crate::common::{grid, known};
use magic_square::*;

#[test]
fn bad_shapes_are_named() {
    assert_eq!(Grid::<u8>::from_vec(0, vec![]), Err(Error::ZeroOrder));
    assert_eq!(Grid::<u8>::from_rows([[0; 0]; 0]), Err(Error::ZeroOrder));
    assert!(matches!(Grid::from_vec(2, vec![1; 3]), Err(Error::WrongLength { expected: 4, .. })));
    assert!(matches!(Grid::from_vec(usize::MAX, vec![1]), Err(Error::LimitExceeded { .. })));
    assert!(matches!(Grid::from_rows([[1, 2]]), Err(Error::NotSquare { rows: 1, columns: 2, .. })));
    assert!(matches!(Grid::from_rows([&[1][..], &[2, 3]]), Err(Error::RaggedRows { row: 1, .. })));
    assert!(matches!(Grid::from_fn(MAX_ORDER, |_, _| 0), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_column_past_the_edge_does_not_reach_the_next_row() {
    let square = generate(3).unwrap();
    assert_eq!([square.get(0, 3), square.get(3, 0), square.get(2, 1)], [None, None, Some(9)]);
    assert!(std::panic::catch_unwind(|| square[(0, 3)]).is_err());
}

#[test]
fn the_eight_symmetries() {
    let images =
        ["1 2;3 4", "3 1;4 2", "4 3;2 1", "2 4;1 3", "2 1;4 3", "3 4;1 2", "1 3;2 4", "4 2;3 1"];
    for (symmetry, image) in Symmetry::ALL.into_iter().zip(images.map(grid)) {
        assert_eq!(grid(images[0]).transform(symmetry), image);
        assert_eq!(image.frenicle(), grid(images[0]));
        assert!(image.is_equivalent(&grid(images[0])));
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
    }
    assert!(!grid("1 2;3 4").is_equivalent(&grid("1 2;4 3")));
    assert!(!grid("1 1;1 1").is_equivalent(&grid("1")));
    assert_eq!(grid("1 2 1; 0 9 3; 1 2 1").frenicle(), grid("1 0 1; 2 9 2; 1 3 1"), "tied corners");
}

#[test]
fn iterators_run_both_ways() {
    let grid = grid("1 2 3; 4 5 6; 7 8 9");
    assert_eq!((grid.rows().len(), grid.rows().next_back()), (3, Some(&[7, 8, 9][..])));
    assert!(grid.columns().nth(2).unwrap().rev().eq([9, 6, 3]));
    assert_eq!(crate::common::grid("5 1; 5 1").path(), [(0, 1), (1, 1), (0, 0), (1, 0)]);
}

#[test]
fn display_aligns_any_width() {
    let wide = Grid::from_rows([[i64::MIN, 1], [2, 3]]).unwrap().to_string();
    assert_eq!(wide.lines().map(str::len).collect::<Vec<_>>(), [41, 41]);
    assert_eq!(format!("{:3}", grid("1 2; 3 4")), "  1   2\n  3   4");
}

#[test]
fn only_magic_grids_become_squares() {
    let error = MagicSquare::try_from(known("only the anti-diagonal")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the square is not magic: the main diagonal sums to 6, expected 15"
    );
    assert_eq!(MagicSquare::try_from(known("Ramanujan")).unwrap().sum(), 139);
}

#[test]
fn values_change_without_wrapping() {
    let three = generate(3).unwrap();
    let top = three.renumber::<u64>(Progression::new(u64::MAX.into(), -1).unwrap()).unwrap();
    assert_eq!(top.sum(), 3 * (i128::from(u64::MAX) - 4));
    assert_eq!(top.complement().complement(), top);
    assert_eq!(top.complement()[(0, 1)], u64::MAX - 8);
    assert!(top.cast::<i64>().is_err());

    let low = three.renumber::<i8>(Progression::new(-128, 31).unwrap()).unwrap();
    assert_eq!((low.complement()[(0, 1)], low.cast::<i64>().unwrap()[(0, 1)]), (120, -128));
    assert!(low.cast::<u64>().unwrap_err().to_string().ends_with("i8 would hold it"));
    assert!(three.renumber::<i8>(Progression::new(-128, 32).unwrap()).is_err());
    assert!(three.renumber::<i64>(Progression::new(i128::MAX, i128::MAX).unwrap()).is_err());
    assert!(Progression::new(1, 0).is_err());
}

#[test]
fn a_sum_is_reached_when_the_integers_allow_it() {
    for (n, sum) in (3..9).flat_map(|n| (-40..40).map(move |sum| (n, sum))) {
        let reachable = (sum - magic_constant(n).unwrap()) % n as i128 == 0;
        let square = Progression::with_sum(n, sum, 1).and_then(|p| generate(n)?.renumber::<i32>(p));
        assert_eq!(square.ok().map(|square| square.sum()), reachable.then_some(sum));
    }
    assert_eq!(Progression::with_sum(3, 0, 5), Progression::new(-20, 5));
    assert!(Progression::with_sum(3, i128::MIN, 1).is_err());
}
