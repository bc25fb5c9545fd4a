//! The fine search: an anchor's place to a fraction of a pixel, and how its pixels were changed.

use super::Landmark;
use super::coarse::{Pyramid, halvings};
use crate::vision::Point;
use crate::vision::pixels::{Correlation, Scored, luma};
use crate::vision::sample::{Filter, View};

/// Points that are enough to tell a wrong place from one worth refining.
const FEW_POINTS: usize = 160;
/// The correlation below which a place is not refined.
const PROMISING: f32 = 0.45;
/// Enough steps of one size to get from a usual scale to one halfway to the next.
const MOST_STEPS: usize = 64;
/// How much a frame may be sharpened. More would turn blur into detail that was never there.
const SHARPENING: [f32; 6] = [0.0, 0.06, 0.12, 0.2, 0.3, 0.42];

/// Fits one anchor to one image. Each [`View`] here has the anchor's top left as its origin.
pub(super) struct Fitter<'a> {
    pub pyramid: &'a Pyramid<'a>,
    pub landmark: &'a Landmark,
}

fn best_of<T>(candidates: impl Iterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<Scored<T>> {
    // The first of equals wins, so callers list the plainest first.
    candidates
        .map(|value| Scored {
            score: score(&value),
            value,
        })
        .reduce(|best, next| if next.score > best.score { next } else { best })
}

fn square(reach: i32, step: f32) -> impl Iterator<Item = [f32; 2]> + Clone {
    (-reach..=reach)
        .flat_map(move |dy| (-reach..=reach).map(move |dx| [dx as f32 * step, dy as f32 * step]))
}

fn moved(view: View, by: [f32; 2]) -> View {
    View {
        origin: [view.origin[0] + by[0], view.origin[1] + by[1]],
        ..view
    }
}

impl Fitter<'_> {
    /// The correlation of the anchor's first `points` with the image.
    fn correlation(&self, view: &View, points: usize) -> f32 {
        let (width, levels) = self.pyramid.halved(0);
        let (right, bottom) = (*width as f32 - 1.001, (levels.len() / width) as f32 - 1.001);
        let mut fit = Correlation::default();
        for &([x, y], wanted) in self.landmark.points.iter().take(points) {
            let x = (view.project(0, x) - 0.5).clamp(0.0, right);
            let y = (view.project(1, y) - 0.5).clamp(0.0, bottom);
            let seen = if view.filter == Filter::Nearest {
                f32::from(levels[(y + 0.5) as usize * width + (x + 0.5) as usize])
            } else {
                let (left, top) = (x as usize, y as usize);
                let (across, down) = (x - left as f32, y - top as f32);
                let row = |at: usize| {
                    f32::from(levels[at]) * (1.0 - across) + f32::from(levels[at + 1]) * across
                };
                row(top * width + left) * (1.0 - down) + row((top + 1) * width + left) * down
            };
            fit.add(seen, wanted);
        }
        if self.landmark.picture.lettering().is_some() {
            fit.value().abs()
        } else {
            fit.value()
        }
    }

    /// `view` at another scale, with the anchor's middle kept in place.
    fn rescaled(&self, view: View, scale: f32) -> View {
        let half =
            [self.landmark.rect.width, self.landmark.rect.height].map(|side| side as f32 / 2.0);
        View {
            origin: [0, 1].map(|axis| view.project(axis, half[axis]) - half[axis] * scale),
            scale: [scale; 2],
            ..view
        }
    }

    /// The best whole-pixel place near a peak of the rough search, at one of `scales`.
    fn settle(&self, peak: View, scales: &[f32]) -> Scored<View> {
        let step = (1 << halvings(self.landmark, peak.scale[0])) as f32;
        let stride = peak.scale[0].floor();
        let offsets = square((0.75 * step / stride).ceil() as i32, stride);
        let views = scales.iter().flat_map(|&scale| {
            let view = if scale == peak.scale[0] {
                peak
            } else {
                self.rescaled(peak, scale)
            };
            offsets.clone().map(move |by| View {
                filter: Filter::Nearest,
                ..moved(view, by)
            })
        });
        best_of(views, |view| self.correlation(view, FEW_POINTS)).unwrap_or(Scored {
            value: peak,
            score: 0.0,
        })
    }

    /// Climbs to the best place, and with `any_scale` the best scale, by ever smaller steps.
    fn climb(&self, start: View, any_scale: bool) -> View {
        let score = |view: &View| self.correlation(view, usize::MAX);
        let start = View {
            filter: Filter::Smooth(0.0),
            ..start
        };
        let mut best = Scored {
            score: score(&start),
            value: start,
        };
        let half = self.landmark.rect.width.max(self.landmark.rect.height) as f32 / 2.0;
        for step in [0.5, 0.25, 0.12, 0.06] {
            for _ in 0..MOST_STEPS {
                let view = best.value;
                let shifts = [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]]
                    .map(|by| moved(view, by));
                let scales = [step, -step]
                    .map(|by| self.rescaled(view, (view.scale[0] + by / half).clamp(0.9, 3.0)));
                match best_of(
                    shifts
                        .into_iter()
                        .chain(scales.into_iter().filter(|_| any_scale)),
                    score,
                ) {
                    Some(better) if better.score > best.score => best = better,
                    _ => break,
                }
            }
        }
        best.value
    }

    /// How well the anchor matches what `view` makes of the image.
    pub fn score(&self, view: &View) -> f32 {
        self.landmark
            .score(&view.sample(self.pyramid.image, self.landmark.frame()))
    }

    /// The brightness of the image over that of the anchor; 1 if it is near that, or far from it.
    fn gain(&self, view: &View) -> f32 {
        let crop = view.sample(self.pyramid.image, self.landmark.frame());
        let gain = match self
            .landmark
            .picture
            .lettering()
            .map(|mask| mask.ink_at(&crop, Point::default()))
        {
            Some(seen) => {
                let seen = f32::from(luma(&seen.map(|channel| channel as u8)));
                let ratios = self
                    .landmark
                    .inks
                    .iter()
                    .map(|ink| luma(&ink.0))
                    .filter(|&ink| ink > 96)
                    .map(|ink| seen / f32::from(ink));
                best_of(ratios, |ratio| -(ratio - 1.0).abs()).map_or(1.0, |best| best.value)
            }
            None => {
                let seen = |&([x, y], _): &([f32; 2], f32)| {
                    f32::from(luma(&crop.get_pixel(x as u32, y as u32).0))
                };
                let points = self.landmark.points.iter();
                points.clone().map(seen).sum::<f32>() / points.map(|point| point.1).sum::<f32>()
            }
        };
        if (0.015..0.3).contains(&(gain - 1.0).abs()) {
            gain
        } else {
            1.0
        }
    }

    /// The filter and gain that best give the anchor back from `view`'s place.
    fn restore(&self, view: View) -> Scored<View> {
        let whole = View {
            origin: view.origin.map(f32::round),
            filter: Filter::Nearest,
            ..view
        };
        let (view, picked) = if view.scale == [1.0; 2] {
            (whole, whole)
        } else {
            // Picking has one best place for each way of rounding; the nearest to `view` is kept.
            let mut offsets: Vec<_> = square(4, 0.125).collect();
            offsets.sort_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
            let views = offsets.into_iter().map(|by| View {
                filter: Filter::Nearest,
                ..moved(view, by)
            });
            (
                view,
                best_of(views, |view| self.correlation(view, 400)).map_or(whole, |best| best.value),
            )
        };
        let gain = self.gain(&view);
        let picked = View { gain, ..picked };
        let picked = Scored {
            score: self.score(&picked),
            value: picked,
        };
        if picked.score > 0.995 {
            return picked;
        }
        let mut smooth = Scored {
            value: view,
            score: -1.0,
        };
        for sharpen in SHARPENING {
            let value = View {
                filter: Filter::Smooth(sharpen),
                gain,
                ..view
            };
            match self.score(&value) {
                score if score > smooth.score => smooth = Scored { value, score },
                _ => break,
            }
        }
        if smooth.score > picked.score + 0.001 {
            smooth
        } else {
            picked
        }
    }

    /// All about the anchor near `corner`, at about `scale`.
    pub fn discover(&self, corner: [f32; 2], scale: f32) -> Scored<View> {
        let peak = View::at(corner, scale);
        let mut rough = self.settle(peak, &[scale]);
        if rough.score < 0.9 {
            rough = self.settle(
                peak,
                &[1.0, 0.99, 1.01, 0.98, 1.02].map(|factor| factor * scale),
            );
        }
        if rough.score < PROMISING {
            return Scored {
                value: rough.value,
                score: rough.score.max(0.0).powi(2),
            };
        }
        if rough.value.scale == [1.0; 2] && rough.score > 0.97 {
            return self.restore(rough.value);
        }
        let free = self.climb(rough.value, true);
        // Displays are scaled in steps of 5%, which is more exact than one anchor can measure.
        let usual = (free.scale[0] * 20.0).round() / 20.0;
        let side = self.landmark.rect.width.max(self.landmark.rect.height) as f32;
        if (free.scale[0] - usual).abs() * side < 0.6 * usual {
            return self.restore(self.climb(self.rescaled(free, usual), false));
        }
        self.restore(free)
    }

    /// The anchor near `corner`, in an image known to be like `view`.
    pub fn confirm(&self, corner: [f32; 2], view: &View) -> Scored<View> {
        let rough = self.settle(
            View {
                origin: corner,
                ..*view
            },
            &view.scale[..1],
        );
        if rough.score < PROMISING {
            return Scored {
                value: rough.value,
                score: rough.score.max(0.0).powi(2),
            };
        }
        let value = match view.scale {
            [1.0, 1.0] => View {
                filter: view.filter,
                ..rough.value
            },
            _ => self.climb(rough.value, false),
        };
        Scored {
            score: self.score(&value),
            value,
        }
    }
}
