//! The betting line of a hand, with the actions that nobody saw worked out from snapshots.
//!
//! Stacks and bets say how much each seat has put in, and the order of play says when. While the
//! hero is in the hand nobody acts twice on a street between two of its turns, so this is exact
//! however few snapshots there are. Once the hero is out, a raise and its re-raise may merge.

use arrayvec::ArrayVec;

use super::{
    ActionKind, Board, Chips, Event, MAX_SEATS, Seat, SeatSet, SeatState, SeatView, Street,
    blind_seats,
};
use crate::cards::Card;

/// What can be seen of a table at one moment. `None` is unknown.
#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    /// The seat of whoever looks.
    pub hero: Seat,
    /// Whether that seat is known to be to act.
    pub hero_turn: bool,
    /// The dealer button.
    pub button: Option<Seat>,
    /// The community cards.
    pub board: Option<Board>,
    /// The pot, this street's bets included.
    pub pot: Option<Chips>,
    /// Every seat, by [`Seat::index`].
    pub seats: ArrayVec<SeatView, MAX_SEATS>,
}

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
    /// Every seat that is not marked as having acted has had a turn.
    AllActed,
    /// As far as the chips and folds show.
    Evidence,
}

/// One hand, as inferred so far.
#[derive(Debug)]
pub struct Line {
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

impl Line {
    /// Takes up a betting round as it stands, with the seats that have `acted` in it. The next to
    /// act is the first after `last`.
    fn join(snapshot: &Snapshot, acted: SeatSet, last: Seat) -> Line {
        let player = |(seat, view): (u8, &SeatView)| Player {
            in_hand: view.state.is_some_and(SeatState::in_hand),
            acted: acted.contains(Seat(seat)),
            bet: view.bet.unwrap_or_default(),
            stack: view.stack,
        };
        Line {
            players: (0..).zip(&snapshot.seats).map(player).collect(),
            hero: snapshot.hero,
            button: snapshot.button,
            last,
            board: snapshot.board.clone().unwrap_or_default(),
            pot: snapshot.pot.unwrap_or_default(),
            paid: false,
        }
    }

    /// The actions, from the hero round, that lead from one snapshot of a street to a later one.
    /// Each of the seats that `spoke` in between took a turn, if only to check.
    pub fn between(before: &Snapshot, after: &Snapshot, spoke: SeatSet) -> Vec<Event> {
        let others = before
            .hero
            .clockwise(MAX_SEATS)
            .filter(|&seat| !spoke.contains(seat));
        let mut line = Line::join(before, others.collect(), before.hero);
        let mut events = Vec::new();
        line.play(&line.targets(after, false), Until::AllActed, &mut events);
        events
    }

    /// Starts on the first snapshot of a hand, with the amounts of its `blinds`. One that is joined
    /// after the flop is taken as it stands.
    pub fn start(
        snapshot: &Snapshot,
        dealt: SeatSet,
        blinds: Option<[Chips; 2]>,
        events: &mut Vec<Event>,
    ) -> Line {
        let before_hero = Seat((snapshot.hero.0 + MAX_SEATS as u8 - 1) % MAX_SEATS as u8);
        let mut line = Line::join(snapshot, SeatSet::EMPTY, before_hero);
        let posters = line.button.and_then(|button| blind_seats(dealt, button));
        let forced = posters.zip(blinds).filter(|_| line.board.is_empty());
        let mut stacks = Box::new([None; MAX_SEATS]);
        for (seat, player) in (0..).map(Seat).zip(&mut line.players) {
            let whole = player.stack.map(|stack| stack + player.bet);
            stacks[seat.index()] = whole.filter(|_| dealt.contains(seat) && line.board.is_empty());
            if forced.is_some() {
                (player.in_hand, player.bet, player.stack) =
                    (dealt.contains(seat), Chips::ZERO, whole);
            }
            player.acted = player.bet > Chips::ZERO;
        }
        events.push(Event::HandStarted {
            dealt,
            button: line.button,
            big_blind: blinds.map(|[_, big]| big),
            stacks,
        });
        if let Some((seats, amounts)) = forced {
            line.pot = Chips::ZERO;
            for (seat, amount) in seats.into_iter().zip(amounts) {
                let amount = amount.min(line.players[seat.index()].stack.unwrap_or(amount));
                line.pay(seat, amount);
                line.last = seat;
                events.push(Event::Posted { seat, amount });
            }
        } else if !line.board.is_empty() {
            events.push(Event::Dealt(line.board.clone()));
        }
        line
    }

