//! A spot as it was typed, mistakes and all, so that nothing typed is ever lost.

use serde::{Deserialize, Serialize};

use super::{Deal, budget, parse_range, spelling};
use crate::adviser::Chart;
use crate::cards::{Card, Notation, Range, parse_cards};
use crate::equity::{Budget, EquityError, Place, Query};
use crate::game::Amount;
use crate::game::notation::{LineError, TypedHand, TypedTable};

/// A named hand or range. No text means a random hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    pub name: String,
    pub range: String,
}

/// The text of each field of the calculator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypedSpot {
    /// Whether single cards are in Spanish notation.
    pub spanish: bool,
    pub board: String,
    pub dead: String,
    pub pot: String,
    pub to_call: String,
    pub stack: String,
    pub budget: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub line: String,
    /// Two to ten.
    pub players: Vec<Player>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Player(usize),
    Board,
    Dead,
    Pot,
    ToCall,
    Stack,
    Budget,
    Line,
}

/// A mistake in a field, or a warning about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Remark {
    pub field: Field,
    /// One line, which names the field.
    pub message: String,
}

/// The money in a spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stakes {
    /// The pot, this street's bets included.
    pub pot: Amount,
    /// What a call costs; at most the pot and the stack.
    pub to_call: Amount,
    /// The most that the player can put in, and be called for.
    pub stack: Option<Amount>,
}

impl Stakes {
    /// The stakes, if there is a pot; an error if the amounts cannot go together.
    pub fn new(
        pot: Option<Amount>,
        to_call: Option<Amount>,
        stack: Option<Amount>,
    ) -> Result<Option<Stakes>, Remark> {
        let Some(pot) = pot else {
            let lonely = to_call.map(|_| Field::Pot.remark("give the pot too, with the bet in it"));
            return lonely.map_or(Ok(None), Err);
        };
        let to_call = to_call.unwrap_or_default();
        if pot == Amount::ZERO {
            Err(Field::Pot.remark("it is 0; give the pot with this street's bets in it"))
        } else if to_call > pot {
            let why = format!("{pot} is less than the bet; count the bet in the pot");
            Err(Field::Pot.remark(why))
        } else if let Some(stack) = stack.filter(|&stack| stack < to_call) {
            let why = format!("{stack} cannot call {to_call}; count only what it can match");
            Err(Field::Stack.remark(why))
        } else {
            Ok(Some(Stakes {
                pot,
                to_call,
                stack,
            }))
        }
    }
}

/// How the player comes to act.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// Only the money is known.
    Stakes(Stakes),
    /// The whole hand is.
    Line(Box<TypedHand>),
}

/// What can be made of a [`TypedSpot`]. A mistake in the money leaves the cards usable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    /// The cards, if they are all well written. They may yet be impossible.
    pub deal: Option<Deal>,
    /// The budget, if it is well written.
    pub budget: Option<Budget>,
    /// The money, if there is a pot and the amounts agree.
    pub stakes: Option<Stakes>,
    /// The hand so far, if a line is typed and can be played.
    pub line: Option<TypedHand>,
    /// In the order of the fields.
    pub mistakes: Vec<Remark>,
    /// What the writer may have meant otherwise.
    pub warnings: Vec<Remark>,
}

impl Field {
    fn remark(self, what: impl std::fmt::Display) -> Remark {
        let name = match self {
            Field::Player(player) => &format!("player {}", player + 1),
            Field::Board => "board",
            Field::Dead => "dead cards",
            Field::Pot => "pot",
            Field::ToCall => "to call",
            Field::Stack => "stack",
            Field::Budget => "budget",
            Field::Line => "line",
        };
        let (field, message) = (self, format!("{name}: {what}"));
        Remark { field, message }
    }
}

impl From<EquityError> for Remark {
    fn from(error: EquityError) -> Remark {
        use EquityError::*;
        let field = match &error {
            RepeatedCard { second, .. } => match *second {
                Place::Player(player) => Field::Player(player),
                Place::Dead => Field::Dead,
                _ => Field::Board,
            },
            EmptyRange(player) | BlockedRange { player, .. } => Field::Player(*player),
            NoDeal(players) => Field::Player(players.last().copied().unwrap_or(0)),
            TooManyDead { .. } => Field::Dead,
            BoardSize(_) => Field::Board,
            _ => Field::Budget,
        };
        let message = error.to_string();
        Remark { field, message }
    }
}

