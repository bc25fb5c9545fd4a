//! One player's results by position, starting hand, stakes and day.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::played::{GroupKeys, Played};
use crate::game::{Amount, MAX_DECIMALS, Position};

/// What results are grouped by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Grouping {
    Position,
    Hand,
    Stakes,
    Day,
}

impl Grouping {
    /// What heads the column of its groups.
    pub fn heading(self) -> &'static str {
        ["Position", "Hand", "Big blind", "Day"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Sums {
    hands: u64,
    /// In millionths.
    net: i128,
    blinds: f64,
    luck_in_blinds: f64,
    /// The hands with a choice before the flop.
    chances: u64,
    voluntary: u64,
    raised: u64,
}

/// The results of some of a player's hands.
#[derive(Debug, Clone, Serialize)]
pub struct Group {
    /// What the hands have in common: `BTN`, `AKs`, a big blind or a day.
    pub name: String,
    /// How many there are.
    pub hands: u64,
    /// Won less lost, in the smallest unit.
    pub net: i128,
    /// The same in big blinds.
    pub net_bb: f64,
    /// Big blinds won in a hundred hands.
    pub bb_per_100: f64,
    /// The same with all-in luck removed.
    pub adjusted_bb_per_100: f64,
    /// Percent of hands with a call or raise before the flop.
    pub vpip: Option<f64>,
    /// Percent of hands with a raise before the flop.
    pub pfr: Option<f64>,
}

/// What is kept only for the players who are studied.
#[derive(Debug, Default)]
pub struct Detail {
    /// In the order of play, in which the lojack is the last of the early seats.
    positions: BTreeMap<(Position, bool, &'static str), Sums>,
    /// By the index of the class.
    hands: BTreeMap<usize, Sums>,
    stakes: BTreeMap<Amount, Sums>,
    days: BTreeMap<Date, Sums>,
}

impl Detail {
    pub(super) fn add(&mut self, played: &Played, decimals: u32) {
        let net = played.net.unwrap_or(0);
        let (
            Some(GroupKeys {
                position: (position, name),
                class,
                stakes,
                date,
            }),
            Some(big_blind),
        ) = (played.keys, played.big_blind)
        else {
            return;
        };
        let groups = [
            Some(
                self.positions
                    .entry((position, name == "LJ", name))
                    .or_default(),
            ),
            class.map(|class| self.hands.entry(class.index()).or_default()),
            Some(self.stakes.entry(stakes).or_default()),
            date.map(|date| self.days.entry(date).or_default()),
        ];
        for sums in groups.into_iter().flatten() {
            sums.hands += 1;
            sums.net += i128::from(net) * 10i128.pow(MAX_DECIMALS - decimals);
            sums.blinds += net as f64 / big_blind.as_f64();
            sums.luck_in_blinds += played.luck / big_blind.as_f64();
            sums.chances += u64::from(!played.had_no_choice);
            sums.voluntary += u64::from(played.voluntary);
            sums.raised += u64::from(played.raised_preflop);
        }
    }

    /// The groups in their natural order; starting hands from the one that won most big blinds.
    pub(super) fn groups(&self, by: Grouping, decimals: u32) -> Vec<Group> {
        let group = |name: String, sums: &Sums| {
            let percent = |sum: f64| 100.0 * sum / sums.hands as f64;
            let share =
                |times: u64| (sums.chances > 0).then(|| 100.0 * times as f64 / sums.chances as f64);
            Group {
                name,
                hands: sums.hands,
                net: sums.net / 10i128.pow(MAX_DECIMALS - decimals),
                net_bb: sums.blinds,
                bb_per_100: percent(sums.blinds),
                adjusted_bb_per_100: percent(sums.blinds - sums.luck_in_blinds),
                vpip: share(sums.voluntary),
                pfr: share(sums.raised),
            }
        };
        match by {
            Grouping::Position => (self.positions.iter())
                .map(|(&(.., name), sums)| group(name.into(), sums))
                .collect(),
            Grouping::Stakes => (self.stakes.iter())
                .map(|(it, sums)| group(it.to_string(), sums))
                .collect(),
            Grouping::Day => (self.days.iter())
                .map(|(it, sums)| group(it.to_string(), sums))
                .collect(),
            Grouping::Hand => {
                let classes = crate::cards::HandClass::all();
                let dealt = classes
                    .filter_map(|it| Some(group(it.to_string(), self.hands.get(&it.index())?)));
                let mut groups: Vec<Group> = dealt.collect();
                groups.sort_by_key(|group| Reverse((1000.0 * group.net_bb) as i64));
                groups
            }
        }
    }
}
