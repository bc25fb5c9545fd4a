//! The fields of a label: their names, their JSON, and the way people type them.

use serde_json::{Value, json};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::cards::Card;
use crate::game::{ActionKind, MAX_SEATS, SeatState};
use crate::text::quote;
use crate::vision::{ControlKind, Field, Reading, SeatReading};

/// How an unreadable value is shown and typed.
const UNREADABLE: &str = "?";
/// How an empty list is shown and typed.
const NONE: &str = "none";

/// A field that a label may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Key {
    TableFound,
    HeroTurn,
    Hole,
    Board,
    Opponents,
    Pot,
    ToCall,
    Stack,
    MinRaise,
    Blinds,
    ButtonSeat,
    LiveButtons,
    SeatStates,
    SeatStacks,
    SeatBets,
}

/// What a field holds, or each item of it if it is a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Flag,
    Number,
    Card,
    Action,
    State,
}

impl Item {
    /// `value` in its one spelling, if it is such an item.
    fn canonical(self, value: &Value) -> Option<Value> {
        let typed = value.clone();
        match self {
            Item::Flag => value.is_boolean().then_some(typed),
            Item::Number => {
                // Spreadsheets and data frames write 120 as 120.0.
                let whole = value
                    .as_f64()
                    .filter(|n| n.fract() == 0.0 && (0.0..1e15).contains(n));
                value.as_u64().or(whole.map(|n| n as u64)).map(Value::from)
            }
            Item::Card => Some(json!(value.as_str()?.parse::<Card>().ok()?)),
            Item::Action => Some(json!(serde_json::from_value::<ActionKind>(typed).ok()?)),
            Item::State => Some(json!(serde_json::from_value::<SeatState>(typed).ok()?)),
        }
    }

    /// The JSON that a typed word stands for; `canonical` judges it.
    fn typed(self, word: &str) -> Value {
        let lower = word.to_lowercase();
        match (self, lower.as_str()) {
            (_, UNREADABLE | "null") => Value::Null,
            (Item::Flag, "yes" | "y" | "true") => json!(true),
            (Item::Flag, "no" | "n" | "false") => json!(false),
            (Item::Number, _) => word.parse::<u64>().map_or(json!(word), Value::from),
            (Item::Action | Item::State, _) => json!(lower.replace('-', "_")),
            _ => json!(word),
        }
    }
}

