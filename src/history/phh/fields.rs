//! Reads one hand's fields, and plays its actions.

use std::fmt::Display;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::action::Entry;
use super::extras::{self, Extras};
use super::fault::Fault;
use super::replay::{Replay, as_in_pokerkit};
use crate::game::{Amount, Chips, Hand, MAX_CHIPS, MAX_DECIMALS, MAX_SEATS, Seat, SeatSet, Setup};
use crate::history::currency::Currency;
use crate::history::model::History;
use crate::text::{printable, quote};

/// The optional fields that say when and where a hand was played.
const OCCASION: [&str; 9] = [
    "hand", "time", "day", "month", "year", "table", "event", "venue", "url",
];

const SHORT_BLIND: &str = "a short blind is taken to lower the amount to call, as in pokerkit; \
    add finishing_stacks if it did not";

/// What `inf` stands for: a stack that covers every bet.
const UNKNOWN_STACK: Chips = Chips(10u64.pow(15));

type Value<'a> = Spanned<DeValue<'a>>;

fn fault(value: &Value, cause: impl Display) -> Fault {
    Fault {
        at: Some(value.span().start),
        cause: cause.to_string(),
    }
}

/// A number in a field, as written.
struct Number<'a> {
    key: &'static str,
    source: &'a Value<'a>,
    value: f64,
}

impl<'a> Number<'a> {
    fn read(key: &'static str, source: &'a Value<'a>) -> Result<Number<'a>, Fault> {
        let value = match source.get_ref() {
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix())
                .map(|n| n as f64)
                .ok(),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        let value = value.ok_or_else(|| fault(source, format!("{key}: expected a number")))?;
        Ok(Number { key, source, value })
    }

    fn decimals(&self) -> u32 {
        Amount::new(self.value.abs()).map_or(0, Amount::decimals)
    }

    fn chips(&self, decimals: u32) -> Result<Chips, Fault> {
        let refuse = |cause: &dyn Display| fault(self.source, format!("{}: {cause}", self.key));
        let amount = Amount::new(self.value)
            .ok_or_else(|| refuse(&"an amount must be finite, and not negative"))?;
        amount.chips(decimals).map_err(|error| refuse(&error))
    }
}

struct Fields<'a>(&'a DeTable<'a>);

impl<'a> Fields<'a> {
    fn required(&self, key: &str) -> Result<&'a Value<'a>, Fault> {
        let missing = || Fault::general(format!("not a PHH hand: the field {key} is missing"));
        self.0.get(key).ok_or_else(missing)
    }

    /// A list; of one entry a player, if their number is given.
    fn list(&self, key: &str, players: Option<usize>) -> Result<&'a [Value<'a>], Fault> {
        let value = self.required(key)?;
        match (value.get_ref().as_array(), players) {
            (None, _) => Err(fault(value, format!("{key}: expected a list"))),
            (Some(list), Some(players)) if list.len() != players => {
                let entries = list.len();
                Err(fault(
                    value,
                    format!("{key}: {entries} entries for {players} players"),
                ))
            }
            (Some(list), _) => Ok(list),
        }
    }

