//! Cubes and hypercubes.

use std::collections::BTreeSet;

use crate::common::{seeded, text_formats};
use magic_square::cubes::{Cube, Defect, LazyCube, MagicCube, Property, generate};
use magic_square::{Error, Format, Reader, Value, Values, Verifier, Writer};
use proptest::prelude::*;

/// Every tuple of d numbers below n, in reading order.
fn tuples(n: usize, d: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..n.pow(d as u32)).map(move |at| (0..d).rev().map(|j| at / n.pow(j as u32) % n).collect())
}

/// The definitions, word for word: from every cell, in every direction.
fn by_definition<T: Value>(cube: &Cube<T>, property: Property) -> bool {
    let (n, d) = (cube.order() as i64, cube.dimension());
    let mut sums = BTreeSet::new();
    for (direction, start) in
        tuples(3, d).flat_map(|v| tuples(n as usize, d).map(move |x| (v.clone(), x)))
    {
        let after = |i: i64| {
            start.iter().zip(&direction).map(move |(&x, &v)| x as i64 + i * (v as i64 - 1))
        };
        let r = direction.iter().filter(|&&v| v != 1).count();
        let is_unbroken = after(n - 1).all(|x| (0..n).contains(&x));
        let counts = match property {
            Property::Diagonal => r == 2 && is_unbroken,
            Property::Pantriagonal => r == 3,
            Property::Pandiagonal => r == 2,
            Property::Nasik => r > 0,
            _ => false,
        };
        if counts || r == 1 || (r == d && is_unbroken) {
            let cell =
                |i| cube.get(&after(i).map(|x| x.rem_euclid(n) as usize).collect::<Vec<_>>());
            sums.insert((0..n).map(|i| cell(i).unwrap().to_i128().unwrap()).sum::<i128>());
        }
    }
    sums.len() == 1
}

#[test]
fn every_order_and_dimension_is_magic() {
    for (d, last) in [(3, 42), (4, 18), (5, 10), (6, 7), (7, 6), (8, 6), (11, 3)] {
        for n in (1..=last).filter(|&n| n != 2) {
            let (cube, lazy) = (generate(n, d).unwrap(), LazyCube::new(n, d).unwrap());
            assert!(Verifier::new().sum(cube.sum()).verify_cube(&cube).passed(), "{n} {d}");
            let found = tuples(n, d).map(|place| lazy.get(&place).unwrap());
            let stored = (&cube).into_iter().map(|&cell| u64::from(cell));
            assert!(found.take(9000).eq(stored.take(9000)), "{n} {d}");
        }
    }
}

#[test]
fn lines_of_the_largest_cubes_have_the_sum() {
    for (n, d) in
        [(3, 40), (4, 31), (6, 24), (6, 23), (10, 19), (65_535, 4), (65_534, 4), (65_532, 4)]
    {
        let lazy = LazyCube::new(n, d).unwrap();
        let sum = |place: &dyn Fn(usize, usize) -> usize| -> i128 {
            (0..n)
                .map(|i| {
                    i128::from(lazy.get(&(0..d).map(|j| place(i, j)).collect::<Vec<_>>()).unwrap())
                })
                .sum()
        };
        for axis in 0..d {
            assert_eq!(
                sum(&|i, j| if j == axis { i } else { (j * j * 7919 + axis) % n }),
                lazy.sum()
            );
            assert_eq!(sum(&|i, j| if j < axis { n - 1 - i } else { i }), lazy.sum());
        }
    }
}

#[test]
fn each_class_at_its_orders() {
    for (property, least_odd, step) in
        [(Property::Pantriagonal, 5, 4), (Property::Pandiagonal, 7, 8), (Property::Nasik, 9, 8)]
    {
        for n in (2..=40).chain([45, 56, 60, 105]) {
            let is_reached = (n % 2 == 1 && n >= least_odd) || n % step == 0;
            let built = LazyCube::with_property(n, 3, property);
            assert_eq!(built.is_ok(), is_reached, "{property} {n}");
            if let Ok(lazy) = built
                && (n < 105 || property == Property::Nasik)
            {
                let cube = lazy.to_cube::<u32>().unwrap();
                assert!(cube.has(property) && cube.has(Property::Normal), "{property} {n}");
            }
        }
    }
}

