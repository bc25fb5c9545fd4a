//! The question put to the solver: ranges, board, money and the choices that each player has.

use std::fmt;

use super::error::{SolverError, refuse};
use super::icm;
use super::sizes::{SizeList, Sizes, StreetSizes};
use super::tree::Tree;
use crate::cards::{Card, CardSet, Range};
use crate::equity::{EquityError, feasible};
use crate::game::{Amount, Betting, Chips, MAX_DECIMALS, Payoff, Rake, Seat, Street};

/// The most players in a game.
pub const MOST_PLAYERS: usize = 6;
/// The most chips that the pot or a stack may hold.
const MOST_CHIPS: u64 = 1_000_000_000_000;

/// A player, by their place in the order of play. Two are shown as `OOP` and `IP`, and more from `P1` on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Side {
    place: u8,
    players: u8,
}

#[allow(non_upper_case_globals)]
impl Side {
    /// Of two players, the one who acts first on every street.
    pub const OutOfPosition: Side = Side::BOTH[0];
    /// Of two players, the one who acts last.
    pub const InPosition: Side = Side::BOTH[1];
    /// The players of a game of two.
    pub const BOTH: [Side; 2] = [Side::new(0, 2), Side::new(1, 2)];

    pub(crate) const fn new(place: usize, players: usize) -> Side {
        Side {
            place: place as u8,
            players: players as u8,
        }
    }

    /// The players of a game of so many, in the order that every list in this module has.
    pub fn all(players: usize) -> Vec<Side> {
        (0..players).map(|it| Side::new(it, players)).collect()
    }

    /// How many act before this player.
    pub const fn index(self) -> usize {
        self.place as usize
    }

    /// The opponent, or of several the next.
    pub const fn other(self) -> Side {
        let place = (self.place + 1) % self.players;
        Side { place, ..self }
    }

    /// Its seat in a game's tree.
    pub(crate) const fn seat(self) -> Seat {
        Seat(self.place)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.players {
            2 => f.pad(["OOP", "IP"][self.index()]),
            _ => f.pad(&format!("P{}", self.place + 1)),
        }
    }
}

/// How finely a depth-limited solve tells hands and cards apart on the later streets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// For an answer in a few milliseconds.
    Rough,
    /// For an answer in some tens of milliseconds.
    Coarse,
    /// For an answer in about a second.
    #[default]
    Medium,
    /// Several times slower again.
    Fine,
}

impl Detail {
    /// From the coarsest up.
    pub const ALL: [Detail; 4] = [Detail::Rough, Detail::Coarse, Detail::Medium, Detail::Fine];

    /// `rough`, `coarse`, `medium` or `fine`.
    pub const fn name(self) -> &'static str {
        ["rough", "coarse", "medium", "fine"][self as usize]
    }
}

/// A flop, turn or river between two to six ranges, with the sizes that may be bet.
///
/// It starts with a small tree, whose sizes the methods replace.
#[derive(Debug, Clone, PartialEq)]
pub struct Game {
    pub(crate) ranges: Vec<Range>,
    pub(crate) board: Vec<Card>,
    /// The cards that are out of the deck, and in no range.
    pub(crate) dead: CardSet,
    /// Where the tree starts. The players sit in the order in which they act.
    pub(crate) root: Betting,
    pub(crate) sizes: Sizes,
    pub(crate) payoff: Payoff,
    /// That of the buckets, if the later streets are played by them. A river has none.
    pub(crate) detail: Option<Detail>,
    /// How many decimals an amount has as typed: with 2, a bet of 550 is `b5.5`.
    pub(crate) decimals: u32,
    /// The line of each locked node, and what its hands must do, as they were typed.
    pub(crate) locks: Vec<(String, String)>,
    /// What the players are called, such as `BB` and `BTN`, if that is known.
    pub(crate) names: Vec<String>,
}

