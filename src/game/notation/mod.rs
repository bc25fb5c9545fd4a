//! The one grammar of a line: `co raises 2.5, bb calls; Kh7d2c: x b33% c; 9s: x`.
//!
//! [`parse`] gives values that refer to no position of any game. They are then resolved against a hand,
//! or against a solver's tree. `docs/notation.md` describes the grammar.

mod parse;
mod play;
mod postflop;
mod write;

pub use parse::{LineError, Token, Verb, Word, parse};
pub use play::{TypedHand, TypedTable};
pub use postflop::{from_the_deal, from_the_game};
pub use write::{written, written_in_blinds};
