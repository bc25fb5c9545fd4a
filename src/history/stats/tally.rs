//! Adds up what each player did.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;

use super::filter::Filter;
use super::played::Played;
use super::player::{PlayerStats, Sums};
use crate::cancel::Cancel;
use crate::game::MAX_DECIMALS;
use crate::history::Currency;
use crate::history::duplicates::Fingerprints;
use crate::history::tournament::Tournaments;

/// The players of one currency.
#[derive(Debug, Default)]
struct Ledger {
    decimals: u32,
    /// Where in `namesakes` those of each name are.
    players: HashMap<String, usize>,
    namesakes: Vec<Vec<Account>>,
}

/// One player: a name at one site, or a hero's name at any number of them.
#[derive(Debug)]
struct Account {
    sites: Vec<String>,
    /// What tells them from others of their name.
    full_name: String,
    sums: Box<Sums>,
}

fn full_name(name: &str, site: &str) -> String {
    match site {
        "" => name.to_owned(),
        site => format!("{name} ({site})"),
    }
}

impl Ledger {
    fn sums(&mut self, name: &str, site: &str, is_hero: bool) -> &mut Sums {
        let at = self.players.get(name).copied().unwrap_or_else(|| {
            self.players.insert(name.to_owned(), self.namesakes.len());
            self.namesakes.push(Vec::new());
            self.namesakes.len() - 1
        });
        let namesakes = &mut self.namesakes[at];
        let is_there = |it: &Account| it.sites.iter().any(|known| known == site);
        if let Some(at) = namesakes.iter().position(is_there) {
            return &mut namesakes[at].sums;
        }
        let hero = namesakes.iter().position(|it| is_hero && it.sums.is_hero);
        let account = match hero {
            Some(at) => &mut namesakes[at],
            None => namesakes.push_mut(Account {
                sites: Vec::new(),
                full_name: full_name(name, site),
                sums: Box::default(),
            }),
        };
        account.sites.push(site.to_owned());
        &mut account.sums
    }
}

/// Every player's sums, in each currency apart.
#[derive(Debug, Default)]
pub struct Tally {
    pub filter: Filter,
    /// Once it is cancelled, no more is read.
    pub stop: Cancel,
    /// In lower case.
    followed: Vec<String>,
    pub hands: u64,
    /// When the latest hand that has a date was played, in seconds since 1970.
    time: u32,
    ledgers: BTreeMap<Currency, Ledger>,
    pub(super) tournaments: Tournaments,
    pub(super) runs: Fingerprints,
}

impl Tally {
    /// A tally of the hands that pass `filter`, with detail for the `followed` players too.
    pub fn new(filter: Filter, followed: &[String]) -> Tally {
        Tally {
            filter,
            followed: followed.iter().map(|name| name.to_lowercase()).collect(),
            ..Tally::default()
        }
    }

    /// Whether `player` was asked for by name.
    pub fn follows(&self, player: &PlayerStats) -> bool {
        self.followed.iter().any(|name| player.is_called(name))
    }

    /// Whether the player of this `name` at this `site` was.
    pub(super) fn follows_at(&self, name: &str, site: &str) -> bool {
        let is_followed = |name: &str| self.followed.contains(&name.to_lowercase());
        !self.followed.is_empty() && (is_followed(name) || is_followed(&full_name(name, site)))
    }

    /// Sets the time of the hands that are added next. One that has none follows the hand before it.
    pub(super) fn note_time(&mut self, instant: Option<Timestamp>) {
        let seconds = instant.and_then(|it| it.as_second().try_into().ok());
        self.time = seconds.unwrap_or(self.time);
    }

    /// Adds a hand whose amounts are in units of the last of `decimals`.
    pub(super) fn add<'a>(
        &mut self,
        site: &str,
        currency: Currency,
        decimals: u32,
        players: impl IntoIterator<Item = (&'a str, Played)>,
    ) {
        self.hands += 1;
        let ledger = self.ledgers.entry(currency).or_default();
        ledger.decimals = ledger.decimals.max(decimals);
        for (name, played) in players {
            (ledger.sums(name, site, played.is_hero)).add(&played, decimals, self.time);
        }
    }

    /// Adds the hands and chips that a run's journal has beyond its hands.
    pub(super) fn add_unlogged(&mut self, name: &str, hands: u64, net: i128, decimals: u32) {
        let ledger = self.ledgers.entry(Currency::Unstated).or_default();
        if hands == 0 && (net == 0 || !ledger.players.contains_key(name)) {
            return;
        }
        ledger.decimals = ledger.decimals.max(decimals);
        let sums = ledger.sums(name, "", false);
        self.hands += hands;
        sums.add_unplayed(hands);
        sums.net += net * 10i128.pow(MAX_DECIMALS - decimals);
    }

    /// The most decimals that any hand's amounts had: 2 where they were dollars and cents.
    pub fn decimals(&self) -> u32 {
        let ledgers = self.ledgers.values();
        ledgers.map(|it| it.decimals).max().unwrap_or(0)
    }

    /// Everyone's figures: heroes first, then most hands, then the biggest winner.
    pub fn players(&self) -> Vec<PlayerStats<'_>> {
        let mut players = Vec::new();
        for (&currency, ledger) in &self.ledgers {
            for (name, &at) in &ledger.players {
                let namesakes = &ledger.namesakes[at];
                for account in namesakes {
                    let mut player = account.sums.figures(name, currency, ledger.decimals);
                    if namesakes.len() > 1 && account.sites.len() == 1 {
                        player.name = &account.full_name;
                    }
                    players.push(player);
                }
            }
        }
        players.sort_by(|a, b| {
            (b.hero, b.hands, b.net, a.name).cmp(&(a.hero, a.hands, a.net, b.name))
        });
        players
    }
}
