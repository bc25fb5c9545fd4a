//! The hero's values at the ends of a hand of three players, with all card removal.
//!
//! A hand's value is a sum over the pairs of hands that the opponents can hold, less the pairs that
//! use one of its cards, plus those that use both. These sums are kept for every card and every two
//! cards while the hero's strength rises from below all hands. When it meets or passes a hand, only
//! the pairs with that hand change their gain. So each hand costs a few steps for each card.

use super::visit::{Scratch, TOTAL, Visit};
use crate::simd::floats::WIDTH;
use crate::simd::kernel;
use crate::solver::postflop::runout::Hands;

/// A figure for each card, in whole vectors. [`TOTAL`] is the place of one for all cards.
type ByCard<T = f32> = [T; 56];
/// A gain for each way that a hand can stand to some strength: below it, level with it, or above it.
type Gains = [f32; 3];

/// Hands are left out that together have this many times the reach for which a whole end is.
const LEAST_HANDS: f32 = 10.0;

#[derive(Debug, Clone, Copy)]
struct Hand {
    cards: [usize; 2],
    strength: i32,
    reach: f32,
}

/// One opponent at one end.
struct Range {
    /// The hands that come here, weakest first. Those of `level` have the strength that is reached.
    hands: Vec<Hand>,
    level: std::ops::Range<usize>,
    strength: i32,
    /// The reach and the strength of each two cards.
    reach: [ByCard; 52],
    strengths: [ByCard<i32>; 52],
    /// The reach that is below that strength, that is not above it, and all of it.
    sums: [ByCard; 3],
}

/// The pairs of hands, each weighted by its reach and its gain.
struct Pairs {
    /// Those that use each card, in two parts: as a card of the hand that changed, and of the other.
    own: ByCard,
    other: ByCard,
    /// Those that use one card in each of those ways.
    both: [ByCard; 52],
}

fn hands_of(hands: &Hands) -> impl Iterator<Item = Hand> {
    let hands = hands.slots().iter().zip(&hands.strengths);
    hands.map(|(slot, &strength)| Hand {
        cards: slot.cards.map(usize::from),
        strength: strength as i32,
        reach: 0.0,
    })
}

#[inline(always)]
fn count(sums: &mut ByCard, hand: &Hand) {
    for at in [hand.cards[0], hand.cards[1], TOTAL] {
        sums[at] += hand.reach;
    }
}

impl Range {
    fn new(hands: &Hands) -> Range {
        let mut strengths = [[0; 56]; 52];
        for Hand {
            cards: [a, b],
            strength,
            ..
        } in hands_of(hands)
        {
            (strengths[a][b], strengths[b][a]) = (strength, strength);
        }
        Range {
            hands: Vec::new(),
            level: 0..0,
            strength: 0,
            reach: [[0.0; 56]; 52],
            strengths,
            sums: [[0.0; 56]; 3],
        }
    }

    #[inline(always)]
    fn fill(&mut self, hands: impl Iterator<Item = Hand>) {
        for Hand { cards: [a, b], .. } in self.hands.drain(..) {
            (self.reach[a][b], self.reach[b][a]) = (0.0, 0.0);
        }
        self.hands.extend(hands);
        self.sums[2] = [0.0; 56];
        for hand @ &Hand {
            cards: [a, b],
            reach,
            ..
        } in &self.hands
        {
            (self.reach[a][b], self.reach[b][a]) = (reach, reach);
            count(&mut self.sums[2], hand);
        }
        self.rewind();
    }

    #[inline(always)]
    fn rewind(&mut self) {
        (self.level, self.sums[0], self.sums[1]) = (0..0, [0.0; 56], [0.0; 56]);
    }

    /// The strength of the weakest hand that is not yet reached.
    #[inline(always)]
    fn upcoming(&self) -> i32 {
        self.hands
            .get(self.level.end)
            .map_or(i32::MAX, |it| it.strength)
    }

    #[inline(always)]
    fn rise_to(&mut self, strength: i32) {
        for hand in &self.hands[self.level.clone()] {
            count(&mut self.sums[0], hand);
        }
        (self.level.start, self.strength) = (self.level.end, strength);
        while self.upcoming() <= strength {
            let (hand, end) = (&self.hands[self.level.end], self.level.end + 1);
            count(&mut self.sums[1], hand);
            if hand.strength < strength {
                count(&mut self.sums[0], hand);
                self.level.start = end;
            }
            self.level.end = end;
        }
    }

