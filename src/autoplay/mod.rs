//! Plays a table by sight. Each part uses only those before it.
//!
//! - `track` follows hands and actions through readings.
//! - `turn` is the state machine: readings and the time in, commands out. It touches nothing.
//! - `record` writes journals and recordings, and plays a recording again.
//! - `session` gives the state machine its readings, and carries out its commands on a desktop.

mod record;
mod session;
mod track;
mod turn;

pub use record::{Moment, Recording, Rerun, claim_recording};
pub use session::{
    Audience, Legibility, Limits, Observer, PixelReader, PlayOptions, Remote, StartError, Status,
    TableReader, TableSession, TableWindow, Tables, View, WindowError, examine, has_title,
    is_network_game, play, play_tables, wait_for_table,
};
pub use track::{ActionTaken, Phase, Report};
pub use turn::{Command, Machine, Mode, Question, Settings, SliderSearch};
