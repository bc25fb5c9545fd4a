//! The frames that a profile is made from, with their labels and the clicks between them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use image::RgbImage;
use itertools::Itertools;
use rayon::prelude::*;

use crate::calibrate::CalibrateError;
use crate::calibrate::timeline::{Entry, Happening, read_timeline};
use crate::cards::Card;
use crate::game::{Chips, SeatSet};
use crate::replay::FrameSet;
use crate::vision::labels::{Key, Label};
use crate::vision::seek::Seeker;
use crate::vision::seek::movers::steadied;
use crate::vision::seek::overview::spots;
use crate::vision::seek::scanner::Scanner;
use crate::vision::seek::scene::Scene;
use crate::vision::{Inspection, Point, Rect, load_image};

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
/// With fewer labelled frames than this, chance explains the labels as well as the table does.
const FEWEST_LABELS: usize = 4;
/// Cards and numbers that stay for less time than this may be in mid-animation.
const STILL_MS: u64 = 300;
/// A frame that is this much older than the click before it is of a later capture, whose clock began anew.
const LATE_MS: u64 = 500;

/// What is known to be true of a frame, from its label or from the rules.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    pub turn: Option<bool>,
    pub hole: Option<Vec<Card>>,
    pub board: Option<Vec<Card>>,
    pub opponents: Option<u8>,
    /// Whether each opponent is in the hand.
    pub contenders: Vec<Option<bool>>,
    pub pot: Option<Chips>,
    pub to_call: Option<Chips>,
    pub stack: Option<Chips>,
    /// Whether the user went on to bet or raise.
    pub has_raised: bool,
    /// Whether the user was choosing a size, for which a menu may move or hide the table.
    pub is_sizing: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Frame {
    pub file: String,
    pub label: Option<Label>,
    pub scene: Arc<Scene>,
    /// Its overview.
    pub spots: RgbImage,
    pub facts: Facts,
    /// The number of its hand, and how many community cards it shows, once the cards have been found.
    pub hand: usize,
    pub street: usize,
    size: (u32, u32),
}

impl Frame {
    pub fn is_turn(&self) -> bool {
        self.facts.turn == Some(true)
    }

    /// Puts the amounts of shifted seats where `seeker` has them.
    pub fn steady(&mut self, seeker: &Seeker) {
        if let Cow::Owned(scene) = steadied(&seeker.spec.movers, &self.scene) {
            self.scene = Arc::new(scene);
        }
    }

    /// What `seeker` makes of it.
    pub fn read(&self, seeker: &Seeker) -> Inspection {
        (seeker.read_scene(&self.scene, true, SeatSet::EMPTY)).unwrap_or_default()
    }

    /// Whether it follows the frame before it in play, which a labelled one need not.
    pub fn is_in_order(&self) -> bool {
        self.label.is_none()
    }

    /// Whether it is known to show the table at rest.
    pub fn is_known(&self) -> bool {
        self.is_turn() || self.label.is_some()
    }
}

/// A click or a drag of the user's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Click {
    /// The frame that was on show.
    pub frame: usize,
    pub at: Point,
    pub released: Point,
}

impl Click {
    /// The pixel that was pressed.
    pub fn area(self) -> Rect {
        Rect::new(self.at.x, self.at.y, 1, 1)
    }
}

/// The frames of one table in the order of play, each gone over once.
#[derive(Debug, Clone)]
pub struct Evidence {
    pub(super) set: Arc<FrameSet>,
    pub(super) frames: Vec<Frame>,
    pub(super) clicks: Vec<Click>,
    pub(super) seats: usize,
    pub(super) size: [u32; 2],
    /// The boxes that the user has drawn around the pot, and around their stack.
    pub(super) boxes: [Option<Rect>; 2],
}

fn facts_of(label: &Label) -> Facts {
    Facts {
        turn: label.value(Key::HeroTurn),
        hole: label.value(Key::Hole),
        board: label.value(Key::Board),
        opponents: label.value(Key::Opponents),
        pot: label.value(Key::Pot),
        to_call: label.value(Key::ToCall),
        stack: label.value(Key::Stack),
        ..Facts::default()
    }
}

fn label_of(set: &FrameSet, file: &str) -> Option<Label> {
    let label = set.labels.get(file)?;
    let taught = label.clone().without_unreadable().only(&TAUGHT);
    (taught.checked() > 0 && label.value(Key::TableFound) != Some(false)).then_some(taught)
}

