//! Counts the hero's hands in a journal, or in the output of `play --json`.

use std::collections::BTreeMap;
use std::io::BufRead;

use super::played::Played;
use super::tally::Tally;
use crate::game::ActionKind;
use crate::history::journal::{self, Entry, JournalLine, table_name};
use crate::history::{Covered, Currency, Outcome, fingerprint};
use crate::store::Lines;
use crate::text::quote;

/// One run of the bot at one table; a file may hold several. It is counted once it is whole, since only then is
/// it known to be neither a dry run nor a copy.
#[derive(Debug, Default)]
struct Run {
    table: Option<u32>,
    table_name: String,
    name: Option<String>,
    decimals: u32,
    dry: bool,
    unconfirmed: u64,
    /// For each event, the fingerprint of it and all before it.
    trail: Vec<u64>,
    hands: Vec<LoggedHand>,
    /// The hands and the net that its summary states.
    summary: Option<(u64, i64)>,
}

#[derive(Debug)]
struct LoggedHand {
    number: u64,
    /// The places of its first and last events in the run.
    first: usize,
    last: usize,
    played: Played,
}

impl Run {
    /// The record of hand `number`, which the next event is about.
    fn hand(&mut self, number: u64) -> &mut Played {
        let at = self.trail.len();
        let is_open = |hand: &mut LoggedHand| hand.number == number && hand.played.net.is_none();
        let (first, played) = (self.hands.pop_if(is_open))
            .map_or((at, Played::default()), |hand| (hand.first, hand.played));
        let hand = LoggedHand {
            number,
            first,
            last: at,
            played,
        };
        &mut self.hands.push_mut(hand).played
    }

    fn take(&mut self, entry: Entry, text: &str) {
        match entry {
            Entry::Start(start) => {
                (self.decimals, self.dry) = (start.decimals, start.dry_run);
                self.table_name = table_name(&start.profile, self.table);
                let is_named = !start.strategy.is_empty() && !start.profile.is_empty();
                self.name = is_named.then(|| start.player());
            }
            Entry::Decision(decided) => {
                self.dry |= decided.dry_run;
                self.unconfirmed += u64::from(decided.unconfirmed);
                let played = self.hand(decided.hand);
                let kind = match decided.action {
                    ActionKind::AllIn if Some(decided.amount) <= decided.to_call => {
                        ActionKind::Call
                    }
                    ActionKind::AllIn => ActionKind::Raise,
                    kind => kind,
                };
                if let Some(street) = decided.street {
                    played.act(street, kind);
                }
            }
            Entry::Hand(result) => {
                let played = self.hand(result.hand);
                (played.net, played.big_blind) = (Some(result.net), result.big_blind);
                played.showdown = result.showdown;
            }
            // No run has more hands than a `u32` counts, so sums of them cannot overflow.
            Entry::Summary(summary) => {
                self.summary = Some((summary.hands.min(u32::MAX.into()), summary.net))
            }
            Entry::Notice { .. } => return,
        }
        self.trail.push(fingerprint((self.trail.last(), text)));
    }

    /// Adds to `tally` what no earlier file had of this run.
    fn count(&self, tally: &mut Tally, covered: &Covered, notice: &mut impl FnMut(Outcome)) {
        let name = self.name.as_deref().unwrap_or("hero");
        if self.dry {
            let name = quote(name);
            let warning = format!("a dry run of {name} is left out, as it only watched");
            return notice(Outcome::Warning(warning));
        }
        let known = tally.runs.events_counted(&self.trail);
        let (mut repeated, mut net) = (0, 0);
        for hand in &self.hands {
            match covered.get(&(self.table_name.clone(), hand.number)) {
                _ if hand.first < known => repeated += 1,
                // The journal goes by the stack on the screen, and has the last word on the net.
                Some(&counted) => {
                    let missed = i128::from(hand.played.net.unwrap_or(0)) - i128::from(counted);
                    tally.add_unlogged(name, 0, missed, self.decimals);
                }
                None => {
                    let players = [(name, hand.played.clone())];
                    tally.add("", Currency::Unstated, self.decimals, players)
                }
            }
            // A hand that an earlier copy cut short was counted with no net; the summary has it.
            if hand.first >= known || hand.last < known {
                net += i128::from(hand.played.net.unwrap_or(0));
            }
        }
        if let Some((stated_hands, stated_net)) = self.summary {
            let unlogged = stated_hands.saturating_sub(self.hands.len() as u64);
            if known < self.trail.len() {
                tally.add_unlogged(name, unlogged, i128::from(stated_net) - net, self.decimals);
            } else {
                repeated += unlogged;
            }
        }
        if repeated > 0 {
            notice(Outcome::repeated(repeated));
        } else if self.unconfirmed > 0 {
            notice(Outcome::Warning(format!(
                "unconfirmed actions, which the table may not have taken, count as played: {}",
                self.unconfirmed
            )));
        }
    }
}

pub(super) fn read(
    tally: &mut Tally,
    lines: Lines<impl BufRead>,
    covered: &Covered,
    mut notice: impl FnMut(Outcome),
) {
    let mut runs: Vec<Run> = Vec::new();
    // The place of each table's latest run.
    let mut latest: BTreeMap<Option<u32>, usize> = BTreeMap::new();
    journal::read(lines, &mut notice, |JournalLine { entry, table }, text| {
        let is_over = (latest.get(&table)).is_none_or(|&at| runs[at].summary.is_some());
        if is_over || matches!(entry, Entry::Start(_)) {
            latest.insert(table, runs.len());
            runs.push_mut(Run::default()).table = table;
        }
        runs[latest[&table]].take(entry, text);
    });
    // Runs of one file that are alike all count: a seed can be played twice.
    (runs.iter()).for_each(|run| run.count(tally, covered, &mut notice));
    runs.iter().for_each(|run| tally.runs.add_run(&run.trail));
}
