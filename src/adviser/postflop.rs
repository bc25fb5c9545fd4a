//! Advice after the flop: the ranges street by street, and a solve where two players are left.

use std::time::Duration;

use super::advice::{ActionValue, Advice, Basis};
use super::budget::Effort;
use super::habits::Habits;
use super::reason::equity;
use super::request::Request;
use crate::cards::{CardSet, Combo, Range};
use crate::game::{Action, Betting, BettingRound, Chips, Seat, Street};
use crate::opponent::tiers::{self, Weights};
use crate::solver::{ByHand, Detail, Game, Goal, Plan, Solution, Solver};

/// A hand with less than this of its range's greatest weight is left out of a solve.
const LEAST_WEIGHT: f32 = 0.01;
/// For an action that is rarer than this, a whole solution's range is no guide to a real player's.
const ODD: f64 = 0.01;
/// What a whole solve takes for each byte of its tables, on one slow core. Sizing the work by this and
/// not by a clock gives every machine the same answer.
const TIME_A_BYTE: Duration = Duration::from_nanos(125);
const MOST_BYTES: u64 = 1 << 30;
/// A whole solve that was stopped sooner than this is a worse guide than a depth-limited one, and any solve
/// that was stopped in half as many is a worse one than an estimate.
const LEAST_ITERATIONS: u32 = 40;

/// The exploitability, in percent of the pot, at which a whole solve needs no more iterations.
const ACCURACY: f64 = 0.2;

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
    iterations: u32,
    seats: [Seat; 2],
    hero: Seat,
    played: Vec<Action>,
    solution: Solver,
    basis: Basis,
}

/// The last solution of each street, and of a game that starts at the decision.
#[derive(Default)]
pub struct Postflop([Option<Solved>; 4]);

fn iterations(street: Street, effort: Effort, is_now: bool) -> u32 {
    match (street, effort) {
        (Street::River, Effort::Deep) if is_now => 400,
        (_, Effort::Deep) => 150,
        (Street::Flop, _) => 30,
        (Street::Turn, _) => 36,
        _ => 60,
    }
}

/// The players who are left, out of position first, if there are two.
fn two_players(betting: &Betting) -> Option<[Seat; 2]> {
    let seats: Vec<Seat> = betting.live().after(betting.button()).collect();
    seats.try_into().ok()
}

/// The game between two `seats`, from where the `betting` stands.
fn game(
    betting: &Betting,
    seats: [Seat; 2],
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
    let bets = |it: &Betting| it.dealt().iter().map(|seat| it.bet(seat)).sum::<Chips>();
    // On the street that is being played, the pot on show has the last word.
    let shown = spot
        .pot
        .saturating_sub(bets(spot.hand().betting()))
        .max(Chips(1));
    let pot = match betting.street() == spot.street() {
        true => shown + bets(betting),
        false => betting.pot(),
    };
    let board = &spot.board()[..betting.street().board_len()];
    Game::at(betting, pot, [range(seats[0])?, range(seats[1])?], board).ok()
}

impl Postflop {
    /// The solution of `game` with the actions `played` in its tree, unless there is too little time.
    fn solve(
        &mut self,
        slot: usize,
        game: Game,
        played: &[Action],
        habits: Habits,
        request: &Request,
    ) -> Option<&mut Solved> {
        let (is_now, effort) = (
            game.street() == request.spot.street(),
            request.budget.effort,
        );
        let iterations = iterations(game.street(), effort, is_now);
        let Habits { seats, hero, .. } = habits;
        let fits = |known: &Solved| {
            (known.iterations, known.seats, known.hero) == (iterations, seats, hero)
                && (known.played == played || !is_now && known.solution.has(played))
                && known.game == game
        };
        if !self.0[slot].as_ref().is_some_and(fits) {
            let mut with_line = game.clone();
            let offered = &with_line.follow(played).sizes.played.clone();
            let detail = match effort {
                Effort::Deep if is_now => Detail::Medium,
                _ => Detail::Coarse,
            };
            let mut limited =
                Solver::new(Plan::new(with_line.clone().depth_limited(detail)).ok()?, 1);
            limited.bind(|betting, line, actions| habits.at(betting, line, actions, offered));
            limited.iterate(iterations, &request.cancel);
            if limited.iterations() < LEAST_ITERATIONS / 2 && request.cancel.is_cancelled() {
                return None;
            }
            // With ranges that were given, only the game from the decision on is the answer.
            let is_answer = is_now && (slot == 0 || request.spot.ranges.is_empty());
            let whole =
                (is_answer && effort == Effort::Deep).then(|| with_every_card(&with_line, request));
            let (solution, basis) = match whole.flatten() {
                Some(solver) => (solver, Basis::Whole),
                None if game.street() == Street::River => (limited, Basis::Whole),
                None => (limited, Basis::DepthLimited),
            };
            self.0[slot] = Some(Solved {
                game,
                iterations,
                seats,
                hero,
                played: played.to_vec(),
                solution,
                basis,
            });
        }
        self.0[slot].as_mut()
    }

