//! Finds the buttons that start the next hand or game.

use std::cmp::Reverse;

use image::RgbImage;

use super::frame::{Frame, captions_of};
use super::question::{Answer, Choice};
use crate::vision::colour_gap;
use crate::vision::profile::Area;
use crate::vision::profile::seek::Prompt;
use crate::vision::seek::buttons::{PROMPT_REACH, actions, is_usual_prompt, prompt_text};
use crate::vision::seek::colours::{SAME_SURFACE, is_same_paint, paint, tones, written};
use crate::vision::text::words::{Phrase, resembles};

/// A caption with fewer letters than this is too easily seen where it is not.
const FEWEST_LETTERS: usize = 4;
/// At most so many captions are proposed to the user.
const MOST_PROPOSED: usize = 12;

/// The captions in one frame, each as it would be if it started the next hand or game.
#[derive(Debug, Clone)]
pub struct Offers {
    file: String,
    captions: Vec<Prompt>,
}

impl Offers {
    /// Those of a frame that has no label.
    pub fn in_image(file: &str, image: &RgbImage) -> Offers {
        Offers::among(file, &captions_of(image))
    }

    fn in_frame(frame: &Frame) -> Offers {
        Offers::among(frame.label.file(), &frame.captions)
    }

    fn among(file: &str, captions: &[Phrase]) -> Offers {
        let offer = |phrase: &Phrase| Prompt {
            at: Area(phrase.line.body),
            text: prompt_text(phrase),
            paint: written(phrase.line.paint),
        };
        let offers = captions.iter().filter(|it| actions(it).is_empty());
        let captions = (offers.map(offer)).filter(|it| it.text.len() >= FEWEST_LETTERS);
        Offers {
            file: file.to_owned(),
            captions: captions.collect(),
        }
    }
}

fn is_same(a: &Prompt, b: &Prompt) -> bool {
    resembles(&a.text, &b.text)
        && is_usual_prompt(&a.text) == is_usual_prompt(&b.text)
        && is_same_paint(paint(&a.paint), paint(&b.paint))
        && a.at.0.grown(8, PROMPT_REACH).contains(b.at.0.center())
}

/// Each different caption of `frames` and `others`, with a frame that shows it and how many do. One that is
/// also on show, just so, while the hero is to act is left out: it would abandon the game.
fn passing(frames: &[&Frame], others: &[Offers]) -> Vec<(String, Prompt, usize)> {
    let (turns, rest): (Vec<&Frame>, Vec<&Frame>) = frames.iter().partition(|it| it.is_turn());
    let lasting = turns.iter().flat_map(|it| Offers::in_frame(it).captions);
    let lasting: Vec<Prompt> = lasting.collect();
    let mut found: Vec<(String, Prompt, usize)> = Vec::new();
    let rest = rest.into_iter().map(Offers::in_frame);
    for Offers { file, captions } in rest.chain(others.to_vec()) {
        for seen in captions {
            match found.iter_mut().find(|(_, known, _)| is_same(known, &seen)) {
                Some((.., count)) => *count += 1,
                None if lasting.iter().any(|known| is_same(known, &seen)) => {}
                None => found.push((file.clone(), seen, 1)),
            }
        }
    }
    found
}

/// The buttons whose words say that they start the next hand or game.
pub fn prompts(frames: &[&Frame], others: &[Offers]) -> Vec<Prompt> {
    let captions = passing(frames, others).into_iter().map(|(_, it, _)| it);
    captions.filter(|it| is_usual_prompt(&it.text)).collect()
}

/// The captions that could be such a button whatever they say, the likeliest first. A button brings a
/// ground of its own, which a message on the felt or in a log does not.
pub fn proposals(frames: &[&Frame], others: &[Offers]) -> Vec<Choice> {
    let mut found = passing(frames, others);
    found.retain(|(_, caption, _)| {
        let turns = frames.iter().filter(|frame| frame.is_turn());
        let mut grounds = turns.filter_map(|frame| tones(&frame.image, caption.at.0.grown(4, 4)));
        grounds.any(|[ground, _]| colour_gap(&ground.0, &caption.paint[1].0) > SAME_SURFACE)
    });
    found.sort_by_key(|(_, caption, count)| Reverse(*count as u32 * caption.at.0.height));
    let choice = |(file, caption, _)| Choice {
        file,
        answer: Answer::Prompt(caption),
    };
    found.into_iter().take(MOST_PROPOSED).map(choice).collect()
}