/// The cells of a direct method are API. These numbers never change.
#[test]
fn the_forms_keep_their_cells() {
    let digest = |property, d, last| {
        let cubes = (1..=last).filter_map(|n| LazyCube::with_property(n, d, property).ok());
        let cells = cubes.flat_map(|lazy| lazy.to_cube::<u64>().unwrap().into_vec());
        cells.fold(0_u64, |digest, cell| digest.wrapping_mul(1_000_003).wrapping_add(cell)) >> 32
    };
    let digests = [
        (Property::Magic, 3, 14),
        (Property::Magic, 4, 10),
        (Property::Pantriagonal, 3, 20),
        (Property::Diagonal, 3, 35),
    ];
    assert_eq!(
        digests.map(|(property, d, last)| digest(property, d, last)),
        [477_663_286, 4_092_501_462, 966_248_199, 1_429_600_860]
    );
}

#[test]
fn refusals_name_the_cause() {
    let refusal = |n, d, property| LazyCube::with_property(n, d, property).unwrap_err().to_string();
    assert_eq!(
        refusal(2, 4, Property::Magic),
        "no normal magic cube of order 2 and dimension 4 exists; try 3"
    );
    assert!(refusal(10, 3, Property::Nasik).ends_with("exists; try 9 or 11"));
    assert!(refusal(6, 3, Property::Pantriagonal).ends_with("not 6; try 5 or 7"));
    assert!(refusal(9, 4, Property::Nasik).contains("no method"));
    for (n, d) in [(3, 41), (4, 32), (1, usize::MAX), (usize::MAX, 3)] {
        assert!(matches!(LazyCube::new(n, d), Err(Error::LimitExceeded { .. })));
    }
    assert!(matches!(generate(1626, 3), Err(Error::CellOverflow { .. })));
    assert!(matches!(
        LazyCube::new(3, 39).unwrap().to_cube::<u64>(),
        Err(Error::OutOfMemory { .. })
    ));
    let layers: Vec<_> = generate(3, 3).unwrap().layers().collect();
    assert!(Cube::from_layers(&layers[..2]).unwrap_err().to_string().ends_with("but there are 2"));
    assert!(Cube::from_layers(&layers[..0]).is_err() && Cube::from_vec(3, 2, vec![0; 9]).is_err());
}

#[test]
fn a_refusal_says_whether_such_a_cube_exists() {
    let cases: [(Property, usize, usize, &str, &[usize]); 12] = [
        (Property::Normal, 2, 3, "none", &[3]),
        (Property::Pantriagonal, 3, 3, "none", &[4]),
        (Property::Pantriagonal, 10, 3, "beyond", &[9, 11]),
        (Property::Diagonal, 4, 3, "none", &[7]),
        (Property::Diagonal, 5, 3, "beyond", &[7]),
        (Property::Diagonal, 10, 3, "beyond", &[9, 11]),
        (Property::Pandiagonal, 5, 3, "none", &[7]),
        (Property::Pandiagonal, 12, 3, "beyond", &[11, 13]),
        (Property::Pandiagonal, 14, 3, "none", &[13, 15]),
        (Property::Nasik, 7, 3, "none", &[8]),
        (Property::Nasik, 12, 3, "beyond", &[11, 13]),
        (Property::Nasik, 18, 4, "none", &[]),
    ];
    for (property, n, d, why, orders) in cases {
        let refusal = match LazyCube::with_property(n, d, property).unwrap_err() {
            Error::NoSuchCube { nearest, .. } => ("none", nearest),
            Error::UnsupportedOrder { nearest, .. } => ("beyond", nearest),
            other => panic!("{other}"),
        };
        assert_eq!(refusal, (why, orders.to_vec()), "{property} {n}");
    }
    for (property, needs) in [
        (Property::Pantriagonal, "an odd order of at least 5, or a multiple of 4"),
        (Property::Pandiagonal, "an odd order of at least 7, or a multiple of 8"),
        (Property::Nasik, "an odd order of at least 9, or a multiple of 8"),
    ] {
        let n = if property == Property::Pantriagonal { 6 } else { 12 };
        assert!(LazyCube::with_property(n, 3, property).unwrap_err().to_string().contains(needs));
    }
}

