//! Hands on disk: their formats, and the figures that they add up to.

mod archive;
mod currency;
mod duplicates;
mod files;
mod importer;
pub mod journal;
mod model;
mod outcome;
mod payoffs;
pub mod phh;
mod reader;
mod replay;
mod sites;
pub mod stats;
mod time;
mod tournament;

pub use currency::Currency;
pub(crate) use duplicates::fingerprint;
pub use importer::{Covered, Sink, read_files, read_lines};
pub use model::{HandError, History, Record, Severity, Thought, Weighed};
pub use outcome::Outcome;
pub use payoffs::Payoffs;
pub use reader::{Format, begins_a_history, read_hands};
pub use replay::Replay;
pub use sites::names as site_names;
pub use tournament::{Finish, Tournament};