    /// Solves the last of `streets`, if it began with two players, and narrows their ranges by its actions.
    fn follow(
        &mut self,
        streets: &[BettingRound],
        ranges: &mut Ranges,
        request: &Request,
    ) -> Option<(&mut Solved, Vec<Action>)> {
        let round = streets.last()?;
        let (seats, effort) = (two_players(&round.start)?, request.budget.effort);
        let game =
            game(&round.start, seats, ranges, request).filter(|_| effort != Effort::Quick)?;
        let moves = round.moves.iter();
        let played: Vec<Action> = moves
            .map(|it| it.before.adding(it.seat, it.added))
            .collect();
        let habits = Habits {
            hero: request.spot.hero,
            reads: request.reads,
            streets,
            seats,
        };
        let solved = self.solve(game.street() as usize, game, &played, habits, request)?;
        for (seat, frequencies) in solved.solution.along(&played)? {
            let weights = weights_of(ranges, seats[seat.index()])?;
            for (weight, &combo) in weights.iter_mut().zip(Combo::all()) {
                *weight *= (frequencies.of(combo) + 1e-9) as f32;
            }
        }
        Some((solved, played))
    }

    /// The ranges at the hero's turn, and the advice if it can be solved.
    pub fn advice(&mut self, request: &Request) -> (Ranges, Option<Advice>) {
        let (spot, reads, history) = (request.spot, request.reads, &request.preflop);
        let starting = history.seats().iter().zip(history.ranges());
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
                Some((solved, played)) if street == spot.street() => {
                    advice = read(solved, &played, &mut ranges, request);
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
        let (spot, betting) = (request.spot, request.spot.hand().betting());
        let seats = two_players(betting)?;
        let game = game(betting, seats, ranges, request)?;
        let habits = Habits {
            streets: &request.rounds[1..],
            hero: spot.hero,
            reads: request.reads,
            seats,
        };
        read(
            self.solve(0, game, &[], habits, request)?,
            &[],
            ranges,
            request,
        )
    }
}

/// The game with every hand and every card to come, if there is time and it has a use for each action played.
fn with_every_card(game: &Game, request: &Request) -> Option<Solver> {
    let plan = Plan::new(game).ok()?;
    let bytes = plan.memory(1);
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
    let iterations = if game.board.len() < 5 { 3 } else { 15 } * LEAST_ITERATIONS;
    let mut solver = Solver::new(plan, 0);
    solver.solve_until(
        Goal::accuracy(ACCURACY).iterations(iterations),
        &request.cancel,
    );
    let mut ranges: Vec<_> = game.ranges.iter().map(tiers::weights).collect();
    for (seat, frequencies) in solver.along(&game.sizes.played)? {
        let weights = &mut ranges[seat.index()];
        (frequency(weights, &frequencies) >= ODD).then_some(())?;
        for (weight, &combo) in weights.iter_mut().zip(Combo::all()) {
            *weight *= frequencies.of(combo) as f32;
        }
    }
    (solver.iterations() >= LEAST_ITERATIONS || !request.cancel.is_cancelled()).then_some(solver)
}

/// How often a range takes an action that its hands take with these `frequencies`.
fn frequency(weights: &Weights, frequencies: &ByHand) -> f64 {
    let each = weights.iter().zip(Combo::all());
    let each = each.map(|(&weight, &combo)| f64::from(weight) * frequencies.of(combo));
    each.sum::<f64>() / f64::from(weights.iter().sum::<f32>()).max(1e-30)
}

/// The hero's decision after the actions `played`.
fn read(
    solved: &mut Solved,
    played: &[Action],
    ranges: &mut Ranges,
    request: &Request,
) -> Option<Advice> {
    let (spot, reads, solution) = (request.spot, request.reads, &mut solved.solution);
    let (hole, opponent) = (spot.hole, spot.others().next()?);
    let with_evs = request.with_values || reads.adapts();
    let decision = solution.decision(played, with_evs)?;
    let has_evs = decision.choices.iter().all(|it| it.ev(hole).is_some());
    if solved.seats[decision.seat.index()] != spot.hero || with_evs && !has_evs {
        return None;
    }
    let mut theirs = *weights_of(ranges, opponent)?;
    let all = theirs.iter_mut().zip(Combo::all());
    all.for_each(|(weight, combo)| *weight *= f32::from(!combo.set().intersects(hole.set())));

    let mut options = Vec::new();
    for choice in &decision.choices {
        let row = ActionValue::of_choice(spot, choice);
        let answer = (row.added > spot.to_call)
            .then(|| solution.decision(&[played, &[choice.action]].concat(), false))
            .flatten();
        let folds = answer.as_ref().map(|it| &it.choices[0].frequencies);
        let if_called = |folds: &ByHand| {
            let calls = |it: Combo| theirs[it.index()] * (1.0 - folds.of(it)) as f32;
            let callers = to_range(&Combo::all().map(calls));
            equity(spot, &[(opponent, callers)], request.budget)
        };
        options.push(ActionValue {
            folds: folds.map_or(0.0, |folds| 100.0 * frequency(&theirs, folds)),
            equity_if_called: folds.filter(|_| request.with_values).and_then(if_called),
            ..row
        });
    }
    reads.lean(opponent, &mut options, spot.pot);
    let ranges = ranges
        .iter()
        .map(|(seat, weights)| (*seat, to_range(weights)));
    Some(Advice::new(options, ranges.collect(), solved.basis))
}
