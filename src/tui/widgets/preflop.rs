//! The equilibrium's chart for a decision before the flop.

use ratatui::text::Span;

use super::grid::{self, Cell};
use crate::adviser::{Chart, ChartAction};
use crate::cards::HandClass;
use crate::game::ActionKind;
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::theme::{Colour, Theme};

/// Each starting hand in the colours of its actions; with no colour, by the letter of its main one.
pub fn chart(canvas: Canvas, chart: &Chart) {
    let theme = canvas.theme;
    if canvas.height() < grid::SIDE {
        return canvas
            .notice("The chart needs more rows. In the calculator, z gives it the whole window.");
    }
    let look = |action: &ChartAction| {
        let (colour, mark) = match action.kind {
            ActionKind::Fold => (Colour::FOLD, ' '),
            ActionKind::Check | ActionKind::Call => (Colour::PAINT, 'ᶜ'),
            ActionKind::AllIn => (Colour::size(1, 2), 'ᵃ'),
            _ => (Colour::size(0, 2), 'ʳ'),
        };
        match (theme, mark) {
            (Theme::Mono, ' ') => (PLAIN, mark),
            (Theme::Mono, 'ᶜ') => (PLAIN.underlined(), mark),
            (Theme::Mono, _) => (theme.on(Colour::BLACK, colour), mark),
            _ => (theme.on(Colour::BLACK, colour), ' '),
        }
    };
    let [hands, mut legend] = grid::with_legend(canvas);
    grid::grid(hands, |class: HandClass| {
        let share = |action: &ChartAction| 100. * action.shares.share(class);
        let main = (chart.actions.iter()).max_by(|a, b| share(a).total_cmp(&share(b)));
        match main.filter(|_| chart.reach.share(class) > 0.) {
            None => Cell::plain(theme.muted()),
            Some(main) => Cell {
                stripes: (chart.actions.iter().map(|it| (share(it), look(it).0))).collect(),
                figure: format!("{:.0}", share(main)),
                mark: look(main).1,
                ..Cell::plain(PLAIN)
            },
        }
    });
    for action in &chart.actions {
        let label = format!(" {} {:.0}% ", chart.label(action), chart.frequency(action));
        legend = legend.line(Span::styled(label, look(action).0)).indent(1);
    }
}
