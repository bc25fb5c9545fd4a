//! Picking one of the boxes that calibration proposes.

use std::path::Path;

use image::RgbImage;
use ratatui::layout::Position;
use ratatui::style::Stylize;

use crate::calibrate::{Choice, Question};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{CLICK, Input, Key, ROWS};
use crate::tui::screen::Reply;
use crate::tui::widgets::cursor::step;
use crate::tui::widgets::picture::{FOCUS, Outline, Viewport};
use crate::vision::{ImageFileError, Rect, load_image};

const OTHERS: [u8; 3] = [0, 255, 255];
/// Pixels around a box that are drawn and clicked as part of it.
const MARGIN: i32 = 8;

/// Answering gives [`Reply::Submit`].
pub(super) struct Picker {
    question: Question,
    /// The frame of each choice.
    pictures: Vec<RgbImage>,
    cursor: usize,
    view: Viewport,
    pub picked: Option<Choice>,
}

/// Little enough of the frame for the caption in `choice` to be legible.
fn surroundings(choice: &Choice) -> Rect {
    choice.area().grown(60, 40)
}

impl Picker {
    /// `frames` is the folder of the frames that `question` names.
    pub fn new(question: Question, frames: &Path) -> Result<Picker, ImageFileError> {
        let pictures = (question.choices.iter()).map(|it| load_image(&frames.join(&it.file)));
        let pictures: Vec<RgbImage> = pictures.collect::<Result<_, _>>()?;
        Ok(Picker {
            view: Viewport::new(surroundings(&question.choices[0])),
            cursor: 0,
            question,
            pictures,
            picked: None,
        })
    }

    fn current(&self) -> &Choice {
        &self.question.choices[self.cursor]
    }

    fn on_show(&self) -> impl Iterator<Item = &Choice> {
        (self.question.choices.iter()).filter(|it| it.file == self.current().file)
    }

    pub fn commands(&mut self, input: &mut Input) -> Reply {
        // Enter goes on everywhere else, and a box picked by habit would be clicked at the table.
        commands! { input;
            CLICK as at, "pick a box", "" => self.at(at).cloned().map(|it| self.pick(it)),
            "y", "pick the pink one", "" => self.pick(self.current().clone()),
            ROWS as key, "another", "" => self.step(key),
            "Tab Shift-Tab" as key, "", "" => self.step(key),
            "Enter Esc", "none of them", "" => Reply::Submit,
        }
    }

    fn pick(&mut self, choice: Choice) -> Reply {
        self.picked = Some(choice);
        Reply::Submit
    }

    /// The box that the terminal's `cell` shows.
    fn at(&self, cell: Position) -> Option<&Choice> {
        let (pixel, reach) = (self.view.pixel_at(cell)?, MARGIN + self.view.stride());
        (self.on_show()).find(|it| it.area().grown(reach, reach).contains(pixel))
    }

    fn step(&mut self, key: Key) {
        self.cursor = step(key, self.cursor, self.pictures.len());
        self.view.fit(surroundings(self.current()));
    }

    pub fn draw(&mut self, canvas: Canvas) {
        let place = format!(" {} of {}", self.cursor + 1, self.pictures.len());
        canvas.line(spans![
            " ",
            self.question.text.bold(),
            canvas.theme.dim(place)
        ]);
        let boxes = (self.on_show().map(|it| (it, OTHERS))).chain([(self.current(), FOCUS)]);
        let outline = |(it, colour): (&Choice, _)| Outline(it.area().grown(MARGIN, MARGIN), colour);
        let outlines: Vec<_> = boxes.map(outline).collect();
        (self.view).draw(canvas.below(1), &self.pictures[self.cursor], &outlines);
    }
}
