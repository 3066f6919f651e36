//! Concentric, or bordered, squares.

use alloc::boxed::Box;
use core::ops::Range;

use super::doubly_even::DoublyEven;
use super::reach::{Method, Orders, Reach};
use crate::construction::paint::canvas::{Canvas, Run, Weave};
use crate::construction::paint::form::{ClosedForm, Strip, paint_cells, paint_pattern};
use crate::verify::Property;

/// A [concentric](Property::Concentric) square of any order of at least 5. It stays magic when its
/// borders are removed one by one.
///
/// A border of order m takes the 2m − 2 smallest values that are left. Opposite each value v, it has
/// the complement n² + 1 − v. So a border adds the same amount to every line that crosses it. Odd
/// orders follow Stifel's pattern around a single cell. Even orders surround the [`DoublyEven`] square
/// of order 4.
///
/// ```
/// use magic_square::{Concentric, Construction};
///
/// let rows = [
///     [ 8, 25, 23,  7,  2],
///     [22, 12, 17, 10,  4],
///     [ 5, 11, 13, 15, 21],
///     [ 6, 16,  9, 14, 20],
///     [24,  1,  3, 19, 18],
/// ];
/// assert!(Concentric.build(5)?.rows().eq(rows));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("bordered", "Stifel"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Concentric;

impl Method for Concentric {
    fn reach(&self) -> impl Reach {
        Orders {
            name: "concentric",
            kind: Property::Concentric,
            needs: "an order of at least 5",
            reaches: |n| n >= 5,
        }
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Self)
    }
}

/// A pair of opposite cells in a border.
#[derive(Clone, Copy)]
enum Pair {
    /// The ends of the diagonal from the top left (0) or from the top right (1).
    Corners(usize),
    /// The top and bottom cells of an inner column, counted from 0.
    Column(u64),
    /// The left and right cells of an inner row, counted from 0.
    Row(u64),
}

/// The rank of a pair's low value among the low values of its border, in 1..=2m − 2, and whether that
/// value is at the *near* end of the pair, which is the top or the left.
type Low = (u64, bool);

/// The irregular first pairs of an even border, which compensate for the corners. The other ranks
/// follow in groups of four, with their low values at the near, far, far and near end. Each such group
/// adds the same amount to both sides.
struct Start {
    corners: [u64; 2],
    columns: &'static [Low],
    rows: &'static [Low],
}

impl Start {
    fn of(m: u64) -> Self {
        if m.is_multiple_of(4) {
            let (columns, rows) = (&[(1, false), (4, false)], &[(5, false), (6, true)]);
            return Self { corners: [2, 3], columns, rows };
        }
        let columns = &[(3, false), (4, false), (5, false), (9, true)];
        Self { corners: [1, 2], columns, rows: &[(6, true), (7, false), (8, false), (10, true)] }
    }

    /// What to add to an index after the start to get its rank, for columns and for rows.
    fn shifts(&self, m: u64) -> (u64, u64) {
        (self.columns.len() as u64 + 3, m + 1)
    }
}

/// Returns the rank and the end of a pair's low value, in the border of order m.
#[inline]
fn low_of(m: u64, pair: Pair) -> Low {
    let h = m / 2;
    if m % 2 == 1 {
        return match pair {
            Pair::Corners(side) => ([4 * h, 2][side], true),
            Pair::Column(i) if i < h => (2 * i + 1, false),
            Pair::Column(i) => (2 * i + 3, true),
            Pair::Row(i) if i + 1 < h => (2 * i + 4, false),
            Pair::Row(i) if i + 1 == h => (m, true),
            Pair::Row(i) => (2 * i + 2, true),
        };
    }
    let start = Start::of(m);
    let (first, i, shift) = match pair {
        Pair::Corners(side) => return (start.corners[side], true),
        Pair::Column(i) => (start.columns, i, start.shifts(m).0),
        Pair::Row(i) => (start.rows, i, start.shifts(m).1),
    };
    match i.checked_sub(first.len() as u64) {
        Some(later) => (i + shift, matches!(later % 4, 0 | 3)),
        None => first[i as usize],
    }
}

/// The inverse of [`low_of`].
fn pair_of(m: u64, rank: u64) -> Pair {
    if m % 2 == 1 {
        return match rank {
            2 => Pair::Corners(1),
            _ if rank == 2 * m - 2 => Pair::Corners(0),
            _ if rank == m => Pair::Row(m / 2 - 1),
            _ if rank % 2 == 1 => Pair::Column(rank / 2 - u64::from(rank > m)),
            _ => Pair::Row(rank / 2 - 1 - u64::from(rank < m)),
        };
    }
    let start = Start::of(m);
    let (columns, rows) = start.shifts(m);
    let find = |first: &[Low]| first.iter().position(|low| low.0 == rank).map(|i| i as u64);
    match (find(start.columns), find(start.rows)) {
        (Some(i), _) => Pair::Column(i),
        (_, Some(i)) => Pair::Row(i),
        _ if start.corners.contains(&rank) => Pair::Corners(usize::from(rank == start.corners[1])),
        _ if rank - columns < m - 2 => Pair::Column(rank - columns),
        _ => Pair::Row(rank - rows),
    }
}

/// The order of the square inside all borders.
fn core(n: u64) -> u64 {
    if n % 2 == 1 { 1 } else { 4 }
}

/// The number of low values in the borders around the square of order m.
fn taken(n: u64, m: u64) -> u64 {
    (n * n - m * m) / 2
}

