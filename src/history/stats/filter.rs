//! Which hands count.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use crate::game::{Amount, MAX_SEATS, Seat, place_name, place_named};
use crate::history::currency::Currency;
use crate::history::{History, time};
use crate::text::quote;

/// A filter as it is typed. Each list is parted by commas, and an empty text lets everything through.
#[derive(Debug, Clone, Default)]
pub struct FilterText {
    /// The first year, month or day.
    pub since: String,
    /// The last.
    pub until: String,
    /// Big blinds, each of which may have its small blind before it, as in `0.05/0.10`.
    pub stakes: String,
    /// Positions.
    pub position: String,
    /// Sizes of table, or spans of them such as `2-6`.
    pub seats: String,
    /// Numbers of players dealt in, or spans of them.
    pub dealt: String,
    /// Codes such as `USD`, or `play`, `tournament` and `chips`.
    pub currency: String,
}

/// What a hand must be like to count. By default, all do.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    since: Option<Date>,
    until: Option<Date>,
    stakes: Vec<Amount>,
    positions: Vec<&'static str>,
    seats: Vec<RangeInclusive<usize>>,
    dealt: Vec<RangeInclusive<usize>>,
    currencies: Vec<Currency>,
}

fn list<T>(
    name: &str,
    text: &str,
    wanted: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>, String> {
    let items = text
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty());
    let read = |item| read(item).ok_or_else(|| format!("{name}: {} is not {wanted}", quote(item)));
    items.map(read).collect()
}

fn sizes(text: &str) -> Option<RangeInclusive<usize>> {
    let text = text.trim_end_matches("max").trim_end_matches('-');
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let (least, most) = (least.parse().ok()?, most.parse().ok()?);
    (2 <= least && least <= most && most <= MAX_SEATS).then_some(least..=most)
}

/// The big blind of `0.05/0.10`, of `0.10`, or of `NL10`, which names a hundred of them.
fn big_blind(text: &str) -> Option<Amount> {
    let lower = text.to_lowercase();
    match lower.strip_prefix("nl").or(lower.strip_suffix("nl")) {
        Some(buy_in) => Amount::new(buy_in.parse::<f64>().ok()? / 100.0),
        None => text.rsplit('/').next()?.parse().ok(),
    }
}

impl FilterText {
    /// The filter, or what is wrong with it.
    pub fn parse(&self) -> Result<Filter, String> {
        let span = |name, text: &str| {
            let wrong = || {
                format!(
                    "{name}: {} is not a date such as 2024-06-30, 2024-06 or 2024",
                    quote(text)
                )
            };
            (!text.is_empty())
                .then(|| time::days(text).ok_or_else(wrong))
                .transpose()
        };
        let size = "a number from 2 to 10, or a span such as 2-6";
        let filter = Filter {
            since: span("since", &self.since)?.map(|span| *span.start()),
            until: span("until", &self.until)?.map(|span| *span.end()),
            stakes: list(
                "stakes",
                &self.stakes,
                "stakes such as 0.05/0.10, 0.10 or NL10",
                big_blind,
            )?,
            positions: list(
                "position",
                &self.position,
                "utg, utg+1 to utg+3, lj, hj, co, btn, sb or bb",
                |name| Some(place_name(place_named(name, MAX_SEATS)??, MAX_SEATS)),
            )?,
            seats: list("seats", &self.seats, size, sizes)?,
            dealt: list("dealt", &self.dealt, size, sizes)?,
            currencies: list(
                "currency",
                &self.currency,
                "a code such as USD, or play, tournament or chips",
                |name| {
                    Currency::named(name)
                        .filter(|it| !matches!(it, Currency::Money(code) if code.len() > 5))
                },
            )?,
        };
        match filter.since.zip(filter.until) {
            Some((since, until)) if since > until => {
                Err(format!("since: {since} is after {until}"))
            }
            _ => Ok(filter),
        }
    }
}

impl Filter {
    /// Whether it lets everything through.
    pub fn is_open(&self) -> bool {
        *self == Filter::default()
    }

    /// Whether the hand counts. One with no date fails any test of its date.
    pub fn admits(&self, history: &History) -> bool {
        let dealt = history.hand.setup().dealt().len();
        let fits = |spans: &[RangeInclusive<usize>], size| {
            spans.is_empty() || spans.iter().any(|it| it.contains(&size))
        };
        self.since
            .is_none_or(|since| history.date().is_some_and(|date| date >= since))
            && self
                .until
                .is_none_or(|until| history.date().is_some_and(|date| date <= until))
            && (self.stakes.is_empty() || self.stakes.contains(&history.stakes()))
            && fits(&self.seats, history.seats.map_or(dealt, usize::from))
            && fits(&self.dealt, dealt)
            && (self.currencies.is_empty() || self.currencies.contains(&history.currency))
    }

    /// Whether the player in `seat` counts.
    pub fn admits_seat(&self, history: &History, seat: Seat) -> bool {
        self.positions.is_empty() || self.positions.contains(&history.position_name(seat))
    }

    /// Whether the hand counts for its hero. One with no hero fails any test of position.
    pub fn admits_hero(&self, history: &History) -> bool {
        let is_placed = history.hero.map(|hero| self.admits_seat(history, hero));
        self.admits(history) && is_placed.unwrap_or(self.positions.is_empty())
    }
}
