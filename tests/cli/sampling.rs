//! `random` and `count --estimate`.

use std::collections::HashSet;

use crate::binary::{output, run};

#[test]
fn many_squares_come_from_one_seed() {
    for flags in ["7", "5 --uniform"] {
        let squares = output(&format!("random {flags} --squares 5 --seed 1 --format json"), "");
        assert_eq!(squares.lines().collect::<HashSet<_>>().len(), 5);
        assert_eq!(output("verify --values normal --json", &squares).lines().count(), 5);
    }
}

#[test]
fn an_estimate_is_offered_and_its_limits_are_stated() {
    let arguments = "count 7 --estimate --seed 1 --steps 10000000 --json";
    let line = output(arguments, "");
    let estimate: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert!((34.0..35.0).contains(&estimate["log10"].as_f64().unwrap()));
    assert!(estimate["relative_error"].as_f64().unwrap() > 0.0);
    assert_eq!(output(arguments, ""), line);
    for (arguments, words) in [
        ("count 6", "--estimate"),
        ("count 41 --estimate", "the limit is 40"),
        ("random 41 --uniform", "the limit is 40"),
        ("count 7 --estimate --require pandiagonal", "--require"),
        ("count 4 --seed 1", "--estimate"),
    ] {
        let (status, _, errors) = run(arguments, "");
        assert!(status == 2 && errors.contains(words), "{arguments}: {errors}");
    }
}
