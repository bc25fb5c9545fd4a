//! One player's results by position, starting hand, stakes, day and stack depth.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::played::{DEPTHS, GroupKey, Played};
use super::style::Rate;
use crate::game::MAX_DECIMALS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    Position,
    Hand,
    Stakes,
    Day,
    Depth,
}

impl Grouping {
    pub fn heading(self) -> &'static str {
        ["Position", "Hand", "Big blind", "Day", "Depth"][self as usize]
    }
}

impl GroupKey {
    /// The group's name, if it is one `by` this grouping.
    fn name(self, by: Grouping) -> Option<String> {
        match (self, by) {
            (GroupKey::Position(.., name), Grouping::Position) => Some(name.to_owned()),
            (GroupKey::Hand(class), Grouping::Hand) => Some(class.to_string()),
            (GroupKey::Stakes(big_blind), Grouping::Stakes) => Some(big_blind.to_string()),
            (GroupKey::Day(date), Grouping::Day) => Some(date.to_string()),
            (GroupKey::Depth(band), Grouping::Depth) => Some(match DEPTHS.get(band + 1) {
                Some(next) => format!("{}-{}", DEPTHS[band], next - 1),
                None => format!("{}+", DEPTHS[band]),
            }),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct GroupSums {
    hands: u64,
    /// In millionths.
    net: i128,
    blinds: f64,
    luck_in_blinds: f64,
    /// Of the hands with a choice before the flop.
    voluntary: Rate,
    raised: Rate,
}

/// The results of some of a player's hands.
#[derive(Debug, Clone, Serialize)]
pub struct Group {
    /// What the hands have in common: `BTN`, `AKs`, a big blind, a day or a span of depths.
    pub name: String,
    pub hands: u64,
    /// Won less lost, in the smallest unit.
    pub net: i128,
    /// The same in big blinds.
    pub net_bb: f64,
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
pub struct Detail(BTreeMap<GroupKey, GroupSums>);

impl Detail {
    pub(super) fn add(&mut self, played: &Played, decimals: u32) {
        let (Some(net), Some(big_blind)) = (played.net, played.big_blind) else {
            return;
        };
        for &key in &played.groups {
            let sums = self.0.entry(key).or_default();
            sums.hands += 1;
            sums.net += i128::from(net) * 10i128.pow(MAX_DECIMALS - decimals);
            sums.blinds += net as f64 / big_blind.as_f64();
            sums.luck_in_blinds += played.luck / big_blind.as_f64();
            if !played.had_no_choice {
                sums.voluntary.count(played.voluntary);
                sums.raised.count(played.raised_preflop);
            }
        }
    }

    /// The groups in their natural order; starting hands from the one that won most big blinds.
    pub(super) fn groups(&self, by: Grouping, decimals: u32) -> Vec<Group> {
        let group = |name: String, sums: &GroupSums| {
            let percent = |sum: f64| 100.0 * sum / sums.hands as f64;
            Group {
                name,
                hands: sums.hands,
                net: sums.net / 10i128.pow(MAX_DECIMALS - decimals),
                net_bb: sums.blinds,
                bb_per_100: percent(sums.blinds),
                adjusted_bb_per_100: percent(sums.blinds - sums.luck_in_blinds),
                vpip: sums.voluntary.percent(),
                pfr: sums.raised.percent(),
            }
        };
        let groups = (self.0.iter()).filter_map(|(key, sums)| Some(group(key.name(by)?, sums)));
        let mut groups: Vec<Group> = groups.collect();
        if by == Grouping::Hand {
            groups.sort_by_key(|group| Reverse((1000.0 * group.net_bb) as i64));
        }
        groups
    }
}
