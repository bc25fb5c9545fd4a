//! The screen that solves one spot on many flops.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;

use super::report::ReportView;
use super::setup::{self, GameFields};
use crate::solver::Goal;
use crate::study::boards::{FlopSolver, Report};
use crate::study::solution::Setup;
use crate::text::roughly;
use crate::tui::canvas::Canvas;
use crate::tui::commands::{Input, digit};
use crate::tui::form::Launcher;
use crate::tui::job::{Task, apply};
use crate::tui::screen::{Message, Reply, Screen};

const ALL_DONE: &str = "A digit takes that action on every flop. The last row has the means.";

pub type FlopsScreen = Launcher<GameFields, Flops>;

pub fn screen(data: Option<&Path>) -> FlopsScreen {
    let data = data.map(Path::to_owned);
    Launcher::new(setup::flops_form(), move |fields| {
        Flops::start(fields, data.clone())
    })
}

#[derive(Default)]
pub struct Flops {
    /// Once the spot has been worked out.
    shown: Option<(FlopSolver, ReportView)>,
    /// When the solving began, and how many flops were done by then.
    began: Option<(Instant, usize)>,
    unkept: Option<String>,
    job: Task<Flops>,
}

impl Flops {
    fn start(fields: &GameFields, data: Option<PathBuf>) -> anyhow::Result<Flops> {
        let (recipe, goal) = (fields.recipe()?, Goal::accuracy(fields.accuracy.value()?));
        let boards = fields.flops.as_ref().context("a report has flops")?;
        let boards = boards.value()?;
        let job = Task::run(move |worker| {
            let setup = recipe()?;
            let solver = FlopSolver::new(setup.clone(), Vec::new(), boards, goal, data.as_deref())?;
            let report = solver.report(&setup.start.node)?;
            worker.change(|it: &mut Flops| {
                it.shown = Some((solver, ReportView::new(report)));
                it.go_on();
            });
            Ok(())
        });
        Ok(Flops {
            job,
            ..Flops::default()
        })
    }

    fn report(&mut self) -> Option<&mut Report> {
        Some(&mut self.shown.as_mut()?.1.report)
    }

    /// Solves the flops that are left.
    fn go_on(&mut self) -> Option<()> {
        let (solver, view) = self.shown.as_ref()?;
        let (solver, report) = (solver.clone(), view.report.clone());
        self.began = Some((Instant::now(), report.done()));
        self.job = Task::run(move |worker| {
            solver.solve(&report, &worker.cancel(), |at, figures, unkept| {
                worker.change(move |it: &mut Flops| {
                    it.unkept = unkept.map(|why| format!("the flops are not kept: {why}"));
                    it.report().map(|report| report.rows[at].figures = figures)
                })
            })
        });
        Some(())
    }

    /// Goes to the node after the first `steps` of the line, and any `action`.
    fn go_to(&mut self, steps: usize, action: Option<usize>) -> Option<Reply> {
        let (solver, view) = self.shown.as_mut()?;
        let node = &view.report.node;
        let mut line = node.line.get(..steps)?.to_vec();
        if let Some(at) = action {
            line.push(node.actions.get(at)?.word.clone());
        }
        let shown = solver.report(&line.join(" ")).map(|it| view.show(it));
        self.go_on();
        Some(shown.into())
    }

    fn open_row(&self) -> Option<Reply> {
        let (solver, view) = self.shown.as_ref()?;
        let mut setup = Setup::of(&solver.on(&view.chosen()?.board));
        setup.start.node = view.report.node.line.join(" ");
        Some(Reply::Game(Box::new(setup)))
    }

    fn status(&self) -> Message {
        let report = match (&self.shown, &self.unkept) {
            (_, Some(unkept)) => return Message::Warning(unkept.clone()),
            (Some((_, view)), _) => &view.report,
            (None, _) => return Message::NONE,
        };
        let (done, all) = (report.done(), report.rows.len());
        Message::Hint(match self.began {
            _ if done == all => ALL_DONE.to_owned(),
            _ if !self.job.is_running() => {
                format!("Paused after {done} of {all} flops. Space goes on.")
            }
            Some((start, known)) if done > known => {
                let each = start.elapsed().as_secs_f64() / (done - known) as f64;
                let left = roughly(each * (all - done) as f64);
                format!("Solving: {done} of {all} flops, {left} left.")
            }
            _ => format!("Solving: {done} of {all} flops…"),
        })
    }
}

impl Screen for Flops {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let Some((_, view)) = &mut self.shown else {
            canvas.notice("Working out the ranges…");
            return Message::NONE;
        };
        match view.draw(canvas) {
            Message::Hint(hint) if hint.is_empty() => self.status(),
            message => message,
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let (mut reply, mut steps, mut is_done) = (Reply::Stay, 0, false);
        if let Some((_, view)) = &mut self.shown {
            steps = view.report.node.line.len();
            is_done = view.report.done() == view.report.rows.len();
            match (view.has_dialog(), view.commands(input)) {
                (true, reply) => return reply,
                (_, Reply::Submit) => return self.open_row().into(),
                (_, other) => reply = other,
            }
        }
        reply.or(commands! { input;
            "1-9" as key, "take an action", "take that action on every flop" => self.go_to(steps, Some(digit(key) - 1)),
            "Bksp u", "back", "one step back", if steps > 0 => self.go_to(steps - 1, None),
            "Space", "pause", "", if self.job.is_running() => self.job = Task::default(),
            "Space", "go on", "", if !is_done => self.go_on(),
            "z", "spot", "change the spot, the flops or the sizes" => Reply::Close(None),
            "Esc", "menu", "back to the menu; the solving goes on" => Reply::Back,
        })
    }

    fn poll(&mut self) -> Reply {
        apply(self.job.take_all(), self)
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
