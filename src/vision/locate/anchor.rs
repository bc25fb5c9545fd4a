//! An anchor, prepared for being sought at any scale.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use image::{RgbImage, RgbaImage};

use super::projection::Projection;
use super::tint::Swatch;
use crate::vision::matchers::lettering::ink_distance;
use crate::vision::matchers::picture::Picture;
use crate::vision::pixels::{colour_gap, luma, mask_level, mean_colour};
use crate::vision::profile::layout::group_number;
use crate::vision::profile::{Colour, Group, Mistake, Source, Spec};
use crate::vision::{Point, Rect};

/// The most pixels by which a pose is fitted.
const FIT_POINTS: usize = 1500;

/// The least score of an anchor that shows its group to have moved.
const CLEAR: f32 = 0.8;

/// How many pixels of each of an anchor's colours are measured.
const PATCH_POINTS: usize = 16;
/// How many levels the colour of lettering may be measured wrong.
const INK_ERROR: f32 = 3.0;

/// The pixels of one of an anchor's colours that blur changes least.
#[derive(Debug, Clone)]
struct Patch {
    points: Vec<(u32, u32)>,
    colour: [u8; 3],
    /// By how many levels blur may change it even so.
    error: f32,
}

#[derive(Clone, Copy)]
pub struct Anchors<'a> {
    pub spec: &'a Spec,
    pub templates: &'a [AnchorTemplate],
}

impl Anchors<'_> {
    /// Whether the window cannot grow along `axis` without moving two of those `found` apart.
    pub fn span(self, axis: usize, found: impl Iterator<Item = usize> + Clone) -> bool {
        let most = *self.spec.growths(axis).end();
        let shifts = found.map(|anchor| self.templates[anchor].motion.shift(axis, most));
        (shifts.clone().max().zip(shifts.min())).is_some_and(|(high, low)| (high - low) * 7 >= most)
    }

    /// Those by which the floating `group` is found.
    pub fn of_group(self, group: usize) -> impl Iterator<Item = usize> {
        (0..self.templates.len()).filter(move |&anchor| {
            self.templates[anchor].group == group && !self.templates[anchor].spare
        })
    }

    /// The numbers of the groups that have to be found.
    pub fn floating_groups(self) -> impl Iterator<Item = usize> {
        let groups = (1..).zip(self.spec.groups.values());
        groups.filter_map(|(number, group)| group.floats().then_some(number))
    }
}

#[derive(Debug, Clone)]
pub struct AnchorTemplate {
    /// Where it is at the table's `size`.
    pub rect: Rect,
    /// The number of its group, and how that moves.
    pub group: usize,
    pub motion: Group,
    /// Whether a search may start from it.
    pub leads: bool,
    pub spare: bool,
    pub picture: Picture,
    inks: Vec<Colour>,
    patches: Vec<Patch>,
    /// Sums of brightness above and to the left of each corner, with clear pixels taken as felt.
    sums: Vec<f64>,
    /// Middles of opaque pixels with their brightness, shuffled so that any first few are a fair sample.
    pub points: Vec<([f32; 2], f32)>,
}

