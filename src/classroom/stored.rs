//! The serde form of an [`Exercise`].
//!
//! A self-describing format has a key for each field. A compact format such as postcard knows fields
//! only by their position, and cannot tell that an old record has ended. So a compact record always has
//! five fields, and a unit other than 1 is stored as an extra string in the list `hidden`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use serde::de::{self, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::difficulty::Difficulty;
use super::exercise::{Exercise, MAX_ORDER, Part, ProductExercise, check_unit};
use super::problem::Problem;
use crate::error::{Error, check_limit};
use crate::grid::{AsGrid, Grid, Line, Puzzle};
use crate::search::{Budget, Solver};
use crate::square::MagicSquare;
use crate::text::Fraction;
use crate::text::number::{Notation, read};
use crate::verify::lines::Operation;

const SHORT_SEARCH: Budget = Budget::Steps(1 << 24);

/// The prefix that marks the unit among the strings of a compact record.
const UNIT_PREFIX: &str = "unit ";

impl Serialize for Exercise {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_keys = serializer.is_human_readable();
        let has_numbers = self.shows(Part::Numbers);
        let len = if has_keys { 6 + usize::from(has_numbers) } else { 5 };
        let mut form = serializer.serialize_struct("Exercise", len)?;
        form.serialize_field("puzzle", &self.puzzle)?;
        form.serialize_field("solution", &self.solution)?;
        match i64::try_from(self.solution.sum()) {
            Ok(sum) if has_keys => form.serialize_field("sum", &sum)?,
            _ => form.serialize_field("sum", &self.solution.sum())?,
        }
        form.serialize_field("difficulty", &self.difficulty)?;
        if !has_keys {
            let mut strings: Vec<String> = self.hidden.iter().map(Part::to_string).collect();
            if !self.unit.is_plain_one() {
                strings.push(format!("{UNIT_PREFIX}{}", unit_text(self.unit)));
            }
            form.serialize_field("hidden", &strings)?;
            return form.end();
        }
        // Only the last field may be left out. Inside a tagged enum, even MessagePack's positional form
        // claims to be human-readable.
        form.serialize_field("hidden", &self.hidden)?;
        form.serialize_field("unit", &unit_text(self.unit))?;
        if has_numbers {
            form.serialize_field("numbers", &sorted_cells(&self.solution))?;
        }
        form.end()
    }
}

/// The unit as text that reads back with the same notation. `0 1/4` stands for mixed numbers.
fn unit_text(unit: Fraction) -> String {
    let mut spelled = unit.spelled();
    let is_mixed = matches!(unit.notation, Notation::Mixed | Notation::Glyph { .. });
    if is_mixed && spelled.whole.is_empty() {
        spelled.whole.push('0');
    }
    spelled.to_string()
}

fn sorted_cells(square: &MagicSquare<i64>) -> Vec<i64> {
    let mut cells = square.as_slice().to_vec();
    cells.sort_unstable();
    cells
}

/// The fields of any version, before they are checked.
#[derive(Deserialize)]
#[serde(rename = "Exercise")]
struct Record {
    puzzle: Puzzle,
    solution: MagicSquare<i64>,
    sum: Sum,
    difficulty: Difficulty,
    #[serde(default)]
    hidden: Vec<String>,
    #[serde(default)]
    unit: Option<String>,
    #[serde(default)]
    numbers: Option<Vec<i64>>,
}

/// The five fields of a compact format. `hidden` is missing only where such a format has keys.
#[derive(Deserialize)]
#[serde(rename = "Exercise")]
struct CompactRecord {
    puzzle: Puzzle,
    solution: MagicSquare<i64>,
    sum: i128,
    difficulty: Difficulty,
    #[serde(default)]
    hidden: Vec<String>,
}

/// A line sum as a self-describing format gives it.
///
/// Serde buffers the input for tagged enums and `flatten`, and its buffer cannot return an `i128`. So
/// this asks for any value: an integer, the 16 bytes that MessagePack makes of an `i128`, or the float
/// that JSON makes of an integer that does not fit 64 bits.
enum Sum {
    Exact(i128),
    Rounded(f64),
}

impl<'de> Deserialize<'de> for Sum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SumVisitor)
    }
}

struct SumVisitor;

impl Visitor<'_> for SumVisitor {
    type Value = Sum;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("an integer")
    }

    fn visit_i64<E>(self, sum: i64) -> Result<Sum, E> {
        Ok(Sum::Exact(sum.into()))
    }

    fn visit_u64<E>(self, sum: u64) -> Result<Sum, E> {
        Ok(Sum::Exact(sum.into()))
    }

    fn visit_i128<E>(self, sum: i128) -> Result<Sum, E> {
        Ok(Sum::Exact(sum))
    }

    fn visit_u128<E: de::Error>(self, sum: u128) -> Result<Sum, E> {
        i128::try_from(sum).map(Sum::Exact).map_err(E::custom)
    }

    fn visit_f64<E>(self, sum: f64) -> Result<Sum, E> {
        Ok(Sum::Rounded(sum))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Sum, E> {
        let bytes = bytes.try_into().map_err(|_| E::invalid_length(bytes.len(), &self))?;
        Ok(Sum::Exact(i128::from_be_bytes(bytes)))
    }
}

