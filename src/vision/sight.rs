//! What each region of one frame shows. A region whose pixels have not changed is not read again.

use image::RgbImage;

use super::deck::{self, Face, Hint, SUIT_SLACK};
use super::marks::Shown;
use super::number::{self, NumberRegion};
use super::pixels::{Scored, frame_of, rows};
use super::profile::Meaning;
use super::profile::layout::{Job, MarkKind, RegionId, RegionSpec};
use super::sample::{Filter, View};
use super::{Placement, Point, Profile, Rect, locate};

/// What one region shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Seen {
    Unreadable,
    Empty,
    Face(Face),
    Mark(Meaning),
    /// A pre-action or disabled button.
    Idle,
    Number(u64),
}

/// A result, and the pixels that it was worked out from.
#[derive(Debug, Clone)]
struct Remembered<T>(Option<(RgbImage, T)>);

impl<T: Copy> Remembered<T> {
    /// The result for `rect` of the table. `work` gets its pixels, unless they are as they were.
    fn or_work_out(
        &mut self,
        image: &RgbImage,
        view: &View,
        rect: Rect,
        work: impl FnOnce(&RgbImage) -> T,
    ) -> T {
        let footprint = view.footprint(rect);
        let area = footprint.intersection(frame_of(image)).unwrap_or_default();
        if let Some((pixels, result)) = &self.0
            && pixels.dimensions() == (area.width, area.height)
            && rows(image, area).eq(rows(pixels, frame_of(pixels)))
        {
            return *result;
        }
        let mut bytes = self
            .0
            .take()
            .map_or_else(Vec::new, |(pixels, _)| pixels.into_raw());
        bytes.clear();
        bytes.reserve(area.width as usize * area.height as usize * 3);
        rows(image, area).for_each(|row| bytes.extend_from_slice(row));
        let pixels =
            RgbImage::from_raw(area.width, area.height, bytes).expect("each row was copied");
        let is_as_drawn = view.is_unscaled() && view.gain == 1.0 && area == footprint;
        let result = if is_as_drawn {
            work(&pixels)
        } else {
            work(&view.sample(image, rect))
        };
        self.0.insert((pixels, result)).1
    }
}

/// What is kept from one frame for the next.
#[derive(Debug, Clone, Default)]
pub(super) struct Memory {
    placement: Option<Placement>,
    anchors: Vec<Remembered<f32>>,
    regions: Vec<(Remembered<Scored<Seen>>, Option<Hint>)>,
    /// That of the latest card in any slot.
    hint: Hint,
}

/// One frame, whose regions are read as they are asked for.
pub(super) struct Sight<'a> {
    pub profile: &'a Profile,
    pub placement: &'a Placement,
    image: &'a RgbImage,
    memory: &'a mut Memory,
    /// What has been asked for, by region.
    pub seen: Vec<Option<Scored<Seen>>>,
}

impl<'a> Sight<'a> {
    pub fn new(
        profile: &'a Profile,
        image: &'a RgbImage,
        placement: &'a Placement,
        memory: &'a mut Memory,
    ) -> Sight<'a> {
        let regions = profile.layout.regions.len();
        if memory.placement.as_ref() != Some(placement) {
            memory.placement = Some(placement.clone());
            memory.anchors = vec![Remembered(None); placement.holds.len()];
            memory.regions = vec![(Remembered(None), None); regions];
        }
        Sight {
            profile,
            placement,
            image,
            memory,
            seen: vec![None; regions],
        }
    }

    /// The score now of the anchor that is `index` among those held.
    pub fn anchor_score(&mut self, index: usize) -> f32 {
        let (hold, view) = (self.placement.holds[index], &self.placement.view);
        let Some(landmark) = self.profile.landmarks.get(hold.anchor) else {
            return 0.0;
        };
        self.memory.anchors[index]
            .or_work_out(self.image, view, hold.rect, |crop| landmark.score(crop))
    }

    /// Whether the anchor that is `index` among those held matches about as well as when found.
    pub fn anchor_holds(&mut self, index: usize) -> bool {
        self.anchor_score(index) >= self.placement.holds[index].score - 0.12
    }

    /// Whether enough anchors are still there to show that the window has not moved or been resized.
    pub fn is_in_place(&mut self) -> bool {
        let mut held = Vec::new();
        self.placement.holds.is_empty()
            || (0..self.placement.holds.len()).any(|index| {
                self.anchor_holds(index) && {
                    held.push(self.placement.holds[index].anchor);
                    locate::fix_size(self.profile, &held)
                }
            })
    }

    /// What `region` shows; unreadable if the profile has no such region.
    pub fn see(&mut self, region: Option<RegionId>) -> Seen {
        let Some(id) = region else {
            return Seen::Unreadable;
        };
        if let Some(seen) = self.seen[id] {
            return seen.value;
        }
        let look = Look::new(
            self.profile,
            self.placement,
            &self.profile.layout.regions[id],
        );
        let (remembered, hint) = &mut self.memory.regions[id];

        let latest = &mut self.memory.hint;
        let seen = remembered.or_work_out(self.image, &self.placement.view, look.outer, |crop| {
            let mut tried = hint.unwrap_or(*latest);
            let seen = look.read(self.image, crop, &mut tried);
            if matches!(seen.value, Seen::Face(_)) {
                (*hint, *latest) = (Some(tried), tried);
            }
            seen
        });
        self.seen[id].insert(seen).value
    }
}

