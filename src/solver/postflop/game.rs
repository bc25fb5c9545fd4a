//! The question put to the solver: ranges, board, money and the choices that each player has.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::sizes::{Sizes, Wager};
use crate::cards::{Card, CardSet, Range};
use crate::game::{Amount, Chips, MAX_DECIMALS, Street};
use crate::solver::error::{SolverError, refuse};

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
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["OOP", "IP"][self.index()])
    }
}

/// A flop, turn or river between two ranges, with the sizes that may be bet.
///
/// It starts with a small tree, whose sizes the methods replace.
#[derive(Debug, Clone, PartialEq)]
pub struct Game {
    pub(crate) ranges: [Range; 2],
    pub(crate) board: Vec<Card>,
    pub(crate) rules: Rules,
    /// The line of each locked node, and what its hands must do.
    pub(crate) locks: Vec<(String, String)>,
}

/// All that shapes the betting tree and its payouts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub pot: u64,
    pub stack: u64,
    /// How many decimals an amount has as typed: with 2, a bet of 550 is `b5.5`.
    pub decimals: u32,
    /// By street from the flop, then by side: the bets and the raises.
    pub sizes: [[[Sizes; 2]; 2]; 3],
    pub no_leads: bool,
    /// Whether the player in position made the last bet before the first street.
    pub in_position_led: bool,
    /// These three are in percent of the pot, and 0 turns them off.
    pub add_all_in: f64,
    pub force_all_in: f64,
    pub rake: f64,
    pub rake_cap: Option<u64>,
    #[serde(skip)]
    pub hand: InHand,
}

/// What a hand in play adds to the rules. A game that a user sets up has none of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct InHand {
    /// The street's total after each action so far. Each is offered where it was taken.
    pub played: Vec<u64>,
    /// For a game that starts within a street: who is to act, and the bet that they face.
    pub joined: Option<(Side, u64)>,
    pub least_bet: u64,
    /// Whether the third bet or raise beyond those played can only be all in, and only on the first street.
    pub few_raises: bool,
}

impl Rules {
    pub(crate) fn sizes(&self, street: Street, side: Side, wager: Wager) -> &Sizes {
        &self.sizes[street as usize - 1][side.index()][wager as usize]
    }

    /// `chips` as a person would type it.
    pub(crate) fn amount(&self, chips: u64) -> String {
        Amount::of_chips(Chips(chips), self.decimals).to_string()
    }

    /// The chips that a typed amount stands for.
    pub(super) fn chips(&self, amount: &str) -> Option<u64> {
        Some(amount.parse::<Amount>().ok()?.chips(self.decimals).ok()?.0)
    }

