//! Counts the hero's hands in a journal, or in the output of `play --json`.

use std::io::BufRead;

use serde::Deserialize;

use super::tally::Played;
use super::{Outcome, Tally};
use crate::autoplay::journal::VERSION;
use crate::game::phh::MAX_DECIMALS;
use crate::game::{ActionKind, Chips, Street};
use crate::store::Lines;
use crate::text::printable;

/// Only the keys that count here, so that a log which a script has trimmed or added to still reads.
#[derive(Debug, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line {
    Start {
        version: u64,
        profile: Option<String>,
        strategy: Option<String>,
        #[serde(default)]
        decimals: u32,
    },
    Decision {
        hand: u64,
        street: Option<Street>,
        action: ActionKind,
        amount: Option<Chips>,
        to_call: Option<Chips>,
        #[serde(default)]
        dry_run: bool,
    },
    Hand {
        hand: u64,
        net: i64,
        big_blind: Option<Chips>,
        #[serde(default)]
        showdown: bool,
    },
    Summary {
        hands: u32,
        net: i64,
    },
    #[serde(other)]
    Other,
}

/// One run of the bot; a file may hold several.
#[derive(Debug, Default)]
struct Run {
    name: Option<String>,
    decimals: u32,
    /// The hand under way, by its number.
    open: Option<(u64, Played)>,
    hands: u32,
    net: i128,
}

impl Run {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("hero")
    }

    /// The record of hand `number`. Any other that was open is over.
    fn hand(&mut self, number: u64, tally: &mut Tally) -> &mut Played {
        if self.open.is_some_and(|(open, _)| open != number) {
            self.close_hand(tally);
        }
        &mut self.open.get_or_insert((number, Played::default())).1
    }

    fn close_hand(&mut self, tally: &mut Tally) {
        if let Some((_, played)) = self.open.take() {
            self.hands = self.hands.saturating_add(1);
            self.net += i128::from(played.net.unwrap_or(0));
            tally.add(self.decimals, [(self.name(), played)]);
        }
    }

    fn take(&mut self, line: Line, tally: &mut Tally) {
        match line {
            Line::Start {
                profile,
                strategy,
                decimals,
                ..
            } => {
                self.close_hand(tally);
                *self = Run::default();
                self.decimals = decimals;
                self.name = strategy.zip(profile).map(|(s, p)| format!("{s} at {p}"));
            }
            Line::Decision {
                hand,
                street,
                action,
                amount,
                to_call,
                dry_run,
            } => {
                let played = self.hand(hand, tally);
                let only_calls = amount.zip(to_call).is_some_and(|(put, due)| put <= due);
                let kind = match action {
                    ActionKind::AllIn if only_calls => ActionKind::Call,
                    ActionKind::AllIn => ActionKind::Raise,
                    kind => kind,
                };
                if let Some(street) = street.filter(|_| !dry_run) {
                    played.act(street, kind);
                }
            }
            Line::Hand {
                hand,
                net,
                big_blind,
                showdown,
            } => {
                let played = self.hand(hand, tally);
                (played.net, played.big_blind, played.showdown) = (Some(net), big_blind, showdown);
                self.close_hand(tally);
            }
            Line::Summary { hands, net } => {
                self.close_hand(tally);
                let unlogged = hands.saturating_sub(self.hands);
                tally.add_unlogged(
                    self.name(),
                    unlogged,
                    i128::from(net) - self.net,
                    self.decimals,
                );
                *self = Run::default();
            }
            Line::Other => {}
        }
    }
}

/// Whether `line` is from the standard error of `play`, which `2>&1` mixes into its events.
pub(super) fn is_message(line: &str) -> bool {
    ["journal: ", "warning: ", "error: "]
        .iter()
        .any(|start| line.starts_with(start))
}

pub(super) fn read(
    tally: &mut Tally,
    mut lines: Lines<impl BufRead>,
    mut notice: impl FnMut(Outcome),
) {
    let mut run = Run::default();
    // A line that stops short is a fault only if another follows it.
    let mut cut_line = None;
    loop {
        let text = match lines.next_line() {
            Ok(Some(text)) => text,
            Ok(None) => break,
            Err(error) => {
                notice(Outcome::error(error));
                break;
            }
        };
        // After a power cut, a file system may leave zeros where the end was.
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
        if text.is_empty() || is_message(text) {
            continue;
        }
        if let Some(number) = cut_line.take() {
            notice(Outcome::Error(format!(
                "line {number}: the event is cut short"
            )));
        }
        let number = lines.number();
        match serde_json::from_str(text) {
            Ok(Line::Start { version, .. }) if version > u64::from(VERSION) => {
                notice(Outcome::Error(format!(
                    "line {number}: the log is version {version}, and this railbird reads up to version {VERSION}; upgrade railbird"
                )));
                break;
            }
            Ok(Line::Start { decimals, .. }) if decimals > MAX_DECIMALS => {
                notice(Outcome::Error(format!(
                    "line {number}: amounts have at most {MAX_DECIMALS} decimals"
                )));
                break;
            }
            Ok(line) => {
                run.take(line, tally);
                notice(Outcome::Counted);
            }
            Err(error) if error.is_eof() => cut_line = Some(number),
            Err(error) => {
                let cause = printable(&error.to_string());
                let cause = cause.split(" at line ").next().unwrap_or(&cause);
                notice(Outcome::Error(format!(
                    "line {number}: not an event of play: {cause:.80}"
                )));
            }
        }
    }
    run.close_hand(tally);
    if let Some(number) = cut_line {
        notice(Outcome::Warning(format!(
            "line {number}, the last, is cut short; those before it count"
        )));
    }
}
