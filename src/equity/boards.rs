//! All run-outs of the board, in classes.
//!
//! Suits matter only on a board with three cards of one suit, and then only as "that suit or not".
//! So a sum over boards is a sum over their ranks alone, as if there were no flushes, plus for each
//! suit a correction over the boards that hold three or more of it. Each of these is a [`Pass`].
//! Before the flop they have 6,175 and 36,608 classes, for 2,598,960 boards.

use std::sync::OnceLock;

use super::problem::{Hole, Problem};
use crate::cards::{CardSet, Combo};
use crate::eval::vector::Hands;
use crate::simd::{LANES, Lanes, Row};

/// How many offsuit cards of each rank are left. The entries past the ace stay 1, for [`NO_CARD`].
pub(super) type Stock = [u8; 16];

/// Fills the place of an offsuit card in a class that has fewer than others of its pass.
const NO_CARD: u16 = 13;

/// The number of ways to choose `k` of `n`.
pub(super) fn choose(n: usize, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, taken| {
        ways * (n as u64).saturating_sub(taken) / (taken + 1)
    })
}

/// One way of sorting the boards into classes. Cards are "offsuit" unless of the pass's suit.
pub(super) struct Pass {
    /// None for the pass over ranks alone.
    suit: Option<usize>,
    /// How many suits are alike in this spot, and so share this pass.
    pub copies: f64,
    /// The ranks of the suit that are in the deck.
    pub suited: u16,
    pub stock: Stock,
    board: CardSet,
    /// For each number of suited cards still to come, from the most down, how many classes there are.
    sizes: Vec<(usize, usize)>,
    columns: OnceLock<Columns>,
}

/// The classes of a pass, padded to whole blocks.
struct Columns {
    suited: Vec<u16>,
    /// 2¹⁵ over the number of orders in which the same offsuit cards can come; 0 in the padding.
    scale: Vec<u16>,
    /// For each offsuit card: its rank, plus 16 for each earlier one of that rank.
    offsuit: Vec<Vec<u16>>,
    filled: usize,
}

impl Pass {
    /// The pass over ranks, then one for each set of like suits that can make a flush.
    pub fn all(problem: &Problem) -> Vec<Pass> {
        let mut passes = vec![Pass::new(problem, None)];
        for suit in 0..4 {
            let alike = |other| interchangeable(problem, suit, other);
            if let Some(pass) = passes.iter_mut().find(|it| it.suit.is_some_and(alike)) {
                pass.copies += 1.0;
            } else {
                let pass = Pass::new(problem, Some(suit));
                passes.extend((pass.blocks(2) > 0).then_some(pass));
            }
        }
        passes
    }

    pub fn new(problem: &Problem, suit: Option<usize>) -> Pass {
        let mut pass = Pass {
            suit,
            copies: 1.0,
            suited: 0,
            stock: [1; 16],
            board: problem.board,
            sizes: Vec::new(),
            columns: OnceLock::new(),
        };
        pass.suited = pass.in_suit(problem.deck);
        // The number of multisets of each size that the offsuit cards can form.
        let mut multisets = [1, 0, 0, 0, 0, 0];
        for rank in 0..13 {
            let cards = (problem.deck.bits() >> rank & 0x0001_0001_0001_0001).count_ones() as usize;
            let offsuit = cards - usize::from(pass.suited >> rank & 1);
            pass.stock[rank] = offsuit as u8;
            for size in (1..6_usize).rev() {
                multisets[size] = multisets[size.saturating_sub(offsuit)..=size].iter().sum();
            }
        }
        let to_come = problem.to_come();
        let suited_to_come = match suit {
            Some(_) => 3_usize.saturating_sub(pass.suited_on_board())..=to_come,
            None => 0..=0,
        };
        let size = |suited| {
            choose(pass.suited.count_ones() as usize, suited) as usize * multisets[to_come - suited]
        };
        pass.sizes = suited_to_come
            .rev()
            .map(|suited| (suited, size(suited)))
            .collect();
        pass
    }

    /// Whether this pass corrects the one over ranks for the flushes of a suit.
    pub fn is_correction(&self) -> bool {
        self.suit.is_some()
    }

    /// The ranks of those `cards` that are of the pass's suit.
    pub fn in_suit(&self, cards: CardSet) -> u16 {
        self.suit
            .map_or(0, |suit| (cards.bits() >> (16 * suit)) as u16)
    }

    fn suited_on_board(&self) -> usize {
        self.in_suit(self.board).count_ones() as usize
    }

    /// How many of the first blocks matter when no player holds more than `suited` cards of the suit.
    pub fn blocks(&self, suited: usize) -> usize {
        let classes: usize = self.sizes_that_matter(suited).sum();
        classes.div_ceil(LANES)
    }

    /// Forgets the classes on which no hand with at most `suited` cards of the suit makes a flush.
    pub fn limit(&mut self, suited: usize) {
        self.sizes.truncate(self.sizes_that_matter(suited).count());
    }

    fn sizes_that_matter(&self, suited: usize) -> impl Iterator<Item = usize> {
        let needed = 5_usize.saturating_sub(self.suited_on_board() + suited);
        let matters = move |it: &&(usize, usize)| !self.is_correction() || it.0 >= needed;
        self.sizes.iter().filter(matters).map(|&(_, size)| size)
    }

    fn columns(&self) -> &Columns {
        self.columns.get_or_init(|| {
            let (to_come, size) = (5 - self.board.len(), self.blocks(2) * LANES);
            let most_offsuit = to_come - self.sizes.last().map_or(0, |&(suited, _)| suited);
            let mut columns = Columns {
                suited: vec![0; size],
                scale: vec![0; size],
                offsuit: (0..most_offsuit).map(|_| vec![NO_CARD; size]).collect(),
                filled: 0,
            };
            for &(suited, _) in &self.sizes {
                let mut masks = Vec::new();
                subsets(self.suited, suited, 0, &mut masks);
                columns.fill(&masks, &self.stock, to_come - suited, [NO_CARD; 5], 0, 1);
            }
            columns
        })
    }

