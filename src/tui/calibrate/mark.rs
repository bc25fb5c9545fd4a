//! Marking a table's regions, one step after another.

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;

use super::view::{Outline, View};
use crate::calibrate::{Draft, Step, Subject, bounds};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::screen::{Key, Keys, Message};
use crate::tui::widgets::footer::{draw_keys, draw_message};
use crate::tui::{App, Exit, Theme};
use crate::vision::{Point, Rect};

const DONE: [u8; 3] = [0, 200, 200];
const CHOSEN: [u8; 3] = [255, 0, 255];
const CURSOR: [u8; 3] = [255, 255, 0];
/// The rows above the picture, and those below it.
const MARGINS: (i32, i32) = (2, 3);

const SCREENSHOT_KEYS: Keys = &[
    ("drag", "mark"),
    ("click", "move it"),
    ("Enter", "accept"),
    ("wheel + -", "zoom"),
    ("0", "whole"),
    ("n p", "frame"),
    ("o", "overlay"),
    ("Tab", "skip"),
    ("Shift-Tab", "back"),
    ("arrows Space", "corners"),
    ("c", "centre"),
    ("wasd", "nudge"),
    ("WASD", "size"),
    ("q", "finish"),
];
const LIVE_KEYS: Keys = &[
    ("Space", "corner at the pointer"),
    ("c", "centre on it"),
    ("Enter", "accept"),
    ("f", "freeze"),
    ("+ -", "zoom"),
    ("0", "whole"),
    ("Tab", "skip"),
    ("Shift-Tab", "back"),
    ("wasd", "nudge"),
    ("WASD", "size"),
    ("q", "finish"),
];

/// The screen of `railbird calibrate mark`. Every accepted rectangle is saved at once.
pub struct MarkScreen {
    draft: Draft,
    subject: Subject,
    steps: Vec<Step>,
    at: usize,
    view: View,
    cursor: Point,
    /// The first corner of the rectangle being drawn.
    corner: Option<Point>,
    chosen: Option<Rect>,
    theme: Theme,
    message: Option<Message>,
    exit: Option<Exit>,
}

impl MarkScreen {
    /// Starts at the beginning of a new draft, or at the first gap in an older one.
    pub fn new(draft: Draft, subject: Subject, theme: Theme) -> MarkScreen {
        let (steps, whole) = (draft.steps(), bounds(subject.picture()));
        let begun = steps[1..].iter().any(|&step| draft.is_done(step));
        let gap = draft
            .undone()
            .first()
            .and_then(|gap| steps.iter().position(|step| step == gap));
        let mut screen = MarkScreen {
            draft,
            subject,
            steps,
            at: 0,
            view: View::new(whole),
            cursor: whole.center(),
            corner: None,
            chosen: None,
            theme,
            message: None,
            exit: None,
        };
        screen.go_to(gap.filter(|_| begun).unwrap_or(0));
        screen
    }

    /// What has been marked.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What is being asked for.
    pub fn step(&self) -> Step {
        self.steps[self.at]
    }

    fn go_to(&mut self, at: usize) {
        self.at = at % self.steps.len();
        (self.corner, self.chosen) = (None, self.draft.proposal(self.step()));
        if let Some(chosen) = self.chosen {
            self.view.follow(chosen.center());
        }
    }

    fn accept(&mut self) -> Result<(), String> {
        let (step, area) = (
            self.step(),
            self.chosen
                .ok_or("mark a rectangle first, or Tab to skip")?,
        );
        if step.cuts_picture() && self.subject.is_overlay() {
            return Err("this picture must come from a single frame; press o".to_owned());
        }
        // Accepting a picture again must not cut it anew from a frame that no longer shows it.
        if !step.cuts_picture() || self.draft.area(step) != Some(area) {
            self.draft.mark(step, area, self.subject.picture())?;
        }
        self.draft.save().map_err(|error| error.to_string())?;
        self.go_to(self.at + 1);
        if self.at == 0 {
            self.message = Some(Message::Done(
                "that was the last step; q finishes".to_owned(),
            ));
        }
        Ok(())
    }

    fn point_at(&mut self, point: Point) {
        self.cursor = point;
        if let Some(corner) = self.corner.filter(|&corner| corner != point) {
            let (x, y) = (corner.x.min(point.x), corner.y.min(point.y));
            let size = (
                corner.x.abs_diff(point.x) + 1,
                corner.y.abs_diff(point.y) + 1,
            );
            self.chosen = Some(Rect::new(x, y, size.0, size.1));
        }
    }

    fn centre_on_cursor(&mut self) {
        self.chosen = self.chosen.map(|area| {
            let middle = area.center();
            let moved = area.translated(self.cursor.x - middle.x, self.cursor.y - middle.y);
            self.draft
                .snapped(self.step(), moved, self.subject.picture())
        });
    }

    fn adjust(&mut self, letter: char) {
        let (dx, dy) = match letter.to_ascii_lowercase() {
            'w' => (0, -1),
            'a' => (-1, 0),
            's' => (0, 1),
            _ => (1, 0),
        };
        let grown = |side: u32, by| side.saturating_add_signed(by).max(1);
        self.chosen = self.chosen.map(|area| match letter.is_lowercase() {
            true => area.translated(dx, dy),
            false => Rect::new(
                area.x,
                area.y,
                grown(area.width, dx),
                grown(area.height, dy),
            ),
        });
    }

