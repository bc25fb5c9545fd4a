//! Runs a query by plain sampling or enumeration.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::spot::{Holding, Spot};
use super::{Budget, EquityError, Method, PlayerEquity, Progress, Report};
use crate::cards::{Card, CardSet};
use crate::eval::evaluate;

pub(super) type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

#[derive(Default)]
struct Tally {
    deals: u64,
    weight: f64,
    sums: [[f64; 4]; 10],
}

impl Tally {
    fn add(&mut self, hands: &[CardSet], board: CardSet, weight: f64) {
        let ranks: arrayvec::ArrayVec<_, 10> =
            hands.iter().map(|&hand| evaluate(hand | board)).collect();
        let best = ranks.iter().max();
        let winners = ranks.iter().filter(|&rank| Some(rank) == best).count();
        let share = 1.0 / winners as f64;
        for (sums, _) in self
            .sums
            .iter_mut()
            .zip(&ranks)
            .filter(|(_, rank)| Some(*rank) == best)
        {
            sums[0] += weight * share;
            sums[1] += weight * share * share;
            sums[if winners == 1 { 2 } else { 3 }] += weight;
        }
        self.deals += 1;
        self.weight += weight;
    }

    fn boards(&mut self, hands: &[CardSet], board: CardSet, mut deck: CardSet, weight: f64) {
        if board.len() == 5 {
            return self.add(hands, board, weight);
        }
        for card in deck {
            deck = deck - card.into();
            self.boards(hands, board.with(card), deck, weight);
        }
    }

    fn deals(
        &mut self,
        spot: &Spot,
        seats: &[Vec<(CardSet, f64)>],
        hands: &mut Vec<CardSet>,
        used: CardSet,
        weight: f64,
    ) {
        let Some(options) = seats.get(hands.len()) else {
            return self.boards(hands, spot.board, spot.deck - used, weight);
        };
        for &(hand, own) in options.iter().filter(|(hand, _)| !hand.intersects(used)) {
            hands.push(hand);
            self.deals(spot, seats, hands, used | hand, weight * own);
            hands.pop();
        }
    }

    fn report(&self, spot: &Spot, method: Method, start: Instant) -> Report {
        let players = self.sums[..spot.players].iter().map(|sums| {
            let [equity, square, win, tie] = sums.map(|sum| sum / self.weight);
            let n = self.deals as f64;
            let variance = if method == Method::Exact {
                0.0
            } else {
                ((square - equity * equity) + 1.0 / n) / n
            };
            PlayerEquity {
                equity: 100.0 * equity,
                win: 100.0 * win,
                tie: 100.0 * tie,
                std_error: 100.0 * variance.sqrt(),
            }
        });
        Report {
            method,
            trials: self.deals,
            elapsed: start.elapsed(),
            players: players.collect(),
        }
    }
}

pub(super) fn run(
    spot: &Spot,
    budget: &Budget,
    mut observer: Option<Observer>,
) -> Result<Report, EquityError> {
    let start = Instant::now();
    let mut seats = vec![Vec::new(); spot.players];
    let mut random = Vec::new();
    let mut size = [1.0, 48.0, 1e3, 2e4, 2e5, 1.8e6][spot.to_come()];
    for group in &spot.groups {
        for &player in &group.players {
            match &group.holding {
                Holding::Known(combo) => seats[player] = vec![(combo.set(), 1.0)],
                Holding::Weighted(combos) => {
                    seats[player] = combos.iter().map(|&(c, w)| (c.set(), w)).collect()
                }
                Holding::Random => random.push(player),
            }
            size *= if seats[player].is_empty() {
                1e3
            } else {
                seats[player].len() as f64
            };
        }
    }
    let mut tally = Tally::default();
    let coarse = budget.trials.is_some() || budget.precision.is_some() && size > 2e4;
    if budget.exact && size < 3e9 || !coarse && size < 3e6 {
        for &player in &random {
            let hands = crate::cards::Combo::all()
                .iter()
                .map(|combo| (combo.set(), 1.0));
            seats[player] = hands
                .filter(|&(hand, _)| (hand - spot.deck).is_empty())
                .collect();
        }
        tally.deals(spot, &seats, &mut Vec::new(), CardSet::EMPTY, 1.0);
        return Ok(tally.report(spot, Method::Exact, start));
    }
    let mut budget = *budget;
    if !budget.exact
        && budget.trials.is_none()
        && budget.precision.is_none()
        && budget.time_limit.is_none()
    {
        budget = budget.precision(0.01).time_limit(Duration::from_secs(1));
    }
    let mut rng = budget
        .seed
        .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let deck: Vec<Card> = spot.deck.iter().collect();
    let mut hands = vec![CardSet::EMPTY; spot.players];
    let mut told = Duration::ZERO;
    'deal: loop {
        let mut used = CardSet::EMPTY;
        for (hand, options) in hands
            .iter_mut()
            .zip(&seats)
            .filter(|(_, options)| !options.is_empty())
        {
            *hand = loop {
                let (hand, weight) = options[rng.usize(..options.len())];
                if weight == 1.0 || rng.f64() < weight {
                    break hand;
                }
            };
            if hand.intersects(used) {
                continue 'deal;
            }
            used |= *hand;
        }
        let mut draw = |count: usize| {
            let before = used;
            while (used - before).len() < count {
                used.insert(deck[rng.usize(..deck.len())]);
            }
            used - before
        };
        random.iter().for_each(|&player| hands[player] = draw(2));
        tally.add(&hands, spot.board | draw(spot.to_come()), 1.0);
        let spent = budget.trials.is_some_and(|trials| tally.deals >= trials);
        if spent || tally.deals % 512 == 0 {
            let estimate = tally.report(spot, Method::MonteCarlo, start);
            let by_error = budget
                .precision
                .map_or(0.0, |p| (p / estimate.players[0].std_error).powi(2));
            let by_time = budget
                .time_limit
                .map_or(0.0, |limit| estimate.elapsed.div_duration_f64(limit));
            let fraction = by_error
                .max(by_time)
                .max(budget.trials.map_or(0.0, |n| tally.deals as f64 / n as f64));
            let progress = Progress {
                estimate,
                fraction,
                method: Method::MonteCarlo,
            };
            let due = progress.estimate.elapsed > told + Duration::from_millis(25);
            if due {
                told = progress.estimate.elapsed;
            }
            if spent
                || fraction >= 1.0
                || due
                    && observer
                        .as_mut()
                        .is_some_and(|tell| tell(&progress).is_break())
            {
                return Ok(progress.estimate);
            }
        }
    }
}
