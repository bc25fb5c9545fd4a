//! The few actions that the solver considers before the flop.
//!
//! The players of this module sit in the order of play, so the blinds come last, and the smallest bet
//! is the largest blind.

use crate::game::{Action, Betting, Chips, Next, Seat, Setup};
use crate::solver::tree::{Abstraction, Offer};

/// With no more big blinds than this, a player who is first in goes all in or folds.
const PUSH_OR_FOLD: f32 = 10.5;
/// A raise to this share of the stack commits the rest, and so is all in.
const COMMITTED: f32 = 0.36;
/// The chips in a big blind, at a table that is given in big blinds.
pub(super) const BIG_BLIND: u64 = 1_000_000;

/// Which actions a tree has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Sizes {
    pub push_or_fold: bool,
    /// Once so many have put chips in by choice, the rest fold.
    pub most_entrants: usize,
    /// Once so many have matched a raise, the rest fold, unless they have raised.
    pub most_in_pot: usize,
    /// Whether the game goes on if the player at the root folds.
    pub whole: bool,
}

/// A table with ordinary blinds, in big blinds. `stacks` are what is left after the `antes`, and two of
/// them are the blinds of a larger table, unless it is `heads_up`.
pub(super) fn table(stacks: &[f64], antes: &[f64], heads_up: bool) -> Betting {
    let chips = |blinds: &f64| Chips((blinds * BIG_BLIND as f64).round() as u64);
    let players = stacks.len();
    let button = players.checked_sub(3).unwrap_or(usize::from(!heads_up));
    let stacks: Vec<_> = stacks.iter().map(|it| chips(it).max(Chips(1))).collect();
    let mut setup = Setup::new(&stacks, Seat(button as u8), Chips::ZERO, Chips(BIG_BLIND));
    setup.blinds[players - 2..players].copy_from_slice(&[0.5, 1.0].each_ref().map(chips));
    for (at, ante) in antes.iter().map(chips).enumerate() {
        setup.antes[at] = ante;
        setup.stacks[at] += ante;
    }
    setup.trim_antes = false;
    Betting::new(&setup).expect("the stacks were checked")
}

/// The betting as this module measures it.
impl Betting {
    pub(super) fn blinds(&self, chips: Chips) -> f32 {
        self.in_blinds(chips) as f32
    }

    /// The nearest chip to so many big blinds, once they are rounded to a quarter.
    pub(super) fn quarters(&self, blinds: f32) -> Chips {
        Chips((f64::from((4.0 * blinds).round()) / 4.0 * self.min_bet().as_f64()).round() as u64)
    }

    /// The effective stack of `seat`.
    pub(super) fn depth(&self, seat: Seat) -> f32 {
        self.blinds(self.effective_stack(seat))
    }

    pub(super) fn is_heads_up(&self) -> bool {
        self.dealt().len() == 2 && self.button() == Seat(0)
    }

    pub(super) fn is_small_blind(&self, seat: Seat) -> bool {
        seat.index() + 2 == self.dealt().len()
    }

    /// How many act before `seat` after the flop, those who fold included.
    pub(super) fn place(&self, seat: Seat) -> usize {
        let players = self.dealt().len();
        (seat.index() + players - self.button().index() - 1) % players
    }
}

/// The others who have chosen to put in the bet that `seat` faces.
fn in_pot(betting: &Betting, seat: Seat) -> impl Iterator<Item = Seat> {
    betting.live().iter().filter(move |&other| {
        other != seat && betting.entered().contains(other) && betting.bet(other) == betting.level()
    })
}

/// The usual total for a raise by `seat`.
fn usual_raise(betting: &Betting, seat: Seat) -> Chips {
    let callers = in_pot(betting, seat).count() as f32;
    let acts_last = in_pot(betting, seat).all(|it| betting.place(it) < betting.place(seat));
    // Multiples of the bet faced.
    let [deep, short] = match (betting.raises(), acts_last) {
        (0, true) if callers > 0.0 => [3.0 + callers, 2.0 + callers],
        (0, false) => [4.0 + callers, 2.5 + callers],
        (0, _) if betting.is_small_blind(seat) && !betting.is_heads_up() => [3.0, 2.75],
        (0, _) if seat == betting.button() => [2.5, 2.0],
        (0, _) => [2.25, 2.0],
        (1, true) => [3.0 + callers, 2.4 + callers],
        (1, false) => [4.5 + callers, 3.0 + callers],
        (_, true) => [2.2, 2.0],
        (_, false) => [2.5, 2.2],
    };
    let times = if betting.depth(seat) > 45.0 {
        deep
    } else {
        short
    };
    let level = betting.blinds(betting.level());
    let pot = betting.blinds(betting.pot() + betting.to_call(seat));
    // Against a large open, the usual multiple would be far more than the pot.
    betting.quarters((times * level).min(level + 1.4 * pot + 1.0))
}

impl Abstraction for Sizes {
    /// Until someone stays in, any player may be the one who asks, and gets a full choice.
    fn offer(&self, betting: &Betting, seat: Seat, line: &[Action]) -> Offer {
        let (mut offer, asks) = (Offer::default(), line.iter().all(|&it| it == Action::Fold));
        let (raises, depth, owed) = (betting.raises(), betting.depth(seat), betting.to_call(seat));
        let (entrants, has_raised) = (betting.entered(), betting.raisers().contains(seat));
        let (has_entered, is_first_in) = (entrants.contains(seat), entrants.is_empty());
        let has_limped = has_entered && betting.bet(seat) <= betting.min_bet();
        let is_crowded = !has_entered && entrants.len() >= self.most_entrants
            || raises > 0 && !has_raised && in_pot(betting, seat).count() >= self.most_in_pot
            || raises > 1 && has_limped;
        if owed > Chips::ZERO && is_crowded && !asks {
            return offer;
        }
        let least = betting.min_raise(seat);
        offer.check_or_call = match raises {
            _ if owed == Chips::ZERO || least.is_err() => true,
            _ if self.push_or_fold => false,
            0 => !is_first_in || betting.is_small_blind(seat) && depth > 6.5,
            1 | 2 => true,
            _ => has_entered || asks || betting.blinds(betting.level()) > COMMITTED * depth,
        };
        let is_two_way = betting.live().len() == 2;
        if let Ok(least) = least
            && (asks || !has_limped || is_two_way)
        {
            let usual = usual_raise(betting, seat).max(betting.bet(seat) + least);
            let is_sized = !self.push_or_fold
                && betting.blinds(usual) < COMMITTED * depth
                && (!is_first_in || depth > PUSH_OR_FOLD)
                && (asks
                    || raises < 2
                    || is_two_way
                    || raises == 2 && (has_raised || !has_entered));
            offer.totals.extend(is_sized.then_some(usual));
            let pots = if raises < 2 { 8 } else { 5 };
            if !is_sized
                || betting.effective_stack(seat).0.div_ceil(pots) <= (betting.pot() + owed).0
            {
                offer.totals.push(betting.all_in_total(seat));
            }
        }
        offer
    }

    fn is_leaf(&self, betting: &Betting, line: &[Action]) -> bool {
        matches!(betting.next(), Next::Deal(_)) || !self.whole && line == [Action::Fold]
    }
}
