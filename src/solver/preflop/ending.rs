//! What each hand is worth where the betting before the flop ends.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::matchups::{ByClass, CLASSES, Held, Matchups, each};
use super::realisation::Realisation;
use super::round::{CLOSE, Round};
use crate::game::MAX_SEATS;
use crate::solver::icm::after_hand;

/// A figure for each player.
pub(crate) type ByPlayer<T> = ArrayVec<T, MAX_SEATS>;

/// The tables by which endings are valued.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Model<'a> {
    pub matchups: &'a Matchups,
    pub realisation: &'a Realisation,
}

/// Turns stacks into what players care for: chips, or a tournament's prizes.
#[derive(Debug, Default)]
pub(super) struct Worth {
    payouts: Vec<f64>,
    /// The stacks before the hand.
    before: Vec<f64>,
    known: HashMap<Vec<u64>, Vec<f64>>,
}

impl Worth {
    pub fn new(round: &Round, payouts: &[f64]) -> Worth {
        Worth {
            payouts: payouts.to_vec(),
            before: round.players.iter().map(|it| it.chips().into()).collect(),
            known: HashMap::new(),
        }
    }

    /// What the hand is worth to each player, if the live ones rank as `order` says, the best first.
    fn of(&mut self, round: &Round, order: &[usize]) -> ByPlayer<f32> {
        let mut stacks: Vec<f64> = round.players.iter().map(|it| it.behind.into()).collect();
        let mut taken = 0.0;
        stacks[order[0]] += f64::from(round.antes);
        for (at, &winner) in order.iter().enumerate() {
            // The last takes back whatever nobody matched.
            let reach = match at + 1 == order.len() {
                true => f32::MAX,
                false => round.players[winner].bet.max(taken),
            };
            let parts = round
                .players
                .iter()
                .map(|it| (it.bet.min(reach) - taken).max(0.0));
            stacks[winner] += parts.map(f64::from).sum::<f64>();
            taken = reach;
        }
        if self.payouts.is_empty() {
            return stacks
                .iter()
                .zip(&self.before)
                .map(|(a, b)| (a - b) as f32)
                .collect();
        }
        for stack in stacks.iter_mut().filter(|stack| **stack < CLOSE.into()) {
            *stack = 0.0;
        }
        let key = stacks.iter().map(|stack| stack.to_bits()).collect();
        let equities = (self.known.entry(key))
            .or_insert_with(|| after_hand(&self.before, &stacks, &self.payouts));
        equities.iter().map(|&equity| equity as f32).collect()
    }
}

/// An end of the betting.
#[derive(Debug, Clone)]
pub(super) struct Ending {
    live: ByPlayer<usize>,
    /// With betting still to come: the stacks in pots, and each live player's position from -1 to 1.
    flop: Option<(f32, ByPlayer<f32>)>,
    /// For each live player, and each set of the others that they may beat: what it is worth to everyone.
    /// With betting to come, the only sets are none and all.
    outcomes: Vec<Vec<ByPlayer<f32>>>,
    /// Whether those who have folded care how it ends.
    for_prizes: bool,
}

/// A player's range at an ending, and every hand's equity against it.
pub(super) type Seen<'a> = (&'a Held, &'a ByClass);

impl Ending {
    pub fn new(round: &Round, worth: &mut Worth) -> Ending {
        let live: ByPlayer<usize> = round.live().collect();
        let goes_on = live.len() > 1 && live.iter().all(|&it| round.players[it].can_bet());
        let all = (1 << (live.len() - 1)) - 1;
        let sets = (0..=all).step_by(if goes_on { all } else { 1 });
        let outcomes = live.iter().map(|&player| {
            let others: ByPlayer<usize> = live.iter().copied().filter(|&it| it != player).collect();
            let outcome = |beaten: usize| {
                let part = |bit| (0..others.len()).filter(move |at| beaten >> at & 1 == bit);
                let (above, below) = (part(0).map(|at| others[at]), part(1).map(|at| others[at]));
                // Nothing is known of the order among the others, so it is taken both ways.
                let forth = above.clone().chain([player]).chain(below.clone());
                let back = above.rev().chain([player]).chain(below.rev());
                let forth = worth.of(round, &forth.collect::<ByPlayer<_>>());
                let back = worth.of(round, &back.collect::<ByPlayer<_>>());
                forth.iter().zip(back).map(|(a, b)| (a + b) / 2.0).collect()
            };
            sets.clone().map(outcome).collect()
        });
        let outcomes = outcomes.collect();
        let flop = goes_on.then(|| {
            let behind = live.iter().map(|&it| round.depth(it) - round.level);
            let position = |&player: &usize| {
                let before = live
                    .iter()
                    .filter(|&&it| round.place(it) < round.place(player));
                match before.count() {
                    0 => -1.0,
                    count if count + 1 == live.len() => 1.0,
                    _ => -0.7,
                }
            };
            let depth = behind.sum::<f32>() / live.len() as f32 / round.pot();
            (depth, live.iter().map(position).collect())
        });
        Ending {
            live,
            flop,
            outcomes,
            for_prizes: !worth.payouts.is_empty(),
        }
    }

    /// The players whose ranges matter here.
    pub fn contenders(&self) -> &[usize] {
        if self.live.len() > 1 { &self.live } else { &[] }
    }

    /// Gives `add` each player's worth by hand. `seen` has the ranges of the [`Ending::contenders`].
    pub fn settle(&self, model: Model, seen: &[Seen], mut add: impl FnMut(usize, &ByClass)) {
        let everyone = self.outcomes[0][0].len();
        let watchers = (0..everyone).filter(|it| self.for_prizes && !self.live.contains(it));
        if seen.is_empty() {
            for player in watchers.chain([self.live[0]]) {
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
                let worth = outcome[player];
                (values.iter_mut().zip(chances)).for_each(|(sum, chance)| *sum += chance * worth);
            }
            add(player, &values);
        }
        if self.for_prizes {
            let means = chances[0].iter().map(|by_hand| seen[0].0.mean(by_hand));
            let means: Vec<_> = means.collect();
            for player in watchers {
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
