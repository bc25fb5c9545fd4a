//! The figures for the spot on show, kept up to date off the drawing thread.

use std::thread;
use std::time::Duration;

use super::pane::Pane;
use crate::adviser::{Chart, Effort};
use crate::equity::{Budget, EquityError, Method, Query, Report};
use crate::game::Payoff;
use crate::game::notation::{TypedHand, TypedTable};
use crate::study::{
    Checked, Deal, Distribution, Field, Makeup, Named, NextCards, Odds, Remark, Strengths, Study,
    StudyError, Turn, TypedSpot,
};
use crate::tui::job::{Change, Job, Task, Worker, apply};
use crate::tui::screen::Reply;

/// New work waits this long, so that it does not compete with drawing the key that caused it.
const HEAD_START: Duration = Duration::from_millis(8);

pub struct Running {
    pub fraction: f64,
    pub remaining: Option<Duration>,
    pub method: Method,
}

type Estimate = Result<(Report, Option<Running>), EquityError>;

/// What explains one player's equity. Each part is `None` until it has been worked out.
#[derive(Default)]
pub struct Analysis {
    /// With whose it is: beside one hand on a flop, the rival's range says more.
    pub makeup: Option<(usize, Makeup)>,
    pub next_cards: Option<NextCards>,
    pub odds: Option<Result<Odds, StudyError>>,
    /// The decision that the player's range is named after, or else that of a line before the flop.
    pub chart: Option<Chart>,
    pub strengths: Option<Strengths>,
    /// The player's and then the rival's, each with whose it is.
    pub distributions: Vec<(usize, Distribution)>,
}

type Analyst = Worker<Change<Analysis>>;

#[derive(Default)]
pub struct Figures {
    pub checked: Checked,
    /// The last deal that was well written, which the figures are about.
    pub deal: Option<Deal>,
    /// Why that deal has no equity.
    pub refusal: Option<Remark>,
    pub report: Option<Report>,
    /// Whether `report` is about the deal before, and only stands in for a moment.
    pub outdated: bool,
    pub running: Option<Running>,
    /// The player whom `analysis` explains.
    pub player: usize,
    pub analysis: Analysis,
    /// What the player's field holds, if that is a range's name.
    name: Option<String>,
    budget: Budget,
    equity_job: Job<Estimate>,
    analysis_job: Task<Analysis>,
    odds_job: Task<Analysis>,
}

impl Figures {
    /// Starts again on whatever the spot's changes bear on, cancelling the work that they outdate.
    /// What `pane` shows is worked out first.
    pub fn update(&mut self, spot: &TypedSpot, player: usize, pane: Pane) {
        let before = std::mem::replace(&mut self.checked, spot.check());
        let Some(deal) = self.checked.deal.clone() else {
            // While a card is half typed the last equities stay, dimmed, if they still fit the rows.
            let fits =
                |deal: &Deal| self.refusal.is_none() && deal.ranges.len() == spot.players.len();
            let deal = self.deal.take().filter(fits);
            let report = self.report.take().filter(|_| deal.is_some());
            let checked = self.checked.clone();
            *self = Figures {
                checked,
                deal,
                report,
                player,
                outdated: true,
                ..Figures::default()
            };
            return;
        };
        let new_deal = before.deal.as_ref() != Some(&deal);
        let budget = self.checked.budget.unwrap_or(self.budget);
        if new_deal || budget != self.budget {
            let query = deal.query();
            self.equity_job = Job::start(move |worker| estimate(&query, budget, worker));
            (self.refusal, self.running, self.outdated) = (None, None, true);
            self.report
                .take_if(|report| report.players.len() != deal.ranges.len());
        }
        let new_study = new_deal || player != self.player;
        if new_study {
            self.analysis = Analysis::default();
            self.analysis_job = study(&deal, player, move |it, to| explain(it, pane, to));
        }
        let name = Some(spot.players[player].range.clone()).filter(|text| Named::is_name(text));
        let turn = self.checked.turn();
        if new_study || turn != before.turn() || name != self.name {
            (self.analysis.odds, self.analysis.chart) = (None, None);
            self.name.clone_from(&name);
            self.odds_job = study(&deal, player, |it, to| advise(it, name, turn, to));
        }
        (self.deal, self.budget, self.player) = (Some(deal), budget, player);
    }