impl Key {
    /// Every key, in the order of a line.
    pub const ALL: [Key; Key::VARIANTS.len()] = *Key::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it takes, with an example as a person would type it.
    pub const fn hint(self) -> &'static str {
        use Key::*;
        match self {
            TableFound | HeroTurn => "true or false",
            Hole => "two cards, left to right, such as Ah Kd, or none",
            Board => "up to five cards, such as 2c 7h Ts, or none",
            Opponents => "how many others are still in the hand",
            Pot | ToCall | Stack | MinRaise => {
                "a whole number of the table's smallest unit, such as 142 for $1.42"
            }
            Blinds => "the small and the big blind, such as 10 20",
            ButtonSeat => "a seat's number, counting from 0",
            LiveButtons => "any of fold check call bet raise all_in, or none",
            SeatStates => "active, all_in, folded or empty for each seat",
            SeatStacks | SeatBets => "a whole number for each seat, such as 980 0 1420",
        }
    }

    pub fn named(name: &str) -> Option<Key> {
        name.parse().ok()
    }

    const fn item(self) -> Item {
        match self {
            Key::TableFound | Key::HeroTurn => Item::Flag,
            Key::Hole | Key::Board => Item::Card,
            Key::LiveButtons => Item::Action,
            Key::SeatStates => Item::State,
            _ => Item::Number,
        }
    }

    /// Whether it lists one item a seat.
    pub(super) const fn per_seat(self) -> bool {
        matches!(self, Key::SeatStates | Key::SeatStacks | Key::SeatBets)
    }

    /// Whether a list of `length` items will do; `None` if it takes no list.
    fn takes_list(self, length: usize) -> Option<bool> {
        match self {
            Key::Hole => Some(length == 0 || length == 2),
            Key::Board => Some(length <= 5),
            Key::Blinds => Some(length == 2),
            Key::LiveButtons => Some(length <= ActionKind::ALL.len()),
            _ => self.per_seat().then_some(length <= MAX_SEATS),
        }
    }

    /// `value` in its one spelling, if this key can hold it.
    pub(super) fn canonical(self, value: &Value) -> Option<Value> {
        let item = self.item();
        let items = match value {
            Value::Null => return Some(Value::Null),
            Value::Array(items) if self.takes_list(items.len())? => items,
            _ if self.takes_list(0).is_none() => return item.canonical(value),
            _ => return None,
        };
        let canonical = |value: &Value| match value {
            Value::Null if item == Item::Number || self.per_seat() => Some(Value::Null),
            _ => item.canonical(value),
        };
        let items: Vec<Value> = items.iter().map(canonical).collect::<Option<_>>()?;
        Some(match self {
            Key::LiveButtons => {
                let kinds = ActionKind::ALL.iter().map(|kind| json!(kind));
                kinds.filter(|kind| items.contains(kind)).collect()
            }
            _ => items.into(),
        })
    }

    /// The complaint about `input`, which this key cannot hold.
    pub(super) fn refusal(self, input: &str) -> String {
        format!("{}: {} is not {}", self.name(), quote(input), self.hint())
    }

    /// Reads a value as a person types it, which is how [`show`] writes it.
    pub(super) fn parse(self, text: &str) -> Result<Value, String> {
        let (item, text) = (self.item(), text.trim());
        let value = if self.takes_list(0).is_none() || matches!(text, UNREADABLE | "null") {
            item.typed(text)
        } else if text.eq_ignore_ascii_case(NONE) {
            json!([])
        } else if item == Item::Card {
            let letters = text.replace("10", "T").replace([' ', ','], "");
            let letters = Vec::from_iter(letters.chars());
            letters.chunks(2).map(String::from_iter).collect()
        } else {
            // A comma inside a number may be a thousands mark, so it does not part two of them.
            let words = text
                .split_whitespace()
                .map(|word| word.trim_end_matches(','));
            let words =
                words.flat_map(|word| word.split(move |c| c == ',' && item != Item::Number));
            words.map(|word| item.typed(word)).collect()
        };
        self.canonical(&value).ok_or_else(|| self.refusal(text))
    }

    /// What `reading` says of this field.
    pub(super) fn of(self, reading: &Reading) -> Value {
        let seats = |field: fn(&SeatReading) -> Value| reading.seats.iter().map(field).collect();
        match self {
            Key::TableFound => json!(true),
            Key::HeroTurn => json!(reading.hero_turn.known()),
            Key::Hole => match reading.hole {
                Field::Value(hole) => json!(hole),
                Field::Absent => json!([]),
                Field::Unreadable => Value::Null,
            },
            Key::Board => json!(reading.board.clone().known()),
            Key::Opponents => json!(reading.opponents.known()),
            Key::Pot => json!(reading.pot.known()),
            Key::ToCall => json!(reading.to_call.value()),
            Key::Stack => json!(reading.stack.known()),
            Key::MinRaise => json!(reading.min_raise.value()),
            Key::Blinds => match [reading.small_blind.value(), reading.big_blind.value()] {
                [None, None] => Value::Null,
                blinds => json!(blinds),
            },
            Key::ButtonSeat => json!(reading.button.value()),
            Key::LiveButtons
                if reading.hero_turn == Field::Unreadable || reading.buttons_hidden =>
            {
                Value::Null
            }
            Key::LiveButtons => {
                let live = |kind: &&ActionKind| reading.control(ControlKind::Act(**kind)).is_some();
                json!(Vec::from_iter(ActionKind::ALL.iter().filter(live)))
            }
            Key::SeatStates => seats(|seat| json!(seat.state.value())),
            Key::SeatStacks => seats(|seat| json!(seat.stack.known())),
            Key::SeatBets => seats(|seat| json!(seat.bet.known())),
        }
    }
}

/// A field's value for people: `Ah Kd`, `120`, `none`, and `?` for what is unreadable.
pub fn show(value: &Value) -> String {
    match value {
        Value::Null => UNREADABLE.to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => NONE.to_owned(),
        Value::Array(items) => items.iter().map(show).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
