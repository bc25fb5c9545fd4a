//! The pane that shows the adviser's answer.

use crate::study::Choices;
use crate::tui::canvas::{BOLD, Canvas, PLAIN, wrap};
use crate::tui::theme::Ink;

pub fn odds(canvas: &mut Canvas, choices: &Choices) {
    let (theme, width) = (canvas.theme, canvas.width());
    let (equity, needed) = (choices.equity, choices.required_equity);
    let price = match choices.pot_odds {
        Some(odds) => format!("{odds:.1} to 1: a call needs {needed:.1}%, "),
        None => "Checking is free; ".to_owned(),
    };
    let x = canvas.text(0, 0, &price, PLAIN);
    let verdict = if equity >= needed {
        Ink::GOOD
    } else {
        Ink::BAD
    };
    canvas.text(
        x,
        0,
        &format!("equity is {equity:.1}%"),
        theme.ink(verdict).bold(),
    );

    let top = 1 + i32::from(canvas.height() >= 11);
    let table = width.min(64);
    let ends = [table - 27, table - 17, table - 8, table];
    canvas.text(2, top, "action", theme.muted());
    for (end, heading) in ends.into_iter().zip(["played", "EV", "equity", "folds"]) {
        canvas.right(end, top, heading, theme.muted());
    }
    for (y, choice) in (top + 1..).zip(&choices.actions) {
        canvas.text(
            2,
            y,
            &choice.to_string(),
            if choice.advised { BOLD } else { PLAIN },
        );
        if choice.advised {
            canvas.text(0, y, "★", theme.ink(Ink::WARN));
        }
        let often = if choice.frequency > 0. {
            PLAIN
        } else {
            theme.muted()
        };
        canvas.right(ends[0], y, &format!("{:.0}%", choice.frequency), often);
        let (ev, style) = match choice.ev {
            0. => ("0".to_owned(), PLAIN),
            ev => (
                format!("{ev:+.0$}", if ev.abs() < 1e3 { 2 } else { 0 }),
                theme.ink(if ev > 0. { Ink::GOOD } else { Ink::BAD }),
            ),
        };
        canvas.right(ends[1], y, &ev, style.bold());
        for (end, percent) in ends[2..].iter().zip([choice.equity, choice.folds]) {
            canvas.right(
                *end,
                y,
                &percent.map_or(String::new(), |p| format!("{p:.1}%")),
                PLAIN,
            );
        }
    }
    let mut y = top + 1 + choices.actions.len() as i32;
    y += i32::from(y + 4 < canvas.height());
    let line = (!choices.line.is_empty()).then(|| format!("Line: {} to act.", choices.line));
    for note in [format!("{}. EV is the gain over folding.", choices.method)]
        .into_iter()
        .chain(line)
    {
        let rows = wrap(&note, width).len() as i32;
        if rows <= canvas.height() - y {
            canvas.paragraph(y, &note, theme.muted());
        }
        y += rows;
    }
}
