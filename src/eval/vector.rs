//! The vector evaluator: 32 hands at once, by arithmetic on rank masks.
//!
//! It gives the very strengths of the table evaluator, without a look-up or a branch.

use super::strength::{FLUSH, FULL_HOUSE, QUADS, STRAIGHT, STRAIGHT_FLUSH, TRIPS, TWO_PAIR};
use super::{HandRank, evaluate, table};
use crate::cards::CardSet;
use crate::simd::{LANES, Lanes, Row, kernel};

/// The two halves of each lane's strength.
#[derive(Clone, Copy)]
pub(crate) struct Strength<V> {
    pub major: V,
    pub kickers: V,
}

impl<V: Lanes> Strength<V> {
    #[inline(always)]
    pub fn zero() -> Self {
        Strength {
            major: V::zero(),
            kickers: V::zero(),
        }
    }

    #[inline(always)]
    pub fn beats(self, other: Self) -> V::Mask {
        // Better kickers are worth just enough to break a tie of the majors.
        self.major
            .count(self.kickers.gt(other.kickers))
            .gt(other.major)
    }

    /// This strength, or where `suited` holds five to seven ranks, that of their flush.
    #[inline(always)]
    pub fn or_flush(self, suited: V) -> Self {
        if V::TABLES {
            return self.or_look_up_flush(suited);
        }
        let cards = suited.count_ones();
        let flush = Hands::of_suit(suited).rank(cards.max(V::splat(5)), None);
        let made = cards.gt(V::splat(4));
        Strength {
            major: V::select(made, flush.major, self.major),
            kickers: V::select(made, flush.kickers, self.kickers),
        }
    }

    #[inline(never)]
    fn or_look_up_flush(self, suited: V) -> Self {
        let (own, suited) = (self.ranks(), suited.row());
        Strength::from_fn(|lane| own[lane].0.max(table::flush(suited.0[lane])))
    }

    #[inline(always)]
    fn from_fn(strength: impl Fn(usize) -> u32) -> Self {
        let (mut major, mut kickers) = (Row::default(), Row::default());
        for lane in 0..LANES {
            let strength = strength(lane);
            (major.0[lane], kickers.0[lane]) = ((strength >> 16) as u16, strength as u16);
        }
        Strength {
            major: V::load(&major),
            kickers: V::load(&kickers),
        }
    }

    #[inline(always)]
    fn ranks(self) -> [HandRank; LANES] {
        let (major, kickers) = (self.major.row(), self.kickers.row());
        let mut ranks = [HandRank(0); LANES];
        for (lane, rank) in ranks.iter_mut().enumerate() {
            rank.0 = u32::from(major.0[lane]) << 16 | u32::from(kickers.0[lane]);
        }
        ranks
    }
}

/// The cards in each lane, with suits reduced to the one that can make a flush.
#[derive(Clone, Copy)]
pub(crate) struct Hands<V> {
    /// The ranks held at least once, twice, three times and four times.
    pub held: [V; 4],
    /// The ranks held in the flush suit.
    pub suited: V,
}

impl<V: Lanes> Hands<V> {
    /// Only the cards of the flush suit, which are not counted as held.
    #[inline(always)]
    fn of_suit(suited: V) -> Self {
        let held = [V::zero(); 4];
        Hands { held, suited }
    }

    /// The same cards in every lane, none of them counted as suited.
    #[inline(always)]
    pub fn unsuited(cards: CardSet) -> Self {
        let mut hands = Hands::of_suit(V::zero());
        for suit in 0..4 {
            hands = hands.with(V::splat((cards.bits() >> (16 * suit)) as u16), V::zero());
        }
        hands
    }

    /// Adds one card of each rank in `ranks`. Those also in `suited` are of the flush suit.
    #[inline(always)]
    pub fn with(self, ranks: V, suited: V) -> Self {
        let [any, pairs, trips, quads] = self.held;
        Hands {
            held: [
                any | ranks,
                pairs | any & ranks,
                trips | pairs & ranks,
                quads | trips & ranks,
            ],
            suited: self.suited | suited,
        }
    }

    /// Ranks hands of seven cards.
    #[inline(always)]
    pub fn strength(self) -> Strength<V> {
        if V::TABLES {
            return self.look_up();
        }
        self.rank(self.suited.count_ones(), None)
    }

    /// Ranks hands of seven cards as if there were no flushes.
    #[inline(always)]
    pub fn strength_unsuited(self) -> Strength<V> {
        let hands = Hands {
            suited: V::zero(),
            ..self
        };
        if V::TABLES {
            return hands.look_up();
        }
        hands.rank(V::zero(), None)
    }

    /// Ranks boards of five cards with two more of these ranks, as if there were no flushes.
    /// A lane that would hold five of a rank gets a strength that means nothing.
    #[inline(always)]
    pub fn strength_with(&self, ranks: [u8; 2]) -> Strength<V> {
        let (high, low) = (1 << ranks[0], 1 << ranks[1]);
        if V::TABLES {
            return self.look_up_with(table::key([high, low, 0, 0]));
        }
        let hands = self.with(V::splat(high), V::zero());
        hands.with(V::splat(low), V::zero()).strength_unsuited()
    }

