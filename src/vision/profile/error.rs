//! Mistakes in a profile, traced to their file, line and key.

use toml::de::{DeTable, DeValue};

use crate::text::{excerpt, printable};

/// A profile that cannot be used, and why, in one line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProfileError(pub(super) String);

/// A mistake at a key such as `seats[2].stack.font`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub key: String,
    pub problem: String,
}

impl Mistake {
    pub fn new(key: impl Into<String>, problem: impl Into<String>) -> Mistake {
        Mistake {
            key: key.into(),
            problem: problem.into(),
        }
    }

    /// The error for this mistake in `text`, which was read from `file`.
    pub(super) fn in_file(&self, file: &str, text: &str) -> ProfileError {
        self.at(file, text, offset_of(&self.key, text))
    }

    /// The error for this mistake at a known byte of `text`.
    pub(super) fn at(&self, file: &str, text: &str, offset: Option<usize>) -> ProfileError {
        let line = offset.map_or(String::new(), |offset| {
            let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n');
            format!(", line {}", breaks.count() + 1)
        });
        let key = match self.key.as_str() {
            "" | "." => String::new(),
            key => format!(", key {}", excerpt(key)),
        };
        ProfileError(printable(&format!("{file}{line}{key}: {}", self.problem)))
    }
}

/// Where `key` is written, or else the nearest table that should hold it.
fn offset_of(key: &str, text: &str) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut offset) = (&root, None);
    for part in key.split(['.', '[']) {
        let inner = match part.strip_suffix(']').map(str::parse::<usize>) {
            Some(index) => value.get(index.ok()?),
            None => value.get(part),
        };
        let Some(inner) = inner else { break };
        (value, offset) = (inner.get_ref(), Some(inner.span().start));
    }
    offset
}

/// The parser's `message`, with the input that it repeats cut short.
pub(super) fn tidied(message: &str) -> String {
    let (said, expected) = match message.rfind(", expected ") {
        Some(at) if message.len() - at < 400 => message.split_at(at),
        _ => (message, ""),
    };
    match said.find(['`', '"']) {
        Some(at) => format!("{}{}{expected}", &said[..=at], excerpt(&said[at + 1..])),
        None => message.to_owned(),
    }
}
