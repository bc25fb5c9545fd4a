//! Hands on disk: their formats, and the figures that they add up to.

mod currency;
mod duplicates;
mod files;
mod importer;
pub mod journal;
mod model;
mod outcome;
pub mod phh;
mod reader;
mod replay;
mod sites;
pub mod stats;
mod time;

pub use currency::Currency;
pub use importer::{Covered, Sink, read_files, read_lines};
pub use model::{HandError, History, Severity, Thought, Weighed};
pub use outcome::Outcome;
pub use reader::begins_a_history;
pub use reader::{Format, Reader};
pub use replay::Replay;
pub use sites::names as site_names;
