//! Results as tables, graphs and JSON, which the command line and the panel both draw from.

pub mod advice;
pub mod analysis;
pub mod boards;
pub mod equity;
mod graph;
pub mod locks;
mod range;
pub mod review;
pub mod stats;
mod table;

pub use graph::{Graph, Series};
pub use table::{Cells, Column, Fit, Table, fill, left, right, write_csv_row};

/// `12.5%`, or a dash.
pub fn percent(figure: impl Into<Option<f64>>) -> String {
    (figure.into()).map_or("-".to_owned(), |figure| format!("{figure:.1}%"))
}

/// Whether an answer `is_solved`, in a word.
pub fn solved(is_solved: bool) -> &'static str {
    if is_solved { "solved" } else { "estimated" }
}
