//! No-limit hold'em: its vocabulary, its rules and its hand histories.

mod action;
mod chips;
mod error;
mod event;
mod hand;
pub mod phh;
mod pot;
mod seat;
mod setup;
mod situation;
mod street;

pub use action::{Action, ActionKind, Legal};
pub use chips::Chips;
pub use error::RuleError;
pub use event::Event;
pub use hand::{Hand, Next, Step};
pub use pot::{Pot, Pots};
pub use seat::{MAX_SEATS, Seat, SeatSet, SeatState};
pub use setup::{MAX_CHIPS, Setup};
pub use situation::{SeatView, Situation};
pub use street::{Board, Street};
