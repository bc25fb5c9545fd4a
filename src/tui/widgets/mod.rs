//! Parts that several screens draw.

pub mod bar;
pub mod cards;
pub mod cursor;
pub mod felt;
pub mod footer;
pub mod grid;
pub mod hand;
pub mod makeup;
pub mod picture;
pub mod preflop;
pub mod reading;
mod table;
pub mod tabs;
pub mod text_box;
pub mod windows;

pub use crate::report::percent;

/// A weighted count of combos: `12`, `15.5`.
pub fn combos(count: f64) -> String {
    let text = format!("{count:.1}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
