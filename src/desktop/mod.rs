//! A screen to capture, a pointer and keyboard to work, and a clock.

mod backend;
mod capture;
mod clicks;
mod geometry;
mod interface;
mod keys;
mod private;
mod window;

pub use backend::{LiveDesktop, back_end_name};
pub use capture::{BLANK, Capture, Viewport};
pub use clicks::{ClickWatch, MouseButton};
pub use geometry::{Point, Rect};
pub use interface::{Delivery, Desktop, DesktopError, Lock};
pub use keys::{Key, KeyName, Shortcut};
pub use private::{Launch, PrivateDisplay};
pub use window::{Window, WindowId};
