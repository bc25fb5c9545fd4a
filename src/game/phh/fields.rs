//! Reads one hand's fields, and plays its actions.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::action::Notation;
use super::amount::{Amount, MAX_CHIPS};
use super::{Fault, History};
use crate::game::{Chips, Hand, MAX_SEATS, Next, RuleError, Seat, SeatSet, Setup};
use crate::text::{printable, quote};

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
        let amount = Amount::new(self.value).ok_or("an amount must be finite, and not negative");
        let chips = amount.and_then(|amount| amount.chips(decimals));
        chips.map_err(|cause| fault(self.source, format!("{}: {cause}", self.key)))
    }
}

struct Fields<'a>(&'a DeTable<'a>);

impl<'a> Fields<'a> {
    fn required(&self, key: &str) -> Result<&'a Value<'a>, Fault> {
        self.0.get(key).ok_or_else(|| Fault {
            at: None,
            cause: format!("not a PHH hand: the field {key} is missing"),
        })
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

    /// The table before the hand, with the decimals of its amounts, which are at least `decimals`.
    fn setup(&self, decimals: u32) -> Result<(Setup, u32), Fault> {
        let stacks = self.numbers("starting_stacks", None)?;
        let players = stacks.len();
        if !(2..=MAX_SEATS).contains(&players) {
            let cause = format!("a table has 2 to {MAX_SEATS} players, not {players}");
            return Err(fault(self.required("starting_stacks")?, cause));
        }
        let mut antes = self.numbers("antes", Some(players))?;
        let mut blinds = self.numbers("blinds_or_straddles", Some(players))?;
        let min_bet = Number::read("min_bet", self.required("min_bet")?)?;
        let numbers = stacks.iter().chain(&antes).chain(&blinds).chain([&min_bet]);
        let decimals = numbers.map(Number::decimals).fold(decimals, u32::max);
        // The lists begin with the small blind, who heads-up is the button, and so the last player.
        if players == 2 {
            antes.reverse();
            blinds.reverse();
        }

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
        for (at, (stack, blind)) in stacks.iter().zip(&mut blinds).enumerate() {
            setup.stacks.push(match stack.value {
                // An unknown stack covers every bet.
                f64::INFINITY => Chips(MAX_CHIPS),
                _ => stack.chips(decimals)?,
            });
            if setup.stacks[at] == Chips::ZERO {
                return Err(fault(
                    stack.source,
                    "starting_stacks: a player has no chips",
                ));
            }
            // pokerkit writes a newcomer's post as a negative blind.
            if blind.value < 0.0 {
                blind.value = -blind.value;
                setup.posts.insert(Seat(at as u8));
            }
            setup.blinds[at] = blind.chips(decimals)?;
            setup.antes[at] = antes[at].chips(decimals)?;
        }
        Ok((setup, decimals))
    }
}

fn text<'a>(key: &str, value: &'a Value) -> Result<&'a str, Fault> {
    let text = value.get_ref().as_str();
    text.ok_or_else(|| fault(value, format!("{key}: expected text in quotes")))
}

/// Plays the hand that `source` describes to its end. `finishing_stacks` is never looked at.
pub(super) fn replay(source: &str) -> Result<History, Fault> {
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
    let mut decimals = 0;
    for (at, entry) in entries.iter().enumerate() {
        let action = Notation::parse(text("actions", entry)?).map_err(|cause| refuse(at, cause))?;
        if let Notation::RaiseTo(_, amount) = action {
            decimals = decimals.max(amount.decimals());
        }
        actions.push(action);
    }

    let (setup, decimals) = fields.setup(decimals)?;
    let players = fields.players(setup.stacks.len())?;
    let blinds = setup.posting_order().take(2);
    let big_blind = blinds.map(|seat| setup.blinds[seat.index()]).max();
    let big_blind = big_blind.filter(|&blind| blind > Chips::ZERO);
    let big_blind = big_blind.unwrap_or(setup.min_bet);
    let mut hand = Hand::new(setup).map_err(|error| Fault {
        at: None,
        cause: error.to_string(),
    })?;
    for (at, action) in actions.iter().enumerate() {
        (action.apply(&mut hand, decimals)).map_err(|cause| refuse(at, &cause))?;
    }
    if hand.next() != Next::Over {
        let last = entries.last().unwrap_or(fields.required("actions")?);
        hand.showdown().map_err(|error| match error {
            RuleError::NoCardsKnown => fault(last, error),
            _ => fault(
                last,
                format!("the actions end before the hand does: {error}"),
            ),
        })?;
    }
    Ok(History {
        hand,
        players,
        big_blind,
        decimals,
    })
}
