//! All that never changes: the floor, the table, the bars and the logo.

use image::RgbImage;

use super::canvas::{BLACK, Canvas, WHITE, disc, inset, mix, outline, pill, rounded, triangle};
use super::palette::Palette;
use crate::practice::layout::{
    BANNER, BLINDS, BOTTOM_BAR, HAND_NUMBER, HEADING, LOGO, TABLE, TOP_BAR, WINDOW,
};
use crate::vision::{Point, Rect};

const RAIL_WIDTH: f32 = 20.0;
/// How far the rail's shadow reaches onto the felt, and the table's onto the floor.
const SHADOW: f32 = 7.0;

pub(super) fn draw(palette: &Palette) -> RgbImage {
    let mut canvas = Canvas::new(WINDOW);
    for bar in [TOP_BAR, BOTTOM_BAR] {
        canvas.shade(bar, |_, _| (palette.bar, 1.0));
    }
    let rule = mix(palette.bar, palette.accent, 0.35);
    for y in [TOP_BAR.bottom(), BOTTOM_BAR.y] {
        canvas.shade(Rect::new(0, y, WINDOW.width, 1), |_, _| (rule, 1.0));
    }
    table(&mut canvas, palette);

    let before = |area: Rect, width: u32| Rect::new(area.x - width as i32, area.y, width, 20);
    let small = palette.lettering(13.0);
    for (area, word) in [
        (before(HAND_NUMBER, 48), "Hand"),
        (before(BLINDS[0], 56), "Blinds"),
        (before(BLINDS[1], 14), "/"),
    ] {
        small.write(&mut canvas, area, word, palette.faint_ink);
    }
    let heading = palette.lettering(16.0);
    heading.write(&mut canvas, HEADING, "No-Limit Hold’em", palette.accent);
    let (watermark, faded) = (palette.lettering(22.0), mix(palette.felt, WHITE, 0.13));
    watermark.write(&mut canvas, BANNER, "P R A C T I C E", faded);

    let mut image = canvas.flatten(palette.floor);
    logo(palette).stamp(&mut image, Point::new(LOGO.x, LOGO.y), WINDOW);
    image
}

fn table(canvas: &mut Canvas, palette: &Palette) {
    let edge = pill(TABLE);
    let reach = SHADOW as u32;
    let (x, y) = (TABLE.x - reach as i32, TABLE.y - reach as i32);
    let area = Rect::new(x, y, TABLE.width + 2 * reach, TABLE.height + 2 * reach);
    let fade = |distance: f32| (1.0 - distance / SHADOW).clamp(0.0, 1.0).powi(2);
    canvas.shade(area, |x, y| (BLACK, 0.6 * fade(edge(x, y))));
    // The padding is lit along its crest, and more so at the far side of the table.
    canvas.shade(TABLE, |x, y| {
        let across = (-edge(x, y) / RAIL_WIDTH).clamp(0.0, 1.0);
        let crest = 4.0 * across * (1.0 - across);
        let light = 0.22 - 0.14 * (y - TABLE.y as f32) / TABLE.height as f32;
        let body = mix(BLACK, palette.rail, 0.45 + 0.55 * crest);
        (mix(body, WHITE, light * crest.powi(6)), 0.5 - edge(x, y))
    });
    let felt = inset(edge, RAIL_WIDTH);
    canvas.shade(TABLE, |x, y| {
        let colour = mix(palette.felt, BLACK, 0.55 * fade(-felt(x, y)));
        (colour, 0.5 - felt(x, y))
    });
    let trim = outline(inset(edge, RAIL_WIDTH - 1.5), 1.5);
    let metal = mix(palette.accent, palette.rail, 0.3);
    canvas.shade(TABLE, |x, y| (metal, 0.5 - trim(x, y)));
}

/// A bird on a rail, and the name.
fn logo(palette: &Palette) -> Canvas {
    let mut canvas = Canvas::new(LOGO);
    let (body, wing) = (palette.accent, mix(palette.accent, BLACK, 0.35));
    for leg in [27, 33] {
        canvas.fill(rounded(Rect::new(leg, 38, 2, 10), 0.0), wing);
    }
    canvas.fill(triangle([(3.0, 14.0), (26.0, 22.0), (21.0, 37.0)]), body);
    canvas.fill(disc(30.0, 28.0, 13.0), body);
    canvas.fill(triangle([(46.0, 11.0), (57.0, 15.0), (46.0, 19.0)]), WHITE);
    canvas.fill(disc(40.0, 15.0, 9.0), body);
    let (lower, upper) = (disc(28.0, 23.0, 11.0), disc(22.0, 12.0, 15.0));
    canvas.fill(|x, y| lower(x, y).max(-upper(x, y)), wing);
    canvas.fill(disc(42.5, 13.0, 1.8), BLACK);
    canvas.fill(pill(Rect::new(4, 47, 190, 4)), palette.faint_ink);
    let name = palette.lettering(28.0);
    name.write(&mut canvas, Rect::new(62, 10, 132, 32), "railbird", WHITE);
    canvas
}
