//! The pane that shows the equity after each turn or river card.

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::cards::{Card, Rank, Suit};
use crate::study::NextCards;
use crate::tui::canvas::Canvas;
use crate::tui::widgets::cards;

pub fn draw(canvas: Canvas, next: &NextCards) {
    let (theme, width) = (canvas.theme, canvas.width());
    let rows = draw_deck(canvas, next);
    let mut rest = canvas.below(rows + i32::from(canvas.height() >= 10));
    let outs = match next.outs {
        0 => "No outs".to_owned(),
        1 => format!("• 1 out, {:.1}% next", next.out_percent),
        outs => format!("• {outs} outs, {:.1}% next", next.out_percent),
    };
    let now = theme.dim(format!("  equity now {:.1}%", next.equity_now));
    rest.line(spans![outs.bold(), now]);
    for outs in next.out_cards().chunks(((width + 1) / 3).max(1) as usize) {
        rest = rest.below(1);
        rest.line(cards::inline(theme, outs.iter().copied()));
    }
    let best_first: Vec<_> = next.cards.iter().collect();
    let worst_first = next.cards.iter().rev().collect();
    for (y, label, order) in [(1, "best  ", best_first), (2, "worst ", worst_first)] {
        let mut row = rest.row(y).line(theme.dim(label));
        for card in order.iter().take(((width - 5) / 10).max(0) as usize) {
            let equity = format!(" {:.1}", card.equity);
            row.line(spans![cards::inline(theme, [card.card]), equity]);
            row = row.indent(10);
        }
    }
}

/// A cell for each card, with a row for each suit. Returns the rows that they take.
fn draw_deck(canvas: Canvas, next: &NextCards) -> i32 {
    let theme = canvas.theme;
    let wide = ((canvas.width() - 1) / 13).clamp(3, 7);
    let tall = (1 + (canvas.height() - 11) / 4).clamp(1, 2);
    let deck = canvas.indent((canvas.width() - 13 * wide).clamp(1, 2));
    let changes = next.cards.iter().map(|it| it.equity - next.equity_now);
    let swing = changes.map(f64::abs).fold(5., f64::max);
    for (column, rank) in (0..).zip(Rank::ALL.into_iter().rev()) {
        let column = deck.part(column * wide, 0, wide, canvas.height());
        column.centre(rank.to_string().bold());
        for (row, suit) in (0..).zip(Suit::ALL.into_iter().rev()) {
            let symbol = Span::styled(suit.symbol().to_string(), theme.suit(suit));
            canvas.row(1 + row * tall).line(symbol);
            let place = column.part(0, 1 + row * tall, wide, tall);
            let Some(card) = (next.cards.iter()).find(|it| it.card == Card::new(rank, suit)) else {
                place.centre(theme.dim("·"));
                continue;
            };
            let change = card.equity - next.equity_now;
            let style = theme.heat(0.5 + change / swing / 2.);
            let (figure, emphasis) = match card.out {
                true => (format!("{:.0}•", card.equity), style.bold()),
                false => (format!("{:.0}", card.equity), style),
            };
            place.fill(style);
            place.put((wide - 3) / 2, 0, &figure, emphasis);
            place.put((wide - 3) / 2, 1, &format!("{change:+.0}"), style);
        }
    }
    1 + 4 * tall
}
