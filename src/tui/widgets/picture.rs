//! A picture in the terminal: two pixels a cell, at any zoom.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use image::RgbImage;
use ratatui::layout::{Position, Rect as Cells};
use ratatui::style::Color;

use crate::tui::canvas::Canvas;
use crate::tui::theme::{Theme, nearest_indexed};
use crate::vision::{Point, Rect};

/// The closest zoom, in pixels a dot.
const CLOSEST: f64 = 0.25;
const FARTHEST: f64 = 64.0;
const OUTSIDE: [u8; 3] = [24; 3];
/// The colour of the outline that the user is asked about.
pub const FOCUS: [u8; 3] = [255, 0, 255];

/// A line around some pixels of the picture, and its red, green and blue.
#[derive(Debug, Clone, Copy)]
pub struct Outline(pub Rect, pub [u8; 3]);

/// Which part of a picture is on show. A dot is half a cell, and so about square.
#[derive(Debug, Clone)]
pub struct Viewport {
    /// The place in the picture at the middle of the cells.
    centre: [f64; 2],
    pixels_a_dot: f64,
    /// Where it was last drawn.
    cells: Cells,
    /// What to fit in, once the cells are known.
    wanted: Option<Rect>,
    true_colour: bool,
}

impl Viewport {
    pub fn new(area: Rect) -> Viewport {
        // A screenshot cannot do without colour, so NO_COLOR is not asked.
        let theme = Theme::detect(|name| std::env::var(name).ok().filter(|_| name != "NO_COLOR"));
        Viewport {
            centre: [0.0; 2],
            pixels_a_dot: 1.0,
            cells: Cells::default(),
            wanted: Some(area),
            true_colour: theme == Theme::True,
        }
    }

    /// Shows `area` as large as it fits.
    pub fn fit(&mut self, area: Rect) {
        self.wanted = Some(area);
    }

    pub fn centre_on(&mut self, point: Point) {
        self.centre = [point.x.into(), point.y.into()];
    }

    /// Moves just far enough to have `point` on show.
    pub fn follow(&mut self, point: Point) {
        for (axis, at) in [point.x, point.y].into_iter().enumerate() {
            let reach = (self.dots()[axis] / 2.0 - 3.0).max(0.0) * self.pixels_a_dot;
            self.centre[axis] =
                self.centre[axis].clamp(f64::from(at) - reach, f64::from(at) + reach);
        }
    }

    /// Zooms in or out by a step, keeping `fixed` where it is on the screen.
    pub fn zoom(&mut self, closer: bool, fixed: Point) {
        let steps = self.pixels_a_dot.log2();
        let steps = match closer {
            true => (steps - 0.1).floor(),
            false => (steps + 0.1).ceil(),
        };
        let new = steps.exp2().clamp(CLOSEST, FARTHEST);
        let fixed = [fixed.x, fixed.y].map(f64::from);
        for (centre, at) in self.centre.iter_mut().zip(fixed) {
            *centre = at + (*centre - at) * new / self.pixels_a_dot;
        }
        self.pixels_a_dot = new;
    }

    /// How many pixels one press of an arrow key covers.
    pub fn stride(&self) -> i32 {
        (self.pixels_a_dot as i32).max(1)
    }

    /// Zooms with the wheel, and goes to where the right button is pressed. Returns the pixel
    /// under the pointer, if there is one.
    pub fn mouse(&mut self, event: MouseEvent) -> Option<Point> {
        let pixel = self.pixel_at(Position::new(event.column, event.row))?;
        match event.kind {
            MouseEventKind::ScrollUp => self.zoom(true, pixel),
            MouseEventKind::ScrollDown => self.zoom(false, pixel),
            MouseEventKind::Down(MouseButton::Right | MouseButton::Middle) => self.centre_on(pixel),
            _ => {}
        }
        Some(pixel)
    }

    /// Zooms in on what `cell` shows.
    pub fn close_in(&mut self, cell: Position) {
        if let Some(pixel) = self.pixel_at(cell) {
            self.zoom(true, pixel);
            self.centre_on(pixel);
        }
    }

    /// The pixel that the terminal's cell shows, if the picture is drawn there.
    pub fn pixel_at(&self, cell: Position) -> Option<Point> {
        self.cells.contains(cell).then(|| {
            let x = self.pixel(0, f64::from(cell.x - self.cells.x) + 0.5);
            let y = self.pixel(1, f64::from(cell.y - self.cells.y) * 2.0 + 0.5);
            Point::new(x, y)
        })
    }

