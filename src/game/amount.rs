//! An amount as a person or a hand history writes it, which may have decimals.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Chips, MAX_CHIPS};
use crate::text::quote;

/// The most decimals that count. Beyond them lies only floating-point noise.
pub const MAX_DECIMALS: u32 = 6;
const ONE: u128 = 10u128.pow(MAX_DECIMALS);

/// An exact amount in the writer's own unit: chips, big blinds or money. It counts millionths.
///
/// Amounts become [`Chips`] once it is known how many decimals the finest of them has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(u128);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum AmountError {
    #[error("{0} is not an amount; write one such as 1200, 7.5 or $1.42")]
    Unreadable(String),
    #[error("the amount is over the limit; amounts go up to {MAX_CHIPS} of the smallest unit")]
    TooLarge,
    #[error("{0} has more decimals than the table's {1}")]
    TooFine(Amount, u32),
}

impl Amount {
    pub const ZERO: Amount = Amount(0);

    /// `None` unless `value` is finite and not negative.
    pub fn new(value: f64) -> Option<Amount> {
        let fraction = (value.fract() * ONE as f64).round() as u128;
        (value.is_finite() && value >= 0.0)
            .then(|| Amount(u128::from(value as u64) * ONE + fraction))
    }

    /// What `chips` come to, if a chip is the last of `decimals`.
    pub fn of_chips(chips: Chips, decimals: u32) -> Amount {
        Amount(u128::from(chips.0) * 10u128.pow(MAX_DECIMALS - decimals))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    pub fn saturating_sub(self, other: Amount) -> Amount {
        Amount(self.0.saturating_sub(other.0))
    }

    /// How many decimals it needs: none, or at least those of a cent.
    pub fn decimals(self) -> u32 {
        let fits = |&decimals: &u32| self.0.is_multiple_of(10u128.pow(MAX_DECIMALS - decimals));
        let mut candidates = [0].into_iter().chain(2..MAX_DECIMALS);
        candidates.find(fits).unwrap_or(MAX_DECIMALS)
    }

    /// The amount in units of the last of `decimals`.
    pub fn chips(self, decimals: u32) -> Result<Chips, AmountError> {
        let unit = 10u128.pow(MAX_DECIMALS - decimals);
        match u64::try_from(self.0 / unit).map(Chips) {
            _ if !self.0.is_multiple_of(unit) => Err(AmountError::TooFine(self, decimals)),
            Ok(chips) if chips <= MAX_CHIPS => Ok(chips),
            _ => Err(AmountError::TooLarge),
        }
    }

    /// Reads `text` for a table that shows `decimals`. A bare whole number counts the smallest unit,
    /// as in JSON, and anything else is as the table shows it: `142`, `1.42` and `$1.42` are equal.
    pub fn at_table(text: &str, decimals: u32) -> Result<Chips, AmountError> {
        let is_bare = text.parse::<u64>().is_ok();
        (text.parse::<Amount>()?).chips(if is_bare { 0 } else { decimals })
    }
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Amount, AmountError> {
        // A comma is a decimal mark to some and a thousands mark to others, so neither is guessed.
        let digits = text.trim().trim_matches(['$', '€', '£', ' ']);
        let is_plain = digits.chars().all(|c| c.is_ascii_digit() || c == '.');
        let amount = match digits.parse::<u64>() {
            Ok(whole) => Some(Amount::of_chips(Chips(whole), 0)),
            Err(_) if is_plain => digits.parse().ok().and_then(Amount::new),
            Err(_) => None,
        };
        let amount = amount.ok_or_else(|| AmountError::Unreadable(quote(text)))?;
        amount.chips(amount.decimals()).map(|_| amount)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:06}", self.0 / ONE, self.0 % ONE);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.chips(0) {
            Ok(whole) => whole.serialize(serializer),
            Err(_) => serializer.serialize_f64(self.as_f64()),
        }
    }
}
