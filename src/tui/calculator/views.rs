//! The views under the form: the table, and the reasons behind one player's equity.

use super::advice;
use super::figures::Figures;
use super::pane::Pane;
use crate::cards::{Card, HandClass, Rank, Suit};
use crate::eval::evaluate;
use crate::game::Holding;
use crate::study::{Deal, Makeup, NextCards, Spot, Strengths};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::theme::{Ink, Theme};

use crate::tui::widgets::cards::{self, Face};
use crate::tui::widgets::chart::{self, Scale};
use crate::tui::widgets::felt::{Felt, Place};
use crate::tui::widgets::grid::{self, Cell, HeatScale};
use crate::tui::widgets::makeup;
use crate::tui::widgets::preflop;

/// What the panes show.
pub struct View<'a> {
    pub spot: &'a Spot,
    pub figures: &'a Figures,
}

impl View<'_> {
    fn name(&self, player: usize) -> &str {
        &self.spot.players[player].name
    }

    pub fn title(&self, pane: Pane) -> String {
        match pane {
            Pane::Table | Pane::Distribution => pane.name().to_owned(),
            Pane::HeatMap if self.figures.reasons.chart.is_some() => {
                format!("Chart · {}", self.name(self.figures.player))
            }
            _ => format!("{} · {}", pane.name(), self.name(self.figures.player)),
        }
    }

    pub fn draw(&self, pane: Pane, canvas: &mut Canvas) {
        let (figures, reasons) = (self.figures, &self.figures.reasons);
        let Some(deal) = figures.deal.as_ref().filter(|_| figures.refusal.is_none()) else {
            return canvas.notice("Put the marked field right to see this.");
        };
        match pane {
            Pane::Table => self.table(deal).draw(canvas),
            _ if figures.checked.deal.is_none() => canvas.notice("Waiting for the marked field."),
            Pane::Hands if let Some((whose, makeup)) = &reasons.makeup => self.hands(canvas, deal, *whose, makeup),
            Pane::NextCard if deal.board.len() < 3 => canvas.notice("Outs need a flop. Space deals one, and b lets you type one."),
            Pane::NextCard if deal.board.len() > 4 => canvas.notice("No card is to come. u takes back a dealt river."),
            Pane::NextCard if let Some(next) = &reasons.next_cards => next_card(canvas, next),
            Pane::Distribution if !reasons.distributions.is_empty() => self.distribution(canvas),
            Pane::Odds if figures.checked.turn().is_none() => canvas.notice("For advice, press i and type the hand so far, such as: co r2.5 bb c. Or press p and type the pot and what a call costs."),
            Pane::Odds if let Some(Ok(choices)) = &reasons.choices => advice::odds(canvas, choices),
            Pane::Odds if let Some(Err(why)) = &reasons.choices => canvas.notice(why),
            Pane::HeatMap if let Some(chart) = &reasons.chart => preflop::chart(canvas, chart),
            Pane::HeatMap if let Some(strengths) = &reasons.strengths => heat_map(canvas, strengths, deal, figures.player),
            _ => canvas.notice("Working…"),
        }
    }

    fn table(&self, deal: &Deal) -> Felt {
        let figures = self.figures;
        let place = |player: usize| {
            let hand = deal.hand(player);
            let report = figures
                .report
                .as_ref()
                .filter(|_| figures.checked.deal.is_some());
            let share = deal.ranges[player].percent();
            Place {
                name: self.name(player).to_owned(),
                figure: report.map_or(String::new(), |report| {
                    format!("{:.1}%", report.players[player].equity)
                }),
                cards: Some(hand.map_or([Face::Down; 2], |hand| hand.cards().map(Face::Up))),
                note: if hand.is_some() || share >= 100. {
                    String::new()
                } else {
                    format!("{:.0}% range", share.max(1.))
                },
                highlighted: player == figures.player,
                has_button: false,
            }
        };
        let board = deal.board_set();
        let hand = deal
            .hand(figures.player)
            .filter(|hand| (3..=5).contains(&board.len()) && !hand.set().intersects(board));
        Felt {
            places: (0..deal.ranges.len()).map(place).collect(),
            board: deal.board.iter().copied().map(Face::Up).collect(),
            caption: hand.map_or(String::new(), |hand| match board.len() {
                5 => evaluate(hand.set() | board).to_string(),
                _ => Holding::new(hand, board).to_string(),
            }),
        }
    }

    /// The makeup of the range `whose`, under what the player holds if that is one hand.
    fn hands(&self, canvas: &mut Canvas, deal: &Deal, whose: usize, makeup: &Makeup) {
        let (player, width) = (self.figures.player, canvas.width());
        let hand = deal.hand(player).filter(|_| whose != player);
        if let Some(hand) = hand {
            let x = cards::inline(canvas, 0, 0, hand.cards());
            canvas.fit(
                x,
                0,
                width,
                &Holding::new(hand, deal.board_set()).to_string(),
                BOLD,
            );
        }
        let top = i32::from(hand.is_some());
        if !makeup::draw(
            &mut canvas.part(0, top, width, canvas.height()),
            self.name(whose),
            makeup,
        ) {
            canvas.right(width, top, " z shows all", canvas.theme.accent());
        }
    }

    fn distribution(&self, canvas: &mut Canvas) {
        let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
        let distributions = &self.figures.reasons.distributions;
        let rows = distributions.len() as i32 + 1;
        let mut lines = Vec::new();
        let column = |quarter: i32| width - 8 * (3 - quarter);
        canvas.text(0, height - rows, "range with equity", theme.muted());
        for (quarter, heading) in (0..).zip(["<25", "25-50", "50-75", ">75"]) {
            canvas.right(column(quarter), height - rows, heading, theme.muted());
        }
        for (y, (player, distribution)) in (height - rows + 1..).zip(distributions) {
            // Without colour, the rival's line is told apart by being dotted.
            let dotted = theme == Theme::Mono && !lines.is_empty();
            let style = theme.ink(Ink::player(*player));
            let key = format!(
                "{} {}",
                if dotted { "⠂⠂" } else { "⠒⠒" },
                self.name(*player)
            );
            canvas.fit(0, y, column(0) - 6, &key, style.bold());
            for (quarter, percent) in (0..).zip(distribution.quarters()) {
                canvas.right(column(quarter), y, &format!("{percent:.0}%"), PLAIN);
            }
            let steps = if dotted { width / 2 } else { 2 * width }.max(1);
            let point = |step: i32| {
                let percent = 100. * f64::from(step) / f64::from(steps);
                Some((percent, distribution.at(percent)?))
            };
            lines.insert(
                0,
                chart::Line {
                    points: (0..=steps).filter_map(point).collect(),
                    style,
                    dotted,
                },
            );
        }
        let scale = |labels: [&str; 3]| Scale {
            bounds: [0., 100.],
            labels: labels.map(str::to_owned).into(),
        };
        let (x, y) = (
            scale(["best", "median hand", "worst"]),
            scale(["0", "50", "100%"]),
        );
        chart::lines(&mut canvas.part(0, 0, width, height - rows), x, y, &lines);
    }
}

