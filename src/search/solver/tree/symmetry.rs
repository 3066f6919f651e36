//! Searching for one square out of each set of symmetric squares, if the sums have more symmetries than
//! the usual eight.
//!
//! A *symmetry* is a rearrangement of the cells that turns every solution of the equations into a
//! solution. For example, a pandiagonal square stays pandiagonal if its top row is moved to the bottom.
//! No symmetry is assumed: this module tests a list of likely ones against the equations.
//!
//! The *orbit* of a cell is the set of places that the symmetries can move it to. Suppose that the
//! values are distinct, and look at where the smallest value in the orbit is. The symmetries map the
//! solutions that have it in one place one-to-one onto those that have it in any other place. So each
//! place has the same number of solutions. The search can therefore require the smallest value to be in
//! the chosen cell, and multiply its count by the size of the orbit.
//!
//! The symmetries that leave this cell in place also preserve that condition. So the same argument can
//! be repeated with those symmetries and the next cell, and so on. If a symmetry is missed, the search
//! takes longer, but the count is still correct.

use alloc::vec;
use alloc::vec::Vec;

use super::plan::Stage;
use crate::error::Error;
use crate::search::budget::Meter;

/// Conditions that only one square out of each set of symmetric squares satisfies.
pub(super) struct Reduction {
    /// Pairs of cells `(a, b)` where the value of `a` must be smaller than that of `b`.
    pub ordered_pairs: Vec<(usize, usize)>,
    pub orbits: Orbits,
}

/// The symmetries that turn a square that satisfies the conditions into all the squares that it
/// represents.
pub(crate) struct Orbits {
    /// How many squares each solution represents. This is the product of the sizes of the orbits.
    pub weight: u64,
    /// For each chosen cell and each place in its orbit, a symmetry that moves the cell's value to that
    /// place.
    moves: Vec<Vec<Permutation>>,
}

impl Orbits {
    /// Returns the cell whose value is moved to `at` by the symmetry with this index, which must be
    /// below `weight`.
    ///
    /// The index is read as a mixed-radix number, in which each digit picks one move from one orbit.
    pub fn source(&self, mut index: u64, mut at: usize) -> usize {
        for moves in &self.moves {
            at = moves[(index % moves.len() as u64) as usize][at];
            index /= moves.len() as u64;
        }
        at
    }
}

/// A rearrangement of rows, columns or cells. Entry i is the one that i takes its values from.
type Permutation = Vec<usize>;

/// Finds the conditions for a puzzle without clues. They apply to the cells that the plan fills first,
/// so that they prune the search early.
pub(super) fn reduce(order: usize, plan: &[Stage], meter: &mut Meter) -> Result<Reduction, Error> {
    let mut symmetries = symmetries(order, plan, meter)?;
    let mut reduction =
        Reduction { ordered_pairs: Vec::new(), orbits: Orbits { weight: 1, moves: Vec::new() } };
    for stage in plan {
        let cell = stage.blank;
        // Find the orbit by a breadth-first search. `moves[i]` moves the value of `cell` to `orbit[i]`.
        let mut orbit = vec![cell];
        let mut moves: Vec<Permutation> = vec![(0..plan.len()).collect()];
        let mut next = 0;
        while let Some(&place) = orbit.get(next) {
            for symmetry in &symmetries {
                if !orbit.contains(&symmetry[place]) {
                    orbit.push(symmetry[place]);
                    let mut further = moves[next].clone();
                    for (at, &source) in moves[next].iter().enumerate() {
                        further[symmetry[at]] = source;
                    }
                    moves.push(further);
                }
            }
            next += 1;
        }
        let Some(weight) = reduction.orbits.weight.checked_mul(orbit.len() as u64) else { break };
        reduction.orbits.weight = weight;
        if moves.len() > 1 {
            reduction.orbits.moves.push(moves);
        }
        for &place in &orbit[1..] {
            reduction.ordered_pairs.push((cell, place));
        }
        symmetries.retain(|symmetry| symmetry[cell] == cell);
    }
    Ok(reduction)
}

/// Tests the likely symmetries, and returns those that pass. The candidates are transposition, and each
/// of the [`line_moves`] applied to the rows, to the columns, or to both.
fn symmetries(n: usize, plan: &[Stage], meter: &mut Meter) -> Result<Vec<Permutation>, Error> {
    let solutions = spanning_solutions(plan);
    let mut found = Vec::new();
    let mut try_out = |source: &dyn Fn(usize, usize) -> usize| {
        let mut candidate = Vec::with_capacity(n * n);
        for at in 0..n * n {
            candidate.push(source(at / n, at % n));
        }
        if is_symmetry(&candidate, plan, &solutions) {
            found.push(candidate);
        }
    };
    try_out(&|row, column| column * n + row);
    for moved in &line_moves(n) {
        meter.spend((n * n * solutions.len()) as u64)?;
        try_out(&|row, column| moved[row] * n + column);
        try_out(&|row, column| row * n + moved[column]);
        try_out(&|row, column| moved[row] * n + moved[column]);
    }
    Ok(found)
}

/// Returns the rearrangements of n lines that are likely to be symmetries:
///
/// - a cyclic shift by one line;
/// - the reversal of all lines, and the reversal of all lines but the first;
/// - each swap of two lines: alone, together with the two lines that mirror them, or together with the
///   two lines that are n/2 further on.
fn line_moves(n: usize) -> Vec<Permutation> {
    let mut moves = vec![Vec::new(); 3];
    for line in 0..n {
        moves[0].push((line + 1) % n);
        moves[1].push(n - 1 - line);
        moves[2].push((n - line) % n);
    }
    for a in 0..n {
        for b in 0..a {
            for (c, d) in [(a, a), (n - 1 - a, n - 1 - b), ((a + n / 2) % n, (b + n / 2) % n)] {
                let mut moved: Permutation = (0..n).collect();
                moved.swap(a, b);
                moved.swap(c, d);
                moves.push(moved);
            }
        }
    }
    moves
}

/// Returns a few solutions of the equations from which all others can be built.
///
/// One has 0 in every free cell. Each of the others has 1 in one free cell and 0 in the rest. Modulo
/// the plan's prime, every solution is an affine combination of these: a weighted sum whose weights add
/// up to 1.
fn spanning_solutions(plan: &[Stage]) -> Vec<Vec<u64>> {
    let mut solutions = Vec::new();
    // `raised` is the stage whose cell gets the 1. In the last round, there is no such stage.
    for raised in 0..plan.len() + 1 {
        if plan.get(raised).is_some_and(|stage| stage.formula.is_some()) {
            continue;
        }
        let mut cells = vec![0; plan.len()];
        for (index, stage) in plan.iter().enumerate() {
            cells[stage.blank] = match &stage.formula {
                Some(formula) => formula.residue(&cells),
                None => u64::from(index == raised),
            };
        }
        solutions.push(cells);
    }
    solutions
}

/// Returns whether a rearrangement turns every solution into a solution.
///
/// It is enough to test the spanning solutions, because rearranging cells preserves affine
/// combinations. The test works modulo the plan's prime. That prime is larger than every sum, so a
/// square that satisfies an equation modulo the prime also satisfies it exactly.
fn is_symmetry(candidate: &[usize], plan: &[Stage], solutions: &[Vec<u64>]) -> bool {
    let mut image = vec![0; plan.len()];
    for solution in solutions {
        for (at, &source) in candidate.iter().enumerate() {
            image[at] = solution[source];
        }
        for stage in plan {
            if let Some(formula) = &stage.formula
                && formula.residue(&image) != image[stage.blank]
            {
                return false;
            }
        }
    }
    true
}
