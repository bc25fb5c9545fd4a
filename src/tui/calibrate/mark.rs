//! Marking a table's regions, one step after another.

use anyhow::{Context, anyhow, ensure};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::calibrate::{Draft, ImageSource, Step};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{ABOVE, Input, Key, MOUSE, direction, note};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::step;
use crate::tui::widgets::picture::{FOCUS, Outline, Viewport};
use crate::vision::{Point, Rect, bounds};

const DONE: [u8; 3] = [0, 200, 200];
const CURSOR: [u8; 3] = [255, 255, 0];

/// The screen of `railbird calibrate mark`. Every accepted rectangle is saved at once.
pub struct MarkScreen {
    draft: Draft,
    source: ImageSource,
    steps: Vec<Step>,
    at: usize,
    view: Viewport,
    cursor: Point,
    /// The first corner of the rectangle being drawn.
    corner: Option<Point>,
    chosen: Option<Rect>,
}

impl MarkScreen {
    /// Starts at the beginning of a new draft, or at the first gap in an older one.
    pub fn new(draft: Draft, source: ImageSource) -> MarkScreen {
        let (steps, whole) = (draft.steps(), bounds(source.picture()));
        let begun = steps[1..].iter().any(|&step| draft.is_done(step));
        let gap = (draft.undone().first()).and_then(|gap| steps.iter().position(|it| it == gap));
        let mut screen = MarkScreen {
            draft,
            source,
            steps,
            at: 0,
            view: Viewport::new(whole),
            cursor: whole.center(),
            corner: None,
            chosen: None,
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

    fn accept(&mut self) -> anyhow::Result<Option<Reply>> {
        let step = self.step();
        let area = (self.chosen).context("mark a rectangle first, or Tab to skip")?;
        ensure!(
            !(step.cuts_picture() && self.source.is_overlay()),
            "this picture must come from a single frame; press o"
        );
        // Accepting a picture again must not cut it anew from a frame that no longer shows it.
        if !step.cuts_picture() || self.draft.area(step) != Some(area) {
            let marked = self.draft.mark(step, area, self.source.picture());
            marked.map_err(|why| anyhow!(why))?;
        }
        self.draft.save()?;
        self.go_to(self.at + 1);
        Ok((self.at == 0).then(|| Reply::done("that was the last step; q finishes")))
    }

    fn point_at(&mut self, point: Point) {
        self.cursor = point;
        if let Some(corner) = self.corner.filter(|&corner| corner != point) {
            let (x, y) = (corner.x.min(point.x), corner.y.min(point.y));
            let (width, height) = (corner.x.abs_diff(point.x), corner.y.abs_diff(point.y));
            self.chosen = Some(Rect::new(x, y, width + 1, height + 1));
        }
    }

    fn toggle_corner(&mut self) {
        self.corner = self.corner.xor(Some(self.cursor));
    }

    fn centre_on_cursor(&mut self) {
        self.chosen = self.chosen.map(|area| {
            let middle = area.center();
            let moved = area.translated(self.cursor.x - middle.x, self.cursor.y - middle.y);
            self.draft
                .snapped(self.step(), moved, self.source.picture())
        });
    }

    /// A small letter of `wasd` moves the rectangle by a pixel, and a capital sizes it.
    fn adjust(&mut self, key: Key) -> Option<()> {
        let (letter, area) = (key.as_char()?, self.chosen.as_mut()?);
        let (dx, dy) = match letter.to_ascii_lowercase() {
            'w' => (0, -1),
            'a' => (-1, 0),
            's' => (0, 1),
            _ => (1, 0),
        };
        if letter.is_lowercase() {
            *area = area.translated(dx, dy);
        } else {
            area.width = area.width.saturating_add_signed(dx).max(1);
            area.height = area.height.saturating_add_signed(dy).max(1);
        }
        Some(())
    }

    fn move_cursor(&mut self, key: Key) {
        let ((dx, dy), stride, from) = (direction(key), self.view.stride(), self.cursor);
        self.point_at(Point::new(from.x + dx * stride, from.y + dy * stride));
        self.view.follow(self.cursor);
    }

    fn mouse(&mut self, event: MouseEvent) {
        if let Some(pixel) = self.view.mouse(event) {
            if event.kind == MouseEventKind::Down(MouseButton::Left) {
                self.corner = Some(pixel);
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
        let done = others.filter_map(|&step| self.draft.area(step));
        let mut outlines: Vec<_> = done.map(|area| Outline(area, DONE)).collect();
        outlines.extend(self.chosen.map(|area| Outline(area, FOCUS)));
        outlines.push(Outline(
            Rect::new(self.cursor.x, self.cursor.y, 0, 0),
            CURSOR,
        ));
        outlines
    }
}

impl Screen for MarkScreen {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let (theme, step) = (canvas.theme, self.step());
        let state = match (self.draft.is_done(step), step.is_needed()) {
            (true, _) => " (marked)",
            (false, true) => "",
            (false, false) => " (optional)",
        };
        let count = theme.dim(format!("{}/{} ", self.at + 1, self.steps.len()));
        let name = Span::styled(step.name(), theme.accent());
        let rest = canvas.line(spans![count, name, theme.dim(state), " "]);
        rest.right(self.source.title());
        canvas.row(1).line(step.instruction().bold());
        let outlines = self.outlines();
        (self.view).draw(canvas.below(2), self.source.picture(), &outlines);

        let size = (self.chosen).map(|it| format!(", marked {}×{}", it.width, it.height));
        let Point { x, y } = self.cursor;
        Message::Hint(format!("pixel {x},{y}{}", size.unwrap_or_default()))
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        // A corner is where the pointer is now, and not where it was last drawn.
        if input.is_press() {
            self.poll();
        }
        let live = self.source.is_live();
        commands! { input;
            MOUSE as event, "", "" => self.mouse(event),
            (note("drag")), "mark", "mark a rectangle; a click moves it", if !live => (),
            "Space", "corner at the pointer", "", if live => self.toggle_corner(),
            "Enter", "accept", "accept the rectangle, and go on" => self.accept(),
            "q", "finish", "" => Reply::Quit,
            "+- | =" as key, "zoom", "zoom, as the wheel does; see the whole picture"
                => self.view.zoom(key != Key::Char('-'), self.cursor),
            "0", "whole", ABOVE => self.view.fit(bounds(self.source.picture())),
            "n | PgDn", "frame", "the next frame, or the one before", if !live
                => self.source.turn(1),
            "p | PgUp", "", ABOVE, if !live => self.source.turn(-1),
            "o | f", "overlay", "lay the frames over each other", if !live => self.source.toggle(),
            "f | o", "freeze", "hold the picture still", if live => self.source.toggle(),
            "Tab", "skip", "skip this step; go back one" => self.go_to(self.at + 1),
            "Shift-Tab" as key, "back", ABOVE => self.go_to(step(key, self.at, self.steps.len())),
            "←↓↑→ | hjkl" as key, "", "move the cursor" => self.move_cursor(key),
            "Space", "corner", "put a corner at the cursor" => self.toggle_corner(),
            "c", "centre", "centre the rectangle on the cursor" => self.centre_on_cursor(),
            "wasd" as key, "nudge", "move it by a pixel; size it" => self.adjust(key),
            "WASD" as key, "size", ABOVE => self.adjust(key),
            "Esc", "", "start this step again" => self.go_to(self.at),
        }
    }

    fn poll(&mut self) -> Reply {
        match self.source.watch() {
            Ok((changed, None)) => changed.then_some(Reply::Redraw).into(),
            Ok((_, Some(pointer))) => {
                self.point_at(pointer);
                self.view.follow(pointer);
                Reply::Redraw
            }
            Err(error) => Reply::Say(Message::error(error)),
        }
    }

    fn is_busy(&self) -> bool {
        self.source.is_live()
    }
}
