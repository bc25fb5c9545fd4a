//! A line chart in braille dots.

use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::tui::canvas::Canvas;
use crate::tui::theme::Ink;

/// An axis: its ends, and labels spread evenly along it.
pub struct Scale {
    pub bounds: [f64; 2],
    pub labels: Vec<String>,
}

pub struct Line {
    pub points: Vec<(f64, f64)>,
    pub style: Style,
    /// Whether the points are left unjoined.
    pub dotted: bool,
}

/// Later lines are drawn over earlier ones.
pub fn lines(canvas: &mut Canvas, x: Scale, y: Scale, lines: &[Line]) {
    if canvas.width() < 12 || canvas.height() < 4 {
        return;
    }
    let theme = canvas.theme;
    let axis = |scale: Scale| {
        let labels = scale
            .labels
            .into_iter()
            .map(|label| ratatui::text::Line::styled(label, theme.muted()));
        Axis::default()
            .bounds(scale.bounds)
            .labels(labels)
            .style(theme.ink(Ink::LINE))
    };
    let datasets = lines.iter().map(|line| {
        let kind = if line.dotted {
            GraphType::Scatter
        } else {
            GraphType::Line
        };
        Dataset::default()
            .marker(Marker::Braille)
            .graph_type(kind)
            .style(line.style)
            .data(&line.points)
    });
    let chart = Chart::new(datasets.collect())
        .x_axis(axis(x))
        .y_axis(axis(y));
    canvas.cells(|area, buffer| chart.render(area, buffer));
}
