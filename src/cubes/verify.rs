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

/// The most lines across the layers that are added up together, so that their totals stay cached.
const LINES_AT_ONCE: usize = 2048;

/// One thing that is wrong with a cube: a [`Defect`](crate::Defect) whose lines are a cube's.
pub type Defect = crate::verify::Defect<Line>;

/// The defects of a cube, from [`Verifier::verify_cube`].
///
/// `Display` gives one defect on each line, or says that the cube is magic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Report {
    shape: Shape,
    expected: i128,
    findings: Findings<Line>,
}

impl Report {
    /// Whether the cube has no defect.
    pub fn passed(&self) -> bool {
        self.findings.defects.is_empty()
    }

    /// The order of the cube.
    pub fn order(&self) -> usize {
        self.shape.order
    }

    /// The dimension of the cube.
    pub fn dimension(&self) -> usize {
        self.shape.dimension
    }

    /// The sum that each line was held to.
    pub fn expected_sum(&self) -> i128 {
        self.expected
    }

    /// The defects: lines along each axis, diagonals through the centre, then values out of range,
    /// repeated and missing. Each axis and each other kind is cut off after its first 32.
    pub fn defects(&self) -> &[Defect] {
        &self.findings.defects
    }

    /// Whether there are more defects than [`defects`](Self::defects) lists.
    pub fn is_truncated(&self) -> bool {
        self.findings.is_truncated
    }

    /// Whether all the lines have one sum, whatever else was asked.
    pub fn is_magic(&self) -> bool {
        self.findings.lines_agree
    }

    /// Whether the cells are exactly 1 to their number, or `None` if any values were allowed.
    pub fn is_normal(&self) -> Option<bool> {
        self.findings.is_normal
    }

    /// The words of `Display`, with each cell and sum written by a function, as for a unit.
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
    /// Without a stated sum, and unless the values are normal, the lines are held to the commonest
    /// sum in the first and the last layer.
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
    let (Shape { dimension, .. }, cells) = (cube.shape, cube.as_slice());
    // A list for each axis, and one for the diagonals. An entry past the limit shows the cut.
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

fn usual_sum<T: Value>(cube: &Cube<T>) -> i128 {
    let (n, cells) = (cube.order(), cube.as_slice());
    let mut sums = Vec::new();
    for layer in [&cells[..n * n], &cells[cells.len() - n * n..]] {
        let Sums { rows, columns, .. } = Sums::of_rows(n, 0, layer, &mut |_| {});
        sums.extend(rows.into_iter().chain(columns));
    }
    commonest(&sums).unwrap_or(0)
}

/// Passes on the first cell, the axis and the sum of each line along an axis that is wrong.
fn each_wrong_straight_line<T: Value>(
    cube: &Cube<T>,
    expected: i128,
    take: &mut dyn FnMut(usize, usize, i128),
) {
    let (Shape { order: n, dimension }, cells) = (cube.shape, cube.as_slice());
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
