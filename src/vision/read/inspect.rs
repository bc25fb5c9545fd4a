//! An account of a reading, region by region.

use super::regions::FrameRegions;
use crate::game::Chips;
use crate::vision::matchers::deck::Shade;
use crate::vision::matchers::observed::Observed;
use crate::vision::profile::layout::{Content, NumberKind};
use crate::vision::stats::Scored;
use crate::vision::{Inspection, Profile, Reading, Region};

impl Inspection {
    pub(in crate::vision) fn new(reading: Reading, frame: &mut FrameRegions) -> Inspection {
        let (profile, placement) = (frame.profile, frame.placement);
        let mut regions = Vec::new();
        for (index, found) in placement.anchors.iter().enumerate() {
            let readable = frame.is_anchor_there(index);
            regions.push(Region {
                name: format!("anchors[{}]", found.anchor),
                area: placement.view.area(found.rect),
                text: if readable { "anchor" } else { "unreadable" }.to_owned(),
                score: frame.anchor(index).score,
                fault: (!readable).then_some("it is covered, or has moved or changed colour"),
            });
        }
        let mut deck = None;
        for (id, (spec, &seen)) in profile.layout.regions.iter().zip(&frame.seen).enumerate() {
            // Where a free seat has its button, a taken one has anything, such as a name.
            let is_sit = profile.layout.seats.iter().any(|seat| seat.sit == Some(id));
            let seen = seen.filter(|seen| !(is_sit && seen.value == Observed::Unreadable));
            if let Some(Observed::Face(face)) = seen.map(|seen| seen.value) {
                deck = Some(profile.decks[face.deck].name.clone());
            }
            regions.push(Region {
                name: spec.name.clone(),
                area: placement.area(spec.group, spec.rect),
                text: seen.map_or(String::new(), |seen| {
                    describe(profile, &spec.content, seen.value)
                }),
                score: seen.map_or(0.0, |seen| seen.score),
                fault: seen.and_then(|seen| fault(&spec.content, seen)),
            });
        }
        Inspection {
            reading,
            regions,
            deck,
        }
    }
}

/// Why a region is unreadable, if it is.
fn fault(content: &Content, seen: Scored<Observed>) -> Option<&'static str> {
    /// Under this score, no template is even like what is there.
    const LIKE: f32 = 0.6;
    Some(match (seen.value, content) {
        (Observed::Face(face), _) if face.card.is_none() && face.shade != Shade::Faded => {
            "its suit is like no known one, or like two"
        }
        (Observed::Unreadable, _) if seen.score < LIKE => {
            "it is like neither a template nor the empty table"
        }
        (Observed::Unreadable, Content::Card) => "its rank is like no known one, or like two",
        (Observed::Unreadable, Content::Mark(..)) => "no mark matches with a clear margin",
        (Observed::Unreadable, Content::Number { .. }) => {
            "a digit is like no known one, or an end of the number is not clear"
        }
        _ => return None,
    })
}

fn describe(profile: &Profile, content: &Content, seen: Observed) -> String {
    match seen {
        Observed::Unreadable => "unreadable".to_owned(),
        Observed::Empty | Observed::Unmarked => "empty".to_owned(),
        Observed::Idle => "idle".to_owned(),
        Observed::Face(face) => match (face.card, face.shade == Shade::Faded) {
            (Some(card), false) => card.to_string(),
            (Some(card), true) => format!("{card} faded"),
            (None, true) => "faded".to_owned(),
            (None, false) => "suit unreadable".to_owned(),
        },
        Observed::Mark(meaning) => format!("{meaning:?}").to_lowercase(),
        Observed::Number(number) => match *content {
            Content::Number {
                kind: NumberKind::Count,
                ..
            } => number.to_string(),
            _ => profile.typed_amount(Chips(number)),
        },
    }
}
