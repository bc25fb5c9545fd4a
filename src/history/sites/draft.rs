//! A hand as a site tells it, before the rules have seen it.

use std::fmt::Display;

use arrayvec::ArrayVec;

use super::words::{self, Cents, MOST_CENTS};
use crate::cards::{Card, Suit};
use crate::game::{Board, Street};
use crate::history::time::LocalTime;
use crate::history::{Currency, Tournament};
use crate::text::quote;

/// A table lists those who wait or have just left beside the ten who may play.
pub const MOST_LISTED: usize = 20;

/// What the words after a player's name mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Ante,
    SmallBlind,
    BigBlind,
    Straddle,
    /// A straddle that is given by its total, and may follow the player's blind or an earlier straddle.
    StraddleTo,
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
    /// The same, where the word says that it is all in, or all that the table's cap allows.
    AllIn,
    Cap,
    Show,
    Muck,
    /// The return of a bet that nobody called.
    TakeBack,
    Collect,
    /// A payment in place of the player's share of the pot.
    CashOut,
    /// Payments beside the pot, to the player and from them.
    Receive,
    Pay,
    /// From here on the site checks and folds for the player: until they come back, or for one turn.
    SitOut,
    TimeOut,
    ComeBack,
    /// Words that the site's own reader takes in.
    Special,
    /// Words that change nothing.
    Nothing,
}

/// A site's words for each verb. The first that fits counts.
pub type Verbs = [(&'static str, Verb)];

#[derive(Debug, Clone, Default)]
pub struct Player<'a> {
    pub name: &'a str,
    /// What they are called, where the lines have more than that or something else.
    pub alias: Option<&'a str>,
    /// Whether the history says that it is theirs.
    pub is_hero: bool,
    /// One who joined as the hand began may have neither a seat nor a stack.
    pub seat: Option<u32>,
    pub stack: Cents,
    /// What knocking them out pays at once.
    pub bounty: Cents,
    pub is_sitting_out: bool,
    pub is_timed_out: bool,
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
    pub cashed_out: Cents,
    /// What they were paid beside the pot, less what they paid.
    pub aside: i64,
    /// Their net, where the history prints it.
    pub stated_net: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DraftAction {
    Fold,
    Check,
    Call(Cents),
    Add(Cents),
}

#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub player: usize,
    pub action: DraftAction,
    /// Unless the site acted for them.
    pub is_chosen: bool,
}

#[derive(Debug, Clone)]
pub enum Step {
    Act(Turn),
    Deal(Board),
}

#[derive(Debug, Clone, Default)]
pub struct Draft<'a> {
    /// The [`Site`]'s own words.
    pub verbs: &'a Verbs,
    pub separator: &'a str,
    pub venue: &'a str,
    pub number: &'a str,
    pub table: &'a str,
    pub when: LocalTime,
    pub currency: Currency,
    pub tournament: Tournament,
    /// The bounty of a player whose own is not written.
    pub usual_bounty: Cents,
    /// Whether amounts with no sign are known not to be play money.
    pub is_real_money: bool,
    pub seats: Option<u32>,
    pub button: Option<u32>,
    /// Who has it, where that is told before the seats are.
    pub dealer: &'a str,
    /// Small and big, or 0 where the history does not say.
    pub blinds: [Cents; 2],
    pub players: ArrayVec<Player<'a>, MOST_LISTED>,
    /// Each with its line.
    pub steps: Vec<(u64, Step)>,
    pub board_cards: usize,
    /// The pot as stated, before the fees or after them, and the line that states it.
    pub pot: Option<(Cents, u64)>,
    /// Rake, jackpot and any other fee, if they are stated.
    pub fees: Option<Cents>,
    /// What the house put into the pot.
    pub added: Cents,
    /// Whether the winnings may leave that out.
    pub is_splashed: bool,
    /// Whether the site counts a bet that nobody called among the winnings.
    pub wins_uncalled: bool,
    /// Whether only the summary says who wins.
    pub pays_in_summary: bool,
    /// Whether what is worded as a dead post counts as a bet.
    pub posts_are_live: bool,
    /// The most that the house may take for a jackpot, besides the fees that are written.
    pub hidden_drop: Cents,
    /// Whether what a player cashes out for may be written as collected from the pot.
    pub hides_cash_outs: bool,
    /// Whether the forced bets are over, and the line before this one.
    pub is_dealt: bool,
    pub previous: &'a str,
    pub is_run_again: bool,
    /// Whether the table limits what a player may put in.
    pub is_capped: bool,
    pub is_spanish: bool,
    pub is_cancelled: bool,
    /// The game, unless it is no-limit Texas hold'em.
    pub other_game: Option<String>,
    /// Whether the text goes as far as the result.
    pub is_whole: bool,
    /// The hand's first line, and the one being read.
    pub first_line: u64,
    pub line: u64,
    /// What is wrong, and at which line.
    pub fault: Option<(u64, String)>,
}

