//! Two ranges, board by board, in time that grows with their sum instead of their product.
//!
//! On one board a hand's strength depends only on its two ranks or, if it makes a flush, on its
//! suited cards: 183 slots, which are ranked and put in order. A running sum of the villain's
//! weights over that order then tells each hero combo how much it beats, less the combos that
//! share one of its cards. Weights are whole numbers, so that the subtraction is exact.

use std::hint::select_unpredictable;

use super::counts::Counts;
use crate::cards::{Card, CardSet, Combo, Range};
use crate::equity::boards::choose;
use crate::equity::job::Job;
use crate::equity::problem::{Group, Hole, Problem};
use crate::equity::report::{Method, Outcome};
use crate::eval::vector::{Hands, Strength};
use crate::simd::{LANES, Lanes, Row, Simd, kernel};

/// A weight of 1.
const ONE: f64 = (1_u64 << 51) as f64;

/// Slots below 91 are pairs of ranks. Those from these on hold no, one and two suited cards.
const SUITED: [usize; 4] = [96, 97, 110, 188];
const VECTORS: usize = 6;

/// Each slot's higher rank, lower rank and suited ranks, as masks.
static SLOTS: [[Row; VECTORS]; 3] = {
    let mut slots = [[Row([0; LANES]); VECTORS]; 3];
    let mut both = 0;
    while both < 13 * 13 {
        let (high, low) = (both / 13, both % 13);
        if low <= high {
            let (plain, suited) = (ranks_slot(high, low), suited_slot(1 << high | 1 << low));
            slots[0][plain / LANES].0[plain % LANES] = 1 << high;
            slots[1][plain / LANES].0[plain % LANES] = 1 << low;
            slots[2][suited / LANES].0[suited % LANES] = 1 << high | 1 << low;
        }
        both += 1;
    }
    slots
};

const fn ranks_slot(high: usize, low: usize) -> usize {
    high * (high + 1) / 2 + low
}

const fn suited_slot(ranks: u16) -> usize {
    if ranks == 0 {
        return SUITED[0];
    }
    let (high, low) = (ranks.ilog2() as usize, ranks.trailing_zeros() as usize);
    if high == low {
        SUITED[1] + high
    } else {
        SUITED[2] + ranks_slot(high - 1, low)
    }
}

struct Entry {
    set: CardSet,
    cards: [u8; 2],
    ranks_slot: u8,
    suited_slots: [u8; 4],
    /// The villain's weight for this combo.
    weight: i64,
}

impl Entry {
    fn new(combo: Combo, weight: i64) -> Entry {
        let [high, low] = combo.cards();
        Entry {
            set: combo.set(),
            cards: [high, low].map(|card| card.index() as u8),
            ranks_slot: ranks_slot(high.rank().index(), low.rank().index()) as u8,
            suited_slots: combo.set().suit_masks().map(|it| suited_slot(it) as u8),
            weight,
        }
    }

    /// `first_flush` is the first slot with enough cards of `suit` for a flush.
    #[inline(always)]
    fn slot(&self, suit: usize, first_flush: u8) -> usize {
        let suited = self.suited_slots[suit % 4];
        select_unpredictable(suited >= first_flush, suited, self.ranks_slot).into()
    }
}

pub(crate) struct Sweep {
    hero: Vec<Entry>,
    villain: Vec<Entry>,
    board: CardSet,
    deck: Vec<Card>,
    simd: Simd,
}

impl Sweep {
    /// The rest of the board comes from `deck`.
    pub fn new(
        hero: &[(Combo, f64)],
        villain: &[(Combo, f64)],
        board: CardSet,
        deck: CardSet,
        simd: Simd,
    ) -> Sweep {
        let mut weights = [0; Combo::COUNT];
        for &(combo, weight) in villain {
            weights[combo.index()] = ((weight * ONE) as i64).max(1);
        }
        let entry = |&(combo, _): &(Combo, f64)| Entry::new(combo, weights[combo.index()]);
        let deck = Card::all().filter(|&card| deck.contains(card)).collect();
        Sweep {
            hero: hero.iter().map(entry).collect(),
            villain: villain.iter().map(entry).collect(),
            board,
            deck,
            simd,
        }
    }

    /// How many ways there are to complete the board.
    pub fn boards(&self) -> u64 {
        choose(self.deck.len(), 5 - self.board.len())
    }

