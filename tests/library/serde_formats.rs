//! Every type that deserialises round-trips in real formats, wherever a program puts it.

use std::fmt::Debug;

use magic_square::classroom::{Difficulty, Exercise, Language, Part, ProductExercise, Tutor};
use magic_square::{
    Format, Grid, Property, Puzzle, Solver, Symmetry, Values, Verifier, cubes, generate_as,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Field<T> {
    value: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Only(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Flag(bool),
    Only(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    id: u8,
    #[serde(flatten)]
    inner: T,
}

trait Stored: Debug + PartialEq + Serialize + DeserializeOwned {}
impl<T: Debug + PartialEq + Serialize + DeserializeOwned> Stored for T {}

fn self_describing<T: Stored>(value: &T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), *value);
    assert_eq!(rmp_serde::from_slice::<T>(&rmp_serde::to_vec(value).unwrap()).unwrap(), *value);
    assert_eq!(
        rmp_serde::from_slice::<T>(&rmp_serde::to_vec_named(value).unwrap()).unwrap(),
        *value
    );
}

/// Only a type with named fields can be tagged or flattened directly.
fn record<T: Stored + Clone>(value: T) {
    self_describing(&value);
    self_describing(&Tagged::Only(value.clone()));
    self_describing(&Untagged::Only(value.clone()));
    self_describing(&Flattened { id: 7, inner: value.clone() });
    // What follows it has to stay in step too.
    let pair = (value, 7_u8);
    assert_eq!(
        postcard::from_bytes::<(T, u8)>(&postcard::to_allocvec(&pair).unwrap()).unwrap(),
        pair
    );
}

#[test]
fn squares_cubes_and_names_round_trip() {
    let puzzle: Puzzle = "8 -1 .; . 5 .; . . .".parse().unwrap();
    let cube = cubes::generate(3, 3).unwrap();
    let extremes = (Grid::from_rows([[u64::MAX]]).unwrap(), Grid::from_rows([[i64::MIN]]).unwrap());
    record(Field {
        value: (
            generate_as::<u8>(3).unwrap(),
            extremes,
            puzzle,
            cubes::Cube::from(cube.clone()),
            cube,
        ),
    });
    let names = (Property::MostPerfect, Symmetry::Rotate90, Format::Csv, Values::Any);
    record(Field {
        value: (names, Difficulty::Hard, Part::Sum, Language::Chinese, cubes::Property::Nasik),
    });
}

#[test]
fn exercises_round_trip() {
    let huge = i128::from(i64::MAX) / 3 * 6;
    for tutor in [
        Tutor::new(),
        Tutor::new().unit("2 1/2".parse().unwrap()).hide(Part::Numbers),
        Tutor::new().unit("0,1".parse().unwrap()).hide(Part::Grade),
        Tutor::new().sum(huge),
        Tutor::new().sum(-huge),
    ] {
        let exercise = tutor.worksheet(3, 1).unwrap().exercises()[0].clone();
        record(Field { value: exercise.clone() });
        record::<Exercise>(exercise);
    }
    record::<ProductExercise>(Tutor::new().product_worksheet(3, 1).unwrap().exercises()[0].clone());
}

#[test]
fn an_exercise_that_an_earlier_release_stored_compactly_opens() {
    let exercise = Tutor::new().hide(Part::Grade).exercises(3, 1).unwrap().remove(0);
    let fields =
        (exercise.puzzle(), exercise.solution(), 15_i128, exercise.difficulty(), vec![Part::Grade]);
    assert_eq!(
        postcard::from_bytes::<Exercise>(&postcard::to_allocvec(&fields).unwrap()).unwrap(),
        exercise
    );
    assert_eq!(
        rmp_serde::from_slice::<Exercise>(&rmp_serde::to_vec(&fields).unwrap()).unwrap(),
        exercise
    );
}

#[test]
fn sums_are_numbers_in_message_pack() {
    fn packed(value: &impl Serialize) -> Value {
        rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap()
    }

    let report = Verifier::new().verify(&"8 1 6; 3 5 17; 4 9 2".parse::<Grid>().unwrap());
    assert_eq!(
        packed(&report.defects()[0]),
        json!({"wrong-sum": {"line": {"row": 1}, "sum": 25, "expected": 15}})
    );
    assert_eq!(packed(&report), serde_json::to_value(&report).unwrap());
    let outcome =
        Solver::new().values(Values::Any).solve(&"8 1 6; . . .; . . .".parse().unwrap()).unwrap();
    assert_eq!(packed(&outcome), serde_json::to_value(&outcome).unwrap());
    let outcome =
        Solver::new().values(Values::Any).sum(15).solve(&Puzzle::blank(3).unwrap()).unwrap();
    assert_eq!(packed(&outcome)["too-few-clues"]["sum"], 15);
}
