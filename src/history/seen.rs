//! Remembers what has been counted, so that nothing counts twice.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::model::History;
use crate::game::{Event, Seat};

/// Two hands that agree in this many known cards are no coincidence: there are 10¹² such deals.
const TELLING_CARDS: usize = 8;

/// A 64-bit fingerprint. Among a million, two collide once in thirty million tries.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The fingerprints of hands and runs.
#[derive(Debug, Default)]
pub struct Seen(BTreeSet<u64>);

impl Seen {
    /// Notes a hand, and says whether it is new.
    ///
    /// Two hands are one if players, stacks, cards, actions, number, time and place all agree. Short
    /// hands with no number or time can agree by chance, so in `.phhs` files they need the same
    /// `[name]` too.
    pub fn is_new_hand(&mut self, history: &History) -> bool {
        let hand = &history.hand;
        let holes = (0..hand.stacks().len() as u8).map(|seat| hand.hole(Seat(seat)));
        let holes: Vec<_> = holes
            .map(|hole| hole.map(|[a, b]| [a.min(b), a.max(b)]))
            .collect();
        let events = hand.events().iter();
        let actions: Vec<_> = events
            .filter(|e| matches!(e, Event::Acted { .. }))
            .collect();
        let table = (&history.players, hand.setup(), history.decimals);
        let content = fingerprint((table, &holes, hand.board(), actions, &history.occasion));

        let cards = hand.board().len() + 2 * holes.iter().flatten().count();
        let numbered = (history.occasion.iter()).any(|(key, _)| ["hand", "time"].contains(key));
        if numbered || cards >= TELLING_CARDS {
            return self.0.insert(content);
        }
        let under_some_name = fingerprint(content);
        match &history.name {
            None => !self.0.contains(&under_some_name) && self.0.insert(content),
            Some(name) => {
                let first_named = self.0.insert(under_some_name);
                let is_the_lone_file = first_named && self.0.contains(&content);
                self.0.insert(fingerprint((content, name))) && !is_the_lone_file
            }
        }
    }

    /// How many of a run's first events were counted before: all, if an earlier run began with
    /// them, or else those that were the whole of an earlier run, as a copy made during play is.
    /// Each of `trail` is the fingerprint of one event and all before it.
    pub fn events_counted(&self, trail: &[u64]) -> usize {
        if trail.last().is_some_and(|last| self.0.contains(last)) {
            return trail.len();
        }
        let ended_a_run = |event: &u64| self.0.contains(&fingerprint(event));
        trail.iter().rposition(ended_a_run).map_or(0, |at| at + 1)
    }

    /// Notes a run by its trail.
    pub fn add_run(&mut self, trail: &[u64]) {
        self.0.extend(trail);
        self.0.extend(trail.last().map(fingerprint));
    }
}
