//! A hand as a player would type it: `co raises 2.5, bb calls; Kh7d2c: x b33% c; 9s: x`.
//!
//! `docs/advice.md` describes the notation.

mod read;
mod write;

pub use read::{Table, Typed};
pub use write::{seat_name, written, written_in_blinds};
