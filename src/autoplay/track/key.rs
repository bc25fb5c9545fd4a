//! What tells one of the hero's turns from every other.

use itertools::Itertools;

use super::fields::{board_size, differs, is_hero_turn, live_buttons};
use crate::cards::{Card, CardSet, Combo};
use crate::game::{ActionKind, Board, Chips, Legal, SeatState, Street};
use crate::vision::{Control, ControlKind, Field, Reading, SeatReading};

/// A turn of the hero's, read in full and consistent. Typing an amount does not change it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TurnKey {
    pub hole: Combo,
    pub board: Board,
    pub opponents: u8,
    pub pot: Chips,
    pub to_call: Chips,
    pub stack: Chips,
    pub buttons: Legal,
}

impl TurnKey {
    pub fn of(reading: &Reading) -> Option<TurnKey> {
        let [left, right] = reading.hole.value().filter(|_| is_hero_turn(reading))?;
        let key = TurnKey {
            hole: Combo::new(left, right)?,
            board: reading.board.clone().known()?,
            opponents: reading.opponents.value()?,
            pot: reading.pot.value()?,
            to_call: reading.to_call.known()?,
            stack: reading.stack.value()?,
            buttons: live_buttons(reading),
        };
        // Before the flop the whole big blind is due, even if a short stack is all in for less.
        let all_in = |seat: &SeatReading| seat.state == Field::Value(SeatState::AllIn);
        // So it is where a player who has gone bust was to post it.
        let is_dead = key.to_call == key.pot + key.pot
            && (reading.seats.iter()).any(|it| it.stack.known() == Some(Chips::ZERO));
        let short_blind = key.board.is_empty() && (is_dead || reading.seats.iter().any(all_in));
        (key.is_consistent() && (key.to_call <= key.pot || short_blind)).then_some(key)
    }

    /// What the hero may do at this turn, which `reading` shows.
    pub fn legal(&self, reading: &Reading, min_raise: Option<Chips>) -> Legal {
        let can_raise =
            self.stack > self.to_call && min_raise.is_none_or(|least| least <= self.stack);
        // Some clients offer a raise that nobody could call, and then ignore it.
        let is_all_in = |it: &&SeatReading| it.state == Field::Value(SeatState::AllIn);
        let is_open = reading.seats.iter().filter(is_all_in).count() < self.opponents.into();
        let usable = |&kind: &ActionKind| match kind {
            ActionKind::Bet | ActionKind::Raise => is_open && can_raise,
            ActionKind::AllIn => is_open,
            _ => true,
        };
        let mut legal: Legal = self.buttons.iter().filter(usable).collect();
        if self.to_call > Chips::ZERO {
            legal = legal.with(ActionKind::Call);
        }
        let to_the_top = [ControlKind::Amount, ControlKind::Slider, ControlKind::Menu];
        let can_size = (to_the_top.iter()).any(|&kind| reading.control(kind).is_some());
        let raises = self.buttons.allows(ActionKind::Bet) || self.buttons.allows(ActionKind::Raise);
        if self.to_call == self.stack || (is_open && can_size && raises) {
            legal = legal.with(ActionKind::AllIn);
        }
        legal
    }

    fn is_consistent(&self) -> bool {
        let cards = self.hole.set() | self.board.iter().collect::<CardSet>();
        let shows = |kind: ActionKind| self.buttons.allows(kind);
        let buttons_fit = if self.to_call == Chips::ZERO {
            shows(ActionKind::Check) && !shows(ActionKind::Call)
        } else {
            let can_pay =
                shows(ActionKind::Call) || (shows(ActionKind::AllIn) && self.to_call == self.stack);
            can_pay && shows(ActionKind::Fold) && !shows(ActionKind::Check)
        };
        buttons_fit
            && cards.len() == 2 + self.board.len()
            && Street::of_board(self.board.len()).is_some()
            && self.opponents > 0
            && self.stack > Chips::ZERO
            && self.to_call <= self.stack
    }
}

/// The turn that was `last` read in full, with the controls of `reading`, if that shows a raise being sized
/// and nothing against it. A menu may hide the table, and one button's caption the price. Buttons that
/// are hidden have no area.
pub fn while_sizing(last: &Reading, reading: &Reading) -> Option<Reading> {
    use ActionKind::{AllIn, Bet, Raise};
    let is_raising = matches!(reading.armed, Some(Bet | Raise | AllIn));
    if !is_raising || TurnKey::of(reading).is_some() {
        return None;
    }
    PartialKey::of(last).join(&PartialKey::of(reading))?;
    let bets = |it: &Control| matches!(it.kind, ControlKind::Act(Bet | Raise));
    let now = |was: &Control| {
        let is_same = |it: &&Control| it.kind == was.kind || bets(it) && bets(was);
        let mut shown: Vec<Control> = reading.controls.iter().filter(is_same).copied().collect();
        shown.iter_mut().for_each(|it| it.kind = was.kind);
        if shown.is_empty() {
            let (kind, (area, amount)) = (was.kind, Default::default());
            shown.push(Control { kind, area, amount });
        }
        shown
    };
    let buttons = (last.controls.iter()).filter(|it| matches!(it.kind, ControlKind::Act(_)));
    let buttons = buttons.unique_by(|it| it.kind);
    let setters = reading.controls.iter().filter(|it| it.kind.sets_size());
    Some(Reading {
        controls: buttons.flat_map(now).chain(setters.copied()).collect(),
        armed: reading.armed,
        ..last.clone()
    })
}

/// As much of a [`TurnKey`] as could be read, and the number of its hand.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PartialKey {
    hand: Option<u64>,
    hole: Option<[Card; 2]>,
    board: Option<usize>,
    pot: Option<Chips>,
    to_call: Option<Chips>,
    stack: Option<Chips>,
}

impl PartialKey {
    pub fn of(reading: &Reading) -> PartialKey {
        PartialKey {
            hand: reading.hand_number.value(),
            hole: reading.hole.value(),
            board: board_size(reading),
            pot: reading.pot.value(),
            to_call: reading.to_call.value(),
            stack: reading.stack.value(),
        }
    }

    /// All that the two show, or `None` if they cannot be of one turn.
    pub fn join(&self, other: &PartialKey) -> Option<PartialKey> {
        fn either<T: PartialEq + Copy>(a: Option<T>, b: Option<T>) -> Option<Option<T>> {
            (!differs(a, b)).then(|| a.or(b))
        }
        Some(PartialKey {
            hand: either(self.hand, other.hand)?,
            hole: either(self.hole, other.hole)?,
            board: either(self.board, other.board)?,
            pot: either(self.pot, other.pot)?,
            to_call: either(self.to_call, other.to_call)?,
            stack: either(self.stack, other.stack)?,
        })
    }
}
