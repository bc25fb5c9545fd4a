//! The equilibrium's chart for a decision before the flop.

use super::grid::{self, Cell};
use crate::adviser::{Chart, ChartAction};
use crate::cards::HandClass;
use crate::game::ActionKind;
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::theme::{Ink, Theme};

/// Each starting hand in the colours of its actions; with no colour, by the letter of its main one.
pub fn chart(canvas: &mut Canvas, chart: &Chart) {
    let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
    if height < grid::SIDE {
        return canvas
            .notice("The chart needs more rows. In the calculator, z gives it the whole window.");
    }
    let look = |action: &ChartAction| {
        let (ink, mark) = match action.kind {
            ActionKind::Fold => (Ink::FOLD, ' '),
            ActionKind::Check | ActionKind::Call => (Ink::PAINT, 'ᶜ'),
            ActionKind::AllIn => (Ink::size(1, 2), 'ᵃ'),
            _ => (Ink::size(0, 2), 'ʳ'),
        };
        match (theme, mark) {
            (Theme::Mono, ' ') => (PLAIN, mark),
            (Theme::Mono, 'ᶜ') => (PLAIN.underlined(), mark),
            (Theme::Mono, _) => (theme.on(Ink::BLACK, ink), mark),
            _ => (theme.on(Ink::BLACK, ink), ' '),
        }
    };
    let legend = i32::from(height % grid::SIDE > 0);
    grid::grid(
        &mut canvas.part(0, 0, width, height - legend),
        |class: HandClass| {
            let share = |action: &ChartAction| 100. * action.shares.share(class);
            let main = chart
                .actions
                .iter()
                .max_by(|a, b| share(a).total_cmp(&share(b)));
            match main.filter(|_| chart.reach.share(class) > 0.) {
                None => Cell::plain(theme.muted()),
                Some(main) => Cell {
                    stripes: chart
                        .actions
                        .iter()
                        .map(|it| (share(it), look(it).0))
                        .collect(),
                    figure: format!("{:.0}", share(main)),
                    mark: look(main).1,
                    ..Cell::plain(PLAIN)
                },
            }
        },
    );
    let mut x = 0;
    for action in chart.actions.iter().filter(|_| legend > 0) {
        let label = format!(" {} {:.0}% ", chart.label(action), chart.frequency(action));
        x = canvas.text(x, height - 1, &label, look(action).0) + 1;
    }
}
