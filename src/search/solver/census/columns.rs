//! Finding the columns and the diagonals that go with one choice of rows.
//!
//! Both come from the series that cross every row. One row is chosen as the *key row*. Each of these
//! series contains exactly one of its n values, and that value divides the series into n *groups*. (In
//! this file, a group is always a group of series and not of cells.) The columns must contain every
//! value of the key row, so there is exactly one column in each group. A group has at most 64 series,
//! so a set of series is stored as one `u64` for each group.
//!
//! The search has three stages:
//!
//! 1. Choose one column from each group, so that no two have a value in common.
//! 2. Find the series that cross all those columns, and list the pairs of them that could be the two
//!    diagonals.
//! 3. Keep the pairs whose cells form rectangles, as the parent module explains.
//!
//! The first stage is a breadth-first search, one group at a time. The processor cannot predict which
//! partial choices survive, so each list is filtered without branching: an item is always written, and
//! the length grows only if the item is wanted. This is twice as fast as a recursive search.

use alloc::vec::Vec;

use multiversion::multiversion;

use super::{Choice, MAX_ORDER, Series, meet_once};

/// No choice of rows has more crossing series than this in one group.
const GROUP: usize = 64;

/// A set of crossing series.
type Set = [u64; MAX_ORDER];

/// A partial choice of columns: one from each of the first few groups.
#[derive(Clone, Copy, Default)]
struct Partial {
    /// Byte g is the index of the column within group g.
    chosen: u64,
    /// The series of the next group that are disjoint from the chosen columns, and have not been tried
    /// yet.
    untried: u64,
}

impl Partial {
    /// Returns the index of the column that was chosen from a group.
    #[inline(always)]
    fn column(self, group: usize) -> usize {
        (self.chosen >> (8 * group)) as usize % GROUP
    }

    /// Takes the first untried series as the column from this group.
    #[inline(always)]
    fn with_first(self, group: usize) -> Self {
        Self {
            chosen: self.chosen | u64::from(self.untried.trailing_zeros()) << (8 * group),
            untried: 0,
        }
    }
}

/// One choice of rows, and what to do with the columns and diagonals that are found for it.
pub(super) struct Job<'a> {
    pub rows: &'a [Series],
    /// The series that have exactly one value in common with each row.
    pub crossing: &'a [Series],
    /// A set with a single value. The row that contains it is the key row.
    pub key: Series,
    /// Returns how many times a choice is counted, given its column that contains the key.
    pub weight: &'a dyn Fn(Series) -> u64,
    /// An optional callback, which receives each choice whose weight is not 0.
    pub take: Option<&'a mut dyn FnMut(Choice)>,
}

/// The tables for one choice of rows. They are reused for the next one.
pub(super) struct Columns {
    /// The series of each group. The extra slot is read when a word is 0 and so has 64 trailing zeros,
    /// which saves a branch.
    series: [[Series; GROUP + 1]; MAX_ORDER],
    sizes: [usize; MAX_ORDER],
    /// For each series, those that share a value with it.
    touching: [[Set; GROUP]; MAX_ORDER],
    /// The row of each value.
    row_of: [Series; Series::BITS as usize + 1],
    /// The possible diagonals for one choice of columns.
    diagonals: [Series; MAX_ORDER * GROUP + 1],
    /// The partial choices before and after a column is added. These vectors and `pairs` are only
    /// buffers: the number of items in use is kept separately.
    current: Vec<Partial>,
    next: Vec<Partial>,
    /// Pairs of possible diagonals that have the right number of cells in common. Each is stored with
    /// the `Partial::chosen` of its columns.
    pairs: Vec<(u64, [Series; 2])>,
}

