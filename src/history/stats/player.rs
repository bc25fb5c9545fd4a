//! One player's sums, and the figures that they come to.

use serde::Serialize;

use super::curve::{Curve, Results, TimedResult, Winnings};
use super::detail::{Detail, Group, Grouping};
use super::equilibrium;
use super::played::Played;
use super::style::{Habit, Rate, Style};
use crate::game::{Chips, MAX_DECIMALS, Unit};
use crate::history::Currency;

#[derive(Debug, Default)]
pub(super) struct Sums {
    pub hands: u64,
    /// In millionths, so that hands with different decimals add up exactly.
    pub net: i128,
    showdown_net: i128,
    /// In whole units of money, and in big blinds.
    luck: f64,
    luck_in_blinds: f64,
    /// The count, mean and summed squared deviation of results in big blinds (Welford's method).
    rated: u64,
    mean: f64,
    deviation: f64,
    /// The hands in which it is known how many were dealt in, and the sum of those numbers.
    tables: (u64, u64),
    /// Of the hands with a choice before the flop.
    voluntary: Rate,
    raised_preflop: Rate,
    postflop_bets: u32,
    postflop_calls: u32,
    /// Of the flops seen, and of those showdowns.
    showdowns: Rate,
    showdowns_won: Rate,
    pub is_hero: bool,
    style: Style,
    results: Results,
    detail: Option<Box<Detail>>,
}

/// One player's figures in one currency. Shares are in percent; one with nothing to rest on is `None`.
#[derive(Debug, Clone, Serialize)]
pub struct PlayerStats<'a> {
    /// As the history has it. Where another site has a player of that name, the site follows in brackets.
    pub name: &'a str,
    #[serde(skip)]
    bare_name: &'a str,
    /// Hands dealt to the player.
    pub hands: u64,
    /// Won less lost, in units of the last of `decimals`.
    pub net: i128,
    pub currency: Currency,
    /// The most decimals that any hand in that currency had.
    pub decimals: u32,
    /// Whether any of the histories is the player's own.
    pub hero: bool,
    /// The net with all-in luck removed.
    pub adjusted_net: i128,
    /// The net of the hands that went to a showdown.
    pub showdown_net: i128,
    pub no_showdown_net: i128,
    pub bb_per_100: Option<f64>,
    /// The same with all-in luck removed.
    pub adjusted_bb_per_100: Option<f64>,
    /// The standard error of `bb_per_100`.
    pub std_error: Option<f64>,
    /// Its 95% confidence interval.
    pub interval: Option<[f64; 2]>,
    /// Hands with a call or a raise before the flop, of those with a choice there.
    pub vpip: Option<f64>,
    /// Hands with a raise before the flop.
    pub pfr: Option<f64>,
    /// Bets and raises for each call, from the flop on.
    pub aggression: Option<f64>,
    /// Hands that the player took to a showdown.
    pub showdowns: u32,
    /// Showdowns that ended in a gain.
    pub showdowns_won: u32,
    /// Flops seen that led to a showdown.
    pub went_to_showdown: Option<f64>,
    pub style: Style,
    #[serde(skip)]
    sums: &'a Sums,
}

#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub key: &'static str,
    pub description: &'static str,
    pub rate: Rate,
}

impl Sums {
    pub fn add(&mut self, played: &Played, decimals: u32, time: u32) {
        let net = played.net.unwrap_or(0);
        let millionths = i128::from(net) * 10i128.pow(MAX_DECIMALS - decimals);
        let one = Unit(decimals).scale();
        self.hands += 1;
        self.style.add(&played.style);
        self.net += millionths;
        self.showdown_net += if played.showdown { millionths } else { 0 };
        self.luck += played.luck / one;
        let won = (net as f64 / one) as f32;
        self.results.push(TimedResult {
            time,
            hands: 1,
            net: won,
            luck: (played.luck / one) as f32,
            showdown_net: if played.showdown { won } else { 0.0 },
        });
        if let (Some(net), Some(big_blind @ Chips(1..))) = (played.net, played.big_blind) {
            let result = net as f64 / big_blind.as_f64();
            let surprise = result - self.mean;
            self.rated += 1;
            self.mean += surprise / self.rated as f64;
            self.deviation += surprise * (result - self.mean);
            self.luck_in_blinds += played.luck / big_blind.as_f64();
        }
        self.tables.0 += u64::from(played.players > 0);
        self.tables.1 += u64::from(played.players);
        self.is_hero |= played.is_hero;
        if !played.had_no_choice {
            self.voluntary.count(played.voluntary);
            self.raised_preflop.count(played.raised_preflop);
        }
        self.postflop_bets += played.postflop_bets;
        self.postflop_calls += played.postflop_calls;
        if played.saw_flop || played.showdown {
            self.showdowns.count(played.showdown);
        }
        if played.showdown {
            self.showdowns_won.count(net > 0);
        }
        if !played.groups.is_empty() {
            self.detail.get_or_insert_default().add(played, decimals);
        }
    }