    /// The reach of the hands with the card `at`, times their gains.
    #[inline(always)]
    fn sum(&self, at: usize, [below, level, above]: Gains) -> f32 {
        let [low, not_high, all] = [self.sums[0][at], self.sums[1][at], self.sums[2][at]];
        low * (below - level) + not_high * (level - above) + all * above
    }

    /// The same for the hands that are free of these two cards, which are of the strength reached.
    #[inline(always)]
    fn met_by(&self, [a, b]: [usize; 2], gains: Gains) -> f32 {
        let blocked = self.sum(a, gains) + self.sum(b, gains) - self.reach[a][b] * gains[1];
        self.sum(TOTAL, gains) - blocked
    }

    /// The same for the one hand of two cards.
    #[inline(always)]
    fn of(&self, a: usize, b: usize, [below, level, above]: Gains) -> f32 {
        let strength = self.strengths[a][b];
        let not_below = if strength > self.strength {
            above
        } else {
            level
        };
        self.reach[a][b]
            * if strength < self.strength {
                below
            } else {
                not_below
            }
    }
}

impl Pairs {
    /// Adds `gains` to the pairs of each hand that `movers` have at the strength reached.
    #[inline(always)]
    fn add(&mut self, movers: &Range, others: &Range, gains: Gains) {
        if gains == [0.0; 3] || movers.level.is_empty() {
            return;
        }
        let (mut sums, mut parts) = ([0.0; 56], [0.0; 56]);
        for (card, sum) in sums.iter_mut().enumerate() {
            *sum = others.sum(card, gains);
        }
        let is_uniform = gains == [gains[0]; 3];
        for &Hand {
            cards: [a, b],
            reach,
            ..
        } in &movers.hands[movers.level.clone()]
        {
            let weight = |card: usize| {
                let is_free = (card as u32 != a as u32) & (card as u32 != b as u32);
                if is_free { reach } else { 0.0 }
            };
            if is_uniform {
                for (card, part) in parts.iter_mut().enumerate() {
                    let blocked = (others.reach[a][card] + others.reach[b][card]) * gains[0];
                    *part = (sums[card] - blocked) * weight(card);
                }
            } else {
                for (card, part) in parts.iter_mut().enumerate() {
                    let blocked = others.of(a, card, gains) + others.of(b, card, gains);
                    *part = (sums[card] - blocked) * weight(card);
                }
            }
            add_all(&mut self.other, &parts);
            add_all(&mut self.both[a], &parts);
            add_all(&mut self.both[b], &parts);
            let met = sums[TOTAL] - sums[a] - sums[b] + others.reach[a][b] * gains[1];
            for at in [a, b, TOTAL] {
                self.own[at] += reach * met;
            }
        }
    }

    /// Those that are free of two cards, but for the pairs in which one hand is just those two.
    #[inline(always)]
    fn met_by(&self, [a, b]: [usize; 2]) -> f32 {
        let blocked = self.own[a] + self.own[b] + self.other[a] + self.other[b];
        self.own[TOTAL] - blocked + self.both[a][b] + self.both[b][a]
    }
}

#[inline(always)]
fn add_all(sums: &mut ByCard, parts: &ByCard) {
    for (sum, part) in sums.iter_mut().zip(parts) {
        *sum += part;
    }
}

kernel!(
    /// Adds the value of each end of the visit to the scratch's ends, from its sequences.
    pub(in crate::solver::postflop) fn three_way<F: Floats>(
        visit: Visit<'_>,
        scratch: &mut Scratch,
    ) {
        let pass = visit.pass;
        let (own, opponents) = (&visit.runout.hands[pass.hero], &visit.program.opponents);
        let lists = [0, 1].map(|at| &visit.runout.hands[opponents[at].seat]);
        let (mut ranges, heroes) = (lists.map(Range::new), hands_of(own).collect::<Vec<_>>());
        for end in &visit.program.ends {
            let reach = |at| visit.reach(&scratch.stakes, &opponents[at], end.sequences[at]);
            let totals = [0, 1].map(|at| reach(at).sum::<f32>());
            let gains = &pass.terminals.stakes(end.outcome, pass.hero).by_ranks;
            if totals[0] * totals[1] <= pass.least_reach || *gains == [[[0.0; 3]; 3]; 3] {
                continue;
            }
            for (at, range) in ranges.iter_mut().enumerate() {
                let others = totals[1 - at] * lists[at].strengths.len() as f32;
                let least = LEAST_HANDS * pass.least_reach / others;
                let hands = hands_of(lists[at]).zip(reach(at)).filter(|it| it.1 > least);
                range.fill(hands.map(|(hand, reach)| Hand { reach, ..hand }));
            }
            let values = &mut scratch.ends[end.slot * own.blocks.len()..];
            settle(&mut ranges, &heroes, gains, |place, value| {
                values[place / WIDTH].0[place % WIDTH] += pass.scale * value
            });
        }
    }
);

