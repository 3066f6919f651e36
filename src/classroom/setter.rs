//! Setting puzzles of a chosen grade.
//!
//! Clues come out of a random square one by one, each only if the puzzle gets no harder than was
//! asked. The attempt counts if the grade is then the right one, and enough cells are blank.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicUsize, Ordering};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::board::Board;
use super::difficulty::Difficulty;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::grid::Symmetry;
use crate::search::budget::{Meter, Progress, STEPS_PER_CHECK};
use crate::search::seed::{Rng, seeded};
use crate::search::{Budget, Outcome, Solver};
use crate::square::MagicSquare;

/// Steps for one proof that a solution is the only one.
const STEPS_PER_PROOF: u64 = 1 << 22;

/// What grading a puzzle costs for each cell, with a short search thrown in.
const STEPS_PER_CELL: u64 = 1 << 11;

/// A square may be slow to find, so it gets several attempts.
const ATTEMPTS_PER_SQUARE: usize = 8;

/// How many squares are passed over for being the answer to another puzzle. Order 3 has only eight.
const MOST_PASSED_OVER: usize = 32;

/// A puzzle with its one solution and its grade, from [`Tutor::exercises`](super::Tutor::exercises).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exercise {
    puzzle: Puzzle,
    solution: MagicSquare<i64>,
    difficulty: Difficulty,
}

impl Exercise {
    /// The clues and the blanks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The answer, which also gives the sum and the list of numbers.
    pub fn solution(&self) -> &MagicSquare<i64> {
        &self.solution
    }

    /// The grade.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
}

pub(super) struct Setter {
    pub order: usize,
    /// Finds squares, with the required properties.
    pub builder: Solver,
    /// Proves solutions unique, without them.
    pub prover: Solver,
    pub pool: Vec<i64>,
    /// Whether the pool or the settings fix the sum.
    pub knows_sum: bool,
    pub difficulty: Option<Difficulty>,
    pub clues: Option<usize>,
}

impl Setter {
    pub fn exercises(
        &self,
        count: usize,
        seed: u64,
        budget: Budget,
    ) -> Result<Vec<Exercise>, Error> {
        self.check()?;
        let mut rng = seeded(seed);
        let mut exercises = Vec::new();
        while exercises.len() < count {
            let meter = &mut Meter::new(budget, Progress::default());
            exercises.push(self.another(&exercises, &mut rng, meter)?);
        }
        Ok(exercises)
    }

    fn cells(&self) -> usize {
        self.order * self.order
    }

    fn least_blanks(&self) -> usize {
        self.clues.map_or(self.cells().div_ceil(4), |clues| self.cells() - clues)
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
        // Each use of rule 1 finishes a line, and the last one finishes a row and a column.
        let most = 2 * order + 1;
        if order > 0 && self.difficulty == Some(Difficulty::Easy) && self.least_blanks() > most {
            return Err(Error::invalid(format!(
                "an easy puzzle of order {order} has at most {most} blanks, not {}: ask for {} clues or more",
                self.least_blanks(),
                cells - most,
            )));
        }
        Ok(())
    }

    fn another(
        &self,
        earlier: &[Exercise],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Exercise, Error> {
        let mut passed_over = 0;
        loop {
            let solution = self.square(rng, meter)?;
            if passed_over < MOST_PASSED_OVER
                && earlier.iter().any(|other| other.solution == solution)
            {
                passed_over += 1;
                continue;
            }
            for _ in 0..ATTEMPTS_PER_SQUARE {
                if let Some(exercise) = self.attempt(&solution, rng, meter)?
                    && earlier.iter().all(|other| other.puzzle != exercise.puzzle)
                {
                    return Ok(exercise);
                }
            }
        }
    }

    fn square(&self, rng: &mut Rng, meter: &mut Meter) -> Result<MagicSquare<i64>, Error> {
        let blank = Puzzle::blank(self.order)?;
        let builder = self.builder.clone().seed(rng.random());
        match metered(builder, meter, |solver| solver.solve(&blank))? {
            Outcome::Solved(square) => {
                Ok(square.transform(Symmetry::ALL[rng.random_range(0..8_u32) as usize]))
            }
            Outcome::Impossible => Err(self.builder.no_square(self.order)),
            _ => Err(Error::GaveUp),
        }
    }

    fn attempt(
        &self,
        solution: &MagicSquare<i64>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Exercise>, Error> {
        let usual = self.cells().div_ceil(if self.order <= 6 { 2 } else { 3 });
        let enough = if self.clues.is_some() { self.least_blanks() } else { usual };
        let is_wanted = |grade| self.difficulty.is_none_or(|wanted| wanted == grade);
        let mut puzzle = Puzzle::from_grid(solution)?;
        let mut difficulty = Difficulty::Easy;
        let mut blanks = 0;
        let mut places = solution.path();
        places.shuffle(rng);
        for place in places {
            meter.spend(STEPS_PER_CELL * self.cells() as u64)?;
            if blanks >= enough && (self.clues.is_some() || is_wanted(difficulty)) {
                break;
            }
            let clue = puzzle[place].take();
            match self.allowed_grade(&puzzle, solution, meter)? {
                Some(grade) => {
                    difficulty = grade;
                    blanks += 1;
                }
                None => puzzle[place] = clue,
            }
        }
        // A worksheet lists only the numbers of the answer, so the grade has to hold for those too.
        let holds = Board::new(&puzzle, solution.as_slice()).grade(solution.sum()) == difficulty;
        let counts = holds && is_wanted(difficulty) && blanks >= self.least_blanks();
        Ok(counts.then(|| Exercise { puzzle, solution: solution.clone(), difficulty }))
    }

    /// The grade, if it is no higher than was asked and the solution is the only one.
    fn allowed_grade(
        &self,
        puzzle: &Puzzle,
        solution: &MagicSquare<i64>,
        meter: &mut Meter,
    ) -> Result<Option<Difficulty>, Error> {
        meter.spend(16 * self.pool.len() as u64)?;
        let grade = Board::new(puzzle, &self.pool).grade(solution.sum());
        if self.difficulty.is_some_and(|wanted| grade > wanted) {
            return Ok(None);
        }
        let rules_prove_it = self.knows_sum && grade < Difficulty::Hard;
        Ok((rules_prove_it || is_proved_unique(&self.prover, puzzle, meter)?).then_some(grade))
    }
}

/// Whether a short search shows that a puzzle has one solution.
pub(super) fn is_proved_unique(
    solver: &Solver,
    puzzle: &Puzzle,
    meter: &mut Meter,
) -> Result<bool, Error> {
    let solver = solver.clone().budget(Budget::Steps(STEPS_PER_PROOF));
    metered(solver, meter, |solver| match solver.is_unique(puzzle) {
        Err(Error::GaveUp | Error::LimitExceeded { .. }) => Ok(false),
        result => result,
    })
}

/// Runs one search, and charges its steps to a longer task.
fn metered<T>(
    solver: Solver,
    meter: &mut Meter,
    search: impl FnOnce(&Solver) -> Result<T, Error>,
) -> Result<T, Error> {
    let checks = Arc::new(AtomicUsize::new(0));
    let reported = Arc::clone(&checks);
    let result = search(&solver.on_progress(move |steps| {
        reported.store((steps / STEPS_PER_CHECK) as usize, Ordering::Relaxed);
        ControlFlow::Continue(())
    }))?;
    meter.spend(checks.load(Ordering::Relaxed) as u64 * STEPS_PER_CHECK)?;
    Ok(result)
}
