//! Advice before the flop. The charts answer where they fit, and each other action has a solve of its own.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex};

use lru::LruCache;

use super::advice::{ActionValue, Advice};
use super::basis::Basis;
use super::budget::{Budget, Effort};
use super::request::Request;
use crate::cancel::Cancel;
use crate::game::{Action, Seat, Spot};
use crate::solver::preflop::{Answer, ByClass, History, Sequel, Work, by_class, to_range};
use crate::solver::{ByHand, Choice};

/// How many solves of each kind are kept. Opponents repeat their sizes.
const KEPT: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// The visits to nodes that deep effort makes for each second that it has, and at most.
const DEEP_VISITS: [f64; 2] = [250e3, 2e6];

/// A solve depends on nothing but its key, so all threads share them.
type Cache<T> = LazyLock<Mutex<LruCache<(History, Effort, Work), Arc<T>>>>;

static FIRST_IN: Cache<Answer> = LazyLock::new(|| Mutex::new(LruCache::new(KEPT)));
static SEQUELS: Cache<Sequel> = LazyLock::new(|| Mutex::new(LruCache::new(KEPT)));

/// The solver before the flop, with one effort.
#[derive(Clone, Copy)]
pub struct Preflop<'a> {
    pub effort: Effort,
    pub budget: &'a Budget,
    pub cancel: &'a Cancel,
}

impl Preflop<'_> {
    pub fn of<'a>(request: &'a Request) -> Preflop<'a> {
        Preflop {
            effort: request.effort,
            budget: request.budget,
            cancel: &request.cancel,
        }
    }

    /// The greatest ratio between a real size and another at which that still stands for it.
    fn apart(self) -> f32 {
        [1.4, 1.12, 1.03][self.effort as usize]
    }

    fn work(self) -> Work {
        let [rate, ceiling] = DEEP_VISITS;
        let (visits, most) = match self.budget.time_for(self.effort) {
            Some(time) => ((rate * time.as_secs_f64()).min(ceiling) as usize, 1000),
            None if self.effort == Effort::Quick => (3_000, 60),
            None => (150_000, 300),
        };
        Work {
            visits,
            iterations: [20, most],
        }
    }

    pub fn past(self) -> Self {
        Preflop {
            effort: self.effort.for_the_past(),
            ..self
        }
    }

    fn cached<T>(
        self,
        cache: &Cache<T>,
        history: History,
        solve: impl FnOnce() -> Option<T>,
    ) -> Option<Arc<T>> {
        let (key, lock) = ((history, self.effort, self.work()), || {
            cache.lock().expect("no thread panics with it")
        });
        if let Some(known) = lock().get(&key) {
            return Some(known.clone());
        }
        let solved = Arc::new(solve()?);
        if !self.cancel.is_cancelled() {
            lock().put(key, solved.clone());
        }
        Some(solved)
    }

    /// The play of the next to act, if there is one.
    pub fn answer(self, history: &History, with_worth: bool) -> Option<Answer> {
        let is_strict = self.effort == Effort::Deep;
        if let Some(answer) = history.charted(self.apart(), is_strict, with_worth) {
            return Some(answer);
        }
        // That game lacks a fold where a check is free, so what follows one has a solve of its own.
        if let Some((before, action, folds)) = history.last_entry()
            && let Some(answer) = self.sequel(&before, action)?.answers.get(folds)
        {
            return Some(answer.clone());
        }
        let solve = || history.solve(&self.ranges(history), self.work(), self.cancel);
        Some(Answer::clone(&*self.cached(
            &FIRST_IN,
            history.clone(),
            solve,
        )?))
    }

    /// The game that follows `action` at the next decision.
    fn sequel(self, history: &History, action: Action) -> Option<Arc<Sequel>> {
        self.cached(&SEQUELS, history.then(action), || {
            let before = self.past().answer(history, true)?;
            history.follow(&before, action, self.work(), self.cancel)
        })
    }

    /// Each player's range after the actions.
    pub fn ranges(self, history: &History) -> Vec<ByClass> {
        let narrowed = history.last_entry().and_then(|(before, action, _)| {
            let answer = self.answer(&before, false)?;
            let usual = answer.after(&before.betting(), action, self.apart());
            usual.or_else(|| Some(self.sequel(&before, action)?.ranges.clone()))
        });
        narrowed.map_or(vec![by_class(|_| 1.0); history.seats().len()], |it| {
            it.to_vec()
        })
    }
}

