//! The pane that shows the adviser's answer.

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::study::Choices;
use crate::tui::canvas::{BOLD, Canvas, PLAIN, wrap};
use crate::tui::theme::Colour;
use crate::tui::widgets::percent;
use crate::tui::widgets::table::{Table, fill, right};

pub fn odds(canvas: Canvas, choices: &Choices) {
    let (theme, equity, needed) = (canvas.theme, choices.equity, choices.required_equity);
    let gain = |is_gain: bool| if is_gain { Colour::GOOD } else { Colour::BAD };
    let price = match choices.pot_odds {
        Some(odds) => format!("{odds:.1} to 1: a call needs {needed:.1}%, "),
        None => "Checking is free; ".to_owned(),
    };
    let verdict = theme.tint(gain(equity >= needed), format!("equity is {equity:.1}%"));
    canvas.line(spans![price, verdict.bold()]);

    let mut rows = Vec::new();
    for choice in &choices.actions {
        let (star, style) = match choice.advised {
            true => ("★ ", BOLD),
            false => ("  ", PLAIN),
        };
        let name = Span::styled(choice.to_string(), style);
        let often = match format!("{:.0}%", choice.frequency) {
            often if choice.frequency > 0. => often.into(),
            never => theme.dim(never),
        };
        let ev = match choice.ev {
            0. => "0".into(),
            ev if ev.abs() < 1e3 => theme.tint(gain(ev > 0.), format!("{ev:+.2}")),
            ev => theme.tint(gain(ev > 0.), format!("{ev:+.0}")),
        };
        let [equity, folds] = [choice.equity, choice.folds].map(|it| it.map(percent));
        let [equity, folds] = [equity, folds].map(Option::unwrap_or_default);
        let name = spans![theme.tint(Colour::WARN, star), name];
        rows.push(cells![name, often, ev.bold(), equity, folds]);
    }
    let figures = [("played", 6), ("EV", 8), ("equity", 7), ("folds", 6)];
    let figures = figures.map(|(heading, width)| right(heading).width(width));
    let table = Table::new([fill("  action").width(16)].into_iter().chain(figures));
    let rest = canvas.below(1 + i32::from(canvas.height() >= 11));
    table.draw(rest.part(0, 0, 64, rest.height()), &rows);

    let rest = rest.below(rows.len() as i32 + 1);
    let mut rest = rest.below(i32::from(rest.height() > 4));
    let method = format!("{}. EV is the gain over folding.", choices.method);
    let line = (!choices.line.is_empty()).then(|| format!("Line: {} to act.", choices.line));
    let notes = [method].into_iter().chain(line);
    for note in notes {
        if wrap(&note, rest.width()).len() as i32 > rest.height() {
            break;
        }
        rest = rest.paragraph(theme.dim(note));
    }
}
