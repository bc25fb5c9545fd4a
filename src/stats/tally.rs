//! Adds up what each player did.

use std::collections::HashMap;

use serde::Serialize;

use super::Curve;
use crate::game::phh::MAX_DECIMALS;
use crate::game::{ActionKind, Chips, Street};

/// What one player did in one hand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Played {
    /// Chips won or lost; a log may not know.
    pub net: Option<i64>,
    pub big_blind: Option<Chips>,
    pub showdown: bool,
    pub saw_flop: bool,
    voluntary: bool,
    raised_preflop: bool,
    postflop_bets: u32,
    postflop_calls: u32,
}

impl Played {
    /// Notes an action, with an all-in given as the call, bet or raise that it was.
    pub fn act(&mut self, street: Street, kind: ActionKind) {
        let aggressive = matches!(kind, ActionKind::Bet | ActionKind::Raise);
        if street == Street::Preflop {
            self.voluntary |= aggressive || kind == ActionKind::Call;
            self.raised_preflop |= aggressive;
        } else {
            self.saw_flop = true;
            self.postflop_bets += u32::from(aggressive);
            self.postflop_calls += u32::from(kind == ActionKind::Call);
        }
    }
}

/// One player's sums.
#[derive(Debug, Default)]
struct Sums {
    hands: u64,
    /// In millionths, so that hands with different decimals add up exactly.
    net: i128,
    /// The count, mean and summed squared deviation of results in big blinds (Welford's method).
    rated: u64,
    mean: f64,
    deviation: f64,
    voluntary: u64,
    raised_preflop: u64,
    postflop_bets: u64,
    postflop_calls: u64,
    flops: u64,
    showdowns: u64,
    showdowns_won: u64,
    curve: Curve,
}

/// One player's figures. Shares are in percent; one with nothing to rest on is `None`.
#[derive(Debug, Clone, Serialize)]
pub struct PlayerStats<'a> {
    /// As the history has it.
    pub name: &'a str,
    /// Hands dealt to the player.
    pub hands: u64,
    /// Won less lost, in units of the last of [`Tally::decimals`].
    pub net: i128,
    /// Big blinds won in a hundred hands.
    pub bb_per_100: Option<f64>,
    /// The standard error of that rate.
    pub std_error: Option<f64>,
    /// Its 95% confidence interval.
    pub interval: Option<[f64; 2]>,
    /// Hands with a call or a raise before the flop.
    pub vpip: f64,
    /// Hands with a raise before the flop.
    pub pfr: f64,
    /// Bets and raises for each call, from the flop on.
    pub aggression: Option<f64>,
    /// Hands that the player took to a showdown.
    pub showdowns: u64,
    /// Showdowns that ended in a gain.
    pub showdowns_won: u64,
    /// Flops seen that led to a showdown.
    pub went_to_showdown: Option<f64>,
    /// The winnings hand by hand, in whole units of money.
    #[serde(skip)]
    pub curve: &'a Curve,
}

/// Every player's sums. Its size follows the number of players, not of hands.
#[derive(Debug, Default)]
pub struct Tally {
    hands: u64,
    decimals: u32,
    players: HashMap<String, Sums>,
}

impl Tally {
    /// Adds a hand whose amounts are in units of the last of `decimals`.
    pub(super) fn add<'a>(
        &mut self,
        decimals: u32,
        players: impl IntoIterator<Item = (&'a str, Played)>,
    ) {
        self.hands += 1;
        self.decimals = self.decimals.max(decimals);
        for (name, played) in players {
            match self.players.get_mut(name) {
                Some(sums) => sums.add(played, decimals),
                None => (self.players.entry(name.to_owned()).or_default()).add(played, decimals),
            }
        }
    }

    /// Adds the hands and chips that a run's summary has beyond its events.
    pub(super) fn add_unlogged(&mut self, name: &str, hands: u32, net: i128, decimals: u32) {
        if hands == 0 && (net == 0 || !self.players.contains_key(name)) {
            return;
        }
        let sums = self.players.entry(name.to_owned()).or_default();
        self.hands += u64::from(hands);
        sums.hands += u64::from(hands);
        self.decimals = self.decimals.max(decimals);
        sums.net += net * 10i128.pow(MAX_DECIMALS - decimals);
    }

    /// How many hands were counted.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// The most decimals that any hand's amounts had: 2 where they were dollars and cents.
    pub fn decimals(&self) -> u32 {
        self.decimals
    }

    /// Everyone's figures: most hands first, then the biggest winner.
    pub fn players(&self) -> Vec<PlayerStats<'_>> {
        let figures = self.players.iter();
        let mut players: Vec<_> = figures
            .map(|(name, sums)| sums.figures(name, self.decimals))
            .collect();
        players.sort_by(|a, b| (b.hands, b.net, a.name).cmp(&(a.hands, a.net, b.name)));
        players
    }
}

impl Sums {
    fn add(&mut self, played: Played, decimals: u32) {
        let net = played.net.unwrap_or(0);
        self.hands += 1;
        self.net += i128::from(net) * 10i128.pow(MAX_DECIMALS - decimals);
        self.curve.add(net as f64 / f64::from(10u32.pow(decimals)));
        if let (Some(net), Some(big_blind @ Chips(1..))) = (played.net, played.big_blind) {
            let result = net as f64 / big_blind.as_f64();
            let surprise = result - self.mean;
            self.rated += 1;
            self.mean += surprise / self.rated as f64;
            self.deviation += surprise * (result - self.mean);
        }
        self.voluntary += u64::from(played.voluntary);
        self.raised_preflop += u64::from(played.raised_preflop);
        self.postflop_bets += u64::from(played.postflop_bets);
        self.postflop_calls += u64::from(played.postflop_calls);
        self.flops += u64::from(played.saw_flop || played.showdown);
        self.showdowns += u64::from(played.showdown);
        self.showdowns_won += u64::from(played.showdown && net > 0);
    }

    fn figures<'a>(&'a self, name: &'a str, decimals: u32) -> PlayerStats<'a> {
        let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let rated = self.rated as f64;
        let rate = 100.0 * self.mean;
        let std_error =
            (self.rated > 1).then(|| 100.0 * (self.deviation / (rated - 1.0) / rated).sqrt());
        let margin = std_error.map(|error| error * student_t(self.rated - 1));
        PlayerStats {
            name,
            hands: self.hands,
            net: self.net / 10i128.pow(MAX_DECIMALS - decimals),
            bb_per_100: (self.rated > 0).then_some(rate),
            std_error,
            interval: margin.map(|margin| [rate - margin, rate + margin]),
            vpip: 100.0 * self.voluntary as f64 / self.hands as f64,
            pfr: 100.0 * self.raised_preflop as f64 / self.hands as f64,
            aggression: ratio(self.postflop_bets, self.postflop_calls),
            showdowns: self.showdowns,
            showdowns_won: self.showdowns_won,
            went_to_showdown: ratio(100 * self.showdowns, self.flops),
            curve: &self.curve,
        }
    }
}

/// How many standard errors either way hold 95%: Student's t, by its series in 1/`freedom`.
fn student_t(freedom: u64) -> f64 {
    match freedom {
        1 => 12.706,
        2 => 4.303,
        _ => [1.588, 2.556, 2.822, 2.372, 1.960]
            .into_iter()
            .fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}
