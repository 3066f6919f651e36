//! Checking the sums and the values of a cube.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::cube::Cube;
use super::line::{Agonals, Line};
use super::shape::Shape;
use crate::value::Value;
use crate::verify::findings::Findings;
use crate::verify::lines::{Judgement, commonest};
use crate::verify::sums::{Sums, sum_columns};
use crate::verify::values::{LISTED, is_normal};
use crate::verify::{Values, Verifier};

/// The largest number of lines across the layers that are summed at once, so that their totals stay in
/// the cache.
const LINES_AT_ONCE: usize = 2048;

/// One thing that is wrong with a cube: a [`Defect`](crate::Defect) that refers to the lines of a cube.
pub type Defect = crate::verify::Defect<Line>;

/// The defects of a cube, returned by [`Verifier::verify_cube`].
///
/// `Display` writes one defect per line, or says that the cube is magic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Report {
    shape: Shape,
    expected: i128,
    findings: Findings<Line>,
}

impl Report {
    /// Returns `true` if the cube has no defects.
    pub fn passed(&self) -> bool {
        self.findings.defects.is_empty()
    }

    /// Returns the order of the cube.
    pub fn order(&self) -> usize {
        self.shape.order
    }

    /// Returns the dimension of the cube.
    pub fn dimension(&self) -> usize {
        self.shape.dimension
    }

    /// Returns the sum that each line was checked against.
    pub fn expected_sum(&self) -> i128 {
        self.expected
    }

    /// Returns the defects.
    ///
    /// Wrong lines along each axis come first, then wrong diagonals through the centre, and then values
    /// that are out of range, repeated or missing. At most 32 defects are listed for each axis and for
    /// each other kind.
    pub fn defects(&self) -> &[Defect] {
        &self.findings.defects
    }

    /// Returns `true` if there are more defects than [`defects`](Self::defects) lists.
    pub fn is_truncated(&self) -> bool {
        self.findings.is_truncated
    }

    /// Returns `true` if all lines have the same sum, even if another check failed.
    pub fn is_magic(&self) -> bool {
        self.findings.lines_agree
    }

    /// Returns whether the cells are exactly the numbers from 1 to the number of cells, or `None` if the
    /// verifier allowed any values.
    pub fn is_normal(&self) -> Option<bool> {
        self.findings.is_normal
    }

    /// Returns the same text as `Display`, but formats each cell and sum with the function `number`.
    /// This is useful if the cells are multiples of a unit, such as tenths.
    pub fn describe(&self, number: impl Fn(i128) -> String) -> String {
        self.findings.describe_sums(self.expected, &number)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|number| number.to_string()))
    }
}

impl Verifier {
    /// Checks that a cube is [magic](super::Property::Magic), in O(d · nᵈ) time.
    ///
    /// If no sum is stated and the values are not normal, the lines are checked against the most common
    /// sum of the rows and columns in the first and last layers.
    ///
    /// ```
    /// let mut cube = magic_square::cubes::generate(3, 3)?.into_cube();
    /// cube[[0, 1, 2]] += 1;
    /// let report = magic_square::Verifier::new().verify_cube(&cube);
    /// let first = "the line from (1, 2, 3) along (1, 0, 0) sums to 43, expected 42";
    /// assert_eq!(report.defects()[0].to_string(), first);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn verify_cube<T: Value>(&self, cube: &impl AsRef<Cube<T>>) -> Report {
        let cube = cube.as_ref();
        let cells = cube.as_slice();
        let wrong = self.wrong_values(cells, self.values != Values::Any && is_normal(cells));
        let expected = match self.sum {
            Some(sum) => sum,
            None if self.expects_constant(&wrong) => cube.shape.magic_constant(),
            None => usual_sum(cube),
        };
        let first: i128 = cells[..cube.order()].iter().map(|&cell| T::widen(cell)).sum();
        let mut lists = wrong_lines(cube, first);
        let lines = if lists.iter().all(Vec::is_empty) {
            self.target(expected).judge_common(first)
        } else {
            if first != expected {
                lists = wrong_lines(cube, expected);
            }
            Judgement { lines_agree: false, defects: lists }
        };
        let findings = Findings::new(self, lines, &wrong, cells.len() as i128);
        Report { shape: cube.shape, expected, findings }
    }
}

fn wrong_lines<T: Value>(cube: &Cube<T>, expected: i128) -> Vec<Vec<Defect>> {
    let dimension = cube.dimension();
    let cells = cube.as_slice();
    // A list for each axis, and one for the diagonals. Each may have one entry more than the limit, to
    // show that it was truncated.
    let mut lists = alloc::vec![Vec::new(); dimension + 1];
    each_wrong_straight_line(cube, expected, &mut |offset, axis, sum| {
        if lists[axis].len() <= LISTED {
            lists[axis].push(Defect::WrongSum {
                line: Line::straight(cube.shape, offset, axis),
                sum,
                expected,
            });
        }
    });
    // All the diagonals of a single cell are that cell.
    if cells.len() > 1 {
        Agonals::Unbroken(dimension).all(cube, &mut |line, sum| {
            if sum != expected {
                lists[dimension].push(Defect::WrongSum { line: line.clone(), sum, expected });
            }
            lists[dimension].len() <= LISTED
        });
    }
    lists
}

/// Returns the most common sum of the rows and columns in the first and last layers.
fn usual_sum<T: Value>(cube: &Cube<T>) -> i128 {
    let n = cube.order();
    let cells = cube.as_slice();
    let mut sums = Vec::new();
    for layer in [&cells[..n * n], &cells[cells.len() - n * n..]] {
        let Sums { rows, columns, .. } = Sums::of_rows(n, 0, layer, &mut |_| {});
        sums.extend(rows.into_iter().chain(columns));
    }
    commonest(&sums).unwrap_or(0)
}

/// Calls `take` for each line along an axis that has the wrong sum, with the index of its first cell,
/// its axis and its sum.
fn each_wrong_straight_line<T: Value>(
    cube: &Cube<T>,
    expected: i128,
    take: &mut dyn FnMut(usize, usize, i128),
) {
    let Shape { order: n, dimension } = cube.shape;
    let cells = cube.as_slice();
    let mut check = |sums: &[i128], first: usize, apart: usize, axis: usize| {
        for (index, &sum) in sums.iter().enumerate() {
            if sum != expected {
                take(first + index * apart, axis, sum);
            }
        }
    };
    for first in (0..cells.len()).step_by(n * n) {
        let sums = Sums::of_rows(n, 0, &cells[first..][..n * n], &mut |_| {});
        check(&sums.rows, first, n, dimension - 1);
        check(&sums.columns, first, 1, dimension - 2);
    }
    for axis in 0..dimension - 2 {
        // Along this axis, a block of the cube is n long rows, and its lines are their columns.
        let stride = cube.shape.power(dimension - 1 - axis) as usize;
        for block in (0..cells.len()).step_by(n * stride) {
            for left in (0..stride).step_by(LINES_AT_ONCE) {
                let len = LINES_AT_ONCE.min(stride - left);
                let rows: Vec<_> =
                    (0..n).map(|x| &cells[block + x * stride + left..][..len]).collect();
                check(&sum_columns(&rows), block + left, 1, axis);
            }
        }
    }
}
