//! The fill kernels: the few strokes in which every method paints its lines.
//!
//! The methods use only the trait [`Canvas`], so they are compiled once, and not once for each cell
//! type. Each kernel is a flat loop that the compiler vectorises, for the baseline target and for AVX2.
//! All arithmetic wraps, so a sequence can decrease by adding a negated step.

use multiversion::multiversion;

use crate::value::Value;

/// The number of bytes that one iteration of a vectorised loop writes.
const STRIDE: usize = 128;

/// The largest number of cells after its end that a run may overwrite.
pub(crate) const MAX_OVERRUN: usize = STRIDE;

/// The largest number of cells in one stroke of [`Canvas::digits`].
pub(crate) const CHUNK: usize = 256;

/// The cells `first + i · step`.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub first: u64,
    pub step: u64,
}

/// Which of two runs, a and b, each cell comes from.
#[derive(Clone, Copy)]
pub(crate) enum Weave {
    Single,
    /// `abab…`, where both have the same step.
    Alternate,
    /// `abbaabba…`
    Pairs,
}

/// Eight interleaved sequences. After each group of eight cells, each sequence grows by its step, and
/// each step grows by its *bend*, which is the second difference of the sequence.
pub(crate) struct Lanes {
    pub cells: [u64; 8],
    pub steps: [u64; 8],
    pub bends: [u64; 8],
}

/// A buffer of cells. Each stroke paints `len` cells, starting at the index `at`. It may read cells
/// that were painted earlier.
pub(crate) trait Canvas {
    fn set(&mut self, at: usize, value: u64);

    /// Paints arithmetic runs. It may overwrite some later cells with wrong values, so that the
    /// vectorised loop needs no scalar loop for the remainder.
    fn runs(&mut self, at: usize, len: usize, weave: Weave, runs: [Run; 2]);

    /// Paints a pattern whose period divides 8.
    fn eights(&mut self, at: usize, len: usize, lanes: &Lanes);

    /// Repeats a group of six cells, and adds `step` to them each time.
    fn sixes(&mut self, at: usize, len: usize, first: [u64; 6], step: u64);

    /// Paints `total` minus each of the earlier cells that start at `from`, in reverse order.
    fn mirror(&mut self, at: usize, len: usize, from: usize, total: u64);

    /// Copies earlier or later cells, and adds `gain` to each.
    fn copy_adding(&mut self, at: usize, len: usize, from: usize, gain: u64);

    /// Copies earlier cells, and changes each value v to `((v − 1) ^ bits) + 1`.
    fn copy_flipping(&mut self, at: usize, len: usize, from: usize, bits: u64);

    /// Paints a + b − c, where a, b and c are earlier cells, read from the three indices in `from`
    /// onwards.
    fn extrapolate(&mut self, at: usize, len: usize, from: [usize; 3]);

    /// Paints cells from their base-q digits. Digit d of cell i is `tables[d][i] + offsets[d]` modulo
    /// q, with the lowest digit first. The cell is the number with those digits, plus 1. The order must
    /// be below 2¹⁵.
    fn digits(&mut self, at: usize, len: usize, q: u16, tables: &[[u16; CHUNK]], offsets: &[u32]);

    /// Paints 1 + low + n · high, where each of those is the sum of three tables. The length is n.
    fn table_sums(&mut self, at: usize, low: [&[u16]; 3], high: [&[u16]; 3]);
}

impl<T: Value> Canvas for &mut [T] {
    fn set(&mut self, at: usize, value: u64) {
        self[at] = T::wrap(value);
    }

    fn runs(&mut self, at: usize, len: usize, weave: Weave, [a, b]: [Run; 2]) {
        let end = self.len().min(at + len.next_multiple_of(STRIDE / size_of::<T>()));
        let out = &mut self[at..end];
        match weave {
            Weave::Single => fill_runs::<T, 0>(out, a, b),
            Weave::Alternate => fill_runs::<T, 1>(out, a, b),
            Weave::Pairs => fill_runs::<T, 2>(out, a, b),
        }
    }

