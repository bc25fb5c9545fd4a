//! Picking one of the boxes that calibration proposes.

use std::path::Path;

use image::RgbImage;
use ratatui::layout::Position;

use super::label::FOCUS;
use super::view::{Outline, View};
use crate::calibrate::{Choice, Question};
use crate::tui::canvas::{BOLD, Canvas};
use crate::tui::screen::{Key, Keys};
use crate::vision::{ImageFileError, Rect, load_image};

const OTHERS: [u8; 3] = [0, 255, 255];
/// Pixels around a box that are drawn and clicked as part of it.
const MARGIN: i32 = 8;
pub(super) const KEYS: Keys = &[
    ("click", "pick a box"),
    ("y", "pick the pink one"),
    ("↑↓", "another"),
    ("Enter", "none of them"),
];

pub(super) struct Picker {
    question: Question,
    /// The frame of each choice.
    pictures: Vec<RgbImage>,
    cursor: usize,
    view: View,
}

/// Little enough of the frame for the caption in `choice` to be legible.
fn surroundings(choice: &Choice) -> Rect {
    choice.area().grown(60, 40)
}

impl Picker {
    /// `frames` is the folder of the frames that `question` names.
    pub fn new(question: Question, frames: &Path) -> Result<Picker, ImageFileError> {
        let pictures = question
            .choices
            .iter()
            .map(|it| load_image(&frames.join(&it.file)));
        let pictures: Vec<RgbImage> = pictures.collect::<Result<_, _>>()?;
        Ok(Picker {
            view: View::new(surroundings(&question.choices[0])),
            cursor: 0,
            question,
            pictures,
        })
    }

    pub fn current(&self) -> &Choice {
        &self.question.choices[self.cursor]
    }

    fn on_show(&self) -> impl Iterator<Item = &Choice> {
        (self.question.choices.iter()).filter(|it| it.file == self.current().file)
    }

    /// The box that the terminal's `cell` shows.
    pub fn at(&self, cell: Position) -> Option<&Choice> {
        let (pixel, reach) = (self.view.pixel_at(cell)?, MARGIN + self.view.stride());
        self.on_show()
            .find(|it| it.area().grown(reach, reach).contains(pixel))
    }

    pub fn step(&mut self, key: Key) {
        key.move_cursor(&mut self.cursor, self.question.choices.len());
        self.view.fit(surroundings(self.current()));
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (width, height, count) = (canvas.width(), canvas.height(), self.pictures.len());
        let end = canvas.text(1, 0, self.question.text, BOLD);
        let place = format!("{} of {count}", self.cursor + 1);
        canvas.text(end + 1, 0, &place, canvas.theme.muted());
        let boxes = (self.on_show().map(|it| (it, OTHERS))).chain([(self.current(), FOCUS)]);
        let outline = |(choice, colour): (&Choice, _)| Outline {
            area: choice.area().grown(MARGIN, MARGIN),
            colour,
        };
        let (outlines, picture): (Vec<_>, _) =
            (boxes.map(outline).collect(), &self.pictures[self.cursor]);
        (canvas.part(0, 1, width, height - 1))
            .cells(|cells, buffer| self.view.draw(picture, &outlines, cells, buffer));
    }
}