fn next_card(canvas: &mut Canvas, next: &NextCards) {
    let (theme, width) = (canvas.theme, canvas.width());
    let cell = ((width - 1) / 13).clamp(3, 7);
    let left = (width - 13 * cell).clamp(1, 2);
    let tall = (1 + (canvas.height() - 11) / 4).clamp(1, 2);
    let swing = next
        .cards
        .iter()
        .map(|card| (card.equity - next.equity_now).abs())
        .fold(5., f64::max);
    for (column, rank) in (0..).zip(Rank::ALL.into_iter().rev()) {
        let x = left + column * cell;
        canvas
            .part(x, 0, cell, 1)
            .centre(0, &rank.to_string(), BOLD);
        for (row, suit) in (0..).zip(Suit::ALL.into_iter().rev()) {
            let y = 1 + row * tall;
            canvas.text(0, y, &suit.symbol().to_string(), theme.suit(suit));
            let place = &mut canvas.part(x, y, cell, tall);
            let Some(card) = next
                .cards
                .iter()
                .find(|next| next.card == Card::new(rank, suit))
            else {
                place.centre(0, "·", theme.muted());
                continue;
            };
            let change = card.equity - next.equity_now;
            let style = theme.heat(0.5 + change / swing / 2.);
            place.fill(style);
            let mark = if card.out { "•" } else { "" };
            let figure = format!("{:.0}{mark}", card.equity);
            place.text(
                (cell - 3) / 2,
                0,
                &figure,
                if card.out { style.bold() } else { style },
            );
            place.text((cell - 3) / 2, 1, &format!("{change:+.0}"), style);
        }
    }

    let mut y = 1 + 4 * tall + i32::from(canvas.height() >= 10);
    let outs = match next.outs {
        0 => "No outs".to_owned(),
        1 => format!("• 1 out, {:.1}% next", next.out_percent),
        outs => format!("• {outs} outs, {:.1}% next", next.out_percent),
    };
    let x = canvas.text(0, y, &outs, BOLD);
    canvas.text(
        x + 2,
        y,
        &format!("equity now {:.1}%", next.equity_now),
        theme.muted(),
    );
    let outs = next.out_cards();
    for line in outs.chunks(((width + 1) / 3).max(1) as usize) {
        y += 1;
        cards::inline(canvas, 0, y, line.iter().copied());
    }
    for (label, y, order) in [
        ("best ", y + 1, next.cards.iter().collect::<Vec<_>>()),
        ("worst", y + 2, next.cards.iter().rev().collect()),
    ] {
        canvas.text(0, y, label, theme.muted());
        for (x, card) in (6..width - 8).step_by(10).zip(order) {
            let x = cards::inline(canvas, x, y, [card.card]);
            canvas.text(x, y, &format!("{:.1}", card.equity), PLAIN);
        }
    }
}

/// The player's range, or for one hand, every hand that they might have had instead.
fn heat_map(canvas: &mut Canvas, strengths: &Strengths, deal: &Deal, player: usize) {
    let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
    if height < grid::SIDE {
        return canvas.notice("The heat map needs more rows: z gives it the whole window.");
    }
    let hand = deal.hand(player);
    let equity = |class: HandClass| match hand {
        Some(_) => strengths.class(class),
        None => strengths.weighted(
            class
                .combos()
                .map(|combo| (combo, deal.ranges[player].weight(combo))),
        ),
    };
    let scale = HeatScale::spanning(HandClass::all().filter_map(equity));
    let legend = i32::from(height % grid::SIDE > 0);
    grid::grid(&mut canvas.part(0, 0, width, height - legend), |class| {
        let mut cell =
            equity(class).map_or(Cell::plain(theme.muted()), |e| Cell::heat(theme, e, scale));
        if hand.is_some_and(|hand| hand.class() == class) {
            (cell.style, cell.mark) = (cell.style.bold().underlined(), '•');
        }
        cell
    });
    if legend > 0 {
        let caption = if hand.is_some() {
            "equity of any hand here"
        } else {
            "equity of each hand"
        };
        canvas.text(0, height - 1, caption, theme.muted());
        scale.legend(canvas, width, height - 1);
    }
}
