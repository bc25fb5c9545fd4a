//! The bars at the foot of a screen: its message and its keys.

use crate::tui::canvas::{Canvas, PLAIN, width, wrap};
use crate::tui::screen::Message;
use crate::tui::theme::Ink;

/// As many keys as fit, and the last one, which is help, in any case.
pub fn draw_keys(canvas: &mut Canvas, keys: &[(&str, &str)]) {
    let span = |(key, label): (&str, &str)| width(key) + width(label) + 1;
    let reserved = keys.last().map_or(0, |&help| span(help) + 2);
    let (mut x, mut y) = (0, 0);
    for (at, &(key, label)) in keys.iter().enumerate() {
        if x + span((key, label)) > canvas.width() && y + 1 < canvas.height() {
            (x, y) = (0, y + 1);
        }
        let crowded =
            y + 1 == canvas.height() && x + span((key, label)) + reserved > canvas.width();
        if !crowded || at + 1 == keys.len() {
            x = canvas.text(x, y, key, canvas.theme.accent());
            x = canvas.text(x + 1, y, label, PLAIN) + 2;
        }
    }
}

/// On the canvas's last row; a long mistake grows upward rather than be cut.
pub fn draw_message(canvas: &mut Canvas, message: &Message) {
    let theme = canvas.theme;
    let (text, style, most_rows) = match message {
        Message::Hint(text) => (text.clone(), theme.muted(), 1),
        Message::Done(text) => (format!("✓ {text}"), theme.ink(Ink::GOOD), 2),
        Message::Warning(text) => (format!("! {text}"), theme.ink(Ink::WARN), 3),
        Message::Error(text) => (format!("✗ {text}"), theme.ink(Ink::BAD).bold(), 4),
    };
    let columns = canvas.width();
    let rows = (wrap(&text, columns - 2).len() as i32).min(most_rows);
    let mut bar = canvas.part(0, canvas.height() - rows, columns, rows);
    bar.fill(ratatui::style::Style::reset());
    match rows {
        1 => bar.fit(1, 0, columns - 2, &text, style),
        _ => bar.part(1, 0, columns - 2, rows).paragraph(0, &text, style),
    };
}
