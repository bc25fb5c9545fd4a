//! What a reader of hands tells its caller as it goes.

use std::fmt;

use crate::text::grouped;

/// What came of one more piece of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// A hand or an event was understood.
    Read,
    /// Something was left out or tolerated, which is no fault of the file.
    Warning(String),
    /// Something faulty was left out.
    Error(String),
}

impl Outcome {
    pub(super) fn repeated(hands: u64) -> Outcome {
        Outcome::Warning(match hands {
            1 => "1 hand is a duplicate of one already read, and counts once".into(),
            _ => format!(
                "{} hands are duplicates of ones already read, and count once",
                grouped(hands)
            ),
        })
    }

    /// The same, said of the file `name`.
    pub(super) fn about(self, name: &str) -> Outcome {
        match self {
            Outcome::Read => Outcome::Read,
            Outcome::Warning(cause) => Outcome::Warning(format!("{name}: {cause}")),
            Outcome::Error(cause) => Outcome::Error(format!("{name}: {cause}")),
        }
    }

    pub(super) fn error(cause: impl fmt::Display) -> Outcome {
        Outcome::Error(cause.to_string())
    }
}
