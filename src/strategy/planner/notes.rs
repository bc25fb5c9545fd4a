//! The record of the hand in play, kept from events of which any may be missing.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::model::{Choice, Conduct, SIZE_BOUNDS, Spot};
use super::tiers::Tiers;
use crate::cards::Combo;
use crate::game::{ActionKind, Board, Chips, Event, MAX_SEATS, Seat, SeatSet, Situation, Street};
use crate::strategy::table;

/// The depth assumed of a stack that has not been seen, in big blinds.
const USUAL_STACK: f32 = 100.0;

/// Only a stream of events that never ends a hand comes near this many turns.
const MAX_TURNS: usize = 400;

/// What a player did on one turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Deed {
    Folded,
    /// Checked or called.
    Matched,
    /// Bet or raised by this many pots beyond the call.
    Raised(f32),
    /// Did something unseen other than fold.
    Stayed,
}

/// One turn of one player.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub spot: Spot,
    pub deed: Deed,
}

impl Turn {
    /// The choices that the turn consisted of, each with its answer.
    pub fn choices(&self) -> ArrayVec<(Choice, bool), 5> {
        let mut choices = ArrayVec::new();
        if self.spot.to_call > 0.0 {
            choices.push((Choice::Stay, self.deed != Deed::Folded));
        }
        match self.deed {
            Deed::Matched if self.spot.largest_raise() > 0.0 => {
                choices.push((Choice::Raise, false))
            }
            Deed::Raised(pots) => {
                choices.push((Choice::Raise, true));
                let within_stack = SIZE_BOUNDS
                    .iter()
                    .take_while(|&&b| b <= self.spot.largest_raise());
                for (index, &bound) in within_stack.enumerate() {
                    choices.push((Choice::Exceed(index), pots >= bound));
                    if pots < bound {
                        break;
                    }
                }
            }
            _ => {}
        }
        choices
    }
}

/// A turn as it was observed, in chips: the big blind and the stacks may be learned only later.
struct Observed {
    seat: Seat,
    street: Street,
    kind: ActionKind,
    added: Chips,
    to_call: Chips,
    pot: Chips,
    all_in: bool,
    /// Whether everyone else was all in, so that there was no raise to pass up.
    alone: bool,
    before: SeatNotes,
    raises: u8,
    in_hand: SeatSet,
}

/// One seat's part in the hand so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct SeatNotes {
    /// Chips put in on this street, and in the whole hand.
    pub bet: Chips,
    pub spent: Chips,
    pub conduct: Conduct,
    /// Whether it has been seen to act on this street.
    pub acted: bool,
    pub shown: Option<Combo>,
}

#[derive(Default)]
pub struct Notes {
    pub dealt: SeatSet,
    pub folded: SeatSet,
    all_in: SeatSet,
    pub button: Option<Seat>,
    pub board: Board,
    pub hero: Option<(Seat, Combo)>,
    pub seats: [SeatNotes; MAX_SEATS],
    /// The bets and raises seen on this street.
    pub raises: u8,
    street: Option<Street>,
    observed: Vec<Observed>,
    tiers: [OnceCell<Tiers>; 4],
    /// These two outlive a hand, as the best guess for the next one.
    big_blind: Option<Chips>,
    starting_stacks: [Option<Chips>; MAX_SEATS],
}

impl Notes {
    /// Forgets the hand.
    pub fn clear(&mut self) {
        *self = Notes {
            big_blind: self.big_blind,
            starting_stacks: self.starting_stacks,
            ..Notes::default()
        };
    }