    fn dots(&self) -> [f64; 2] {
        [self.cells.width.into(), f64::from(self.cells.height) * 2.0]
    }

    fn pixel(&self, axis: usize, dot: f64) -> i32 {
        let corner = (self.centre[axis] - self.dots()[axis] / 2.0 * self.pixels_a_dot).floor();
        (corner + dot * self.pixels_a_dot).floor() as i32
    }

    /// The pixels under a dot; at least one.
    fn under(&self, column: u16, row: u32) -> Rect {
        let span = |axis, dot: f64| {
            let first = self.pixel(axis, dot);
            (first, self.pixel(axis, dot + 1.0).abs_diff(first).max(1))
        };
        let ((x, width), (y, height)) = (span(0, column.into()), span(1, row.into()));
        Rect::new(x, y, width, height)
    }

    /// Draws `picture`, with later outlines over earlier ones.
    pub fn draw(&mut self, canvas: Canvas, picture: &RgbImage, outlines: &[Outline]) {
        let cells = canvas.area;
        self.cells = cells;
        if !cells.is_empty()
            && let Some(area) = self.wanted.take()
        {
            let [across, down] = self.dots();
            let needed = (f64::from(area.width) / across).max(f64::from(area.height) / down);
            // Small print is only legible when every pixel has the same number of dots.
            let even = if needed < 1.0 {
                needed.log2().ceil().exp2()
            } else {
                needed
            };
            self.pixels_a_dot = even.clamp(CLOSEST, FARTHEST);
            self.centre_on(area.center());
        }
        for cell in cells.positions() {
            let dot = |half| {
                let under = self.under(cell.x - cells.x, u32::from(cell.y - cells.y) * 2 + half);
                let outline = outlines.iter().rfind(|it| crosses_edge(under, it.0));
                self.colour(outline.map_or_else(|| mean(picture, under), |line| line.1))
            };
            canvas.cells(|_, buffer| _ = buffer[cell].set_char('▀').set_fg(dot(0)).set_bg(dot(1)));
        }
    }

    fn colour(&self, [r, g, b]: [u8; 3]) -> Color {
        if self.true_colour {
            return Color::Rgb(r, g, b);
        }
        Color::Indexed(nearest_indexed([r, g, b]))
    }
}

/// Whether `dot` touches the ring of pixels just outside `area`, which so stays all on show.
fn crosses_edge(dot: Rect, area: Rect) -> bool {
    let ring = Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2);
    dot.intersection(ring).is_some() && dot.intersection(area) != Some(dot)
}

fn mean(picture: &RgbImage, area: Rect) -> [u8; 3] {
    let Some(area) = area.intersection(Rect::new(0, 0, picture.width(), picture.height())) else {
        return OUTSIDE;
    };
    let mut sums = [0u32; 3];
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            let pixel = picture.get_pixel(x as u32, y as u32).0;
            sums = [0, 1, 2].map(|c| sums[c] + u32::from(pixel[c]));
        }
    }
    sums.map(|sum| (sum / (area.width * area.height)) as u8)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use ratatui::buffer::Buffer;

    use super::*;

    #[test]
    fn a_cell_names_the_pixel_that_it_shows_at_every_zoom() {
        let picture = RgbImage::from_fn(240, 200, |x, y| [x as u8, y as u8, 0].into());
        let mut view = Viewport::new(Rect::new(0, 0, 240, 200));
        view.true_colour = true;
        let cell = Position::new(20, 9);
        let buffer = RefCell::new(Buffer::empty(Cells::new(0, 0, 70, 30)));
        let canvas = Canvas::new(&buffer, Theme::True).part(3, 2, 60, 25);
        for _ in 0..5 {
            view.draw(canvas, &picture, &[]);
            let pixel = view.pixel_at(cell).unwrap();
            let Color::Rgb(x, y, _) = buffer.borrow()[cell].fg else {
                panic!("no colour was drawn");
            };
            assert!(pixel.x.abs_diff(x.into()) <= 1 && pixel.y.abs_diff(y.into()) <= 1);
            assert!(
                pixel.x.abs_diff(70) <= 3 && pixel.y.abs_diff(58) <= 3,
                "drifted to {pixel:?}"
            );
            view.zoom(true, pixel);
        }
        assert_eq!(view.pixel_at(Position::new(1, 1)), None);
    }
}
