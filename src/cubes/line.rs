//! The lines of a cube, and a way to visit all lines of one kind.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::cube::Cube;
use super::shape::Shape;
use crate::value::Value;

/// A line of a cube: the n cells that lie in one direction from a starting cell.
///
/// Coordinates count from 0, but `Display` counts from 1: `the line from (1, 2, 3) along (1, 0, -1)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    start: Vec<usize>,
    direction: Vec<i8>,
}

impl Line {
    /// Returns the line along an axis that starts at the cell with this index in reading order.
    pub(super) fn straight(shape: Shape, offset: usize, axis: usize) -> Self {
        let mut direction = vec![0; shape.dimension];
        direction[axis] = 1;
        Self { start: shape.place(offset as u64)[..shape.dimension].into(), direction }
    }

    /// Returns the coordinates of the first cell.
    pub fn start(&self) -> &[usize] {
        &self.start
    }

    /// Returns the change in each coordinate from one cell to the next: −1, 0 or 1. The first non-zero
    /// change is always 1.
    pub fn direction(&self) -> &[i8] {
        &self.direction
    }

    fn sum<T: Value>(&self, cube: &Cube<T>) -> i128 {
        let n = cube.order();
        let mut sum = 0;
        for i in 0..n {
            let mut at = 0;
            for (&start, &step) in self.start.iter().zip(&self.direction) {
                let x = start + [n - i, 0, i][(step + 1) as usize];
                at = at * n + if x >= n { x - n } else { x };
            }
            sum += T::widen(cube.cells[at]);
        }
        sum
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let start: Vec<_> = self.start.iter().map(|x| (x + 1).to_string()).collect();
        let direction: Vec<_> = self.direction.iter().map(i8::to_string).collect();
        write!(f, "the line from ({}) along ({})", start.join(", "), direction.join(", "))
    }
}

/// The r-agonals: lines along which r coordinates change.
#[derive(Clone, Copy)]
pub(super) enum Agonals {
    /// Those that do not wrap around.
    Unbroken(usize),
    All(usize),
}

impl Agonals {
    /// Calls `take` with each line and its sum. Stops and returns `false` as soon as `take` returns
    /// `false`.
    pub fn all<T: Value>(self, cube: &Cube<T>, take: &mut dyn FnMut(&Line, i128) -> bool) -> bool {
        let mut line = Line { start: Vec::new(), direction: Vec::new() };
        self.extend(&mut line, cube.shape, &mut |line| take(line, line.sum(cube)))
    }

    /// Completes `line` in every possible way, by choosing a start and a step for each remaining axis.
    fn extend(self, line: &mut Line, shape: Shape, take: &mut dyn FnMut(&Line) -> bool) -> bool {
        let (Self::Unbroken(changing) | Self::All(changing)) = self;
        let chosen = line.direction.iter().filter(|&&step| step != 0).count();
        let left = shape.dimension - line.direction.len();
        if chosen > changing || chosen + left < changing {
            return true;
        }
        if left == 0 {
            return take(line);
        }
        for step in [0, 1, -1] {
            // To visit each line only once, its first changing coordinate always counts up from 0.
            let starts = match (step, self) {
                (0, _) => 0..shape.order,
                (-1, _) if chosen == 0 => 0..0,
                (_, Self::All(_)) if chosen > 0 => 0..shape.order,
                (1, _) => 0..1,
                _ => shape.order - 1..shape.order,
            };
            for start in starts {
                line.start.push(start);
                line.direction.push(step);
                let goes_on = self.extend(line, shape, take);
                line.start.pop();
                line.direction.pop();
                if !goes_on {
                    return false;
                }
            }
        }
        true
    }
}
