//! Cards, sets of cards, two-card combos and weighted ranges, with their notation.

mod card;
mod class;
mod combo;
mod range;
mod set;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use class::HandClass;
pub use combo::Combo;
pub use range::Range;
pub use set::{CardSet, Cards};
