//! Reads one hand's fields.

use std::fmt::Display;

use itertools::chain;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::extras::{self, Extras};
use crate::game::{Amount, Chips, MAX_CHIPS, MAX_DECIMALS, MAX_SEATS, Seat, Setup};
use crate::history::Currency;
use crate::history::model;
use crate::text::{printable, quote};

/// The optional fields that are kept as they are.
const KEPT: [&str; 18] = [
    "hand",
    "time",
    "time_zone",
    "time_zone_abbreviation",
    "day",
    "month",
    "year",
    "table",
    "event",
    "venue",
    "url",
    "author",
    "address",
    "city",
    "region",
    "postal_code",
    "country",
    "level",
];

/// What `inf` stands for: a stack that covers every bet.
const UNKNOWN_STACK: Chips = Chips(10u64.pow(15));

type Value<'a> = Spanned<DeValue<'a>>;

/// What is wrong with a hand's text, and the byte at which it lies.
#[derive(Debug)]
pub struct FieldError {
    pub at: Option<usize>,
    pub cause: String,
}

impl FieldError {
    pub fn general(cause: impl Display) -> FieldError {
        let cause = cause.to_string();
        FieldError { at: None, cause }
    }
}

pub fn fault(value: &Value, cause: impl Display) -> FieldError {
    FieldError {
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
    fn read(key: &'static str, source: &'a Value<'a>) -> Result<Number<'a>, FieldError> {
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

    fn chips(&self, decimals: u32) -> Result<Chips, FieldError> {
        let refuse = |cause: &dyn Display| fault(self.source, format!("{}: {cause}", self.key));
        let amount = Amount::new(self.value)
            .ok_or_else(|| refuse(&"an amount must be finite, and not negative"))?;
        amount.chips(decimals).map_err(|error| refuse(&error))
    }
}

pub struct Fields<'a>(pub &'a DeTable<'a>);

impl<'a> Fields<'a> {
    pub fn required(&self, key: &str) -> Result<&'a Value<'a>, FieldError> {
        let missing = || FieldError::general(format!("not a PHH hand: the field {key} is missing"));
        self.0.get(key).ok_or_else(missing)
    }

    /// A list; of one entry a player, if their number is given.
    pub fn list(&self, key: &str, players: Option<usize>) -> Result<&'a [Value<'a>], FieldError> {
        let value = self.required(key)?;
        match (value.get_ref().as_array(), players) {
            (None, _) => Err(fault(value, format!("{key}: expected a list"))),
            (Some(list), Some(players)) if list.len() != players => {
                let cause = format!("{key}: {} entries for {players} players", list.len());
                Err(fault(value, cause))
            }
            (Some(list), _) => Ok(list),
        }
    }

    fn numbers(
        &self,
        key: &'static str,
        players: Option<usize>,
    ) -> Result<Vec<Number<'a>>, FieldError> {
        let list = self.list(key, players)?.iter();
        list.map(|value| Number::read(key, value)).collect()
    }

    pub fn check_variant(&self) -> Result<(), FieldError> {
        let value = self.required("variant")?;
        let variant = text("variant", value)?;
        if variant == "NT" {
            return Ok(());
        }
        let cause = format!(
            "variant {} is not no-limit Texas hold'em (NT)",
            quote(variant)
        );
        Err(fault(value, cause))
    }

    pub fn players(&self, count: usize) -> Result<Vec<String>, FieldError> {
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

    pub fn kept(&self) -> model::Fields {
        let mut kept = model::Fields::default();
        for key in KEPT {
            match self.0.get(key).map(Spanned::get_ref) {
                Some(DeValue::String(text)) => kept.push(key, text),
                Some(DeValue::Integer(number)) => kept.push(key, number.as_str()),
                Some(DeValue::Datetime(time)) => kept.push(key, time),
                _ => {}
            }
        }
        kept
    }

    pub fn currency(&self) -> Result<Currency, FieldError> {
        let Some(value) = self.0.get("currency").or(self.0.get("currency_symbol")) else {
            return Ok(Currency::Unstated);
        };
        Currency::named(text("currency", value)?.trim())
            .ok_or_else(|| fault(value, "currency: expected a code such as USD"))
    }

    /// What railbird added when it wrote the hand, if it did.
    pub fn extras(&self) -> Result<Option<Extras>, FieldError> {
        let Some(value) = self.0.get(extras::KEY) else {
            return Ok(None);
        };
        let refuse =
            |cause: &str| fault(value, format!("{}: {:.120}", extras::KEY, printable(cause)));
        if integer(value.get_ref().get("version")) != Some(&extras::VERSION.to_string()) {
            let cause = "this railbird reads only version 1; upgrade railbird";
            return Err(refuse(cause));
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

    /// The `finishing_stacks`, if they are given and are whole numbers of chips.
    pub fn finishing_stacks(&self, decimals: u32) -> Option<Vec<Chips>> {
        let players = self.list("starting_stacks", None).ok()?.len();
        let stacks = self.numbers("finishing_stacks", Some(players)).ok()?;
        stacks.iter().map(|it| it.chips(decimals).ok()).collect()
    }

    /// The table before the hand, with the decimals of its amounts, which are at least `decimals`.
    pub fn setup(&self, decimals: u32) -> Result<(Setup, u32), FieldError> {
        let stacks = self.numbers("starting_stacks", None)?;
        let players = stacks.len();
        if !(2..=MAX_SEATS).contains(&players) {
            let cause = format!("a table has 2 to {MAX_SEATS} players, not {players}");
            return Err(fault(self.required("starting_stacks")?, cause));
        }
        let antes = self.numbers("antes", Some(players))?;
        let blinds = self.numbers("blinds_or_straddles", Some(players))?;
        let min_bet = Number::read("min_bet", self.required("min_bet")?)?;
        // A rake may be finer than any bet. The halves of a split chip are not, and they add up.
        let mut after = (self.numbers("finishing_stacks", Some(players))).unwrap_or_default();
        let sum = |stacks: &[Number]| stacks.iter().map(|it| it.value).sum::<f64>();
        if sum(&after) > sum(&stacks) - 0.005 {
            after.clear();
        }
        let numbers = chain!(&stacks, &antes, &blinds, &after, [&min_bet]);
        let decimals = numbers.map(Number::decimals).fold(decimals, u32::max);

        let trim_antes = match self.0.get("ante_trimming_status") {
            Some(value) => (value.get_ref().as_bool())
                .ok_or_else(|| fault(value, "ante_trimming_status: expected true or false"))?,
            None => false,
        };
        let mut setup = Setup {
            button: Seat(players as u8 - 1),
            min_bet: min_bet.chips(decimals)?,
            trim_antes,
            ..Setup::default()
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

/// The digits of a `value` that is a whole number.
pub fn integer<'a>(value: Option<&'a Value>) -> Option<&'a str> {
    Some(value?.get_ref().as_integer()?.as_str())
}

pub fn text<'a>(key: &str, value: &'a Value) -> Result<&'a str, FieldError> {
    let text = value.get_ref().as_str();
    text.ok_or_else(|| fault(value, format!("{key}: expected text in quotes")))
}
