//! Points and rectangles, in pixels.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }
}

/// A rectangle of pixels; `x` and `y` are its top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Rect {
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    /// The rectangle from `left` up to `right`, and from `top` up to `bottom`.
    pub const fn between([left, right]: [i32; 2], [top, bottom]: [i32; 2]) -> Rect {
        Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
    }

    /// The first column to its right.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below it.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    pub const fn center(self) -> Point {
        Point::new(
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        )
    }

    pub const fn contains(self, point: Point) -> bool {
        self.x <= point.x && point.x < self.right() && self.y <= point.y && point.y < self.bottom()
    }

    /// Whether it holds all of `other`, which has pixels.
    pub fn encloses(self, other: Rect) -> bool {
        self.intersection(other) == Some(other)
    }

    /// Every `step`th pixel of every `step`th row.
    pub fn grid(self, step: usize) -> impl Iterator<Item = Point> {
        let columns = (self.x..self.right()).step_by(step);
        let rows = (self.y..self.bottom()).step_by(step);
        rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }

    #[must_use]
    pub const fn translated(self, dx: i32, dy: i32) -> Rect {
        let (x, y) = (self.x.saturating_add(dx), self.y.saturating_add(dy));
        Rect { x, y, ..self }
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

    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Rect::between([x, right], [y, bottom]))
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

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Rect) -> Rect {
        let across = [self.x.min(other.x), self.right().max(other.right())];
        let down = [self.y.min(other.y), self.bottom().max(other.bottom())];
        Rect::between(across, down)
    }

    pub fn around(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        rects.into_iter().reduce(Rect::union)
    }

    /// How many columns and how many rows lie between the two.
    pub fn gaps(self, other: Rect) -> [u32; 2] {
        let whole = self.union(other);
        [
            whole.width.saturating_sub(self.width + other.width),
            whole.height.saturating_sub(self.height + other.height),
        ]
    }

    /// The sum of those.
    pub fn distance(self, other: Rect) -> u32 {
        self.gaps(other).iter().sum()
    }
}
