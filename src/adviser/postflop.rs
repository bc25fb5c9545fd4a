//! Advice after the flop: each street's solve narrows the ranges, and the last one answers.

use std::cmp::Reverse;

use super::advice::{ActionValue, Advice};
use super::basis::Basis;
use super::budget::Effort;
use super::habits::Habits;
use super::preflop::Preflop;
use super::reason::equity;
use super::request::Request;
use super::street::{Solved, game};
use crate::cards::{CardSet, Combo};
use crate::game::{Action, Betting, BettingRound, Seat, Spot};
use crate::opponent::tiers::{self, Weights};
use crate::solver::preflop::History;
use crate::solver::{ByHand, Choice, MOST_PLAYERS};

/// People stray, so after each street this share of a range is spread over all hands.
const STRAYS: f32 = 0.01;
/// How far the ranges from each earlier street's solve put a hand's values off, in pots. Two solves of a
/// flop that differ a little move the values on the turn by about this.
const ERROR_OF_A_STREET: f64 = 0.01;
/// How far each player who is left out of a solve puts a hand's values off, in pots: about their share.
const ERROR_OF_ONE_LEFT_OUT: f64 = 0.1;

/// Those of the players who were dealt in.
pub type Ranges = Vec<(Seat, Weights)>;

fn place_of(ranges: &Ranges, seat: Seat) -> usize {
    let place = ranges.iter().position(|it| it.0 == seat);
    place.expect("everyone who was dealt in has a range")
}

/// Keeps some of every hand in `weights`, but for those that have a card that is `gone`.
fn spread(weights: &mut Weights, gone: CardSet) {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    let possible = tiers::possible(gone);
    for (weight, possible) in weights.iter_mut().zip(possible) {
        *weight = possible * (*weight / total + STRAYS / Combo::COUNT as f32);
    }
}

/// The mean of a `figure` over a range.
fn mean(weights: &Weights, figure: impl Fn(Combo) -> f64) -> f64 {
    let each = weights.iter().zip(Combo::all()).filter(|it| *it.0 > 0.0);
    let each = each.map(|(&weight, &combo)| f64::from(weight) * figure(combo));
    each.sum::<f64>() / f64::from(weights.iter().sum::<f32>()).max(1e-30)
}

fn actions(round: &BettingRound) -> Vec<Action> {
    round.moves.iter().map(|it| it.action()).collect()
}

/// The players of a solve from `betting` on, in the order of play. Of too many, those are left out who
/// have bet least, and never the one to act.
fn players(betting: &Betting) -> Vec<Seat> {
    let mut kept: Vec<Seat> = betting.live().iter().collect();
    kept.sort_by_key(|&seat| Reverse((betting.turn() == Ok(seat), betting.bet(seat))));
    kept.truncate(MOST_PLAYERS);
    let in_order = betting.live().after(betting.button());
    in_order.filter(|seat| kept.contains(seat)).collect()
}

/// The last solution of each street, with each effort.
#[derive(Default)]
pub struct Postflop(Vec<Solved>);

impl Postflop {
    /// The solution from `betting` on, with the actions `played` from there in its tree.
    fn solve(
        &mut self,
        (betting, played): (&Betting, &[Action]),
        ranges: &Ranges,
        effort: Effort,
        request: &Request,
    ) -> Option<&mut Solved> {
        let habits = Habits {
            reads: request.reads,
            streets: &request.rounds[1..=betting.street() as usize],
            seats: &players(betting),
        };
        let weights = |seat: Seat| ranges[place_of(ranges, seat)].1;
        let game = game((betting, habits.seats), played, weights, effort, request)?;
        let is_wanted = |it: &Solved| it.is_of(&game, habits.seats, effort, request.budget);
        if let Some(known) = self.0.iter().position(is_wanted) {
            return Some(&mut self.0[known]);
        }
        let solved = Solved::new(game, habits, effort, request)?;
        self.0.retain(|it| !it.is_rival_of(&solved));
        self.0.push(solved);
        self.0.last_mut()
    }

