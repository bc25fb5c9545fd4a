//! The question put to the solver: ranges, board, money and the choices that each player has.

use std::fmt;

use super::error::{SolverError, refuse};
use super::sizes::{SizeList, Sizes, StreetSizes};
use super::tree::{NodeId, Tree};
use crate::cards::{Card, CardSet, Range};
use crate::game::{Action, Amount, Betting, Chips, MAX_DECIMALS, Payoff, Rake, Seat, Street};

/// The most chips that the pot or a stack may hold.
const MOST_CHIPS: u64 = 1_000_000_000_000;

/// One of the two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who acts first on every street.
    OutOfPosition,
    /// The player who acts last.
    InPosition,
}

impl Side {
    /// Both players, in the order that every pair in this module has.
    pub const BOTH: [Side; 2] = [Side::OutOfPosition, Side::InPosition];

    /// 0 or 1: the place in [`Side::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    pub const fn other(self) -> Side {
        Side::BOTH[1 - self.index()]
    }

    /// Its seat in a game's tree.
    pub(crate) const fn seat(self) -> Seat {
        Seat(self as u8)
    }

    pub(crate) const fn of(seat: Seat) -> Side {
        Side::BOTH[seat.index()]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["OOP", "IP"][self.index()])
    }
}

impl Tree {
    /// Who chooses at node `id` of a game's tree, if it is a decision with more than one action.
    pub(super) fn chooser(&self, id: NodeId) -> Option<Side> {
        self.actor(id)
            .filter(|_| self[id].children.len() > 1)
            .map(Side::of)
    }
}

/// A flop, turn or river between two ranges, with the sizes that may be bet.
///
/// It starts with a small tree, whose sizes the methods replace.
#[derive(Debug, Clone, PartialEq)]
pub struct Game {
    pub(crate) ranges: [Range; 2],
    pub(crate) board: Vec<Card>,
    /// Where the tree starts. The players sit in the order in which they act, with equal stacks.
    pub(crate) root: Betting,
    pub(crate) sizes: Sizes,
    pub(crate) payoff: Payoff,
    /// How many decimals an amount has as typed: with 2, a bet of 550 is `b5.5`.
    pub(crate) decimals: u32,
    /// The line of each locked node, and what its hands must do, as they were typed.
    pub(crate) locks: Vec<(String, String)>,
}

/// The default bets and raises of `street`, in a game that starts on `first`. The street in
/// question has a choice of sizes, and later ones have just enough to give it the right values.
fn default_sizes(first: Street, street: Street) -> [&'static str; 2] {
    match (first, street) {
        (Street::River, _) => ["33,75,150,a", "3,a"],
        (Street::Turn, Street::Turn) => ["33,75,125", "3"],
        (Street::Turn, _) => ["50,100,a", "3"],
        (_, Street::Flop) => ["33,75", "3.5"],
        _ => ["75", "3.5"],
    }
}

/// The few sizes with which the adviser solves `street`, in a game that starts on `first`.
fn advisers_sizes(first: Street, street: Street) -> [&'static str; 2] {
    match (first, street) {
        (Street::River, _) => ["33,75,150", "3"],
        (Street::Flop, Street::Flop) => ["33,75", "3.5"],
        (Street::Turn, Street::Turn) => ["40,75,125", "3"],
        (Street::Turn, _) => ["50,110", "3"],
        _ => ["75", "3"],
    }
}

impl Game {
    /// A game on a board of three to five cards. `stack` is what each player can still bet, and
    /// amounts are in the table's smallest unit.
    pub fn new(
        out_of_position: Range,
        in_position: Range,
        board: &[Card],
        pot: u64,
        stack: u64,
    ) -> Result<Game, SolverError> {
        let ranges = [out_of_position, in_position];
        Game::from_street(ranges, board, [pot, stack, 1].map(Chips), default_sizes)
    }

