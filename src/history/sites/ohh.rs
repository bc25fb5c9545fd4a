//! Open Hand History: a JSON object for each hand, one after another or in a list.

use std::io::BufRead;

use serde::Deserialize;
use serde_json::Value;

use super::draft::{Draft, Verb};
use super::texts::error;
use super::words::{self, Cents, MOST_CENTS};
use crate::cards::Card;
use crate::game::Street;
use crate::history::currency::Currency;
use crate::history::model::{HandError, History};
use crate::store::{Lines, MAX_LINE_BYTES};
use crate::text::{printable, quote};

#[derive(Deserialize)]
struct Wrapper {
    ohh: Ohh,
}

#[derive(Deserialize)]
struct Ohh {
    site_name: Option<String>,
    #[serde(default)]
    game_number: Value,
    start_date_utc: Option<String>,
    table_name: Option<String>,
    table_size: Option<u32>,
    game_type: String,
    bet_limit: Option<Limit>,
    currency: Option<String>,
    tournament: Option<bool>,
    tournament_info: Option<Value>,
    dealer_seat: Option<u32>,
    small_blind_amount: Option<f64>,
    big_blind_amount: Option<f64>,
    hero_player_id: Option<i64>,
    players: Vec<Player>,
    rounds: Vec<Round>,
    #[serde(default)]
    pots: Vec<Pot>,
}

#[derive(Deserialize)]
struct Limit {
    bet_type: String,
    bet_cap: Option<f64>,
}

#[derive(Deserialize)]
struct Player {
    id: i64,
    seat: u32,
    name: String,
    starting_stack: f64,
}

#[derive(Deserialize)]
struct Round {
    street: String,
    /// A list, or an empty text where there are none.
    #[serde(default)]
    cards: Value,
    #[serde(default)]
    actions: Vec<Action>,
}

#[derive(Deserialize)]
struct Action {
    player_id: Option<i64>,
    action: String,
    /// The chips that it adds.
    amount: Option<f64>,
    #[serde(default)]
    cards: Value,
}

#[derive(Deserialize)]
struct Pot {
    amount: f64,
    rake: Option<f64>,
    jackpot: Option<f64>,
    player_wins: Vec<Win>,
}

#[derive(Deserialize)]
struct Win {
    player_id: i64,
    win_amount: f64,
    cashout_amount: Option<f64>,
}

fn cents(draft: &mut Draft, amount: impl Into<Option<f64>>) -> Cents {
    let amount = amount.into().unwrap_or(0.0);
    let cents = (100.0 * amount).round();
    // Some programs write single-precision numbers, in which 0.3 is 0.30000001.
    if !(0.0..=MOST_CENTS as f64).contains(&cents) || (100.0 * amount - cents).abs() > 0.05 {
        draft.refuse(format_args!(
            "{amount:e} is not an amount in whole hundredths"
        ));
        return 0;
    }
    cents as Cents
}

fn cards(draft: &mut Draft, list: &Value) -> Vec<Card> {
    let names = list
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str);
    let known = names.filter(|name| !name.contains(['?', 'x', 'X']));
    let cards: Option<Vec<Card>> = known.map(|name| words::card(name, false)).collect();
    cards.unwrap_or_else(|| {
        draft.refuse(format_args!("{} are not cards", quote(&list.to_string())));
        Vec::new()
    })
}

impl Ohh {
    fn player(&self, draft: &mut Draft, id: Option<i64>) -> Option<usize> {
        let at = self.players.iter().position(|player| Some(player.id) == id);
        let at = at.filter(|&at| at < draft.players.len());
        if at.is_none() {
            draft.refuse(format_args!("no player has the id {}", id.unwrap_or(-1)));
        }
        at
    }

    fn history(&self, line: u64) -> Result<History, HandError> {
        let number =
            (self.game_number.as_str()).map_or(self.game_number.to_string(), str::to_owned);
        let mut draft = Draft::new(line);
        draft.number = if self.game_number.is_null() {
            ""
        } else {
            &number
        };
        draft.site = self.site_name.as_deref().unwrap_or_default();
        draft.table = self.table_name.as_deref().unwrap_or_default();
        (draft.seats, draft.button) = (self.table_size, self.dealer_seat);
        draft.note_when(self.start_date_utc.as_deref().unwrap_or_default());
        let is_no_limit = self
            .bet_limit
            .as_ref()
            .is_none_or(|limit| limit.bet_type == "NL");
        draft.is_other_game = self.game_type != "Holdem" || !is_no_limit;
        draft.currency = match self.currency.as_deref() {
            _ if self.tournament.unwrap_or(self.tournament_info.is_some()) => Currency::Tournament,
            Some("PM") => Currency::Play,
            code => code.and_then(Currency::named).unwrap_or_default(),
        };
        draft.blinds =
            [self.small_blind_amount, self.big_blind_amount].map(|it| cents(&mut draft, it));
        let cap = cents(
            &mut draft,
            self.bet_limit.as_ref().and_then(|limit| limit.bet_cap),
        );
        for player in &self.players {
            let stack = cents(&mut draft, player.starting_stack);
            if let Some(at) = draft.add_player(&player.name) {
                draft.players[at].seat = Some(player.seat);
                draft.players[at].stack = if cap > 0 { stack.min(cap) } else { stack };
            }
        }
        self.rounds
            .iter()
            .for_each(|round| self.round(&mut draft, round));
        self.pay(&mut draft);
        draft.finish()
    }

