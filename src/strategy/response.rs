//! Local best response (Lisý and Bowling, 2017), which measures how exploitable the adviser is.
//!
//! It asks an adviser of its own what the opponent would do with each hand. At the same effort, that is
//! what `equilibrium` does.

use fastrand::Rng;

use super::parameters::parameters;
use super::{Decision, Strategy};
use crate::adviser::{self, Adviser, Budget, equity};
use crate::cards::{CardSet, Combo, Range};
use crate::game::{Action, Hand, Seat, Spot};

parameters! {
    /// The numbers of the `response` kind.
    Settings: f64 {
        waits: 0.0..=3.0,
        sizes: 0.0..=20.0,
        smallest_bet: 0.01..=1.0,
        largest_bet: 1.0..=100.0,
    }
}

pub(super) struct LocalBestResponse {
    settings: Settings,
    adviser: Adviser,
}

/// How an opponent answers a bet, without the hands that the bettor blocks.
struct Reply {
    seat: Seat,
    range: Range,
    /// The part of it that does not fold.
    stays: Range,
}

impl LocalBestResponse {
    pub fn new(values: &[f64]) -> LocalBestResponse {
        LocalBestResponse {
            settings: Settings::new(values),
            adviser: Adviser::default(),
        }
    }

    /// That of the player to act in `hand`, if there is one.
    fn reply(&mut self, hand: &Hand, hole: Combo, budget: &Budget) -> Option<Reply> {
        let seen = hole.set() | hand.board().iter().collect::<CardSet>();
        let any = Combo::without(seen).next();
        let spot = Spot::new(hand.clone(), any).ok()?;
        let (mut range, mut stays) = (Range::empty(), Range::empty());
        let hands = self.adviser.advise(&spot, budget)?.whole_range(spot.hero);
        for it in hands.iter().filter(|it| !it.combo.set().intersects(seen)) {
            range.set(it.combo, it.weight);
            let share = (1.0 - it.frequencies[0] / 100.0).max(0.0);
            stays.set(it.combo, it.weight * share);
        }
        let seat = spot.hero;
        Some(Reply { seat, range, stays })
    }

    /// What `raise` wins if the first who stays in only calls, and the range of each who may fold to it.
    fn raised(&mut self, spot: &Spot, raise: Action, budget: &Budget) -> (f64, Vec<(Seat, Range)>) {
        let (mut hand, added) = (spot.hand().clone(), spot.added(raise).as_f64());
        let (mut value, mut chance, mut ranges) = (0.0, 1.0, Vec::new());
        let mut next = raise;
        while hand.act(next).is_ok()
            && let Some(Reply { seat, range, stays }) = self.reply(&hand, spot.hole, budget)
        {
            let calls = stays.combos() / range.combos().max(f64::MIN_POSITIVE);
            let share = equity(spot, &[(seat, stays)], budget).unwrap_or(0.0) / 100.0;
            let called = hand.betting().after(Action::Call);
            let returned = called.stack(spot.hero).net_of(hand.stack(spot.hero)) as f64;
            value += chance * calls * (share * called.pot().as_f64() + returned - added);
            (chance, next) = (chance * (1.0 - calls), Action::Fold);
            ranges.push((seat, range));
        }
        (value + chance * spot.pot.as_f64(), ranges)
    }
}

impl Strategy for LocalBestResponse {
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let (it, mut rng) = (self.settings, Rng::with_seed(budget.seed));
        if f64::from(spot.street() as u8) < it.waits {
            return Decision::new(spot.check_or_call(), "It waits for a later street.");
        }
        let mut size = || it.smallest_bet * (it.largest_bet / it.smallest_bet).powf(rng.f64());
        let sizes = (0..it.sizes as usize).map(|_| spot.raise_pot(size()));
        let raises = sizes.chain([spot.raise_by(spot.stack)]);
        let (mut options, mut ranges) = (vec![(spot.check_or_fold(), 0.0)], Vec::new());
        for raise in raises.filter(|&it| spot.added(it) > spot.to_call) {
            let (value, theirs) = self.raised(spot, raise, budget);
            options.push((raise, value));
            ranges = theirs;
        }
        if ranges.len() < spot.others().count() {
            ranges = adviser::ranges(spot.hand(), &spot.payoff, &budget.cancel);
        }
        let share = equity(spot, &ranges, budget).unwrap_or(0.0) / 100.0;
        let called = share * (spot.winnable() + spot.to_call).as_f64() - spot.to_call.as_f64();
        options.push((spot.check_or_call(), called));
        let best = options.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let action = best.map_or(Action::Fold, |(action, _)| action);
        Decision::new(action, "It is best if the hand is then checked down.")
    }
}
