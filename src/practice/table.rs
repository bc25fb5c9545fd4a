//! The practice table as a desktop: a screen, a pointer and a virtual clock.

use std::time::Duration;

use image::{Rgb, RgbImage};

use super::art::{Painter, copy};
use super::client::Client;
use super::layout::{SCREEN, WINDOW};
use super::options::{Options, PracticeError};
use crate::desktop::{Delivery, Desktop, DesktopError, Key, Point, Rect, Window, WindowId};

pub const WINDOW_TITLE: &str = "railbird practice table";

const AREA: Rect = WINDOW.translated(128, 90);
const WALLPAPER: Rgb<u8> = Rgb([0x5C, 0x7A, 0x8C]);

/// A poker client with computer opponents, which a bot plays as it would any other.
///
/// Time passes only in [`Desktop::sleep`] and [`Desktop::idle`], so a game depends on the seed
/// and on what the hero does, and never on the speed of the machine.
pub struct PracticeTable {
    pub client: Client,
    pointer: Point,
    painter: Painter,
    /// The last capture that was not just of the window.
    composed: RgbImage,
}

impl PracticeTable {
    pub fn new(options: Options) -> Result<PracticeTable, PracticeError> {
        Ok(PracticeTable {
            client: Client::new(&options)?,
            pointer: SCREEN.center(),
            painter: Painter::new(options.theme),
            composed: RgbImage::default(),
        })
    }

    /// Where the table's window is on the screen.
    pub fn area(&self) -> Rect {
        AREA
    }
}

impl Desktop for PracticeTable {
    fn now(&self) -> Duration {
        self.client.now
    }

    fn sleep(&mut self, duration: Duration) {
        self.client.wait(duration);
    }

    fn idle(&mut self, at_most: Duration) {
        self.client.wait_for_change(at_most);
    }

    fn screen(&self) -> Rect {
        SCREEN
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        Ok(vec![Window {
            id: WindowId(1),
            title: WINDOW_TITLE.to_owned(),
            area: AREA,
            program: 1,
            parent: None,
        }])
    }

    fn present(&mut self, _id: WindowId) -> Result<(), DesktopError> {
        Ok(())
    }

    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError> {
        if !SCREEN.encloses(area) {
            let why = "the area to capture is not on the screen";
            return Err(DesktopError::Passing(why.to_owned()));
        }
        let window = self.painter.paint(&self.client.scene);
        if area == AREA {
            return Ok(window);
        }
        self.composed = RgbImage::from_pixel(area.width, area.height, WALLPAPER);
        if let Some(part) = AREA.intersection(area) {
            let from = part.translated(-AREA.x, -AREA.y);
            let to = Point::new(part.x - area.x, part.y - area.y);
            copy(window, from, &mut self.composed, to);
        }
        Ok(&self.composed)
    }

    fn pointer(&mut self) -> Result<Point, DesktopError> {
        Ok(self.pointer)
    }

    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError> {
        let x = point.x.clamp(0, SCREEN.right() - 1);
        self.pointer = Point::new(x, point.y.clamp(0, SCREEN.bottom() - 1));
        Ok(())
    }

    fn click(&mut self) -> Result<(), DesktopError> {
        let point = Point::new(self.pointer.x - AREA.x, self.pointer.y - AREA.y);
        self.client.click(self.client.scene.target_at(point));
        Ok(())
    }

    fn send_keys(&mut self, _id: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError> {
        keys.iter().for_each(|&key| self.client.press(key));
        Ok(Delivery::Sent)
    }
}
