//! Where one hand stands among all others on a board, and what that suggests against a field.

use std::ops::Range;

use crate::cards::Combo;
use crate::equity::boards::{Block, Pass};
use crate::eval::simd::{Kernel, LANES, Lanes};
use crate::eval::vector::Strength;

/// The hero's chances: the share of the pot, an outright win, the best hand (alone or not), and
/// how many opponents tie with it as the best.
pub(super) type Chances = [f64; 4];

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
    /// `cards` are left for the `opponents` once the board is complete.
    pub fn new(cards: usize, opponents: usize) -> Guess {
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
            let all: f64 = (0..opponents)
                .map(|before| one * removal(before).max(0.0))
                .product();
            (integral, last) = (integral + (last + all) / 2.0, all);
            [all, integral]
        });
        Guess {
            curve: curve.collect(),
        }
    }

    #[inline(always)]
    pub fn chances(&self, worse: u16, better: u16) -> Chances {
        let (low, high) = (
            usize::from(worse),
            self.curve.len() - 1 - usize::from(better),
        );
        let ([win, from], [best, to]) = (self.curve[low], self.curve[high]);
        if low == high {
            return [win, win, win, 0.0];
        }
        let ties = (high - low) as f64;
        [
            (to - from) / ties,
            win,
            best,
            ties * (best - self.curve[high - 1][0]),
        ]
    }
}

/// Adds up the guesses over some blocks of a pass, each as often as there are such boards.
pub(super) struct Survey<'a> {
    pub pass: &'a Pass,
    pub blocks: Range<usize>,
    pub hero: Combo,
    pub guess: &'a Guess,
}

impl Kernel for Survey<'_> {
    type Output = Chances;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Chances {
        let mut sums = [0.0; 4];
        for index in self.blocks.clone() {
            let block = self.pass.block::<V>(index);
            let boards = block.boards(&self.pass.stock, 0).row();
            let [plain, exact] = self.standings(&block);
            let rows = [
                plain.worse.row(),
                plain.better.row(),
                exact.worse.row(),
                exact.better.row(),
            ];
            for lane in (0..LANES).filter(|&lane| boards.0[lane] > 0) {
                let mut chances = self.guess.chances(rows[0].0[lane], rows[1].0[lane]);
                if self.pass.is_correction() {
                    let exact = self.guess.chances(rows[2].0[lane], rows[3].0[lane]);
                    chances = [0, 1, 2, 3].map(|at| exact[at] - chances[at]);
                }
                sums = [0, 1, 2, 3].map(|at| sums[at] + f64::from(boards.0[lane]) * chances[at]);
            }
        }
        sums.map(|sum| sum * self.pass.copies)
    }
}

impl Survey<'_> {
    /// The hero's standing as if there were no flushes, and in a correction as it truly is.
    #[inline(always)]
    fn standings<V: Lanes>(&self, block: &Block<V>) -> [Standing<V>; 2] {
        let (zero, one, board) = (V::zero(), V::splat(1), block.board);
        let [high, low] = self.hero.cards().map(|card| 1 << card.rank().index());
        let plain_hero = board
            .with(V::splat(high), zero)
            .with(V::splat(low), zero)
            .strength_unsuited();
        let hero = plain_hero.or_flush(board.suited | V::splat(self.pass.in_suit(self.hero.set())));

        let on_board = board.suited.count_ones();
        let (needs_one, needs_two) = (V::splat(5).gt(on_board), V::splat(4).gt(on_board));
        let suited_left = V::splat(self.pass.suited).without(block.suited);
        // For each rank: the cards left, the suited one if left, and the cards that make no flush alone.
        let (mut left, mut suited, mut harmless) = ([zero; 13], [zero; 13], [zero; 13]);
        let mut offsuit_total = zero;
        for rank in 0..13 {
            let offsuit = V::splat(self.pass.stock[rank].into()) - block.offsuit_cards(rank);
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
            exact.add(
                hero,
                Strength::zero().or_flush(board.suited | bit),
                (suited[a] * offsuit_total).unless(needs_two),
            );
            for b in 0..a {
                let opponent = with_a.with(V::splat(1 << b), zero).strength_unsuited();
                plain.add(plain_hero, opponent, left[a] * left[b]);
                if self.pass.is_correction() {
                    let both_suited = suited[a] & suited[b];
                    exact.add(
                        hero,
                        opponent,
                        harmless[a] * harmless[b] - both_suited.when(needs_two),
                    );
                    let flush = Strength::zero().or_flush(board.suited | bit | V::splat(1 << b));
                    exact.add(hero, flush, both_suited);
                }
            }
        }
        exact.add(
            hero,
            Strength::zero().or_flush(board.suited),
            pairs(offsuit_total).unless(needs_one),
        );
        [plain, exact]
    }
}

/// The number of ways to choose two of `cards`.
#[inline(always)]
fn pairs<V: Lanes>(cards: V) -> V {
    (cards * (cards - V::splat(1))) >> 1
}
