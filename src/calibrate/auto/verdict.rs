//! How good a new profile is, and what it lacks.

use std::path::PathBuf;

use itertools::Itertools;

use super::evidence::{Frame, TAUGHT};
use super::moves::Move;
use super::profile::Found;
use super::sizing::sets_size;
use crate::game::{ActionKind, SeatState};
use crate::replay::Tally;
use crate::text::counted;
use crate::vision::labels::{Difference, Key, Label};
use crate::vision::seek::Seeker;
use crate::vision::{ControlKind, Inspection, Reading, Region};

/// With fewer hands than this, chance explains the clicks as well as the table does.
const FEWEST_HANDS: usize = 5;

/// What came of making a profile.
#[derive(Debug, Clone, Default)]
pub struct Verdict {
    /// The profile's file. None is written unless a table was seen.
    pub profile: Option<PathBuf>,
    /// A frame of the hero's turn with what was found in it, and the file of its picture.
    pub example: Option<(String, Inspection)>,
    /// What the user was seen to do, if they were seen to click.
    pub proved: Option<String>,
    /// How it reads the labelled frames that it was made from.
    pub own: Tally,
    /// How each of those is read by a profile that was made without it.
    pub left_out: Tally,
    /// Each field that is not read as it is known to be, with the reason.
    pub misread: Vec<String>,
    /// What the profile needs and was not found, each with its remedy.
    pub missing: Vec<String>,
    /// What it can do without, each with what follows.
    pub wanting: Vec<&'static str>,
}

/// Where `seeker` departs from `label` in `frame`, and its account of each part.
pub(super) fn differences(
    seeker: &Seeker,
    frame: &Frame,
    label: &Label,
) -> (Vec<Difference>, Vec<Region>) {
    let found = frame.read(seeker);
    let read = Label::of(&frame.file, Some(&found.reading));
    (label.differences(&read), found.regions)
}

/// Why `field` could not be read, by the account of `regions`.
fn cause(field: &str, regions: &[Region]) -> String {
    let part = match field {
        "hero_turn" => "turn",
        "opponents" => "cards",
        "stack" => "seats[0].stack",
        field => field,
    };
    let own = regions.iter().filter(|region| region.name.contains(part));
    let fault = own.filter_map(|region| region.fault).next();
    fault.map_or(String::new(), |fault| format!(" ({fault})"))
}

/// Whether `reading` has a button for an action of this `kind`.
fn offers(reading: &Reading, kind: ActionKind) -> bool {
    use ActionKind::{AllIn, Bet, Call, Check, Fold, Raise};
    let buttons: &[ActionKind] = match kind {
        Fold => &[Fold],
        Check | Call => &[Check, Call, AllIn],
        _ => &[Bet, Raise, AllIn],
    };
    (buttons.iter()).any(|&it| reading.control(ControlKind::Act(it)).is_some())
}

/// What would have kept the bot from making the move that the user `made`.
fn fault(found: &Found, made: &Move) -> Option<String> {
    let frame = &found.frames[made.turn()];
    let read = frame.read(&found.seeker);
    let label = Label::of(&frame.file, Some(&read.reading));
    let unread = TAUGHT.iter().filter(|&&key| match (key, label.get(key)) {
        (Key::HeroTurn, Some(turn)) => *turn != true,
        (_, value) => value.is_none_or(|it| it.is_null()),
    });
    let why = |key: &Key| format!("{}{}", key.name(), cause(key.name(), &read.regions));
    let fields = match unread.map(why).join(", ") {
        fields if !fields.is_empty() => fields,
        _ if !offers(&read.reading, made.kind) => format!("the button to {}", made.kind),
        _ => return None,
    };
    Some(format!("{}: unreadable: {fields}", frame.file))
}

impl Verdict {
    /// Whether the profile reads its own frames and, if the user played, its controls are proved.
    pub fn passed(&self) -> bool {
        self.missing.is_empty() && self.own.passed()
    }

    pub(super) fn of(found: &Found, was_played: bool) -> Verdict {
        let mut verdict = Verdict::default();
        let seek = &found.seeker.spec;
        if seek.hole.is_none() {
            verdict.lacks("a poker table: no turn of yours was seen with two cards face up; check that the window is the client's, and play some hands with the mouse");
            return verdict;
        }
        verdict.add_parts(found);
        match was_played {
            true => verdict.add_proofs(found),
            false => verdict.add_controls(found),
        }
        for frame in &found.frames {
            verdict.add_label(&found.seeker, frame);
        }
        verdict
    }

    fn lacks(&mut self, what: &str) {
        self.missing.push(what.to_owned());
    }

