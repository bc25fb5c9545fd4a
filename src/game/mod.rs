//! No-limit hold'em: its vocabulary, its rules and its hand histories.

mod action;
mod chips;
mod event;
pub mod phh;
mod seat;
mod situation;
mod street;

pub use action::{Action, ActionKind, Legal};
pub use chips::Chips;
pub use event::Event;
pub use seat::{MAX_SEATS, Seat, SeatSet, SeatState};
pub use situation::{SeatView, Situation};
pub use street::{Board, Street};
