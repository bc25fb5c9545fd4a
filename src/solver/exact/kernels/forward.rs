//! The opponent's half of a visit.

use super::regret::{accumulate, for_steps, split};
use super::rows::{Ahead, add, block_of, clear, each_lane, gather, reserve, span};
use super::showdown::showdowns;
use super::visit::{Mode, SUMS, Scratch, TOTAL, Visit};
use crate::simd::floats::{FloatRow, Floats, WIDTH};
use crate::simd::{Kernel, Lanes};
use crate::solver::exact::program::ENTRIES;
use crate::solver::exact::tables::Tables;
use crate::solver::tree::MOST_ACTIONS;

/// While learning, every hand comes to every decision at least this often. So both players have
/// sound strategies on lines that neither takes.
const LEAST_REACH: f32 = 1e-6;
/// In other passes this only keeps products from becoming subnormal, which some CPUs are slow at.
const NO_REACH: f32 = 1e-18;

/// Carries the opponent's reach from the entries to the payoffs and exits, and settles the payoffs.
pub(in crate::solver::exact) struct Forward<'a> {
    pub visit: Visit<'a>,
    pub tables: &'a mut Tables,
    pub scratch: &'a mut Scratch,
    /// By group of entries, in the order of the street before.
    pub reach: &'a [FloatRow],
}

impl Kernel for Forward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        forward::<V::Floats>(self.visit, self.tables, self.scratch, self.reach);
        let opponent = self.visit.hero.other().index();
        let mut ahead = Ahead(
            self.visit
                .upcoming
                .map_or(&[], |(_, tables)| &tables.average[opponent]),
        );
        showdowns::<V::Floats>(self.visit, self.scratch, &mut ahead);
    }
}

#[inline(always)]
fn forward<F: Floats>(
    visit: Visit,
    tables: &mut Tables,
    scratch: &mut Scratch,
    entry_reach: &[FloatRow],
) {
    let Visit {
        hero,
        mode,
        program,
        runout,
        ..
    } = visit;
    let opponent = hero.other().index();
    let (hands, width) = (&runout.hands[opponent], program.widths[opponent]);
    let (rows, hero_rows) = (hands.rows(), runout.hands(hero).rows());
    let entry_rows = entry_reach.len() / program.entries.div_ceil(WIDTH);

    reserve(&mut scratch.reach, program.reach_rows);
    reserve(&mut scratch.stakes, program.payoffs.len() * rows);
    reserve(&mut scratch.payoffs, program.payoffs.len() * hero_rows);
    reserve(&mut scratch.exit_reach, program.exits.len() * rows);
    clear(&mut scratch.exit_values, program.exits.len() * hero_rows);
    for group in 1..=program.exits.len() {
        scratch.exit_reach[group * rows - 1] = FloatRow::default();
    }
    clear(&mut scratch.sums, program.payoffs.len() * SUMS);
    let sums = &mut scratch.sums.as_chunks_mut::<SUMS>().0[..program.payoffs.len()];
    for (group, payoffs) in scratch.payoffs.chunks_exact_mut(hero_rows).enumerate() {
        for &place in runout
            .hands(hero)
            .unmatched
            .iter()
            .filter(|_| group < sums.len())
        {
            payoffs[usize::from(place)] = F::splat(0.0).row();
        }
    }
    let reach = &mut scratch.reach[..];
    let mut ahead = match mode {
        Mode::Learn(_) => Ahead(&tables.regrets[hero.index()]),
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
        let cells = block * width..(block + 1) * width;
        let average = &mut tables.average[opponent][cells.clone()];
        if let Mode::Learn(rates) = mode {
            let regrets = &tables.regrets[opponent][cells];
            for steps in &program.splits {
                for_steps!(steps, |step, actions, ROOM| {
                    let parts = split::<F, ROOM>(
                        step,
                        &regrets[span(step.cell, actions)],
                        reach,
                        LEAST_REACH,
                    );
                    accumulate(&mut average[span(step.cell, actions)], parts, rates);
                });
            }
        } else {
            for steps in &program.splits {
                for_steps!(steps, |step, actions, ROOM| {
                    split::<F, ROOM>(step, &average[span(step.cell, actions)], reach, NO_REACH);
                });
            }
        }

        // 3. What each hand pays in any case, summed by card, and what it has at stake.
        for (group, (lanes, cards)) in program.payoffs.iter().zip(&mut *sums).enumerate() {
            let stakes = block_of(&mut scratch.stakes, group * rows + block * WIDTH);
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

        // 4. The reach that goes on to the next street.
        for (group, exits) in program.exits.iter().enumerate() {
            let by_hand = gather::<F>(reach, &exits.reach);
            let rows = block_of(&mut scratch.exit_reach, group * rows + block * WIDTH);
            each_lane!(|lane| rows[lane] = by_hand[lane].row());
        }
    }
}
