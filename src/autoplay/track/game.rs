//! Follows the game from hand to hand through steady readings. Each hand's own course is its [`Tracker`]'s.

use super::blinds;
use super::fields::{
    board_size, dealt_seats, earlier_share, even_share, hero_bet, hero_is_in, hero_is_out,
    hero_seat, is_hero_turn, snapshot,
};
use super::hand_boundary::{HandSoFar, Relation};
use super::key::TurnKey;
use super::report::{Phase, Report};
use super::stack::StackCheck;
use crate::cards::Card;
use crate::game::infer::{HeroTurn, Tracker};
use crate::game::{Chips, MAX_SEATS, Seat, SeatSet, SeatState, Snapshot, Spot, blind_seats};
use crate::history::journal::HandResult;
use crate::vision::{ControlKind, Field, Reading};

/// A jump in the client's hand number beyond this is not a run of hands that passed unseen.
const MOST_UNSEEN_HANDS: u64 = 20;

#[derive(Debug, Default)]
pub struct GameTracker {
    /// What has been concluded and not yet collected, in order.
    pub reports: Vec<Report>,
    /// The latest hand at the table, whether or not the hero was dealt into it.
    latest: Option<HandSoFar>,
    previous_hole: Option<[Card; 2]>,
    /// The hero's hand, while that is open.
    pub tracker: Option<Tracker>,
    /// The seats that were dealt into the hero's last hand, and those of them that have been empty since.
    seated: SeatSet,
    vacated: SeatSet,
    /// Whether the hero's part in the latest hand has been closed, so that it cannot open again.
    closed: bool,
    /// Whether the hero has been dealt every hand since the latest one seen.
    present: bool,
    has_clicked: bool,
    /// What the hero cannot lose in the open hand without another turn.
    behind: Option<Chips>,
    /// How many later hands the hero was seen to be dealt, in frames that did not hold still.
    glimpsed: u64,
    last_stack: Option<Chips>,
    /// What the hero has started a game with.
    buy_in: Option<Chips>,
    /// Small and big; carried over, as most clients show them only as preflop bets.
    blinds: Option<[Chips; 2]>,
    /// Whether the dealer button has to be worked out from the blinds, and where it then is.
    infers_button: bool,
    inferred_button: Option<Seat>,
    /// The hero's chips before the hand that is open; `None` after a break such as a rebuy.
    chips_before: Option<Chips>,
    stack_check: StackCheck,
    /// How many hands the hero has been dealt, which is also the number of the latest.
    pub dealt: u64,
    /// How many actions the hero has taken in this hand.
    pub turns: u32,
}

impl GameTracker {
    pub fn new(infers_button: bool) -> GameTracker {
        GameTracker {
            infers_button,
            ..GameTracker::default()
        }
    }

    pub fn phase(&self) -> Phase {
        match (&self.tracker, &self.latest) {
            (Some(_), Some(hand)) if !self.closed => match hand.board {
                0..=2 => Phase::Preflop,
                3 => Phase::Flop,
                4 => Phase::Turn,
                _ => Phase::River,
            },
            (Some(_), _) => Phase::HandOver,
            (None, _) if self.closed && self.dealt > 0 => Phase::HandOver,
            (None, _) => Phase::Waiting,
        }
    }

    /// How many community cards the latest hand has shown.
    pub fn board_size(&self) -> usize {
        self.latest.as_ref().map_or(0, |hand| hand.board)
    }

    fn big_blind(&self) -> Option<Chips> {
        self.blinds.map(|[_, big]| big)
    }

    /// The most chips that the blinds can move without a turn of the hero's.
    fn blind_reach(&self) -> u64 {
        self.big_blind().map_or(0, |big| 3 * big.0)
    }

    /// Whether the number of the hand in `reading` is two or more past the latest.
    pub fn skips_a_number(&self, reading: &Reading) -> bool {
        (self.latest.as_ref()).is_some_and(|hand| hand.skips_a_number(reading))
    }

    /// How `reading` stands to the latest hand; doubt ends once it has `lasted` longer than any lag.
    pub fn relation(&self, reading: &Reading, lasted: bool) -> Relation {
        let Some(hand) = &self.latest else {
            return Relation::Next;
        };
        match hand.relation(reading, self.previous_hole) {
            Relation::Doubtful if lasted && hand.has_given_way_to(reading) => Relation::Next,
            Relation::Doubtful if lasted => Relation::Same,
            relation => relation,
        }
    }