/// The default bets and raises of `street`, in a game that starts on `first`. The street in
/// question has a choice of sizes, and later ones have just enough to give it the right values.
/// Each further player multiplies the tree, so more of them have fewer sizes.
fn default_sizes(players: usize, first: Street, street: Street) -> [&'static str; 2] {
    match (players, first, street == first) {
        (2, Street::River, _) => ["33,75,150,a", "3,a"],
        (2, Street::Turn, true) => ["33,75,125", "3"],
        (2, Street::Turn, false) => ["50,100,a", "3"],
        (2, _, true) => ["33,75", "3.5"],
        (2, _, false) => ["75", "3.5"],
        (3, Street::River, _) => ["33,75,150", "3,a"],
        (3, _, true) => ["33,75", "3.5"],
        (3, _, false) => ["75", "a"],
        (4, Street::River, _) => ["33,75", "3"],
        (4, _, true) => ["50", "3.5"],
        (_, Street::River, _) => ["50", "a"],
        (_, _, true) => ["50", "none"],
        _ => ["75", "none"],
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
        Game::multiway(vec![out_of_position, in_position], board, pot, &[stack; 2])
    }

    /// The same for two to six `ranges` in the order of play, each with its own stack. Every
    /// player can win all of the pot, and one with no stack is all in.
    pub fn multiway(
        ranges: Vec<Range>,
        board: &[Card],
        pot: u64,
        stacks: &[u64],
    ) -> Result<Game, SolverError> {
        let (players, stacks) = (ranges.len(), stacks.iter().copied().map(Chips));
        if !(2..=MOST_PLAYERS).contains(&players) {
            refuse!("the solver takes 2 to {MOST_PLAYERS} ranges, not {players}");
        } else if stacks.len() != players {
            let count = stacks.len();
            refuse!("give a stack for each of the {players} ranges, not {count}");
        }
        let (pot, stacks): (_, Vec<_>) = (Chips(pot), stacks.collect());
        let Some(first) = Street::of_board(board.len()).filter(|&it| it > Street::Preflop) else {
            let count = board.len();
            refuse!("the board has {count} cards; the solver needs a flop, turn or river");
        };
        let mut seen = CardSet::EMPTY;
        if let Some(card) = board.iter().find(|&&card| !seen.insert(card)) {
            refuse!("the board has {card} twice");
        }
        if pot == Chips::ZERO {
            refuse!("the pot must be above zero");
        } else if stacks.iter().filter(|it| **it > Chips::ZERO).count() < 2 {
            refuse!("the stack must be above zero for two players at least, or nobody can bet");
        } else if stacks.iter().chain([&pot]).any(|it| it.0 > MOST_CHIPS) {
            refuse!("the pot and each stack may be at most a trillion of the smallest unit");
        }
        let root = Betting::on_street(first, pot, &stacks, Chips(1));
        let root = root.map_err(|error| SolverError(error.to_string()))?;
        let sizes = |first, street| default_sizes(players, first, street);
        let game = Game::from_root(root, ranges, board, sizes);
        game.check().map(|()| game)
    }

    /// `sizes` gives the bets and raises of a street, in a game that starts on another.
    pub(super) fn from_root(
        root: Betting,
        ranges: Vec<Range>,
        board: &[Card],
        sizes: impl Fn(Street, Street) -> [&'static str; 2],
    ) -> Game {
        let lists = [Street::Flop, Street::Turn, Street::River].map(|street| {
            let [bets, raises] = sizes(root.street(), street);
            StreetSizes {
                bets: SizeList::bets(bets).expect("these are sizes"),
                raises: SizeList::raises(raises).expect("these are sizes"),
                leads: None,
            }
        });
        Game {
            sizes: Sizes {
                lists: vec![lists; ranges.len()],
                ..Sizes::default()
            },
            board: board.to_vec(),
            dead: CardSet::EMPTY,
            payoff: Payoff::default(),
            detail: None,
            decimals: 0,
            locks: Vec::new(),
            names: Vec::new(),
            ranges,
            root,
        }
    }

    /// Gives each player so much of the pot as their share of the side pots that they can win.
    pub(crate) fn side_stakes(&mut self, stakes: &[Chips]) -> Result<&mut Game, SolverError> {
        let Some(root) = self.root.with_side_stakes(stakes) else {
            refuse!("the side pots do not fit the pot and the stacks");
        };
        self.root = root;
        Ok(self)
    }

    /// Its players, in the order of play.
    pub fn sides(&self) -> Vec<Side> {
        Side::all(self.ranges.len())
    }

    /// Sets the bets that `sides` may make on `street`, in percent of the pot: `33,75,a`, where
    /// `a` is all in, or `none`.
    pub fn bets(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        let sizes = SizeList::bets(sizes)?;
        self.set_sizes(street, sides, |it| it.bets = sizes.clone())
    }

    /// Sets the bets that `sides` may make on `street` into a player who made the last bet of the
    /// street before. Otherwise those are their usual bets.
    pub fn leads(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        let sizes = SizeList::bets(sizes)?;
        self.set_sizes(street, sides, |it| it.leads = Some(sizes.clone()))
    }

    /// Says that `side` made the last bet before the game, so that a bet into them on its first street is a lead.
    pub fn aggressor(&mut self, side: Side) -> &mut Game {
        self.sizes.aggressor_before = Some(side.seat());
        self
    }

    /// Sets the raises that `sides` may make on `street`, as multiples of the opponent's total
    /// on that street, or in percent of the pot after a call: `2.5,75%,a`, or `none`.
    pub fn raises(
        &mut self,
        street: Street,
        sides: &[Side],
        sizes: &str,
    ) -> Result<&mut Game, SolverError> {
        let sizes = SizeList::raises(sizes)?;
        self.set_sizes(street, sides, |it| it.raises = sizes.clone())
    }

    fn set_sizes(
        &mut self,
        street: Street,
        sides: &[Side],
        set: impl Fn(&mut StreetSizes),
    ) -> Result<&mut Game, SolverError> {
        if street == Street::Preflop {
            refuse!("a game starts after the flop, so it has no preflop sizes");
        }
        if let Some(side) = sides.iter().find(|side| !self.sides().contains(side)) {
            refuse!("{side} is not a player of this game; take them from Game::sides");
        }
        for side in sides {
            set(self.sizes.of_mut(side.seat(), street));
        }
        Ok(self)
    }

    /// Makes players check to the one who made the last bet of the street before. With
    /// `first_street`, the last player did so just before the game, and is checked to on its first street too.
    pub fn no_leads(&mut self, first_street: bool) -> &mut Game {
        self.sizes.no_leads = true;
        self.sizes.aggressor_before = first_street.then_some(self.root.button());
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

    /// Plays for a tournament's `payouts`, from first place down, by the Independent Chip Model.
    /// `others` are the stacks of the players who are left but not in this game. `bounties` are
    /// what knocking out each player pays at once, in the payouts' unit. Both may be empty.
    pub fn prizes(
        &mut self,
        payouts: &[f64],
        others: &[u64],
        bounties: &[f64],
    ) -> Result<&mut Game, SolverError> {
        self.payoff.prizes = icm::prizes(self.ranges.len(), payouts, others, bounties)?;
        Ok(self)
    }

    /// Keeps the real hands only on the first street, and plays the later ones with buckets of
    /// hands. That takes a small part of the time and memory. A river stays as it is.
    pub fn depth_limited(&mut self, detail: Detail) -> &mut Game {
        self.detail = (self.street() != Street::River).then_some(detail);
        self
    }

    /// Fixes how hands play at the node that `line` names, so that the solution is the best
    /// answer to that. In `fold=22-55,A5s:0.5; call=rest`, a weight is a frequency, and `rest`
    /// takes all that is left. Without `rest`, the hands that are not named are solved as usual.
    /// Hands may also be named by their kind, as in `call=top pair+,flush draw`.
    ///
    /// In a depth-limited game, a lock on a later street holds only when that street is solved again.
    pub fn lock(&mut self, line: &str, strategy: &str) -> &mut Game {
        self.locks.push((line.to_owned(), strategy.to_owned()));
        self
    }

    /// The street on which the game starts.
    pub(crate) fn street(&self) -> Street {
        self.root.street()
    }

    pub(crate) fn side(&self, seat: Seat) -> Side {
        Side::new(seat.index(), self.ranges.len())
    }

    /// `chips` as a person would type it.
    pub(super) fn amount(&self, chips: Chips) -> Amount {
        Amount::of_chips(chips, self.decimals)
    }

    /// Its tree, or what is wrong with it.
    pub(super) fn tree(&self) -> Result<Tree, SolverError> {
        self.check()?;
        Tree::new(self.root, &self.sizes.starting_on(self.street()))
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
        let mut hands = Vec::new();
        for (side, range) in self.sides().into_iter().zip(&self.ranges) {
            hands.push(range.without(board).collect::<Vec<_>>());
            if range.is_empty() {
                refuse!("{side}'s range is empty");
            } else if hands[side.index()].is_empty() {
                refuse!("every hand in {side}'s range uses a card of the board");
            }
        }
        let lists = hands.iter().map(Vec::as_slice).enumerate();
        if let Err(EquityError::NoDeal(players)) = feasible::check(lists.collect()) {
            let names = players.iter().map(|&it| self.sides()[it].to_string());
            let names = names.collect::<Vec<_>>().join(" and ");
            refuse!("the ranges clash: {names} need the same cards; widen a range");
        }
        Ok(())
    }
}
