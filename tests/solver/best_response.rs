//! A plain best response, with its own betting rules, that deals every card and compares every pair
//! of hands. It learns the solver's strategies only through the public nodes.

use std::process::Command;

use railbird::cards::{Card, CardSet, Combo, Range};
use railbird::eval::evaluate;
use railbird::solver::{Game, Goal, Side, Solver, Street};

use crate::{assert_close, solved};

#[derive(Clone, Copy)]
struct Sizes {
    bets: &'static [u64],
    /// In tenths of the bet faced.
    raises: &'static [u64],
}

struct Spot {
    hands: [Vec<(Combo, f64)>; 2],
    board: Vec<Card>,
    pot: u64,
    stack: u64,
    /// For the flop, the turn and the river.
    sizes: [Sizes; 3],
    rake: (f64, u64),
    /// The hands that must check at the first decision.
    locked: Vec<Combo>,
}

#[derive(Clone)]
struct State {
    line: String,
    board: CardSet,
    put_in: [u64; 2],
    street_start: u64,
    /// The opponent's hands' reach.
    reach: Vec<f64>,
}

/// For each of the hero's hands: what the best response wins, and what the solver's strategy does.
type Values = Vec<[f64; 2]>;

struct Walk<'a> {
    spot: &'a Spot,
    solver: &'a mut Solver,
    hero: usize,
}

impl Walk<'_> {
    fn payoffs(&self, state: &State, share: impl Fn(Combo, Combo) -> f64) -> Values {
        let Spot {
            hands, pot, rake, ..
        } = self.spot;
        let matched = pot + 2 * state.put_in[0].min(state.put_in[1]);
        let rake = (matched as f64 * rake.0 / 100.0).min(rake.1 as f64);
        let prize = (pot + state.put_in[0] + state.put_in[1]) as f64 - rake;
        let value = |own: Combo| {
            let theirs = hands[1 - self.hero].iter().zip(&state.reach);
            let possible = theirs.filter(|((other, _), _)| {
                (own.set() | other.set() | state.board).len() == 4 + state.board.len()
            });
            possible
                .map(|(&(other, _), reach)| {
                    reach * (share(own, other) * prize - state.put_in[self.hero] as f64)
                })
                .sum()
        };
        hands[self.hero]
            .iter()
            .map(|&(own, _)| [value(own); 2])
            .collect()
    }

    fn street_ends(&mut self, state: State) -> Values {
        if state.board.len() == 5 {
            let rank = |hand: Combo| evaluate(hand.set() | state.board);
            return self.payoffs(&state, |own, other| {
                (rank(own).cmp(&rank(other)) as i8 + 1) as f64 / 2.0
            });
        }
        let mut sum = vec![[0.0; 2]; self.spot.hands[self.hero].len()];
        for card in CardSet::DECK - state.board {
            let (line, board) = (format!("{} {card}", state.line), state.board.with(card));
            let next = State {
                line,
                board,
                street_start: state.put_in[0],
                ..state.clone()
            };
            let values = if next.put_in[0] == self.spot.stack {
                self.street_ends(next)
            } else {
                self.decision(next, 0)
            };
            for (sum, value) in sum.as_flattened_mut().iter_mut().zip(values.as_flattened()) {
                *sum += value / (48 - state.board.len()) as f64;
            }
        }
        sum
    }

    /// Each action's word, and what the player has put in after it.
    fn actions(&self, state: &State, actor: usize) -> Vec<(String, u64)> {
        let [own, faced, stack] = [
            state.put_in[actor],
            state.put_in[1 - actor],
            self.spot.stack,
        ]
        .map(|chips| chips - state.street_start);
        let sizes = self.spot.sizes[state.board.len() - 3];
        let pot = self.spot.pot + 2 * state.street_start;
        let (mut actions, letter, totals): (_, _, Vec<u64>) = match faced {
            0 => (
                vec![("x".to_owned(), 0)],
                'b',
                sizes
                    .bets
                    .iter()
                    .map(|percent| (pot * percent + 50) / 100)
                    .collect(),
            ),
            _ => (
                vec![("f".to_owned(), own), ("c".to_owned(), faced)],
                'r',
                sizes
                    .raises
                    .iter()
                    .map(|tenths| (faced * tenths + 5) / 10)
                    .collect(),
            ),
        };
        for total in totals.into_iter().filter(|_| faced < stack) {
            let total = total.max(1).max(2 * faced - own).min(stack);
            actions.push((
                if total == stack {
                    "a".to_owned()
                } else {
                    format!("{letter}{total}")
                },
                total,
            ));
        }
        actions.dedup();
        actions
            .into_iter()
            .map(|(word, total)| (word, total + state.street_start))
            .collect()
    }

    fn decision(&mut self, state: State, actor: usize) -> Values {
        let (spot, actions) = (self.spot, self.actions(&state, actor));
        let node = (actions.len() > 1).then(|| self.solver.node(&state.line).unwrap());
        if let Some(node) = &node {
            assert!(
                node.actions
                    .iter()
                    .map(|branch| &branch.word)
                    .eq(actions.iter().map(|(word, _)| word)),
                "{}",
                state.line
            );
        }
        let chance = |combo: Combo, action: usize| {
            let hands = node.iter().flat_map(|node| &node.players[actor].hands);
            hands
                .into_iter()
                .find(|hand| hand.combo == combo)
                .map_or(1.0, |hand| hand.frequencies[action] / 100.0)
        };
        let start = if actor == self.hero { f64::MIN } else { 0.0 };
        let mut sum = vec![[start, 0.0]; spot.hands[self.hero].len()];
        for (action, (word, put_in)) in actions.iter().enumerate() {
            let mut next = State {
                line: format!("{} {word}", state.line),
                ..state.clone()
            };
            next.put_in[actor] = *put_in;
            if actor != self.hero {
                next.reach
                    .iter_mut()
                    .zip(&spot.hands[actor])
                    .for_each(|(reach, &(combo, _))| *reach *= chance(combo, action));
            }
            let values = match &word[..] {
                "f" => self.payoffs(&next, |_, _| f64::from(actor != self.hero)),
                "c" => self.street_ends(next),
                "x" if actor == 1 => self.street_ends(next),
                _ => self.decision(next, 1 - actor),
            };
            for ((sum, [best, played]), &(combo, _)) in
                sum.iter_mut().zip(values).zip(&spot.hands[self.hero])
            {
                let barred = state.line.is_empty() && action > 0 && spot.locked.contains(&combo);
                *sum = match actor == self.hero {
                    true => [
                        if barred { sum[0] } else { sum[0].max(best) },
                        sum[1] + chance(combo, action) * played,
                    ],
                    false => [sum[0] + best, sum[1] + played],
                };
            }
        }
        sum
    }
}

