//! Follows a hand through snapshots, and works out the actions that nobody saw.
//!
//! Stacks and bets say how much each seat has put in, and the rules say when. While the hero is in the
//! hand nobody acts twice on a street between two of its turns, so this is exact however few snapshots
//! there are. Once the hero is out, a raise and its re-raise may merge.

use super::likely;
use super::showdown::SeenCards;
use super::turn::{HeroTurn, LARGEST, with_pot, with_stacks};
use crate::cards::{Card, Combo};
use crate::game::{Chips, Event, Hand, Next, Seat, SeatSet, SeatState, Setup, Snapshot, Spot};

/// What a player whose stack has not been seen is taken to have, in big blinds.
const USUAL_STACK: u64 = 100;

/// What a seat's part in a betting round has come to.
#[derive(Debug, Clone, Copy)]
struct Target {
    bet: Chips,
    folded: bool,
}

/// How far a betting round is known to have gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Until {
    Closed,
    TurnOf(Seat),
    /// As far as the chips and folds show.
    Evidence,
}

/// One hand, as inferred so far. The adviser, the opponent model and the saved history all get it from here.
#[derive(Debug, Clone, PartialEq)]
pub struct Tracker {
    /// `None` until the hero's turn, if the blinds were not seen posted.
    hand: Option<Hand>,
    /// The hand as it last stood beyond doubt. The latest actions are always in some, as they may only
    /// be guessed from the stacks.
    checkpoint: Option<Hand>,
    /// Whether a snapshot since the hero's last turn may have hidden a raise.
    is_ambiguous: bool,
    /// Whether the hand rests on a likely line, and not on what was seen from its start.
    is_inferred: bool,
    /// The seats whose stack in the hand is one that was seen.
    known: SeatSet,
    cards: SeenCards,
    hero: Seat,
    /// What the hero is known to have bet on the last board seen.
    hero_bet: Chips,
    /// Whether the pot has been paid, after which stacks say nothing about bets.
    is_paid: bool,
    /// Whether the hero has been seen to have a turn.
    has_had_turn: bool,
}

impl Tracker {
    /// Starts on the first snapshot of a hand, in which these seats were `dealt` in.
    pub fn start(snapshot: &Snapshot, dealt: SeatSet) -> Tracker {
        let board = snapshot.board.clone().unwrap_or_default();
        let forced = snapshot.button.zip(snapshot.blinds);
        let hand = forced
            .filter(|_| board.is_empty())
            .and_then(|(button, [small, big])| {
                let usual = Chips(big.min(LARGEST).0 * USUAL_STACK);
                let whole = |seat| match snapshot.seat(seat) {
                    _ if !dealt.contains(seat) => Chips::ZERO,
                    view => (view.stack).map_or(usual, |it| it + view.bet.unwrap_or_default()),
                };
                let seats = (0..snapshot.seats.len() as u8).map(Seat);
                let stacks: Vec<_> = seats.map(whole).collect();
                Hand::new(Setup::new(&stacks, button, small, big)).ok()
            });
        Tracker {
            checkpoint: hand.clone(),
            hand,
            is_ambiguous: false,
            is_inferred: false,
            cards: SeenCards::new(snapshot.hero, board),
            known: seen_stacks(snapshot),
            hero: snapshot.hero,
            hero_bet: snapshot.seat(snapshot.hero).bet.unwrap_or_default(),
            is_paid: false,
            has_had_turn: false,
        }
    }

    /// The hand so far, if it has been followed from its blinds.
    pub fn hand(&self) -> Option<&Hand> {
        self.hand.as_ref().filter(|_| !self.is_inferred)
    }

    /// As much of the hand as is beyond doubt, with the hero's cards and those that were shown.
    pub fn certain(&self) -> Option<Hand> {
        let hand = self.checkpoint.clone()?;
        // The client waits for the hero, so an action with no turn comes of blinds that rose unseen.
        let is_possible = self.has_had_turn || hand.actions().all(|it| it.seat != self.hero);
        self.cards.dealt_into(hand).filter(|_| is_possible)
    }

    pub fn hero(&self) -> Seat {
        self.hero
    }

    /// What the hero has put in on this street.
    pub fn hero_bet(&self) -> Chips {
        let followed = self.hand().map(|hand| hand.bet(self.hero));
        followed.unwrap_or_default().max(self.hero_bet)
    }