    /// Solves `round` with `line` in its tree, and narrows the ranges by its actions.
    fn follow(
        &mut self,
        (round, line): (&BettingRound, &[Action]),
        ranges: &mut Ranges,
        effort: Effort,
        request: &Request,
    ) -> Option<&mut Solved> {
        let start = Some(&round.start).filter(|it| it.live().len() <= MOST_PLAYERS)?;
        let solved = self.solve((start, line), ranges, effort, request)?;
        for (seat, frequencies) in solved.solver.along(&actions(round))? {
            let (place, held) = (
                place_of(ranges, solved.seats[seat.index()]),
                &solved.game.ranges[seat.index()],
            );
            // A hand that was too rare to be in the solve acts as its range does.
            let usual = mean(&tiers::weights(held), |it| frequencies.of(it));
            for (weight, &combo) in ranges[place].1.iter_mut().zip(Combo::all()) {
                let frequency = if held.weight(combo) > 0.0 {
                    frequencies.of(combo)
                } else {
                    usual
                };
                *weight *= (frequency + 1e-9) as f32;
            }
        }
        Some(solved)
    }

    /// Narrows the ranges by the actions of `round`: by a solve, or with too many players by their models.
    fn narrow(&mut self, round: &BettingRound, ranges: &mut Ranges, request: &Request) {
        let (effort, street) = (request.effort.for_the_past(), round.start.street());
        if !round.moves.is_empty()
            && self
                .follow((round, &actions(round)), ranges, effort, request)
                .is_none()
        {
            for (seat, range) in ranges.iter_mut() {
                *range = request
                    .reads
                    .models
                    .narrowed(*seat, street..=street, *range);
            }
        }
    }

    /// The ranges after so many of the hand's `rounds`, without the cards of the next.
    pub fn ranges(&mut self, request: &Request, rounds: usize) -> Ranges {
        let history = History::new(request.hand, request.payoff);
        let effort = request.effort.for_the_past();
        let by_class = Preflop::of(request).past().ranges(&history).into_iter();
        let by_combo = by_class.map(|range| Combo::all().map(|it| range[it.class().index()]));
        let mut ranges: Ranges = history.seats().iter().copied().zip(by_combo).collect();
        for (seat, range) in ranges
            .iter_mut()
            .filter(|_| effort != Effort::Quick && rounds > 0)
        {
            request.reads.widen(*seat, range);
        }
        for (at, round) in request.rounds.iter().enumerate().skip(1).take(rounds) {
            let board = &request.hand.board()[..round.start.street().board_len()];
            let gone = request.dead | board.iter().collect();
            for (_, weights) in ranges
                .iter_mut()
                .filter(|it| round.start.live().contains(it.0))
            {
                spread(weights, gone);
            }
            if at < rounds {
                self.narrow(round, &mut ranges, request);
            }
        }
        ranges
    }

    /// `None` if the ranges that are given leave no deal.
    pub fn advice(&mut self, spot: &Spot, request: &Request) -> Option<Advice> {
        let (round, before) = request.rounds.split_last()?;
        let (mut ranges, effort) = (self.ranges(request, before.len()), request.effort);
        let taken: Vec<Action> = request
            .taken
            .into_iter()
            .filter(|it| it.is_aggressive())
            .collect();
        let (played, line) = (actions(round), [actions(round), taken.clone()].concat());
        if spot.ranges.is_empty()
            && let Some(solved) = self.follow((round, &line), &mut ranges, effort, request)
        {
            return read(solved, &played, ranges, spot, request);
        }

        // The game starts at the decision, with the ranges as they stand there.
        self.narrow(round, &mut ranges, request);
        for (seat, weights) in &mut ranges {
            *weights = spot.range(*seat).map_or(*weights, tiers::weights);
        }
        let solved = self.solve((spot.hand().betting(), &taken), &ranges, effort, request)?;
        read(solved, &[], ranges, spot, request)
    }
}

