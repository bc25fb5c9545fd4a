//! Infers a hand's actions from readings taken now and then.
//!
//! Stacks and bets say how much each seat has put in, and the order of play says when. While the
//! hero is in the hand nobody acts twice on a street between two of its turns, so this is exact
//! however few frames there are. Once the hero is out, a raise and its re-raise may merge.

use arrayvec::ArrayVec;

use super::spot::{board, is_hero_turn};
use crate::cards::Card;
use crate::game::{ActionKind, Board, Chips, Event, MAX_SEATS, Seat, SeatSet, SeatState, Street};
use crate::vision::{Reading, SeatReading};

#[derive(Debug, Clone, Copy)]
struct Player {
    in_hand: bool,
    acted: bool,
    bet: Chips,
    stack: Option<Chips>,
}

impl Player {
    fn can_act(&self) -> bool {
        self.in_hand && self.stack != Some(Chips::ZERO)
    }
}

/// What a seat's part in a betting round has come to.
#[derive(Debug, Clone, Copy)]
struct Target {
    bet: Chips,
    folded: bool,
}

type Targets = ArrayVec<Target, MAX_SEATS>;

/// How far a betting round is known to have gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Until {
    Closed,
    HeroTurn,
    /// As far as the chips and folds show.
    Evidence,
}

/// The seats that post the small and the big blind.
pub(super) fn blind_seats(dealt: SeatSet, button: Seat) -> Option<[Seat; 2]> {
    let mut order = button
        .clockwise(MAX_SEATS)
        .filter(|&seat| dealt.contains(seat));
    let (first, second) = (order.next()?, order.next()?);
    Some(if second == button {
        [second, first]
    } else {
        [first, second]
    })
}

/// The seats that were dealt in, as far as a reading shows.
pub(super) fn dealt_seats(reading: &Reading) -> SeatSet {
    let dealt = |seat: &SeatReading| match seat.state.value() {
        Some(SeatState::Empty) => false,
        Some(SeatState::Folded) => seat.stack.known() != Some(Chips::ZERO),
        Some(SeatState::Active | SeatState::AllIn) => true,
        None => seat.stack.value().is_some(),
    };
    (0..MAX_SEATS as u8)
        .map(Seat)
        .zip(&reading.seats)
        .filter(|(_, seat)| dealt(seat))
        .map(|(seat, _)| seat)
        .collect()
}

/// One hand, as inferred so far.
#[derive(Debug)]
pub(super) struct Tracker {
    players: ArrayVec<Player, MAX_SEATS>,
    hero: Seat,
    button: Option<Seat>,
    /// The seat that acted last.
    last: Seat,
    board: Board,
    pot: Chips,
    /// Whether the pot has been paid, after which stacks say nothing about bets.
    paid: bool,
}

impl Tracker {
    /// Starts on the first reading of a hand. One joined after the flop is taken as it stands.
    pub fn start(
        reading: &Reading,
        blinds: Option<[Chips; 2]>,
        events: &mut Vec<Event>,
    ) -> Tracker {
        let (dealt, button) = (dealt_seats(reading), reading.button.value());
        let hero = reading.hero.value().unwrap_or_default();
        let board: Board = board(reading).unwrap_or_default().iter().copied().collect();
        let forced = button
            .and_then(|button| blind_seats(dealt, button))
            .zip(blinds)
            .filter(|_| board.is_empty());
        let seats = (0..MAX_SEATS as u8).map(Seat).zip(&reading.seats);
        let players = seats.map(|(seat, read)| {
            let bet = read.bet.value().unwrap_or_default();
            let stack = read.stack.known();
            match forced {
                Some(_) => Player {
                    in_hand: dealt.contains(seat),
                    acted: false,
                    bet: Chips::ZERO,
                    stack: stack.map(|stack| stack + bet),
                },
                None => Player {
                    in_hand: read.state.value().is_some_and(SeatState::in_hand),
                    acted: bet > Chips::ZERO,
                    bet,
                    stack,
                },
            }
        });
        let mut tracker = Tracker {
            players: players.collect(),
            hero,
            button,
            last: Seat((hero.0 + MAX_SEATS as u8 - 1) % MAX_SEATS as u8),
            pot: reading
                .pot
                .value()
                .filter(|_| forced.is_none())
                .unwrap_or_default(),
            board,
            paid: false,
        };
        events.push(Event::HandStarted {
            dealt,
            button,
            big_blind: blinds.map(|[_, big]| big),
        });
        if let Some((seats, amounts)) = forced {
            for (seat, amount) in seats.into_iter().zip(amounts) {
                let amount = amount.min(tracker.players[seat.index()].stack.unwrap_or(amount));
                tracker.pay(seat, amount);
                tracker.last = seat;
                events.push(Event::Posted { seat, amount });
            }
        } else if !tracker.board.is_empty() {
            events.push(Event::Dealt(tracker.board.clone()));
        }
        tracker
    }

