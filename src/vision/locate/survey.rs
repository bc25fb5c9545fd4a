//! From one anchor to the whole table: the other anchors, the window's size and the tint.

use super::anchor::{AnchorTemplate, Anchors};
use super::coarse::Pyramid;
use super::fit::Fitter;
use super::placement::{FoundAnchor, Placement};
use super::projection::{Filter, Projection};
use super::tint::Tint;
use crate::vision::Rect;
use crate::vision::pixels::{Scored, frame_of, mean_of};

/// The least score of an anchor.
pub const FOUND: f32 = 0.6;
/// The least score of a scaled anchor that no other confirms. One that fits worse may have been
/// given the wrong scale, which would put distant regions on bare felt.
const FOUND_ALONE: f32 = 0.9;

/// There is no table in the image.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("table not found: the best score was {best_score:.2}, and {least_score:.2} is needed")]
pub struct NotFound {
    /// How near an anchor came to matching, from 0 to 1.
    pub best_score: f32,
    /// The score that it needed.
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

/// The anchors found so far from one that leads, and the sizes of window that agree with them.
pub struct Survey<'a> {
    anchors: Anchors<'a>,
    pyramid: &'a Pyramid<'a>,
    /// The leader first.
    found: Vec<(usize, Scored<Projection>)>,
    /// The leader's.
    tint: Tint,
    growths: [Vec<u32>; 2],
}

impl<'a> Survey<'a> {
    pub fn new(
        anchors: Anchors<'a>,
        pyramid: &'a Pyramid<'a>,
        leader: usize,
        fit: Scored<Projection>,
    ) -> Survey<'a> {
        let growths = [0, 1].map(|axis| (0..=anchors.most_growth(axis)).collect());
        let template = &anchors.templates[leader];
        Survey {
            anchors,
            pyramid,
            tint: Fitter { pyramid, template }.tint(&fit.value),
            found: vec![(leader, fit)],
            growths,
        }
    }

    /// How far `anchor` should be from the leader, in table pixels.
    fn offset(&self, anchor: usize, axis: usize, growth: u32) -> f32 {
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
        let leeway = |offset: f32| 1.5 + drift * offset.abs();
        let [across, down] = [0, 1].map(|axis| {
            let offsets = self.growths[axis]
                .iter()
                .map(|&growth| self.offset(anchor, axis, growth));
            let (least, most) = offsets.fold((f32::MAX, f32::MIN), |(least, most), at| {
                (least.min(at), most.max(at))
            });
            [least - leeway(least), most + leeway(most)].map(|at| leader.project(axis, at) as i32)
        });
        let corners = Rect::new(
            across[0],
            down[0],
            across[1].abs_diff(across[0]),
            down[1].abs_diff(down[0]),
        );
        let fitter = Fitter {
            pyramid: self.pyramid,
            template,
        };
        for peak in self.pyramid.peaks(template, leader.scale[0], corners) {
            let fit = fitter.confirm(peak.value, &leader, &self.tint);
            miss.note(template, &fit);
            let growths = [0, 1].map(|axis| {
                let seen = self.measured(&fit.value, axis);
                let agrees = |growth: &u32| {
                    (self.offset(anchor, axis, *growth) - seen).abs() <= leeway(seen)
                };
                self.growths[axis]
                    .iter()
                    .copied()
                    .filter(agrees)
                    .collect::<Vec<_>>()
            });
            if fit.score >= FOUND && growths.iter().all(|growths| !growths.is_empty()) {
                self.growths = growths;
                self.found.push((anchor, fit));
                return;
            }
        }
    }

    /// The growth that best explains the anchors; of equals, one that fits the image, then an even one.
    fn growth(&self, axis: usize) -> u32 {
        let (leader, fit) = &self.found[0];
        let room = [self.pyramid.image.width(), self.pyramid.image.height()][axis] as f32;
        let rank = |&growth: &u32| {
            let errors = self.found.iter().map(|(anchor, fit)| {
                (self.offset(*anchor, axis, growth) - self.measured(&fit.value, axis))
                    .round()
                    .abs() as u32
            });
            let far_edge = (self.anchors.spec.size[axis] + growth) as i32
                - self.anchors.templates[*leader].place(axis, growth);
            (
                errors.sum::<u32>(),
                fit.value.project(axis, far_edge as f32) > room + 0.5,
                growth % 2,
            )
        };
        self.growths[axis]
            .iter()
            .copied()
            .min_by_key(rank)
            .unwrap_or(0)
    }

    /// The leader's view, with the scale taken from the furthest anchor where that shows it to be off.
    fn corrected_view(&self, growth: [u32; 2]) -> Projection {
        let (
            leader,
            Scored {
                value: mut view, ..
            },
        ) = self.found[0];
        let size = self.anchors.templates[leader].rect;
        for axis in (0..2).filter(|_| self.found[0].1.value.scale != [1.0; 2]) {
            let spans = self.found.iter().map(|(anchor, fit)| {
                (
                    self.measured(&fit.value, axis),
                    self.offset(*anchor, axis, growth[axis]),
                )
            });
            let Some((seen, wanted)) = spans.max_by(|a, b| a.0.abs().total_cmp(&b.0.abs())) else {
                continue;
            };
            // A window's layout rounds in its own way, so only the fraction of a pixel is telling.
            let wanted = if self.anchors.most_growth(axis) > 0 {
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
        for (anchor, template) in anchor_templates.iter().enumerate() {
            if !self
                .found
                .iter()
                .any(|(found, _)| anchor_templates[*found].shares_place_with(template))
            {
                self.seek(anchor, miss);
            }
        }
        let growth = [0, 1].map(|axis| self.growth(axis));
        let corner =
            [0, 1].map(|axis| -self.anchors.templates[leader].place(axis, growth[axis]) as f32);
        let mut placement = Placement::new(
            self.anchors.spec,
            self.corrected_view(growth).nudged(corner),
            growth,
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
                    colour: mean_of(&crop, frame_of(&crop)),
                });
            }
        }
        let held: Vec<usize> = placement.anchors.iter().map(|hold| hold.anchor).collect();
        let is_measured = held.len() > 1 || placement.scale() == 1.0 || score >= FOUND_ALONE;
        (is_measured && self.anchors.fix_size(&held)).then_some(placement)
    }
}