    /// Catches up with a later snapshot of the same hand.
    pub fn see(&mut self, snapshot: &Snapshot) {
        self.has_had_turn |= snapshot.hero_turn;
        let Some(board) = &snapshot.board else {
            return;
        };
        if board.len() > self.cards.board.len() {
            (self.cards.board, self.hero_bet) = (board.clone(), Chips::ZERO);
        }
        let Some(hand) = self.hand.as_ref().filter(|_| !self.is_paid) else {
            return;
        };
        let known = self.known;
        let has_won =
            |seat| known.contains(seat) && snapshot.seat(seat).stack > Some(hand.stack(seat));
        let is_paid = board.len() < hand.board().len() || hand.live().iter().any(has_won);
        if is_paid && !snapshot.hero_turn {
            return self.settle(snapshot, false);
        }
        let target = |hand: &Hand, seat| target(hand, seat, snapshot, known);
        let until = match snapshot.hero_turn {
            true => Until::TurnOf(self.hero),
            false => Until::Evidence,
        };
        self.advance(|hand| {
            while let dealt = hand.board().len()
                && dealt < board.len()
            {
                play(hand, Until::Closed, target);
                let cards = board.get(dealt..(dealt + 1).max(3)).unwrap_or_default();
                if hand.deal_board(cards).is_err() {
                    return;
                }
            }
            play(hand, until, target);
        });
    }

    /// Notes the cards that lie face up at `seat`. The first reading stands.
    pub fn see_cards(&mut self, seat: Seat, cards: [Card; 2]) {
        self.cards.holes[seat.index()].get_or_insert(cards);
    }

    /// Plays what one snapshot adds to the hand, and moves the checkpoint up to just before that.
    fn advance(&mut self, catch_up: impl FnOnce(&mut Hand)) {
        let Some(hand) = &mut self.hand else {
            return;
        };
        let before = hand.clone();
        catch_up(hand);
        let new = &hand.events()[before.events().len()..];
        let has_acted = new.iter().any(|it| matches!(it, Event::Acted(_)));
        if has_acted && !self.is_ambiguous && !self.is_inferred {
            (self.checkpoint, self.is_ambiguous) = (Some(before), may_hide_a_raise(new));
        }
    }

    /// Up to an action of the hero's, the order of play leaves no doubt.
    fn confirm(&mut self) {
        if !self.is_inferred {
            (self.checkpoint, self.is_ambiguous) = (self.hand.clone(), false);
        }
    }

    /// The hero's `turn`, which `snapshot` shows. What is seen has the last word: if the hand so far does
    /// not lead here, the likeliest one takes its place.
    pub fn spot(&mut self, snapshot: &Snapshot, turn: &HeroTurn) -> Spot {
        let behind = |seat| match snapshot.seat(seat) {
            _ if seat == self.hero => Some(turn.stack),
            view => view
                .stack
                .filter(|_| view.state.is_none_or(SeatState::in_hand)),
        };
        let followed = self.hand.clone().map(|hand| with_stacks(hand, behind));
        let hand = match followed.filter(|hand| turn.follows(hand, self.hero)) {
            Some(hand) => with_pot(self.hand.insert(hand).clone(), turn.pot),
            None => {
                let mut table = snapshot.clone();
                table.hero = self.hero;
                while table.seats.len() <= self.hero.index() {
                    table.seats.push(Default::default());
                }
                table.seats[self.hero.index()]
                    .bet
                    .get_or_insert(self.hero_bet());
                (self.is_inferred, self.known) = (true, SeatSet::EMPTY);
                self.hand.insert(likely::hand(&table, turn)).clone()
            }
        };
        // Nobody shows before the betting is over, so others' cards were left from the hand before.
        let own = std::mem::take(&mut self.cards.holes)[self.hero.index()];
        let own = own.filter(|&[a, b]| Combo::new(a, b) == Some(turn.hole));
        self.see_cards(self.hero, own.unwrap_or(turn.hole.cards()));
        self.confirm();
        self.has_had_turn = true;
        (self.known, self.is_paid) = (self.known.union(seen_stacks(snapshot)), false);
        turn.spot(hand, snapshot, self.is_inferred)
    }

    /// Notes that the hero is known to have added chips or, with `None`, to have folded.
    pub fn hero_acted(&mut self, added: Option<Chips>) {
        self.hero_bet = self.hero_bet() + added.unwrap_or_default();
        if let Some(hand) = (self.hand.as_mut()).filter(|it| it.next() == Next::Act(self.hero)) {
            let bet = hand.bet(self.hero) + added.unwrap_or_default();
            act(hand, self.hero, added.map(|_| bet));
            self.confirm();
        }
    }

    /// Ends the hand, in which the hero won `net`, and says whether the hero saw a showdown. Its end is
    /// certain only if that net, and any snapshot taken `after` it, bear it out.
    pub fn finish(&mut self, after: Option<&Snapshot>, net: i64) -> bool {
        if let Some(snapshot) = after.filter(|_| !self.is_paid) {
            self.settle(snapshot, true);
        }
        let followed = self.hand().filter(|_| !self.is_ambiguous).cloned();
        if let Some(paid) = followed.and_then(|hand| self.cards.conclude(hand, after, net)) {
            self.hand = Some(paid);
            self.confirm();
        }
        let live = self.hand.as_ref().map(Hand::live).unwrap_or_default();
        live.contains(self.hero) && live.len() > 1
    }

