//! The table's art, all drawn by this code.
//!
//! A scene is a list of pieces. Each is drawn once into a sprite, and from one scene to the next
//! only the places where the list differs are painted again.

mod backdrop;
mod canvas;
mod lettering;
mod painter;
mod palette;
mod pieces;

pub use canvas::{Colour, copy};
pub use lettering::Lettering;
pub use painter::Painter;
pub use palette::Palette;
