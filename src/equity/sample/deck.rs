//! Deals cards from 32 decks at once.
//!
//! No deck is kept. A card is drawn as its place among the cards that are left, and then moved up
//! past each earlier draw in turn to give its place in the full deck. Nothing is ever redrawn.

use crate::cards::CardSet;
use crate::eval::vector::Hands;
use crate::simd::{Lanes, Row};

/// A card in each lane.
#[derive(Clone, Copy)]
pub(super) struct Cards<V> {
    /// `1 << rank`.
    pub rank: V,
    /// `1 << 4 * suit`, so that suits can be counted by adding.
    suit: V,
}

impl<V: Lanes> Cards<V> {
    #[inline(always)]
    pub fn none() -> Self {
        Cards {
            rank: V::zero(),
            suit: V::zero(),
        }
    }

    /// The same card in every lane.
    #[inline(always)]
    pub fn splat(card: crate::cards::Card) -> Self {
        Cards {
            rank: V::splat(1 << card.rank().index()),
            suit: V::splat(1 << (4 * card.suit().index())),
        }
    }
}

/// A complete board in each lane.
#[derive(Clone, Copy)]
pub(super) struct Board<V> {
    pub hands: Hands<V>,
    /// The suit that the board has three or more of, as in [`Cards`], or 0.
    flush_suit: V,
}

impl<V: Lanes> Board<V> {
    /// The rank of `card` where it is of the flush suit.
    #[inline(always)]
    pub fn suited(&self, card: Cards<V>) -> V {
        card.rank.unless(card.suit.disjoint(self.flush_suit))
    }

    #[inline(always)]
    pub fn with(&self, [a, b]: [Cards<V>; 2]) -> Hands<V> {
        self.hands
            .with(a.rank, self.suited(a))
            .with(b.rank, self.suited(b))
    }
}

/// Chris Doty-Humphrey's small fast chaotic generator, at 16 bits, with a stream for each lane.
struct Sfc<V>([V; 4]);

impl<V: Lanes> Sfc<V> {
    #[inline(always)]
    fn next(&mut self) -> V {
        let [a, b, c, counter] = self.0;
        let output = a + b + counter;
        self.0 = [
            b ^ b >> 5,
            c + (c << 3),
            (c << 6 | c >> 10) + output,
            counter + V::splat(1),
        ];
        output
    }
}

pub(super) struct Deck<V> {
    /// For each place, `rank + 64 * suit`.
    codes: [u8; 64],
    size: usize,
    board: CardSet,
    board_hands: Hands<V>,
    board_suits: u16,
    rng: Sfc<V>,
    /// One less than each draw's place among the cards that were then left, in both bytes.
    draws: [V; 52],
    dealt: usize,
}

/// The place of each card in `deck`, by [`Card::index`](crate::cards::Card::index).
pub(super) fn places(deck: CardSet) -> [u8; 64] {
    let mut places = [0; 64];
    deck.iter()
        .zip(0..)
        .for_each(|(card, place)| places[card.index()] = place);
    places
}

impl<V: Lanes> Deck<V> {
    #[inline(always)]
    pub fn new(deck: CardSet, board: CardSet, seeds: &mut fastrand::Rng) -> Self {
        let mut codes = [0; 64];
        for (code, card) in codes.iter_mut().zip(deck) {
            *code = (card.rank().index() + 64 * card.suit().index()) as u8;
        }
        let mut state = [V::zero(); 4];
        for word in &mut state {
            let mut row = Row::default();
            for lanes in row.0.as_chunks_mut::<4>().0 {
                let bits = seeds.u64(..);
                *lanes = [0, 16, 32, 48].map(|shift| (bits >> shift) as u16);
            }
            *word = V::load(&row);
        }
        Deck {
            codes,
            size: deck.len(),
            board,
            board_hands: Hands::unsuited(board),
            board_suits: board
                .iter()
                .map(|card| 1 << (4 * card.suit().index()))
                .sum(),
            rng: Sfc(state),
            draws: [V::zero(); 52],
            dealt: 0,
        }
    }

    /// Puts back all but the first `kept` cards dealt.
    #[inline(always)]
    pub fn gather(&mut self, kept: usize) {
        self.dealt = kept;
    }

    /// Deals the cards at these [`places`].
    #[inline(always)]
    pub fn take(&mut self, place: V) -> Cards<V> {
        let mut among_left = place;
        for &earlier in &self.draws[..self.dealt] {
            // A clash, which only a lane without weight can have, does no harm.
            among_left = among_left - V::splat(1).when((among_left << 8).gt(earlier));
        }
        self.remember(among_left);
        self.card(place)
    }

    /// Deals `N` random cards, one or two, from 32 random bits: a bias below one in a million.
    #[inline(always)]
    pub fn draw<const N: usize>(&mut self) -> [Cards<V>; N] {
        let (mut high, mut low) = (self.rng.next(), self.rng.next());
        let (mut places, before) = ([V::zero(); N], self.dealt);
        for place in &mut places {
            // The bits are a fraction. Times the cards left, its whole part is the draw.
            let left = V::splat((self.size - self.dealt) as u16);
            let (product, carried) = (high * left, low.mul_high(left));
            let overflow = carried.saturating_sub(product ^ V::splat(u16::MAX));
            *place = high.mul_high(left).count(overflow.gt(V::zero()));
            (high, low) = (product + carried, low * left);
            self.remember(*place);
        }
        // Two cards move up together, one in each byte.
        let mut both = places[0];
        if N == 2 {
            both = both | places[N - 1].count(places[N - 1].gt(places[0] - V::splat(1))) << 8;
        }
        for &earlier in self.draws[..before].iter().rev() {
            both = both.count_bytes_above(earlier);
        }
        let mut cards = [self.card(both & V::splat(0xff)); N];
        if N == 2 {
            cards[N - 1] = self.card(both >> 8);
        }
        cards
    }

    /// Deals a random card into each of `cards`.
    #[inline(always)]
    pub fn fill(&mut self, cards: &mut [Cards<V>]) {
        let (pairs, odd) = cards.as_chunks_mut::<2>();
        for pair in pairs {
            *pair = self.draw();
        }
        if let [card] = odd {
            [*card] = self.draw();
        }
    }

    /// The known board, completed by `dealt`.
    #[inline(always)]
    pub fn board(&self, dealt: &[Cards<V>]) -> Board<V> {
        // Three or more of a suit carry into the top bit of its counter.
        let mut suits = V::splat(self.board_suits + 0x5555);
        for card in dealt {
            suits = suits + card.suit;
        }
        let mut board = Board {
            hands: self.board_hands,
            flush_suit: suits >> 3 & V::splat(0x1111),
        };
        if !self.board.is_empty() {
            for suit in 0..4 {
                let rank = V::splat((self.board.bits() >> (16 * suit)) as u16);
                board.hands.suited = board.hands.suited
                    | board.suited(Cards {
                        rank,
                        suit: V::splat(1 << (4 * suit)),
                    });
            }
        }
        for &card in dealt {
            board.hands = board.hands.with(card.rank, board.suited(card));
        }
        board
    }

    #[inline(always)]
    fn remember(&mut self, among_left: V) {
        self.draws[self.dealt] = ((among_left - V::splat(1)) & V::splat(0xff)) * V::splat(0x0101);
        self.dealt += 1;
    }

    #[inline(always)]
    fn card(&self, place: V) -> Cards<V> {
        let code = place.lookup64(&self.codes);
        Cards {
            rank: (code & V::splat(15)).bit(),
            suit: (code >> 4).bit(),
        }
    }
}
