//! What the adviser answers.

use fastrand::Rng;

use serde::{Deserialize, Serialize};

use super::basis::Basis;
use crate::cards::{Combo, Range};
use crate::game::{Action, Chips, Seat, Spot};
use crate::solver::Choice;

/// An action that a hand takes less often than this is left out of its mix.
const LEAST_FREQUENCY: f64 = 0.02;

/// One action, how often it is played and what it is expected to bring.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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

    /// The same for the nearest action that the spot allows to a solver's.
    pub(super) fn nearest(spot: &Spot, action: Action) -> ActionValue {
        let nearest = match action {
            Action::Fold => Action::Fold,
            Action::Check | Action::Call => spot.check_or_call(),
            raise => spot.raise_by(spot.added(raise)),
        };
        ActionValue::new(spot, nearest)
    }
}

/// How one hand of the hero's range plays. The lists are in the order of [`Advice::options`].
#[derive(Debug, Clone, PartialEq)]
pub struct ComboPlay {
    /// Its cards.
    pub combo: Combo,
    /// Its weight in the range.
    pub weight: f64,
    /// In percent.
    pub frequencies: Vec<f64>,
    /// `None` where it can meet no hand of an opponent's.
    pub values: Vec<Option<f64>>,
}

/// What to do in a spot, and why.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// How far the values may be off, unless that is unknown. No action of the mix is worth less than
    /// the best by more than this.
    pub error: Option<f64>,
    /// Whether the values are in prizes and not in chips.
    pub in_prizes: bool,
    /// The ranges that it rests on. The hero's is among them if it matters.
    #[serde(skip)]
    pub ranges: Vec<(Seat, Range)>,
    /// The solver's figures for every hand, each with the place of its option.
    #[serde(skip)]
    by_hand: Vec<(usize, Choice)>,
}

impl Advice {
    /// Advice with these figures, in which no action has been chosen yet.
    pub fn new(options: Vec<ActionValue>, ranges: Vec<(Seat, Range)>, basis: Basis) -> Advice {
        Advice {
            action: Action::Fold,
            equity: None,
            reason: String::new(),
            error: None,
            in_prizes: false,
            by_hand: Vec::new(),
            options,
            ranges,
            basis,
        }
    }

    /// The advice of a solver whose `choices` come the cheapest first, with the row of each. Those that
    /// come to the same action of the `spot` are joined.
    pub(super) fn of_choices(
        spot: &Spot,
        choices: Vec<(Choice, ActionValue)>,
        ranges: Vec<(Seat, Range)>,
        basis: Basis,
    ) -> Advice {
        let mut advice = Advice::new(Vec::new(), ranges, basis);
        for (choice, row) in choices {
            let place = advice.options.iter().position(|it| it.action == row.action);
            advice
                .by_hand
                .push((place.unwrap_or(advice.options.len()), choice));
            advice.options.extend(place.is_none().then_some(row));
        }
        let own = advice.play_of(spot.hole, 1.0);
        for (at, option) in advice.options.iter_mut().enumerate() {
            (option.frequency, option.value) = (own.frequencies[at], own.values[at].unwrap_or(0.0));
        }
        advice.in_prizes = !spot.payoff.is_for_chips();
        advice
    }

    fn play_of(&self, combo: Combo, weight: f64) -> ComboPlay {
        let (mut shares, mut values) = (
            vec![0.0; self.options.len()],
            vec![None; self.options.len()],
        );
        for (at, choice) in &self.by_hand {
            shares[*at] += choice.frequencies.of(combo);
            let is_fold = choice.action == Action::Fold;
            values[*at] = values[*at].or(if is_fold { Some(0.0) } else { choice.ev(combo) });
        }
        let kept = |share: &f64| share * f64::from(*share >= LEAST_FREQUENCY);
        let total = shares.iter().map(kept).sum::<f64>().max(f64::MIN_POSITIVE);
        ComboPlay {
            frequencies: shares.iter().map(|it| 100.0 * kept(it) / total).collect(),
            combo,
            weight,
            values,
        }
    }

    /// Each hand of the range of `hero`, who is to act. It is empty unless the advice is a solver's.
    pub fn whole_range(&self, hero: Seat) -> Vec<ComboPlay> {
        let own = self
            .ranges
            .iter()
            .filter(|it| it.0 == hero && !self.by_hand.is_empty());
        let hands = own.flat_map(|(_, range)| range.iter());
        hands
            .map(|(combo, weight)| self.play_of(combo, weight))
            .collect()
    }

    /// The same without its ranges, which take much memory.
    pub fn brief(&self) -> Advice {
        Advice {
            options: self.options.clone(),
            reason: self.reason.clone(),
            ranges: Vec::new(),
            by_hand: Vec::new(),
            ..*self
        }
    }

    /// Sets the error to that of the method, or to more if the mix strays further from the values.
    pub(super) fn allow_for(&mut self, error: f64) {
        let best = self
            .options
            .iter()
            .fold(f64::MIN, |best, it| best.max(it.value));
        let played = self.options.iter().filter(|it| it.frequency > 0.0);
        self.error = Some(played.fold(error, |error, it| error.max(best - it.value)));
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
        (mean.equity, mean.error) = (over(&|it| it.equity), over(&|it| it.error));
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
