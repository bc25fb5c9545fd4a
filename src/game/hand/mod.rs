//! One hand of no-limit hold'em, from the blinds to the payout.

mod betting;
mod showdown;

use arrayvec::ArrayVec;

use super::{Board, Chips, Event, MAX_SEATS, RuleError, Seat, SeatSet, SeatState, Setup, Street};
use crate::cards::{Card, CardSet};

/// What a hand is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// This seat's action: [`Hand::act`].
    Act(Seat),
    /// This many board cards: [`Hand::deal_board`].
    Deal(usize),
    /// [`Hand::showdown`], after any [`Hand::show`] and [`Hand::muck`].
    Showdown,
    /// Nothing: the pots are paid.
    Over,
}

/// A hand in progress. The caller supplies the cards, which may stay unknown, and the actions.
#[derive(Debug, Clone)]
pub struct Hand {
    setup: Setup,
    next: Next,
    dealt: SeatSet,
    /// Neither folded nor mucked.
    live: SeatSet,
    gave_up: ArrayVec<Seat, MAX_SEATS>,
    mucked: SeatSet,
    shown: SeatSet,
    stacks: [Chips; MAX_SEATS],
    bets: [Chips; MAX_SEATS],
    /// All that each seat has put in, this street's bet included, less any dead ante.
    staked: [Chips; MAX_SEATS],
    dead: Chips,
    won: [Chips; MAX_SEATS],
    /// The bet to match. Preflop it is the full blind, even if its poster was short.
    level: Chips,
    /// The size of the last full bet or raise, which the next must at least equal.
    raise_size: Chips,
    acted: SeatSet,
    /// The last to bet or raise in the last round that was played.
    aggressor: Option<Seat>,
    small_blind: Option<Chips>,
    holes: [Option<[Card; 2]>; MAX_SEATS],
    board: Board,
    seen: CardSet,
    events: Vec<Event>,
}

impl Hand {
    /// Starts a hand and posts its forced bets.
    pub fn new(setup: Setup) -> Result<Hand, RuleError> {
        setup.check()?;
        Ok(Hand::start(setup, Vec::new()))
    }

    /// Starts another hand in this one's memory.
    pub fn restart(&mut self, setup: Setup) -> Result<(), RuleError> {
        setup.check()?;
        self.events.clear();
        *self = Hand::start(setup, std::mem::take(&mut self.events));
        Ok(())
    }

    fn start(setup: Setup, events: Vec<Event>) -> Hand {
        let none = [Chips::ZERO; MAX_SEATS];
        let mut stacks = none;
        stacks[..setup.stacks.len()].copy_from_slice(&setup.stacks);
        let dealt = setup.dealt();
        let mut hand = Hand {
            next: Next::Deal(3),
            dealt,
            live: dealt,
            gave_up: ArrayVec::new(),
            mucked: SeatSet::EMPTY,
            shown: SeatSet::EMPTY,
            stacks,
            bets: none,
            staked: none,
            dead: Chips::ZERO,
            won: none,
            level: Chips::ZERO,
            raise_size: setup.min_bet,
            acted: SeatSet::EMPTY,
            aggressor: None,
            small_blind: None,
            holes: [None; MAX_SEATS],
            board: Board::new(),
            seen: CardSet::EMPTY,
            events,
            setup,
        };
        hand.events.push(Event::HandStarted {
            dealt,
            button: Some(hand.setup.button),
            big_blind: Some(hand.setup.min_bet),
            stacks: Box::new(stacks.map(|stack| (stack > Chips::ZERO).then_some(stack))),
        });
        hand.post_forced_bets();
        hand
    }

    /// Makes a seat's cards known to the rules, though not to the other players.
    pub fn deal_hole(&mut self, seat: Seat, cards: [Card; 2]) -> Result<(), RuleError> {
        self.check_dealt(seat)?;
        match self.holes[seat.index()] {
            Some([a, b]) if cards == [a, b] || cards == [b, a] => {}
            Some(_) => return Err(RuleError::OtherCards(seat)),
            None => {
                self.take_from_deck(&cards)?;
                self.holes[seat.index()] = Some(cards);
            }
        }
        Ok(())
    }

