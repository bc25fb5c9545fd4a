//! Open Hand History: a JSON object for each hand, one after another or in a list.

use std::io::BufRead;

use serde::Deserialize;
use serde_json::Value;

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, Cents, MOST_CENTS};
use crate::cards::Card;
use crate::history::time::LocalTime;
use crate::history::{Currency, HandError, History, Severity};
use crate::store::{Lines, MAX_LINE_BYTES, json_cause};
use crate::text::quote;

/// A number, a text or a truth value, as text, which is empty for `null`. Programs put any of them in quotes.
#[derive(Default, PartialEq, Deserialize)]
#[serde(from = "Value")]
struct Scalar(String);

impl From<Value> for Scalar {
    fn from(value: Value) -> Scalar {
        Scalar(match value {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        })
    }
}

impl Scalar {
    fn is(&self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word)
    }

    fn refuse(&self, draft: &mut Draft, why: &str) {
        draft.refuse(format_args!("{} {why}", quote(&self.0)));
    }

    /// The amount, or 0 if there is none.
    fn cents(&self, draft: &mut Draft) -> Cents {
        if self.is("") {
            return 0;
        }
        let amount = self.0.parse().unwrap_or(f64::NAN);
        let cents = (100.0 * amount).round();
        // Some programs write single-precision numbers, in which 0.3 is 0.30000001.
        if !(0.0..=MOST_CENTS as f64).contains(&cents) || (100.0 * amount - cents).abs() > 0.05 {
            self.refuse(draft, "is not an amount in whole hundredths");
            return 0;
        }
        cents as Cents
    }

    /// The known cards of a list, or of a text.
    fn cards(&self, draft: &mut Draft) -> Vec<Card> {
        let names = self.0.split(['[', ']', '"', ',', ' ']);
        let known =
            names.filter(|name| !["", "null"].contains(name) && !name.contains(['?', 'x', 'X']));
        let cards: Option<Vec<Card>> = known.map(|name| words::card(name, false)).collect();
        cards.unwrap_or_else(|| {
            self.refuse(draft, "are not cards");
            Vec::new()
        })
    }
}