    /// What the house takes from a pot, of which both players put in `matched` each.
    pub(super) fn rake_of(&self, matched: u64) -> f64 {
        let rake = (self.pot + 2 * matched) as f64 * self.rake / 100.0;
        self.rake_cap.map_or(rake, |cap| rake.min(cap as f64))
    }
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
        let rules = Rules {
            pot,
            stack,
            decimals: 0,
            sizes: Default::default(),
            no_leads: false,
            in_position_led: false,
            add_all_in: 0.0,
            force_all_in: 0.0,
            rake: 0.0,
            rake_cap: None,
            hand: InHand::default(),
        };
        let mut game = Game {
            ranges: [out_of_position, in_position],
            board: board.to_vec(),
            rules,
            locks: Vec::new(),
        };
        game.check()?;
        for street in [Street::Flop, Street::Turn, Street::River] {
            let [bets, raises] = default_sizes(game.street(), street);
            game.bets(street, &Side::BOTH, bets)?;
            game.raises(street, &Side::BOTH, raises)?;
        }
        Ok(game)
    }

    /// Sets the bets that `sides` may make on `street`, in percent of the pot: `33,75,a`, where
    /// `a` is all in, or `none`.
    pub fn bets(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        self.set_sizes(street, sides, Wager::Bet, sizes)
    }

    /// Sets the raises that `sides` may make on `street`, as multiples of the opponent's total
    /// on that street: `2.5,a`, or `none`.
    pub fn raises(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        self.set_sizes(street, sides, Wager::Raise, sizes)
    }

    pub(crate) fn set_sizes(
        &mut self,
        street: Street,
        sides: &[Side],
        wager: Wager,
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        if street == Street::Preflop {
            refuse!("a game starts after the flop, so it has no preflop sizes");
        }
        let sizes = Sizes::parse(wager, sizes)?;
        for side in sides {
            self.rules.sizes[street as usize - 1][side.index()][wager as usize] = sizes.clone();
        }
        Ok(self)
    }

    /// Makes the player out of position check after calling a bet on the street before. With
    /// `first_street`, that player did so just before the game, and checks on its first street too.
    pub fn no_leads(&mut self, first_street: bool) -> &mut Game {
        (self.rules.no_leads, self.rules.in_position_led) = (true, first_street);
        self
    }

    /// Offers all in wherever it would add at most `percent` of the pot to a call.
    pub fn add_all_in(&mut self, percent: f64) -> &mut Game {
        self.rules.add_all_in = percent;
        self
    }

    /// Turns a bet or raise into all in if, once called, it would leave at most `percent` of the
    /// pot behind.
    pub fn force_all_in(&mut self, percent: f64) -> &mut Game {
        self.rules.force_all_in = percent;
        self
    }

    /// Takes `percent` of every pot, up to `cap` chips. A bet that is not called pays no rake.
    pub fn rake(&mut self, percent: f64, cap: Option<u64>) -> &mut Game {
        (self.rules.rake, self.rules.rake_cap) = (percent, cap);
        self
    }

    /// Fixes how hands play at the node that `line` names, so that the solution is the best
    /// answer to that. In `fold=22-55,A5s:0.5; call=rest`, a weight is a frequency, and `rest`
    /// takes all that is left. Without `rest`, the hands that are not named are solved as usual.
    pub fn lock(&mut self, line: &str, strategy: &str) -> &mut Game {
        self.locks.push((line.to_owned(), strategy.to_owned()));
        self
    }

    /// Sets the few sizes with which the adviser solves a street. The player who did not make the
    /// `last_bet` of the street before has one small bet to lead with.
    pub(crate) fn plain_sizes(&mut self, last_bet: Option<Side>) {
        let first = self.street();
        for street in Street::ALL.into_iter().filter(|&street| street >= first) {
            let [bets, raises] = match (first, street) {
                (Street::River, _) => ["33,75,150", "3"],
                (Street::Flop, Street::Flop) => ["33,75", "3.5"],
                (Street::Turn, Street::Turn) => ["40,75,125", "3"],
                (Street::Turn, _) => ["50,110", "3"],
                _ => ["75", "3"],
            };
            let leads =
                first == street && first != Street::River && last_bet == Some(Side::InPosition);
            let sizes = [[if leads { "33" } else { bets }, raises], [bets, raises]];
            self.rules.sizes[street as usize - 1] = sizes.map(|[bets, raises]| {
                [(Wager::Bet, bets), (Wager::Raise, raises)]
                    .map(|(wager, text)| Sizes::parse(wager, text).expect("these are sizes"))
            });
        }
        self.rules.hand.few_raises = true;
        self.no_leads(false).force_all_in(20.0).add_all_in(150.0);
    }

    /// The street on which the game starts.
    pub(crate) fn street(&self) -> Street {
        Street::of_board(self.board.len()).expect("the board was checked")
    }

    /// Refuses what no tree can be built on.
    pub(super) fn check(&self) -> Result<(), SolverError> {
        if !(3..=5).contains(&self.board.len()) {
            let count = self.board.len();
            refuse!("the board has {count} cards; the solver needs a flop, turn or river");
        }
        let mut board = CardSet::EMPTY;
        if let Some(card) = self.board.iter().find(|&&card| !board.insert(card)) {
            refuse!("the board has {card} twice");
        }
        let rules = &self.rules;
        for (name, chips) in [("pot", rules.pot), ("stack", rules.stack)] {
            if !(1..=MOST_CHIPS).contains(&chips) {
                refuse!(
                    "the {name} must be above zero, and at most a trillion of the smallest unit"
                );
            }
        }
        if rules.decimals > MAX_DECIMALS {
            refuse!("an amount may have at most {MAX_DECIMALS} decimals");
        }
        if !(0.0..100.0).contains(&rules.rake) {
            refuse!("a rake of {}% is not from 0 to under 100", rules.rake);
        }
        for percent in [rules.add_all_in, rules.force_all_in] {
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