impl Columns {
    pub fn new() -> Self {
        Self {
            series: [[0; GROUP + 1]; MAX_ORDER],
            sizes: [0; MAX_ORDER],
            touching: [[[0; MAX_ORDER]; GROUP]; MAX_ORDER],
            row_of: [0; _],
            diagonals: [0; _],
            current: Vec::new(),
            next: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// Returns the total weight of the choices that have the job's rows.
    pub fn search(&mut self, job: Job) -> u64 {
        match job.rows.len() {
            MAX_ORDER => search_largest(self, job),
            order => self.run(order, job),
        }
    }

    #[inline(always)]
    fn run(&mut self, order: usize, job: Job) -> u64 {
        self.tabulate(order, &job);
        let mut weights = [0; GROUP];
        let mut untried = 0;
        for (index, &column) in self.series[0][..self.sizes[0]].iter().enumerate() {
            weights[index] = (job.weight)(column);
            untried |= u64::from(weights[index] > 0) << index;
        }
        make_room(&mut self.current, 1)[0] = Partial { chosen: 0, untried };
        let mut len = usize::from(untried != 0);
        // The last column needs no search, because it consists of the values that the others leave.
        len = self.extend(0, len);
        len = self.extend(1, len);
        if order > 3 {
            len = self.extend(2, len);
        }
        if order > 4 {
            len = self.extend(3, len);
        }
        let pairs = self.pair_diagonals(order, len);

        let Job { rows, mut take, .. } = job;
        let mut total = 0;
        for &(chosen, diagonals) in &self.pairs[..pairs] {
            let partial = Partial { chosen, untried: 0 };
            let columns: [Series; MAX_ORDER] =
                core::array::from_fn(|group| self.series[group][partial.column(group)]);
            let columns = &columns[..order];
            let fits = self.form_rectangles(columns, diagonals[0] ^ diagonals[1]);
            total += weights[partial.column(0)] * u64::from(fits);
            if let Some(take) = &mut take
                && fits
            {
                take(Choice { rows, columns, diagonals });
            }
        }
        total
    }

    /// Sorts the series into groups, and computes which of them have a value in common.
    #[inline(always)]
    fn tabulate(&mut self, order: usize, job: &Job) {
        for &row in job.rows {
            for_each_value(row, order, |value| self.row_of[value] = row);
        }
        // The group of the key comes first. The others follow in ascending order of size, which keeps
        // the number of partial choices small.
        let key_row = self.row_of[job.key.trailing_zeros() as usize];
        let mut counts = [0_u32; Series::BITS as usize];
        for &series in job.crossing {
            counts[(series & key_row).trailing_zeros() as usize % counts.len()] += 1;
        }
        let mut group_of = [0; Series::BITS as usize];
        let others = key_row & !job.key;
        for_each_value(others, order - 1, |value| {
            for_each_value(others, order - 1, |other| {
                group_of[value] += usize::from((counts[other], other) <= (counts[value], value))
            });
        });

        // For each value, the series that hold it.
        let mut holding = [[0; MAX_ORDER]; Series::BITS as usize];
        self.sizes = [0; MAX_ORDER];
        for &series in job.crossing {
            let group = group_of[(series & key_row).trailing_zeros() as usize % group_of.len()];
            let index = self.sizes[group];
            assert!(index < GROUP);
            self.series[group][index] = series;
            self.sizes[group] += 1;
            for_each_value(series & !key_row, order - 1, |value| {
                holding[value][group] |= 1 << index
            });
        }
        for group in 0..order {
            let mut own_group = [0; MAX_ORDER];
            own_group[group] = self.whole_group(group);
            for index in 0..self.sizes[group] {
                let mut touching = own_group;
                for_each_value(self.series[group][index] & !key_row, order - 1, |value| {
                    for (word, more) in touching.iter_mut().zip(&holding[value]) {
                        *word |= more;
                    }
                });
                self.touching[group][index] = touching;
            }
        }
    }

    /// Returns a word with one bit set for each series in a group.
    #[inline(always)]
    fn whole_group(&self, group: usize) -> u64 {
        !u64::MAX.unbounded_shl(self.sizes[group] as u32)
    }

    /// Adds a column from `group` to each of `len` partial choices, in every possible way. Keeps the
    /// results that have a candidate in the next group, and returns their number.
    #[inline(always)]
    fn extend(&mut self, group: usize, mut len: usize) -> usize {
        let candidates = self.whole_group(group + 1);
        let mut found = 0;
        // Each round tries one series for every choice, and keeps the choices that have more series to
        // try.
        while len > 0 {
            let next = make_room(&mut self.next, found + len);
            let current = &mut self.current[..len];
            len = 0;
            for at in 0..current.len() {
                let partial = current[at];
                let rest = partial.untried & (partial.untried - 1);
                current[len] = Partial { untried: rest, ..partial };
                len += usize::from(rest != 0);

                let mut longer = Partial { untried: candidates, ..partial.with_first(group) };
                for earlier in 0..=group {
                    longer.untried &= !self.touching[earlier][longer.column(earlier)][group + 1];
                }
                next[found] = longer;
                found += usize::from(longer.untried != 0);
            }
        }
        core::mem::swap(&mut self.current, &mut self.next);
        found
    }

    /// Lists the pairs of diagonals for each of `len` choices of columns, and returns their number.
    #[inline(always)]
    fn pair_diagonals(&mut self, order: usize, len: usize) -> usize {
        let mut found = 0;
        let diagonals = &mut self.diagonals;
        for partial in &self.current[..len] {
            let columns = partial.with_first(order - 1);
            // The columns are disjoint. So a series of n values that shares a value with all n columns
            // shares exactly one with each.
            let mut crossing = self.touching[0][columns.column(0)];
            for group in 1..order {
                for (word, touching) in
                    crossing.iter_mut().zip(&self.touching[group][columns.column(group)])
                {
                    *word &= touching;
                }
            }
            let mut count = 0;
            for (series, mut word) in self.series.iter().zip(crossing) {
                // A word rarely has more than two bits set, so take two at a time without branching.
                loop {
                    for _ in 0..2 {
                        diagonals[count] = series[word.trailing_zeros() as usize];
                        count += usize::from(word != 0);
                        word &= word.wrapping_sub(1);
                    }
                    if word == 0 {
                        break;
                    }
                }
            }
            let pairs = make_room(&mut self.pairs, found + count * count);
            for (index, &second) in diagonals[..count].iter().enumerate() {
                for &first in &diagonals[..index] {
                    pairs[found] = (columns.chosen, [first, second]);
                    // The diagonals share the centre at an odd order, and nothing at an even one.
                    found += usize::from(if order % 2 == 1 {
                        meet_once(first, second)
                    } else {
                        first & second == 0
                    });
                }
            }
        }
        found
    }

    /// Returns whether the cells of two diagonals, without the centre, are the corners of rectangles.
    #[inline(always)]
    fn form_rectangles(&self, columns: &[Series], cells: Series) -> bool {
        // Take the two cells in one row. Their columns contain two more of the cells, which must also
        // be in one row. It is enough to check one rectangle: with at most five rows, any remaining
        // cells lie in two rows and two columns, so they form a rectangle too.
        let first_row = |cells: Series| self.row_of[cells.trailing_zeros() as usize];
        let top = cells & first_row(cells);
        let bottom = cells & spread(columns, top) & !top;
        bottom & first_row(bottom) == bottom
    }
}

/// Runs the search with the order as a constant, so that the compiler unrolls the short loops.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn search_largest(columns: &mut Columns, job: Job<'_>) -> u64 {
    columns.run(MAX_ORDER, job)
}

/// Grows a buffer to at least `len` items, and returns all of it.
#[inline(always)]
fn make_room<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(2 * len, T::default());
    }
    buffer
}

/// Returns the union of the lines that contain at least one of `cells`.
#[inline(always)]
pub(super) fn spread(lines: &[Series], cells: Series) -> Series {
    lines.iter().fold(0, |all, &line| all | if line & cells != 0 { line } else { 0 })
}

/// Calls `visit` with the position of each of the lowest `count` bits of a series.
#[inline(always)]
fn for_each_value(mut series: Series, count: usize, mut visit: impl FnMut(usize)) {
    for _ in 0..count {
        visit(series.trailing_zeros() as usize % Series::BITS as usize);
        series &= series - 1;
    }
}
