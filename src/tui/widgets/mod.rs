//! Parts that several screens draw.

pub mod bar;
pub mod cards;
pub mod chart;
pub mod felt;
pub mod footer;
pub mod form;
pub mod grid;
pub mod hand;
pub mod input;
pub mod makeup;
pub mod preflop;
pub mod reading;
pub mod windows;

use std::ops::Range;

/// The items of a list of `len` to show in `rows`, with `cursor` near the middle.
pub fn window(cursor: usize, len: usize, rows: i32) -> Range<usize> {
    let rows = rows.max(0) as usize;
    let first = cursor
        .saturating_sub(rows / 2)
        .min(len.saturating_sub(rows));
    first..len.min(first + rows)
}

/// A weighted count of combos: `12`, `15.5`.
pub fn combos(count: f64) -> String {
    let text = format!("{count:.1}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
