//! How the replay screen looks.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::Replay;
use super::frames::Row;
use crate::report::{Cells, fill, left};
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length};
use crate::tui::screen::Message;
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::picture::{Outline, Viewport};
use crate::tui::widgets::reading::felt;
use crate::vision::bounds;
use crate::vision::labels::Key;

/// The rows of the box of fields: one each, a heading and the border.
const FIELD_ROWS: i32 = Key::ALL.len() as i32 + 3;
const UNREADABLE: [u8; 3] = [255, 64, 64];

impl Replay {
    pub(super) fn draw_frames(&mut self, canvas: Canvas) {
        let (theme, frames) = (canvas.theme, &mut self.frames);
        let (at, count) = (frames.cursor.at, frames.rows.len());
        let Some(row) = frames.rows.get(at) else {
            return canvas.notice("Opening the folder…");
        };
        let list = match canvas.width() {
            ..64 => 0,
            width => (width / 6).clamp(18, 32),
        };
        let [list, main] = canvas.columns([length(list), FILL]);
        let item = |at: usize| frame_item(theme, &frames.rows[at]);
        (frames.cursor).scroll(list.boxed("Frames"), [fill("")], count, item);
        let title = format!("{} · {} of {count}", row.file, at + 1);
        if self.shows_picture {
            return self.draw_screenshot(main.boxed(&title));
        }

        let [fields, below] = match main.height() - FIELD_ROWS {
            10.. => main.rows([length(FIELD_ROWS), FILL]),
            _ => main.rows([FILL, length(0)]),
        };
        let columns = [left("").width(14), fill("read"), fill("label")];
        self.field.column = Some(2);
        let field = |at: usize| field_row(theme, row, Key::ALL[at]);
        let cells = (self.field).scroll(fields.boxed(&title), columns, Key::ALL.len(), field);
        if let Some(text) = &self.typing {
            text.draw(cells[2], BOLD);
        }

        let has_room = below.width() >= 130 && shows_pictures(theme);
        let [read, picture] = below.columns([FILL, if has_room { FILL } else { length(0) }]);
        let read = read.boxed("As read");
        match self.frames.shown.as_ref().map(|shown| &shown.sight) {
            Some(Ok(inspection)) => felt(&inspection.reading).draw(read),
            Some(Err(not_found)) => read.notice(&not_found.to_string()),
            None => {}
        }
        self.draw_screenshot(picture.boxed("Screenshot"));
    }

    fn draw_screenshot(&self, canvas: Canvas) {
        if !shows_pictures(canvas.theme) {
            return canvas.notice("A screenshot needs a terminal with 256 colours.");
        }
        let Some(frame) = &self.frames.shown else {
            return;
        };
        let regions = frame.sight.iter().flat_map(|it| &it.regions);
        let unreadable = regions.filter(|region| !region.is_readable());
        let outlines: Vec<_> = unreadable.map(|it| Outline(it.area, UNREADABLE)).collect();
        Viewport::new(bounds(&frame.image)).draw(canvas, &frame.image, &outlines);
    }

    /// What is wrong under the cursor, or else how the whole folder stands.
    pub(super) fn message(&self) -> Message {
        let frames = &self.frames;
        if let Some(row) = frames.row() {
            let differences = row.differences_in(self.key());
            let differences: Vec<_> = differences.map(ToString::to_string).collect();
            match (&row.read, frames.shown.as_ref().map(|shown| &shown.sight)) {
                (Some(Err(why)), _) => return Message::error(why),
                (_, Some(Err(not_found))) => return Message::Warning(not_found.to_string()),
                _ if !differences.is_empty() => return Message::Error(differences.join("; ")),
                _ => {}
            }
        }
        let count = |wanted: fn(&Row) -> bool| frames.rows.iter().filter(|row| wanted(row)).count();
        let (read, all) = (count(|it| it.read.is_some()), frames.rows.len());
        let mut text = format!("{read} of {all} frames read");
        for (count, what) in [
            (count(|it| !it.differences.is_empty()), "with a difference"),
            (count(|it| it.label.is_none()), "unlabelled"),
            (count(Row::is_damaged), "damaged"),
            (frames.missing(), "missing"),
        ] {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        Message::Hint(text)
    }
}

fn shows_pictures(theme: Theme) -> bool {
    matches!(theme, Theme::True | Theme::Indexed)
}

/// Whether a reading differs from its label, agrees with it, or has none.
fn mark(theme: Theme, row: &Row, differs: bool, is_labelled: bool) -> Span<'static> {
    match row.read {
        None => "  ".into(),
        _ if differs => theme.tint(Colour::BAD, "✗ ").bold(),
        _ if is_labelled => theme.tint(Colour::GOOD, "✓ "),
        _ => theme.dim("· "),
    }
}

fn frame_item(theme: Theme, row: &Row) -> Cells {
    let differs = row.is_damaged() || !row.differences.is_empty();
    let is_labelled = row.label.as_ref().is_some_and(|it| it.checked() > 0);
    let mark = mark(theme, row, differs, is_labelled);
    vec![spans![mark, row.file.clone()]]
}

fn field_row(theme: Theme, row: &Row, key: Key) -> Cells {
    let (label, name) = (row.label_text(key), theme.dim(key.name()));
    let Some(Ok(read)) = &row.read else {
        return cells![spans!["  ", name], "", label];
    };
    let differs = row.differences_in(key).next().is_some();
    let style = match differs {
        true => theme.fg(Colour::BAD).bold(),
        false => PLAIN,
    };
    let name = spans![mark(theme, row, differs, !label.is_empty()), name];
    cells![name, Span::styled(read.text(key), style), label]
}
