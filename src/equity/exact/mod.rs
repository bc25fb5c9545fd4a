//! Enumeration: by classes of boards and kinds of hands for any spot, or by a sweep heads-up.

mod classes;
mod kinds;
mod lineups;
mod sweep;

pub(super) use classes::Classes;
pub(super) use sweep::{HeadsUp, Sweep};

use std::ops::AddAssign;

use super::report::Outcome;
use super::spot::Spot;
use super::{Method, Query};

/// For each of a spot's groups, the weight of the pots it takes, of its wins and of its ties.
#[derive(Default)]
pub(super) struct Counts([[f64; 3]; Query::MAX_PLAYERS]);

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        let sums = self.0.as_flattened_mut().iter_mut();
        sums.zip(other.0.as_flattened())
            .for_each(|(sum, part)| *sum += part);
    }
}

impl Counts {
    fn add_heads_up(&mut self, groups: [usize; 2], wins: [f64; 2], ties: f64) {
        for (group, wins) in groups.into_iter().zip(wins) {
            let [pots, won, tied] = &mut self.0[group];
            (*pots, *won, *tied) = (*pots + wins + ties / 2.0, *won + wins, *tied + ties);
        }
    }

    fn outcome(&self, spot: &Spot) -> Outcome {
        let deals: f64 = self.0.iter().map(|[pots, ..]| pots).sum();
        let mut outcome = Outcome::new(Method::Exact, (deals.round() as u64).max(1), spot.players);
        for (group, counts) in spot.groups.iter().zip(self.0) {
            outcome.share(&group.players, counts.map(|count| count / deals), 0.0);
        }
        outcome
    }
}
