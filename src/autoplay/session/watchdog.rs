//! Notices play that has stopped getting anywhere.

use std::time::Duration;

use crate::autoplay::track::ActionTaken;
use crate::autoplay::track::fields::{board_size, is_hero_turn};
use crate::autoplay::track::key::PartialKey;
use crate::cards::Card;
use crate::game::ActionKind;
use crate::vision::Reading;

/// A table that stays out of sight or reach for this long ends play.
const LOST_LIMIT: Duration = Duration::from_secs(30);
/// A shorter outage than this, such as an animation, is not worth a notice.
const LOST_NOTICE: Duration = Duration::from_secs(3);
/// A table that has not changed for this long is worth a notice.
const STANDSTILL: Duration = Duration::from_secs(60);
/// So many hands in a row without a turn of the hero's are worth a notice.
const IDLE_HANDS: u32 = 6;
const UNKNOWN_BUTTONS: &str =
    "shows buttons that the profile does not know; `railbird calibrate check` shows what it sees";
/// So many fallback folds in a row are worth a notice,
const FOLDS_TO_NOTICE: u32 = 3;
/// and so many end play.
const FOLDS_TO_STOP: u32 = 10;

/// A spell in which the table cannot be seen, or else reached. The default is none.
#[derive(Debug, Default)]
pub struct Outage {
    since: Option<Duration>,
    noticed: bool,
}

impl Outage {
    /// Carries it on, or ends it if there is no `cause` now. Gives a notice if one is due; the
    /// error is why play must end.
    pub fn update(&mut self, now: Duration, cause: Option<&str>) -> Result<Option<String>, String> {
        let Some(cause) = cause else {
            let noticed = std::mem::take(self).noticed;
            return Ok(noticed.then(|| "the table is back".to_owned()));
        };
        let lasted = now - *self.since.get_or_insert(now);
        if lasted >= LOST_LIMIT {
            let seconds = LOST_LIMIT.as_secs();
            return Err(format!("the table has been lost for {seconds} s: {cause}"));
        }
        let due = !self.noticed && lasted >= LOST_NOTICE;
        self.noticed |= due;
        Ok(due.then(|| format!("waiting for the table: {cause}")))
    }
}

#[derive(Debug, Default)]
pub struct Watchdog {
    pub unseen: Outage,
    pub unreached: Outage,
    standstill: Option<Standstill>,
    pub has_read_turn: bool,
    has_read_flop: bool,
    /// The hero's latest cards, and how many hands have been dealt since a turn was seen.
    hole: Option<[Card; 2]>,
    idle_hands: u32,
    /// Fallback folds since the last turn that could be read. A fallback check costs nothing, so
    /// it neither counts nor ends the run of them.
    folds: u32,
    /// What was unreadable at the latest of those.
    unreadable: String,
}

/// A spell in which nothing that could be read has changed.
#[derive(Debug)]
struct Standstill {
    since: Duration,
    seen: PartialKey,
    /// The latest fields to have been unreadable; they may come and go.
    unreadable: Vec<&'static str>,
    noticed: bool,
}

impl Watchdog {
    /// Takes any reading with its `unreadable` fields, and gives a notice once for each standstill, and
    /// for each spell with no turn.
    pub fn see(
        &mut self,
        now: Duration,
        reading: &Reading,
        unreadable: &[&'static str],
    ) -> Option<String> {
        self.has_read_flop |= board_size(reading) > Some(0);
        if is_hero_turn(reading) {
            self.idle_hands = 0;
        }
        if let Some(hole) = reading.hole.value().filter(|&it| Some(it) != self.hole) {
            (self.hole, self.idle_hands) = (Some(hole), self.idle_hands + 1);
            if self.idle_hands == IDLE_HANDS + 1 {
                return Some(format!(
                    "no turn was seen in {IDLE_HANDS} hands; the client plays them by itself, or {UNKNOWN_BUTTONS}"
                ));
            }
        }
        let seen = PartialKey::of(reading);
        let joined = self.standstill.take().and_then(|still| {
            let seen = still.seen.join(&seen)?;
            Some(Standstill { seen, ..still })
        });
        let still = self.standstill.insert(joined.unwrap_or(Standstill {
            since: now,
            seen,
            unreadable: Vec::new(),
            noticed: false,
        }));
        if !unreadable.is_empty() {
            unreadable.clone_into(&mut still.unreadable);
        }
        if still.noticed || now < still.since + STANDSTILL {
            return None;
        }
        still.noticed = true;
        let cause = match still.unreadable.join(", ").as_str() {
            "" => format!(
                "no field is unreadable, so the client is frozen, waits for a player, or {UNKNOWN_BUTTONS}"
            ),
            fields => format!("unreadable: {fields}"),
        };
        Some(format!("the table has not changed for a minute; {cause}"))
    }

    /// Whether this unreadable turn is an exception. If its like has never been read, the profile
    /// does not fit the table, and every such turn would be folded.
    pub fn may_fall_back(&self, reading: &Reading) -> bool {
        self.has_read_turn && (self.has_read_flop || board_size(reading).is_some())
    }

    /// A player has acted, though that may change no amount.
    pub fn end_standstill(&mut self) {
        self.standstill = None;
    }

    /// The user has paused play, and the time so far counts for nothing.
    pub fn paused(&mut self) {
        (self.unseen, self.unreached, self.standstill) = Default::default();
    }

    /// Takes each of the hero's actions, and gives a notice at the third fallback fold in a row.
    pub fn acted(&mut self, taken: &ActionTaken) -> Option<String> {
        match &taken.unreadable {
            None => self.folds = 0,
            Some(fields) if taken.decided.action == ActionKind::Fold => {
                (self.folds, self.unreadable) = (self.folds + 1, fields.clone());
                return (self.folds == FOLDS_TO_NOTICE).then(|| self.describe_folds());
            }
            Some(_) => {}
        }
        None
    }

    /// Why play must end, if it must.
    pub fn fault(&self) -> Option<String> {
        (self.folds >= FOLDS_TO_STOP).then(|| self.describe_folds())
    }

    fn describe_folds(&self) -> String {
        format!(
            "{} fallback folds in a row; unreadable: {}",
            self.folds, self.unreadable
        )
    }
}