    /// The rest of a hand in play, from any point after the flop at which two players are left, with
    /// the adviser's sizes. `ranges` are in the order of play, and both stacks become the shorter.
    /// `pot` stands for the betting's own, as a client may show another.
    pub(crate) fn at(
        betting: &Betting,
        pot: Chips,
        ranges: [Range; 2],
        board: &[Card],
    ) -> Result<Game, SolverError> {
        let seats: Vec<Seat> = betting.live().after(betting.button()).collect();
        let (&[first, last], Ok(actor)) = (&seats[..], betting.turn()) else {
            refuse!("the solver needs two players, and one of them to act");
        };
        let (matched, opponent) = (
            betting.bet(actor),
            if actor == first { last } else { first },
        );
        let pot = pot.saturating_sub(betting.bet(opponent).saturating_sub(matched));
        let stack = betting.effective_stack(actor).saturating_sub(matched);
        let mut game = Game::from_street(
            ranges,
            board,
            [pot, stack, betting.min_bet()],
            advisers_sizes,
        )?;
        // The shortest way to the same turn and price.
        let faced = betting.to_call(actor);
        if (actor == last) == (faced == Chips::ZERO) {
            game.root = game.root.after(Action::Check);
        }
        if faced > Chips::ZERO {
            game.root = game.root.after(Action::Bet(faced));
        }
        // One who called a bet on the street before has one small bet to lead with.
        if betting.previous_aggressor() == Some(last) && game.street() != Street::River {
            game.bets(game.street(), &[Side::OutOfPosition], "33")?;
        }
        game.sizes.few_raises = true;
        game.no_leads(false).force_all_in(20.0).add_all_in(150.0);
        Ok(game)
    }

