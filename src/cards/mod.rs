//! Cards, sets of cards, two-card combos and weighted ranges, with their notation.
//!
//! ```
//! use railbird::cards::{CardSet, Range};
//!
//! let board: CardSet = "Qh 7h 2c".parse()?;
//! assert_eq!(board.len(), 3);
//!
//! let range: Range = "qq+, AKs, AKo:0.5".parse()?;
//! assert_eq!(range.combos(), 28.0);
//! assert_eq!(range.to_string(), "QQ+,AKs,AKo:0.5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod class;
mod combo;
mod compact;
mod flops;
mod grammar;
mod items;
mod notation;
mod pasted;
mod pattern;
mod range;
mod ranking;
mod set;
mod texture;
mod weight;

pub use card::{Card, Rank, Suit};
pub use class::HandClass;
pub use combo::Combo;
pub(crate) use flops::{all_flops, flop_subset, flops_like};
pub use grammar::{Parsed, RangeError};
pub use notation::{CardsError, Notation, parse_cards};
pub use range::Range;
pub use set::{CardSet, Cards};
pub(crate) use texture::{Texture, TextureFilter};
