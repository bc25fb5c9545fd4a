//! What each region of one frame shows. A region whose pixels have not changed is not read again.

use image::RgbImage;
use itertools::iproduct;

use crate::vision::cache::Cached;
use crate::vision::locate::projection::Filter;
use crate::vision::matchers::background::Crop;
use crate::vision::matchers::deck::{self, Face, Hint, SUIT_SLACK};
use crate::vision::matchers::font::Font;
use crate::vision::matchers::number::{self, NumberRegion};
use crate::vision::matchers::observed::Observed;
use crate::vision::pixels::{bounds, colour_gap, mean_of};
use crate::vision::profile::layout::{Content, MarkKind, RegionId, RegionSpec};
use crate::vision::stats::Scored;
use crate::vision::{Placement, Point, Profile, Rect};

/// How far an anchor's score may fall before it counts as gone.
const SCORE_DRIFT: f32 = 0.12;
/// How far its mean colour may change before the tint has to be measured anew.
const COLOUR_DRIFT: u8 = 3;

/// Digits that a shrunken table leaves fewer rows of pixels than this run into each other.
const LEGIBLE_ROWS: f32 = 5.5;

const UNREADABLE: Scored<Observed> = Scored::new(Observed::Unreadable, 0.0);

impl<T: Copy> Cached<T> {
    /// The result for `rect` of the table. `work` gets it as the client drew it, unless it is as it was.
    fn or_work_out(
        &mut self,
        image: &RgbImage,
        placement: &Placement,
        rect: Rect,
        work: impl FnOnce(&RgbImage) -> T,
    ) -> T {
        let footprint = placement.view.footprint(rect);
        let is_as_drawn = placement.view.is_unscaled() && placement.tint.is_none();
        self.get(image, footprint, |pixels| {
            match is_as_drawn && bounds(image).encloses(footprint) {
                true => work(pixels),
                false => work(&placement.sample(image, rect)),
            }
        })
    }
}

/// What is kept from one frame for the next.
#[derive(Debug, Clone, Default)]
pub struct Memory {
    placement: Option<Placement>,
    /// The score and the mean colour of each.
    anchors: Vec<Cached<Scored<[u8; 3]>>>,
    /// Where each anchor of the profile showed when it was last sought within its reach.
    offsets: Vec<Cached<Option<Point>>>,
    regions: Vec<(Cached<Scored<Observed>>, Option<Hint>)>,
    /// That of the latest card in any slot.
    hint: Hint,
}

/// One frame, whose regions are read as they are asked for.
pub struct FrameRegions<'a> {
    pub profile: &'a Profile,
    pub placement: &'a Placement,
    image: &'a RgbImage,
    memory: &'a mut Memory,
    /// What has been asked for, by region.
    pub seen: Vec<Option<Scored<Observed>>>,
}

