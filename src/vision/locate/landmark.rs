//! An anchor, prepared for being sought at any scale.

use image::RgbImage;

use crate::vision::lettering::ink_distance;
use crate::vision::picture::Picture;
use crate::vision::pixels::{luma, mask_level};
use crate::vision::profile::layout::group_number;
use crate::vision::profile::{Colour, Files, Group, Mistake, Spec};
use crate::vision::{Point, Rect};

/// The most pixels by which a pose is fitted.
const FIT_POINTS: usize = 1500;

/// An anchor with its template.
#[derive(Debug, Clone)]
pub(in crate::vision) struct Landmark {
    /// Where it is at the table's smallest size.
    pub(super) rect: Rect,
    pub(super) motion: Group,
    /// Whether a search may start from it.
    pub(super) leads: bool,
    pub(super) picture: Picture,
    pub(super) inks: Vec<Colour>,
    /// Sums of brightness above and to the left of each corner, with clear pixels taken as felt.
    sums: Vec<f64>,
    /// Middles of opaque pixels with their brightness, shuffled so that any first few are a fair sample.
    pub(super) points: Vec<([f32; 2], f32)>,
}

impl Landmark {
    pub(in crate::vision) fn load(
        files: &Files,
        spec: &Spec,
        index: usize,
    ) -> Result<Landmark, Mistake> {
        let (anchor, key) = (&spec.anchors[index], format!("anchors[{index}]"));
        let mistake = |name: &str, problem: String| Mistake::new(format!("{key}.{name}"), problem);
        let group = group_number(spec, &key, &anchor.group)?.checked_sub(1);
        let image = files
            .picture(&anchor.file, anchor.crop)
            .map_err(|problem| mistake("file", problem))?;
        let lettering = !anchor.ink.is_empty();
        let picture =
            Picture::new(&image, lettering).map_err(|problem| mistake("file", problem))?;
        let rect = Rect::new(anchor.at[0], anchor.at[1], image.width(), image.height());
        if Rect::new(0, 0, spec.size[0], spec.size[1]).intersection(rect) != Some(rect) {
            return Err(mistake("at", "the anchor is not inside the table".into()));
        }
        let mut points: Vec<_> = (image
            .enumerate_pixels()
            .filter(|(_, _, rgba)| lettering || rgba[3] >= 250))
        .map(|(x, y, rgba)| {
            (
                [x as f32 + 0.5, y as f32 + 0.5],
                f32::from(mask_level(&rgba.0)),
            )
        })
        .collect();
        let (darkest, lightest) = points.iter().fold((255.0f32, 0.0f32), |(low, high), p| {
            (low.min(p.1), high.max(p.1))
        });
        if rect.width.min(rect.height) < 8 || lightest - darkest < 24.0 {
            return Err(mistake(
                "file",
                "an anchor must be at least 8x8 and not flat; choose a logo or a caption".into(),
            ));
        }
        fastrand::Rng::with_seed(1).shuffle(&mut points);
        points.truncate(FIT_POINTS);
        let behind = match spec.felt.first() {
            _ if lettering => 0.0,
            Some(felt) => f64::from(luma(&felt.0)),
            None => {
                points.iter().map(|point| f64::from(point.1)).sum::<f64>() / points.len() as f64
            }
        };
        let stride = picture.width + 1;
        let mut sums = vec![0.0; stride * (picture.height + 1)];
        for (x, y, rgba) in image.enumerate_pixels() {
            let level = f64::from(mask_level(&rgba.0)) + behind * f64::from(255 - rgba[3]) / 255.0;
            let at = (y as usize + 1) * stride + x as usize + 1;
            sums[at] = level + sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
        }
        Ok(Landmark {
            rect,
            motion: group
                .and_then(|group| spec.groups.values().nth(group))
                .cloned()
                .unwrap_or_default(),
            leads: !anchor.confirms,
            picture,
            inks: anchor.ink.clone(),
            sums,
            points,
        })
    }

    /// Whether `other` is in the same place: this anchor itself, or its look in another style of table.
    pub(super) fn shares_place_with(&self, other: &Landmark) -> bool {
        self.rect == other.rect && self.motion == other.motion
    }

    /// Its own pixels, from its own top left.
    pub(super) fn frame(&self) -> Rect {
        Rect::new(0, 0, self.rect.width, self.rect.height)
    }

    /// Its place along `axis` once the window has grown by `growth`.
    pub(super) fn place(&self, axis: usize, growth: u32) -> i32 {
        [self.rect.x, self.rect.y][axis] + self.motion.shift(axis, growth)
    }

    /// The mean brightness of the square of `side` whose top left is `corner`.
    pub(super) fn mean(&self, corner: [f32; 2], side: f32) -> f32 {
        let (width, height) = (self.picture.width, self.picture.height);
        let sum_to = |x: f32, y: f32| {
            let (left, top) = ((x as usize).min(width - 1), (y as usize).min(height - 1));
            let (across, down) = (f64::from(x) - left as f64, f64::from(y) - top as f64);
            let row = |y: usize| {
                let at = y * (width + 1) + left;
                self.sums[at] * (1.0 - across) + self.sums[at + 1] * across
            };
            row(top) * (1.0 - down) + row(top + 1) * down
        };
        let [x, y] = corner;
        (sum_to(x + side, y + side) - sum_to(x, y + side) - sum_to(x + side, y) + sum_to(x, y))
            as f32
            / (side * side)
    }

    /// How well `crop`, which is of its size, matches it.
    pub(in crate::vision) fn score(&self, crop: &RgbImage) -> f32 {
        let score = self.picture.score(crop);
        match self
            .picture
            .lettering()
            .map(|mask| mask.ink_at(crop, Point::default()))
        {
            Some(ink) if ink_distance(ink, &self.inks) > 80.0 => score / 2.0,
            _ => score,
        }
    }
}