#[derive(Deserialize)]
struct Wrapper {
    ohh: Ohh,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Ohh {
    site_name: Scalar,
    network_name: Scalar,
    game_number: Scalar,
    start_date_utc: Scalar,
    table_name: Scalar,
    table_size: Scalar,
    game_type: Scalar,
    bet_limit: Option<Limit>,
    currency: Scalar,
    tournament: Scalar,
    tournament_info: Option<Value>,
    dealer_seat: Scalar,
    small_blind_amount: Scalar,
    big_blind_amount: Scalar,
    hero_player_id: Scalar,
    players: Vec<Player>,
    rounds: Vec<Round>,
    pots: Vec<Pot>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Limit {
    bet_type: Scalar,
    bet_cap: Scalar,
}

#[derive(Deserialize)]
struct Player {
    id: Scalar,
    seat: Scalar,
    name: Scalar,
    starting_stack: Scalar,
    #[serde(default)]
    is_sitting_out: Scalar,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Round {
    street: Scalar,
    cards: Scalar,
    actions: Option<Vec<Action>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Action {
    player_id: Scalar,
    action: Scalar,
    /// The chips that it adds.
    amount: Scalar,
    cards: Scalar,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pot {
    amount: Scalar,
    rake: Scalar,
    jackpot: Scalar,
    #[serde(alias = "players_wins")]
    player_wins: Vec<Win>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Win {
    player_id: Scalar,
    win_amount: Scalar,
    /// What was paid in place of the `win_amount`, after its fee.
    cashout_amount: Scalar,
    bonus_amount: Scalar,
}

impl Ohh {
    fn player(&self, draft: &mut Draft, id: &Scalar) -> Option<usize> {
        let at = self.players.iter().position(|player| player.id == *id);
        let at = at.filter(|&at| at < draft.players.len());
        if at.is_none() {
            draft.refuse(format_args!("no player has the id {}", quote(&id.0)));
        }
        at
    }

    fn fill<'a>(&'a self, draft: &mut Draft<'a>) {
        let names = [&self.site_name.0, &self.network_name.0];
        let known = names.into_iter().find(|it| Site::named(it).is_some());
        draft.venue = known.unwrap_or(names[0]);
        (draft.number, draft.table) = (&self.game_number.0, &self.table_name.0);
        draft.seats = words::number(&self.table_size.0);
        draft.button = words::number(&self.dealer_seat.0);
        draft.when = match self.start_date_utc.0.parse() {
            Ok(instant) => LocalTime::utc(instant),
            Err(_) => LocalTime::find(&format!("{} UTC", self.start_date_utc.0)),
        };
        let limit = self.bet_limit.as_ref();
        let betting = limit.map_or("NL", |it| &it.bet_type.0);
        draft.other_game = words::other_game(&format!("{betting} {}", self.game_type.0));
        // Play money has a code of its own here.
        draft.is_real_money = true;
        let is_implied = self.tournament.is("") && self.tournament_info.is_some();
        match Currency::named(&self.currency.0) {
            _ if self.tournament.is("true") || is_implied => draft.currency = Currency::Tournament,
            Some(currency) => draft.currency = currency,
            None => self.currency.refuse(draft, "is not a currency"),
        }
        draft.blinds = [&self.small_blind_amount, &self.big_blind_amount].map(|it| it.cents(draft));
        for listed in &self.players {
            let stack = listed.starting_stack.cents(draft);
            if let Some(player) = draft.add_player(&listed.name.0) {
                (player.seat, player.stack) = (words::number(&listed.seat.0), stack);
                player.is_sitting_out = listed.is_sitting_out.is("true");
                player.is_hero = listed.id == self.hero_player_id;
            }
        }
        let mut top_ups = Vec::new();
        for round in &self.rounds {
            if let Some(street) = words::street(&round.street.0) {
                let cards = round.cards.cards(draft);
                draft.deal(street, &cards);
            }
            (round.actions.iter().flatten()).for_each(|it| self.act(draft, it, &mut top_ups));
        }
        // Chips that are added during a hand play only from the next, unless they are seen to be bet.
        for (at, amount, is_in_time) in top_ups {
            let player = &mut draft.players[at];
            if player.paid > player.stack || is_in_time && player.paid < player.stack {
                player.stack = (player.stack + amount).min(MOST_CENTS);
            }
        }
        if let Some(cap @ 1..) = limit.map(|limit| limit.bet_cap.cents(draft)) {
            (draft.players.iter_mut()).for_each(|player| player.stack = player.stack.min(cap));
        }
        self.pay(draft);
    }

    /// Takes in an action. Each of `top_ups` is a player, the chips added, and whether that was before the betting.
    fn act(&self, draft: &mut Draft, action: &Action, top_ups: &mut Vec<(usize, Cents, bool)>) {
        let amount = action.amount.cents(draft);
        let verb = match &action.action.0.to_lowercase()[..] {
            "post ante" => Verb::Ante,
            "post sb" => Verb::SmallBlind,
            "post bb" => Verb::BigBlind,
            "straddle" => Verb::Straddle,
            "post dead" | "post extra blind" if (1..amount).contains(&draft.blinds[1]) => {
                Verb::PostAndDead
            }
            "post dead" => Verb::Dead,
            "post extra blind" => Verb::Post,
            "fold" => Verb::Fold,
            "check" => Verb::Check,
            "call" => Verb::Call,
            "bet" | "raise" => Verb::Bet,
            "shows cards" => Verb::Show,
            "mucks cards" => Verb::Muck,
            "dealt cards" => Verb::Nothing,
            "added chips" => Verb::Special,
            "added to pot" | "add to pot" => {
                return draft.added = (draft.added + amount).min(MOST_CENTS);
            }
            "sits down" | "stands up" => return,
            other => return draft.refuse(format!("{} is no action of this format", quote(other))),
        };
        let Some(at) = self.player(draft, &action.player_id) else {
            return;
        };
        let cards = action.cards.cards(draft);
        draft.hold(at, &cards);
        let player = &mut draft.players[at];
        match verb {
            Verb::Nothing => {
                player.was_dealt_cards |= self.hero_player_id.is("") && player.hole.is_some()
            }
            Verb::Special => top_ups.push((at, amount, draft.steps.is_empty())),
            Verb::Show => player.showed = true,
            Verb::Muck => player.mucked = true,
            Verb::Fold | Verb::Check => draft.put(at, verb, 0),
            _ => draft.put(at, verb, amount),
        }
    }

    fn pay(&self, draft: &mut Draft) {
        let (mut total, mut fees) = (0, 0);
        for pot in &self.pots {
            total = (total + pot.amount.cents(draft)).min(MOST_CENTS);
            fees = (fees + pot.rake.cents(draft) + pot.jackpot.cents(draft)).min(MOST_CENTS);
            for win in &pot.player_wins {
                let (verb, amount) = match win.cashout_amount.cents(draft) {
                    0 => (Verb::Collect, win.win_amount.cents(draft)),
                    cashed => (Verb::CashOut, cashed),
                };
                let bonus = win.bonus_amount.cents(draft);
                if let Some(player) = self.player(draft, &win.player_id) {
                    draft.put(player, verb, amount);
                    draft.put(player, Verb::Receive, bonus);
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
    /// The warning of text between objects, while more of it may come.
    unread: Option<HandError>,
    is_over: bool,
}

impl<R: BufRead> Objects<R> {
    pub fn new(lines: Lines<R>) -> Objects<R> {
        Objects {
            lines,
            line: String::new(),
            at: 0,
            unread: None,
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
                    b'"' if depth > 0 => in_text = !in_text,
                    b'{' if !in_text && depth == 0 => {
                        if let Some(unread) = self.unread.take() {
                            self.at += at;
                            return Err(unread);
                        }
                        (first, from, depth) = (self.lines.number(), at, 1)
                    }
                    b'{' if !in_text => depth += 1,
                    b'}' if !in_text && depth == 1 => {
                        text.push_str(&rest[from..=at]);
                        self.at += at + 1;
                        return Ok(Some((first, text)));
                    }
                    b'}' if !in_text => depth = depth.saturating_sub(1),
                    // Between objects there are only the marks of a list, and byte-order marks.
                    _ if depth == 0 && !" \t\0[],\u{feff}".as_bytes().contains(&byte) => {
                        let line = self.lines.number();
                        let begin = || HandError::unread(line, line, rest);
                        self.unread.get_or_insert_with(begin).severity = Severity::Unread(line);
                    }
                    _ => {}
                }
            }
            if depth > 0 && text.len() <= MAX_LINE_BYTES {
                text.extend([&rest[from..], "\n"]);
            }
            let was_blank = rest.trim().is_empty();
            let next = self.lines.next_line();
            self.is_over = !matches!(next, Ok(Some(_)));
            let next = next.map_err(|cause| HandError::at(self.lines.number() + 1, cause))?;
            (self.line, self.at) = (next.unwrap_or_default(), 0);
            if self.line.len() > MAX_LINE_BYTES {
                self.line.clear();
                let cause = "the line is over the limit of 1 MiB";
                return Err(HandError::at(self.lines.number(), cause));
            }
            let opens_next = self.line.starts_with("{\"ohh\"") || was_blank && self.line == "{";
            if self.is_over || depth > 0 && opens_next {
                let object = (depth > 0).then_some((first, text));
                return self.unread.take().map_or(Ok(object), Err);
            }
        }
    }
}

impl<R: BufRead> Iterator for Objects<R> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        let object = (!self.is_over).then(|| self.object())?.transpose()?;
        Some(object.and_then(|(line, text)| read(line, &text)))
    }
}

fn read(line: u64, text: &str) -> Result<History, HandError> {
    match serde_json::from_str::<Wrapper>(text) {
        _ if text.len() > MAX_LINE_BYTES => {
            Err(HandError::at(line, "the hand is over the limit of 1 MiB"))
        }
        Ok(wrapper) => Draft::finish_either(line, |draft| wrapper.ohh.fill(draft)),
        Err(cause) if cause.is_eof() => Err(HandError::cut_off(line)),
        Err(cause) => {
            let line = line + (cause.line() as u64).saturating_sub(1);
            let cause = format!("not an Open Hand History: {}", json_cause(&cause));
            Err(HandError::at(line, cause))
        }
    }
}