impl Answer {
    /// Where it comes from.
    pub(super) fn basis(&self) -> Basis {
        (self.chart).map_or(Basis::Preflop, |(depth, rake)| Basis::Chart { depth, rake })
    }
}

pub fn advice(spot: &Spot, request: &Request) -> Option<Advice> {
    let history = History::new(spot.hand(), &spot.payoff);
    let (solver, real) = (Preflop::of(request), history.betting());
    let answer = if spot.ranges.is_empty() {
        solver.answer(&history, request.with_values)?
    } else {
        let mut ranges = solver.past().ranges(&history);
        for (&seat, range) in history.seats().iter().zip(&mut ranges) {
            *range =
                (spot.range(seat)).map_or(*range, |it| by_class(|class| it.share(class) as f32));
        }
        history.solve(&ranges, solver.work(), solver.cancel)?
    };

    let unit = if spot.payoff.is_for_chips() {
        real.min_bet().as_f64()
    } else {
        1.0
    };
    let by_hand = |figures: &ByClass, unit: f64| {
        ByHand::Classes(figures.map(|it| unit * f64::from(it)).into())
    };
    let choice = |action: Action, shares: &ByClass, worth: Option<(&ByClass, f32)>| {
        let row = ActionValue {
            folds: worth.map_or(0.0, |(_, folds)| 100.0 * f64::from(folds)),
            ..ActionValue::nearest(spot, action)
        };
        let choice = Choice {
            action,
            frequencies: by_hand(shares, 1.0),
            evs: worth.map(|(gains, _)| by_hand(gains, unit)),
        };
        (choice, row)
    };
    let worth = |at: usize| {
        answer
            .worth
            .as_ref()
            .map(|it| (&it.gains[at], it.folds[at]))
    };
    let each = answer.actions.iter().zip(&answer.shares).enumerate();
    let mut choices: Vec<_> = each
        .map(|(at, (&action, shares))| choice(action, shares, worth(at)))
        .collect();
    let is_new = |&action: &Action| {
        let like = answer.like(&real, action);
        action != Action::Fold && like.is_none_or(|(_, apart)| apart > solver.apart())
    };
    if let Some(action) = request.taken.map(|it| real.normalised(it)).filter(is_new) {
        let sequel = solver.sequel(&history, action)?;
        choices.push(choice(
            action,
            &by_class(|_| 0.0),
            Some((&sequel.gains, sequel.folds)),
        ));
        choices.sort_by_key(|(_, row)| row.added);
    }

    // The equity is against those who have entered, or against the last to act if nobody has.
    let (live, entered) = (spot.hand().live(), spot.hand().betting().entered());
    let last = spot
        .others()
        .last()
        .filter(|_| !spot.others().any(|it| entered.contains(it)));
    let last = last.and(spot.opponents_in_order().pop());
    let matters = |seat: Seat| {
        seat == spot.hero
            || entered.contains(seat)
            || Some(seat) == last
            || spot.range(seat).is_some()
    };
    let ranges = history.seats().iter().zip(&answer.ranges);
    let ranges = ranges.filter(|it| live.contains(*it.0) && matters(*it.0));
    let ranges = ranges.filter(|_| request.with_values || request.budget.with_reason);
    let ranges = ranges
        .map(|(&seat, range)| (seat, to_range(range)))
        .collect();
    let basis = if spot.dead.is_empty() {
        answer.basis()
    } else {
        Basis::WholeDeck
    };
    let mut advice = Advice::of_choices(spot, choices, ranges, basis);
    if let Some(worth) = &answer.worth {
        advice.allow_for(f64::from(worth.error) * unit);
    }
    Some(advice)
}
