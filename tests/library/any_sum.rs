//! Squares with a chosen sum.

use magic_square::*;

#[test]
fn every_remainder_at_many_orders() {
    for n in (4..=24).chain([51]) {
        let constant = magic_constant(n).unwrap();
        for sum in (constant..constant + n as i128).chain([-1000, 0, 1, constant - 1, 1 << 62]) {
            let square = with_sum(n, sum).unwrap();
            assert!(Verifier::new().values(Values::Distinct).sum(sum).verify(&square).passed());
            let (least, greatest) = (square.iter().min().unwrap(), square.iter().max().unwrap());
            assert!(greatest - least < (n * n + n) as i64 && (*least > 0) == (sum >= constant));
        }
    }
}

#[test]
fn small_orders_and_extreme_sums() {
    assert_eq!(with_sum(1, -7).unwrap().as_slice(), [-7]);
    assert_eq!(with_sum(3, 15), generate_as(3));
    assert!(with_sum(3, -1).unwrap_err().to_string().ends_with("try -3 or 0"));
    assert!(matches!(with_sum(2, 6), Err(Error::NoSuchSquare { .. })));
    assert!(matches!(with_sum(4097, 0), Err(Error::LimitExceeded { .. })));
    // The values for the sum 37 end at 19, and each 4 more adds 1 to them.
    let greatest = 37 + 4 * i128::from(i64::MAX - 19);
    assert_eq!(with_sum(4, greatest).unwrap().iter().max(), Some(&i64::MAX));
    for (n, sum) in [(1, i128::MAX), (4, i128::MIN), (4, greatest + 4)] {
        assert!(matches!(with_sum(n, sum), Err(Error::CellOverflow { .. })));
    }
}
