//! How a hand begins: stacks, the button and the forced bets.

use arrayvec::ArrayVec;

use super::{
    Chips, MAX_SEATS, Position, RuleError, Seat, SeatSet, place_name, place_named, posting_order,
    preflop_order,
};

/// The most chips at one table. Sums and nets of such amounts cannot overflow.
pub const MAX_CHIPS: Chips = Chips(1 << 60);

/// The table before a hand. Arrays go by [`Seat::index`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    /// Each seat's chips. A seat with none is not dealt in.
    pub stacks: ArrayVec<Chips, MAX_SEATS>,
    pub button: Seat,
    pub antes: [Chips; MAX_SEATS],
    /// Each seat's blind or straddle.
    pub blinds: [Chips; MAX_SEATS],
    /// Seats whose blind is a newcomer's post: a live bet that does not move the first turn.
    pub posts: SeatSet,
    /// The smallest bet, and the smallest raise: the big blind, as a rule.
    pub min_bet: Chips,
    /// Whether a player wins from each ante only as much as their own. If not, as with a big-blind
    /// ante, all antes go to the main pot.
    pub trim_antes: bool,
    /// What the house adds to the main pot.
    pub added: Chips,
    /// Whether there is no betting before the flop.
    pub is_bomb_pot: bool,
}

impl Setup {
    /// A hand with two blinds and no antes. Heads-up, the button posts the small blind.
    ///
    /// # Panics
    ///
    /// If there are more than [`MAX_SEATS`] stacks.
    pub fn new(stacks: &[Chips], button: Seat, small_blind: Chips, big_blind: Chips) -> Setup {
        let mut setup = Setup {
            stacks: stacks.iter().copied().collect(),
            button,
            min_bet: big_blind,
            trim_antes: true,
            ..Setup::default()
        };
        for (seat, blind) in setup.posting_order().zip([small_blind, big_blind]) {
            setup.blinds[seat.index()] = blind;
        }
        setup
    }

    pub fn dealt(&self) -> SeatSet {
        let seats = (0..).map(Seat).zip(&self.stacks);
        seats
            .filter(|(_, stack)| **stack > Chips::ZERO)
            .map(|(seat, _)| seat)
            .collect()
    }

    /// The seats dealt in, from the small blind on.
    pub fn posting_order(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        posting_order(self.dealt(), self.button)
    }

    /// `BTN`, `BB` and so on.
    pub fn seat_name(&self, seat: Seat) -> &'static str {
        let order = preflop_order(self.dealt(), self.button);
        let place = order.iter().position(|&other| other == seat);
        place.map_or("nobody", |place| place_name(place, order.len()))
    }

    pub fn seat_named(&self, name: &str) -> Option<Seat> {
        let order = preflop_order(self.dealt(), self.button);
        Some(order[place_named(name, order.len())??])
    }

    /// Each seat's position. All before the hijack are early, and heads-up the button is the small blind.
    pub fn positions(&self) -> [Position; MAX_SEATS] {
        let order: ArrayVec<Seat, MAX_SEATS> = self.posting_order().collect();
        let posts =
            |seat: &Seat| self.blinds[seat.index()] > Chips::ZERO && !self.posts.contains(*seat);
        // After a player has left, a hand may have a big blind and no small one.
        let blinds = match &order[..] {
            [first, second, _, ..] if posts(first) && !posts(second) => &Position::ALL[5..],
            _ => &Position::ALL[4..],
        };
        let mut positions = [Position::Early; MAX_SEATS];
        let late = order.iter().rev().zip(Position::ALL[1..4].iter().rev());
        for (seat, &position) in late.chain(order.iter().zip(blinds)) {
            positions[seat.index()] = position;
        }
        positions
    }

    /// The seat after which the first round opens: the last of the largest blinds.
    pub fn last_blind(&self) -> Seat {
        self.posting_order()
            .filter(|&seat| !self.posts.contains(seat) && self.blinds[seat.index()] > Chips::ZERO)
            .max_by_key(|seat| self.blinds[seat.index()])
            .unwrap_or(self.button)
    }

    pub(super) fn check(&self) -> Result<(), RuleError> {
        let amounts = self.stacks.iter().chain(&self.antes).chain(&self.blinds);
        let amounts = amounts.chain([&self.added]);
        Setup::check_amounts(self.dealt().len(), self.min_bet, amounts.copied())?;
        match self.button.index() < self.stacks.len() {
            true => Ok(()),
            false => Err(RuleError::Setup("the button is not at one of the seats")),
        }
    }

    /// Refuses a hand of so many `players` that cannot be played, or whose `amounts` cannot be counted.
    pub(super) fn check_amounts(
        players: usize,
        min_bet: Chips,
        amounts: impl Iterator<Item = Chips>,
    ) -> Result<(), RuleError> {
        let total: u128 = amounts.chain([min_bet]).map(|it| u128::from(it.0)).sum();
        let fault = if players < 2 {
            "a hand needs at least two players with chips"
        } else if players > MAX_SEATS {
            "a hand has at most ten players"
        } else if min_bet == Chips::ZERO {
            "the minimum bet must be above zero"
        } else if total > MAX_CHIPS.0.into() {
            "the amounts are too large to count"
        } else {
            return Ok(());
        };
        Err(RuleError::Setup(fault))
    }
}
