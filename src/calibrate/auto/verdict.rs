//! How good a new profile is, and what it lacks.

use std::path::PathBuf;

use super::frame::Frame;
use super::question::{Answer, Choice, Question};
use super::survey::Survey;
use crate::calibrate::CalibrateError;
use crate::replay::Tally;
use crate::store::Lock;
use crate::vision::Region;
use crate::vision::labels::{Difference, Label};
use crate::vision::profile::Source;
use crate::vision::seek::{Recall, Seeker};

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
        source
            .spec
            .seek
            .iter_mut()
            .for_each(|seek| choice.apply(seek));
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
    let (reading, regions) = seeker.read(&frame.image, &mut Recall::default()).unzip();
    let read = Label::of(frame.label.file(), reading.as_ref());
    (frame.label.differences(&read), regions.unwrap_or_default())
}

/// A verdict that names what `survey` lacks.
pub(super) fn gaps(survey: &Survey) -> Verdict {
    let seek = survey.spec.seek.clone().unwrap_or_default();
    let missing = [
        (
            seek.hole.is_none(),
            "hole: the labelled cards are in no one place; label more hands",
        ),
        (
            seek.board.is_none(),
            "board: the labelled cards are in no one place; label more flops, turns and rivers",
        ),
        (
            seek.turn.is_empty(),
            "hero_turn: nothing changes with it; label frames both on and off your turn",
        ),
        (
            seek.in_hand.is_none() && seek.seats.len() > 2,
            "opponents: nothing changes with their number; check --seats, and label frames in which each opponent is in, and has folded",
        ),
        (
            seek.pot.is_none(),
            "pot: no number or sum of numbers has the labelled values; a label's pot includes this street's bets",
        ),
        (
            seek.seats.first().is_none_or(|hero| hero.stack.is_none()),
            "stack: no number has the labelled values; label the chips that you have behind",
        ),
        (
            seek.prices.is_empty(),
            "to_call: no caption, number or bet has the labelled values; label more turns on which you face a bet",
        ),
    ];
    let wanting = [
        (
            survey.has_unproven_seat,
            "some opponent is in the hand in every labelled frame, so their seat is known only by its look; label frames in which each has folded",
        ),
        (
            seek.folded_stay && seek.holding.is_none(),
            "nothing shows that you have folded, so your cards are read only on your turn",
        ),
        (
            !seek.folded_stay && seek.hole.as_ref().is_some_and(|row| row.empty.is_empty()),
            "no labelled frame shows you folded, so your cards are unreadable after a fold; label one with `none` for hole",
        ),
        (
            seek.buttons.is_none(),
            "no button says Fold, Check or Call on your turns, so the bot can advise but not click",
        ),
        (
            seek.buttons.is_some() && seek.sizing.is_none(),
            "nothing was found that sets the size of a bet, so the bot bets only what a caption names",
        ),
        (seek.prompts.is_empty(), NO_PROMPT),
    ];
    let named = |rules: &[(bool, &'static str)]| {
        rules
            .iter()
            .filter(|rule| rule.0)
            .map(|rule| rule.1)
            .collect()
    };
    Verdict {
        missing: named(&missing),
        wanting: named(&wanting),
        ..Verdict::default()
    }
}
