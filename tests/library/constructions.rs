//! The six basic methods and the lazy square.

use crate::common::{seeded, table, try_grid};
use crate::textbook;
use magic_square::*;
use proptest::prelude::*;
use sha2::{Digest, Sha256};

fn plain_digest(squares: impl IntoIterator<Item = Grid<u64>>) -> String {
    let mut hash = Sha256::new();
    for square in squares {
        for row in square.rows() {
            hash.update(row.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n");
        }
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn methods_give_the_published_cells() {
    for fields in table("methods.tsv") {
        let symmetry = match &*fields[1] {
            "-" => Symmetry::Identity,
            "transposed" => Symmetry::Transpose,
            _ => Symmetry::FlipLeftRight,
        };
        let square = construction(&fields[0]).unwrap().build(fields[2].parse().unwrap()).unwrap();
        assert_eq!(Some(square.transform(symmetry).into_grid()), try_grid(&fields[3]));
    }
}

#[test]
fn generate_equals_octave() {
    for fields in table("octave-sha256.tsv") {
        let square = generate_as(fields[0].parse().unwrap()).unwrap();
        assert_eq!(plain_digest([square.into_grid()]), fields[1], "order {}", fields[0]);
    }
}

fn was_in_first_release(method: &str, order: usize) -> bool {
    match method {
        "ultramagic" => order % 2 == 1,
        "bimagic" => [8, 9, 16, 25, 49, 121].contains(&order),
        "trimagic" => order == 125,
        "franklin" => false,
        _ => true,
    }
}

#[test]
fn the_later_orders_keep_their_cells() {
    let digests = [("franklin", 64), ("ultramagic", 64), ("bimagic", 1024), ("trimagic", 1024)]
        .map(|(name, last)| {
            // The squares of primes are reached at every size.
            let is_later =
                |&n: &usize| !was_in_first_release(name, n) && (n <= 128 || n % 2 == 0 || n == 729);
            let lazy = (1..=last)
                .filter(is_later)
                .filter_map(|n| construction(name).unwrap().lazy(n).ok());
            let rows = lazy.map(|square| {
                Grid::from_fn(8, |r, c| square.get(r * square.order() / 8, c).unwrap()).unwrap()
            });
            plain_digest(rows)[..12].to_owned()
        });
    assert_eq!(digests, ["37dd4d837e1b", "e5372b5342e7", "e0217c5096ad", "6f264489b642"]);
    assert_eq!(Multimagic::new(6).unwrap().lazy(4096).unwrap().get(4094, 1365), Some(7_412_314));
}

/// The cells of a direct method are API. These digests never change.
#[test]
fn the_special_methods_keep_their_cells() {
    let digests = [
        "lozenge",
        "pandiagonal",
        "ultramagic",
        "most-perfect",
        "concentric",
        "product",
        "bimagic",
        "trimagic",
    ]
    .map(|name| {
        let lazy = (1..=125).filter(|&n| was_in_first_release(name, n));
        let lazy = lazy.filter_map(|n| construction(name).unwrap().lazy(n).ok());
        plain_digest(lazy.map(|square| square.to_square().unwrap().into_grid()))[..12].to_owned()
    });
    assert_eq!(
        digests,
        [
            "568101597101",
            "478fb05c42a6",
            "bee8b72ee336",
            "8a9ea35f46d4",
            "f5743f2697d0",
            "db3d4009c39a",
            "60c25787990d",
            "caa3e5987c0c"
        ]
    );
    assert_eq!(plain_digest((3..=26).map(|n| multiplicative(n).unwrap()))[..12], *"5ff5b3207de5");
}

#[test]
fn the_other_multimagic_degrees_keep_their_cells() {
    for (degree, base, cell) in [
        (1, 11, 38),
        (4, 7, 2_405_931),
        (5, 11, 11_788_680_755),
        (6, 13, 8_957_665_657_909),
        (7, 23, 4_329_117_897_465_576_128),
    ] {
        let n = usize::pow(base, degree);
        assert_eq!(Multimagic::new(degree).unwrap().lazy(n).unwrap().get(n - 2, n / 3), Some(cell));
    }
}

fn kernels_give<T: Value>(lazy: &LazySquare, expected: &[u64]) {
    let n = lazy.order();
    let Some(expected) = expected.iter().map(|&v| T::from(v)).collect::<Option<Vec<T>>>() else {
        assert!(matches!(lazy.to_square::<T>(), Err(Error::CellOverflow { .. })));
        return;
    };
    let expected = Grid::from_vec(n, expected).unwrap();
    assert_eq!(*lazy.to_square::<T>().unwrap(), expected, "{lazy:?}");

    let mut cells = vec![T::max_value(); n * n];
    lazy.fill_column_major(&mut cells).unwrap();
    assert_eq!(cells, expected.transform(Symmetry::Transpose).into_vec(), "{lazy:?}");
    for (r, row) in cells.chunks_mut(n).enumerate() {
        lazy.fill_row(r, row).unwrap();
    }
    assert_eq!(cells, expected.as_slice(), "{lazy:?}");
}

#[test]
fn closed_forms_and_kernels_equal_the_textbook() {
    for name in textbook::NAMES {
        let method = construction(name).unwrap();
        for n in (1..=70).chain(181..=184).chain(253..=258).filter(|&n| method.supports(n)) {
            let expected: Vec<u64> =
                textbook::by_name(method.name())(n).into_iter().map(u64::from).collect();
            let lazy = method.lazy(n).unwrap();
            assert!(lazy.rows().flatten().eq(expected.iter().copied()), "{lazy:?}");
            for_each_cell_type!(kernels_give(&lazy, &expected));
        }
    }
}

#[test]
fn every_method_agrees_with_itself() {
    for method in constructions() {
        for lazy in
            (1..=50).chain([81, 125, 128, 210, 289, 343]).filter_map(|n| method.lazy(n).ok())
        {
            let (n, cells) = (lazy.order(), lazy.rows().flatten().collect::<Vec<_>>());
            for (at, &value) in cells.iter().enumerate() {
                assert_eq!(lazy.position(value), Some((at / n, at % n)), "{lazy:?}");
            }
            for_each_cell_type!(kernels_give(&lazy, &cells));
            let square = method.build(n).unwrap();
            assert!(Verifier::new().sum(square.sum()).verify(&square).passed(), "{lazy:?}");
            assert_eq!(Some(lazy.sum()), magic_constant(n));
        }
    }
}

/// A product paints its lines out of order once they are so long that no stroke reaches the next.
#[test]
fn products_with_short_and_long_lines_keep_their_cells() {
    for lazy in (96..=200).filter_map(|n| Product.lazy(n).ok()) {
        let cells: Vec<_> = lazy.rows().flatten().collect();
        kernels_give::<u16>(&lazy, &cells);
    }
}

fn greatest_up_to(method: &dyn Construction, order: usize) -> Option<LazySquare> {
    match method.lazy(order) {
        Err(Error::UnsupportedOrder { nearest, .. } | Error::NoSuchSquare { nearest, .. }) => {
            Some(method.lazy(nearest[0]).unwrap())
        }
        other => other.ok(),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn position_inverts_get_at_any_order(
        order in prop_oneof![1..=MAX_ORDER, MAX_ORDER - 8..=MAX_ORDER],
        places in any::<[(usize, usize); 4]>(),
    ) {
        for method in constructions() {
            let lazy = greatest_up_to(method, order).unwrap();
            let n = lazy.order();
            for (r, c) in places.into_iter().chain([(0, 0), (n - 1, n - 1), (n / 2, n / 2)]) {
                let value = lazy.get(r % n, c % n).unwrap();
                prop_assert_eq!(lazy.position(value), Some((r % n, c % n)), "{:?}", lazy);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn rows_past_32_bits_have_the_magic_sum(order in 65_536..200_000_usize, row in any::<usize>()) {
        for method in constructions() {
            let lazy = greatest_up_to(method, order).unwrap();
            let (row, mut cells) = (row % lazy.order(), vec![0_u64; lazy.order()]);
            lazy.fill_row(row, &mut cells).unwrap();
            prop_assert!(lazy.rows().nth(row).unwrap().eq(cells.iter().copied()));
            prop_assert_eq!(cells.into_iter().map(i128::from).sum::<i128>(), lazy.sum());
        }
    }
}

#[test]
fn look_ups_outside_the_square_give_none() {
    let lazy = LazySquare::new(5).unwrap();
    assert_eq!([lazy.get(5, 0), lazy.get(0, 5), lazy.get(usize::MAX, 0)], [None; 3]);
    assert_eq!([lazy.position(0), lazy.position(26), lazy.position(u64::MAX)], [None; 3]);
    assert_eq!(lazy.rows().next_back().unwrap().next_back(), Some(9));
}

#[test]
fn the_magic_constant_is_exact() {
    assert_eq!(magic_constant(2048), Some(4_294_968_320));
    assert_eq!(magic_constant(MAX_ORDER), Some(39_614_081_229_462_052_694_797_582_335));
    assert_eq!(magic_constant(MAX_ORDER + 1), None);
}

#[test]
fn bad_orders_and_buffers_are_named() {
    let message = |order| generate(order).unwrap_err().to_string();
    assert_eq!(generate(0), Err(Error::ZeroOrder));
    assert_eq!(message(2), "no normal magic square of order 2 exists; try 3");
    assert_eq!(message(65_536), "the value 4294967296 does not fit u32: u64 would hold it");
    assert_eq!(message(1 << 32), "the order is 4294967296, but the limit is 4294967295");
    for order in [1_000_000_000, MAX_ORDER] {
        let bytes = 8 * order as u128 * order as u128;
        assert!(
            matches!(generate_as::<u64>(order), Err(Error::OutOfMemory { bytes: b, .. }) if b == bytes)
        );
    }

    let lazy = LazySquare::new(16).unwrap();
    assert!(matches!(lazy.fill(&mut [0; 255]), Err(Error::WrongLength { expected: 256, .. })));
    assert!(matches!(lazy.fill_column_major(&mut [0; 257]), Err(Error::WrongLength { .. })));
    assert!(matches!(lazy.fill_row(0, &mut [0; 15]), Err(Error::WrongLength { .. })));
    assert!(matches!(lazy.fill_row(16, &mut [0; 16]), Err(Error::RowOutOfRange { .. })));
    assert!(matches!(lazy.fill_row(0, &mut [0_u8; 16]), Err(Error::CellOverflow { .. })));
}

#[test]
fn supports_tells_what_builds() {
    for method in constructions() {
        for n in 0..=130 {
            assert_eq!(method.supports(n), method.lazy(n).is_ok(), "{} {n}", method.name());
        }
        assert!((1..5).all(|past| !method.supports(MAX_ORDER + past)));
        assert!(matches!(method.build(2), Err(Error::NoSuchSquare { .. })));
        assert!(matches!(method.build(usize::MAX), Err(Error::LimitExceeded { .. })));
    }
    assert!(construction("nope").err().unwrap().to_string().contains("siamese, yang-hui"));
}

#[test]
fn other_crates_methods_work_behind_pointers() {
    struct Refuses;
    impl Construction for Refuses {
        fn name(&self) -> &str {
            "refuses"
        }
        fn supports(&self, _: usize) -> bool {
            false
        }
        fn build(&self, order: usize) -> Result<MagicSquare, Error> {
            Err(Error::unsupported_order(self.name(), order, "luck"))
        }
    }
    fn answers(method: impl Construction) -> (String, bool, bool, bool) {
        (method.name().into(), method.supports(3), method.build(3).is_ok(), method.lazy(3).is_ok())
    }
    let boxed: Box<dyn Construction> = Box::new(Refuses);
    assert!(matches!(boxed.lazy(3), Err(Error::NoClosedForm { .. })));
    assert_eq!(answers(&boxed), ("refuses".into(), false, false, false));
    assert_eq!(answers(Box::new(Siamese)), ("siamese".into(), true, true, true));
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_forms_give_the_same_cells() {
    for lazy in constructions().iter().flat_map(|method| (1..40).flat_map(|n| method.lazy(n))) {
        assert_eq!(lazy.par_to_square::<u16>(), lazy.to_square());
        assert!(matches!(lazy.par_fill(&mut [0_u32; 2]), Err(Error::WrongLength { .. })));
    }
}