    /// Deals the flop, the turn or the river.
    pub fn deal_board(&mut self, cards: &[Card]) -> Result<(), RuleError> {
        let wanted = match self.next {
            Next::Act(seat) => return Err(RuleError::TurnOf(seat)),
            Next::Over => return Err(RuleError::Over),
            Next::Showdown => 0,
            Next::Deal(wanted) => wanted,
        };
        let given = cards.len();
        if given != wanted || wanted == 0 {
            return Err(RuleError::BoardCards { wanted, given });
        }
        self.take_from_deck(cards)?;
        self.board.extend(cards.iter().copied());
        self.events.push(Event::Dealt(self.board.clone()));
        if !self.betting_over() {
            self.aggressor = None;
        }
        self.pass_turn(self.setup.button);
        Ok(())
    }

    fn take_from_deck(&mut self, cards: &[Card]) -> Result<(), RuleError> {
        let mut seen = self.seen;
        if let Some(&card) = cards.iter().find(|&&card| !seen.insert(card)) {
            return Err(RuleError::CardTwice(card));
        }
        self.seen = seen;
        Ok(())
    }

    fn check_dealt(&self, seat: Seat) -> Result<(), RuleError> {
        if seat.index() < MAX_SEATS && self.dealt.contains(seat) {
            Ok(())
        } else {
            Err(RuleError::NotInHand(seat))
        }
    }

    fn give_up(&mut self, seat: Seat) {
        self.live.remove(seat);
        self.gave_up.push(seat);
    }

    /// What the hand is waiting for.
    pub fn next(&self) -> Next {
        self.next
    }

    /// How it began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// All that the table has seen so far, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The community cards.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The last street dealt.
    pub fn street(&self) -> Street {
        Street::of_board(self.board.len()).unwrap_or(Street::Preflop)
    }

    /// A seat's cards, if the rules know them.
    pub fn hole(&self, seat: Seat) -> Option<[Card; 2]> {
        self.holes[seat.index()]
    }

    /// The seats that have neither folded nor mucked.
    pub fn live(&self) -> SeatSet {
        self.live
    }

    /// The seats that have shown their cards.
    pub fn shown(&self) -> SeatSet {
        self.shown
    }

    /// A seat's part in the hand.
    pub fn state(&self, seat: Seat) -> SeatState {
        if !self.dealt.contains(seat) {
            SeatState::Empty
        } else if !self.live.contains(seat) {
            SeatState::Folded
        } else if self.stack(seat) == Chips::ZERO {
            SeatState::AllIn
        } else {
            SeatState::Active
        }
    }

    /// A seat's chips behind; once the hand is over, with its winnings.
    pub fn stack(&self, seat: Seat) -> Chips {
        self.stacks[seat.index()]
    }

    /// Every seat's [`Hand::stack`].
    pub fn stacks(&self) -> &[Chips] {
        &self.stacks[..self.setup.stacks.len()]
    }

    /// What a seat has bet in the round that is open.
    pub fn bet(&self, seat: Seat) -> Chips {
        self.bets[seat.index()]
    }

    /// What a seat was paid from the pots. A bet that nobody called is returned, not won.
    pub fn won(&self, seat: Seat) -> Chips {
        self.won[seat.index()]
    }

    /// A seat's gain or loss so far.
    pub fn net(&self, seat: Seat) -> i64 {
        let before = self.setup.stacks.get(seat.index());
        self.stack(seat).net_of(before.copied().unwrap_or_default())
    }

    /// All the pots, this street's bets included; nothing once they are paid.
    pub fn pot(&self) -> Chips {
        match self.next {
            Next::Over => Chips::ZERO,
            _ => self.dead + self.staked.iter().copied().sum(),
        }
    }

    /// What a seat has put into the pots, without a bet that was returned.
    pub fn put_in(&self, seat: Seat) -> Chips {
        let before = self.setup.stacks.get(seat.index());
        before.copied().unwrap_or_default() + self.won(seat) - self.stack(seat)
    }

    /// The hand as it stood before each action and each deal, with the event that came next. All
    /// cards that are known now are known from the start.
    pub fn moments(&self) -> Vec<(Hand, &Event)> {
        let mut hand = Hand::start(self.setup.clone(), Vec::new());
        hand.holes = self.holes;
        hand.seen = self.holes.iter().flatten().flatten().collect();
        let mut moments = Vec::new();
        for event in &self.events {
            let before = hand.clone();
            match *event {
                Event::Acted {
                    seat, kind, added, ..
                } => hand.play(seat, kind, added),
                Event::Dealt(ref board)
                    if hand.deal_board(&board[before.board.len()..]).is_ok() => {}
                _ => continue,
            }
            moments.push((before, event));
        }
        moments
    }
}