    /// Answers the last open bet from the stacks after the hand: one that is unchanged had folded.
    fn settle(&mut self, snapshot: &Snapshot, is_next_hand: bool) {
        let known = self.known;
        let target = |hand: &Hand, seat| {
            let (view, bet) = (snapshot.seat(seat), hand.bet(seat));
            let in_front = view.bet.filter(|_| is_next_hand).unwrap_or_default();
            let stack = view.stack.filter(|_| known.contains(seat));
            let has_paid = stack.map(|stack| stack + in_front != hand.stack(seat));
            let owed = hand.to_call(seat);
            Target {
                bet: match has_paid {
                    Some(true) => bet + owed,
                    _ => bet,
                },
                folded: has_paid == Some(false) && owed > Chips::ZERO,
            }
        };
        self.advance(|hand| play(hand, Until::Evidence, target));
        self.is_paid = true;
    }
}

/// Whether the `events` of one snapshot hold a raise beside other chips or cards, which leaves their order open.
fn may_hide_a_raise(events: &[Event]) -> bool {
    let is_raise = |it: &Event| matches!(it, Event::Acted(it) if it.added > it.to_call);
    let is_visible = |it: &&Event| match it {
        Event::Acted(it) => it.added > Chips::ZERO,
        other => matches!(other, Event::Dealt(_)),
    };
    events.iter().any(is_raise) && events.iter().filter(is_visible).count() > 1
}

fn seen_stacks(snapshot: &Snapshot) -> SeatSet {
    let seats = (0..).map(Seat).zip(&snapshot.seats);
    (seats.filter_map(|(seat, view)| view.stack.map(|_| seat))).collect()
}

/// What `seat` has bet on the street of `hand`, by a snapshot of that street or of a later one.
fn target(hand: &Hand, seat: Seat, snapshot: &Snapshot, known: SeatSet) -> Target {
    let (view, bet) = (snapshot.seat(seat), hand.bet(seat));
    let is_later = (snapshot.board.as_ref()).is_some_and(|it| it.len() > hand.board().len());
    let stack = view.stack.filter(|_| known.contains(seat));
    let spent = stack.map(|stack| hand.stack(seat).saturating_sub(stack));
    let in_front = view.bet.unwrap_or_default();
    Target {
        bet: match spent {
            // A seat that has just been left shows no stack, and has not bet it.
            _ if view.state == Some(SeatState::Empty) => bet,
            Some(spent) if is_later => bet + spent.saturating_sub(in_front),
            Some(spent) => bet + spent,
            None if is_later => bet,
            None => in_front.max(bet),
        },
        folded: view.state.is_some_and(|state| !state.in_hand()),
    }
}

/// Plays the round until each seat's target is explained, and as far as it is known to have gone.
fn play(hand: &mut Hand, until: Until, target: impl Fn(&Hand, Seat) -> Target) {
    let targets = hand.betting().active().iter();
    let targets: Vec<_> = targets.map(|seat| (seat, target(hand, seat))).collect();
    while let Next::Act(seat) = hand.next() {
        let betting = *hand.betting();
        let open = || targets.iter().filter(|it| betting.active().contains(it.0));
        let Some(&(_, own)) = open().find(|it| it.0 == seat) else {
            return;
        };
        let chips_to_come = open().any(|(seat, it)| it.bet > betting.bet(*seat));
        let pays = own.bet > betting.bet(seat);
        let is_free = betting.to_call(seat) == Chips::ZERO;
        let has_acted = match until {
            Until::TurnOf(hero) if hero == seat => pays || is_free && chips_to_come,
            Until::Evidence if is_free => chips_to_come || open().any(|(_, it)| it.folded),
            Until::Evidence => pays || own.folded,
            _ => true,
        };
        if !has_acted {
            return;
        }
        // Another's smaller bet, unless it is all in, must have come before this one.
        let comes_first = |(other, it): &(Seat, Target)| {
            let limit = own.bet.min(betting.all_in_total(*other));
            betting.level() < it.bet && it.bet < limit
        };
        let is_short = own.bet < betting.bet(seat) + betting.to_call(seat);
        let bet = match open().any(comes_first) {
            true => betting.level(),
            false => own.bet,
        };
        // A player who is out by a later street checked here, if that was free.
        let folds = own.folded && (is_short || !chips_to_come && until != Until::Closed);
        act(hand, seat, (!folds).then_some(bet));
    }
}

/// Brings the bet of `seat`, whose turn it is, as near to `total` as any house allows. `None` folds.
fn act(hand: &mut Hand, seat: Seat, total: Option<Chips>) {
    let played = match total.map(|total| total.min(hand.betting().all_in_total(seat))) {
        None => hand.fold(seat),
        Some(total) if hand.raise_by_house_rules(seat, total) => Ok(()),
        Some(_) => hand.check_or_call(seat),
    };
    played.expect("a player may always fold or stay in on their turn");
}
