//! The fine search: an anchor's place to a fraction of a pixel, and how its pixels were changed.

use image::RgbImage;

use super::AnchorTemplate;
use super::coarse::{Pyramid, halvings};
use super::projection::{Filter, Projection};
use super::tint::Tint;
use crate::vision::pixels::Correlation;
use crate::vision::stats::{Scored, best_of};

/// The scales at which a table is sought. Below the least, no client's digits are legible.
pub const SCALES: [f32; 2] = [0.6, 3.0];
/// Points that are enough to tell a wrong place from one worth refining.
const FEW_POINTS: usize = 160;
/// The correlation below which a place is not refined.
const PROMISING: f32 = 0.45;
/// Enough steps of one size to get from a usual scale to one halfway to the next.
const MOST_STEPS: usize = 64;
/// How much a frame may be sharpened. More would turn blur into detail that was never there.
const SHARPENING: [f32; 6] = [0.0, 0.06, 0.12, 0.2, 0.3, 0.42];

/// Fits one anchor to one image. Each [`Projection`] here has the anchor's top left as its origin.
pub struct Fitter<'a> {
    pyramid: &'a Pyramid<'a>,
    template: &'a AnchorTemplate,
}

fn square(reach: i32, step: f32) -> impl Iterator<Item = [f32; 2]> + Clone {
    (-reach..=reach)
        .flat_map(move |dy| (-reach..=reach).map(move |dx| [dx as f32 * step, dy as f32 * step]))
}

impl<'a> Fitter<'a> {
    pub fn new(pyramid: &'a Pyramid<'a>, template: &'a AnchorTemplate) -> Fitter<'a> {
        Fitter { pyramid, template }
    }

    /// The correlation of the anchor's first `points` with the image.
    fn correlation(&self, view: &Projection, points: usize) -> f32 {
        let (width, levels) = self.pyramid.halved(0);
        let (right, bottom) = (*width as f32 - 1.001, (levels.len() / width) as f32 - 1.001);
        let mut fit = Correlation::default();
        for &([x, y], wanted) in self.template.points.iter().take(points) {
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
        if self.template.picture.lettering().is_some() {
            fit.value().abs()
        } else {
            fit.value()
        }
    }

    /// `view` at another scale, with the anchor's middle kept in place.
    fn rescaled(&self, view: Projection, scale: f32) -> Projection {
        let half =
            [self.template.rect.width, self.template.rect.height].map(|side| side as f32 / 2.0);
        Projection {
            origin: [0, 1].map(|axis| view.project(axis, half[axis]) - half[axis] * scale),
            scale: [scale; 2],
            ..view
        }
    }

    /// The best whole-pixel place near a peak of the rough search, at one of `scales`.
    fn settle(&self, peak: Projection, scales: &[f32]) -> Scored<Projection> {
        let step = (1 << halvings(self.template, peak.scale[0])) as f32;
        let stride = peak.scale[0].floor().max(1.0);
        let offsets = square((0.75 * step / stride).ceil() as i32, stride);
        let views = scales.iter().flat_map(|&scale| {
            let view = if scale == peak.scale[0] {
                peak
            } else {
                self.rescaled(peak, scale)
            };
            (offsets.clone()).map(move |by| view.moved(by).with(Filter::Nearest))
        });
        best_of(views, |view| self.correlation(view, FEW_POINTS)).unwrap_or(Scored::new(peak, 0.0))
    }

    /// Climbs to the best place, and with `any_scale` the best scale, by ever smaller steps.
    fn climb(&self, start: Projection, any_scale: bool) -> Projection {
        let score = |view: &Projection| self.correlation(view, usize::MAX);
        let start = start.with(Filter::Smooth(0.0));
        let mut best = Scored::new(start, score(&start));
        let half = self.template.rect.width.max(self.template.rect.height) as f32 / 2.0;
        for step in [0.5, 0.25, 0.12, 0.06] {
            for _ in 0..MOST_STEPS {
                let view = best.value;
                let shifts = [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]];
                let scale = |by: f32| (view.scale[0] + by / half).clamp(SCALES[0], SCALES[1]);
                let scales = [step, -step].map(|by| self.rescaled(view, scale(by)));
                let views = shifts.into_iter().map(|by| view.moved(by));
                match best_of(views.chain(scales.into_iter().filter(|_| any_scale)), score) {
                    Some(better) if better.score > best.score => best = better,
                    _ => break,
                }
            }
        }
        best.value
    }

    /// The anchor's place in the image, at its own scale.
    pub fn crop(&self, view: &Projection) -> RgbImage {
        view.sample(self.pyramid.image, self.template.frame())
    }

    /// How well the anchor matches what `view` makes of the image, with `tint` undone.
    fn score(&self, view: &Projection, tint: &Tint) -> f32 {
        self.template.score(&tint.undo(self.crop(view)))
    }

    /// The tint that the anchor has in `view`.
    pub fn tint(&self, view: &Projection) -> Tint {
        Tint::fit(&self.template.swatches(&self.crop(view)))
    }

    /// The filter that best gives the anchor back from `view`'s place.
    fn restore(&self, view: Projection) -> Scored<Projection> {
        let whole = Projection {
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
            let views = (offsets.into_iter()).map(|by| view.moved(by).with(Filter::Nearest));
            let best = best_of(views, |view| self.correlation(view, 400));
            (view, best.map_or(whole, |best| best.value))
        };
        let tint = self.tint(&view);
        let picked = Scored::new(picked, self.score(&picked, &tint));
        if picked.score > 0.995 {
            return picked;
        }
        let mut smooth = Scored::new(view, -1.0);
        for sharpen in SHARPENING {
            let value = view.with(Filter::Smooth(sharpen));
            match self.score(&value, &tint) {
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
    pub fn discover(&self, corner: [f32; 2], scale: f32) -> Scored<Projection> {
        let peak = Projection::at(corner, scale);
        let mut rough = self.settle(peak, &[scale]);
        if rough.score < 0.9 {
            let scales = [1.0, 0.99, 1.01, 0.98, 1.02].map(|factor| factor * scale);
            rough = self.settle(peak, &scales);
        }
        if rough.score < PROMISING {
            return Scored::new(rough.value, rough.score.max(0.0).powi(2));
        }
        if rough.value.scale == [1.0; 2] && rough.score > 0.998 {
            return self.restore(rough.value);
        }
        let free = self.climb(rough.value, true);
        // Displays are scaled in steps of 5%, which is more exact than one anchor can measure.
        let usual = (free.scale[0] * 20.0).round() / 20.0;
        let side = self.template.rect.width.max(self.template.rect.height) as f32;
        if (free.scale[0] - usual).abs() * side < 0.6 * usual {
            return self.restore(self.climb(self.rescaled(free, usual), false));
        }
        self.restore(free)
    }

    /// The anchor near `origin`, in an image known to be like `view`. It may have the `tint` of
    /// another anchor or none, since a shadow may lie on that one alone.
    pub fn confirm(&self, origin: [f32; 2], view: &Projection, tint: &Tint) -> Scored<Projection> {
        let rough = self.settle(Projection { origin, ..*view }, &view.scale[..1]);
        if rough.score < PROMISING {
            return Scored::new(rough.value, rough.score.max(0.0).powi(2));
        }
        let value = match view.scale {
            [1.0, 1.0] => rough.value.with(view.filter),
            _ => self.climb(rough.value, false),
        };
        let untinted = self.score(&value, &Tint::default());
        Scored::new(value, self.score(&value, tint).max(untinted))
    }
}
