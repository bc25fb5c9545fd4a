//! The one grammar of a line: `co raises 2.5, bb calls; Kh7d2c: x b33% c; 9s: x`.
//!
//! [`parse`] gives values that refer to no position of any game. They are then resolved against a hand,
//! or against a solver's tree.

mod parse;

pub use parse::{LineError, Size, Token, Verb, Word, parse};
