//! The frames that a profile is made from, and the making of it.

use std::path::Path;

use rayon::prelude::*;

use super::buttons::Offers;
use super::frame::Frame;
use super::survey::Survey;
use super::verdict::{Verdict, differences, gaps};
use crate::calibrate::{CalibrateError, write_png};
use crate::replay::{FrameSet, Tally};
use crate::store::Lock;
use crate::vision::labels::{Key, Label};
use crate::vision::load_image;
use crate::vision::profile::{PROFILE_FILE, PlaySettings, Source};

/// The fields of a label that a profile is made from.
pub const TAUGHT: [Key; 7] = [
    Key::HeroTurn,
    Key::Hole,
    Key::Board,
    Key::Opponents,
    Key::Pot,
    Key::ToCall,
    Key::Stack,
];
/// The frames are left out of the learning in so many parts, one part at a time.
const PARTS: usize = 4;
/// With fewer labelled frames than this, chance explains the labels as well as the table does.
pub const FEWEST: usize = 4;

/// Labelled frames of one table, each gone over once.
#[derive(Debug)]
pub struct Lesson {
    frames: Vec<Frame>,
    /// What the other frames offer to click, between hands and between games.
    offers: Vec<Offers>,
    seats: usize,
}

impl Lesson {
    /// Goes over every frame of `set`, which shows a table of so many `seats`.
    pub fn new(set: &FrameSet, seats: usize) -> Result<Lesson, CalibrateError> {
        let label = |file: &str| {
            let label = set.labels.get(file)?;
            let taught = label.clone().without_unreadable().only(&TAUGHT);
            (taught.checked() > 0 && label.value(Key::TableFound) != Some(false)).then_some(taught)
        };
        let labels: Vec<Label> = set.files.iter().filter_map(|file| label(file)).collect();
        match labels.len() {
            0 => return Err(CalibrateError::NoLabels(set.folder.clone())),
            few @ ..FEWEST => return Err(CalibrateError::FewLabels(few, FEWEST)),
            _ => {}
        }
        let is_crowded = |label: &&Label| label.value::<usize>(Key::Opponents) >= Some(seats);
        if let Some(label) = labels.iter().find(is_crowded) {
            return Err(CalibrateError::FewSeats(label.file().to_owned(), seats));
        }
        let scan = |label: Label| {
            let image = load_image(&set.path(label.file()))?;
            Ok(Frame::scan(label, image))
        };
        let frames = labels.into_par_iter().map(scan);
        let frames = frames.collect::<Result<Vec<_>, CalibrateError>>()?;
        let size = frames[0].image.dimensions();
        if let Some(odd) = frames.iter().find(|frame| frame.image.dimensions() != size) {
            let files = [odd, &frames[0]].map(|frame| frame.label.file().to_owned());
            return Err(CalibrateError::OtherSize(files));
        }
        // Frames with no label are a bonus, so one that does not open is passed over.
        let others = set.files.par_iter().filter(|file| label(file).is_none());
        let images = others.filter_map(|file| load_image(&set.path(file)).ok());
        let offers = (images.filter(|image| image.dimensions() == size))
            .map(|image| Offers::in_image(&image))
            .collect();
        Ok(Lesson {
            frames,
            offers,
            seats,
        })
    }

    fn survey(&self, is_in: impl Fn(usize) -> bool) -> Survey {
        let frames = self.frames.iter().enumerate();
        let frames: Vec<&Frame> = frames
            .filter_map(|(at, frame)| is_in(at).then_some(frame))
            .collect();
        Survey::of(&frames, &self.offers, self.seats)
    }

    /// How each frame is read by a profile that was made without it.
    fn left_out(&self) -> Tally {
        let part = |part: usize| {
            let seeker = self.survey(|at| at % PARTS != part).seeker();
            let frames = self.frames.iter().skip(part).step_by(PARTS);
            let each =
                frames.map(|frame| Tally::of_label(&frame.label, &differences(&seeker, frame).0));
            each.sum::<Tally>()
        };
        (0..PARTS).into_par_iter().map(part).sum()
    }

    /// Writes the profile into `out`, and says how good it is. `window` is part of the title of
    /// the client's window.
    pub fn write(&self, out: &Path, window: Option<String>) -> Result<Verdict, CalibrateError> {
        let (survey, left_out) = rayon::join(|| self.survey(|_| true), || self.left_out());
        let seeker = survey.seeker();
        let mut verdict = Verdict {
            profile: out.join(PROFILE_FILE),
            left_out,
            ..gaps(&survey.spec)
        };
        self.frames
            .iter()
            .for_each(|frame| verdict.add(&seeker, frame));

        let _lock = Lock::wait(&verdict.profile)?;
        let Survey { mut spec, pictures } = survey;
        spec.name =
            (out.file_name()).map_or("calibrated".into(), |name| name.to_string_lossy().into());
        // What the user has said of the client outlasts a new round of learning.
        if let Ok(earlier) = Source::open(&verdict.profile) {
            let raise_to = spec.play.raise_to;
            spec.play = PlaySettings {
                raise_to,
                ..earlier.spec.play
            };
        }
        spec.play.window = window.or(spec.play.window);
        for (file, picture) in &pictures {
            write_png(&out.join(file), picture)?;
        }
        Source::new(spec, out).save(&verdict.profile)?;
        Ok(verdict)
    }
}
