//! The opponents' half of a visit.

use super::decisions::split_block;
use super::rows::{Ahead, add, block_of, clear, each_lane, gather, reserve};
use super::showdown::showdowns;
use super::visit::{Mode, SUMS, Scratch, TOTAL, Visit};
use crate::simd::floats::{FloatRow, Floats, WIDTH};
use crate::simd::kernel;
use crate::solver::postflop::program::{ENTRIES, Opponent, ZERO};
use crate::solver::postflop::tables::Tables;

kernel!(
    /// Carries each opponent's reach from the entries to the payoffs, sequences and exits, and settles
    /// the payoffs. `reach` is by seat and by group of entries, in the order of the street before.
    pub(in crate::solver::postflop) fn forward<F: Floats>(
        visit: Visit<'_>,
        tables: &mut Tables,
        scratch: &mut Scratch,
        reach: &[&[FloatRow]],
    ) {
        let opponents = &visit.program.opponents;
        for opponent in opponents {
            carry::<F>(visit, opponent, tables, scratch, reach[opponent.seat]);
        }
        let upcoming = visit
            .upcoming
            .map(|it| &it.1.average[opponents[0].seat][..]);
        let mut ahead = Ahead(upcoming.unwrap_or_default());
        showdowns::<F>(visit, scratch, &mut ahead);
    }
);

#[inline(always)]
fn carry<F: Floats>(
    visit: Visit,
    opponent: &Opponent,
    tables: &mut Tables,
    scratch: &mut Scratch,
    entry_reach: &[FloatRow],
) {
    let (pass, program, runout) = (visit.pass, visit.program, visit.runout);
    let (seat, own) = (opponent.seat, &runout.hands[pass.hero]);
    let hands = &runout.hands[seat];
    let (rows, hero_rows) = (hands.rows(), own.rows());
    let entry_rows = entry_reach.len() / program.entries.div_ceil(WIDTH);
    let groups = program.payoffs.len() + opponent.sequences.len().div_ceil(WIDTH);
    let (stakes, exit_reach) = (&mut scratch.stakes[seat], &mut scratch.exit_reach[seat]);

    reserve(&mut scratch.reach, opponent.rows);
    reserve(stakes, groups * rows);
    reserve(&mut scratch.payoffs, program.payoffs.len() * hero_rows);
    reserve(exit_reach, program.exits.len() * rows);
    for group in 1..=program.exits.len() {
        exit_reach[group * rows - 1] = FloatRow::default();
    }
    for group in 1..=groups {
        stakes[group * rows - 1] = FloatRow::default();
    }
    clear(&mut scratch.sums, program.payoffs.len() * SUMS);
    let sums = &mut scratch.sums.as_chunks_mut::<SUMS>().0[..program.payoffs.len()];
    for payoffs in scratch.payoffs.chunks_exact_mut(hero_rows).take(sums.len()) {
        for &place in &own.unmatched {
            payoffs[usize::from(place)] = F::splat(0.0).row();
        }
    }
    let (reach, stakes) = (&mut scratch.reach[..], &mut stakes[..]);
    let mut ahead = match pass.mode {
        Mode::Learn(_) => Ahead(&tables.regrets[pass.hero]),
        _ => Ahead::default(),
    };

    for (block, slots) in hands.blocks.iter().enumerate() {
        // 1. Each entry's reach, in this board's order of hands.
        for (group, entry_reach) in entry_reach.chunks_exact(entry_rows).enumerate() {
            let by_hand = each_lane!(|lane| F::load(&entry_reach[usize::from(slots[lane].parent)]));
            let (by_entry, rows) = (
                F::transpose(by_hand),
                block_of(reach, ENTRIES as usize + group * WIDTH),
            );
            each_lane!(|lane| rows[lane] = by_entry[lane].row());
        }

        // 2. The opponent's decisions.
        let cells = (
            &tables.regrets[seat][..],
            &mut tables.average[seat][..],
            &tables.locks[..],
        );
        split_block::<F>(
            pass.mode,
            opponent,
            cells,
            block,
            reach,
            &mut scratch.locked,
        );

        // 3. What each hand pays in any case, summed by card, and what it has at stake.
        for (group, (lanes, cards)) in program.payoffs.iter().zip(&mut *sums).enumerate() {
            let stakes = block_of(stakes, group * rows + block * WIDTH);
            let factors = F::load(&FloatRow(lanes.contested.factors));
            let contested = gather::<F>(reach, &lanes.contested.rows);
            each_lane!(|lane| stakes[lane] = (contested[lane] * factors).row());

            let payoffs = &mut scratch.payoffs[group * hero_rows..][..hero_rows];
            let factors = F::load(&FloatRow(lanes.certain.factors));
            let certain = gather::<F>(reach, &lanes.certain.rows);
            let mut sum = F::load(&cards[TOTAL]);
            each_lane!(|lane| {
                let (slot, paid) = (slots[lane], certain[lane] * factors);
                sum = sum + paid;
                ahead.fetch::<F>();
                add(&mut cards[usize::from(slot.cards[0] & 63)], paid);
                add(&mut cards[usize::from(slot.cards[1] & 63)], paid);
                // The hero's same hand will lose this one under both of its cards, and so is owed it once.
                payoffs[usize::from(slot.twin)] = (paid + paid + F::load(&stakes[lane])).row();
            });
            cards[TOTAL] = sum.row();
        }

        // 4. The reach that comes to an end, and that which goes on to the next street.
        for (group, sequences) in opponent.sequences.chunks(WIDTH).enumerate() {
            let ids = each_lane!(|lane| sequences.get(lane).copied().unwrap_or(ZERO));
            let by_hand = gather::<F>(reach, &ids);
            let rows = block_of(stakes, group * rows + block * WIDTH);
            each_lane!(|lane| rows[lane] = by_hand[lane].row());
        }
        for (group, exits) in opponent.exits.iter().enumerate() {
            let by_hand = gather::<F>(reach, exits);
            let rows = block_of(exit_reach, group * rows + block * WIDTH);
            each_lane!(|lane| rows[lane] = by_hand[lane].row());
        }
    }
}
