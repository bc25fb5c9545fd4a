//! Finding the table: one anchor anywhere at any scale, then the others for the window's size.

mod coarse;
mod fit;
mod landmark;

use image::RgbImage;

use super::pixels::{Scored, frame_of};
use super::placement::Hold;
use super::sample::{Filter, View};
use super::{Placement, Profile, Rect};
use coarse::Pyramid;
use fit::Fitter;
pub(super) use landmark::Landmark;

/// The least score of an anchor.
pub(super) const FOUND: f32 = 0.6;
/// The least score of a scaled anchor that no other confirms. One that fits worse may have been
/// given the wrong scale, which would put distant regions on bare felt.
const FOUND_ALONE: f32 = 0.9;
/// The scales that desktops offer, which are tried before those in between.
const USUAL_SCALES: [f32; 5] = [1.0, 1.25, 1.5, 2.0, 1.75];
/// The rough search misses nothing within 2% of the scale that it tries.
const SCALE_STEP: f32 = 1.04;
/// The rough score below which a place is not worth fitting.
const WORTH_FITTING: f32 = 0.6;

/// There is no table in the image.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("table not found: the best score was {best_score:.2}, and {FOUND:.2} is needed")]
pub struct NotFound {
    /// How near an anchor came to matching, from 0 to 1.
    pub best_score: f32,
    /// Where that was.
    pub area: Option<Rect>,
}

impl NotFound {
    fn note(&mut self, landmark: &Landmark, fit: &Scored<View>) {
        if fit.score > self.best_score && fit.score < FOUND {
            *self = NotFound {
                best_score: fit.score,
                area: Some(fit.value.area(landmark.frame())),
            };
        }
    }
}

/// Finds the table, trying the scale of the `latest` one first.
pub(super) fn locate(
    profile: &Profile,
    image: &RgbImage,
    latest: Option<f32>,
) -> Result<Placement, NotFound> {
    let mut miss = NotFound {
        best_score: 0.0,
        area: None,
    };
    if image.width().min(image.height()) < 16 {
        return Err(miss);
    }
    let pyramid = Pyramid::new(image);
    let leaders = || {
        profile
            .landmarks
            .iter()
            .enumerate()
            .filter(|(_, landmark)| landmark.leads)
    };
    let usual = || {
        latest.into_iter().chain(
            USUAL_SCALES
                .into_iter()
                .filter(|&scale| Some(scale) != latest),
        )
    };
    let between = (1..=24).map(|step| SCALE_STEP.powi(step));
    let first = leaders().take(1).flat_map(|leader| {
        usual()
            .chain(between.clone())
            .map(move |scale| (leader, scale))
    });
    let others = usual().flat_map(|scale| leaders().skip(1).map(move |leader| (leader, scale)));
    let mut likeliest: Option<(Scored<[f32; 2]>, &Landmark, f32)> = None;
    for ((index, landmark), scale) in first.chain(others) {
        for peak in pyramid.peaks(landmark, scale, frame_of(image)) {
            if peak.score < WORTH_FITTING {
                likeliest = likeliest
                    .filter(|(best, ..)| best.score >= peak.score)
                    .or(Some((peak, landmark, scale)));
                continue;
            }
            let (mut index, mut fit) = (
                index,
                Fitter {
                    pyramid: &pyramid,
                    landmark,
                }
                .discover(peak.value, scale),
            );
            // Styles are alike enough that one's look may lead to another's.
            for (other, look) in leaders().filter(|(_, look)| look.shares_place_with(landmark)) {
                if other != index && (FOUND / 2.0..0.95).contains(&fit.score) {
                    let better = Fitter {
                        pyramid: &pyramid,
                        landmark: look,
                    }
                    .discover(peak.value, scale);
                    if better.score > fit.score {
                        (index, fit) = (other, better);
                    }
                }
            }
            miss.note(landmark, &fit);
            if fit.score >= FOUND
                && let Some(placement) =
                    Survey::new(profile, &pyramid, index, fit).finish(&mut miss)
            {
                return Ok(placement);
            }
        }
    }
    if let Some((peak, landmark, scale)) = likeliest {
        miss.note(
            landmark,
            &Fitter {
                pyramid: &pyramid,
                landmark,
            }
            .discover(peak.value, scale),
        );
    }
    Err(miss)
}

