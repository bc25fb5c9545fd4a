//! No-limit hold'em: its rules, money, positions, betting line, and made hands and draws.

mod action;
mod amount;
mod betting;
mod chips;
mod error;
mod event;
mod hand;
mod holding;
pub mod infer;
pub mod notation;
mod position;
mod pot;
mod seat;
mod setup;
mod snapshot;
mod spot;
mod street;

pub use action::{Action, ActionKind, Legal};
pub use amount::{Amount, AmountError, MAX_DECIMALS};
pub use betting::{Betting, Next};
pub use chips::Chips;
pub use error::RuleError;
pub use event::Event;
pub use hand::{BettingRound, Hand, Move};
pub use holding::{Draw, Draws, Holding, Made, Trait, has_straight};
pub use position::{Position, blind_seats, place_name, place_named, posting_order, preflop_order};
pub use pot::{Pot, Pots};
pub use seat::{MAX_SEATS, Seat, SeatSet, SeatState};
pub use setup::{MAX_CHIPS, Setup};
pub use snapshot::{SeatView, Snapshot};
pub use spot::{Spot, SpotError};
pub use street::{Board, Street};
