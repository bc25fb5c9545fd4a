//! Sharing the window between the form and as many panes as fit.

use super::form::OTHER_ROWS;
use super::pane::Pane;
use super::views::View;
use super::{Calculator, Target};
use crate::tui::canvas::{Canvas, width};
use crate::tui::theme::Ink;

/// The least size at which a pane sits beside or above another.
const PANE: (i32, i32) = (57, 15);

impl Calculator {
    pub(super) fn draw_layout(&mut self, canvas: &mut Canvas) {
        let (columns, rows) = (canvas.width(), canvas.height());
        // Players give way to a pane's rows, except to the table, which can shrink.
        let pane_rows = if self.pane == Pane::Table { 6 } else { 11 };
        let players = (self.spot.players.len() as i32).min((rows - OTHER_ROWS - pane_rows).max(2));
        let top = if self.zoomed { 0 } else { players + OTHER_ROWS };
        if !self.zoomed {
            self.draw_form(&mut canvas.part(0, 0, columns, top));
        }

        let (across, down) = match self.zoomed {
            true => (1, 1),
            false => (
                (columns / PANE.0).clamp(1, 3),
                ((rows - top) / PANE.1).clamp(1, 3),
            ),
        };
        let down = down.min(Pane::ALL.len() as i32 / across);
        let count = (across * down) as usize;
        // Panes keep their places for as long as the chosen one is among those on show.
        let first = self.pane.index().saturating_sub(count - 1);
        for (slot, &pane) in (0..).zip(&Pane::ALL[first..first + count]) {
            let edge = |length: i32, parts: i32, part: i32| length * part / parts;
            let [x, right] = [0, 1].map(|next| edge(columns, across, slot % across + next));
            let [y, bottom] = [0, 1].map(|next| top + edge(rows - top, down, slot / across + next));
            let view = View {
                spot: &self.spot,
                figures: &self.figures,
            };
            let title = if count == 1 {
                String::new()
            } else {
                view.title(pane)
            };
            view.draw(pane, &mut canvas.boxed(&title, x, y, right - x, bottom - y));
            if count == 1 {
                continue;
            }
            self.targets
                .add(canvas.rect(x, y, right - x, bottom - y), Target::Pane(pane));
            if pane == self.pane {
                canvas.fit(
                    x + 2,
                    y,
                    right - x - 4,
                    &format!(" {title} "),
                    canvas.theme.selected(),
                );
            }
        }
        if count == 1 {
            self.draw_tabs(canvas, top, &Pane::ALL);
        } else {
            let hidden = [&Pane::ALL[..first], &Pane::ALL[first + count..]].concat();
            self.draw_tabs(canvas, rows - 1, &hidden);
        }
    }

    /// Names `panes` along a border.
    fn draw_tabs(&mut self, canvas: &mut Canvas, y: i32, panes: &[Pane]) {
        let theme = canvas.theme;
        let needed: i32 = panes.iter().map(|pane| width(pane.name()) + 2).sum();
        let fits = needed + 4 <= canvas.width();
        let mut x = 2;
        for &pane in panes.iter().filter(|&&pane| fits || pane == self.pane) {
            let style = if pane == self.pane {
                theme.selected()
            } else {
                theme.muted()
            };
            let end = canvas.text(x, y, &format!(" {} ", pane.name()), style);
            self.targets
                .add(canvas.rect(x, y, end - x, 1), Target::Pane(pane));
            x = end;
        }
        if panes.len() == Pane::ALL.len() && self.pane != Pane::Table {
            let name = format!(" {} ", self.spot.players[self.player].name);
            let start = (canvas.width() - 2 - width(&name)).max(x + 1);
            let style = theme.ink(Ink::player(self.player)).bold();
            canvas.fit(start, y, canvas.width() - 2 - start, &name, style);
        }
    }
}