/// The hero's value by the best response, and by the solver's strategy.
fn values(spot: &Spot, solver: &mut Solver, hero: usize) -> [f64; 2] {
    let reach = spot.hands[1 - hero]
        .iter()
        .map(|&(_, weight)| weight)
        .collect();
    let root = State {
        line: String::new(),
        board: spot.board.iter().collect(),
        put_in: [0; 2],
        street_start: 0,
        reach,
    };
    let values = Walk { spot, solver, hero }.decision(root, 0);
    let mut pairs = 0.0;
    for (first, weight) in &spot.hands[0] {
        let others = spot.hands[1]
            .iter()
            .filter(|(second, _)| !first.set().intersects(second.set()));
        pairs += weight * others.map(|(_, weight)| weight).sum::<f64>();
    }
    [0, 1].map(|kind| {
        values
            .iter()
            .zip(&spot.hands[hero])
            .map(|(value, (_, weight))| value[kind] * weight)
            .sum::<f64>()
            / pairs
    })
}

/// A spot on `cards` cards. With `symmetric`, the board has few suits and the ranges are whole
/// starting hands, so that the solver lets one card stand for several.
fn random_spot(random: &mut fastrand::Rng, cards: usize, symmetric: bool) -> Spot {
    let suits = if symmetric { random.usize(1..=2) } else { 4 };
    let mut deck: Vec<_> = Card::all()
        .filter(|card| card.suit().index() < suits)
        .collect();
    random.shuffle(&mut deck);
    let board: CardSet = deck[..cards].iter().collect();
    let hands = [0, 1].map(|_| {
        let mut range = Range::empty();
        while range.len() < [6, 18, 40][cards - 3] {
            // High cards only, so that the ranges overlap and tie.
            let (combo, weight) = (
                Combo::all()[random.usize(1000..Combo::COUNT)],
                0.05 + 0.95 * random.f64(),
            );
            let alike = combo
                .class()
                .combos()
                .filter(|&other| symmetric || other == combo);
            alike
                .filter(|combo| !combo.set().intersects(board))
                .for_each(|combo| range.set(combo, weight));
        }
        range.iter().collect::<Vec<_>>()
    });
    let sizes = |bets, raises| Sizes { bets, raises };
    let river = [
        sizes(&[33, 125], &[15, 30]),
        sizes(&[20, 40, 60, 80, 100, 150], &[9999]),
    ][random.usize(..2)];
    let sizes = match cards {
        3 => [sizes(&[60], &[9999]), sizes(&[9999], &[]), sizes(&[], &[])],
        4 => [sizes(&[], &[]), sizes(&[50], &[9999]), sizes(&[75], &[])],
        _ => [sizes(&[], &[]), sizes(&[], &[]), river],
    };
    let pot = random.u64(20..200);
    Spot {
        locked: hands[0]
            .iter()
            .map(|&(combo, _)| combo)
            .take(if symmetric { 0 } else { 3 })
            .collect(),
        hands,
        board: deck[..cards].to_vec(),
        pot,
        stack: random.u64(pot..5 * pot),
        sizes,
        rake: if random.bool() {
            (5.0, pot / 8)
        } else {
            (0.0, 0)
        },
    }
}

