//! What a hand was played for, as far as the hands and summaries beside it tell: its rake, prizes and bounties.

use std::collections::BTreeMap;

use super::currency::Currency;
use super::importer::Sink;
use super::model::History;
use super::tournament::{Tournament, Tournaments};
use crate::game::{Amount, Chips, Payoff, Prize, Rake, Unit};

/// A hand is taken to have met the cap if the rate would have taken this much more.
const PAST_THE_CAP: f64 = 1.1;

/// Gathers the hands and summaries, and then gives the payoff of each hand.
#[derive(Debug, Default)]
pub struct Payoffs {
    rakes: BTreeMap<Stakes, Rakes>,
    tournaments: Tournaments,
}

/// A site, a currency and a big blind, in its own unit.
type Stakes = (String, Currency, Amount, u32);

/// The hands that saw a flop at some stakes, in chips.
#[derive(Debug, Default)]
struct Rakes {
    /// The sums of the pots and of the rake, in those that paid less than the most.
    below: [f64; 2],
    /// The same for those that paid the most.
    at_most: [f64; 2],
    most: i64,
}

fn stakes(history: &History) -> Stakes {
    let site = history.site().to_owned();
    (site, history.currency, history.stakes(), history.decimals)
}

impl Rakes {
    fn add(&mut self, pot: f64, rake: i64) {
        let plus = |[pots, paid]: [f64; 2], more: [f64; 2]| [pots + more[0], paid + more[1]];
        if rake > self.most {
            (self.below, self.at_most, self.most) = (plus(self.below, self.at_most), [0.; 2], rake);
        }
        let sums = match rake == self.most {
            true => &mut self.at_most,
            false => &mut self.below,
        };
        *sums = plus(*sums, [pot, rake as f64]);
    }

    fn fitted(&self) -> Rake {
        let [pots, paid] = match self.below[1] > 0.0 {
            true => self.below,
            false => self.at_most,
        };
        let rate = paid / pots.max(1.0);
        let is_capped = rate * self.at_most[0] > PAST_THE_CAP * self.at_most[1];
        Rake {
            // Rounded as sites' rates are, so that it stays the same as hands are added.
            percent: (200.0 * rate).round() / 2.0,
            cap: is_capped.then_some(Chips(self.most as u64)),
        }
    }
}

impl Sink for Payoffs {
    fn hand(&mut self, _: &str, history: History) {
        self.note_hand(&history);
    }

    fn summary(&mut self, summary: Tournament) {
        self.tournaments.add(&summary);
    }
}

impl Payoffs {
    /// Takes in a hand, whether or not its own payoff is wanted.
    pub fn note_hand(&mut self, history: &History) {
        let hand = &history.hand;
        if let Some(tournament) = &history.tournament {
            self.tournaments.add(tournament);
        } else if !hand.board().is_empty() {
            let staked = hand.setup().dealt().iter().map(|seat| hand.put_in(seat));
            let rakes = self.rakes.entry(stakes(history)).or_default();
            rakes.add(staked.sum::<Chips>().as_f64(), history.rake);
        }
    }

    /// A cash hand's rake has the rate and the cap that fit all hands at its site and stakes. A tournament's
    /// places are paid only if all payouts are known and the field has had one table. Prizes are in whole units.
    pub fn of(&self, history: &History) -> Payoff {
        let Some(told) = history.tournament.as_deref() else {
            let rake = self.rakes.get(&stakes(history)).map(Rakes::fitted);
            return Payoff {
                rake: rake.unwrap_or_default(),
                ..Payoff::default()
            };
        };
        let money = |cents: &u64| *cents as f64 / Unit::CENT.scale();
        let facts = self.tournaments.facts(told).unwrap_or(told);
        let left = history.players.len();
        let seats = history.seats.map_or(left, usize::from);
        let is_one_table = facts.entrants.is_some_and(|it| it as usize <= seats);
        let payouts = facts.payouts.iter().take(left).filter(|_| is_one_table);
        let mut payoff = Payoff::for_places(&payouts.map(money).collect::<Vec<_>>());
        if told.heads.iter().any(|&head| head > 0) {
            let heads = std::array::from_fn(|seat| told.heads.get(seat).map_or(0.0, money));
            payoff.prizes.push(Prize::Bounties(heads));
        }
        payoff
    }
}
