//! Where a table is in an image, and at what size.

use image::RgbImage;

use super::projection::Projection;
use super::tint::Tint;
use crate::vision::profile::Spec;
use crate::vision::{Point, Rect};

/// Where a table is in an image, with its window's size, its scale and its tint.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    pub(in crate::vision) view: Projection,
    pub(in crate::vision) tint: Tint,
    size: [u32; 2],
    /// How far each group has moved; the first is that of regions with no group.
    shifts: Vec<(String, Point)>,
    /// The anchors that were found, which must still be there for a frame to be read.
    pub(in crate::vision) anchors: Vec<FoundAnchor>,
    /// How far from perfect the best anchor matched: the toll of scaling and compression.
    pub(in crate::vision) noise: f32,
}

/// An anchor as it was found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FoundAnchor {
    pub anchor: usize,
    /// In table pixels, with its group's shift.
    pub rect: Rect,
    pub score: f32,
    /// Its mean colour, which a night light changes long before it changes the score.
    pub colour: [u8; 3],
}

impl Placement {
    /// A table known to be at `corner`, unscaled and at its smallest size. No anchor is checked.
    pub fn exact(spec: &Spec, corner: Point) -> Placement {
        Placement::new(
            spec,
            Projection::at([corner.x as f32, corner.y as f32], 1.0),
            [0, 0],
        )
    }

    pub(in crate::vision) fn new(spec: &Spec, view: Projection, growth: [u32; 2]) -> Placement {
        let moved = spec.groups.iter().map(|(name, group)| {
            (
                name.clone(),
                Point::new(group.shift(0, growth[0]), group.shift(1, growth[1])),
            )
        });
        Placement {
            view,
            tint: Tint::default(),
            size: [spec.size[0] + growth[0], spec.size[1] + growth[1]],
            shifts: std::iter::once(Default::default()).chain(moved).collect(),
            anchors: Vec::new(),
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

    /// `rect` of the profile, which moves with `group`, at the templates' scale and in their colours.
    pub fn crop(&self, image: &RgbImage, group: Option<&str>, rect: Rect) -> RgbImage {
        let group = self
            .shifts
            .iter()
            .position(|(name, _)| Some(name.as_str()) == group);
        self.sample(image, self.shifted(group.unwrap_or(0), rect))
    }

    /// `rect` of the table as the client drew it.
    pub(in crate::vision) fn sample(&self, image: &RgbImage, rect: Rect) -> RgbImage {
        self.tint.undo(self.view.sample(image, rect))
    }

    /// The share of a contrast that scaling, compression or a tint may have smeared or lost: 0 in an exact
    /// capture.
    pub(in crate::vision) fn blur(&self) -> f32 {
        self.noise.max(0.0).sqrt().clamp(self.tint.error(), 0.3)
    }

    /// Where `rect` of the profile is in this window, in table pixels.
    pub(in crate::vision) fn shifted(&self, group: usize, rect: Rect) -> Rect {
        let shift = self
            .shifts
            .get(group)
            .map_or(Point::default(), |(_, shift)| *shift);
        rect.translated(shift.x, shift.y)
    }

    /// Where `rect` of the profile is in the image.
    pub(in crate::vision) fn area(&self, group: usize, rect: Rect) -> Rect {
        self.view.area(self.shifted(group, rect))
    }
}
