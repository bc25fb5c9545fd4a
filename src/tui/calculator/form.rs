//! The fields of the spot, with each player's result beside their hand.

use ratatui::style::Style;

use super::{Calculator, Mode, Target};
use crate::equity::Method;
use crate::study::Field;
use crate::text::grouped;
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::theme::Ink;
use crate::tui::widgets::bar::bar;
use crate::tui::widgets::{cards, combos, window};

/// The rows that the form takes besides the players': its border, the cards and the money.
pub const OTHER_ROWS: i32 = 4;

impl Calculator {
    pub(super) fn draw_form(&mut self, canvas: &mut Canvas) {
        let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
        let shown = window(self.player, self.spot.players.len(), height - OTHER_ROWS);
        let mut title = if self.spot.spanish {
            "Spot · es"
        } else {
            "Spot"
        }
        .to_owned();
        if shown.len() < self.spot.players.len() {
            title += &format!(
                " · players {}-{} of {}",
                shown.start + 1,
                shown.end,
                self.spot.players.len()
            );
        }
        let inside = &mut canvas.boxed(&title, 0, 0, width, height);
        let (columns, rows) = (inside.width(), shown.len() as i32);
        for (y, player) in (0..).zip(shown) {
            self.draw_player(&mut inside.part(0, y, columns, 1), player);
        }
        let name_width = name_width(columns);
        let half = (columns / 2).min(46);
        let quarter = (half - name_width - 2) / 2;
        let money = name_width + 2 + quarter;
        for (field, label, x, y, label_width, end) in [
            (Field::Board, "Board", 0, 0, name_width, half),
            (Field::Dead, "Dead", half, 0, 4, columns.min(half + 40)),
            (Field::Pot, "Pot", 0, 1, name_width, money - 4),
            (Field::ToCall, "Call", money - 4, 1, 4, half),
            (Field::Stack, "Stack", half, 1, 5, half + 17),
            (
                Field::Budget,
                "Budget",
                half + 17,
                1,
                6,
                columns.min(half + 45),
            ),
        ] {
            let cell = &mut inside.part(x, rows + y, end - x - 1, 1);
            cell.fit(
                2,
                0,
                label_width,
                label,
                self.label_style(field, theme.muted(), cell),
            );
            self.draw_field(cell, field, label_width + 3, end - x - label_width - 4);
        }

        if columns >= 70 {
            for (end, heading) in [(22, " win "), (15, " tie "), (7, " equity ")] {
                canvas.right(width - 1 - end, 0, heading, theme.muted());
            }
        }
        // The line is on the lower border, and takes all of it when it needs the room.
        let status = self.status();
        let mut room = self.spot.line.chars().count().max(1) as i32 + 9;
        if self.focus == Field::Line && matches!(self.mode, Mode::Typing(_)) {
            room = width - 3;
        } else if room + status.len() as i32 + 4 > width {
            room = room.min(width - 3);
        } else {
            canvas.right(width - 2, height - 1, &status, theme.muted());
        }
        let cell = &mut canvas.part(1, height - 1, room, 1);
        cell.text(0, 0, &" ".repeat(room as usize), PLAIN);
        cell.text(
            2,
            0,
            "Line",
            self.label_style(Field::Line, theme.muted(), cell),
        );
        self.draw_field(cell, Field::Line, 7, room - 8);
    }

    fn label_style(&self, field: Field, usual: Style, canvas: &Canvas) -> Style {
        match field {
            _ if self.figures.mistake(field).is_some() => canvas.theme.ink(Ink::BAD).bold(),
            _ if field == self.focus => canvas.theme.accent(),
            _ => usual,
        }
    }

