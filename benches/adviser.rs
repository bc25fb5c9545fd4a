//! How far the adviser is from an exact solve: `cargo bench --bench adviser [-- flop|turn|river]`.
//!
//! The adviser is asked at each decision of a street, and its answers are locked into a game that is
//! solved with every hand and card. It takes about a quarter of an hour.

use cpu_time::ProcessTime;
use railbird::cards::{Combo, Range};
use railbird::solver::{ActionKind, Game, Goal, Next, Node, Plan, Solver, Street};
use railbird::unstable::adviser::{Advice, Adviser, Budget, Chart, Effort};
use railbird::unstable::game::notation::TypedTable;
use railbird::unstable::game::{Action, Chips, Hand, Spot};

/// Pots in which a flop is small enough to solve exactly.
const FLOPS: [&str; 5] = [
    "co r btn r co c; Jh8d3h:",
    "btn r sb r btn c; Ac9c6c:",
    "25bb utg r bb c; Qs5d5c:",
    "hj r bb r hj c; 9s8s4d:",
    "30bb utg r btn c; Kd7h2s:",
];
const TURNS: [&str; 4] = [
    "btn r bb c; Th6d2h: x b33% c; Qc:",
    "co r bb c; As9d4c: x x; 8d:",
    "utg r btn c; 7s7c3d: b33% c; Js:",
    "btn r bb r btn c; Kc8c5h: b33% c; 2c:",
];
const RIVERS: [&str; 3] = [
    "25bb co r btn c bb c; Qd9s4s: x x x; 6h: x b33% c c; 2d:",
    "30bb hj r co c bb c; Ah8c7c: x b33% c c; 8d: x x x; Kc:",
    "20bb btn r sb c bb c; Js5d2c: x x x; Td: x x x; 9d:",
];
/// A hand with less weight than this is left out of an exact flop.
const LEAST_WEIGHT: f64 = 0.02;

/// The street at whose start `hand` stands, between the ranges with which the bot comes there.
fn game(hand: &Hand) -> Game {
    let (betting, mut checked) = (hand.betting(), hand.clone());
    let seats: Vec<_> = hand.live().after(betting.button()).collect();
    let least = LEAST_WEIGHT * f64::from(hand.street() == Street::Flop);
    let range = |seat| {
        let (_, advice) = advice(&mut Adviser::default(), &checked, Effort::Full);
        checked.act(Action::Check).unwrap();
        let (_, range) = advice.ranges.iter().find(|it| it.0 == seat).unwrap();
        Range::from_fn(|it| range.weight(it) * f64::from(range.weight(it) >= least))
    };
    let stacks: Vec<_> = seats.iter().map(|&seat| hand.stack(seat).0).collect();
    let ranges = seats.into_iter().map(range).collect();
    let mut game = Game::multiway(ranges, hand.board(), hand.pot().0, &stacks).unwrap();
    let (bets, raises) = match hand.street() {
        Street::Flop => ("33,75", "3.5"),
        Street::Turn => ("40,75,125", "3"),
        _ => ("33,75,150", "3"),
    };
    for &street in &Street::ALL[hand.street() as usize..] {
        let [bets, raises] = if street == hand.street() {
            [bets, raises]
        } else {
            ["75", "a"]
        };
        game.bets(street, &game.sides(), bets).unwrap();
        game.raises(street, &game.sides(), raises).unwrap();
    }
    game.force_all_in(20.0).add_all_in(150.0);
    game
}

fn solved(game: &Game) -> Solver {
    let mut solver = Solver::new(Plan::new(game).unwrap(), 0);
    solver.solve(Goal::accuracy(if game.sides().len() > 2 { 0.05 } else { 0.25 }).iterations(400));
    solver
}

fn advice(adviser: &mut Adviser, hand: &Hand, effort: Effort) -> (Spot, Advice) {
    let free = |it: &&Combo| hand.board().iter().all(|&card| !it.set().contains(card));
    let spot = Spot::new(hand.clone(), Combo::all().iter().find(free).copied()).unwrap();
    let advice = adviser.advise(&spot, &Budget::new(0, effort)).unwrap();
    (spot, advice)
}

/// Which action of `node` is nearest to each that the adviser weighs.
fn places(node: &Node, advice: &Advice) -> Vec<usize> {
    let place = |added: Chips| {
        (0..node.actions.len()).min_by_key(|&at| node.actions[at].amount.abs_diff(added.0))
    };
    advice
        .options
        .iter()
        .map(|it| place(it.added).unwrap())
        .collect()
}

