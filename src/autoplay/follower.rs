//! Follows the game from hand to hand through steady readings.

use super::ledger::{HandResult, Ledger};
use super::report::{Phase, Report};
use super::signs::{Marks, Relation};
use super::spot::{Spot, board, hero_bet, hero_is_out, is_hero_turn};
use super::tracker::{Tracker, blind_seats, dealt_seats};
use crate::cards::Card;
use crate::game::{ActionKind, Chips, Event, Legal, MAX_SEATS, SeatView, Situation};
use crate::vision::{ControlKind, Reading};

/// A jump in the client's hand number beyond this is not a run of hands that passed unseen.
const MOST_UNSEEN_HANDS: u64 = 20;

#[derive(Debug, Default)]
pub(super) struct Follower {
    /// The latest hand at the table, whether or not the hero was dealt into it.
    marks: Option<Marks>,
    previous_hole: Option<[Card; 2]>,
    /// The hero's hand, while it is open.
    tracker: Option<Tracker>,
    /// Whether the hero's part in the latest hand has been closed, so that it cannot open again.
    closed: bool,
    /// Whether the hero has been dealt every hand since the latest one seen.
    present: bool,
    last_stack: Option<Chips>,
    /// What the hero has started a game with.
    buy_in: Option<Chips>,
    /// Small and big; carried over, as most clients show them only as preflop bets.
    blinds: Option<[Chips; 2]>,
    ledger: Ledger,
    /// How many actions the hero has taken in this hand.
    turns: u32,
    events: Vec<Event>,
}

impl Follower {
    pub fn hands(&self) -> u64 {
        self.ledger.dealt()
    }

    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn phase(&self) -> Phase {
        match (&self.tracker, &self.marks) {
            (Some(_), Some(marks)) if !self.closed => match marks.board {
                0..=2 => Phase::Preflop,
                3 => Phase::Flop,
                4 => Phase::Turn,
                _ => Phase::River,
            },
            (Some(_), _) => Phase::HandOver,
            (None, _) if self.closed && self.hands() > 0 => Phase::HandOver,
            (None, _) => Phase::Waiting,
        }
    }

    /// How `reading` stands to the latest hand; doubt ends once it has `lasted` longer than any lag.
    pub fn relation(&self, reading: &Reading, lasted: bool) -> Relation {
        let Some(marks) = &self.marks else {
            return Relation::Next;
        };
        match marks.relation(reading, self.previous_hole) {
            Relation::Doubtful if lasted && marks.hints_at_next(reading) => Relation::Next,
            Relation::Doubtful if lasted && is_hero_turn(reading) => Relation::Next,
            Relation::Doubtful if lasted => Relation::Same,
            relation => relation,
        }
    }

    /// Takes a steady reading that is of the latest hand or, if `next`, of a later one.
    pub fn see(&mut self, reading: &Reading, next: bool, reports: &mut Vec<Report>) {
        let chips = reading.stack.known().map(|stack| stack + hero_bet(reading));
        if next {
            self.turn_over(reading, chips, reports);
        }
        self.marks.get_or_insert_default().note(reading);
        if reading.hand_number.value() == Some(1)
            && is_hero_turn(reading)
            && board(reading).is_some_and(<[Card]>::is_empty)
        {
            self.buy_in = chips;
        }
        let dealt_in =
            is_hero_turn(reading) || (reading.hole.value().is_some() && !hero_is_out(reading));
        if self.tracker.is_none() && (is_hero_turn(reading) || (dealt_in && !self.closed)) {
            (self.closed, self.present, self.turns) = (false, true, 0);
            reports.push(Report::HandStarted(self.ledger.open(chips)));
            self.learn_blinds(reading);
            self.tracker = Some(Tracker::start(reading, self.blinds, &mut self.events));
        }
        if let Some(tracker) = &mut self.tracker {
            self.last_stack = reading.stack.known().or(self.last_stack);
            tracker.see(reading, &mut self.events);
            self.closed = hero_is_out(reading) && !is_hero_turn(reading);
            self.learn_blinds(reading);
        }
        self.flush(reports);
    }

    /// Closes the latest hand on the first reading of a later one.
    fn turn_over(&mut self, reading: &Reading, chips: Option<Chips>, reports: &mut Vec<Report>) {
        let old = self.marks.take().unwrap_or_default();
        let other_game = old.is_other_game(reading);
        if other_game {
            self.close(None, self.last_stack, reports);
            // The new game's first blinds may have changed hands unseen.
            let reach = self.blinds.map_or(0, |[_, big]| 3 * big.0);
            let near =
                |buy_in: &Chips| chips.is_some_and(|chips| chips.0.abs_diff(buy_in.0) <= reach);
            self.ledger.break_off(self.buy_in.filter(near));
            self.blinds = None;
        } else {
            self.close(Some(reading), chips, reports);
        }
        // Where everyone folds to the hero's blind, a quick client deals again between two frames.
        let last_seen = if other_game {
            Some(0)
        } else {
            old.number.filter(|_| self.present)
        };
        let unseen = reading
            .hand_number
            .value()
            .zip(last_seen)
            .map_or(0, |(number, last)| number.saturating_sub(last + 1));
        if unseen <= MOST_UNSEEN_HANDS && chips.is_some_and(|chips| chips > Chips::ZERO) {
            for _ in 0..unseen {
                let hand = self.ledger.open(chips);
                reports.push(Report::HandStarted(hand));
                let net = self.ledger.close(chips);
                reports.push(Report::HandEnded(self.result(net, false)));
            }
        }
        (self.previous_hole, self.closed, self.present) = (old.hole, false, false);
    }