    /// The board with this number, in the combinatorial number system.
    fn board(&self, mut number: u64) -> CardSet {
        let (mut board, mut below) = (self.board, self.deck.len());
        for to_come in (1..=5 - self.board.len()).rev() {
            let (mut low, mut high) = (to_come - 1, below);
            while high - low > 1 {
                let middle = low.midpoint(high);
                match choose(middle, to_come) <= number {
                    true => low = middle,
                    false => high = middle,
                }
            }
            number -= choose(low, to_come);
            (board, below) = (board.with(self.deck[low]), low);
        }
        board
    }

    /// For each hero combo, summed over the boards with these numbers: the weight of the villain's
    /// combos that it beats, that it beats or ties, and that it can meet.
    pub fn run(&self, numbers: impl Iterator<Item = u64>) -> Vec<[f64; 3]> {
        let boards: Vec<CardSet> = numbers.map(|number| self.board(number)).collect();
        let sums = play(self.simd, self, &boards).into_iter();
        sums.map(|sums| sums.map(|sum| sum / ONE)).collect()
    }
}

/// A weight for each card, then at [`TOTAL`] that of all combos.
type ByCard = [i64; 56];
const TOTAL: usize = 52;

kernel! {
    fn play<V: Lanes>(sweep: &Sweep, boards: &[CardSet]) -> Vec<[f64; 3]> {
        let mut sums = vec![[0.0; 3]; sweep.hero.len()];
        let mut below: Vec<ByCard> = Vec::new();
        for &board in boards {
            let suits = board.suit_masks();
            let suit = (0..4).max_by_key(|&suit| suits[suit].count_ones()).unwrap_or(0);
            let first_flush = SUITED[5 - suits[suit].count_ones() as usize];
            let (levels, count) = levels::<V>(board, suits[suit], first_flush);

            below.clear();
            below.resize(count + 1, [0; 56]);
            for entry in &sweep.villain {
                let weight = if entry.set.intersects(board) { 0 } else { entry.weight };
                let level =
                    &mut below[usize::from(levels[entry.slot(suit, first_flush as u8)]) + 1];
                level[usize::from(entry.cards[0])] += weight;
                level[usize::from(entry.cards[1])] += weight;
            }
            let mut running: ByCard = [0; 56];
            for level in &mut below[1..] {
                running.iter_mut().zip(&*level).for_each(|(sum, weight)| *sum += weight);
                *level = running;
                level[TOTAL] = running.iter().sum::<i64>() / 2;
            }
            for (entry, sums) in sweep.hero.iter().zip(&mut sums) {
                if entry.set.intersects(board) {
                    continue;
                }
                let [a, b] = entry.cards.map(usize::from);
                let unblocked =
                    |level: usize| below[level][TOTAL] - below[level][a] - below[level][b];
                let level = usize::from(levels[entry.slot(suit, first_flush as u8)]);
                // The hero's own combo was taken off for both its cards.
                sums[0] += unblocked(level) as f64;
                sums[1] += (unblocked(level + 1) + entry.weight) as f64;
                sums[2] += (unblocked(count) + entry.weight) as f64;
            }
        }
        sums
    }
}

