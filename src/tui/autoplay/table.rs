//! What the screen has been told of one table.

use std::collections::{BTreeMap, VecDeque};

use crate::autoplay::Phase;
use crate::game::{Chips, Seat};
use crate::history::History;
use crate::history::journal::{Decided, Entry, Summary};
use crate::opponent::OpponentStats;
use crate::study::review::HeroHand;
use crate::vision::Reading;

/// The journal keeps them all.
const MOST_DECISIONS: usize = 1000;

/// What the bot sees and knows at one moment.
#[derive(Clone, PartialEq)]
pub struct TableStatus {
    /// The table, or why none is seen.
    pub reading: Result<Reading, String>,
    pub phase: Phase,
    pub opponents: Vec<(Seat, OpponentStats)>,
}

#[derive(Default)]
pub struct TableStates {
    /// In the order in which they were joined.
    pub all: Vec<TableState>,
    pub is_practice: bool,
    pub summary: Option<Summary>,
}

impl TableStates {
    /// The table at `place`, which may be a new one.
    pub fn at(&mut self, place: usize) -> &mut TableState {
        let count = self.all.len().max(place + 1);
        self.all.resize_with(count, TableState::default);
        &mut self.all[place]
    }
}

#[derive(Default)]
pub struct TableState {
    pub status: Option<TableStatus>,
    /// The latest first.
    pub decisions: VecDeque<Decided>,
    /// How many of the latest decisions are scrolled past.
    pub scrolled: usize,
    /// The hands of those decisions, by number.
    hands: BTreeMap<u64, History>,
    /// The net after each hand.
    pub winnings: Vec<i64>,
    /// The net in big blinds, and the hands in which the big blind was known.
    pub big_blinds: (f64, u64),
    pub notice: Option<String>,
    pub summary: Option<Summary>,
}

impl TableState {
    pub fn net(&self) -> i64 {
        self.winnings.last().copied().unwrap_or(0)
    }

    /// The hand of the decision at the top, and which of the bot's turns in it that was.
    pub fn hand_on_top(&self, source: &str) -> Option<(HeroHand, usize)> {
        let number = self.decisions.get(self.scrolled)?.hand;
        let older = self.decisions.iter().skip(self.scrolled + 1);
        let history = self.hands.get(&number)?;
        let hand = HeroHand::new(source.to_owned(), history.clone(), history.hero?)?;
        Some((hand, older.take_while(|it| it.hand == number).count()))
    }

    pub fn take_hand(&mut self, history: History) {
        let number = history.field("hand").and_then(|it| it.parse().ok());
        self.hands.insert(number.unwrap_or(0), history);
        let oldest = self.decisions.back().map_or(0, |decision| decision.hand);
        self.hands = self.hands.split_off(&oldest);
    }

    pub fn take_entry(&mut self, entry: Entry) {
        match entry {
            Entry::Decision(decision) => {
                // A fallback check or fold leaves the notice that explains it on show.
                if decision.equity.is_some() || decision.amount > Chips::ZERO {
                    self.notice = None;
                }
                self.decisions.truncate(MOST_DECISIONS - 1);
                self.decisions.push_front(decision);
                // What is being read stays where it is.
                if self.scrolled > 0 {
                    self.scrolled = (self.scrolled + 1).min(self.decisions.len() - 1);
                }
            }
            Entry::Hand(hand) => {
                self.winnings.push(self.net() + hand.net);
                if let Some(big_blind) = hand.big_blind.filter(|blind| blind.0 > 0) {
                    self.big_blinds.0 += hand.net as f64 / big_blind.as_f64();
                    self.big_blinds.1 += 1;
                }
            }
            Entry::Notice { message } => self.notice = Some(message),
            Entry::Summary(summary) => self.summary = Some(summary),
            Entry::Start(_) => {}
        }
    }
}
