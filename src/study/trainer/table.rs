//! The trainer's table.

use std::path::{Path, PathBuf};
use std::time::Duration;

use fastrand::Rng;

use super::drill::Drill;
use crate::adviser::{Advice, Adviser, Budget, Chart, Effort};
use crate::cancel::Cancel;
use crate::cards::Card;
use crate::game::Payoff;
use crate::game::{Action, ActionKind, Event, Hand, Move, Next, Seat, Street};
use crate::history::History;
use crate::history::phh::Writer;
use crate::store::{RecordFile, StoreError, fresh_name};
use crate::strategy::{Strategy, StrategySpec};
use crate::study::review::{Grade, Grader, Scrutiny};

/// The folder, within the data folder, that holds the trainer's hands.
pub const FOLDER: &str = "trainer";
/// The person's name in them.
const PLAYER: &str = "You";
/// How long an opponent may think.
const TIME_LIMIT: Duration = Duration::from_secs(8);

/// What a person has chosen to practise.
#[derive(Debug, Clone)]
pub struct Exercise {
    /// The kind of spot.
    pub drill: Drill,
    /// Who plays the other seats.
    pub opponent: StrategySpec,
    /// How many seats there are.
    pub seats: usize,
    /// Everyone's chips before each hand, in big blinds.
    pub stack: u64,
    /// The source of all cards and choices.
    pub seed: u64,
}

/// A decision that waits for the person.
#[derive(Debug, Clone)]
pub struct Prompt {
    /// The hand so far.
    pub hand: Hand,
    /// The person's seat.
    pub hero: Seat,
    /// The actions on offer, the cheapest first.
    pub choices: Vec<Move>,
    /// The adviser's answer, which is ready so that the grade comes at once.
    pub advice: Advice,
    /// Before the flop, how the equilibrium plays every hand here.
    pub chart: Option<Chart>,
}

/// One session of practice.
pub struct Trainer {
    exercise: Exercise,
    /// It plays a drill up to its spot, and the person's seat after it.
    coach: Adviser,
    /// Clockwise from the person's left.
    opponents: Vec<Box<dyn Strategy>>,
    grader: Grader,
    cancel: Cancel,
    rng: Rng,
    hand: Hand,
    deck: Vec<Card>,
    hero: Seat,
    drilled: Vec<usize>,
    number: u64,
    folder: Option<PathBuf>,
    writer: Option<Writer<RecordFile>>,
}

impl Trainer {
    /// Sets the table. Hands are saved under the `data` folder, if there is one.
    pub fn new(exercise: Exercise, data: Option<&Path>, cancel: Cancel) -> Result<Trainer, String> {
        let mut rng = Rng::with_seed(exercise.seed);
        let (drill, seats, stack) = (exercise.drill, exercise.seats, exercise.stack);
        let setup = (drill.setup(seats, stack, 0, &mut rng))
            .ok_or_else(|| format!("a table of {seats} has nobody first in at that position"))?;
        let opponents = (1..seats).map(|_| exercise.opponent.build().map_err(|it| it.to_string()));
        Ok(Trainer {
            coach: Adviser::default(),
            opponents: opponents.collect::<Result<_, _>>()?,
            grader: Grader::new(Scrutiny::Close, &cancel),
            hand: Hand::new(setup).map_err(|error| error.to_string())?,
            deck: Vec::new(),
            hero: Seat(0),
            drilled: Vec::new(),
            number: 0,
            folder: data.map(|data| data.join(FOLDER)),
            writer: None,
            exercise,
            cancel,
            rng,
        })
    }

    /// Deals until a hand comes to the kind of spot that is practised, or the work is cancelled.
    pub fn deal(&mut self) {
        self.number += 1;
        while !self.cancel.is_cancelled() && self.try_deal().is_none() {}
    }

    fn try_deal(&mut self) -> Option<()> {
        let (drill, seats) = (self.exercise.drill, self.exercise.seats);
        let setup = drill.setup(seats, self.exercise.stack, self.number - 1, &mut self.rng)?;
        self.hand = Hand::new(setup).ok()?;
        (self.deck, self.hero) = (Card::all().collect(), Seat(0));
        self.drilled.clear();
        self.rng.shuffle(&mut self.deck);
        for seat in self.hand.live().iter() {
            let hole = [self.deck.pop()?, self.deck.pop()?];
            self.hand.deal_hole(seat, hole).ok()?;
        }
        let opener = Seat(self.rng.u8(1..seats as u8));
        loop {
            let is_river = self.hand.street() == Street::River;
            let seat = match self.hand.next() {
                _ if drill == Drill::Table => return Some(()),
                Next::Act(seat) => seat,
                Next::Deal(count) if drill == Drill::River && self.hand.live().len() == 2 => {
                    self.deal_board(count);
                    continue;
                }
                _ => return None,
            };
            let action = match drill {
                Drill::River if is_river => {
                    self.hero = self.hand.live().iter().nth(self.rng.usize(..2))?;
                    if self.hero != seat {
                        let action = self.decide(seat, true);
                        self.hand.act(action).ok()?;
                    }
                    return (self.hand.next() == Next::Act(self.hero)).then_some(());
                }
                Drill::River => self.decide(seat, true),
                _ if seat == self.hero => return Some(()),
                Drill::PushOrFold => self.decide(seat, true),
                Drill::BigBlind if seat == opener => Some(self.decide(seat, true))
                    .filter(|it| matches!(it, Action::Raise(_) | Action::AllIn))?,
                _ => Action::Fold,
            };
            self.hand.act(action).ok()?;
        }
    }