/// Each slot's place among the distinct strengths on `board`, and how many those are.
#[inline(always)]
fn levels<V: Lanes>(board: CardSet, suited: u16, first_flush: usize) -> ([u8; 256], usize) {
    let hands = Hands::<V>::unsuited(board);
    let mut strengths = [Strength::<V>::zero(); VECTORS];
    let has_flushes = first_flush < SUITED[3];
    let vectors = if has_flushes { VECTORS } else { VECTORS / 2 };
    let mut rows = [[Row::default(); 2]; VECTORS];
    for (at, strength) in strengths[..vectors].iter_mut().enumerate() {
        *strength = if at < VECTORS / 2 {
            let (high, low) = (V::load(&SLOTS[0][at]), V::load(&SLOTS[1][at]));
            let hands = hands.with(high, V::zero()).with(low, V::zero());
            hands.strength_unsuited()
        } else {
            strength.or_flush(V::load(&SLOTS[2][at]) | V::splat(suited))
        };
        rows[at] = [strength.major.row(), strength.kickers.row()];
    }

    // Counting the weaker slots sorts them with no branch.
    let in_use = [0..91, first_flush..SUITED[3]];
    let mut weaker = [Row::default(); VECTORS];
    for (weaker, strengths) in weaker[..vectors]
        .chunks_exact_mut(3)
        .zip(strengths.chunks_exact(3))
    {
        let mut counts = [V::zero(); 3];
        for slots in in_use.clone() {
            for slot in slots {
                let [major, kickers] = &rows[slot / LANES];
                let other = Strength {
                    major: V::splat(major.0[slot % LANES]),
                    kickers: V::splat(kickers.0[slot % LANES]),
                };
                for at in 0..3 {
                    counts[at] = counts[at].count(strengths[at].beats(other));
                }
            }
        }
        for at in 0..3 {
            weaker[at] = counts[at].row();
        }
    }
    let weaker = |slot: usize| usize::from(weaker[slot / LANES].0[slot % LANES] as u8);
    let (mut dense, mut levels, mut count) = ([0; 256], [0; 256], 0);
    let slots = || in_use.clone().into_iter().flatten();
    slots().for_each(|slot| dense[weaker(slot)] = 1);
    for level in &mut dense[..91 + SUITED[3] - first_flush] {
        count += std::mem::replace(level, count);
    }
    slots().for_each(|slot| levels[slot] = dense[weaker(slot)]);
    (levels, count.into())
}

/// A [`Sweep`] as the answer to a query with two players.
pub(crate) struct HeadsUp<'a> {
    problem: &'a Problem,
    hero: Vec<(Combo, f64)>,
    sweep: Sweep,
}

impl<'a> HeadsUp<'a> {
    const UNIT_BOARDS: u64 = 32;

    /// None unless there are two players, whose weights survive rounding to whole numbers.
    pub fn cost(problem: &Problem) -> Option<f64> {
        let mut weighted = problem.ranges().flat_map(|(_, combos)| combos);
        if problem.players != 2 || weighted.any(|&(_, weight)| weight < 1e-7) {
            return None;
        }
        let combos = |holding: &Hole| match holding {
            Hole::Known(_) => 1,
            Hole::Weighted(combos) => combos.len(),
            Hole::Random => problem.deck.len().pow(2) / 2,
        };
        let of_group = |it: &Group| it.players.len() * combos(&it.holding);
        let combos: usize = problem.groups.iter().map(of_group).sum();
        let boards = choose(problem.deck.len(), problem.to_come()) as f64;
        Some(15.0 * combos as f64 + boards * (2500.0 + 3.0 * combos as f64))
    }

    pub fn new(problem: &'a Problem) -> Self {
        let [hero, villain] =
            [0, problem.groups.len() - 1].map(|group| match &problem.groups[group].holding {
                Hole::Known(combo) => vec![(*combo, 1.0)],
                Hole::Weighted(combos) => combos.clone(),
                Hole::Random => Range::random()
                    .without(CardSet::DECK - problem.deck)
                    .collect(),
            });
        let sweep = Sweep::new(&hero, &villain, problem.board, problem.deck, problem.simd);
        HeadsUp {
            problem,
            hero,
            sweep,
        }
    }
}

impl Job for HeadsUp<'_> {
    type Tally = Counts;
    const METHOD: Method = Method::Exact;

    fn units(&self) -> u128 {
        self.sweep.boards().div_ceil(Self::UNIT_BOARDS).into()
    }

    fn work(&self, unit: u64) -> Counts {
        let numbers =
            unit * Self::UNIT_BOARDS..self.sweep.boards().min((unit + 1) * Self::UNIT_BOARDS);
        let (mut wins, mut ties) = ([0.0; 2], 0.0);
        let sums = self.sweep.run(numbers);
        for ([beaten, not_lost, met], (_, weight)) in sums.into_iter().zip(&self.hero) {
            wins[0] += weight * beaten;
            wins[1] += weight * (met - not_lost);
            ties += weight * (not_lost - beaten);
        }
        let mut counts = Counts::default();
        counts.add_heads_up([0, self.problem.groups.len() - 1], wins, ties);
        counts
    }

    fn outcome(&self, counts: &Counts, done: u64) -> Option<Outcome> {
        (u128::from(done) == self.units()).then(|| counts.outcome(self.problem))
    }
}
