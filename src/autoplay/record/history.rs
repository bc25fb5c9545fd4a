//! A hand that the bot played, for the history beside the journal.

use crate::game::MAX_SEATS;
use crate::game::infer::Tracker;
use crate::history::journal::{Decided, Start};
use crate::history::{History, Thought};

/// What is certain of the hand of `tracker`, with the reasons for the bot's `decisions` in it. A hand that
/// was joined after its blinds has no history, and in a dry run the hands are somebody else's play.
pub fn history(tracker: &Tracker, decisions: &[Decided], start: &Start) -> Option<History> {
    let hand = tracker.certain().filter(|_| !start.dry_run)?;
    let hero = tracker.hero();
    let name = |seat: usize| match seat == hero.index() {
        true => start.player(),
        false => format!("Seat {}", seat + 1),
    };
    let mut decisions = decisions.iter().peekable();
    let turns = hand.actions().filter(|it| it.seat == hero);
    let turns = turns.map(|it| (Some(it.street), it.added));
    let thoughts = turns.enumerate().filter_map(|(turn, action)| {
        let decision = decisions.next_if(|it| (it.street, it.amount) == action)?;
        Some(Thought {
            turn,
            reason: decision.reason.clone(),
            options: decision.options.clone(),
        })
    });
    Some(History {
        hero: Some(hero),
        decimals: start.decimals,
        thoughts: thoughts.collect(),
        ..History::new(hand, (0..MAX_SEATS).map(name).collect())
    })
}