impl Sum {
    fn check(&self, real: i128) -> Result<(), Error> {
        // A JSON parser may be off by a few units in the last place.
        let is_near =
            |sum: f64| i64::try_from(real).is_err() && (sum / real as f64 - 1.0).abs() < 1e-15;
        match *self {
            Self::Exact(sum) if sum != real => {
                Err(Error::invalid(format!("the sum is {real}, not {sum}")))
            }
            Self::Rounded(sum) if !is_near(sum) => {
                Err(Error::invalid(format!("the sum is {real}, not {sum:?}")))
            }
            _ => Ok(()),
        }
    }
}

impl<'de> Deserialize<'de> for Exercise {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = if deserializer.is_human_readable() {
            Record::deserialize(deserializer)?
        } else {
            let CompactRecord { puzzle, solution, sum, difficulty, hidden } =
                CompactRecord::deserialize(deserializer)?;
            Record {
                puzzle,
                solution,
                sum: Sum::Exact(sum),
                difficulty,
                hidden,
                unit: None,
                numbers: None,
            }
        };
        record.check().map_err(de::Error::custom)
    }
}

impl Record {
    fn check(self) -> Result<Exercise, Error> {
        let Self { puzzle, solution, sum, difficulty, hidden: strings, mut unit, numbers } = self;
        let mut hidden = Vec::new();
        for string in strings {
            match string.strip_prefix(UNIT_PREFIX) {
                Some(text) => unit = Some(text.into()),
                None => hidden.push(string.parse()?),
            }
        }
        let unit = match unit {
            Some(text) => read::argument(&text)?.value,
            None => Fraction::ONE,
        };
        sum.check(solution.sum())?;
        if let Some(mut numbers) = numbers {
            numbers.sort_unstable();
            if numbers != sorted_cells(&solution) {
                return Err(Error::invalid("the listed numbers are not those of the solution"));
            }
        }

        let exercise =
            Exercise { puzzle, solution, operation: Operation::Sum, difficulty, hidden, unit };
        check_exercise(&exercise)?;
        Ok(exercise)
    }
}

/// The fields of a [`ProductExercise`], in every format.
#[derive(Serialize, Deserialize)]
#[serde(rename = "ProductExercise")]
struct ProductRecord {
    puzzle: Puzzle,
    solution: Grid<i64>,
    product: i64,
    difficulty: Difficulty,
    hidden: Vec<Part>,
}

impl Serialize for ProductExercise {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Exercise { puzzle, solution, difficulty, hidden, .. } = self.clone();
        let product = solution[0].iter().product();
        ProductRecord { puzzle, solution, product, difficulty, hidden }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ProductExercise {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ProductRecord::deserialize(deserializer)?.check().map_err(de::Error::custom)
    }
}

impl ProductRecord {
    fn check(self) -> Result<ProductExercise, Error> {
        let Self { puzzle, solution, product, difficulty, hidden } = self;
        let has_product = |line: Line| {
            let mut cells = line.offsets(solution.order()).map(|at| solution.as_slice()[at]);
            cells.try_fold(1_i64, i64::checked_mul) == Some(product)
        };
        if solution.iter().any(|&cell| cell <= 0) || !Line::all(solution.order()).all(has_product) {
            return Err(Error::invalid(format!(
                "the solution is not a square of positive numbers whose lines have the product {product}"
            )));
        }
        let operation = Operation::Product;
        let exercise =
            Exercise { puzzle, solution, operation, difficulty, hidden, unit: Fraction::ONE };
        check_exercise(&exercise)?;
        Ok(exercise)
    }
}

/// Checks that the solution completes the puzzle, that the grade is right, and that a short search finds
/// no second solution.
fn check_exercise(exercise: &Exercise<impl AsGrid<i64>>) -> Result<(), Error> {
    let Exercise { puzzle, difficulty, .. } = exercise;
    let key = exercise.key();
    check_unit(exercise.unit, key.solution)?;
    check_limit("the order of a graded puzzle", key.solution.order() as u64, MAX_ORDER)?;
    let mut cells = puzzle.as_slice().iter().zip(key.solution);
    let keeps_clues = cells.all(|(clue, &cell)| clue.is_none_or(|clue| clue == cell));
    if puzzle.order() != key.solution.order() || !keeps_clues {
        return Err(Error::invalid("the solution does not complete the puzzle"));
    }
    let grade = key.grade(puzzle);
    if grade != *difficulty {
        return Err(Error::invalid(format!("the puzzle is {grade}, not {difficulty}")));
    }
    let solver = Solver::new().budget(SHORT_SEARCH);
    let mut has_another = false;
    if grade == Difficulty::Hard {
        let mut problem = Problem::from(puzzle.clone()).numbers(key.solution.iter().copied());
        if exercise.operation == Operation::Product {
            problem = problem.multiplicative();
        }
        has_another =
            matches!(problem.find_whole(Some(key.solution), &mut solver.meter()), Ok(Some(_)));
    }
    if has_another || !key.forces_hidden(puzzle, grade, &mut solver.meter())? {
        return Err(Error::invalid("the clues do not determine the solution"));
    }
    Ok(())
}
