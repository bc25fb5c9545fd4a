//! Evolves a strategy's parameters by differential evolution, with the win rate in the arena as the fitness.

use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::deal::derive_seed;
use super::{Arena, ArenaError, Control, Entrant, Score};
use crate::game::Chips;
use crate::store::{self, StoreError, Versioned};
use crate::strategy::{Parameter, StrategyFile, StrategySpec, adaptive};
use crate::text::quote;

/// A mutation draws on three members besides the one that it challenges.
pub const LEAST_POPULATION: usize = 4;

/// The chance that a challenger takes each parameter from the mutant instead of its parent.
const CROSSOVER: f64 = 0.8;

/// The share of the population that newcomers replace in each generation.
const TURNOVER: f64 = 0.15;

/// How many of the best members meet in the play-off.
const FINALISTS: usize = 3;

/// The play-off and the confirmation are this many times as long as a generation's matches.
const FINAL_LENGTH: u64 = 4;

/// Everything that decides a run's course. A saved population resumes only under the same terms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub kind: String,
    /// Its values at the start.
    pub start: Vec<f64>,
    /// The opponents' names. Each in turn fills all the other seats.
    pub against: Vec<String>,
    /// The table sizes, at each of which every opponent is met.
    pub seats: Vec<usize>,
    /// The least and the greatest stack.
    pub stacks: [Chips; 2],
    /// The hands for each candidate in a generation, over all its matches.
    pub hands: u64,
    pub population: usize,
    /// Decides the deals and the mutations. It is 32 bits because TOML has no `u64`.
    pub seed: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Member {
    values: Vec<f64>,
    /// In bb/100 on the last generation's deals; a newcomer has none.
    fitness: Option<f64>,
}

/// The state of a run, saved after each generation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Population {
    /// The generations finished.
    pub generation: u32,
    pub terms: Terms,
    /// The fittest first.
    members: Vec<Member>,
}

impl Versioned for Population {
    const VERSION: u32 = 1;
}

impl Population {
    /// Reads a saved population; `None` if there is no file.
    pub fn load(path: &Path) -> Result<Option<Population>, StoreError> {
        let mut loaded: Option<Population> = store::load(path)?;
        // This kind once had further parameters, after its own.
        if let Some(saved) = loaded.as_mut().filter(|it| it.terms.kind == "equilibrium") {
            let members = saved.members.iter_mut().map(|it| &mut it.values);
            let lists = members.chain([&mut saved.terms.start]);
            lists.for_each(|values| values.truncate(adaptive::Settings::ALL.len()));
        }
        let is_whole = |saved: &Population| {
            let fits = |member: &Member| {
                member.values.len() == saved.terms.start.len()
                    && member.values.iter().all(|v| v.is_finite())
            };
            saved.members.len() == saved.terms.population && saved.members.iter().all(fits)
        };
        match loaded.as_ref().is_none_or(is_whole) {
            true => Ok(loaded),
            false => Err(StoreError::damaged(
                path,
                "its members do not fit its terms",
            )),
        }
    }

    /// The values that meet in the play-off.
    pub(super) fn finalists(&self) -> Vec<Vec<f64>> {
        let best = &self.members[..FINALISTS.min(self.members.len())];
        let mut finalists: Vec<_> = best.iter().map(|member| member.values.clone()).collect();
        // Under noise, the centre of the best is often better than any of them.
        let centre = |at: usize| {
            rounded(best.iter().map(|member| member.values[at]).sum::<f64>() / FINALISTS as f64)
        };
        finalists.push((0..self.terms.start.len()).map(centre).collect());
        finalists
    }

    /// The best and the median fitness in the last generation, in bb/100.
    pub fn fitness(&self) -> Option<(f64, f64)> {
        let best = self.members.first()?.fitness?;
        Some((best, self.members[self.members.len() / 2].fitness?))
    }
}

/// The winner of a run, and how it and the starting strategy did on deals that chose neither.
#[derive(Debug, Clone)]
pub struct Winner {
    pub file: StrategyFile,
    /// The starting strategy's score.
    pub before: Score,
    /// The winner's.
    pub after: Score,
}

impl Winner {
    /// The improvement. Its error is on the safe side, as it ignores that the deals were shared.
    pub fn gain(&self) -> Score {
        Score {
            bb_per_100: self.after.bb_per_100 - self.before.bb_per_100,
            std_error: self.after.std_error.hypot(self.before.std_error),
        }
    }
}

pub struct Tuner<'a> {
    /// The strategy to improve.
    pub start: &'a StrategyFile,
    /// The opponents that `terms` names.
    pub opponents: &'a [StrategySpec],
    pub terms: &'a Terms,
    /// Counts hands, and stops the run.
    pub control: &'a Control,
}