    fn eights(&mut self, at: usize, len: usize, lanes: &Lanes) {
        fill_lanes(&mut self[at..][..len], lanes);
    }

    fn sixes(&mut self, at: usize, len: usize, first: [u64; 6], step: u64) {
        fill_sixes(&mut self[at..][..len], first, step);
    }

    fn mirror(&mut self, at: usize, len: usize, from: usize, total: u64) {
        let (done, out) = self.split_at_mut(at);
        mirror(&mut out[..len], &done[from..][..len], T::wrap(total.wrapping_add(1)));
    }

    fn copy_adding(&mut self, at: usize, len: usize, from: usize, gain: u64) {
        let (low, high) = self.split_at_mut(at.max(from));
        let (out, cells) = if from < at { (high, &low[from..]) } else { (&mut low[at..], &*high) };
        copy_adding(&mut out[..len], cells, T::wrap(gain));
    }

    fn copy_flipping(&mut self, at: usize, len: usize, from: usize, bits: u64) {
        let (done, out) = self.split_at_mut(at);
        copy_flipping(&mut out[..len], &done[from..], T::wrap(bits));
    }

    fn extrapolate(&mut self, at: usize, len: usize, [a, b, c]: [usize; 3]) {
        let (done, out) = self.split_at_mut(at);
        extrapolate(&mut out[..len], &done[a..], &done[b..], &done[c..]);
    }

    fn digits(&mut self, at: usize, len: usize, q: u16, tables: &[[u16; CHUNK]], offsets: &[u32]) {
        join_digits(&mut self[at..][..len], q, tables, offsets);
    }

    fn table_sums(&mut self, at: usize, low: [&[u16]; 3], high: [&[u16]; 3]) {
        add_tables(&mut self[at..][..low[0].len()], low, high);
    }
}