    fn deal_board(&mut self, count: usize) {
        let cards = self.deck.split_off(self.deck.len() - count);
        self.hand
            .deal_board(&cards)
            .expect("the deck holds each card once");
    }

    /// What the coach or the opponent in `seat` does.
    fn decide(&mut self, seat: Seat, coach: bool) -> Action {
        let Some(spot) = self.hand.spot() else {
            return Action::Fold;
        };
        // Before the flop a quick answer is the chart's own.
        let effort = match coach && spot.board().is_empty() {
            true => Effort::Quick,
            false => Effort::Full,
        };
        let mut budget = Budget::new(self.rng.u64(..), effort).until(&self.cancel);
        budget.time_limit = Some(TIME_LIMIT);
        let action = if coach {
            (self.coach.play(&spot, None, &budget)).map_or(Action::Fold, |it| it.action)
        } else {
            let place =
                (seat.index() + self.exercise.seats - self.hero.index()) % self.exercise.seats;
            self.opponents[place - 1].decide(&spot, &budget).action
        };
        Some(action)
            .filter(|&action| spot.allows(action))
            .unwrap_or(spot.check_or_fold())
    }

    /// Plays on to the person's next decision, or with `None` to the end of the hand.
    pub fn play_on(&mut self) -> Option<Prompt> {
        loop {
            match self.hand.next() {
                Next::Act(seat) => {
                    let is_drilled = matches!(self.exercise.drill, Drill::Table | Drill::River)
                        || self.drilled.is_empty();
                    if seat == self.hero
                        && is_drilled
                        && let Some(turn) = self.turn()
                    {
                        return Some(turn);
                    }
                    let action = self.decide(seat, seat == self.hero);
                    self.hand.act(action).expect("the spot allows the action");
                }
                Next::Deal(count) => self.deal_board(count),
                Next::Showdown => self.hand.showdown().expect("every card is known"),
                Next::Over => {
                    let mut public = self.hand.clone();
                    public.forget_hidden_cards();
                    self.opponents.iter_mut().for_each(|it| it.learn(&public));
                    return None;
                }
            }
        }
    }

    fn turn(&mut self) -> Option<Prompt> {
        let (spot, advice) = (
            self.hand.spot()?,
            self.grader.advise(&self.hand, &Payoff::default())?,
        );
        let mut added: Vec<_> = advice.options.iter().map(|option| option.added).collect();
        added.push(spot.to_call);
        added.extend(spot.legal.allows(ActionKind::AllIn).then_some(spot.stack));
        // Where the equilibrium only goes all in, a person may still want to raise less.
        if !added.iter().any(|&it| spot.to_call < it && it < spot.stack) {
            added.extend(spot.min_raise);
        }
        added.retain(|&it| it >= spot.to_call);
        added.sort();
        added.dedup();
        let (betting, hero) = (*self.hand.betting(), self.hero);
        let fold = (spot.to_call.0 > 0).then_some(Action::Fold);
        let actions = (fold.into_iter()).chain(added.iter().map(|&it| betting.adding(hero, it)));
        Some(Prompt {
            hero,
            choices: actions.map(|it| Move::new(betting, hero, it)).collect(),
            chart: Chart::at(&self.hand, &Payoff::default(), Effort::Full),
            hand: self.hand.clone(),
            advice,
        })
    }

    /// Takes one of the choices of the turn that was given last, and grades it.
    pub fn act(&mut self, choice: Move) -> Option<Grade> {
        let grade = self
            .grader
            .grade(&self.hand, Some(&Payoff::default()), choice);
        let is_own =
            |event: &&Event| matches!(event, Event::Acted { seat, .. } if *seat == self.hero);
        let turn = self.hand.events().iter().filter(is_own).count();
        if self.hand.next() == Next::Act(self.hero) && self.hand.act(choice.action()).is_ok() {
            self.drilled.push(turn);
        }
        grade
    }

    /// The hand as far as it has gone, with every card in it.
    pub fn history(&self) -> History {
        let seats = self.exercise.seats;
        let name = |seat: usize| match (seat + seats - self.hero.index()) % seats {
            0 => PLAYER.to_owned(),
            place => format!("{} {place}", self.exercise.opponent),
        };
        let mut history = History {
            hero: Some(self.hero),
            decimals: 2,
            drilled: (self.exercise.drill != Drill::Table).then(|| self.drilled.clone()),
            ..History::new(self.hand.clone(), (0..seats).map(name).collect())
        };
        history.played_now(self.number, &self.exercise.drill.to_string());
        history
    }

    /// Adds the hand, which is over, to this session's file.
    pub fn save(&mut self) -> anyhow::Result<()> {
        let history = self.history();
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let folder = self.folder.as_ref().ok_or(StoreError::NoDataDir)?;
                let file = RecordFile::create(folder.join(fresh_name(folder, "phhs")))?;
                self.writer.insert(Writer::new(file))
            }
        };
        Ok(writer.write_history(&history)?)
    }
}
