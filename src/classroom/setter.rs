//! Creating puzzles of a chosen grade.
//!
//! Clues are removed from a random square one at a time, as long as the puzzle gets no harder than the
//! grade that was asked for. The attempt succeeds if it ends at that grade with enough blanks.

use alloc::format;
use alloc::vec::Vec;

use super::answers::Answers;
use super::board::Board;
use super::difficulty::Difficulty;
use super::exercise::{Exercise, Part, check_unit};
use super::grading::Key;
use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::search::Solver;
use crate::search::budget::{Limited, Meter};
use crate::search::seed::{Rng, seeded};
use crate::search::solver::setter::{Removal, check_clue_count, default_blanks, remove_clues};
use crate::text::Fraction;
use crate::verify::lines::Operation;

/// The step limit for one proof that a solution is unique.
pub(super) const STEPS_PER_PROOF: u64 = 1 << 22;

/// The cost of grading a puzzle. It is set high, so that a hopeless request fails within seconds.
const STEPS_PER_GRADING: u64 = 1 << 15;

/// A square may be slow to find, so it gets several attempts.
const ATTEMPTS_PER_SQUARE: usize = 8;

/// A sheet that runs from easy to hard gives up on a grade once the squares tried for one puzzle have
/// this many cells in total. But it always tries at least [`MIN_SQUARES_PER_GRADE`] squares.
const CELLS_PER_GRADE: usize = 256;
const MIN_SQUARES_PER_GRADE: usize = 4;

/// A pool with more than n² numbers. The pupil is given the whole pool, and is not told which numbers
/// the solution uses.
pub(super) struct WideList {
    pub numbers: Vec<i64>,
    /// Proves that a solution is unique among these numbers.
    pub prover: Solver,
}

/// The grades of a set of puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grades {
    Any,
    Only(Difficulty),
    /// From easy to hard in equal shares, leaving out a grade for which no puzzle is found quickly.
    Rising,
}

/// Turns squares into puzzles by removing clues.
pub(super) struct Setter {
    pub order: usize,
    pub operation: Operation,
    /// If it is `None`, the pupil's list is the numbers of the answer.
    pub wide_list: Option<WideList>,
    pub hidden: Vec<Part>,
    pub grades: Grades,
    pub clues: Option<usize>,
    pub unit: Fraction,
}

/// An exercise whose solution may be magic by sums or by products.
type Draft = Exercise<Grid<i64>>;

impl Setter {
    /// Creates `count` puzzles. The solver provides the seed, and a new meter for each puzzle.
    pub fn exercises(
        &self,
        mut answers: Answers,
        count: usize,
        solver: &Solver,
    ) -> Result<Vec<Draft>, Error> {
        self.check()?;
        let mut rng = seeded(solver.settings.seed);
        // The grades that share the sheet. The list is empty unless the grades are `Rising`.
        let mut rising = Difficulty::ALL.to_vec();
        rising.retain(|&grade| self.grades == Grades::Rising && self.check_grade(grade).is_ok());
        let mut exercises = Vec::new();
        while exercises.len() < count {
            let meter = &mut solver.meter();
            let scheduled = rising.get(exercises.len() * rising.len() / count).copied();
            let wanted =
                if let Grades::Only(grade) = self.grades { Some(grade) } else { scheduled };
            let max_squares = match scheduled {
                Some(_) => CELLS_PER_GRADE.div_ceil(self.cells()).max(MIN_SQUARES_PER_GRADE),
                None => usize::MAX,
            };
            let mut found = None;
            for _ in 0..max_squares {
                let solution = answers.next(&mut rng, meter)?;
                check_unit(self.unit, &solution)?;
                found = self.new_puzzle(&solution, wanted, &exercises, &mut rng, meter)?;
                if found.is_some() {
                    answers.keep(&solution);
                    break;
                }
            }
            match found {
                Some(exercise) => exercises.push(exercise),
                None => rising.retain(|&grade| Some(grade) != wanted),
            }
        }
        if self.grades == Grades::Rising {
            exercises.sort_by_key(Exercise::difficulty);
        }
        Ok(exercises)
    }