    fn round(&self, draft: &mut Draft, round: &Round) {
        let mut later = Street::ALL[1..].iter();
        if let Some(&street) = later.find(|it| it.to_string().eq_ignore_ascii_case(&round.street)) {
            let cards = cards(draft, &round.cards);
            draft.deal(street, &cards);
        }
        for action in &round.actions {
            let amount = cents(draft, action.amount);
            let verb = match &action.action.trim().to_lowercase()[..] {
                "post ante" => Verb::Ante,
                "post sb" => Verb::SmallBlind,
                "post bb" => Verb::BigBlind,
                "straddle" => Verb::Straddle,
                "post dead" => Verb::Dead,
                "post extra blind" => Verb::Post,
                "fold" => Verb::Fold,
                "check" => Verb::Check,
                "call" => Verb::Call,
                "bet" | "raise" => Verb::Bet,
                "shows cards" => Verb::Show,
                "mucks cards" => Verb::Muck,
                "dealt cards" => Verb::Nothing,
                "added to pot" | "add to pot" => {
                    draft.added = (draft.added + amount).min(MOST_CENTS);
                    continue;
                }
                "added chips" | "sits down" | "stands up" => continue,
                other => {
                    draft.refuse(format!("{} is no action of this format", quote(other)));
                    continue;
                }
            };
            let Some(at) = self.player(draft, action.player_id) else {
                continue;
            };
            let cards = cards(draft, &action.cards);
            draft.hold(at, &cards);
            let player = &mut draft.players[at];
            match verb {
                Verb::Nothing => {
                    let is_hero = self
                        .hero_player_id
                        .is_none_or(|hero| Some(hero) == action.player_id);
                    player.was_dealt_cards = is_hero && player.hole.is_some();
                }
                Verb::Show => player.showed = true,
                Verb::Muck => player.mucked = true,
                Verb::Fold | Verb::Check => draft.put(at, verb, 0),
                _ => draft.put(at, verb, amount),
            }
        }
    }

    fn pay(&self, draft: &mut Draft) {
        let (mut total, mut fees) = (0, 0);
        for pot in &self.pots {
            total = (total + cents(draft, pot.amount)).min(MOST_CENTS);
            fees = (fees + cents(draft, pot.rake) + cents(draft, pot.jackpot)).min(MOST_CENTS);
            for win in &pot.player_wins {
                let (verb, amount) = match cents(draft, win.cashout_amount) {
                    0 => (Verb::Collect, cents(draft, win.win_amount)),
                    cashed => (Verb::CashOut, cashed),
                };
                if let Some(player) = self.player(draft, Some(win.player_id)) {
                    draft.put(player, verb, amount);
                }
            }
        }
        draft.is_whole = !self.pots.is_empty();
        draft.pot = draft.is_whole.then_some((total, draft.first_line));
        draft.fees = Some(fees);
    }
}

/// The hands of a file. They are cut apart by their braces, so that a damaged one spoils no other.
pub struct Objects<R> {
    lines: Lines<R>,
    /// The line being read, and how much of it has been.
    line: String,
    at: usize,
    is_over: bool,
}

impl<R: BufRead> Objects<R> {
    pub fn new(lines: Lines<R>) -> Objects<R> {
        Objects {
            lines,
            line: String::new(),
            at: 0,
            is_over: false,
        }
    }

    /// The next object's first line and its text, which may stop short.
    fn object(&mut self) -> Result<Option<(u64, String)>, HandError> {
        let (mut text, mut first, mut depth) = (String::new(), 0, 0usize);
        loop {
            let (mut in_text, mut escaped) = (false, false);
            let (rest, mut from) = (&self.line[self.at..], 0);
            for (at, byte) in rest.bytes().enumerate() {
                match byte {
                    _ if std::mem::take(&mut escaped) => {}
                    b'\\' if in_text => escaped = true,
                    b'"' => in_text = !in_text,
                    b'{' if !in_text && depth == 0 => {
                        (first, from, depth) = (self.lines.number(), at, 1)
                    }
                    b'{' if !in_text => depth += 1,
                    b'}' if !in_text && depth == 1 => {
                        text.push_str(&rest[from..=at]);
                        self.at += at + 1;
                        return Ok(Some((first, text)));
                    }
                    b'}' if !in_text => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
            if depth > 0 && text.len() <= MAX_LINE_BYTES {
                text.extend([&rest[from..], "\n"]);
            }
            let was_blank = rest.trim().is_empty();
            let next = self.lines.next_line();
            self.is_over = !matches!(next, Ok(Some(_)));
            let next = next.map_err(|cause| error(self.lines.number() + 1, cause))?;
            (self.line, self.at) = (next.unwrap_or_default(), 0);
            if self.line.len() > MAX_LINE_BYTES {
                self.line.clear();
                return Err(error(
                    self.lines.number(),
                    "the line is over the limit of 1 MiB",
                ));
            }
            let opens_next = self.line.starts_with("{\"ohh\"") || was_blank && self.line == "{";
            if self.is_over || depth > 0 && opens_next {
                return Ok((depth > 0).then_some((first, text)));
            }
        }
    }
}

impl<R: BufRead> Iterator for Objects<R> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        let object = (!self.is_over).then(|| self.object())?.transpose()?;
        Some(object.and_then(
            |(line, text)| match serde_json::from_str::<Wrapper>(&text) {
                _ if text.len() > MAX_LINE_BYTES => {
                    Err(error(line, "the hand is over the limit of 1 MiB"))
                }
                Ok(wrapper) => wrapper.ohh.history(line),
                Err(cause) if cause.is_eof() => Err(HandError {
                    is_harmless: true,
                    ..error(
                        line,
                        "a hand has no result, as its text stops before the hand does",
                    )
                }),
                Err(cause) => {
                    let message = printable(&cause.to_string());
                    let message = message.split(" at line ").next().unwrap_or(&message);
                    let line = line + (cause.line() as u64).saturating_sub(1);
                    Err(error(
                        line,
                        format!("not an Open Hand History: {message:.80}"),
                    ))
                }
            },
        ))
    }
}
