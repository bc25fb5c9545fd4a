//! Choosing among the pictures that may appear in a region: card backs, pucks, labels, buttons.

use image::RgbImage;

use super::picture::{Picture, ink_distance};
use super::pixels::{Scored, has_margin};
use super::profile::{Colour, Files, MarkSet, Meaning, Mistake};

/// The least score of a match.
const GOOD: f32 = 0.62;
/// The furthest that lettering may be from its ink, as an RGB distance.
const INK_REACH: f32 = 75.0;

/// What a region was seen to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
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
pub(super) struct MarkTemplates {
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

    /// What `region` shows, of the meanings in `only` if any are listed. A picture in colour that
    /// means something must score `least`.
    pub fn read(&self, region: &RgbImage, only: &[Meaning], least: f32) -> Scored<Shown> {
        let mut found = Vec::new();
        let (blanks, marks): (Vec<_>, Vec<_>) = self
            .templates
            .iter()
            .partition(|t| t.means == Meaning::Nothing);
        for template in marks
            .into_iter()
            .filter(|t| only.is_empty() || only.contains(&t.means))
        {
            found.extend(
                template
                    .picture
                    .search(region)
                    .map(|place| (template, place)),
            );
        }
        found.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let best = found.first().copied();
        let score = best.map_or(0.0, |(_, place)| place.score);
        let mut blank = 0.0f32;
        for template in blanks {
            if blank < 0.985 {
                blank = blank.max(
                    template
                        .picture
                        .search(region)
                        .map_or(0.0, |place| place.score),
                );
            }
        }
        let value = match best {
            _ if blank >= GOOD && has_margin(blank, score) => {
                return Scored {
                    value: Shown::Mark(Meaning::Nothing),
                    score: blank,
                };
            }
            Some((template, place)) if score >= GOOD => {
                let rival = found
                    .iter()
                    .find(|(other, _)| other.means != template.means);
                let runner_up = rival.map_or(0.0, |(_, place)| place.score).max(blank);
                match template.picture.ink_at(region, place.value) {
                    _ if !has_margin(score, runner_up) => Shown::Doubtful,
                    Some(ink) => template.by_ink(ink),
                    None if score >= least => Shown::Mark(template.means),
                    None => Shown::Unknown,
                }
            }
            _ if score >= GOOD * 0.75 && !self.lenient => Shown::Doubtful,
            _ => Shown::Unknown,
        };
        Scored { value, score }
    }
}

impl Template {
    fn by_ink(&self, seen: [f32; 3]) -> Shown {
        let (live, idle) = (
            ink_distance(seen, &self.ink),
            ink_distance(seen, &self.idle_ink),
        );
        match live.min(idle) {
            nearest if nearest > INK_REACH || 1.4 * nearest > live.max(idle) => Shown::Doubtful,
            nearest if nearest == live => Shown::Mark(self.means),
            _ => Shown::Idle,
        }
    }
}