#[test]
fn cells_and_layers_are_found_by_their_places() {
    let (lazy, magic) = (LazyCube::new(3, 4).unwrap(), generate(3, 4).unwrap());
    let report = Verifier::new().verify_cube(&magic);
    assert_eq!([lazy.order(), magic.order(), report.order()], [3; 3]);
    assert_eq!([lazy.dimension(), magic.dimension(), report.dimension()], [4; 3]);
    for place in [&[0, 0, 3, 0][..], &[0, 0, 0], &[0; 5]] {
        assert_eq!((lazy.get(place), magic.get(place)), (None, None));
    }

    for (index, cells) in magic.as_slice().chunks(9).enumerate() {
        assert_eq!(magic.layer(index).unwrap().as_slice(), cells);
    }
    assert!(magic.layer(9).is_none() && lazy.layer(9).is_none());

    let mut cube = Cube::from(magic.clone());
    assert_eq!(magic.to_string(), cube.to_string());
    assert!(magic.iter().eq(&cube) && magic.clone().into_vec() == cube.as_slice());
    *cube.get_mut(&[1, 0, 2, 1]).unwrap() = 100;
    assert_eq!([cube.as_slice()[34], cube[[1, 0, 2, 1]]], [100; 2]);
    assert_eq!(magic[[1, 0, 2, 1]], magic.as_slice()[34]);

    let small = Cube::from_vec(2, 3, vec![1, 2, 3, 4, 5, 60, 7, 8]).unwrap();
    assert_eq!(small.to_string(), " 1  2\n 3  4\n\n 5 60\n 7  8");
    let uneven = Cube::from_layers([small.layer(0).unwrap(), cube.layer(0).unwrap()]);
    assert_eq!(uneven.unwrap_err().to_string(), "layer 2 has order 3, but the first has 2");
}

#[test]
fn lazy_layers_are_written_as_the_stored_cube() {
    for (n, d) in [(5, 3), (3, 5)] {
        let (lazy, writer) = (LazyCube::new(n, d).unwrap(), Writer::new(Format::Table));
        let layers = (0..).map_while(|index| lazy.layer(index));
        let texts: Vec<_> = layers.map(|layer| writer.render(&layer).unwrap()).collect();
        assert_eq!(texts.join("\n"), format!("{}\n", generate(n, d).unwrap()));
    }
}

#[test]
fn a_report_names_each_defect_once() {
    let mut cube = generate(3, 3).unwrap().into_cube();
    assert!(!Verifier::new().verify_cube(&cube).is_truncated());
    let (lost, twice) = (cube[[0, 2, 0]], cube[[1, 1, 1]]);
    cube[[0, 2, 0]] = twice;
    let lines = [
        "(1, 3, 1) along (1, 0, 0)",
        "(1, 1, 1) along (0, 1, 0)",
        "(1, 3, 1) along (0, 0, 1)",
        "(1, 3, 1) along (1, -1, 1)",
    ];
    let sum = 42 + twice - lost;
    let mut expected =
        lines.map(|line| format!("the line from {line} sums to {sum}, expected 42")).to_vec();
    expected.extend([format!("{twice} appears more than once"), format!("{lost} is missing")]);
    assert_eq!(Verifier::new().verify_cube(&cube).to_string(), expected.join("\n"));
}