impl Player {
    pub fn named(name: impl Into<String>) -> Player {
        Player {
            name: name.into(),
            range: String::new(),
        }
    }
}

impl Default for TypedSpot {
    fn default() -> TypedSpot {
        TypedSpot {
            spanish: false,
            board: String::new(),
            dead: String::new(),
            pot: String::new(),
            to_call: String::new(),
            stack: String::new(),
            budget: String::new(),
            line: String::new(),
            players: vec![Player::named("Hero"), Player::named("Villain")],
        }
    }
}

impl TypedSpot {
    /// Every field, players first.
    pub fn fields(&self) -> Vec<Field> {
        use Field::*;
        let players = (0..self.players.len()).map(Player);
        players
            .chain([Board, Dead, Pot, ToCall, Stack, Budget, Line])
            .collect()
    }

    pub fn text(&self, field: Field) -> &str {
        match field {
            Field::Player(player) => &self.players[player].range,
            Field::Board => &self.board,
            Field::Dead => &self.dead,
            Field::Pot => &self.pot,
            Field::ToCall => &self.to_call,
            Field::Stack => &self.stack,
            Field::Budget => &self.budget,
            Field::Line => &self.line,
        }
    }

    pub fn set_text(&mut self, field: Field, text: String) {
        *match field {
            Field::Player(player) => &mut self.players[player].range,
            Field::Board => &mut self.board,
            Field::Dead => &mut self.dead,
            Field::Pot => &mut self.pot,
            Field::ToCall => &mut self.to_call,
            Field::Stack => &mut self.stack,
            Field::Budget => &mut self.budget,
            Field::Line => &mut self.line,
        } = text;
    }

    fn notation(&self) -> Notation {
        match self.spanish {
            true => Notation::Spanish,
            false => Notation::English,
        }
    }

    /// The player's range, if it is typed and well written.
    pub fn range(&self, player: usize) -> Option<Range> {
        let parsed = parse_range(&self.players[player].range, self.notation());
        parsed.ok().map(|parsed| parsed.range)
    }

    /// Writes `range` into the player's field; an empty one leaves it blank.
    pub fn set_range(&mut self, player: usize, range: &Range) {
        self.players[player].range = match range.is_empty() {
            true => String::new(),
            false => spelling::range(range, self.notation()),
        };
    }

    /// Writes `cards` into the board or the dead cards.
    pub fn set_cards(&mut self, field: Field, cards: &[Card]) {
        self.set_text(field, spelling::cards(cards, self.notation()));
    }

    /// Seats one more random hand; false if the table is full.
    pub fn add_player(&mut self) -> bool {
        let free = |name: &String| self.players.iter().all(|player| player.name != *name);
        let mut names = (self.players.len()..).map(|n| format!("Villain {n}"));
        let room = self.players.len() < Query::MAX_PLAYERS;
        let name = names.find(free).filter(|_| room);
        self.players.extend(name.map(Player::named));
        room
    }

    /// Changes to the other notation. Fields that could be read keep their meaning, and the
    /// others their text, which was perhaps typed with the other notation in mind.
    pub fn switch_notation(&mut self) {
        let before = self.clone();
        self.spanish = !self.spanish;
        for player in 0..self.players.len() {
            if let Some(range) = before.range(player)
                && self.range(player).as_ref() != Some(&range)
            {
                self.set_range(player, &range);
            }
        }
        for field in [Field::Board, Field::Dead] {
            if let Ok(cards) = parse_cards(before.text(field), before.notation()) {
                self.set_cards(field, &cards);
            }
        }
    }