/// Gives `add` the value of each of the hero's hands. `gain` is by the ranks of all three hands.
#[inline(always)]
fn settle(
    [first, second]: &mut [Range; 2],
    heroes: &[Hand],
    gain: &[[[f32; 3]; 3]; 3],
    mut add: impl FnMut(usize, f32),
) {
    // A player who has folded goes second, where their hands change nothing and so cost no work.
    let swapped = gain.map(|it| [0, 1, 2].map(|own| [0, 1, 2].map(|other| it[other][own])));
    let (first, second, gain) = match gain.iter().all(|it| *it == [it[0]; 3]) {
        true => (second, first, &swapped),
        false => (first, second, gain),
    };
    // The gain against each of one opponent's hands and all of the other's, while the hero is just
    // below the first of these hands, level with it, and just above it.
    let stages = |gain: &dyn Fn(usize, usize, usize) -> f32| {
        [
            [gain(1, 2, 0), gain(0, 1, 1), gain(0, 1, 2)],
            [gain(1, 1, 0), gain(0, 0, 0), gain(0, 0, 1)],
            [gain(2, 1, 0), gain(1, 0, 0), gain(1, 0, 2)],
        ]
    };
    let firsts = stages(&|hero, own, other| gain[hero][own][other]);
    let seconds = stages(&|hero, own, other| gain[hero][other][own]);
    // Two hands that tie change as one pair, which goes with the first.
    let [to_level, to_above, past] = [(0, 1), (1, 2), (0, 2)].map(|(from, to)| {
        let change = |it: &[Gains; 3]| [0, 1, 2].map(|at| it[to][at] - it[from][at]);
        let [below, _, above] = change(&seconds);
        [change(&firsts), [below, 0.0, above]]
    });

    // 1. The hero is below every hand.
    let mut pairs = Pairs {
        own: [0.0; 56],
        other: [0.0; 56],
        both: [[0.0; 56]; 52],
    };
    let gains = [gain[0][2][1], gain[0][1][1], gain[0][1][2]];
    while first.upcoming() < i32::MAX {
        let strength = first.upcoming();
        first.rise_to(strength);
        if gains == [gains[0]; 3] {
            // The order of the two hands does not matter, so all are added at once.
            first.level.end = first.hands.len();
            pairs.add(first, second, gains);
            break;
        }
        second.rise_to(strength);
        pairs.add(first, second, gains);
    }
    first.rewind();
    second.rewind();

    // 2. The hero rises through every strength.
    let mut place = 0;
    while let Some(hero) = heroes.get(place) {
        let strength = hero.strength.min(first.upcoming()).min(second.upcoming());
        first.rise_to(strength);
        second.rise_to(strength);
        if strength < hero.strength {
            pairs.add(first, second, past[0]);
            pairs.add(second, first, past[1]);
            continue;
        }
        pairs.add(first, second, to_level[0]);
        pairs.add(second, first, to_level[1]);
        while let Some(hero) = heroes.get(place).filter(|it| it.strength == strength) {
            let (cards @ [a, b], mut value) = (hero.cards, pairs.met_by(hero.cards));
            for (own, other, gains) in [(&*first, &*second, firsts), (second, first, seconds)] {
                if own.reach[a][b] > 0.0 {
                    value += own.reach[a][b] * other.met_by(cards, gains[1]);
                }
            }
            add(place, value);
            place += 1;
        }
        pairs.add(first, second, to_above[0]);
        pairs.add(second, first, to_above[1]);
    }
}
