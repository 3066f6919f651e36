//! Fair samples and estimated counts, against published figures.

use std::time::Duration;

use magic_square::sampling::{Estimator, Sampler};
use magic_square::{Budget, Error, Verifier};

/// The order, the logarithm of its count, and that count's own relative error: by Schroeppel, Mino,
/// Trump, and Kitajima and Kikuchi.
const PUBLISHED: [(usize, f64, f64); 7] = [
    (5, 8.439_814, 0.0),
    (6, 19.249_294, 0.0),
    (7, 34.579_578, 0.0001),
    (8, 54.717_878, 0.0003),
    (9, 79.894_582, 0.0005),
    (10, 110.382_899, 0.0005),
    (30, 2_056.816_904, 0.044),
];

/// The squares of order 5 by their centre, from 1 to 13, in units of 32.
const BY_CENTRE: [u32; 13] = [
    1_091_448, 1_366_179, 1_914_984, 1_958_837, 2_431_806, 2_600_879, 3_016_881, 3_112_161,
    3_472_540, 3_344_034, 3_933_818, 3_784_618, 4_769_936,
];

/// Checks an estimate, and gives its relative error.
fn check_estimate((order, log10, own_error): (usize, f64, f64), budget: Budget) -> f64 {
    let estimate = Estimator::new().seed(1).budget(budget).estimate(order).unwrap();
    let miss = 10_f64.powf(log10 - estimate.log10()) - 1.0;
    assert!(
        miss.abs() < 4.0 * estimate.relative_error().hypot(own_error),
        "order {order}: {estimate}"
    );
    estimate.relative_error()
}

fn chi_square_of_centres(samples: usize) -> f64 {
    let mut tally = [0.0; 13];
    for square in Sampler::new(5, 1).unwrap().take(samples) {
        assert!(Verifier::new().verify(&square).passed());
        tally[square[2][2].min(26 - square[2][2]) as usize - 1] += 1.0;
    }
    // Each centre but 13 stands for its complement too.
    let weight = |at: usize| f64::from(BY_CENTRE[at]) * if at == 12 { 1.0 } else { 2.0 };
    let expected = |at| weight(at) / (0..13).map(weight).sum::<f64>() * samples as f64;
    (0..13).map(|at| (tally[at] - expected(at)).powi(2) / expected(at)).sum()
}

#[test]
fn short_estimates_agree_with_the_published_counts() {
    for published in [PUBLISHED[0], PUBLISHED[2], PUBLISHED[3]] {
        assert!(check_estimate(published, Budget::Steps(40_000_000)) < 0.2);
    }
}

#[test]
#[ignore = "it takes ten seconds for each order"]
fn long_estimates_agree_with_the_published_counts() {
    for published in PUBLISHED {
        let error = check_estimate(published, Budget::Time(Duration::from_secs(10)));
        println!("order {}: standard error {:.2}%", published.0, 100.0 * error);
    }
}

/// With 12 degrees of freedom, one fair run in a thousand passes 32.9.
#[test]
fn the_centres_of_order_five_are_fair() {
    assert!(chi_square_of_centres(100) < 32.9);
}

#[test]
#[ignore = "it takes a minute"]
fn many_centres_of_order_five_are_fair() {
    assert!(chi_square_of_centres(3000) < 32.9);
}

#[test]
fn results_repeat_and_limits_are_stated() {
    let estimator = Estimator::new().seed(7).budget(Budget::Steps(10_000_000));
    assert_eq!(estimator.estimate(7), estimator.estimate(7));
    assert_ne!(estimator.estimate(7).unwrap(), estimator.clone().seed(8).estimate(7).unwrap());
    assert_eq!(estimator.estimate(4).unwrap().to_string(), "880");
    assert_eq!(estimator.clone().budget(Budget::Steps(9)).estimate(7), Err(Error::GaveUp));
    for order in [0, 2, Sampler::MAX_ORDER + 1] {
        assert!(estimator.estimate(order).is_err() && Sampler::new(order, 0).is_err());
    }
    for order in [1, 4, 11] {
        let mut sampler = Sampler::new(order, 3).unwrap();
        assert!(Verifier::new().verify(&sampler.next().unwrap()).passed());
        assert!(sampler.bias() < 0.1);
    }
}
