//! What the hero's tournaments add up to.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use serde::Serialize;

use super::curve::Curve;
use super::tally::Tally;
use crate::game::Unit;
use crate::history::{Currency, Finish};

/// The hero's tournaments for one currency. Money is in hundredths.
#[derive(Debug, Clone, Serialize)]
pub struct Returns {
    pub currency: Currency,
    pub played: usize,
    pub buy_ins: i128,
    pub prizes: i128,
    pub bounties: i128,
    pub net: i128,
    /// The net in percent of the buy-ins, unless all were free.
    pub roi: Option<f64>,
    /// How many won a prize or a ticket.
    pub in_the_money: usize,
    /// In the order of time. Those with no date come first.
    pub results: Vec<Finish>,
}

impl Returns {
    fn of((currency, mut results): (Currency, Vec<Finish>)) -> Returns {
        results.sort_by_key(|it| it.started);
        let sum = |part: fn(&Finish) -> i128| results.iter().map(part).sum();
        let (buy_ins, net) = (sum(|it| it.buy_in), sum(|it| it.net));
        Returns {
            currency,
            played: results.len(),
            buy_ins,
            prizes: sum(|it| it.prize),
            bounties: sum(|it| it.bounties),
            net,
            roi: (buy_ins > 0).then(|| 100.0 * net as f64 / buy_ins as f64),
            in_the_money: results
                .iter()
                .filter(|it| it.prize > 0 || it.ticket)
                .count(),
            results,
        }
    }

    /// The net, tournament by tournament, in whole units.
    pub fn curve(&self) -> Curve {
        let nets = (self.results.iter()).map(|it| it.net as f64 / Unit::CENT.scale());
        Curve::new(nets, self.played as u64)
    }
}

impl Tally {
    /// The tournaments that pass the filter, for each currency from the most played, and how many more
    /// have no result: no buy-in, no place, or amounts in several currencies.
    pub fn returns(&self) -> (Vec<Returns>, usize) {
        let (mut all, mut unknown) = (BTreeMap::<Currency, Vec<Finish>>::new(), 0);
        for (facts, finish) in self.tournaments.finishes() {
            let date = facts.started.map(DateTime::date);
            if self.filter.admits_play(&facts.site, date)
                && self.filter.admits_tournaments(facts.currency)
            {
                match finish {
                    Some(finish) => all.entry(facts.currency).or_default().push(finish),
                    None => unknown += 1,
                }
            }
        }
        let mut all: Vec<Returns> = all.into_iter().map(Returns::of).collect();
        all.sort_by_key(|it| std::cmp::Reverse(it.played));
        (all, unknown)
    }
}