/// Whether these anchors settle the window's size: along each axis that it grows on, two of them
/// must move apart.
pub(super) fn fix_size(profile: &Profile, anchors: &[usize]) -> bool {
    !anchors.is_empty()
        && (0..2).all(|axis| {
            let most = most_growth(profile, axis);
            let shifts = anchors
                .iter()
                .map(|&anchor| profile.landmarks[anchor].motion.shift(axis, most));
            let apart = shifts.clone().max().unwrap_or(0) - shifts.min().unwrap_or(0);
            apart as u32 * 7 >= most
        })
}

fn most_growth(profile: &Profile, axis: usize) -> u32 {
    profile
        .spec
        .max_size
        .map_or(0, |largest| largest[axis] - profile.spec.size[axis])
}

/// The anchors found so far from one that leads, and the sizes of window that agree with them.
struct Survey<'a> {
    profile: &'a Profile,
    pyramid: &'a Pyramid<'a>,
    /// The leader first.
    found: Vec<(usize, Scored<View>)>,
    growths: [Vec<u32>; 2],
}

impl<'a> Survey<'a> {
    fn new(
        profile: &'a Profile,
        pyramid: &'a Pyramid<'a>,
        leader: usize,
        fit: Scored<View>,
    ) -> Survey<'a> {
        let growths = [0, 1].map(|axis| (0..=most_growth(profile, axis)).collect());
        Survey {
            profile,
            pyramid,
            found: vec![(leader, fit)],
            growths,
        }
    }

    /// How far `anchor` should be from the leader, in table pixels.
    fn offset(&self, anchor: usize, axis: usize, growth: u32) -> f32 {
        let place = |anchor: usize| self.profile.landmarks[anchor].place(axis, growth);
        (place(anchor) - place(self.found[0].0)) as f32
    }

    /// How far `view`'s origin is from the leader, in table pixels.
    fn measured(&self, view: &View, axis: usize) -> f32 {
        let leader = &self.found[0].1.value;
        (view.origin[axis] - leader.origin[axis]) / leader.scale[axis]
    }

    /// Seeks `anchor` wherever some size of window would put it.
    fn seek(&mut self, anchor: usize, miss: &mut NotFound) {
        let (landmark, leader) = (&self.profile.landmarks[anchor], self.found[0].1.value);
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
            landmark,
        };
        for peak in self.pyramid.peaks(landmark, leader.scale[0], corners) {
            let fit = fitter.confirm(peak.value, &leader);
            miss.note(landmark, &fit);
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
            let far_edge = (self.profile.spec.size[axis] + growth) as i32
                - self.profile.landmarks[*leader].place(axis, growth);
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
    fn corrected_view(&self, growth: [u32; 2]) -> View {
        let (
            leader,
            Scored {
                value: mut view, ..
            },
        ) = self.found[0];
        let size = self.profile.landmarks[leader].rect;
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
            let wanted = if most_growth(self.profile, axis) > 0 {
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

    fn finish(mut self, miss: &mut NotFound) -> Option<Placement> {
        let (leader, Scored { score, .. }) = self.found[0];
        let landmarks = &self.profile.landmarks;
        for (anchor, landmark) in landmarks.iter().enumerate() {
            if !self
                .found
                .iter()
                .any(|(found, _)| landmarks[*found].shares_place_with(landmark))
            {
                self.seek(anchor, miss);
            }
        }
        let growth = [0, 1].map(|axis| self.growth(axis));
        let corner =
            [0, 1].map(|axis| -self.profile.landmarks[leader].place(axis, growth[axis]) as f32);
        let mut placement = Placement::new(
            self.profile,
            self.corrected_view(growth).nudged(corner),
            growth,
        );
        placement.noise = 1.0 - score;
        for (anchor, fit) in &self.found {
            let (landmark, view) = (&self.profile.landmarks[*anchor], &placement.view);
            let [x, y] = [0, 1].map(|axis| {
                ((fit.value.origin[axis] - view.origin[axis]) / view.scale[axis]).round() as i32
            });
            let rect = landmark.frame().translated(x, y);
            let score = landmark.score(&view.sample(self.pyramid.image, rect));
            if score >= FOUND * 0.8 {
                placement.holds.push(Hold {
                    anchor: *anchor,
                    rect,
                    score,
                });
            }
        }
        let held: Vec<usize> = placement.holds.iter().map(|hold| hold.anchor).collect();
        let is_measured = held.len() > 1 || placement.scale() == 1.0 || score >= FOUND_ALONE;
        (is_measured && fix_size(self.profile, &held)).then_some(placement)
    }
}
