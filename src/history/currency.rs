//! What a hand's amounts are counted in.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

/// The currency that each sign most often stands for.
const SIGNS: [(&str, &str); 12] = [
    ("$", "USD"),
    ("US$", "USD"),
    ("C$", "CAD"),
    ("R$", "BRL"),
    ("A$", "AUD"),
    ("€", "EUR"),
    ("£", "GBP"),
    ("¥", "CNY"),
    ("₹", "INR"),
    ("Rs", "INR"),
    ("₩", "KRW"),
    // The sites that use this sign mean Tether by it, not the tögrög.
    ("₮", "USDT"),
];

/// A unit of money or chips. Amounts in different ones are never added.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub enum Currency {
    /// The history does not say.
    #[default]
    Unstated,
    /// Real money, by its code, or by its sign if no code is known for that.
    Money(ArrayString<15>),
    Play,
    Tournament,
}

impl Currency {
    /// The currency that `name` stands for: a code such as `USD`, a sign, `play`, `tournament` or `chips`.
    pub fn named(name: &str) -> Option<Currency> {
        let signed = SIGNS.iter().find(|(sign, _)| *sign == name);
        let code = signed.map_or(name, |(_, code)| code).to_ascii_uppercase();
        let fits = |c: char| {
            c.is_ascii_uppercase()
                || "$ ".contains(c)
                || !c.is_ascii() && !crate::text::is_control(c)
        };
        match &code[..] {
            "" | "CHIPS" => Some(Currency::Unstated),
            // The last three are Open Hand History's.
            "PLAY" | "PLAY MONEY" | "PM" | "PPC" | "XPM" => Some(Currency::Play),
            "TOURNAMENT" => Some(Currency::Tournament),
            _ if code.chars().all(fits) => ArrayString::from(&code).ok().map(Currency::Money),
            _ => None,
        }
    }

    /// The name that [`Currency::named`] reads.
    pub fn name(&self) -> &str {
        match self {
            Currency::Unstated => "chips",
            Currency::Money(code) => code,
            Currency::Play => "play",
            Currency::Tournament => "tournament",
        }
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Currency::Play => "play money",
            Currency::Tournament => "tournament chips",
            other => other.name(),
        })
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> String {
        currency.name().to_owned()
    }
}

impl TryFrom<String> for Currency {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Currency, Self::Error> {
        Currency::named(&name).ok_or("expected a currency such as USD")
    }
}