impl<'a> Draft<'a> {
    /// Notes what is wrong with the current line, unless an earlier one was wrong.
    pub fn refuse(&mut self, cause: impl Display) {
        self.fault.get_or_insert((self.line, cause.to_string()));
    }

    /// The amount at the start of `text`, which must have one.
    pub fn amount(&mut self, text: &str) -> Cents {
        words::amount(text).unwrap_or_else(|| {
            self.refuse(format_args!("{} is not an amount", quote(text.trim())));
            0
        })
    }

    /// Takes in what a table is said to be played for, as in `(Real Money)` or `(Practice Play)`.
    pub fn note_money(&mut self, text: &str) {
        let text = text.to_lowercase();
        self.is_real_money |= text.contains("real money");
        let is_play = text.contains("play money") || text.contains("practice play");
        if is_play && self.currency != Currency::Tournament {
            self.currency = Currency::Play;
        }
    }

    /// Takes in the blinds and the currency from the likes of `$1/$2`.
    pub fn note_stakes(&mut self, stakes: &str) {
        self.blinds = words::blinds(stakes).unwrap_or_default();
        if self.currency != Currency::Tournament {
            self.currency = words::currency(stakes);
        }
    }

    /// The player whose history it is. One that was gathered by watching may have everyone's cards, and no hero.
    pub fn hero(&self) -> Option<usize> {
        let players = || self.players.iter();
        let is_alone = players().filter(|it| it.was_dealt_cards).count() == 1;
        let is_dealt = |it: &Player| it.was_dealt_cards && (is_alone || it.name == "Hero");
        (players().position(|it| it.is_hero)).or_else(|| players().position(is_dealt))
    }

    pub fn has_cash_out(&self) -> bool {
        let may_have = |it: &Player| self.hides_cash_outs && it.is_all_in;
        self.players
            .iter()
            .any(|it| it.cashed_out > 0 || may_have(it))
    }

    /// Whether nobody has posted or acted yet.
    pub fn is_seating(&self) -> bool {
        !self.players.iter().any(|player| player.took_part)
    }

