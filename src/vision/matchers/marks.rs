//! Choosing among the pictures that may appear in a region: card backs, pucks, labels, buttons.

use std::cell::OnceCell;

use image::RgbImage;

use super::lettering::{Lettering, ink_distance};
use super::picture::{FLAWLESS, Picture};
use crate::vision::Point;
use crate::vision::pixels::{Scored, colour_gap, has_margin};
use crate::vision::profile::{Colour, Files, MarkSet, Meaning, Mistake};

/// The least score of a match.
const GOOD: f32 = 0.62;
/// A match this good is the picture itself, and has no rival.
const EXACT: f32 = 0.998;
/// The furthest that lettering may be from its ink, as an RGB distance.
const INK_REACH: f32 = 75.0;

/// The furthest that a caption's ground may be from a blank button's colour, in any channel.
const GROUND_REACH: u8 = 40;

/// What a region was seen to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkMatch {
    Mark(Meaning),
    /// A caption in the ink of a pre-action or disabled button.
    Idle,
    /// Something that is like a mark, but not surely one.
    Doubtful,
    /// Nothing like any mark.
    Unknown,
}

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
    pub lenient: bool,
    templates: Vec<Template>,
}

impl MarkTemplates {
    pub fn load(files: &Files, name: &str, set: &MarkSet) -> Result<MarkTemplates, Mistake> {
        let templates = set.pictures.iter().enumerate().map(|(index, mark)| {
            let picture = (files.picture(&mark.file, mark.crop))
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

    /// Whether the set can tell any of `only`, or anything at all if that is empty.
    pub fn knows(&self, only: &[Meaning]) -> bool {
        let wanted =
            |means| means != Meaning::Nothing && (only.is_empty() || only.contains(&means));
        self.templates.iter().any(|template| wanted(template.means))
    }

    /// The mean colours of the pictures that mean nothing.
    pub fn blanks(&self) -> impl Iterator<Item = [u8; 3]> {
        let blanks = (self.templates.iter()).filter(|template| template.means == Meaning::Nothing);
        blanks.filter_map(|template| template.picture.mean())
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
            let gaps = self.blanks().map(|blank| colour_gap(&blank, &ground));
            gaps.min().is_some_and(|gap| gap > GROUND_REACH)
        }
    }

    /// What `region` shows, of the meanings in `only` if any are listed. A picture in colour that
    /// means something must score `least`.
    pub fn read(&self, region: &RgbImage, only: &[Meaning], least: f32) -> Scored<MarkMatch> {
        let brightness = OnceCell::new();
        let mut found: Vec<(&Template, Scored<Point>)> = Vec::new();
        let is_wanted = |template: &&Template| {
            template.means != Meaning::Nothing
                && (only.is_empty() || only.contains(&template.means))
        };
        for template in self.templates.iter().filter(is_wanted) {
            if !found.iter().any(|(like, place)| {
                place.score >= EXACT || (like.means == template.means && place.score >= FLAWLESS)
            }) {
                found.extend(
                    template
                        .picture
                        .search(region, &brightness)
                        .map(|place| (template, place)),
                );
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
        for template in self
            .templates
            .iter()
            .filter(|template| template.means == Meaning::Nothing)
        {
            if !is_settled && blank < FLAWLESS {
                blank = blank.max(
                    template
                        .picture
                        .search(region, &brightness)
                        .map_or(0.0, |place| place.score),
                );
            }
        }
        let value = match best {
            _ if blank >= GOOD && has_margin(blank, score) => {
                return Scored {
                    value: MarkMatch::Mark(Meaning::Nothing),
                    score: blank,
                };
            }
            Some((template, place)) if score >= GOOD => {
                let rival = found
                    .iter()
                    .find(|(other, _)| other.means != template.means);
                let runner_up = rival.map_or(0.0, |(_, place)| place.score).max(blank);
                match template.picture.lettering() {
                    _ if !has_margin(score, runner_up) => MarkMatch::Doubtful,
                    Some(mask) if self.is_veiled(template, mask, region, place.value) => {
                        MarkMatch::Doubtful
                    }
                    Some(mask) => template.by_ink(mask.ink_at(region, place.value)),
                    None if score >= least => MarkMatch::Mark(template.means),
                    None => MarkMatch::Unknown,
                }
            }
            _ if score >= GOOD * 0.75 && !self.lenient => MarkMatch::Doubtful,
            _ => MarkMatch::Unknown,
        };
        Scored { value, score }
    }
}

impl Template {
    fn by_ink(&self, seen: [f32; 3]) -> MarkMatch {
        let (live, idle) = (
            ink_distance(seen, &self.ink),
            ink_distance(seen, &self.idle_ink),
        );
        match live.min(idle) {
            nearest if nearest > INK_REACH || 1.4 * nearest > live.max(idle) => MarkMatch::Doubtful,
            nearest if nearest == live => MarkMatch::Mark(self.means),
            _ => MarkMatch::Idle,
        }
    }
}
