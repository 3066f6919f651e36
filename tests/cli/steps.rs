//! The methods step by step.

use crate::binary::{output, run};

#[test]
fn the_command() {
    let first = r#"{"caption":"Put 1 in the middle of the top row.","cells":[[null,1,null],[null,null,null],[null,null,null]],"marked":[[1,2]]}"#;
    assert_eq!(output("explain 3 --json", "").lines().next(), Some(first));
    assert!(
        output("explain 3", "")
            .starts_with("Step 1. Put 1 in the middle of the top row.\n . [1] .\n")
    );
    assert!(output("explain 6 --method LUX --format markdown", "").contains("| **5U** |"));
    assert!(output("explain 8 --format svg", "").ends_with("</svg>\n"));
    assert_eq!([run("explain 101", "").0, run("explain 3 --format csv", "").0], [2, 2]);
}
