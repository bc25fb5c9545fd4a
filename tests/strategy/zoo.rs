//! Rule-based opponents with marked habits, which share no code with the built-in strategies.

use fastrand::Rng;
use railbird::cards::{Card, CardSet, HandClass};
use railbird::eval::{Category, evaluate};
use railbird::unstable::adviser::Budget;
use railbird::unstable::game::infer::{HeroTurn, Tracker};
use railbird::unstable::game::{Action, Chips, Hand, SeatView, Snapshot, Spot};
use railbird::unstable::strategy::arena::Entrant;
use railbird::unstable::strategy::{Decision, Strategy, StrategyError, StrategySpec};

/// A turn, as a rule sees it.
pub struct Turn<'a> {
    at: &'a Spot,
    rng: Rng,
}

impl Turn<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn preflop(&self) -> bool {
        self.at.board().is_empty()
    }

    fn free(&self) -> bool {
        self.at.to_call == Chips::ZERO
    }

    fn blinds(&self, chips: Chips) -> f64 {
        chips.as_f64() / self.at.big_blind().as_f64()
    }

    fn own_bet(&self) -> Chips {
        self.at.bet()
    }

    /// The bet to match, in big blinds.
    fn level(&self) -> f64 {
        self.blinds(self.at.to_call + self.own_bet())
    }

    /// The pot odds, in percent.
    fn price(&self) -> f64 {
        100.0 * self.at.to_call.as_f64() / (self.at.pot + self.at.to_call).as_f64()
    }

    /// The starting hand's place, from 0 (aces) to 100.
    pub fn top(&self) -> f64 {
        let better = HandClass::by_strength()
            .iter()
            .take_while(|&&class| class != self.at.hole.class());
        better.map(|class| class.combo_count()).sum::<usize>() as f64 / 13.26
    }

    /// Equity in percent against random hands, roughly.
    fn odds_against(&mut self, opponents: usize) -> f64 {
        const TRIALS: usize = 150;
        let (board, hole) = (CardSet::from_iter(self.at.board()), self.at.hole.set());
        let mut deck: Vec<Card> = (CardSet::DECK - board - hole).iter().collect();
        let (to_come, size) = (5 - board.len(), deck.len());
        let mut won = 0.0;
        for _ in 0..TRIALS {
            for next in 0..to_come + 2 * opponents {
                deck.swap(next, self.rng.usize(next..size));
            }
            let board = board | CardSet::from_iter(&deck[..to_come]);
            let others = deck[to_come..].chunks(2).take(opponents);
            let best = others
                .map(|other| evaluate(board | CardSet::from_iter(other)))
                .max();
            won += (Some(evaluate(board | hole)).cmp(&best) as i8 + 1) as f64 / 2.0;
        }
        100.0 * won / TRIALS as f64
    }

    fn odds(&mut self) -> f64 {
        self.odds_against(1)
    }

    fn made(&self) -> Category {
        evaluate(CardSet::from_iter(self.at.board()) | self.at.hole.set()).category()
    }

    fn raise(&self, pots: f64) -> Action {
        let by = (self.at.pot + self.at.to_call).as_f64() * pots;
        self.at.raise_by(self.at.to_call + Chips(by as u64))
    }

    fn raise_blinds(&self, blinds: f64) -> Action {
        let by = self.at.big_blind().as_f64() * blinds.floor();
        self.at.raise_by(self.at.to_call + Chips(by as u64))
    }

    pub fn shove(&self) -> Action {
        self.at.raise_by(self.at.stack)
    }

    fn call_if(&self, good: bool) -> Action {
        if good {
            self.at.check_or_call()
        } else {
            self.at.check_or_fold()
        }
    }

    /// Plain, sound play before the flop, `width` times as loose as a solid player's.
    fn solid_preflop(&self, width: f64, pots: f64) -> Action {
        let top = self.top() / width * f64::from(self.at.opponents).sqrt();
        let (raise, call) = match self.level() {
            ..=1.0 => (60.0, 70.0),
            ..=5.0 => (12.0, 45.0),
            ..=20.0 => (4.0, 15.0),
            _ => (3.0, 5.0),
        };
        if top < raise {
            self.raise(pots)
        } else {
            self.call_if(top < call)
        }
    }

    /// Plain, honest play after the flop.
    fn solid_postflop(&mut self, pots: f64) -> Action {
        let odds = self.odds();
        if odds > if self.free() { 68.0 } else { 90.0 } {
            return self.raise(pots);
        }
        self.call_if(odds > 35.0 + self.price())
    }
}

type Rule = fn(&mut Turn) -> Action;

/// An opponent that follows one rule.
#[derive(Clone, Copy)]
pub struct Habit(pub Rule);