impl<'a> FrameRegions<'a> {
    pub fn new(
        profile: &'a Profile,
        image: &'a RgbImage,
        placement: &'a Placement,
        memory: &'a mut Memory,
    ) -> FrameRegions<'a> {
        let regions = profile.layout.regions.len();
        if memory.placement.as_ref() != Some(placement) {
            memory.placement = Some(placement.clone());
            memory.anchors = vec![Cached::EMPTY; placement.anchors.len()];
            memory.offsets = vec![Cached::EMPTY; profile.anchor_templates.len()];
            memory.regions = vec![(Cached::EMPTY, None); regions];
        }
        FrameRegions {
            profile,
            placement,
            image,
            memory,
            seen: vec![None; regions],
        }
    }

    /// The mean colour and the score now of the anchor that is `index` among those held.
    pub fn anchor(&mut self, index: usize) -> Scored<[u8; 3]> {
        let found = self.placement.anchors[index];
        let template = self.profile.anchor_templates.get(found.anchor);
        self.memory.anchors[index].or_work_out(self.image, self.placement, found.rect, |crop| {
            let score = template.map_or(0.0, |template| template.score(crop));
            Scored::new(mean_of(crop, bounds(crop)), score)
        })
    }

    /// Whether the anchor that is `index` among those held looks about as it did when found.
    pub fn is_anchor_there(&mut self, index: usize) -> bool {
        let (now, then) = (self.anchor(index), self.placement.anchors[index]);
        now.score >= then.score - SCORE_DRIFT
            && colour_gap(&now.value, &then.colour) <= COLOUR_DRIFT
    }

    /// Whether enough anchors are still there to show that the window has not moved or been resized,
    /// and no floating group shows in a new place.
    pub fn is_in_place(&mut self) -> bool {
        let anchors = self.profile.anchors();
        let mut held = Vec::new();
        let is_window_in_place = self.placement.anchors.is_empty()
            || (0..self.placement.anchors.len()).any(|index| {
                self.is_anchor_there(index) && {
                    held.push(self.placement.anchors[index].anchor);
                    (0..2).all(|axis| anchors.span(axis, held.iter().copied()))
                }
            });
        is_window_in_place && !anchors.floating_groups().any(|group| self.has_moved(group))
    }

    /// Whether the floating `group` shows clearly, and elsewhere than the placement has it.
    fn has_moved(&mut self, group: usize) -> bool {
        let (anchors, placement) = (self.profile.anchors(), self.placement);
        let held = (placement.anchors.iter())
            .position(|held| anchors.templates[held.anchor].group == group);
        if held.is_some_and(|index| self.is_anchor_there(index)) {
            return false;
        }
        let seen = anchors.of_group(group).find_map(|anchor| {
            let template = &anchors.templates[anchor];
            let reach = placement.reach_of(template);
            let search = |crop: &RgbImage| template.offset_in(crop);
            self.memory.offsets[anchor].or_work_out(self.image, placement, reach, search)
        });
        let is_near = |a: Point, b: Point| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= 1;
        let placed = placement.groups[group].offset;
        seen.is_some_and(|seen| !placed.is_some_and(|placed| is_near(seen, placed)))
    }

    /// What `region` shows; unreadable if the profile has no such region.
    pub fn see(&mut self, region: Option<RegionId>) -> Observed {
        let Some(id) = region else {
            return Observed::Unreadable;
        };
        if let Some(seen) = self.seen[id] {
            return seen.value;
        }
        let region = &self.profile.layout.regions[id];
        if self.placement.groups[region.group].offset.is_none() {
            return self.seen[id].insert(UNREADABLE).value;
        }
        let reader = RegionReader::new(self.profile, self.placement, region);
        let (cached, hint) = &mut self.memory.regions[id];

        let latest = &mut self.memory.hint;
        let seen = cached.or_work_out(self.image, self.placement, reader.outer, |crop| {
            let mut tried = hint.unwrap_or(*latest);
            let seen = reader.read(self.image, crop, &mut tried);
            if matches!(seen.value, Observed::Face(_)) {
                (*hint, *latest) = (Some(tried), tried);
            }
            seen
        });
        self.seen[id].insert(seen).value
    }
}

/// How one region is looked at.
struct RegionReader<'a> {
    profile: &'a Profile,
    placement: &'a Placement,
    content: &'a Content,
    /// The region, in table pixels.
    inner: Rect,
    /// With all that is looked at around it.
    outer: Rect,
}

