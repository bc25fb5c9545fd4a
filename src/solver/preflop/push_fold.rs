//! The equilibrium when players may only go all in or fold.

use super::cfr::Work;
use super::matchups::{CLASSES, to_range};
use super::sizes::{BIG_BLIND, Sizes, table};
use super::strategies::Strategies;
use super::terminal::Model;
use super::walk::Game;
use crate::cancel::Cancel;
use crate::cards::Range;
use crate::game::{Action, MAX_SEATS, Payoff, Unit};
use crate::solver::error::{SolverError, refuse};
use crate::solver::icm::prizes;

const SIZES: Sizes = Sizes {
    push_or_fold: true,
    most_entrants: MAX_SEATS,
    most_in_pot: MAX_SEATS,
    whole: true,
};
const WORK: Work = Work {
    visits: 0,
    iterations: [300, 300],
};
const DEEPEST: f64 = 1000.0;

/// Who goes all in with what, for chips or for a tournament's prizes.
///
/// ```
/// use railbird::solver::PushFold;
///
/// let solved = PushFold::solve(&[10.0, 10.0], &[], &[])?;
/// let pushes = solved.range(0, &[]).unwrap().combos() / 13.26;
/// assert!((57.0..60.0).contains(&pushes));
/// # Ok::<(), railbird::solver::SolverError>(())
/// ```
#[derive(Debug, Clone)]
pub struct PushFold(Strategies);

impl PushFold {
    /// That of a payoff's chips, if its amounts are in big blinds.
    pub(crate) const UNIT: Unit = Unit(BIG_BLIND.ilog10());

    /// Solves a table whose `stacks` are in big blinds, before the blinds and antes, from the first to
    /// act to the big blind. `antes` are by player too, and may be empty. With no `payouts`, players
    /// play for chips.
    pub fn solve(stacks: &[f64], antes: &[f64], payouts: &[f64]) -> Result<PushFold, SolverError> {
        let payoff = Payoff {
            prizes: prizes(stacks.len(), payouts, &[], &[])?,
            ..Payoff::default()
        };
        PushFold::solve_for(stacks, antes, &payoff)
    }

    /// The same for any `payoff`.
    pub(crate) fn solve_for(
        stacks: &[f64],
        antes: &[f64],
        payoff: &Payoff,
    ) -> Result<PushFold, SolverError> {
        let players = stacks.len();
        if !(2..=MAX_SEATS).contains(&players) {
            refuse!("give the stacks of 2 to {MAX_SEATS} players, not {players}");
        }
        if let Some(stack) = stacks.iter().find(|it| !(0.01..=DEEPEST).contains(*it)) {
            refuse!("a stack of {stack} is not from 0.01 to {DEEPEST} big blinds");
        }
        if !antes.is_empty() && antes.len() != players {
            refuse!("give an ante for each of the {players} players, or none");
        }
        let ante = |player: usize| antes.get(player).copied().unwrap_or(0.0);
        if let Some(player) = (0..players).find(|&it| !(0.0..stacks[it]).contains(&ante(it))) {
            let (ante, stack) = (ante(player), stacks[player]);
            refuse!("an ante of {ante} does not leave any of a stack of {stack}");
        }
        let behind: Vec<_> = (0..players).map(|it| stacks[it] - ante(it)).collect();
        let mut strategies = Strategies::new(table(&behind, antes, players == 2), SIZES)?;
        let game = Game {
            model: Model::shipped(),
            ranges: &vec![[1.0; CLASSES]; players],
            payoff,
        };
        strategies.solve(game, None, WORK, &Cancel::NEVER);
        Ok(PushFold(strategies))
    }

    /// The hands with which `player` goes all in or calls, when those `already` in have done so and the
    /// rest have folded. It is `None` if the player has no such decision.
    pub fn range(&self, player: usize, already: &[usize]) -> Option<Range> {
        let (tree, mut id) = (&self.0.tree, 0);
        let mut met = 0;
        loop {
            let (actor, children) = (tree.actor(id)?.index(), tree[id].children.clone());
            let folds = tree[children.start].action == Action::Fold;
            if actor == player {
                let plays = self.0.shares[children.start]
                    .map(|share| (100.0 * (1.0 - share)).round() / 100.0);
                return (folds && met == already.len()).then(|| to_range(&plays));
            }
            met += usize::from(already.contains(&actor));
            id = match already.contains(&actor) {
                true => children.end - 1,
                false => Some(children.start).filter(|_| folds && actor < player)?,
            };
        }
    }
}
