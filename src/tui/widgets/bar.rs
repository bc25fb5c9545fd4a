//! A horizontal bar.

use ratatui::style::Style;

use crate::tui::canvas::Canvas;
use crate::tui::theme::Ink;

/// Fills the canvas's first row to `solid` percent, and shades it `shaded` percent further.
pub fn bar(canvas: &mut Canvas, solid: f64, shaded: f64, style: Style) {
    let columns = |percent: f64| (percent / 100. * f64::from(canvas.width())).round() as i32;
    let (solid_end, shaded_end) = (columns(solid), columns(solid + shaded));
    let track = canvas.theme.ink(Ink::LINE);
    for x in 0..canvas.width() {
        match x {
            _ if x < solid_end => canvas.text(x, 0, "■", style),
            _ if x < shaded_end => canvas.text(x, 0, "□", style),
            _ => canvas.text(x, 0, "·", track),
        };
    }
}
