//! The game behind the window: who sits where, the deck, the opponents and the clock.

use std::time::Duration;

use fastrand::Rng;

use super::layout;
use super::options::{Arrival, Options, PracticeError};
use super::scene::{Occupant, all_seats};
use crate::adviser::{Budget, Effort};
use crate::cards::Card;
use crate::game::{Action, Chips, Hand, MAX_SEATS, Next, Seat, Setup, Spot};
use crate::strategy::{Strategy, StrategySpec};

/// The hero's clock turns red after this long.
pub const TURN_WARNING: Duration = Duration::from_secs(8);
/// The hero is folded after this long.
pub const TURN_LIMIT: Duration = Duration::from_secs(16);

pub(super) const BLINDS: [Chips; 2] = [Chips(10), Chips(20)];
const BUY_IN: Chips = Chips(2000);
/// An opponent with more than this takes their winnings off the table.
const OPPONENT_CEILING: Chips = Chips(6000);
/// The deal, the result and the cleared table each show for at least this long.
const SHORTEST_SHOW: Duration = Duration::from_millis(100);
/// At a full table, somebody leaves before this hand.
const DEPARTURE: u64 = 4;
const STYLES: [&str; 6] = [
    "tight-aggressive",
    "caller",
    "rock",
    "maniac",
    "tight-aggressive",
    "random",
];
/// The room gives the rules only cards from one deck and actions that they have offered.
const LEGAL: &str = "the room keeps to the rules";

pub struct Room {
    pub occupants: [Occupant; MAX_SEATS],
    /// Each seat's chips between hands.
    stacks: [Chips; MAX_SEATS],
    strategies: Vec<Box<dyn Strategy>>,
    /// The hand on the table, from its deal until the cards are gathered.
    pub hand: Option<Hand>,
    pub number: u64,
    pub button: Option<Seat>,
    /// Whether the hero has cards, live or not, in `hand`, and has not left since.
    hero_dealt: bool,
    pub hero_hands: u64,
    /// The hero's stacks taken away, less those bought.
    hero_cashed: i64,
    /// When the next thing happens by itself.
    pub due: Duration,
    /// How often the hero has been given a turn.
    pub turns: u64,
    deck: Vec<Card>,
    /// Gives each hand its random numbers, so that its cards do not depend on how earlier ones were played.
    shuffler: Rng,
    rng: Rng,
    pace: Duration,
    arrival: Arrival,
}

impl Room {
    pub fn new(options: &Options) -> Result<Room, PracticeError> {
        if !(2..=MAX_SEATS).contains(&options.seats) {
            return Err(PracticeError::Seats(options.seats));
        }
        let mut shuffler = Rng::with_seed(options.seed);
        let mut styles = STYLES;
        shuffler.shuffle(&mut styles);
        let mut occupants = [Occupant::NoChair; MAX_SEATS];
        let mut style_of = [styles[0]; MAX_SEATS];
        for (seat, style) in layout::chairs(options.seats).zip(styles.iter().cycle()) {
            (occupants[seat.index()], style_of[seat.index()]) = (Occupant::Opponent, style);
        }
        let strategies = style_of.map(|style| style.parse::<StrategySpec>()?.build());
        let mut room = Room {
            occupants,
            stacks: [BUY_IN; MAX_SEATS],
            strategies: strategies.into_iter().collect::<Result<_, _>>()?,
            hand: None,
            number: 0,
            button: None,
            hero_dealt: false,
            hero_hands: 0,
            hero_cashed: 0,
            due: Duration::ZERO,
            turns: 0,
            deck: Vec::new(),
            rng: shuffler.fork(),
            shuffler,
            pace: options.pace,
            arrival: options.arrival,
        };
        match options.arrival {
            Arrival::Seated => room.sit(Seat(0)),
            Arrival::Standing => room.free_a_seat(),
            Arrival::Full => {}
        }
        Ok(room)
    }

    fn free_a_seat(&mut self) {
        let seats = all_seats().filter(|seat| self.occupants[seat.index()].is_player());
        if let Some(seat) = self.rng.choice(seats.collect::<Vec<_>>()) {
            self.occupants[seat.index()] = Occupant::Offered;
        }
    }

    pub fn hero(&self) -> Option<Seat> {
        all_seats().find(|seat| self.occupants[seat.index()] == Occupant::Hero)
    }

    /// The hand on the table, if whoever now sits in `seat` was dealt into it.
    pub fn hand_of(&self, seat: Seat) -> Option<&Hand> {
        let dealt = match self.occupants[seat.index()] {
            Occupant::Hero => self.hero_dealt,
            occupant => occupant.is_player(),
        };
        self.hand.as_ref().filter(|_| dealt)
    }

    pub fn stack(&self, seat: Seat) -> Chips {
        let in_hand = self.hand_of(seat).map(|hand| hand.stack(seat));
        in_hand.unwrap_or(self.stacks[seat.index()])
    }

    /// The hero's winnings in the hands that are over or that they have left.
    pub fn hero_net(&self) -> i64 {
        let held = self.hero().map(|hero| self.stacks[hero.index()]);
        self.hero_cashed + held.unwrap_or_default().net_of(Chips::ZERO)
    }

    pub fn is_hero_turn(&self) -> bool {
        let next = self.hand.as_ref().map(Hand::next);
        matches!(next, Some(Next::Act(seat)) if self.occupants[seat.index()] == Occupant::Hero)
    }

    pub fn hero_spot(&self) -> Option<Spot> {
        let hand = self.hand.as_ref().filter(|_| self.is_hero_turn());
        hand?.spot()
    }

