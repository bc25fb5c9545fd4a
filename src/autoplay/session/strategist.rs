//! A strategy that thinks on a worker thread, and can be told to stop.

use std::task::Poll;
use std::time::Duration;

use super::failure::Halt;
use super::worker::Worker;
use crate::adviser::Budget;
use crate::autoplay::track::Report;
use crate::cancel::Cancel;
use crate::game::Spot;
use crate::history::journal::Stopped;
use crate::strategy::{Decision, Strategy};

/// At the end, a cancelled strategy gets this long to return, so that its program is ended.
const LAST_WAIT: Duration = Duration::from_millis(400);

pub struct StrategyThread {
    /// `None` while the worker has it.
    strategy: Option<Box<dyn Strategy>>,
    worker: Worker<(Box<dyn Strategy>, Decision)>,
    /// What the strategy has yet to be told, and then asked.
    reports: Vec<Report>,
    question: Option<(Spot, Budget)>,
    /// Cancels what the worker is thinking about.
    cancel: Cancel,
}

impl StrategyThread {
    pub fn new(strategy: Box<dyn Strategy>) -> StrategyThread {
        StrategyThread {
            strategy: Some(strategy),
            worker: Worker::new("strategy"),
            reports: Vec::new(),
            question: None,
            cancel: Cancel::default(),
        }
    }

    pub fn strategy(&self) -> Option<&dyn Strategy> {
        self.strategy.as_deref()
    }

    pub fn tell(&mut self, report: &Report) {
        match &mut self.strategy {
            Some(strategy) => report.teach(&mut **strategy),
            None => self.reports.push(report.clone()),
        }
    }

    /// Sets the next question, in place of any that is still unanswered.
    pub fn ask(&mut self, spot: Spot, budget: Budget) {
        self.cancel();
        self.question = Some((spot, budget));
    }

    pub fn cancel(&mut self) {
        self.cancel.cancel();
        self.question = None;
    }

    /// Starts on the question as soon as the strategy is free, and gives the answer once it is there.
    pub fn poll(&mut self) -> Result<Option<Decision>, Halt> {
        if let Poll::Ready(returned) = self.worker.poll() {
            let crashed = || Halt(Stopped::StrategyFailed, Some("the strategy crashed".into()));
            let (mut strategy, decision) = returned.ok_or_else(crashed)?;
            (self.reports.drain(..)).for_each(|report| report.teach(&mut *strategy));
            self.strategy = Some(strategy);
            if !self.cancel.is_cancelled() {
                return Ok(Some(decision));
            }
        }
        if let Some(mut strategy) = self.strategy.take_if(|_| self.question.is_some())
            && let Some((spot, budget)) = self.question.take()
        {
            self.cancel = budget.cancel.clone();
            self.worker.start(move || {
                let decision = strategy.decide(&spot, &budget);
                (strategy, decision)
            });
        }
        Ok(None)
    }
}

impl Drop for StrategyThread {
    fn drop(&mut self) {
        self.cancel();
        if self.strategy.is_none() {
            self.worker.wait(LAST_WAIT);
        }
    }
}
