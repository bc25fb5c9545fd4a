//! The colours of a node's actions, and mixes of them as bars.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::ActionKind;
use crate::solver::Node;
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::grid::stripe;

/// Blue for a fold, green for a check or call, and from amber to violet as the sizes grow.
fn colour(node: &Node, action: usize) -> Colour {
    let first_size = (node.actions.iter().filter(|it| it.pot_percent == 0.0)).count();
    match node.actions[action].kind {
        ActionKind::Fold => Colour::FOLD,
        ActionKind::Check | ActionKind::Call => Colour::PAINT,
        _ => Colour::size(action - first_size, node.actions.len() - first_size),
    }
}

/// The style of text on an action's colour. With no colour, a check or call is underlined, and a bet reversed.
pub fn style(theme: Theme, node: &Node, action: usize) -> Style {
    match (theme, node.actions[action].kind) {
        (Theme::Mono, ActionKind::Fold) => PLAIN,
        (Theme::Mono, ActionKind::Check | ActionKind::Call) => PLAIN.underlined(),
        _ => theme.on(Colour::BLACK, colour(node, action)),
    }
}

/// The key that takes an action.
pub fn number(action: usize) -> char {
    char::from_digit(action as u32 + 1, 10).unwrap_or('+')
}

/// A cell of a chart, whose lower and upper halves are these `actions`.
pub fn dot(theme: Theme, node: &Node, actions: [usize; 2]) -> Span<'static> {
    let [low, high] = actions.map(|action| colour(node, action));
    match theme {
        Theme::Mono => Span::styled(
            number(actions[0]).to_string(),
            style(theme, node, actions[0]),
        ),
        _ => Span::styled("▄", theme.on(low, high)),
    }
}

/// Fills the canvas's first row with `frequencies`; with no colour, by the actions' numbers.
pub fn bar(canvas: Canvas, node: &Node, frequencies: &[f64]) {
    let (theme, width) = (canvas.theme, canvas.width());
    let actions = (0..width).map_while(|x| stripe(frequencies, x, width));
    canvas.line(Line::from_iter(actions.map(|action| match theme {
        Theme::Mono => Span::styled(number(action).to_string(), style(theme, node, action)),
        _ => theme.tint(colour(node, action), "▆"),
    })));
}
