//! How the range editor looks.

use super::{Colouring, Editor};
use crate::cards::HandClass;
use crate::game::Holding;
use crate::tui::canvas::{BOLD, Canvas, PLAIN, wrap};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widgets::grid::{self, Cell, HeatScale, SIDE};
use crate::tui::widgets::{cards, combos, makeup, window};

/// The least width of the list of combos.
const LIST_WIDTH: i32 = 24;
/// Twelve combos, a heading and the border.
const LIST_ROWS: i32 = 15;

impl Editor {
    pub(super) fn draw_editor(&mut self, canvas: &mut Canvas) {
        let (width, height) = (canvas.width(), canvas.height());
        let (cell_width, cell_height) = grid::cell_size(width - LIST_WIDTH - 4, height - 7);
        let (grid_width, grid_height) = (SIDE * cell_width + 4, SIDE * cell_height + 2);

        let scale = HeatScale::spanning(HandClass::all().filter_map(|class| self.heat(class)));
        let shown = match self.colouring {
            Colouring::Weights => "range",
            Colouring::HeatOfRange => "equity in range",
            Colouring::HeatOfAll => "equity of all",
        };
        let title = format!("{} · {shown}", self.name);
        let theme = canvas.theme;
        let inside = &mut canvas.boxed(&title, 0, 0, grid_width, grid_height);
        self.cells = grid::grid(inside, |class| self.cell(class, theme, scale));
        if HandClass::all().any(|class| self.heat(class).is_some()) {
            scale.legend(canvas, grid_width - 2, grid_height - 1);
        }
        // With room to spare, the side takes the whole height, for what the range makes.
        let side = width - grid_width;
        let made = self
            .on_the_board()
            .filter(|_| side >= 34 && height >= LIST_ROWS + 12);
        let list_rows = if made.is_some() {
            LIST_ROWS
        } else {
            grid_height
        };
        let title = self.cursor.to_string();
        self.draw_combos(&mut canvas.boxed(&title, grid_width, 0, side, list_rows));
        if let Some((_, made)) = &made {
            let hands = &mut canvas.boxed("Hands", grid_width, list_rows, side, height - list_rows);
            makeup::draw(hands, &self.name, made);
        }
        let summary = if made.is_some() { grid_width } else { width };
        self.draw_summary(&mut canvas.boxed("", 0, grid_height, summary, height - grid_height));
    }

    /// The equity that colours `class`, if any does.
    fn heat(&self, class: HandClass) -> Option<f64> {
        let strengths = self.strengths.as_ref()?;
        match self.colouring {
            Colouring::Weights => None,
            Colouring::HeatOfAll => strengths.class(class),
            Colouring::HeatOfRange => {
                strengths.weighted(class.combos().map(|c| (c, self.range.weight(c))))
            }
        }
    }

    fn cell(&self, class: HandClass, theme: Theme, scale: HeatScale) -> Cell {
        let weight = self.range.share(class);
        let mut cell = match self.heat(class) {
            Some(equity) => Cell::heat(theme, equity, scale),
            None if weight == 0.
                || self.colouring != Colouring::Weights && self.strengths.is_some() =>
            {
                Cell::plain(if class.is_pair() {
                    PLAIN
                } else {
                    theme.muted()
                })
            }
            None => Cell::weight(theme, weight),
        };
        if self.colouring == Colouring::HeatOfAll && weight > 0. {
            cell.style = cell.style.bold().underlined();
        }
        if class == self.cursor {
            cell.mark = if weight > 0. { '◀' } else { '◁' };
            cell.style = match theme {
                Theme::Mono => cell.style.bold().underlined(),
                _ => theme.selected(),
            };
        }
        cell
    }

    /// The combos of the hand under the cursor, with their weight, equity and holding.
    fn draw_combos(&mut self, list: &mut Canvas) {
        let (theme, width) = (list.theme, list.width());
        list.right(12, 0, "weight", theme.muted());
        list.right(20, 0, "equity", theme.muted());
        let all: Vec<_> = self.cursor.combos().collect();
        let at = all
            .iter()
            .position(|&combo| Some(combo) == self.combo)
            .unwrap_or(0);
        self.combos.clear();
        for (y, &combo) in (1..).zip(&all[window(at, all.len(), list.height() - 1)]) {
            self.combos.add(list.rect(0, y, width, 1), combo);
            let weight = self.range.weight(combo);
            cards::inline(list, 0, y, combo.cards());
            let style = match weight > 0. {
                _ if self.combo == Some(combo) => theme.selected(),
                true => BOLD,
                false => theme.muted(),
            };
            list.right(12, y, &format!("{:>5.0}%", 100. * weight), style);
            let Some((strengths, deal)) = self.strengths.as_ref().zip(self.deal.as_ref()) else {
                continue;
            };
            let Some(equity) = strengths.combo(combo) else {
                list.right(20, y, "blocked", theme.muted());
                continue;
            };
            list.right(20, y, &format!("{equity:.1}%"), PLAIN);
            if deal.board.len() >= 3 && width >= 30 {
                list.fit(
                    22,
                    y,
                    width,
                    &Holding::new(combo, deal.board_set()).to_string(),
                    theme.muted(),
                );
            }
        }
    }

    /// The slider, the totals and the range as text.
    fn draw_summary(&mut self, canvas: &mut Canvas) {
        let (theme, width, percent) = (canvas.theme, canvas.width(), self.range.percent());
        let (x, length) = (4, width - 12);
        canvas.text(0, 0, "Top", theme.muted());
        self.slider = canvas.rect(x, 0, length, 1);
        let knob = (percent / 100. * f64::from(length - 1)).round() as i32;
        for at in 0..length {
            let (symbol, style) = match at.cmp(&knob) {
                std::cmp::Ordering::Less => ("━", theme.accent()),
                std::cmp::Ordering::Equal => ("●", theme.accent()),
                std::cmp::Ordering::Greater => ("─", theme.ink(Ink::LINE)),
            };
            canvas.text(x + at, 0, symbol, style);
        }
        canvas.right(width, 0, &format!("{percent:.1}%"), BOLD);

        let mut x = canvas.text(
            0,
            1,
            &format!("{} combos", combos(self.range.combos())),
            BOLD,
        );
        if let Some(strengths) = &self.strengths
            && let Some(equity) = strengths.weighted(self.range.iter())
        {
            let about = if strengths.exact { "" } else { "about " };
            x = canvas.text(x + 3, 1, &format!("equity {about}{equity:.1}%"), BOLD);
        }
        if let Some(deal) = self.deal.as_ref().filter(|deal| !deal.board.is_empty()) {
            x = canvas.text(x + 1, 1, "on", theme.muted());
            cards::inline(canvas, x + 1, 1, deal.board.iter().copied());
        }
        canvas.right(
            width,
            1,
            &format!(" brush {:.0}%", 100. * self.brush),
            theme.muted(),
        );

        let text = match self.range.is_empty() {
            true => "empty: paint hands, or press + for the best ones".to_owned(),
            false => self.range.to_string(),
        };
        let lines = wrap(&text, width);
        let last = (canvas.height() - 3).clamp(0, lines.len() as i32 - 1) as usize;
        for (y, line) in (2..).zip(&lines[..last]) {
            canvas.text(0, y, line, PLAIN);
        }
        canvas.fit(0, 2 + last as i32, width, &lines[last..].concat(), PLAIN);
    }
}
