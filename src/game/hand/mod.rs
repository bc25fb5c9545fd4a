//! One hand of no-limit hold'em, from the blinds to the payout.

mod actions;
pub(super) mod rounds;
mod showdown;

use super::{
    Acted, Betting, Board, Chips, Event, MAX_SEATS, Next, RuleError, Seat, SeatSet, SeatState,
    Setup, Street,
};
use crate::cards::{Card, CardSet, Combo};

/// A hand in progress. The caller supplies the cards, which may stay unknown, and the actions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hand {
    setup: Setup,
    betting: Betting,
    mucked: SeatSet,
    shown: SeatSet,
    won: [Chips; MAX_SEATS],
    holes: [Option<[Card; 2]>; MAX_SEATS],
    board: Board,
    seen: CardSet,
    events: Vec<Event>,
}

impl Hand {
    /// Starts a hand and posts its forced bets.
    pub fn new(setup: Setup) -> Result<Hand, RuleError> {
        setup.check()?;
        Ok(Hand::start(setup, Vec::with_capacity(28)))
    }

    /// Starts another hand in this one's memory.
    pub fn restart(&mut self, setup: Setup) -> Result<(), RuleError> {
        setup.check()?;
        self.events.clear();
        *self = Hand::start(setup, std::mem::take(&mut self.events));
        Ok(())
    }

    fn start(setup: Setup, mut events: Vec<Event>) -> Hand {
        events.push(Event::HandStarted);
        let posted = |seat, amount| events.push(Event::Posted { seat, amount });
        Hand {
            betting: Betting::post(&setup, posted),
            mucked: SeatSet::EMPTY,
            shown: SeatSet::EMPTY,
            won: [Chips::ZERO; MAX_SEATS],
            holes: [None; MAX_SEATS],
            board: Board::new(),
            seen: CardSet::EMPTY,
            events,
            setup,
        }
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

    /// Forgets the hole cards that have not been shown, which leaves what the whole table knows.
    pub fn forget_hidden_cards(&mut self) {
        for (seat, hole) in (0..).map(Seat).zip(&mut self.holes) {
            if let Some(cards) = hole.take_if(|_| !self.shown.contains(seat)) {
                self.seen = self.seen - CardSet::from_iter(cards);
            }
        }
    }

    /// Deals the flop, the turn or the river.
    pub fn deal_board(&mut self, cards: &[Card]) -> Result<(), RuleError> {
        let wanted = match self.next() {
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
        self.betting.deal()?;
        self.pay_if_uncontested();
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
        let is_dealt = seat.index() < MAX_SEATS && self.betting.dealt().contains(seat);
        is_dealt.then_some(()).ok_or(RuleError::NotInHand(seat))
    }

    pub fn betting(&self) -> &Betting {
        &self.betting
    }

    /// What the hand is waiting for: [`Hand::act`], [`Hand::deal_board`] or [`Hand::showdown`].
    pub fn next(&self) -> Next {
        self.betting.next()
    }

    pub fn betting_over(&self) -> bool {
        self.betting.is_over()
    }

    pub fn to_call(&self, seat: Seat) -> Chips {
        self.betting.to_call(seat)
    }

    pub fn min_raise(&self, seat: Seat) -> Result<Chips, RuleError> {
        self.betting.min_raise(seat)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// All that the table has seen so far, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn actions(&self) -> impl DoubleEndedIterator<Item = &Acted> {
        self.events.iter().filter_map(|event| match event {
            Event::Acted(acted) => Some(acted),
            _ => None,
        })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The last street dealt.
    pub fn street(&self) -> Street {
        self.betting.street()
    }

    /// A seat's cards, if the rules know them.
    pub fn hole(&self, seat: Seat) -> Option<[Card; 2]> {
        self.holes[seat.index()]
    }

    /// The same in no order.
    pub fn combo(&self, seat: Seat) -> Option<Combo> {
        self.hole(seat).and_then(|[a, b]| Combo::new(a, b))
    }

    /// The seats that have neither folded nor mucked.
    pub fn live(&self) -> SeatSet {
        self.betting.live()
    }

    pub fn shown(&self) -> SeatSet {
        self.shown
    }

    pub fn state(&self, seat: Seat) -> SeatState {
        self.betting.state(seat)
    }

    /// A seat's chips behind; once the hand is over, with its winnings.
    pub fn stack(&self, seat: Seat) -> Chips {
        self.betting.stack(seat)
    }

    pub fn stacks(&self) -> &[Chips] {
        &self.betting.stacks()[..self.setup.stacks.len()]
    }

    /// What a seat has bet in the round that is open.
    pub fn bet(&self, seat: Seat) -> Chips {
        self.betting.bet(seat)
    }

    /// What a seat was paid from the pots. A bet that nobody called is returned, not won.
    pub fn won(&self, seat: Seat) -> Chips {
        self.won[seat.index()]
    }

    pub fn net(&self, seat: Seat) -> i64 {
        let before = self.setup.stacks.get(seat.index());
        self.stack(seat).net_of(before.copied().unwrap_or_default())
    }

    /// All the pots, this street's bets included; nothing once they are paid.
    pub fn pot(&self) -> Chips {
        match self.next() {
            Next::Over => Chips::ZERO,
            _ => self.betting.pot(),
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
                Event::Acted(it) => hand.play(it.seat, it.kind, it.added),
                Event::Dealt(ref board)
                    if hand.deal_board(&board[before.board.len()..]).is_ok() => {}
                _ => continue,
            }
            moments.push((before, event));
        }
        moments
    }
}
