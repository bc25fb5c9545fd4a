//! From one anchor to the whole table: the other anchors, the window's size, the floating groups
//! and the tint.

use super::anchor::{AnchorTemplate, Anchors};
use super::coarse::Pyramid;
use super::fit::Fitter;
use super::placement::{FoundAnchor, Placement};
use super::projection::{Filter, Projection};
use super::tint::Tint;
use crate::vision::pixels::{bounds, mean_of};
use crate::vision::stats::Scored;
use crate::vision::{Point, Rect};

/// The least score of an anchor.
pub const FOUND: f32 = 0.6;
/// The least score of a scaled anchor that no other confirms. One that fits worse may have been
/// given the wrong scale, which would put distant regions on bare felt.
const FOUND_ALONE: f32 = 0.9;
/// How many pixels an anchor may be off through the rounding of a window's layout.
const ROUNDING: f32 = 1.5;
/// An anchor that is further than this from its usual place is elsewhere, and says nothing of the
/// window's size.
const ELSEWHERE: i32 = 3;

/// There is no table in the image.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("table not found: the best score was {best_score:.2}, and {least_score:.2} is needed")]
pub struct NotFound {
    /// How near an anchor came to matching, from 0 to 1.
    pub best_score: f32,
    pub least_score: f32,
    /// Where that was.
    pub area: Option<Rect>,
}

impl NotFound {
    pub(super) fn note(&mut self, template: &AnchorTemplate, fit: &Scored<Projection>) {
        if fit.score > self.best_score && fit.score < FOUND {
            *self = NotFound {
                best_score: fit.score,
                least_score: FOUND,
                area: Some(fit.value.area(template.frame())),
            };
        }
    }
}

/// One size that the window may have along an axis.
#[derive(Debug, Clone, Copy)]
struct Candidate {
    growth: i32,
    /// The least and the most by which the leader, if its group floats, is then off its usual place.
    offsets: [f32; 2],
}

/// The size that the window is taken to have along an axis, and how far the leader is off its usual place.
#[derive(Debug, Clone, Copy, Default)]
struct Size {
    growth: i32,
    offset: i32,
}

/// The anchors found so far from one that leads, and the sizes of window that agree with them.
pub struct Registration<'a> {
    anchors: Anchors<'a>,
    pyramid: &'a Pyramid<'a>,
    /// The leader first.
    found: Vec<(usize, Scored<Projection>)>,
    /// The leader's.
    tint: Tint,
    candidates: [Vec<Candidate>; 2],
}