    /// `reading` with the hero's stack made unreadable, if that contradicts earlier readings.
    pub fn without_false_stack(&self, reading: &Reading) -> Option<Reading> {
        (self.latest.as_ref()).filter(|hand| !hand.has_gap_to(reading))?;
        let same_hand = self.relation(reading, false) == Relation::Same;
        let contradicts = (self.stack_check).contradicts(reading, same_hand, self.big_blind());
        let mut reading = contradicts.then(|| reading.clone())?;
        // A call is capped at the stack, so it may rest on the same wrong figure.
        if reading.to_call == reading.stack {
            reading.to_call = Field::Unreadable;
        }
        reading.stack = Field::Unreadable;
        let hero = reading.hero.value();
        if let Some(seat) = hero.and_then(|hero| reading.seats.get_mut(hero.index())) {
            seat.stack = Field::Unreadable;
        }
        Some(reading)
    }

    /// Takes any reading, steady or not: a hand that gives the hero no turn may never hold still.
    pub fn glimpse(&mut self, reading: &Reading) {
        let later = (self.latest.as_ref()).and_then(|hand| hand.hands_to_deal(reading));
        let later = later.filter(|&hands| hands <= MOST_UNSEEN_HANDS);
        self.glimpsed = self.glimpsed.max(later.unwrap_or(0));
    }

    /// Takes a steady reading that is of the latest hand or, if `next`, of a later one.
    /// `false_stack` is what [`GameTracker::without_false_stack`] took out of it.
    pub fn see(&mut self, reading: &Reading, next: bool, false_stack: Option<Chips>) {
        if (self.latest.as_ref()).is_some_and(|hand| hand.has_gap_to(reading)) {
            self.stack_check = StackCheck::default();
        }
        self.stack_check.see(reading, next, false_stack);
        let blind = self.unshown_blind(reading).filter(|_| next);
        let bet = blind.unwrap_or(hero_bet(reading));
        let chips = reading.stack.known().map(|stack| stack + bet);
        if next {
            self.turn_over(reading, chips);
        }
        self.latest.get_or_insert_default().note(reading);
        let on_turn = is_hero_turn(reading);
        if on_turn && board_size(reading) == Some(0) {
            match reading.hand_number.value() {
                Some(1) => self.buy_in = chips,
                // The first hand gives the hero no turn if it is folded to the big blind.
                Some(2) => self.buy_in = self.buy_in.or_else(|| even_share(reading)),
                _ => {}
            }
        }
        let mut table = snapshot(reading);
        let is_empty = |&seat: &Seat| table.seat(seat).state == Some(SeatState::Empty);
        self.vacated = (self.vacated).union(self.seated.iter().filter(is_empty).collect());
        // With nothing at stake, the first hand to be seen may be over, and its stacks tell no result.
        let may_be_over = self.dealt == 0 && reading.pot.known() == Some(Chips::ZERO);
        let is_dealt = hero_is_in(reading) && !self.closed && !may_be_over;
        if self.tracker.is_none() && (on_turn || is_dealt) {
            if let Some(hero) = table.seats.get_mut(table.hero.index()) {
                hero.bet = hero.bet.or(blind);
            }
            self.start(reading, &mut table, chips);
        }
        if self.tracker.is_some() {
            let carried = self.blinds;
            self.learn_blinds(reading);
            // Blinds that have risen may show only at the hero's first turn, which tells all before it.
            if self.blinds != carried && !self.has_clicked && board_size(reading) == Some(0) {
                (table.blinds, table.button) = (self.blinds, table.button.or(self.inferred_button));
                self.tracker = Some(Tracker::start(&table, self.seated));
            }
        }
        if let Some(tracker) = &mut self.tracker {
            let events = |tracker: &Tracker| tracker.hand().map(|hand| hand.events().len());
            let before = events(tracker);
            tracker.see(&table);
            see_cards(tracker, reading);
            if events(tracker) != before {
                self.reports.push(Report::Advanced);
            }
            self.last_stack = reading.stack.known().or(self.last_stack);
            self.behind = reading.stack.value().or(self.behind).filter(|_| !on_turn);
            self.closed = hero_is_out(reading) && !on_turn;
        }
    }

    /// Starts on a hand of the hero's, who has `chips` with this street's bet. Adds the blinds and the
    /// button to `table`.
    fn start(&mut self, reading: &Reading, table: &mut Snapshot, chips: Option<Chips>) {
        (self.closed, self.present, self.turns) = (false, true, 0);
        if self.infers_button {
            let inferred = blinds::infer(reading, self.inferred_button, self.blinds);
            (self.inferred_button, self.blinds) = inferred;
            table.button = self.inferred_button;
        }
        self.learn_blinds(reading);
        table.blinds = self.blinds;

        // A player who sits out may have given up the seat too.
        let dealt = dealt_seats(reading);
        let sits_out = |seat| table.seat(seat).state.is_some() && !dealt.contains(seat);
        let has_left = |&seat: &Seat| self.vacated.contains(seat) || sits_out(seat);
        let left = self.seated.iter().filter(has_left);
        self.reports.extend(left.map(Report::Vacated));
        (self.seated, self.vacated) = (dealt, SeatSet::EMPTY);

        let earlier = earlier_share(reading, table).unwrap_or_default();
        self.open(chips.map(|chips| chips + earlier));
        self.tracker = Some(Tracker::start(table, dealt));
    }