impl Tuner<'_> {
    /// The starting strategy among random newcomers.
    pub fn found(&self) -> Population {
        let mut rng = Rng::with_seed(self.seed(0));
        let mut members = vec![Member {
            values: self.terms.start.clone(),
            fitness: None,
        }];
        let size = self.terms.population.max(LEAST_POPULATION);
        members.resize_with(size, || self.newcomer(&mut rng));
        Population {
            generation: 0,
            terms: self.terms.clone(),
            members,
        }
    }

    /// The hands in `generations` more generations and the play-off.
    pub fn hands_to_play(&self, generations: u32) -> u64 {
        let evaluations = u64::from(generations) * 2 * self.terms.population as u64;
        let evaluations = evaluations + (FINALISTS as u64 + 1 + 2) * FINAL_LENGTH;
        evaluations.saturating_mul(self.hands_a_match() * self.matches().count() as u64)
    }

    /// The next generation; `None` if the run was stopped first.
    pub fn evolve(&self, population: &Population) -> Result<Option<Population>, ArenaError> {
        let generation = population.generation + 1;
        let seed = self.seed(generation.into());
        let mut rng = Rng::with_seed(seed);
        let parents = &population.members;
        // Parents play again, on their challengers' deals: an old lucky score must not keep its place.
        let mut candidates: Vec<_> = parents.iter().map(|parent| parent.values.clone()).collect();
        candidates
            .extend((0..parents.len()).map(|parent| self.challenger(parents, parent, &mut rng)));
        let Some(scores) = self.score_all(&candidates, seed, 1)? else {
            return Ok(None);
        };
        let survivor = |parent: usize| {
            let challenger = parent + parents.len();
            let is_beaten = scores[challenger].bb_per_100 >= scores[parent].bb_per_100;
            if is_beaten { challenger } else { parent }
        };
        let mut survivors: Vec<_> = (0..parents.len()).map(survivor).collect();
        survivors.sort_by(|&a, &b| scores[b].bb_per_100.total_cmp(&scores[a].bb_per_100));
        survivors.truncate(parents.len() - (parents.len() as f64 * TURNOVER).ceil() as usize);
        let member = |at: usize| Member {
            values: candidates[at].clone(),
            fitness: Some(scores[at].bb_per_100),
        };
        let mut members: Vec<_> = survivors.into_iter().map(member).collect();
        members.resize_with(parents.len(), || self.newcomer(&mut rng));
        Ok(Some(Population {
            generation,
            terms: self.terms.clone(),
            members,
        }))
    }

    /// Picks a winner in a play-off, then measures it on fresh deals; `None` if stopped first.
    pub fn confirm(&self, population: &Population) -> Result<Option<Winner>, ArenaError> {
        let finalists = population.finalists();
        let Some(scores) = self.score_all(&finalists, self.seed(u64::MAX), FINAL_LENGTH)? else {
            return Ok(None);
        };
        let ranked = finalists.into_iter().zip(scores);
        let best = ranked.max_by(|a, b| a.1.bb_per_100.total_cmp(&b.1.bb_per_100));
        let (best, _) = best.expect("there are finalists");
        let pair = [self.terms.start.clone(), best];
        let scores = self.score_all(&pair, self.seed(u64::MAX - 1), FINAL_LENGTH)?;
        Ok(scores.map(|scores| Winner {
            file: self.start.with_values(&pair[1]),
            before: scores[0],
            after: scores[1],
        }))
    }

    fn seed(&self, stage: u64) -> u64 {
        derive_seed(self.terms.seed.into(), stage)
    }

    fn newcomer(&self, rng: &mut Rng) -> Member {
        let value = |it: &Parameter| rounded(it.min + rng.f64() * (it.max - it.min));
        Member {
            values: self.start.parameters().iter().map(value).collect(),
            fitness: None,
        }
    }

    /// Moves `parent` toward one of the fitter members, and along the difference of two others.
    fn challenger(&self, members: &[Member], parent: usize, rng: &mut Rng) -> Vec<f64> {
        let mut others: Vec<_> = (0..members.len()).filter(|&it| it != parent).collect();
        let leader = others.remove(rng.usize(..others.len().div_ceil(4)));
        rng.shuffle(&mut others);
        let [own, leader, a, b] =
            [parent, leader, others[0], others[1]].map(|at| &members[at].values);
        let (step, always) = (0.4 + 0.5 * rng.f64(), rng.usize(..own.len()));
        let value = |(at, bounds): (usize, &Parameter)| {
            if at != always && rng.f64() >= CROSSOVER {
                return own[at];
            }
            let mutant = own[at] + step * (leader[at] - own[at] + a[at] - b[at]);
            let within = mutant.clamp(bounds.min, bounds.max);
            // Going halfway to a bound keeps the population from piling up on it.
            let halfway = (own[at] + within) / 2.0;
            rounded(if within == mutant { mutant } else { halfway })
        };
        let parameters = self.start.parameters().iter();
        parameters.enumerate().map(value).collect()
    }

    fn matches(&self) -> impl Iterator<Item = (&StrategySpec, usize)> {
        self.opponents
            .iter()
            .flat_map(|opponent| self.terms.seats.iter().map(move |&seats| (opponent, seats)))
    }

    fn hands_a_match(&self) -> u64 {
        self.terms.hands.div_ceil(self.matches().count() as u64)
    }

    /// Each candidate's mean score over the matches, all on the same deals.
    fn score_all(
        &self,
        candidates: &[Vec<f64>],
        seed: u64,
        length: u64,
    ) -> Result<Option<Vec<Score>>, ArenaError> {
        let score = |values: &Vec<f64>| {
            let candidate = StrategySpec::from_file("candidate", self.start.with_values(values));
            let mut scores = Vec::new();
            for (number, (opponent, seats)) in (0..).zip(self.matches()) {
                let mut entrants: Vec<&dyn Entrant> = vec![opponent; seats];
                entrants[0] = &candidate;
                let arena = Arena {
                    stacks: self.terms.stacks[0]..=self.terms.stacks[1],
                    ..Arena::new(self.hands_a_match() * length, derive_seed(seed, number))
                };
                let standings = arena.run(&entrants, self.control, None)?.standings;
                if let Some(fault) = standings[1..].iter().find_map(|it| it.first_fault.as_ref()) {
                    let name = quote(&opponent.to_string());
                    self.control.first_fault.get_or_init(|| format!("opponent {name} checks or folds where it gives no legal answer: {fault}"));
                }
                scores.push(standings[0].score);
            }
            Ok(Score::mean(&scores))
        };
        let scores: Result<Vec<_>, ArenaError> = candidates.par_iter().map(score).collect();
        Ok(Some(scores?).filter(|_| !self.control.is_stopped()))
    }
}

/// To four decimals, which a person can read in the file.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
