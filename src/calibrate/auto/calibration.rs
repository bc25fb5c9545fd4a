//! A calibration from start to end: from the frames to a profile on disk, and its verdict.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::anchors;
use super::evidence::{Evidence, Frame, TAUGHT};
use super::profile::Found;
use super::verdict::{Verdict, differences};
use crate::calibrate::timeline::{Entry, Happening};
use crate::calibrate::{CalibrateError, WindowCapture, write_png};
use crate::replay::{FrameSet, Labeller, Tally};
use crate::store::{Lock, delay_exit};
use crate::vision::profile::{Anchor, Area, PROFILE_FILE, PlaySettings, Source, Spec, VERSION};
use crate::vision::stats::thinned;
use crate::vision::{Inspection, Profile, Rect, cut, markup};

/// Capturing stops at this many frames.
pub const MOST_FRAMES: usize = 2000;
/// The labelled frames are left out of the learning in so many parts, one part at a time.
const PARTS: usize = 4;
/// How many frames are offered for labelling at a time.
const ROUND: usize = 6;
/// The picture of what was found, in the profile's folder.
pub const FOUND_FILE: &str = "found.png";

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

impl Calibration {
    /// The folder of its frames, their timeline and their labels.
    pub fn frames(&self) -> PathBuf {
        self.out.join("frames")
    }

    /// Makes the profile from the frames so far.
    pub fn learn(&self) -> Result<Verdict, CalibrateError> {
        let title = WindowCapture::open(&self.window)
            .ok()
            .and_then(|mut it| it.title());
        Evidence::new(FrameSet::open(&self.frames())?, self.seats)?.write(&self.out, title)
    }

    /// Notes that the pot is in `area`, or else the hero's stack.
    pub fn hint(&self, is_pot: bool, area: Rect) -> Result<(), CalibrateError> {
        let part = if is_pot {
            Happening::Pot
        } else {
            Happening::Stack
        };
        Ok(Entry::new(0, part(Area(area))).append(&self.frames())?)
    }

    /// Some frames with no label, to be given one: those that the `verdict` names, or else any.
    pub fn labeller(&self, verdict: Option<&Verdict>) -> Result<Labeller, CalibrateError> {
        let mut set = FrameSet::open(&self.frames())?;
        let faults = verdict.iter().flat_map(|it| &it.misread);
        let is_named = |file: &&String| faults.clone().any(|it| it.starts_with(*file));
        let open = set.files.iter().filter(|it| set.labels.get(it).is_none());
        let (named, others): (Vec<_>, Vec<_>) = open.partition(is_named);
        let chosen = named.iter().chain(thinned(&others, ROUND)).take(ROUND);
        set.files = chosen.map(|&it| it.clone()).collect();
        if set.files.is_empty() {
            return Err(CalibrateError::AllLabelled);
        }
        Ok(Labeller {
            set,
            profile: Profile::load(&self.out).ok().map(Arc::new),
            keys: TAUGHT.to_vec(),
            into: None,
        })
    }
}

impl Evidence {
    /// How each labelled frame is read by a profile that was made without its label.
    fn left_out(&self) -> Tally {
        let labelled = self
            .frames
            .iter()
            .filter_map(|it| Some((it, it.label.as_ref()?)));
        let part = |part: usize| {
            let unseen = labelled.clone().skip(part).step_by(PARTS).collect_vec();
            if unseen.is_empty() || !self.clicks.is_empty() {
                return Tally::default();
            }
            let mut others = self.clone();
            others
                .frames
                .retain(|it| !unseen.iter().any(|(frame, _)| frame.file == it.file));
            let seeker = Found::of(&others).seeker;
            let tally = |(frame, label): (&Frame, _)| {
                let mut frame = frame.clone();
                frame.steady(&seeker);
                Tally::of_label(label, &differences(&seeker, &frame, label).0)
            };
            unseen.into_iter().map(tally).sum()
        };
        (0..PARTS).into_par_iter().map(part).sum()
    }

    /// Writes the profile into `out` if a table was seen, and says how good it is. `window` is part of the
    /// title of the client's window.
    pub fn write(&self, out: &Path, window: Option<String>) -> Result<Verdict, CalibrateError> {
        let found = Found::of(self);
        let mut verdict = Verdict::of(&found, !self.clicks.is_empty());
        let known = found.frames.iter().filter(|it| it.is_known()).collect_vec();
        let shown = |it: &Inspection| {
            it.regions
                .iter()
                .filter(|it| !["empty", "no", "unreadable"].contains(&&*it.text))
                .count()
        };
        let fullest = known
            .iter()
            .map(|it| (it, it.read(&found.seeker)))
            .max_by_key(|it| shown(&it.1));
        let (Some((example, inspection)), Some(_)) = (fullest, &found.seeker.spec.hole) else {
            return Ok(verdict);
        };
        let missing = || CalibrateError::NoFrames(self.set.folder.clone());
        let (first, picture) = self
            .image(known[0])
            .zip(self.image(example))
            .ok_or_else(missing)?;
        verdict.left_out = self.left_out();

        let profile = out.join(PROFILE_FILE);
        let (_lock, _whole) = (Lock::wait(&profile)?, delay_exit());
        // What the user has said of the client outlasts a new round of learning.
        let learned = found.seeker.play.clone();
        let earlier = Source::open(&profile).map_or(learned.clone(), |it| it.spec.play);
        let mut spec = Spec {
            version: VERSION,
            name: (out.file_name()).map_or("calibrated".into(), |it| it.to_string_lossy().into()),
            size: self.size,
            decimals: found.seeker.decimals,
            play: PlaySettings {
                window: window.or(earlier.window.clone()),
                raise_to: learned.raise_to,
                raise_by: learned.raise_by,
                ..earlier
            },
            seek: Some(found.seeker.spec.clone()),
            ..Spec::default()
        };
        for (area, number) in anchors::find(&known, &first).into_iter().zip(1..) {
            let (file, at) = (format!("anchor-{number}.png"), [area.x, area.y]);
            write_png(&out.join(&file), &cut(&first, area))?;
            spec.anchors.push(Anchor {
                file,
                at,
                ..Anchor::default()
            });
        }
        write_png(
            &out.join(&found.seeker.spec.overview),
            &found.seeker.overview,
        )?;
        write_png(&out.join(FOUND_FILE), &markup(&picture, &inspection))?;
        Source::new(spec, out).save(&profile)?;
        (verdict.profile, verdict.example) =
            (Some(profile), Some((example.file.clone(), inspection)));
        Ok(verdict)
    }
}
