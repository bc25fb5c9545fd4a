//! The 13×13 grid of starting hands.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::cursor::Targets;
use crate::cards::HandClass;
use crate::tui::canvas::{Canvas, FILL, length};
use crate::tui::commands::{Key, direction};
use crate::tui::theme::{Colour, Theme};

pub const SIDE: i32 = 13;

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
    fn draw(&self, place: Canvas, class: HandClass) {
        let ((width, height), style, figure) = (place.size(), self.style, &self.figure);
        let (name, indent) = (format!("{class:<3}{}", self.mark), (width - 3) / 2);
        place.fill(style);
        if height > 1 {
            place.put(indent, 0, &name, style);
            place.put(indent, 1, figure, style.not_bold());
        } else if width >= 7 {
            place.put(0, 0, &name, style);
            let x = (width - figure.len() as i32).min(4);
            place.put(x, 0, figure, style.not_bold());
        } else if self.figure_first {
            place.put(indent, 0, &format!("{figure:>3}{}", self.mark), style);
        } else {
            place.put(indent, 0, &name, style);
        }
        let percents: Vec<_> = self.stripes.iter().map(|it| it.0).collect();
        for at in 0..width * height {
            if let Some(part) = stripe(&percents, at, width * height) {
                let dot = place.part(at / height, at % height, 1, 1);
                dot.cells(|area, buffer| buffer.set_style(area, self.stripes[part].1));
            }
        }
    }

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
            return Cell::plain(theme.on(Colour::BLACK, Colour::PAINT));
        }
        Cell {
            figure: format!("{:.0}%", (100. * weight).clamp(1., 99.)),
            // The higher the block, the greater the weight.
            mark: ['▂', '▃', '▄', '▅', '▆'][(weight * 5.) as usize],
            ..Cell::plain(theme.on(Colour::BLACK, Colour::PARTIAL))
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

    /// The key to the colours.
    pub fn legend(self, theme: Theme) -> Line<'static> {
        let swatch = |share: f64| {
            let label = format!(" {:.0} ", self.0 + share * (self.1 - self.0));
            Span::styled(label, theme.heat(share))
        };
        Line::from_iter([0., 0.25, 0.5, 0.75, 1.].map(swatch))
    }
}

/// The hand to which an arrow moves from `class`, going round the edges.
pub fn step(key: Key, class: HandClass) -> HandClass {
    let (at, (across, down)) = (class.index() as i32, direction(key));
    let to = (at / SIDE + down).rem_euclid(SIDE) * SIDE + (at + across).rem_euclid(SIDE);
    HandClass::all().nth(to as usize).unwrap_or(class)
}

/// The room for a grid, and the row under it for a legend if there is one to spare.
pub fn with_legend(canvas: Canvas) -> [Canvas; 2] {
    canvas.rows([FILL, length((canvas.height() % SIDE).min(1))])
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
pub fn grid(canvas: Canvas, cell: impl Fn(HandClass) -> Cell) -> Targets<HandClass> {
    let (width, height) = cell_size(canvas.width(), canvas.height());
    let canvas = canvas.centred(SIDE * width, SIDE * height);
    let mut targets = Targets::default();
    for class in HandClass::all() {
        let at = class.index() as i32;
        let place = canvas.part(at % SIDE * width, at / SIDE * height, width, height);
        targets.add(place, class);
        cell(class).draw(place, class);
    }
    targets
}
