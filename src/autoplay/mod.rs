//! Plays a table by sight.
//!
//! [`Machine`] is pure: readings and the time in, commands out. [`Session`] is the loop that
//! gives it readings and carries out its commands. [`Setup`] builds both from a user's choices.

mod chores;
mod eyes;
mod follower;
pub mod journal;
mod keeper;
mod ledger;
mod limits;
mod machine;
mod operator;
mod pixels;
mod plan;
pub mod recording;
mod remote;
mod report;
mod run;
mod session;
mod setup;
mod signs;
mod spot;
mod steady;
mod thinker;
mod tracker;
mod window;

pub use eyes::{Eyes, Sight};
pub use keeper::Keeper;
pub use ledger::HandResult;
pub use limits::Limits;
pub use machine::{Conduct, Machine, Mode};
pub use pixels::PixelEyes;
pub use remote::Remote;
pub use report::{Command, Phase, Question, Report, Taken};
pub use session::{Glance, Observer, Options, Session};
pub use setup::{Setup, SetupError};
pub use window::{TableWindow, WindowError};
