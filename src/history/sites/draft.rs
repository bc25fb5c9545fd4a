//! A hand as a site tells it, before the rules have seen it.

use std::fmt::Display;

use arrayvec::ArrayVec;

use super::words::{self, Cents, MOST_CENTS};
use crate::cards::{Card, Suit};
use crate::game::{Board, Street};
use crate::history::currency::Currency;
use crate::history::date::Date;
use crate::text::quote;

/// A table lists those who wait or have just left beside the ten who may play.
const MOST_LISTED: usize = 20;

/// What the words after a player's name mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Ante,
    SmallBlind,
    BigBlind,
    Straddle,
    /// A newcomer's live blind.
    Post,
    /// A missed blind, which goes to the pot and is no bet.
    Dead,
    /// Both of those in one amount.
    PostAndDead,
    Fold,
    Check,
    Call,
    /// A bet, a raise or an all-in: by the chips added, or by its total if it says `to`.
    Bet,
    Show,
    Muck,
    Collect,
    /// A payment in place of the player's share of the pot.
    CashOut,
    /// Payments beside the pot, to the player and from them.
    Receive,
    Pay,
    /// Words that begin like another verb's, and mean nothing here.
    Nothing,
}

/// A site's words for each verb. The first that fits counts.
pub type Verbs = [(&'static str, Verb)];

#[derive(Debug, Clone, Default)]
pub struct Player<'a> {
    pub name: &'a str,
    /// One who joined as the hand began may have neither a seat nor a stack.
    pub seat: Option<u32>,
    pub stack: Cents,
    pub is_sitting_out: bool,
    /// Whether they posted, acted, showed or won.
    pub took_part: bool,
    pub was_dealt_cards: bool,
    pub hole: Option<[Card; 2]>,
    /// Where the cards are written one at a time, the first.
    pub first_card: Option<Card>,
    pub showed: bool,
    pub mucked: bool,
    pub ante: Cents,
    pub dead: Cents,
    /// Their live blind, and which kind it is.
    pub blind: Cents,
    pub posted: Option<Verb>,
    /// All that they put in, and their bet on this street.
    pub paid: Cents,
    pub bet: Cents,
    pub is_all_in: bool,
    pub returned: Cents,
    pub collected: Cents,
    /// What they were paid beside the pot, less what they paid.
    pub aside: i64,
    /// Their net, where the history prints it.
    pub stated_net: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Move {
    Fold,
    Check,
    Call(Cents),
    Add(Cents),
}

#[derive(Debug, Clone)]
pub enum Step {
    /// By the player with this index.
    Act(usize, Move),
    Deal(Board),
}

/// What is wrong, and at which line of the file.
#[derive(Debug, Clone)]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

#[derive(Debug, Clone, Default)]
pub struct Draft<'a> {
    pub site: &'a str,
    pub number: &'a str,
    pub table: &'a str,
    pub date: Option<Date>,
    pub time: Option<String>,
    pub currency: Currency,
    pub seats: Option<u32>,
    pub button: Option<u32>,
    /// Small and big, or 0 where the history does not say.
    pub blinds: [Cents; 2],
    pub players: Vec<Player<'a>>,
    /// Each with its line.
    pub steps: Vec<(u64, Step)>,
    pub board_cards: usize,
    /// The pot as stated, before the fees or after them, and the line that states it.
    pub pot: Option<(Cents, u64)>,
    /// Rake, jackpot and any other fee, if they are stated.
    pub fees: Option<Cents>,
    /// What the house put into the pot.
    pub added: Cents,
    /// Whether the site counts a bet that nobody called among the winnings.
    pub wins_uncalled: bool,
    pub has_cash_out: bool,
    /// The most that the house may take for a jackpot, besides the fees that are written.
    pub hidden_drop: Cents,
    pub is_run_again: bool,
    /// Whether the table limits what a player may put in.
    pub is_capped: bool,
    pub is_spanish: bool,
    pub is_cancelled: bool,
    pub is_other_game: bool,
    /// Whether the text goes as far as the result.
    pub is_whole: bool,
    /// The hand's first line, and the one being read.
    pub first_line: u64,
    pub line: u64,
    pub fault: Option<Fault>,
}

impl<'a> Draft<'a> {
    pub fn new(line: u64) -> Draft<'a> {
        Draft {
            first_line: line,
            line,
            players: Vec::with_capacity(10),
            steps: Vec::with_capacity(24),
            ..Draft::default()
        }
    }

    /// Notes what is wrong with the current line, unless an earlier one was wrong.
    pub fn refuse(&mut self, cause: impl Display) {
        let line = self.line;
        (self.fault).get_or_insert_with(|| Fault {
            line,
            cause: cause.to_string(),
        });
    }

    /// The amount at the start of `text`, which must have one.
    pub fn amount(&mut self, text: &str) -> Cents {
        words::amount(text).unwrap_or_else(|| {
            self.refuse(format_args!("{} is not an amount", quote(text.trim())));
            0
        })
    }

    pub fn note_when(&mut self, text: &str) {
        (self.date, self.time) = (words::date(text), words::time(text));
    }

    /// Whether nobody has posted or acted yet.
    pub fn is_seating(&self) -> bool {
        !self.players.iter().any(|player| player.took_part)
    }

    /// Takes the button and the table's size from a line such as `'Name' 6-max Seat #2 is the button`.
    pub fn table_line(&mut self, line: &'a str) -> bool {
        let button = line.strip_suffix(" is the button");
        let Some((table, seat)) = button.and_then(|text| text.rsplit_once("Seat ")) else {
            return false;
        };
        self.button = words::number(seat.trim_start_matches('#'));
        let (name, size) = match table.rsplit_once("-max") {
            Some((before, _)) => before.rsplit_once(' ').unwrap_or(("", before)),
            None => (table, ""),
        };
        self.seats = words::number(size).or(self.seats);
        if let Some((_, quoted)) = name.split_once('\'') {
            self.table = quoted.rsplit_once('\'').map_or(quoted, |(name, _)| name);
        } else if !name.is_empty() && self.table.is_empty() {
            self.table = name.trim();
        }
        true
    }

    /// Seats the player of a line such as `Seat 3: Name ($10 in chips)`, and gives the stack's text.
    pub fn seat_line(&mut self, line: &'a str) -> Option<&'a str> {
        let (seat, rest) = seat_and_rest(line)?;
        // A name may have brackets too, and so may a remark after the stack.
        let stack = (rest.rmatch_indices('('))
            .find_map(|(at, _)| Some((at, words::amount(&rest[at + 1..])?)));
        let Some((at, stack)) = stack else {
            if !rest.ends_with("after the button") && !rest.ends_with("is sitting out") {
                self.refuse(format_args!("{} has no stack", quote(line)));
            }
            return Some("");
        };
        let (chips, remark) = rest[at + 1..].split_once(')').unwrap_or_default();
        let player = self.add_player(rest[..at].trim())?;
        let player = &mut self.players[player];
        (player.seat, player.stack) = (Some(seat), stack);
        player.is_sitting_out = remark.contains("out of hand")
            || remark.contains("sitting out") && self.currency != Currency::Tournament;
        Some(chips)
    }

    pub fn add_player(&mut self, name: &'a str) -> Option<usize> {
        if self.named(name).is_some() {
            self.refuse(format_args!("two players are named {}", quote(name)));
        } else if self.players.len() == MOST_LISTED {
            self.refuse("the table has more than 10 players");
        } else {
            self.players.push(Player {
                name,
                ..Player::default()
            });
            return Some(self.players.len() - 1);
        }
        None
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == name)
    }

    /// The player of a summary's line such as `Seat 3: Name folded`, and what it says of them.
    pub fn summed_up(&self, line: &'a str) -> Option<(usize, &'a str)> {
        let (seat, rest) = seat_and_rest(line)?;
        let player = self.players.iter().position(|it| it.seat == Some(seat))?;
        Some((player, rest.strip_prefix(self.players[player].name)?))
    }

    /// The player whose name and verb begin `line`, the verb, and the rest. The longest name wins, as
    /// one player's name may be another's with a verb after it.
    pub fn subject(&self, line: &'a str, verbs: &Verbs) -> Option<(usize, Verb, &'a str)> {
        let clauses = self.players.iter().enumerate().filter_map(|(at, player)| {
            let (verb, rest) = verb_and_rest(line.strip_prefix(player.name)?, verbs)?;
            Some((at, verb, rest))
        });
        clauses.max_by_key(|&(at, ..)| self.players[at].name.len())
    }

    /// Takes in `line` if it is a player's name and one of `verbs`, and says whether it is.
    pub fn action_line(&mut self, line: &'a str, verbs: &Verbs) -> bool {
        let clause = self.subject(line, verbs);
        clause.is_some_and(|(player, verb, rest)| {
            self.act(player, verb, rest);
            true
        })
    }

    /// Takes in a player's verb, with the `rest` of its line.
    pub fn act(&mut self, player: usize, verb: Verb, rest: &str) {
        let amount = match verb {
            Verb::Nothing => return,
            Verb::Show | Verb::Muck => return self.reveal(player, verb, rest),
            Verb::Fold | Verb::Check => 0,
            Verb::Bet if let Some(total) = words::after(rest, " to ") => {
                let total = self.amount(total);
                total.saturating_sub(self.players[player].bet)
            }
            _ => self.amount(rest),
        };
        self.players[player].is_all_in |= rest.ends_with("all-in");
        self.is_capped |= rest.ends_with(" cap");
        self.put(player, verb, amount);
    }

    /// Takes in a player's verb with its `amount`, which for a bet or raise is the chips added.
    pub fn put(&mut self, at: usize, verb: Verb, amount: Cents) {
        let has_small_blind =
            || (self.players.iter()).any(|it| it.posted == Some(Verb::SmallBlind));
        let big = self.blinds[1];
        let verb = match verb {
            Verb::SmallBlind if has_small_blind() => Verb::Dead,
            Verb::PostAndDead if amount < big => Verb::Dead,
            verb => verb,
        };
        let player = &mut self.players[at];
        player.took_part = true;
        let mut live = amount;
        let mut step = None;
        match verb {
            Verb::Collect => return player.collected = (player.collected + amount).min(MOST_CENTS),
            Verb::CashOut | Verb::Receive | Verb::Pay => {
                self.has_cash_out |= verb == Verb::CashOut;
                let sign = if verb == Verb::Pay { -1 } else { 1 };
                return player.aside = player.aside.saturating_add(sign * amount as i64);
            }
            Verb::Show | Verb::Muck | Verb::Nothing => return,
            Verb::Ante => (player.ante, live) = (player.ante + amount, 0),
            Verb::Dead => (player.dead, live) = (player.dead + amount, 0),
            Verb::PostAndDead => {
                (player.dead, live) = (player.dead + amount - big, big);
                (player.blind, player.posted) = (player.blind + big, Some(Verb::Post));
            }
            Verb::SmallBlind | Verb::BigBlind | Verb::Straddle | Verb::Post => {
                (player.blind, player.posted) = (player.blind + amount, Some(verb));
            }
            Verb::Fold => step = Some(Move::Fold),
            Verb::Check => step = Some(Move::Check),
            Verb::Call => step = Some(Move::Call(amount)),
            Verb::Bet => step = Some(Move::Add(amount)),
        }
        (player.paid, player.bet) = (player.paid + amount, player.bet + live);
        if player.paid > MOST_CENTS {
            (player.paid, player.bet, player.blind) = (0, 0, 0);
            (player.ante, player.dead) = (0, 0);
            self.refuse("the amounts are too large to count");
        }
        (self.steps).extend(step.map(|step| (self.line, Step::Act(at, step))));
    }

    /// Notes the cards in `text`, if it has any, as shown or mucked.
    pub fn reveal(&mut self, player: usize, verb: Verb, text: &str) {
        let has_cards = text.trim_start_matches([' ', ':']).starts_with('[');
        if has_cards {
            self.hole(player, text);
        }
        let player = &mut self.players[player];
        player.took_part |= has_cards;
        player.showed |= verb == Verb::Show && has_cards;
        player.mucked |= verb == Verb::Muck;
    }

    /// Notes a player's cards, which `text` has in brackets. One card alone tells too little to keep.
    pub fn hole(&mut self, player: usize, text: &str) {
        match words::cards(text, self.is_spanish) {
            Some((cards, _)) => self.hold(player, &cards),
            None if text.contains(['X', '?', '-', '*']) => {}
            None => self.refuse(format_args!("{} are not cards", quote(text.trim()))),
        }
    }

    pub fn hold(&mut self, player: usize, cards: &[Card]) {
        match (cards, self.players[player].hole) {
            ([] | [_], _) => {}
            (&[a, b], None) => self.players[player].hole = Some([a, b]),
            (&[a, b], Some(known)) if known == [a, b] || known == [b, a] => {}
            ([_, _], Some(_)) => self.refuse("these are not the cards that the player was dealt"),
            _ => self.is_other_game = true,
        }
    }

    /// From now on the cards are Spanish, where `c` is hearts, and so were those read before.
    pub fn turn_spanish(&mut self) {
        if std::mem::replace(&mut self.is_spanish, true) {
            return;
        }
        let holes = self
            .players
            .iter_mut()
            .flat_map(|it| it.hole.iter_mut().flatten());
        let boards = self.steps.iter_mut().flat_map(|(_, step)| match step {
            Step::Deal(cards) => &mut cards[..],
            Step::Act(..) => &mut [],
        });
        for card in holes
            .chain(boards)
            .filter(|card| card.suit() == Suit::Clubs)
        {
            *card = Card::new(card.rank(), Suit::Hearts);
        }
    }

    /// Takes in a line such as `Dealt to Name [Ah Kh]`, and says whether it is one.
    pub fn dealt_line(&mut self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix("Dealt to ") else {
            return false;
        };
        if self.named(rest).is_none()
            && let Some(at) = rest.rfind('[')
            && let Some(player) = self.named(rest[..at].trim())
        {
            self.hole(player, &rest[at..]);
            self.players[player].was_dealt_cards = self.players[player].hole.is_some();
        }
        true
    }

    /// Takes in the heading of a street, such as `*** TURN *** [2c 3c 4c] [Ah]`, if `line` is one.
    pub fn street_line(&mut self, line: &str) -> bool {
        let heading = line
            .strip_prefix("**")
            .map(|rest| rest.trim_start_matches('*'));
        let Some((heading, mut rest)) = heading.and_then(|rest| rest.split_once('*')) else {
            return false;
        };
        let last_word = heading.trim_end().rsplit(' ').next().unwrap_or_default();
        let streets = [
            ("flop", Street::Flop),
            ("turn", Street::Turn),
            ("river", Street::River),
        ];
        if let Some((_, street)) = streets
            .iter()
            .find(|it| last_word.eq_ignore_ascii_case(it.0))
        {
            let mut cards = ArrayVec::<Card, 10>::new();
            while let Some((more, after)) = words::cards(rest, self.is_spanish)
                && cards.try_extend_from_slice(&more).is_ok()
            {
                rest = after;
            }
            if rest.contains('[') {
                self.refuse(format_args!("{} are not cards", quote(rest.trim())));
            }
            self.deal(*street, &cards);
        }
        true
    }

    /// Deals `street` from `cards`, which may repeat the board so far. Only the first run-out is kept.
    pub fn deal(&mut self, street: Street, cards: &[Card]) {
        let Some(new @ 1..) = street.board_len().checked_sub(self.board_cards) else {
            return self.is_run_again = true;
        };
        if new > 3 || ![new, street.board_len()].contains(&cards.len()) {
            return self.refuse(format_args!("the {street} has the wrong number of cards"));
        }
        let dealt = cards[cards.len() - new..].iter().copied().collect();
        self.steps.push((self.line, Step::Deal(dealt)));
        self.board_cards = street.board_len();
        self.players.iter_mut().for_each(|player| player.bet = 0);
    }

    /// Takes in a line such as `Uncalled bet ($1) returned to Name`, and says whether it is one.
    pub fn uncalled_line(&mut self, line: &str) -> bool {
        let rest = line.strip_prefix("Uncalled bet ");
        let Some((amount, name)) = rest.and_then(|rest| rest.split_once(" returned to")) else {
            return false;
        };
        let amount = self.amount(amount);
        match self.named(name.trim()) {
            Some(at) => {
                let player = &mut self.players[at];
                player.returned = (player.returned + amount).min(MOST_CENTS);
            }
            None => self.refuse(format_args!("{} is not at the table", quote(name.trim()))),
        }
        true
    }

    /// Takes the pot from the start of `text`, and the fees from its further `parts`, such as `Rake $1`.
    pub fn totals<'t>(&mut self, text: &str, parts: impl Iterator<Item = &'t str>) {
        // Winamax rounds a large pot to thousands.
        let is_rounded =
            words::amount_and_rest(text).is_some_and(|it| it.1.starts_with(['k', 'M']));
        if !is_rounded {
            self.pot = Some((self.amount(text), self.line));
        }
        let mut fees = 0;
        for part in parts
            .map(str::trim)
            .filter(|it| !it.eq_ignore_ascii_case("no rake"))
        {
            let figure = part.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
            // What is left of `Rs. 5` begins with its full stop.
            fees = (fees + self.amount(figure.trim_start_matches('.'))).min(MOST_CENTS);
        }
        (self.fees, self.is_whole) = (Some(fees), true);
    }
}

fn seat_and_rest(line: &str) -> Option<(u32, &str)> {
    let rest = line
        .strip_prefix("Seat ")
        .or_else(|| line.strip_prefix("seat "))?;
    let (seat, rest) = rest.split_once(':')?;
    Some((seat.parse().ok()?, rest.trim_start()))
}

/// The one of `verbs` that begins `text` as whole words, and what follows it.
pub fn verb_and_rest<'a>(text: &'a str, verbs: &Verbs) -> Option<(Verb, &'a str)> {
    verbs.iter().find_map(|&(words, verb)| {
        let rest = text.strip_prefix(words)?;
        (!rest.starts_with(char::is_alphanumeric)).then_some((verb, rest))
    })
}

impl Move {
    /// The chips that it adds.
    pub fn chips(&self) -> Cents {
        match *self {
            Move::Call(chips) | Move::Add(chips) => chips,
            Move::Fold | Move::Check => 0,
        }
    }
}