    /// If `field` holds a whole spot, such as `AhKh vs QQ+ vs random on Qh7h2c dead 2s`, spreads
    /// it over the fields and says so.
    pub fn spread(&mut self, field: Field) -> bool {
        let text = self.text(field).replace('|', " vs ");
        let mut parts = vec![(field, String::new())];
        let mut players = 1;
        for word in text.split_whitespace() {
            let next = match keyword(word).as_str() {
                word if VERSUS.contains(&word) => {
                    players += 1;
                    Field::Player(players - 1)
                }
                "on" | "board" => Field::Board,
                "dead" => Field::Dead,
                _ => {
                    let (_, part) = parts.last_mut().expect("there is a first part");
                    *part = format!("{part} {word}").trim_start().to_owned();
                    continue;
                }
            };
            parts.push((next, String::new()));
        }
        if !matches!(field, Field::Player(_)) || parts.len() == 1 || players > Query::MAX_PLAYERS {
            return false;
        }
        if players > 1 {
            parts[0].0 = Field::Player(0);
        }
        if (1..parts.len()).any(|at| parts[..at].iter().any(|part| part.0 == parts[at].0)) {
            return false;
        }
        if players > 1 {
            self.players.truncate(players);
            while self.players.len() < players {
                self.add_player();
            }
            self.board.clear();
            self.dead.clear();
        }
        for (field, text) in parts {
            self.set_text(field, text);
        }
        true
    }

    pub fn check(&self) -> Checked {
        let mut checked = Checked::default();
        let mut ranges = Vec::new();
        for (player, Player { range, .. }) in self.players.iter().enumerate() {
            let field = Field::Player(player);
            if range.trim().is_empty() {
                ranges.push(Range::random());
            } else if players_in(range) > Query::MAX_PLAYERS {
                let too_many = EquityError::PlayerCount(players_in(range));
                checked.mistakes.push(field.remark(too_many));
            } else if let Some(parsed) = checked.keep(field, parse_range(range, self.notation())) {
                let warnings = parsed.warnings.iter().map(|it| field.remark(it));
                checked.warnings.extend(warnings);
                ranges.push(parsed.range);
            }
        }
        let [board, dead] = [Field::Board, Field::Dead]
            .map(|field| checked.keep(field, parse_cards(self.text(field), self.notation())));
        let line = board.clone().and_then(|board| self.play_line(board));
        if let (Some(mut board), Some(dead), []) = (board, dead, &checked.mistakes[..]) {
            if let Some(Ok(typed)) = &line {
                board = typed.hand.board().to_vec();
            }
            checked.deal = Some(Deal {
                ranges,
                board,
                dead,
            });
        }
        match self.stakes() {
            Ok(stakes) => checked.stakes = stakes,
            Err(mistake) => checked.mistakes.push(mistake),
        }
        checked.budget = checked.keep(Field::Budget, budget::parse(&self.budget));
        checked.line = line.and_then(|line| checked.keep(Field::Line, line));
        checked
    }

    fn play_line(&self, board: Vec<Card>) -> Option<Result<TypedHand, LineError>> {
        let table = TypedTable {
            stacks: self.stack.trim().parse().into_iter().collect(),
            board,
            notation: self.notation(),
            ..TypedTable::default()
        };
        (!self.line.trim().is_empty()).then(|| table.play(&self.line, Chart::usual_raise))
    }

    fn stakes(&self) -> Result<Option<Stakes>, Remark> {
        let [pot, to_call, stack] = [Field::Pot, Field::ToCall, Field::Stack].map(|field| {
            let text = self.text(field).trim();
            let amount = (!text.is_empty()).then(|| text.parse::<Amount>());
            amount.transpose().map_err(|why| field.remark(why))
        });
        Stakes::new(pot?, to_call?, stack?)
    }
}

/// The words between players, where one field holds a whole spot.
const VERSUS: [&str; 3] = ["vs", "v", "versus"];

fn keyword(word: &str) -> String {
    word.trim_end_matches(['.', ':']).to_lowercase()
}

fn players_in(text: &str) -> usize {
    let words = text.split_whitespace().map(keyword);
    1 + text.matches('|').count() + words.filter(|word| VERSUS.contains(&word.as_str())).count()
}

impl Checked {
    /// What to advise on. A line overrules the pot and the call, and a wrong one leaves nothing.
    pub fn turn(&self) -> Option<Turn> {
        let is_wrong = self.mistakes.iter().any(|it| it.field == Field::Line);
        let line = self.line.clone().map(|typed| Turn::Line(Box::new(typed)));
        line.or(self.stakes.filter(|_| !is_wrong).map(Turn::Stakes))
    }

    fn keep<T>(&mut self, field: Field, read: Result<T, impl std::fmt::Display>) -> Option<T> {
        read.map_err(|why| self.mistakes.push(field.remark(why)))
            .ok()
    }
}
