//! Tournaments: what hands and summaries tell of each, and the hero's results in them.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::currency::Currency;

/// What one hand or one summary tells of a tournament. Money is in hundredths of its `currency`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tournament {
    pub site: String,
    /// Its number there.
    pub id: String,
    /// When it began, or when the hand did, by the history's own clock.
    pub started: Option<DateTime>,
    pub currency: Currency,
    /// Whether its amounts are in several currencies, and so cannot be added.
    pub is_mixed: bool,
    /// The price of one entry, with its fee and its bounty.
    pub buy_in: Option<u64>,
    pub entrants: Option<u32>,
    /// All the prizes together.
    pub pool: Option<u64>,
    /// What each place pays, from the first down, if all are known.
    pub payouts: Vec<u64>,
    /// In a hand, what knocking out each seat pays at once.
    pub heads: Vec<u64>,
    /// Whether the hero's figures below are for a whole entry, and not for one hand.
    pub is_total: bool,
    /// What the hero paid for rebuys, add-ons and further entries.
    pub rebuys: u64,
    /// How many more they bought, at a price that is not given.
    pub unpriced_rebuys: u32,
    pub place: Option<u32>,
    /// What that paid.
    pub prize: u64,
    /// Whether it won a ticket whose value is not given.
    pub has_ticket: bool,
    pub bounties: u64,
}

impl Tournament {
    fn key(&self) -> (String, String) {
        (self.site.clone(), self.id.clone())
    }

    pub(super) fn note_currency(&mut self, currency: Currency) {
        match (self.currency, currency) {
            (_, Currency::Unstated) => {}
            (Currency::Unstated, _) => self.currency = currency,
            (known, _) => self.is_mixed |= known != currency,
        }
    }
}

/// All that is known of one tournament.
#[derive(Debug, Default)]
struct Entries {
    /// Its facts, with the sums of the hero's rebuys and bounties in its hands.
    facts: Tournament,
    /// The prize and the bounties of each of the hero's entries, by the place that it finished in.
    finishes: BTreeMap<u32, [u64; 2]>,
    /// What a summary says that the hero's rebuys cost.
    stated_rebuys: u64,
}

/// How the hero did in one tournament. Money is in hundredths of its `currency`.
#[derive(Debug, Clone, Serialize)]
pub struct Finish {
    pub site: String,
    pub id: String,
    pub started: Option<DateTime>,
    /// The best of their entries'.
    pub place: u32,
    pub entrants: Option<u32>,
    /// With fees, rebuys, add-ons and further entries.
    pub buy_in: i128,
    pub prize: i128,
    pub bounties: i128,
    pub net: i128,
    /// Whether they won a ticket whose value is not given.
    pub ticket: bool,
}

/// Tournaments, each put together from any number of hands and summaries.
#[derive(Debug, Default)]
pub struct Tournaments(BTreeMap<(String, String), Entries>);

impl Tournaments {
    /// Takes in what is `told` by a summary, or by a hand that has not been taken in before.
    pub fn add(&mut self, told: &Tournament) {
        let entries = self.0.entry(told.key()).or_default();
        let facts = &mut entries.facts;
        facts.site.clone_from(&told.site);
        facts.id.clone_from(&told.id);
        facts.started = facts.started.into_iter().chain(told.started).min();
        facts.note_currency(told.currency);
        facts.is_mixed |= told.is_mixed;
        facts.has_ticket |= told.has_ticket;
        facts.buy_in = facts.buy_in.max(told.buy_in);
        facts.entrants = facts.entrants.max(told.entrants);
        facts.pool = facts.pool.max(told.pool);
        if !told.payouts.is_empty() {
            facts.payouts = told.payouts.clone();
        }
        if told.is_total {
            entries.stated_rebuys = entries.stated_rebuys.max(told.rebuys);
        } else {
            facts.rebuys = facts.rebuys.saturating_add(told.rebuys);
            facts.unpriced_rebuys = facts.unpriced_rebuys.saturating_add(told.unpriced_rebuys);
            facts.bounties = facts.bounties.saturating_add(told.bounties);
        }
        if let Some(place) = told.place {
            let [prize, bounties] = entries.finishes.entry(place).or_default();
            *prize = told.prize.max(*prize);
            *bounties = (*bounties).max(if told.is_total { told.bounties } else { 0 });
        }
    }

    /// All that is known of the tournament of which a hand `told`.
    pub fn facts(&self, told: &Tournament) -> Option<&Tournament> {
        self.0.get(&told.key()).map(|it| &it.facts)
    }

    /// For each tournament, its facts, and the hero's result if its buy-in and their place are known.
    pub fn finishes(&self) -> impl Iterator<Item = (&Tournament, Option<Finish>)> {
        self.0.values().map(|it| (&it.facts, it.finish()))
    }
}

impl Entries {
    fn finish(&self) -> Option<Finish> {
        let facts = Some(&self.facts).filter(|facts| !facts.is_mixed)?;
        let (price, place) = (i128::from(facts.buy_in?), *self.finishes.keys().next()?);
        let sum = |part: usize| self.finishes.values().map(|it| i128::from(it[part])).sum();
        let further = self.finishes.len() as i128 - 1 + i128::from(facts.unpriced_rebuys);
        let seen = further * price + i128::from(facts.rebuys);
        let buy_in = price + seen.max(self.stated_rebuys.into());
        let (prize, bounties) = (sum(0), i128::from(facts.bounties).max(sum(1)));
        Some(Finish {
            site: facts.site.clone(),
            id: facts.id.clone(),
            started: facts.started,
            place,
            entrants: facts.entrants,
            buy_in,
            prize,
            bounties,
            net: prize + bounties - buy_in,
            ticket: facts.has_ticket,
        })
    }
}
