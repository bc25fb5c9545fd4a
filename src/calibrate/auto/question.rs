//! What the frames could not settle, which the user settles by picking one of a few boxes.

use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::{Prompt, Seek};

/// Something to be picked.
#[derive(Debug, Clone)]
pub struct Question {
    /// As it is put to the user.
    pub text: &'static str,
    /// At least one, the likeliest first.
    pub choices: Vec<Choice>,
}

/// A box in one frame.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The frame's file.
    pub file: String,
    pub(super) answer: Answer,
}

/// What a box stands for.
#[derive(Debug, Clone)]
pub(super) enum Answer {
    Prompt(Prompt),
    Slider(Area),
}

impl Choice {
    /// Where it is.
    pub fn area(&self) -> Rect {
        match &self.answer {
            Answer::Prompt(prompt) => prompt.at.0,
            Answer::Slider(track) => track.0,
        }
    }

    pub(super) fn apply(&self, seek: &mut Seek) {
        match (&self.answer, &mut seek.sizing) {
            (Answer::Prompt(prompt), _) if seek.prompts.contains(prompt) => {}
            (Answer::Prompt(prompt), _) => seek.prompts.push(prompt.clone()),
            (&Answer::Slider(track), Some(sizing)) => sizing.slider = Some(track),
            (Answer::Slider(_), None) => {}
        }
    }
}
