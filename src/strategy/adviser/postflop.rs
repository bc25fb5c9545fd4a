//! Advice after the flop: the ranges street by street, and a solve where two players are left.

use std::time::Duration;

use super::habits::{Habits, Reads};
use super::story::{Later, Story};
use super::verdict::{Ask, Verdict};
use crate::cards::{CardSet, Combo, Range};
use crate::game::{Action, ActionKind, Chips, Seat, Street};
use crate::solver::{Game, Method, Plan, Side, StreetSolution};
use crate::strategy::exploit::Weights;
use crate::strategy::{ActionValue, Basis, Effort, table};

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
    let most = weights.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    Range::from_fn(|combo| match weights[combo.index()] / most {
        ..LEAST_WEIGHT => 0.0,
        weight => weight.into(),
    })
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
        (_, Effort::Study) if is_now => 400,
        (_, Effort::Study) => 150,
        (Street::Flop, _) => 30,
        (Street::Turn, _) => 36,
        _ => 60,
    };
    Method::Lookahead {
        iterations,
        every_river: effort == Effort::Study,
    }
}

/// The game of `later` between two `seats`, from where they have each put in `matched`.
fn game(
    later: &Later,
    seats: [Seat; 2],
    matched: Chips,
    ranges: &mut Ranges,
    ask: &Ask,
) -> Option<Game> {
    let situation = ask.situation;
    let mut range = |seat: Seat| {
        let mut range = to_range(weights_of(ranges, seat)?);
        if seat == situation.hero && range.weight(situation.hole) == 0.0 {
            range.set(situation.hole, f64::from(LEAST_WEIGHT) / 10.0);
        }
        Some(range)
    };
    let players = later
        .players
        .iter()
        .filter(|(seat, _)| seats.contains(seat));
    let stack = players
        .map(|&(_, stack)| stack)
        .min()?
        .saturating_sub(matched);
    let board = situation.board.get(..later.street.board_len())?;
    let pot = later.pot + matched + matched;
    let mut game = Game::new(range(seats[0])?, range(seats[1])?, board, pot.0, stack.0).ok()?;
    let last_bet = Side::BOTH
        .into_iter()
        .find(|side| Some(seats[side.index()]) == later.last_bettor);
    game.plain_sizes(last_bet);
    game.rules.hand.least_bet = situation.big_blind.unwrap_or_default().0;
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
        ask: &Ask,
    ) -> Option<&mut StreetSolution> {
        let is_now = game.board == ask.situation.board[..];
        let method = method(habits.streets.last()?.street, ask.thinking.effort, is_now);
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
                StreetSolution::new(&with_line, method, &|it| habits.at(it), ask.cancel).ok()?;
            if solution.iterations() < LEAST_ITERATIONS / 2 && ask.cancel.is_cancelled() {
                return None;
            }
            // With ranges that were given, only the game from the decision on is the answer.
            let is_answer = is_now && (slot == 0 || ask.assumptions.ranges.is_empty());
            if is_answer && ask.thinking.effort == Effort::Study {
                solution = with_every_card(&with_line, ask).unwrap_or(solution);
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

    /// Forgets what was solved in haste.
    pub fn forget(&mut self) {
        *self = Postflop::default();
    }

    /// Solves the last of `streets`, if it began with two players, and narrows their ranges by its actions.
    fn follow(
        &mut self,
        streets: &[Later],
        ranges: &mut Ranges,
        reads: Reads,
        ask: &Ask,
    ) -> Option<(&mut StreetSolution, Vec<u64>)> {
        let later = streets.last()?;
        let &[(first, _), (second, _)] = &later.players[..] else {
            return None;
        };
        let (seats, effort) = ([first, second], ask.thinking.effort);
        let game =
            game(later, seats, Chips::ZERO, ranges, ask).filter(|_| effort != Effort::Quick)?;
        let totals = later.actions.iter().zip(seats.iter().cycle());
        let totals = totals.map(|(&(seat, total), &due)| {
            Some(total.filter(|_| seat == due)?.0.min(game.rules.stack))
        });
        let played: Vec<u64> = totals.collect::<Option<_>>()?;
        let habits = Habits {
            hero: ask.situation.hero,
            reads,
            streets,
            seats,
        };
        let solution = self.solve(later.street as usize, game, &played, habits, ask)?;
        for (side, shares) in solution.taken(&played)? {
            let weights = weights_of(ranges, seats[side.index()])?;
            (weights.iter_mut().zip(shares)).for_each(|(it, share)| *it *= (share + 1e-9) as f32);
        }
        Some((solution, played))
    }

    /// The ranges at the hero's turn, and the verdict if it can be solved.
    pub fn verdict(&mut self, story: &Story, reads: Reads, ask: &Ask) -> (Ranges, Option<Verdict>) {
        let situation = ask.situation;
        let starting = story.order.iter().zip(story.preflop.ranges());
        let starting = starting.filter(|(seat, _)| story.live.contains(**seat));
        let by_combo = |by_class: [f32; 169]| Combo::all().map(|it| by_class[it.class().index()]);
        let mut ranges: Ranges = starting
            .map(|(&seat, range)| (seat, by_combo(range)))
            .collect();
        if ask.thinking.effort != Effort::Quick {
            let opponents = ranges.iter_mut().filter(|it| it.0 != situation.hero);
            opponents.for_each(|(seat, range)| reads.widen(*seat, range));
        }
        let mut verdict = None;
        for (at, later) in story.later.iter().enumerate() {
            let board: CardSet = situation
                .board
                .iter()
                .take(later.street.board_len())
                .collect();
            for (_, weights) in &mut ranges {
                let all = weights.iter_mut().zip(Combo::all());
                all.for_each(|(weight, combo)| {
                    *weight *= f32::from(!combo.set().intersects(board))
                });
            }
            match self.follow(&story.later[..=at], &mut ranges, reads, ask) {
                Some((solution, played)) if later.street == situation.street() => {
                    verdict = read(
                        solution,
                        &played,
                        Chips::ZERO,
                        story,
                        &mut ranges,
                        reads,
                        ask,
                    );
                }
                Some(_) => {}
                None => {
                    (ranges.iter_mut())
                        .for_each(|(seat, it)| reads.models.narrow(*seat, later.street, it));
                }
            }
        }
        for (seat, weights) in &mut ranges {
            if let Some(range) = ask.assumptions.range(*seat) {
                *weights = Combo::all().map(|combo| range.weight(combo) as f32);
                verdict = None;
            }
        }
        if verdict.is_none() && ask.thinking.effort != Effort::Quick {
            verdict = self.join(story, &mut ranges, reads, ask);
        }
        (ranges, verdict)
    }

    /// Solves from the hero's turn on, with the ranges as they stand there.
    fn join(
        &mut self,
        story: &Story,
        ranges: &mut Ranges,
        reads: Reads,
        ask: &Ask,
    ) -> Option<Verdict> {
        let (situation, later) = (ask.situation, story.later.last()?);
        let live = later.players.iter().map(|&(seat, _)| seat);
        let seats = live
            .filter(|&seat| story.live.contains(seat))
            .collect::<Vec<_>>();
        let seats: [Seat; 2] = seats.try_into().ok()?;
        let hero = Side::BOTH
            .into_iter()
            .find(|side| seats[side.index()] == situation.hero)?;
        let matched = story.bets[situation.hero.index()];
        let mut game = game(later, seats, matched, ranges, ask)?;
        let dead = story.bets.into_iter().sum::<Chips>()
            - seats.iter().map(|it| story.bets[it.index()]).sum();
        game.rules.pot += dead.0;
        game.rules.hand.joined = Some((hero, situation.to_call.0.min(game.rules.stack)));
        let habits = Habits {
            streets: &story.later,
            hero: situation.hero,
            reads,
            seats,
        };
        read(
            self.solve(0, game, &[], habits, ask)?,
            &[],
            matched,
            story,
            ranges,
            reads,
            ask,
        )
    }
}

/// The game with every hand and every card to come, if there is time and it has a use for each action played.
fn with_every_card(game: &Game, ask: &Ask) -> Option<StreetSolution> {
    let bytes = Plan::new(game).ok()?.memory(1);
    let time = TIME_A_BYTE * u32::try_from(bytes).ok()?;
    if bytes > MOST_BYTES || time > ask.thinking.time_limit.unwrap_or(ask.thinking.patience) {
        return None;
    }
    let method = Method::Whole {
        iterations: if game.board.len() < 5 { 3 } else { 15 } * LEAST_ITERATIONS,
        threads: 0,
    };
    let mut solution = StreetSolution::new(game, method, &|_| Vec::new(), ask.cancel).ok()?;
    let weights = |range: &Range| Combo::all().map(|combo| range.weight(combo) as f32);
    let mut ranges = game.ranges.each_ref().map(weights);
    for (side, shares) in solution.taken(&game.rules.hand.played)? {
        let weights = &mut ranges[side.index()];
        (frequency(weights, &shares) >= ODD).then_some(())?;
        (weights.iter_mut().zip(shares)).for_each(|(it, share)| *it *= share as f32);
    }
    (solution.iterations() >= LEAST_ITERATIONS || !ask.cancel.is_cancelled()).then_some(solution)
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
    story: &Story,
    ranges: &mut Ranges,
    reads: Reads,
    ask: &Ask,
) -> Option<Verdict> {
    let (situation, play) = (ask.situation, solution.play(played)?);
    let (hero, hole) = (situation.hero, situation.hole);
    let order = story.later.last()?.players.iter().map(|&(seat, _)| seat);
    let mut order = order.filter(|&seat| story.live.contains(seat));
    let opponent = order.clone().find(|&seat| seat != hero)?;
    order.nth(play.side.index()).filter(|&seat| seat == hero)?;
    let mut values = vec![0.0; play.actions.len()];
    if ask.with_values || reads.adapts() {
        values = solution.values(played, &[hole])?.pop()??;
    }
    let mut theirs = *weights_of(ranges, opponent)?;
    let all = theirs.iter_mut().zip(Combo::all());
    all.for_each(|(weight, combo)| *weight *= f32::from(!combo.set().intersects(hole.set())));

    let mut options = Vec::new();
    for ((&(kind, total), shares), value) in play.actions.iter().zip(&play.shares).zip(values) {
        let action = match kind {
            ActionKind::Fold => Action::Fold,
            ActionKind::Check | ActionKind::Call => situation.check_or_call(),
            ActionKind::AllIn => situation.raise_by(situation.stack),
            _ => situation
                .raise_by((matched + Chips(total)).saturating_sub(story.bets[hero.index()])),
        };
        let is_raise = situation.added(action) > situation.to_call;
        let answer = is_raise
            .then(|| solution.play(&[played, &[total]].concat()))
            .flatten();
        let folds = answer.as_ref().map(|answer| &answer.shares[0]);
        let if_called = |folds: &Vec<f64>| {
            let callers = to_range(&std::array::from_fn(|at| {
                theirs[at] * (1.0 - folds[at]) as f32
            }));
            table::equity(situation, &[(opponent, callers)], ask.thinking)
        };
        options.push(ActionValue {
            action,
            added: situation.added(action),
            value: if kind == ActionKind::Fold { 0.0 } else { value },
            folds: folds.map_or(0.0, |folds| 100.0 * frequency(&theirs, folds)),
            equity_if_called: folds.filter(|_| ask.with_values).and_then(if_called),
            frequency: shares[hole.index()],
        });
    }
    reads.lean(opponent, &mut options, situation.pot);
    Some(Verdict {
        options,
        ranges: ranges
            .iter()
            .map(|(seat, weights)| (*seat, to_range(weights)))
            .collect(),
        basis: match solution {
            StreetSolution::Lookahead(_) if situation.board.len() < 5 => Basis::Lookahead,
            _ => Basis::Whole,
        },
        in_prizes: false,
    })
}