/// How one region is looked at.
struct Look<'a> {
    profile: &'a Profile,
    placement: &'a Placement,
    job: &'a Job,
    /// The region, in table pixels.
    inner: Rect,
    /// With all that is looked at around it.
    outer: Rect,
}

impl<'a> Look<'a> {
    fn new(profile: &'a Profile, placement: &'a Placement, region: &'a RegionSpec) -> Look<'a> {
        let inner = placement.shifted(region.group, region.rect);
        let slack = profile.spec.slack();
        let outer = match region.job {
            Job::Card => {
                let extents = profile.decks.iter().map(|deck| deck.extent());
                let [width, height] = extents.fold([inner.width, inner.height], |a, b| {
                    [a[0].max(b[0]), a[1].max(b[1])]
                });
                Rect::new(inner.x, inner.y, width, height)
                    .grown(slack + SUIT_SLACK, slack + SUIT_SLACK)
            }
            Job::Mark(..) => inner.grown(slack, slack),
            Job::Number { font, .. } => {
                let (across, down) = number::margin(&profile.fonts[font], slack);
                inner.grown(across, down)
            }
        };
        Look {
            profile,
            placement,
            job: &region.job,
            inner,
            outer,
        }
    }

    /// Reads `crop`, which is the region as the placement has it in `image`.
    fn read(&self, image: &RgbImage, crop: &RgbImage, hint: &mut Hint) -> Scored<Seen> {
        let view = self.placement.view;
        let needed = view.area(self.inner).grown(-1, -1);
        if frame_of(image).intersection(needed) != Some(needed) {
            return Scored {
                value: Seen::Unreadable,
                score: 0.0,
            };
        }
        let mut best = self.read_crop(crop, hint);
        let is_weak = |seen: &Scored<Seen>| match seen.value {
            Seen::Unreadable | Seen::Face(Face { card: None, .. }) => true,
            Seen::Number(_) => seen.score < 0.95,
            _ => false,
        };
        if view.scale != [1.0; 2] && is_weak(&best) {
            // Far from the anchors, a scaled frame's pixels may be a fraction off where they are expected.
            let filter = if view.filter == Filter::Nearest {
                Filter::Smooth(0.0)
            } else {
                view.filter
            };
            let rank = |seen: &Scored<Seen>| (seen.value != Seen::Unreadable, seen.score);
            for by in [0.0, -0.3, 0.3]
                .into_iter()
                .flat_map(|dy| [0.0, -0.3, 0.3].map(|dx| [dx, dy]))
            {
                let views = [view, View { filter, ..view }];
                for view in &views[..1 + usize::from(filter != view.filter)] {
                    let other = self.read_crop(&view.nudged(by).sample(image, self.outer), hint);
                    if rank(&other) > rank(&best) {
                        best = other;
                    }
                }
            }
        }
        best
    }

    fn read_crop(&self, crop: &RgbImage, hint: &mut Hint) -> Scored<Seen> {
        let (profile, slack) = (self.profile, self.profile.spec.slack());
        let corner = Point::new(self.outer.x, self.outer.y);
        let region = self.inner.translated(-corner.x, -corner.y);
        // A region that is a little off may take in the edge of its neighbour.
        let core = region.grown(
            -slack.min(region.width as i32 / 4),
            -slack.min(region.height as i32 / 4),
        );

        let empty = Scored {
            value: Seen::Empty,
            score: 1.0,
        };
        match *self.job {
            Job::Card | Job::Mark(..) | Job::Number { always: false, .. }
                if profile.bare.is_empty(crop, corner, core) =>
            {
                empty
            }
            Job::Card => {
                let face = deck::read_face(
                    &profile.decks,
                    crop,
                    Point::new(region.x, region.y),
                    slack,
                    hint,
                );
                Scored {
                    value: face.value.map_or(Seen::Unreadable, Seen::Face),
                    score: face.score,
                }
            }

            Job::Number {
                font,
                kind,
                centred,
                ..
            } => {
                let font = &profile.fonts[font];
                let (decimals, bare) = (profile.spec.decimals, &profile.bare);
                let centred = centred.then_some(slack.max(2));
                let number = NumberRegion {
                    font,
                    kind,
                    decimals,
                    centred,
                    bare,
                    crop,
                    corner,
                    region,
                }
                .read();
                Scored {
                    value: number.value.map_or(Seen::Unreadable, Seen::Number),
                    score: number.score,
                }
            }
            Job::Mark(kind, ref only) => {
                let marks = &profile.marks[kind as usize];
                // A pre-action button may differ from a live one in little but its caption's colour.
                let least = if kind == MarkKind::Buttons {
                    0.9 - 3.0 * self.placement.noise
                } else {
                    0.0
                };
                let shown = marks.read(crop, only, least);
                let value = match shown.value {
                    Shown::Mark(Meaning::Nothing) => Seen::Empty,
                    Shown::Mark(meaning) => Seen::Mark(meaning),
                    Shown::Idle => Seen::Idle,
                    Shown::Unknown if marks.lenient && marks.knows(only) => return empty,
                    Shown::Unknown | Shown::Doubtful => Seen::Unreadable,
                };
                Scored {
                    value,
                    score: shown.score,
                }
            }
        }
    }
}
