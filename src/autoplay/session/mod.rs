//! Play on a desktop. The `host` opens each `table`, which reads and asks;
//! the `scheduler` waits, and works the `input`.

mod cover;
mod dialogs;
mod failure;
mod host;
mod input;
mod legibility;
mod limits;
mod lobby;
mod observer;
mod options;
mod output;
mod reader;
mod remote;
mod scheduler;
mod strategist;
mod table;
mod title;
mod watchdog;
mod window;
mod worker;

pub use failure::StartError;
pub use host::play;
pub use legibility::{Legibility, examine};
pub use limits::Limits;
pub use lobby::wait_for_table;
pub use observer::{Audience, Observer, Status};
pub use options::{PlayOptions, Tables};
pub use reader::{PixelReader, TableReader, View};
pub use remote::Remote;
pub use scheduler::play_tables;
pub use table::TableSession;
pub use title::{has_title, is_network_game};
pub use window::{TableWindow, WindowError};
