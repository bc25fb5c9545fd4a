//! What a part of the adviser is asked and what it finds, and how that becomes an action and its reason.

use fastrand::Rng;

use crate::cancel::Cancel;
use crate::cards::Range;
use crate::game::{Action, Seat, Situation};
use crate::strategy::{ActionValue, Assumptions, Basis, Effort, Thinking, table};

/// One question to the adviser.
pub struct Ask<'a> {
    pub situation: &'a Situation,
    pub assumptions: &'a Assumptions,
    pub thinking: &'a Thinking,
    /// A player needs only the frequencies.
    pub with_values: bool,
    pub cancel: &'a Cancel,
}

impl Ask<'_> {
    /// Whether anyone will look at the ranges, or at the equity against them.
    pub fn with_ranges(&self) -> bool {
        self.with_values || self.thinking.effort != Effort::Quick
    }
}

pub struct Verdict {
    pub options: Vec<ActionValue>,
    pub ranges: Vec<(Seat, Range)>,
    pub basis: Basis,
    pub in_prizes: bool,
}

impl Verdict {
    /// Joins options that came to one action, drops the frequencies that are only what is left of a
    /// solver's early iterations, and puts the rest in percent.
    pub fn tidy(&mut self, effort: Effort) {
        self.options.dedup_by(|later, first| {
            let is_same = later.action == first.action;
            first.frequency += if is_same { later.frequency } else { 0.0 };
            is_same
        });
        let total = |options: &[ActionValue]| options.iter().map(|it| it.frequency).sum::<f64>();
        let least = total(&self.options) * if effort == Effort::Study { 0.02 } else { 0.045 };
        for option in self.options.iter_mut().filter(|it| it.frequency < least) {
            option.frequency = 0.0;
        }
        let total = total(&self.options).max(f64::MIN_POSITIVE);
        (self.options.iter_mut()).for_each(|it| it.frequency *= 100.0 / total);
    }

    /// An action at random, by the frequencies.
    pub fn draw(&self, seed: u64) -> Option<Action> {
        let mut left = 100.0 * Rng::with_seed(seed).f64();
        let mut played = self.options.iter().filter(|it| it.frequency > 0.0);
        let last = played.clone().next_back();
        let drawn = played.find(|option| {
            left -= option.frequency;
            left < 0.0
        });
        Some(drawn.or(last)?.action)
    }

    /// Why `action` is taken, with `equity` in percent.
    pub fn reason(&self, situation: &Situation, action: Action, equity: f64) -> String {
        let whose = match self.ranges.len() {
            ..=2 => "the opponent's range",
            _ => "the opponents' ranges",
        };
        let is_raise = |added| added > situation.to_call;
        let raises = is_raise(situation.added(action));
        let alike =
            (self.options.iter()).filter(|it| it.action == action || raises && is_raise(it.added));
        let how_often = match alike.map(|it| it.frequency).sum::<f64>() {
            99.5.. => "always".to_owned(),
            often => format!("{often:.0}% of the time"),
        };
        let verb = match action {
            Action::Fold => "folds",
            Action::Check => "checks",
            _ if !raises => "calls",
            Action::Bet(_) => "bets",
            Action::AllIn if situation.to_call.0 == 0 && !situation.board.is_empty() => "bets",
            _ => "raises",
        };
        let needed = 100.0 * table::pot_odds(situation);
        let is_first_in =
            situation.board.is_empty() && situation.to_call <= table::big_blind(situation);
        let chosen = self.options.iter().find(|option| option.action == action);
        let price = match action {
            _ if raises => match chosen.map_or(0.0, |option| option.folds) {
                0.0 => String::new(),
                folds => format!(", and {folds:.0}% to win at once"),
            },
            _ if action == Action::Check || is_first_in => String::new(),
            Action::Fold if equity < needed => {
                format!(", short of the {needed:.0}% that the pot odds ask")
            }
            Action::Fold if self.in_prizes => {
                format!(", where the pot odds ask {needed:.0}% and the prizes more")
            }
            Action::Fold => format!(
                ", over the pot odds of {needed:.0}%, but too little for the betting to come"
            ),
            _ if equity < needed => {
                format!(", short of the pot odds of {needed:.0}%, but with more to win later")
            }
            _ => format!(", which meets the pot odds of {needed:.0}%"),
        };
        let who = if self.basis.is_solved() {
            "The equilibrium"
        } else {
            "Sound play"
        };
        let play = match &how_often[..] {
            "always" => format!("{who} always {verb} here"),
            _ => format!("{who} {verb} here {how_often}"),
        };
        format!("{equity:.0}% equity against {whose}{price}. {play}.")
    }
}