/// Each player's locks for the street, as the bot plays it from `line` on.
fn add_locks(
    exact: &mut Solver,
    bot: &mut Adviser,
    hand: &Hand,
    line: &str,
    locks: &mut [Vec<[String; 2]>],
) {
    let node = exact.node(line).unwrap();
    let Next::Action(side) = node.next else {
        return;
    };
    let (spot, advice) = advice(bot, hand, Effort::Full);
    let (mut shares, places) = (
        vec![Range::empty(); node.actions.len()],
        places(&node, &advice),
    );
    for it in advice.whole_range(spot.hero) {
        for (&at, frequency) in places.iter().zip(it.frequencies) {
            let share = shares[at].weight(it.combo) + (10.0 * frequency).floor() / 1e3;
            shares[at].set(it.combo, share);
        }
    }
    let mut strategy = format!("{}=rest", node.actions[0].word);
    for (at, (action, shares)) in node.actions.iter().zip(shares).enumerate() {
        if at > 0 && !shares.is_empty() {
            strategy += &format!("; {}={shares}", action.word);
        }
        let mut hand = hand.clone();
        let played = match action.kind {
            ActionKind::Fold => Action::Fold,
            _ => hand.betting().adding(spot.hero, Chips(action.amount)),
        };
        hand.act(played).unwrap();
        if hand.betting().turn().is_ok() {
            add_locks(exact, bot, &hand, &format!("{line} {}", action.word), locks);
        }
    }
    locks[side.index()].push([line.to_owned(), strategy]);
}

/// The value of `player`, if those for whom `is_locked` holds play as the bot does.
fn value(
    game: &Game,
    locks: &[Vec<[String; 2]>],
    player: usize,
    is_locked: impl Fn(usize) -> bool,
) -> f64 {
    let mut game = game.clone();
    for [line, strategy] in (0..locks.len())
        .filter(|&it| is_locked(it))
        .flat_map(|it| &locks[it])
    {
        game.lock(line, strategy);
    }
    solved(&game).node("").unwrap().players[player].ev.unwrap()
}

/// Prints how far each effort's values are from those of `exact`, once the last player is checked to.
fn compare(exact: &mut Solver, hand: &Hand) {
    let (hand, last) = (&mut hand.clone(), hand.live().len() - 1);
    (0..last).for_each(|_| hand.act(Action::Check).unwrap());
    let (node, pot) = (
        exact.node(&"x ".repeat(last)).unwrap(),
        hand.pot().as_f64() / 100.0,
    );
    for effort in Effort::ALL {
        let start = ProcessTime::now();
        let (spot, advice) = advice(&mut Adviser::default(), hand, effort);
        let (time, ours, places) = (
            start.elapsed(),
            advice.whole_range(spot.hero),
            places(&node, &advice),
        );
        let (mut squares, mut weights) = (0.0, 0.0);
        for theirs in node.players[last].hands.iter().filter(|it| it.ev.is_some()) {
            let own = ours.iter().find(|it| it.combo == theirs.combo).unwrap();
            // What matters to a choice is each action's value beside the mix's.
            let each = || {
                own.values
                    .iter()
                    .flatten()
                    .zip(&own.frequencies)
                    .zip(&places)
            };
            let off = |((value, _), &at): ((&f64, _), &usize)| value - theirs.action_evs[at];
            let shared: f64 = each().map(|it| off(it) * it.0.1 / 100.0).sum();
            for it in each().filter(|it| node.actions[*it.1].frequency > Some(2.0)) {
                squares += theirs.chance * (off(it) - shared).powi(2);
                weights += theirs.chance;
            }
        }
        let (off, stated) = (
            (squares / weights).sqrt() / pot,
            advice.error.unwrap() / pot,
        );
        println!(
            "  {:5} {time:6.2?}: values off by {off:.2}, stated {stated:.2}",
            effort.name()
        );
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|it| it != "--bench")
        .collect();
    println!("Figures are in percent of the pot.");
    for (name, lines) in [("flop", &FLOPS[..]), ("turn", &TURNS), ("river", &RIVERS)] {
        for line in lines
            .iter()
            .filter(|_| wanted.is_empty() || wanted.iter().any(|it| it == name))
        {
            let hand = TypedTable::default()
                .play(line, Chart::usual_raise)
                .unwrap()
                .hand;
            let (game, pot) = (game(&hand), hand.pot().as_f64());
            let (mut exact, mut locks) = (solved(&game), vec![Vec::new(); game.sides().len()]);
            println!("{line}");
            compare(&mut exact, &hand);
            add_locks(&mut exact, &mut Adviser::default(), &hand, "", &mut locks);
            drop(exact);
            if let [_, _] = locks[..] {
                let kept: f64 = (0..2)
                    .map(|it| value(&game, &locks, it, |other| other == it))
                    .sum();
                println!(
                    "  the bot's lock loss: {:.2}",
                    100.0 * (pot - kept) / 2.0 / pot
                );
            } else {
                let best: f64 = (0..3)
                    .map(|it| value(&game, &locks, it, |other| other != it))
                    .sum();
                println!(
                    "  a best response to the bots gains {:.2}",
                    100.0 * (best - pot) / 3.0 / pot
                );
            }
        }
    }
}
