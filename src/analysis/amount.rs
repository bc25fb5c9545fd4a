//! An amount as a person types it: chips, big blinds or money.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::game::phh::MAX_DECIMALS;
use crate::text::quote;

/// From 0 to 10¹², in whatever unit the person has in mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Amount(pub(super) f64);

impl Amount {
    const MAX: f64 = 1e12;

    pub(super) fn is_whole(self) -> bool {
        self.0.fract() == 0.
    }

    /// The decimals that it takes to write as money: none, or from 2 to [`MAX_DECIMALS`].
    pub(super) fn decimals(self) -> u32 {
        let text = self.0.to_string();
        text.split_once('.').map_or(0, |(_, digits)| {
            (digits.len() as u32).clamp(2, MAX_DECIMALS)
        })
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Amount, String> {
        // A comma is a decimal mark to some and a thousands mark to others, so neither is guessed.
        let digits = text.trim().trim_matches(['$', '€', '£', ' ']);
        let plain = digits.chars().all(|c| c.is_ascii_digit() || c == '.');
        match digits.parse() {
            Ok(amount) if plain && amount <= Self::MAX => Ok(Amount(amount)),
            _ => Err(format!(
                "{} is not an amount; write one such as 1200 or 7.5",
                quote(text)
            )),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_whole() {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
