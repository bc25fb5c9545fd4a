//! Who is in the hand on the hero's turns, by what each seat has paid. The signs of a fold must agree.

use itertools::Itertools;

use super::evidence::Frame;
use super::tracks::Track;
use crate::game::Chips;

/// The stacks of one table, the hero's first, through its frames.
pub struct Stacks<'a> {
    pub frames: &'a [Frame],
    pub tracks: Vec<Option<&'a Track<'a>>>,
}

impl Stacks<'_> {
    fn value(&self, seat: usize, frame: usize) -> Option<Chips> {
        self.tracks[seat]?.value(frame)
    }

    fn sum(&self, frame: usize) -> Option<Chips> {
        let seats = 0..self.tracks.len();
        seats.map(|seat| self.value(seat, frame)).sum()
    }

    /// The last frame before a hand's `first` turn in which the stacks still held all of its `pot`.
    fn before_blinds(&self, first: usize, pot: Chips) -> Option<usize> {
        let all = self.sum(first)? + pot;
        let mut earlier = (0..first)
            .rev()
            .take_while(|&at| !self.frames[at].is_turn());
        earlier.find(|&at| self.sum(at) == Some(all))
    }

    /// Whether `seat` is in the hand on the last of the `turns` so far. The hand began with the stacks of the
    /// frame `start`, and its last turn is at `end`.
    fn is_in(
        &self,
        seat: usize,
        turns: &[usize],
        start: Option<usize>,
        end: usize,
    ) -> Option<bool> {
        let now = *turns.last()?;
        let stack = self.value(seat, now)?;
        if self.value(seat, end).is_some_and(|later| later < stack) {
            return Some(true);
        }
        let has_not_paid = |at: &usize| self.value(seat, *at) == Some(stack);
        let mut raises =
            (turns.iter().rev().skip(1)).filter(|&&at| self.frames[at].facts.has_raised);
        if stack > Chips::ZERO && raises.any(has_not_paid) {
            return Some(false);
        }
        // All who see a street have paid as much as the hero has by its first turn, or all that they had.
        let street = self.frames[now].street;
        let opening = *turns.iter().find(|&&at| self.frames[at].street == street)?;
        let paid = |seat, at| Some(self.value(seat, start?)?.net_of(self.value(seat, at)?));
        let (own, level) = (paid(seat, now)?, paid(0, opening).filter(|_| street > 0)?);
        match stack {
            Chips::ZERO => Some(own > 0),
            _ if own < level => Some(false),
            // Some players fold even where they could check.
            _ => (now == opening && own > level).then_some(true),
        }
    }

    /// For each frame, whether each opponent is in the hand, as far as the rules say. `pot` is that of a frame.
    pub fn contenders(&self, pot: impl Fn(usize) -> Option<Chips>) -> Vec<Vec<Option<bool>>> {
        let mut all = vec![vec![None; self.tracks.len() - 1]; self.frames.len()];
        let turns = self.frames.iter().positions(Frame::is_turn).collect_vec();
        for hand in turns.chunk_by(|&a, &b| self.frames[a].hand == self.frames[b].hand) {
            let start = pot(hand[0]).and_then(|pot| self.before_blinds(hand[0], pot));
            for (count, &turn) in (1..).zip(hand) {
                let is_in = |seat| self.is_in(seat, &hand[..count], start, hand[hand.len() - 1]);
                all[turn] = (1..self.tracks.len()).map(is_in).collect();
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::super::tracks::tracks;
    use super::*;

    #[test]
    fn a_seat_that_has_paid_less_than_the_hero_by_the_flop_has_folded() {
        let mut frames = [
            Frame::of_amounts(0, &["100", "100", "100", "15"]),
            Frame::of_amounts(0, &["90", "80", "95", "15"]),
            Frame::of_amounts(3, &["80", "80", "95", "0"]),
        ];
        frames[0].facts.turn = Some(false);
        let tracks = tracks(&frames, 0);
        let contenders = |pot: Option<u64>| {
            let (frames, tracks) = (&frames, tracks.iter().map(Some).collect());
            Stacks { frames, tracks }.contenders(|_| pot.map(Chips))
        };
        let known = contenders(Some(35));
        assert_eq!(known[1], [None, None, Some(true)]);
        assert_eq!(known[2], [None, Some(false), Some(true)]);
        // With no pot, nothing shows that the first frame came before the blinds.
        assert_eq!(contenders(None)[2], [None; 3]);
    }
}
