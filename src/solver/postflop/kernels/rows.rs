//! Moving rows between memory and registers.

use crate::simd::floats::{FloatRow, Floats, HalfRow, WIDTH};
use crate::solver::postflop::program::{RowId, Sum};
use crate::solver::postflop::runout::Runout;

/// Repeats `$body` for each lane. A loop would keep the vectors in memory and not in registers.
macro_rules! each_lane {
    (|$lane:ident| $body:expr) => {
        each_lane!($lane, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($lane:ident, $body:expr, $($number:literal)*) => {
        [$({ let $lane: usize = $number; $body }),*]
    };
}
pub(in crate::solver::postflop) use each_lane;

/// Makes `rows` at least `len` long, and clears nothing.
pub(in crate::solver::postflop) fn reserve(rows: &mut Vec<FloatRow>, len: usize) {
    if rows.len() < len {
        rows.reserve_exact(len - rows.len());
        rows.resize(len, FloatRow::default());
    }
}

pub(in crate::solver::postflop) fn clear(rows: &mut Vec<FloatRow>, len: usize) {
    reserve(rows, len);
    rows[..len].fill(FloatRow::default());
}

#[inline(always)]
pub(super) fn span(first: u32, len: usize) -> std::ops::Range<usize> {
    first as usize..first as usize + len
}

#[inline(always)]
pub(in crate::solver::postflop) fn block_of(
    rows: &mut [FloatRow],
    start: usize,
) -> &mut [FloatRow; WIDTH] {
    rows[start..]
        .first_chunk_mut()
        .expect("buffers hold whole blocks")
}

#[inline(always)]
pub(super) fn gather<F: Floats>(rows: &[FloatRow], ids: &[RowId; WIDTH]) -> [F; WIDTH] {
    F::transpose(each_lane!(|lane| F::load(&rows[ids[lane] as usize])))
}

#[inline(always)]
pub(in crate::solver::postflop) fn add<F: Floats>(row: &mut FloatRow, more: F) {
    *row = (F::load(row) + more).row();
}

#[inline(always)]
pub(in crate::solver::postflop) fn add_into<F: Floats>(rows: &mut [FloatRow], sum: Sum, more: F) {
    rows[sum.to as usize] = (F::load(&rows[sum.from as usize]) + more).row();
}

/// Cells that will soon be needed. Fetching them a little at a time hides the wait for memory.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::solver::postflop) struct Ahead<'a>(pub &'a [HalfRow]);

impl Ahead<'_> {
    /// Asks for one more cache line.
    #[inline(always)]
    pub fn fetch<F: Floats>(&mut self) {
        if let [first, _, rest @ ..] = self.0 {
            F::prefetch(first);
            self.0 = rest;
        }
    }
}

/// Asks for the lists that a visit to `board` will read.
#[inline(always)]
pub(super) fn fetch_board<F: Floats>(board: &Runout) {
    for hands in &board.hands {
        fetch_all::<F, _>(hands.slots());
        fetch_all::<F, _>(&hands.unmatched);
        fetch_all::<F, _>(&hands.strengths);
    }
    fetch_all::<F, _>(&board.runs);
}

#[inline(always)]
fn fetch_all<F: Floats, T>(items: &[T]) {
    const CACHE_LINE: usize = 64;
    for item in items.iter().step_by(CACHE_LINE / size_of::<T>()) {
        F::prefetch(item);
    }
}
