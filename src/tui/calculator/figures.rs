//! The figures for the spot on show, kept up to date off the drawing thread.

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use crate::analysis::{
    Checked, Choices, Deal, Distribution, Field, Makeup, NextCards, Remark, Spot, Stakes,
    Strengths, Study, StudyError,
};
use crate::equity::{Budget, EquityError, Method, Report};
use crate::tui::job::{Job, Worker};

/// A run that is under way.
pub struct Running {
    pub fraction: f64,
    pub remaining: Option<Duration>,
    pub method: Method,
}

type Estimate = Result<(Report, Option<Running>), EquityError>;

/// What explains one player's equity. Each part is `None` until it has been worked out.
#[derive(Default)]
pub struct Reasons {
    pub makeup: Option<Makeup>,
    pub next_cards: Option<NextCards>,
    pub choices: Option<Choices>,
    pub strengths: Option<Strengths>,
    /// The player's and then the rival's, each with whose it is.
    pub distributions: Vec<(usize, Distribution)>,
}

/// Fills in one part.
type Finding = Box<dyn FnOnce(&mut Reasons) + Send>;

#[derive(Default)]
pub struct Figures {
    pub checked: Checked,
    /// The last deal that was well written, which the figures are about.
    pub deal: Option<Deal>,
    /// Why that deal has no equity.
    pub refusal: Option<Remark>,
    pub report: Option<Report>,
    /// Whether `report` is about the deal before, and only stands in for a moment.
    outdated: bool,
    pub running: Option<Running>,
    /// The player whom `reasons` explain.
    pub player: usize,
    pub reasons: Reasons,
    budget: Budget,
    stakes: Option<Stakes>,
    equity_job: Job<Estimate>,
    reasons_job: Job<Finding>,
}

impl Figures {
    /// Starts again on whatever the spot's changes bear on, cancelling the work that they outdate.
    pub fn update(&mut self, spot: &Spot, player: usize) {
        let was_readable = self.checked.deal.is_some();
        self.checked = spot.check();
        let Some(deal) = &self.checked.deal else {
            // The last figures stay, dimmed, while a card is half typed, if they still fit the rows.
            if self
                .deal
                .as_ref()
                .is_some_and(|deal| deal.ranges.len() != spot.players.len())
            {
                *self = Figures {
                    checked: self.checked.clone(),
                    ..Figures::default()
                };
            }
            if self.refusal.take().is_some() {
                self.deal = None;
            }
            self.player = player;
            (self.reasons_job, self.reasons) = (Job::default(), Reasons::default());
            (self.equity_job, self.running, self.outdated) = (Job::default(), None, true);
            return;
        };
        let new_deal = !was_readable || self.deal.as_ref() != Some(deal);
        let budget = self.checked.budget.unwrap_or(self.budget);
        if new_deal || budget != self.budget {
            let query = deal.query();
            // One core is left for drawing and for the reasons.
            let threads =
                thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
            let budget = budget.seed(Study::SEED).threads(threads);
            self.equity_job = Job::start(move |worker: &Worker<Estimate>| {
                let report = query.run_with(&budget, |progress| {
                    let (fraction, method) = (progress.fraction, progress.method);
                    let running = Running {
                        fraction,
                        remaining: progress.remaining(),
                        method,
                    };
                    worker.send(Ok((progress.estimate.clone(), Some(running))));
                    if worker.is_cancelled() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                });
                worker.send(report.map(|report| (report, None)));
            });
            (self.refusal, self.running, self.outdated) = (None, None, true);
            self.report
                .take_if(|report| report.players.len() != deal.ranges.len());
        }
        let stakes = self.checked.stakes;
        if new_deal || (player, stakes) != (self.player, self.stakes) {
            let deal = deal.clone();
            self.reasons = Reasons::default();
            // A failure is the deal's, which the equity job reports.
            self.reasons_job = Job::start(move |worker| _ = explain(&deal, player, stakes, worker));
        }
        (self.deal, self.budget, self.player, self.stakes) =
            (Some(deal.clone()), budget, player, stakes);
    }

    pub fn poll(&mut self) -> bool {
        let was_busy = self.is_busy();
        let mut changed = false;
        while let Some(estimate) = self.equity_job.take() {
            (self.report, self.running, self.refusal) = match estimate {
                Ok((report, running)) => (Some(report), running, None),
                Err(error) => (None, None, Some(error.into())),
            };
            (changed, self.outdated) = (true, false);
        }
        while let Some(finding) = self.reasons_job.take() {
            finding(&mut self.reasons);
            changed = true;
        }
        changed || was_busy != self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.equity_job.is_running() || self.reasons_job.is_running()
    }

    /// Whether the report is about what is typed now.
    pub fn is_current(&self) -> bool {
        !self.outdated
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Remark> {
        self.checked.mistakes.iter().chain(&self.refusal)
    }

    pub fn mistake(&self, field: Field) -> Option<&Remark> {
        self.mistakes().find(|mistake| mistake.field == field)
    }
}

/// Works out the reasons, the quickest first.
fn explain(
    deal: &Deal,
    player: usize,
    stakes: Option<Stakes>,
    worker: &Worker<Finding>,
) -> Result<(), StudyError> {
    deal.check()?;
    let study = Study {
        deal,
        player,
        stop: &|| worker.is_cancelled(),
    };
    let makeup = study.makeup()?;
    worker.send(Box::new(|reasons| reasons.makeup = Some(makeup)));
    let choices = stakes.map(|stakes| study.choices(stakes)).transpose()?;
    worker.send(Box::new(|reasons| reasons.choices = choices));
    let next_cards = study.next_cards()?;
    worker.send(Box::new(|reasons| reasons.next_cards = next_cards));
    for player in [player, deal.rival(player)] {
        let strengths = Study { player, ..study }.strengths()?;
        let distribution = strengths.distribution(&deal.ranges[player]);
        worker.send(Box::new(move |reasons| {
            reasons.distributions.push((player, distribution));
            reasons.strengths.get_or_insert(strengths);
        }));
    }
    Ok(())
}