impl Strategy for Habit {
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        Decision::new(
            self.0(&mut Turn {
                at: spot,
                rng: Rng::with_seed(budget.seed),
            }),
            "",
        )
    }
}

impl Entrant for Habit {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        Ok(Box::new(*self))
    }
}

pub const FOLDER: Habit = Habit(|_| Action::Fold);
pub const SHOVER: Habit = Habit(|turn| turn.shove());

pub const ZOO: [(&str, Habit); 12] = [
    ("solid", Habit(solid)),
    ("bluffer", Habit(bluffer)),
    ("trapper", Habit(trapper)),
    ("min-raiser", Habit(min_raiser)),
    ("over-bettor", Habit(over_bettor)),
    ("fit-or-fold", Habit(fit_or_fold)),
    ("limp-reraiser", Habit(limp_reraiser)),
    ("push-or-fold", Habit(push_or_fold)),
    ("shover", SHOVER),
    ("nut-peddler", Habit(nut_peddler)),
    ("pot-odds", Habit(pot_odds)),
    ("by-the-odds", Habit(by_the_odds)),
];

/// Sound ranges, with bluffs and slow-plays in about the right numbers.
fn solid(turn: &mut Turn) -> Action {
    if turn.preflop() {
        return turn.solid_preflop(1.3, 0.8);
    }
    let odds = turn.odds() - 4.0 * f64::from(turn.at.opponents - 1);
    let bar = 2.5 * turn.blinds(turn.at.pot).ln();
    let (value, bluff) = if turn.free() {
        (62.0 + bar, 30)
    } else {
        (82.0 + bar, 5)
    };
    if (odds > value && turn.chance(80)) || (odds < 42.0 && turn.chance(bluff)) {
        return turn.raise(0.7);
    }
    turn.call_if(odds > 17.0 + bar + turn.price())
}

fn bluffer(turn: &mut Turn) -> Action {
    let cheap = turn.level() < 12.0;
    if cheap && turn.chance(if turn.free() { 70 } else { 30 }) {
        turn.raise(0.9)
    } else if turn.preflop() {
        turn.solid_preflop(1.4, 0.9)
    } else {
        turn.solid_postflop(0.9)
    }
}

/// Checks and calls with its best hands, until it can check-raise the turn or the river.
fn trapper(turn: &mut Turn) -> Action {
    if turn.preflop() {
        return turn.call_if(turn.top() < 90.0 / turn.level().max(1.5));
    }
    let odds = turn.odds();
    if odds > 85.0 && turn.at.board().len() > 3 && !turn.free() {
        return turn.raise(1.5);
    }
    turn.call_if(odds > 35.0 + turn.price())
}

fn min_raiser(turn: &mut Turn) -> Action {
    let odds = turn.odds();
    if odds > 45.0 + 8.0 * turn.level().max(1.0).ln() {
        return turn.raise(0.0);
    }
    turn.call_if(odds > 15.0 + turn.price())
}

fn over_bettor(turn: &mut Turn) -> Action {
    if turn.preflop() {
        turn.solid_preflop(0.8, 2.5)
    } else if turn.free() && turn.chance(15) {
        turn.raise(3.0)
    } else {
        turn.solid_postflop(3.0)
    }
}

fn fit_or_fold(turn: &mut Turn) -> Action {
    if turn.preflop() {
        return turn.call_if(turn.top() < if turn.level() <= 4.0 { 55.0 } else { 8.0 });
    }
    match turn.made() {
        Category::HighCard => turn.call_if(false),
        Category::Pair => turn.call_if(turn.price() < 34.0),
        Category::TwoPair if !turn.free() => turn.call_if(true),
        _ => turn.raise(0.75),
    }
}

fn limp_reraiser(turn: &mut Turn) -> Action {
    match (turn.preflop(), turn.level() <= 1.0) {
        (true, true) => turn.call_if(turn.top() < 60.0),
        (true, false) if turn.top() < 7.0 || (turn.level() < 6.0 && turn.chance(15)) => {
            turn.raise(1.3)
        }
        (true, false) => turn.call_if(turn.level() < 6.0 && turn.top() < 35.0),
        _ => turn.solid_postflop(0.6),
    }
}

fn push_or_fold(turn: &mut Turn) -> Action {
    let good = if turn.preflop() {
        turn.top() < 15.0
    } else {
        turn.odds() > 78.0
    };
    if good {
        turn.shove()
    } else {
        turn.call_if(false)
    }
}

