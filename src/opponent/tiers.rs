//! Hands sorted into tiers of strength, which is all that an opponent is assumed to act on.

use std::array;
use std::sync::LazyLock;

use crate::cards::{CardSet, Combo, Range};
use crate::eval::evaluate_many;
use crate::game::Draws;

pub const TIERS: usize = 24;

/// A number for each tier, the strongest first.
pub type ByTier = [f32; TIERS];

/// A weight for each combo, by [`Combo::index`].
pub type Weights = [f32; Combo::COUNT];

/// The share of all hands in each tier and those above. The top is finest: big pots are played there.
const EDGES: ByTier = [
    0.005, 0.01, 0.02, 0.03, 0.045, 0.06, 0.08, 0.10, 0.13, 0.16, 0.20, 0.24, 0.28, 0.33, 0.38,
    0.44, 0.50, 0.57, 0.64, 0.71, 0.78, 0.85, 0.92, 1.0,
];

/// Each tier's strength: the log-odds that its hands are ahead of a random one.
pub static STRENGTHS: LazyLock<ByTier> = LazyLock::new(|| {
    array::from_fn(|tier| {
        let top = (EDGES[tier] + tier.checked_sub(1).map_or(0.0, |above| EDGES[above])) / 2.0;
        ((1.0 - top) / top).ln()
    })
});

/// Each tier's share of all starting hands.
pub static PREFLOP_SHARES: LazyLock<ByTier> =
    LazyLock::new(|| Tiers::on(CardSet::EMPTY).shares(&[1.0; Combo::COUNT]));

/// The tier of a hand that `top_share` of all hands beat.
pub fn tier_of(top_share: f32) -> usize {
    const STEPS: usize = 200;
    static TABLE: LazyLock<[u8; STEPS]> = LazyLock::new(|| {
        array::from_fn(|step| {
            EDGES.partition_point(|&edge| edge < (step as f32 + 0.5) / STEPS as f32) as u8
        })
    });
    usize::from(TABLE[((top_share * STEPS as f32) as usize).min(STEPS - 1)])
}

/// The sum of the products, in lanes that the compiler can vectorise.
#[inline]
pub fn dot(a: &ByTier, b: &ByTier) -> f32 {
    let mut lanes = [0.0; 4];
    for (a, b) in a.chunks_exact(4).zip(b.chunks_exact(4)) {
        for lane in 0..4 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

#[inline]
pub fn total(a: &ByTier) -> f32 {
    dot(a, &[1.0; TIERS])
}

#[inline]
pub fn times(a: &ByTier, b: &ByTier) -> ByTier {
    array::from_fn(|tier| a[tier] * b[tier])
}

#[inline]
pub fn minus(a: &ByTier, b: &ByTier) -> ByTier {
    array::from_fn(|tier| a[tier] - b[tier])
}

/// `a` scaled to sum to 1.
#[inline]
pub fn normalized(a: &ByTier) -> ByTier {
    let scale = 1.0 / total(a).max(1e-20);
    a.map(|share| share * scale)
}

pub fn weights(range: &Range) -> Weights {
    Combo::all().map(|combo| range.weight(combo) as f32)
}

/// The range of these `weights`, scaled to a greatest of 1, without the combos that then weigh under `least`.
pub fn to_range(weights: &Weights, least: f32) -> Range {
    let most = weights.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    Range::from_fn(|combo| match weights[combo.index()] / most {
        weight if weight < least => 0.0,
        weight => weight.into(),
    })
}

/// Weight 1 for every combo that shares no card with `dead`.
pub fn possible(dead: CardSet) -> Weights {
    Combo::all().map(|combo| f32::from(!combo.set().intersects(dead)))
}

/// The tier of every combo on one board.
#[derive(Clone)]
pub struct Tiers([u8; Combo::COUNT]);

impl Tiers {
    /// Before the flop, by the order of the starting hands; after it, by made hand and draws.
    pub fn on(board: CardSet) -> Tiers {
        static PREFLOP: LazyLock<Tiers> = LazyLock::new(|| {
            Tiers(Combo::all().map(|combo| tier_of(combo.class().top_share()) as u8))
        });
        if board.len() < 3 {
            return PREFLOP.clone();
        }
        let live = || Combo::without(board);
        let hands: Vec<_> = live().map(|combo| combo.set() | board).collect();
        let mut ranks = Vec::with_capacity(hands.len());
        evaluate_many(&hands, &mut ranks);
        let mut ranked: Vec<_> = ranks.into_iter().zip(live()).collect();
        ranked.sort_unstable_by_key(|&(rank, _)| std::cmp::Reverse(rank));

        // The rule of four and two: an out comes in about 2% of the time for each card to come.
        let chance_an_out = 0.021 * (5 - board.len()) as f32;
        let (draws, is_river) = (Draws::on(board), board.len() >= 5);
        let mut tiers = [0; Combo::COUNT];
        let mut better = 0;
        for equals in ranked.chunk_by(|a, b| a.0 == b.0) {
            let top_share = (better as f32 + equals.len() as f32 / 2.0) / ranked.len() as f32;
            better += equals.len();
            for &(_, combo) in equals {
                let outs = if is_river { 0 } else { draws.outs(combo) };
                let miss = 1.0 - chance_an_out * outs as f32;
                tiers[combo.index()] = tier_of(top_share * miss) as u8;
            }
        }
        Tiers(tiers)
    }

    pub fn of(&self, combo: Combo) -> usize {
        usize::from(self.0[combo.index()])
    }

    pub fn shares(&self, range: &Weights) -> ByTier {
        // Neighbouring combos are often of one tier; four sums keep them from waiting on each other.
        let mut sums = [[0.0; TIERS]; 4];
        for (at, (&tier, weight)) in self.0.iter().zip(range).enumerate() {
            sums[at % 4][usize::from(tier)] += weight;
        }
        let sums = array::from_fn(|tier| sums.iter().map(|sums| sums[tier]).sum());
        normalized(&sums)
    }

    /// Weighs each combo of `range` by how likely its tier was to act as the player did.
    pub fn narrow(&self, range: &mut Weights, likelihood: &ByTier) {
        for (&tier, weight) in self.0.iter().zip(range) {
            *weight *= likelihood[usize::from(tier)];
        }
    }
}