impl<'a> Registration<'a> {
    pub fn new(
        anchors: Anchors<'a>,
        pyramid: &'a Pyramid<'a>,
        leader: usize,
        fit: Scored<Projection>,
    ) -> Registration<'a> {
        let template = &anchors.templates[leader];
        let candidates = [0, 1].map(|axis| {
            let reach = f32::from(template.motion.reach[axis]);
            let offsets = [-reach, reach];
            let growths = anchors.spec.growths(axis);
            growths
                .map(|growth| Candidate { growth, offsets })
                .collect()
        });
        Registration {
            anchors,
            pyramid,
            tint: Fitter::new(pyramid, template).tint(&fit.value),
            found: vec![(leader, fit)],
            candidates,
        }
    }

    /// How far `anchor` is from the leader if both are in their usual places, in table pixels.
    fn usual(&self, anchor: usize, axis: usize, growth: i32) -> f32 {
        let place = |anchor: usize| self.anchors.templates[anchor].place(axis, growth);
        (place(anchor) - place(self.found[0].0)) as f32
    }

    /// How far `view`'s origin is from the leader, in table pixels.
    fn measured(&self, view: &Projection, axis: usize) -> f32 {
        let leader = &self.found[0].1.value;
        (view.origin[axis] - leader.origin[axis]) / leader.scale[axis]
    }

    /// Seeks `anchor` wherever some size of window would put it.
    fn seek(&mut self, anchor: usize, miss: &mut NotFound) {
        let (template, leader) = (&self.anchors.templates[anchor], self.found[0].1.value);
        // A scale measured on one anchor drifts with distance, unless it is a usual one.
        let drift = if (leader.scale[0] * 20.0).fract() == 0.0 {
            0.001
        } else {
            0.005
        };
        let leeway = |axis: usize, distance: f32| {
            ROUNDING + drift * distance.abs() + f32::from(template.motion.reach[axis])
        };
        let [across, down] = [0, 1].map(|axis| {
            let places = self.candidates[axis].iter().flat_map(|candidate| {
                let usual = self.usual(anchor, axis, candidate.growth);
                candidate.offsets.map(|offset| usual - offset)
            });
            let (least, most) = places.fold((f32::MAX, f32::MIN), |(least, most), at| {
                (least.min(at), most.max(at))
            });
            [least - leeway(axis, least), most + leeway(axis, most)]
                .map(|at| leader.project(axis, at) as i32)
        });
        let corners = Rect::between(across, down);
        let fitter = Fitter::new(self.pyramid, template);
        for peak in self.pyramid.peaks(template, leader.scale[0], corners) {
            let fit = fitter.confirm(peak.value, &leader, &self.tint);
            miss.note(template, &fit);
            let candidates: [Vec<Candidate>; 2] = [0, 1].map(|axis| {
                let seen = self.measured(&fit.value, axis);
                let narrowed = |&Candidate { growth, offsets }: &Candidate| {
                    let implied = self.usual(anchor, axis, growth) - seen;
                    let least = offsets[0].max(implied - leeway(axis, seen));
                    let most = offsets[1].min(implied + leeway(axis, seen));
                    let offsets = [least, most];
                    (least.ceil() <= most).then_some(Candidate { growth, offsets })
                };
                self.candidates[axis].iter().filter_map(narrowed).collect()
            });
            if fit.score >= FOUND && candidates.iter().all(|left| !left.is_empty()) {
                self.candidates = candidates;
                self.found.push((anchor, fit));
                return;
            }
        }
    }

    /// Seeks the spare anchors or the others, but for those whose place is taken.
    fn seek_all(&mut self, spare: bool, miss: &mut NotFound) {
        let templates = self.anchors.templates;
        for (anchor, template) in templates.iter().enumerate() {
            let mut found = self.found.iter();
            if template.spare == spare
                && !found.any(|(found, _)| templates[*found].shares_place_with(template))
            {
                self.seek(anchor, miss);
            }
        }
    }

    /// How far each anchor that was found is off its usual place, with the window at `size`.
    fn offsets(&self, axis: usize, size: Size) -> impl Iterator<Item = i32> {
        self.found.iter().map(move |(anchor, fit)| {
            let apart = self.measured(&fit.value, axis) - self.usual(*anchor, axis, size.growth);
            apart.round() as i32 + size.offset
        })
    }

    /// The size that best explains the anchors; of equals, one that fits the image, then an even one.
    fn size(&self, axis: usize) -> Size {
        let (leader, fit) = &self.found[0];
        let room = [self.pyramid.image.width(), self.pyramid.image.height()][axis] as f32;
        let rank = |&size: &Size| {
            let errors = (self.offsets(axis, size)).map(|offset| offset.abs().min(ELSEWHERE));
            let near_edge = -self.anchors.templates[*leader].place(axis, size.growth) - size.offset;
            let far_edge = near_edge + self.anchors.spec.size[axis] as i32 + size.growth;
            let [near, far] = [near_edge, far_edge].map(|at| fit.value.project(axis, at as f32));
            (
                errors.sum::<i32>(),
                near < -0.5 || far > room + 0.5,
                size.growth.rem_euclid(2),
            )
        };
        let sizes = (self.candidates[axis].iter()).flat_map(|&Candidate { growth, offsets }| {
            let whole = offsets[0].ceil() as i32..=offsets[1].floor() as i32;
            whole.map(move |offset| Size { growth, offset })
        });
        sizes.min_by_key(rank).unwrap_or_default()
    }

    /// Whether every anchor that was found is in its usual place along `axis`.
    fn is_usual(&self, axis: usize, size: Size) -> bool {
        (self.offsets(axis, size)).all(|offset| offset.abs() < ELSEWHERE)
    }

    /// Whether the anchors that were found, and that `count`, leave no doubt of the window's size.
    /// Floating ones bear it out only if nothing is off its usual place.
    fn is_settled(&self, sizes: [Size; 2], counts: impl Fn(usize) -> bool) -> bool {
        (0..2).all(|axis| {
            let is_usual = self.is_usual(axis, sizes[axis]);
            let found = self.found.iter().map(|(anchor, _)| *anchor);
            let sure = found.filter(|&anchor| {
                counts(anchor)
                    && (is_usual || self.anchors.templates[anchor].motion.reach[axis] == 0)
            });
            self.anchors.span(axis, sure)
        })
    }

    /// The leader's view, with the scale taken from the furthest anchor where that shows it to be off.
    fn corrected_view(&self, sizes: [Size; 2]) -> Projection {
        let (leader, mut view) = (self.found[0].0, self.found[0].1.value);
        let size = self.anchors.templates[leader].rect;
        for axis in (0..2).filter(|_| self.found[0].1.value.scale != [1.0; 2]) {
            let spans = self.found.iter().map(|(anchor, fit)| {
                let usual = self.usual(*anchor, axis, sizes[axis].growth);
                (self.measured(&fit.value, axis), usual)
            });
            let Some((seen, wanted)) = spans.max_by(|a, b| a.0.abs().total_cmp(&b.0.abs())) else {
                continue;
            };
            // A window's layout rounds in its own way, so only the fraction of a pixel is telling.
            let wanted = if !self.anchors.spec.groups.is_empty() {
                seen.round()
            } else {
                wanted
            };
            let allowed = if view.filter == Filter::Nearest {
                0.45
            } else {
                0.15
            };
            if wanted.abs() > 200.0 && (seen - wanted).abs() > allowed {
                let half = [size.width, size.height][axis] as f32 / 2.0;
                let scale = view.scale[axis] * (seen - half) / (wanted - half);
                view.origin[axis] = view.project(axis, half) - half * scale;
                view.scale[axis] = scale;
            }
        }
        view
    }

    pub fn finish(mut self, miss: &mut NotFound) -> Option<Placement> {
        let (leader, Scored { score, .. }) = self.found[0];
        let anchor_templates = self.anchors.templates;
        self.seek_all(false, miss);
        let mut sizes = [0, 1].map(|axis| self.size(axis));
        let found = self.found.iter().map(|found| found.0);
        let is_roughly_known = (0..2).all(|axis| self.anchors.span(axis, found.clone()));
        if is_roughly_known && !self.is_settled(sizes, |_| true) {
            self.seek_all(true, miss);
            sizes = [0, 1].map(|axis| self.size(axis));
        }
        let corner = [0, 1].map(|axis| {
            -(anchor_templates[leader].place(axis, sizes[axis].growth) + sizes[axis].offset) as f32
        });
        let mut placement = Placement::new(
            self.anchors.spec,
            self.corrected_view(sizes).nudged(corner),
            sizes.map(|size| size.growth),
        );
        placement.noise = 1.0 - score;
        let (mut crops, mut swatches) = (Vec::new(), Vec::new());
        for (anchor, fit) in &self.found {
            let (template, view) = (&anchor_templates[*anchor], &placement.view);
            let [x, y] = [0, 1].map(|axis| {
                ((fit.value.origin[axis] - view.origin[axis]) / view.scale[axis]).round() as i32
            });
            let rect = template.frame().translated(x, y);
            let crop = view.sample(self.pyramid.image, rect);
            swatches.extend(template.swatches(&crop));
            crops.push((*anchor, rect, crop));
        }
        // A tint of the whole table is one that all of its anchors have.
        placement.tint = Tint::fit(&swatches);
        for (anchor, rect, crop) in crops {
            let crop = placement.tint.undo(crop);
            let score = anchor_templates[anchor].score(&crop);
            if score >= FOUND * 0.8 {
                placement.anchors.push(FoundAnchor {
                    anchor,
                    rect,
                    score,
                    colour: mean_of(&crop, bounds(&crop)),
                });
            }
        }
        let is_held = |anchor| placement.anchors.iter().any(|held| held.anchor == anchor);
        let is_measured =
            placement.anchors.len() > 1 || placement.scale() == 1.0 || score >= FOUND_ALONE;
        if !is_measured || !self.is_settled(sizes, is_held) {
            return None;
        }
        (placement.anchors).retain(|held| !anchor_templates[held.anchor].spare);
        let is_usual = (0..2).all(|axis| self.is_usual(axis, sizes[axis]));
        self.place_floating_groups(&mut placement, is_usual);
        Some(placement)
    }

    /// Puts each floating group where its anchor is. One whose anchors do not show is taken to be in its
    /// usual place only if all else `is_usual`.
    fn place_floating_groups(&self, placement: &mut Placement, is_usual: bool) {
        let (templates, image) = (self.anchors.templates, self.pyramid.image);
        let mut furthest = [0, 0];
        for group in self.anchors.floating_groups() {
            let held = placement.anchors.iter().find_map(|held| {
                let template = &templates[held.anchor];
                let usual = placement.usual(template.group, template.rect);
                let offset = Point::new(held.rect.x - usual.x, held.rect.y - usual.y);
                (template.group == group).then_some(offset)
            });
            let seek = |anchor: usize| {
                let template = &templates[anchor];
                template.offset_in(&placement.sample(image, placement.reach_of(template)))
            };
            let offset = held.or_else(|| self.anchors.of_group(group).find_map(seek));
            placement.groups[group].offset = offset.or(is_usual.then(Point::default));
            let Point { x, y } = offset.unwrap_or_default();
            furthest = [furthest[0].max(x), furthest[1].max(y)];
        }
        // A group that was pushed right or down has made the window larger, as far as the image allows.
        for (axis, side) in [image.width(), image.height()].into_iter().enumerate() {
            let room = (side as f32 - placement.view.origin[axis]) / placement.view.scale[axis];
            let size = &mut placement.size[axis];
            if furthest[axis] >= ELSEWHERE {
                *size = (*size + furthest[axis] as u32)
                    .min(room.round() as u32)
                    .max(*size);
            }
        }
    }
}
