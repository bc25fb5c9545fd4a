//! One street of a hand in play, put to the solver.

use std::time::Duration;

use super::basis::Basis;
use super::budget::{Budget, Effort};
use super::habits::Habits;
use super::request::Request;
use crate::game::{Action, Betting, Chips, Seat, Street};
use crate::opponent::tiers::{self, Weights};
use crate::solver::{Breadth, Detail, Game, Plan, Solver};

/// With quick effort, a hand with less than this of its range's greatest weight is left out of a solve.
const LEAST_WEIGHT: f32 = 0.03;
/// The weight of the hero's own hand, if its range lacks it.
const TRACE: f64 = 0.002;
/// A solve does this many iterations whatever the time.
const LEAST_ITERATIONS: u32 = 30;
/// What a solve with every card takes for each byte of its tables, on one slow core. Sizing the work by
/// this and not by a clock gives every machine the same answer.
const TIME_A_BYTE: Duration = Duration::from_nanos(125);
const MOST_BYTES: u64 = 1 << 30;
const WHOLE_ITERATIONS: u32 = 150;

/// The buckets and the iterations of a solve.
fn work(effort: Effort, players: usize, street: Street) -> (Detail, u32) {
    use {Detail::*, Effort::*, Street::*};
    match (effort, players, street) {
        (Quick, ..) => (Rough, LEAST_ITERATIONS),
        (Full, 2, Flop) => (Medium, 250),
        (Full, 2, _) => (Fine, 250),
        (Full, 3, Flop) => (Coarse, 150),
        (Full, 3, _) => (Medium, 200),
        (Full, ..) => (Coarse, 80),
        (Deep, 2, Flop) => (Fine, 250),
        (Deep, 2, Turn) => (Fine, 300),
        (Deep, 2, _) => (Fine, 2000),
        (Deep, 3, Flop) => (Medium, 200),
        (Deep, 3, Turn) => (Fine, 300),
        (Deep, 3, _) => (Fine, 1000),
        (Deep, ..) => (Coarse, 200),
    }
}

/// How far buckets put a hand's values off, in pots: about what `cargo bench --bench adviser` finds.
fn error_of_buckets(detail: Detail) -> f64 {
    [0.06, 0.04, 0.03, 0.025][detail as usize]
}

/// The same for each player beyond the second, as a game of more has equilibria with different values.
const ERROR_OF_A_CROWD: f64 = 0.02;

/// A street's game, and its solution.
pub struct Solved {
    /// The players of the game, in its order.
    pub seats: Vec<Seat>,
    pub game: Game,
    effort: Effort,
    time: Option<Duration>,
    pub solver: Solver,
    detail: Option<Detail>,
}

/// The game between `seats` from where the `betting` stands, with the actions `played` from there.
pub fn game(
    (betting, seats): (&Betting, &[Seat]),
    played: &[Action],
    weights: impl Fn(Seat) -> Weights,
    effort: Effort,
    request: &Request,
) -> Option<Game> {
    let range = |seat: Seat, least: f32| {
        let mut range = tiers::to_range(&weights(seat), least);
        let own = request
            .hero
            .filter(|&(hero, hole)| hero == seat && range.weight(hole) == 0.0);
        own.inspect(|&(_, hole)| range.set(hole, TRACE));
        range
    };
    let bets = |it: &Betting| it.dealt().iter().map(|seat| it.bet(seat)).sum::<Chips>();
    let shown = request
        .pot
        .saturating_sub(bets(request.hand.betting()))
        .max(Chips(1));
    let pot = match betting.street() == request.hand.street() && request.hero.is_some() {
        true => shown + bets(betting),
        false => betting.pot(),
    };
    let cards = (
        &request.hand.board()[..betting.street().board_len()],
        request.dead,
    );
    let (root, payoff) = (
        betting.among(seats, pot),
        request.payoff.among(betting, seats),
    );
    let breadth = if effort == Effort::Quick {
        Breadth::Narrow
    } else {
        Breadth::Wide
    };
    let with = |least: f32| {
        let ranges = seats.iter().map(|&seat| range(seat, least)).collect();
        Game::at(root, ranges, cards, payoff.clone(), breadth).ok()
    };
    // Many narrow ranges may leave no deal without their rare hands.
    let trimmed = (effort == Effort::Quick).then(|| with(LEAST_WEIGHT));
    let mut game = trimmed.flatten().or_else(|| with(0.0))?;
    game.follow(played);
    Some(game)
}

impl Solved {
    /// Solves `game`, whose players have these `habits`.
    pub fn new(game: Game, habits: Habits, effort: Effort, request: &Request) -> Option<Solved> {
        let (budget, players) = (request.budget, habits.seats.len());
        let (detail, iterations) = work(effort, players, game.street());
        let time = budget.time_for(effort);
        let fits = |plan: &Plan| {
            let bytes = plan.memory(1);
            bytes <= MOST_BYTES && Some(TIME_A_BYTE * bytes as u32) <= time
        };
        let may_be_whole = time.is_some() && players < 4 && game.street() != Street::River;
        let whole = may_be_whole.then(|| Plan::new(&game).ok().filter(fits));
        let (plan, iterations) = match whole.flatten() {
            Some(plan) => (plan, WHOLE_ITERATIONS),
            None => (
                Plan::new(game.clone().depth_limited(detail)).ok()?,
                iterations,
            ),
        };
        let detail = plan.detail();
        let mut solver = Solver::new(plan.in_haste(), usize::from(effort != Effort::Deep));
        solver.bind(|betting, line, actions| habits.at(betting, line, actions, game.played()));
        solver.iterate(LEAST_ITERATIONS, &budget.cancel);
        solver.iterate(iterations, &request.cancel);
        Some(Solved {
            seats: habits.seats.to_vec(),
            game,
            effort,
            time,
            solver,
            detail,
        })
    }

    /// Whether it is what [`Solved::new`] would give.
    pub fn is_of(&self, game: &Game, seats: &[Seat], effort: Effort, budget: &Budget) -> bool {
        (self.effort, self.time) == (effort, budget.time_for(effort))
            && (&self.seats[..], &self.game) == (seats, game)
    }

    /// Whether one of these takes the place of the other. A game from the middle of a street takes its
    /// ranges from one that starts with the street, so both are kept.
    pub fn is_rival_of(&self, other: &Solved) -> bool {
        let place = |it: &Solved| (it.effort, it.game.street(), it.game.root.acted().is_empty());
        place(self) == place(other)
    }

    pub fn basis(&self) -> Basis {
        self.detail.map_or(Basis::Whole, |_| Basis::DepthLimited)
    }

    /// How far the model puts a hand's values off, in pots.
    pub fn error_of_model(&self) -> f64 {
        let crowd = self.seats.len().saturating_sub(2) as f64 * ERROR_OF_A_CROWD;
        crowd + self.detail.map_or(0.0, error_of_buckets)
    }
}
