//! Main and side pots, and how each is shared.

use arrayvec::ArrayVec;

use super::{Chips, MAX_SEATS, Seat, SeatSet};

/// Chips that the same players compete for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pot {
    pub amount: Chips,
    pub eligible: SeatSet,
}

/// The main pot, then the side pots.
pub type Pots = ArrayVec<Pot, { MAX_SEATS + 1 }>;

/// Slices what each seat has `staked` into pots for the `contenders`, who have not folded. `dead`
/// chips go to the main pot.
///
/// `gave_up` lists the seats that folded or mucked, in the order that they left. A pot that all
/// have left was already won by the last of them.
pub(super) fn slice(
    staked: &[Chips; MAX_SEATS],
    mut dead: Chips,
    contenders: SeatSet,
    gave_up: &[Seat],
) -> Pots {
    let mut pots = Pots::new();
    let mut last_contenders = None;
    let mut floor = Chips::ZERO;
    // A player who is all in for an ante alone competes for the dead chips and nothing else.
    let above = |floor: Chips| staked.iter().copied().filter(|&stake| stake > floor).min();
    let mut next = (dead > floor).then_some(floor).or_else(|| above(floor));
    while let Some(level) = next {
        let reaches = |seat: &Seat| staked[seat.index()] >= level;
        let payers = staked.iter().filter(|&&stake| stake >= level).count() as u64;
        let amount = std::mem::take(&mut dead) + Chips((level - floor).0 * payers);
        let contenders: SeatSet = contenders.iter().filter(reaches).collect();
        let mut eligible = contenders;
        gave_up.iter().for_each(|&seat| eligible.remove(seat));
        if eligible.is_empty() {
            eligible = gave_up.iter().copied().rfind(reaches).into_iter().collect();
        }
        // Only an all-in starts a side pot. A muck joins none, or it would move the odd chips.
        match pots.last_mut() {
            Some(pot) if (pot.eligible, last_contenders) == (eligible, Some(contenders)) => {
                pot.amount += amount;
            }
            _ if amount > Chips::ZERO => pots.push(Pot { amount, eligible }),
            _ => {}
        }
        last_contenders = Some(contenders);
        floor = level;
        next = above(floor);
    }
    pots
}

impl Pot {
    /// Shares the pot among all who are eligible. Odd chips go one each, clockwise from the button.
    pub(super) fn share(&self, button: Seat, won: &mut [Chips; MAX_SEATS]) {
        let count = self.eligible.len() as u64;
        for (place, seat) in (0..).zip(self.eligible.after(button)) {
            let odd = u64::from(place < self.amount.0 % count);
            won[seat.index()] += Chips(self.amount.0 / count + odd);
        }
    }
}
