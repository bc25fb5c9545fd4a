//! Hands on disk: their formats, and the figures that they add up to.

mod currency;
mod date;
mod files;
mod intake;
pub mod journal;
mod model;
mod outcome;
pub mod phh;
mod reader;
mod seen;
mod sites;
pub mod stats;

pub use currency::Currency;
pub use date::Date;
pub use intake::{Covered, Sink, read_files, read_lines};
pub use model::{HandError, History, Thought, Weighed};
pub use outcome::Outcome;
pub use reader::{Format, Reader};
pub use sites::opens_a_hand;
