//! Cubes and hypercubes.

use magic_square::cubes::generate;

use crate::binary::{output, run};

#[test]
fn the_commands() {
    let json = output("cube 3 --dimension 4 --format json", "");
    assert_eq!(json, include_str!("../data/saved/v2/layers.json"));
    let nested: Vec<Vec<Vec<Vec<u32>>>> = serde_json::from_str(&json).unwrap();
    assert_eq!(nested.concat().concat().concat(), generate(3, 4).unwrap().into_vec());
    assert_eq!(
        output("verify --cube", &json),
        "magic: every line sums to 123; it is normal, with the numbers 1 to 81\n"
    );
    assert_eq!(run("verify --cube --dimension 5", &json).0, 2);
    assert_eq!(output("classify --cube --dimension 3", &json).lines().count(), 3);
    assert_eq!(run("verify --cube --json", &json.replace("41", "42")).0, 1);
    assert_eq!(
        output("classify --cube --json", &output("cube 4 --class Pantriagonal", "")),
        "{\"order\":4,\"dimension\":3,\"properties\":[\"normal\",\"magic\",\"pantriagonal\"]}\n"
    );
    assert_eq!(run("cube 3 --format svg", "").0, 2);
}
