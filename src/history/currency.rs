//! What a hand's amounts are counted in.

use std::fmt;

use serde::{Serialize, Serializer};

/// A unit of money or chips. Amounts in different ones are never added.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Currency {
    /// The history does not say.
    #[default]
    Unstated,
    /// Real money, by its ISO 4217 code.
    Money([u8; 3]),
    /// A site's play money.
    Play,
    /// A tournament's chips.
    Tournament,
}

impl Currency {
    /// The currency that `name` stands for: a code such as `USD`, `play`, `tournament` or `chips`.
    pub fn named(name: &str) -> Option<Currency> {
        match &name.to_ascii_lowercase()[..] {
            "chips" => Some(Currency::Unstated),
            "play" => Some(Currency::Play),
            "tournament" => Some(Currency::Tournament),
            _ => {
                let code: [u8; 3] = name.to_ascii_uppercase().into_bytes().try_into().ok()?;
                (code.iter().all(u8::is_ascii_uppercase)).then_some(Currency::Money(code))
            }
        }
    }

    /// The name that [`Currency::named`] reads.
    pub fn name(&self) -> &str {
        match self {
            Currency::Unstated => "chips",
            Currency::Money(code) => str::from_utf8(code).unwrap_or_default(),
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

impl Serialize for Currency {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