    /// Catches up with a later snapshot of the same hand.
    pub fn see(&mut self, snapshot: &Snapshot, events: &mut Vec<Event>) {
        if self.paid || snapshot.seats.len() != self.players.len() {
            return;
        }
        let has_more = |(player, seat): (&Player, &SeatView)| {
            player.in_hand
                && player
                    .stack
                    .zip(seat.stack)
                    .is_some_and(|(was, is)| is > was)
        };
        let Some(board) = &snapshot.board else {
            return;
        };
        let paid = board.len() < self.board.len()
            || self.players.iter().zip(&snapshot.seats).any(has_more);
        if paid && !snapshot.hero_turn {
            return self.settle(snapshot, false, events);
        }
        while self.board.len() < board.len() {
            let targets = self.targets(snapshot, true);
            self.play(&targets, Until::Closed, events);
            self.deal(board, events);
        }
        let until = if snapshot.hero_turn {
            Until::HeroTurn
        } else {
            Until::Evidence
        };
        self.play(&self.targets(snapshot, false), until, events);
        if until == Until::HeroTurn {
            // What is seen has the last word, so one wrong inference does not breed others.
            self.pot = snapshot.pot.unwrap_or(self.pot);
            for (player, seat) in self.players.iter_mut().zip(&snapshot.seats) {
                player.stack = seat.stack.or(player.stack);
                player.bet = seat.bet.unwrap_or(player.bet);
            }
        }
    }

    /// What the hero has put in on this street.
    pub fn hero_bet(&self) -> Chips {
        let hero = self.players.get(self.hero.index());
        hero.map_or(Chips::ZERO, |hero| hero.bet)
    }

    /// Notes an action that the hero is known to have taken.
    pub fn hero_acted(&mut self, added: Option<Chips>, events: &mut Vec<Event>) {
        if self.hero.index() < self.players.len() {
            self.act(self.hero, added, events);
        }
    }

    /// Ends the hand on a snapshot taken after it, and says whether the hero saw a showdown.
    pub fn finish(mut self, after: Option<&Snapshot>, events: &mut Vec<Event>) -> bool {
        if let Some(snapshot) =
            after.filter(|snapshot| !self.paid && snapshot.seats.len() == self.players.len())
        {
            self.settle(snapshot, true, events);
        }
        events.push(Event::HandEnded);
        let hero_stayed = self
            .players
            .get(self.hero.index())
            .is_some_and(|hero| hero.in_hand);
        hero_stayed && self.players.iter().filter(|player| player.in_hand).count() > 1
    }

    /// Answers the last open bet from the stacks after the hand: one that is unchanged had folded.
    fn settle(&mut self, snapshot: &Snapshot, next_hand: bool, events: &mut Vec<Event>) {
        let high = self.high();
        let targets = self
            .players
            .iter()
            .zip(&snapshot.seats)
            .map(|(player, seat)| {
                let in_front = seat.bet.filter(|_| next_hand).unwrap_or_default();
                match seat.stack.zip(player.stack) {
                    Some((is, was)) if is + in_front != was => Target {
                        bet: high.min(player.bet + was),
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

    /// What each seat has bet on the line's street, by a snapshot of that or of a `later` one.
    fn targets(&self, snapshot: &Snapshot, later: bool) -> Targets {
        let targets = self
            .players
            .iter()
            .zip(&snapshot.seats)
            .map(|(player, seat)| {
                let folded = seat.state.is_some_and(|state| !state.in_hand());
                let spent = player
                    .stack
                    .zip(seat.stack)
                    .map(|(was, is)| was.saturating_sub(is));
                let in_front = seat.bet.unwrap_or_default();
                let bet = match spent {
                    // A seat that has just been left shows no stack, and has not bet it.
                    Some(_) if seat.state == Some(SeatState::Empty) => player.bet,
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
            } else if (player.bet == high || until == Until::AllActed)
                && !player.acted
                && self.button.is_some()
            {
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