    fn numbers(&self, key: &'static str, players: Option<usize>) -> Result<Vec<Number<'a>>, Fault> {
        let list = self.list(key, players)?.iter();
        list.map(|value| Number::read(key, value)).collect()
    }

    fn check_variant(&self) -> Result<(), Fault> {
        let value = self.required("variant")?;
        match text("variant", value)? {
            "NT" => Ok(()),
            other => Err(fault(
                value,
                format!(
                    "variant {} is not no-limit Texas hold'em (NT)",
                    quote(other)
                ),
            )),
        }
    }

    fn players(&self, count: usize) -> Result<Vec<String>, Fault> {
        let mut players: Vec<String> = Vec::with_capacity(count);
        if self.0.contains_key("players") {
            for name in self.list("players", Some(count))? {
                players.push(text("players", name)?.trim().to_owned());
            }
        }
        players.resize(count, String::new());
        for (number, name) in (1..).zip(&mut players).filter(|(_, name)| name.is_empty()) {
            *name = format!("p{number}");
        }
        Ok(players)
    }

    fn occasion(&self) -> Vec<(&'static str, String)> {
        let entry = |key| {
            let text = match self.0.get(key)?.get_ref() {
                DeValue::String(text) => text.to_string(),
                DeValue::Integer(number) => number.as_str().to_owned(),
                DeValue::Datetime(time) => time.to_string(),
                _ => return None,
            };
            Some((key, text))
        };
        OCCASION.into_iter().filter_map(entry).collect()
    }

    /// What railbird added when it wrote the hand, if it did.
    fn extras(&self) -> Result<Option<Extras>, Fault> {
        let Some(value) = self.0.get(extras::KEY) else {
            return Ok(None);
        };
        let refuse =
            |cause: &str| fault(value, format!("{}: {:.120}", extras::KEY, printable(cause)));
        let version = value
            .get_ref()
            .get("version")
            .and_then(|it| it.get_ref().as_integer());
        if version.is_none_or(|it| it.as_str() != extras::VERSION.to_string()) {
            return Err(refuse(
                "this railbird reads only version 1; upgrade railbird",
            ));
        }
        let extras = Extras::deserialize(ValueDeserializer::from(value.clone()));
        let extras = extras.map_err(|error| refuse(error.message()))?;
        let players = self.list("starting_stacks", None)?.len();
        let fits =
            |won: &Vec<Chips>| won.len() == players && won.iter().all(|&won| won <= MAX_CHIPS);
        let is_sound = extras.decimals <= MAX_DECIMALS
            && extras.won.as_ref().is_none_or(fits)
            && extras.hero.is_none_or(|hero| hero.index() < players);
        is_sound
            .then_some(Some(extras))
            .ok_or_else(|| refuse("it does not fit the hand"))
    }

    /// How far a hand's stacks are from the `finishing_stacks`, if those are given.
    fn distance(&self, hand: &Hand, decimals: u32) -> Option<u64> {
        let recorded = self.numbers("finishing_stacks", Some(hand.stacks().len()));
        let gap = |(recorded, stack): (Number, &Chips)| {
            (recorded.chips(decimals)).map_or(0, |chips| chips.0.abs_diff(stack.0))
        };
        Some(recorded.ok()?.into_iter().zip(hand.stacks()).map(gap).sum())
    }

    /// The table before the hand, with the decimals of its amounts, which are at least `decimals`.
    fn setup(&self, decimals: u32) -> Result<(Setup, u32), Fault> {
        let stacks = self.numbers("starting_stacks", None)?;
        let players = stacks.len();
        if !(2..=MAX_SEATS).contains(&players) {
            let cause = format!("a table has 2 to {MAX_SEATS} players, not {players}");
            return Err(fault(self.required("starting_stacks")?, cause));
        }
        let antes = self.numbers("antes", Some(players))?;
        let blinds = self.numbers("blinds_or_straddles", Some(players))?;
        let min_bet = Number::read("min_bet", self.required("min_bet")?)?;
        let numbers = stacks.iter().chain(&antes).chain(&blinds).chain([&min_bet]);
        let decimals = numbers.map(Number::decimals).fold(decimals, u32::max);

        let trim_antes = match self.0.get("ante_trimming_status") {
            Some(value) => (value.get_ref().as_bool())
                .ok_or_else(|| fault(value, "ante_trimming_status: expected true or false"))?,
            None => false,
        };
        let mut setup = Setup {
            stacks: Default::default(),
            button: Seat(players as u8 - 1),
            antes: Default::default(),
            blinds: Default::default(),
            posts: SeatSet::EMPTY,
            min_bet: min_bet.chips(decimals)?,
            trim_antes,
        };
        for stack in &stacks {
            setup.stacks.push(match stack.value {
                f64::INFINITY => UNKNOWN_STACK,
                _ => stack.chips(decimals)?,
            });
            if setup.stacks.last() == Some(&Chips::ZERO) {
                let cause = "starting_stacks: a player has no chips";
                return Err(fault(stack.source, cause));
            }
        }
        // These two lists begin with the small blind.
        for (seat, (ante, mut blind)) in setup.posting_order().zip(antes.iter().zip(blinds)) {
            // pokerkit writes a newcomer's post as a negative blind.
            if blind.value < 0.0 {
                blind.value = -blind.value;
                setup.posts.insert(seat);
            }
            setup.blinds[seat.index()] = blind.chips(decimals)?;
            setup.antes[seat.index()] = ante.chips(decimals)?;
        }
        Ok((setup, decimals))
    }
}

fn text<'a>(key: &str, value: &'a Value) -> Result<&'a str, Fault> {
    let text = value.get_ref().as_str();
    text.ok_or_else(|| fault(value, format!("{key}: expected text in quotes")))
}