    fn from_street(
        ranges: [Range; 2],
        board: &[Card],
        [pot, stack, min_bet]: [Chips; 3],
        sizes: fn(Street, Street) -> [&'static str; 2],
    ) -> Result<Game, SolverError> {
        let Some(first) = Street::of_board(board.len()).filter(|&it| it > Street::Preflop) else {
            let count = board.len();
            refuse!("the board has {count} cards; the solver needs a flop, turn or river");
        };
        let mut seen = CardSet::EMPTY;
        if let Some(card) = board.iter().find(|&&card| !seen.insert(card)) {
            refuse!("the board has {card} twice");
        }
        for (name, chips) in [("pot", pot), ("stack", stack)] {
            if !(1..=MOST_CHIPS).contains(&chips.0) {
                refuse!(
                    "the {name} must be above zero, and at most a trillion of the smallest unit"
                );
            }
        }
        let lists = [Street::Flop, Street::Turn, Street::River].map(|street| {
            let [bets, raises] = sizes(first, street);
            StreetSizes {
                bets: SizeList::bets(bets).expect("these are sizes"),
                raises: SizeList::raises(raises).expect("these are sizes"),
            }
        });
        let root = Betting::on_street(first, pot, &[stack; 2], min_bet);
        let game = Game {
            ranges,
            board: board.to_vec(),
            root: root.map_err(|error| SolverError(error.to_string()))?,
            sizes: Sizes {
                lists: vec![lists; 2],
                ..Sizes::default()
            },
            payoff: Payoff::default(),
            decimals: 0,
            locks: Vec::new(),
        };
        game.check().map(|()| game)
    }

    /// Sets the bets that `sides` may make on `street`, in percent of the pot: `33,75,a`, where
    /// `a` is all in, or `none`.
    pub fn bets(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        self.set_sizes(street, sides, SizeList::bets(sizes)?, |it| &mut it.bets)
    }

    /// Sets the raises that `sides` may make on `street`, as multiples of the opponent's total
    /// on that street: `2.5,a`, or `none`.
    pub fn raises(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        self.set_sizes(street, sides, SizeList::raises(sizes)?, |it| &mut it.raises)
    }

    fn set_sizes(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: SizeList,
        list: fn(&mut StreetSizes) -> &mut SizeList,
    ) -> Result<&mut Game, SolverError> {
        if street == Street::Preflop {
            refuse!("a game starts after the flop, so it has no preflop sizes");
        }
        for side in sides {
            *list(self.sizes.of_mut(side.seat(), street)) = sizes.clone();
        }
        Ok(self)
    }

    /// Makes the player out of position check after calling a bet on the street before. With
    /// `first_street`, that player did so just before the game, and checks on its first street too.
    pub fn no_leads(&mut self, first_street: bool) -> &mut Game {
        self.sizes.no_leads = true;
        self.sizes.aggressor_before = first_street.then_some(Side::InPosition.seat());
        self
    }

    /// Offers all in wherever it would add at most `percent` of the pot to a call.
    pub fn add_all_in(&mut self, percent: f64) -> &mut Game {
        self.sizes.add_all_in = percent;
        self
    }

    /// Turns a bet or raise into all in if, once called, it would leave at most `percent` of the
    /// pot behind.
    pub fn force_all_in(&mut self, percent: f64) -> &mut Game {
        self.sizes.force_all_in = percent;
        self
    }

    /// Takes `percent` of every pot, up to `cap` chips. A bet that is not called pays no rake.
    pub fn rake(&mut self, percent: f64, cap: Option<u64>) -> &mut Game {
        let cap = cap.map(Chips);
        self.payoff.rake = Rake { percent, cap };
        self
    }

    /// Fixes how hands play at the node that `line` names, so that the solution is the best
    /// answer to that. In `fold=22-55,A5s:0.5; call=rest`, a weight is a frequency, and `rest`
    /// takes all that is left. Without `rest`, the hands that are not named are solved as usual.
    pub fn lock(&mut self, line: &str, strategy: &str) -> &mut Game {
        self.locks.push((line.to_owned(), strategy.to_owned()));
        self
    }

    /// Offers each of these `actions` of a hand in play where it was taken, from the root on.
    pub(crate) fn follow(&mut self, actions: &[Action]) -> &mut Game {
        let played = actions.iter().scan(self.root, |betting, &action| {
            let action = betting.normalised(action);
            *betting = betting.after(action);
            Some(action)
        });
        self.sizes.played = played.collect();
        self
    }

    /// The street on which the game starts.
    pub(crate) fn street(&self) -> Street {
        self.root.street()
    }

    /// `chips` as a person would type it.
    pub(super) fn amount(&self, chips: Chips) -> Amount {
        Amount::of_chips(chips, self.decimals)
    }

    /// Its tree, or what is wrong with it.
    pub(super) fn tree(&self) -> Result<Tree, SolverError> {
        self.check()?;
        Tree::new(self.root, &self.sizes.from_street(self.street()))
    }

    /// Refuses what no tree can be built on.
    pub(super) fn check(&self) -> Result<(), SolverError> {
        let (board, rake): (CardSet, _) = (self.board.iter().collect(), self.payoff.rake.percent);
        if self.decimals > MAX_DECIMALS {
            refuse!("an amount may have at most {MAX_DECIMALS} decimals");
        }
        if !(0.0..100.0).contains(&rake) {
            refuse!("a rake of {rake}% is not from 0 to under 100");
        }
        for percent in [self.sizes.add_all_in, self.sizes.force_all_in] {
            if !(0.0..f64::INFINITY).contains(&percent) {
                refuse!("an all-in threshold of {percent}% is not a percentage of the pot");
            }
        }
        let live = |side: Side| {
            let hands = self.ranges[side.index()]
                .iter()
                .map(|(combo, _)| combo.set());
            hands.filter(move |hand| !hand.intersects(board))
        };
        for side in Side::BOTH {
            if self.ranges[side.index()].is_empty() {
                refuse!("{side}'s range is empty");
            } else if live(side).next().is_none() {
                refuse!("every hand in {side}'s range uses a card of the board");
            }
        }
        let meets = |hand: CardSet| live(Side::InPosition).any(|other| !hand.intersects(other));
        if !live(Side::OutOfPosition).any(meets) {
            refuse!("the ranges clash: each hand of OOP's shares a card with each of IP's");
        }
        Ok(())
    }
}
