//! Setting puzzles of a chosen grade.
//!
//! Clues come out of a random square one by one, each only if the puzzle gets no harder than was
//! asked. The attempt counts if the grade is then the right one, and enough cells are blank.

use alloc::format;
use alloc::vec::Vec;

use rand::seq::SliceRandom;

use super::answers::Answers;
use super::difficulty::Difficulty;
use super::exercise::{Exercise, Part, check_unit};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::Solver;
use crate::search::budget::{Limited, Meter};
use crate::search::seed::{Rng, seeded};
use crate::square::MagicSquare;
use crate::text::Fraction;

/// Steps for one proof that a solution is the only one.
pub(super) const STEPS_PER_PROOF: u64 = 1 << 22;

/// What grading a puzzle costs for each cell, with a short search thrown in.
const STEPS_PER_CELL: u64 = 1 << 11;

/// A square may be slow to find, so it gets several attempts.
const ATTEMPTS_PER_SQUARE: usize = 8;

/// A grade that nobody asked for is given up once the squares tried for it have so many cells.
const CELLS_PER_GRADE: usize = 256;

/// A pool with numbers to spare, which is all that the pupil is given.
pub(super) struct WideList {
    pub numbers: Vec<i64>,
    /// Proves solutions unique among them.
    pub prover: Solver,
}

/// The grades of a set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grades {
    Any,
    Only(Difficulty),
    /// From easy to hard, in equal shares as far as each is readily found.
    Rising,
}

pub(super) struct Setter {
    pub order: usize,
    /// Without one, the pupil's list is that of the answer.
    pub wide_list: Option<WideList>,
    pub hidden: Vec<Part>,
    pub grades: Grades,
    pub clues: Option<usize>,
    pub unit: Fraction,
}

