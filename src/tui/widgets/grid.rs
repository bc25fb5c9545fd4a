//! The 13×13 grid of starting hands.

use ratatui::style::Style;

use crate::cards::HandClass;
use crate::tui::canvas::Canvas;
use crate::tui::screen::Targets;
use crate::tui::theme::Theme;

pub const SIDE: i32 = 13;

/// How one starting hand is shown.
pub struct Cell {
    pub style: Style,
    /// A figure of up to three characters, shown if there is room for it.
    pub figure: String,
    /// Whether the figure matters more than the hand's name, where only one fits.
    pub figure_first: bool,
    /// Follows the name.
    pub mark: char,
}

impl Cell {
    pub fn plain(style: Style) -> Cell {
        Cell {
            style,
            figure: String::new(),
            figure_first: false,
            mark: ' ',
        }
    }

    /// A cell of the equity heat map. With few colours, the number has to tell.
    pub fn heat(theme: Theme, equity: f64, scale: HeatScale) -> Cell {
        Cell {
            figure: format!("{equity:.0}"),
            figure_first: matches!(theme, Theme::Mono | Theme::Ansi),
            ..Cell::plain(theme.heat(scale.share(equity)))
        }
    }
}

/// The equities that the coldest and hottest colours stand for.
#[derive(Clone, Copy)]
pub struct HeatScale(f64, f64);

impl HeatScale {
    /// Spans `equities`, but is wide enough that sampling noise does not show.
    pub fn spanning(equities: impl Iterator<Item = f64>) -> HeatScale {
        let (low, high) = equities.fold((100f64, 0f64), |(low, high), e| (low.min(e), high.max(e)));
        let pad = (20. - (high - low)).max(0.) / 2.;
        HeatScale((low - pad).max(0.), (high + pad).min(100.))
    }

    fn share(self, equity: f64) -> f64 {
        (equity - self.0) / (self.1 - self.0)
    }

    /// Draws the key to the colours, ending before column `end`.
    pub fn legend(self, canvas: &mut Canvas, end: i32, y: i32) {
        let mut x = end;
        for step in (0..5).rev() {
            let share = f64::from(step) / 4.;
            let label = format!(" {:.0} ", self.0 + share * (self.1 - self.0));
            x = canvas.right(x, y, &label, canvas.theme.heat(share));
        }
    }
}

/// The columns and rows of a cell in a grid that is to fit the given room.
pub fn cell_size(width: i32, height: i32) -> (i32, i32) {
    let rows = (height / SIDE).clamp(1, 3);
    ((width / SIDE).clamp(3, 7 + rows / 3 * 2), rows)
}

/// Draws the grid as large as fits, in the middle, and returns where each hand lies.
pub fn grid(canvas: &mut Canvas, cell: impl Fn(HandClass) -> Cell) -> Targets<HandClass> {
    let (width, height) = cell_size(canvas.width(), canvas.height());
    let left = (canvas.width() - SIDE * width).max(0) / 2;
    let top = (canvas.height() - SIDE * height).max(0) / 2;
    let mut targets = Targets::default();
    for class in HandClass::all() {
        let at = class.index() as i32;
        let (x, y) = (left + at % SIDE * width, top + at / SIDE * height);
        targets.add(canvas.rect(x, y, width, height), class);
        let Cell {
            style,
            figure,
            figure_first,
            mark,
        } = cell(class);
        let mut place = canvas.part(x, y, width, height);
        place.fill(style);
        let name = format!("{class:<3}{mark}");
        let indent = (width - 3) / 2;
        if height > 1 {
            place.text(indent, 0, &name, style);
            place.text(indent, 1, &figure, style.not_bold());
        } else if width >= 7 {
            place.text(0, 0, &name, style);
            place.right(
                (4 + figure.len() as i32).min(width),
                0,
                &figure,
                style.not_bold(),
            );
        } else if figure_first {
            place.text(indent, 0, &format!("{figure:>3}{mark}"), style);
        } else {
            place.text(indent, 0, &name, style);
        }
    }
    targets
}
