//! The colours of a node's actions, and mixes of them as bars.

use ratatui::style::Style;

use crate::game::ActionKind;
use crate::solver::Node;
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widgets::grid::stripe;

/// Blue for a fold, green for a check or call, and from amber to violet as the sizes grow.
fn ink(node: &Node, action: usize) -> Ink {
    let first_size = node
        .actions
        .iter()
        .filter(|branch| branch.pot_percent == 0.0)
        .count();
    match node.actions[action].kind {
        ActionKind::Fold => Ink::FOLD,
        ActionKind::Check | ActionKind::Call => Ink::PAINT,
        _ => Ink::size(action - first_size, node.actions.len() - first_size),
    }
}

/// The style of text on an action's colour. With no colour, a check or call is underlined, and a bet reversed.
pub fn style(theme: Theme, node: &Node, action: usize) -> Style {
    match (theme, node.actions[action].kind) {
        (Theme::Mono, ActionKind::Fold) => PLAIN,
        (Theme::Mono, ActionKind::Check | ActionKind::Call) => PLAIN.underlined(),
        _ => theme.on(Ink::BLACK, ink(node, action)),
    }
}

/// The key that takes an action.
pub fn number(action: usize) -> char {
    char::from_digit(action as u32 + 1, 10).unwrap_or('+')
}

/// Fills the canvas's first row with `frequencies`; with no colour, by the actions' numbers.
pub fn bar(canvas: &mut Canvas, node: &Node, frequencies: &[f64]) {
    for x in 0..canvas.width() {
        match (canvas.theme, stripe(frequencies, x, canvas.width())) {
            (_, None) => {}
            (Theme::Mono, Some(action)) => {
                _ = canvas.text(
                    x,
                    0,
                    &number(action).to_string(),
                    style(Theme::Mono, node, action),
                )
            }
            (theme, Some(action)) => _ = canvas.text(x, 0, "▆", theme.ink(ink(node, action))),
        }
    }
}
