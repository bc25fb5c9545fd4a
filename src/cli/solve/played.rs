//! A played hand, for `solve --hand`.

use std::path::Path;

use anyhow::{Context, bail};

use crate::cli::support;
use crate::game::{Street, Unit};
use crate::history::{History, Reader};
use crate::store::Source;
use crate::study::solution::Start;
use crate::text::quote;

/// The hand in the file at `path` that has this `number`, or its only one.
pub fn read(path: &Path, number: Option<&str>) -> anyhow::Result<History> {
    let Source { name, lines, .. } = Source::open(path)?;
    let mut hands = Reader::new(lines).hands(|unread| support::warn(unread));
    let Some(number) = number.map(|it| it.trim_start_matches('#')) else {
        let history = hands
            .next()
            .with_context(|| format!("{name} has no hand"))?;
        if hands.next().is_some() {
            bail!("{name} has several hands; pick one with --number, as `review` lists them");
        }
        return history.context(name);
    };
    let is_it = |it: &History| [it.name.as_deref(), it.field("hand")].contains(&Some(number));
    (hands.flatten().find(is_it))
        .with_context(|| format!("{name} has no readable hand {}", quote(number)))
}

/// The game of `history`, at its hero's last decision on `street`, or else at the last of all.
pub fn start(history: &History, street: Option<Street>) -> anyhow::Result<Start> {
    let hand = &history.hand;
    let moments = hand
        .moments()
        .into_iter()
        .map(|it| it.0)
        .chain([hand.clone()]);
    let turns = moments.filter(|it| {
        it.betting().turn().is_ok() && street.is_none_or(|street| it.street() == street)
    });
    let is_heros =
        |it: &crate::game::Hand| it.betting().turn().ok() == history.hero && !it.board().is_empty();
    let moment = turns.max_by_key(is_heros).unwrap_or_else(|| hand.clone());
    Start::of_hand(hand, &moment, Some(Unit(history.decimals)), street)
}
