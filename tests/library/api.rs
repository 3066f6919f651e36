//! Promises that no single function shows: auto traits and allocations.

use std::fmt::Debug;
use std::hash::Hash;
use std::hint::black_box;
use std::panic::{RefUnwindSafe, UnwindSafe};

use allocation_counter::measure;
use magic_square::iter::*;
use magic_square::*;

// These are checked by the compiler.
const _: () = {
    const fn shared<T: Send + Sync + Unpin + Debug>() {}
    const fn plain<T: Send + Sync + Unpin + Debug + Clone + UnwindSafe + RefUnwindSafe>() {}
    const fn value<T: Send + Sync + Unpin + Debug + Clone + UnwindSafe + Eq + Hash>() {}
    const fn error<T: std::error::Error + Clone + Eq + 'static>() {}

    value::<(Grid, MagicSquare<i64>, Puzzle, Progression, Line, Symmetry, Property)>();
    value::<(Verifier, Values, Report, Defect, Reader, Writer, Format)>();
    value::<(Siamese, YangHui, DoublyEven, Strachey, StracheyCentered, Lux, Lozenge)>();
    value::<(Pandiagonal, Ultramagic, MostPerfect, Concentric, Product, Multimagic)>();
    plain::<(LazySquare, LazyRows, LazyRow, Rows<u8>, Columns<u8>, Column<u8>)>();
    plain::<(RowVerifier, Parsed, Error)>();
    value::<(Hint, Step, Determinant, Franklin)>();
    plain::<(Steps, Cells<u8>, LineCells<u8>, LineSums)>();
    #[cfg(feature = "cubes")]
    {
        value::<(cubes::Cube, cubes::MagicCube, cubes::Report, cubes::Line, cubes::Property)>();
        plain::<(cubes::LazyCube, cubes::LazyLayer, cubes::Layers<u8>)>();
    }
    error::<Error>();
    shared::<Error>();
    value::<(Outcome, Obstacle, Budget)>();
    shared::<(Solver, Completions)>();
};

#[test]
fn generate_allocates_only_the_cells() {
    for n in (3..=18).chain([501, 502, 504]) {
        let used = measure(|| drop(black_box(generate(n))));
        assert_eq!((used.count_total, used.bytes_total), (1, 4 * (n * n) as u64), "order {n}");
    }
}

#[test]
fn look_ups_and_fills_allocate_nothing() {
    let orders = [24, 25, 26, 32];
    for method in constructions() {
        assert!(orders.iter().any(|&n| method.supports(n)), "{method:?}");
        for n in orders.into_iter().filter(|&n| method.supports(n)) {
            let lazy = method.lazy(n).unwrap();
            let mut cells = vec![0_u32; lazy.order() * lazy.order()];
            let used = measure(|| {
                black_box((lazy.get(3, 4).unwrap(), lazy.position(77).unwrap()));
                lazy.fill(black_box(&mut cells)).unwrap();
            });
            assert_eq!(used.count_total, 0, "{method:?} at order {n}");
        }
    }
}