#[test]
fn a_wrong_cell_is_placed_in_large_and_in_deep_cubes() {
    for place in [&[45, 46, 20][..], &[1, 2, 0, 0, 1]] {
        let (n, d) = (if place.len() == 3 { 47 } else { 3 }, place.len());
        let mut cube = generate(n, d).unwrap().into_cube();
        *cube.get_mut(place).unwrap() += 1;
        let report = Verifier::new().values(Values::Any).verify_cube(&cube);
        assert_eq!(report.defects().len(), d);
        for (axis, defect) in report.defects().iter().enumerate() {
            let Defect::WrongSum { line, .. } = defect else { panic!("{defect}") };
            let mut start = place.to_vec();
            start[axis] = 0;
            assert_eq!((line.start(), line.direction()[axis]), (&start[..], 1));
        }
    }
}

#[test]
fn the_expected_sum_follows_the_values() {
    let expected =
        |values, cube: &Cube| Verifier::new().values(values).verify_cube(cube).expected_sum();
    let cells = generate(4, 3).unwrap().into_vec();
    let lifted = Cube::from_vec(4, 3, cells.iter().map(|cell| cell + 1).collect()).unwrap();
    assert_eq!([expected(Values::Normal, &lifted), expected(Values::Any, &lifted)], [130, 134]);

    // With every line of the first or the last layer spoilt, the other still tells the sum.
    for first in [0, 48] {
        let mut cube = lifted.clone();
        for (bit, cell) in cube.as_mut_slice()[first..][..16].iter_mut().enumerate() {
            *cell += 100 << bit;
        }
        assert_eq!(expected(Values::Any, &cube), 134);
    }
}

#[test]
fn a_report_is_cut_only_past_32_of_a_kind() {
    for wrong in [32, 33] {
        let mut cube = generate(4, 3).unwrap().into_cube();
        for cell in &mut cube.as_mut_slice()[..wrong] {
            *cell += 100;
        }
        assert_eq!(Verifier::new().verify_cube(&cube).is_truncated(), wrong > 32);
    }
}

/// Adding 1 and −1 in turn on a block of 2 × 2 × 2 cells keeps the sum of every straight line.
#[test]
fn the_higher_classes_look_at_every_line() {
    let nasik = LazyCube::with_property(9, 3, Property::Nasik).unwrap().to_cube::<i16>().unwrap();
    let mut still_magic = 0;
    for corner in tuples(8, 3).step_by(13) {
        let mut cube = nasik.clone().into_cube();
        for step in tuples(2, 3) {
            let sign = [1, -1][step.iter().sum::<usize>() % 2];
            cube[[0, 1, 2].map(|axis| corner[axis] + step[axis])] += sign;
        }
        assert!(
            !cube.has(Property::Pantriagonal) && !cube.has(Property::Pandiagonal),
            "{corner:?}"
        );
        let is_diagonal = by_definition(&cube, Property::Diagonal);
        assert_eq!(cube.has(Property::Diagonal), is_diagonal, "{corner:?}");
        still_magic += usize::from(cube.has(Property::Magic));
    }
    assert!(still_magic > 10, "{still_magic}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn damage_is_named_and_classes_follow_their_definitions(
        (n, d, built) in prop::sample::select(vec![
            (3, 3, Property::Magic), (3, 4, Property::Magic), (3, 5, Property::Magic),
            (4, 3, Property::Pantriagonal),
            (6, 3, Property::Magic), (7, 3, Property::Pandiagonal), (8, 3, Property::Nasik),
        ]),
        places: [prop::sample::Index; 2],
        damage in 0..3,
    ) {
        let mut cube = LazyCube::with_property(n, d, built).unwrap().to_cube::<i16>().unwrap().into_cube();
        let [a, b] = places.map(|place| place.index(cube.as_slice().len()));
        match damage {
            0 => {}
            1 => cube.as_mut_slice()[a] = -5,
            _ => cube.as_mut_slice().swap(a, b),
        }
        for &property in &Property::ALL[1..] {
            prop_assert_eq!(cube.has(property), by_definition(&cube, property), "{}", property);
        }
        let report = Verifier::new().verify_cube(&cube);
        let mut straight = 0;
        for defect in report.defects() {
            if let Defect::WrongSum { line, sum, .. } = defect {
                let cell = |i: i64| -> Vec<_> {
                    line.start().iter().zip(line.direction()).map(|(&x, &v)| (x as i64 + i * i64::from(v)) as usize).collect()
                };
                prop_assert_eq!((0..n as i64).map(|i| i128::from(cube.get(&cell(i)).unwrap())).sum::<i128>(), *sum);
                straight += usize::from(line.direction().iter().filter(|&&v| v != 0).count() == 1);
            }
        }
        if damage == 1 {
            prop_assert!(straight == d && report.to_string().contains("-5 is outside"));
            prop_assert_eq!(Verifier::new().values(Values::Any).verify_cube(&cube).expected_sum(), report.expected_sum());
        }
    }
}