    pub fn poll(&mut self) -> Reply {
        let mut changes = self.analysis_job.take_all();
        changes.extend(self.odds_job.take_all());
        let reply = apply(changes, &mut self.analysis);
        let Some(estimate) = self.equity_job.take_all().pop() else {
            return reply;
        };
        (self.report, self.running, self.refusal) = match estimate {
            Ok((report, running)) => (Some(report), running, None),
            Err(error) => (None, None, Some(error.into())),
        };
        self.outdated = false;
        Reply::Redraw
    }

    pub fn is_busy(&self) -> bool {
        self.equity_job.is_running() || self.analysis_job.is_running() || self.odds_job.is_running()
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Remark> {
        self.checked.mistakes.iter().chain(&self.refusal)
    }

    pub fn mistake(&self, field: Field) -> Option<&Remark> {
        self.mistakes().find(|mistake| mistake.field == field)
    }
}

fn estimate(query: &Query, budget: Budget, worker: &Worker<Estimate>) {
    thread::sleep(HEAD_START);
    // One core is left for drawing and for the analysis.
    let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    let report = query.run_with(&budget.seed(Study::SEED).threads(threads), |progress| {
        let running = Running {
            fraction: progress.fraction,
            remaining: progress.remaining(),
            method: progress.method,
        };
        worker.send(Ok((progress.estimate.clone(), Some(running))));
        worker.cancel().flow()
    });
    worker.send(report.map(|report| (report, None)));
}

fn study(
    deal: &Deal,
    player: usize,
    work: impl FnOnce(Study, &Analyst) -> Result<(), StudyError> + Send + 'static,
) -> Task<Analysis> {
    let deal = deal.clone();
    Job::start(move |worker| {
        thread::sleep(HEAD_START);
        // An impossible deal is reported by the equity job.
        if !worker.is_cancelled() && deal.check().is_ok() {
            let _ = work(Study::new(&deal, player, &worker.cancel()), worker);
        }
    })
}

fn advise(
    study: Study,
    name: Option<String>,
    turn: Option<Turn>,
    worker: &Analyst,
) -> Result<(), StudyError> {
    let chart = |typed: &TypedHand| Chart::at(&typed.hand, &Payoff::default(), Effort::Full);
    let named = |name: &str| Named::find(name, &TypedTable::default()).ok();
    let chart = match (name, &turn) {
        (Some(name), _) => named(&name).and_then(|named| chart(&named.typed)),
        (None, Some(Turn::Line(typed))) => chart(typed),
        _ => None,
    };
    worker.change(|analysis| analysis.chart = chart);
    let odds = turn.map(|turn| study.odds(&turn));
    worker.change(|analysis| analysis.odds = odds);
    Ok(())
}

fn explain(study: Study, wanted: Pane, worker: &Analyst) -> Result<(), StudyError> {
    use Pane::*;
    let mut order = [Hands, HeatMap, NextCard, Distribution];
    // The distribution adds the rival's curve to the player's, which comes with the heat map.
    order.sort_by_key(|&pane| pane != wanted && (pane, wanted) != (HeatMap, Distribution));
    let (own, rival) = (study.player, study.deal.rival(study.player));
    for pane in order {
        if pane == Hands {
            let known = study.deal.board.len() >= 3 && study.deal.hand(own).is_some();
            let player = if known { rival } else { own };
            let makeup = study.of(player).makeup()?;
            worker.change(move |analysis| analysis.makeup = Some((player, makeup)));
        } else if pane == NextCard {
            let next_cards = study.next_cards()?;
            worker.change(|analysis| analysis.next_cards = next_cards);
        } else {
            let player = if pane == HeatMap { own } else { rival };
            let strengths = study.of(player).strengths()?;
            let distribution = strengths.distribution(&study.deal.ranges[player]);
            worker.change(move |analysis| {
                analysis.distributions.push((player, distribution));
                analysis.strengths.get_or_insert(strengths);
            });
        }
    }
    Ok(())
}