fn game_of(spot: &Spot) -> Game {
    let [first, second] = spot.hands.each_ref().map(|hands| {
        Range::from_fn(|combo| {
            hands
                .iter()
                .find(|hand| hand.0 == combo)
                .map_or(0.0, |hand| hand.1)
        })
    });
    let mut game = Game::new(first, second, &spot.board, spot.pot, spot.stack).unwrap();
    let list = |sizes: &[u64], unit: f64| match sizes {
        [] => "none".to_owned(),
        _ => sizes
            .iter()
            .map(|&size| format!("{},", size as f64 / unit))
            .collect(),
    };
    for (&street, sizes) in Street::ALL[1..].iter().zip(spot.sizes) {
        game.bets(street, &Side::BOTH, &list(sizes.bets, 1.0))
            .unwrap();
        game.raises(street, &Side::BOTH, &list(sizes.raises, 10.0))
            .unwrap();
    }
    game.rake(spot.rake.0, Some(spot.rake.1));
    if !spot.locked.is_empty() {
        game.lock(
            "",
            &format!(
                "check={}",
                spot.locked
                    .iter()
                    .map(|combo| format!("{combo},"))
                    .collect::<String>()
            ),
        );
    }
    game
}

#[test]
fn exploitability_and_values_match_a_plain_best_response() {
    let mut random = fastrand::Rng::with_seed(13);
    for (at, cards) in [5, 5, 5, 5, 5, 5, 4, 4, 4, 3, 3].into_iter().enumerate() {
        let spot = random_spot(&mut random, cards, at % 2 == 0);
        let iterations = if cards == 3 { 5 } else { random.u32(1..60) };
        let mut solver = solved(&game_of(&spot), Goal::accuracy(0.0).iterations(iterations));
        let [first, second] = [0, 1].map(|hero| values(&spot, &mut solver, hero));
        let gain = (first[0] - first[1] + second[0] - second[1]) / 2.0;
        assert_close(
            solver.exploitability(),
            100.0 * gain / spot.pot as f64,
            1e-3,
        );
        for (player, [_, played]) in solver.node("").unwrap().players.iter().zip([first, second]) {
            assert_close(player.ev, played, 2e-5 * spot.pot as f64);
        }
    }
}

/// The test above takes the fastest instruction set. Naming one that the CPU lacks does the same.
#[test]
fn so_do_they_on_the_slower_instruction_sets() {
    for set in ["avx2", "portable"] {
        let mut tests = Command::new(std::env::current_exe().unwrap());
        let output = tests
            .args(["match_a_plain_best_response", "kuhn_poker"])
            .env("RAILBIRD_SIMD", set)
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 2 passed"), "{set}: {report}");
    }
}
