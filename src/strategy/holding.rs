//! Quick judgements of a hand: its place among the starting hands, and what it has made or draws to.

use std::sync::LazyLock;

use crate::cards::{CardSet, Combo, HandClass};

/// For each starting hand, the share of all combos that are better, counting half of its own.
static TOP_SHARES: LazyLock<[f32; HandClass::COUNT]> = LazyLock::new(|| {
    let mut shares = [0.0; HandClass::COUNT];
    let mut better = 0.0;
    for class in HandClass::by_strength() {
        let own = class.combos().count() as f32 / Combo::COUNT as f32;
        shares[class.index()] = better + own / 2.0;
        better += own;
    }
    shares
});

/// Where `class` stands before the flop: near 0 for aces, near 1 for the worst hand.
pub(super) fn top_share(class: HandClass) -> f32 {
    TOP_SHARES[class.index()]
}

/// The ranks that would be the fifth of a straight with four of `ranks`.
fn straight_fillers(ranks: u16) -> u16 {
    // Bit 0 is the ace playing low.
    let r = u32::from(ranks) << 1 | u32::from(ranks) >> 12;
    let (below, above) = (r << 1 & r << 2, r >> 1 & r >> 2);
    let fillers = below & below << 2
        | below & r << 3 & r >> 1
        | below & above
        | above & r >> 3 & r << 1
        | above & above >> 2;
    (fillers >> 1 & 0x1fff | (fillers & 1) << 12) as u16
}

fn has_straight(ranks: u16) -> bool {
    straight_fillers(ranks) & ranks != 0
}

/// What a board offers to draw to.
pub(super) struct Draws {
    ranks: u16,
    fillers: u16,
    suit_counts: [u32; 4],
}

impl Draws {
    pub fn on(board: CardSet) -> Draws {
        Draws {
            ranks: board.rank_mask(),
            fillers: straight_fillers(board.rank_mask()),
            suit_counts: board.suit_masks().map(u16::count_ones),
        }
    }

    /// How many cards would give `hole` a straight or flush that the board alone would not have.
    pub fn outs(&self, hole: Combo) -> u32 {
        let [a, b] = hole
            .cards()
            .map(|card| (card.index() / 4, card.index() % 4));
        let needed = 3 - u32::from(a.1 == b.1);
        let flush_draw = (self.suit_counts[a.1] == needed) | (self.suit_counts[b.1] == needed);
        let ranks = self.ranks | 1 << a.0 | 1 << b.0;
        let fillers = straight_fillers(ranks);
        let own = if fillers & ranks == 0 {
            fillers & !self.fillers
        } else {
            0
        };
        let straight_ranks = u32::from(own != 0) + u32::from(own & own.wrapping_sub(1) != 0);
        if flush_draw {
            9 + 3 * straight_ranks
        } else {
            4 * straight_ranks
        }
    }
}

/// A hand's worth after the flop from 0 to 100, on the scale in `strategies/tight-aggressive.toml`.
pub(super) fn grade(hole: Combo, board: CardSet) -> u32 {
    let all = hole.set() | board;
    let count =
        |cards: CardSet, rank: usize| (cards.bits() >> rank & 0x1_0001_0001_0001).count_ones();
    let [high, low] = hole.cards().map(|card| card.rank().index());
    let (high, low) = (high.max(low), high.min(low));
    let most = count(all, high).max(count(all, low));
    let pairs = (0..13).filter(|&rank| count(all, rank) >= 2).count();
    let flush = (all.suit_masks().into_iter().zip(hole.set().suit_masks()))
        .any(|(held, own)| held.count_ones() >= 5 && own != 0);

    let made = if most == 4 || (most == 3 && pairs >= 2) {
        100
    } else if flush || (has_straight(all.rank_mask()) && !has_straight(board.rank_mask())) {
        90
    } else if most == 3 {
        85
    } else if high != low && count(all, high) == 2 && count(all, low) == 2 {
        80
    } else if most == 2 {
        let (pair, kicker) = if count(all, high) == 2 {
            (high, low)
        } else {
            (low, high)
        };
        match (board.rank_mask() >> (pair + 1)).count_ones() {
            0 if high == low => 75,
            0 => 60 + kicker as u32,
            1 => 50,
            _ => 35,
        }
    } else {
        high as u32
    };
    let draw = match Draws::on(board).outs(hole) {
        _ if board.len() == 5 => 0,
        12.. => 60,
        8.. => 45,
        4.. => 20,
        _ => 0,
    };
    made.max(draw)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strategy::testing::{cards, combo};

    #[test]
    fn outs_are_the_holders_own() {
        for (hole, board, expected) in [
            ("9h8h", "7h6h2c", 15),
            ("9c8d", "7h6h2c", 8),
            ("Ac2d", "3h4sKc", 4),
            ("AcKd", "QhJs2c", 4),
            ("2c2d", "9h8h7h6h", 0),
            ("9c8d", "7h6h5c", 0),
        ] {
            assert_eq!(
                Draws::on(cards(board)).outs(combo(hole)),
                expected,
                "{hole} on {board}"
            );
        }
    }

    #[test]
    fn grades_follow_the_documented_scale() {
        for (hole, board, expected) in [
            ("7c7d", "7hKsKd", 100),
            ("Ac2d", "3h4s5c", 90),
            ("7c7d", "7hKs2d", 85),
            ("Kc7d", "7hKs2d", 80),
            ("AcAd", "7hKs2d", 75),
            ("AcKd", "7hKs2d", 72),
            ("Ac7d", "7hKs2d", 50),
            ("AcQd", "7h7s7d", 12),
        ] {
            assert_eq!(
                grade(combo(hole), cards(board)),
                expected,
                "{hole} on {board}"
            );
        }
    }
}