    fn key(&mut self, key: Key) -> Result<(), String> {
        let stride = self.view.stride();
        let mut walk = |dx: i32, dy: i32| {
            self.point_at(Point::new(
                self.cursor.x + dx * stride,
                self.cursor.y + dy * stride,
            ));
            self.view.follow(self.cursor);
        };
        match key.or_arrow() {
            Key::Left => walk(-1, 0),
            Key::Right => walk(1, 0),
            Key::Up => walk(0, -1),
            Key::Down => walk(0, 1),
            Key::Char(' ') => self.corner = self.corner.xor(Some(self.cursor)),
            Key::Char('c') => self.centre_on_cursor(),
            Key::Char(letter) if "wasdWASD".contains(letter) => self.adjust(letter),
            Key::Char(sign @ ('+' | '=' | '-')) => self.view.zoom(sign != '-', self.cursor),
            Key::Char('0') => self.view.fit(bounds(self.subject.picture())),
            Key::Char('n') | Key::PageDown => self.subject.turn(1).map_err(|e| e.to_string())?,
            Key::Char('p') | Key::PageUp => self.subject.turn(-1).map_err(|e| e.to_string())?,
            Key::Char('o' | 'f') => self.subject.toggle().map_err(|e| e.to_string())?,
            Key::Enter => self.accept()?,
            Key::Tab => self.go_to(self.at + 1),
            Key::BackTab => self.go_to(self.at + self.steps.len() - 1),
            Key::Esc => self.go_to(self.at),
            Key::Char('q') => self.exit = Some(Exit::Quit),
            Key::Ctrl('c') => self.exit = Some(Exit::Interrupted),
            _ => {}
        }
        Ok(())
    }

    fn mouse(&mut self, event: MouseEvent) {
        if let Some(pixel) = self.view.mouse(event) {
            if event.kind == MouseEventKind::Down(MouseButton::Left) {
                (self.corner, self.message) = (Some(pixel), None);
            }
            self.point_at(pixel);
        }
        if event.kind == MouseEventKind::Up(MouseButton::Left)
            && self.corner.take() == Some(self.cursor)
        {
            self.centre_on_cursor();
        }
    }

    fn outlines(&self) -> Vec<Outline> {
        let others = self.steps[1..].iter().filter(|&&step| step != self.step());
        let done = others
            .filter_map(|&step| self.draft.area(step))
            .map(|area| (area, DONE));
        let cursor = Rect::new(self.cursor.x, self.cursor.y, 0, 0);
        (done
            .chain(self.chosen.map(|area| (area, CHOSEN)))
            .chain([(cursor, CURSOR)]))
        .map(|(area, colour)| Outline { area, colour })
        .collect()
    }
}

impl App for MarkScreen {
    fn draw(&mut self, buffer: &mut Buffer) {
        let (step, (above, below)) = (self.step(), MARGINS);
        let mut canvas = Canvas::new(buffer, self.theme);
        let (width, height) = (canvas.width(), canvas.height());
        let count = format!("{}/{}", self.at + 1, self.steps.len());
        let x = canvas.text(0, 0, &count, self.theme.muted());
        let x = canvas.text(x + 1, 0, &step.name(), self.theme.accent());
        let state = match (self.draft.is_done(step), step.is_needed()) {
            (true, _) => "(marked)",
            (false, true) => "",
            (false, false) => "(optional)",
        };
        canvas.text(x + 1, 0, state, self.theme.muted());
        canvas.right(width, 0, &self.subject.title(), PLAIN);
        canvas.fit(0, 1, width, step.instruction(), BOLD);

        let keys = if self.subject.is_live() {
            LIVE_KEYS
        } else {
            SCREENSHOT_KEYS
        };
        draw_keys(&mut canvas.part(0, height - 2, width, 2), keys);
        let size = self.chosen.map_or(String::new(), |r| {
            format!(", marked {}×{}", r.width, r.height)
        });
        let place = Message::Hint(format!("pixel {},{}{size}", self.cursor.x, self.cursor.y));
        draw_message(
            &mut canvas.part(0, height - below, width, 1),
            self.message.as_ref().unwrap_or(&place),
        );

        let cells = canvas.rect(0, above, width, height - above - below);
        self.view
            .draw(self.subject.picture(), &self.outlines(), cells, buffer);
    }

    fn handle(&mut self, event: Event) -> bool {
        if let Some(key) = Key::pressed(&event) {
            self.poll();
            self.message = None;
            if let Err(problem) = self.key(key) {
                self.message = Some(Message::Error(problem));
            }
        } else if let Event::Mouse(event) = event {
            self.mouse(event);
        }
        true
    }

    fn poll(&mut self) -> bool {
        match self.subject.watch() {
            Ok((changed, None)) => return changed,
            Ok((_, Some(pointer))) => {
                self.point_at(pointer);
                self.view.follow(pointer);
            }
            Err(error) => self.message = Some(Message::error(error)),
        }
        true
    }

    fn is_busy(&self) -> bool {
        self.subject.is_live()
    }

    fn exit(&self) -> Option<Exit> {
        self.exit
    }
}
