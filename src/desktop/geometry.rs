//! Points and rectangles, in pixels.

use serde::{Deserialize, Serialize};

/// A pixel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The pixel `x` from the left and `y` from the top.
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }
}

/// A rectangle of pixels; `x` and `y` are its top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    /// The rectangle with this top left and size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Rect {
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    /// The first column to its right.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below it.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Its middle pixel.
    pub const fn center(self) -> Point {
        Point::new(
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        )
    }

    /// Whether it holds `point`.
    pub const fn contains(self, point: Point) -> bool {
        self.x <= point.x && point.x < self.right() && self.y <= point.y && point.y < self.bottom()
    }

    /// The same rectangle, moved right by `dx` and down by `dy`.
    #[must_use]
    pub const fn translated(self, dx: i32, dy: i32) -> Rect {
        Rect::new(
            self.x.saturating_add(dx),
            self.y.saturating_add(dy),
            self.width,
            self.height,
        )
    }

    /// The rectangle with `dx` more columns on each side and `dy` more rows above and below.
    #[must_use]
    pub const fn grown(self, dx: i32, dy: i32) -> Rect {
        Rect::new(
            self.x.saturating_sub(dx),
            self.y.saturating_sub(dy),
            self.width.saturating_add_signed(2 * dx),
            self.height.saturating_add_signed(2 * dy),
        )
    }

    /// The pixels in both, if there are any.
    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        (x < right && y < bottom).then(|| Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    /// Rectangles that together hold the pixels which are not in `other`.
    pub fn without(self, other: Rect) -> impl Iterator<Item = Rect> {
        let inner = self.intersection(other);
        let inner = inner.unwrap_or(Rect::new(self.x, self.y, 0, 0));
        let across = |from: i32, to: i32| Rect::new(self.x, from, self.width, to.abs_diff(from));
        let down = |from: i32, to: i32| Rect::new(from, self.y, to.abs_diff(from), self.height);
        let sides = [
            across(self.y, inner.y),
            across(inner.bottom(), self.bottom()),
            down(self.x, inner.x),
            down(inner.right(), self.right()),
        ];
        (sides.into_iter()).filter(|side| side.width > 0 && side.height > 0)
    }

    /// The smallest rectangle that holds all of `rects`, if there are any.
    pub fn around(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        rects.into_iter().reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            let (right, bottom) = (a.right().max(b.right()), a.bottom().max(b.bottom()));
            Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
        })
    }
}