    /// The blind that the hero has posted in a new hand whose bets cannot be read, by what the stack has lost.
    fn unshown_blind(&self, reading: &Reading) -> Option<Chips> {
        let lost = self.last_stack?.saturating_sub(reading.stack.value()?);
        let is_unshown = hero_seat(reading)?.bet == Field::Unreadable;
        let most = self.big_blind().or(reading.pot.value())?;
        (is_unshown && board_size(reading) == Some(0) && lost <= most).then_some(lost)
    }

    /// The hero's bet on this street: as `reading` shows it, or else as the hand has been followed.
    pub fn hero_bet(&self, reading: &Reading) -> Chips {
        let shown = hero_seat(reading).and_then(|seat| seat.bet.known());
        shown
            .or(self.tracker.as_ref().map(Tracker::hero_bet))
            .unwrap_or_default()
    }

    /// Closes the latest hand on the first reading of a later one.
    fn turn_over(&mut self, reading: &Reading, chips: Option<Chips>) {
        let old = self.latest.take().unwrap_or_default();
        let last_seen = if old.is_other_game(reading) {
            self.close(None, self.last_stack);
            // The new game's first blinds may have changed hands unseen.
            let reach = self.blind_reach();
            self.blinds = None;
            let near =
                |buy_in: &Chips| chips.is_some_and(|chips| chips.0.abs_diff(buy_in.0) <= reach);
            let early = |number: &u64| *number <= MOST_UNSEEN_HANDS + 1;
            let shared_out = || {
                reading.hand_number.value().filter(early)?;
                even_share(reading)
            };
            self.chips_before = self.buy_in.or_else(shared_out).filter(near);
            Some(0)
        } else {
            self.close(Some(reading), chips);
            old.number.filter(|_| self.present)
        };
        // Where everyone folds to the hero's blind, a quick client deals again between two frames.
        let numbers = reading.hand_number.value().zip(last_seen);
        let unseen = numbers.map_or(0, |(number, last)| number.saturating_sub(last + 1));
        if unseen <= MOST_UNSEEN_HANDS && (chips > Some(Chips::ZERO) || hero_is_in(reading)) {
            for _ in 0..unseen {
                self.open(chips);
                self.report_unseen(chips, false);
            }
        }
        (self.previous_hole, self.closed, self.present) = (old.hole, false, false);
    }

    /// Closes the hero's hand with the stack on show, as the hero is about to rebuy, leave or start anew.
    pub fn break_off(&mut self, reading: &Reading) {
        self.close(Some(reading), reading.stack.known().or(self.last_stack));
        self.chips_before = None;
        self.stack_check = StackCheck::default();
        (self.closed, self.present) = (true, false);
    }

    fn open(&mut self, chips: Option<Chips>) {
        self.chips_before = self.chips_before.or(chips);
        self.dealt += 1;
        (self.has_clicked, self.behind, self.glimpsed) = (false, None, 0);
        self.reports.push(Report::HandStarted(self.dealt));
    }

    /// Ends the hero's hand, which left them with `chips`.
    fn close(&mut self, after: Option<&Reading>, chips: Option<Chips>) {
        let Some(mut tracker) = self.tracker.take() else {
            return;
        };
        // A few chips that were left after the hero's last turn can only have been lost all in from a blind,
        // in a later hand that passed unseen.
        let busted = chips == Some(Chips::ZERO) && after.is_some_and(hero_is_out);
        let few = |left: &Chips| (1..=self.blind_reach()).contains(&left.0);
        let left = self.behind.filter(|left| busted && few(left));
        // While its board is on the table, so are the cards of its showdown.
        let board = tracker.hand().map(|hand| hand.board().clone());
        let board = board.filter(|board| !board.is_empty());
        if let Some(reading) =
            after.filter(|it| board.is_some() && it.board.clone().known() == board)
        {
            see_cards(&mut tracker, reading);
        }
        let mut result = self.result(left.or(chips));
        result.showdown = tracker.finish(after.map(snapshot).as_ref(), result.net);
        (self.reports).push(Report::HandEnded(result, Some(Box::new(tracker))));
        if busted {
            for _ in 0..self.glimpsed.max(left.is_some().into()) {
                self.open(left);
                self.report_unseen(chips, true);
            }
        }
    }

