//! Heads-up push or fold: the equilibrium when the small blind may only go all in or fold.

use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use crate::cards::{HandClass, Range};
use crate::equity::{Budget, Query};

const CLASSES: usize = HandClass::COUNT;

/// For each pair of starting hands. A decision averages many pairs, and so errs by about 0.1 points.
const TRIALS: u64 = 4_000;

const ITERATIONS: usize = 300;

type Frequencies = [f64; CLASSES];

/// For one starting hand against each other: the ways to deal both, and those times its equity.
struct Matchups {
    deals: Frequencies,
    wins: Frequencies,
}

static MATCHUPS: LazyLock<Vec<Matchups>> = LazyLock::new(|| {
    let ranges: Vec<_> = HandClass::all()
        .map(|class| Range::from_fn(|combo| f64::from(combo.class() == class)))
        .collect();
    let mut table: Vec<_> = (0..CLASSES)
        .map(|_| Matchups {
            deals: [0.0; CLASSES],
            wins: [0.0; CLASSES],
        })
        .collect();
    for (a, class) in HandClass::all().enumerate() {
        // By the symmetry of suits, one combo stands for its class.
        let hole = class.combos().next().expect("a class has combos");
        for b in 0..=a {
            let compatible = ranges[b]
                .iter()
                .filter(|(combo, _)| !combo.set().intersects(hole.set()));
            let deals = (compatible.count() * ranges[a].len()) as f64;
            let budget = Budget::auto()
                .trials(TRIALS)
                .seed((a * CLASSES + b) as u64)
                .threads(1);
            let report = Query::new(vec![hole.into(), ranges[b].clone()]).run(&budget);
            let equity = report.expect("any two starting hands can meet").players[0].equity / 100.0;
            let equity = if a == b { 0.5 } else { equity };
            (table[a].deals[b], table[a].wins[b]) = (deals, deals * equity);
            (table[b].deals[a], table[b].wins[a]) = (deals, deals * (1.0 - equity));
        }
    }
    table
});

/// How often each starting hand pushes from the small blind, and calls a push from the big blind.
#[derive(Debug, Clone, PartialEq)]
pub struct PushFold {
    push: Frequencies,
    call: Frequencies,
}

impl PushFold {
    /// A safe allowance for the first solution, which computes the equities.
    pub(super) const TIME_TO_SOLVE: Duration = Duration::from_secs(2);

    /// Solves for an effective stack of `depth` big blinds, blinds included, of at least 1.
    ///
    /// The method is counterfactual regret minimisation (CFR+), with card removal.
    pub fn solve(depth: f64) -> PushFold {
        let depth = depth.max(1.0);
        let mut now = [[0.5; CLASSES]; 2];
        let mut average = now;
        let mut regrets = [[[0.0_f64; 2]; CLASSES]; 2];
        for iteration in 1..=ITERATIONS {
            for player in 0..2 {
                for (class, matchups) in MATCHUPS.iter().enumerate() {
                    let gain = gain(player == 0, matchups, &now[1 - player], depth);
                    let (plays, [to_play, to_fold]) =
                        (now[player][class], &mut regrets[player][class]);
                    *to_play = (*to_play + gain * (1.0 - plays)).max(0.0);
                    *to_fold = (*to_fold - gain * plays).max(0.0);
                    if *to_play + *to_fold > 0.0 {
                        now[player][class] = *to_play / (*to_play + *to_fold);
                    }
                    // Weights that grow as the square leave the wild first guesses behind.
                    let mean = &mut average[player][class];
                    *mean += (now[player][class] - *mean) * 3.0 / (iteration + 2) as f64;
                }
            }
        }
        let [push, call] = average.map(|side| side.map(|chance| (chance * 100.0).round() / 100.0));
        PushFold { push, call }
    }

    /// The solution at the nearest half big blind up to 20, kept once found.
    pub(super) fn near(depth: f64) -> &'static PushFold {
        static SOLVED: [OnceLock<PushFold>; 41] = [const { OnceLock::new() }; 41];
        let halves = ((depth * 2.0).round() as usize).min(SOLVED.len() - 1);
        SOLVED[halves].get_or_init(|| PushFold::solve(halves as f64 / 2.0))
    }

    /// How often the small blind pushes `class`, from 0 to 1.
    pub fn push(&self, class: HandClass) -> f64 {
        self.push[class.index()]
    }

    /// How often the big blind calls with `class`, from 0 to 1.
    pub fn call(&self, class: HandClass) -> f64 {
        self.call[class.index()]
    }

    /// The hands pushed, each weighted by how often.
    pub fn push_range(&self) -> Range {
        Range::from_fn(|combo| self.push(combo.class()))
    }

    /// The hands that call, each weighted by how often.
    pub fn call_range(&self) -> Range {
        Range::from_fn(|combo| self.call(combo.class()))
    }
}

/// What one starting hand gains by playing instead of folding, summed over its deals.
fn gain(small_blind: bool, matchups: &Matchups, other_plays: &Frequencies, depth: f64) -> f64 {
    let weighted = |row: &Frequencies| row.iter().zip(other_plays).map(|(a, b)| a * b).sum::<f64>();
    let met = weighted(&matchups.deals);
    let showdown = depth * (2.0 * weighted(&matchups.wins) - met);
    if small_blind {
        let all: f64 = matchups.deals.iter().sum();
        showdown + (all - met) + 0.5 * all
    } else {
        showdown + met
    }
}
