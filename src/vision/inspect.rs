//! An account of a reading, region by region.

use super::pixels::Scored;
use super::profile::layout::{Job, NumberKind};
use super::sight::{Seen, Sight};
use super::{Profile, Reading, Rect};
use crate::game::Chips;

/// A reading, and how it came about.
#[derive(Debug, Clone, PartialEq)]
pub struct Inspection {
    /// What was read.
    pub reading: Reading,
    /// The anchors that were found, then every region of the profile.
    pub regions: Vec<Region>,
    /// The name of the deck on the table, if a card is face up.
    pub deck: Option<String>,
}

/// What one region showed.
#[derive(Debug, Clone, PartialEq)]
pub struct Region {
    /// Its key in the profile, such as `seats[2].stack`.
    pub name: String,
    /// Where it is in the image.
    pub area: Rect,
    /// What it showed: a value, `empty` or `unreadable`; nothing if the reading did not need it.
    pub text: String,
    /// The score of the best template, from 0 to 1.
    pub score: f32,
    /// False only if it was needed and could not be read.
    pub readable: bool,
}

impl Inspection {
    pub(super) fn new(reading: Reading, sight: &mut Sight) -> Inspection {
        let (profile, placement) = (sight.profile, sight.placement);
        let mut regions = Vec::new();
        for (index, hold) in placement.holds.iter().enumerate() {
            let readable = sight.anchor_holds(index);
            regions.push(Region {
                name: format!("anchors[{}]", hold.anchor),
                area: placement.view.area(hold.rect),
                text: if readable { "anchor" } else { "unreadable" }.to_owned(),
                score: sight.anchor_score(index),
                readable,
            });
        }
        let mut deck = None;
        for (id, (spec, &seen)) in profile.layout.regions.iter().zip(&sight.seen).enumerate() {
            // Where a free seat has its button, a taken one has anything, such as a name.
            let is_sit = profile.layout.seats.iter().any(|seat| seat.sit == Some(id));
            let seen = seen.filter(|seen| !(is_sit && seen.value == Seen::Unreadable));
            if let Some(Scored {
                value: Seen::Face(face),
                ..
            }) = seen
            {
                deck = Some(profile.decks[face.deck].name.clone());
            }
            regions.push(Region {
                name: spec.name.clone(),
                area: placement.area(spec.group, spec.rect),
                text: seen.map_or(String::new(), |seen| {
                    describe(profile, &spec.job, seen.value)
                }),
                score: seen.map_or(0.0, |seen| seen.score),
                readable: seen.is_none_or(|seen| match seen.value {
                    Seen::Face(face) => face.card.is_some() || face.faded,
                    other => other != Seen::Unreadable,
                }),
            });
        }
        Inspection {
            reading,
            regions,
            deck,
        }
    }
}

fn describe(profile: &Profile, job: &Job, seen: Seen) -> String {
    match seen {
        Seen::Unreadable => "unreadable".to_owned(),
        Seen::Empty => "empty".to_owned(),
        Seen::Idle => "idle".to_owned(),
        Seen::Face(face) => match (face.card, face.faded) {
            (Some(card), false) => card.to_string(),
            (Some(card), true) => format!("{card} faded"),
            (None, true) => "faded".to_owned(),
            (None, false) => "suit unreadable".to_owned(),
        },
        Seen::Mark(meaning) => format!("{meaning:?}").to_lowercase(),
        Seen::Number(count)
            if matches!(
                job,
                Job::Number {
                    kind: NumberKind::Count,
                    ..
                }
            ) =>
        {
            count.to_string()
        }
        Seen::Number(chips) => profile.typed_amount(Chips(chips)),
    }
}
