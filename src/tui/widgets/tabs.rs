//! A row of titles, of which one is chosen.

use std::fmt::Display;

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Tabs;

use super::cursor::Targets;
use crate::tui::canvas::{Canvas, clipped, line_width, width};

/// Draws `titles` with `divider` between them, from the first that leaves room for the chosen one.
/// Returns where each lies, and the rest of the row.
pub fn draw<'a, T: Copy + PartialEq>(
    canvas: Canvas<'a>,
    titles: Vec<(T, Line)>,
    chosen: Option<T>,
    highlight: Style,
    divider: &str,
) -> (Targets<T>, Canvas<'a>) {
    let at = titles.iter().position(|title| Some(title.0) == chosen);
    let step = |title: &Line| line_width(title) + width(divider);
    let reach = |first: usize, at: usize| titles[first..=at].iter().map(|it| step(&it.1)).sum();
    let first = at.map_or(0, |at| {
        let fits = |&first: &usize| canvas.width() >= reach(first, at);
        (0..at).find(fits).unwrap_or(at)
    });

    let (mut targets, mut rest, mut lines) = (Targets::default(), canvas.row(0), Vec::new());
    for (target, title) in &titles[first..] {
        lines.push(clipped(title, rest.width()));
        targets.add(rest.part(0, 0, line_width(title), 1), *target);
        rest = rest.indent(step(title));
    }
    let tabs = Tabs::new(lines).padding("", "").divider(divider);
    canvas.render((tabs.highlight_style(highlight)).select(at.map(|at| at - first)));
    (targets, rest)
}

/// The same for plain names, which are dim unless they are chosen.
pub fn named<'a, T: Copy + PartialEq>(
    canvas: Canvas<'a>,
    names: impl IntoIterator<Item = (T, impl Display)>,
    chosen: Option<T>,
    highlight: Style,
) -> (Targets<T>, Canvas<'a>) {
    let title = |(target, name)| match format!(" {name} ") {
        name if Some(target) == chosen => (target, Span::raw(name).into()),
        name => (target, canvas.theme.dim(name).into()),
    };
    let titles = names.into_iter().map(title).collect();
    draw(canvas, titles, chosen, highlight, "")
}

/// The names of a screen's views, of which the one that is `shown` is picked out.
pub fn views<'a, T: Copy + PartialEq>(
    canvas: Canvas<'a>,
    names: impl IntoIterator<Item = (T, impl Display)>,
    shown: T,
) -> (Targets<T>, Canvas<'a>) {
    named(canvas, names, Some(shown), canvas.theme.selected())
}
