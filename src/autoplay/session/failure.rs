//! Why play does not start, why it ends, and what only holds it up.

use std::io;

use super::window::WindowError;
use crate::desktop::DesktopError;
use crate::history::journal::Stopped;
use crate::strategy::StrategyError;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    /// There is no table window, there are several, or its table may not be played.
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl StartError {
    /// Whether the machine is at fault, and not what the user asked for.
    pub fn is_fault(&self) -> bool {
        use WindowError::{Desktop, Missing, Taken};
        match self {
            StartError::Desktop(_) | StartError::Window(Desktop(_) | Missing(..) | Taken(_)) => {
                true
            }
            StartError::Write(error) => error.kind() == io::ErrorKind::StorageFull,
            StartError::Strategy(_) | StartError::Window(_) => false,
        }
    }
}

/// Why play at a table ends, and the cause in words if the user needs one.
#[derive(Clone)]
pub struct Halt(pub Stopped, pub Option<String>);

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        let advice = match error.kind() {
            io::ErrorKind::StorageFull => "; the disk is full, so free some space",
            _ => "",
        };
        Halt(Stopped::WriteFailed, Some(format!("{error}{advice}")))
    }
}

/// Why a look or some input came to nothing.
pub enum Failure {
    /// The next try may work.
    Passing(String),
    Final(Halt),
}

impl Failure {
    /// The cause of a passing failure; a final one is an error.
    pub fn tolerate(self) -> Result<String, Halt> {
        match self {
            Failure::Passing(why) => Ok(why),
            Failure::Final(halt) => Err(halt),
        }
    }
}

impl From<&str> for Failure {
    fn from(why: &str) -> Failure {
        Failure::Passing(why.to_owned())
    }
}

impl From<DesktopError> for Failure {
    fn from(error: DesktopError) -> Failure {
        match error {
            DesktopError::Passing(why) => Failure::Passing(why),
            DesktopError::Fatal(why) => Failure::Final(Halt(Stopped::DisplayLost, Some(why))),
        }
    }
}

impl From<WindowError> for Failure {
    fn from(error: WindowError) -> Failure {
        let stopped = match error {
            WindowError::Desktop(error) => return error.into(),
            WindowError::NetworkGame(_) => Stopped::NetworkGame,
            _ => Stopped::TableLost,
        };
        Failure::Final(Halt(stopped, Some(error.to_string())))
    }
}