    /// Puts the classes of the pass over ranks in a random order.
    pub fn shuffle(&mut self, rng: &mut fastrand::Rng) {
        self.columns();
        let seed = rng.u64(..);
        if let Some(Columns { scale, offsuit, .. }) = self.columns.get_mut() {
            for column in offsuit.iter_mut().chain([scale]) {
                fastrand::Rng::with_seed(seed).shuffle(column);
            }
        }
    }

    /// The classes from `LANES * index` on.
    #[inline(always)]
    pub fn block<V: Lanes>(&self, index: usize) -> Block<V> {
        let columns = self.columns();
        let row = |column: &[u16]| Row(column.as_chunks().0[index]);
        let suited = V::load(&row(&columns.suited));
        let mut board =
            Hands::unsuited(self.board).with(suited, suited | V::splat(self.in_suit(self.board)));
        let mut offsuit = [[V::zero(); 2]; 5];
        for (card, column) in offsuit.iter_mut().zip(&columns.offsuit) {
            let code = V::load(&row(column));
            *card = [code & V::splat(15), code >> 4];
            board = board.with(card[0].bit() & V::splat(0x1fff), V::zero());
        }
        Block {
            board,
            suited,
            scale: V::load(&row(&columns.scale)),
            offsuit,
            cards: columns.offsuit.len(),
        }
    }
}

impl Columns {
    /// Adds the classes whose first offsuit cards are `cards[..dealt]`, which can come in `orders` orders.
    fn fill(
        &mut self,
        masks: &[u16],
        stock: &Stock,
        size: usize,
        mut cards: [u16; 5],
        dealt: usize,
        orders: u16,
    ) {
        if dealt == size {
            let classes = self.filled..self.filled + masks.len();
            let scale = 0x8000_u16.div_ceil(orders);
            self.filled = classes.end;
            for (class, &mask) in classes.clone().zip(masks) {
                (self.suited[class], self.scale[class]) = (mask, scale);
            }
            for (column, &card) in self.offsuit.iter_mut().zip(&cards[..size]) {
                column[classes.clone()].fill(card);
            }
            return;
        }
        let last = dealt.checked_sub(1).map(|at| cards[at]);
        for rank in last.map_or(0, |card| card % 16)..13 {
            let earlier = last
                .filter(|card| card % 16 == rank)
                .map_or(0, |card| card / 16 + 1);
            if earlier < stock[usize::from(rank)].into() {
                cards[dealt] = rank + 16 * earlier;
                self.fill(masks, stock, size, cards, dealt + 1, orders * (earlier + 1));
            }
        }
    }
}

/// One class of boards in each lane.
pub(super) struct Block<V> {
    pub board: Hands<V>,
    /// The suited cards among those still to come.
    pub suited: V,
    scale: V,
    /// Each offsuit card's rank, and how many before it have that rank.
    offsuit: [[V; 2]; 5],
    cards: usize,
}

impl<V: Lanes> Block<V> {
    /// How many boards of each class can come from `stock` and the suited cards that are not `taken`.
    #[inline(always)]
    pub fn boards(&self, stock: &Stock, taken: u16) -> V {
        let mut twice_ordered = V::splat(2).when(self.suited.disjoint(V::splat(taken)));
        for &[rank, earlier] in &self.offsuit[..self.cards] {
            twice_ordered = twice_ordered * rank.lookup16(stock).saturating_sub(earlier);
        }
        twice_ordered.mul_high(self.scale)
    }

    /// How many offsuit cards of `rank` each class takes from the stock.
    #[inline(always)]
    pub fn offsuit_cards(&self, rank: usize) -> V {
        let mut cards = V::zero();
        for &[dealt, _] in &self.offsuit[..self.cards] {
            cards = cards.count(dealt.eq(V::splat(rank as u16)));
        }
        cards
    }
}

/// Adds to `found` each way to join `size` bits of `pool` to `chosen`.
fn subsets(mut pool: u16, size: usize, chosen: u16, found: &mut Vec<u16>) {
    if size == 0 {
        return found.push(chosen);
    }
    while pool != 0 {
        let lowest = pool & pool.wrapping_neg();
        pool ^= lowest;
        subsets(pool, size - 1, chosen | lowest, found);
    }
}

/// Whether swapping two suits leaves the spot as it is.
fn interchangeable(problem: &Problem, a: usize, b: usize) -> bool {
    let swap = |cards: CardSet| {
        let differ = (cards.bits() >> (16 * a) ^ cards.bits() >> (16 * b)) & 0xffff;
        CardSet::from_bits(cards.bits() ^ differ << (16 * a) ^ differ << (16 * b))
    };
    let unchanged = |holding: &Hole| match holding {
        Hole::Known(combo) => swap(combo.set()) == combo.set(),
        Hole::Random => true,
        Hole::Weighted(combos) => {
            let mut weights = [0.0; Combo::COUNT];
            combos
                .iter()
                .for_each(|&(combo, weight)| weights[combo.index()] = weight);
            combos.iter().all(|&(combo, weight)| {
                let mut cards = swap(combo.set()).iter();
                let swapped = (cards.next().zip(cards.next())).and_then(|(a, b)| Combo::new(a, b));
                swapped.is_some_and(|swapped| weights[swapped.index()] == weight)
            })
        }
    };
    swap(problem.board) == problem.board
        && swap(problem.deck) == problem.deck
        && problem.groups.iter().all(|group| unchanged(&group.holding))
}
