//! The fields of one frame, and how two such sets differ.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::key::{Key, show};
use crate::cards::Card;
use crate::game::MAX_SEATS;
use crate::vision::Reading;
use crate::vision::read::check::repeated_card;

pub(super) const FILE_KEY: &str = "file";

/// The fields of one frame, as labelled or as read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Label(pub(super) Map<String, Value>);

/// A label that is true of no table.
#[derive(Debug, thiserror::Error)]
#[error("the label is not saved: {0}")]
pub struct ImpossibleLabel(String);

/// A field that was not read as it is labelled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The key, with the seat where there is one: `pot`, `seat_bets[3]`.
    pub field: String,
    pub expected: Value,
    /// What was read; null if it was unreadable.
    pub read: Value,
}

impl Difference {
    /// Whether a wrong value was read, which is worse than none.
    pub fn is_wrong_value(&self) -> bool {
        !self.read.is_null() && (self.field != Key::TableFound.name() || self.read == true)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |value: &Value| match value {
            Value::Null => "unreadable".to_owned(),
            _ => show(value),
        };
        write!(
            f,
            "{}: expected {}, got {}",
            self.field,
            side(&self.expected),
            side(&self.read)
        )
    }
}

impl Label {
    /// A label that says nothing yet about `file`.
    pub fn new(file: &str) -> Label {
        Label(Map::from_iter([(FILE_KEY.to_owned(), file.into())]))
    }

    /// Every field of `reading`, null where it is unreadable. With no reading, no table was found.
    pub fn of(file: &str, reading: Option<&Reading>) -> Label {
        let mut label = Label::new(file);
        for key in Key::ALL {
            label.set(key, reading.map_or(Value::Null, |reading| key.of(reading)));
        }
        label.set(Key::TableFound, reading.is_some().into());
        label
    }

    /// The same label without what was unreadable: a reading, fit to be offered as a label.
    #[must_use]
    pub fn without_unreadable(mut self) -> Label {
        let readable = |value: &Value| match value {
            Value::Array(items) => !items.contains(&Value::Null),
            _ => !value.is_null(),
        };
        self.0
            .retain(|name, value| Key::named(name).is_none() || readable(value));
        self
    }

    /// The same label with none of the fields but `keys`.
    #[must_use]
    pub fn only(mut self, keys: &[Key]) -> Label {
        self.0
            .retain(|name, _| Key::named(name).is_none_or(|key| keys.contains(&key)));
        self
    }

    /// The frame's name within its folder.
    pub fn file(&self) -> &str {
        self.0[FILE_KEY].as_str().unwrap_or_default()
    }

    /// The same label for a frame of another name.
    #[must_use]
    pub fn renamed(mut self, file: &str) -> Label {
        self.0.insert(FILE_KEY.to_owned(), file.into());
        self
    }

