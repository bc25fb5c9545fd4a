//! The fields of the spot, with each player's result beside their hand.

use ratatui::style::Style;
use ratatui::text::Span;

use super::{Calculator, Mode, Target};
use crate::cards::Card;
use crate::equity::Method;
use crate::study::Field;
use crate::text::{grouped, roughly};
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length, width};
use crate::tui::theme::Colour;
use crate::tui::widgets::bar::bar;
use crate::tui::widgets::cursor::window;
use crate::tui::widgets::{cards, combos};

/// The rows that the form takes besides the players': its border, the cards and the money.
pub const OTHER_ROWS: i32 = 4;

fn name_width(row: Canvas) -> i32 {
    match row.width() {
        ..60 => 5,
        60..100 => 9,
        _ => 12,
    }
}

/// A player's row: the field, its combos, the bar, the wins, the ties, the equity and its error.
fn player_columns(row: Canvas) -> [Canvas; 7] {
    let part = if row.width() >= 70 { 7 } else { 0 };
    let room = row.width() - name_width(row) - 2 * part - 18;
    let combos = if room >= 60 { 12 } else { 0 };
    let bar = match room {
        24.. => ((room - combos) * 9 + 19) / 20,
        _ => 0,
    };
    let [combos, bar, part, equity, error] = [combos, bar, part, 8, 7].map(length);
    row.columns([FILL, combos, bar, part, part, equity, error])
}

impl Calculator {
    pub(super) fn draw_form(&mut self, canvas: Canvas) {
        let (theme, count) = (canvas.theme, self.spot.players.len());
        let shown = window(self.player, count, canvas.height() - OTHER_ROWS);
        let mut title = "Spot".to_owned();
        if self.spot.spanish {
            title += " · es";
        }
        if shown.len() < count {
            title += &format!(" · players {}-{} of {count}", shown.start + 1, shown.end);
        }
        let inside = canvas.boxed(&title);
        // A heading's last space is one column further right than its figures end.
        let [.., wins, ties, equity, _] = player_columns(canvas.part(3, 0, inside.width(), 1));
        if wins.width() > 0 {
            wins.right(theme.dim(" win "));
            ties.right(theme.dim(" tie "));
            equity.right(theme.dim(" equity "));
        }
        let [players, cards, money] = inside.rows([FILL, length(1), length(1)]);
        for (y, player) in (0..).zip(shown) {
            self.draw_player(players.row(y), player);
        }

        let (name, half) = (name_width(inside), (inside.width() / 2).min(46));
        let [board, dead] = cards.part(0, 0, half + 40, 1).columns([length(half), FILL]);
        let [left, right] = money.part(0, 0, half + 45, 1).columns([length(half), FILL]);
        let [pot, call] = left.columns([length((half + name) / 2 - 3), FILL]);
        let [stack, budget] = right.columns([length(17), FILL]);
        self.draw_labelled(board, Field::Board, "Board", name);
        self.draw_labelled(dead, Field::Dead, "Dead", 4);
        self.draw_labelled(pot, Field::Pot, "Pot", name);
        self.draw_labelled(call, Field::ToCall, "Call", 4);
        self.draw_labelled(stack, Field::Stack, "Stack", 5);
        self.draw_labelled(budget, Field::Budget, "Budget", 6);
        self.draw_line(canvas);
    }

    /// The line is on the lower border, and takes all of it when it needs the room.
    fn draw_line(&mut self, canvas: Canvas) {
        let (status, whole) = (self.status(), canvas.width() - 3);
        let room = match width(&self.spot.line).max(1) + 9 {
            _ if self.focus == Field::Line && matches!(self.mode, Mode::Typing(_)) => whole,
            room => room.min(whole),
        };
        if room + width(&status) < whole {
            canvas.bottom_border().right(canvas.theme.dim(status));
        }
        let place = canvas.part(1, canvas.height() - 1, room, 1);
        place.fill(Style::reset());
        self.draw_labelled(place, Field::Line, "Line", 4);
    }

    fn draw_labelled(&mut self, place: Canvas, field: Field, label: &str, label_width: i32) {
        let style = match field {
            _ if self.figures.mistake(field).is_some() => place.theme.fg(Colour::BAD).bold(),
            _ if field == self.focus => place.theme.accent(),
            _ => place.theme.muted(),
        };
        self.draw_field(place, field, Span::styled(label, style), label_width);
    }