    pub fn add_player(&mut self, name: &'a str) -> Option<&mut Player<'a>> {
        if self.named(name).is_some() {
            self.refuse(format_args!("two players are named {}", quote(name)));
        } else if self.players.is_full() {
            self.refuse("the table has more than 10 players");
        } else {
            self.players.push(Player {
                name,
                bounty: self.usual_bounty,
                ..Player::default()
            });
            return self.players.last_mut();
        }
        None
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.players
            .iter()
            .position(|it| words::past(name, it.name).is_some_and(str::is_empty))
    }

    /// The same for a player who must be there.
    pub fn seated(&mut self, name: &str) -> Option<usize> {
        let at = self.named(name);
        if at.is_none() {
            self.refuse(format_args!("{} is not at the table", quote(name)));
        }
        at
    }

    /// Takes in a player's verb, with the `rest` of its line.
    pub fn act(&mut self, player: usize, verb: Verb, rest: &str) {
        let amount = match verb {
            Verb::Show | Verb::Muck => return self.reveal(player, verb, rest),
            Verb::Nothing | Verb::Special | Verb::SitOut | Verb::TimeOut | Verb::ComeBack => 0,
            Verb::Fold | Verb::Check => 0,
            Verb::StraddleTo => self.amount(rest).saturating_sub(self.players[player].bet),
            Verb::Bet | Verb::AllIn | Verb::Cap if let Some(total) = words::after(rest, " to ") => {
                self.amount(total).saturating_sub(self.players[player].bet)
            }
            _ => self.amount(rest),
        };
        self.players[player].is_all_in |= verb == Verb::AllIn || rest.ends_with("all-in");
        self.is_capped |= verb == Verb::Cap || rest.ends_with(" cap");
        self.put(player, verb, amount);
    }

    /// Takes in a player's verb with its `amount`, which for a bet or raise is the chips added.
    pub fn put(&mut self, at: usize, verb: Verb, amount: Cents) {
        let has_small_blind =
            || (self.players.iter()).any(|it| it.posted == Some(Verb::SmallBlind));
        // Where the stakes are not given, the first big blind says what they are, unless it is short.
        if verb == Verb::BigBlind && self.blinds[1] == 0 {
            let small = self.players.iter().map(|it| it.blind).max().unwrap_or(0);
            let is_short = amount == self.players[at].stack;
            self.blinds[1] = amount.max(if is_short { 2 * small } else { 0 });
        }
        let big = self.blinds[1];
        let verb = match verb {
            Verb::Dead | Verb::PostAndDead if self.posts_are_live => Verb::Post,
            Verb::SmallBlind if has_small_blind() && self.posts_are_live => Verb::Post,
            Verb::SmallBlind if has_small_blind() => Verb::Dead,
            Verb::PostAndDead if amount < big => Verb::Dead,
            Verb::StraddleTo => Verb::Straddle,
            verb => verb,
        };
        let player = &mut self.players[at];
        let add = |sum: &mut Cents| *sum = (*sum + amount).min(MOST_CENTS);
        let (mut live, mut action) = (amount, None);
        match verb {
            Verb::Show | Verb::Muck | Verb::Nothing | Verb::Special => return,
            Verb::SitOut | Verb::ComeBack => return player.is_sitting_out = verb == Verb::SitOut,
            Verb::TimeOut => return player.is_timed_out = true,
            Verb::TakeBack => return add(&mut player.returned),
            Verb::CashOut => return add(&mut player.cashed_out),
            Verb::Receive => return player.aside = player.aside.saturating_add(amount as i64),
            Verb::Pay => return player.aside = player.aside.saturating_sub(amount as i64),
            Verb::Collect => {
                player.took_part = true;
                return add(&mut player.collected);
            }
            Verb::Ante => (player.ante, live) = (player.ante + amount, 0),
            Verb::Dead => (player.dead, live) = (player.dead + amount, 0),
            Verb::PostAndDead => {
                (player.dead, live) = (player.dead + amount - big, big);
                (player.blind, player.posted) = (player.blind + big, Some(Verb::Post));
            }
            Verb::SmallBlind | Verb::BigBlind | Verb::Straddle | Verb::StraddleTo | Verb::Post => {
                (player.blind, player.posted) = (player.blind + amount, Some(verb));
            }
            Verb::Fold => action = Some(DraftAction::Fold),
            Verb::Check => action = Some(DraftAction::Check),
            Verb::Call => action = Some(DraftAction::Call(amount)),
            Verb::Bet | Verb::AllIn | Verb::Cap => action = Some(DraftAction::Add(amount)),
        }
        (player.paid, player.bet, player.took_part) =
            (player.paid + amount, player.bet + live, true);
        if let Some(action) = action {
            player.is_sitting_out &= amount == 0;
            let is_chosen = !std::mem::take(&mut player.is_timed_out) && !player.is_sitting_out;
            let turn = Turn {
                player: at,
                action,
                is_chosen,
            };
            self.steps.push((self.line, Step::Act(turn)));
        }
        if player.paid > MOST_CENTS {
            (player.paid, player.bet, player.blind) = (0, 0, 0);
            (player.ante, player.dead) = (0, 0);
            self.refuse("the amounts are too large to count");
        }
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
            _ => {
                _ = (self.other_game).get_or_insert(format!("one with {} hole cards", cards.len()))
            }
        }
    }

    /// From now on the cards are Spanish, where `c` is hearts, and so were those read before.
    pub fn turn_spanish(&mut self) {
        if std::mem::replace(&mut self.is_spanish, true) {
            return;
        }
        let holes = (self.players.iter_mut()).flat_map(|it| it.hole.iter_mut().flatten());
        let boards = self.steps.iter_mut().flat_map(|(_, step)| match step {
            Step::Deal(cards) => &mut cards[..],
            Step::Act(_) => &mut [],
        });
        let cards = holes.chain(boards);
        for card in cards.filter(|card| card.suit() == Suit::Clubs) {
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

impl Step {
    pub fn turn(&self) -> Option<&Turn> {
        match self {
            Step::Act(turn) => Some(turn),
            Step::Deal(_) => None,
        }
    }
}

impl DraftAction {
    pub fn chips(&self) -> Cents {
        match *self {
            DraftAction::Call(chips) | DraftAction::Add(chips) => chips,
            DraftAction::Fold | DraftAction::Check => 0,
        }
    }
}
