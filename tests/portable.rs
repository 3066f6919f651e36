//! Checks that hold at any pointer width. `.ci/portability` also runs this on wasm32, which is why
//! it is a plain program.

use magic_square::*;

fn lazy_squares_reach_the_largest_order() {
    let square = LazySquare::new(4_000_000_001).unwrap();
    assert_eq!(square.get(4_000_000_000, 2_000_000_000), Some(16_000_000_008_000_000_001));
    assert_eq!(square.sum(), 32_000_000_024_000_000_008_000_000_001);
    for method in constructions() {
        // Every method reaches at least one of the large orders, and one of the others.
        let squares = |orders: &mut dyn Iterator<Item = usize>| {
            let orders = orders.filter(|&n| method.supports(n));
            let squares: Vec<LazySquare> = orders.map(|n| method.lazy(n).unwrap()).collect();
            assert!(!squares.is_empty(), "{}", method.name());
            squares
        };
        for lazy in
            squares(&mut (MAX_ORDER - 7..=MAX_ORDER).chain([65_521 * 65_521, 1621 * 1621 * 1621]))
        {
            let place = (lazy.order() - 1, lazy.order() / 3);
            assert_eq!(lazy.position(lazy.get(place.0, place.1).unwrap()), Some(place));
        }
        for lazy in squares(&mut (65_536..65_540).chain([257 * 257, 41 * 41 * 41])) {
            let mut row = vec![0_u64; lazy.order()];
            lazy.fill_row(65_535, &mut row).unwrap();
            assert_eq!(row.into_iter().map(i128::from).sum::<i128>(), lazy.sum());
        }
    }
}

fn sizes_that_overflow_are_errors() {
    assert!(matches!(generate(65_536), Err(Error::CellOverflow { .. })));
    assert!(matches!(generate_as::<u64>(MAX_ORDER), Err(Error::OutOfMemory { .. })));
    assert!(matches!(Puzzle::blank(MAX_ORDER), Err(Error::OutOfMemory { .. })));
    assert!(matches!(Verifier::new().stream::<u64>(MAX_ORDER), Err(Error::OutOfMemory { .. })));
    // 65,536² wraps to 0 in 32 bits.
    assert!(matches!(Grid::<u8>::from_vec(65_536, vec![]), Err(Error::WrongLength { .. })));
    let lazy = LazySquare::new(65_536).unwrap();
    assert!(matches!(lazy.fill::<u64>(&mut []), Err(Error::WrongLength { .. })));
    if usize::BITS == 32 {
        assert!(matches!(lazy.to_square::<u64>(), Err(Error::OutOfMemory { .. })));
        assert!(matches!(lazy.to_square::<usize>(), Err(Error::CellOverflow { .. })));
        assert!(matches!(generate(65_535), Err(Error::OutOfMemory { .. })));
    }
    // Nor may a cell wrap into range as an index.
    let mut grid = generate_as::<u64>(3).unwrap().into_grid();
    grid[(1, 1)] += 1 << 37;
    assert!(!grid.has(Property::Normal));
}

/// A release may change this digest, but it is the same on every platform.
fn a_seed_gives_one_answer() {
    let solver = Solver::new().seed(1514);
    let (puzzle, solution) = solver.puzzle(6, None).unwrap();
    let mut loose = puzzle.clone();
    solution.path()[..18].iter().for_each(|&place| loose[place] = None);
    let solved = solver.solve(&loose).unwrap().into_square().unwrap();
    let text = format!("{puzzle}{solved}{}{}", random(40, 7).unwrap(), antimagic(9).unwrap());
    let digest =
        text.bytes().fold(0_u64, |digest, byte| digest.wrapping_mul(1_000_003) ^ u64::from(byte));
    assert_eq!(digest, 3_237_988_468_566_930_506);
}

fn main() {
    // Test runners ask a program for the names of its tests, and this one has none.
    if std::env::args().any(|argument| argument == "--list") {
        return;
    }
    lazy_squares_reach_the_largest_order();
    sizes_that_overflow_are_errors();
    a_seed_gives_one_answer();
}
