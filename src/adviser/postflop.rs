//! Advice after the flop: the ranges street by street, and a solve where two players are left.

use std::time::Duration;

use super::advice::{ActionValue, Advice, Basis};
use super::budget::Effort;
use super::habits::Habits;
use super::reason::equity;
use super::request::Request;
use crate::cards::{CardSet, Combo, Range};
use crate::game::{Action, ActionKind, Betting, BettingRound, Chips, Seat, Street};
use crate::opponent::tiers::{self, Weights};
use crate::solver::{Game, Method, Plan, Side, StreetSolution};

/// A hand with less than this of its range's greatest weight is left out of a solve.
const LEAST_WEIGHT: f32 = 0.01;
/// For an action that is rarer than this, a whole solution's range is no guide to a real player's.
const ODD: f64 = 0.01;
/// What a whole solve takes for each byte of its tables, on one slow core. Sizing the work by this and
/// not by a clock gives every machine the same answer.
const TIME_A_BYTE: Duration = Duration::from_nanos(125);
const MOST_BYTES: u64 = 1 << 30;
/// A whole solve that was stopped sooner than this is a worse guide than the lookahead, and any solve that
/// was stopped in half as many is a worse one than an estimate.
const LEAST_ITERATIONS: u32 = 40;

/// The ranges of those still in the hand.
pub type Ranges = Vec<(Seat, Weights)>;

pub fn to_range(weights: &Weights) -> Range {
    tiers::to_range(weights, LEAST_WEIGHT)
}

fn weights_of(ranges: &mut Ranges, seat: Seat) -> Option<&mut Weights> {
    let mut all = ranges.iter_mut();
    all.find(|(owner, _)| *owner == seat)
        .map(|(_, weights)| weights)
}

struct Solved {
    /// Without the actions that were played, which only add sizes to its tree.
    game: Game,
    method: Method,
    seats: [Seat; 2],
    hero: Seat,
    played: Vec<u64>,
    solution: StreetSolution,
}

/// The last solution of each street, and of a game that starts at the decision.
#[derive(Default)]
pub struct Postflop([Option<Solved>; 4]);

fn method(street: Street, effort: Effort, is_now: bool) -> Method {
    let iterations = match (street, effort) {
        (_, Effort::Deep) if is_now => 400,
        (_, Effort::Deep) => 150,
        (Street::Flop, _) => 30,
        (Street::Turn, _) => 36,
        _ => 60,
    };
    Method::Lookahead {
        iterations,
        every_river: effort == Effort::Deep,
    }
}

/// The players who are left, out of position first, if there are two.
fn two_players(betting: &Betting) -> Option<[Seat; 2]> {
    let seats: Vec<Seat> = betting.live().after(betting.button()).collect();
    seats.try_into().ok()
}

/// The game of `round` between two `seats`, from where they have each put in `matched`.
fn game(
    round: &BettingRound,
    seats: [Seat; 2],
    matched: Chips,
    ranges: &mut Ranges,
    request: &Request,
) -> Option<Game> {
    let spot = request.spot;
    let mut range = |seat: Seat| {
        let mut range = to_range(weights_of(ranges, seat)?);
        if seat == spot.hero && range.weight(spot.hole) == 0.0 {
            range.set(spot.hole, f64::from(LEAST_WEIGHT) / 10.0);
        }
        Some(range)
    };
    let (start, hand) = (&round.start, spot.hand());
    let stack = start
        .stack(seats[0])
        .min(start.stack(seats[1]))
        .saturating_sub(matched);
    let board = &spot.board()[..start.street().board_len()];
    // On the street that is being played, the pot on show has the last word.
    let bets: Chips = hand.betting().dealt().iter().map(|it| hand.bet(it)).sum();
    let pot = match start.street() == spot.street() {
        true => spot.pot.saturating_sub(bets).max(Chips(1)),
        false => start.pot(),
    };
    let pot = pot + matched + matched;
    let mut game = Game::new(range(seats[0])?, range(seats[1])?, board, pot.0, stack.0).ok()?;
    let last_bet = Side::BOTH
        .into_iter()
        .find(|side| Some(seats[side.index()]) == round.last_aggressor);
    game.plain_sizes(last_bet);
    game.rules.hand.least_bet = spot.big_blind().0;
    Some(game)
}

