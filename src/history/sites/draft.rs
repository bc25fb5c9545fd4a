//! A hand as a site tells it, before the rules have seen it.

use std::fmt::Display;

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
