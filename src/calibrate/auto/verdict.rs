//! How good a new profile is, and what it lacks.

use std::path::PathBuf;

use super::detection::Detection;
use super::frame::Frame;
use super::question::{Answer, Choice, Question};
use crate::calibrate::CalibrateError;
use crate::replay::Tally;
use crate::store::Lock;
use crate::vision::Region;
use crate::vision::labels::{Difference, Label};
use crate::vision::profile::Source;
use crate::vision::seek::{Cache, Seeker};

const NO_PROMPT: &str = "no frame has a button for the next hand or game; if the client has one, capture it and run this again";

/// With fewer labels than this, another round is worth it even if all went well.
const ENOUGH_LABELS: usize = 16;

/// What came of making a profile.
#[derive(Debug, Clone, Default)]
pub struct Verdict {
    /// The profile's file.
    pub profile: PathBuf,
    /// How it reads the frames that it was made from.
    pub own: Tally,
    /// How each frame is read by a profile that was made without it.
    pub left_out: Tally,
    /// Each field of those frames that is not read as labelled, with the reason.
    pub misread: Vec<String>,
    /// What a reading needs and was not found, each with its remedy.
    pub missing: Vec<&'static str>,
    /// What only play needs and was not found, each with what follows.
    pub wanting: Vec<&'static str>,
    /// What the user can settle with a click.
    pub questions: Vec<Question>,
}

impl Verdict {
    /// Whether the profile reads its own frames.
    pub fn passed(&self) -> bool {
        self.missing.is_empty() && self.own.passed()
    }

    /// Whether it has passed on enough frames to be tried at a table.
    pub fn is_ready(&self) -> bool {
        self.passed() && self.own.labelled >= ENOUGH_LABELS
    }

    /// Writes the user's answer to one of the questions into the profile.
    pub fn settle(&mut self, choice: &Choice) -> Result<(), CalibrateError> {
        let _lock = Lock::wait(&self.profile)?;
        let mut source = Source::open(&self.profile)?;
        if let Some(seek) = &mut source.spec.seek {
            choice.apply(seek);
        }
        if let Answer::Prompt(_) = choice.answer {
            self.wanting.retain(|&it| it != NO_PROMPT);
        }
        Ok(source.save(&self.profile)?)
    }

    /// Counts one of the profile's own frames.
    pub(super) fn add(&mut self, seeker: &Seeker, frame: &Frame) {
        let (differences, regions) = differences(seeker, frame);
        let tally = Tally::of_label(&frame.label, &differences);
        self.own = [self.own, tally].into_iter().sum();
        for difference in differences {
            let part = match difference.field.as_str() {
                "hero_turn" => "turn",
                "opponents" => "cards",
                "stack" => "seats[0].stack",
                field => field,
            };
            let own = regions.iter().filter(|region| region.name.contains(part));
            let why = match own.filter_map(|region| region.fault).next() {
                _ if difference.is_wrong_value() => " (check this label)".to_owned(),
                Some(fault) => format!(" ({fault})"),
                None => String::new(),
            };
            let file = frame.label.file();
            self.misread.push(format!("{file}: {difference}{why}"));
        }
    }
}

/// Where `seeker` departs from the label of `frame`, and its account of each part.
pub(super) fn differences(seeker: &Seeker, frame: &Frame) -> (Vec<Difference>, Vec<Region>) {
    let found = seeker.read(&frame.image, &mut Cache::default());
    let read = Label::of(frame.label.file(), found.as_ref().map(|it| &it.reading));
    (
        frame.label.differences(&read),
        found.unwrap_or_default().regions,
    )
}

/// A verdict that names what `detection` lacks.
pub(super) fn gaps(detection: &Detection) -> Verdict {
    let seek = detection.spec.seek.clone().unwrap_or_default();
    let mut verdict = Verdict::default();
    let (missing, wanting) = (&mut verdict.missing, &mut verdict.wanting);
    if seek.hole.is_none() {
        missing.push("hole: the labelled cards are in no one place; label more hands");
    }
    if seek.board.is_none() {
        missing.push(
            "board: the labelled cards are in no one place; label more flops, turns and rivers",
        );
    }
    if seek.turn.is_empty() {
        missing.push("hero_turn: nothing changes with it; label frames both on and off your turn");
    }
    if seek.in_hand.is_none() && seek.seats.len() > 2 {
        missing.push("opponents: nothing changes with their number; check --seats, and label frames in which each opponent is in, and has folded");
    }
    if seek.pot.is_none() {
        missing.push("pot: no number or sum of numbers has the labelled values; a label's pot includes this street's bets");
    }
    if seek.seats.first().is_none_or(|hero| hero.stack.is_none()) {
        missing
            .push("stack: no number has the labelled values; label the chips that you have behind");
    }
    if seek.prices.is_empty() {
        missing.push("to_call: no caption, number or bet has the labelled values; label more turns on which you face a bet");
    }

    if detection.has_unproven_seat {
        wanting.push("some opponent is in the hand in every labelled frame, so their seat is known only by its look; label frames in which each has folded");
    }
    if seek.folded_stay && seek.holding.is_none() {
        wanting
            .push("nothing shows that you have folded, so your cards are read only on your turn");
    }
    if !seek.folded_stay && seek.hole.as_ref().is_some_and(|row| row.empty.is_empty()) {
        wanting.push("no labelled frame shows you folded, so your cards are unreadable after a fold; label one with `none` for hole");
    }
    if seek.buttons.is_none() {
        wanting.push(
            "no button says Fold, Check or Call on your turns, so the bot can advise but not click",
        );
    }
    if seek.buttons.is_some() && seek.sizing.is_none() {
        wanting.push("nothing was found that sets the size of a bet, so the bot bets only what a caption names");
    }
    if seek.prompts.is_empty() {
        wanting.push(NO_PROMPT);
    }
    verdict
}
