//! The `[play]` table of a profile: how the client behaves when it is played.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How a client behaves when it is played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaySettings {
    /// Part of the table window's title. With none, the table is sought on the whole screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<String>,
    /// The longest that the client takes to show the effect of a click. Only then is it retried.
    #[serde(with = "duration_text")]
    pub max_lag: Duration,
    /// How long a reading must stay the same before it is acted on.
    #[serde(with = "duration_text")]
    pub settle: Duration,
    /// Whether the amount field and the raise button hold a total to raise to, not chips added.
    pub raise_to: bool,
}

impl Default for PlaySettings {
    fn default() -> PlaySettings {
        PlaySettings {
            window: None,
            max_lag: Duration::from_secs(3),
            settle: Duration::from_millis(30),
            raise_to: false,
        }
    }
}

mod duration_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    use crate::text::{format_duration, parse_duration};

    pub fn serialize<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format_duration(*duration))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        parse_duration(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