    /// Closes the hero's hand with the stack on show, as the hero is about to rebuy, leave or start anew.
    pub fn break_off(&mut self, reading: &Reading, reports: &mut Vec<Report>) {
        self.close(
            Some(reading),
            reading.stack.known().or(self.last_stack),
            reports,
        );
        self.ledger.break_off(None);
        (self.closed, self.present) = (true, false);
    }

    fn close(&mut self, after: Option<&Reading>, chips: Option<Chips>, reports: &mut Vec<Report>) {
        if let Some(tracker) = self.tracker.take() {
            let showdown = tracker.finish(after, &mut self.events);
            self.flush(reports);
            let net = self.ledger.close(chips);
            reports.push(Report::HandEnded(self.result(net, showdown)));
        }
    }

    fn result(&self, net: i64, showdown: bool) -> HandResult {
        HandResult {
            hand: self.hands(),
            net,
            big_blind: self.blinds.map(|[_, big]| big),
            showdown,
        }
    }

    /// The hero added chips or, with `None`, folded.
    pub fn hero_acted(&mut self, added: Option<Chips>, reports: &mut Vec<Report>) {
        self.turns += 1;
        if let Some(tracker) = &mut self.tracker {
            tracker.hero_acted(added, &mut self.events);
        }
        self.flush(reports);
    }

    fn flush(&mut self, reports: &mut Vec<Report>) {
        reports.extend(self.events.drain(..).map(Report::Game));
    }

    fn learn_blinds(&mut self, reading: &Reading) {
        let preflop = board(reading).is_some_and(<[Card]>::is_empty);
        // The big blind acts last, so until the hero has acted its bet is still the blind.
        let posted = || {
            let [_, seat] = blind_seats(dealt_seats(reading), reading.button.value()?)?;
            let seat = reading.seats.get(seat.index())?;
            let untouched = preflop
                && self.turns == 0
                && is_hero_turn(reading)
                && seat.stack.value()? > Chips::ZERO;
            seat.bet.value().filter(|_| untouched)
        };
        let least_bet = || {
            let unopened =
                !preflop && self.blinds.is_none() && reading.to_call.known()? == Chips::ZERO;
            reading.min_raise.value().filter(|_| unopened)
        };
        if let Some(big) = reading
            .big_blind
            .value()
            .or_else(posted)
            .or_else(least_bet)
            .filter(|&big| big > Chips::ZERO)
        {
            let carried = self
                .blinds
                .filter(|&[_, known]| known == big)
                .map(|[small, _]| small);
            self.blinds = Some([
                reading
                    .small_blind
                    .value()
                    .or(carried)
                    .unwrap_or(Chips(big.0 / 2)),
                big,
            ]);
        }
    }

    /// What a strategy may know of the turn that `reading` shows.
    pub fn situation(&self, spot: &Spot, reading: &Reading) -> Situation {
        let min_raise = reading.min_raise.value();
        let can_raise =
            spot.stack > spot.to_call && min_raise.is_none_or(|least| least <= spot.stack);
        let raises = spot.buttons.allows(ActionKind::Bet) || spot.buttons.allows(ActionKind::Raise);
        let shown = spot
            .buttons
            .iter()
            .filter(|kind| can_raise || !matches!(kind, ActionKind::Bet | ActionKind::Raise));
        let mut legal: Legal = shown.collect();
        if spot.to_call > Chips::ZERO {
            legal = legal.with(ActionKind::Call);
        }
        if spot.to_call == spot.stack || (raises && reading.control(ControlKind::Amount).is_some())
        {
            legal = legal.with(ActionKind::AllIn);
        }
        let seats = reading.seats.iter().take(MAX_SEATS).map(|seat| SeatView {
            state: seat.state.value(),
            stack: seat.stack.known(),
            bet: seat.bet.known(),
        });
        Situation {
            hero: reading.hero.value().unwrap_or_default(),
            hole: spot.hole,
            board: spot.board.clone(),
            pot: spot.pot,
            to_call: spot.to_call,
            stack: spot.stack,
            opponents: spot.opponents,
            legal,
            min_raise,
            small_blind: self.blinds.map(|[small, _]| small),
            big_blind: self.blinds.map(|[_, big]| big),
            button: reading
                .button
                .value()
                .or(self.marks.as_ref().and_then(|marks| marks.button)),
            seats: seats.collect(),
        }
    }
}