    /// Catches up with a later reading of the same hand.
    pub fn see(&mut self, reading: &Reading, events: &mut Vec<Event>) {
        if self.paid || reading.seats.len() != self.players.len() {
            return;
        }
        let has_more = |(player, seat): (&Player, &SeatReading)| {
            player.in_hand
                && player
                    .stack
                    .zip(seat.stack.value())
                    .is_some_and(|(was, is)| is > was)
        };
        let Some(board) = board(reading) else {
            return;
        };
        let paid =
            board.len() < self.board.len() || self.players.iter().zip(&reading.seats).any(has_more);
        if paid && !is_hero_turn(reading) {
            return self.settle(reading, false, events);
        }
        while self.board.len() < board.len() {
            let targets = self.targets(reading, true);
            self.play(&targets, Until::Closed, events);
            self.deal(board, events);
        }
        let until = if is_hero_turn(reading) {
            Until::HeroTurn
        } else {
            Until::Evidence
        };
        self.play(&self.targets(reading, false), until, events);
        if until == Until::HeroTurn {
            // The screen has the last word, so one wrong inference does not breed others.
            self.pot = reading.pot.value().unwrap_or(self.pot);
            for (player, seat) in self.players.iter_mut().zip(&reading.seats) {
                player.stack = seat.stack.known().or(player.stack);
                player.bet = seat.bet.known().unwrap_or(player.bet);
            }
        }
    }

    /// Notes an action that the hero is known to have taken.
    pub fn hero_acted(&mut self, added: Option<Chips>, events: &mut Vec<Event>) {
        if self.hero.index() < self.players.len() {
            self.act(self.hero, added, events);
        }
    }

    /// Ends the hand on a reading taken after it, and says whether the hero saw a showdown.
    pub fn finish(mut self, after: Option<&Reading>, events: &mut Vec<Event>) -> bool {
        if let Some(reading) =
            after.filter(|reading| !self.paid && reading.seats.len() == self.players.len())
        {
            self.settle(reading, true, events);
        }
        events.push(Event::HandEnded);
        let hero_stayed = self
            .players
            .get(self.hero.index())
            .is_some_and(|hero| hero.in_hand);
        hero_stayed && self.players.iter().filter(|player| player.in_hand).count() > 1
    }

    /// Answers the last open bet from the stacks after the hand: one that is unchanged had folded.
    fn settle(&mut self, reading: &Reading, next_hand: bool, events: &mut Vec<Event>) {
        let high = self.high();
        let targets = self
            .players
            .iter()
            .zip(&reading.seats)
            .map(|(player, seat)| {
                let in_front = seat.bet.value().filter(|_| next_hand).unwrap_or_default();
                match seat.stack.known().zip(player.stack) {
                    Some((is, was)) if is + in_front != was => Target {
                        bet: high,
                        folded: false,
                    },
                    known => Target {
                        bet: player.bet,
                        folded: known.is_some() && player.bet < high,
                    },
                }
            });
        self.play(&targets.collect(), Until::Evidence, events);
        self.paid = true;
    }

    fn high(&self) -> Chips {
        self.players
            .iter()
            .map(|player| player.bet)
            .max()
            .unwrap_or_default()
    }

