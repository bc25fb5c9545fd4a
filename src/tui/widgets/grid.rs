//! The 13×13 grid of starting hands.

use ratatui::style::Style;

use crate::cards::HandClass;
use crate::tui::canvas::Canvas;
use crate::tui::screen::Targets;
use crate::tui::theme::{Ink, Theme};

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
    /// Styles that share the cell from left to right, each by its percentage.
    pub stripes: Vec<(f64, Style)>,
}

impl Cell {
    pub fn plain(style: Style) -> Cell {
        Cell {
            style,
            figure: String::new(),
            figure_first: false,
            mark: ' ',
            stripes: Vec::new(),
        }
    }

    /// A hand of which `weight`, above 0 and up to 1, is in a range.
    pub fn weight(theme: Theme, weight: f64) -> Cell {
        if weight >= 1. {
            return Cell::plain(theme.on(Ink::BLACK, Ink::PAINT));
        }
        Cell {
            figure: format!("{:.0}%", (100. * weight).clamp(1., 99.)),
            // The higher the block, the greater the weight.
            mark: ['▂', '▃', '▄', '▅', '▆'][(weight * 5.) as usize],
            ..Cell::plain(theme.on(Ink::BLACK, Ink::WASH))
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

/// Which of `percents` has place `at` of `places`, when they share those in order.
pub fn stripe(percents: &[f64], at: i32, places: i32) -> Option<usize> {
    let mut left = 100. * (f64::from(at) + 0.5) / f64::from(places);
    percents.iter().position(|percent| {
        left -= percent;
        left < 0.
    })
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
            stripes,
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
        let percents: Vec<_> = stripes.iter().map(|&(percent, _)| percent).collect();
        for at in 0..width * height {
            if let Some(part) = stripe(&percents, at, width * height) {
                place
                    .part(at / height, at % height, 1, 1)
                    .cells(|area, buffer| buffer.set_style(area, stripes[part].1));
            }
        }
    }
    targets
}
