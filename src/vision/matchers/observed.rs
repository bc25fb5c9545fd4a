//! The answer of a matcher.

use super::deck::Face;
use crate::vision::profile::Meaning;

/// What one region shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observed {
    Unreadable,
    Empty,
    /// Like none of a lenient set's marks, and not like the empty table either.
    Unmarked,
    Face(Face),
    Mark(Meaning),
    /// A pre-action or disabled button.
    Idle,
    Number(u64),
}
