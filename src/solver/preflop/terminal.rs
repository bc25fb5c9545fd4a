//! What each hand is worth where the betting before the flop ends.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::matchups::{ByClass, CLASSES, ClassRange, Matchups, each};
use super::realisation::Realisation;
use crate::game::{Betting, BySeat, MAX_SEATS, Payoff, Seat, SeatSet};

/// A figure for each player.
pub(crate) type ByPlayer<T> = ArrayVec<T, MAX_SEATS>;

/// The tables by which terminals are valued.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Model<'a> {
    pub matchups: &'a Matchups,
    pub realisation: &'a Realisation,
}

/// A [`Payoff`] in the solver's units: big blinds won since the root, or prizes.
pub(super) struct Payoffs<'a> {
    payoff: &'a Payoff,
    root: &'a Betting,
    /// Many terminals end in the same stacks, and prizes are slow to work out.
    known: HashMap<([u64; MAX_SEATS], [SeatSet; MAX_SEATS]), BySeat>,
}

impl<'a> Payoffs<'a> {
    pub fn new(root: &'a Betting, payoff: &'a Payoff) -> Payoffs<'a> {
        Payoffs {
            payoff,
            root,
            known: HashMap::new(),
        }
    }

    /// Each player's value, if the live ones rank as `order` says, the worst first.
    fn of(&mut self, betting: &Betting, order: &[usize]) -> ByPlayer<f32> {
        let (payoff, root, seats) = (self.payoff, self.root, self.root.dealt().iter());
        let outcome = payoff.outcome(betting, |seat| {
            order.iter().position(|&it| it == seat.index())
        });
        if payoff.is_for_chips() {
            let gain = |seat: Seat| outcome.after[seat.index()] - root.all_in_total(seat).as_f64();
            return seats
                .map(|it| (gain(it) / root.min_bet().as_f64()) as f32)
                .collect();
        }
        let key = (outcome.after.map(f64::to_bits), outcome.knocked_out_by);
        let values = (self.known.entry(key)).or_insert_with(|| payoff.values_of(&outcome));
        seats.map(|seat| values[seat.index()] as f32).collect()
    }
}

/// An end of the betting.
#[derive(Debug, Clone)]
pub(super) struct Terminal {
    live: ByPlayer<usize>,
    /// With betting still to come: the stacks in pots, and each live player's position from -1 to 1.
    flop: Option<(f32, ByPlayer<f32>)>,
    /// For each live player, and each set of the others that they may beat: what it is worth to everyone.
    /// With betting to come, the only sets are none and all.
    outcomes: Vec<Vec<ByPlayer<f32>>>,
    /// Whether those who have folded care how it ends.
    for_prizes: bool,
}

/// A player's range at a terminal, and every hand's equity against it.
pub(super) type Seen<'a> = (&'a ClassRange, &'a ByClass);

impl Terminal {
    pub fn new(betting: &Betting, payoffs: &mut Payoffs) -> Terminal {
        let live: ByPlayer<usize> = betting.live().iter().map(Seat::index).collect();
        let goes_on = live.len() > 1 && betting.active() == betting.live();
        let all = (1 << (live.len() - 1)) - 1;
        let sets = (0..=all).step_by(if goes_on { all } else { 1 });
        let outcomes = live.iter().map(|&player| {
            let others: ByPlayer<usize> = live.iter().copied().filter(|&it| it != player).collect();
            let outcome = |beaten: usize| {
                let part = |bit| (0..others.len()).filter(move |at| beaten >> at & 1 == bit);
                let (above, below) = (part(0).map(|at| others[at]), part(1).map(|at| others[at]));
                // Nothing is known of the order among the others, so it is taken both ways.
                let forth = below.clone().chain([player]).chain(above.clone());
                let back = below.rev().chain([player]).chain(above.rev());
                let forth = payoffs.of(betting, &forth.collect::<ByPlayer<_>>());
                let back = payoffs.of(betting, &back.collect::<ByPlayer<_>>());
                forth.iter().zip(back).map(|(a, b)| (a + b) / 2.0).collect()
            };
            sets.clone().map(outcome).collect()
        });
        let outcomes = outcomes.collect();
        let flop = goes_on.then(|| {
            let seats = betting.live().iter();
            let behind = seats.clone().map(|seat| betting.depth(seat));
            let position = |seat: Seat| {
                let before = seats
                    .clone()
                    .filter(|&it| betting.place(it) < betting.place(seat));
                match before.count() {
                    0 => -1.0,
                    count if count + 1 == live.len() => 1.0,
                    _ => -0.7,
                }
            };
            let depth = behind.sum::<f32>() / live.len() as f32 / betting.blinds(betting.pot());
            (depth, seats.clone().map(position).collect())
        });
        Terminal {
            live,
            flop,
            outcomes,
            for_prizes: !payoffs.payoff.is_for_chips(),
        }
    }