    fn add_parts(&mut self, found: &Found) {
        let seek = &found.seeker.spec;
        if seek.board.is_none() {
            self.lacks(
                "board: no row of three to five cards was read; play some hands to the river, or choose a plainer deck",
            );
        }
        if seek.seats[0].stack.is_none() {
            return self.lacks("stack: no number paid for your calls; call a few more bets, or draw a box around it");
        }
        if !seek.buttons.iter().any(|it| it.mark_turn) && seek.turn.is_empty() {
            self.lacks("hero_turn: nothing changes with it; add frames both on and off your turn");
        }
        let unsigned = seek.seats[1..]
            .iter()
            .filter(|it| !it.shows_folds())
            .count();
        if unsigned > 0 && seek.seats.len() > 2 {
            let seats = counted(unsigned, "seat");
            self.lacks(&format!("opponents: nothing at {seats} shows a fold as the chips do; check --seats, and play until each opponent has folded"));
        }
        if seek.pot.is_none() {
            self.lacks("pot: no number, with the bets or without, holds what the stacks have lost; check --seats, or draw a box around it");
        }
        let price = |it: &Frame| it.read(&found.seeker).reading.to_call.value();
        if !found.frames.iter().filter_map(price).any(|it| it.0 > 0) {
            self.lacks(
                "to_call: no caption, number or bet says what a call costs; call a few more bets",
            );
        }
        let is_signed = seek.holding.is_some() || seek.buttons.iter().any(|it| it.mark_hand);
        if seek.folded_stay && !is_signed {
            self.wanting.push(
                "nothing shows that you have folded, so your cards are read only on your turn",
            );
        }
    }

    /// Notes the controls that were not found by their look.
    fn add_controls(&mut self, found: &Found) {
        let seek = &found.seeker.spec;
        self.wanting.push(match (&seek.buttons, &seek.sizing) {
            (None, _) => "no button says Fold, Check or Call on your turns, so the bot can advise but not click",
            (_, Some(sizing)) if sets_size(sizing) => "the controls are known only by their look; playing some hands with --window and no folder proves them",
            _ => "nothing was found that sets the size of a bet, so the bot bets only what a caption names",
        });
        if seek.prompts.is_empty() {
            self.wanting.push("no frame has a button for the next hand or game; if the client has one, capture it and run this again");
        }
    }

    /// Checks that each control was seen to work, and that the user's turns are read.
    fn add_proofs(&mut self, found: &Found) {
        use ActionKind::{Call, Fold, Raise};
        let (seek, moves) = (&found.seeker.spec, &found.play.moves);
        let count =
            |kinds: &[ActionKind]| moves.iter().filter(|it| kinds.contains(&it.kind)).count();
        let hands = moves
            .iter()
            .map(|it| found.frames[it.click.frame].hand)
            .dedup()
            .count();
        if hands < FEWEST_HANDS {
            let seen = counted(hands, "hand");
            self.missing = vec![format!(
                "hands: you were seen to act in {seen}; play about ten"
            )];
            return;
        }
        if count(&[Fold]) == 0 || seek.buttons.is_none() {
            self.lacks("fold: no button that says Fold was pressed; fold a hand");
        }
        if count(&[Call]) == 0 {
            self.lacks("call: no button that says Call was pressed; call a bet");
        }
        let shows_fold = |frame: &Frame| {
            let mut seats = frame.read(&found.seeker).reading.seats.into_iter().skip(1);
            seats.any(|it| it.state.value() == Some(SeatState::Folded))
        };
        let are_signed = seek.seats.len() > 2 && seek.seats[1..].iter().all(|it| it.shows_folds());
        if are_signed && !(found.frames.iter().filter(|it| it.is_turn())).any(shows_fold) {
            self.lacks("opponents: none was seen to have folded on a turn of yours; raise more, until some have");
        }
        if !seek.sizing.as_ref().is_some_and(sets_size) {
            self.lacks("raise: no raise was seen to cost the size that you chose; raise twice more, each time to a size of your own");
        }
        if found.play.deals.len() > hands / 2 && seek.prompts.is_empty() {
            self.lacks("next hand: nothing says when the button that you pressed for it is due; see whether the client can deal by itself");
        }
        // A client may take a click while it is still dealing.
        let held = |it: &Frame| {
            seek.hole
                .iter()
                .flat_map(|row| row.face_up(&it.scene))
                .count()
        };
        let is_dealt = |&at: &usize| {
            let mut next = found.frames[at..].iter().take(3);
            held(&found.frames[at]) >= 2 || !next.any(|it| held(it) == 2)
        };
        let turns = moves.iter().filter(|it| is_dealt(&it.turn())).collect_vec();
        let faults = turns.iter().filter_map(|it| fault(found, it)).collect_vec();
        let whole = turns.len() - faults.len();
        self.misread.extend(faults);
        if 10 * whole < 9 * turns.len() && self.missing.is_empty() {
            self.lacks("turns: over a tenth of yours cannot be read; zoom the client in, or label those frames");
        }
        self.proved = Some(format!(
            "{} with {}, {} and {}; {whole} of {} read whole",
            counted(hands, "hand"),
            counted(count(&[Fold]), "fold"),
            counted(count(&[Call]), "call"),
            counted(count(&[Raise]), "raise"),
            counted(turns.len(), "turn"),
        ));
    }

    /// Counts `frame` among the profile's own, if it has a label.
    fn add_label(&mut self, seeker: &Seeker, frame: &Frame) {
        let Some(label) = &frame.label else {
            return;
        };
        let (differences, regions) = differences(seeker, frame, label);
        self.own = [self.own, Tally::of_label(label, &differences)]
            .into_iter()
            .sum();
        for difference in differences {
            let why = cause(&difference.field, &regions);
            self.misread
                .push(format!("{}: {difference}{why}", frame.file));
        }
    }
}
