//! Play before the flop: against a commercial solve, and against raises of odd sizes.

use std::collections::BTreeMap;
use std::fs::File;

use railbird::cards::{Combo, HandClass};
use railbird::unstable::adviser::{Adviser, Budget, Chart, Effort};
use railbird::unstable::game::notation::TypedTable;
use railbird::unstable::game::{Action, ActionKind, Chips, Hand, Payoff, Rake, Seat, Setup, Spot};
use serde_json::Value;

const HRC: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../shared/yardsticks/hrc-6max-100bb.json.gz"
);

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// What a player loses by HRC's values from its node `id` on, in bb/100, by the number of raises faced.
fn add_losses(
    nodes: &Value,
    id: &Value,
    hand: &Hand,
    chance: f64,
    ours: &impl Fn(&Hand) -> Chart,
    losses: &mut [f64; 5],
) {
    let node = &nodes[id.to_string()];
    let (chart, actions) = (ours(hand), node["actions"].as_array().unwrap());
    let (mut loss, mut total, mut taken) = (0.0, 0.0, vec![0.0; actions.len()]);
    for class in HandClass::all() {
        let (theirs, combo) = (
            &node["hands"][class.to_string()],
            class.combos().next().unwrap(),
        );
        let weight = number(&theirs["weight"]) * class.combo_count() as f64;
        let (ev, played) = (
            |at| number(&theirs["evs"][at]),
            |at| number(&theirs["played"][at]),
        );
        let mixed: f64 = (0..actions.len()).map(|at| ev(at) * played(at)).sum();
        for action in &chart.actions {
            let letter = match action.kind {
                ActionKind::Fold => "F",
                ActionKind::Check | ActionKind::Call => "C",
                _ => "R",
            };
            let known = actions.iter().position(|it| it["type"] == letter);
            loss += weight * action.shares.weight(combo) * known.map_or(0.0, |at| mixed - ev(at));
        }
        total += weight;
        (0..actions.len()).for_each(|at| taken[at] += weight * played(at));
    }
    losses[hand.betting().raises().min(4)] += 100.0 / 6.0 * chance * loss / total;
    for (action, taken) in actions
        .iter()
        .zip(taken)
        .filter(|it| !it.0["node"].is_null())
    {
        let (mut hand, seat) = (hand.clone(), hand.betting().turn().unwrap());
        let to = Chips(number(&action["amount"]) as u64);
        let played = match action["type"].as_str().unwrap() {
            "F" => Action::Fold,
            "C" => Action::Call,
            _ => hand.betting().raise_to(seat, to),
        };
        hand.act(played).unwrap();
        // Lines that come once in a million hands cannot move the sum.
        if chance * taken / total > 1e-6 {
            add_losses(
                nodes,
                &action["node"],
                &hand,
                chance * taken / total,
                ours,
                losses,
            );
        }
    }
}

/// With a rake of so many `percent`, up to `cap` thousandths of a big blind.
fn loss_by_hrc(percent: f64, cap: Option<u64>) -> f64 {
    let file = flate2::read::GzDecoder::new(File::open(HRC).unwrap());
    let solve: Value = serde_json::from_reader(std::io::BufReader::new(file)).unwrap();
    let setup = Setup::new(&[Chips(100_000); 6], Seat(3), Chips(500), Chips(1000));
    let cap = cap.map(Chips);
    let payoff = Payoff {
        rake: Rake { percent, cap },
        prizes: Vec::new(),
    };
    let (hand, mut losses) = (Hand::new(setup).unwrap(), [0.0; 5]);
    let ours = |hand: &Hand| Chart::at(hand, &payoff, Effort::Full).unwrap();
    add_losses(&solve["nodes"], &0.into(), &hand, 1.0, &ours, &mut losses);
    println!("rake {percent}% up to {cap:?}: bb/100 lost facing 0 to 4 raises: {losses:.3?}");
    losses.iter().sum()
}

#[test]
#[ignore = "reads ../shared"]
fn the_charts_lose_little_by_a_commercial_solvers_values() {
    // HRC's game has a rake of 5%, whose cap seems to be 0.8 big blinds.
    let lost = [(5.0, Some(800)), (5.0, Some(3000)), (0.0, None)].map(|it| loss_by_hrc(it.0, it.1));
    let mut pairs = lost.iter().zip([0.42, 0.46, 0.66]);
    assert!(pairs.all(|(&lost, most)| lost <= most), "{lost:?}");
}

/// What 72o gains over folding by each raise after `line`, in big blinds, if the adviser answers and
/// the hand is checked down once it is called. A hand that is raised again folds.
fn gain_of_trash(line: &str, total: u64, effort: Effort) -> f64 {
    let hole: Combo = Combo::new("7c".parse().unwrap(), "2d".parse().unwrap()).unwrap();
    let mut hand = TypedTable::default()
        .play(line, Chart::usual_raise)
        .unwrap()
        .hand;
    let (start, budget) = (*hand.betting(), Budget::new(0, effort));
    let (seat, big_blind) = (start.turn().unwrap(), start.min_bet());
    let added = Chips(total * big_blind.0) - start.bet(seat);
    hand.act(start.adding(seat, added)).unwrap();
    let (mut gain, mut chance, own) = (0.0, 1.0, Spot::new(hand.clone(), Some(hole)).unwrap());
    while let Ok(spot) = Spot::new(hand.clone(), Some(hole)) {
        let advice = Adviser::default().advise(&spot, &budget).unwrap();
        let mut hands = advice.whole_range(spot.hero);
        hands.retain(|it| !it.combo.set().intersects(hole.set()));
        let weights: BTreeMap<_, _> = hands.iter().map(|it| (it.combo, it)).collect();
        let part = |at: usize| {
            railbird::cards::Range::from_fn(|it| {
                weights
                    .get(&it)
                    .map_or(0.0, |it| it.weight * it.frequencies[at] / 100.0)
            })
        };
        let all: f64 = hands.iter().map(|it| it.weight).sum();
        let [folds, calls] = [0, 1].map(|at| part(at).combos() / all);
        let equity = railbird::unstable::adviser::equity(&own, &[(seat, part(1))], &budget);
        let won = equity.unwrap_or(0.0) / 100.0 * hand.betting().after(Action::Call).pot().as_f64();
        gain += chance * (calls * won - (1.0 - folds) * added.as_f64());
        chance *= folds;
        hand.act(Action::Fold).unwrap();
    }
    (gain + chance * start.pot().as_f64()) / big_blind.as_f64()
}

#[test]
fn no_outsized_raise_pays_with_the_worst_hand() {
    for (line, total) in [
        ("btn r2.5 bb", 100),
        ("btn r2.5 bb", 16),
        ("btn r2.5 bb r11 btn", 25),
        ("sb", 9),
    ] {
        let gain = gain_of_trash(line, total, Effort::Full);
        assert!(gain <= 0.1, "{line} raises to {total}: {gain}");
    }
}
