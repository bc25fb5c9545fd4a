//! What one region shows: a card, a number, a mark, or the empty table.

pub mod amount;
pub mod background;
pub mod deck;
pub mod font;
pub mod ink;
pub mod lettering;
pub mod marks;
pub mod number;
pub mod observed;
mod paper;
pub mod picture;
