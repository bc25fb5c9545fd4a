//! Remembers what has been counted, so that nothing counts twice.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::model::History;
use super::sites::Site;
use crate::game::Seat;

/// Two hands that agree in this many known cards are no coincidence: there are 10¹² such deals.
const TELLING_CARDS: usize = 8;

/// The fields in which copies of a hand agree. Others, such as the author or the time zone, may be added or lost.
const TELLING_FIELDS: [&str; 8] = [
    "hand", "time", "day", "month", "year", "table", "event", "venue",
];

/// A 64-bit fingerprint. Among a million, two collide once in thirty million tries.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Debug, Default)]
pub struct Fingerprints(HashSet<u64>);

impl Fingerprints {
    /// Notes a hand, and says whether it is new.
    ///
    /// At a known site, the number makes the hand. Elsewhere numbers may start again, so all that the table
    /// saw must agree too. With no venue, so must the cards and the fields; short hands with no number
    /// or time can agree by chance, so in `.phhs` files they need the same `[name]` too.
    pub fn is_new_hand(&mut self, history: &History) -> bool {
        let hand = &history.hand;
        let numbered_at = history.field("venue").zip(history.field("hand"));
        if let Some((venue, number)) = numbered_at
            && let Some(site) = Site::named(venue)
        {
            return self.0.insert(fingerprint((site.name, number)));
        }
        let actions: Vec<_> = history.actions().map(|(action, _)| action).collect();
        let public = fingerprint((hand.setup(), history.decimals, hand.board(), actions));
        if let Some((venue, number)) = numbered_at {
            let place = (
                venue.to_lowercase(),
                history.field("event"),
                history.currency,
            );
            return (self.0).insert(fingerprint((place, number, history.instant(), public)));
        }

        let holes = (0..hand.stacks().len() as u8).map(|seat| hand.hole(Seat(seat)));
        let holes: Vec<_> = holes
            .map(|hole| hole.map(|[a, b]| [a.min(b), a.max(b)]))
            .collect();
        let fields = TELLING_FIELDS.map(|key| history.field(key));
        let content = fingerprint((public, &history.players, &holes, fields));
        let cards = hand.board().len() + 2 * holes.iter().flatten().count();
        let numbered = history.field("hand").or(history.field("time")).is_some();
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

    pub fn add_run(&mut self, trail: &[u64]) {
        self.0.extend(trail);
        self.0.extend(trail.last().map(fingerprint));
    }
}
