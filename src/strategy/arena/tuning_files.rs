//! The files of a tuning run: its winner, the winner before that, and its population.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::tune::{Population, Terms};
use crate::store::{self, Author, Lock, Output, Seal};
use crate::strategy::StrategyFile;
use crate::text::path_excerpt;

const WINNER: Author = Author {
    recognises: is_unsealed_winner,
    ..Author::new("tune", Seal::Comment)
};
const POPULATION: Author = Author {
    recognises: |path| Population::load(path).is_ok(),
    ..Author::new("tune", Seal::None)
};

fn population_beside(out: &Path) -> PathBuf {
    out.with_extension("population.toml")
}

/// A winner from before they had a seal is known by the population that it came from.
fn is_unsealed_winner(path: &Path) -> bool {
    let is_finalist = || {
        let text = fs::read_to_string(path).ok()?;
        let file = StrategyFile::parse(&text, path).ok()?;
        let population = Population::load(&population_beside(path)).ok()??;
        let mut finalists = population.finalists().into_iter();
        let is_it = |values: Vec<f64>| file.with_values(&values).values() == file.values();
        let is_comparable = population.terms.start.len() == file.values().len();
        Some(store::unsealed(&text) == text && is_comparable && finalists.any(is_it))
    };
    population_beside(path).is_file() && is_finalist().unwrap_or(false)
}

/// The files of one run. No other run can write to them meanwhile.
#[derive(Debug)]
pub struct TuningFiles {
    winner: Output,
    /// Where a run keeps the winner that it replaces, unless it restarts.
    previous: Option<Output>,
    population: Lock,
    restart: bool,
    force: bool,
}

impl TuningFiles {
    /// Claims `out` for the winner, and its neighbours. `inputs` are the strategies that the run reads.
    pub fn claim(
        out: &Path,
        inputs: &[impl AsRef<Path>],
        restart: bool,
        force: bool,
    ) -> anyhow::Result<TuningFiles> {
        let claim = |path: &Path, author| Output::claim(path, author, force)?.apart_from(inputs);
        let (winner, saved_at) = (claim(out, WINNER)?, population_beside(out));
        ensure!(
            restart || force || saved_at.exists() || !out.exists(),
            "{} exists, and there is no population to go on from; choose another --out, or add --restart",
            path_excerpt(out)
        );
        let previous = (!restart && out.exists()).then(|| out.with_extension("previous.toml"));
        let previous = previous.map(|path| claim(&path, WINNER)).transpose()?;
        let population = Lock::take(&saved_at)?;
        if restart {
            claim(&saved_at, POPULATION)?;
        }
        Ok(TuningFiles {
            winner,
            previous,
            population,
            restart,
            force,
        })
    }

    pub fn population(&self) -> &Lock {
        &self.population
    }

    /// The saved population to go on from, which must have evolved under the same `terms`.
    pub fn resume(&self, terms: &Terms) -> anyhow::Result<Option<Population>> {
        let path = self.population.path();
        let saved = match Population::load(path) {
            _ if self.restart => None,
            Err(store::StoreError::Damaged { .. }) if self.force => None,
            saved => saved?,
        };
        let name = path_excerpt(path);
        match &saved {
            Some(saved) if saved.terms.kind != terms.kind => bail!(
                "{name} is from tuning a strategy of kind {:?}; name that strategy and this --out to go on, or add --restart",
                saved.terms.kind
            ),
            Some(saved) if saved.terms != *terms => bail!(
                "{name} is from a run with other settings; repeat them, choose another --out, or add --restart"
            ),
            _ => Ok(saved),
        }
    }

    /// Writes the winner, and says where the one that it replaces is kept.
    pub fn write_winner(&self, winner: &StrategyFile) -> anyhow::Result<Option<&Path>> {
        let text = store::unsealed(&winner.to_toml());
        let text = format!("{}\n", text.trim_end_matches('\n'));
        let old = fs::read_to_string(self.winner.path()).map(|old| store::unsealed(&old));
        let kept = (self.previous.as_ref()).zip(old.ok().filter(|old| *old != text));
        if let Some((previous, old)) = &kept {
            previous.write(format!("{}\n", old.trim_end_matches('\n')).as_bytes())?;
        }
        self.winner.write(text.as_bytes())?;
        Ok(kept.map(|(previous, _)| previous.path()))
    }
}