impl AnchorTemplate {
    pub fn load(source: &Source, index: usize) -> Result<AnchorTemplate, Mistake> {
        let spec = &source.spec;
        let (anchor, key) = (&spec.anchors[index], format!("anchors[{index}]"));
        let mistake = |name: &str, problem: String| Mistake::new(format!("{key}.{name}"), problem);
        let group = group_number(spec, &key, &anchor.group)?;
        let in_file = |problem| mistake("file", problem);
        let image = source.picture(&anchor.file, anchor.crop).map_err(in_file)?;
        let lettering = !anchor.ink.is_empty();
        let picture = Picture::new(&image, lettering).map_err(in_file)?;
        let rect = Rect::new(anchor.at[0], anchor.at[1], image.width(), image.height());
        if !spec.bounds().encloses(rect) {
            return Err(mistake("at", "the anchor is not inside the table".into()));
        }
        let mut points = Vec::new();
        for (x, y, rgba) in image.enumerate_pixels() {
            let level = f32::from(mask_level(&rgba.0));
            if lettering || rgba[3] >= 250 {
                points.push(([x as f32 + 0.5, y as f32 + 0.5], level));
            }
        }
        let (darkest, lightest) = points.iter().fold((255.0f32, 0.0f32), |(low, high), p| {
            (low.min(p.1), high.max(p.1))
        });
        if rect.width.min(rect.height) < 8 || lightest - darkest < 24.0 {
            return Err(in_file(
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
        Ok(AnchorTemplate {
            rect,
            group,
            motion: (group.checked_sub(1))
                .and_then(|group| spec.groups.values().nth(group))
                .cloned()
                .unwrap_or_default(),
            leads: !anchor.confirms && !anchor.spare,
            spare: anchor.spare,
            picture,
            inks: anchor.ink.clone(),
            patches: patches(&image),
            sums,
            points,
        })
    }

    /// Whether `other` is in the same place: this anchor itself, or its look in another style of table.
    pub fn shares_place_with(&self, other: &AnchorTemplate) -> bool {
        self.rect == other.rect && self.motion == other.motion
    }

    /// Its own pixels, from its own top left.
    pub fn frame(&self) -> Rect {
        Rect::new(0, 0, self.rect.width, self.rect.height)
    }

    /// Its place along `axis` once the window has grown by `growth`.
    pub fn place(&self, axis: usize, growth: i32) -> i32 {
        [self.rect.x, self.rect.y][axis] + self.motion.shift(axis, growth)
    }

    /// The mean brightness of the square of `side` whose top left is `corner`.
    pub fn mean(&self, corner: [f32; 2], side: f32) -> f32 {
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

    /// Its colours, and what has become of them in `crop`, which is of its size.
    pub fn swatches(&self, crop: &RgbImage) -> Vec<Swatch> {
        let swatch = |drawn: [u8; 3], seen, error| Swatch {
            drawn: drawn.map(f32::from),
            seen,
            error,
        };
        if let Some(mask) = self.picture.lettering() {
            // A mask that only confirms may fit too loosely to measure a colour by.
            if !self.leads {
                return Vec::new();
            }
            let seen = mask.ink_at(crop, Point::default());
            let nearest = (self.inks.iter()).min_by_key(|&&ink| ink_distance(seen, &[ink]) as u32);
            return Vec::from_iter(nearest.map(|ink| swatch(ink.0, seen, INK_ERROR)));
        }
        let measured = self.patches.iter().filter_map(|patch| {
            let pixels = (patch.points.iter()).map(|&(x, y)| &crop.get_pixel(x, y).0[..]);
            let seen = mean_colour(pixels)?.map(f32::from);
            Some(swatch(patch.colour, seen, patch.error))
        });
        measured.collect()
    }

    /// How far it is off its usual place, if it shows clearly in `crop`, which is all within its reach.
    pub fn offset_in(&self, crop: &RgbImage) -> Option<Point> {
        let at = self.picture.search(crop, &OnceCell::new())?.value;
        let seen = Projection::at([0.0; 2], 1.0).sample(crop, self.frame().translated(at.x, at.y));
        let [across, down] = self.motion.reach.map(i32::from);
        (self.score(&seen) >= CLEAR).then_some(Point::new(at.x - across, at.y - down))
    }

    /// How well `crop`, which is of its size, matches it.
    pub fn score(&self, crop: &RgbImage) -> f32 {
        let (score, mask) = (self.picture.score(crop), self.picture.lettering());
        match mask.map(|mask| mask.ink_at(crop, Point::default())) {
            Some(ink) if ink_distance(ink, &self.inks) > 80.0 => score / 2.0,
            _ => score,
        }
    }
}

/// A patch for each colour of which `image` has enough, to 3 bits a channel.
fn patches(image: &RgbaImage) -> Vec<Patch> {
    let mut by_colour: BTreeMap<[u8; 3], Vec<(u32, u32, u32)>> = BTreeMap::new();
    for (x, y, own) in image.enumerate_pixels().filter(|(.., own)| own[3] >= 250) {
        // What lies behind clear pixels and beyond the edge is unknown.
        let step = |(dx, dy): (i32, i32)| match image
            .get_pixel_checked(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
        {
            Some(other) if other[3] >= 250 => u32::from(colour_gap(&own.0, &other.0)),
            _ => 128,
        };
        let around = |by: i32| [(by, 0), (-by, 0), (0, by), (0, -by)].map(step);
        let roughness = 3 * around(1).iter().sum::<u32>() + around(2).iter().sum::<u32>();
        let colour = [own[0] >> 5, own[1] >> 5, own[2] >> 5];
        by_colour.entry(colour).or_default().push((roughness, x, y));
    }
    let patch = |mut pixels: Vec<(u32, u32, u32)>| {
        pixels.sort_unstable();
        let flattest = pixels.get(..PATCH_POINTS)?;
        let points: Vec<_> = flattest.iter().map(|&(_, x, y)| (x, y)).collect();
        Some(Patch {
            colour: mean_colour(points.iter().map(|&(x, y)| &image.get_pixel(x, y).0[..]))?,
            error: 1.0 + flattest[PATCH_POINTS / 2].0 as f32 / 32.0,
            points,
        })
    };
    by_colour.into_values().filter_map(patch).collect()
}