    fn draw_player(&mut self, row: &mut Canvas, player: usize) {
        let (theme, columns, field) = (row.theme, row.width(), Field::Player(player));
        let ink = theme.ink(Ink::player(player));
        let name_width = name_width(columns);
        let name_style = if player == self.player {
            ink.bold()
        } else {
            ink
        };
        row.fit(
            2,
            0,
            name_width,
            &self.spot.players[player].name,
            name_style,
        );

        let figures_width = if columns >= 70 { 29 } else { 15 };
        let room = columns - name_width - 3 - figures_width;
        let count_width = if room >= 60 { 12 } else { 0 };
        let text_width = if room >= 24 {
            (room - count_width) * 11 / 20
        } else {
            room
        };
        self.draw_field(row, field, name_width + 3, text_width - 1);

        let (figures, bar_x) = (&self.figures, name_width + 3 + text_width + count_width);
        if let Some(deal) = figures
            .checked
            .deal
            .as_ref()
            .filter(|deal| count_width > 0 && deal.hand(player).is_none())
        {
            let count = format!("{} combos", combos(deal.ranges[player].combos()));
            row.right(bar_x - 1, 0, &count, theme.muted());
        }
        let Some(report) = &figures.report else {
            return;
        };
        let result = report.players[player];
        let live = |style: Style| {
            if figures.is_current() {
                style
            } else {
                theme.muted()
            }
        };
        bar(
            &mut row.part(bar_x, 0, columns - figures_width - bar_x, 1),
            result.win,
            result.tie,
            live(ink),
        );
        if columns >= 70 {
            row.right(columns - 22, 0, &format!("{:.2}", result.win), live(PLAIN));
            row.right(columns - 15, 0, &format!("{:.2}", result.tie), live(PLAIN));
        }
        row.right(
            columns - 7,
            0,
            &format!("{:.2}%", result.equity),
            live(BOLD),
        );
        let error = match report.method {
            _ if !figures.is_current() => String::new(),
            Method::Exact => "exact".to_owned(),
            _ if result.std_error < 0.0095 => format!("±{:.3}", result.std_error),
            _ => format!("±{:.2}", result.std_error),
        };
        row.text(columns - 6, 0, &error, theme.muted());
    }

    /// Draws the field's marker in the first column, and its text at `x`.
    fn draw_field(&mut self, row: &mut Canvas, field: Field, x: i32, width: i32) {
        let theme = row.theme;
        let (focused, wrong) = (field == self.focus, self.figures.mistake(field).is_some());
        self.targets
            .add(row.rect(0, 0, row.width(), 1), Target::Field(field));
        let typing = match &self.mode {
            Mode::Typing(input) if focused => Some(input),
            _ => None,
        };
        if wrong && typing.is_none() {
            row.text(0, 0, "✗", theme.ink(Ink::BAD).bold());
        } else if focused {
            row.text(0, 0, "▸", theme.accent());
        }
        let place = &mut row.part(x, 0, width, 1);
        if let Some(input) = typing {
            return input.draw(
                place,
                if wrong {
                    theme.ink(Ink::WARN).bold()
                } else {
                    BOLD
                },
            );
        }

        let text = self.spot.text(field).trim();
        let known = self
            .figures
            .checked
            .deal
            .as_ref()
            .and_then(|deal| match field {
                Field::Player(player) => deal.hand(player).map(|hand| hand.cards().to_vec()),
                Field::Board => Some(deal.board.clone()),
                Field::Dead => Some(deal.dead_set().iter().collect()),
                _ => None,
            });
        let fits = |cards: &Vec<_>| (1..=(width as usize + 1) / 3).contains(&cards.len());
        let style = match (focused, wrong) {
            (true, true) => theme.on(Ink::WHITE, Ink::BAD).bold(),
            (true, false) => theme.selected(),
            (false, true) => theme.ink(Ink::BAD).underlined(),
            (false, false) if text.is_empty() => theme.muted(),
            (false, false) => match known.filter(fits) {
                Some(known) => {
                    cards::inline(place, 0, 0, known);
                    return;
                }
                None => PLAIN,
            },
        };
        if focused {
            place.fill(style);
        }
        let blank = match field {
            Field::Player(_) => "random",
            Field::Budget => "auto",
            _ => "–",
        };
        place.fit(
            0,
            0,
            width,
            if text.is_empty() { blank } else { text },
            style,
        );
    }

    /// How the equities were reached, or how far the run has come.
    fn status(&self) -> String {
        let figures = &self.figures;
        let Some(report) = figures.report.as_ref().filter(|_| figures.is_current()) else {
            return String::new();
        };
        let work = match (&figures.running, report.method) {
            (Some(running), _) => {
                let verb = if running.method == Method::Exact {
                    "enumerating"
                } else {
                    "sampling"
                };
                let left = running.remaining.map_or(0, |left| left.as_secs());
                let left = match left {
                    0 => String::new(),
                    1..120 => format!(", {left} s left"),
                    120..7200 => format!(", {} min left", left / 60),
                    7200..360_000 => format!(", {} h left", left / 3600),
                    _ => ", days left".to_owned(),
                };
                return format!(" {verb} {:.0}%{left} ", 100. * running.fraction);
            }
            (None, Method::Exact) => "every deal counted".to_owned(),
            (None, _) => format!("{} deals sampled", grouped(report.trials)),
        };
        format!(
            " {work} in {} ms ",
            grouped(report.elapsed.as_millis().max(1) as u64)
        )
    }
}

fn name_width(columns: i32) -> i32 {
    match columns {
        ..60 => 5,
        60..100 => 9,
        _ => 12,
    }
}
