//! The hand histories and tournament summaries that poker sites write, and Open Hand History.
//!
//! A site is a row of `SITES` in `known`, and a file that knows its words and notes what they say in a `draft`, with
//! the help of the `lines` that sites share. From there on all are alike: `seating` lays the table, `finish`
//! plays the hand through the rules, and `money` checks the payout against the hand's own totals.

mod batch;
mod betclic;
mod draft;
mod finish;
mod ignition;
pub(super) mod ipoker;
mod known;
mod language;
mod lines;
mod money;
mod ohh;
mod partypoker;
mod poker888;
pub(super) mod pokernow;
mod pokerstars;
mod prizes;
mod seating;
mod site;
mod split;
mod summary;
mod unibet;
mod winamax;
mod words;
mod wpn;

pub(super) use ignition::buy_in_of_file;
pub use known::names;
pub(super) use known::{opens_a_record, why_unread};
pub(super) use ohh::Objects;
pub(super) use site::Site;
pub(super) use split::Texts;
pub(super) use words::plain;
