//! Explaining why a puzzle has no completion, if there is a short reason.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use num_traits::ToPrimitive;

use super::lattice;
use super::rules::{Engine, Rules};
use super::settings::Solver;
use crate::error::Error;
use crate::grid::{Line, Puzzle};
use crate::search::budget::{Limited, Meter};
use crate::verify::Values;

/// The most steps to spend on removing unnecessary lines from a contradiction.
const STEPS_TO_SHORTEN: u64 = 1 << 25;

/// The cost in steps of looking up a clue.
const STEPS_PER_CLUE: u64 = 32;

/// The largest number of lines that a message names.
const MAX_NAMED_LINES: usize = 12;

/// The reason why a puzzle has no completion. It is returned by [`Solver::obstacle`].
///
/// The `Display` implementation explains it in words, and numbers the rows and columns starting at 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// A theorem or a definition rules out this kind of square, whatever the clues.
    #[non_exhaustive]
    NoSuchSquare {
        /// The kind of square, in words.
        kind: &'static str,
        /// The order of the puzzle.
        order: usize,
    },
    /// All the values have to be used, but their total is not n times the stated sum or, if no sum is
    /// stated, is not a multiple of n.
    #[non_exhaustive]
    Total {
        /// The total of the values.
        total: i128,
        /// The order of the puzzle, which is the number of rows that share the total.
        order: usize,
        /// The stated sum, if there is one.
        sum: Option<i128>,
    },
    /// These lines cannot all have the line sum, whatever numbers fill their blanks.
    #[non_exhaustive]
    Lines {
        /// The lines: rows, then columns, then diagonals.
        lines: Vec<Line>,
        /// The line sum, if it is stated or follows from the values. `None` means that the lines cannot
        /// have the same sum, whatever that sum is.
        sum: Option<i128>,
    },
    /// The line sums can be satisfied, but not together with the sums of the required properties.
    Properties,
    /// The sums can be satisfied only with fractions.
    Fractions,
    /// A clue is not among the values, or is used too often.
    #[non_exhaustive]
    Clue {
        /// The row of the clue.
        row: usize,
        /// The column of the clue.
        column: usize,
        /// The clue.
        value: i128,
        /// Whether the value is allowed, but is already used in another cell.
        is_repeat: bool,
    },
    /// The sums force a cell to have a value that is not allowed, or that is already used.
    #[non_exhaustive]
    Forced {
        /// The row of the cell.
        row: usize,
        /// The column of the cell.
        column: usize,
        /// The value that the cell would need.
        value: i128,
        /// Whether the value is allowed, but is already used in another cell.
        is_repeat: bool,
    },
}

impl Obstacle {
    /// Returns the same text as `Display`, but formats each cell value and each sum with `number`. Use
    /// this to show the numbers in another unit, for example.
    pub fn describe(&self, number: impl Fn(i128) -> String) -> String {
        match *self {
            Self::NoSuchSquare { kind, order } => {
                Error::NoSuchSquare { kind, order, nearest: Vec::new() }.to_string()
            }
            Self::Total { total, order, sum } => format!(
                "the numbers cannot give {} sum: they add up to {}, which is not {order} times {}",
                if sum.is_some() { "that" } else { "one" },
                number(total),
                sum.map_or("a whole number".into(), &number),
            ),
            Self::Lines { ref lines, sum } => {
                let named = name_lines(lines);
                match (sum, lines.len()) {
                    (Some(sum), 1) => format!("{named} does not sum to {}", number(sum)),
                    (Some(sum), 2) => format!("{named} cannot both sum to {}", number(sum)),
                    (Some(sum), _) => format!("{named} cannot all sum to {}", number(sum)),
                    (None, _) => {
                        format!("{named} contradict each other: they cannot have the same sum")
                    }
                }
            }
            Self::Properties => "the clues contradict the sums of the required properties".into(),
            Self::Fractions => "the sums have no solution in whole numbers".into(),
            Self::Clue { row, column, value, is_repeat } => format!(
                "the clue {} in row {}, column {} {}",
                number(value),
                row + 1,
                column + 1,
                if is_repeat { "repeats an earlier one" } else { "is not among the numbers" },
            ),
            Self::Forced { row, column, value, is_repeat } => format!(
                "the sums force {} in row {}, column {}, which {}",
                number(value),
                row + 1,
                column + 1,
                if is_repeat { "is already used" } else { "is not among the numbers" },
            ),
        }
    }
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|number| number.to_string()))
    }
}

