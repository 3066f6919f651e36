//! Other crates' types and traits. A transposed square is still magic, so these check positions.

#[cfg(feature = "ndarray017")]
#[test]
fn ndarray_keeps_each_cell_in_place() {
    use magic_square::{Error, Grid, MagicSquare, Symmetry, generate};
    use ndarray::{Array2, array};

    let square = generate(3).unwrap();
    let array = Array2::from(square.clone());
    assert_eq!(array, array![[8, 1, 6], [3, 5, 7], [4, 9, 2]]);
    assert_eq!(MagicSquare::try_from(array.t()), Ok(square.transform(Symmetry::Transpose)));
    assert_eq!(MagicSquare::try_from(array), Ok(square));
    assert!(matches!(Grid::try_from(array![[1, 2]]), Err(Error::NotSquare { rows: 1, .. })));
    assert!(matches!(MagicSquare::try_from(array![[1, 2], [3, 4]]), Err(Error::NotMagic { .. })));
    assert_eq!(Grid::try_from(Array2::<u8>::zeros((0, 0))), Err(Error::ZeroOrder));
}

#[cfg(feature = "nalgebra035")]
#[test]
fn nalgebra_keeps_each_cell_in_place() {
    use magic_square::{Error, Grid, MagicSquare, generate};
    use nalgebra::{DMatrix, Matrix2, Matrix3};

    let (square, fixed) = (generate(3).unwrap(), Matrix3::new(8, 1, 6, 3, 5, 7, 4, 9, 2));
    let matrix = DMatrix::from(square.clone());
    assert_eq!((matrix[(0, 1)], matrix[(1, 0)]), (1, 3));
    assert_eq!(Grid::try_from(matrix.view((0, 1), (2, 2))), Grid::from_rows([[1, 6], [5, 7]]));
    assert!(matches!(Grid::try_from(matrix.rows(0, 2)), Err(Error::NotSquare { rows: 2, .. })));
    assert_eq!(MagicSquare::try_from(fixed), Ok(square));
    assert!(matches!(MagicSquare::try_from(Matrix2::new(1, 2, 3, 4)), Err(Error::NotMagic { .. })));
}

#[cfg(feature = "proptest")]
#[test]
fn proptest_makes_normal_squares_and_shrinks_them() {
    use magic_square::{MagicSquare, Verifier, generate};
    use proptest::prelude::*;
    use proptest::test_runner::{TestError, TestRunner};

    let valid =
        TestRunner::deterministic().run(&any::<(MagicSquare<i8>, MagicSquare)>(), |(a, b)| {
            prop_assert!(
                Verifier::new().verify(&a).passed() && Verifier::new().verify(&b).passed()
            );
            Ok(())
        });
    assert!(valid.is_ok());
    let small = TestRunner::deterministic().run(&any::<MagicSquare>(), |square| {
        prop_assert!(square.order() < 5);
        Ok(())
    });
    assert!(matches!(small, Err(TestError::Fail(_, least)) if Ok(&least) == generate(5).as_ref()));
}

#[cfg(feature = "quickcheck")]
#[test]
fn quickcheck_makes_varied_normal_squares() {
    use magic_square::{MagicSquare, Verifier};
    use quickcheck::{Arbitrary, Gen};

    let mut source = Gen::from_size_and_seed(100, 1514);
    let squares = (0..200).map(|_| MagicSquare::<u8>::arbitrary(&mut source));
    let squares: std::collections::BTreeSet<_> = squares.collect();
    assert!(squares.len() > 120);
    for square in squares {
        assert!(Verifier::new().verify(&square).passed());
        assert!(square.shrink().all(|smaller| smaller.order() < square.order()));
    }
}

/// Half of all squares fail, and so do some of order 3, though not the standard one.
#[cfg(all(feature = "proptest", feature = "quickcheck"))]
#[test]
fn shrinking_reaches_the_least_order() {
    use magic_square::MagicSquare;
    use proptest::test_runner::{TestError, TestRunner};
    use quickcheck::{Arbitrary, Gen};

    let fails = |s: &MagicSquare| s[(0, 0)] < s[(s.order() - 1, s.order() - 1)];
    let mut source = Gen::from_size_and_seed(32, 1514);
    let mut runner = TestRunner::deterministic();
    for _ in 0..20 {
        let mut square =
            std::iter::repeat_with(|| MagicSquare::arbitrary(&mut source)).find(fails).unwrap();
        while let Some(smaller) = square.shrink().find(fails) {
            square = smaller;
        }
        assert_eq!(square.order(), 3);

        let result = TestRunner::new_with_rng(Default::default(), runner.new_rng()).run(
            &proptest::prelude::any::<MagicSquare>(),
            |square| {
                proptest::prop_assert!(!fails(&square));
                Ok(())
            },
        );
        assert!(
            matches!(result, Err(TestError::Fail(_, least)) if least.order() == 3 && fails(&least))
        );
    }
}