impl Setter {
    /// The solver gives the seed, and a meter for each puzzle.
    pub fn exercises(
        &self,
        mut answers: Answers,
        count: usize,
        solver: &Solver,
    ) -> Result<Vec<Exercise>, Error> {
        self.check()?;
        let mut rng = seeded(solver.settings.seed);
        let mut rising = Difficulty::ALL.to_vec();
        rising.retain(|&grade| self.grades == Grades::Rising && self.check_grade(grade).is_ok());
        let mut exercises: Vec<Exercise> = Vec::new();
        while exercises.len() < count {
            let meter = &mut solver.meter();
            let turn = exercises.len() * rising.len() / count;
            let (wanted, squares) = match (self.grades, rising.get(turn)) {
                (Grades::Only(grade), _) => (Some(grade), usize::MAX),
                (_, Some(&grade)) => (Some(grade), CELLS_PER_GRADE.div_ceil(self.cells())),
                (_, None) => (None, usize::MAX),
            };
            let mut found = None;
            for _ in 0..squares {
                let solution = answers.next(&mut rng, meter)?;
                check_unit(self.unit, &solution)?;
                found = self.another(&solution, wanted, &exercises, &mut rng, meter)?;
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

    /// The line sums alone force at most 2n + 1 cells, which is less than a quarter of a large square.
    fn least_blanks(&self) -> usize {
        let most = if self.shows(Part::Numbers) { usize::MAX } else { 3 * self.order / 2 };
        self.clues.map_or(self.cells().div_ceil(4).min(most), |clues| self.cells() - clues)
    }

    fn check(&self) -> Result<(), Error> {
        let (order, cells) = (self.order, self.cells());
        let fewest = if order == 1 { 0 } else { 2 };
        if let Some(clues) =
            self.clues.filter(|clues| order > 0 && !(fewest..=cells).contains(clues))
        {
            return Err(Error::invalid(format!(
                "a puzzle of order {order} with one solution has {fewest} to {cells} clues, not {clues}"
            )));
        }
        let most = 2 * order + usize::from(self.shows(Part::Sum));
        if !self.shows(Part::Numbers) && self.least_blanks() > most {
            return Err(Error::invalid(format!(
                "without the numbers, the lines of order {order} force at most {most} blanks: ask for {} clues or more",
                cells - most,
            )));
        }
        if order == 1 && !self.shows(Part::Sum) && self.least_blanks() > 0 {
            return Err(Error::invalid(
                "a blank puzzle of order 1 has no clue to force a hidden sum",
            ));
        }
        if let Grades::Only(grade) = self.grades { self.check_grade(grade) } else { Ok(()) }
    }

    /// Refuses a grade that no such puzzle has.
    fn check_grade(&self, grade: Difficulty) -> Result<(), Error> {
        // Each use of rule 1 finishes a line, and the last one finishes a row and a column.
        let (order, most) = (self.order, 2 * self.order + 1);
        if grade == Difficulty::Easy && self.least_blanks() > most {
            return Err(Error::invalid(format!(
                "an easy puzzle of order {order} has at most {most} blanks, not {}: ask for {} clues or more",
                self.least_blanks(),
                self.cells() - most,
            )));
        }
        if grade == Difficulty::Medium && !self.shows(Part::Numbers) && self.shows(Part::Sum) {
            return Err(Error::invalid(
                "with the sum and without the numbers no puzzle is medium, as comparing two lines then gives nothing new: hide the sum too",
            ));
        }
        // A test goes through all sets of clues, for each way in which sums of cells can coincide.
        if (grade, order) == (Difficulty::Hard, 3)
            && self.shows(Part::Numbers)
            && !self.shows(Part::Sum)
        {
            return Err(Error::invalid(
                "at order 3, clues that force the sum and a list of distinct numbers leave nothing hard: show the sum, or hide the numbers too",
            ));
        }
        Ok(())
    }

    /// A puzzle with this answer that is none of the earlier ones, if a few attempts give one.
    fn another(
        &self,
        solution: &MagicSquare<i64>,
        wanted: Option<Difficulty>,
        earlier: &[Exercise],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Exercise>, Error> {
        for _ in 0..ATTEMPTS_PER_SQUARE {
            if let Some(exercise) = self.attempt(solution, wanted, rng, meter)?
                && earlier
                    .iter()
                    .all(|other| other.puzzle != exercise.puzzle || other.solution != *solution)
            {
                return Ok(Some(exercise));
            }
        }
        Ok(None)
    }

    fn attempt(
        &self,
        solution: &MagicSquare<i64>,
        wanted: Option<Difficulty>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Exercise>, Error> {
        let usual = self.cells().div_ceil(if self.order <= 6 { 2 } else { 3 });
        let enough = if self.clues.is_some() { self.least_blanks() } else { usual };
        let is_wanted = |grade| wanted.is_none_or(|wanted| wanted == grade);
        let mut exercise = Exercise {
            puzzle: Puzzle::from_grid(solution)?,
            solution: solution.clone(),
            difficulty: Difficulty::Easy,
            hidden: self.hidden.clone(),
            unit: self.unit,
        };
        let mut blanks = 0;
        let mut places = solution.path();
        places.shuffle(rng);
        for place in places {
            meter.spend(STEPS_PER_CELL * self.cells() as u64)?;
            if blanks >= enough && (self.clues.is_some() || is_wanted(exercise.difficulty)) {
                break;
            }
            let before = (exercise.puzzle[place].take(), exercise.difficulty);
            if self.regrade(&mut exercise, wanted, meter)? {
                blanks += 1;
            } else {
                (exercise.puzzle[place], exercise.difficulty) = before;
            }
        }
        // A worksheet lists only the numbers of the answer, so the grade has to hold for those too.
        let counts = exercise.grade() == exercise.difficulty
            && is_wanted(exercise.difficulty)
            && blanks >= self.least_blanks()
            && exercise.forces_hidden(meter)?;
        Ok(counts.then_some(exercise))
    }

    /// Sets the grade, and says whether that is no higher than was asked, with only one solution.
    fn regrade(
        &self,
        exercise: &mut Exercise,
        wanted: Option<Difficulty>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        exercise.difficulty = match &self.wide_list {
            Some(WideList { numbers, .. }) => {
                meter.spend(16 * numbers.len() as u64)?;
                exercise.board(numbers).grade()
            }
            None => exercise.grade(),
        };
        let Exercise { puzzle, solution, difficulty, .. } = &*exercise;
        // On the way to a hard puzzle, an easier one need not show its sum in a full line.
        let is_on_the_way = wanted == Some(Difficulty::Hard) && *difficulty < Difficulty::Hard;
        if wanted.is_some_and(|wanted| *difficulty > wanted)
            || !(is_on_the_way || exercise.forces_hidden(meter)?)
        {
            return Ok(false);
        }
        let rules_finish = *difficulty < Difficulty::Hard;
        match &self.wide_list {
            Some(WideList { prover, .. }) if rules_finish && prover.rules.sum.is_some() => Ok(true),
            Some(WideList { prover, .. }) => is_proved_unique(prover, puzzle, meter),
            None if rules_finish || !self.shows(Part::Numbers) => Ok(true),
            None => is_proved_unique(&Solver::new().pool(solution.iter().copied()), puzzle, meter),
        }
    }
}

/// Whether a short search shows that a puzzle has one solution.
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
