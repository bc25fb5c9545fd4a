//! Sharing the window between the form and as many panes as fit.

use ratatui::style::Stylize;
use ratatui::text::Span;
use strum::VariantArray;

use super::form::OTHER_ROWS;
use super::{Calculator, Pane, Target};
use crate::tui::canvas::{Canvas, FILL, length};
use crate::tui::theme::Colour;
use crate::tui::widgets::tabs;

/// The least size at which a pane sits beside or above another.
const PANE: (i32, i32) = (57, 15);

impl Calculator {
    pub(super) fn draw_layout(&mut self, canvas: Canvas) {
        if self.zoomed {
            return self.draw_alone(canvas);
        }
        // Players give way to a pane's rows, except to the table, which can shrink.
        let pane_rows = if self.pane == Pane::Table { 6 } else { 11 };
        let room = (canvas.height() - OTHER_ROWS - pane_rows).max(2);
        let players = room.min(self.spot.players.len() as i32);
        let [form, panes] = canvas.rows([length(players + OTHER_ROWS), FILL]);
        self.draw_form(form);

        let across = (panes.width() / PANE.0).clamp(1, 3);
        let down = (panes.height() / PANE.1).clamp(1, 3);
        match panes.tiles(across, down.min(Pane::VARIANTS.len() as i32 / across))[..] {
            [_] => self.draw_alone(panes),
            ref places => self.draw_several(panes, places),
        }
    }

    fn draw_alone(&mut self, canvas: Canvas) {
        self.draw_pane(self.pane, canvas.boxed(""));
        let rest = self.draw_tabs(canvas.top_border(), Pane::VARIANTS);
        if self.pane != Pane::Table {
            let name = format!(" {} ", self.spot.players[self.player].name);
            let name = canvas.theme.tint(Colour::player(self.player), name);
            rest.indent(1).right(name.bold());
        }
    }

    fn draw_several(&mut self, canvas: Canvas, places: &[Canvas]) {
        // Panes keep their places for as long as the chosen one is among those on show.
        let first = (self.pane as usize).saturating_sub(places.len() - 1);
        let mut hidden = Pane::VARIANTS.to_vec();
        for (pane, &place) in hidden.drain(first..first + places.len()).zip(places) {
            let title = self.title(pane);
            self.draw_pane(pane, place.boxed(&title));
            self.targets.add(place, Target::Pane(pane));
            if pane == self.pane {
                let title = Span::styled(format!(" {title} "), canvas.theme.selected());
                place.top_border().line(title);
            }
        }
        self.draw_tabs(canvas.bottom_border(), &hidden);
    }

    /// Names `panes` along a border, and returns the rest of it.
    fn draw_tabs<'a>(&mut self, border: Canvas<'a>, panes: &[Pane]) -> Canvas<'a> {
        let names = panes.iter().map(|&pane| (pane, pane.to_string()));
        let (places, rest) = tabs::views(border, names, self.pane);
        self.targets.extend(places, Target::Pane);
        rest
    }
}
