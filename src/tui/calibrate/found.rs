//! The verdict on a new profile, beside a picture of what was found.

use std::path::Path;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use image::RgbImage;
use ratatui::style::Stylize;

use crate::calibrate::{FOUND_FILE, Verdict};
use crate::tui::canvas::Canvas;
use crate::tui::theme::Colour;
use crate::tui::widgets::picture::{FOCUS, Outline, Viewport};
use crate::vision::labels::{Key, Label};
use crate::vision::{Point, Rect, bounds, load_image};

const READ: [u8; 3] = [0, 255, 170];
const UNREAD: [u8; 3] = [255, 70, 70];
/// So many of the verdict's faults are listed.
const LISTED: usize = 4;

pub struct FoundView {
    pub verdict: Verdict,
    picture: Option<RgbImage>,
    view: Viewport,
    /// The box that the user has drawn, and its first corner.
    pub drawn: Option<Rect>,
    corner: Point,
}

impl FoundView {
    /// `frames` is the folder of the frame that `verdict` shows.
    pub fn new(verdict: Verdict, frames: &Path) -> FoundView {
        let example = verdict.example.as_ref();
        let picture = example.and_then(|(file, _)| load_image(&frames.join(file)).ok());
        FoundView {
            view: Viewport::new(picture.as_ref().map_or(Rect::default(), bounds)),
            verdict,
            picture,
            drawn: None,
            corner: Point::default(),
        }
    }

    /// A drag draws a box, and the wheel zooms.
    pub fn mouse(&mut self, event: MouseEvent) {
        let Some(at) = self.view.mouse(event) else {
            return;
        };
        let pixel = |at: Point| Rect::new(at.x, at.y, 1, 1);
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) => (self.corner, self.drawn) = (at, None),
            MouseEventKind::Drag(MouseButton::Left) => {
                self.drawn = Some(pixel(self.corner).union(pixel(at)));
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, canvas: Canvas) {
        let (theme, verdict) = (canvas.theme, &self.verdict);
        let headline = match verdict.passed() {
            true => theme.tint(
                Colour::GOOD,
                "The profile is ready, if this is what the picture shows.",
            ),
            false => theme.tint(Colour::WARN, "The profile is not ready."),
        };
        let mut rest = canvas.inset(1, 0).paragraph(headline.bold());
        if let Some((file, found)) = &verdict.example {
            let read = Label::of(file, Some(&found.reading));
            let field = |key: Key| format!("{} {}", key.name(), read.text(key));
            let fields = [
                Key::Hole,
                Key::Board,
                Key::Pot,
                Key::Stack,
                Key::ToCall,
                Key::Opponents,
            ];
            rest = rest.paragraph(fields.map(field).join("  ·  "));
        }
        let missing = verdict.missing.iter().map(|it| format!("Missing {it}"));
        let misread = verdict
            .misread
            .iter()
            .filter(|_| !verdict.passed())
            .cloned();
        let faults = missing
            .chain(misread)
            .take(LISTED.max(verdict.missing.len()));
        let large = (verdict.profile.iter()).map(|it| {
            format!(
                "It is drawn large in {}",
                it.with_file_name(FOUND_FILE).display()
            )
        });
        let notes = (verdict.proved.iter().map(|it| format!("Your play: {it}")))
            .chain(verdict.wanting.iter().map(|it| format!("Note: {it}")))
            .chain(large);
        let lines =
            (faults.map(|it| theme.tint(Colour::BAD, it))).chain(notes.map(|it| theme.dim(it)));
        let rest = lines.fold(rest, Canvas::paragraph);
        if let Some((picture, (_, found))) = self.picture.as_ref().zip(verdict.example.as_ref()) {
            let shown = found.regions.iter().filter(|it| it.text != "empty");
            let outlines =
                shown.map(|it| Outline(it.area, if it.is_readable() { READ } else { UNREAD }));
            let outlines: Vec<_> = outlines
                .chain(self.drawn.map(|it| Outline(it, FOCUS)))
                .collect();
            self.view.draw(rest, picture, &outlines);
        }
    }
}
