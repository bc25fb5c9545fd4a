//! The frames that a profile is made from, and the making of it.

use std::path::Path;

use rayon::prelude::*;

use super::detection::Detection;
use super::frame::Frame;
use super::prompts::{Offers, proposals};
use super::question::{Choice, Question};
use super::verdict::{Verdict, differences, gaps};
use crate::calibrate::{CalibrateError, write_png};
use crate::replay::{FrameSet, Tally};
use crate::store::{Lock, delay_exit};
use crate::vision::labels::{Key, Label};
use crate::vision::load_image;
use crate::vision::profile::{PROFILE_FILE, PlaySettings, Source, Spec};
use crate::vision::seek::buttons::is_usual_prompt;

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
pub struct TrainingSet {
    frames: Vec<Frame>,
    /// What the other frames offer to click, between hands and between games.
    offers: Vec<Offers>,
    seats: usize,
}

impl TrainingSet {
    /// Goes over every frame of `set`, which shows a table of so many `seats`.
    pub fn new(set: &FrameSet, seats: usize) -> Result<TrainingSet, CalibrateError> {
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
        let images = others.filter_map(|file| Some((file, load_image(&set.path(file)).ok()?)));
        let offers = (images.filter(|(_, image)| image.dimensions() == size))
            .map(|(file, image)| Offers::in_image(file, &image))
            .collect();
        Ok(TrainingSet {
            frames,
            offers,
            seats,
        })
    }

    fn detection(&self, is_in: impl Fn(usize) -> bool) -> Detection {
        let places = (0..self.frames.len()).filter(|&at| is_in(at));
        let frames: Vec<&Frame> = places.map(|at| &self.frames[at]).collect();
        Detection::of(&frames, &self.offers, self.seats)
    }

    /// How each frame is read by a profile that was made without it.
    fn left_out(&self) -> Tally {
        let part = |part: usize| {
            let seeker = self.detection(|at| at % PARTS != part).seeker();
            let frames = self.frames.iter().skip(part).step_by(PARTS);
            let each =
                frames.map(|frame| Tally::of_label(&frame.label, &differences(&seeker, frame).0));
            each.sum::<Tally>()
        };
        (0..PARTS).into_par_iter().map(part).sum()
    }

    fn questions(&self, detection: &Detection) -> Vec<Question> {
        let is_known = (detection.spec.seek.iter()).any(|seek| !seek.prompts.is_empty());
        let frames: Vec<&Frame> = self.frames.iter().collect();
        let mut questions = Vec::new();
        let mut ask = |text, choices: Vec<Choice>| {
            questions.extend((!choices.is_empty()).then_some(Question { text, choices }));
        };
        let slider = "Which of these is the slider that sets the size of a bet?";
        ask(slider, detection.sliders.clone());
        if !is_known {
            let prompt = "Does one of these start the next hand or game?";
            ask(prompt, proposals(&frames, &self.offers));
        }
        questions
    }

    /// Writes the profile into `out`, and says how good it is. `window` is part of the title of
    /// the client's window.
    pub fn write(&self, out: &Path, window: Option<String>) -> Result<Verdict, CalibrateError> {
        let (mut detection, left_out) =
            rayon::join(|| self.detection(|_| true), || self.left_out());
        let profile = out.join(PROFILE_FILE);
        let _lock = Lock::wait(&profile)?;
        if let Ok(earlier) = Source::open(&profile) {
            keep_users_word(&mut detection, earlier.spec);
        }
        let seeker = detection.seeker();
        let mut verdict = Verdict {
            profile,
            left_out,
            questions: self.questions(&detection),
            ..gaps(&detection)
        };
        self.frames
            .iter()
            .for_each(|frame| verdict.add(&seeker, frame));

        let mut spec = detection.spec;
        spec.name =
            (out.file_name()).map_or("calibrated".into(), |name| name.to_string_lossy().into());
        spec.play.window = window.or(spec.play.window);
        let _whole = delay_exit();
        for (file, picture) in &detection.pictures {
            write_png(&out.join(file), picture)?;
        }
        Source::new(spec, out).save(&verdict.profile)?;
        Ok(verdict)
    }
}

/// What the user has said of the client, in its `earlier` profile, outlasts a new round of learning.
fn keep_users_word(detection: &mut Detection, earlier: Spec) {
    detection.spec.play = PlaySettings {
        raise_to: detection.spec.play.raise_to,
        ..earlier.play
    };
    let Some((seek, earlier)) = detection.spec.seek.as_mut().zip(earlier.seek) else {
        return;
    };
    let picked = earlier.prompts.into_iter();
    seek.prompts
        .extend(picked.filter(|it| !is_usual_prompt(&it.text)));
    let slider = earlier.sizing.and_then(|it| it.slider);
    let mut sliders = detection.sliders.iter();
    if let Some(same) = sliders.find(|it| slider.is_some_and(|known| known.0 == it.area())) {
        same.apply(seek);
    }
}
