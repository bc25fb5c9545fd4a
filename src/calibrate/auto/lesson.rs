//! The frames that a profile is made from, and the making of it.

use std::path::Path;

use rayon::prelude::*;

use super::frame::Frame;
use super::prompts::{Offers, proposals};
use super::question::Question;
use super::survey::Survey;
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
        let images = others.filter_map(|file| Some((file, load_image(&set.path(file)).ok()?)));
        let offers = (images.filter(|(_, image)| image.dimensions() == size))
            .map(|(file, image)| Offers::in_image(file, &image))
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

    fn questions(&self, survey: &Survey) -> Vec<Question> {
        let is_known = (survey.spec.seek.iter()).any(|seek| !seek.prompts.is_empty());
        let frames: Vec<&Frame> = self.frames.iter().collect();
        let questions = [
            Question {
                text: "Which of these is the slider that sets the size of a bet?",
                choices: survey.sliders.clone(),
            },
            Question {
                text: "Does one of these start the next hand or game?",
                choices: if is_known {
                    Vec::new()
                } else {
                    proposals(&frames, &self.offers)
                },
            },
        ];
        questions
            .into_iter()
            .filter(|it| !it.choices.is_empty())
            .collect()
    }

    /// Writes the profile into `out`, and says how good it is. `window` is part of the title of
    /// the client's window.
    pub fn write(&self, out: &Path, window: Option<String>) -> Result<Verdict, CalibrateError> {
        let (mut survey, left_out) = rayon::join(|| self.survey(|_| true), || self.left_out());
        let profile = out.join(PROFILE_FILE);
        let _lock = Lock::wait(&profile)?;
        if let Ok(earlier) = Source::open(&profile) {
            keep_users_word(&mut survey, earlier.spec);
        }
        let seeker = survey.seeker();
        let mut verdict = Verdict {
            profile,
            left_out,
            questions: self.questions(&survey),
            ..gaps(&survey)
        };
        self.frames
            .iter()
            .for_each(|frame| verdict.add(&seeker, frame));

        let Survey {
            mut spec, pictures, ..
        } = survey;
        spec.name =
            (out.file_name()).map_or("calibrated".into(), |name| name.to_string_lossy().into());
        spec.play.window = window.or(spec.play.window);
        let _whole = delay_exit();
        for (file, picture) in &pictures {
            write_png(&out.join(file), picture)?;
        }
        Source::new(spec, out).save(&verdict.profile)?;
        Ok(verdict)
    }
}

/// What the user has said of the client, in its `earlier` profile, outlasts a new round of learning.
fn keep_users_word(survey: &mut Survey, earlier: Spec) {
    survey.spec.play = PlaySettings {
        raise_to: survey.spec.play.raise_to,
        ..earlier.play
    };
    let Some((seek, earlier)) = survey.spec.seek.as_mut().zip(earlier.seek) else {
        return;
    };
    let picked = earlier.prompts.into_iter();
    seek.prompts
        .extend(picked.filter(|it| !is_usual_prompt(&it.text)));
    let slider = earlier.sizing.and_then(|it| it.slider);
    let mut sliders = survey.sliders.iter();
    if let Some(same) = sliders.find(|it| slider.is_some_and(|known| known.0 == it.area())) {
        same.apply(seek);
    }
}