    fn draw_player(&mut self, row: Canvas, player: usize) {
        let (theme, colour) = (row.theme, row.theme.fg(Colour::player(player)));
        let [field, count, chances, wins, ties, equity, error] = player_columns(row);
        let style = if player == self.player { BOLD } else { PLAIN };
        let name = Span::styled(self.spot.players[player].name.clone(), style.patch(colour));
        self.targets.add(row, Target::Field(Field::Player(player)));
        self.draw_field(field, Field::Player(player), name, name_width(row));

        let figures = &self.figures;
        if let Some(deal) = &figures.checked.deal
            && deal.hand(player).is_none()
        {
            count.right(theme.dim(format!("{} combos ", combos(deal.ranges[player].combos()))));
        }
        let Some(report) = &figures.report else {
            return;
        };
        let result = report.players[player];
        let live = |style: Style| match figures.outdated {
            true => theme.muted(),
            false => style,
        };
        bar(chances, result.win, result.tie, live(colour));
        wins.right(Span::styled(format!("{:.2}", result.win), live(PLAIN)));
        ties.right(Span::styled(format!("{:.2}", result.tie), live(PLAIN)));
        equity.right(Span::styled(format!("{:.2}%", result.equity), live(BOLD)));
        error.line(theme.dim(match report.method {
            _ if figures.outdated => String::new(),
            Method::Exact => " exact".to_owned(),
            _ if result.std_error < 0.0095 => format!(" ±{:.3}", result.std_error),
            _ => format!(" ±{:.2}", result.std_error),
        }));
    }

    fn draw_field(&mut self, place: Canvas, field: Field, label: Span, label_width: i32) {
        let theme = place.theme;
        let (focused, wrong) = (field == self.focus, self.figures.mistake(field).is_some());
        self.targets.add(place, Target::Field(field));
        place.part(2, 0, label_width, 1).line(label);
        if focused {
            place.line(Span::styled("▸", theme.accent()));
        }
        let value = place.indent(label_width + 2).inset(1, 0);
        match &self.mode {
            Mode::Typing(text) if focused && wrong => {
                return text.draw(value, theme.fg(Colour::WARN).bold());
            }
            Mode::Typing(text) if focused => return text.draw(value, BOLD),
            _ if wrong => _ = place.line(Span::styled("✗", theme.fg(Colour::BAD).bold())),
            _ => {}
        }

        let text = self.spot.text(field).trim();
        let fits = |cards: &Vec<_>| (1..=(value.width() as usize + 1) / 3).contains(&cards.len());
        let style = match (focused, wrong) {
            (true, true) => theme.on(Colour::WHITE, Colour::BAD).bold(),
            (true, false) => theme.selected(),
            (false, true) => theme.fg(Colour::BAD).underlined(),
            _ if text.is_empty() => theme.muted(),
            _ if let Some(known) = self.cards_in(field).filter(fits) => {
                value.line(cards::inline(theme, known));
                return;
            }
            _ => PLAIN,
        };
        if focused {
            value.fill(style);
        }
        let text = match (text, field) {
            ("", Field::Player(_)) => "random",
            ("", Field::Budget) => "auto",
            ("", _) => "–",
            _ => text,
        };
        value.line(Span::styled(text, style));
    }

    fn cards_in(&self, field: Field) -> Option<Vec<Card>> {
        let deal = self.figures.checked.deal.as_ref()?;
        match field {
            Field::Player(player) => Some(deal.hand(player)?.cards().to_vec()),
            Field::Board => Some(deal.board.clone()),
            Field::Dead => Some(deal.dead_set().iter().collect()),
            _ => None,
        }
    }

    /// How the equities were reached, or how far the run has come.
    fn status(&self) -> String {
        let figures = &self.figures;
        let Some(report) = figures.report.as_ref().filter(|_| !figures.outdated) else {
            return String::new();
        };
        let time = grouped(report.elapsed.as_millis().max(1) as u64);
        match (&figures.running, report.method) {
            (None, Method::Exact) => format!(" every deal counted in {time} ms "),
            (None, _) => format!(" {} deals sampled in {time} ms ", grouped(report.trials)),
            (Some(running), _) => {
                let verb = match running.method {
                    Method::Exact => "enumerating",
                    _ => "sampling",
                };
                let left = match running.remaining.map(|left| left.as_secs_f64()) {
                    Some(seconds @ 1.0..) => format!(", {} left", roughly(seconds)),
                    _ => String::new(),
                };
                format!(" {verb} {:.0}%{left} ", 100. * running.fraction)
            }
        }
    }
}
