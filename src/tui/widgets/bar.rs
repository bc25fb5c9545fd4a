//! A horizontal bar.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::tui::canvas::Canvas;
use crate::tui::theme::Colour;

/// Fills the canvas's first row to `solid` percent, and shades it `shaded` percent further.
pub fn bar(canvas: Canvas, solid: f64, shaded: f64, style: Style) {
    let width = canvas.width() as usize;
    let end = |percent: f64| ((percent / 100. * width as f64).round() as usize).min(width);
    let (solid, shaded) = (end(solid), end(solid + shaded));
    let filled = "■".repeat(solid) + &"□".repeat(shaded - solid);
    let track = canvas.theme.tint(Colour::LINE, "·".repeat(width - shaded));
    canvas.line(spans![Span::styled(filled, style), track]);
}