    fn cells(&self) -> usize {
        self.order * self.order
    }

    fn shows(&self, part: Part) -> bool {
        !self.hidden.contains(&part)
    }

    /// The fewest blanks that a puzzle may have.
    ///
    /// By default it is a quarter of the cells. But rule 1 fills at most 2n + 1 blanks, and rule 2 adds
    /// only about n more, so a quarter is too many for a large square.
    fn min_blanks(&self) -> usize {
        if let Some(clues) = self.clues {
            return self.cells() - clues;
        }
        let within_reach =
            if self.shows(Part::Numbers) { 2 * self.order } else { 3 * self.order / 2 };
        self.cells().div_ceil(4).min(within_reach)
    }

    /// The number of blanks at which removing clues stops, if the grade is right.
    fn enough_blanks(&self) -> usize {
        match self.clues {
            Some(_) => self.min_blanks(),
            None => default_blanks(self.order),
        }
    }

    fn check(&self) -> Result<(), Error> {
        let order = self.order;
        if let Some(clues) = self.clues {
            check_clue_count(order, clues)?;
        }
        let most = 2 * order + usize::from(self.shows(Part::Sum));
        if !self.shows(Part::Numbers) && self.min_blanks() > most {
            return Err(Error::invalid(format!(
                "without the numbers, the lines of order {order} force at most {most} blanks: ask for {} clues or more",
                self.cells() - most,
            )));
        }
        if order == 1 && !self.shows(Part::Sum) && self.min_blanks() > 0 {
            return Err(Error::invalid(
                "a blank puzzle of order 1 has no clue to force a hidden sum",
            ));
        }
        if let Grades::Only(grade) = self.grades { self.check_grade(grade) } else { Ok(()) }
    }

    /// Fails if no puzzle with these settings can have this grade.
    fn check_grade(&self, grade: Difficulty) -> Result<(), Error> {
        let order = self.order;
        let total = self.operation.noun();
        // Each use of rule 1 finishes a line, and the last one finishes both a row and a column.
        let most = 2 * order + 1;
        if grade == Difficulty::Easy && self.min_blanks() > most {
            return Err(Error::invalid(format!(
                "an easy puzzle of order {order} has at most {most} blanks, not {}: ask for {} clues or more",
                self.min_blanks(),
                self.cells() - most,
            )));
        }
        if grade == Difficulty::Medium && !self.shows(Part::Numbers) && self.shows(Part::Sum) {
            return Err(Error::invalid(format!(
                "no puzzle that shows the {total} and hides the numbers is medium, because comparing two lines then gives nothing new: hide the {total} too"
            )));
        }
        // A test checks this for every set of clues, and for every way in which sums of cells can coincide.
        if grade == Difficulty::Hard
            && order == 3
            && self.shows(Part::Numbers)
            && !self.shows(Part::Sum)
        {
            return Err(Error::invalid(format!(
                "at order 3, no puzzle that lists distinct numbers and hides the {total} is hard: show the {total}, or hide the numbers too"
            )));
        }
        Ok(())
    }

