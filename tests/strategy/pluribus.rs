//! The adviser against a yardstick that nobody here wrote: Pluribus's 10,000 hands. Nothing is fitted to them.

use std::ops::RangeInclusive;
use std::path::Path;

use railbird::cards::Card;
use railbird::unstable::adviser::{Budget, Effort};
use railbird::unstable::game::{Action, ActionKind, Chips, Event, Hand, Seat, Setup, Spot, Street};
use railbird::unstable::history::{History, read_hands};
use railbird::unstable::store::Source;
use rayon::prelude::*;

use crate::{json, run, run_in, spec};

const HANDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/pluribus/hands.phhs");

/// 0 for a fold, 1 for a check or call, and 2 for a bet or raise.
type Boldness = usize;

/// Each of Pluribus's turns in `history`, and what it did.
fn turns(history: &History) -> Vec<(Spot, Boldness)> {
    let Some(hero) = history.players.iter().position(|name| name == "Pluribus") else {
        return Vec::new();
    };
    let turn = |(hand, event): (Hand, &Event)| match *event {
        Event::Acted(it) if it.seat.index() == hero => {
            let boldness = match it.kind {
                ActionKind::Fold => 0,
                ActionKind::Check | ActionKind::Call => 1,
                _ => 2,
            };
            Some((hand.spot().unwrap(), boldness))
        }
        _ => None,
    };
    history
        .hand
        .moments()
        .into_iter()
        .filter_map(turn)
        .collect()
}

/// For turns with so many `opponents` after the flop, or with 0 before it, in percent: how often `advise`
/// agrees, how often it bets or raises, how often Pluribus does, and how often always checking or folding agrees.
fn compare(opponents: RangeInclusive<u8>, count: usize) -> [f64; 4] {
    let histories = read_hands(Source::open(Path::new(HANDS)).unwrap().lines);
    let all = histories.flat_map(|history| turns(&history.unwrap()));
    let mut turns: Vec<_> = all
        .filter(|(it, _)| {
            opponents.contains(&(it.opponents * u8::from(it.street() != Street::Preflop)))
        })
        .collect();
    fastrand::Rng::with_seed(1_414).shuffle(&mut turns);
    // A soak asks about all that many turns, as the bot would play them.
    let (count, effort) = match std::env::var("RAILBIRD_SOAK_HANDS") {
        Ok(count) => (turns.len().min(count.parse().unwrap()), Effort::Full),
        Err(_) => (count, Effort::Quick),
    };
    let budget = Budget::new(0, effort);
    let both = |(spot, played): &(Spot, Boldness)| {
        let adviser = &mut *spec("default").build().unwrap();
        let advice = adviser.advise(spot, &budget).unwrap();
        let raises = spot.added(advice.action) > spot.to_call;
        let stays = usize::from(advice.action.kind() != ActionKind::Fold);
        let checks = usize::from(spot.to_call == Chips::ZERO);
        [stays + usize::from(raises), *played, checks]
    };
    let triples: Vec<_> = turns[..count].par_iter().map(both).collect();
    let share = |holds: fn(&&[Boldness; 3]) -> bool| {
        100.0 * triples.iter().filter(holds).count() as f64 / count as f64
    };
    let shares = [
        share(|it| it[0] == it[1]),
        share(|it| it[0] == 2),
        share(|it| it[1] == 2),
        share(|it| it[2] == it[1]),
    ];
    println!(
        "{count} turns, {opponents:?}: agrees, raises, Pluribus raises, never betting: {shares:.1?}"
    );
    shares
}

#[test]
#[ignore = "reads ../shared"]
fn it_mostly_does_what_pluribus_does() {
    for (least, [agrees, raises, pluribus, _]) in
        [(86.0, compare(0..=0, 1000)), (68.0, compare(1..=1, 400))]
    {
        assert!(agrees >= least && (raises - pluribus).abs() <= 8.0);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn against_several_it_bets_about_as_often_as_pluribus_does() {
    let [agrees, raises, pluribus, _] = compare(2..=5, 579);
    assert!(agrees >= 73.0 && (raises - pluribus).abs() <= 5.0);
}

/// In percent, how often six `equilibrium` players raise first in, from under the gun to the small blind.
/// A hand ends with its first raise, so that there is time for enough of them to tell half a point.
fn first_in(hands: u64) -> [f64; 5] {
    let mut rng = fastrand::Rng::with_seed(1_414);
    let mut player = spec("equilibrium").build().unwrap();
    let mut deck: Vec<Card> = Card::all().collect();
    let (mut chances, mut raises) = ([0.0; 5], [0.0; 5]);
    for _ in 0..hands {
        let setup = Setup::new(&[Chips(10_000); 6], Seat(3), Chips(50), Chips(100));
        let mut hand = Hand::new(setup).unwrap();
        rng.shuffle(&mut deck);
        for (seat, hole) in (0..6).map(Seat).zip(deck.as_chunks().0) {
            hand.deal_hole(seat, *hole).unwrap();
        }
        for seat in 0..5 {
            let budget = Budget::new(rng.u64(..), Effort::Quick);
            let action = player.decide(&hand.spot().unwrap(), &budget).action;
            chances[seat] += 1.0;
            raises[seat] += f64::from(!matches!(action, Action::Fold | Action::Call));
            if action != Action::Fold {
                break;
            }
            hand.act(action).unwrap();
        }
    }
    std::array::from_fn(|seat| 100.0 * raises[seat] / chances[seat])
}

#[test]
#[ignore = "reads ../shared"]
fn six_equilibrium_players_open_about_as_pluribus_does() {
    let folder = tempfile::tempdir().unwrap();
    let table = ["equilibrium"; 6].join(" ");
    json(&run_in(
        folder.path(),
        &format!("arena {table} --hands 1200 --seed 1414 --history six.phhs --json"),
    ));
    let ours = json(&run_in(folder.path(), "stats six.phhs --json"));
    let theirs = json(&run(&format!("stats \"{HANDS}\" --player Pluribus --json")));
    let percent = |stats: &serde_json::Value, habit: &str| {
        let players = stats["players"].as_array().unwrap().iter();
        let sum = |key: &str| {
            players
                .clone()
                .map(|it| it["style"][habit][key].as_f64().unwrap())
                .sum::<f64>()
        };
        100.0 * sum("times") / sum("chances")
    };
    let seats = ["utg", "hj", "co", "btn", "sb"];
    // Nothing is fitted to Pluribus. Our solver values position more, which tells in the last two seats.
    let slack = [4.0, 4.0, 4.0, 8.0, 12.0];
    for ((seat, ours), slack) in seats.into_iter().zip(first_in(100_000)).zip(slack) {
        let theirs = percent(&theirs, &format!("first_in_{seat}"));
        println!("{seat}: {ours:.1} against {theirs:.1}");
        assert!((ours - theirs).abs() <= slack);
    }
    assert!(percent(&ours, "limp") < 1.0, "{}", percent(&ours, "limp"));
    assert!(
        percent(&ours, "all_in") < 1.5,
        "{}",
        percent(&ours, "all_in")
    );
}
