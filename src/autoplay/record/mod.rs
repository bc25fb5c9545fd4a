//! What a session leaves on disk, and playing that again.

mod history;
mod journal;
mod recorder;
mod recording;
mod rerun;

pub(super) use history::history;
pub(super) use journal::Journal;
pub(super) use recorder::Recorder;
pub use recorder::claim_recording;
pub use recording::{Moment, Recording};
pub use rerun::Rerun;
