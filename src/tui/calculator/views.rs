//! The panes under the form: the table, and the analysis of one player's equity.

use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::GraphType;

use super::{Calculator, Pane, advice, next_card};
use crate::cards::HandClass;
use crate::eval::evaluate;
use crate::game::Holding;
use crate::report::analysis::quarters;
use crate::report::{Graph, Series};
use crate::study::{Deal, Makeup, Strengths};
use crate::tui::canvas::{Canvas, FILL, length};
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::cards::{self, Face};
use crate::tui::widgets::felt::{Felt, FeltSeat};
use crate::tui::widgets::grid::{self, Cell, HeatScale};
use crate::tui::widgets::{makeup, percent, preflop};

impl Calculator {
    fn name(&self, player: usize) -> &str {
        &self.spot.players[player].name
    }

    pub(super) fn title(&self, pane: Pane) -> String {
        let name = self.name(self.figures.player);
        match pane {
            Pane::Table | Pane::Distribution => pane.to_string(),
            Pane::HeatMap if self.figures.analysis.chart.is_some() => format!("Chart · {name}"),
            _ => format!("{pane} · {name}"),
        }
    }

    pub(super) fn draw_pane(&self, pane: Pane, canvas: Canvas) {
        const NO_FLOP: &str = "Outs need a flop. Space deals one, and b lets you type one.";
        const RIVER: &str = "No card is to come. u takes back a dealt river.";
        const NO_TURN: &str = "For advice, press i and type the hand so far, such as: co r2.5 bb c. \
            Or press p and type the pot and what a call costs.";
        let (figures, analysis) = (&self.figures, &self.figures.analysis);
        let Some(deal) = figures.deal.as_ref().filter(|_| figures.refusal.is_none()) else {
            return canvas.notice("Put the marked field right to see this.");
        };
        match pane {
            Pane::Table => self.felt(deal).draw(canvas),
            _ if figures.checked.deal.is_none() => canvas.notice("Waiting for the marked field."),
            Pane::Hands if let Some((whose, makeup)) = &analysis.makeup => {
                self.hands(canvas, deal, *whose, makeup)
            }
            Pane::NextCard if deal.board.len() < 3 => canvas.notice(NO_FLOP),
            Pane::NextCard if deal.board.len() > 4 => canvas.notice(RIVER),
            Pane::NextCard if let Some(it) = &analysis.next_cards => next_card::draw(canvas, it),
            Pane::Distribution if !analysis.distributions.is_empty() => self.distribution(canvas),
            Pane::Odds if figures.checked.turn().is_none() => canvas.notice(NO_TURN),
            Pane::Odds if let Some(Ok(it)) = &analysis.odds => advice::odds(canvas, it),
            Pane::Odds if let Some(Err(why)) = &analysis.odds => {
                canvas.notice(&format!("No advice: {why}."))
            }
            Pane::HeatMap if let Some(chart) = &analysis.chart => preflop::chart(canvas, chart),
            Pane::HeatMap if let Some(strengths) = &analysis.strengths => {
                heat_map(canvas, strengths, deal, figures.player)
            }
            _ => canvas.notice("Working…"),
        }
    }

    fn felt(&self, deal: &Deal) -> Felt {
        let figures = &self.figures;
        let report = (figures.report.as_ref()).filter(|_| figures.checked.deal.is_some());
        let seat = |player: usize| FeltSeat {
            name: self.name(player).to_owned(),
            figure: report.map_or(String::new(), |it| percent(it.players[player].equity)),
            cards: Some((deal.hand(player)).map_or([Face::Down; 2], |it| it.cards().map(Face::Up))),
            note: match (deal.hand(player), deal.ranges[player].percent()) {
                (None, share @ ..100.) => format!("{:.0}% range", share.max(1.)),
                _ => String::new(),
            },
            highlighted: player == figures.player,
            has_button: false,
        };
        let board = deal.board_set();
        let hand = deal.hand(figures.player);
        Felt {
            seats: (0..deal.ranges.len()).map(seat).collect(),
            board: deal.board.iter().copied().map(Face::Up).collect(),
            caption: match (hand.filter(|it| !it.set().intersects(board)), board.len()) {
                (Some(hand), 5) => evaluate(hand.set() | board).to_string(),
                (Some(hand), 3 | 4) => Holding::new(hand, board).to_string(),
                _ => String::new(),
            },
        }
    }

    /// The makeup of the range `whose`, under what the player holds if that is one hand.
    fn hands(&self, mut canvas: Canvas, deal: &Deal, whose: usize, makeup: &Makeup) {
        let (theme, player) = (canvas.theme, self.figures.player);
        if let Some(hand) = deal.hand(player).filter(|_| whose != player) {
            let holding = format!(" {}", Holding::new(hand, deal.board_set()));
            canvas.line(spans![cards::inline(theme, hand.cards()), holding.bold()]);
            canvas = canvas.below(1);
        }
        if !makeup::draw(canvas, self.name(whose), makeup) {
            canvas.right(Span::styled(" z shows all", theme.accent()));
        }
    }

    fn distribution(&self, canvas: Canvas) {
        let (theme, distributions) = (canvas.theme, &self.figures.analysis.distributions);
        // Without colour, the rival's line is told apart by being dotted.
        let look = |player| match theme == Theme::Mono && player != distributions[0].0 {
            true => ("⠂⠂", GraphType::Scatter, canvas.width() / 2),
            false => ("⠒⠒", GraphType::Line, canvas.width() * 2),
        };
        let name = |player| format!("{} {}", look(player).0, self.name(player));
        let (mut table, mut curves) = (quarters(distributions, name), Vec::new());
        for ((player, distribution), row) in distributions.iter().zip(&mut table.rows) {
            let ((_, kind, steps), style) = (look(*player), theme.fg(Colour::player(*player)));
            let percents = (0..=steps).map(|step| 100. * f64::from(step) / f64::from(steps.max(1)));
            let points = percents.filter_map(|percent| Some((percent, distribution.at(percent)?)));
            curves.push(Series(points.collect(), style, kind));
            row[0].style = style.bold();
        }
        let labels = [["best", "median hand", "worst"], ["0", "50", "100%"]];
        let axes = labels.map(|labels| ([0., 100.], labels.map(String::from).into()));
        let [above, below] = canvas.rows([FILL, length(table.rows.len() as i32 + 1)]);
        above.graph(&Graph { curves, axes });
        below.table(&table);
    }
}

/// The player's range, or for one hand, every hand that they might have had instead.
fn heat_map(canvas: Canvas, strengths: &Strengths, deal: &Deal, player: usize) {
    if canvas.height() < grid::SIDE {
        return canvas.notice("The heat map needs more rows: z gives it the whole window.");
    }
    let (theme, hand, range) = (canvas.theme, deal.hand(player), &deal.ranges[player]);
    let equity = |class: HandClass| match hand {
        Some(_) => strengths.class(class),
        None => strengths.weighted(class.combos().map(|combo| (combo, range.weight(combo)))),
    };
    let scale = HeatScale::spanning(HandClass::all().filter_map(equity));
    let [hands, legend] = grid::with_legend(canvas);
    grid::grid(hands, |class| {
        let heat = equity(class).map(|equity| Cell::heat(theme, equity, scale));
        let mut cell = heat.unwrap_or(Cell::plain(theme.muted()));
        if hand.is_some_and(|hand| hand.class() == class) {
            (cell.style, cell.mark) = (cell.style.bold().underlined(), '•');
        }
        cell
    });
    legend
        .right(scale.legend(theme))
        .line(theme.dim(match hand {
            Some(_) => "equity of any hand here",
            None => "equity of each hand",
        }));
}
