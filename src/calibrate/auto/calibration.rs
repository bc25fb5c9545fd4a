//! A calibration from start to end: capturing, choosing the frames to label, and learning from them.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;

use image::RgbImage;
use image::imageops::thumbnail;
use rayon::prelude::*;

use super::buttons::has_action;
use super::training_set::{FEWEST, TAUGHT, TrainingSet};
use super::verdict::Verdict;
use crate::calibrate::{CalibrateError, WindowCapture};
use crate::replay::{FrameSet, Labeller};
use crate::vision::labels::Label;
use crate::vision::{Profile, colour_gap, load_image};

/// How many frames are labelled before there is a profile to propose labels, and in each later round.
const ROUNDS: [usize; 2] = [8, 4];
/// Capturing stops at this many frames.
pub const MOST_FRAMES: usize = 300;

/// What is calibrated, and where that is kept.
#[derive(Debug, Clone)]
pub struct Calibration {
    /// The id of the client's window, or part of its title.
    pub window: String,
    /// The table's seats, the hero's included.
    pub seats: usize,
    /// The profile's folder.
    pub out: PathBuf,
}

/// A frame that could be labelled next.
struct Candidate {
    file: String,
    thumbnail: RgbImage,
    /// How many fields the profile so far cannot read. With no profile, whether it shows an action's word.
    need: usize,
}

impl Calibration {
    /// The folder of its frames and their labels.
    pub fn frames(&self) -> PathBuf {
        self.out.join("frames")
    }

    /// Makes the profile from the labels so far, if there are enough.
    pub fn learn(&self) -> Result<Option<Verdict>, CalibrateError> {
        let set = FrameSet::open(&self.frames())?;
        if set.labels.iter().count() < FEWEST {
            return Ok(None);
        }
        let title = WindowCapture::open(&self.window)
            .ok()
            .and_then(|mut it| it.title());
        TrainingSet::new(&set, self.seats)?
            .write(&self.out, title)
            .map(Some)
    }

    /// The frames most worth labelling next, if any are left but those `passed` over. They are the
    /// ones that the profile so far reads worst, and that are least like those with labels.
    pub fn next_round(&self, passed: &[String]) -> Result<Option<Labeller>, CalibrateError> {
        let mut set = FrameSet::open(&self.frames())?;
        let profile = Profile::load(&self.out).ok().map(Arc::new);
        let weigh = |file: &String| {
            let image = load_image(&set.path(file)).ok()?;
            let need = match &profile {
                _ if set.labels.get(file).is_some() => 0,
                Some(profile) => unread(&set.check(profile, file).ok()?.read),
                None => usize::from(has_action(&image)),
            };
            Some(Candidate {
                file: file.clone(),
                thumbnail: thumbnail(&image, 64, 40),
                need,
            })
        };
        let all: Vec<Candidate> = set.files.par_iter().filter_map(weigh).collect();
        let (mut known, mut open): (Vec<_>, Vec<_>) = (all.into_iter())
            .partition(|it| set.labels.get(&it.file).is_some() || passed.contains(&it.file));
        set.files.clear();
        for _ in 0..ROUNDS[usize::from(profile.is_some())] {
            let novelty = |it: &Candidate| known.iter().map(|other| changes(it, other)).min();
            let worth = |it: &Candidate| (it.need.min(2) + 1) * novelty(it).unwrap_or(1);
            let Some(best) = (0..open.len()).min_by_key(|&at| Reverse(worth(&open[at]))) else {
                break;
            };
            set.files.push(open[best].file.clone());
            known.push(open.swap_remove(best));
        }
        Ok((!set.files.is_empty()).then(|| Labeller {
            set,
            profile,
            keys: TAUGHT.to_vec(),
            into: None,
        }))
    }
}

/// How many of the fields that are taught were not `read`. A frame with no table has nothing to teach.
fn unread(read: &Label) -> usize {
    let is_unread = |key| read.get(key).is_some_and(|value| value.is_null());
    TAUGHT.into_iter().filter(|&key| is_unread(key)).count() % TAUGHT.len()
}

/// How much two frames differ. It levels off, or a screen with no table would always come first.
fn changes(a: &Candidate, b: &Candidate) -> usize {
    let pairs = a.thumbnail.pixels().zip(b.thumbnail.pixels());
    match pairs.filter(|(a, b)| colour_gap(&a.0, &b.0) > 12).count() {
        most if 2 * most > a.thumbnail.pixels().len() => 0,
        some => some.isqrt(),
    }
}
