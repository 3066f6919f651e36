//! Why a puzzle has no completion, where that can be said in a few words.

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

/// Steps for cutting a contradiction down to the lines that it needs.
const STEPS_TO_SHORTEN: u64 = 1 << 25;

/// The steps that it costs to look a clue up.
const STEPS_PER_CLUE: u64 = 32;

/// The most lines that a message names.
const MOST_NAMED: usize = 12;

/// Why a puzzle has no completion, from [`Solver::obstacle`].
///
/// `Display` puts it in words, counting from 1.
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
    /// All the values have to be used, and their total does not suit the line sum.
    #[non_exhaustive]
    Total {
        /// The total of the values.
        total: i128,
        /// The number of rows that share it.
        order: usize,
        /// The stated sum, if there is one.
        sum: Option<i128>,
    },
    /// These lines cannot all have the sum, whatever numbers fill their blanks.
    #[non_exhaustive]
    Lines {
        /// The lines: rows, then columns, then diagonals.
        lines: Vec<Line>,
        /// The sum that is stated, or that the values fix. Without one, they cannot even agree.
        sum: Option<i128>,
    },
    /// The lines can be met, but not together with the sums of the required properties.
    Properties,
    /// The sums can be met only with fractions.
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
        /// Whether the value is allowed, but stands elsewhere already.
        is_repeat: bool,
    },
    /// The sums force a value that is not among the values, or that is used up.
    #[non_exhaustive]
    Forced {
        /// The row of the cell.
        row: usize,
        /// The column of the cell.
        column: usize,
        /// The value that it would need.
        value: i128,
        /// Whether the value is allowed, but stands elsewhere already.
        is_repeat: bool,
    },
}

impl Obstacle {
    /// The words of `Display`, with each cell and sum written by a function, as for a unit.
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
    let mut names: Vec<_> = lines.iter().take(MOST_NAMED).map(Line::to_string).collect();
    if lines.len() > MOST_NAMED {
        names.push(format!("{} more", lines.len() - MOST_NAMED));
    }
    match &names[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

impl Solver {
    /// A short proof that a puzzle has no completion.
    ///
    /// It looks at the theorems and the line sums, and does not search. So `None` does not show
    /// that there is a completion.
    ///
    /// # Errors
    ///
    /// The settings are unusable as for [`solve`](Self::solve), or the budget runs out.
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

    /// Like `obstacle`, as one part of a longer task.
    pub(crate) fn obstacle_within(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<Option<Obstacle>, Error> {
        let order = puzzle.order();
        let mut rules = self.rules.clone();
        rules.check(order)?;
        let is_normal = rules.pool.is_none() && rules.values == Values::Normal;
        if let Some(kind) = if is_normal { rules.ruled_out(order) } else { rules.undefined(order) }
        {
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
        let is_limited = supply.numbers.is_some() || rules.values == Values::Distinct;
        for (at, clue) in puzzle.as_slice().iter().enumerate().filter(|_| is_limited) {
            meter.spend(STEPS_PER_CLUE)?;
            let Some(value) = clue.map(i128::from) else { continue };
            if let Err(is_repeat) = supply.take(value) {
                return Ok(Some(Obstacle::Clue {
                    row: at / order,
                    column: at % order,
                    value,
                    is_repeat,
                }));
            }
        }

        match lattice::forced(puzzle, &rules, meter) {
            Ok(None) => contradiction(puzzle, &rules, meter).map(Some),
            Ok(Some(forced)) if !forced.is_whole() => Ok(Some(Obstacle::Fractions)),
            Ok(Some(forced)) => {
                Ok(forced.blanks.iter().filter(|_| is_limited).find_map(|(at, value)| {
                    let value = value.as_ref()?.to_i128()?;
                    let is_repeat = supply.take(value).err()?;
                    Some(Obstacle::Forced { row: at / order, column: at % order, value, is_repeat })
                }))
            }
            // So many blanks leave no short proof.
            Err(Error::LimitExceeded { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// The lines behind a contradiction among the sums.
///
/// Each line is left out in turn, and stays out if the others still contradict each other. The
/// emptiest go first, so that the fullest, which are the easiest to check, remain.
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
    // Whole blocks of lines are tried first, which is far quicker in a large puzzle. If the steps
    // run out, the lines that are kept so far are a longer proof.
    let _: Limited<()> = meter.at_most(STEPS_TO_SHORTEN, |meter| {
        for halvings in 1..=turns.len().ilog2() {
            for block in turns.rchunks(turns.len() >> halvings) {
                let mut fewer = is_kept.clone();
                block.iter().for_each(|&index| fewer[index] = false);
                if fewer != is_kept && contradict(&fewer, meter)? {
                    is_kept = fewer;
                }
            }
        }
        Ok(())
    })?;
    let kept = Line::all(order).zip(is_kept).filter(|&(_, is_kept)| is_kept);
    Ok(Obstacle::Lines { lines: kept.map(|(line, _)| line).collect(), sum: rules.sum })
}

/// The values that cells take their numbers from.
struct Supply {
    /// Sorted. Without a list, each integer is there once.
    numbers: Option<Vec<i64>>,
    used: BTreeMap<i128, usize>,
}

impl Supply {
    /// Uses up a value. If it is not there, the error says whether it once was.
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
