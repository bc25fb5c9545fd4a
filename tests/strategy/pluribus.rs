//! The adviser against a yardstick that nobody here wrote: Pluribus's 10,000 hands. Nothing is fitted to them.

use std::path::Path;
use std::time::Duration;

use railbird::cards::Card;
use railbird::unstable::adviser::{Budget, Effort};
use railbird::unstable::game::{Action, ActionKind, Chips, Event, Hand, Seat, Setup, Spot, Street};
use railbird::unstable::history::{History, Reader};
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
        Event::Acted { seat, kind, .. } if seat.index() == hero => {
            let boldness = match kind {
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

/// In percent: how often `advise` agrees, how often it bets or raises, and how often Pluribus does.
fn compare(preflop: bool, count: usize) -> [f64; 3] {
    let histories = Reader::new(Source::open(Path::new(HANDS)).unwrap().lines);
    let all = histories.flat_map(|history| turns(&history.unwrap()));
    let mut turns: Vec<_> = all
        .filter(|(it, _)| (it.street() == Street::Preflop) == preflop)
        .collect();
    fastrand::Rng::with_seed(1_414).shuffle(&mut turns);
    let budget = Budget {
        nominal_time: Duration::from_secs(2),
        ..Budget::new(0, Effort::Deep)
    };
    let both = |(spot, played): &(Spot, Boldness)| {
        let adviser = &mut *spec("default").build().unwrap();
        let advice = adviser.advise(spot, &budget).unwrap();
        let raises = spot.added(advice.action) > spot.to_call;
        (
            usize::from(advice.action.kind() != ActionKind::Fold) + usize::from(raises),
            *played,
        )
    };
    let pairs: Vec<_> = turns[..count].par_iter().map(both).collect();
    let share = |holds: fn(&&(Boldness, Boldness)) -> bool| {
        100.0 * pairs.iter().filter(holds).count() as f64 / count as f64
    };
    let shares = [
        share(|it| it.0 == it.1),
        share(|it| it.0 == 2),
        share(|it| it.1 == 2),
    ];
    println!(
        "{count} decisions, before the flop {preflop}: agrees, raises, Pluribus raises: {shares:.1?}"
    );
    shares
}

#[test]
#[ignore = "reads ../shared"]
fn it_mostly_does_what_pluribus_does() {
    for (least, [agrees, raises, pluribus]) in
        [(86.0, compare(true, 1000)), (68.0, compare(false, 1000))]
    {
        assert!(agrees >= least && (raises - pluribus).abs() <= 8.0);
    }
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
fn six_equilibrium_players_open_as_pluribus_does() {
    let folder = tempfile::tempdir().unwrap();
    let table = ["equilibrium"; 6].join(" ");
    json(&run_in(
        folder.path(),
        &format!("arena {table} --hands 6000 --seed 1414 --history six.phhs --json"),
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
    for (seat, ours) in seats.into_iter().zip(first_in(100_000)) {
        let theirs = percent(&theirs, &format!("first_in_{seat}"));
        println!("{seat}: {ours:.1} against {theirs:.1}");
        assert!((ours - theirs).abs() <= 4.0);
    }
    assert_eq!(percent(&ours, "limp"), 0.0);
    assert!(
        percent(&ours, "all_in") < 1.5,
        "{}",
        percent(&ours, "all_in")
    );
}