impl Postflop {
    /// The solution of `game` with the actions `played` in its tree, unless there is too little time.
    fn solve(
        &mut self,
        slot: usize,
        game: Game,
        played: &[u64],
        habits: Habits,
        request: &Request,
    ) -> Option<&mut StreetSolution> {
        let is_now = game.board == request.spot.board()[..];
        let method = method(
            habits.streets.last()?.start.street(),
            request.budget.effort,
            is_now,
        );
        let Habits { seats, hero, .. } = habits;
        let fits = |known: &Solved| {
            (known.method, known.seats, known.hero) == (method, seats, hero)
                && (known.played == played || !is_now && known.solution.has(played))
                && known.game == game
        };
        if !self.0[slot].as_ref().is_some_and(fits) {
            let mut with_line = game.clone();
            with_line.rules.hand.played = played.to_vec();
            let mut solution =
                StreetSolution::new(&with_line, method, &|it| habits.at(it), &request.cancel)
                    .ok()?;
            if solution.iterations() < LEAST_ITERATIONS / 2 && request.cancel.is_cancelled() {
                return None;
            }
            // With ranges that were given, only the game from the decision on is the answer.
            let is_answer = is_now && (slot == 0 || request.spot.ranges.is_empty());
            if is_answer && request.budget.effort == Effort::Deep {
                solution = with_every_card(&with_line, request).unwrap_or(solution);
            }
            self.0[slot] = Some(Solved {
                game,
                method,
                seats,
                hero,
                played: played.to_vec(),
                solution,
            });
        }
        self.0[slot].as_mut().map(|solved| &mut solved.solution)
    }

    /// Solves the last of `streets`, if it began with two players, and narrows their ranges by its actions.
    fn follow(
        &mut self,
        streets: &[BettingRound],
        ranges: &mut Ranges,
        request: &Request,
    ) -> Option<(&mut StreetSolution, Vec<u64>)> {
        let round = streets.last()?;
        let (seats, effort) = (two_players(&round.start)?, request.budget.effort);
        let game =
            game(round, seats, Chips::ZERO, ranges, request).filter(|_| effort != Effort::Quick)?;
        let totals = round.moves.iter().zip(seats.iter().cycle());
        let totals =
            totals.map(|(it, &due)| (it.seat == due).then(|| it.total().0.min(game.rules.stack)));
        let played: Vec<u64> = totals.collect::<Option<_>>()?;
        let habits = Habits {
            hero: request.spot.hero,
            reads: request.reads,
            streets,
            seats,
        };
        let solution = self.solve(
            round.start.street() as usize,
            game,
            &played,
            habits,
            request,
        )?;
        for (side, shares) in solution.taken(&played)? {
            let weights = weights_of(ranges, seats[side.index()])?;
            (weights.iter_mut().zip(shares)).for_each(|(it, share)| *it *= (share + 1e-9) as f32);
        }
        Some((solution, played))
    }

    /// The ranges at the hero's turn, and the advice if it can be solved.
    pub fn advice(&mut self, request: &Request) -> (Ranges, Option<Advice>) {
        let (spot, reads, played) = (request.spot, request.reads, &request.preflop);
        let starting = played.order.iter().zip(played.betting.ranges());
        let starting = starting.filter(|(seat, _)| spot.hand().live().contains(**seat));
        let by_combo = |by_class: [f32; 169]| Combo::all().map(|it| by_class[it.class().index()]);
        let mut ranges: Ranges = starting
            .map(|(&seat, range)| (seat, by_combo(range)))
            .collect();
        if request.budget.effort != Effort::Quick {
            let opponents = ranges.iter_mut().filter(|it| it.0 != spot.hero);
            opponents.for_each(|(seat, range)| reads.widen(*seat, range));
        }
        let mut advice = None;
        for (at, round) in request.rounds.iter().enumerate().skip(1) {
            let street = round.start.street();
            let board: CardSet = spot.board()[..street.board_len()].iter().collect();
            for (_, weights) in &mut ranges {
                let all = weights.iter_mut().zip(Combo::all());
                all.for_each(|(weight, combo)| {
                    *weight *= f32::from(!combo.set().intersects(board))
                });
            }
            match self.follow(&request.rounds[1..=at], &mut ranges, request) {
                Some((solution, played)) if street == spot.street() => {
                    advice = read(solution, &played, Chips::ZERO, &mut ranges, request);
                }
                Some(_) => {}
                None => {
                    for (seat, range) in &mut ranges {
                        *range = reads.models.narrowed(*seat, street..=street, *range);
                    }
                }
            }
        }
        for (seat, weights) in &mut ranges {
            if let Some(range) = request.spot.range(*seat) {
                *weights = tiers::weights(range);
                advice = None;
            }
        }
        // The solvers deal from a whole deck, so with dead cards and cards to come the planner answers.
        if !spot.dead.is_empty() && spot.street() != Street::River {
            return (ranges, None);
        }
        if advice.is_none() && request.budget.effort != Effort::Quick {
            advice = self.join(&mut ranges, request);
        }
        (ranges, advice)
    }

