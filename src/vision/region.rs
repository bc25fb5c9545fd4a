//! What one part of a frame showed.

use crate::vision::Rect;

/// What one region showed.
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
