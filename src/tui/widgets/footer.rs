//! What tells the user about a screen: its message, its key bar and its help.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::report::{Table, fill, left};
use crate::tui::canvas::{Canvas, line_width, width, wrap};
use crate::tui::commands::{ABOVE, Listed};
use crate::tui::screen::Message;
use crate::tui::theme::Colour;

/// As many commands as fit, and the last one, which is help, in any case.
pub fn keys(canvas: Canvas, commands: &[Listed]) {
    let entry = |command: &Listed| {
        let key = command.keys.split(' ').next().unwrap_or_default();
        spans![Span::styled(key, canvas.theme.accent()), " ", command.bar]
    };
    let shown = commands.iter().filter(|command| !command.bar.is_empty());
    let entries: Vec<_> = shown.map(entry).collect();
    let reserved = entries.last().map_or(0, |help| line_width(help) + 2);
    let (mut rest, mut below) = (canvas.indent(1), canvas.indent(1).below(1));
    for (at, entry) in entries.iter().enumerate() {
        if line_width(entry) > rest.width() && below.height() > 0 {
            (rest, below) = (below, below.below(1));
        }
        let is_crowded = below.height() == 0 && line_width(entry) + reserved > rest.width();
        if !is_crowded || at + 1 == entries.len() {
            rest = rest.line(entry.clone()).indent(2);
        }
    }
}

/// On the canvas's last row; a long mistake grows upward rather than be cut.
pub fn message(canvas: Canvas, message: &Message) {
    let theme = canvas.theme;
    let (text, most_rows) = match message {
        Message::Hint(text) => (theme.dim(text), 1),
        Message::Done(text) => (theme.tint(Colour::GOOD, format!("✓ {text}")), 2),
        Message::Warning(text) => (theme.tint(Colour::WARN, format!("! {text}")), 3),
        Message::Error(text) => (theme.tint(Colour::BAD, format!("✗ {text}")).bold(), 4),
    };
    let rows = (wrap(&text.content, canvas.width() - 2).len() as i32).min(most_rows);
    let bar = canvas.below(canvas.height() - rows);
    bar.fill(Style::reset());
    match rows {
        1 => bar.inset(1, 0).line(text),
        _ => bar.inset(1, 0).paragraph(text),
    };
}

/// Every command that has something to say, in a box in the middle.
pub fn help(canvas: Canvas, commands: &[Listed]) {
    let mut lines: Vec<(String, &str)> = Vec::new();
    for &Listed { keys, bar, help } in commands {
        match (help, lines.last_mut()) {
            (ABOVE, Some(above)) => above.0 += &format!(" {keys}"),
            ("", _) if bar.is_empty() => {}
            ("", _) => lines.push((keys.to_owned(), bar)),
            _ => lines.push((keys.to_owned(), help)),
        }
    }
    let key_width = lines.iter().map(|line| width(&line.0)).fold(0, i32::max);
    let text_width = lines.iter().map(|line| width(line.1)).fold(0, i32::max);
    let dialog = canvas.centred(key_width + text_width + 6, lines.len() as i32 + 2);
    let row = |(keys, text): (String, &'static str)| {
        cells![Span::styled(keys, canvas.theme.accent()), text]
    };
    let table = Table::of([left(""), fill("")], lines.into_iter().map(row).collect());
    dialog.boxed("Help").table(&table);
}
