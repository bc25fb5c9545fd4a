//! The hand histories that poker sites write, and Open Hand History.
//!
//! Each site's file only knows that site's words, and notes what they say in a `draft`, with the help
//! of the `lines` that sites share. From there on all are alike: `seating` lays the table, `replay` plays the
//! hand through the rules, and `money` checks the payout against the hand's own totals.

mod draft;
mod eight;
mod ggpoker;
mod lines;
mod money;
mod ohh;
mod partypoker;
mod pokerstars;
mod replay;
mod seating;
mod texts;
mod winamax;
mod words;
mod wpn;

pub(super) use ohh::Objects;
pub use texts::opens_a_hand;
pub(super) use texts::{Texts, opens_a_summary};
