//! Choosing among the pictures that may appear in a region: card backs, pucks, labels, buttons.

use std::cell::OnceCell;

use image::RgbImage;

use super::lettering::{Lettering, ink_distance};
use super::observed::Observed;
use super::picture::{FLAWLESS, Picture};
use crate::vision::Point;
use crate::vision::pixels::colour_gap;
use crate::vision::profile::{Colour, MarkSet, Meaning, Mistake, Source};
use crate::vision::stats::{Scored, has_margin};

/// The least score of a match.
const GOOD: f32 = 0.62;
/// A match this good is the picture itself, and has no rival.
const EXACT: f32 = 0.998;
/// The furthest that lettering may be from its ink, as an RGB distance.
const INK_REACH: f32 = 75.0;

/// The furthest that a caption's ground may be from a blank button's colour, in any channel.
const GROUND_REACH: u8 = 40;

#[derive(Debug, Clone)]
struct Template {
    means: Meaning,
    picture: Picture,
    ink: Vec<Colour>,
    idle_ink: Vec<Colour>,
}

/// One set of marks, loaded.
#[derive(Debug, Clone)]
pub struct MarkTemplates {
    lenient: bool,
    templates: Vec<Template>,
}

impl MarkTemplates {
    pub fn load(source: &Source, name: &str, set: &MarkSet) -> Result<MarkTemplates, Mistake> {
        let templates = set.pictures.iter().enumerate().map(|(index, mark)| {
            let picture = (source.picture(&mark.file, mark.crop))
                .and_then(|image| Picture::new(&image, !mark.ink.is_empty()))
                .map_err(|problem| {
                    Mistake::new(format!("marks.{name}.pictures[{index}].file"), problem)
                })?;
            Ok(Template {
                means: mark.means,
                picture,
                ink: mark.ink.clone(),
                idle_ink: mark.idle_ink.clone(),
            })
        });
        Ok(MarkTemplates {
            lenient: set.lenient,
            templates: templates.collect::<Result<_, _>>()?,
        })
    }

    /// The templates that mean any of `only`, or anything at all if that is empty.
    fn wanted(&self, only: &[Meaning]) -> impl Iterator<Item = &Template> {
        let is_wanted =
            |means| means != Meaning::Nothing && (only.is_empty() || only.contains(&means));
        self.templates.iter().filter(move |it| is_wanted(it.means))
    }

    /// The pictures that mean nothing.
    fn blanks(&self) -> impl Iterator<Item = &Picture> {
        let blanks = (self.templates.iter()).filter(|it| it.means == Meaning::Nothing);
        blanks.map(|template| &template.picture)
    }

    /// The mean colours of the pictures that mean nothing.
    pub fn blank_colours(&self) -> impl Iterator<Item = [u8; 3]> {
        self.blanks().filter_map(Picture::mean)
    }

    /// Whether a caption that only its ink shows to be live is on none of the blank buttons. A
    /// translucent window would turn one ink into the other.
    fn is_veiled(
        &self,
        caption: &Template,
        mask: &Lettering,
        region: &RgbImage,
        at: Point,
    ) -> bool {
        !caption.idle_ink.is_empty() && {
            let ground = mask.ground_at(region, at);
            let gaps = self
                .blank_colours()
                .map(|blank| colour_gap(&blank, &ground));
            gaps.min().is_some_and(|gap| gap > GROUND_REACH)
        }
    }

    /// What `region` shows, of the meanings in `only` if any are listed. A picture in colour that
    /// means something must score `least`.
    pub fn read(&self, region: &RgbImage, only: &[Meaning], least: f32) -> Scored<Observed> {
        let brightness = OnceCell::new();
        let search = |picture: &Picture| picture.search(region, &brightness);
        let mut found: Vec<(&Template, Scored<Point>)> = Vec::new();
        for template in self.wanted(only) {
            if !found.iter().any(|(like, place)| {
                place.score >= EXACT || (like.means == template.means && place.score >= FLAWLESS)
            }) {
                found.extend(search(&template.picture).map(|place| (template, place)));
            }
        }
        found.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let best = found.first().copied();
        let score = best.map_or(0.0, |(_, place)| place.score);
        // Clear lettering is no blank; a picture may be close to one, as a live button is to an idle one.
        let is_settled = best.is_some_and(|(template, _)| {
            score >= if template.ink.is_empty() { EXACT } else { 0.9 }
        });
        let mut blank = 0.0f32;
        for picture in self.blanks() {
            if !is_settled && blank < FLAWLESS {
                blank = blank.max(search(picture).map_or(0.0, |place| place.score));
            }
        }
        if blank >= GOOD && has_margin(blank, score) {
            return Scored::new(Observed::Empty, blank);
        }
        let unknown = match self.lenient && self.wanted(only).next().is_some() {
            true => Scored::new(Observed::Unmarked, 1.0),
            false => Scored::new(Observed::Unreadable, score),
        };
        let Some((template, place)) = best.filter(|_| score >= GOOD) else {
            return unknown;
        };
        let rival = found.iter().find(|(it, _)| it.means != template.means);
        let runner_up = rival.map_or(0.0, |(_, place)| place.score).max(blank);
        let value = match template.picture.lettering() {
            _ if !has_margin(score, runner_up) => Observed::Unreadable,
            Some(mask) if self.is_veiled(template, mask, region, place.value) => {
                Observed::Unreadable
            }
            Some(mask) => template.by_ink(mask.ink_at(region, place.value)),
            None if score >= least => Observed::Mark(template.means),
            None => return unknown,
        };
        Scored { value, score }
    }
}

impl Template {
    fn by_ink(&self, seen: [f32; 3]) -> Observed {
        let [live, idle] = [&self.ink, &self.idle_ink].map(|inks| ink_distance(seen, inks));
        match live.min(idle) {
            nearest if nearest > INK_REACH || 1.4 * nearest > live.max(idle) => {
                Observed::Unreadable
            }
            nearest if nearest == live => Observed::Mark(self.means),
            _ => Observed::Idle,
        }
    }
}