/// Switches between two runs every `PERIOD` cells, or never if that is 0. Selecting with a mask
/// vectorises at every cell width, and costs less to set up than [`Lanes`].
#[multiversion(targets("x86_64+avx2"))]
fn fill_runs<T: Value, const PERIOD: u64>(out: &mut [T], a: Run, b: Run) {
    let mut cell = T::wrap(a.first);
    let mut gap = T::wrap(b.first.wrapping_sub(a.first));
    let mut phase = T::wrap(PERIOD / 2);
    let step = T::wrap(a.step);
    let widening = T::wrap(b.step.wrapping_sub(a.step));
    for slot in out {
        *slot = T::advance(cell, if (phase & T::wrap(PERIOD)).is_zero() { T::zero() } else { gap });
        cell = T::advance(cell, step);
        phase = T::advance(phase, T::one());
        if PERIOD == 2 {
            gap = T::advance(gap, widening);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_lanes<T: Value>(out: &mut [T], lanes: &Lanes) {
    const L: usize = 8;

    let mut cells = [T::zero(); L];
    let mut steps = [T::zero(); L];
    let mut bends = [T::zero(); L];
    for i in 0..L {
        cells[i] = T::wrap(lanes.cells[i]);
        steps[i] = T::wrap(lanes.steps[i]);
        bends[i] = T::wrap(lanes.bends[i]);
    }
    let (groups, rest) = out.as_chunks_mut::<L>();
    for group in groups {
        *group = cells;
        for i in 0..L {
            cells[i] = T::advance(cells[i], steps[i]);
        }
        for i in 0..L {
            steps[i] = T::advance(steps[i], bends[i]);
        }
    }
    let last = cells;
    rest.copy_from_slice(&last[..rest.len()]);
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_sixes<T: Value>(out: &mut [T], first: [u64; 6], step: u64) {
    const L: usize = 24;

    let mut cells = [T::zero(); L];
    for turn in 0..L / 6 {
        for i in 0..6 {
            cells[6 * turn + i] = T::wrap(first[i].wrapping_add(step.wrapping_mul(turn as u64)));
        }
    }
    let step = T::wrap(step.wrapping_mul(L as u64 / 6));
    let (groups, rest) = out.as_chunks_mut::<L>();
    for group in groups {
        *group = cells;
        for cell in &mut cells {
            *cell = T::advance(*cell, step);
        }
    }
    let last = cells;
    rest.copy_from_slice(&last[..rest.len()]);
}

/// Computes total − c as !c + (total + 1), because −c is !c + 1.
#[multiversion(targets("x86_64+avx2"))]
fn mirror<T: Value>(out: &mut [T], from: &[T], total_plus_one: T) {
    for (slot, &cell) in out.iter_mut().zip(from.iter().rev()) {
        *slot = T::advance(!cell, total_plus_one);
    }
}

/// The last group of cells may overlap the one before it, which avoids a scalar loop for the remainder.
#[multiversion(targets("x86_64+avx2"))]
fn copy_adding<T: Value>(out: &mut [T], from: &[T], gain: T) {
    const GROUP: usize = 32;

    let len = out.len();
    let from = &from[..len];
    let whole = if len < GROUP { len } else { len / GROUP * GROUP };
    // This is empty if `whole` already covers all cells.
    let last_group = len.saturating_sub(GROUP)..if whole < len { len } else { 0 };
    for part in [0..whole, last_group] {
        if part.start < part.end {
            for (slot, &cell) in out[part.clone()].iter_mut().zip(&from[part]) {
                *slot = T::advance(cell, gain);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn copy_flipping<T: Value>(out: &mut [T], from: &[T], bits: T) {
    for (slot, &cell) in out.iter_mut().zip(from) {
        *slot = T::advance(T::advance(cell, !T::zero()) ^ bits, T::one());
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn extrapolate<T: Value>(out: &mut [T], a: &[T], b: &[T], c: &[T]) {
    let (a, b, c) = (&a[..out.len()], &b[..out.len()], &c[..out.len()]);
    for i in 0..out.len() {
        // −c is !c + 1.
        out[i] = T::advance(T::advance(a[i], b[i]), T::advance(!c[i], T::one()));
    }
}

/// Each half of the digits makes a number below n, so Horner's rule works in 16-bit lanes.
#[multiversion(targets("x86_64+avx2"))]
fn join_digits<T: Value>(out: &mut [T], q: u16, tables: &[[u16; CHUNK]], offsets: &[u32]) {
    let half = tables.len() / 2;
    let mut numbers = [[0_u16; CHUNK]; 2];
    for (at, table) in tables.iter().enumerate().rev() {
        for (number, &entry) in numbers[usize::from(at >= half)].iter_mut().zip(table) {
            let sum = entry + offsets[at] as u16;
            // The `min` reduces modulo q without a branch: if sum < q, the subtraction wraps to a large
            // number.
            *number = *number * q + sum.min(sum.wrapping_sub(q));
        }
    }
    let n = u32::from(q).pow(half as u32);
    for ((slot, &low), &high) in out.iter_mut().zip(&numbers[0]).zip(&numbers[1]) {
        *slot = T::wrap((u32::from(high) * n + u32::from(low) + 1).into());
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_tables<T: Value>(out: &mut [T], low: [&[u16]; 3], high: [&[u16]; 3]) {
    let n = out.len();
    let (a, b, c) = (&low[0][..n], &low[1][..n], &low[2][..n]);
    let (d, e, f) = (&high[0][..n], &high[1][..n], &high[2][..n]);
    for i in 0..n {
        let low = a[i] + b[i] + c[i] + 1;
        let high = d[i] + e[i] + f[i];
        out[i] = T::wrap((u32::from(high) * u32::from(n as u16) + u32::from(low)).into());
    }
}
