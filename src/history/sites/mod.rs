//! The hand histories that poker sites write, and Open Hand History.
//!
//! A site is a row of `SITES` in `known`, and a file that knows its words and notes what they say in a `draft`, with
//! the help of the `lines` that sites share. From there on all are alike: `seating` lays the table, `finish`
//! plays the hand through the rules, and `money` checks the payout against the hand's own totals.

mod draft;
mod finish;
mod known;
mod lines;
mod money;
mod ohh;
mod partypoker;
mod poker888;
mod pokerstars;
mod seating;
mod site;
mod split;
mod winamax;
mod words;
mod wpn;

pub(super) use known::{is_translated, opens_a_summary};
pub use known::{names, opens_a_hand};
pub(super) use ohh::Objects;
pub(super) use site::Site;
pub(super) use split::Texts;
