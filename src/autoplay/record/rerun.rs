//! Drives a fresh state machine and a strategy through a recording.

use std::time::Duration;

use super::recording::Moment;
use crate::adviser::Effort;
use crate::autoplay::track::Report;
use crate::autoplay::turn::{Command, Machine, Mode, Settings};
use crate::game::ActionKind;
use crate::history::journal::{Decided, Start};
use crate::strategy::Strategy;
use crate::vision::Reading;
use crate::vision::profile::PlaySettings;

/// A recording's game, with its decisions made again.
pub struct Rerun {
    machine: Machine,
    strategy: Box<dyn Strategy>,
    seed: u64,
    effort: Effort,
    settle: Duration,
    now: Duration,
}

impl Rerun {
    pub fn new(start: &Start, play: PlaySettings, strategy: Box<dyn Strategy>) -> Rerun {
        Rerun {
            settle: play.settle,
            machine: Machine::new(Settings {
                play,
                time_limit: Duration::from_secs(8),
                mode: Mode::Watch,
                bank_at: None,
            }),
            strategy,
            seed: start.seed,
            effort: (Effort::ALL.into_iter())
                .find(|it| Some(it.name()) == start.effort.as_deref())
                .unwrap_or(Effort::Full),
            now: Duration::ZERO,
        }
    }

    /// Takes the next moment, with its frame's fresh reading or else its own. Where the recording
    /// has a decision, gives the one made now, or `None` if the machine would not act on `reading`.
    /// The game goes on from the recorded action either way.
    pub fn feed(&mut self, moment: &Moment, reading: &Reading) -> Option<Decided> {
        self.machine.close_turn();
        // A recorded reading had held still: to settle, or for as long as it took to be believed.
        let waits = [Duration::ZERO, self.settle, Duration::from_secs(60)];
        let question = waits.into_iter().find_map(|wait| {
            self.now += wait;
            match self.machine.step(self.now, reading) {
                Command::Decide(question) => Some(question),
                _ => None,
            }
        });
        let mut now_decided = self.pass_on_reports();
        let recorded = moment.decision.as_ref()?;
        if let Some(question) = question {
            let decision =
                (self.strategy).decide(&question.spot, &question.budget(self.seed, self.effort));
            self.machine.decided(self.now, decision);
            now_decided = self.pass_on_reports();
        }
        if !recorded.dry_run && !recorded.unconfirmed {
            let added = (recorded.action != ActionKind::Fold).then_some(recorded.amount);
            self.machine.assume(added);
        }
        now_decided
    }

    fn pass_on_reports(&mut self) -> Option<Decided> {
        let mut decided = None;
        for report in self.machine.reports() {
            report.teach(&mut *self.strategy);
            if let Report::Acted(taken) = report {
                decided = Some(taken.decided);
            }
        }
        decided
    }
}