    /// `size` is the number of cards in each lane, if that may be less than seven.
    #[inline(always)]
    fn rank(self, suited_cards: V, size: Option<V>) -> Strength<V> {
        let [any, pairs, trips, quads] = self.held;
        let flush = suited_cards.gt(V::splat(4));

        // Each category overrides the ones before it.
        let upper_pairs = drop_lowest(pairs);
        let one_pair_at_most = upper_pairs.is_zero();
        let (no_trips, no_quads) = (trips.is_zero(), quads.is_zero());
        let mut made = V::select(drop_lowest(upper_pairs).is_zero(), pairs, upper_pairs);
        made = V::select(no_trips, made, drop_spare(trips));
        made = V::select(no_quads, made, quads);

        let full = V::splat(FULL_HOUSE - TRIPS - TWO_PAIR).unless(one_pair_at_most);
        let mut base = V::splat(TWO_PAIR).unless(one_pair_at_most);
        base = base + (V::splat(TRIPS) + full).unless(no_trips);
        let full_house = V::both(
            V::both(trips.gt(V::zero()), upper_pairs.gt(V::zero())),
            no_quads,
        );
        let pool = V::select(full_house, pairs, any);
        base = V::select(no_quads, base, V::splat(QUADS));

        // Seven cards that hold a flush or a straight cannot also hold a full house or quads.
        let major = V::select(flush, V::splat(FLUSH), base + made);
        let mut kickers = V::select(flush, self.suited, pool ^ made);

        // Whatever the category, each card past the fifth costs the lowest kicker, if one is spare.
        let size = V::select(flush, suited_cards, size.unwrap_or(V::splat(7)));
        let (less_one, less_two) = (drop_lowest(kickers), drop_lowest(drop_lowest(kickers)));
        let has_sixth = V::both(size.gt(V::splat(5)), less_one.gt(V::zero()));
        let has_seventh = V::both(size.gt(V::splat(6)), less_two.gt(V::zero()));
        kickers = V::select(has_sixth, less_one, kickers);
        kickers = V::select(has_seventh, less_two, kickers);

        let run = straight(V::select(flush, self.suited, any));
        let no_straight = run.is_zero();
        let run_base = V::select(flush, V::splat(STRAIGHT_FLUSH), V::splat(STRAIGHT));
        Strength {
            major: V::select(no_straight, major, run_base + run),
            kickers: kickers.when(no_straight),
        }
    }

    #[inline(never)]
    fn look_up_with(&self, hole: u32) -> Strength<V> {
        let [any, pairs, trips, quads] = self.held.map(V::row);
        Strength::from_fn(|lane| {
            let board = table::key([any.0[lane], pairs.0[lane], trips.0[lane], quads.0[lane]]);
            table::unsuited(board.wrapping_add(hole))
        })
    }

    #[inline(never)]
    fn look_up(self) -> Strength<V> {
        let ([any, pairs, trips, quads], suited) = (self.held.map(V::row), self.suited.row());
        Strength::from_fn(|lane| {
            let key = table::key([any.0[lane], pairs.0[lane], trips.0[lane], quads.0[lane]]);
            table::unsuited(key).max(table::flush(suited.0[lane]))
        })
    }
}

#[inline(always)]
fn drop_lowest<V: Lanes>(ranks: V) -> V {
    ranks & (ranks - V::splat(1))
}

/// Drops the lowest rank unless it is the only one.
#[inline(always)]
fn drop_spare<V: Lanes>(ranks: V) -> V {
    let rest = drop_lowest(ranks);
    V::select(rest.is_zero(), ranks, rest)
}

/// One bit for the best straight among `ranks`: the lowest for the wheel, the tenth for Broadway.
#[inline(always)]
fn straight<V: Lanes>(ranks: V) -> V {
    let two = ranks & ranks >> 1;
    let four = two & two >> 2;
    let runs = four & ((ranks + ranks) | ranks >> 12);
    // The runs within seven cards are neighbours.
    runs.without(runs >> 1)
}

kernel! {
    /// [`evaluate_many`](super::evaluate_many) on one instruction set.
    pub fn evaluate_on<V: Lanes>(all: &[CardSet], ranks: &mut Vec<HandRank>) {
        let (vectors, rest) = if V::TABLES { (&[][..], all) } else { all.as_chunks() };
        ranks.reserve(all.len());
        let mut misfit = V::zero();
        for vector in vectors {
            let mut hands = Hands::of_suit(V::zero());
            let (mut size, mut longest) = (V::zero(), V::zero());
            for suit in V::suits(vector) {
                let cards = suit.count_ones();
                hands = hands.with(suit, suit.when(cards.gt(V::splat(4))));
                (size, longest) = (size + cards, longest.max(cards));
            }
            misfit = misfit | (size - V::splat(5)).saturating_sub(V::splat(2));
            ranks.extend_from_slice(&hands.rank(longest, Some(size)).ranks());
        }
        assert!(misfit.row().0 == [0; LANES], "a hand has 5 to 7 cards");
        ranks.extend(rest.iter().map(|&hand| evaluate(hand)));
    }
}
