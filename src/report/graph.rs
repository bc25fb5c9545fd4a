//! Line graphs, for a terminal or the panel.

use std::fmt;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::Span;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::game::Unit;
use crate::text::joined;

/// The points of one curve, its style, and whether they are joined.
pub struct Series(pub Vec<(f64, f64)>, pub Style, pub GraphType);

pub struct Graph {
    /// The first is drawn on top.
    pub curves: Vec<Series>,
    /// The bounds of each axis, and the labels that are spread along it.
    pub axes: [([f64; 2], Vec<String>); 2],
}

impl Graph {
    /// Running totals in whole units of money, at even steps up to the `end`, such as `hand 9`. Zero is dotted in `line`.
    pub fn winnings(totals: &[(&[f64], Style)], end: String, unit: Unit, line: Style) -> Graph {
        let series = |totals: &[f64], style, kind| {
            let places = (0..).map(|at| f64::from(at) / (totals.len() - 1).max(1) as f64);
            Series(places.zip(totals.iter().copied()).collect(), style, kind)
        };
        let curves = totals.iter().map(|it| series(it.0, it.1, GraphType::Line));
        let zero = series(&[0.; 24], line, GraphType::Scatter);
        let all = totals.iter().flat_map(|it| it.0);
        let (low, high) = all.fold((0., 0.), |(low, high), it| (it.min(low), it.max(high)));
        let money = |amount: f64| unit.signed((amount * unit.scale()).round() as i128);
        let labels = vec![money(low), money(high)];
        Graph {
            curves: curves.chain([zero]).collect(),
            axes: [
                ([0., 1.], vec![String::new(), end]),
                ([low, high.max(low + 1. / unit.scale())], labels),
            ],
        }
    }

    /// The graph for the panel, with its axes in the style `line`.
    pub fn widget(&self, line: Style, label: Style) -> Chart<'_> {
        let [x, y] = self.axes.each_ref().map(|(bounds, labels)| {
            let labels = labels.iter().map(|text| Span::styled(text, label));
            Axis::default().style(line).bounds(*bounds).labels(labels)
        });
        let curves = self.curves.iter().rev().map(|Series(points, style, kind)| {
            let dots = Dataset::default().marker(Marker::Braille);
            dots.graph_type(*kind).style(*style).data(points)
        });
        Chart::new(curves.collect()).x_axis(x).y_axis(y)
    }
}

/// As lines of text that fit a terminal.
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 76, 12));
        (self.widget(Style::new(), Style::new())).render(buffer.area, &mut buffer);
        let rows = buffer.content.chunks(buffer.area.width.into());
        let rows = rows.map(|row| String::from_iter(row.iter().map(|cell| cell.symbol())));
        f.write_str(&joined(rows.map(|row| row.trim_end().to_owned()), "\n"))
    }
}
