//! Where a table is in an image, and at what size.

use image::RgbImage;

use super::sample::View;
use super::{Point, Profile, Rect};

/// Where a table is in an image, with its window's size, its scale and its brightness.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    pub(super) view: View,
    size: [u32; 2],
    /// How far each group has moved; the first is that of regions with no group.
    shifts: Vec<(String, Point)>,
    /// The anchors that were found, which must still be there for a frame to be read.
    pub(super) holds: Vec<Hold>,
    /// How far from perfect the best anchor matched: the toll of scaling and compression.
    pub(super) noise: f32,
}

/// An anchor as it was found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Hold {
    pub anchor: usize,
    /// In table pixels, with its group's shift.
    pub rect: Rect,
    pub score: f32,
}

impl Placement {
    /// A table known to be at `corner`, unscaled and at its smallest size. No anchor is checked.
    pub fn exact(profile: &Profile, corner: Point) -> Placement {
        Placement::new(
            profile,
            View::at([corner.x as f32, corner.y as f32], 1.0),
            [0, 0],
        )
    }

    pub(super) fn new(profile: &Profile, view: View, growth: [u32; 2]) -> Placement {
        let spec = profile.spec();
        let moved = spec.groups.iter().map(|(name, group)| {
            (
                name.clone(),
                Point::new(group.shift(0, growth[0]), group.shift(1, growth[1])),
            )
        });
        Placement {
            view,
            size: [spec.size[0] + growth[0], spec.size[1] + growth[1]],
            shifts: std::iter::once(Default::default()).chain(moved).collect(),
            holds: Vec::new(),
            noise: 0.0,
        }
    }

    /// The table's window in the image.
    pub fn bounds(&self) -> Rect {
        self.view.area(Rect::new(0, 0, self.size[0], self.size[1]))
    }

    /// Image pixels to a table pixel: 1.5 at 150% display scaling.
    pub fn scale(&self) -> f32 {
        self.view.scale[0]
    }

    /// The same table, moved right by `dx` and down by `dy` image pixels.
    #[must_use]
    pub fn translated(&self, dx: i32, dy: i32) -> Placement {
        let mut moved = self.clone();
        moved.view.origin = [
            self.view.origin[0] + dx as f32,
            self.view.origin[1] + dy as f32,
        ];
        moved
    }

    /// `rect` of the profile, which moves with `group`, at the templates' scale and brightness.
    pub fn crop(&self, image: &RgbImage, group: Option<&str>, rect: Rect) -> RgbImage {
        let group = self
            .shifts
            .iter()
            .position(|(name, _)| Some(name.as_str()) == group);
        self.view
            .sample(image, self.shifted(group.unwrap_or(0), rect))
    }

    /// Where `rect` of the profile is in this window, in table pixels.
    pub(super) fn shifted(&self, group: usize, rect: Rect) -> Rect {
        let shift = self
            .shifts
            .get(group)
            .map_or(Point::default(), |(_, shift)| *shift);
        rect.translated(shift.x, shift.y)
    }

    /// Where `rect` of the profile is in the image.
    pub(super) fn area(&self, group: usize, rect: Rect) -> Rect {
        self.view.area(self.shifted(group, rect))
    }
}
