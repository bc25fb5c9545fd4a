//! Parts that several screens draw.

pub mod bar;
pub mod cards;
pub mod chart;
pub mod cursor;
pub mod felt;
pub mod footer;
pub mod grid;
pub mod hand;
pub mod makeup;
pub mod picture;
pub mod preflop;
pub mod reading;
pub mod table;
pub mod tabs;
pub mod text_box;
pub mod windows;

/// A weighted count of combos: `12`, `15.5`.
pub fn combos(count: f64) -> String {
    let text = format!("{count:.1}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

/// `12.5%`, or a dash.
pub fn percent(figure: impl Into<Option<f64>>) -> String {
    (figure.into()).map_or("-".to_owned(), |figure| format!("{figure:.1}%"))
}