/// The hero's decision after the actions `played`, to which the players come with these `ranges`.
fn read(
    solved: &mut Solved,
    played: &[Action],
    mut ranges: Ranges,
    spot: &Spot,
    request: &Request,
) -> Option<Advice> {
    let with_evs = request.with_values || request.reads.adapts();
    let mut decision = solved.solver.decision(played, with_evs)?;
    if with_evs && decision.choices.iter().any(|it| it.ev(spot.hole).is_none()) {
        return None;
    }
    let (_, betting) = solved.solver.tree().find(played)?;
    let payoff = solved.game.payoff.clone();
    if with_evs && !payoff.is_for_chips() {
        let (fold, given_up) = (
            decision.choices[0].clone(),
            payoff.given_up(&betting, decision.seat),
        );
        let base = |hand| {
            fold.ev(hand)
                .filter(|_| fold.action == Action::Fold)
                .unwrap_or(given_up)
        };
        for choice in &mut decision.choices {
            let gains = Combo::all().map(|it| choice.ev(it).map_or(f64::NAN, |ev| ev - base(it)));
            choice.evs = Some(ByHand::Combos(gains.into()));
        }
    }
    ranges.retain(|it| spot.hand().live().contains(it.0));
    let error = request.with_values.then(|| {
        let own = &ranges[place_of(&ranges, spot.hero)].1;
        let at_root = solved.solver.exploitability() / 100.0 * payoff.pot_value(&solved.game.root);
        let left_out = ranges.len().saturating_sub(MOST_PLAYERS) as f64 * ERROR_OF_ONE_LEFT_OUT;
        let is_given = spot.others().all(|seat| spot.range(seat).is_some());
        let streets = f64::from(!is_given) * f64::from(spot.street() as u8 - 1) * ERROR_OF_A_STREET;
        let model = (solved.error_of_model() + left_out + streets) * payoff.pot_value(&betting);
        model + at_root.max(mean(own, |hand| regret(&decision.choices, hand)))
    });

    let row = |choice: Choice| {
        let row = row(
            solved,
            &[played, &[choice.action]].concat(),
            &ranges,
            spot,
            request,
        );
        (choice, row)
    };
    let choices = decision.choices.into_iter().map(row).collect();
    let basis = if ranges.len() > MOST_PLAYERS {
        Basis::SixPlayers
    } else {
        solved.basis()
    };
    let is_wanted = request.with_values || request.budget.with_reason;
    let shown = ranges
        .iter()
        .filter(|_| is_wanted)
        .map(|(seat, it)| (*seat, tiers::to_range(it, 0.0)));
    let mut advice = Advice::of_choices(spot, choices, shown.collect(), basis);
    if let [opponent] = spot.others().collect::<Vec<_>>()[..] {
        request
            .reads
            .lean(opponent, &mut advice.options, payoff.pot_value(&betting));
    }
    error.inspect(|&error| advice.allow_for(error));
    Some(advice)
}

/// How much less the mix of `hand` is worth than its best action.
fn regret(choices: &[Choice], hand: Combo) -> f64 {
    let evs = || {
        choices
            .iter()
            .filter_map(|it| Some((it.ev(hand)?, it.frequencies.of(hand))))
    };
    let best = evs().fold(f64::MIN, |best, (ev, _)| best.max(ev));
    evs().map(|(ev, frequency)| frequency * (best - ev)).sum()
}

/// The row of the hero's action that ends `line`, with what the opponents then do.
fn row(
    solved: &mut Solved,
    line: &[Action],
    ranges: &Ranges,
    spot: &Spot,
    request: &Request,
) -> ActionValue {
    let (mut row, mut line) = (
        ActionValue::nearest(spot, line[line.len() - 1]),
        line.to_vec(),
    );
    if row.added <= spot.to_call || !request.with_values && !request.budget.with_reason {
        return row;
    }
    row.folds = 100.0;
    while let Some(answer) = solved.solver.decision(&line, false) {
        let (seat, folds) = (
            solved.seats[answer.seat.index()],
            &answer.choices[0].frequencies,
        );
        let (mut theirs, held) = (
            ranges[place_of(ranges, seat)].1,
            &solved.game.ranges[answer.seat.index()],
        );
        for (weight, &combo) in theirs.iter_mut().zip(Combo::all()) {
            *weight *=
                f32::from(held.weight(combo) > 0.0 && !combo.set().intersects(spot.hole.set()));
        }
        row.folds *= mean(&theirs, |it| folds.of(it));
        if ranges.len() == 2 && request.with_values && request.effort != Effort::Quick {
            let calls = Combo::all().map(|it| theirs[it.index()] * (1.0 - folds.of(it)) as f32);
            row.equity_if_called = equity(
                spot,
                &[(seat, tiers::to_range(&calls, 1e-4))],
                request.budget,
            );
        }
        line.push(Action::Fold);
    }
    // One who is all in cannot fold.
    row.folds *= f64::from(spot.hand().betting().active() == spot.hand().live());
    row
}
