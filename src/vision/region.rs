//! What each part of a frame showed.

use crate::vision::{Reading, Rect};

/// A reading, and how it came about.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Inspection {
    pub reading: Reading,
    /// The anchors that were found, then every region of the profile.
    pub regions: Vec<Region>,
    /// The name of the deck on the table, if a card is face up.
    pub deck: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Region {
    /// Its key in the profile, such as `seats[2].stack`.
    pub name: String,
    /// Where it is in the image.
    pub area: Rect,
    /// What it showed: a value, `empty` or `unreadable`; nothing if the reading did not need it.
    pub text: String,
    /// The score of the best template, from 0 to 1.
    pub score: f32,
    /// Why it could not be read, if it was needed and could not.
    pub fault: Option<&'static str>,
}

impl Region {
    /// False only if it was needed and could not be read.
    pub fn is_readable(&self) -> bool {
        self.fault.is_none()
    }
}
