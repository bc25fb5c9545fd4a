//! The betting before the flop of a real hand, in the solver's terms.

use arrayvec::ArrayVec;

use super::betting::Betting;
use super::round::{Move, Player, Round};
use crate::game::{ActionKind, BettingRound, Chips, MAX_SEATS, Seat, Setup};

/// The most big blinds that count.
const DEEPEST: f32 = 2000.0;

#[derive(Debug, Clone)]
pub(crate) struct Played {
    /// The seats in the order of play, as `betting` numbers them.
    pub order: ArrayVec<Seat, MAX_SEATS>,
    /// The largest blind, in which `betting` counts.
    pub unit: Chips,
    /// The moves, as far as the solver's round has them in the same order.
    pub betting: Betting,
    /// The round after them.
    pub round: Round,
}

impl Played {
    /// The first `round` of a hand that began with `setup`.
    pub fn new(setup: &Setup, round: &BettingRound) -> Played {
        let (start, dealt) = (&round.start, round.start.dealt());
        let order: ArrayVec<Seat, MAX_SEATS> = dealt.after(setup.last_blind()).collect();
        let unit = start.level().max(start.min_bet());
        let in_units = |chips: Chips| ((chips.as_f64() / unit.as_f64()) as f32).min(DEEPEST);
        let player =
            |&seat: &Seat| Player::new(in_units(start.stack(seat)), in_units(start.bet(seat)));
        let last = dealt.after(setup.button).last();
        let button = order.iter().position(|&seat| Some(seat) == last);
        let antes = start.pot() - dealt.iter().map(|seat| start.bet(seat)).sum();
        let players = order.iter().map(player).collect();
        let start = Round::new(players, button.unwrap_or_default(), in_units(antes));
        let (mut now, mut moves) = (start.clone(), Vec::new());
        for played in &round.moves {
            let chosen = match played.kind {
                _ if now.next.is_none_or(|next| order[next] != played.seat) => break,
                ActionKind::Fold => Move::Fold,
                _ if played.is_aggressive() => Move::Raise(in_units(played.total())),
                _ => Move::Call,
            };
            now = now.after(chosen);
            moves.push(chosen);
        }
        Played {
            betting: Betting { start, moves },
            round: now,
            order,
            unit,
        }
    }

    /// Where `seat` comes in the order, if the solver's round has it to act.
    pub fn turn_of(&self, seat: Seat) -> Option<usize> {
        self.round.next.filter(|&next| self.order[next] == seat)
    }

    /// The chips that an amount of `betting` comes to.
    pub fn chips(&self, blinds: f32) -> Chips {
        let chips = (f64::from(blinds) * self.unit.as_f64()).round();
        // A float holds a large stack only roughly, and all in must not fall a chip short.
        Chips((chips * if blinds > 4.0 { 1.000_001 } else { 1.0 }) as u64)
    }
}
