//! The one adviser: what equilibrium play does at a turn, and what each action is worth.
//!
//! `story` reads the hand's events, or those that `likely` infers. `preflop` and `postflop` answer from
//! the solvers. Where they cannot, `estimate` asks the planner of `exploit` with sound ranges.

mod estimate;
mod habits;
mod likely;
mod postflop;
mod preflop;
mod prizes;
mod story;
mod verdict;

pub(super) use self::estimate::Restraint;
pub(super) use self::habits::Reads;
use self::postflop::Postflop;
use self::preflop::Preflop;
pub(super) use self::story::Story;
use self::verdict::{Ask, Verdict};
use super::exploit::Exploiter;
use super::{Advice, Assumptions, Decision, Effort, Strategy, Thinking, table};
use crate::game::{Action, Event, Situation, Street};

/// Only a stream of events that never ends a hand comes near this many.
const MOST_EVENTS: usize = 500;
/// The share of a time limit after which solving stops, which leaves time to read the solution.
const SOLVING_SHARE: f64 = 0.75;

/// A player that never adapts.
pub(super) struct Adviser {
    restraint: Restraint,
    /// The hand so far.
    pub events: Vec<Event>,
    /// It follows the hand, and learns nothing.
    planner: Exploiter,
    preflop: Preflop,
    postflop: Postflop,
}

impl Adviser {
    pub fn new(restraint: Restraint) -> Adviser {
        Adviser {
            restraint,
            events: Vec::new(),
            planner: Exploiter::planner(restraint.caution),
            preflop: Preflop::default(),
            postflop: Postflop::default(),
        }
    }

    /// Its decision, with `reads` of the opponents or else as against strangers.
    pub fn play(
        &mut self,
        situation: &Situation,
        reads: Option<Reads>,
        thinking: &Thinking,
    ) -> Decision {
        let Some((verdict, _)) =
            self.weigh(situation, &Assumptions::default(), thinking, reads, false)
        else {
            return Decision::stand_in(situation, "the cards shown are no possible deal".into());
        };
        let action = match verdict.draw(thinking.seed) {
            None | Some(Action::Fold) => situation.check_or_fold(),
            Some(action) => action,
        };
        let equity = (thinking.effort != Effort::Quick)
            .then(|| table::equity(situation, &verdict.ranges, thinking))
            .flatten();
        let reason = equity.map(|equity| verdict.reason(situation, action, equity));
        Decision {
            equity,
            options: verdict.options,
            ..Decision::new(action, reason.unwrap_or_default())
        }
    }

    /// The verdict, and the events that it rests on if they were inferred. `None` if the cards cannot be.
    fn weigh(
        &mut self,
        situation: &Situation,
        assumptions: &Assumptions,
        thinking: &Thinking,
        reads: Option<Reads>,
        with_values: bool,
    ) -> Option<(Verdict, Option<Vec<Event>>)> {
        let limit = thinking
            .time_limit
            .map(|limit| limit.mul_f64(SOLVING_SHARE));
        let cancel = &thinking.cancel.within(limit);
        let ask = &Ask {
            situation,
            assumptions,
            thinking,
            with_values,
            cancel,
        };

        // 1. The hand as it was seen, or else as it is likely to have gone.
        let survey = self.planner.survey(situation)?;
        let told = |events: &[Event], likely| {
            Story::new(events, Some(situation))?.leading_to(situation, likely)
        };
        let mut boards = self.events.iter().filter_map(|event| match event {
            Event::Dealt(board) => Some(board),
            _ => None,
        });
        let is_same_hand = boards.all(|board| situation.board.starts_with(board));
        let mut story = told(&self.events, false).filter(|_| is_same_hand);
        let (mut inferred, mut stand_in) = (None, None);
        if story.is_none()
            && let Some(events) = likely::events(situation, &survey)
            && let Some(likely) = told(&events, true)
        {
            let planner = stand_in.insert(Exploiter::planner(self.restraint.caution));
            events.iter().for_each(|event| planner.observe(event));
            (story, inferred) = (Some(likely), Some(events));
        }
        let planner = stand_in.as_mut().unwrap_or(&mut self.planner);

        // 2. A solver's answer, or else an estimate.
        let (ranges, solved) = match &story {
            Some(story) if situation.street() == Street::Preflop => {
                (Vec::new(), self.preflop.verdict(story, ask))
            }
            Some(story) => {
                let reads = reads.filter(|_| inferred.is_none());
                let reads = reads.unwrap_or(Reads::of_strangers(planner));
                self.postflop.verdict(story, reads, ask)
            }
            None => (Vec::new(), None),
        };
        if cancel.is_cancelled() {
            self.postflop.forget();
        }
        let mut verdict = match solved {
            Some(verdict) => verdict,
            None => estimate::verdict(planner, story.as_ref(), ranges, self.restraint, ask)?,
        };
        if let Some(story) = &story {
            prizes::weigh_a_last_call(&mut verdict, story, ask);
        }
        verdict.tidy(thinking.effort);
        Some((verdict, inferred))
    }
}

impl Strategy for Adviser {
    fn observe(&mut self, event: &Event) {
        if matches!(event, Event::HandStarted { .. }) || self.events.len() >= MOST_EVENTS {
            self.events.clear();
        }
        self.events.push(event.clone());
        self.planner.observe(event);
    }

    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        self.play(situation, None, thinking)
    }

    fn advise(
        &mut self,
        situation: &Situation,
        assumptions: &Assumptions,
        thinking: &Thinking,
    ) -> Option<Advice> {
        let (verdict, likely_line) = self.weigh(situation, assumptions, thinking, None, true)?;
        let action = Advice::usual(&verdict.options, situation)?;
        let unhurried = Thinking::new(thinking.seed, thinking.effort);
        let equity = table::equity(situation, &verdict.ranges, &unhurried)?;
        Some(Advice {
            reason: verdict.reason(situation, action, equity),
            options: verdict.options,
            ranges: verdict.ranges,
            basis: verdict.basis,
            in_prizes: verdict.in_prizes,
            action,
            equity,
            likely_line,
        })
    }
}