impl<'a> RegionReader<'a> {
    fn new(
        profile: &'a Profile,
        placement: &'a Placement,
        region: &'a RegionSpec,
    ) -> RegionReader<'a> {
        let inner = placement.shifted(region.group, region.rect);
        let slack = profile.spec.slack();
        let outer = match region.content {
            Content::Card => {
                let extents = profile.decks.iter().map(|deck| deck.extent());
                let [width, height] = extents.fold([inner.width, inner.height], |a, b| {
                    [a[0].max(b[0]), a[1].max(b[1])]
                });
                Rect::new(inner.x, inner.y, width, height)
                    .grown(slack + SUIT_SLACK, slack + SUIT_SLACK)
            }
            Content::Mark(..) => inner.grown(slack, slack),
            Content::Number { font, .. } => {
                let margins = profile.fonts[font]
                    .variants()
                    .map(|font| number::margin(font, slack));
                let (across, down) = margins.max().unwrap_or_default();
                inner.grown(across, down)
            }
        };
        RegionReader {
            profile,
            placement,
            content: &region.content,
            inner,
            outer,
        }
    }

    /// Reads `crop`, which is the region as the placement has it in `image`.
    fn read(&self, image: &RgbImage, crop: &RgbImage, hint: &mut Hint) -> Scored<Observed> {
        let view = self.placement.view;
        let needed = view.area(self.inner).grown(-1, -1);
        if !bounds(image).encloses(needed) {
            return UNREADABLE;
        }
        let mut best = self.read_crop(crop, hint);
        let is_weak = |seen: &Scored<Observed>| match seen.value {
            Observed::Unreadable | Observed::Face(Face { card: None, .. }) => true,
            Observed::Number(_) => seen.score < 0.95,
            _ => false,
        };
        if view.scale != [1.0; 2] && is_weak(&best) {
            // Far from the anchors, a scaled frame's pixels may be a fraction off where they are expected.
            let filter = if view.filter == Filter::Nearest {
                Filter::Smooth(0.0)
            } else {
                view.filter
            };
            let rank = |seen: &Scored<Observed>| (seen.value != Observed::Unreadable, seen.score);
            for (dy, dx) in iproduct!([0.0, -0.3, 0.3], [0.0, -0.3, 0.3]) {
                let views = [view, view.with(filter)];
                for view in &views[..1 + usize::from(filter != view.filter)] {
                    let nudged = view.nudged([dx, dy]).sample(image, self.outer);
                    let other = self.read_crop(&self.placement.tint.undo(nudged), hint);
                    if rank(&other) > rank(&best) {
                        best = other;
                    }
                }
            }
        }
        best
    }

    fn read_crop(&self, crop: &RgbImage, hint: &mut Hint) -> Scored<Observed> {
        let (profile, slack) = (self.profile, self.profile.spec.slack());
        let corner = Point::new(self.outer.x, self.outer.y);
        let placed = Crop {
            pixels: crop,
            corner,
            blur: self.placement.blur(),
        };
        let region = self.inner.translated(-corner.x, -corner.y);
        // A region that is a little off may take in the edge of its neighbour.
        let core = region.grown(
            -slack.min(region.width as i32 / 4),
            -slack.min(region.height as i32 / 4),
        );

        match *self.content {
            Content::Card | Content::Mark(..) | Content::Number { always: false, .. }
                if profile.background.is_empty(&placed, core) =>
            {
                Scored::new(Observed::Empty, 1.0)
            }
            Content::Card => {
                let corner = Point::new(region.x, region.y);
                let face = deck::read_face(&profile.decks, crop, corner, slack, hint);
                face.map(|face| face.map_or(Observed::Unreadable, Observed::Face))
            }

            Content::Number {
                font,
                kind,
                centred,
                ..
            } => {
                let scale = self.placement.scale();
                let is_legible = |font: &&Font| {
                    scale >= 1.0 || font.digit_rows.len() as f32 * scale >= LEGIBLE_ROWS
                };
                let mut best = UNREADABLE;
                // Another size that is legible must not stand in for the usual one that is not.
                for font in profile.fonts[font].variants().take_while(is_legible) {
                    let number = NumberRegion {
                        font,
                        kind,
                        decimals: profile.spec.decimals,
                        centred: centred.then_some(slack.max(2)),
                        background: &profile.background,
                        crop: placed,
                        region,
                    }
                    .read();
                    best = number.map(|it| it.map_or(Observed::Unreadable, Observed::Number));
                    if number.value.is_some() {
                        break;
                    }
                }
                best
            }
            Content::Mark(kind, ref only) => {
                // A pre-action button may differ from a live one in little but its caption's colour.
                let least = if kind == MarkKind::Buttons {
                    0.9 - 3.0 * self.placement.noise
                } else {
                    0.0
                };
                profile.marks[kind as usize].read(crop, only, least)
            }
        }
    }
}
