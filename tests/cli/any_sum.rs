//! Squares with a chosen sum.

use magic_square::*;

use crate::binary::{output, run};

#[test]
fn the_command_leaves_consecutive_numbers_only_if_it_has_to() {
    let (status, out, errors) = run("generate 4 --sum 47", "");
    assert_eq!((status, out.parse()), (0, with_sum(4, 47)));
    assert!(errors.contains("consecutive"));
    assert!(output("generate 4 --sum 38", "").starts_with("17  3  4 14"));
    for flags in ["--step 1", "--method doubly-even"] {
        assert_eq!(run(&format!("generate 4 --sum 47 {flags}"), "").0, 2);
    }
}
