//! One known hand against random ones: where it stands among all others, on every class of board.
//!
//! Against one opponent that gives the exact equity. Against more it gives a close guess, which
//! the `vs_random` sampler then corrects.

use std::ops::{AddAssign, Range};

use super::Method;
use super::boards::{Block, Pass, choose};
use super::job::Job;
use super::problem::{Hole, Problem};
use super::report::Outcome;
use crate::cards::Combo;
use crate::eval::vector::Strength;
use crate::simd::{LANES, Lanes, kernel};

/// The blocks in a unit.
const BLOCKS: usize = 64;

/// The hero's share of the pot, chance of an outright win, chance of the best hand (alone or not),
/// and the number of opponents who tie with it as the best.
#[derive(Clone, Copy, Default)]
pub(super) struct Chances(pub [f64; 4]);

impl Chances {
    #[inline(always)]
    pub fn times(self, factor: f64) -> Chances {
        let [a, b, c, d] = self.0;
        Chances([a * factor, b * factor, c * factor, d * factor])
    }
}

impl AddAssign for Chances {
    #[inline(always)]
    fn add_assign(&mut self, other: Chances) {
        for at in 0..4 {
            self.0[at] += other.0[at];
        }
    }
}

/// The players of a spot that has one known hand, and otherwise random ones.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a> {
    pub hero: Combo,
    pub hero_player: &'a [usize],
    pub opponents: &'a [usize],
    /// The cards left for the opponents once the board is complete.
    pub cards: usize,
}

impl<'a> Sides<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let [a, b] = &problem.groups[..] else {
            return None;
        };
        let is_first = b.holding == Hole::Random;
        let (hero, others) = if is_first { (a, b) } else { (b, a) };
        let (&Hole::Known(combo), Hole::Random) = (&hero.holding, &others.holding) else {
            return None;
        };
        Some(Sides {
            hero: combo,
            hero_player: &hero.players,
            opponents: &others.players,
            cards: problem.deck.len() - problem.to_come(),
        })
    }

    /// `splits` is how often opponents share a pot that the hero loses, and `splitting` how many do.
    pub fn share(
        &self,
        outcome: &mut Outcome,
        hero: Chances,
        [splits, splitting]: [f64; 2],
        error: f64,
    ) {
        let [equity, win, best, tying] = hero.0;
        outcome.share(self.hero_player, [equity, win, best - win], error);
        let lost = 1.0 - equity.clamp(0.0, 1.0);
        let theirs = [lost, 1.0 - best - splits, tying + splitting];
        outcome.share(self.opponents, theirs, error);
    }
}

/// As a [`Job`], it answers only for one opponent.
pub(super) struct Survey<'a> {
    problem: &'a Problem,
    pub sides: Sides<'a>,
    pub guess: Guess,
    passes: Vec<Pass>,
    /// Each unit's pass and first block.
    units: Vec<(usize, usize)>,
}

impl<'a> Survey<'a> {
    pub fn cost(problem: &Problem) -> f64 {
        [2e4, 3e4, 8e4, 4e5, 2e6, 1.2e7][problem.to_come()]
    }

    pub fn new(problem: &'a Problem, sides: Sides<'a>) -> Self {
        let passes = Pass::all(problem);
        let mut units = Vec::new();
        for (at, pass) in passes.iter().enumerate() {
            units.extend((0..pass.blocks(2)).step_by(BLOCKS).map(|first| (at, first)));
        }
        Survey {
            problem,
            sides,
            guess: Guess::new(sides.cards, sides.opponents.len()),
            passes,
            units,
        }
    }

    pub fn boards(&self) -> u64 {
        choose(self.problem.deck.len(), self.problem.to_come())
    }
}

impl Job for Survey<'_> {
    /// The sum of the guesses over boards.
    type Tally = Chances;
    const METHOD: Method = Method::Exact;

    fn units(&self) -> u128 {
        self.units.len() as u128
    }

    fn work(&self, unit: u64) -> Chances {
        let (pass, first) = self.units[unit as usize];
        let pass = &self.passes[pass];
        let blocks = first..pass.blocks(2).min(first + BLOCKS);
        survey(
            self.problem.simd,
            pass,
            blocks,
            self.sides.hero,
            &self.guess,
        )
    }

    fn outcome(&self, sum: &Chances, done: u64) -> Option<Outcome> {
        (u128::from(done) == self.units() && self.sides.opponents.len() == 1).then(|| {
            let deals = self.boards() * choose(self.sides.cards, 2);
            let mut outcome = Outcome::new(Method::Exact, deals, 2);
            let hero = Chances(sum.0.map(|sum| sum / self.boards() as f64));
            self.sides.share(&mut outcome, hero, [0.0; 2], 0.0);
            outcome
        })
    }
}

/// In each lane, how many of the opponent's combos lose to the hero, and how many beat the hero.
#[derive(Clone, Copy)]
pub(super) struct Standing<V> {
    pub worse: V,
    pub better: V,
}

impl<V: Lanes> Standing<V> {
    #[inline(always)]
    pub fn zero() -> Self {
        Standing {
            worse: V::zero(),
            better: V::zero(),
        }
    }

    #[inline(always)]
    fn add(&mut self, hero: Strength<V>, opponent: Strength<V>, combos: V) {
        self.worse = self.worse + combos.when(hero.beats(opponent));
        self.better = self.better + combos.when(opponent.beats(hero));
    }
}