/// Goes over `files` in turn. One with no label is a bonus, and is passed over if it does not open.
fn scan(set: &FrameSet, files: &[&String]) -> Result<Vec<Frame>, CalibrateError> {
    let everywhere = vec![Rect::new(0, 0, 1 << 16, 1 << 16)];
    let mut scanner = Scanner::new(everywhere.clone(), everywhere);
    let mut frames = Vec::new();
    for &file in files {
        let label = label_of(set, file);
        let image = match load_image(&set.path(file)) {
            Err(_) if label.is_none() => continue,
            image => image?,
        };
        frames.push(Frame {
            file: file.clone(),
            scene: Arc::new(scanner.scan(&image).clone()),
            spots: spots(&image),
            facts: label.as_ref().map(facts_of).unwrap_or_default(),
            label,
            hand: 0,
            street: 0,
            size: image.dimensions(),
        });
    }
    Ok(frames)
}

/// Whether the two have the same cards and numbers.
pub fn is_same_state(a: &Scene, b: &Scene) -> bool {
    let faces = |it: &Scene| it.cards.iter().map(|card| card.face).counts();
    let numbers = |it: &Scene| it.numbers().map(|number| number.chips(2)).counts();
    faces(a) == faces(b) && numbers(a) == numbers(b)
}

/// Leaves out the frames that were caught in mid-animation, and gives the clicks on those that are left.
fn keep_still(frames: &mut Vec<Frame>, timeline: &[Entry]) -> Vec<Click> {
    let (mut lasted, mut clicks) = (HashMap::new(), Vec::<(&String, Point, Point)>::new());
    let mut shown: Option<(&String, u64)> = None;
    let mut pressed_at: u64 = 0;
    for entry in timeline {
        match &entry.what {
            Happening::Frame(file) => {
                // A frame is noted a look after it was taken, and so may follow a click that was on it.
                if (1..LATE_MS).contains(&pressed_at.saturating_sub(entry.ms)) {
                    (clicks.last_mut().into_iter()).for_each(|last| last.0 = file);
                }
                let before = shown.replace((file, entry.ms));
                lasted.extend(before.map(|(it, since)| (it, entry.ms.wrapping_sub(since))));
            }
            &Happening::Press([x, y]) => {
                pressed_at = entry.ms;
                clicks.extend(shown.map(|(file, _)| (file, Point::new(x, y), Point::new(x, y))));
            }
            &Happening::Release([x, y]) => {
                (clicks.last_mut().into_iter()).for_each(|last| last.2 = Point::new(x, y));
            }
            Happening::Pot(_) | Happening::Stack(_) => {}
        }
    }
    let mut kept = Vec::new();
    for run in frames.chunk_by(|a, b| is_same_state(&a.scene, &b.scene)) {
        let time = |it: &Frame| {
            lasted
                .get(&it.file)
                .map_or(STILL_MS, |&ms| ms.min(STILL_MS))
        };
        let is_still = run.iter().map(time).sum::<u64>() >= STILL_MS;
        let is_clicked = |it: &Frame| clicks.iter().any(|click| *click.0 == it.file);
        let wanted = |it: &&Frame| is_still || it.label.is_some() || is_clicked(it);
        kept.extend(run.iter().filter(wanted).cloned());
    }
    *frames = kept;
    let click = |(file, at, released): (&String, Point, Point)| {
        let frame = frames.iter().position(|it| it.file == *file)?;
        Some(Click {
            frame,
            at,
            released,
        })
    };
    clicks.into_iter().filter_map(click).collect()
}