    /// A field's JSON; `None` if the label leaves it out.
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.0.get(key.name())
    }

    /// A field's value; `None` if it is left out or unreadable.
    pub fn value<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        T::deserialize(self.get(key)?).ok()
    }

    /// A field as a person would type it; empty if the label leaves it out.
    pub fn text(&self, key: Key) -> String {
        self.get(key).map(show).unwrap_or_default()
    }

    /// Sets a field from what a person typed. Nothing, or `-`, leaves it out.
    pub fn set_text(&mut self, key: Key, text: &str) -> Result<(), String> {
        match text.trim() {
            "" | "-" => drop(self.0.shift_remove(key.name())),
            text => self.set(key, key.parse(text)?),
        }
        Ok(())
    }

    fn set(&mut self, key: Key, value: Value) {
        self.0.insert(key.name().to_owned(), value);
    }

    /// Takes from `read` those of `keys` that were readable, and says how many there were.
    pub fn accept(&mut self, read: Label, keys: &[Key]) -> Result<usize, String> {
        let read = read.without_unreadable();
        let readable = || keys.iter().filter(|&&key| read.get(key).is_some());
        readable().try_for_each(|&key| self.set_text(key, &read.text(key)))?;
        Ok(readable().count())
    }

    /// Says why no table could show all of this, if none could.
    pub fn check(&self) -> Result<(), ImpossibleLabel> {
        let cards = [Key::Hole, Key::Board]
            .map(|key| self.value::<Vec<Card>>(key).unwrap_or_default())
            .concat();
        if let Some(card) = repeated_card(&cards) {
            return Err(ImpossibleLabel(format!("{card} is in it twice")));
        }
        if self.value::<usize>(Key::Opponents) >= Some(MAX_SEATS) {
            return Err(ImpossibleLabel(format!(
                "a table has at most {} opponents",
                MAX_SEATS - 1
            )));
        }
        Ok(())
    }

    /// How many fields it checks.
    pub fn checked(&self) -> usize {
        self.0.keys().filter_map(|name| Key::named(name)).count()
    }

    /// The fields in which `read` departs from this label.
    pub fn differences(&self, read: &Label) -> Vec<Difference> {
        let mut differences = Vec::new();
        let mut compare = |field: String, expected: Option<&Value>, read: Option<&Value>| {
            let read = read.cloned().unwrap_or_default();
            if let Some(expected) = expected.filter(|&expected| *expected != read).cloned() {
                differences.push(Difference {
                    field,
                    expected,
                    read,
                });
            }
        };
        for key in Key::ALL {
            match (self.get(key), read.get(key)) {
                (Some(Value::Array(expected)), Some(Value::Array(read)))
                    if key.per_seat() || key == Key::Blinds =>
                {
                    for (index, expected) in expected.iter().enumerate() {
                        let field = format!("{}[{index}]", key.name());
                        compare(field, Some(expected), read.get(index));
                    }
                }
                // Two hole cards are the same hand in either order.
                (Some(Value::Array(expected)), Some(Value::Array(read)))
                    if key == Key::Hole && expected.iter().rev().eq(read) => {}
                (expected, read) => compare(key.name().to_owned(), expected, read),
            }
        }
        differences
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Chips;
    use crate::vision::{Field, SeatReading};

    fn reading() -> Reading {
        let seat = |bet| SeatReading {
            bet,
            ..SeatReading::default()
        };
        Reading {
            hero_turn: Field::Value(false),
            hole: Field::Absent,
            pot: Field::Value(Chips(120)),
            seats: vec![
                seat(Field::Absent),
                seat(Field::Value(Chips(40))),
                seat(Field::Unreadable),
            ],
            ..Reading::default()
        }
    }

    #[test]
    fn unreadable_is_null_and_absent_is_empty() {
        let line = serde_json::to_string(&Label::of("a.png", Some(&reading()))).unwrap();
        let start =
            r#"{"file":"a.png","table_found":true,"hero_turn":false,"hole":[],"board":null,"#;
        assert!(line.starts_with(start), "{line}");
        assert!(line.ends_with(r#""seat_bets":[0,40,null]}"#), "{line}");
    }

    #[test]
    fn only_labelled_fields_are_compared() {
        let mut label = Label::new("a.png");
        for (key, text) in [
            (Key::Pot, "120"),
            (Key::Stack, "5"),
            (Key::SeatBets, "0 20 ?"),
        ] {
            label.set_text(key, text).unwrap();
        }
        let differences = label.differences(&Label::of("a.png", Some(&reading())));
        let shown: Vec<_> = differences
            .iter()
            .map(|d| (d.to_string(), d.is_wrong_value()))
            .collect();
        assert_eq!(
            shown,
            [
                ("stack: expected 5, got unreadable".to_owned(), false),
                ("seat_bets[1]: expected 20, got 40".to_owned(), true)
            ]
        );
    }

    #[test]
    fn typed_values_come_back_in_one_spelling() {
        let mut label = Label::new("a.png");
        for (key, typed, shown) in [
            (Key::Hole, "ah10D", "Ah Td"),
            (Key::Board, "None", "none"),
            (Key::Board, "?", "?"),
            (Key::HeroTurn, "Y", "true"),
            (Key::LiveButtons, "all-in, fold,call", "fold call all_in"),
            (Key::SeatStacks, "980, ? 0", "980 ? 0"),
            (Key::Pot, "-", ""),
        ] {
            label.set_text(key, typed).unwrap();
            assert_eq!(label.text(key), shown);
        }
        for (key, typed) in [
            (Key::Hole, "Ah"),
            (Key::Board, "Ah Kx 2c"),
            (Key::Pot, "1.42"),
            (Key::Pot, "-5"),
            (Key::SeatStacks, "1,420 5"),
            (Key::SeatStates, "asleep"),
        ] {
            let error = label.set_text(key, typed).unwrap_err();
            assert!(
                error.starts_with(key.name()) && error.contains(typed),
                "{error}"
            );
        }
    }
}