    /// What each seat has bet on the tracker's street, by a reading of that or of a `later` one.
    fn targets(&self, reading: &Reading, later: bool) -> Targets {
        let targets = self
            .players
            .iter()
            .zip(&reading.seats)
            .map(|(player, seat)| {
                let folded = seat.state.value().is_some_and(|state| !state.in_hand());
                let spent = player
                    .stack
                    .zip(seat.stack.known())
                    .map(|(was, is)| was.saturating_sub(is));
                let in_front = seat.bet.value().unwrap_or_default();
                let bet = match spent {
                    // A seat that has just been left shows no stack, and has not bet it.
                    Some(_) if seat.state.value() == Some(SeatState::Empty) => player.bet,
                    Some(spent) if later => player.bet + spent.saturating_sub(in_front),
                    Some(spent) => player.bet + spent,
                    None if later && !folded => self.high(),
                    None if later => player.bet,
                    None => in_front.max(player.bet),
                };
                Target { bet, folded }
            });
        targets.collect()
    }

    /// Goes round the table until `targets` are explained.
    fn play(&mut self, targets: &Targets, until: Until, events: &mut Vec<Event>) {
        let seats = self.players.len();
        let mut cursor = self.last;
        for _ in 0..3 * seats {
            let high = self.high();
            let open = || {
                self.players
                    .iter()
                    .zip(targets)
                    .filter(|(player, _)| player.can_act())
            };
            let chips_to_come = open().any(|(player, target)| target.bet > player.bet);
            let folds_to_come = open().any(|(player, target)| {
                target.folded && (until != Until::Closed || player.bet < high)
            });
            let checks_to_come = until != Until::Evidence
                && self.button.is_some()
                && open().count() > 1
                && open().any(|(player, _)| !player.acted);
            let contested = self.players.iter().filter(|player| player.in_hand).count() > 1;
            let next = cursor
                .clockwise(MAX_SEATS)
                .find(|seat| self.players.get(seat.index()).is_some_and(Player::can_act));
            let Some(seat) =
                next.filter(|_| contested && (chips_to_come || folds_to_come || checks_to_come))
            else {
                return;
            };
            cursor = seat;
            let (player, target) = (self.players[seat.index()], targets[seat.index()]);
            if until == Until::HeroTurn && seat == self.hero && !chips_to_come && !folds_to_come {
                return;
            } else if target.bet > player.bet {
                self.act(seat, Some(target.bet - player.bet), events);
            } else if target.folded
                && (player.bet < high || (until != Until::Closed && !chips_to_come))
            {
                self.act(seat, None, events);
            } else if player.bet == high && !player.acted && self.button.is_some() {
                self.act(seat, Some(Chips::ZERO), events);
            }
        }
    }

    /// `seat` adds chips, or with `None` folds.
    fn act(&mut self, seat: Seat, added: Option<Chips>, events: &mut Vec<Event>) {
        let (player, high, pot) = (self.players[seat.index()], self.high(), self.pot);
        let owed = high - player.bet;
        let kind = match added {
            None => ActionKind::Fold,
            Some(Chips::ZERO) => ActionKind::Check,
            Some(added) if added <= owed => ActionKind::Call,
            Some(_) if high == Chips::ZERO => ActionKind::Bet,
            Some(_) => ActionKind::Raise,
        };
        let added = added.unwrap_or_default();
        self.pay(seat, added);
        self.last = seat;
        let after = &mut self.players[seat.index()];
        (after.acted, after.in_hand) = (true, kind != ActionKind::Fold);
        events.push(Event::Acted {
            seat,
            street: Street::of_board(self.board.len()).unwrap_or(Street::Preflop),
            kind,
            added,
            to_call: owed.min(player.stack.unwrap_or(owed)),
            pot,
            all_in: added > Chips::ZERO && after.stack == Some(Chips::ZERO),
        });
    }

    fn pay(&mut self, seat: Seat, chips: Chips) {
        let player = &mut self.players[seat.index()];
        player.bet += chips;
        player.stack = player.stack.map(|stack| stack.saturating_sub(chips));
        self.pot += chips;
    }

    /// Deals the next street of `board`.
    fn deal(&mut self, board: &[Card], events: &mut Vec<Event>) {
        let cards = (self.board.len() + 1).max(3);
        self.board = board.iter().copied().take(cards).collect();
        self.last = self.button.unwrap_or(self.last);
        for player in &mut self.players {
            (player.bet, player.acted) = (Chips::ZERO, false);
        }
        events.push(Event::Dealt(self.board.clone()));
    }
}
