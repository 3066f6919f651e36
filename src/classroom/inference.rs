//! Solving a puzzle whose setter has not said which numbers it takes.

use alloc::vec::Vec;

use super::scaled::Scaled;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::{Outcome, Solver};
use crate::support::memory;
use crate::verify::{Property, Values};

/// What people write for a blank where a file takes only numbers.
const MARKS: [i64; 2] = [0, -1];

impl Scaled {
    /// Solves the puzzle with the numbers 1..=n² if they fit, and otherwise by its line sums alone.
    ///
    /// It gives the values under which the outcome holds: [`Values::Normal`] for a completion in
    /// 1..=n² or a search that gave up, and otherwise [`Values::Any`]. The solver's own values and
    /// pool do not count. The unit becomes finer if the answer needs that.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Puzzle, Solver, Values, classroom::Scaled};
    ///
    /// let mut scaled = Scaled::from("9 . 7; . 6 .; . . .".parse::<Puzzle>()?);
    /// let (values, outcome) = scaled.solve_inferring(&Solver::new())?;
    /// assert_eq!((values, outcome.into_square().unwrap().sum()), (Values::Any, 18));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn solve_inferring(&mut self, solver: &Solver) -> Result<(Values, Outcome), Error> {
        if self.unit().is_one() {
            match self.solve(&solver.clone().values(Values::Normal)) {
                Ok(Outcome::Impossible) | Err(Error::InvalidClue { .. }) => {}
                outcome => return Ok((Values::Normal, outcome?)),
            }
        }
        Ok((Values::Any, self.solve(&solver.clone().values(Values::Any))?))
    }

    /// Takes 0 or −1 for a blank, in a puzzle that has no other blank, and gives those that it took.
    ///
    /// Without a solver, the numbers are open, and it does so unless the square is magic as it stands.
    /// With one, it does so where that solver's values rule the number out as a clue. If both numbers
    /// are there and only one repeats, the other stays a clue.
    ///
    /// # Errors
    ///
    /// Memory is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Puzzle, classroom::Scaled};
    ///
    /// let mut scaled = Scaled::from("8 0 6; 0 5 0; 0 0 0".parse::<Puzzle>()?);
    /// assert_eq!(scaled.infer_blanks(None)?, [0]);
    /// assert_eq!(scaled.puzzle().clue_count(), 3);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn infer_blanks(&mut self, solver: Option<&Solver>) -> Result<Vec<i64>, Error> {
        let cells = self.puzzle.as_slice();
        if cells.contains(&None) || (solver.is_none() && self.to_grid()?.has(Property::Magic)) {
            return Ok(Vec::new());
        }
        let count_of = |mark: i64| mark * self.unit().denominator();
        let copies = |mark: i64| cells.iter().filter(|&&cell| cell == Some(count_of(mark))).count();
        let is_blank = |&mark: &i64| {
            let other = -1 - mark;
            copies(mark) > 0
                && match solver.map(|solver| (&solver.rules.pool, solver.rules.values)) {
                    None => copies(mark) > 1 || copies(other) < 2,
                    Some((Some(pool), _)) => {
                        pool.as_ref().is_ok_and(|pool| !pool.contains(count_of(mark)))
                    }
                    Some((None, Values::Normal)) => true,
                    Some((None, Values::Distinct)) => copies(mark) > 1,
                    Some((None, Values::Any)) => false,
                }
        };
        let marks: Vec<i64> = MARKS.into_iter().filter(is_blank).collect();
        let mut cells = memory::copied(cells)?;
        for cell in &mut cells {
            cell.take_if(|clue| marks.iter().any(|&mark| count_of(mark) == *clue));
        }
        self.puzzle = Puzzle::from_vec(self.puzzle.order(), cells)?;
        Ok(marks)
    }
}