/// Sees cheap cards, and moves all in with nothing but the very best.
fn nut_peddler(turn: &mut Turn) -> Action {
    let (great, fair) = match turn.preflop() {
        true => (turn.top() < 2.0, turn.top() < 40.0),
        false => {
            let odds = turn.odds();
            (odds > 93.0, odds > 60.0)
        }
    };
    if great {
        turn.shove()
    } else {
        turn.call_if(fair && turn.level() <= 4.0)
    }
}

fn pot_odds(turn: &mut Turn) -> Action {
    let odds = turn.odds_against(turn.at.opponents.into());
    if odds > 20.0 + 100.0 / f64::from(turn.at.opponents + 1) {
        return turn.raise(0.8);
    }
    turn.call_if(odds > turn.price())
}

/// In the manner of PokerTH's computer players: it goes by raw odds and the share of its stack at
/// risk, ignores the pot, bets a few big blinds more the better it stands, and sometimes
/// slow-plays or bluffs.
fn by_the_odds(turn: &mut Turn) -> Action {
    let crowd = turn.at.hand().stacks().len().min(5) as f64 - 2.0;
    let early = turn.at.board().len() <= 3;
    let odds = turn.odds_against(if early { 1 + crowd as usize } else { 1 });
    let [call, bet, raise] = if turn.preflop() {
        [43.0, 54.0, 54.0]
    } else {
        [53.0, 56.0, 69.0]
    };
    let ease = if early { 6.3 * crowd } else { 0.0 };
    let calls_left = turn.blinds(turn.at.stack) / turn.level().max(1.0);
    let fear = (25.0 - calls_left).max(-40.0) / if calls_left < 25.0 { 2.5 } else { 15.0 };
    let opening = turn.free() && !turn.preflop();
    let margin = odds + ease
        - if opening {
            bet
        } else {
            raise + (10.5 - calls_left / 2.0) * f64::from(calls_left < 11.0)
        };
    if margin > 0.0 && turn.chance(if margin > 8.0 { 60 } else { 85 }) {
        return match turn.level() {
            6.0.. if margin > 12.0 => turn.shove(),
            6.0.. => turn.call_if(true),
            _ => turn.raise_blinds(margin / if turn.preflop() { 2.0 } else { 6.0 }),
        };
    }
    if turn.level() < 2.0 && turn.chance(16 / (1 + crowd as u32)) {
        let blinds = turn.rng.f64() * 4.0;
        return turn.raise_blinds(blinds);
    }
    turn.call_if(margin > 0.0 || odds + ease > call + fear)
}

/// A strategy behind a poor pair of eyes: it misses hands, and finds fields unreadable.
pub struct Foggy {
    pub spec: StrategySpec,
    /// The share of hands and of optional fields that are lost, in percent.
    pub loss: u32,
}

struct FoggyPlayer {
    player: Box<dyn Strategy>,
    loss: u32,
    rng: Rng,
    tracker: Option<Tracker>,
}

impl Entrant for Foggy {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        Ok(Box::new(FoggyPlayer {
            player: self.spec.build()?,
            loss: self.loss,
            rng: Rng::with_seed(7),
            tracker: None,
        }))
    }
}

impl FoggyPlayer {
    fn blur<T>(&mut self, field: Option<T>) -> Option<T> {
        field.filter(|_| self.rng.u32(..100) >= self.loss)
    }
}

impl Strategy for FoggyPlayer {
    fn learn(&mut self, hand: &Hand) {
        self.tracker = None;
        if self.blur(Some(())).is_some() {
            self.player.learn(hand);
        }
    }

    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let mut seen = Snapshot::of(spot.hand(), spot.hero);
        for seat in &mut seen.seats {
            *seat = SeatView {
                state: self.blur(seat.state),
                stack: self.blur(seat.stack),
                bet: self.blur(seat.bet),
            };
        }
        if self.blur(Some(())).is_none() {
            seen.seats.clear();
        }
        seen.button = self.blur(seen.button);
        seen.blinds = self.blur(seen.blinds);
        let turn = HeroTurn {
            hole: spot.hole,
            board: spot.board().clone(),
            pot: spot.pot,
            to_call: spot.to_call,
            stack: spot.stack,
            opponents: spot.opponents,
        };
        let dealt = spot.hand().betting().dealt();
        let tracker = (self.tracker).get_or_insert_with(|| Tracker::start(&seen, dealt));
        tracker.see(&seen);
        let mut inferred = tracker.spot(&seen, &turn);
        (inferred.legal, inferred.min_raise) = (spot.legal, spot.min_raise);
        let decision = self.player.decide(&inferred, budget);
        assert_eq!(decision.fault, None, "{inferred:?}");
        tracker.hero_acted((decision.action != Action::Fold).then(|| spot.added(decision.action)));
        decision
    }
}
