//! Moving through a list with keys, and finding what a click lands on.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::tui::canvas::Canvas;
use crate::tui::commands::{Key, direction};

/// Where `key` moves a cursor from `at` in a list of `len` items. A single step goes round the ends.
pub fn step(key: Key, at: usize, len: usize) -> usize {
    const PAGE: usize = 10;
    let (last, (across, down)) = (len.saturating_sub(1), direction(key));
    match key {
        Key::Home => 0,
        Key::End => last,
        Key::PageUp => at.saturating_sub(PAGE),
        Key::PageDown => (at + PAGE).min(last),
        _ if key == Key::BackTab || across + down < 0 => at.checked_sub(1).unwrap_or(last),
        _ if at >= last => 0,
        _ => at + 1,
    }
}

/// The one of `items` to which `key` moves from `current`.
pub fn step_among<T: Copy + PartialEq>(key: Key, items: &[T], current: T) -> T {
    let at = items.iter().position(|&item| item == current);
    items[step(key, at.unwrap_or(0), items.len())]
}

/// The items of a list of `len` to show in `rows`, with `cursor` near the middle.
pub fn window(cursor: usize, len: usize, rows: i32) -> Range<usize> {
    let rows = rows.max(0) as usize;
    let first = (cursor.saturating_sub(rows / 2)).min(len.saturating_sub(rows));
    first..len.min(first + rows)
}

/// The places where things of type `T` were last drawn.
pub struct Targets<T>(Vec<(Rect, T)>);

impl<T> Default for Targets<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Targets<T> {
    pub fn add(&mut self, place: Canvas, target: T) {
        self.0.push((place.area, target));
    }

    /// Adds the places of a part's targets, each as what `wrap` makes of it.
    pub fn extend<U>(&mut self, part: Targets<U>, wrap: impl Fn(U) -> T) {
        let places = part.0.into_iter();
        (self.0).extend(places.map(|(area, target)| (area, wrap(target))));
    }

    pub fn at(&self, position: Position) -> Option<T> {
        let hit = self.0.iter().rfind(|(area, _)| area.contains(position));
        hit.map(|&(_, target)| target)
    }
}

/// The chosen row of a list or a table.
#[derive(Default)]
pub struct Cursor {
    pub at: usize,
    /// The column in which it shows, if not in all of them.
    pub column: Option<usize>,
    /// The blank lines after each row.
    pub gap: u16,
    rows: Targets<usize>,
}

impl Cursor {
    pub fn step(&mut self, key: Key, len: usize) {
        self.at = step(key, self.at, len);
    }

    /// The row that was drawn at `position`.
    pub fn under(&self, position: Position) -> Option<usize> {
        self.rows.at(position)
    }

    /// Which of `len` rows are on show in `canvas`. Their places are kept for clicks.
    pub fn place(&mut self, canvas: Canvas, len: usize) -> Range<usize> {
        let pitch = 1 + i32::from(self.gap);
        let shown = window(self.at, len, canvas.height() / pitch);
        self.rows = Targets::default();
        for (y, row) in (0..).zip(shown.clone()) {
            self.rows.add(canvas.row(y * pitch), row);
        }
        shown
    }
}