    pub fn sit(&mut self, seat: Seat) {
        self.occupants[seat.index()] = Occupant::Hero;
        self.stacks[seat.index()] = BUY_IN;
        self.hero_cashed -= BUY_IN.net_of(Chips::ZERO);
        self.hero_dealt = false;
    }

    /// Gives a hero who has no chips a fresh stack.
    pub fn rebuy(&mut self, now: Duration) {
        if let Some(hero) = self.hero() {
            self.sit(hero);
            self.hurry(now);
        }
    }

    /// The hero takes their chips and stands up.
    pub fn leave(&mut self) {
        if let Some(hero) = self.hero() {
            self.hero_cashed += self.stack(hero).net_of(Chips::ZERO);
            self.occupants[hero.index()] = Occupant::Offered;
        }
    }

    /// Ends any wait for the hero between hands.
    fn hurry(&mut self, now: Duration) {
        if self.hand.is_none() {
            self.due = self.due.min(now + self.pace.max(SHORTEST_SHOW));
        }
    }

    /// Plays an action that the spot allows, for whoever's turn it is.
    pub fn act(&mut self, now: Duration, action: Action) {
        if let Some(hand) = &mut self.hand {
            hand.act(action).expect(LEGAL);
            self.schedule(now);
        }
    }

    /// Does the thing that is due, except on the hero's turn, which the client times out.
    pub fn step(&mut self) {
        let now = self.due;
        let Some(hand) = &mut self.hand else {
            return self.deal(now);
        };
        match hand.next() {
            Next::Act(seat) => {
                let spot = hand.spot().expect(LEGAL);
                let budget = Budget::new(self.rng.u64(..), Effort::Quick);
                let wish = self.strategies[seat.index()].decide(&spot, &budget).action;
                let legal = Some(wish).filter(|&wish| spot.allows(wish));
                return self.act(now, legal.unwrap_or(spot.check_or_fold()));
            }
            Next::Deal(count) => {
                if hand.betting_over() {
                    hand.show_all().expect(LEGAL);
                }
                let dealt = hand.board().len();
                hand.deal_board(&self.deck[dealt..dealt + count])
                    .expect(LEGAL);
            }
            Next::Showdown => hand.showdown().expect(LEGAL),
            Next::Over => return self.gather_cards(now),
        }
        self.schedule(now);
    }

    fn gather_cards(&mut self, now: Duration) {
        self.hand = None;
        let busted = |hero: Seat| self.stacks[hero.index()] == Chips::ZERO;
        // The deal waits for a rebuy once; after that the game goes on without the hero.
        let wait = match self.hero_dealt && self.hero().is_some_and(busted) {
            true => TURN_LIMIT,
            false => (self.pace / 2).max(SHORTEST_SHOW),
        };
        self.due = now + wait;
    }

    fn deal(&mut self, now: Duration) {
        if self.arrival == Arrival::Full && self.number + 1 == DEPARTURE {
            self.arrival = Arrival::Standing;
            self.free_a_seat();
        }
        for (stack, occupant) in self.stacks.iter_mut().zip(self.occupants) {
            match occupant {
                Occupant::Opponent if *stack < BLINDS[1] || *stack > OPPONENT_CEILING => {
                    *stack = BUY_IN;
                }
                Occupant::Opponent | Occupant::Hero => {}
                _ => *stack = Chips::ZERO,
            }
        }
        self.due = now + self.pace.max(SHORTEST_SHOW);
        let mut seats = self.button.unwrap_or_default().clockwise(MAX_SEATS);
        let Some(button) = seats.find(|seat| self.stacks[seat.index()] > Chips::ZERO) else {
            return;
        };
        // With only one player, the table waits.
        let Ok(mut hand) = Hand::new(Setup::new(&self.stacks, button, BLINDS[0], BLINDS[1])) else {
            return;
        };
        self.rng = self.shuffler.fork();
        self.deck = Card::all().collect();
        self.rng.shuffle(&mut self.deck);
        // The board is the deck's first five cards; each seat has the next two that are its own.
        for seat in hand.live().iter() {
            let hole = [5, 6].map(|at| self.deck[at + 2 * seat.index()]);
            hand.deal_hole(seat, hole).expect(LEGAL);
        }
        self.hero_dealt = self.hero().is_some_and(|hero| hand.live().contains(hero));
        self.hero_hands += u64::from(self.hero_dealt);
        (self.hand, self.button) = (Some(hand), Some(button));
        self.number += 1;
        self.schedule(now);
        self.due = self.due.max(now + SHORTEST_SHOW);
    }

    /// Tells the opponents of a hand that has ended, and sets the time of the next step.
    fn schedule(&mut self, now: Duration) {
        let Some(hand) = &self.hand else { return };
        if hand.next() == Next::Over {
            let mut public = hand.clone();
            public.forget_hidden_cards();
            for seat in hand.setup().dealt().iter() {
                if self.occupants[seat.index()] == Occupant::Opponent {
                    self.strategies[seat.index()].learn(&public);
                }
            }
        }
        let wait = match hand.next() {
            Next::Act(_) if self.is_hero_turn() => {
                self.turns += 1;
                TURN_LIMIT
            }
            Next::Act(_) => self.pace.mul_f64(0.5 + self.rng.f64()),
            Next::Deal(_) | Next::Showdown => self.pace,
            Next::Over => {
                self.stacks = std::array::from_fn(|seat| self.stack(Seat(seat as u8)));
                (self.pace * 3).max(SHORTEST_SHOW)
            }
        };
        self.due = now + wait;
    }
}
