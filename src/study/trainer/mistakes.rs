//! The decisions that review finds wrong in a person's own hands.

use anyhow::ensure;
use fastrand::Rng;

use super::dealer::Deal;
use crate::cancel::Cancel;
use crate::history::read_files;
use crate::study::review::{Collector, Grader, HeroHand, Scrutiny, Selection};

/// Hands are graded only as their mistakes are needed, so that a large folder starts at once.
pub struct Mistakes {
    ungraded: Vec<HeroHand>,
    grader: Grader,
    found: Vec<Deal>,
    dealt: usize,
}

impl Mistakes {
    pub fn read(selection: &Selection, cancel: &Cancel, rng: &mut Rng) -> anyhow::Result<Mistakes> {
        let path = &selection.path;
        ensure!(path.exists(), "hands: there is no such file or folder");
        let mut collector = Collector::new(selection.filter.clone(), cancel.clone());
        read_files(std::slice::from_ref(path), &mut collector, drop);
        let mut ungraded = collector.into_hands(selection.player.as_deref())?;
        rng.shuffle(&mut ungraded);
        let mut grader = Grader::new(Scrutiny::Brisk, cancel);
        grader.cache = selection.cache().into();
        Ok(Mistakes {
            grader,
            found: Vec::new(),
            dealt: 0,
            ungraded,
        })
    }

    /// The next one. After the last, they begin again.
    pub fn deal(&mut self) -> anyhow::Result<Deal> {
        while self.dealt >= self.found.len()
            && let Some(played) = self.ungraded.pop()
            && let Some(grades) = played.grade(&mut self.grader)
        {
            let mut wrong = played.steps();
            wrong.retain(|it| it.grade(&grades).is_some_and(|it| it.is_mistake()));
            self.found.extend(wrong.into_iter().map(|step| Deal {
                hand: step.hand,
                hero: played.hero,
                payoff: played.payoff.clone().unwrap_or_default(),
            }));
        }
        let found = self.found.len();
        ensure!(found > 0, "review finds no mistake in these hands");
        self.dealt += 1;
        Ok(self.found[(self.dealt - 1) % found].clone())
    }
}