/// Plays the hand that `source` describes as far as it goes. With it comes what to warn of.
pub(super) fn replay(source: &str) -> Result<(History, Vec<Fault>), Fault> {
    let table = DeTable::parse(source).map_err(|error| Fault {
        at: error.span().map(|span| span.start),
        cause: format!("not valid TOML: {:.120}", printable(error.message())),
    })?;
    let fields = Fields(table.get_ref());
    fields.check_variant()?;

    let entries = fields.list("actions", None)?;
    let refuse = |at: usize, cause: &str| {
        let entry = entries[at].get_ref().as_str().unwrap_or_default();
        fault(
            &entries[at],
            format!("action {}, {}: {cause}", at + 1, quote(entry)),
        )
    };
    let mut actions = Vec::with_capacity(entries.len());
    let extras = fields.extras()?;
    let mut decimals = extras.as_ref().map_or(0, |extras| extras.decimals);
    for (at, entry) in entries.iter().enumerate() {
        let action = Entry::parse(text("actions", entry)?).map_err(|cause| refuse(at, cause))?;
        if let Entry::RaiseTo(_, amount) = action {
            decimals = decimals.max(amount.decimals());
        }
        actions.push(action);
    }

    let (setup, decimals) = fields.setup(decimals)?;
    let players = fields.players(setup.stacks.len())?;
    let blinds = setup.posting_order().take(2);
    let big_blind = blinds.map(|seat| setup.blinds[seat.index()]).max();
    let big_blind = big_blind.filter(|&blind| blind > Chips::ZERO && extras.is_none());
    let big_blind = big_blind.unwrap_or(setup.min_bet);
    let play = |setup| {
        let hand = Hand::new(setup).map_err(|error| Fault::general(error.to_string()))?;
        Replay::run(hand, &actions, decimals, extras.is_none())
            .map_err(|(at, cause)| refuse(at, &cause))
    };
    let mut warnings = Vec::new();
    let by_pokerkit = as_in_pokerkit(&setup).filter(|_| extras.is_none());
    let by_pokerkit = by_pokerkit.map(play).and_then(Result::ok);
    let mut replay = match (by_pokerkit, play(setup)) {
        (None, usual) => usual?,
        (Some(other), Err(_)) => other,
        (Some(other), Ok(usual)) => {
            let misfit = |replay: &Replay| {
                let distance = fields.distance(&replay.hand, decimals);
                (
                    replay.unfinished.is_some(),
                    distance,
                    replay.tolerated.len(),
                )
            };
            if misfit(&usual) == misfit(&other) && usual.hand.stacks() != other.hand.stacks() {
                warnings.push(Fault::general(SHORT_BLIND.into()));
            }
            std::cmp::min_by_key(other, usual, misfit)
        }
    };
    warnings.extend(replay.tolerated.iter().map(|(at, why)| refuse(*at, why)));
    let extras = extras.unwrap_or_default();
    if let Some(won) = &extras.won {
        if extras.decimals != decimals {
            return Err(Fault::general(
                "the amounts are finer than the winnings".into(),
            ));
        }
        let won = std::array::from_fn(|seat| won.get(seat).copied().unwrap_or_default());
        if replay.hand.settle(won).is_ok() {
            replay.unfinished = None;
        }
        // The house's own rules are what railbird wrote down.
        warnings.clear();
    }
    if let Some(cause) = &replay.unfinished {
        let last = entries.last().unwrap_or(fields.required("actions")?);
        warnings.push(fault(last, format!("it has no result, as {cause}")));
    }
    let field = |key| fields.0.get(key).map(Spanned::get_ref);
    let currency = (extras.chips.as_deref()).or_else(|| field("currency")?.as_str());
    let seats = field("seat_count").and_then(DeValue::as_integer);
    let history = History {
        big_blind,
        decimals,
        currency: currency.and_then(Currency::named).unwrap_or_default(),
        seats: seats.and_then(|seats| seats.as_str().parse().ok()),
        occasion: fields.occasion(),
        hero: extras.hero,
        rake: extras.rake.unwrap_or(0),
        thoughts: extras.thoughts,
        drilled: extras.drilled,
        ..History::new(replay.hand, players)
    };
    Ok((history, warnings))
}