fn name_lines(lines: &[Line]) -> String {
    let mut names: Vec<_> = lines.iter().take(MAX_NAMED_LINES).map(Line::to_string).collect();
    if lines.len() > MAX_NAMED_LINES {
        names.push(format!("{} more", lines.len() - MAX_NAMED_LINES));
    }
    match &names[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

impl Solver {
    /// Looks for a short proof that a puzzle has no completion.
    ///
    /// This checks only known theorems and the line sums, and does not search. So `None` does not mean
    /// that there is a completion.
    ///
    /// # Errors
    ///
    /// Returns [`Error::GaveUp`] if the budget runs out. If the order, the pool or a required property
    /// is not accepted, returns the same error as [`solve`](Self::solve).
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Solver, Values};
    ///
    /// let puzzle = "8 1 6; 3 5 9; . . .".parse()?;
    /// let obstacle = Solver::new().values(Values::Any).obstacle(&puzzle)?.unwrap();
    /// assert!(obstacle.to_string().starts_with("row 1 and row 2 contradict each other"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("why", "reason", "impossible"))]
    pub fn obstacle(&self, puzzle: &Puzzle) -> Result<Option<Obstacle>, Error> {
        self.obstacle_within(puzzle, &mut self.meter())
    }

    /// Like `obstacle`, but uses the meter of a longer task.
    pub(crate) fn obstacle_within(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<Option<Obstacle>, Error> {
        let order = puzzle.order();
        let mut rules = self.rules.clone();
        rules.check(order)?;
        let is_normal = rules.pool.is_none() && rules.values == Values::Normal;
        let impossible_kind =
            if is_normal { rules.ruled_out(order) } else { rules.undefined(order) };
        if let Some(kind) = impossible_kind {
            return Ok(Some(Obstacle::NoSuchSquare { kind, order }));
        }

        let mut numbers = None;
        if rules.engine() == Engine::Search {
            let values = numbers.insert(rules.numbers(order, meter)?);
            if values.len() == order * order {
                let total: i128 = values.iter().map(|&value| i128::from(value)).sum();
                let share = total / order as i128;
                if total % order as i128 != 0 || rules.sum.is_some_and(|sum| sum != share) {
                    return Ok(Some(Obstacle::Total { total, order, sum: rules.sum }));
                }
                rules.sum = Some(share);
            }
        }

        let mut supply = Supply { numbers, used: BTreeMap::new() };
        // With `Values::Any` and no pool, every value can be used any number of times.
        let is_limited = supply.numbers.is_some() || rules.values == Values::Distinct;
        if is_limited {
            for (at, clue) in puzzle.as_slice().iter().enumerate() {
                meter.spend(STEPS_PER_CLUE)?;
                let Some(value) = clue.map(i128::from) else { continue };
                if let Err(is_repeat) = supply.take(value) {
                    let (row, column) = (at / order, at % order);
                    return Ok(Some(Obstacle::Clue { row, column, value, is_repeat }));
                }
            }
        }

        let forced = match lattice::forced(puzzle, &rules, meter) {
            Ok(Some(forced)) => forced,
            Ok(None) => return contradiction(puzzle, &rules, meter).map(Some),
            // There are too many blanks to look for a short proof.
            Err(Error::LimitExceeded { .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        if !forced.is_whole() {
            return Ok(Some(Obstacle::Fractions));
        }
        if is_limited {
            for (at, value) in &forced.blanks {
                let Some(value) = value.as_ref().and_then(|value| value.to_i128()) else {
                    continue;
                };
                if let Err(is_repeat) = supply.take(value) {
                    let (row, column) = (at / order, at % order);
                    return Ok(Some(Obstacle::Forced { row, column, value, is_repeat }));
                }
            }
        }
        Ok(None)
    }
}

/// Finds a small set of lines that contradict each other, in a puzzle whose sums have no solution.
///
/// It starts with all the lines, and tries to leave out each one in turn. A line stays out if the
/// others still contradict each other. The lines with the most blanks are tried first, so that the
/// fullest lines remain, which are the easiest for a reader to check.
///
/// If the lines alone have a solution, the required properties must be the cause.
fn contradiction(puzzle: &Puzzle, rules: &Rules, meter: &mut Meter) -> Result<Obstacle, Error> {
    let order = puzzle.order();
    let rules = Rules { sum: rules.sum, ..Rules::default() };
    let contradict = |is_kept: &[bool], meter: &mut Meter| {
        Ok(lattice::forced_by(puzzle, &rules, &|index| is_kept[index], meter)?.is_none())
    };
    let mut is_kept = alloc::vec![true; 2 * order + 2];
    if !contradict(&is_kept, meter)? {
        return Ok(Obstacle::Properties);
    }
    let blanks = |index| {
        Line::nth(order, index).offsets(order).filter(|&at| puzzle.as_slice()[at].is_none()).count()
    };
    let mut ranked: Vec<(i64, usize)> =
        (0..is_kept.len()).map(|index| (blanks(index) as i64, index)).collect();
    ranked.sort_unstable();
    let turns: Vec<usize> = ranked.iter().map(|&(_, index)| index).collect();
    // Try to leave out large blocks of lines first, which is much faster in a large puzzle. If the
    // steps run out, the lines that are left are still a valid proof, only a longer one.
    let _: Limited<()> = meter.at_most(STEPS_TO_SHORTEN, |meter| {
        for halvings in 1..=turns.len().ilog2() {
            for block in turns.rchunks(turns.len() >> halvings) {
                let mut fewer = is_kept.clone();
                for &index in block {
                    fewer[index] = false;
                }
                if fewer != is_kept && contradict(&fewer, meter)? {
                    is_kept = fewer;
                }
            }
        }
        Ok(())
    })?;
    let mut lines = Vec::new();
    for (index, line) in Line::all(order).enumerate() {
        if is_kept[index] {
            lines.push(line);
        }
    }
    Ok(Obstacle::Lines { lines, sum: rules.sum })
}

/// The values that the cells may have, and how often each has been used.
struct Supply {
    /// The allowed values, sorted. `None` means that every integer may be used once.
    numbers: Option<Vec<i64>>,
    used: BTreeMap<i128, usize>,
}

impl Supply {
    /// Uses one copy of a value. Returns `Err(true)` if all its copies are already used, and
    /// `Err(false)` if the value is not allowed at all.
    fn take(&mut self, value: i128) -> Result<(), bool> {
        let copies = self.numbers.as_ref().map_or(1, |sorted| {
            sorted.partition_point(|&other| i128::from(other) <= value)
                - sorted.partition_point(|&other| i128::from(other) < value)
        });
        let used = self.used.entry(value).or_default();
        *used += 1;
        if *used > copies { Err(copies > 0) } else { Ok(()) }
    }
}
