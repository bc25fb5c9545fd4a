//! How a review looks.

use super::review::{Review, Row};
use crate::replay::Frame;
use crate::tui::calibrate::view::{Outline, View};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::screen::{Message, Targets};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widgets::input::Input;
use crate::tui::widgets::reading::felt;
use crate::tui::widgets::window;
use crate::vision::Rect;
use crate::vision::labels::Key;

/// The rows of the box of fields: one each, a heading and the border.
const FIELD_ROWS: i32 = Key::ALL.len() as i32 + 3;

/// What a click may land on.
#[derive(Clone, Copy)]
pub enum Target {
    Frame(usize),
    Field(usize),
}

/// Where the user is within a frame.
#[derive(Default)]
pub struct Cursor {
    /// The row, in [`Key::ALL`].
    pub field: usize,
    pub typing: Option<Input>,
    /// Whether the screenshot takes the place of the fields.
    pub picture: bool,
}

pub fn draw(canvas: &mut Canvas, review: &Review, cursor: &Cursor, targets: &mut Targets<Target>) {
    let Some(row) = review.row() else {
        return canvas.notice("Opening the folder…");
    };
    let (width, height) = (canvas.width(), canvas.height());
    let list = if width >= 64 {
        (width / 6).clamp(18, 32)
    } else {
        0
    };
    let (main, title) = (
        width - list,
        format!(
            "{} · {} of {}",
            row.file,
            review.at() + 1,
            review.rows.len()
        ),
    );
    targets.clear();
    frames(
        &mut canvas.boxed("Frames", 0, 0, list, height),
        review,
        targets,
    );
    if cursor.picture {
        return screenshot(
            &mut canvas.boxed(&title, list, 0, main, height),
            review.shown.as_ref(),
        );
    }

    let rows = if height >= FIELD_ROWS + 10 {
        FIELD_ROWS
    } else {
        height
    };
    let inside = &mut canvas.boxed(&title, list, 0, main, rows);
    fields(inside, row, cursor, targets);
    let beside = if main >= 130 && has_colours(canvas.theme) {
        main / 2
    } else {
        0
    };
    let table = &mut canvas.boxed("As read", list, rows, main - beside, height - rows);
    match review.shown.as_ref().map(|shown| &shown.sight) {
        Some(Ok(inspection)) => felt(&inspection.reading).draw(table),
        Some(Err(not_found)) => table.notice(&not_found.to_string()),
        None => {}
    }
    screenshot(
        &mut canvas.boxed("Screenshot", width - beside, rows, beside, height - rows),
        review.shown.as_ref(),
    );
}

fn has_colours(theme: Theme) -> bool {
    matches!(theme, Theme::True | Theme::Indexed)
}

fn frames(list: &mut Canvas, review: &Review, targets: &mut Targets<Target>) {
    let (theme, width) = (list.theme, list.width());
    for (y, at) in (0..).zip(window(review.at(), review.rows.len(), list.height())) {
        let row = &review.rows[at];
        let (mark, ink) = match (&row.read, &row.label) {
            (None, _) => (" ", Ink::MUTED),
            _ if row.is_damaged() || !row.differences.is_empty() => ("✗", Ink::BAD),
            (_, Some(label)) if label.checked() > 0 => ("✓", Ink::GOOD),
            _ => ("·", Ink::MUTED),
        };
        list.text(0, y, mark, theme.ink(ink).bold());
        list.fit(
            2,
            y,
            width,
            &row.file,
            if at == review.at() {
                theme.selected()
            } else {
                PLAIN
            },
        );
        targets.add(list.rect(0, y, width, 1), Target::Frame(at));
    }
}

fn fields(canvas: &mut Canvas, row: &Row, cursor: &Cursor, targets: &mut Targets<Target>) {
    const READ_X: i32 = 15;
    let (theme, width) = (canvas.theme, canvas.width());
    let column = (width - READ_X) / 2;
    canvas.text(READ_X, 0, "read", theme.muted());
    canvas.text(READ_X + column, 0, "label", theme.muted());
    for (y, at) in (1..).zip(window(cursor.field, Key::ALL.len(), canvas.height() - 1)) {
        let key = Key::ALL[at];
        targets.add(canvas.rect(0, y, width, 1), Target::Field(at));
        let label = row
            .label
            .as_ref()
            .map_or(String::new(), |label| label.text(key));
        let differs = row.differences_in(key).next().is_some();
        let style = if differs {
            theme.ink(Ink::BAD).bold()
        } else {
            PLAIN
        };
        canvas.text(
            2,
            y,
            key.name(),
            if at == cursor.field {
                theme.accent()
            } else {
                theme.muted()
            },
        );
        if let Some(Ok(read)) = &row.read {
            canvas.fit(READ_X, y, column - 1, &read.text(key), style);
            match (differs, label.is_empty()) {
                (true, _) => canvas.text(0, y, "✗", style),
                (false, false) => canvas.text(0, y, "✓", theme.ink(Ink::GOOD)),
                (false, true) => canvas.text(0, y, "·", theme.muted()),
            };
        }
        let place = &mut canvas.part(READ_X + column, y, column, 1);
        match &cursor.typing {
            Some(input) if at == cursor.field => input.draw(place, BOLD),
            _ => {
                let style = if at == cursor.field {
                    theme.selected()
                } else {
                    PLAIN
                };
                place.fill(style);
                place.fit(0, 0, column, &label, style);
            }
        }
    }
}

fn screenshot(canvas: &mut Canvas, shown: Option<&Frame>) {
    if !has_colours(canvas.theme) {
        return canvas.notice("A screenshot needs a terminal with 256 colours.");
    }
    let Some(frame) = shown else {
        return;
    };
    let regions = frame
        .sight
        .iter()
        .flat_map(|inspection| &inspection.regions);
    let unreadable = regions.filter(|region| !region.is_readable());
    let outlines: Vec<_> = unreadable
        .map(|region| Outline {
            area: region.area,
            colour: [255, 64, 64],
        })
        .collect();
    let mut view = View::new(Rect::new(0, 0, frame.image.width(), frame.image.height()));
    canvas.cells(|area, buffer| view.draw(&frame.image, &outlines, area, buffer));
}

/// What is wrong under the cursor, or else how the whole folder stands.
pub fn message(review: &Review, key: Key) -> Message {
    if let Some(row) = review.row() {
        let differences: Vec<_> = row.differences_in(key).map(ToString::to_string).collect();
        match (&row.read, review.shown.as_ref().map(|shown| &shown.sight)) {
            (Some(Err(why)), _) => return Message::error(why),
            (_, Some(Err(not_found))) => return Message::Warning(not_found.to_string()),
            _ if !differences.is_empty() => return Message::Error(differences.join("; ")),
            _ => {}
        }
    }
    let count = |wanted: fn(&Row) -> bool| review.rows.iter().filter(|row| wanted(row)).count();
    let mut text = format!(
        "{} of {} frames read",
        count(|row| row.read.is_some()),
        review.rows.len()
    );
    for (count, what) in [
        (
            count(|row| !row.differences.is_empty()),
            "with a difference",
        ),
        (count(|row| row.label.is_none()), "unlabelled"),
        (count(Row::is_damaged), "damaged"),
        (review.set().map_or(0, |set| set.missing.len()), "missing"),
    ] {
        if count > 0 {
            text += &format!(", {count} {what}");
        }
    }
    Message::Hint(text)
}