/// Guesses the hero's chances from a [`Standing`]. A poor guess would cost time, not accuracy.
pub(super) struct Guess {
    /// By a number of combos: the chance that all opponents hold one of them, and its integral.
    curve: Vec<[f64; 2]>,
}

impl Guess {
    fn new(cards: usize, opponents: usize) -> Guess {
        /// 0 would treat the opponents' hands as independent; 1 as if the hero feared single cards only.
        const REMOVAL: f64 = 0.6;

        let (combos, cards) = (cards * (cards - 1) / 2, cards as f64);
        let (mut integral, mut last) = (0.0, 0.0);
        let curve = (0..=combos).map(|within| {
            let one = within as f64 / combos as f64;
            let safe = one.sqrt();
            let removal = |before: usize| {
                1.0 - REMOVAL * 4.0 * before as f64 * (1.0 - safe) / (safe * cards).max(1.0)
            };
            let others = (1..opponents).map(|before| one * removal(before).max(0.0));
            let all = one * others.product::<f64>();
            (integral, last) = (integral + (last + all) / 2.0, all);
            [all, integral]
        });
        Guess {
            curve: curve.collect(),
        }
    }

    #[inline(always)]
    pub fn chances(&self, worse: u16, better: u16) -> Chances {
        let low = usize::from(worse);
        let high = self.curve.len() - 1 - usize::from(better);
        let ([win, from], [best, to]) = (self.curve[low], self.curve[high]);
        if low == high {
            return Chances([win, win, win, 0.0]);
        }
        let ties = (high - low) as f64;
        let tying = ties * (best - self.curve[high - 1][0]);
        Chances([(to - from) / ties, win, best, tying])
    }
}

kernel! {
    /// Adds up the guesses over some blocks of a pass, each as often as there are such boards.
    fn survey<V: Lanes>(pass: &Pass, blocks: Range<usize>, hero: Combo, guess: &Guess) -> Chances {
        let mut sum = Chances::default();
        for index in blocks {
            let block = pass.block::<V>(index);
            let boards = block.boards(&pass.stock, 0).row();
            let [plain, exact] = standings(pass, hero, &block);
            let rows = [plain.worse.row(), plain.better.row(), exact.worse.row(), exact.better.row()];
            for lane in (0..LANES).filter(|&lane| boards.0[lane] > 0) {
                let plain = guess.chances(rows[0].0[lane], rows[1].0[lane]);
                let boards = f64::from(boards.0[lane]);
                if pass.is_correction() {
                    let mut correction = guess.chances(rows[2].0[lane], rows[3].0[lane]);
                    correction += plain.times(-1.0);
                    sum += correction.times(boards);
                } else {
                    sum += plain.times(boards);
                }
            }
        }
        sum.times(pass.copies)
    }
}

/// The hero's standing as if there were no flushes, and in a correction as it truly is.
#[inline(always)]
fn standings<V: Lanes>(pass: &Pass, hole: Combo, block: &Block<V>) -> [Standing<V>; 2] {
    let (zero, one, board) = (V::zero(), V::splat(1), block.board);
    let [high, low] = hole.cards().map(|card| 1 << card.rank().index());
    let with_hole = board.with(V::splat(high), zero).with(V::splat(low), zero);
    let plain_hero = with_hole.strength_unsuited();
    let hero = plain_hero.or_flush(board.suited | V::splat(pass.in_suit(hole.set())));

    let on_board = board.suited.count_ones();
    let (needs_one, needs_two) = (V::splat(5).gt(on_board), V::splat(4).gt(on_board));
    let suited_left = V::splat(pass.suited).without(block.suited);
    // For each rank: the cards left, the suited one if left, and the cards that make no flush alone.
    let (mut left, mut suited, mut harmless) = ([zero; 13], [zero; 13], [zero; 13]);
    let mut offsuit_total = zero;
    for rank in 0..13 {
        let offsuit = V::splat(pass.stock[rank].into()) - block.offsuit_cards(rank);
        suited[rank] = suited_left >> rank as i32 & one;
        left[rank] = offsuit + suited[rank];
        harmless[rank] = offsuit.when(needs_one) + suited[rank].when(needs_two);
        offsuit_total = offsuit_total + offsuit;
    }

    let (mut plain, mut exact) = (Standing::zero(), Standing::zero());
    for a in 0..13 {
        let (bit, with_a) = (V::splat(1 << a), board.with(V::splat(1 << a), zero));
        let pair = with_a.with(bit, zero).strength_unsuited();
        plain.add(plain_hero, pair, pairs(left[a]));
        exact.add(hero, pair, pairs(harmless[a]));
        let flush = Strength::zero().or_flush(board.suited | bit);
        exact.add(hero, flush, (suited[a] * offsuit_total).unless(needs_two));
        for b in 0..a {
            let opponent = with_a.with(V::splat(1 << b), zero).strength_unsuited();
            plain.add(plain_hero, opponent, left[a] * left[b]);
            if pass.is_correction() {
                let both_suited = suited[a] & suited[b];
                let no_flush = harmless[a] * harmless[b] - both_suited.when(needs_two);
                exact.add(hero, opponent, no_flush);
                let flush = Strength::zero().or_flush(board.suited | bit | V::splat(1 << b));
                exact.add(hero, flush, both_suited);
            }
        }
    }
    let flush = Strength::zero().or_flush(board.suited);
    exact.add(hero, flush, pairs(offsuit_total).unless(needs_one));
    [plain, exact]
}

/// The number of ways to choose two of `cards`.
#[inline(always)]
fn pairs<V: Lanes>(cards: V) -> V {
    (cards * (cards - V::splat(1))) >> 1
}
