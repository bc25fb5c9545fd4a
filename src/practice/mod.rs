//! The practice table: a poker client in a box, with its own screen, pointer and clock.
//!
//! The `room` runs the game. The `client` turns it into a [`Scene`] and takes the hero's input.
//! [`art`] paints a scene, and `truth` says what is in it. [`PracticeTable`] puts all that behind
//! the `Desktop` trait, and brings about the [`Faults`] that it is asked for.

pub mod art;
mod audit;
mod client;
mod faults;
pub mod layout;
mod options;
mod room;
mod scene;
mod table;
mod theme;
mod tour;
mod truth;

pub use audit::{Cause, Hit, Incident, Record};
pub use faults::{Fault, Faults, MAX_LAG};
pub use options::{Arrival, Options, PracticeError};
pub use room::{TURN_LIMIT, TURN_WARNING};
pub use scene::{Cards, Face, Occupant, PreAction, Scene};
pub use table::{PracticeTable, WINDOW_TITLE};
pub use theme::{Theme, UnknownTheme};
pub use tour::tour;
