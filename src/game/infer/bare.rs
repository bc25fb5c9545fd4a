//! A turn as a person describes it: a pot and a price, with as much of the table as they care to give.

use super::likely;
use super::turn::{HeroTurn, LARGEST, with_pot};
use crate::cards::{Card, Combo};
use crate::game::{
    Amount, Chips, MAX_SEATS, Position, Seat, SeatState, SeatView, Snapshot, Spot, Street, Unit,
    blind_seats,
};

/// A spot that cannot be, and what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BareSpotError(String);

/// The hero's turn, in as much detail as is known. Amounts are in any one unit.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BareSpot {
    pub board: Vec<Card>,
    /// The pot with this street's bets in it. Before the flop it can be left to the blinds and bets.
    pub pot: Option<Amount>,
    /// What a call costs; by default, the case that nobody has bet or raised.
    pub to_call: Option<Amount>,
    /// What the hero has put in on this street; by default their blind, if any.
    pub bet: Option<Amount>,
    /// The hero's chips behind; by default 100 big blinds.
    pub stack: Option<Amount>,
    /// Each opponent's chips behind; by default they began the street level with the hero.
    pub opponent_stack: Option<Amount>,
    /// By default 20 of the smallest unit.
    pub big_blind: Option<Amount>,
    /// What each player antes, and what the big blind antes for all. A pot that is given holds them.
    pub antes: [Amount; 2],
    /// The opponents still in the hand, those yet to act included; by default one.
    pub opponents: Option<usize>,
    /// The players dealt in; by default as few as the rest allows, but after the flop at least six.
    /// Fewer would give everyone the wide ranges of a table of two.
    pub seats: Option<usize>,
    /// Where the hero sits; by default on the button.
    pub position: Option<Position>,
    /// The coarsest unit that chips are counted in.
    pub unit: Unit,
}

/// Returns with the message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(BareSpotError(format!($($message)+)));
        }
    };
}

impl BareSpot {
    /// The number of seats, if the cards and counts can be.
    fn check(
        &self,
        hole: Combo,
        position: Position,
        opponents: usize,
    ) -> Result<usize, BareSpotError> {
        let (cards, most, mut seen) = (self.board.len(), MAX_SEATS - 1, hole.set());
        require!(
            Street::of_board(cards).is_some(),
            "board: give 0, 3, 4 or 5 cards, not {cards}"
        );
        for &card in &self.board {
            require!(
                seen.insert(card),
                "board: \"{card}\" is already in the hand or on the board"
            );
        }
        require!(
            (1..=most).contains(&opponents),
            "opponents: give 1 to {most}, not {opponents}"
        );
        let least = position.least_seats().max(opponents + 1);
        let seats = (self.seats).unwrap_or(if cards > 0 { least.max(6) } else { least });
        require!(
            (least..=MAX_SEATS).contains(&seats),
            "seats: this position and these opponents need {least} to {MAX_SEATS}, not {seats}"
        );
        let zero = Some(Amount::ZERO);
        require!(self.big_blind != zero, "big blind: it must be above 0");
        require!(
            self.stack != zero,
            "stack: with no chips there is no decision to make"
        );
        require!(
            cards == 0 || self.pot.is_some(),
            "pot: after the flop, give its size"
        );
        Ok(seats)
    }

    /// The seats clockwise from the hero's 0, in the order in which they are likeliest to be in the hand.
    /// With `is_raised`, the first is the one who bet.
    fn likeliest(
        &self,
        seats: usize,
        button: usize,
        big_blind: usize,
        is_raised: bool,
    ) -> Vec<usize> {
        let is_late = matches!(
            self.position,
            None | Some(Position::Button | Position::Cutoff)
        );
        let bets_first = is_raised && self.bet.unwrap_or_default() == Amount::ZERO;
        let mut order: Vec<usize> = if self.board.is_empty() {
            // Everyone up to the big blind has yet to act, and a raise needs somebody before the hero.
            let earlier = (big_blind + 1..seats).rfind(|&seat| big_blind != 0 || seat <= button);
            let raiser = earlier.filter(|_| is_raised).into_iter();
            raiser.chain((1..=big_blind).rev()).collect()
        } else if !is_late {
            (1..=button).rev().chain(button + 1..seats).collect()
        } else {
            // One who checks to a late seat is likely the big blind, and one who bets the raiser.
            Vec::from_iter((self.opponents <= Some(1) && !bets_first).then_some(big_blind))
        };
        let rest: Vec<usize> = (1..seats).rev().filter(|it| !order.contains(it)).collect();
        order.extend(rest);
        order
    }

