//! Writing squares, and reading back what earlier releases wrote.

use crate::common::{data, grid, known, seeded, text_formats};
use magic_square::*;
use proptest::prelude::*;

fn saved(name: &str) -> String {
    std::fs::read_to_string(data("saved/v1").join(name)).unwrap()
}

fn saved_grid() -> Grid<i64> {
    grid("-9223372036854775808 1 0; 30 -5 7; 4 9 9223372036854775807")
}

fn saved_puzzle() -> Puzzle {
    Puzzle::from_rows([[None, Some(-10), None], [None; 3], [Some(4), None, Some(200)]]).unwrap()
}

#[test]
fn saved_files_still_open() {
    for format in text_formats() {
        assert_eq!(saved(&format!("square.{format}")).parse(), generate(4));
        assert_eq!(saved(&format!("grid.{format}")).parse(), Ok(saved_grid()));
        assert_eq!(saved(&format!("puzzle.{format}")).parse(), Ok(saved_puzzle()));
    }
    assert_eq!(include_str!("../data/saved/v2/worked.txt").parse(), generate(3));
}

#[test]
fn the_bytes_of_each_format_stay_the_same() {
    for format in text_formats() {
        let writer = Writer::new(format);
        assert_eq!(writer.render(&generate(4).unwrap()), Ok(saved(&format!("square.{format}"))));
        assert_eq!(writer.render(&saved_grid()), Ok(saved(&format!("grid.{format}"))));
        assert_eq!(writer.render(&saved_puzzle()), Ok(saved(&format!("puzzle.{format}"))));
    }
    assert_eq!(saved("grid.table"), format!("{}\n", saved_grid()));
    assert_eq!(saved("puzzle.table"), format!("{}\n", saved_puzzle()));
}

#[cfg(feature = "serde")]
#[test]
fn the_serde_form_is_the_saved_json_and_is_checked() {
    use serde_json::{from_str, to_string};

    assert_eq!(from_str::<MagicSquare>(&saved("square.json")).ok(), generate(4).ok());
    assert_eq!(from_str::<Grid<i64>>(&saved("grid.json")).unwrap(), saved_grid());
    assert_eq!(from_str::<Puzzle>(&saved("puzzle.json")).unwrap(), saved_puzzle());
    assert_eq!(to_string(&generate(4).unwrap()).unwrap() + "\n", saved("square.json"));
    assert_eq!(to_string(&saved_grid()).unwrap() + "\n", saved("grid.json"));
    assert_eq!(to_string(&saved_puzzle()).unwrap() + "\n", saved("puzzle.json"));

    for bad in ["[]", "[[]]", "[[1,2]]", "[[1,2],[3]]", "[[1.5]]", "[1]"] {
        assert!(from_str::<Grid>(bad).is_err() && from_str::<Puzzle>(bad).is_err(), "{bad}");
    }
    assert!(
        from_str::<MagicSquare>("[[1,2],[3,4]]").unwrap_err().to_string().contains("not magic")
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_text_format_reads_back(
        (n, cells) in (2..7_usize).prop_flat_map(|n| {
            let cell = prop_oneof![-1..4_i64, 100..1000_i64, any::<i64>()];
            (Just(n), prop::collection::vec(prop::option::of(cell), n * n))
        }),
    ) {
        let grid = Grid::from_vec(n, cells.iter().map(|cell| cell.unwrap_or(2)).collect()).unwrap();
        let unsigned = Grid::from_fn(n, |r, c| grid[(r, c)] as u64).unwrap();
        let puzzle = Puzzle::from_vec(n, cells).unwrap();
        for writer in text_formats().map(Writer::new) {
            prop_assert_eq!(&writer.render(&grid).unwrap().parse::<Grid<i64>>().unwrap(), &grid);
            prop_assert_eq!(&writer.render(&unsigned).unwrap().parse::<Grid<u64>>().unwrap(), &unsigned);
            prop_assert_eq!(&writer.render(&puzzle).unwrap().parse::<Puzzle>().unwrap(), &puzzle);
        }
    }
}

#[test]
fn a_lazy_square_is_written_as_the_stored_one() {
    let progression = Progression::new(50, -7).unwrap();
    for (format, n) in Format::ALL.iter().flat_map(|&format| [1, 6, 150].map(|n| (format, n))) {
        let (writer, lazy) =
            (Writer::new(format).path(true).sums(true), LazySquare::new(n).unwrap());
        let text = writer.render(&lazy).unwrap();
        assert_eq!(writer.render(&generate(n).unwrap()).unwrap(), text);
        assert!(format == Format::Svg || text.parse() == generate(n));
        let renumbered = generate(n).unwrap().renumber::<i32>(progression).unwrap();
        assert_eq!(writer.render(&renumbered), writer.renumber(progression).render(&lazy));
    }
}

#[test]
fn the_largest_order_starts_at_once() {
    for format in text_formats() {
        let mut start = [0; 100];
        let result =
            Writer::new(format).write(&LazySquare::new(MAX_ORDER).unwrap(), &mut start[..]);
        assert_eq!(result.unwrap_err().kind(), std::io::ErrorKind::WriteZero);
        assert!(!start.contains(&0));
    }
}

#[test]
fn impossible_requests_are_errors() {
    let (square, plain) = (generate(3).unwrap(), || Writer::new(Format::Plain));
    assert_eq!(Writer::new(Format::Json).rows(1..2).render(&square).unwrap(), "[[3,5,7]]\n");
    assert!(matches!(plain().rows(0..4).render(&square), Err(Error::RowOutOfRange { row: 3, .. })));
    assert!(plain().rows(1..1).render(&square).is_err());
    assert!(Writer::new(Format::Svg).rows(0..2).render(&square).is_err());
    assert!(Writer::new(Format::Svg).render(&LazySquare::new(1001).unwrap()).is_err());
    for (start, step) in
        [(u64::MAX.into(), 1), (-1, 1 << 61), (i64::MIN.into(), -1), (1, i128::MAX)]
    {
        assert!(plain().renumber(Progression::new(start, step).unwrap()).render(&square).is_err());
    }
}

#[test]
fn svg_shows_what_is_asked_for() {
    let (svg, wrong) = (Writer::new(Format::Svg), known("only the middle row"));
    let counts = |text: String| {
        ["<text", "<rect", "<polyline", "\"wrong\""].map(|tag| text.matches(tag).count())
    };
    assert_eq!(counts(svg.render(&wrong).unwrap()), [9, 2, 0, 0]);
    let all = svg.shading(true).path(true).sums(true);
    assert_eq!(counts(all.render(&wrong).unwrap()), [17, 11, 1, 2]);
    assert_eq!(counts(all.render(&Puzzle::blank(3).unwrap()).unwrap()), [0, 2, 1, 0]);
    let picture = all.render(&generate(3).unwrap()).unwrap();
    assert!(picture.contains("points=\"126,30 174,126 78,78 "), "the path starts at 1, 2, 3");
}