fn extremes_are_exact<T: Value>() {
    for value in [T::min_value(), T::max_value()] {
        let mut cube = Cube::from_vec(9, 3, vec![value; 729]).unwrap();
        assert_eq!(MagicCube::try_from(cube.clone()).unwrap().sum(), 9 * value.to_i128().unwrap());
        let report = Verifier::new().verify_cube(&cube);
        assert!(report.is_truncated() && report.defects().len() <= 7 * 32);
        cube[[8, 1, 8]] = !value;
        assert_eq!(Verifier::new().values(Values::Any).verify_cube(&cube).defects().len(), 3);
    }
    assert_eq!(Cube::from_vec(1, 40, vec![T::one()]).unwrap().properties(), Property::ALL);
}

#[test]
fn every_cell_type() {
    for_each_cell_type!(extremes_are_exact());
}

#[test]
fn layers_read_back_in_every_text_format() {
    for (n, d) in [(1, 3), (3, 3), (4, 4), (9, 3)] {
        let cube = generate(n, d).unwrap().into_cube();
        for format in text_formats() {
            let texts: Vec<_> =
                cube.layers().map(|layer| Writer::new(format).render(&layer).unwrap()).collect();
            let layers = Reader::new().read(texts.join("\n")).unwrap();
            assert_eq!(
                Cube::from_layers(layers.iter().map(|layer| layer.to_grid().unwrap())).as_ref(),
                Ok(&cube)
            );
        }
    }
}

#[test]
fn saved_files_still_open() {
    for saved in [
        include_str!("../data/saved/v2/layers.json"),
        include_str!("../data/saved/v2/layers.csv"),
        include_str!("../data/saved/v2/layers.table"),
    ] {
        let layers = Reader::new().read(saved).unwrap();
        let cube = Cube::from_layers(layers.iter().map(|layer| layer.to_grid().unwrap()));
        assert_eq!(cube.unwrap(), *generate(3, 4).unwrap());
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_serde_form_is_pinned_and_checked() {
    let saved = include_str!("../data/saved/v2/cube.json").trim_end();
    assert_eq!(serde_json::to_string(&generate(3, 3).unwrap()).unwrap(), saved);
    assert_eq!(serde_json::from_str::<MagicCube>(saved).unwrap(), generate(3, 3).unwrap());
    assert!(serde_json::from_str::<MagicCube>(&saved.replace("27", "28")).is_err());
    assert!(serde_json::from_str::<Cube>("[2,3,[1,2,3]]").is_err());
}

#[cfg(feature = "ndarray017")]
#[test]
fn ndarray_keeps_each_cell_in_place() {
    let cube = generate(4, 3).unwrap();
    let array = ndarray::ArrayD::from(cube.clone());
    assert_eq!(array[[0, 1, 3]], cube[[0, 1, 3]]);
    assert_eq!(MagicCube::try_from(array.t()).unwrap()[[3, 1, 0]], cube[[0, 1, 3]]);
    assert!(Cube::try_from(ndarray::ArrayD::<u8>::zeros(vec![2, 2, 3])).is_err());
}
