//! Why a game cannot be solved, or a node cannot be shown.

use crate::game::notation::LineError;

/// A fault in what was asked of the solver. Its text names the cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SolverError(pub(crate) String);

impl From<LineError> for SolverError {
    fn from(error: LineError) -> SolverError {
        SolverError(error.0)
    }
}

/// Returns a [`SolverError`] with a formatted text.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err(SolverError(format!($($text)*)))
    };
}
pub(crate) use refuse;