    /// The spot of a hero who holds `hole`, in the likeliest hand that leads to it.
    pub fn spot(&self, hole: Combo) -> Result<Spot, BareSpotError> {
        let position = self.position.unwrap_or(Position::Button);
        let (opponents, is_preflop) = (self.opponents.unwrap_or(1), self.board.is_empty());
        let seats = self.check(hole, position, opponents)?;
        let given = [
            self.pot,
            self.to_call,
            self.bet,
            self.stack,
            self.opponent_stack,
            self.big_blind,
        ];
        let amounts = || given.into_iter().flatten().chain(self.antes);
        let unit = Unit::common(amounts()).max(self.unit);
        let largest = unit.chips(amounts().max().unwrap_or_default());
        let largest = largest.map_err(|error| BareSpotError(error.to_string()))?;
        require!(largest <= LARGEST, "amounts go up to {LARGEST}");
        let chips = |amount: Amount| unit.chips(amount).unwrap_or(LARGEST);
        let shown = |chips| unit.amount(chips);
        let [pot, to_call, bet, stack, opponent_stack, big_blind] = given.map(|it| it.map(chips));

        // 1. The blinds, and the bet that the hero faces.
        let (button, big_blind) = (position.button(seats), big_blind.unwrap_or(Chips(20)));
        let blinds = [Chips(big_blind.0.div_ceil(2)), big_blind];
        let posters = blind_seats((0..seats as u8).map(Seat).collect(), button);
        let [small, big] = posters.expect("there is an opponent").map(Seat::index);
        let mut bets = [Chips::ZERO; MAX_SEATS];
        if is_preflop {
            [bets[small], bets[big]] = blinds;
        }
        let opening = bets[big];
        bets[0] = bet.unwrap_or(bets[0]);
        let owed = to_call.unwrap_or(opening.saturating_sub(bets[0]));
        let (level, stack) = (bets[0] + owed, stack.unwrap_or(Chips(100 * big_blind.0)));
        require!(
            level >= opening || owed >= stack,
            "to call: before the flop it takes {} to match the big blind",
            shown(opening - bets[0])
        );
        require!(
            owed > Chips::ZERO || opponent_stack != Some(Chips::ZERO),
            "opponent stack: with nothing to call and nobody to bet at, there is no decision to make"
        );

        // 2. Who is in. One who has opened is raised by a later seat, as a rule.
        let has_opened = bets[0] > opening && bets[0].0 <= 5 * opening.0 && big != 0;
        let mut live = self.likeliest(seats, button.index(), big, level > opening && !has_opened);
        live.truncate(opponents);
        if level > opening {
            // After the flop, anyone between the bettor and the hero would have had to call.
            let bettor = live.iter().max().filter(|_| !is_preflop);
            bets[*bettor.unwrap_or(&live[0])] = level;
        }
        let [each, shared] = self.antes.map(chips);
        let antes = Chips(each.0 * seats as u64) + shared;
        let mut placed = bets.into_iter().sum::<Chips>() + antes;
        require!(
            pot.is_none_or(|pot| pot >= placed.max(Chips(1))),
            "pot: it includes this street's bets and blinds, so it is at least {}",
            shown(placed.max(Chips(1)))
        );
        // Before the flop, a larger pot can only mean that others have called.
        for &seat in live.iter().rev().filter(|_| is_preflop) {
            let call = level.saturating_sub(bets[seat]);
            if (seat > big || big == 0) && Some(placed + call) <= pot {
                (bets[seat], placed) = (bets[seat] + call, placed + call);
            }
        }

        // 3. The hand that leads to such a table.
        let view = |seat: usize| SeatView {
            state: Some(match seat == 0 || live.contains(&seat) {
                true => SeatState::Active,
                false => SeatState::Folded,
            }),
            stack: opponent_stack.or(Some((stack + bets[0]).saturating_sub(bets[seat]))),
            bet: Some(bets[seat]),
        };
        let table = Snapshot {
            button: Some(button),
            blinds: Some(blinds),
            seats: (0..seats).map(view).collect(),
            ..Snapshot::default()
        };
        let mut turn = HeroTurn {
            hole,
            board: self.board.iter().copied().collect(),
            pot: pot.unwrap_or(placed) - antes,
            to_call: owed.min(stack),
            opponents: opponents as u8,
            stack,
        };
        let hand = likely::hand(&table, &turn);
        let with_antes = hand.pot() + antes;
        turn.pot = pot.unwrap_or(with_antes);
        let mut spot = turn.spot(with_pot(hand, with_antes), &table, true);
        (spot.snapshot, spot.unit) = (None, unit);
        Ok(spot)
    }
}