impl Evidence {
    /// Goes over every frame of `set`, which shows a table of so many `seats`.
    pub fn new(set: FrameSet, seats: usize) -> Result<Evidence, CalibrateError> {
        let timeline = read_timeline(&set.folder)?;
        let labels: Vec<Label> = (set.files.iter().filter_map(|it| label_of(&set, it))).collect();
        let has_clicks = (timeline.iter()).any(|it| matches!(it.what, Happening::Press(_)));
        match labels.len() {
            _ if has_clicks => {}
            0 => return Err(CalibrateError::Untaught(set.folder.clone())),
            few @ ..FEWEST_LABELS => return Err(CalibrateError::FewLabels(few, FEWEST_LABELS)),
            _ => {}
        }
        let is_crowded = |label: &&Label| label.value::<usize>(Key::Opponents) >= Some(seats);
        if let Some(label) = labels.iter().find(is_crowded) {
            return Err(CalibrateError::FewSeats(label.file().to_owned(), seats));
        }
        let timed = timeline.iter().filter_map(|entry| match &entry.what {
            Happening::Frame(file) => Some(file),
            _ => None,
        });
        let files = timed.chain(&set.files).unique().collect_vec();
        let share = files.len().div_ceil(2 * rayon::current_num_threads());
        let scanned = files.par_chunks(share.max(1)).map(|part| scan(&set, part));
        let mut frames = scanned.collect::<Result<Vec<_>, _>>()?.concat();

        let labelled = || frames.iter().filter(|it| it.label.is_some());
        let usual = frames.iter().map(|it| it.size).counts().into_iter();
        let size = (labelled().next().map(|it| it.size))
            .or(usual
                .max_by_key(|&(size, count)| (count, size))
                .map(|it| it.0))
            .ok_or_else(|| CalibrateError::NoFrames(set.folder.clone()))?;
        if let Some(odd) = labelled().find(|it| it.size != size) {
            let files = [odd.file.clone(), labels[0].file().to_owned()];
            return Err(CalibrateError::OtherSize(files));
        }
        frames.retain(|it| it.size == size);
        let mut boxes = [None; 2];
        for entry in &timeline {
            match entry.what {
                Happening::Pot(area) => boxes[0] = Some(area.0),
                Happening::Stack(area) => boxes[1] = Some(area.0),
                _ => {}
            }
        }
        Ok(Evidence {
            boxes,
            clicks: keep_still(&mut frames, &timeline),
            set: Arc::new(set),
            frames,
            seats,
            size: size.into(),
        })
    }

    pub(super) fn image(&self, frame: &Frame) -> Option<RgbImage> {
        load_image(&self.set.path(&frame.file)).ok()
    }
}

/// The place of each hand's first turn.
pub fn first_turns(frames: &[Frame]) -> impl Iterator<Item = usize> {
    let turns = frames.iter().positions(Frame::is_turn);
    turns.dedup_by(|&a, &b| frames[a].hand == frames[b].hand)
}

/// Whether the hand of a frame has come to the hero. Until then, the signs of the last one may still show.
pub fn has_begun(frames: &[Frame], frame: usize) -> bool {
    let mut earlier = frames[..=frame].iter().rev();
    earlier.any(|it| it.hand == frames[frame].hand && it.is_turn())
}

/// The places of the frames in which others act, between two turns of one hand.
pub fn waits_in_hand(frames: &[Frame]) -> impl Iterator<Item = usize> {
    let turns = frames.iter().positions(Frame::is_turn).tuple_windows();
    let in_hand = turns.filter(|&(a, b)| frames[a].hand == frames[b].hand);
    let between = in_hand.flat_map(|(a, b)| a + 1..b);
    between.filter(|&at| frames[at].facts.turn == Some(false))
}

/// The frames that are known to be at rest, by their places, each with the next one of its hand.
pub fn pairs_in_hand(frames: &[Frame]) -> Vec<(usize, usize)> {
    let last_turns: HashMap<usize, usize> = (frames.iter().enumerate())
        .filter_map(|(at, it)| it.is_turn().then_some((it.hand, at)))
        .collect();
    // After the last turn, the pot is paid.
    let open = (0..frames.len()).filter(|at| last_turns.get(&frames[*at].hand) >= Some(at));
    let pairs = open.tuple_windows();
    (pairs.filter(|&(a, b)| frames[a].hand == frames[b].hand)).collect()
}

#[cfg(test)]
impl Frame {
    /// A turn of the hero's on a `street` of the first hand, with these `amounts` one below another.
    pub fn of_amounts(street: usize, amounts: &[&str]) -> Frame {
        let lines = (0..)
            .zip(amounts)
            .map(|(row, &it)| (it, [20, 10 + 50 * row]));
        let mut frame = Frame {
            scene: Arc::new(Scene::of_lines(
                &lines.filter(|it| !it.0.is_empty()).collect_vec(),
            )),
            street,
            ..Frame::default()
        };
        frame.facts.turn = Some(true);
        frame
    }
}