impl ClosedForm for Concentric {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let depth = r.min(c).min(n - 1 - r.max(c)).min((n - core(n)) / 2);
        let m = n - 2 * depth;
        let (r, c) = (r - depth, c - depth);
        let is_edge = |index| index == 0 || index == m - 1;
        let (pair, near) = match (is_edge(r), is_edge(c)) {
            _ if m == 1 => return taken(n, m) + 1,
            _ if m == 4 => return taken(n, m) + DoublyEven.cell(m, r, c),
            (true, true) => (Pair::Corners(usize::from(r != c)), r == 0),
            (true, false) => (Pair::Column(c - 1), r == 0),
            (false, _) => (Pair::Row(r - 1), c == 0),
        };
        let (rank, low_is_near) = low_of(m, pair);
        let low = taken(n, m) + rank;
        if near == low_is_near { low } else { n * n + 1 - low }
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let low = value.min(n * n + 1 - value);
        // Find the smallest inner square that contains the value. Its order has the same parity as n.
        let smallest = (n * n).checked_sub(2 * low).map_or(1, |bound| bound.isqrt() + 1);
        let m = (smallest + (n - smallest) % 2).max(core(n));
        let (r, c) = match m {
            1 => (0, 0),
            4 => DoublyEven.position(m, value - taken(n, m)),
            _ => {
                let pair = pair_of(m, low - taken(n, m));
                let end = if low_of(m, pair).1 == (low == value) { 0 } else { m - 1 };
                match pair {
                    Pair::Corners(side) => (end, [end, m - 1 - end][side]),
                    Pair::Column(i) => (end, i + 1),
                    Pair::Row(i) => (i + 1, end),
                }
            }
        };
        (r + (n - m) / 2, c + (n - m) / 2)
    }

    /// The middle of a line is one side of a border. The ends of the line cross the outer borders,
    /// whose first values are quadratic in their depth. So at the ends, every fourth cell is part of
    /// one quadratic sequence. If n is odd, all cells of an end are part of one.
    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        let Strip { n, index, at, .. } = line;
        let depth = index.min(n - 1 - index);
        let end = n - 1 - depth;
        let is_short = n - 2 * depth < SHORTEST_RUN;
        // The number of cells at the start of the line that follow the quadratic pattern.
        let regular = if is_short || (n % 2 == 0 && index == depth) {
            depth.saturating_sub(IRREGULAR - 1)
        } else {
            depth
        };
        if is_short {
            paint_pattern::<4, 2>(|r, c| self.cell(n, r, c), line, 0..regular, canvas);
            paint_cells(self, line, regular..n - regular, canvas);
        } else if n % 2 == 1 {
            paint_pattern::<1, 2>(|r, c| self.cell(n, r, c), line, 0..depth, canvas);
            paint_side(line, depth + 1..n / 2, canvas);
            paint_side(line, n / 2 + 1..end, canvas);
            for single in [depth, n / 2, end] {
                paint_cells(self, line, single..single + 1, canvas);
            }
        } else {
            let start = depth + 1 + Start::of(n - 2 * depth).rows.len() as u64;
            let end_cell =
                |r, c| if line.is_row { even_end(n, c, r, true) } else { even_end(n, r, c, false) };
            paint_pattern::<4, 2>(end_cell, line, 0..regular, canvas);
            paint_cells(self, line, regular..start, canvas);
            paint_side(line, start..end, canvas);
            paint_cells(self, line, end..end + 1, canvas);
        }
        // In a border, opposite cells are complements.
        let len = if is_short { regular } else { depth } as usize;
        canvas.mirror(at + n as usize - len, len, at, n * n + 1);
    }
}

/// The cell where a line first crosses the even border at `depth`. The crossing must come after the
/// [`Start`] of that border.
///
/// It returns the same as [`Concentric::cell`], without the branches that would take most of the time.
#[inline(always)]
fn even_end(n: u64, depth: u64, index: u64, is_row: bool) -> u64 {
    let m = n - 2 * depth;
    let start_len = 2 + m % 4;
    let i = index - depth - 1;
    let low = taken(n, m) + i + if is_row { m + 1 } else { start_len + 3 };
    let low_is_near = (i - start_len + 1) % 4 < 2;
    if low_is_near { low } else { n * n + 1 - low }
}

/// The number of irregular cells on a side of an even border: the corner and the longest [`Start`].
const IRREGULAR: u64 = 5;

/// Sides shorter than this are painted cell by cell.
const SHORTEST_RUN: u64 = 16;

/// Paints a regular part of a border's side. It is one run if n is odd. Otherwise it is an ascending
/// run and a descending run, interleaved.
fn paint_side(line: Strip, cells: Range<u64>, canvas: &mut dyn Canvas) {
    let cell = |i: u64| {
        let (r, c) = line.place(cells.start + i);
        Concentric.cell(line.n, r, c)
    };
    let (first, second) = (cell(0), cell(1));
    let (weave, runs) = if line.n % 2 == 1 {
        (Weave::Single, [Run { first, step: second.wrapping_sub(first) }; 2])
    } else {
        // Low values ascend, and their complements descend.
        let step: u64 = if first < second { 1 } else { u64::MAX };
        let other = Run { first: second.wrapping_add(step), step: step.wrapping_neg() };
        (Weave::Pairs, [Run { first, step }, other])
    };
    canvas.runs(line.at + cells.start as usize, (cells.end - cells.start) as usize, weave, runs);
}