    /// Adds hands of which nothing is known but that the player had no part in them by choice.
    pub fn add_unplayed(&mut self, hands: u64) {
        self.hands += hands;
        for rate in [&mut self.voluntary, &mut self.raised_preflop] {
            rate.chances = (rate.chances).saturating_add(hands.try_into().unwrap_or(u32::MAX));
        }
    }

    pub fn figures<'a>(
        &'a self,
        name: &'a str,
        currency: Currency,
        decimals: u32,
    ) -> PlayerStats<'a> {
        let (bets, calls) = (self.postflop_bets, self.postflop_calls);
        let rated = self.rated as f64;
        let rate = 100.0 * self.mean;
        let std_error =
            (self.rated > 1).then(|| 100.0 * (self.deviation / (rated - 1.0) / rated).sqrt());
        let margin = std_error.map(|error| error * student_t(self.rated - 1));
        let [net, showdown_net] =
            [self.net, self.showdown_net].map(|it| it / 10i128.pow(MAX_DECIMALS - decimals));
        PlayerStats {
            name,
            bare_name: name,
            hands: self.hands,
            net,
            currency,
            decimals,
            hero: self.is_hero,
            adjusted_net: net - (self.luck * Unit(decimals).scale()).round() as i128,
            showdown_net,
            no_showdown_net: net - showdown_net,
            bb_per_100: (self.rated > 0).then_some(rate),
            adjusted_bb_per_100: (self.rated > 0)
                .then(|| rate - 100.0 * self.luck_in_blinds / rated),
            std_error,
            interval: margin.map(|margin| [rate - margin, rate + margin]),
            vpip: self.voluntary.percent(),
            pfr: self.raised_preflop.percent(),
            aggression: (calls > 0).then(|| f64::from(bets) / f64::from(calls)),
            showdowns: self.showdowns.times,
            showdowns_won: self.showdowns_won.times,
            went_to_showdown: self.showdowns.percent(),
            style: self.style,
            sums: self,
        }
    }
}

impl<'a> PlayerStats<'a> {
    /// Whether this is the player's name, with the site or without, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        [self.name, self.bare_name]
            .map(str::to_lowercase)
            .contains(&name.to_lowercase())
    }

    /// A part of the winnings, hand by hand in the order of time, in whole units of money.
    pub fn curve(&self, part: Winnings) -> Curve {
        self.sums.results.curve(part)
    }

    /// What is kept of a hero, of a player who was asked for, and of all where every card is known.
    pub fn detail(&self) -> Option<&'a Detail> {
        self.sums.detail.as_deref()
    }

    /// The results `by` group, if the player has [`PlayerStats::detail`].
    pub fn groups(&self, by: Grouping) -> Vec<Group> {
        self.detail()
            .map_or(Vec::new(), |detail| detail.groups(by, self.decimals))
    }

    /// Every figure of the style, each with its chances.
    pub fn figures(&self) -> Vec<Figure> {
        let sums = self.sums;
        let general = [
            ("vpip", "Play a hand (VPIP)", sums.voluntary),
            ("pfr", "Raise preflop (PFR)", sums.raised_preflop),
            ("went_to_showdown", "Go to showdown", sums.showdowns),
            ("won_at_showdown", "Win at showdown", sums.showdowns_won),
        ];
        let habits = (Habit::ALL.iter().zip(self.style.0)).map(|(it, rate)| (it.1, it.3, rate));
        let all = general.into_iter().chain(habits);
        all.map(|(key, description, rate)| Figure {
            key,
            description,
            rate,
        })
        .collect()
    }

    /// The size of table at which the equilibrium's style is a fair match for the player's.
    pub fn reference_seats(&self) -> Option<usize> {
        let (hands, players) = self.sums.tables;
        (hands > 0).then(|| equilibrium::nearest_seats(players as f64 / hands as f64))
    }

    /// The equilibrium's figure with this `key`, at that size of table.
    pub fn reference(&self, key: &str) -> Option<f64> {
        equilibrium::percent(self.reference_seats()?, key)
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
