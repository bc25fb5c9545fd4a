//! The rest of a hand between some of its players, as a table of their own.

use super::{Betting, NOTHING};
use crate::game::{Chips, Seat, SeatSet, pot};

impl Betting {
    /// The same betting after the flop between these live `seats`, which become seat 0 and so on. They
    /// must be in the order of play, and the seat to act among them. What the others have put in stays
    /// in its pots, and those of the earlier streets are scaled so that all comes to `pot`.
    pub fn among(&self, seats: &[Seat], pot: Chips) -> Betting {
        let places = || (0..).map(Seat).zip(seats.iter().copied());
        let moved = |set: SeatSet| -> SeatSet {
            let members = places().filter(|&(_, seat)| set.contains(seat));
            members.map(|(place, _)| place).collect()
        };
        let place = |seat: Seat| places().find(|it| it.1 == seat).map(|it| it.0);
        let in_order = |by_seat: &[Chips; _]| {
            std::array::from_fn(|at| seats.get(at).map_or(Chips::ZERO, |it| by_seat[it.index()]))
        };

        let bets = in_order(&self.bets);
        let settled = pot.saturating_sub(bets.iter().copied().sum());
        let before = std::array::from_fn(|at| self.staked[at] - self.bets[at]);
        let pots = pot::slice(&before, self.dead, seats.iter().copied().collect(), &[]);
        let all: Chips = pots.iter().map(|pot| pot.amount).sum();
        let mut staked = NOTHING;
        // A side pot counts as equal stakes of those who can win it.
        for side in pots.iter().filter(|pot| pot.eligible.len() < seats.len()) {
            let amount = u128::from(side.amount.0) * u128::from(settled.0) / u128::from(all.0);
            for place in moved(side.eligible).iter() {
                staked[place.index()] += Chips(amount as u64 / side.eligible.len() as u64);
            }
        }
        let dead = settled - staked.iter().copied().sum();
        let dealt = moved(self.dealt);
        let mut betting = Betting {
            button: Seat(seats.len() as u8 - 1),
            live: dealt,
            active: moved(self.active),
            acted: moved(self.acted),
            entered: moved(self.entered),
            raisers: moved(self.raisers),
            starting_stacks: in_order(&self.starting_stacks),
            stacks: in_order(&self.stacks),
            staked: std::array::from_fn(|at| staked[at] + bets[at]),
            pot: settled + bets.iter().copied().sum(),
            aggressor: self.aggressor.and_then(place),
            previous_aggressor: self.previous_aggressor.and_then(place),
            dealt,
            bets,
            dead,
            ..*self
        };
        if let Some(place) = self.turn().ok().and_then(place) {
            betting.next = super::Next::Act(place);
        }
        betting
    }

    /// At the start of a street, each seat's equal share of the side pots that it can win.
    pub fn side_stakes(&self) -> &[Chips] {
        &self.staked[..self.dealt.len()]
    }

    /// Moves these `stakes` from the main pot into side pots. `None` if no hand could lead to that.
    pub fn with_side_stakes(mut self, stakes: &[Chips]) -> Option<Betting> {
        let most = stakes.iter().max()?;
        let is_short = |seat: Seat| stakes[seat.index()] < *most;
        if stakes.len() != self.dealt.len() || self.active.iter().any(is_short) {
            return None;
        }
        let mut each = stakes.iter();
        self.dead = Chips(each.try_fold(self.pot.0, |left, it| left.checked_sub(it.0))?);
        self.staked[..stakes.len()].copy_from_slice(stakes);
        Some(self)
    }
}