    /// Solves from the hero's turn on, with the ranges as they stand there.
    fn join(&mut self, ranges: &mut Ranges, request: &Request) -> Option<Advice> {
        let (spot, round) = (request.spot, request.rounds.last()?);
        let (hand, seats) = (spot.hand(), two_players(spot.hand().betting())?);
        let hero = Side::BOTH
            .into_iter()
            .find(|side| seats[side.index()] == spot.hero)?;
        let matched = spot.bet();
        let mut game = game(round, seats, matched, ranges, request)?;
        let folded = round.start.live().iter().filter(|it| !seats.contains(it));
        game.rules.pot += folded.map(|seat| hand.bet(seat).0).sum::<u64>();
        game.rules.hand.joined = Some((hero, spot.to_call.0.min(game.rules.stack)));
        let habits = Habits {
            streets: &request.rounds[1..],
            hero: spot.hero,
            reads: request.reads,
            seats,
        };
        read(
            self.solve(0, game, &[], habits, request)?,
            &[],
            matched,
            ranges,
            request,
        )
    }
}

/// The game with every hand and every card to come, if there is time and it has a use for each action played.
fn with_every_card(game: &Game, request: &Request) -> Option<StreetSolution> {
    let bytes = Plan::new(game).ok()?.memory(1);
    let time = TIME_A_BYTE * u32::try_from(bytes).ok()?;
    if bytes > MOST_BYTES
        || time
            > request
                .budget
                .time_limit
                .unwrap_or(request.budget.nominal_time)
    {
        return None;
    }
    let method = Method::Whole {
        iterations: if game.board.len() < 5 { 3 } else { 15 } * LEAST_ITERATIONS,
        threads: 0,
    };
    let mut solution = StreetSolution::new(game, method, &|_| Vec::new(), &request.cancel).ok()?;
    let mut ranges = game.ranges.each_ref().map(tiers::weights);
    for (side, shares) in solution.taken(&game.rules.hand.played)? {
        let weights = &mut ranges[side.index()];
        (frequency(weights, &shares) >= ODD).then_some(())?;
        (weights.iter_mut().zip(shares)).for_each(|(it, share)| *it *= share as f32);
    }
    (solution.iterations() >= LEAST_ITERATIONS || !request.cancel.is_cancelled())
        .then_some(solution)
}

/// How often a range takes an action that its hands take as often as `shares` say.
fn frequency(weights: &Weights, shares: &[f64]) -> f64 {
    let each = weights
        .iter()
        .zip(shares)
        .map(|(&weight, share)| f64::from(weight) * share);
    each.sum::<f64>() / f64::from(weights.iter().sum::<f32>()).max(1e-30)
}

/// The hero's decision after the totals `played`, in a game that began once both had put in `matched`.
fn read(
    solution: &mut StreetSolution,
    played: &[u64],
    matched: Chips,
    ranges: &mut Ranges,
    request: &Request,
) -> Option<Advice> {
    let (spot, play) = (request.spot, solution.play(played)?);
    let (hole, reads, opponent) = (spot.hole, request.reads, spot.others().next()?);
    (two_players(spot.hand().betting())?[play.side.index()] == spot.hero).then_some(())?;
    let mut values = vec![0.0; play.actions.len()];
    if request.with_values || reads.adapts() {
        values = solution.values(played, &[hole])?.pop()??;
    }
    let mut theirs = *weights_of(ranges, opponent)?;
    let all = theirs.iter_mut().zip(Combo::all());
    all.for_each(|(weight, combo)| *weight *= f32::from(!combo.set().intersects(hole.set())));

    let mut options = Vec::new();
    for ((&(kind, total), shares), value) in play.actions.iter().zip(&play.shares).zip(values) {
        let action = match kind {
            ActionKind::Fold => Action::Fold,
            ActionKind::Check | ActionKind::Call => spot.check_or_call(),
            ActionKind::AllIn => spot.raise_by(spot.stack),
            _ => spot.raise_by((matched + Chips(total)).saturating_sub(spot.bet())),
        };
        let is_raise = spot.added(action) > spot.to_call;
        let answer = is_raise
            .then(|| solution.play(&[played, &[total]].concat()))
            .flatten();
        let folds = answer.as_ref().map(|answer| &answer.shares[0]);
        let if_called = |folds: &Vec<f64>| {
            let callers = to_range(&std::array::from_fn(|at| {
                theirs[at] * (1.0 - folds[at]) as f32
            }));
            equity(spot, &[(opponent, callers)], request.budget)
        };
        options.push(ActionValue {
            value: if kind == ActionKind::Fold { 0.0 } else { value },
            folds: folds.map_or(0.0, |folds| 100.0 * frequency(&theirs, folds)),
            equity_if_called: folds.filter(|_| request.with_values).and_then(if_called),
            frequency: shares[hole.index()],
            ..ActionValue::new(spot, action)
        });
    }
    reads.lean(opponent, &mut options, spot.pot);
    let ranges = ranges
        .iter()
        .map(|(seat, weights)| (*seat, to_range(weights)));
    let basis = match solution {
        StreetSolution::Lookahead(_) if spot.board().len() < 5 => Basis::Lookahead,
        _ => Basis::Whole,
    };
    Some(Advice::new(options, ranges.collect(), basis))
}
