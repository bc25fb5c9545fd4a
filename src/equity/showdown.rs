//! Who wins in each lane.

use crate::eval::vector::Strength;
use crate::simd::Lanes;

/// A pot that one to ten winners can split without remainder.
pub(super) const POT: u16 = 2520;

/// The best of several hands in each lane, and how many hands are that good.
#[derive(Clone, Copy)]
pub(super) struct Showdown<V> {
    pub best: Strength<V>,
    pub winners: V,
}

impl<V: Lanes> Showdown<V> {
    #[inline(always)]
    pub fn of(hands: &[Strength<V>]) -> Self {
        let mut showdown = Showdown {
            best: Strength::<V>::zero(),
            winners: V::zero(),
        };
        let best = &mut showdown.best;
        for hand in hands {
            best.major = best.major.max(hand.major);
        }
        for hand in hands {
            best.kickers = best
                .kickers
                .max(hand.kickers.when(hand.major.eq(best.major)));
        }
        for &hand in hands {
            showdown.winners = showdown.winners.count(showdown.won_by(hand));
        }
        showdown
    }

    /// Where `hand` wins the pot or a part of it.
    #[inline(always)]
    pub fn won_by(self, hand: Strength<V>) -> V::Mask {
        (hand.major ^ self.best.major | hand.kickers ^ self.best.kickers).is_zero()
    }

    #[inline(always)]
    pub fn split(self) -> V::Mask {
        self.winners.gt(V::splat(1))
    }

    /// Each winner's part of the [`POT`].
    #[inline(always)]
    pub fn share(self) -> V {
        const fn bytes(shift: u32) -> [u8; 16] {
            let (mut table, mut winners) = ([0; 16], 1);
            while winners <= 10 {
                table[winners] = ((POT / winners as u16) >> shift) as u8;
                winners += 1;
            }
            table
        }
        self.winners.lookup16(&const { bytes(0) }) | self.winners.lookup16(&const { bytes(8) }) << 8
    }
}
