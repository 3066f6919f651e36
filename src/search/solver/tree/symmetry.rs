//! Finding one square for many, where the sums have more symmetries than the usual eight.
//!
//! A *symmetry* is a rearrangement of the cells that takes every solution of the equations to a
//! solution. None is assumed: some likely ones are put to the test.
//!
//! Take a cell and its *orbit*, the places to which the symmetries can bring it. If the values are
//! distinct, the least value in the orbit is at each of its places equally often. So the search may
//! ask that it is in that cell, and multiply its count by the size of the orbit. The symmetries that
//! leave the cell in place keep this condition too, so the same can be done with them and the next
//! cell. A symmetry that is missed costs only time.

use alloc::vec;
use alloc::vec::Vec;

use super::plan::Stage;
use crate::error::Error;
use crate::search::budget::Meter;

/// Conditions that leave one square for many.
pub(super) struct Reduction {
    /// Pairs of cells of which the first is the lesser.
    pub rising: Vec<(usize, usize)>,
    pub orbits: Orbits,
}

/// The symmetries that lead from one square that meets the conditions to all that it stands for.
pub(crate) struct Orbits {
    pub weight: u64,
    /// For each condition, and each place in its orbit, a symmetry that fills the place from its cell.
    moves: Vec<Vec<Permutation>>,
}

impl Orbits {
    /// The cell that a cell of one of the `weight` images takes its value from.
    pub fn source(&self, mut image: u64, mut at: usize) -> usize {
        for moves in &self.moves {
            at = moves[(image % moves.len() as u64) as usize][at];
            image /= moves.len() as u64;
        }
        at
    }
}

/// For each row, column or cell, the one that it takes its values from.
type Permutation = Vec<usize>;

/// The conditions for a puzzle without clues, on the cells that its plan fills first.
pub(super) fn reduce(order: usize, plan: &[Stage], meter: &mut Meter) -> Result<Reduction, Error> {
    let mut symmetries = symmetries(order, plan, meter)?;
    let mut reduction =
        Reduction { rising: Vec::new(), orbits: Orbits { weight: 1, moves: Vec::new() } };
    for stage in plan {
        let cell = stage.blank;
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
        reduction.orbits.moves.extend(Some(moves).filter(|moves| moves.len() > 1));
        for &place in &orbit[1..] {
            reduction.rising.push((cell, place));
        }
        symmetries.retain(|symmetry| symmetry[cell] == cell);
    }
    Ok(reduction)
}

/// Those that pass the test, of transposition and of each move of the rows, the columns or both.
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

/// Likely ways to rearrange n lines: a shift, the reflections of their cycle, and each swap of two,
/// alone or with the two that mirror them or lie halfway round.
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

/// The solution of the equations with 0 in every free cell, and for each free cell the one with 1
/// there. Every other solution is an affine combination of these, modulo the plan's prime.
fn spanning_solutions(plan: &[Stage]) -> Vec<Vec<u64>> {
    let mut solutions = Vec::new();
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

/// Whether the spanning solutions stay solutions, and so all do. The prime is above every sum, so
/// an equation that a square meets modulo the prime, it meets exactly.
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
