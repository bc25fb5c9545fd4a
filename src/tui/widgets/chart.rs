//! Line charts.

use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::tui::canvas::Canvas;
use crate::tui::theme::Colour;

/// An axis between `bounds`, with `labels` spread evenly along it.
pub fn axis<const N: usize>(canvas: Canvas, bounds: [f64; 2], labels: [&str; N]) -> Axis<'static> {
    let labels = labels.map(|label| canvas.theme.dim(label));
    let axis = Axis::default().style(canvas.theme.fg(Colour::LINE));
    axis.bounds(bounds).labels(labels)
}

pub fn dots(points: &[(f64, f64)], style: Style) -> Dataset<'_> {
    let dots = Dataset::default().marker(Marker::Braille);
    dots.style(style).data(points)
}

pub fn line(points: &[(f64, f64)], style: Style) -> Dataset<'_> {
    dots(points, style).graph_type(GraphType::Line)
}

/// Later curves are drawn over earlier ones.
pub fn draw(canvas: Canvas, x: Axis, y: Axis, curves: Vec<Dataset>) {
    if canvas.width() >= 12 && canvas.height() >= 4 {
        canvas.render(Chart::new(curves).x_axis(x).y_axis(y));
    }
}
