//! Parts that several screens draw.

pub mod bar;
pub mod cards;
pub mod chart;
pub mod felt;
pub mod grid;
pub mod input;

use std::ops::Range;

/// The items of a list of `len` to show in `rows`, with `cursor` near the middle.
pub fn window(cursor: usize, len: usize, rows: i32) -> Range<usize> {
    let rows = rows.max(0) as usize;
    let first = cursor
        .saturating_sub(rows / 2)
        .min(len.saturating_sub(rows));
    first..len.min(first + rows)
}

/// `1,712,304`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let mut text = number.unsigned_abs().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if number < 0 { format!("-{text}") } else { text }
}

/// A weighted count of combos: `12`, `15.5`.
pub fn combos(count: f64) -> String {
    let text = format!("{count:.1}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, 999, -1000, 1_712_304].map(grouped),
            ["0", "999", "-1,000", "1,712,304"]
        );
    }
}
