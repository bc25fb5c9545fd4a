//! Where a table is in an image, and at what size.

use image::RgbImage;

use super::AnchorTemplate;
use super::projection::Projection;
use super::tint::Tint;
use crate::vision::profile::{Group, Spec};
use crate::vision::{Point, Rect};

/// Where a table is in an image, with its window's size, its scale and its tint.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    pub(in crate::vision) view: Projection,
    pub(in crate::vision) tint: Tint,
    pub(super) size: [u32; 2],
    /// By number; the first is that of regions with no group.
    pub(in crate::vision) groups: Vec<PlacedGroup>,
    /// The anchors that were found, which must still be there for a frame to be read.
    pub(in crate::vision) anchors: Vec<FoundAnchor>,
    /// How far from perfect the best anchor matched: the toll of scaling and compression.
    pub(in crate::vision) noise: f32,
}

/// Where a group is.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedGroup {
    name: String,
    /// How far the window's size has moved it.
    shift: Point,
    /// How far from there it was found. `None` if it was not, on a table whose parts are not all in
    /// their usual places: its regions are then unreadable.
    pub offset: Option<Point>,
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
    /// A table known to be at `corner`, unscaled and at its `size`. No anchor is checked.
    pub fn exact(spec: &Spec, corner: Point) -> Placement {
        let view = Projection::at([corner.x as f32, corner.y as f32], 1.0);
        Placement::new(spec, view, [0, 0])
    }

    pub(in crate::vision) fn new(spec: &Spec, view: Projection, growth: [i32; 2]) -> Placement {
        let placed = |(name, group): (&String, &Group)| PlacedGroup {
            name: name.clone(),
            shift: Point::new(group.shift(0, growth[0]), group.shift(1, growth[1])),
            offset: Some(Point::default()),
        };
        let no_group = placed((&String::new(), &Group::default()));
        Placement {
            view,
            tint: Tint::default(),
            size: [0, 1].map(|axis| spec.size[axis].saturating_add_signed(growth[axis])),
            groups: (std::iter::once(no_group).chain(spec.groups.iter().map(placed))).collect(),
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
        moved.view = self.view.moved([dx as f32, dy as f32]);
        moved
    }

    /// `rect` of the profile, which moves with `group`, at the templates' scale and in their colours.
    pub fn crop(&self, image: &RgbImage, group: Option<&str>, rect: Rect) -> RgbImage {
        let group = (self.groups.iter()).position(|placed| Some(placed.name.as_str()) == group);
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
        let offset = self.groups[group].offset.unwrap_or_default();
        self.usual(group, rect).translated(offset.x, offset.y)
    }

    /// Where the window's size alone would put `rect` of the profile, in table pixels.
    pub(super) fn usual(&self, group: usize, rect: Rect) -> Rect {
        let shift = self.groups[group].shift;
        rect.translated(shift.x, shift.y)
    }

    /// All that an anchor of a floating group may cover, in table pixels.
    pub(in crate::vision) fn reach_of(&self, anchor: &AnchorTemplate) -> Rect {
        let [across, down] = anchor.motion.reach.map(i32::from);
        self.usual(anchor.group, anchor.rect).grown(across, down)
    }

    /// Where `rect` of the profile is in the image.
    pub(in crate::vision) fn area(&self, group: usize, rect: Rect) -> Rect {
        self.view.area(self.shifted(group, rect))
    }
}
