//! What is kept from one sitting to the next: the scores, and the decisions that were missed.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::dealer::Deal;
use crate::game::Payoff;
use crate::history::History;
use crate::history::phh::{Reader, Writer};
use crate::store::{self, Lines, Lock, StoreError, Versioned};
use crate::study::review::Grade;

/// After how many hands a missed decision comes back, by how often it has been right since. Then it is learned.
const GAPS: [u64; 2] = [4, 12];
/// Beyond so many missed decisions, the oldest are forgotten.
const MOST_MISSED: usize = 1000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    /// When it began, in UTC: `2026-03-01T19:04:11.52Z`.
    pub began: String,
    pub exercise: String,
    pub decisions: u64,
    pub mistakes: u64,
    /// What they cost, in big blinds.
    pub cost: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Missed {
    exercise: String,
    /// The hand up to the decision, in PHH.
    hand: String,
    /// How often it has been right since.
    right: usize,
}

#[derive(Default, Serialize, Deserialize)]
struct File {
    #[serde(default)]
    sittings: Vec<Sitting>,
    #[serde(default)]
    missed: Vec<Missed>,
}

impl Versioned for File {
    const VERSION: u32 = 1;
}

/// A decision that is to be asked again.
pub struct Repeat {
    pub deal: Deal,
    missed: Missed,
    /// The number of the hand from which on it is due.
    due: u64,
}

pub struct Progress {
    path: Option<PathBuf>,
    /// This one is the last.
    pub sittings: Vec<Sitting>,
    repeats: Vec<Repeat>,
}

impl Progress {
    /// Begins a sitting of `exercise`. If its hands all have one `payoff`, what earlier sittings missed comes back.
    pub fn begin(data: Option<&Path>, exercise: String, payoff: Option<&Payoff>) -> Progress {
        let path = data.map(|data| data.join("progress").join("trainer.toml"));
        // What is wrong with the file is told when it is next written.
        let file = path.as_ref().and_then(|it| store::load(it).ok()?);
        let file: File = file.unwrap_or_default();
        let (mut sittings, missed) = (file.sittings, file.missed.into_iter());
        let own = missed.rev().filter(|it| it.exercise == exercise);
        let repeats = (1..).zip(own).filter_map(|(place, missed)| {
            let lines = Lines::new(missed.hand.as_bytes());
            let History { hand, hero, .. } = Reader::new(lines).next()?.ok()?;
            let deal = Deal {
                hero: hero?,
                payoff: payoff?.clone(),
                hand,
            };
            let due = 3 * place;
            Some(Repeat { deal, missed, due })
        });
        let repeats = repeats.collect();
        sittings.push(Sitting {
            began: jiff::Timestamp::now().to_string(),
            exercise,
            ..Sitting::default()
        });
        Progress {
            path,
            sittings,
            repeats,
        }
    }

    pub fn due(&mut self, number: u64) -> Option<Repeat> {
        let at = self.repeats.iter().position_min_by_key(|it| it.due)?;
        (self.repeats[at].due <= number).then(|| self.repeats.remove(at))
    }

    /// Counts the `grade` of the turn at which `deal` stands in hand `number`, which may be a `repeat`.
    /// `history` is its hand, if later sittings can ask it again.
    pub fn record(
        &mut self,
        grade: &Grade,
        deal: &Deal,
        history: Option<History>,
        repeat: Option<Repeat>,
        number: u64,
    ) -> anyhow::Result<()> {
        let sitting = self.sittings.last_mut().expect("one has begun");
        sitting.decisions += 1;
        sitting.mistakes += u64::from(grade.is_mistake());
        sitting.cost += grade.cost;
        let (sitting, mut phh) = (sitting.clone(), Writer::new(Vec::new()));
        history.iter().try_for_each(|it| phh.write_history(it))?;
        let mut missed = Missed {
            exercise: sitting.exercise.clone(),
            hand: String::from_utf8(phh.finish()?)?,
            right: GAPS.len(),
        };
        missed = repeat.map_or(missed, |it| it.missed);
        missed.right += 1;
        if grade.is_mistake() {
            missed.right = 0;
        }
        let gap = GAPS.get(missed.right);
        self.repeats.extend(gap.map(|gap| Repeat {
            deal: deal.clone(),
            missed: missed.clone(),
            due: number + gap,
        }));

        // Another panel may have written since.
        let lock = Lock::wait(self.path.as_ref().ok_or(StoreError::NoDataDir)?)?;
        let mut file: File = store::load(lock.path()).ok().flatten().unwrap_or_default();
        file.sittings.retain(|it| it.began != sitting.began);
        file.sittings.push(sitting);
        file.missed.retain(|it| it.hand != missed.hand);
        file.missed.extend(gap.and(history).map(|_| missed));
        file.missed
            .drain(..file.missed.len().saturating_sub(MOST_MISSED));
        match store::save(&lock, &file)? {
            Some(copy) => anyhow::bail!(
                "the earlier progress was damaged, and is kept as {}",
                crate::text::path_excerpt(&copy)
            ),
            None => Ok(()),
        }
    }
}