    /// Whether `event` cannot belong to the hand on record.
    pub fn is_over_by(&self, event: &Event) -> bool {
        match event {
            Event::HandStarted { .. } | Event::HandEnded => true,
            Event::Posted { .. } => !self.observed.is_empty(),
            Event::Acted { street, .. } => {
                Some(*street) < self.street || self.observed.len() >= MAX_TURNS
            }
            Event::Dealt(board) => !board.starts_with(&self.board),
            Event::Showed { .. } => false,
        }
    }

    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::HandStarted {
                dealt,
                button,
                big_blind,
            } => {
                (self.dealt, self.button) = (dealt, button);
                self.big_blind = big_blind.or(self.big_blind);
            }
            Event::Posted { seat, amount } if seat.index() < MAX_SEATS => {
                self.enter(Street::Preflop);
                let is_ante = amount.as_f64() < 0.3 * self.big_blind.unwrap_or_default().as_f64();
                let notes = &mut self.seats[seat.index()];
                notes.spent += amount;
                if !is_ante {
                    notes.bet = notes.bet.max(amount);
                }
            }
            Event::Acted {
                seat,
                street,
                kind,
                added,
                to_call,
                pot,
                all_in,
            } if seat.index() < MAX_SEATS => {
                self.enter(street);
                self.dealt.insert(seat);
                let in_hand = self.in_hand();
                let mut others = in_hand.iter().filter(|&other| other != seat);
                self.record(Observed {
                    seat,
                    street,
                    kind,
                    added,
                    to_call,
                    pot,
                    all_in,
                    alone: !self.all_in.is_empty()
                        && others.all(|other| self.all_in.contains(other)),
                    before: self.seats[seat.index()],
                    raises: self.raises,
                    in_hand,
                });
            }
            Event::Dealt(ref board) => self.deal(board),
            Event::Showed { seat, hole } if seat.index() < MAX_SEATS => {
                self.seats[seat.index()].shown = Some(hole);
            }
            _ => {}
        }
    }

    fn record(&mut self, turn: Observed) {
        let notes = &mut self.seats[turn.seat.index()];
        let raised = turn.added > turn.to_call;
        notes.bet += turn.added;
        notes.spent += turn.added;
        notes.acted = true;
        notes.conduct.aggressor = raised;
        notes.conduct.invested |= turn.added > Chips::ZERO;
        self.raises = self.raises.saturating_add(u8::from(raised));
        if turn.kind == ActionKind::Fold {
            self.folded.insert(turn.seat);
        }
        if turn.all_in {
            self.all_in.insert(turn.seat);
        }
        self.observed.push(turn);
    }

    fn deal(&mut self, board: &Board) {
        if let Some(street) = Street::of_board(board.len()) {
            self.board.clone_from(board);
            self.enter(street);
        }
    }

    fn enter(&mut self, street: Street) {
        if Some(street) <= self.street {
            return;
        }
        for notes in &mut self.seats {
            (notes.bet, notes.acted) = (Chips::ZERO, false);
            notes.conduct.invested &= self.street > Some(Street::Preflop);
        }
        (self.street, self.raises) = (Some(street), 0);
    }

    /// Takes in what the hero sees on their turn, which overrules the events.
    pub fn see(&mut self, situation: &Situation) {
        let same_hand = self
            .hero
            .is_none_or(|hero| hero == (situation.hero, situation.hole))
            && situation.board.starts_with(&self.board)
            && self.street <= Some(situation.street());
        if !same_hand {
            self.clear();
        }
        self.hero = Some((situation.hero, situation.hole));
        self.deal(&situation.board);
        self.button = situation.button.or(self.button);
        if situation.big_blind.or(situation.small_blind).is_some() || self.big_blind.is_none() {
            self.big_blind = Some(table::big_blind(situation));
        }
        for (index, view) in situation.seats.iter().enumerate() {
            if let Some(stack) = view.stack {
                self.starting_stacks[index] = Some(stack + self.seats[index].spent);
            }
        }
    }

    pub fn big_blind(&self) -> Option<Chips> {
        self.big_blind.map(|chips| chips.max(Chips(1)))
    }

    pub fn in_blinds(&self, chips: Chips) -> f32 {
        (chips.as_f64() / self.big_blind().unwrap_or(Chips(1)).as_f64()) as f32
    }

    pub fn in_hand(&self) -> SeatSet {
        self.dealt
            .iter()
            .filter(|&seat| !self.folded.contains(seat))
            .collect()
    }

    pub fn is_all_in(&self, seat: Seat) -> bool {
        self.all_in.contains(seat)
    }

    /// The tiers on `street`, if its cards were seen.
    pub fn tiers(&self, street: Street) -> Option<&Tiers> {
        let board = self.board.get(..street.board_len())?;
        Some(self.tiers[street as usize].get_or_init(|| Tiers::on(board.iter().collect())))
    }

    /// Whether `seat` is the last of `players` to act after the flop; false if that is unknown.
    pub fn acts_last(&self, seat: Seat, players: SeatSet) -> bool {
        let order = self.button.map(|button| button.clockwise(MAX_SEATS));
        order.and_then(|order| order.filter(|&seat| players.contains(seat)).last()) == Some(seat)
    }

    /// The turns that `seat` was seen to take.
    pub fn turns(&self, seat: Seat) -> impl Iterator<Item = Turn> {
        let own = self.observed.iter().filter(move |turn| turn.seat == seat);
        own.map(|turn| self.interpret(turn))
    }

    fn interpret(&self, turn: &Observed) -> Turn {
        let (added, to_call) = (self.in_blinds(turn.added), self.in_blinds(turn.to_call));
        let start = self.starting_stacks[turn.seat.index()];
        let left = start.map_or(USUAL_STACK, |start| self.in_blinds(start))
            - self.in_blinds(turn.before.spent);
        let pot = self.in_blinds(turn.pot).max(to_call).max(1.0);
        let spot = Spot {
            street: turn.street,
            to_call,
            pot,
            stack: if turn.all_in {
                added
            } else {
                left.max(added).max(to_call)
            },
            bet: self.in_blinds(turn.before.bet),
            raises: turn.raises,
            opponents: turn.in_hand.len() as f32 - 1.0,
            dealt: self.dealt.len() as f32,
            conduct: turn.before.conduct,
            acts_last: self.acts_last(turn.seat, turn.in_hand),
        };
        let deed = match turn.kind {
            ActionKind::Fold => Deed::Folded,
            _ if added > to_call => Deed::Raised((added - to_call) / (pot + to_call)),
            _ if turn.alone => Deed::Stayed,
            _ => Deed::Matched,
        };
        Turn { spot, deed }
    }
}
