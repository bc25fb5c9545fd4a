//! One frame, read and compared.

use std::fmt;
use std::iter::Sum;
use std::sync::Arc;

use image::RgbImage;

use super::{FrameSet, Turn};
use crate::text::counted;
use crate::vision::labels::{Difference, Label};
use crate::vision::{
    ImageFileError, Inspection, NotFound, Profile, Reader, Reading, load_image, markup,
    markup_not_found,
};

/// A picture, and what vision made of it.
#[derive(Debug, Clone)]
pub struct Frame {
    pub image: RgbImage,
    /// Each region with its reading, or how near the search for the table came.
    pub sight: Result<Inspection, NotFound>,
}

impl Frame {
    pub fn reading(&self) -> Option<&Reading> {
        Some(&self.sight.as_ref().ok()?.reading)
    }

    /// The picture with each region, its reading and its score drawn on it.
    pub fn marked_up(&self) -> RgbImage {
        match &self.sight {
            Ok(inspection) => markup(&self.image, inspection),
            Err(not_found) => markup_not_found(&self.image, not_found),
        }
    }
}

/// A frame, held against what is expected of it.
#[derive(Debug, Clone)]
pub struct Checked {
    pub frame: Frame,
    /// Its reading, in a label's keys.
    pub read: Label,
    /// Its label, if it has one.
    pub expected: Option<Label>,
    pub differences: Vec<Difference>,
}

impl FrameSet {
    /// One frame with nothing read, as there is no profile yet.
    pub fn unread(&self, file: &str) -> Result<Checked, ImageFileError> {
        let image = load_image(&self.path(file))?;
        let sight = Ok(Inspection::default());
        Ok(Checked {
            frame: Frame { image, sight },
            read: Label::new(file),
            expected: None,
            differences: Vec::new(),
        })
    }

    /// Reads one frame from scratch, so that no frame's result depends on another's.
    pub fn check(&self, profile: &Arc<Profile>, file: &str) -> Result<Checked, ImageFileError> {
        let image = load_image(&self.path(file))?;
        let mut reader = Reader::new(Arc::clone(profile));
        if let Some(seat) = self.hero(file) {
            reader.set_hero(seat);
        }
        let sight = reader.locate(&image).map(|it| reader.inspect(&image, &it));
        let frame = Frame { image, sight };
        let (read, expected) = (Label::of(file, frame.reading()), self.expected(file));
        let differences = (expected.as_ref()).map_or(Vec::new(), |it| it.differences(&read));
        Ok(Checked {
            frame,
            read,
            expected,
            differences,
        })
    }
}

/// How a replay has gone so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub frames: usize,
    /// Those in which no table was found.
    pub not_found: usize,
    pub labelled: usize,
    /// Those that differ from their label.
    pub failed: usize,
    pub fields: usize,
    /// Differences in which a wrong value was read.
    pub wrong: usize,
    /// Differences in which nothing could be read.
    pub unreadable: usize,
    /// Files that could not be opened as pictures.
    pub damaged: usize,
    /// Frames that are labelled or recorded, but not there.
    pub missing: usize,
    /// Recorded decisions that were made again.
    pub turns: usize,
    /// Those that came out otherwise.
    pub changed: usize,
}

impl Tally {
    /// The count of one frame, with its turn if it has one.
    pub fn of(checked: &Checked, turn: Option<&Turn>) -> Tally {
        let compared =
            (checked.expected.as_ref()).map(|label| Tally::of_label(label, &checked.differences));
        Tally {
            frames: 1,
            not_found: checked.frame.sight.is_err().into(),
            turns: turn.is_some().into(),
            changed: turn.is_some_and(Turn::differs).into(),
            ..compared.unwrap_or_default()
        }
    }

    /// The count of one frame that was read with these `differences` from its `label`.
    pub fn of_label(label: &Label, differences: &[Difference]) -> Tally {
        let wrong = differences.iter().filter(|d| d.is_wrong_value()).count();
        Tally {
            frames: 1,
            labelled: 1,
            failed: (!differences.is_empty()).into(),
            fields: label.checked(),
            wrong,
            unreadable: differences.len() - wrong,
            ..Tally::default()
        }
    }

    /// Whether everything that was expected has been seen.
    pub fn passed(&self) -> bool {
        self.failed + self.missing + self.changed == 0
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |a, b| Tally {
            frames: a.frames + b.frames,
            not_found: a.not_found + b.not_found,
            labelled: a.labelled + b.labelled,
            failed: a.failed + b.failed,
            fields: a.fields + b.fields,
            wrong: a.wrong + b.wrong,
            unreadable: a.unreadable + b.unreadable,
            damaged: a.damaged + b.damaged,
            missing: a.missing + b.missing,
            turns: a.turns + b.turns,
            changed: a.changed + b.changed,
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} read", counted(self.frames, "frame"))?;
        let others = [
            (self.not_found, "with no table"),
            (self.damaged, "damaged"),
            (self.missing, "missing"),
        ];
        for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
            write!(f, ", {count} {what}")?;
        }
        if let all @ 1.. = self.labelled {
            let (right, fields) = (all - self.failed, counted(self.fields, "field"));
            write!(f, "; {right} of {all} labelled right ({fields}")?;
            if self.failed > 0 {
                write!(f, ": {} wrong, {} unreadable", self.wrong, self.unreadable)?;
            }
            write!(f, ")")?;
        } else {
            write!(f, "; no labels to check")?;
        }
        if self.turns > 0 {
            let (same, all) = (self.turns - self.changed, self.turns);
            write!(f, "; {same} of {all} decisions the same")?;
        }
        Ok(())
    }
}
