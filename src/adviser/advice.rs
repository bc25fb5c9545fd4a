//! What the adviser answers.

use std::fmt;

use fastrand::Rng;

use super::budget::Effort;
use crate::cards::Range;
use crate::game::{Action, Chips, Seat, Spot};
use crate::solver::Choice;

/// One action, how often it is played and what it is expected to bring.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ActionValue {
    /// The action.
    pub action: Action,
    /// The chips that it adds.
    pub added: Chips,
    /// Its expected value in chips or prizes, counted from now: a fold is worth 0.
    pub value: f64,
    /// How often everyone folds to it, in percent.
    pub folds: f64,
    /// For a bet or raise after the flop, the equity against the hands that do not fold, in percent.
    pub equity_if_called: Option<f64>,
    /// How often the hand plays it, in percent.
    pub frequency: f64,
}

impl ActionValue {
    /// The row of `action`, with no figures yet.
    pub fn new(spot: &Spot, action: Action) -> ActionValue {
        ActionValue {
            action,
            added: spot.added(action),
            value: 0.0,
            folds: 0.0,
            equity_if_called: None,
            frequency: 0.0,
        }
    }

    /// The row of a solver's `choice` for the hero's hand, as the nearest action that the spot allows.
    pub(super) fn of_choice(spot: &Spot, choice: &Choice) -> ActionValue {
        let action = match choice.action {
            Action::Fold => Action::Fold,
            Action::Check | Action::Call => spot.check_or_call(),
            raise => spot.raise_by(spot.added(raise)),
        };
        let value = choice.ev(spot.hole).filter(|_| action != Action::Fold);
        ActionValue {
            value: value.unwrap_or_default(),
            frequency: choice.frequencies.of(spot.hole),
            ..ActionValue::new(spot, action)
        }
    }

    /// Takes `margin` off the value, which cannot lose more than is put in.
    pub fn dock(&mut self, margin: f64) {
        self.value = (self.value - margin).max(-self.added.as_f64()) + 0.0;
    }
}

/// Where an answer comes from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Basis {
    /// The shipped equilibria before the flop.
    Chart {
        /// The stacks that the chart is for, in big blinds.
        depth: f32,
    },
    /// A solve before the flop, with the real stacks and sizes.
    Preflop,
    /// A solve with every hand and every card to come.
    Whole,
    /// A solve of this street, with the later ones played by buckets of hands.
    DepthLimited,
    /// A solve before the flop that deals the dead cards too.
    WholeDeck,
    /// A solve that had too little time.
    CutShort,
    /// The best answer to a model of the opponents.
    Estimate,
}

impl Basis {
    /// Whether the answer is an equilibrium's.
    pub fn is_solved(self) -> bool {
        !matches!(self, Basis::WholeDeck | Basis::CutShort | Basis::Estimate)
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Basis::Chart { depth } => {
                return write!(f, "Solved, from the chart for {depth} big blinds");
            }
            Basis::Preflop => "Solved, with these stacks and sizes",
            Basis::Whole => "Solved, with every card to come",
            Basis::DepthLimited => "Solved, with later streets played by buckets of hands",
            Basis::WholeDeck => "Estimated, as if the dead cards could still come",
            Basis::CutShort => "Estimated, as the time ran out while solving",
            Basis::Estimate => "Estimated, against a model of the opponents",
        })
    }
}

/// What to do in a spot, and why.
#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The action advised, which is one of `options`.
    pub action: Action,
    /// The actions weighed, the cheapest first.
    pub options: Vec<ActionValue>,
    /// The hero's equity against the opponents' ranges, in percent, unless there was no time for it.
    pub equity: Option<f64>,
    /// A sentence or two.
    pub reason: String,
    /// Where it comes from.
    pub basis: Basis,
    /// Whether the values are in prizes and not in chips.
    pub in_prizes: bool,
    /// The ranges that it rests on. The hero's is among them if it matters.
    pub ranges: Vec<(Seat, Range)>,
}

impl Advice {
    /// Advice with these figures, in which no action has been chosen yet.
    pub fn new(options: Vec<ActionValue>, ranges: Vec<(Seat, Range)>, basis: Basis) -> Advice {
        Advice {
            action: Action::Fold,
            equity: None,
            reason: String::new(),
            in_prizes: false,
            options,
            ranges,
            basis,
        }
    }

    /// Joins options that came to one action, drops the frequencies that are only what is left of a
    /// solver's early iterations, and puts the rest in percent.
    pub(super) fn tidy(&mut self, effort: Effort) {
        self.options.dedup_by(|later, first| {
            let is_same = later.action == first.action;
            first.frequency += if is_same { later.frequency } else { 0.0 };
            is_same
        });
        let total = |options: &[ActionValue]| options.iter().map(|it| it.frequency).sum::<f64>();
        let least = total(&self.options) * if effort == Effort::Deep { 0.02 } else { 0.045 };
        for option in self.options.iter_mut().filter(|it| it.frequency < least) {
            option.frequency = 0.0;
        }
        let total = total(&self.options).max(f64::MIN_POSITIVE);
        (self.options.iter_mut()).for_each(|it| it.frequency *= 100.0 / total);
    }

    /// An action at random, by the frequencies.
    pub(super) fn draw(&self, spot: &Spot, seed: u64) -> Action {
        let mut left = 100.0 * Rng::with_seed(seed).f64();
        let mut played = self.options.iter().filter(|it| it.frequency > 0.0);
        let last = played.clone().next_back();
        let drawn = played.find(|option| {
            left -= option.frequency;
            left < 0.0
        });
        match drawn.or(last).map(|option| option.action) {
            None | Some(Action::Fold) => spot.check_or_fold(),
            Some(action) => action,
        }
    }

    /// The most frequent size of the most frequent kind of action, with bets and raises as one kind.
    pub(super) fn most_frequent(&self, spot: &Spot) -> Option<Action> {
        let kinds =
            (self.options).chunk_by(|a, b| a.added > spot.to_call && b.added > spot.to_call);
        let often = |kind: &[ActionValue]| kind.iter().map(|it| it.frequency).sum::<f64>();
        let kind = kinds.max_by(|a, b| often(a).total_cmp(&often(b)))?;
        Some(
            kind.iter()
                .max_by(|a, b| a.frequency.total_cmp(&b.frequency))?
                .action,
        )
    }

    /// The advice for a range, from that for each of its hands with the hand's weight.
    pub fn mean(mut all: Vec<(Advice, f64)>, spot: &Spot) -> Option<Advice> {
        let mut mean = all.first()?.0.clone();
        all.retain(|(advice, _)| advice.options.len() == mean.options.len());
        let total: f64 = all.iter().map(|(_, weight)| weight).sum();
        let over = |figure: &dyn Fn(&Advice) -> Option<f64>| {
            let parts = all
                .iter()
                .map(|(advice, weight)| Some(figure(advice)? * weight / total));
            parts.sum::<Option<f64>>()
        };
        mean.equity = over(&|advice| advice.equity);
        for (at, option) in mean.options.iter_mut().enumerate() {
            option.value = over(&|advice| Some(advice.options[at].value))?;
            option.folds = over(&|advice| Some(advice.options[at].folds))?;
            option.frequency = over(&|advice| Some(advice.options[at].frequency))?;
            option.equity_if_called = over(&|advice| advice.options[at].equity_if_called);
        }
        mean.action = mean.most_frequent(spot)?;
        Some(mean)
    }
}