    /// Returns a puzzle with this solution that differs from all earlier ones, or `None` if a few
    /// attempts do not find one.
    fn new_puzzle(
        &self,
        solution: &Grid<i64>,
        wanted: Option<Difficulty>,
        earlier: &[Draft],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Draft>, Error> {
        let key = Key { solution, operation: self.operation, hidden: &self.hidden };
        for _ in 0..ATTEMPTS_PER_SQUARE {
            let Some((puzzle, difficulty)) = self.attempt(key, wanted, rng, meter)? else {
                continue;
            };
            if !earlier.iter().any(|other| other.puzzle == puzzle && other.solution == *solution) {
                return Ok(Some(self.draft(key, puzzle, difficulty)));
            }
        }
        Ok(None)
    }

    fn draft(&self, key: Key, puzzle: Puzzle, difficulty: Difficulty) -> Draft {
        Exercise {
            puzzle,
            solution: key.solution.clone(),
            operation: self.operation,
            difficulty,
            hidden: self.hidden.clone(),
            unit: self.unit,
        }
    }

    /// Removes clues in one random order. Returns the puzzle and its grade, if it meets all the
    /// settings.
    fn attempt(
        &self,
        key: Key,
        wanted: Option<Difficulty>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<(Puzzle, Difficulty)>, Error> {
        let is_wanted = |grade| wanted.is_none_or(|wanted| wanted == grade);
        let mut puzzle = Puzzle::from_grid(key.solution)?;
        let mut grade = Difficulty::Easy;
        let mut blanks = 0;
        meter.spend(STEPS_PER_GRADING)?;
        if self.enough_blanks() > 0 {
            remove_clues(&mut puzzle, rng, &mut |puzzle| {
                let Some(new_grade) = self.acceptable_grade(key, puzzle, wanted, meter)? else {
                    return Ok(Removal::Refused);
                };
                grade = new_grade;
                blanks += 1;
                let is_done =
                    blanks >= self.enough_blanks() && (self.clues.is_some() || is_wanted(grade));
                Ok(if is_done { Removal::Last } else { Removal::Accepted })
            })?;
        }
        // A worksheet lists only the numbers of the answer, so the grade has to hold for those too.
        let is_good = key.grade(&puzzle) == grade
            && is_wanted(grade)
            && blanks >= self.min_blanks()
            && key.forces_hidden(&puzzle, grade, meter)?;
        Ok(is_good.then_some((puzzle, grade)))
    }

    /// The grade of a puzzle, if it is no harder than wanted and has only one solution.
    fn acceptable_grade(
        &self,
        key: Key,
        puzzle: &Puzzle,
        wanted: Option<Difficulty>,
        meter: &mut Meter,
    ) -> Result<Option<Difficulty>, Error> {
        meter.spend(STEPS_PER_GRADING)?;
        let grade = match &self.wide_list {
            Some(WideList { numbers, .. }) => {
                meter.spend(16 * numbers.len() as u64)?;
                Board::new(puzzle, numbers, key.total()).grade()
            }
            None => key.grade(puzzle),
        };
        if wanted.is_some_and(|wanted| grade > wanted) {
            return Ok(None);
        }
        // While clues are being removed to make a hard puzzle, the easier puzzles in between do not need
        // a full line that shows the sum.
        let rules_finish = grade < Difficulty::Hard;
        let is_on_the_way = wanted == Some(Difficulty::Hard) && rules_finish;
        if !is_on_the_way && !key.forces_hidden(puzzle, grade, meter)? {
            return Ok(None);
        }
        let is_unique = match (&self.wide_list, self.operation) {
            (Some(WideList { prover, .. }), _) if rules_finish && prover.rules.sum.is_some() => {
                true
            }
            (Some(WideList { prover, .. }), _) => is_proved_unique(prover, puzzle, meter)?,
            (None, _) if rules_finish || !self.shows(Part::Numbers) => true,
            (None, Operation::Sum) => {
                let solver = Solver::new().pool(key.solution.iter().copied());
                is_proved_unique(&solver, puzzle, meter)?
            }
            (None, Operation::Product) => {
                let problem = self.draft(key, puzzle.clone(), grade).problem();
                problem.find_whole(Some(key.solution), meter)?.is_none()
            }
        };
        Ok(is_unique.then_some(grade))
    }
}

/// Whether a short search shows that a puzzle has exactly one solution.
pub(super) fn is_proved_unique(
    solver: &Solver,
    puzzle: &Puzzle,
    meter: &mut Meter,
) -> Result<bool, Error> {
    match meter.at_most(STEPS_PER_PROOF, |meter| solver.is_unique_within(puzzle, meter)) {
        Ok(Limited::Finished(is_unique)) => Ok(is_unique),
        Ok(Limited::OutOfSteps) | Err(Error::LimitExceeded { .. }) => Ok(false),
        Err(error) => Err(error),
    }
}
