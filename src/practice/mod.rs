//! The practice table: a poker client in a box, with its own screen, pointer and clock.
//!
//! The `room` runs the game. The `client` turns it into a [`Scene`] and takes the hero's input.
//! [`art`] paints a scene, and [`PracticeTable`] puts all that behind the `Desktop` trait.

pub mod art;
mod client;
pub mod layout;
mod options;
mod room;
mod scene;
mod table;
mod theme;
mod tour;

pub use client::{Cause, Client, HeroAction};
pub use options::{Arrival, Options, PracticeError};
pub use room::{TURN_LIMIT, TURN_WARNING};
pub use scene::{Cards, Face, Occupant, PreAction, Scene, all_seats};
pub use table::{PracticeTable, WINDOW_TITLE};
pub use theme::{Theme, UnknownTheme};
pub use tour::tour;
