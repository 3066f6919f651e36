//! Adding a flaw to a normal magic square, to test a checker.
//!
//! A checker that forgets one rule is caught only by a grid that breaks that rule and no other. A random
//! change almost never gives such a grid, so each rule has a change of its own.

use rand::RngExt;

use crate::construction::list::Lux;
use crate::construction::{Construction, LazySquare};
use crate::grid::{Grid, Symmetry};
use crate::search::seed::{Rng, seeded};
use crate::value::Value;

#[derive(Clone, Copy)]
pub(super) enum Flaw {
    None,
    Rows,
    Columns,
    MainDiagonal,
    AntiDiagonal,
    Repeats,
    Range,
    /// A typo or random noise, which usually breaks several rules.
    Other,
}

impl Flaw {
    const ALL: [Self; 8] = [
        Self::None,
        Self::Rows,
        Self::Columns,
        Self::MainDiagonal,
        Self::AntiDiagonal,
        Self::Repeats,
        Self::Range,
        Self::Other,
    ];

    /// Each flaw is equally likely. Among the first 24 varieties, each flaw appears in three
    /// orientations.
    pub fn of(variety: u64) -> Self {
        Self::ALL[(variety / 3 % 8) as usize]
    }

    pub fn apply<T: Value>(self, grid: &mut Grid<T>, seed: u64) {
        let rng = &mut seeded(seed);
        match self {
            Self::None => {}
            // Orders 1 and 2 are too small to break only one rule.
            _ if grid.order() < 3 => spoil_at_random(grid, rng),
            Self::Rows => spoil_rows(grid, rng),
            Self::Columns => {
                in_orientation(grid, Symmetry::Transpose, |grid| spoil_rows(grid, rng))
            }
            Self::MainDiagonal => {
                in_orientation(grid, Symmetry::FlipLeftRight, |grid| spoil_anti_diagonal(grid, rng))
            }
            Self::AntiDiagonal => spoil_anti_diagonal(grid, rng),
            Self::Repeats => add_repeats(grid),
            Self::Range => leave_range(grid, rng),
            Self::Other => spoil_at_random(grid, rng),
        }
    }
}

/// Reflects the grid, applies a change, and reflects it back.
fn in_orientation<T: Value>(
    grid: &mut Grid<T>,
    reflection: Symmetry,
    change: impl FnOnce(&mut Grid<T>),
) {
    *grid = grid.transform(reflection);
    change(grid);
    *grid = grid.transform(reflection);
}

fn below(bound: usize, rng: &mut Rng) -> usize {
    rng.random_range(0..bound as u32) as usize
}

/// Swaps two cells of one column that are on neither diagonal.
fn spoil_rows<T: Value>(grid: &mut Grid<T>, rng: &mut Rng) {
    let n = grid.order();
    loop {
        let [a, b, column] = [(); 3].map(|()| below(n, rng));
        if a != b && [a, b].iter().all(|&row| row != column && row + column != n - 1) {
            grid.as_mut_slice().swap(a * n + column, b * n + column);
            return;
        }
    }
}

/// Swaps two rows and the same two columns, which keeps the same cells on the main diagonal. It repeats
/// this until the anti-diagonal is wrong, but at most 64 times, because that may never happen for a rare
/// square.
fn spoil_anti_diagonal<T: Value>(grid: &mut Grid<T>, rng: &mut Rng) {
    let n = grid.order();
    let anti_sum = |grid: &Grid<T>| grid.anti_diagonal().map(T::widen).sum::<i128>();
    let right_sum = anti_sum(grid);
    for _ in 0..64 {
        let (a, b) = (below(n, rng), below(n, rng));
        let cells = grid.as_mut_slice();
        for column in 0..n {
            cells.swap(a * n + column, b * n + column);
        }
        for row in 0..n {
            cells.swap(row * n + a, row * n + b);
        }
        if anti_sum(grid) != right_sum {
            return;
        }
    }
}

/// Makes numbers repeat, while all of them stay in 1..=n² and every line keeps its sum.
fn add_repeats<T: Value>(grid: &mut Grid<T>) {
    let n = grid.order();
    let cells = grid.as_slice();
    // Alternately add 1 to and subtract 1 from the corners of a rectangle that avoids both diagonals.
    for (top, left) in (0..n / 2).flat_map(|top| (0..n / 2).map(move |left| (top, left))) {
        let (bottom, right) = (n - 1 - top, n - 1 - left);
        let corners = [top * n + left, top * n + right, bottom * n + right, bottom * n + left];
        let old = corners.map(|at| T::widen(cells[at]));
        let new = [old[0] + 1, old[1] - 1, old[2] + 1, old[3] - 1];
        let is_in_range = new.iter().all(|value| (1..=(n * n) as i128).contains(value));
        if top != left && is_in_range && new.iter().any(|value| !old.contains(value)) {
            for (at, value) in corners.into_iter().zip(new) {
                grid.as_mut_slice()[at] = T::wrap(value as u64);
            }
            return;
        }
    }
    // At an odd order, the middle number can fill every cell.
    if n % 2 == 1 {
        grid.as_mut_slice().fill(T::wrap((n * n).div_ceil(2) as u64));
    }
}

/// Replaces the grid by a magic square of distinct numbers that include 0. It usually has the magic
/// constant too, because a checker may compare the lines with that.
fn leave_range<T: Value>(grid: &mut Grid<T>, rng: &mut Rng) {
    let n = grid.order();
    // Each line of these squares has as many of the lowest numbers as of the highest. So the lowest can
    // go down by 1 and the highest up by 1.
    let is_singly_even = n % 4 == 2;
    let square = if is_singly_even { Lux.lazy(n) } else { LazySquare::new(n) };
    let moved = if is_singly_even { 2 * n as u64 } else { n as u64 };
    // One time in eight, subtract 1 from every cell instead, which also changes the sum.
    let shifts_all = rng.random_ratio(1, 8);
    let square = match square {
        Ok(square) if !shifts_all => square,
        _ => {
            for cell in grid.as_mut_slice() {
                *cell = *cell - T::one();
            }
            return;
        }
    };
    let symmetry = Symmetry::ALL[below(8, rng)];
    for (at, cell) in grid.as_mut_slice().iter_mut().enumerate() {
        let (row, column) = symmetry.source(n, at / n, at % n);
        let value = square.get(row, column).unwrap_or(1);
        let is_low = value <= moved;
        let is_high = value > (n * n) as u64 - moved;
        *cell = T::wrap(value - u64::from(is_low) + u64::from(is_high));
    }
}

fn spoil_at_random<T: Value>(grid: &mut Grid<T>, rng: &mut Rng) {
    let cells = grid.as_mut_slice();
    let (here, there) = (below(cells.len(), rng), below(cells.len(), rng));
    match below(6, rng) {
        0 => cells[here] = T::advance(cells[here], T::one()),
        1 => cells[here] = cells[there],
        2 => cells[here] = if rng.random() { T::max_value() } else { T::min_value() },
        3 => cells.swap(here, there),
        4 => cells.fill(cells[here]),
        _ => cells.fill_with(|| T::wrap(rng.random())),
    }
}
