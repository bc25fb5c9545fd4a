//! How the range editor looks.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Colouring, Editor};
use crate::cards::{Combo, HandClass};
use crate::game::Holding;
use crate::report::{Cells, Table, fill, left, right};
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length, wrap};
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::cursor::{Targets, window};
use crate::tui::widgets::grid::{self, Cell, HeatScale, SIDE};
use crate::tui::widgets::{cards, combos, makeup, percent};

const LIST_WIDTH: i32 = 24;
/// Twelve combos, a heading and the border.
const LIST_ROWS: i32 = 15;

impl Editor {
    pub(super) fn draw_editor(&mut self, canvas: Canvas) {
        let cell = grid::cell_size(canvas.width() - LIST_WIDTH - 4, canvas.height() - 7);
        let heights = [length(SIDE * cell.1 + 2), FILL];
        let [main, side] = canvas.columns([length(SIDE * cell.0 + 4), FILL]);
        let [hands, under_hands] = main.rows(heights);
        self.draw_grid(hands);

        // With room to spare, the side takes the whole height, for what the range makes.
        let is_roomy = side.width() >= 34 && side.height() >= LIST_ROWS + 12;
        if is_roomy && let Some((_, made)) = self.on_the_board() {
            let [list, made_hands] = side.rows([length(LIST_ROWS), FILL]);
            self.draw_combos(list);
            makeup::draw(made_hands.boxed("Hands"), self.name(), &made);
            self.draw_summary(under_hands.boxed(""));
        } else {
            self.draw_combos(side.rows(heights)[0]);
            self.draw_summary(canvas.rows(heights)[1].boxed(""));
        }
    }

    fn name(&self) -> &str {
        &self.spot.players[self.player].name
    }

    fn draw_grid(&mut self, canvas: Canvas) {
        let shown = match self.colouring {
            Colouring::Weights => "range",
            Colouring::HeatOfRange => "equity in range",
            Colouring::HeatOfAll => "equity of all",
        };
        let equities = || HandClass::all().filter_map(|class| self.heat(class));
        let scale = HeatScale::spanning(equities());
        let inside = canvas.boxed(&format!("{} · {shown}", self.name()));
        if equities().next().is_some() {
            canvas.bottom_border().right(scale.legend(canvas.theme));
        }
        let cells = grid::grid(inside, |class| self.cell(class, canvas.theme, scale));
        self.targets = Targets::default();
        self.targets.extend(cells, |class| (class, None));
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
        let shows_weights = self.colouring == Colouring::Weights || self.strengths.is_none();
        let mut cell = match self.heat(class) {
            Some(equity) => Cell::heat(theme, equity, scale),
            None if weight > 0. && shows_weights => Cell::weight(theme, weight),
            None if class.is_pair() => Cell::plain(PLAIN),
            None => Cell::plain(theme.muted()),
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

    fn draw_combos(&mut self, canvas: Canvas) {
        let list = canvas.boxed(&self.cursor.to_string());
        let all: Vec<_> = self.cursor.combos().collect();
        let at = all.iter().position(|&combo| Some(combo) == self.combo);
        let mut rows = Vec::new();
        for (y, &combo) in (1..).zip(&all[window(at.unwrap_or(0), all.len(), list.height() - 1)]) {
            self.targets.add(list.row(y), (self.cursor, Some(combo)));
            rows.push(self.combo_row(combo, list.theme));
        }
        let holding = fill("").width(8).only_if(list.width() >= 30);
        let columns = [left(""), right("weight"), right("equity").width(7), holding];
        list.table(&Table::of(columns, rows));
    }

    /// Its cards, its weight, and as far as they are known its equity and what it holds.
    fn combo_row(&self, combo: Combo, theme: Theme) -> Cells {
        let weight = self.range.weight(combo);
        let style = match weight > 0. {
            _ if self.combo == Some(combo) => theme.selected(),
            true => BOLD,
            false => theme.muted(),
        };
        let weight = Span::styled(format!("{:>5.0}%", 100. * weight), style);
        let mut row = cells![cards::inline(theme, combo.cards()), weight];
        if let Some((strengths, deal)) = self.strengths.as_ref().zip(self.deal.as_ref()) {
            row.extend(match strengths.combo(combo).map(percent) {
                None => cells![theme.dim("blocked")],
                Some(equity) if deal.board.len() < 3 => cells![equity],
                Some(equity) => cells![equity, theme.dim(Holding::new(combo, deal.board_set()))],
            });
        }
        row
    }

    /// The slider, the totals and the range as text.
    fn draw_summary(&mut self, canvas: Canvas) {
        let (theme, share) = (canvas.theme, self.range.percent());
        let [label, slider, figure] = canvas.row(0).columns([length(4), FILL, length(8)]);
        let last = (slider.width() - 1).max(0) as usize;
        let knob = ((share / 100. * last as f64).round() as usize).min(last);
        let passed = Span::styled("━".repeat(knob) + "●", theme.accent());
        label.line(theme.dim("Top"));
        let left = theme.tint(Colour::LINE, "─".repeat(last - knob));
        slider.line(spans![passed, left]);
        figure.right(percent(share).bold());
        self.slider = slider.area;

        let brush = theme.dim(format!(" brush {:.0}%", 100. * self.brush));
        let count = format!("{} combos", combos(self.range.combos()));
        let mut totals = canvas.row(1).right(brush).line(count.bold());
        if let Some(strengths) = &self.strengths
            && let Some(equity) = strengths.weighted(self.range.iter())
        {
            let about = if strengths.exact { "" } else { "about " };
            totals = totals.line(format!("   equity {about}{equity:.1}%").bold());
        }
        if let Some(deal) = self.deal.as_ref().filter(|deal| !deal.board.is_empty()) {
            let board = cards::inline(theme, deal.board.iter().copied());
            totals.line(spans![theme.dim(" on "), board]);
        }

        let text = match self.range.is_empty() {
            true => "empty: paint hands, or press + for the best ones".to_owned(),
            false => self.range.to_string(),
        };
        // The last row takes all that is left, so that an ellipsis shows if it is cut.
        let mut lines = wrap(&text, canvas.width());
        let rest = lines.split_off(((canvas.height() - 3).max(0) as usize).min(lines.len()));
        for (y, line) in (2..).zip(lines.into_iter().chain([rest.concat()])) {
            canvas.row(y).line(line);
        }
    }
}
