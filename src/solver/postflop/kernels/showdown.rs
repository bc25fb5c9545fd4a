//! Settling the payoffs of a linear game.

use super::rows::{Ahead, add};
use super::visit::{SUMS, Scratch, TOTAL, Visit};
use crate::simd::floats::Floats;

/// Settles the groups of payoffs, several at once: the lengths of the runs are hard for a CPU to
/// predict, and so are best walked few times.
#[inline(always)]
pub(super) fn showdowns<F: Floats>(visit: Visit, scratch: &mut Scratch, ahead: &mut Ahead) {
    let (mut done, groups) = (0, visit.program.payoffs.len());
    while done < groups {
        done += match groups - done {
            1 => sweep::<F, 1>(visit, scratch, done, ahead),
            3 => sweep::<F, 3>(visit, scratch, done, ahead),
            _ => sweep::<F, 2>(visit, scratch, done, ahead),
        };
    }
}

/// Walks both lists of hands from the weakest up. Each of the hero's is paid the sum so far, less
/// that of the hands which it blocks: once before the hands that tie with it, and once after.
#[inline(always)]
fn sweep<F: Floats, const GROUPS: usize>(
    visit: Visit,
    scratch: &mut Scratch,
    first: usize,
    ahead: &mut Ahead,
) -> usize {
    let (hero, opponent) = (visit.pass.hero & 1, !visit.pass.hero & 1);
    let [own, theirs] = [hero, opponent].map(|side| visit.runout.hands[side].slots());
    let sums: &mut [_; GROUPS] = scratch.sums.as_chunks_mut::<SUMS>().0[first..]
        .first_chunk_mut()
        .expect("the groups were counted");
    let mut payoffs = scratch.payoffs.chunks_exact_mut(own.len() + 1).skip(first);
    let payoffs: [_; GROUPS] =
        std::array::from_fn(|_| &mut payoffs.next().expect("as above")[..own.len()]);
    let stakes: [_; GROUPS] = std::array::from_fn(|group| {
        &scratch.stakes[opponent][(first + group) * (theirs.len() + 1)..][..theirs.len()]
    });
    let mut totals = [F::splat(0.0); GROUPS];
    for group in 0..GROUPS {
        totals[group] = F::load(&sums[group][TOTAL]);
    }
    let (mut unpaid, mut start) = (0, [0, 0]);
    for end in visit.runout.runs.iter().chain(visit.runout.runs.last()) {
        let end = [
            usize::from(end[hero]).min(own.len()),
            usize::from(end[opponent]).min(theirs.len()),
        ];
        for place in unpaid..end[0] {
            let [high, low] = own[place].cards.map(|card| usize::from(card & 63));
            for group in 0..GROUPS {
                let blocked = F::load(&sums[group][high]) + F::load(&sums[group][low]);
                add(&mut payoffs[group][place], totals[group] - blocked);
            }
        }
        for place in start[1]..end[1] {
            let [high, low] = theirs[place].cards.map(|card| usize::from(card & 63));
            for group in 0..GROUPS {
                let stake = F::load(&stakes[group][place]);
                totals[group] = totals[group] + stake;
                add(&mut sums[group][high], stake);
                add(&mut sums[group][low], stake);
                ahead.fetch::<F>();
            }
        }
        (unpaid, start) = (start[0], end);
    }
    GROUPS
}
