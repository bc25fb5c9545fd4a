//! A played hand, for `solve --hand`.

use std::path::Path;

use anyhow::Context;

use crate::cli::{hands, support};
use crate::game::{Hand, Payoff, Street, Unit};
use crate::history::{Currency, History, Payoffs, read_files};
use crate::store::Source;
use crate::study::solution::{Start, Terms};
use crate::text::quote;

/// The hand in the file at `path` that has this `number`, or its only one.
pub fn read(path: &Path, number: Option<&str>) -> anyhow::Result<History> {
    let Some(number) = number.map(|it| it.trim_start_matches('#')) else {
        return Ok(hands::only(path, "pick one with --number, as `review` lists them")?.1);
    };
    let Source { name, lines, .. } = Source::open(path)?;
    let is_it = |it: &History| [it.name.as_deref(), it.field("hand")].contains(&Some(number));
    (hands::among(lines).flatten().find(is_it))
        .with_context(|| format!("{name} has no readable hand {}", quote(number)))
}

/// What `history` was played for: the `terms`, if any are given, or else what its file tells.
pub fn payoff(path: &Path, history: &History, terms: &Terms) -> anyhow::Result<Payoff> {
    if terms.rake.is_some() || !terms.payouts.0.is_empty() {
        return terms.of_hand(&history.hand, Unit(history.decimals));
    }
    let mut payoffs = Payoffs::default();
    match path.is_file() {
        true => read_files(&[path.to_owned()], &mut payoffs, drop),
        false => payoffs.note_hand(history),
    }
    let payoff = payoffs.of(history);
    if history.currency == Currency::Tournament && payoff.places().0.is_empty() {
        support::warn(
            "the tournament's prizes are unknown, so this is for chips; --payouts gives them",
        );
        return Ok(Payoff::default());
    } else if payoff.rake.percent > 0.0 {
        let rake = payoff.rake.percent;
        support::note(format!("the hands of this file pay a rake of {rake}%"));
    }
    Ok(payoff)
}

/// The game of `history`, at its hero's last decision on `street`, or else at the last of all.
pub fn start(history: &History, payoff: &Payoff, street: Option<Street>) -> anyhow::Result<Start> {
    let hand = &history.hand;
    let moments = hand.moments().into_iter().map(|it| it.0);
    let turns = moments.chain([hand.clone()]).filter(|it| {
        it.betting().turn().is_ok() && street.is_none_or(|street| it.street() == street)
    });
    let is_heros = |it: &Hand| it.betting().turn().ok() == history.hero && !it.board().is_empty();
    let moment = turns.max_by_key(is_heros).unwrap_or_else(|| hand.clone());
    Start::of_hand(hand, &moment, payoff, Some(Unit(history.decimals)), street)
}
