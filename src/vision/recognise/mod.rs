//! Recognisers of text and cards that need no teaching. Each has one network that finds and one
//! that reads. `training/` makes their weights from pictures that it draws.

mod cards;
mod network;
mod text;

pub use cards::{Face, card_boxes, read_card};
pub use text::{Character, SURE, TextLine, UNREADABLE, line_boxes, read_line};
