//! How much of each opponent's reach each of the hero's hands meets, ties and beats.

use super::products::Layout;
use super::rows::{add, block_of, each_lane, reserve};
use super::visit::{SUMS, Scratch, Visit};
use crate::simd::floats::{FloatRow, Floats, WIDTH};
use crate::simd::kernel;
use crate::solver::postflop::runout::{Hands, Slot};

/// The reach of some hands, summed so that card removal is quick.
pub(in crate::solver::postflop) struct CardSums<F> {
    pub total: F,
    by_card: [FloatRow; SUMS],
}

impl<F: Floats> CardSums<F> {
    #[inline(always)]
    pub fn new() -> CardSums<F> {
        CardSums {
            total: F::splat(0.0),
            by_card: [FloatRow::default(); SUMS],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, hand: Slot, reach: &FloatRow) {
        let reach = F::load(reach);
        self.total = self.total + reach;
        add(&mut self.by_card[usize::from(hand.cards[0] & 63)], reach);
        add(&mut self.by_card[usize::from(hand.cards[1] & 63)], reach);
    }

    /// The reach that `hand` does not block. If it is among the hands, it is taken off twice.
    #[inline(always)]
    pub fn met_by(&self, hand: Slot) -> F {
        let [high, low] = hand.cards.map(|card| &self.by_card[usize::from(card & 63)]);
        self.total - (F::load(high) + F::load(low))
    }
}

kernel!(
    /// Turns the reach of each sequence into the sums that [`products`](super::products()) takes.
    pub(in crate::solver::postflop) fn sweep<F: Floats>(visit: Visit<'_>, scratch: &mut Scratch) {
        let (program, own) = (visit.program, &visit.runout.hands[visit.pass.hero]);
        let (layout, places) = (Layout::of_hands(own.blocks.len()), own.slots().len());
        reserve(&mut scratch.sums, program.sequences * layout.stride);
        reserve(&mut scratch.payoffs, 2 * places);
        scratch.totals.resize(program.sequences, 0.0);
        let (beaten, not_above) = scratch.payoffs[..2 * places].split_at_mut(places);

        for opponent in &program.opponents {
            let (theirs, twins) = (
                &visit.runout.hands[opponent.seat],
                &own.twins[opponent.seat],
            );
            for first in (0..opponent.sequences.len()).step_by(WIDTH) {
                let reach = &scratch.stakes[opponent.seat][first / WIDTH * theirs.rows()..];
                let (is_shown, mut sums) = (first < opponent.shown_down, CardSums::<F>::new());
                let counted = match is_shown {
                    true => rank(own, theirs, twins, reach, &mut sums, [beaten, not_above]),
                    false => 0,
                };
                let hands = theirs.slots()[..theirs.strengths.len()].iter().zip(reach);
                for (&hand, reach) in hands.skip(counted) {
                    sums.add(hand, reach);
                }
                not_above[own.strengths.len()..].fill(sums.total.row());
                beaten[own.strengths.len()..].fill(sums.total.row());

                let first = opponent.first_sequence + first;
                scratch.totals[first..][..WIDTH].copy_from_slice(&sums.total.row().0);
                let out = &mut scratch.sums[first * layout.stride..][..WIDTH * layout.stride];
                let twins = twins.as_chunks::<WIDTH>().0;
                for (block, (slots, twins)) in own.blocks.iter().zip(twins).enumerate() {
                    let met = F::transpose(each_lane!(|lane| {
                        sums.met_by(slots[lane]) + F::load(&reach[usize::from(twins[lane])])
                    }));
                    each_lane!(
                        |lane| out[lane * layout.stride + layout.all + block] = met[lane].row()
                    );
                }
                for (rows, start) in [(&mut *beaten, 0), (&mut *not_above, layout.not_above)] {
                    for block in (0..own.blocks.len()).filter(|_| is_shown) {
                        let rows = block_of(rows, block * WIDTH);
                        let sums = F::transpose(each_lane!(|lane| F::load(&rows[lane])));
                        each_lane!(
                            |lane| out[lane * layout.stride + start + block] = sums[lane].row()
                        );
                    }
                }
            }
        }
    }
);

/// Walks both lists of hands from the weakest up, and notes what each of the hero's beats and does
/// not lose to. Returns how many of the opponent's are then in `sums`.
#[inline(always)]
fn rank<F: Floats>(
    own: &Hands,
    theirs: &Hands,
    twins: &[u16],
    reach: &[FloatRow],
    sums: &mut CardSums<F>,
    [beaten, not_above]: [&mut [FloatRow]; 2],
) -> usize {
    let (count, strengths) = (theirs.strengths.len(), &theirs.strengths[..]);
    let (slots, reach) = (&theirs.slots()[..count], &reach[..theirs.rows()]);
    let (mut counted, mut start) = (0, 0);
    for run in own.strengths.chunk_by(|a, b| a == b) {
        let places = start..start + run.len();
        start = places.end;
        while counted < count && strengths[counted] < run[0] {
            sums.add(slots[counted], &reach[counted]);
            counted += 1;
        }
        let hands = &own.slots()[places.clone()];
        for (&hand, beaten) in hands.iter().zip(&mut beaten[places.clone()]) {
            *beaten = sums.met_by(hand).row();
        }
        while counted < count && strengths[counted] == run[0] {
            sums.add(slots[counted], &reach[counted]);
            counted += 1;
        }
        let rows = not_above[places.clone()].iter_mut().zip(&twins[places]);
        for (&hand, (not_above, &twin)) in hands.iter().zip(rows) {
            *not_above = (sums.met_by(hand) + F::load(&reach[usize::from(twin)])).row();
        }
    }
    counted
}