    /// The result of the hand that left the hero with `chips`. If those are unknown, its net goes to the next.
    fn result(&mut self, chips: Option<Chips>) -> HandResult {
        let stacks = chips.zip(self.chips_before);
        self.chips_before = chips.or(self.chips_before);
        HandResult {
            hand: self.dealt,
            net: stacks.map_or(0, |(after, before)| after.net_of(before)),
            big_blind: self.big_blind(),
            showdown: false,
        }
    }

    fn report_unseen(&mut self, chips: Option<Chips>, showdown: bool) {
        let mut result = self.result(chips);
        result.showdown = showdown;
        self.reports.push(Report::HandEnded(result, None));
    }

    /// A click has gone out to add chips or, with `None`, to fold.
    pub fn hero_clicked(&mut self, added: Option<Chips>) {
        let spent = added.unwrap_or_default();
        self.behind = self.last_stack.map(|stack| stack.saturating_sub(spent));
        self.has_clicked = true;
        self.stack_check.hero_acted(added);
    }

    /// The hero added chips or, with `None`, folded.
    pub fn hero_acted(&mut self, added: Option<Chips>) {
        self.turns += 1;
        self.hero_clicked(added);
        if let Some(tracker) = &mut self.tracker {
            tracker.hero_acted(added);
        }
        self.reports.push(Report::Advanced);
    }

    fn learn_blinds(&mut self, reading: &Reading) {
        let preflop = board_size(reading) == Some(0);
        // The blinds act last, so until the hero has acted the big one's bet is still the blind.
        let posted = || {
            let untouched = preflop && self.turns == 0 && is_hero_turn(reading);
            let seats = blind_seats(dealt_seats(reading), reading.button.value()?);
            let [small, big] = seats
                .filter(|_| untouched)?
                .map(|it| &reading.seats[it.index()]);
            if big.stack.known()? > Chips::ZERO {
                return big.bet.value();
            }
            // One who is all in may be short of it, but the small blind shows if the blinds have risen.
            let [known_small, known_big] = self.blinds?;
            let risen = small.bet.value().filter(|&bet| bet > known_small);
            Some(risen.map_or(known_big, |it| it + it).max(big.bet.value()?))
        };
        let least_bet = || {
            let unopened =
                !preflop && self.blinds.is_none() && reading.to_call.known()? == Chips::ZERO;
            reading.min_raise.value().filter(|_| unopened)
        };
        let big = reading.big_blind.value().or_else(posted).or_else(least_bet);
        if let Some(big) = big.filter(|&big| big > Chips::ZERO) {
            let carried = self.blinds.filter(|&[_, known]| known == big);
            let usual = carried.map_or(Chips(big.0 / 2), |[small, _]| small);
            self.blinds = Some([reading.small_blind.value().unwrap_or(usual), big]);
        }
    }

    /// What a strategy may know of the turn that `reading` shows.
    pub fn spot(&mut self, key: &TurnKey, reading: &Reading) -> Spot {
        // A slider or a page's field may keep its last size, or start at a preset. The least raise at most doubles the bet.
        let is_least = |size: &Chips| {
            let level = key.to_call + self.hero_bet(reading);
            let most = self.big_blind().map(|big| key.to_call + level.max(big));
            let keeps_size = self.infers_button && reading.control(ControlKind::Amount).is_some();
            !keeps_size && reading.control(ControlKind::Slider).is_none()
                || most.is_none_or(|most| *size <= most)
        };
        let min_raise = reading.min_raise.value().filter(is_least);
        let seen = snapshot(reading);
        let table = Snapshot {
            blinds: self.blinds,
            button: (seen.button.or_else(|| self.latest.as_ref()?.button)).or(self.inferred_button),
            ..seen
        };
        let turn = HeroTurn {
            hole: key.hole,
            board: key.board.clone(),
            pot: key.pot,
            to_call: key.to_call,
            stack: key.stack,
            opponents: key.opponents,
        };
        let start = || Tracker::start(&table, dealt_seats(reading));
        let mut spot = self.tracker.get_or_insert_with(start).spot(&table, &turn);
        (spot.legal, spot.min_raise) = (key.legal(reading, min_raise), min_raise);
        spot
    }
}

fn see_cards(tracker: &mut Tracker, reading: &Reading) {
    let hero = tracker.hero();
    let shown = (0..MAX_SEATS as u8).map(Seat).zip(&reading.seats);
    let shown = shown.filter_map(|(seat, read)| Some((seat, read.shown?)));
    let own = reading.hole.value().map(|cards| (hero, cards));
    for (seat, cards) in shown.filter(|it| it.0 != hero).chain(own) {
        tracker.see_cards(seat, cards);
    }
}