    /// The players whose ranges matter here.
    pub fn contenders(&self) -> &[usize] {
        if self.live.len() > 1 { &self.live } else { &[] }
    }

    /// Gives `add` each player's value by hand. `seen` has the ranges of the [`Terminal::contenders`].
    pub fn settle(&self, model: Model, seen: &[Seen], mut add: impl FnMut(usize, &ByClass)) {
        let everyone = self.outcomes[0][0].len();
        let folded = (0..everyone).filter(|it| self.for_prizes && !self.live.contains(it));
        if seen.is_empty() {
            for player in folded.chain([self.live[0]]) {
                add(player, &[self.outcomes[0][0][player]; CLASSES]);
            }
            return;
        }
        let rivals = |own: usize| -> ByPlayer<&ByClass> {
            let others = seen.iter().enumerate().filter(|&(at, _)| at != own);
            others.map(|(_, (_, equities))| *equities).collect()
        };
        // For each live player and each of their outcomes, each hand's chance of it.
        let mut chances: Vec<Vec<ByClass>> = Vec::with_capacity(seen.len());
        let all = (1 << (seen.len() - 1)) - 1;
        if let Some((depth, positions)) = &self.flop {
            let share = |own: usize| {
                let (rivals, position) = (rivals(own), positions[own]);
                let typical = mean(&rivals);
                let range_equity = seen[own].0.mean(&typical);
                let realised = model
                    .realisation
                    .of(*depth, position, &typical, range_equity);
                let wins = beating(model, &rivals, all..=all)[0];
                each(|class| wins[class] * realised[class])
            };
            let shares: Vec<ByClass> = (0..seen.len()).map(share).collect();
            // The shares come from a fit, and must add up to one pot.
            let total: f32 = seen.iter().zip(&shares).map(|(it, of)| it.0.mean(of)).sum();
            chances.extend(shares.iter().map(|share| {
                let won = each(|at| share[at] / total);
                vec![each(|at| 1.0 - won[at]), won]
            }));
        } else {
            chances.extend((0..seen.len()).map(|own| beating(model, &rivals(own), 0..=all)));
        }
        for ((&player, outcomes), chances) in self.live.iter().zip(&self.outcomes).zip(&chances) {
            let mut values = [0.0; CLASSES];
            for (outcome, chances) in outcomes.iter().zip(chances) {
                let value = outcome[player];
                (values.iter_mut().zip(chances)).for_each(|(sum, chance)| *sum += chance * value);
            }
            add(player, &values);
        }
        if self.for_prizes {
            let means = chances[0].iter().map(|by_hand| seen[0].0.mean(by_hand));
            let means: Vec<_> = means.collect();
            for player in folded {
                let parts = means
                    .iter()
                    .zip(&self.outcomes[0])
                    .map(|(chance, of)| chance * of[player]);
                add(player, &[parts.sum(); CLASSES]);
            }
        }
    }
}

fn mean(figures: &[&ByClass]) -> ByClass {
    let mut sums = [0.0; CLASSES];
    for figures in figures {
        (sums.iter_mut().zip(*figures)).for_each(|(sum, figure)| *sum += figure);
    }
    each(|at| sums[at] / figures.len() as f32)
}

/// Each hand's chance of beating just the `rivals` of each set, given its equity against each alone.
///
/// The board is either good for a hand or bad, by as much as the hand's swing says. Given which, the
/// rivals are independent.
fn beating(model: Model, rivals: &[&ByClass], sets: impl Iterator<Item = usize>) -> Vec<ByClass> {
    if let [equities] = rivals {
        let chances = |set| {
            if set == 1 {
                **equities
            } else {
                each(|at| 1.0 - equities[at])
            }
        };
        return sets.map(chances).collect();
    }
    let good = mean(rivals);
    let swings = model.matchups.swings(&good);
    let on_boards = rivals.iter().map(|equities| {
        let lift: ByClass = each(|at| {
            let (won, good) = (equities[at], good[at]);
            let spread = (swings[at] * won * (1.0 - won) / (good * (1.0 - good))).sqrt();
            spread.min(won / good).min((1.0 - won) / (1.0 - good))
        });
        [1.0, 0.0]
            .map(|is_good| -> ByClass { each(|at| equities[at] + lift[at] * (is_good - good[at])) })
    });
    let on_boards: Vec<_> = on_boards.collect();
    let chances = |set: usize| {
        let mut chances = [good, each(|at| 1.0 - good[at])];
        for (rival, boards) in on_boards.iter().enumerate() {
            let (base, sign) = if set >> rival & 1 == 1 {
                (0.0, 1.0)
            } else {
                (1.0, -1.0)
            };
            for (chances, wins) in chances.iter_mut().zip(boards) {
                (chances.iter_mut().zip(wins)).for_each(|(it, won)| *it *= base + sign * won);
            }
        }
        each(|at| chances[0][at] + chances[1][at])
    };
    sets.map(chances).collect()
}
