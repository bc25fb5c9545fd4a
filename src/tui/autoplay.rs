//! The autoplay screen.

use super::canvas::Canvas;
use super::screen::{Key, Keys, Message, Reply, Screen};

pub struct Autoplay;

impl Autoplay {
    pub fn new() -> Self {
        Self
    }
}

impl Screen for Autoplay {
    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.notice("This screen is not built yet.");
    }
    fn key(&mut self, _key: Key) -> Reply {
        Reply::Back
    }
    fn keys(&self) -> Keys {
        &[("Esc", "menu")]
    }
    fn help(&self) -> Keys {
        self.keys()
    }
    fn message(&self) -> Option<Message> {
        None
    }
}
